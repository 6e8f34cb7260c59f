//! The log-signature, as a straight-line program over the terms of a signature.
//!
//! With `x` the signature less 1, `P_m = x (a_m + P_{m+1})` and `a_m = (-1)^(m+1) / m`, the
//! logarithm is `P_1`. The program works out only the entries that the Lyndon words need. For
//! brackets it also solves the triangular system from words to brackets as it goes.

use std::collections::HashMap;
use std::convert::identity;
use std::ops::{Add, Mul};

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::engine::{clear, filled};
use super::{Real, Shape, lanes, lyndon};
use crate::error::ensure;
use crate::{Result, memory};

/// The most terms in the signature behind a log-signature.
const MAX_TERMS: usize = 1 << 24;

/// A bracket of `k` letters expands to `2^(k-1)` words. This bounds their sum.
const MAX_EXPANSION: f64 = (1u64 << 28) as f64;

/// Fewer rows than this are not worth moving into lanes.
const FEWEST_IN_LANES: usize = 3;

/// The slots are the signature, then the result, then constants and steps in between.
#[derive(Debug)]
pub(super) struct Logarithm {
    /// The position in the signature of each entry's word.
    pub words: Vec<u32>,
    terms: usize,
    slots: usize,
    constants: Vec<(u32, f64)>,
    /// Each step sets a slot to a sum of so many products of two slots.
    steps: Vec<(u32, u32)>,
    products: Vec<[u32; 2]>,
}

struct Builder<'a> {
    shape: &'a Shape,
    program: Logarithm,
    constants: HashMap<u64, u32>,
    /// The slot of `P_m` at a word, by `m` and the word's position.
    known: HashMap<(usize, usize), u32>,
}

impl Builder<'_> {
    fn new_slot(&mut self) -> u32 {
        self.program.slots += 1;
        self.program.slots as u32 - 1
    }

    fn constant(&mut self, value: f64) -> u32 {
        self.constants.get(&value.to_bits()).copied().unwrap_or_else(|| {
            let slot = self.new_slot();
            self.program.constants.push((slot, value));
            self.constants.insert(value.to_bits(), slot);
            slot
        })
    }

    fn step(&mut self, slot: u32, products: Vec<[u32; 2]>) {
        self.program.steps.push((slot, products.len() as u32));
        self.program.products.extend(products);
    }

    /// The products whose sum is `P_m` at `word`.
    fn products(&mut self, m: usize, word: &[usize]) -> Vec<[u32; 2]> {
        let coefficient = self.constant(if m % 2 == 1 { 1.0 } else { -1.0 } / m as f64);
        let mut products = vec![[self.shape.index(word) as u32, coefficient]];
        for split in 1..word.len() {
            products.push([
                self.shape.index(&word[..split]) as u32,
                self.partial(m + 1, &word[split..]),
            ]);
        }
        products
    }

    fn partial(&mut self, m: usize, word: &[usize]) -> u32 {
        let key = (m, self.shape.index(word));
        self.known.get(&key).copied().unwrap_or_else(|| {
            let (products, slot) = (self.products(m, word), self.new_slot());
            self.step(slot, products);
            self.known.insert(key, slot);
            slot
        })
    }
}

/// For each Lyndon word, the earlier brackets in which it occurs, and with which coefficient.
fn occurrences(shape: &Shape, words: &[u32]) -> Result<Vec<Vec<(usize, i64)>>> {
    let size: f64 =
        words.iter().map(|&index| 2f64.powi(shape.word(index as usize).len() as i32 - 1)).sum();
    ensure!(TooLarge: size <= MAX_EXPANSION,
        "the brackets of depth {} on {} channels are too many to expand: use Lyndon words", shape.depth(), shape.channels());
    let mut is_lyndon: Vec<bool> = memory::zeros(&[shape.terms()], "the Lyndon words")?;
    words.iter().for_each(|&index| is_lyndon[index as usize] = true);
    let entry_of = |index: usize| words.partition_point(|&other| (other as usize) < index);
    let (mut expansions, mut found) = (Vec::new(), vec![Vec::new(); words.len()]);
    for (entry, &index) in words.iter().enumerate() {
        let word = shape.word(index as usize);
        let start = shape.level(word.len()).start;
        // A bracket of the top level is part of no other, so only its Lyndon words matter.
        let keep = |place: u32| word.len() < shape.depth() || is_lyndon[start + place as usize];
        let side = |part: &[usize]| {
            (&expansions[entry_of(shape.index(part))], shape.level(part.len()).len())
        };
        let expansion = match word.split_at(if word.len() > 1 { lyndon::split(&word) } else { 0 }) {
            ([], _) => vec![(index, 1)],
            (left, right) => lyndon::bracket(side(left), side(right), keep),
        };
        for &(place, coefficient) in
            expansion[1..].iter().filter(|term| is_lyndon[start + term.0 as usize])
        {
            found[entry_of(start + place as usize)].push((entry, coefficient));
        }
        expansions.push(if word.len() < shape.depth() { expansion } else { Vec::new() });
    }
    Ok(found)
}

impl Logarithm {
    pub fn new(shape: &Shape, in_brackets: bool) -> Result<Self> {
        let terms = shape.terms();
        ensure!(TooLarge: terms <= MAX_TERMS, "a log-signature takes a signature of at most {MAX_TERMS} terms, not {terms}");
        let words = lyndon::indices(shape);
        let earlier = if in_brackets { occurrences(shape, &words)? } else { Vec::new() };
        let slots = terms + words.len();
        let program = Self {
            words: Vec::new(),
            terms,
            slots,
            constants: Vec::new(),
            steps: Vec::new(),
            products: Vec::new(),
        };
        let mut builder =
            Builder { shape, program, constants: HashMap::new(), known: HashMap::new() };
        for (entry, &index) in words.iter().enumerate() {
            let mut products = builder.products(1, &shape.word(index as usize));
            for &(other, coefficient) in earlier.get(entry).into_iter().flatten() {
                products.push([(terms + other) as u32, builder.constant(-coefficient as f64)]);
            }
            builder.step((terms + entry) as u32, products);
        }
        Ok(Self { words, ..builder.program })
    }

    /// Room for [`Self::forward_one`].
    pub fn slots<F: Real>(&self) -> Result<Vec<F>> {
        let mut slots = memory::zeros(&[self.slots], "the log-signature")?;
        self.constants.iter().for_each(|&(slot, value)| slots[slot as usize] = F::of(value));
        Ok(slots)
    }

    #[inline(always)]
    fn lane_slots<S: Simd, F: Real>(&self, simd: S) -> Result<Vec<F::Native<S>>> {
        let mut slots = filled(simd, self.slots, F::zero())?;
        for &(slot, value) in &self.constants {
            slots[slot as usize] = F::Native::<S>::splat(simd, F::of(value));
        }
        Ok(slots)
    }

    fn results(&self) -> std::ops::Range<usize> {
        self.terms..self.terms + self.words.len()
    }

    #[inline(always)]
    fn run<T: Copy + Add<Output = T> + Mul<Output = T>>(&self, slots: &mut [T]) {
        let mut products = &self.products[..];
        for &(slot, count) in &self.steps {
            let own;
            (own, products) = products.split_at(count as usize);
            let mut sum = slots[own[0][0] as usize] * slots[own[0][1] as usize];
            for &[a, b] in &own[1..] {
                sum = sum + slots[a as usize] * slots[b as usize];
            }
            slots[slot as usize] = sum;
        }
    }

    #[inline(always)]
    fn run_backward<T: Copy + Add<Output = T> + Mul<Output = T>>(
        &self,
        slots: &[T],
        pulls: &mut [T],
    ) {
        let mut products = &self.products[..];
        for &(slot, count) in self.steps.iter().rev() {
            let own;
            (products, own) = products.split_at(products.len() - count as usize);
            let pull = pulls[slot as usize];
            for &[a, b] in own {
                pulls[a as usize] = pulls[a as usize] + pull * slots[b as usize];
                pulls[b as usize] = pulls[b as usize] + pull * slots[a as usize];
            }
        }
    }

    /// The logarithm of the signature that stands at the start of `slots`.
    pub fn forward_one<'a, F: Real>(&self, slots: &'a mut [F]) -> &'a [F] {
        self.run(slots);
        &slots[self.results()]
    }

    /// Writes the logarithm of each row of `signatures`.
    #[simd]
    pub fn forward<S: Simd, F: Real>(
        &self,
        simd: S,
        signatures: &[F],
        out: &mut [F],
    ) -> Result<()> {
        let rows: Vec<&[F]> = signatures.chunks_exact(self.terms).collect();
        let mut outs: Vec<&mut [F]> = out.chunks_exact_mut(self.words.len()).collect();
        if rows.len() < FEWEST_IN_LANES {
            let mut slots = self.slots()?;
            for (row, out) in rows.iter().zip(outs) {
                slots[..self.terms].copy_from_slice(row);
                out.copy_from_slice(self.forward_one(&mut slots));
            }
            return Ok(());
        }
        let (mut slots, width) = (self.lane_slots::<S, F>(simd)?, F::Native::<S>::LEN);
        for (rows, outs) in rows.chunks(width).zip(outs.chunks_mut(width)) {
            lanes::gather(simd, rows, &mut slots[..self.terms], identity);
            self.run(&mut slots);
            lanes::scatter(simd, &slots[self.results()], outs, identity);
        }
        Ok(())
    }

    /// Replaces each row of `signatures` by the gradient by it, given that by its logarithm.
    #[simd]
    pub fn backward<S: Simd, F: Real>(
        &self,
        simd: S,
        signatures: &mut [F],
        pulls: &[F],
    ) -> Result<()> {
        let mut rows: Vec<&mut [F]> = signatures.chunks_exact_mut(self.terms).collect();
        let pulls: Vec<&[F]> = pulls.chunks_exact(self.words.len()).collect();
        if rows.len() < FEWEST_IN_LANES {
            let mut slots = self.slots()?;
            for (row, pull) in rows.into_iter().zip(pulls) {
                let mut slot_pulls = memory::zeros(&[self.slots], "the log-signature")?;
                slots[..self.terms].copy_from_slice(row);
                slot_pulls[self.results()].copy_from_slice(pull);
                self.run(&mut slots);
                self.run_backward(&slots, &mut slot_pulls);
                row.copy_from_slice(&slot_pulls[..self.terms]);
            }
            return Ok(());
        }
        let (mut slots, width) = (self.lane_slots::<S, F>(simd)?, F::Native::<S>::LEN);
        let mut slot_pulls = filled(simd, self.slots, F::zero())?;
        for (rows, pulls) in rows.chunks_mut(width).zip(pulls.chunks(width)) {
            lanes::gather(
                simd,
                &rows.iter().map(|row| &**row).collect::<Vec<_>>(),
                &mut slots[..self.terms],
                identity,
            );
            clear(simd, &mut slot_pulls);
            lanes::gather(simd, pulls, &mut slot_pulls[self.results()], identity);
            self.run(&mut slots);
            self.run_backward(&slots, &mut slot_pulls);
            lanes::scatter(simd, &slot_pulls[..self.terms], rows, identity);
        }
        Ok(())
    }
}
