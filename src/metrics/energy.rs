//! The energy distance under `d_N`, with no matrix.
//!
//! `d_N` is a sum over positions, and so is the energy. At one position it is an integral of the
//! two empirical distribution functions, which one sort gives.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use fearless_simd_macros::simd;

use crate::error::ensure;
use crate::simd::wide::{LANES, Wide};
use crate::sort::TimeSorter;
use crate::{Context, Events, Result, dispatch, memory};

/// The positions that share a cache line of times are gathered together.
const POSITIONS_AT_ONCE: usize = 8;

/// A task has at least this many events.
const TASK_EVENTS: usize = 1 << 15;

/// The unbiased energy distance, which may be negative. It is not divided by the squared horizon.
pub fn energy_distance(context: &Context, first: &Events, second: &Events) -> Result<f64> {
    let horizon = first.shared_horizon(second)?;
    let sizes = [first.count(), second.count()];
    ensure!(Undefined: sizes[0] > 1 && sizes[1] > 1,
        "the energy distance needs two sequences on each side, not {} and {}", sizes[0], sizes[1]);
    let mut pool = Vec::new();
    memory::reserve(&mut pool, sizes[0] + sizes[1], "the energy distance")?;
    for (side, events) in [(0, first), (1, second)] {
        pool.extend(events.iter().map(|sequence| (sequence.times, side)));
    }
    // Longest first, so that the sequences that reach a position are a prefix.
    pool.sort_unstable_by_key(|(times, _)| std::cmp::Reverse(times.len()));
    let (mut tasks, mut position) = (Vec::new(), 0);
    while position < pool[0].0.len() {
        let len = (TASK_EVENTS / reaching(&pool, position).len())
            .max(1)
            .next_multiple_of(POSITIONS_AT_ONCE);
        tasks.push(position..(position + len).min(pool[0].0.len()));
        position += len;
    }
    let parts = context.map(tasks, |positions| {
        dispatch!(context.level(), simd => positions_energy(simd, &pool, positions, sizes, horizon))
    })?;
    Ok(parts.iter().fold(0.0, |sum, part| sum + part))
}

/// The times of a sequence, and 0 or 1 for its sample.
type Member<'a> = (&'a [f64], u64);

fn reaching<'a, 'b>(pool: &'a [Member<'b>], position: usize) -> &'a [Member<'b>] {
    &pool[..pool.partition_point(|(times, _)| times.len() > position)]
}

/// Times are not negative, so shifting the sign out leaves room for the side and keeps the order.
#[inline(always)]
fn time_of(key: u64) -> f64 {
    f64::from_bits(key >> 1)
}

#[simd]
fn positions_energy<S: Simd>(
    simd: S,
    pool: &[Member],
    positions: Range<usize>,
    sizes: [usize; 2],
    horizon: f64,
) -> Result<f64> {
    let height = reaching(pool, positions.start).len();
    let mut keys: Vec<u64> = memory::zeros(&[POSITIONS_AT_ONCE, height], "the energy distance")?;
    let mut sorter = TimeSorter::default();
    let mut energy = 0.0;
    for start in positions.clone().step_by(POSITIONS_AT_ONCE) {
        for (row, &(times, side)) in reaching(pool, start).iter().enumerate() {
            for (column, time) in times[start..].iter().take(POSITIONS_AT_ONCE).enumerate() {
                keys[column * height + row] = time.to_bits() << 1 | side;
            }
        }
        for (position, column) in (start..positions.end).zip(keys.chunks_exact_mut(height)) {
            let column = &mut column[..reaching(pool, position).len()];
            energy += integral(simd, sorter.sort(column, time_of)?, sizes, horizon);
        }
    }
    Ok(energy)
}

/// The integral of `2 ((F - G)² - F (1 - F) / (n - 1) - G (1 - G) / (m - 1))` up to the horizon.
#[inline(always)]
fn integral<S: Simd>(simd: S, sorted: &[u64], sizes: [usize; 2], horizon: f64) -> f64 {
    // A count is kept in the low bits of this number, since AVX2 cannot convert 64-bit integers.
    const WHOLE: f64 = (1u64 << 52) as f64;
    let [n, m] = sizes.map(|size| size as f64);
    let (step_f, step_g, bias_f, bias_g) = (1.0 / n, 1.0 / m, 1.0 / (n - 1.0), 1.0 / (m - 1.0));
    let (mut sums, mut seconds) = (Wide::splat(simd, 0.0), WHOLE.to_bits());
    let mut seen = Wide::from_fn(simd, |lane| (lane + 1) as f64);
    let (runs, mut last) = ((sorted.len() - 1) / LANES, [horizon.to_bits() << 1; LANES + 1]);
    last[..sorted.len() - runs * LANES].copy_from_slice(&sorted[runs * LANES..]);
    for run in 0..runs + 1 {
        let keys = if run < runs { &sorted[run * LANES..][..LANES + 1] } else { &last[..] };
        let counts = u64x8::from_fn(simd, |lane| {
            seconds += keys[lane] & 1;
            seconds
        });
        let counts = counts.bitcast::<Wide<S>>() - WHOLE;
        let (f, g) = ((seen - counts) * step_f, counts * step_g);
        let bias = f * f.mul_add(bias_f, -bias_f) + g * g.mul_add(bias_g, -bias_g);
        let from: Wide<S> = (u64x8::from_slice(simd, &keys[..LANES]) >> 1).bitcast();
        let to: Wide<S> = (u64x8::from_slice(simd, &keys[1..]) >> 1).bitcast();
        sums = (to - from).mul_add((f - g) * (f - g) + bias, sums);
        seen += LANES as f64;
    }
    2.0 * sums.reduce_sum()
}
