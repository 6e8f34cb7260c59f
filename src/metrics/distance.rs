//! The distance `d_N`: the area between two counting paths.
//!
//! It equals the sum of `|a_k - b_k|`, once the shorter sequence is padded with the horizon.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use ndarray::Array2;

use crate::context::ranges;
use crate::memory::{self, Aligned};
use crate::{Context, Events, Result, dispatch};

/// A panel is this many vectors of sequences, and a slab this many of their positions.
const PANEL_VECTORS: usize = 4;
const SLAB: usize = 256;

/// Each task packs every panel anew, which this many rows repay.
const ROWS_PER_TASK: usize = 256;

/// `d_N` between each sequence of `rows` and each of `columns`.
pub fn distance_matrix(context: &Context, rows: &Events, columns: &Events) -> Result<Array2<f64>> {
    rows.shared_horizon(columns)?;
    let mut out = memory::matrix(rows.count(), columns.count(), "the distance matrix")?;
    distance_matrix_into(context, rows, columns, out.as_slice_mut().expect("row-major"))?;
    Ok(out)
}

/// Like [`distance_matrix`], into `out`, which is row-major.
pub fn distance_matrix_into(
    context: &Context,
    rows: &Events,
    columns: &Events,
    out: &mut [f64],
) -> Result<()> {
    let horizon = rows.shared_horizon(columns)?;
    memory::ensure_shape("out", out.len(), rows.count(), columns.count())?;
    let size = rows.count().div_ceil(context.threads()).clamp(ROWS_PER_TASK / 4, ROWS_PER_TASK);
    context.map(ranges(rows.count(), size).zip(out.chunks_mut(size * columns.count())), |(own, out)| {
        let rows: Vec<&[f64]> = own.map(|row| rows.sequence(row).times).collect();
        dispatch!(context.level(), simd => fill_rows(simd, context, &rows, columns, horizon, out))
    })?;
    Ok(())
}

#[simd]
fn fill_rows<S: Simd>(
    simd: S,
    context: &Context,
    rows: &[&[f64]],
    columns: &Events,
    horizon: f64,
    out: &mut [f64],
) -> Result<()> {
    let width = PANEL_VECTORS * S::f64s::LEN;
    let mut slab = Slab::new(columns.lengths().max().unwrap_or(0).min(SLAB), width)?;
    for panel in ranges(columns.count(), width) {
        context.check()?;
        let longest =
            panel.clone().map(|column| columns.sequence(column).times.len()).max().unwrap_or(0);
        for first in (0..longest.max(1)).step_by(SLAB) {
            let len = (longest - first).min(SLAB);
            slab.pack(columns, panel.clone(), first..first + len, horizon);
            for (times, out) in rows.iter().zip(out.chunks_exact_mut(columns.count())) {
                let rest = times.get(first..).unwrap_or_default();
                let (beside, beyond) = rest.split_at(len.min(rest.len()));
                let mut sums = slab.distances(simd, beside);
                if first + len == longest && !beyond.is_empty() {
                    let alone: f64 = beyond.iter().map(|time| horizon - time).sum();
                    for sum in &mut sums {
                        *sum += alone;
                    }
                }
                for (out, sum) in out[panel.clone()].chunks_mut(S::f64s::LEN).zip(sums) {
                    if first == 0 && out.len() == S::f64s::LEN {
                        sum.store_slice(out);
                        continue;
                    }
                    for (out, sum) in out.iter_mut().zip(sum.as_slice()) {
                        *out = if first == 0 { *sum } else { *out + sum };
                    }
                }
            }
        }
    }
    Ok(())
}

/// Some positions of a panel of sequences, one position a row.
struct Slab {
    width: usize,
    times: Aligned<f64>,
    /// From each position on, the distance to a sequence that has ended.
    tails: Aligned<f64>,
}

impl Slab {
    fn new(len: usize, width: usize) -> Result<Self> {
        Ok(Self {
            width,
            times: Aligned::zeros(len * width)?,
            tails: Aligned::zeros((len + 1) * width)?,
        })
    }

    #[inline(always)]
    fn pack(
        &mut self,
        events: &Events,
        panel: Range<usize>,
        positions: Range<usize>,
        horizon: f64,
    ) {
        let (width, len) = (self.width, positions.len());
        let (times, tails) = (&mut self.times[..len * width], &mut self.tails[..(len + 1) * width]);
        times.fill(horizon);
        for (lane, column) in panel.enumerate() {
            let own = events.sequence(column).times.get(positions.start..).unwrap_or_default();
            for (row, &time) in times.chunks_exact_mut(width).zip(own) {
                row[lane] = time;
            }
        }
        tails[len * width..].fill(0.0);
        for position in (0..len).rev() {
            let (tail, later) = tails[position * width..].split_at_mut(width);
            for ((tail, later), time) in
                tail.iter_mut().zip(&*later).zip(&times[position * width..])
            {
                *tail = later + (horizon - time);
            }
        }
    }

    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, times: &[f64]) -> [S::f64s; PANEL_VECTORS] {
        let (lanes, width) = (S::f64s::LEN, PANEL_VECTORS * S::f64s::LEN);
        let mut sums = [S::f64s::splat(simd, 0.0); PANEL_VECTORS];
        for (row, &time) in self.times.chunks_exact(width).zip(times) {
            for (sum, others) in sums.iter_mut().zip(row.chunks_exact(lanes)) {
                *sum += (S::f64s::from_slice(simd, others) - time).abs();
            }
        }
        let tails = &self.tails[times.len() * width..][..width];
        for (sum, tails) in sums.iter_mut().zip(tails.chunks_exact(lanes)) {
            *sum += S::f64s::from_slice(simd, tails);
        }
        sums
    }
}
