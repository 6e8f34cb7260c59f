//! The inner loops: Horner's rule for one word, or one small subtree of words, over many segments.
//!
//! A word `w` is its parent `p` with one more letter in front. For a segment whose increment in
//! that letter is `Δ`, the word's partial sums are `H_w[r] = S_w + H_p[r + 1] Δ / (r + 1)`, and
//! `H_w[0]` is its new value. A stream holds `H[1..]` for each segment, one row a segment.

#![allow(clippy::needless_range_loop, reason = "constant indices keep arrays in registers")]

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::steps::{Step, Steps};
use crate::signature::Real;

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

/// Evaluates `$body` with `$count` as a constant where it is small, so that loops over it unroll.
macro_rules! unrolled {
    ($count:ident => $body:expr) => {
        unrolled!($count => $body; 1 2 3 4 5 6 7)
    };
    ($count:ident => $body:expr; $($small:literal)+) => {
        match $count {
            $($small => {
                let $count = $small;
                $body
            })+
            _ => $body,
        }
    };
}
pub(in crate::signature) use unrolled;

/// Advances a word with a level under it for each of `shares`, and writes its stream. With `UNDO` it takes the
/// segments off instead, and writes the stream that they had.
#[simd]
pub fn word<S: Simd, V: SimdFloat<S, Element: Real>, O: Step<S, V>, const UNDO: bool>(
    simd: S,
    feed: Feed<V, O>,
    shares: &[V::Element],
    value: &mut V,
    stream: &mut [V],
) {
    let (below, mut sum) = (shares.len(), *value);
    unrolled!(below => {
        let parents = feed.stream.chunks_exact(below + 1);
        let (segments, mut written) = (parents.len(), 0);
        let (steps, shares) = (feed.steps.grid::<1>(segments, 1), &shares[..below]);
        for (segment, parent) in (0..segments).zip(parents) {
            let step: V = steps.get(segment, 0)[0].simd_into(simd);
            if UNDO {
                sum = (-parent[0]).mul_add(step, sum);
            }
            let partials = &mut stream[written..written + below];
            for r in 0..below {
                partials[r] = parent[r + 1].mul_add(step * shares[r], sum);
            }
            written += below;
            if !UNDO {
                sum = parent[0].mul_add(step, sum);
            }
        }
    });
    *value = sum;
}

/// The values of a word and of the one to three levels under it, with `A`, `B` and `C` letters.
pub struct Subtree<V, const A: usize, const B: usize, const C: usize> {
    pub root: V,
    pub first: [V; A],
    pub second: [[V; A]; B],
    pub third: [[[V; A]; B]; C],
}

/// Advances a subtree that ends at the top level, with all its values in registers. Its first
/// level has the `A` letters from that of `steps` on.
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
    let parents = feed.stream.chunks_exact(below + 1);
    let segments = parents.len();
    let (own, firsts) =
        (feed.steps.grid::<1>(segments, below + 1), steps.grid::<A>(segments, below));
    let laters = steps.at_letter(0).grid::<B>(segments, below);
    for (segment, parent) in (0..segments).zip(parents) {
        let mut root = [values.root; 4];
        for r in 0..below + 1 {
            root[r] = parent[r].mul_add(own.get(segment, r)[0], values.root);
        }
        values.root = root[0];
        let (whole, halves) = (laters.get(segment, 0), laters.get(segment, 1.min(below - 1)));
        // Where the first level has all letters, its steps are those of the later ones.
        let step = |a: usize, r: usize| {
            if A == B { laters.get(segment, r)[a] } else { firsts.get(segment, r)[a] }
        };
        let mut first = [values.first; 2];
        for a in 0..A {
            if B > 0 {
                first[0][a] = root[2].mul_add(step(a, 1), first[0][a]);
            }
            if C > 0 {
                first[1][a] = root[3].mul_add(step(a, 2), first[1][a]);
            }
            values.first[a] = root[1].mul_add(step(a, 0), values.first[a]);
        }
        // In this order each step is done with before the next is loaded, which spares registers.
        for b in 0..B {
            for a in 0..A {
                let second = first[1][a].mul_add(halves[b], values.second[b][a]);
                values.second[b][a] = first[0][a].mul_add(whole[b], values.second[b][a]);
                for c in 0..C {
                    values.third[c][b][a] = second.mul_add(whole[c], values.third[c][b][a]);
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
    let (letters, letter) = (pulls.letters, pulls.letter);
    unrolled!(below => {
        let rows = feed.stream.chunks_exact(below + 1).zip(pulls.stream.chunks_exact_mut(below + 1));
        let (segments, shares) = (rows.len(), &shares[..below]);
        let steps = feed.steps.grid::<1>(segments, 1);
        for (segment, (parent, to_parent)) in (0..segments).zip(rows) {
            let step: V = steps.get(segment, 0)[0].simd_into(simd);
            let home = &mut pulls.steps[segment * letters + letter];
            let mut to_step = sum.mul_add(parent[0], *home);
            to_parent[0] = sum.mul_add(step, to_parent[0]);
            let (pulled, mut gained) = (&pulled[segment * below..][..below], V::splat(simd, num_traits::zero()));
            for r in 0..below {
                let pull = pulled[r] * shares[r];
                to_step = pull.mul_add(parent[r + 1], to_step);
                to_parent[r + 1] = pull.mul_add(step, to_parent[r + 1]);
                gained += pulled[r];
            }
            sum += gained;
            *home = to_step;
        }
    });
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
    let rows = feed.stream.as_chunks::<2>().0.iter().zip(pulls.stream.as_chunks_mut::<2>().0);
    let (segments, letters, letter) = (rows.len(), pulls.letters, pulls.letter);
    let (own, grid) = (feed.steps.grid::<1>(segments, 1), steps.grid::<A>(segments, 1));
    let mut later = &mut *pulls.steps;
    for (segment, (parent, to_parent)) in (0..segments).zip(rows) {
        let to_steps;
        (to_steps, later) = later.split_at_mut(letters);
        let step: V = own.get(segment, 0)[0].simd_into(value.token());
        let half_step = step * half;
        value = (-parent[0]).mul_add(step, value);
        let partial = parent[1].mul_add(half_step, value);
        let leaf_steps = grid.get(segment, 0);
        let to_leaves = &mut to_steps[steps.letter..steps.letter + A];
        let mut pull = leaves[0] * leaf_steps[0].simd_into(value.token());
        for a in 0..A {
            if a > 0 {
                pull = leaves[a].mul_add(leaf_steps[a], pull);
            }
            to_leaves[a] = leaves[a].mul_add(partial, to_leaves[a]);
        }
        let to_step = gradient.mul_add(parent[0], to_steps[letter]);
        to_steps[letter] = (pull * half).mul_add(parent[1], to_step);
        to_parent[0] = gradient.mul_add(step, to_parent[0]);
        to_parent[1] = pull.mul_add(half_step, to_parent[1]);
        gradient += pull;
    }
    (value, gradient)
}
