//! Paths that are not worth a change of layout: those of very few segments, and those whose
//! signature is that of a straight line, because it has one channel or one level.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{Job, Pass, WORKING};
use crate::context::ranges;
use crate::signature::{Real, Shape, algebra};
use crate::{Result, memory};

/// Each segment costs a pass over the signature here, which pays up to this many, if the signature
/// has this many terms for each.
const MOST_SEGMENTS: usize = 4;
const TERMS_PER_SEGMENT: usize = 400;

/// The segments whose gradient is handed over at a time.
const SPAN: usize = 64;

fn is_straight(shape: &Shape, segments: usize) -> bool {
    shape.depth() == 1
        || shape.channels() == 1
        || (segments == 1 && shape.terms() >= TERMS_PER_SEGMENT)
}

pub fn suits(shape: &Shape, pass: Pass, segments: usize) -> bool {
    let is_short = segments <= MOST_SEGMENTS.min(shape.terms() / TERMS_PER_SEGMENT);
    segments == 0 || is_straight(shape, segments) || (pass == Pass::Forward && is_short)
}

#[simd]
pub fn run<S: Simd, F: Real>(
    simd: S,
    shape: &Shape,
    pass: Pass,
    jobs: &mut [Job<F>],
) -> Result<()> {
    let (channels, mut space) = (shape.channels(), Vec::new());
    let mut steps: Vec<F> =
        memory::zeros(&[SPAN.min(jobs[0].piece.segments()) + 1, channels], WORKING)?;
    for Job { piece, pull, out, .. } in jobs {
        let (segments, (step, rows)) = (piece.segments(), steps.split_at_mut(channels));
        if segments == 0 {
            out.fill(F::zero());
            continue;
        }
        let earlier = if is_straight(shape, segments) { 0 } else { segments - 1 };
        if earlier == 0 {
            piece.total(step)
        } else {
            piece.increments(earlier..segments, step)
        }
        if space.is_empty() && (pass == Pass::Backward || earlier > 0) {
            space = memory::zeros(&[2, algebra::prepend_space(shape)], WORKING)?;
        }
        if pass == Pass::Forward {
            line(shape, shape.depth(), step, out);
            for segment in (0..earlier).rev() {
                piece.increments(segment..segment + 1, step);
                algebra::prepend(simd, shape, step, out, &mut space);
            }
            continue;
        }
        line_backward(shape, step, pull, &mut space, &mut rows[..channels]);
        for at in channels..SPAN.min(segments) * channels {
            rows[at] = rows[at - channels];
        }
        for span in ranges(segments, SPAN) {
            piece.pull_back(span, rows, out);
        }
    }
    Ok(())
}

/// Writes the first `depth` levels of the signature of one step.
#[inline(always)]
fn line<F: Real>(shape: &Shape, depth: usize, step: &[F], signature: &mut [F]) {
    signature[..step.len()].copy_from_slice(step);
    for level in 2..=depth {
        let (lower, own) = signature.split_at_mut(shape.level(level).start);
        let (lower, share) = (&lower[shape.level(level - 1)], F::of(1.0 / level as f64));
        for (row, &step) in own.chunks_exact_mut(lower.len()).zip(step) {
            for (term, &known) in row.iter_mut().zip(lower) {
                *term = known * (step * share);
            }
        }
    }
}

/// Writes the gradient of the step, given that of its signature.
#[inline(always)]
fn line_backward<F: Real>(
    shape: &Shape,
    step: &[F],
    pull: &[F],
    space: &mut [F],
    gradient: &mut [F],
) {
    const RUN: usize = 16;
    let (depth, below_top) = (shape.depth(), shape.level(shape.depth()).start);
    let (signature, pulls) = space.split_at_mut(below_top);
    pulls[..below_top].copy_from_slice(&pull[..below_top]);
    gradient.fill(F::zero());
    if depth > 1 {
        line(shape, depth - 1, step, signature);
    }
    for level in (2..=depth).rev() {
        let (lower_pulls, own) = pulls.split_at_mut(shape.level(level).start);
        let own = if level == depth { &pull[below_top..] } else { &own[..] };
        let (lower, lower_pulls) =
            (&signature[shape.level(level - 1)], &mut lower_pulls[shape.level(level - 1)]);
        let share = F::of(1.0 / level as f64);
        for ((row, &step), gradient) in own.chunks_exact(lower.len()).zip(step).zip(&mut *gradient)
        {
            let ((runs, rest), (known, known_rest)) =
                (row.as_chunks::<RUN>(), lower.as_chunks::<RUN>());
            let mut sums = [F::zero(); RUN];
            for (run, known) in runs.iter().zip(known) {
                for lane in 0..RUN {
                    sums[lane] += run[lane] * known[lane];
                }
            }
            let products = rest.iter().zip(known_rest).map(|(&a, &b)| a * b);
            *gradient +=
                share * sums.into_iter().chain(products).fold(F::zero(), |sum, part| sum + part);
            for (lower_pull, &pull) in lower_pulls.iter_mut().zip(row) {
                *lower_pull += pull * (step * share);
            }
        }
    }
    for (gradient, &pull) in gradient.iter_mut().zip(if depth > 1 { &*pulls } else { pull }) {
        *gradient += pull;
    }
}
