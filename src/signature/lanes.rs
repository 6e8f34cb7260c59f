//! Moves rows of numbers into vector lanes, a row to a lane, and back.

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

/// Lane `i` of `vectors[k]` becomes `rows[i][k]`. Lanes without a row repeat the last one.
#[simd]
pub fn gather<S: Simd, V: SimdBase<S>>(simd: S, rows: &[&[V::Element]], vectors: &mut [V]) {
    let len = vectors.len();
    if len < V::LEN {
        for (at, vector) in vectors.iter_mut().enumerate() {
            for lane in 0..V::LEN {
                vector[lane] = rows[lane.min(rows.len() - 1)][at];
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
        vectors[start..start + V::LEN].copy_from_slice(&transpose(square)[..V::LEN]);
    }
}

/// The inverse of [`gather`].
#[simd]
pub fn scatter<S: Simd, V: SimdBase<S>>(simd: S, vectors: &[V], rows: &mut [&mut [V::Element]]) {
    let len = vectors.len();
    if len < V::LEN {
        for (lane, row) in rows.iter_mut().enumerate() {
            for (term, vector) in row.iter_mut().zip(vectors) {
                *term = vector[lane];
            }
        }
        return;
    }
    for square_index in 0..len.div_ceil(V::LEN) {
        let start = (square_index * V::LEN).min(len - V::LEN);
        let mut square = [V::splat(simd, V::Element::default()); MAX_LANES];
        square[..V::LEN].copy_from_slice(&vectors[start..start + V::LEN]);
        let square = transpose(square);
        for (lane, vector) in square[..V::LEN].iter().enumerate() {
            if let Some(row) = rows.get_mut(lane) {
                vector.store_slice(&mut row[start..start + V::LEN]);
            }
        }
    }
}
