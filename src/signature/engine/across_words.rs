//! The layout with the words of one path in the lanes: for few paths, or large signatures.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernels::{self, Feed, Pulls, Steps};
use super::layout::Layout;
use super::tree::{Tree, Word};
use super::{Job, Pass, Space, WORKING, clear, filled};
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
    /// The steps of the letters of the tail.
    tail_table: Vec<V>,
}

/// One block of lanes during one span.
struct Block<'a, S: Simd, V: SimdFloat<S>> {
    tree: Tree<'a, V::Element, V, V::Element>,
    /// The span's increments from this block's first letter on, in the order of the pass.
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
            space: Space::new(simd, layout, pass, span)?,
            table: memory::zeros(&[span, Self::row_len(&layout)], WORKING)?,
            picks,
            tail_table: filled(simd, span * layout.tail * layout.depth, F::zero())?,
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

    fn row_len(layout: &Layout) -> usize {
        (layout.depth - layout.tail).max(1) * Space::<F, V>::letters(layout)
    }

    #[simd]
    pub fn run(&mut self, simd: S, shape: &Shape, job: &mut Job<F>) {
        let (layout, segments) = (self.space.layout, job.piece.segments());
        clear(simd, &mut self.space.values);
        let forward = if self.space.pass == Pass::Forward { layout } else { layout.without_top() };
        for span in self.space.spans(segments).rev().filter(|_| forward.depth > 0) {
            self.tabulate(&job.piece, span.clone(), Pass::Forward);
            for block in 0..layout.blocks {
                self.walk(simd, &forward, block, span.len(), Pass::Forward);
            }
        }
        if self.space.pass == Pass::Forward {
            for (position, terms) in runs(&layout, shape, V::LEN) {
                copy::<S, V>(
                    &self.space.values[position].as_slice()[..terms.len()],
                    &mut job.out[terms],
                );
            }
            return;
        }
        clear(simd, &mut self.space.gradients);
        for (position, terms) in runs(&layout, shape, V::LEN) {
            let lanes = &mut self.space.gradients[position].as_mut_slice()[..terms.len()];
            copy::<S, V>(&job.pull[terms], lanes);
        }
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
        clear(simd, &mut self.space.pulls);
        for block in 0..layout.blocks {
            self.walk(simd, &layout, block, pulled.len() / layout.channels, Pass::Backward);
            for place in 0..layout.tail {
                let lane_letters = Self::lane_letters(&layout, block, place);
                let pulls = self.space.pulls.chunks_exact_mut(pull_len);
                for (row, pulls) in pulled.chunks_exact_mut(layout.channels).zip(pulls) {
                    let pull =
                        std::mem::replace(&mut pulls[letters + place], V::splat(simd, F::zero()));
                    for (&letter, &pull) in lane_letters.iter().zip(pull.as_slice()) {
                        row[letter] += pull;
                    }
                }
            }
        }
        for (row, pulls) in
            pulled.chunks_exact_mut(layout.channels).zip(self.space.pulls.chunks_exact(pull_len))
        {
            for (sum, pull) in row.iter_mut().zip(pulls) {
                *sum += pull.reduce_sum();
            }
        }
    }

    /// Fills the increments and the table in the order that `pass` meets the segments.
    #[inline(always)]
    fn tabulate(&mut self, piece: &Piece<F>, span: Range<usize>, pass: Pass) {
        let Space { layout, increments, shares, .. } = &mut self.space;
        let (channels, letters) = (layout.channels, Space::<F, V>::letters(layout));
        let increments = &mut increments[..span.len() * channels];
        piece.increments(span, increments);
        if pass == Pass::Forward {
            increments.reverse();
            for row in increments.chunks_exact_mut(channels) {
                row.reverse();
            }
        }
        for r in 0..layout.depth - layout.tail {
            let share = if r == 0 { F::one() } else { shares[r - 1] };
            for letter in 0..channels {
                let rows = self.table.chunks_exact_mut(Self::row_len(layout));
                for (row, increments) in rows.zip(increments.chunks_exact(channels)) {
                    row[r * letters + letter] = increments[letter] * share;
                }
            }
        }
    }

    #[inline(always)]
    fn walk(&mut self, simd: S, layout: &Layout, block: usize, span: usize, pass: Pass) {
        let Space {
            layout: full, shares, increments, values, gradients, ones, streams, pulls, ..
        } = &mut self.space;
        let (letters, row_len) = (Space::<F, V>::letters(layout), Self::row_len(full));
        let start = block * full.block_len();
        let mut block = Block {
            tree: Tree {
                layout,
                span,
                steps: Steps { table: &self.table[..span * row_len], row_len, letters, letter: 0 },
                shares,
                values: &mut values[start..],
                gradients: gradients.get_mut(start..).unwrap_or_default(),
            },
            increments: &increments[if layout.tail == 1 { block * V::LEN } else { 0 }..],
            picks: self.picks.chunks_exact(layout.tail).nth(block).unwrap_or_default(),
        };
        let ones = &ones[..span * layout.depth];
        if pass == Pass::Forward {
            block.advance(simd, ones, &mut self.tail_table, streams);
        } else {
            let (unread, streams) = streams.split_at_mut(span * layout.depth);
            let pull_len = Space::<F, V>::pull_len(layout);
            let mut pulls =
                Pulls { stream: unread, steps: pulls, letters: pull_len, letter: letters };
            block.tabulate_tail(simd, &mut self.tail_table);
            retreat_tail(simd, &mut block.tree, 1, ones, &self.tail_table, &mut pulls, streams);
        }
    }
}

impl<S: Simd, F: Real, V: SimdFloat<S, Element = F>> Block<'_, S, V> {
    /// Writes the steps of each letter of the tail, one table after the other.
    #[inline(always)]
    fn tabulate_tail(&self, simd: S, mut table: &mut [V]) {
        let Layout { channels, depth, tail, .. } = *self.tree.layout;
        for place in 0..tail.min(depth) {
            let own;
            (own, table) = table.split_at_mut(self.tree.span * (depth - place));
            for (segment, row) in own.chunks_exact_mut(depth - place).enumerate() {
                let increments = &self.increments[segment * channels..];
                let mut step = V::from_slice(simd, &increments[..V::LEN]);
                if let Some(&picks) = self.picks.get(place) {
                    let more = V::from_slice(simd, &increments[V::LEN..2 * V::LEN]);
                    step = step.concat_swizzle_dyn(more, picks);
                }
                row[0] = step;
                for (scaled, &share) in row[1..].iter_mut().zip(self.tree.shares) {
                    *scaled = step * share;
                }
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, simd: S, ones: &[V], table: &mut [V], mut streams: &mut [V]) {
        self.tabulate_tail(simd, table);
        let last = self.tree.layout.tail.min(self.tree.layout.depth);
        let (mut parent, mut table) = (ones, &*table);
        for level in 1..last {
            let (below, stream, feed) = (
                self.tree.layout.depth - level,
                streams,
                tail_feed(&self.tree, parent, &mut table),
            );
            let own;
            (own, streams) = stream.split_at_mut(self.tree.span * below);
            kernels::word::<S, V, V, false>(
                simd,
                feed,
                below,
                &mut self.tree.values[level - 1],
                own,
            );
            parent = own;
        }
        let feed = tail_feed(&self.tree, parent, &mut table);
        self.tree.advance(simd, Word { level: last, index: 0 }, feed, streams);
    }
}

/// Takes the steps of the next letter of the tail off `table`.
#[inline(always)]
fn tail_feed<'a, F, V>(
    tree: &Tree<F, V, F>,
    stream: &'a [V],
    table: &mut &'a [V],
) -> Feed<'a, V, V> {
    let own;
    (own, *table) = table.split_at(stream.len());
    Feed {
        stream,
        steps: Steps { table: own, row_len: stream.len() / tree.span, letters: 1, letter: 0 },
    }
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
    let (word, feed) = (Word { level, index: 0 }, tail_feed(tree, parent, &mut table));
    if level == tree.layout.tail {
        return tree.retreat(simd, word, feed, pulls, streams);
    }
    tree.retreat_word(simd, word, feed, pulls, streams, |tree, stream, pulls, streams| {
        pulls.letter += 1;
        retreat_tail(simd, tree, level + 1, stream, table, pulls, streams);
    });
}

/// Each vector that holds terms of the signature in its first lanes, and those terms.
#[inline(always)]
fn runs<'a>(
    layout: &'a Layout,
    shape: &'a Shape,
    lanes: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> + 'a {
    (1..=layout.depth).flat_map(move |level| {
        let endings = shape.level(level.min(layout.tail)).len();
        layout.level(level).enumerate().flat_map(move |(front, position)| {
            let first = shape.level(level).start + front * endings;
            (0..endings.div_ceil(lanes)).map(move |block| {
                let terms = first + block * lanes..first + endings.min((block + 1) * lanes);
                (block * layout.block_len() + position, terms)
            })
        })
    })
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
