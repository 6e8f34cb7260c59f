//! Resampling that keeps neighbouring sequences together.

use std::borrow::Cow;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::Events;
use crate::context::ranges;
use crate::random::Stream;

/// A block that is chosen from the data leaves at least this many.
pub(super) const FEWEST_BLOCKS: usize = 10;

/// Dependence has ended where this many autocorrelations in a row are within chance.
const QUIET_LAGS: usize = 5;

/// How many neighbouring sequences must be resampled together: 1 if they look independent.
///
/// This is the rule of Politis and White (2004) for the circular bootstrap, on the log counts.
pub fn block_length(events: &Events) -> usize {
    let count = events.count();
    let logs: Vec<f64> = events.lengths().map(|len| (len as f64).ln_1p()).collect();
    let mean = logs.iter().sum::<f64>() / count as f64;
    let covariance = |lag: usize| -> f64 {
        logs.iter().zip(logs.iter().skip(lag)).map(|(a, b)| (a - mean) * (b - mean)).sum()
    };
    let (n, variance) = (count as f64, covariance(0));
    if count < 2 * FEWEST_BLOCKS || variance < 1e-18 * n {
        return 1;
    }
    let chance = 2.0 * (n.log10() / n).sqrt() * variance;
    let (mut reach, mut lag) = (0, 1);
    while lag <= (reach + QUIET_LAGS).min(n.sqrt() as usize + QUIET_LAGS) {
        if covariance(lag).abs() > chance {
            reach = lag;
        }
        lag += 1;
    }
    let (mut total, mut moment) = (variance, 0.0);
    for lag in 1..2 * reach {
        let weighted = 2.0 * (2.0 - lag as f64 / reach as f64).min(1.0) * covariance(lag);
        total += weighted;
        moment += lag as f64 * weighted;
    }
    let best = (1.5 * n * (moment / total).powi(2)).cbrt();
    (best.ceil() as usize).clamp(1, count / FEWEST_BLOCKS)
}

/// A circular block bootstrap of `0..count`.
pub(super) fn bootstrap(stream: &mut Stream, count: usize, block: usize) -> Vec<usize> {
    let starts = std::iter::repeat_with(|| stream.random_range(0..count));
    starts.flat_map(|start| (start..start + block).map(|at| at % count)).take(count).collect()
}

/// All of `0..count`, with whole blocks in a random order.
pub(super) fn shuffled(stream: &mut Stream, count: usize, block: usize) -> Vec<usize> {
    let mut blocks = Vec::from_iter(ranges(count, block));
    blocks.shuffle(stream);
    blocks.into_iter().flatten().collect()
}

/// At most `size` of `0..count`, chosen at random and left in order.
pub(super) fn subsample(stream: &mut Stream, count: usize, size: usize) -> Vec<usize> {
    let mut chosen = rand::seq::index::sample(stream, count, size.min(count)).into_vec();
    chosen.sort_unstable();
    chosen
}

/// The sequences themselves if they are at most `size`, and else that many at random, in order.
pub fn at_most<'a>(
    stream: &mut Stream,
    events: &'a Events,
    size: usize,
) -> crate::Result<Cow<'a, Events>> {
    if events.count() <= size {
        return Ok(Cow::Borrowed(events));
    }
    events.select(subsample(stream, events.count(), size)).map(Cow::Owned)
}
