//! A check for copies of training sequences.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use super::{distance_matrix, resample};
use crate::context::ranges;
use crate::error::ensure;
use crate::{Context, Events, Result, memory, random};

/// The most sequences of a sample that are looked up.
const MOST_LOOKED_UP: usize = 2000;

/// The distances that a task holds at a time are a square of this side.
const TILE: usize = 512;

/// A near copy is this many times closer to one training sequence than to any different one.
const NEAR: f64 = 3.0;

/// The normal quantile for a false alarm in one check of 1,000.
const ALARM: f64 = 3.09;

/// For each of `queries`, `d_N` to the nearest sequence of `train`, and the next larger distance.
/// That one is infinite if there is none.
pub fn nearest_distances(
    context: &Context,
    queries: &Events,
    train: &Events,
) -> Result<Vec<[f64; 2]>> {
    queries.shared_horizon(train)?;
    let mut nearest = Vec::new();
    memory::refill(&mut nearest, queries.count(), [f64::INFINITY; 2], "the distances")?;
    let alone = &context.alone();
    context.map(
        ranges(queries.count(), TILE).zip(nearest.chunks_mut(TILE)),
        |(own, nearest)| {
            let queries = part(queries, own)?;
            for some in ranges(train.count(), TILE) {
                let distances = distance_matrix(alone, &queries, &*part(train, some)?)?;
                for (row, [first, second]) in distances.outer_iter().zip(&mut *nearest) {
                    for &distance in row {
                        if distance < *second && distance != *first {
                            (*first, *second) = (first.min(distance), first.max(distance));
                        }
                    }
                }
            }
            Ok(())
        },
    )?;
    Ok(nearest)
}

fn part(events: &Events, own: Range<usize>) -> Result<Cow<'_, Events>> {
    Ok(if own.len() == events.count() {
        Cow::Borrowed(events)
    } else {
        Cow::Owned(events.select(own)?)
    })
}

/// How close the sequences of one sample come to the training set. Empty ones are left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Closeness {
    /// The sequences that were looked up.
    pub sequences: usize,
    /// The share whose times are exactly those of a training sequence.
    pub exact: f64,
    /// The share that is three times closer to one training sequence than to any different one.
    pub near: f64,
    /// The 5% quantile of the least distance, over the squared horizon.
    pub lowest_twentieth: f64,
    /// Its median.
    pub median: f64,
}

/// Generated and held-out sequences, side by side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Copying {
    /// Whether the generated sample has more near copies than chance explains.
    pub suspected: bool,
    /// The generated sample.
    pub generated: Closeness,
    /// Real sequences that were not trained on.
    pub held_out: Closeness,
}

impl Closeness {
    fn new(context: &Context, sample: &Events, train: &Events, seed: u64) -> Result<Self> {
        let filled: Vec<usize> =
            (0..sample.count()).filter(|&index| !sample.sequence(index).times.is_empty()).collect();
        ensure!(Undefined: !filled.is_empty(), "a sample has no events");
        let chosen =
            resample::subsample(&mut random::stream(seed, 0), filled.len(), MOST_LOOKED_UP);
        let mut nearest = nearest_distances(
            context,
            &sample.select(chosen.iter().map(|&at| filled[at]))?,
            train,
        )?;
        nearest.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let (sequences, horizon) = (nearest.len(), train.common_horizon()?);
        let share = |holds: fn(&&[f64; 2]) -> bool| {
            nearest.iter().filter(holds).count() as f64 / sequences as f64
        };
        Ok(Self {
            sequences,
            exact: share(|[first, _]| *first == 0.0),
            near: share(|[first, second]| {
                *first == 0.0 || (second.is_finite() && NEAR * first < *second)
            }),
            lowest_twentieth: nearest[sequences / 20][0] / horizon / horizon,
            median: nearest[sequences / 2][0] / horizon / horizon,
        })
    }
}

/// Looks generated and held-out sequences up in the training set, at most 2,000 of each.
pub fn copying(
    context: &Context,
    held_out: &Events,
    generated: &Events,
    train: &Events,
    seed: u64,
) -> Result<Copying> {
    let generated = Closeness::new(context, generated, train, seed)?;
    let held_out = Closeness::new(context, held_out, train, seed)?;
    let (n, m) = (generated.sequences as f64, held_out.sequences as f64);
    // The arcsine makes the variance of a share the same everywhere, also near 0.
    let angle =
        |share: f64, count: f64| 2.0 * ((share * count + 0.375) / (count + 0.75)).sqrt().asin();
    let excess = angle(generated.near, n) - angle(held_out.near, m);
    let suspected = generated.near > held_out.near && excess > ALARM * (1.0 / n + 1.0 / m).sqrt();
    Ok(Copying { suspected, generated, held_out })
}
