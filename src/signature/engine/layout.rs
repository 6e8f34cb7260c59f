//! How the words of a signature are spread over vector lanes, and what each way costs.

use std::ops::Range;

use super::Pass;
use crate::signature::{MAX_DEPTH, Shape};
use crate::{Result, memory};

/// With a path in each lane, the values must stay in the second-level cache.
const MAX_TERMS_ACROSS_PATHS: usize = 6000;

/// Where each word's value stands.
///
/// With `tail` 0, each lane holds a path. Otherwise the lanes hold the words of one path that
/// differ in their last `tail` letters, a block of lanes at a time; each lane then works out the
/// shorter endings of its own word too. Within a level, the children of a word are neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub channels: usize,
    pub depth: usize,
    pub tail: usize,
    pub blocks: usize,
    /// Within a block, level `k` is the vectors `ends[k - 1]..ends[k]`.
    ends: [u32; MAX_DEPTH + 1],
}

impl Layout {
    fn new(shape: &Shape, tail: usize, lanes: usize) -> Self {
        let (channels, depth) = (shape.channels(), shape.depth());
        let mut ends = [0; MAX_DEPTH + 1];
        for level in 1..=depth {
            ends[level] = ends[level - 1] + channels.pow(level.saturating_sub(tail) as u32) as u32;
        }
        Self { channels, depth, tail, blocks: channels.pow(tail as u32).div_ceil(lanes), ends }
    }

    /// A path in each lane, if the signature is small enough for that.
    pub fn across_paths(shape: &Shape, lanes: usize) -> Option<Self> {
        (shape.terms() <= MAX_TERMS_ACROSS_PATHS).then(|| Self::new(shape, 0, lanes))
    }

    /// The cheapest way to fill the lanes with the words of one path.
    pub fn across_words(shape: &Shape, lanes: usize) -> Self {
        // A lane's step is picked from two vectors, unless the letters are simply in order.
        let longest = if shape.channels() <= 2 * lanes { shape.depth() } else { 1 };
        (1..=longest)
            .take_while(|&tail| tail == 1 || shape.level(tail - 1).len() < 8 * lanes)
            .map(|tail| Self::new(shape, tail, lanes))
            .min_by(|a, b| a.cycles(lanes).total_cmp(&b.cycles(lanes)))
            .expect("a tail of one letter is always possible")
    }

    /// The same positions, without the top level, whose values no gradient needs.
    pub fn without_top(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }

    #[inline(always)]
    pub fn level(&self, level: usize) -> Range<usize> {
        self.ends[level - 1] as usize..self.ends[level] as usize
    }

    /// How many of `Δ, Δ / 2, ...` the kernels of a pass read from the table of steps.
    pub fn divided_steps(&self, pass: Pass) -> usize {
        self.depth.min(match (pass, self.channels) {
            (Pass::Backward, _) => 1,
            (_, 2) => 4,
            (_, 3 | 4) => 3,
            _ => 2,
        })
    }

    /// Where each vector of a block stands, listed in the order of the output.
    pub fn positions(&self) -> Result<Vec<u32>> {
        let mut positions: Vec<u32> = memory::zeros(&[self.block_len()], super::WORKING)?;
        let whole = self.tail.max(1);
        positions.iter_mut().zip(0..self.ends[whole]).for_each(|(position, at)| *position = at);
        for level in whole + 1..=self.depth {
            let (parents, own) = positions.split_at_mut(self.level(level).start);
            let parents = &parents[self.level(level - 1)];
            for (own, letter) in own.chunks_exact_mut(parents.len()).zip(0..self.channels as u32) {
                for (position, parent) in own.iter_mut().zip(parents) {
                    *position = self.ends[level - 1]
                        + (parent - self.ends[level - 2]) * self.channels as u32
                        + letter;
                }
            }
        }
        Ok(positions)
    }

    /// The vectors of one block.
    pub fn block_len(&self) -> usize {
        self.ends[self.depth] as usize
    }

    /// A rough count of the cycles that one segment takes, for all lanes together.
    pub fn cycles(&self, lanes: usize) -> f64 {
        let level_cycles = |level: usize| {
            let sums = (self.level(level).len() * (self.depth - level + 1)) as f64;
            sums * if level <= self.tail { 3.0 } else { 0.6 }
        };
        let gathering = self.channels * if self.tail == 0 { 2 * lanes } else { 1 };
        self.blocks as f64 * (1..=self.depth).map(level_cycles).sum::<f64>() + gathering as f64
    }
}
