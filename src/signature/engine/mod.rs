//! Signatures of pieces of paths, and their gradients, on one thread.
//!
//! The segments are multiplied on from the left, last one first, a span at a time. Each word then
//! depends on the word without its first letter, and a walk down that tree keeps the top levels,
//! where nearly all the work is, in registers. Words that share their front are neighbours in the
//! output, so they can share a vector. Both layouts do the same operations on each word, and so
//! give the same bits.

mod across_paths;
mod across_words;
mod direct;
mod kernels;
mod layout;
mod steps;
mod tree;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::across_paths::AcrossPaths;
use self::across_words::AcrossWords;
pub(super) use self::kernels::unrolled;
use self::layout::Layout;
use super::transform::Piece;
use super::{MAX_DEPTH, Real, Shape};
use crate::context::take;
use crate::simd::Level;
use crate::{Result, dispatch, memory};

/// A piece and what to do with it.
pub struct Job<'a, F> {
    pub piece: Piece<'a, F>,
    /// The gradient of the signature; empty in the forward pass.
    pub pull: &'a [F],
    /// The signature, or the zeroed gradient of the piece's moves.
    pub out: &'a mut [F],
    /// Of the top level, only the Lyndon words will be read.
    pub is_for_logarithm: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Forward,
    Backward,
}

/// The engine for one type of number. Not being generic, it is compiled once, here, and not again
/// in each crate that takes a signature.
pub trait Engine: Sized {
    fn run_jobs(level: Level, shape: &Shape, pass: Pass, jobs: &mut [Job<Self>]) -> Result<()>;
}

impl Engine for f32 {
    fn run_jobs(level: Level, shape: &Shape, pass: Pass, jobs: &mut [Job<Self>]) -> Result<()> {
        dispatch!(level, simd => run(simd, shape, pass, jobs))
    }
}

impl Engine for f64 {
    fn run_jobs(level: Level, shape: &Shape, pass: Pass, jobs: &mut [Job<Self>]) -> Result<()> {
        dispatch!(level, simd => run(simd, shape, pass, jobs))
    }
}

/// Whether jobs are best handed over in groups, one job for each lane.
pub(super) fn fills_lanes_with_paths(shape: &Shape) -> bool {
    Layout::across_paths(shape, 1).is_some()
}

/// Runs the jobs, each group of like lengths in the layout that is cheaper for it.
fn run<S: Simd, F: Real>(simd: S, shape: &Shape, pass: Pass, jobs: &mut [Job<F>]) -> Result<()> {
    let lanes = F::Native::<S>::LEN;
    jobs.sort_by_key(|job| std::cmp::Reverse(job.piece.segments()));
    let (jobs, short) = jobs.split_at_mut(
        jobs.partition_point(|job| !direct::suits(shape, pass, job.piece.segments())),
    );
    if !short.is_empty() {
        direct::run(simd, shape, pass, short)?;
    }
    if jobs.is_empty() {
        return Ok(());
    }
    let by_words = Layout::across_words(shape, lanes);
    let by_paths = Layout::across_paths(shape, lanes).filter(|_| jobs.len() > 1);
    let (mut words, mut paths) = (None, None);
    let mut rest = jobs;
    while let Some(longest) = rest.first().map(|job| job.piece.segments()) {
        let group = lanes.min(rest.len());
        let total: usize = rest[..group].iter().map(|job| job.piece.segments() + 1).sum();
        let by_paths = by_paths.filter(|by_paths| {
            by_paths.cycles(lanes) * ((longest + 1) as f64) < by_words.cycles(lanes) * total as f64
        });
        let taken;
        (taken, rest) = rest.split_at_mut(if by_paths.is_some() { group } else { 1 });
        if let Some(layout) = by_paths {
            let worker = match &mut paths {
                Some(worker) => worker,
                None => {
                    paths.insert(AcrossPaths::<F, F::Native<S>>::new(simd, layout, pass, longest)?)
                }
            };
            worker.run(simd, taken);
        } else {
            let worker = match &mut words {
                Some(worker) => worker,
                None => words
                    .insert(AcrossWords::<S, F::Native<S>>::new(simd, by_words, pass, longest)?),
            };
            worker.run(simd, shape, &mut taken[0]);
        }
    }
    Ok(())
}

/// The buffers that both layouts need, for spans of up to `span` segments.
struct Space<F, V> {
    layout: Layout,
    pass: Pass,
    span: usize,
    shares: [F; MAX_DEPTH],
    positions: Vec<u32>,
    /// The [`Parts`], end to end. An allocator keeps one block for the next call, where it would
    /// hand several back to the system, whose page faults then cost more than a small signature.
    vectors: Vec<V>,
    lengths: [usize; 5],
}

struct Parts<'a, V> {
    values: &'a mut [V],
    gradients: &'a mut [V],
    /// The stream of the empty word.
    ones: &'a mut [V],
    streams: &'a mut [V],
    /// For each segment, the gradient of each letter's step and then of each tail letter's.
    pulls: &'a mut [V],
    /// The steps that differ from lane to lane.
    table: &'a mut [V],
}

impl<S: Simd, F: Real, V: ExtractToken<S = S> + SimdFloat<S, Element = F>> Space<F, V> {
    /// The table has `row_len` vectors for each segment.
    #[inline(always)]
    fn new(simd: S, layout: Layout, pass: Pass, span: usize, row_len: usize) -> Result<Self> {
        let (depth, backward) = (layout.depth, usize::from(pass == Pass::Backward));
        let mut shares = [F::zero(); MAX_DEPTH];
        for (share, divisor) in shares[..depth].iter_mut().zip(2..) {
            *share = F::of(1.0 / f64::from(divisor));
        }
        let values = layout.blocks * layout.block_len();
        let stream_rows = depth * (depth - 1) / 2 * (1 + backward) + depth * backward;
        let lengths = [
            values,
            backward * values,
            span * depth,
            span * stream_rows,
            backward * span * Self::pull_len(&layout),
        ];
        let vectors = filled(simd, lengths.iter().sum::<usize>() + span * row_len, F::zero())?;
        let mut space =
            Self { layout, pass, span, shares, positions: layout.positions()?, vectors, lengths };
        space.parts().0.ones.fill(V::splat(simd, F::one()));
        Ok(space)
    }

    /// The buffers, the shares `1 / 2, 1 / 3, ...` and [`Layout::positions`].
    #[inline(always)]
    fn parts(&mut self) -> (Parts<'_, V>, &[F], &[u32]) {
        let (mut table, [values, gradients, ones, streams, pulls]) =
            (&mut self.vectors[..], self.lengths);
        let parts = Parts {
            values: take(&mut table, values),
            gradients: take(&mut table, gradients),
            ones: take(&mut table, ones),
            streams: take(&mut table, streams),
            pulls: take(&mut table, pulls),
            table,
        };
        (parts, &self.shares, &self.positions)
    }

    /// The letters, padded for a fan of even width.
    fn letters(layout: &Layout) -> usize {
        layout.channels.next_multiple_of(2)
    }

    fn pull_len(layout: &Layout) -> usize {
        Self::letters(layout) + layout.tail
    }

    /// Spans of nearly equal length that cover `segments`.
    fn spans(
        &self,
        segments: usize,
    ) -> impl DoubleEndedIterator<Item = std::ops::Range<usize>> + use<S, F, V> {
        let count = segments.div_ceil(self.span);
        (0..count).map(move |index| index * segments / count..(index + 1) * segments / count)
    }
}

const WORKING: &str = "the signature's working memory";

#[simd]
pub(super) fn filled<S: Simd, V: SimdBase<S>>(
    simd: S,
    len: usize,
    value: V::Element,
) -> Result<Vec<V>> {
    let mut vectors = Vec::new();
    memory::reserve(&mut vectors, len, WORKING)?;
    vectors.resize(len, V::splat(simd, value));
    Ok(vectors)
}

#[simd]
pub(super) fn clear<S: Simd, V: SimdBase<S>>(simd: S, vectors: &mut [V]) {
    vectors.fill(V::splat(simd, V::Element::default()));
}
