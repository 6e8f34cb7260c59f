//! The matrix product behind every layer, for matrices that fit in the nearest caches.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::simd::math::LANES;

/// The left factor, with any strides, so that it can be a transpose.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    /// The entries.
    pub values: &'a [f32],
    /// The number of rows, and the step from one to the next.
    pub rows: (usize, usize),
    /// The number of columns, and the step from one to the next.
    pub columns: (usize, usize),
}

impl Strided<'_> {
    /// The same entries with rows and columns swapped.
    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, ..self }
    }
}

/// What a product is added to.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// Nothing.
    Zero,
    /// The same row for each row.
    Bias(&'a [f32]),
    /// What the output holds.
    Output,
}

/// Writes `start + left × right`. The rows of `right` and `out` have `width` entries, a multiple of
/// [`LANES`]. A row of the result does not depend on the other rows.
#[inline(always)]
pub fn product<S: Simd>(
    simd: S,
    left: Strided,
    right: &[f32],
    width: usize,
    start: Start,
    out: &mut [f32],
) {
    sliding_product(simd, left, (right, width), width, start, out);
}

/// Like [`product`], with the rows of `right` starting `step` apart. Rows that overlap make it a
/// filter.
#[simd]
pub fn sliding_product<S: Simd>(
    simd: S,
    left: Strided,
    (right, step): (&[f32], usize),
    width: usize,
    start: Start,
    out: &mut [f32],
) {
    let ((rows, row_step), (inner, inner_step)) = (left.rows, left.columns);
    if rows == 0 || inner == 0 {
        return;
    }
    let last =
        (rows - 1).saturating_mul(row_step).saturating_add((inner - 1).saturating_mul(inner_step));
    assert!(last < left.values.len());
    let mut tiles = Tiles { left, right, step, width, start, out: &mut out[..rows * width] };
    let mut column = 0;
    // Only AVX-512 has the registers for 16 sums.
    while column < width {
        column += match (S::f32s::LEN == LANES, (width - column) / LANES) {
            // A single row needs many sums to hide the latency of each.
            (false, 4..) if rows == 1 => tiles.strip::<S, 1, 8>(simd, column),
            (false, 2..) if rows == 1 => tiles.strip::<S, 1, 4>(simd, column),
            (true, 8..) if rows == 1 => tiles.strip::<S, 1, 8>(simd, column),
            (false, _) => tiles.strip::<S, 6, 2>(simd, column),
            (true, 4..) => tiles.strip::<S, 4, 4>(simd, column),
            (true, 2..) => tiles.strip::<S, 8, 2>(simd, column),
            (true, _) => tiles.strip::<S, 8, 1>(simd, column),
        };
    }
}

struct Tiles<'a> {
    left: Strided<'a>,
    right: &'a [f32],
    step: usize,
    width: usize,
    start: Start<'a>,
    out: &'a mut [f32],
}

impl Tiles<'_> {
    /// Fills `VECTORS` vectors of every row, and returns how many columns that is.
    #[inline(always)]
    fn strip<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        column: usize,
    ) -> usize {
        let (mut row, rows) = (0, self.left.rows.0);
        // A last row by itself would have too few sums to keep the processor busy.
        let takes_five = |row: usize| matches!(ROWS, 4 | 6) && rows - row == 5;
        while row + ROWS <= rows && !takes_five(row) && !(ROWS == 6 && rows - row == 8) {
            row += self.tile::<S, ROWS, VECTORS>(simd, row, column);
        }
        if takes_five(row) {
            row += self.tile::<S, 5, VECTORS>(simd, row, column);
        }
        while ROWS > 4 && row + 4 <= rows {
            row += self.tile::<S, 4, VECTORS>(simd, row, column);
        }
        if ROWS > 2 && row + 2 <= rows {
            row += self.tile::<S, 2, VECTORS>(simd, row, column);
        }
        if ROWS > 1 && row < rows {
            self.tile::<S, 1, VECTORS>(simd, row, column);
        }
        VECTORS * S::f32s::LEN
    }

    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        row: usize,
        column: usize,
    ) -> usize {
        let lanes = S::f32s::LEN;
        let columns = column..column + VECTORS * lanes;
        let mut sums = [[S::f32s::splat(simd, 0.0); VECTORS]; ROWS];
        for (row, sums) in (row..).zip(&mut sums) {
            let start = match self.start {
                Start::Zero => continue,
                Start::Bias(bias) => bias,
                Start::Output => &self.out[row * self.width..],
            };
            for (sum, start) in sums.iter_mut().zip(start[columns.clone()].chunks_exact(lanes)) {
                *sum = S::f32s::from_slice(simd, start);
            }
        }
        let ((_, row_step), (inners, inner_step)) = (self.left.rows, self.left.columns);
        for inner in 0..inners {
            let right = &self.right[inner * self.step + column..][..VECTORS * lanes];
            for (row, sums) in (row..).zip(&mut sums) {
                // SAFETY: the caller checked the last entry of `left`, and `row` and `inner` are
                // within its shape. A check here would cost as much as the arithmetic.
                let left =
                    unsafe { *self.left.values.get_unchecked(row * row_step + inner * inner_step) };
                for (sum, right) in sums.iter_mut().zip(right.chunks_exact(lanes)) {
                    *sum = S::f32s::from_slice(simd, right).mul_add(left, *sum);
                }
            }
        }
        for (row, sums) in (row..).zip(sums) {
            let out = &mut self.out[row * self.width..][columns.clone()];
            for (sum, out) in sums.iter().zip(out.chunks_exact_mut(lanes)) {
                sum.store_slice(out);
            }
        }
        ROWS
    }
}
