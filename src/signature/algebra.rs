//! Chen's product, its backward pass and the inverse, on signatures without their leading 1.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::engine::unrolled;
use super::plan::{ensure_finite, is_finite};
use super::{Real, Shape};
use crate::{Context, Result, dispatch, memory};

/// The terms in a task of products or inverses.
const TASK_TERMS: usize = 1 << 15;

/// Adds the outer product of `left` and `right` to `sum`.
#[inline(always)]
fn add_outer<F: Real>(left: &[F], right: &[F], sum: &mut [F]) {
    for (row, &left_term) in sum.chunks_exact_mut(right.len()).zip(left) {
        for (term, &right_term) in row.iter_mut().zip(right) {
            *term += left_term * right_term;
        }
    }
}

/// The same where rows may be so short that a loop over one costs more than its arithmetic.
#[simd]
fn add_any_outer<S: Simd, F: Real>(_: S, left: &[F], right: &[F], sum: &mut [F]) {
    let len = right.len();
    unrolled!(len => add_outer(left, &right[..len], sum); 2 3 4 5 6 7 8 9 16);
}

/// Replaces `left` by the signature of its path followed by that of `right`.
#[simd]
pub(super) fn append<S: Simd, F: Real>(simd: S, shape: &Shape, left: &mut [F], right: &[F]) {
    for level in (1..=shape.depth()).rev() {
        let (lower, sum) = left[..shape.level(level).end].split_at_mut(shape.level(level).start);
        for split in 1..level {
            add_any_outer(
                simd,
                &lower[shape.level(split)],
                &right[shape.level(level - split)],
                sum,
            );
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

/// Writes the tensor whose product with `signature` is 1.
#[simd]
pub(super) fn invert<S: Simd, F: Real>(simd: S, shape: &Shape, signature: &[F], inverse: &mut [F]) {
    inverse.copy_from_slice(signature);
    for level in 1..=shape.depth() {
        let (lower, sum) = inverse[..shape.level(level).end].split_at_mut(shape.level(level).start);
        for split in 1..level {
            add_any_outer(
                simd,
                &lower[shape.level(split)],
                &signature[shape.level(level - split)],
                sum,
            );
        }
        sum.iter_mut().for_each(|term| *term = -*term);
    }
}

/// The length of the working space of [`prepend`].
pub(super) fn prepend_space(shape: &Shape) -> usize {
    shape.level(shape.depth()).start + 1
}

/// Puts one segment before the path of `signature`, by Horner's rule.
#[simd]
pub(super) fn prepend<S: Simd, F: Real>(
    _: S,
    shape: &Shape,
    increment: &[F],
    signature: &mut [F],
    space: &mut [F],
) {
    space[0] = F::one();
    for level in (1..=shape.depth()).rev() {
        // The partial sums of each length follow each other in `space`, from the empty word on.
        let mut partial = 0..1;
        for len in 1..level {
            let (known, next) = space.split_at_mut(partial.end);
            let share = F::of(1.0 / (level - len + 1) as f64);
            let rows = next
                .chunks_exact_mut(partial.len())
                .zip(signature[shape.level(len)].chunks_exact(partial.len()));
            for ((next, terms), &step) in rows.zip(increment) {
                for ((next, &term), &known) in
                    next.iter_mut().zip(terms).zip(&known[partial.clone()])
                {
                    *next = term + known * (step * share);
                }
            }
            partial = partial.end..partial.end + shape.level(len).len();
        }
        add_outer(increment, &space[partial], &mut signature[shape.level(level)]);
    }
}

impl Shape {
    /// Chen's product, row by row: the signature of each left path followed by its right one.
    pub fn product<F: Real>(
        &self,
        context: &Context,
        left: &[F],
        right: &[F],
        out: &mut [F],
    ) -> Result<()> {
        memory::ensure_shape("right", right.len(), left.len() / self.terms(), self.terms())?;
        self.each_row(context, &[("left", left), ("right", right)], out, |row, out| {
            out.copy_from_slice(&left[row.clone()]);
            dispatch!(context.level(), simd => append(simd, self, out, &right[row]));
        })
    }

    /// The inverse of each row: the signature of its path run backward.
    pub fn inverse<F: Real>(
        &self,
        context: &Context,
        signatures: &[F],
        out: &mut [F],
    ) -> Result<()> {
        self.each_row(context, &[("signatures", signatures)], out, |row, out| {
            dispatch!(context.level(), simd => invert(simd, self, &signatures[row], out));
        })
    }

    fn each_row<F: Real>(
        &self,
        context: &Context,
        inputs: &[(&str, &[F])],
        out: &mut [F],
        work: impl Fn(Range<usize>, &mut [F]) + Sync,
    ) -> Result<()> {
        let (terms, (name, rows)) = (self.terms(), inputs[0]);
        memory::ensure_shape(name, rows.len(), rows.len().div_ceil(terms), terms)?;
        memory::ensure_shape("out", out.len(), rows.len() / terms, terms)?;
        let size = TASK_TERMS.next_multiple_of(terms);
        let are_finite =
            context.map((0..).step_by(size).zip(out.chunks_mut(size)), |(start, out)| {
                for (at, out) in (start..).step_by(terms).zip(out.chunks_exact_mut(terms)) {
                    work(at..at + terms, out);
                }
                Ok(is_finite(out))
            })?;
        // What is not finite in an input reaches the result, which is checked while in the cache.
        let suspects = if are_finite.contains(&false) { inputs } else { &[] };
        suspects.iter().try_for_each(|(name, rows)| ensure_finite(rows, terms, name))
    }
}
