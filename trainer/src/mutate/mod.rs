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
mod recipe;
pub mod recovery;
mod restart;
mod sample;
mod strip;
#[cfg(test)]
mod tests;
mod whiteness;

use anyhow::Result;
use cadlag::model::mutate::{Findings, Spec};
use cadlag::model::onnx;
use cadlag::{Context, random};

use self::data::{Data, Pool};
use self::projection::components;
use self::recipe::Encoder;
pub use self::recipe::Recipe;
use self::recovery::Matching;
use self::restart::Fit;
use self::strip::Strip;
use crate::cluster::Ranks;
use crate::series::Recording;
use crate::training::Summary;

/// The hidden layers of a VAE, and the deviation of a white component about its decoder's output.
const VAE_HIDDEN: [usize; 2] = [32, 32];
const VAE_NOISE: f32 = 0.1;

/// The frames that each latent needs.
const FRAMES_PER_LATENT: usize = 20;

/// The most frames behind the gains, and behind the tests.
const GAIN_FRAMES: usize = 1 << 17;
const TEST_FRAMES: usize = 1 << 15;

/// Trains a model on one recording for each environment, each with its `inputs` unless there are none.
pub fn train(
    context: &Context,
    ranks: &Ranks,
    recordings: &[Recording],
    inputs: &[Recording],
    recipe: &Recipe,
) -> Result<(onnx::Model, Summary)> {
    recipe.validate()?;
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
        bin: recordings[0].step.map(|step| step.number),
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
