//! Training of MUTATE: several restarts from the linear route, and the graph of the best.

pub mod baselines;
pub mod benchmark;
mod correlate;
mod data;
mod export;
mod findings;
pub mod genes;
mod graph;
mod hawkes;
mod layers;
mod objective;
mod projection;
pub mod recovery;
mod strip;
#[cfg(test)]
mod tests;
mod whiteness;

use anyhow::{Context as _, Result, ensure};
use cadlag::events::Paths;
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::network::{MAX_LAGS, MAX_LATENTS};
use cadlag::model::mutate::prior::Prior;
use cadlag::model::mutate::stack::Stack;
use cadlag::model::mutate::{Findings, Spec};
use cadlag::model::onnx;
use cadlag::spectral::{self, Conditions, Unmixing};
use cadlag::{Context, random};
use clap::{Args, ValueEnum, value_parser};
use indicatif::MultiProgress;
use nalgebra::DMatrix;

use self::data::{Data, Pool};
use self::hawkes::{Hawkes, Penalties};
use self::objective::{Coder, SeriesObjective, Stage, Tie};
use self::projection::Projection;
use self::recovery::Matching;
use self::strip::Strip;
use crate::series::Recording;
use crate::training::{self, Schedule, Summary};

/// The hidden layers of a VAE, and the deviation of a white component about its decoder's output.
const VAE_HIDDEN: [usize; 2] = [32, 32];
const VAE_NOISE: f32 = 0.1;

/// The noise on the white components. On small counts it starts large, and falls.
const JITTER: f32 = 0.01;
const LATTICE_JITTER: [f32; 2] = [0.3, 0.02];

/// The most latents that are proposed, and the frames that each latent needs.
const MOST_PROPOSED: usize = 32;
const FRAMES_PER_LATENT: usize = 20;

/// The linear route looks this far back, on at most this many frames.
const START_LAGS: usize = 8;
const START_FRAMES: usize = 1 << 16;

/// The most frames behind the gains, and behind the tests.
const GAIN_FRAMES: usize = 1 << 17;
const TEST_FRAMES: usize = 1 << 15;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Encoder {
    /// An invertible flow, trained on its exact likelihood
    Flow,
    /// The paper's variational autoencoder
    Vae,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Model")]
pub struct Recipe {
    /// Number of hidden processes [default: proposed from the data]
    #[arg(long, value_parser = value_parser!(u8).range(1..=MAX_LATENTS as i64))]
    pub latents: Option<u8>,
    /// What maps frames to latents
    #[arg(long, value_enum, default_value_t = Encoder::Flow)]
    pub encoder: Encoder,
    /// Steps of the past that drive a process [default: 32, or fewer for short data]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MAX_LAGS as i64))]
    pub lags: Option<u16>,
    /// Bends in the flow; 0 for a linear mixing
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u8).range(0..=16))]
    pub depth: u8,
    /// Fits from different starts; the best on held-out data is kept
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    pub restarts: u8,
    /// Steps of each fit
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    pub steps: u32,
    /// Adam's highest rate [default: 0.025 for the flow, 0.01 for the VAE]
    #[arg(long)]
    pub learning_rate: Option<f32>,
    /// Penalty on the size of the taps [default: 0.7 over the root of the number of frames]
    #[arg(long)]
    pub sparsity: Option<f32>,
    /// Penalty on innovations that are not white [default: 0 for the flow, 0.1 for the VAE]
    #[arg(long)]
    pub whiteness: Option<f32>,
    /// Deviation of the noise that is added to the white components [default: 0.01, or more for small counts]
    #[arg(long)]
    pub jitter: Option<f32>,
    /// Seed of the starts, the batches and the noise
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

/// The projection onto as many components as there are latents.
fn components(
    context: &Context,
    recordings: &[Recording],
    latents: Option<usize>,
) -> Result<Projection> {
    let (frames, channels, name) =
        (recordings[0].frames(), recordings[0].channels(), &recordings[0].name);
    let wanted =
        latents.unwrap_or(MOST_PROPOSED.min(channels).min(frames / (2 * FRAMES_PER_LATENT)).max(1));
    ensure!(wanted <= channels, "{name}: {channels} channels cannot give {wanted} latents");
    for own in recordings {
        let needed = FRAMES_PER_LATENT * wanted.max(2);
        ensure!(
            own.frames() >= needed,
            "{}: too few steps: {wanted} latents need {needed} frames, and there are {}",
            own.name,
            own.frames()
        );
    }
    let mut projection = Projection::new(context, recordings, wanted)?;
    let rank = projection.components();
    if latents.is_some() {
        ensure!(
            rank == wanted,
            "{name}: the channels have rank {rank}, below the {wanted} latents asked for: some are constant, or follow from others"
        );
    } else {
        let (count, reason) = projection.propose(context, &recordings[0])?;
        eprintln!("proposing {count} latents: {reason}");
        projection.keep(count);
    }
    Ok(projection)
}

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
struct Fit {
    registry: Registry,
    encoder: Stack,
    priors: Vec<Prior>,
    weights: Aligned<f32>,
    summary: Summary,
}

impl Recipe {
    fn hidden(&self, latents: usize) -> Vec<usize> {
        match self.encoder {
            Encoder::Flow => vec![latents; self.depth.into()],
            Encoder::Vae => VAE_HIDDEN.map(|size| size.max(2 * latents)).into(),
        }
    }

    fn objective<'a>(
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
        let coder = Coder::new(&mut registry, data, &self.hidden(size), tie)?;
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

    fn fit(
        &self,
        context: &Context,
        data: &Data,
        is_lattice: bool,
        restart: u64,
        bars: &MultiProgress,
    ) -> Result<Fit> {
        let (registry, priors, mut objective, mut raw) =
            self.objective(context, data, random::subseed(self.seed, restart))?;
        let (start, steps) = (raw.clone(), self.steps as usize);
        let mut run = |stage: Stage, raw: &mut Aligned<f32>| {
            let schedule = Schedule {
                learning_rate: self.learning_rate.unwrap_or(if self.encoder == Encoder::Flow {
                    0.025
                } else {
                    0.01
                }),
                steps: Some(stage.steps),
                validate_every: 25 * objective.validation_batches() * priors.len(),
            };
            objective.stage = stage;
            training::train(context, &mut objective, raw, &schedule, bars)
        };
        // Innovations that may take any shape at once settle on a bent latent, and keep it bent.
        let frozen = priors.iter().map(hawkes::shape_span).collect();
        let jitter = self
            .jitter
            .map_or(if is_lattice { LATTICE_JITTER } else { [JITTER; 2] }, |own| [own; 2]);
        let summary = run(Stage { steps, jitter, frozen, thaw: steps / 6 }, &mut raw)?;
        if jitter[0] > jitter[1] {
            // A sharp lattice shows the axes best, and a blurred one the dynamics.
            priors.iter().for_each(|prior| {
                raw[prior.laws.span()].copy_from_slice(&start[prior.laws.span()])
            });
            let (steps, coder) = (steps.div_ceil(4), 0..priors[0].taps.span().start);
            run(
                Stage { steps, jitter: [jitter[0]; 2], frozen: vec![coder], thaw: steps },
                &mut raw,
            )?;
        }
        let weights = objective.realise(&raw, 0..priors.len()).clone();
        Ok(Fit { registry, encoder: objective.coder.encoder.stack, priors, weights, summary })
    }
}

/// Trains a model on one recording for each environment, each with its `inputs` unless there are none.
pub fn train(
    context: &Context,
    recordings: &[Recording],
    inputs: &[Recording],
    bin: Option<f64>,
    recipe: &Recipe,
) -> Result<(onnx::Model, Summary)> {
    for (flag, value) in [
        ("learning-rate", recipe.learning_rate),
        ("sparsity", recipe.sparsity),
        ("whiteness", recipe.whiteness),
        ("jitter", recipe.jitter),
    ] {
        ensure!(
            value.is_none_or(|value| (0.0..=100.0).contains(&value)),
            "--{flag} must be from 0 to 100"
        );
    }
    let started = std::time::Instant::now();
    let mut spec = Spec {
        channels: recordings[0].channels(),
        latents: 1,
        inputs: inputs.first().map_or(0, Recording::channels),
        lags: 1,
        hidden: Vec::new(),
        log_volume: (recipe.encoder == Encoder::Flow).then_some(0.0),
        channel_names: recordings[0].names.clone(),
        input_names: inputs.first().and_then(|own| own.names.clone()),
        bin,
        environments: vec![Findings::default(); recordings.len()],
        agreement: Vec::new(),
    };
    spec.ensure_within_limits()?;
    let projection = &components(context, recordings, recipe.latents.map(usize::from))?;
    let data = &Data::new(context, recordings, inputs, projection, recipe.lags.map(usize::from))?;
    (spec.latents, spec.lags, spec.hidden) = (data.latents, data.lags, recipe.hidden(data.latents));
    eprintln!(
        "{} latents, which span {:.1}% of the variance of {} standardised channels; {} lags",
        data.latents,
        100.0 * projection.shares.iter().sum::<f64>().min(1.0),
        spec.channels,
        data.lags
    );

    let bars = &MultiProgress::new();
    let (mut fits, mut failure) = (Vec::new(), None);
    for fit in context.map(0..u64::from(recipe.restarts), |restart| {
        Ok(recipe.fit(&context.alone(), data, projection.is_lattice, restart, bars))
    })? {
        match fit {
            Ok(fit) => fits.push(fit),
            Err(cause) => failure = Some(cause),
        }
    }
    match failure {
        Some(cause) if fits.is_empty() => return Err(cause),
        Some(_) => eprintln!("only {} of {} restarts came to an end", fits.len(), recipe.restarts),
        None => {}
    }
    fits.sort_by(|a, b| a.summary.validation_loss.total_cmp(&b.summary.validation_loss));

    let strip = |fit: &Fit, pool: &Pool, frames: usize| {
        Strip::encode(
            context,
            data,
            &pool.pieces(frames, data.lags, &mut random::stream(0, 3)),
            &fit.encoder,
            &fit.weights,
        )
    };
    let (best, reference) = (&fits[0], &data.environments[0].training);
    let latents = strip(best, reference, GAIN_FRAMES)?.latents();
    for other in &fits[1..] {
        spec.agreement.push(
            Matching::new(latents.view(), strip(other, reference, GAIN_FRAMES)?.latents().view())?
                .mcc() as f32,
        );
    }
    for ((findings, own), prior) in
        spec.environments.iter_mut().zip(&data.environments).zip(&best.priors)
    {
        let strips =
            [&strip(best, &own.training, GAIN_FRAMES)?, &strip(best, &own.held_out, TEST_FRAMES)?];
        *findings = findings::find(context, strips, [&best.priors[0], prior], &best.weights)?;
    }
    let model = export::model(spec, (&best.registry, &best.weights), projection, data, &latents)?;
    Ok((model, Summary { seconds: started.elapsed().as_secs_f64(), ..best.summary }))
}
