//! Training of SigTPP: a signature loss on whole drawn sequences, plus a one-step loss on real ones.

pub mod data;
mod export;
pub mod group;
pub mod initial;
mod objective;
mod one_step;
mod pulls;
mod recipe;
mod renewal;
pub mod sequences;
mod signature_loss;
mod survey;
mod tape;
#[cfg(test)]
mod tests;
mod validation;

use anyhow::Result;
use cadlag::model::onnx;
use cadlag::model::sigtpp::Network;
use cadlag::{Context, Events};
use indicatif::MultiProgress;

use self::data::Split;
use self::objective::SigTppObjective;
pub use self::objective::{clip_entries, paper_mark_weight};
pub use self::recipe::{AnchorKind, Recipe};
use crate::cluster::Ranks;
use crate::training::{self, Schedule, Summary};

/// Trains a model on the shares of all ranks. Without `valid`, some of `events` are held out.
pub fn train(
    context: &Context,
    ranks: &Ranks,
    events: Events,
    valid: Option<Events>,
    recipe: &Recipe,
) -> Result<(onnx::Model, Summary)> {
    recipe.validate()?;
    let split = Split::new(context, ranks, events, valid, recipe.seed)?;
    let network = Network::new(initial::spec(&split, recipe))?;
    let mut weights = initial::weights(context, &network, &split, recipe)?;
    let mut objective = SigTppObjective::new(context, &network, &split, recipe)?;
    let schedule = Schedule {
        learning_rate: recipe.learning_rate,
        steps: recipe.steps.map(|steps| steps as usize),
        validate_every: recipe.validate_every(),
    };
    let summary =
        training::train(context, &mut objective, &mut weights, &schedule, &MultiProgress::new())?;
    Ok((export::model(&network, &weights), summary))
}
