//! The layout of a truncated signature.

use std::ops::Range;

use crate::Result;
use crate::error::ensure;

/// The greatest depth.
pub const MAX_DEPTH: usize = 32;

/// The most terms in one signature.
pub const MAX_TERMS: usize = 1 << 28;

/// Levels `1..=depth` in order, without the leading 1. Within a level, words are in lexicographic
/// order: the last letter varies fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    channels: usize,
    depth: usize,
    /// Level `k` is `ends[k - 1]..ends[k]`.
    ends: [u32; MAX_DEPTH + 1],
}

impl Shape {
    /// Checks the limits, and allocates nothing.
    pub fn new(channels: usize, depth: usize) -> Result<Self> {
        ensure!(channels > 0, "channels must be at least 1");
        ensure!(depth > 0, "depth must be at least 1");
        ensure!(TooLarge: depth <= MAX_DEPTH, "depth {depth} is past the limit of {MAX_DEPTH}");
        let terms: f64 = (1..=depth).map(|level| (channels as f64).powi(level as i32)).sum();
        ensure!(TooLarge: terms <= MAX_TERMS as f64,
            "depth {depth} on {channels} channels gives {terms:.3e} terms, past the limit of {MAX_TERMS}");
        let mut ends = [0; MAX_DEPTH + 1];
        for level in 1..=depth {
            ends[level] = (ends[level - 1] + 1) * channels as u32;
        }
        Ok(Self { channels, depth, ends })
    }

    /// The number of letters.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The length of the longest word.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The number of terms.
    pub fn terms(&self) -> usize {
        self.ends[self.depth] as usize
    }

    /// Where the words of length `level` stand, for `level` in `1..=depth`.
    pub fn level(&self, level: usize) -> Range<usize> {
        self.ends[level - 1] as usize..self.ends[level] as usize
    }

    /// The position of a word that is not empty. Letters count from 0.
    pub fn index(&self, word: &[usize]) -> usize {
        word.iter().fold(0, |index, letter| index * self.channels + letter + 1) - 1
    }

    /// The word at a position.
    pub fn word(&self, index: usize) -> Vec<usize> {
        let (mut word, mut rest) = (Vec::new(), index + 1);
        while rest > 0 {
            word.push((rest - 1) % self.channels);
            rest = (rest - 1) / self.channels;
        }
        word.reverse();
        word
    }
}
