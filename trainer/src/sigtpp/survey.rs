//! The sizes of the training set's gaps, which set the scalers and the knots.

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::model::sigtpp::spec::{BINS, GapScale, LONGEST_GAP};

use super::sequences::{Example, Sequences};

/// A shorter gap, in horizons, is lost in the rounding of a time.
const LEAST_GAP: f64 = 1e-15;

/// The log gaps are counted in this many cells.
const CELLS: usize = 512;

/// The gaps that are not ties, in horizons.
pub fn positive_gaps(example: &Example, horizon: f64) -> impl Iterator<Item = f64> {
    example.gaps(horizon).filter(|&gap| gap > 0.0).map(|gap| gap.max(LEAST_GAP))
}

pub struct Survey {
    /// The events that are not tied with the one before.
    pub untied: usize,
    pub scale: GapScale,
    pub knots: Vec<f32>,
    /// The mean and the deviation of the times, in horizons.
    pub clock: (f32, f32),
}

/// From the sums of the powers 0, 1 and 2.
fn mean_and_deviation(sums: &[f64]) -> (f32, f32) {
    let mean = sums[1] / sums[0];
    (mean as f32, (sums[2] / sums[0] - mean * mean).sqrt().max(0.05) as f32)
}

fn add_powers(sums: &mut [f64], values: impl Iterator<Item = f64>) {
    for value in values {
        sums.iter_mut().zip([1.0, value, value * value]).for_each(|(sum, power)| *sum += power);
    }
}

impl Survey {
    pub fn new(context: &Context, data: &Sequences, horizon: f64) -> Result<Self> {
        let sums = data.sums(context, 6, |example, sums| {
            add_powers(&mut sums[..3], positive_gaps(example, horizon).map(f64::ln));
            add_powers(&mut sums[3..], example.times.iter().map(|time| time / horizon));
        })?;
        ensure!(
            sums[0] >= 2.0,
            "the training sequences have fewer than two events with a positive gap, so there is nothing to learn"
        );
        let widen = |[low, high]: [f64; 2], gap: f64| [low.min(gap), high.max(gap)];
        let extremes = data.pass(context, |chunk| {
            let gaps = chunk.iter().flat_map(|example| positive_gaps(example, horizon));
            Ok(gaps.fold([f64::INFINITY, 0.0], widen))
        })?;
        let gaps = extremes.into_iter().filter(|[low, high]| low <= high).flatten();
        let [low, high] = gaps.fold([f64::INFINITY, 0.0], widen).map(f64::ln);
        let (low, high) = (low.min(high - 0.08), high + 0.02);
        let counts = data.sums(context, CELLS, |example, counts| {
            for gap in positive_gaps(example, horizon) {
                counts[((gap.ln() - low) / (high - low) * CELLS as f64) as usize] += 1.0;
            }
        })?;
        let knots = knots(counts.iter().map(|count| count / sums[0]), low, high);
        let (mean, deviation) = mean_and_deviation(&sums[..3]);
        let tie = knots[0] * (-0.5 * deviation).exp();
        Ok(Self {
            untied: sums[0] as usize,
            scale: GapScale { mean, deviation, shortest: knots[0], tie },
            knots,
            clock: mean_and_deviation(&sums[3..]),
        })
    }
}

/// Knots from the shortest gap to the longest, given each cell's share of the log gaps. Most follow
/// the data; the rest are spread over the log gap and over the gap itself, where few events still
/// hold much of the time.
fn knots(cells: impl Iterator<Item = f64>, low: f64, high: f64) -> Vec<f32> {
    let edge = |cell: f64| (low + (high - low) * cell / CELLS as f64).exp();
    let masses = Vec::from_iter(cells.enumerate().map(|(cell, share)| {
        let width = (edge(cell as f64 + 1.0) - edge(cell as f64)) / (high.exp() - low.exp());
        // Gaps on a grid of ticks pile up in single cells, which one knot is enough for.
        0.5 * share.min(1.0 / BINS as f64) + 0.3 / CELLS as f64 + 0.2 * width
    }));
    let step = masses.iter().sum::<f64>() / (BINS - 1) as f64;
    let (mut knots, mut below) = (Vec::new(), 0.0);
    for (cell, mass) in masses.iter().enumerate() {
        while knots.len() < BINS - 1 && knots.len() as f64 * step < below + mass {
            knots.push(edge(cell as f64 + (knots.len() as f64 * step - below) / mass) as f32);
        }
        below += mass;
    }
    knots.extend([high.exp() as f32, LONGEST_GAP]);
    knots
}
