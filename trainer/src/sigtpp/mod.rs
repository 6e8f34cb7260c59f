//! Training of SigTPP: a signature loss on whole drawn sequences, plus a one-step loss on real ones.

mod data;
mod export;
mod group;
mod initial;
mod objective;
mod one_step;
mod pulls;
mod signature_loss;
mod tape;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use cadlag::model::layers::ROWS;
use cadlag::model::onnx;
use cadlag::model::sigtpp::Network;
use cadlag::{Context, Events};
use clap::{Args, ValueEnum};
use indicatif::MultiProgress;

use self::data::Split;
use self::objective::SigTppObjective;
use crate::training::{self, Schedule, Summary};

/// The default batch holds about this many events, in this many sequences.
const BATCH_EVENTS: f64 = 6000.0;
const BATCH_SEQUENCES: std::ops::RangeInclusive<usize> = 2 * ROWS..=256;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DecoderKind {
    /// A hazard spline: monotone in its noise, and trained on its likelihood
    Spline,
    /// The paper's free network, trained on the CRPS
    Paper,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Model")]
pub struct Recipe {
    /// Size of the LSTM, a multiple of 16
    #[arg(long, default_value_t = 32)]
    pub hidden: usize,
    /// How the next gap is drawn
    #[arg(long, value_enum, default_value_t = DecoderKind::Spline)]
    pub decoder: DecoderKind,
    /// Depth of the signatures in the loss
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=12))]
    pub depth: u8,
    /// Weight of the signature loss beside the one-step loss
    #[arg(long, default_value_t = 0.003)]
    pub signature_weight: f64,
    /// Sequences drawn, and real ones read, in a step [default: 64 to 256, by their length]
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..=65536))]
    pub batch: Option<u32>,
    /// Adam's highest rate
    #[arg(long, default_value_t = 0.007)]
    pub learning_rate: f32,
    /// Take exactly this many steps [default: stop when validation does not improve]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    pub steps: Option<u32>,
    /// Seed of the start, the batches and the noise
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl Recipe {
    fn batch_size(&self, mean_events: f64) -> usize {
        let fitting = ((BATCH_EVENTS / mean_events) as usize)
            .clamp(*BATCH_SEQUENCES.start(), *BATCH_SEQUENCES.end());
        self.batch.map_or(fitting.next_multiple_of(ROWS), |batch| batch as usize)
    }
}

/// Trains a model. Without `valid`, some of `events` are held out.
pub fn train(
    context: &Context,
    events: Events,
    valid: Option<Events>,
    recipe: &Recipe,
) -> Result<(onnx::Model, Summary)> {
    ensure!(
        recipe.learning_rate > 0.0 && recipe.learning_rate <= 1.0,
        "--learning-rate must be above 0 and at most 1"
    );
    ensure!(
        (0.0..=1e6).contains(&recipe.signature_weight),
        "--signature-weight must be from 0 to 1e6"
    );
    let split = Split::new(events, valid, recipe.seed)?;
    let network = Network::new(initial::spec(&split, recipe))?;
    let mut weights = initial::weights(&network, &split, recipe.seed)?;
    let mut objective = SigTppObjective::new(context, &network, &split, recipe)?;
    let schedule = Schedule {
        learning_rate: recipe.learning_rate,
        steps: recipe.steps.map(|steps| steps as usize),
        validate_every: 25,
    };
    let summary =
        training::train(context, &mut objective, &mut weights, &schedule, &MultiProgress::new())?;
    Ok((export::model(&network, &weights), summary))
}
