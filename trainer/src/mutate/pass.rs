//! Sixteen windows through the encoder and the dynamics that judge its latents, and back.

use anyhow::Result;
use cadlag::dispatch;
use cadlag::memory::Aligned;
use cadlag::random::Stream;
use cadlag::simd::Level;
use cadlag::simd::math::{self, LANES, Vector, add_to, load, store};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::coder::{Coder, Variational};
use super::data::{Batch, Data, Pool};

/// What judges the latents.
pub trait Dynamics: Send {
    /// A copy, for another thread.
    fn twin(&self) -> Box<dyn Dynamics>;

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

#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    pub weights: &'a [f32],
    pub environment: usize,
    /// Where the windows come from.
    pub pool: &'a Pool,
    /// The deviation of the noise on the frames, and of that on each latent.
    pub deviation: f32,
    pub blur: &'a [f32],
    /// Otherwise the loss leaves out the bends' slopes, whose gradient needs no such sum.
    pub is_exact: bool,
}

/// One thread's working memory.
pub struct Pass<'a> {
    pub coder: Coder,
    pub dynamics: Box<dyn Dynamics>,
    pub data: &'a Data,
    batch: Batch,
    slopes: Aligned<f32>,
}

impl<'a> Pass<'a> {
    pub fn new(coder: Coder, dynamics: Box<dyn Dynamics>, data: &'a Data) -> Result<Self> {
        let slopes = Aligned::zeros(data.latents * data.width())?;
        Ok(Self { coder, dynamics, data, batch: data.batch()?, slopes })
    }

    pub fn twin(&self) -> Result<Self> {
        Self::new(self.coder.clone(), self.dynamics.twin(), self.data)
    }

    /// The loss of random windows, without penalties. It adds to `gradient`.
    pub fn loss(
        &mut self,
        level: Level,
        lesson: Lesson,
        stream: &mut Stream,
        gradient: Option<&mut [f32]>,
    ) -> f64 {
        self.batch.environment = lesson.environment;
        self.data.draw(lesson.pool, stream, &mut self.batch);
        dispatch!(level, simd => self.loss_in(simd, level, lesson, stream, gradient))
    }

    #[simd]
    fn loss_in<S: Simd>(
        &mut self,
        simd: S,
        level: Level,
        Lesson { weights, deviation, blur, is_exact, .. }: Lesson,
        stream: &mut Stream,
        mut gradient: Option<&mut [f32]>,
    ) -> f64 {
        let Self { coder: Coder { encoder, variational, is_flow }, batch, .. } = self;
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
        for (latents, blur) in batch.values.chunks_exact_mut(width).zip(blur) {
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
