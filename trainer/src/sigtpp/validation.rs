//! How well the weights do on the held-out sequences.

use anyhow::Result;
use cadlag::events::Sequence;
use cadlag::metrics::Metric;
use cadlag::model::layers::ROWS;
use cadlag::{Context, Events};

use super::data::Split;
use super::group::{Group, Model, Terms};
use super::sequences::Sequences;
use crate::cluster::Deal;

/// The most sequences that are drawn for the energy.
const MOST_DRAWN: usize = 2000;

/// The mean one-step loss of a gap.
pub fn loss(
    context: &Context,
    data: &Sequences,
    groups: &mut [Group],
    (model, terms, noise): (Model, Terms, Option<u64>),
) -> Result<f64> {
    let all = data.longest_first(0..data.count());
    let (deal, mut losses) = (Deal::new(data.ranks, data.costs(&all)), Vec::new());
    for round in data.fetch(&deal.own(all.chunks(ROWS)).concat()).chunks(ROWS * groups.len()) {
        losses.extend(context.map(groups.iter_mut().zip(round.chunks(ROWS)), |(group, own)| {
            group.follow(model, own, noise)?;
            Ok(group.one_step(model, terms, false))
        })?);
    }
    Ok(deal.gather(losses).iter().sum::<f64>() / (data.events() + all.len()) as f64)
}

/// The energy distance from drawn sequences, for a recipe with no one-step loss of the gaps.
pub fn energy(context: &Context, split: &Split, model: Model, seed: u64) -> Result<f64> {
    let examples = split.valid.fetch(&Vec::from_iter(0..split.valid.count()));
    let valid = examples.iter().map(|own| Sequence::new(&own.times, split.horizon));
    let (count, space) = (split.train.count().min(MOST_DRAWN), &mut model.network.activations()?);
    let drawn = model.roll_out(seed, 0..count).run(context, &mut model.stepper(space))?;
    Ok(Metric::Energy.between(context, &Events::from_sequences(valid)?, &drawn.finish())?)
}
