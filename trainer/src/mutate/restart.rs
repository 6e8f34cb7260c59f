//! The fits of MUTATE, each from its linear start to its weights, on teams of ranks.

use anyhow::{Context as _, Result, anyhow, ensure};
use cadlag::events::Paths;
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::prior::Prior;
use cadlag::simd::math::LANES;
use cadlag::spectral::{self, Conditions, Unmixing};
use cadlag::{Context, random};
use indicatif::MultiProgress;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::coder::{Coder, Tie};
use super::data::Data;
use super::hawkes::{self, Hawkes, Penalties};
use super::objective::{SeriesObjective, Stage};
use super::pass::Pass;
use super::strip::Strip;
use super::{Encoder, FRAMES_PER_LATENT, Recipe, TEST_FRAMES, VAE_HIDDEN, VAE_NOISE};
use crate::cluster::Ranks;
use crate::training::{self, Diverged, Schedule, Summary, checkpoint, interrupt};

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

/// Where each part of the model lies in the weights.
pub struct Layout {
    pub registry: Registry,
    pub coder: Coder,
    pub priors: Vec<Prior>,
}

/// One restart.
#[derive(Serialize, Deserialize)]
pub struct Fit {
    pub weights: Vec<f32>,
    /// The noise on each latent under which the dynamics were trained.
    pub blur: Vec<f32>,
    pub summary: Summary,
}

/// Why a restart came to no end.
#[derive(Serialize, Deserialize)]
enum Stop {
    Diverged(Diverged),
    Other(String),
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

    pub(super) fn layout(&self, data: &Data) -> Result<Layout> {
        let (mut registry, size) = (Registry::default(), data.latents);
        let tie = if self.encoder == Encoder::Flow { Tie::Flow } else { Tie::Decoder(VAE_NOISE) };
        let coder = Coder::new(&mut registry, data, &self.hidden(data), tie)?;
        let priors = Vec::from_iter(
            (0..data.environments.len())
                .map(|at| Prior::new(&mut registry, at, size, data.sources - size, data.lags)),
        );
        Ok(Layout { registry, coder, priors })
    }

    /// The objective, and the raw parameters that it starts from.
    pub(super) fn objective<'a>(
        &self,
        context: &Context,
        data: &'a Data,
        Layout { registry, coder, priors }: &Layout,
        seed: u64,
    ) -> Result<(SeriesObjective<'a>, Aligned<f32>)> {
        let (size, stream) = (data.latents, &mut random::stream(seed, u64::MAX));
        let whiteness = if self.encoder == Encoder::Flow { 0.0 } else { 0.1 };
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
        let pass = Pass::new(coder.clone(), Box::new(hawkes), data)?;
        let mut objective = SeriesObjective::new(registry, pass, seed)?;
        objective.groups = usize::from(self.batch) / LANES;
        Ok((objective, raw))
    }

    /// The restarts that came to an end, best first. Ranks beyond one for each share their steps.
    pub(super) fn fits(
        &self,
        context: &Context,
        ranks: &Ranks,
        data: &Data,
        layout: &Layout,
    ) -> Result<Vec<Fit>> {
        let (restarts, bars) = (usize::from(self.restarts), &MultiProgress::new());
        let (teams, useful) =
            (restarts.min(ranks.size()), restarts * usize::from(self.batch) / LANES);
        if useful < ranks.size() {
            note!(
                "only {useful} of the {} ranks have work: give more --restarts, or a larger --batch",
                ranks.size()
            );
        }
        let team = &ranks.split(ranks.rank() % teams);
        let own = Vec::from_iter((ranks.rank() % teams..restarts).step_by(teams));
        let inner = if own.len() == 1 { context } else { &context.alone() };
        let outcomes = context.map(own, |restart| {
            let fit = self.fit(inner, team, data, layout, restart as u64, bars);
            let stop = |cause: anyhow::Error| {
                cause
                    .downcast()
                    .map_or_else(|cause| Stop::Other(format!("{cause:#}")), Stop::Diverged)
            };
            Ok((restart, fit.map_err(stop)))
        })?;
        let mut outcomes = ranks.join(if team.is_leader() { outcomes } else { Vec::new() });
        outcomes.sort_by_key(|outcome| outcome.0);
        let (mut fits, mut failure) = (Vec::new(), None);
        for (_, outcome) in outcomes {
            match outcome {
                Ok(fit) => fits.push(fit),
                Err(Stop::Diverged(cause)) => failure = Some(cause.into()),
                Err(Stop::Other(cause)) => failure = Some(anyhow!(cause)),
            }
        }
        match failure {
            Some(cause) if fits.is_empty() => return Err(cause),
            Some(_) if interrupt::signal(ranks).is_none() => {
                note!("only {} of {restarts} restarts came to an end", fits.len());
            }
            _ => {}
        }
        fits.sort_by(|a, b| a.summary.validation_loss.total_cmp(&b.summary.validation_loss));
        Ok(fits)
    }

    fn fit(
        &self,
        context: &Context,
        team: &Ranks,
        data: &Data,
        layout: &Layout,
        restart: u64,
        bars: &MultiProgress,
    ) -> Result<Fit> {
        let names = ["", " blurred"].map(|stage| format!("restart {restart}{stage}"));
        let is_wanted = |name: &str| interrupt::signal(team).is_none() || checkpoint::has(name);
        ensure!(is_wanted(&names[0]), "the restart was never begun");
        let (seed, priors) = (random::subseed(self.seed, restart), &layout.priors);
        let (mut objective, mut raw) =
            team.together(self.objective(context, data, layout, seed))?;
        objective.ranks = team;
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
                Strip::encode(context, data, &pieces, objective.encoder(), &weights)?.latents();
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
        let weights = objective.realise(&raw, 0..priors.len()).to_vec();
        Ok(Fit { weights, blur: objective.stage.blur, summary })
    }
}
