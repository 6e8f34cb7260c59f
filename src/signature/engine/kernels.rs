//! The inner loops: Horner's rule for one word, or one small subtree of words, over many segments.
//!
//! A word `w` is its parent `p` with one more letter in front. For a segment whose increment in
//! that letter is `Δ`, the word's partial sums are `H_w[r] = S_w + H_p[r + 1] Δ / (r + 1)`, and
//! `H_w[0]` is its new value. A stream holds `H[1..]` for each segment, one row a segment.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::signature::Real;

/// An increment: one for each lane, or one number for all.
pub trait Step<S: Simd, V>: Copy + SimdInto<V, S> {}
impl<S: Simd, V, T: Copy + SimdInto<V, S>> Step<S, V> for T {}

/// A table of `Δ / (r + 1)`, indexed by segment, `r` and letter, seen from one letter on.
#[derive(Clone, Copy)]
pub struct Steps<'a, D> {
    pub table: &'a [D],
    pub row_len: usize,
    pub letters: usize,
    pub letter: usize,
}

impl<'a, D: Copy> Steps<'a, D> {
    #[inline(always)]
    pub fn at_letter(self, letter: usize) -> Self {
        Self { letter, ..self }
    }

    #[inline(always)]
    fn rows(&self) -> std::slice::ChunksExact<'a, D> {
        self.table.chunks_exact(self.row_len)
    }

    /// The steps of `N` letters in `row`.
    #[inline(always)]
    fn get<const N: usize>(&self, row: &'a [D], r: usize) -> &'a [D; N] {
        let steps = if N == 0 { &[] } else { &row[r * self.letters + self.letter..] };
        steps.first_chunk().expect("rows are padded to the widest kernel")
    }
}

/// What a word reads: its parent's stream, and the steps of its own letter.
#[derive(Clone, Copy)]
pub struct Feed<'a, V, O> {
    pub stream: &'a [V],
    pub steps: Steps<'a, O>,
}

/// Where a word adds its gradients: its parent's stream, and a column of rows of increments.
pub struct Pulls<'a, V> {
    pub stream: &'a mut [V],
    pub steps: &'a mut [V],
    pub letters: usize,
    pub letter: usize,
}

/// Advances a word with `below` levels under it, and writes its stream. With `UNDO` it takes the
/// segments off instead, and writes the stream that they had.
#[simd]
pub fn word<S: Simd, V: SimdFloat<S>, O: Step<S, V>, const UNDO: bool>(
    simd: S,
    feed: Feed<V, O>,
    below: usize,
    value: &mut V,
    stream: &mut [V],
) {
    let mut sum = *value;
    let mut written = 0;
    for (parent, row) in feed.stream.chunks_exact(below + 1).zip(feed.steps.rows()) {
        let [step] = *feed.steps.get(row, 0);
        if UNDO {
            sum = (-parent[0]).mul_add(step, sum);
        }
        for (r, partial) in (1..).zip(&mut stream[written..written + below]) {
            *partial = parent[r].mul_add(row[r * feed.steps.letters + feed.steps.letter], sum);
        }
        written += below;
        if !UNDO {
            sum = parent[0].mul_add(step.simd_into(simd), sum);
        }
    }
    *value = sum;
}

/// The values of a word and of the one to three levels under it, with `A`, `B` and `C` letters.
pub struct Subtree<V, const A: usize, const B: usize, const C: usize> {
    pub root: V,
    pub first: [V; A],
    pub second: [[V; A]; B],
    pub third: [[[V; A]; B]; C],
}

/// Advances a subtree that ends at the top level, with all its values in registers.
#[inline(always)]
pub fn subtree<S, V, O, D, const A: usize, const B: usize, const C: usize>(
    feed: Feed<V, O>,
    steps: Steps<D>,
    values: &mut Subtree<V, A, B, C>,
) where
    S: Simd,
    V: SimdFloat<S>,
    O: Step<S, V>,
    D: Step<S, V>,
{
    let below = 1 + usize::from(B > 0) + usize::from(C > 0);
    let rows = feed.steps.rows().zip(steps.rows());
    for (parent, (own_row, row)) in feed.stream.chunks_exact(below + 1).zip(rows) {
        let mut root = [values.root; 4];
        for r in 0..=below {
            root[r] = parent[r].mul_add(feed.steps.get::<1>(own_row, r)[0], values.root);
        }
        values.root = root[0];
        let (whole, halves, thirds) =
            (steps.get::<A>(row, 0), steps.get::<B>(row, 1), steps.get::<C>(row, 2));
        for a in 0..A {
            let mut first = [values.first[a]; 3];
            if B > 0 {
                first[1] = root[2].mul_add(halves[a], first[1]);
            }
            if C > 0 {
                first[2] = root[3].mul_add(thirds[a], first[2]);
            }
            values.first[a] = root[1].mul_add(whole[a], first[0]);
            for b in 0..B {
                let second = first[2].mul_add(halves[b], values.second[b][a]);
                values.second[b][a] = first[1].mul_add(whole[b], values.second[b][a]);
                for (third, &step) in values.third.iter_mut().zip(whole) {
                    third[b][a] = second.mul_add(step, third[b][a]);
                }
            }
        }
    }
}

/// Passes the gradient of a word's stream, `pulled`, on to its parent and its letter.
#[simd]
pub fn word_backward<S: Simd, V: SimdFloat<S, Element: Real>, O: Step<S, V>>(
    simd: S,
    feed: Feed<V, O>,
    shares: &[V::Element],
    gradient: &mut V,
    pulled: &[V],
    pulls: &mut Pulls<V>,
) {
    let below = shares.len();
    let mut sum = *gradient;
    let mut read = 0;
    let inputs = feed.stream.chunks_exact(below + 1).zip(feed.steps.rows());
    let outputs =
        pulls.stream.chunks_exact_mut(below + 1).zip(pulls.steps.chunks_exact_mut(pulls.letters));
    for ((parent, row), (to_parent, to_steps)) in inputs.zip(outputs) {
        let step: V = feed.steps.get::<1>(row, 0)[0].simd_into(simd);
        let mut to_step = sum.mul_add(parent[0], to_steps[pulls.letter]);
        to_parent[0] = sum.mul_add(step, to_parent[0]);
        let mut gained = V::splat(simd, num_traits::zero());
        for ((r, &pull), &share) in (1..).zip(&pulled[read..read + below]).zip(shares) {
            to_step = (pull * share).mul_add(parent[r], to_step);
            to_parent[r] = (pull * share).mul_add(step, to_parent[r]);
            gained += pull;
        }
        read += below;
        sum += gained;
        to_steps[pulls.letter] = to_step;
    }
    *gradient = sum;
}

/// Undoes a word whose children are at the top level, and passes on the gradients of all of them.
///
/// Returns the word's value and gradient before the segments.
#[inline(always)]
pub fn fan_backward<S, V, O, D, const A: usize>(
    feed: Feed<V, O>,
    steps: Steps<D>,
    (mut value, mut gradient): (V, V),
    leaves: [V; A],
    pulls: &mut Pulls<V>,
) -> (V, V)
where
    S: Simd,
    V: SimdFloat<S, Element: Real>,
    O: Step<S, V>,
    D: Step<S, V>,
{
    let half = V::Element::of(0.5);
    let inputs = feed.stream.chunks_exact(2).zip(feed.steps.rows().zip(steps.rows()));
    let outputs = pulls.stream.chunks_exact_mut(2).zip(pulls.steps.chunks_exact_mut(pulls.letters));
    for ((parent, (own_row, row)), (to_parent, to_steps)) in inputs.zip(outputs) {
        let step: V = feed.steps.get::<1>(own_row, 0)[0].simd_into(value.token());
        let half_step = step * half;
        value = (-parent[0]).mul_add(step, value);
        let partial = parent[1].mul_add(half_step, value);
        let leaf_steps = steps.get::<A>(row, 0);
        let to_leaves = &mut to_steps[steps.letter..steps.letter + A];
        let mut pull = leaves[0] * leaf_steps[0].simd_into(value.token());
        for a in 0..A {
            if a > 0 {
                pull = leaves[a].mul_add(leaf_steps[a], pull);
            }
            to_leaves[a] = leaves[a].mul_add(partial, to_leaves[a]);
        }
        let to_step = gradient.mul_add(parent[0], to_steps[pulls.letter]);
        to_steps[pulls.letter] = (pull * half).mul_add(parent[1], to_step);
        to_parent[0] = gradient.mul_add(step, to_parent[0]);
        to_parent[1] = pull.mul_add(half_step, to_parent[1]);
        gradient += pull;
    }
    (value, gradient)
}
