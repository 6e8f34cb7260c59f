//! One loss for every model of a series: an encoder, and the dynamics that judge its latents.

use std::ops::Range;

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::stack::Stack;
use cadlag::random::{self, Stream};
use cadlag::simd::Level;
use cadlag::simd::math::{self, LANES, Vector, add_to, load, store};
use cadlag::{Context, dispatch};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::DMatrix;

use super::data::{Batch, Data};
use super::layers::Learner;
use crate::training::Objective;

/// The longest gradient.
const CLIP: f32 = 2.0;

/// The log of the posterior's deviation at the start.
const FIRST_LOG_SPREAD: f32 = -3.0;

/// The most batches of each environment in a validation.
const VALIDATION_BATCHES: usize = 12;

/// What judges the latents.
pub trait Dynamics: Send {
    /// `weights` starts as a copy of `raw`.
    fn realise(&self, raw: &[f32], environment: usize, weights: &mut [f32]);

    /// The loss of a batch of latents. Given the gradient of the weights, it adds to that, and
    /// writes the gradient of the latents.
    fn loss(
        &mut self,
        level: Level,
        weights: &[f32],
        batch: &Batch,
        pulls: &mut [f32],
        gradient: Option<&mut [f32]>,
    ) -> f64;

    /// Makes `gradient` that of the raw parameters, penalties included, and returns the penalties.
    fn pull_back(
        &self,
        raw: &[f32],
        weights: &[f32],
        environment: usize,
        gradient: &mut [f32],
    ) -> f64;
}

/// What keeps the latents faithful to the frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    /// The encoder is invertible, and its Jacobian counts.
    Flow,
    /// A free decoder must find the frames again, to within this deviation.
    Decoder(f32),
    /// Nothing but the dynamics.
    Loose,
}

/// The other half of a variational autoencoder.
pub struct Variational {
    pub decoder: Learner,
    /// The log deviation of each latent, given its frame.
    spread: Learner,
    noise: f32,
    /// What was added to each latent.
    jitter: Aligned<f32>,
}

/// The networks between the frames and the latents.
pub struct Coder {
    pub encoder: Learner,
    pub variational: Option<Variational>,
    is_flow: bool,
}

impl Coder {
    pub fn new(registry: &mut Registry, data: &Data, hidden: &[usize], tie: Tie) -> Result<Self> {
        let (size, width) = (data.latents, data.width());
        let mut learner = |name: &str, hidden: &[usize]| {
            Learner::new(Stack::new(registry, name, &[&[size], hidden, &[size]].concat()), width)
        };
        let encoder = learner("encoder", hidden)?;
        let variational = match tie {
            Tie::Decoder(noise) => Some(Variational {
                decoder: learner("decoder", hidden)?,
                spread: learner("spread", &hidden[..1])?,
                noise,
                jitter: Aligned::zeros(size * width)?,
            }),
            _ => None,
        };
        Ok(Self { encoder, variational, is_flow: tie == Tie::Flow })
    }

    /// The encoder starts as `map`, `[component, latent]`, and the decoder as its inverse.
    pub fn start(&self, map: &DMatrix<f64>, stream: &mut Stream, raw: &mut [f32]) {
        self.encoder.start(map, 0.0, stream, raw);
        if let Some(Variational { decoder, spread, .. }) = &self.variational {
            decoder.start(
                &map.clone().try_inverse().expect("an unmixing has full rank"),
                0.0,
                stream,
                raw,
            );
            spread.start(&(map * 0.0), 0.5, stream, raw);
            spread.stack.layers[1].dense.bias.entries().for_each(|at| raw[at] = FIRST_LOG_SPREAD);
        }
    }

    fn learners(&self) -> impl Iterator<Item = &Learner> {
        self.variational.iter().flat_map(|own| [&own.decoder, &own.spread]).chain([&self.encoder])
    }
}

/// What changes in the course of a run of the loop.
#[derive(Clone, Default)]
pub struct Stage {
    pub steps: usize,
    /// The deviation of the noise on the frames falls from the first to the second.
    pub jitter: [f32; 2],
    /// The deviation of the noise on each latent, if there is any.
    pub blur: Vec<f32>,
    /// These parameters stay as they are until this step.
    pub frozen: Vec<Range<usize>>,
    pub thaw: usize,
}

impl Stage {
    fn jitter(&self, step: usize) -> f32 {
        let ([first, last], progress) = (self.jitter, step as f32 / (0.8 * self.steps as f32));
        if first > last && progress < 1.0 { first * (last / first).powf(progress) } else { last }
    }
}

pub struct SeriesObjective<'a> {
    pub coder: Coder,
    pub dynamics: Box<dyn Dynamics>,
    data: &'a Data,
    pub stage: Stage,
    seed: u64,
    pub clips: bool,
    batch: Batch,
    weights: Aligned<f32>,
    slopes: Aligned<f32>,
}

impl<'a> SeriesObjective<'a> {
    pub fn new(
        registry: &Registry,
        coder: Coder,
        dynamics: Box<dyn Dynamics>,
        data: &'a Data,
        seed: u64,
    ) -> Result<Self> {
        let (weights, slopes) =
            (Aligned::zeros(registry.size())?, Aligned::zeros(data.latents * data.width())?);
        Ok(Self {
            coder,
            dynamics,
            data,
            stage: Stage::default(),
            seed,
            clips: true,
            batch: data.batch()?,
            weights,
            slopes,
        })
    }

    /// The batches of each environment in a validation.
    pub fn validation_batches(&self) -> usize {
        (2 * self.data.environments[0].held_out.frames())
            .div_ceil(self.data.width())
            .min(VALIDATION_BATCHES)
    }

    /// The weights that `raw` stands for, with the dynamics of these environments.
    pub fn realise(&mut self, raw: &[f32], environments: Range<usize>) -> &Aligned<f32> {
        self.weights.copy_from_slice(raw);
        self.coder.learners().for_each(|learner| learner.realise(raw, &mut self.weights));
        environments
            .for_each(|environment| self.dynamics.realise(raw, environment, &mut self.weights));
        &self.weights
    }

    /// The loss of the batch without penalties. Unless it `is_exact`, it leaves out the bends' slopes,
    /// whose gradient needs no such sum.
    #[simd]
    fn loss<S: Simd>(
        &mut self,
        simd: S,
        level: Level,
        (stream, deviation): (&mut Stream, f32),
        is_exact: bool,
        mut gradient: Option<&mut [f32]>,
    ) -> f64 {
        let Self { coder: Coder { encoder, variational, is_flow }, batch, weights, .. } = self;
        let (width, len, share) =
            (batch.width, self.data.latents * batch.width, (batch.width as f32).recip());
        for (frames, homes) in batch.values[..len]
            .chunks_exact(width)
            .zip(encoder.trace.values[0].chunks_exact_mut(width))
        {
            for ((home, value), noise) in homes.iter_mut().zip(frames).zip(self.data.noise(stream))
            {
                *home = value + deviation * noise;
            }
        }
        let slopes = &mut self.slopes[..if *is_flow && is_exact { len } else { 0 }];
        slopes.fill(1.0);
        encoder.stack.forward(simd, weights, width, &mut encoder.trace, slopes);
        batch.values[..len].copy_from_slice(&encoder.trace.output()[..len]);
        for (latents, blur) in batch.values.chunks_exact_mut(width).zip(&self.stage.blur) {
            latents
                .iter_mut()
                .zip(self.data.noise(stream))
                .for_each(|(latent, noise)| *latent += blur * noise);
        }
        let mut sum = Vector::splat(simd, 0.0);
        for slopes in slopes.as_chunks::<LANES>().0 {
            sum -= math::ln(load(simd, slopes));
        }
        if let Some(Variational { spread, jitter, .. }) = variational {
            spread.trace.values[0][..len].copy_from_slice(&encoder.trace.values[0][..len]);
            spread.stack.forward(simd, weights, width, &mut spread.trace, &mut []);
            for row in (0..len).step_by(width) {
                let noise = self.data.noise(stream);
                for at in (row..row + width).step_by(LANES) {
                    let log = load(simd, &spread.trace.output()[at..]);
                    let own = math::exp(log) * load(simd, &noise[at - row..]);
                    sum -= log;
                    store(own, &mut jitter[at..]);
                    add_to(own, &mut batch.values[at..]);
                }
            }
        }
        let mut loss =
            self.dynamics.loss(level, weights, batch, &mut encoder.pulls, gradient.as_deref_mut());
        if let Some(Variational { decoder, noise, .. }) = variational {
            decoder.trace.values[0][..len].copy_from_slice(&batch.values[..len]);
            decoder.stack.forward(simd, weights, width, &mut decoder.trace, &mut []);
            let precision = noise.powi(-2);
            for at in (0..len).step_by(LANES) {
                let error = load(simd, &decoder.trace.output()[at..])
                    - load(simd, &encoder.trace.values[0][at..]);
                sum += error * error * (precision / 2.0);
                store(error * (precision * share), &mut decoder.pulls[at..]);
            }
        }
        if let Some(gradient) = &mut gradient {
            if let Some(Variational { decoder, spread, jitter, .. }) = variational {
                decoder.backward(simd, weights, width, 0.0, true, gradient);
                for at in (0..len).step_by(LANES) {
                    add_to(load(simd, &decoder.pulls[at..]), &mut encoder.pulls[at..]);
                    store(
                        load(simd, &encoder.pulls[at..]).mul_add(load(simd, &jitter[at..]), -share),
                        &mut spread.pulls[at..],
                    );
                }
                spread.backward(simd, weights, width, 0.0, false, gradient);
            }
            encoder.backward(
                simd,
                weights,
                width,
                if *is_flow { -share } else { 0.0 },
                false,
                gradient,
            );
        }
        if *is_flow {
            loss -= encoder.log_volume(weights, gradient);
        }
        loss + f64::from(sum.reduce_sum() * share)
    }
}

impl Objective for SeriesObjective<'_> {
    fn gradient(
        &mut self,
        context: &Context,
        raw: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<f64> {
        context.check()?;
        let (environment, stream) =
            (step % self.data.environments.len(), &mut random::stream(self.seed, step as u64));
        self.realise(raw, environment..environment + 1);
        self.batch.environment = environment;
        self.data.draw(&self.data.environments[environment].training, stream, &mut self.batch);
        gradient.fill(0.0);
        let (level, is_exact) = (context.level(), !self.clips);
        let loss = dispatch!(level, simd => self.loss(simd, level, (stream, self.stage.jitter(step)), is_exact, Some(gradient)));
        self.coder.learners().for_each(|learner| learner.pull_back(&self.weights, gradient));
        let penalty = self.dynamics.pull_back(raw, &self.weights, environment, gradient);
        if step < self.stage.thaw {
            self.stage.frozen.iter().for_each(|span| gradient[span.clone()].fill(0.0));
        }
        let length = ndarray::aview1(gradient).dot(&ndarray::aview1(gradient)).sqrt();
        if self.clips && length > CLIP {
            gradient.iter_mut().for_each(|slope| *slope *= CLIP / length);
        }
        Ok(if length.is_finite() { loss + penalty } else { f64::NAN })
    }

    fn validate(&mut self, context: &Context, raw: &[f32]) -> Result<f64> {
        let (data, level, batches) = (self.data, context.level(), self.validation_batches());
        self.realise(raw, 0..data.environments.len());
        // Every restart is scored on the same windows.
        let (stream, mut sum) = (&mut random::stream(0, 2), 0.0);
        for (at, environment) in data.environments.iter().enumerate() {
            self.batch.environment = at;
            for _ in 0..batches {
                data.draw(&environment.held_out, stream, &mut self.batch);
                sum += dispatch!(level, simd => self.loss(simd, level, (stream, self.stage.jitter[1]), true, None));
            }
        }
        Ok(sum / (batches * data.environments.len()) as f64)
    }

    fn decay(&self) -> Vec<f32> {
        vec![0.0; self.weights.len()]
    }
}
