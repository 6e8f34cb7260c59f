//! The layout with a path in each lane: no lane idles, however few the words.

use std::convert::identity;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernels::{Feed, Pulls, unrolled};
use super::layout::Layout;
use super::steps::Steps;
use super::tree::{Tree, Word};
use super::{Job, Parts, Pass, Space, WORKING, clear, filled};
use crate::signature::Real;
use crate::signature::lanes::{self, MAX_LANES};
use crate::{Result, memory};

/// The steps of a span, over all letters, that the first-level cache holds beside the streams.
const STEPS_IN_CACHE: usize = 200;
const LONGEST_SPAN: usize = 34;

/// The same in the forward pass on narrower vectors than AVX-512's. On Zen 3, these longer spans
/// gain 10% to 25% from five channels on, and 100 segments would lose a third.
const NARROW_STEPS_IN_CACHE: usize = 600;
const NARROW_LONGEST_SPAN: usize = 60;

pub struct AcrossPaths<F, V> {
    space: Space<F, V>,
    /// The increments of a span, or their gradients: a row for each lane.
    rows: Vec<F>,
    /// The same in lanes.
    increments: Vec<V>,
}

impl<S: Simd, F: Real, V: ExtractToken<S = S> + SimdFloat<S, Element = F>> AcrossPaths<F, V> {
    pub fn new(simd: S, layout: Layout, pass: Pass, longest: usize) -> Result<Self> {
        let (steps, most) = if pass == Pass::Forward && size_of::<V>() < 64 {
            (NARROW_STEPS_IN_CACHE, NARROW_LONGEST_SPAN)
        } else {
            (STEPS_IN_CACHE, LONGEST_SPAN)
        };
        let span = (steps / layout.channels).clamp(8, most).min(longest.max(1));
        let row_len = layout.divided_steps(Pass::Forward) * Space::<F, V>::letters(&layout);
        Ok(Self {
            space: Space::new(simd, layout, pass, span, row_len)?,
            rows: memory::zeros(&[V::LEN, span, layout.channels], WORKING)?,
            increments: filled(simd, span * layout.channels, F::zero())?,
        })
    }

    /// Runs at most one job for each lane; the first is the longest.
    #[simd]
    pub fn run(&mut self, simd: S, jobs: &mut [Job<F>]) {
        let (layout, count) = (self.space.layout, jobs.len());
        let segments = jobs[0].piece.segments();
        clear(simd, self.space.parts().0.values);
        let forward = if self.space.pass == Pass::Forward { layout } else { layout.without_top() };
        // No Lyndon word but the letter itself ends in the first letter.
        let first = if jobs[0].is_for_logarithm { layout.without_top() } else { forward };
        for span in self.space.spans(segments).rev().filter(|_| forward.depth > 0) {
            self.tabulate(simd, jobs, span.clone(), Pass::Forward);
            self.walk(simd, [&first, &forward], span.len(), Pass::Forward);
        }
        if self.space.pass == Pass::Forward {
            let mut rows: [&mut [F]; MAX_LANES] = Default::default();
            for (row, job) in rows.iter_mut().zip(jobs) {
                *row = job.out;
            }
            let (parts, _, positions) = self.space.parts();
            return lanes::scatter(simd, parts.values, &mut rows[..count], |at| {
                positions[at] as usize
            });
        }
        let mut rows: [&[F]; MAX_LANES] = Default::default();
        for (row, job) in rows.iter_mut().zip(&*jobs) {
            *row = job.pull;
        }
        let (parts, _, positions) = self.space.parts();
        lanes::gather(simd, &rows[..count], parts.gradients, |at| positions[at] as usize);
        for span in self.space.spans(segments) {
            self.tabulate(simd, jobs, span.clone(), Pass::Backward);
            clear(simd, self.space.parts().0.pulls);
            self.walk(simd, [&layout; 2], span.len(), Pass::Backward);
            self.pull_back(simd, jobs, span);
        }
    }

    /// Fills the table in the order that `pass` meets the segments. A path that is over stands still.
    #[inline(always)]
    fn tabulate(&mut self, simd: S, jobs: &[Job<F>], span: Range<usize>, pass: Pass) {
        let (channels, depth) = (self.space.layout.channels, self.space.layout.divided_steps(pass));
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
        lanes::gather(simd, &rows[..jobs.len()], &mut self.increments[..len], identity);
        let letters = Space::<F, V>::letters(&self.space.layout);
        let (Parts { table, .. }, shares, _) = self.space.parts();
        unrolled!(depth => {
            for (segment, increments) in self.increments[..len].chunks_exact(channels).enumerate() {
                let place = if pass == Pass::Forward { span.len() - 1 - segment } else { segment };
                let row = &mut table[place * depth * letters..][..depth * letters];
                for (letter, &increment) in increments.iter().enumerate() {
                    row[letter] = increment;
                    for r in 1..depth {
                        row[r * letters + letter] = increment * shares[r - 1];
                    }
                }
            }
        }; 1 2 3 4);
    }

    /// The words that end in the first letter have a layout of their own.
    #[inline(always)]
    fn walk(&mut self, simd: S, [first, layout]: [&Layout; 2], span: usize, pass: Pass) {
        let letters = Space::<F, V>::letters(layout);
        let row_len = self.space.layout.divided_steps(pass) * letters;
        let (Parts { values, gradients, ones, streams, pulls, table }, shares, _) =
            self.space.parts();
        let steps = Steps { table: &table[..span * row_len], row_len, letters, letter: 0 };
        let mut tree = Tree { layout, span, steps, shares, values, gradients };
        for letter in 0..layout.channels {
            let word = Word { level: 1, index: letter };
            tree.layout = if letter == 0 { first } else { layout };
            let feed =
                Feed { stream: &ones[..span * tree.layout.depth], steps: steps.at_letter(letter) };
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
        let letters = Space::<F, V>::letters(&self.space.layout);
        let pulls = self.space.parts().0.pulls.chunks_exact(letters);
        for (packed, pulls) in self.increments[..len].chunks_exact_mut(channels).zip(pulls) {
            packed.copy_from_slice(&pulls[..channels]);
        }
        let mut rows: [&mut [F]; MAX_LANES] = Default::default();
        for (row, space) in rows.iter_mut().zip(self.rows.chunks_exact_mut(len)) {
            *row = space;
        }
        lanes::scatter(simd, &self.increments[..len], &mut rows[..jobs.len()], identity);
        for (job, row) in jobs.iter_mut().zip(rows) {
            job.piece.pull_back(within(&span, job), row, job.out);
        }
    }
}

/// The segments of `span` that the job has.
fn within<F: Real>(span: &Range<usize>, job: &Job<F>) -> Range<usize> {
    span.start.min(job.piece.segments())..span.end.min(job.piece.segments())
}
