//! The dot products of each row of one block with each row of another.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::simd::math::LANES;

/// `count` rows of `values` that start `step` apart, and may overlap.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the sentence defines them")]
pub struct Rows<'a> {
    pub values: &'a [f32],
    pub count: usize,
    pub step: usize,
}

impl<'a> Rows<'a> {
    /// See [`Rows`].
    pub fn new(values: &'a [f32], count: usize, step: usize) -> Self {
        Self { values, count, step }
    }
}

/// Adds the product of left row `a` and right row `b`, over `len` points, to `out[a * stride + b]`.
/// `len` is a multiple of [`LANES`].
#[simd]
pub fn correlate<S: Simd>(
    simd: S,
    left: Rows,
    right: Rows,
    len: usize,
    (out, stride): (&mut [f32], usize),
) {
    let mut row = 0;
    while row < left.count {
        let mut column = 0;
        let height = match left.count - row {
            5 => 5,
            4.. => 4,
            _ => 1,
        };
        while column < right.count {
            let lefts = (&left.values[row * left.step..], left.step);
            let rights = (&right.values[column * right.step..], right.step);
            let out = (&mut out[row * stride + column..], stride);
            // Only AVX-512 has the registers for 20 sums.
            column += match (height, right.count - column, S::f32s::LEN == LANES) {
                (5, 5.., true) => tile::<S, 5, 5>(simd, lefts, rights, len, out),
                (5, 2.., _) => tile::<S, 5, 2>(simd, lefts, rights, len, out),
                (5, _, _) => tile::<S, 5, 1>(simd, lefts, rights, len, out),
                (4, 5.., true) => tile::<S, 4, 5>(simd, lefts, rights, len, out),
                (4, 3.., _) => tile::<S, 4, 3>(simd, lefts, rights, len, out),
                (4, 2, _) => tile::<S, 4, 2>(simd, lefts, rights, len, out),
                (4, _, _) => tile::<S, 4, 1>(simd, lefts, rights, len, out),
                (_, 4.., _) => tile::<S, 1, 4>(simd, lefts, rights, len, out),
                _ => tile::<S, 1, 1>(simd, lefts, rights, len, out),
            };
        }
        row += height;
    }
}

#[inline(always)]
fn tile<S: Simd, const A: usize, const B: usize>(
    simd: S,
    left: (&[f32], usize),
    right: (&[f32], usize),
    len: usize,
    (out, stride): (&mut [f32], usize),
) -> usize {
    let vectors = len / LANES;
    let none: &[[f32; LANES]] = &[];
    let (mut lefts, mut rights) = ([none; A], [none; B]);
    for a in 0..A {
        lefts[a] = &left.0[a * left.1..].as_chunks().0[..vectors];
    }
    for b in 0..B {
        rights[b] = &right.0[b * right.1..].as_chunks().0[..vectors];
    }
    let mut sums = [[S::f32s::splat(simd, 0.0); B]; A];
    for at in 0..vectors {
        for lane in (0..LANES).step_by(S::f32s::LEN) {
            let load =
                |row: &[[f32; LANES]]| S::f32s::from_slice(simd, &row[at][lane..][..S::f32s::LEN]);
            for a in 0..A {
                for b in 0..B {
                    sums[a][b] = load(lefts[a]).mul_add(load(rights[b]), sums[a][b]);
                }
            }
        }
    }
    for (a, sums) in sums.into_iter().enumerate() {
        for (home, sum) in out[a * stride..][..B].iter_mut().zip(sums) {
            *home += sum.reduce_sum();
        }
    }
    B
}
