//! The MUTATE paper's four baselines, as dynamics for the shared encoder and loop.

use anyhow::Result;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::stack::Stack;
use cadlag::simd::Level;
use cadlag::simd::math::LANES;
use cadlag::{Context, dispatch, random};
use clap::ValueEnum;
use indicatif::MultiProgress;
use ndarray::Array2;

use super::coder::{Coder, Tie};
use super::data::{Batch, Data};
use super::layers::{Learner, random_axes};
use super::objective::SeriesObjective;
use super::pass::{Dynamics, Pass};
use super::strip::Strip;
use super::{VAE_HIDDEN, VAE_NOISE, components};
use crate::cluster::ALONE;
use crate::series::Recording;
use crate::training::{self, Schedule, Summary};

const TDRL_LAGS: usize = 9;
const CRITIC_HIDDEN: [usize; 2] = [16, 16];

/// TDRL's Jacobian is a central difference over this distance.
const NUDGE: f32 = 0.05;

/// BetaVAE's weight on the prior, and the rate of SlowVAE's Laplace law.
const BETA: f32 = 4.0;
const SLOWNESS: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Baseline {
    /// A VAE whose prior maps each latent and the past to independent noise
    Tdrl,
    /// Tells true pairs of frames from shuffled ones, by a sum of scores of each latent
    Pcl,
    /// A VAE with a heavier, independent Gaussian prior
    BetaVae,
    /// A VAE with a Laplace prior on each step's change
    SlowVae,
}

#[derive(Clone)]
struct Judge {
    kind: Baseline,
    latents: usize,
    /// For TDRL and PCL, a network for each latent. It sees each scored point twice.
    critics: Vec<Learner>,
}

impl Judge {
    /// Where input `row` of a latent's critic starts in the batch, and what to flip in each index.
    /// PCL's second half takes its earlier value from the window next door.
    fn source(&self, batch: &Batch, latent: usize, row: usize, half: usize) -> (usize, usize) {
        match (row.checked_sub(1), self.kind) {
            (None, _) => (latent * batch.width + batch.context, 0),
            (Some(_), Baseline::Pcl) => (latent * batch.width + batch.context - LANES, half),
            (Some(past), _) => (past % self.latents * batch.width + past / self.latents * LANES, 0),
        }
    }

    fn criticise(
        &mut self,
        level: Level,
        weights: &[f32],
        batch: &Batch,
        pulls: &mut [f32],
        gradient: Option<&mut [f32]>,
    ) -> f32 {
        let (scored, mut critics) =
            (batch.width - batch.context, std::mem::take(&mut self.critics));
        let (rows, share, is_tdrl) = (
            critics[0].stack.layers[0].dense.weight.inputs,
            (scored as f32).recip(),
            self.kind == Baseline::Tdrl,
        );
        for (latent, critic) in critics.iter_mut().enumerate() {
            for (at, homes) in
                critic.trace.values[0].chunks_exact_mut(scored).take(2 * rows).enumerate()
            {
                let (start, flip) = self.source(batch, latent, at / 2, at % 2);
                let nudge = if is_tdrl && at < 2 { NUDGE * (0.5 - at as f32) } else { 0.0 };
                let values = &batch.values[start..][..scored];
                homes
                    .iter_mut()
                    .enumerate()
                    .for_each(|(point, home)| *home = values[point ^ flip] + nudge);
            }
            dispatch!(level, simd => critic.stack.forward(simd, weights, 2 * scored, &mut critic.trace, &mut []));
        }
        let mut loss = 0.0;
        for point in 0..scored {
            if is_tdrl {
                for critic in &mut critics {
                    let (high, low) =
                        (critic.trace.output()[point], critic.trace.output()[scored + point]);
                    let (noise, slope) = ((high + low) / 2.0, (high - low) / NUDGE);
                    let square = slope * slope + 1e-6;
                    loss += (noise * noise - square.ln()) / 2.0;
                    let by_slope = -slope / square / NUDGE;
                    (critic.pulls[point], critic.pulls[scored + point]) =
                        (share * (noise / 2.0 + by_slope), share * (noise / 2.0 - by_slope));
                }
            } else {
                for (at, sign) in [(point, -1.0), (scored + point, 1.0)] {
                    let wrong =
                        sign * critics.iter().map(|critic| critic.trace.output()[at]).sum::<f32>();
                    loss += (wrong.max(0.0) + (-wrong.abs()).exp().ln_1p()) / 2.0;
                    critics.iter_mut().for_each(|critic| {
                        critic.pulls[at] = share * sign / (1.0 + (-wrong).exp()) / 2.0
                    });
                }
            }
        }
        self.critics = critics;
        if let Some(gradient) = gradient {
            self.pull_critics(level, weights, batch, pulls, gradient);
        }
        loss * share
    }

    fn pull_critics(
        &mut self,
        level: Level,
        weights: &[f32],
        batch: &Batch,
        pulls: &mut [f32],
        gradient: &mut [f32],
    ) {
        let (scored, mut critics) =
            (batch.width - batch.context, std::mem::take(&mut self.critics));
        for (latent, critic) in critics.iter_mut().enumerate() {
            let rows = critic.stack.layers[0].dense.weight.inputs;
            dispatch!(level, simd => critic.backward(simd, weights, 2 * scored, 0.0, true, gradient));
            for (at, own) in critic.pulls.chunks_exact(scored).take(2 * rows).enumerate() {
                let (start, flip) = self.source(batch, latent, at / 2, at % 2);
                pulls[start..][..scored]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(point, pull)| *pull += own[point ^ flip]);
            }
        }
        self.critics = critics;
    }
}

impl Dynamics for Judge {
    fn twin(&self) -> Box<dyn Dynamics> {
        Box::new(self.clone())
    }

    fn realise(&self, raw: &[f32], _: usize, weights: &mut [f32]) {
        self.critics.iter().for_each(|critic| critic.realise(raw, weights));
    }

    fn loss(
        &mut self,
        level: Level,
        weights: &[f32],
        batch: &Batch,
        pulls: &mut [f32],
        gradient: Option<&mut [f32]>,
    ) -> f64 {
        pulls.fill(0.0);
        if !self.critics.is_empty() {
            return self.criticise(level, weights, batch, pulls, gradient).into();
        }
        let (own, slowness) =
            if self.kind == Baseline::SlowVae { (0.5, SLOWNESS / 2.0) } else { (1.0, 0.0) };
        let (share, mut loss) = (((batch.width - batch.context) as f32).recip(), 0.0);
        for at in (0..self.latents * batch.width).filter(|at| at % batch.width >= batch.context) {
            let (value, change) = (batch.values[at], batch.values[at] - batch.values[at - LANES]);
            loss += f64::from(share * (own * value * value / 2.0 + slowness * change.abs()));
            pulls[at] += share * (own * value + slowness * change.signum());
            pulls[at - LANES] -= share * slowness * change.signum();
        }
        loss
    }

    fn pull_back(&self, _: &[f32], weights: &[f32], _: usize, gradient: &mut [f32]) -> f64 {
        self.critics.iter().for_each(|critic| critic.pull_back(weights, gradient));
        0.0
    }
}

impl Baseline {
    pub(super) fn lags(self) -> usize {
        if self == Self::Tdrl { TDRL_LAGS } else { 1 }
    }

    /// The objective, and raw parameters that start as a random rotation.
    pub(super) fn objective(
        self,
        data: &Data,
        seed: u64,
    ) -> Result<(Registry, SeriesObjective<'_>, cadlag::memory::Aligned<f32>)> {
        let (mut registry, size, stream) =
            (Registry::default(), data.latents, &mut random::stream(seed, u64::MAX));
        let (tie, inputs) = match self {
            Self::Tdrl => (Tie::Decoder(VAE_NOISE), 1 + TDRL_LAGS * size),
            Self::Pcl => (Tie::Loose, 2),
            Self::BetaVae => (Tie::Decoder(VAE_NOISE * BETA.sqrt()), 0),
            Self::SlowVae => (Tie::Decoder(VAE_NOISE), 0),
        };
        let coder = Coder::new(&mut registry, data, &VAE_HIDDEN, tie)?;
        let sizes = [&[inputs], &CRITIC_HIDDEN[..], &[1]].concat();
        let critic = |at| {
            Learner::new(
                Stack::new(&mut registry, &format!("critic.{at}"), &sizes),
                2 * data.width(),
            )
        };
        let critics =
            (0..if inputs > 0 { size } else { 0 }).map(critic).collect::<Result<Vec<_>>>()?;
        let mut raw = cadlag::memory::Aligned::zeros(registry.size())?;
        coder.start(&random_axes(size, size, stream), stream, &mut raw);
        for critic in &critics {
            critic.start(
                &nalgebra::DMatrix::identity(inputs, 1),
                if self == Self::Pcl { 0.5 } else { 0.0 },
                stream,
                &mut raw,
            );
        }
        let judge = Box::new(Judge { kind: self, latents: size, critics });
        let objective = SeriesObjective::new(&registry, Pass::new(coder, judge, data)?, seed)?;
        Ok((registry, objective, raw))
    }

    /// Trains, and returns the latents of every frame.
    pub fn latents(
        self,
        context: &Context,
        recording: &Recording,
        latents: usize,
        steps: usize,
        seed: u64,
    ) -> Result<(Array2<f32>, Summary)> {
        let (frames, recordings) = (recording.frames(), std::slice::from_ref(recording));
        let data = &Data::new(
            context,
            &ALONE,
            recordings,
            &[],
            &components(context, &ALONE, recordings, Some(latents))?,
            Some(self.lags()),
        )?;
        let (_, mut objective, mut raw) = self.objective(data, seed)?;
        let schedule = Schedule { learning_rate: 0.005, steps: Some(steps), validate_every: 250 };
        let summary =
            training::train(context, &mut objective, &mut raw, &schedule, &MultiProgress::new())?;
        let weights = objective.realise(&raw, 0..0).clone();
        // The first piece is only the past that a strip starts with.
        let strip = Strip::encode(
            context,
            data,
            &[0..data.lags, 0..frames],
            objective.encoder(),
            &weights,
        )?;
        Ok((
            Array2::from_shape_fn((frames, latents), |(frame, latent)| {
                strip.present(latent)[frame]
            }),
            summary,
        ))
    }
}
