//! The walk over the tree of words for one span of segments, forward and backward.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernels::{self, Feed, Pulls, Subtree};
use super::layout::Layout;
use super::steps::{Step, Steps};
use crate::signature::Real;

/// The most top-level words that one kernel holds in registers.
pub const WIDEST_FAN: usize = 10;

/// A word, by its length and its place among the vectors of its level.
#[derive(Clone, Copy)]
pub struct Word {
    pub level: usize,
    pub index: usize,
}

/// The words of one block, and the steps that they share.
pub struct Tree<'a, F, V, D> {
    pub layout: &'a Layout,
    pub span: usize,
    pub steps: Steps<'a, D>,
    /// `1 / 2, 1 / 3, ...`
    pub shares: &'a [F],
    pub values: &'a mut [V],
    /// Empty in the forward pass.
    pub gradients: &'a mut [V],
}

/// Calls a fan kernel on runs of letters, at the narrowest width that holds each run.
macro_rules! for_each_fan {
    ($channels:expr, $letters:ident, $width:ident => $call:expr) => {{
        // Divisions cost as much as a narrow fan, so one run needs none.
        let run = match $channels {
            ..=WIDEST_FAN => $channels,
            _ => $channels.div_ceil($channels.div_ceil(WIDEST_FAN)).next_multiple_of(2),
        };
        let mut start = 0;
        while start < $channels {
            let $letters = start..$channels.min(start + run);
            start += run;
            for_each_fan!(@match $letters, $width => $call; 2 4 6 8);
        }
    }};
    (@match $letters:ident, $width:ident => $call:expr; $($even:literal)+) => {
        match $letters.len().next_multiple_of(2) {
            $($even => {
                const $width: usize = $even;
                $call
            })+
            _ => {
                const $width: usize = WIDEST_FAN;
                $call
            }
        }
    };
}

impl<S: Simd, F: Real, V: ExtractToken<S = S> + SimdFloat<S, Element = F>, D: Step<S, V>>
    Tree<'_, F, V, D>
{
    /// The position of the first descendant of `word` that has `down` more letters.
    #[inline(always)]
    fn position(&self, word: Word, down: usize) -> usize {
        self.layout.level(word.level + down).start
            + word.index * self.layout.channels.pow(down as u32)
    }

    #[inline(always)]
    fn child(&self, word: Word, letter: usize) -> Word {
        Word { level: word.level + 1, index: word.index * self.layout.channels + letter }
    }

    /// Advances `word` and all words that end in it. `streams` is working space.
    pub fn advance<O: Step<S, V>>(
        &mut self,
        simd: S,
        word: Word,
        feed: Feed<V, O>,
        streams: &mut [V],
    ) {
        let (channels, below) = (self.layout.channels, self.layout.depth - word.level);
        // With sixteen registers, a subtree is taken in two halves.
        match (channels, below, size_of::<V>() == 64) {
            (2, 3, true) => self.advance_subtree::<O, 2, 2, 2>(simd, word, feed, 0..2),
            (2, 3, false) => {
                (0..2).for_each(|a| self.advance_subtree::<O, 1, 2, 2>(simd, word, feed, a..a + 1))
            }
            (3, 2, _) => self.advance_subtree::<O, 3, 3, 0>(simd, word, feed, 0..3),
            (4, 2, true) => self.advance_subtree::<O, 4, 4, 0>(simd, word, feed, 0..4),
            (4, 2, false) => [0..2, 2..4]
                .into_iter()
                .for_each(|half| self.advance_subtree::<O, 2, 4, 0>(simd, word, feed, half)),
            (_, 1, _) => for_each_fan!(channels, letters, WIDTH => {
                self.advance_subtree::<O, WIDTH, 0, 0>(simd, word, feed, letters)
            }),
            _ => {
                let (stream, streams) = streams.split_at_mut(self.span * below);
                let value = &mut self.values[self.position(word, 0)];
                kernels::word::<S, V, O, false>(simd, feed, &self.shares[..below], value, stream);
                for letter in (0..channels).filter(|_| below > 0) {
                    let feed = Feed { stream, steps: self.steps.at_letter(letter) };
                    self.advance(simd, self.child(word, letter), feed, streams);
                }
            }
        }
    }

    #[simd]
    fn advance_subtree<O: Step<S, V>, const A: usize, const B: usize, const C: usize>(
        &mut self,
        simd: S,
        word: Word,
        feed: Feed<V, O>,
        letters: std::ops::Range<usize>,
    ) {
        let zero = V::splat(simd, num_traits::zero());
        let mut values = Subtree {
            root: self.values[self.position(word, 0)],
            first: [zero; A],
            second: [[zero; A]; B],
            third: [[[zero; A]; B]; C],
        };
        self.exchange::<A, B, C, false>(word, &letters, &mut values);
        kernels::subtree(feed, self.steps.at_letter(letters.start), &mut values);
        self.exchange::<A, B, C, true>(word, &letters, &mut values);
        // Every run of letters starts from the word's old value.
        if letters.end == self.layout.channels {
            self.values[self.position(word, 0)] = values.root;
        }
    }

    /// Copies the descendants of `word` into `subtree`, or back with `STORE`.
    #[inline(always)]
    fn exchange<const A: usize, const B: usize, const C: usize, const STORE: bool>(
        &mut self,
        word: Word,
        letters: &std::ops::Range<usize>,
        subtree: &mut Subtree<V, A, B, C>,
    ) {
        // Each index is a constant once unrolled, or else the subtree would stay in memory.
        let exchange =
            |home: &mut V, held: &mut V| if STORE { *home = *held } else { *held = *home };
        let first = self.position(word, 1) + letters.start;
        for a in 0..A {
            // Only the last place of a fan can be padding.
            if B > 0 || a + 1 < A || a < letters.len() {
                exchange(&mut self.values[first + a], &mut subtree.first[a]);
            }
        }
        if B > 0 {
            let start = self.position(word, 2) + letters.start * B;
            let homes = &mut self.values[start..][..A * B];
            for (at, home) in homes.iter_mut().enumerate() {
                exchange(home, &mut subtree.second[at % B][at / B]);
            }
        }
        if C > 0 {
            let start = self.position(word, 3) + letters.start * B * C;
            let homes = &mut self.values[start..][..A * B * C];
            for (at, home) in homes.iter_mut().enumerate() {
                exchange(home, &mut subtree.third[at % C][at / C % B][at / C / B]);
            }
        }
    }

    /// Takes the segments off `word` and all words that end in it, and passes their gradients on.
    pub fn retreat<O: Step<S, V>>(
        &mut self,
        simd: S,
        word: Word,
        feed: Feed<V, O>,
        pulls: &mut Pulls<V>,
        streams: &mut [V],
    ) {
        let (channels, below) = (self.layout.channels, self.layout.depth - word.level);
        if below == 1 {
            return for_each_fan!(channels, letters, WIDTH => {
                self.retreat_fan::<O, WIDTH>(simd, word, feed, letters, pulls)
            });
        }
        self.retreat_word(simd, word, feed, pulls, streams, |tree, stream, pulls, streams| {
            for letter in (0..channels).filter(|_| below > 0) {
                let feed = Feed { stream, steps: tree.steps.at_letter(letter) };
                pulls.letter = letter;
                tree.retreat(simd, tree.child(word, letter), feed, pulls, streams);
            }
        });
    }

    /// Undoes `word`, lets `children` pull on its stream, and passes that on to its parent.
    #[inline(always)]
    pub fn retreat_word<O: Step<S, V>>(
        &mut self,
        simd: S,
        word: Word,
        feed: Feed<V, O>,
        pulls: &mut Pulls<V>,
        streams: &mut [V],
        children: impl FnOnce(&mut Self, &[V], &mut Pulls<V>, &mut [V]),
    ) {
        let (below, position) = (self.layout.depth - word.level, self.position(word, 0));
        let (stream, streams) = streams.split_at_mut(self.span * below);
        let (pulled, streams) = streams.split_at_mut(self.span * below);
        if below > 0 {
            kernels::word::<S, V, O, true>(
                simd,
                feed,
                &self.shares[..below],
                &mut self.values[position],
                stream,
            );
        }
        super::clear(simd, pulled);
        let mut inner = Pulls { stream: pulled, steps: pulls.steps, ..*pulls };
        children(self, stream, &mut inner, streams);
        let gradient = &mut self.gradients[position];
        kernels::word_backward(simd, feed, &self.shares[..below], gradient, pulled, pulls);
    }

    #[simd]
    fn retreat_fan<O: Step<S, V>, const A: usize>(
        &mut self,
        simd: S,
        word: Word,
        feed: Feed<V, O>,
        letters: std::ops::Range<usize>,
        pulls: &mut Pulls<V>,
    ) {
        let zero = V::splat(simd, num_traits::zero());
        let mut leaves = [zero; A];
        let first = self.position(word, 1) + letters.start;
        for (a, leaf) in leaves.iter_mut().enumerate() {
            if a + 1 < A || a < letters.len() {
                *leaf = self.gradients[first + a];
            }
        }
        // The pass is linear in the gradient, so the word's own enters with the first run alone.
        let (position, is_first) = (self.position(word, 0), letters.start == 0);
        let own = self.gradients[position];
        let before = (self.values[position], if is_first { own } else { zero });
        let steps = self.steps.at_letter(letters.start);
        let (value, gradient) = kernels::fan_backward(feed, steps, before, leaves, pulls);
        self.gradients[position] = if is_first { gradient } else { own + gradient };
        if letters.end == self.layout.channels {
            self.values[position] = value;
        }
    }
}
