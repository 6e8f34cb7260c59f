//! Distances between the correlations of gaps: by position, and by lag.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::context::ranges;
use crate::error::ensure;
use crate::{Context, Events, Result, dispatch, memory};

/// The paper's least number of sequences that must reach a position.
pub const PCD_MIN_COUNT: usize = 50;

/// The work grows with the square of the positions.
const PCD_MAX_POSITIONS: usize = 4096;

/// A column whose deviation is under this share of the horizon is constant, but for rounding.
const CONSTANT: f64 = 1e-14;

/// The sum and the count of `|a - b|` where both are defined.
fn differences(real: &[Option<f64>], generated: &[Option<f64>]) -> (f64, usize) {
    let terms = real.iter().zip(generated).filter_map(|(&a, &b)| Some((a? - b?).abs()));
    terms.fold((0.0, 0), |(sum, count), term| (sum + term, count + 1))
}

/// PCD: the mean difference in the correlation of the gaps at two positions, over the positions
/// that at least `min_count` sequences reach on both sides.
pub fn pcd(context: &Context, real: &Events, generated: &Events, min_count: usize) -> Result<f64> {
    let horizon = real.shared_horizon(generated)?;
    ensure!(min_count >= 2, "min_count must be at least 2, not {min_count}");
    let sorted = [real, generated].map(|events| {
        let mut rows: Vec<&[f64]> = events.iter().map(|sequence| sequence.times).collect();
        rows.sort_by_key(|times| std::cmp::Reverse(times.len()));
        rows
    });
    let reach = |rows: &[&[f64]]| rows.get(min_count - 1).map_or(0, |times| times.len());
    let positions = reach(&sorted[0]).min(reach(&sorted[1]));
    ensure!(Undefined: positions >= 2, "fewer than {min_count} sequences on a side have two events");
    ensure!(Undefined: positions <= PCD_MAX_POSITIONS,
        "the sequences share {positions} positions, past the limit of {PCD_MAX_POSITIONS}");
    let columns = [
        Columns::new(&sorted[0], positions, horizon)?,
        Columns::new(&sorted[1], positions, horizon)?,
    ];
    let parts = context.map(ranges(positions, 16), |later| {
        let [real, generated] = [0, 1].map(|side| {
            dispatch!(context.level(), simd => columns[side].correlations(simd, later.clone()))
        });
        Ok(differences(&real, &generated))
    })?;
    let (sum, count) =
        parts.iter().fold((0.0, 0), |total, part| (total.0 + part.0, total.1 + part.1));
    ensure!(Undefined: count > 0, "the gaps at each position are constant on one side");
    Ok(sum / count as f64)
}

/// The gaps at each position as shares of the horizon, longest sequence first, less that
/// sequence's own: a column that is constant then sums to exactly 0.
struct Columns(Vec<Vec<f64>>);

impl Columns {
    fn new(rows: &[&[f64]], positions: usize, horizon: f64) -> Result<Self> {
        let column = |position: usize| {
            let gap = |times: &[f64]| {
                (times[position] - position.checked_sub(1).map_or(0.0, |last| times[last]))
                    / horizon
            };
            let rows = &rows[..rows.partition_point(|times| times.len() > position)];
            let mut column = Vec::new();
            memory::reserve(&mut column, rows.len(), "the gaps")?;
            column.extend(rows.iter().map(|times| gap(times) - gap(rows[0])));
            Ok(column)
        };
        (0..positions).map(column).collect::<Result<_>>().map(Self)
    }

    /// The correlation of each position in `later` with each position before it.
    #[simd]
    fn correlations<S: Simd>(&self, _: S, later: std::ops::Range<usize>) -> Vec<Option<f64>> {
        let mut found = Vec::new();
        for position in later {
            let y = &self.0[position];
            let (count, [sum_y, sum_yy, _]) = (y.len() as f64, sums(y, y));
            let spread_y = sum_yy - sum_y * sum_y / count;
            for x in &self.0[..position] {
                let [sum_x, sum_xx, sum_xy] = sums(&x[..y.len()], y);
                let spread_x = sum_xx - sum_x * sum_x / count;
                let varies = spread_x.min(spread_y) > count * CONSTANT * CONSTANT;
                found.push(
                    varies.then(|| (sum_xy - sum_x * sum_y / count) / (spread_x * spread_y).sqrt()),
                );
            }
        }
        found
    }
}

/// `Σ x`, `Σ x²` and `Σ x y`.
#[inline(always)]
fn sums(x: &[f64], y: &[f64]) -> [f64; 3] {
    const RUN: usize = 8;
    let ((x_runs, x_rest), (y_runs, y_rest)) = (x.as_chunks::<RUN>(), y.as_chunks::<RUN>());
    let mut sums = [[0.0; RUN]; 3];
    let mut add = |x: &[f64], y: &[f64]| {
        for (lane, (x, y)) in x.iter().zip(y).enumerate() {
            sums[0][lane] += x;
            sums[1][lane] += x * x;
            sums[2][lane] += x * y;
        }
    };
    x_runs.iter().zip(y_runs).for_each(|(x, y)| add(x, y));
    add(x_rest, y_rest);
    sums.map(|lanes| lanes.iter().sum())
}

/// The autocorrelation of the gaps within sequences at lags `1..=lags`, about their pooled mean.
/// It is `None` at a lag that no sequence spans, or if the gaps are constant.
pub fn autocorrelation(events: &Events, lags: usize) -> Result<Vec<Option<f64>>> {
    let (horizon, count) = (events.common_horizon()?, events.times().len() as f64);
    let mean = events.iter().filter_map(|sequence| sequence.times.last()).sum::<f64>() / count;
    let mut products: Vec<[f64; 2]> = memory::zeros(&[lags.saturating_add(1)], "the lags")?;
    let mut centred = Vec::new();
    for sequence in events.iter() {
        centred.clear();
        memory::reserve(&mut centred, sequence.times.len(), "the gaps")?;
        centred.extend(sequence.gaps().map(|gap| (gap - mean) / horizon));
        for (lag, [sum, pairs]) in products.iter_mut().enumerate().take(centred.len()) {
            *sum += sums(&centred[lag..], &centred[..centred.len() - lag])[2];
            *pairs += (centred.len() - lag) as f64;
        }
    }
    let variance = products[0][0] / (count - 1.0);
    let varies = variance > CONSTANT * CONSTANT;
    Ok(products[1..]
        .iter()
        .map(|&[sum, pairs]| (varies && pairs > 0.0).then(|| sum / pairs / variance))
        .collect())
}

/// ACD: the mean difference in [`autocorrelation`] over 5 lags, or 10 if a real sequence has 100
/// events.
pub fn acd(real: &Events, generated: &Events) -> Result<f64> {
    real.shared_horizon(generated)?;
    let lags = if real.lengths().any(|len| len >= 100) { 10 } else { 5 };
    let (sum, count) =
        differences(&autocorrelation(real, lags)?, &autocorrelation(generated, lags)?);
    ensure!(Undefined: count > 0, "one side has no sequence of two events, or its gaps are constant");
    Ok(sum / count as f64)
}
