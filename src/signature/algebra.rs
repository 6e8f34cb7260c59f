//! Chen's product and its backward pass, on signatures without their leading 1.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{Real, Shape};

/// Below this length a row is too short to vectorise, and the loops trade places.
const SHORT_ROW: usize = 8;

/// Adds the outer product of `left` and `right` to `sum`.
#[inline(always)]
fn add_outer<F: Real>(left: &[F], right: &[F], sum: &mut [F]) {
    if right.len() < SHORT_ROW {
        for (column, &right_term) in right.iter().enumerate() {
            for (row, &left_term) in sum.chunks_exact_mut(right.len()).zip(left) {
                row[column] += left_term * right_term;
            }
        }
    } else {
        for (row, &left_term) in sum.chunks_exact_mut(right.len()).zip(left) {
            for (term, &right_term) in row.iter_mut().zip(right) {
                *term += left_term * right_term;
            }
        }
    }
}

/// Replaces `left` by the signature of its path followed by that of `right`.
#[simd]
pub(super) fn append<S: Simd, F: Real>(_: S, shape: &Shape, left: &mut [F], right: &[F]) {
    for level in (1..=shape.depth()).rev() {
        let (lower, sum) = left[..shape.level(level).end].split_at_mut(shape.level(level).start);
        for split in 1..level {
            add_outer(&lower[shape.level(split)], &right[shape.level(level - split)], sum);
        }
        add_outer(&[F::one()], &right[shape.level(level)], sum);
    }
}

/// Given the gradient of the product in `gradient`, leaves that of `left` there and writes that
/// of `right`.
#[simd]
pub(super) fn append_backward<S: Simd, F: Real>(
    _: S,
    shape: &Shape,
    (left, right): (&[F], &[F]),
    gradient: &mut [F],
    right_gradient: &mut [F],
) {
    right_gradient.copy_from_slice(gradient);
    for level in 2..=shape.depth() {
        let (lower, upper) =
            gradient[..shape.level(level).end].split_at_mut(shape.level(level).start);
        for split in 1..level {
            let right = &right[shape.level(level - split)];
            let right_gradient = &mut right_gradient[shape.level(level - split)];
            for (row, at) in upper.chunks_exact(right.len()).zip(shape.level(split)) {
                let mut sum = F::zero();
                for ((&pull, &term), gradient) in row.iter().zip(right).zip(&mut *right_gradient) {
                    sum += pull * term;
                    *gradient += pull * left[at];
                }
                lower[at] += sum;
            }
        }
    }
}
