//! The layout with a path in each lane: no lane idles, however few the words.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernels::{Feed, Pulls, Steps};
use super::layout::Layout;
use super::tree::{Tree, Word};
use super::{Job, Pass, Space, WORKING, clear, filled};
use crate::signature::Real;
use crate::signature::lanes::{self, MAX_LANES};
use crate::{Result, memory};

/// The steps of a span, over all letters, that the first-level cache holds beside the streams.
const STEPS_IN_CACHE: usize = 160;

pub struct AcrossPaths<F, V> {
    space: Space<F, V>,
    /// The increments of a span, or their gradients: a row for each lane.
    rows: Vec<F>,
    /// The same in lanes.
    increments: Vec<V>,
    table: Vec<V>,
}

impl<S: Simd, F: Real, V: ExtractToken<S = S> + SimdFloat<S, Element = F>> AcrossPaths<F, V> {
    pub fn new(simd: S, layout: Layout, pass: Pass, longest: usize) -> Result<Self> {
        let span = (STEPS_IN_CACHE / layout.channels).clamp(8, 44).min(longest.max(1));
        let row_len = layout.depth * Space::<F, V>::letters(&layout);
        Ok(Self {
            space: Space::new(simd, layout, pass, span)?,
            rows: memory::zeros(&[V::LEN, span, layout.channels], WORKING)?,
            increments: filled(simd, span * layout.channels, F::zero())?,
            table: filled(simd, span * row_len, F::zero())?,
        })
    }

    /// Runs at most one job for each lane; the first is the longest.
    #[simd]
    pub fn run(&mut self, simd: S, jobs: &mut [Job<F>]) {
        let (layout, count) = (self.space.layout, jobs.len());
        let segments = jobs[0].piece.segments();
        clear(simd, &mut self.space.values);
        let forward = if self.space.pass == Pass::Forward { layout } else { layout.without_top() };
        for span in self.space.spans(segments).rev().filter(|_| forward.depth > 0) {
            self.tabulate(simd, jobs, span.clone(), Pass::Forward);
            self.walk(simd, &forward, span.len(), Pass::Forward);
        }
        if self.space.pass == Pass::Forward {
            let mut rows: [&mut [F]; MAX_LANES] = Default::default();
            for (row, job) in rows.iter_mut().zip(jobs) {
                *row = job.out;
            }
            return lanes::scatter(simd, &self.space.values, &mut rows[..count]);
        }
        let mut rows: [&[F]; MAX_LANES] = Default::default();
        for (row, job) in rows.iter_mut().zip(&*jobs) {
            *row = job.pull;
        }
        lanes::gather(simd, &rows[..count], &mut self.space.gradients);
        for span in self.space.spans(segments) {
            self.tabulate(simd, jobs, span.clone(), Pass::Backward);
            clear(simd, &mut self.space.pulls);
            self.walk(simd, &layout, span.len(), Pass::Backward);
            self.pull_back(simd, jobs, span);
        }
    }

    /// Fills the table in the order that `pass` meets the segments. A path that is over stands still.
    #[inline(always)]
    fn tabulate(&mut self, simd: S, jobs: &[Job<F>], span: Range<usize>, pass: Pass) {
        let Layout { channels, depth, .. } = self.space.layout;
        let len = span.len() * channels;
        let mut rows: [&[F]; MAX_LANES] = Default::default();
        for ((job, row), filled) in jobs.iter().zip(self.rows.chunks_exact_mut(len)).zip(&mut rows)
        {
            let own = within(&span, job);
            row[own.len() * channels..].fill(F::zero());
            if !own.is_empty() {
                job.piece.increments(own, row);
            }
            *filled = row;
        }
        lanes::gather(simd, &rows[..jobs.len()], &mut self.increments[..len]);
        let letters = Space::<F, V>::letters(&self.space.layout);
        for (segment, increments) in self.increments[..len].chunks_exact(channels).enumerate() {
            let place = if pass == Pass::Forward { span.len() - 1 - segment } else { segment };
            let row = &mut self.table[place * depth * letters..][..depth * letters];
            for (letter, &increment) in increments.iter().enumerate() {
                row[letter] = increment;
                for r in 1..depth {
                    row[r * letters + letter] = increment * self.space.shares[r - 1];
                }
            }
        }
    }

    #[inline(always)]
    fn walk(&mut self, simd: S, layout: &Layout, span: usize, pass: Pass) {
        let Space { layout: full, shares, values, gradients, ones, streams, pulls, .. } =
            &mut self.space;
        let letters = Space::<F, V>::letters(layout);
        let row_len = full.depth * letters;
        let steps = Steps { table: &self.table[..span * row_len], row_len, letters, letter: 0 };
        let mut tree = Tree { layout, span, steps, shares, values, gradients };
        for letter in 0..layout.channels {
            let word = Word { level: 1, index: letter };
            let feed =
                Feed { stream: &ones[..span * layout.depth], steps: steps.at_letter(letter) };
            if pass == Pass::Forward {
                tree.advance(simd, word, feed, streams);
            } else {
                let (unread, streams) = streams.split_at_mut(span * layout.depth);
                let mut pulls = Pulls { stream: unread, steps: pulls, letters, letter };
                tree.retreat(simd, word, feed, &mut pulls, streams);
            }
        }
    }

    #[inline(always)]
    fn pull_back(&mut self, simd: S, jobs: &mut [Job<F>], span: Range<usize>) {
        let channels = self.space.layout.channels;
        let len = span.len() * channels;
        let pulls = self.space.pulls.chunks_exact(Space::<F, V>::letters(&self.space.layout));
        for (packed, pulls) in self.increments[..len].chunks_exact_mut(channels).zip(pulls) {
            packed.copy_from_slice(&pulls[..channels]);
        }
        let mut rows: [&mut [F]; MAX_LANES] = Default::default();
        for (row, space) in rows.iter_mut().zip(self.rows.chunks_exact_mut(len)) {
            *row = space;
        }
        lanes::scatter(simd, &self.increments[..len], &mut rows[..jobs.len()]);
        for (job, row) in jobs.iter_mut().zip(rows) {
            job.piece.pull_back(within(&span, job), row, job.out);
        }
    }
}

/// The segments of `span` that the job has.
fn within<F: Real>(span: &Range<usize>, job: &Job<F>) -> Range<usize> {
    span.start.min(job.piece.segments())..span.end.min(job.piece.segments())
}
