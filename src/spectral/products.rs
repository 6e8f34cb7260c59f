//! Mean products of features of samples: the one heavy loop of the linear tools.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use ndarray::Array2;

use super::{CHUNK, TASKS};
use crate::context::ranges;
use crate::memory::{self, Aligned};
use crate::simd::wide::LANES;
use crate::{Context, Result, dispatch};

/// One feature of a chunk of samples. The spare end keeps rows out of each other's cache sets.
pub(super) type Row = [f64; CHUNK + LANES];

/// A feature, and how many of the first features it is multiplied by.
pub(super) type Wanted = (usize, usize);

/// With one more for loading, these sums and their factors fill sixteen registers.
const LEFTS: usize = 3;
const RIGHTS: usize = 4;

/// The means over `count` samples, with a row for each of `wanted`. What lies past a row's reach is
/// not to be read. `fill` writes the `features` rows of a chunk of samples.
pub(super) fn mean_products(
    context: &Context,
    count: usize,
    features: usize,
    wanted: &[Wanted],
    fill: &(dyn Fn(Range<usize>, &mut [Row]) + Sync),
) -> Result<Array2<f64>> {
    let (columns, size) = (reach(wanted), count.div_ceil(TASKS).max(4 * CHUNK));
    let entries = count.div_ceil(size) as f64 * wanted.len() as f64 * columns as f64;
    memory::ensure_fits(8.0 * entries, "the moments")?;
    let parts = context.map(ranges(count, size), |own| {
        let mut sums = memory::matrix(wanted.len(), columns, "the moments")?;
        let mut rows = Aligned::<f64>::zeros(features * (CHUNK + LANES))?;
        let rows: &mut [Row] = rows.as_chunks_mut().0;
        for chunk in ranges(own.len(), CHUNK) {
            let len = chunk.len().next_multiple_of(LANES);
            fill(own.start + chunk.start..own.start + chunk.end, rows);
            rows.iter_mut().for_each(|row| row[chunk.len()..len].fill(0.0));
            let homes = sums.as_slice_mut().expect("row-major").chunks_mut(LEFTS * columns);
            for (wanted, sums) in wanted.chunks(LEFTS).zip(homes) {
                context.check()?;
                dispatch!(context.level(), simd => add_products(simd, rows, len, wanted, 1.0 / count as f64, sums));
            }
        }
        Ok(sums)
    })?;
    Ok(parts.into_iter().reduce(|total, part| total + part).expect("at least one sample"))
}

fn reach(wanted: &[Wanted]) -> usize {
    wanted.iter().fold(0, |most, own| own.1.max(most))
}

#[simd]
#[allow(clippy::needless_range_loop, reason = "constant indices keep arrays in registers")]
fn add_products<S: Simd>(
    simd: S,
    rows: &[Row],
    len: usize,
    wanted: &[Wanted],
    share: f64,
    sums: &mut [f64],
) {
    let (lanes, columns) = (S::f64s::LEN, sums.len() / wanted.len());
    let lefts: [&Row; LEFTS] = std::array::from_fn(|at| &rows[wanted[at.min(wanted.len() - 1)].0]);
    for own in ranges(reach(wanted), RIGHTS) {
        let rights: [&Row; RIGHTS] =
            std::array::from_fn(|at| &rows[(own.start + at).min(own.end - 1)]);
        let mut tile = [[S::f64s::splat(simd, 0.0); RIGHTS]; LEFTS];
        for at in (0..len.min(CHUNK) / lanes).map(|vector| vector * lanes) {
            let mut factors = [S::f64s::splat(simd, 0.0); LEFTS];
            for left in 0..LEFTS {
                factors[left] = S::f64s::from_slice(simd, &lefts[left][at..at + lanes]);
            }
            for right in 0..RIGHTS {
                let other = S::f64s::from_slice(simd, &rights[right][at..at + lanes]);
                for left in 0..LEFTS {
                    tile[left][right] = factors[left].mul_add(other, tile[left][right]);
                }
            }
        }
        let mut totals = [[0.0; RIGHTS]; LEFTS];
        for at in 0..LEFTS * RIGHTS {
            totals[at / RIGHTS][at % RIGHTS] = tile[at / RIGHTS][at % RIGHTS].reduce_sum();
        }
        for (sums, totals) in sums.chunks_exact_mut(columns).zip(&totals) {
            sums[own.clone()].iter_mut().zip(totals).for_each(|(sum, own)| *sum += share * own);
        }
    }
}

/// Row `i` becomes entry `i` of each sample, less `centre[i]`.
pub(super) fn centre_rows<'a>(
    samples: impl Iterator<Item = &'a [f64]>,
    centre: &[f64],
    rows: &mut [Row],
) {
    let samples = Vec::from_iter(samples);
    for (at, (row, mean)) in rows.iter_mut().zip(centre).enumerate() {
        row.iter_mut().zip(&samples).for_each(|(home, sample)| *home = sample[at] - mean);
    }
}

/// Each of so many features with those up to itself.
pub(super) fn lower_triangle(features: usize) -> Vec<Wanted> {
    Vec::from_iter((0..features).zip(1..))
}

/// The place of the pair `low <= high` in a triangle. The pairs of the first channels come first.
pub(super) fn pair(low: usize, high: usize) -> usize {
    high * (high + 1) / 2 + low
}
