//! Exact optimal transport under `d_N`, by the network simplex method.

mod tree;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::tree::Tree;
use super::distance_matrix;
use crate::error::ensure;
use crate::{Context, Events, Result, dispatch};

/// The most sequences on a side. The matrix alone is then 20 GB.
pub const MAX_SEQUENCES: usize = 50_000;

/// A reduced cost above minus this share of the largest potential is rounding.
const TOLERANCE: f64 = 1e-13;

/// The Wasserstein-1 distance between two samples, each sequence of a sample weighing the same.
/// It is not divided by the squared horizon.
pub fn wasserstein(context: &Context, first: &Events, second: &Events) -> Result<f64> {
    weighted_wasserstein(context, first, &vec![1; first.count()], second)
}

/// The same where each sequence of `first` counts `weights` times, at least once.
pub(super) fn weighted_wasserstein(
    context: &Context,
    first: &Events,
    weights: &[u32],
    second: &Events,
) -> Result<f64> {
    let (rows, columns) = (first.count(), second.count());
    ensure!(TooLarge: rows.max(columns) <= MAX_SEQUENCES,
        "exact W1 takes at most {MAX_SEQUENCES} sequences a side, not {rows} and {columns}");
    let costs = distance_matrix(context, first, second)?;
    let costs = costs.as_slice().expect("row-major");
    ensure!(
        costs.iter().all(|cost| cost.is_finite()),
        "the distances overflow: use a larger unit of time"
    );
    dispatch!(context.level(), simd => solve(simd, context, costs, weights, &vec![1; columns]))
}

#[simd]
fn solve<S: Simd>(
    simd: S,
    context: &Context,
    costs: &[f64],
    row_weights: &[u32],
    column_weights: &[u32],
) -> Result<f64> {
    let (rows, columns) = (row_weights.len(), column_weights.len());
    let mut tree = Tree::greedy(row_weights, column_weights, |row, closed| {
        cheapest(simd, &costs[row * columns..][..columns], closed).0
    });
    loop {
        let tolerance = TOLERANCE * tree.refresh(costs);
        let mut is_optimal = true;
        for row in 0..rows {
            context.check()?;
            let (column, cost) =
                cheapest(simd, &costs[row * columns..][..columns], tree.column_potentials());
            let reduced = cost - tree.potential(row);
            if reduced < -tolerance {
                tree.pivot(row, column, reduced);
                is_optimal = false;
            }
        }
        if is_optimal {
            return Ok(tree.mean_cost(costs));
        }
    }
}

/// The place and the value of the least `costs[j] + potentials[j]`.
#[simd]
fn cheapest<S: Simd>(simd: S, costs: &[f64], potentials: &[f64]) -> (usize, f64) {
    let lanes = S::f64s::LEN;
    let run = 4 * lanes;
    let (mut least, mut least_run) =
        (S::f64s::splat(simd, f64::INFINITY), S::f64s::splat(simd, 0.0));
    let mut place = S::f64s::splat(simd, 0.0);
    for (costs, potentials) in costs.chunks_exact(run).zip(potentials.chunks_exact(run)) {
        let mut low = least;
        for (costs, potentials) in
            costs.chunks_exact(lanes).zip(potentials.chunks_exact(lanes)).rev()
        {
            low =
                (S::f64s::from_slice(simd, costs) + S::f64s::from_slice(simd, potentials)).min(low);
        }
        least_run = low.simd_lt(least).select(place, least_run);
        (least, place) = (low, place + run as f64);
    }
    let value = least.reduce_min();
    let start = least.simd_eq(value).select(least_run, place).reduce_min() as usize;
    let rest = costs.len() / run * run;
    let mut best = (0, f64::INFINITY);
    for column in (start..(start + run).min(rest)).chain(rest..costs.len()) {
        if costs[column] + potentials[column] < best.1 {
            best = (column, costs[column] + potentials[column]);
        }
    }
    best
}
