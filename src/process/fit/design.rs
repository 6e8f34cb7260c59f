//! The excitations at one target's events, stored so that a vector holds eight events.
//!
//! The intensity is linear in them. Column 0 is the constant 1, then come the columns of the sweep,
//! and then, where asked for, their slopes in the log of the decay.
#![allow(clippy::needless_range_loop, reason = "constant indices keep arrays in registers")]

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::process::likelihood::{Observed, Visitor, spans};
use crate::simd::wide::{LANES, Lanes, LogSum, Wide, load, used};
use crate::{Context, Result, dispatch, memory};

/// The information is summed over this many vectors of events at a time.
const TILE: usize = 64;

/// A sum of columns, each with its factor.
pub type Mix = Vec<(usize, f64)>;

pub struct Design<'a> {
    context: &'a Context,
    /// The columns without the slopes.
    width: usize,
    parts: Vec<Part>,
}

/// The events of one span, `[vector, column]`. Lanes without an event are 0.
struct Part {
    rows: usize,
    values: Vec<Lanes>,
    /// Empty unless asked for.
    slopes: Vec<Lanes>,
}

impl<S: Simd> Visitor<S> for Part {
    #[inline(always)]
    fn visit(&mut self, _: S, _: usize, faded: &[f64], aged: &[f64]) {
        let (vector, lane, width) = (self.rows / LANES, self.rows % LANES, faded.len());
        let values = &mut self.values[vector * (width + 1)..][..width + 1];
        values[0][lane] = 1.0;
        for column in 0..width {
            values[column + 1][lane] = faded[column];
        }
        if let Some(slopes) = self.slopes.get_mut(vector * width..(vector + 1) * width) {
            for column in 0..width {
                slopes[column][lane] = faded[column] - aged[column];
            }
        }
        self.rows += 1;
    }

    #[inline(always)]
    fn visit_lanes(&mut self, simd: S, len: usize, faded: &[Lanes], aged: &[Lanes]) {
        for (at, (faded, aged)) in faded.iter().zip(aged).enumerate() {
            let vector = self.rows / LANES + at;
            used(simd, len - at * LANES).store_slice(&mut self.values[2 * vector]);
            self.values[2 * vector + 1] = *faded;
            if let Some(slopes) = self.slopes.get_mut(vector) {
                (load(simd, faded) - load(simd, aged)).store_slice(slopes);
            }
        }
        self.rows += len;
    }
}

impl<'a> Design<'a> {
    pub fn new(
        context: &'a Context,
        data: &Observed,
        target: usize,
        decays: &[f64],
        with_slopes: bool,
    ) -> Result<Self> {
        let (width, rows) = (decays.len() + 1, data.counts[target]);
        memory::ensure_fits(16.0 * rows as f64 * width as f64, "the fit of one mark")?;
        let spans = spans(data.classes.len(), rows);
        let is_whole = spans.clone().count() == 1;
        let parts = context.map(spans, |span| {
            let own = || data.classes[span.clone()].iter().filter(|&&class| class == target as i32).count();
            let vectors = if is_whole { rows } else { own() }.div_ceil(LANES);
            let mut part = Part {
                rows: 0,
                values: memory::zeros(&[vectors, width], "the fit")?,
                slopes: memory::zeros(&[vectors, usize::from(with_slopes) * decays.len()], "the fit")?,
            };
            dispatch!(context.level(), simd => data.sweep(simd, context, decays, Some(target), span, &mut part))?;
            Ok(part)
        })?;
        Ok(Self { context, width, parts })
    }

    fn summed(
        &self,
        len: usize,
        sum: impl Fn(&Part) -> Result<Vec<f64>> + Sync,
    ) -> Result<Vec<f64>> {
        let mut total = vec![0.0; len];
        for part in self.context.map(&self.parts, sum)? {
            total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
        }
        Ok(total)
    }

    /// The sum of the log intensities, and of each column, or of each slope, over the intensity.
    pub fn score(&self, weights: &[f64], of_slopes: bool) -> Result<(f64, Vec<f64>)> {
        let (mix, len) = (&nonzero(weights), self.width - usize::from(of_slopes));
        let mut sums = self.summed(len + 1, |part| {
            let columns = if of_slopes { &part.slopes } else { &part.values };
            Ok(dispatch!(self.context.level(), simd => part.score(simd, self.width, mix, columns, len)))
        })?;
        Ok((sums.pop().expect("the logs come last"), sums))
    }

    /// The sum over the events of the product of each two `mixes`, over the squared intensity.
    pub fn information(&self, weights: &[f64], mixes: &[Mix]) -> Result<Vec<f64>> {
        let mix = &nonzero(weights);
        self.summed(mixes.len().pow(2), |part| dispatch!(self.context.level(), simd => part.information(simd, self.width, mix, mixes)))
    }
}

fn nonzero(weights: &[f64]) -> Mix {
    weights.iter().copied().enumerate().filter(|(_, weight)| *weight != 0.0).collect()
}

/// The intensities of one vector of events; 1 in a lane without one.
#[inline(always)]
fn intensities<S: Simd>(simd: S, values: &[Lanes], mix: &Mix) -> Wide<S> {
    let (mut even, mut odd) = (-load(simd, &values[0]) + 1.0, Wide::splat(simd, 0.0));
    for &(column, weight) in mix {
        (even, odd) = (odd, load(simd, &values[column]).mul_add(weight, even));
    }
    even + odd
}

impl Part {
    #[simd]
    fn score<S: Simd>(
        &self,
        simd: S,
        width: usize,
        mix: &Mix,
        columns: &[Lanes],
        len: usize,
    ) -> Vec<f64> {
        let (mut logs, mut sums) = (LogSum::new(simd), vec![Wide::splat(simd, 0.0); len]);
        for (values, columns) in self.values.chunks_exact(width).zip(columns.chunks_exact(len)) {
            let intensities = intensities(simd, values, mix);
            logs.add(intensities);
            let shares = intensities.recip();
            for (sum, column) in sums.iter_mut().zip(columns) {
                *sum = load(simd, column).mul_add(shares, *sum);
            }
        }
        let mut totals = vec![logs.total(); len + 1];
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total = sum.reduce_sum();
        }
        totals
    }

    /// Only AVX-512 has the registers for large squares of entries.
    #[simd]
    fn information<S: Simd>(
        &self,
        simd: S,
        width: usize,
        mix: &Mix,
        mixes: &[Mix],
    ) -> Result<Vec<f64>> {
        if S::f64s::LEN == LANES && mixes.len() > 2 {
            self.information_in::<S, 4>(simd, width, mix, mixes)
        } else {
            self.information_in::<S, 2>(simd, width, mix, mixes)
        }
    }

    #[inline(always)]
    fn information_in<S: Simd, const SQUARE: usize>(
        &self,
        simd: S,
        width: usize,
        mix: &Mix,
        mixes: &[Mix],
    ) -> Result<Vec<f64>> {
        let (size, zero, vectors) =
            (mixes.len(), Wide::splat(simd, 0.0), self.values.len() / width);
        let mut matrix = memory::zeros(&[size, size], "the fit")?;
        // An odd height keeps the strips out of each other's cache sets.
        let height = vectors.min(TILE) | 1;
        let mut tile = vec![[zero; SQUARE]; size.div_ceil(SQUARE) * height];
        for first in (0..vectors).step_by(TILE) {
            let len = TILE.min(vectors - first);
            for vector in 0..len {
                let values = &self.values[(first + vector) * width..][..width];
                let shares = intensities(simd, values, mix).recip();
                for (at, own) in mixes.iter().enumerate() {
                    let mut sum = zero;
                    for &(column, factor) in own {
                        let lanes = if column < width {
                            &values[column]
                        } else {
                            &self.slopes[(first + vector) * (width - 1) + column - width]
                        };
                        sum = load(simd, lanes).mul_add(factor, sum);
                    }
                    tile[at / SQUARE * height + vector][at % SQUARE] = sum * shares;
                }
            }
            for top in (0..size).step_by(SQUARE) {
                for left in (0..=top).step_by(SQUARE) {
                    let mut sums = [[zero; SQUARE]; SQUARE];
                    let (rows, columns) = (
                        &tile[top / SQUARE * height..][..len],
                        &tile[left / SQUARE * height..][..len],
                    );
                    for vector in 0..len {
                        for at in 0..SQUARE * SQUARE {
                            let sum = &mut sums[at / SQUARE][at % SQUARE];
                            *sum = rows[vector][at / SQUARE]
                                .mul_add(columns[vector][at % SQUARE], *sum);
                        }
                    }
                    let mut totals = [[0.0; SQUARE]; SQUARE];
                    for at in 0..SQUARE * SQUARE {
                        totals[at / SQUARE][at % SQUARE] =
                            sums[at / SQUARE][at % SQUARE].reduce_sum();
                    }
                    for (row, totals) in (top..size).zip(totals) {
                        for (column, total) in (left..=row).zip(totals) {
                            matrix[row * size + column] += total;
                        }
                    }
                }
            }
        }
        for row in 0..size {
            for column in 0..row {
                matrix[column * size + row] = matrix[row * size + column];
            }
        }
        Ok(matrix)
    }
}
