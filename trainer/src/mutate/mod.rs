//! Training of MUTATE: several restarts from the linear route, and the graph of the best.

pub mod baselines;
pub mod benchmark;
mod coder;
mod data;
mod export;
mod findings;
pub mod genes;
mod graph;
mod hawkes;
mod layers;
mod objective;
mod pass;
mod projection;
pub mod recovery;
mod restart;
mod strip;
#[cfg(test)]
mod tests;
mod whiteness;

use anyhow::{Result, ensure};
use cadlag::model::mutate::network::{MAX_LAGS, MAX_LATENTS};
use cadlag::model::mutate::{Findings, Spec};
use cadlag::model::onnx;
use cadlag::simd::math::LANES;
use cadlag::{Context, random};
use clap::{Args, ValueEnum, value_parser};

use self::data::{Data, Pool};
use self::projection::{Projection, Sample};
use self::recovery::Matching;
use self::restart::Fit;
use self::strip::Strip;
use crate::cluster::Ranks;
use crate::series::Recording;
use crate::training::Summary;

/// The hidden layers of a VAE, and the deviation of a white component about its decoder's output.
const VAE_HIDDEN: [usize; 2] = [32, 32];
const VAE_NOISE: f32 = 0.1;

/// The most latents that are proposed, and the frames that each latent needs.
const MOST_PROPOSED: usize = 32;
const FRAMES_PER_LATENT: usize = 20;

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
    /// Bends in the flow; 0 for a linear mixing [default: 10, or 5 for small counts]
    #[arg(long, value_parser = value_parser!(u8).range(0..=16))]
    pub depth: Option<u8>,
    /// Fits from different starts; the best on held-out data is kept
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    pub restarts: u8,
    /// Windows in a step, a multiple of 16. Threads and ranks share them, 16 at a time
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u16).range(16..=32768))]
    pub batch: u16,
    /// Steps of each fit
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    pub steps: u32,
    /// Adam's highest rate [default: 0.025, or 0.01 for the VAE and for several environments]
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
    ranks: &Ranks,
    recordings: &[Recording],
    latents: Option<usize>,
) -> Result<Projection> {
    let (frames, channels, name) =
        (recordings[0].frames(), recordings[0].channels(), &recordings[0].name);
    let mut wanted =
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
    let sample = &mut Sample::new(context, ranks, recordings, wanted)?;
    if latents.is_none() {
        let (count, reason) = ranks.ask_leader(|| {
            Projection::new(sample, wanted, false)?.propose(context, &recordings[0])
        })?;
        note!("proposing {count} latents: {reason}");
        wanted = count;
    }
    let mut projection = Projection::new(sample, wanted, true)?;
    let rank = projection.components();
    ensure!(
        rank == wanted,
        "{name}: the channels have rank {rank}, below the {wanted} latents asked for: some are constant, or follow from others"
    );
    ranks.agree(projection.forward.as_mut_slice());
    Ok(projection)
}

/// Trains a model on one recording for each environment, each with its `inputs` unless there are none.
pub fn train(
    context: &Context,
    ranks: &Ranks,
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
    ensure!(
        usize::from(recipe.batch).is_multiple_of(LANES),
        "--batch must be a multiple of {LANES}"
    );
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
    let projection = &components(context, ranks, recordings, recipe.latents.map(usize::from))?;
    let data =
        &Data::new(context, ranks, recordings, inputs, projection, recipe.lags.map(usize::from))?;
    (spec.latents, spec.lags, spec.hidden) = (data.latents, data.lags, recipe.hidden(data));
    note!(
        "{} latents, which can span {:.1}% of the variance of {} standardised channels; {} lags",
        data.latents,
        100.0 * projection.shares.iter().sum::<f64>().min(1.0),
        spec.channels,
        data.lags
    );

    let layout = &recipe.layout(data)?;
    let fits = recipe.fits(context, ranks, data, layout)?;
    let strip = |fit: &Fit, pool: &Pool, frames: usize| {
        Strip::encode(
            context,
            data,
            &pool.pieces(frames, data.lags, &mut random::stream(0, 3)),
            &layout.coder.encoder.stack,
            &fit.weights,
        )
    };
    let (best, reference) = (&fits[0], &data.environments[0].training);
    let latents = strip(best, reference, GAIN_FRAMES)?.latents();
    spec.agreement = ranks.map(context, &fits[1..], |other| {
        let others = strip(other, reference, GAIN_FRAMES)?.latents();
        Ok(Matching::new(latents.view(), others.view())?.mcc() as f32)
    })?;
    for ((findings, own), prior) in
        spec.environments.iter_mut().zip(&data.environments).zip(&layout.priors)
    {
        let strips = [
            &strip(best, &own.training, GAIN_FRAMES)?.blurred(&best.blur),
            &strip(best, &own.held_out, TEST_FRAMES)?.blurred(&best.blur),
        ];
        *findings =
            findings::find(context, ranks, strips, [&layout.priors[0], prior], &best.weights)?;
    }
    let model = export::model(spec, (&layout.registry, &best.weights), projection, data, &latents)?;
    Ok((model, Summary { seconds: started.elapsed().as_secs_f64(), ..best.summary.clone() }))
}
