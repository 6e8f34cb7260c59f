//! Moves rows of numbers into vector lanes, a row to a lane, and back.

#![allow(clippy::needless_range_loop, reason = "constant indices keep arrays in registers")]

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

/// The lanes of the widest vector.
pub const MAX_LANES: usize = 16;

/// Transposes the first `V::LEN` vectors.
#[inline(always)]
fn transpose<S: Simd, V: SimdBase<S>>(mut square: [V; MAX_LANES]) -> [V; MAX_LANES] {
    for _ in 0..V::LEN.ilog2() {
        let old = square;
        for row in 0..V::LEN / 2 {
            (square[2 * row], square[2 * row + 1]) = old[row].interleave(old[row + V::LEN / 2]);
        }
    }
    square
}

/// Lane `i` of `vectors[place(k)]` becomes `rows[i][k]`. Lanes without a row repeat the last one.
#[simd]
pub fn gather<S: Simd, V: SimdBase<S>>(
    simd: S,
    rows: &[&[V::Element]],
    vectors: &mut [V],
    place: impl Fn(usize) -> usize,
) {
    let len = vectors.len();
    if len < V::LEN {
        for at in 0..len {
            for lane in 0..V::LEN {
                vectors[place(at)][lane] = rows[lane.min(rows.len() - 1)][at];
            }
        }
        return;
    }
    for square_index in 0..len.div_ceil(V::LEN) {
        // The last square overlaps the one before it.
        let start = (square_index * V::LEN).min(len - V::LEN);
        let mut square = [V::splat(simd, V::Element::default()); MAX_LANES];
        for lane in 0..V::LEN {
            square[lane] =
                V::from_slice(simd, &rows[lane.min(rows.len() - 1)][start..start + V::LEN]);
        }
        let square = transpose(square);
        for at in 0..V::LEN {
            vectors[place(start + at)] = square[at];
        }
    }
}

/// The inverse of [`gather`].
#[simd]
pub fn scatter<S: Simd, V: SimdBase<S>>(
    simd: S,
    vectors: &[V],
    rows: &mut [&mut [V::Element]],
    place: impl Fn(usize) -> usize,
) {
    let len = vectors.len();
    if len < V::LEN {
        for (lane, row) in rows.iter_mut().enumerate() {
            for at in 0..len {
                row[at] = vectors[place(at)][lane];
            }
        }
        return;
    }
    for square_index in 0..len.div_ceil(V::LEN) {
        let start = (square_index * V::LEN).min(len - V::LEN);
        let mut square = [V::splat(simd, V::Element::default()); MAX_LANES];
        for at in 0..V::LEN {
            square[at] = vectors[place(start + at)];
        }
        let square = transpose(square);
        for lane in 0..V::LEN {
            if let Some(row) = rows.get_mut(lane) {
                square[lane].store_slice(&mut row[start..start + V::LEN]);
            }
        }
    }
}
