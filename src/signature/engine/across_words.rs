//! The layout with the words of one path in the lanes: for few paths, or large signatures.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernels::{self, Feed, Pulls, unrolled};
use super::layout::Layout;
use super::steps::Steps;
use super::tree::{Tree, Word};
use super::{Job, Parts, Pass, Space, WORKING, clear};
use crate::signature::lanes::MAX_LANES;
use crate::signature::transform::Piece;
use crate::signature::{Real, Shape};
use crate::{Result, memory};

/// Longer spans push the streams out of the first-level cache.
const LONGEST_SPAN: usize = 50;

pub struct AcrossWords<S: Simd, V: SimdFloat<S>> {
    space: Space<V::Element, V>,
    table: Vec<V::Element>,
    /// For each block and each letter of the tail, last first, the bytes that pick each lane's
    /// step. Empty for a tail of one letter, whose steps are simply in order.
    picks: Vec<V::ByteVector>,
    /// The increments of a span, and then room to read two vectors.
    increments: Vec<V::Element>,
}

/// One block of lanes during one span.
struct Block<'a, S: Simd, V: SimdFloat<S>> {
    tree: Tree<'a, V::Element, V, V::Element>,
    /// The span's increments from this block's first letter on.
    increments: &'a [V::Element],
    picks: &'a [V::ByteVector],
}

impl<S: Simd, F: Real, V: SimdFloat<S, Element = F>> AcrossWords<S, V> {
    pub fn new(simd: S, layout: Layout, pass: Pass, longest: usize) -> Result<Self> {
        let span = longest.clamp(1, LONGEST_SPAN);
        let mut picks = Vec::new();
        for block in (0..layout.blocks).filter(|_| layout.tail > 1) {
            for place in 0..layout.tail {
                let letters = Self::lane_letters(&layout, block, place);
                let size = size_of::<F>();
                picks.push(V::ByteVector::from_fn(simd, |byte| {
                    (letters[byte / size] * size + byte % size) as u8
                }));
            }
        }
        Ok(Self {
            space: Space::new(
                simd,
                layout,
                pass,
                span,
                layout.tail + layout.divided_steps(Pass::Forward),
            )?,
            table: memory::zeros(&[span, Self::row_len(&layout, Pass::Forward)], WORKING)?,
            picks,
            increments: memory::zeros(&[span * layout.channels + 2 * V::LEN], WORKING)?,
        })
    }

    /// In each lane of `block`, the letter that stands `place` letters from the end.
    fn lane_letters(layout: &Layout, block: usize, place: usize) -> [usize; MAX_LANES] {
        let (channels, unit) = (layout.channels as u32, layout.channels.pow(place as u32) as u32);
        let mut letters = [0; MAX_LANES];
        for (letter, ending) in letters[..V::LEN].iter_mut().zip((block * V::LEN) as u32..) {
            *letter = (ending / unit % channels) as usize;
        }
        letters
    }

    fn row_len(layout: &Layout, pass: Pass) -> usize {
        layout.divided_steps(pass) * Space::<F, V>::letters(layout)
    }

    #[simd]
    pub fn run(&mut self, simd: S, shape: &Shape, job: &mut Job<F>) {
        let (layout, segments) = (self.space.layout, job.piece.segments());
        clear(simd, self.space.parts().0.values);
        let forward = if self.space.pass == Pass::Forward { layout } else { layout.without_top() };
        for span in self.space.spans(segments).rev().filter(|_| forward.depth > 0) {
            self.tabulate(&job.piece, span.clone(), Pass::Forward);
            for block in 0..layout.blocks {
                self.walk(simd, &forward, block, span.len(), Pass::Forward);
            }
        }
        let (pass, (Parts { values, gradients, .. }, _, positions)) =
            (self.space.pass, self.space.parts());
        if pass == Pass::Forward {
            return for_each_run(
                positions,
                &layout,
                shape,
                V::LEN,
                #[inline(always)]
                |position, terms| {
                    copy::<S, V>(&values[position].as_slice()[..terms.len()], &mut job.out[terms]);
                },
            );
        }
        clear(simd, gradients);
        for_each_run(
            positions,
            &layout,
            shape,
            V::LEN,
            #[inline(always)]
            |position, terms| {
                let lanes = &mut gradients[position].as_mut_slice()[..terms.len()];
                copy::<S, V>(&job.pull[terms], lanes);
            },
        );
        let mut pulled = vec![F::zero(); self.space.span * layout.channels];
        for span in self.space.spans(segments) {
            self.tabulate(&job.piece, span.clone(), Pass::Backward);
            self.retreat(simd, &mut pulled[..span.len() * layout.channels]);
            job.piece.pull_back(span, &pulled, job.out);
        }
    }

    /// Takes a span off every block, and writes the gradient of its increments.
    #[inline(always)]
    fn retreat(&mut self, simd: S, pulled: &mut [F]) {
        let layout = self.space.layout;
        let (letters, pull_len) =
            (Space::<F, V>::letters(&layout), Space::<F, V>::pull_len(&layout));
        pulled.fill(F::zero());
        clear(simd, self.space.parts().0.pulls);
        for block in 0..layout.blocks {
            self.walk(simd, &layout, block, pulled.len() / layout.channels, Pass::Backward);
            for place in 0..layout.tail {
                let lane_letters = Self::lane_letters(&layout, block, place);
                let pulls = self.space.parts().0.pulls.chunks_exact_mut(pull_len);
                for (row, pulls) in pulled.chunks_exact_mut(layout.channels).zip(pulls) {
                    let pull =
                        std::mem::replace(&mut pulls[letters + place], V::splat(simd, F::zero()));
                    for (&letter, &pull) in lane_letters.iter().zip(pull.as_slice()) {
                        row[letter] += pull;
                    }
                }
            }
        }
        for (row, pulls) in pulled
            .chunks_exact_mut(layout.channels)
            .zip(self.space.parts().0.pulls.chunks_exact(pull_len))
        {
            for (sum, pull) in row.iter_mut().zip(pulls) {
                *sum += pull.reduce_sum();
            }
        }
    }

    /// Fills the increments and the table in the order that `pass` meets the segments.
    #[inline(always)]
    fn tabulate(&mut self, piece: &Piece<F>, span: Range<usize>, pass: Pass) {
        let Space { layout, shares, .. } = &self.space;
        let (channels, letters) = (layout.channels, Space::<F, V>::letters(layout));
        let increments = &mut self.increments[..span.len() * channels];
        piece.increments(span.clone(), increments);
        let rows = self.table.chunks_exact_mut(Self::row_len(layout, pass)).take(span.len());
        for (place, row) in rows.enumerate() {
            let segment = if pass == Pass::Forward { span.len() - 1 - place } else { place };
            let increments = &increments[segment * channels..][..channels];
            let (whole, parts) = row.split_at_mut(letters);
            whole.iter_mut().zip(increments).for_each(|(step, &increment)| *step = increment);
            for (part, &share) in parts.chunks_exact_mut(letters).zip(shares) {
                part.iter_mut()
                    .zip(increments)
                    .for_each(|(step, &increment)| *step = increment * share);
            }
        }
    }

    #[inline(always)]
    fn walk(&mut self, simd: S, layout: &Layout, block: usize, span: usize, pass: Pass) {
        let (row_len, block_len) =
            (Self::row_len(&self.space.layout, pass), self.space.layout.block_len());
        let (Parts { values, gradients, ones, streams, pulls, table }, shares, _) =
            self.space.parts();
        let (letters, start) = (Space::<F, V>::letters(layout), block * block_len);
        let mut block = Block {
            tree: Tree {
                layout,
                span,
                steps: Steps { table: &self.table[..span * row_len], row_len, letters, letter: 0 },
                shares,
                values: &mut values[start..],
                gradients: gradients.get_mut(start..).unwrap_or_default(),
            },
            increments: &self.increments[if layout.tail == 1 { block * V::LEN } else { 0 }..],
            picks: self.picks.chunks_exact(layout.tail).nth(block).unwrap_or_default(),
        };
        let ones = &ones[..span * layout.depth];
        if pass == Pass::Forward {
            block.advance(simd, ones, table, streams);
        } else {
            let (unread, streams) = streams.split_at_mut(span * layout.depth);
            let pull_len = Space::<F, V>::pull_len(layout);
            let mut pulls =
                Pulls { stream: unread, steps: pulls, letters: pull_len, letter: letters };
            block.tabulate_tail(simd, pass, table);
            retreat_tail(simd, &mut block.tree, 1, ones, table, &mut pulls, streams);
        }
    }
}

impl<S: Simd, F: Real, V: SimdFloat<S, Element = F>> Block<'_, S, V> {
    /// Writes the steps of each letter of the tail in the order of the pass, one table after the
    /// other. Only the last letter heads a subtree, which reads divided steps.
    #[inline(always)]
    fn tabulate_tail(&self, simd: S, pass: Pass, mut table: &mut [V]) {
        let (layout, span) = (self.tree.layout, self.tree.span);
        let last = layout.tail.min(layout.depth) - 1;
        let (first, stride) = match pass {
            Pass::Forward => ((span - 1) * layout.channels, layout.channels.wrapping_neg()),
            Pass::Backward => (0, layout.channels),
        };
        for place in 0..=last {
            let (picks, width) = (
                self.picks.get(place).copied(),
                if place == last { layout.divided_steps(pass) } else { 1 },
            );
            let own;
            (own, table) = table.split_at_mut(span * width);
            unrolled!(width => {
                let mut at = first;
                for row in own.chunks_exact_mut(width) {
                    let increments = &self.increments[at..][..2 * V::LEN];
                    let mut step = V::from_slice(simd, &increments[..V::LEN]);
                    if let Some(picks) = picks {
                        step = step.concat_swizzle_dyn(V::from_slice(simd, &increments[V::LEN..]), picks);
                    }
                    row[0] = step;
                    for (r, divided) in row.iter_mut().enumerate().skip(1) {
                        *divided = step * F::of(1.0 / (r + 1) as f64);
                    }
                    at = at.wrapping_add(stride);
                }
            }; 1 2 3 4);
        }
    }

    #[inline(always)]
    fn advance(&mut self, simd: S, ones: &[V], table: &mut [V], mut streams: &mut [V]) {
        self.tabulate_tail(simd, Pass::Forward, table);
        let last = self.tree.layout.tail.min(self.tree.layout.depth);
        let (mut parent, mut table) = (ones, &*table);
        for level in 1..last {
            let (below, stream, feed) = (
                self.tree.layout.depth - level,
                streams,
                tail_feed(self.tree.span, 1, parent, &mut table),
            );
            let own;
            (own, streams) = stream.split_at_mut(self.tree.span * below);
            kernels::word::<S, V, V, false>(
                simd,
                feed,
                &self.tree.shares[..below],
                &mut self.tree.values[level - 1],
                own,
            );
            parent = own;
        }
        let feed = tail_feed(
            self.tree.span,
            self.tree.layout.divided_steps(Pass::Forward),
            parent,
            &mut table,
        );
        self.tree.advance(simd, Word { level: last, index: 0 }, feed, streams);
    }
}

/// Takes the steps of the next letter of the tail off `table`.
#[inline(always)]
fn tail_feed<'a, V>(
    span: usize,
    row_len: usize,
    stream: &'a [V],
    table: &mut &'a [V],
) -> Feed<'a, V, V> {
    let own;
    (own, *table) = table.split_at(span * row_len);
    Feed { stream, steps: Steps { table: own, row_len, letters: 1, letter: 0 } }
}

fn retreat_tail<'a, S: Simd, F: Real, V: SimdFloat<S, Element = F>>(
    simd: S,
    tree: &mut Tree<F, V, F>,
    level: usize,
    parent: &'a [V],
    mut table: &'a [V],
    pulls: &mut Pulls<V>,
    streams: &mut [V],
) {
    let (word, feed) = (Word { level, index: 0 }, tail_feed(tree.span, 1, parent, &mut table));
    if level == tree.layout.tail {
        return tree.retreat(simd, word, feed, pulls, streams);
    }
    tree.retreat_word(simd, word, feed, pulls, streams, |tree, stream, pulls, streams| {
        pulls.letter += 1;
        retreat_tail(simd, tree, level + 1, stream, table, pulls, streams);
    });
}

/// Visits each vector that holds terms of the signature in its first lanes, with those terms.
#[inline(always)]
fn for_each_run(
    positions: &[u32],
    layout: &Layout,
    shape: &Shape,
    lanes: usize,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    let (block_len, mut first) = (layout.block_len(), 0);
    for level in 1..=layout.depth {
        let endings = shape.level(level.min(layout.tail)).len();
        for position in positions[layout.level(level)].iter().map(|&position| position as usize) {
            for block in 0..endings / lanes {
                visit(block * block_len + position, first..first + lanes);
                first += lanes;
            }
            if !endings.is_multiple_of(lanes) {
                visit(endings / lanes * block_len + position, first..first + endings % lanes);
                first += endings % lanes;
            }
        }
    }
}

/// Copies a whole vector without a call.
#[inline(always)]
fn copy<S: Simd, V: SimdBase<S>>(from: &[V::Element], to: &mut [V::Element]) {
    if from.len() == V::LEN {
        to[..V::LEN].copy_from_slice(&from[..V::LEN]);
    } else {
        to.copy_from_slice(from);
    }
}
