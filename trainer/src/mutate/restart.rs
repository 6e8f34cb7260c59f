//! One fit of MUTATE, from its linear start to its weights.

use anyhow::{Context as _, Result, ensure};
use cadlag::events::Paths;
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::prior::Prior;
use cadlag::model::mutate::stack::Stack;
use cadlag::spectral::{self, Conditions, Unmixing};
use cadlag::{Context, random};
use indicatif::MultiProgress;
use nalgebra::DMatrix;

use super::data::Data;
use super::hawkes::{self, Hawkes, Penalties};
use super::objective::{Coder, SeriesObjective, Stage, Tie};
use super::strip::Strip;
use super::{Encoder, FRAMES_PER_LATENT, Recipe, TEST_FRAMES, VAE_HIDDEN, VAE_NOISE};
use crate::training::{self, Schedule, Summary, checkpoint, interrupt};

/// The noise on the white components. On small counts it starts large, and falls.
const JITTER: f32 = 0.01;
const LATTICE_JITTER: [f32; 2] = [0.3, 0.05];

/// The dynamics of small counts are fitted under noise of this many deviations of each latent.
const BLUR: f32 = 0.6;

/// The linear route looks this far back, on at most this many frames.
const START_LAGS: usize = 8;
const START_FRAMES: usize = 1 << 16;

/// The linear route on a random half of the training data, so that restarts differ where the data
/// leave the latents open.
fn linear_start(context: &Context, data: &Data, stream: &mut random::Stream) -> Result<Unmixing> {
    let frames = data.environments.iter().map(|own| own.training.frames()).min().unwrap_or(0);
    let lags =
        (frames / (2 * FRAMES_PER_LATENT * data.sources)).clamp(1, START_LAGS.min(data.lags));
    let halves = Vec::from_iter(data.environments.iter().map(|own| {
        let wanted =
            (own.training.frames() / 2).clamp(FRAMES_PER_LATENT * data.sources, START_FRAMES);
        let (mut values, mut offsets) = (Vec::new(), vec![0]);
        for piece in own.training.pieces(wanted, data.lags, stream) {
            values.extend(data.frames(piece).iter().map(|&value| f64::from(value)));
            offsets.push(values.len() / data.sources);
        }
        (values, offsets)
    }));
    let series = halves
        .iter()
        .map(|(values, offsets)| Paths::new(values, data.sources, offsets))
        .collect::<Result<Vec<_>, _>>()?;
    let conditions = Conditions { inputs: data.sources - data.latents, environments: &series[1..] };
    spectral::unmix(context, series[0], lags, conditions).context("the linear start failed")
}

/// One restart.
pub struct Fit {
    pub registry: Registry,
    pub encoder: Stack,
    pub priors: Vec<Prior>,
    pub weights: Aligned<f32>,
    /// The noise on each latent under which the dynamics were trained.
    pub blur: Vec<f32>,
    pub summary: Summary,
}

impl Recipe {
    /// A deep flow would spend itself on the points of a lattice.
    pub(super) fn hidden(&self, data: &Data) -> Vec<usize> {
        let latents = data.latents;
        match self.encoder {
            Encoder::Flow => {
                vec![latents; self.depth.map_or(if data.is_lattice { 5 } else { 10 }, usize::from)]
            }
            Encoder::Vae => VAE_HIDDEN.map(|size| size.max(2 * latents)).into(),
        }
    }

    pub(super) fn objective<'a>(
        &self,
        context: &Context,
        data: &'a Data,
        seed: u64,
    ) -> Result<(Registry, Vec<Prior>, SeriesObjective<'a>, Aligned<f32>)> {
        let (mut registry, size, stream) =
            (Registry::default(), data.latents, &mut random::stream(seed, u64::MAX));
        let (tie, whiteness) = if self.encoder == Encoder::Flow {
            (Tie::Flow, 0.0)
        } else {
            (Tie::Decoder(VAE_NOISE), 0.1)
        };
        let coder = Coder::new(&mut registry, data, &self.hidden(data), tie)?;
        let priors = Vec::from_iter(
            (0..data.environments.len())
                .map(|at| Prior::new(&mut registry, at, size, data.sources - size, data.lags)),
        );
        let sparsity =
            self.sparsity.unwrap_or(0.7 / (data.environments[0].training.frames() as f32).sqrt());
        let hawkes = Hawkes::new(
            priors.clone(),
            data,
            Penalties { sparsity, whiteness: self.whiteness.unwrap_or(whiteness) },
        )?;
        let (linear, mut raw) =
            (linear_start(context, data, stream)?, Aligned::zeros(registry.size())?);
        coder.start(
            &DMatrix::from_fn(size, size, |component, latent| linear.matrix[[latent, component]]),
            stream,
            &mut raw,
        );
        hawkes.start(&linear, &mut raw);
        let objective = SeriesObjective::new(&registry, coder, Box::new(hawkes), data, seed)?;
        Ok((registry, priors, objective, raw))
    }

    pub(super) fn fit(
        &self,
        context: &Context,
        data: &Data,
        restart: u64,
        bars: &MultiProgress,
    ) -> Result<Fit> {
        let names = ["", " blurred"].map(|stage| format!("restart {restart}{stage}"));
        let is_wanted = |name: &str| interrupt::signal().is_none() || checkpoint::has(name);
        ensure!(is_wanted(&names[0]), "the restart was never begun");
        let (registry, priors, mut objective, mut raw) =
            self.objective(context, data, random::subseed(self.seed, restart))?;
        let usual_rate =
            if self.encoder == Encoder::Flow && priors.len() == 1 { 0.025 } else { 0.01 };
        let (start, steps) = (raw.clone(), self.steps as usize);
        let run =
            |name: &str, objective: &mut SeriesObjective, stage: Stage, raw: &mut Aligned<f32>| {
                let schedule = Schedule {
                    learning_rate: self.learning_rate.unwrap_or(usual_rate),
                    steps: Some(stage.steps),
                    validate_every: 25 * objective.validation_batches() * priors.len(),
                };
                objective.stage = stage;
                training::train_as(name, context, objective, raw, &schedule, bars)
            };
        // Innovations that may take any shape at once settle on a bent latent, and keep it bent.
        let frozen = priors.iter().map(hawkes::shape_span).collect();
        let jitter = self
            .jitter
            .map_or(if data.is_lattice { LATTICE_JITTER } else { [JITTER; 2] }, |own| [own; 2]);
        let summary = run(
            &names[0],
            &mut objective,
            Stage { steps, jitter, blur: Vec::new(), frozen, thaw: steps / 6 },
            &mut raw,
        )?;
        if jitter[0] > jitter[1] && is_wanted(&names[1]) {
            // A sharp lattice shows the axes best, and a blurred one the dynamics.
            priors.iter().for_each(|prior| {
                raw[prior.laws.span()].copy_from_slice(&start[prior.laws.span()])
            });
            let weights = objective.realise(&raw, 0..0).clone();
            let pieces = data.environments[0].training.pieces(
                TEST_FRAMES,
                data.lags,
                &mut random::stream(0, 3),
            );
            let latents =
                Strip::encode(context, data, &pieces, &objective.coder.encoder.stack, &weights)?
                    .latents();
            let blur = latents
                .std_axis(ndarray::Axis(0), 0.0)
                .iter()
                .map(|&own| BLUR * own as f32)
                .collect();
            let (steps, coder) = (steps.div_ceil(4), 0..priors[0].taps.span().start);
            run(
                &names[1],
                &mut objective,
                Stage { steps, jitter: [0.0; 2], blur, frozen: vec![coder], thaw: steps },
                &mut raw,
            )?;
        }
        let weights = objective.realise(&raw, 0..priors.len()).clone();
        Ok(Fit {
            registry,
            encoder: objective.coder.encoder.stack,
            priors,
            weights,
            blur: objective.stage.blur,
            summary,
        })
    }
}
