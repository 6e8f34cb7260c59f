//! The energy distance under `d_N`, with no matrix.
//!
//! `d_N` is a sum over positions, and so is the energy. At one position it is an integral of the
//! two empirical distribution functions, which one sort gives.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::error::ensure;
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
    _: S,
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
            energy += integral(sorter.sort(column, time_of)?, sizes, horizon);
        }
    }
    Ok(energy)
}

/// The integral of `2 ((F - G)² - F (1 - F) / (n - 1) - G (1 - G) / (m - 1))` up to the horizon.
#[inline(always)]
fn integral(sorted: &[u64], sizes: [usize; 2], horizon: f64) -> f64 {
    const RUN: usize = 8;
    let [n, m] = sizes.map(|size| size as f64);
    let (step_f, step_g, bias_f, bias_g) = (1.0 / n, 1.0 / m, 1.0 / (n - 1.0), 1.0 / (m - 1.0));
    let height = |seen: i64, seconds: i64| {
        let (f, g) = ((seen - seconds) as f64 * step_f, seconds as f64 * step_g);
        (f - g) * (f - g) - f * (1.0 - f) * bias_f - g * (1.0 - g) * bias_g
    };
    let (mut sums, mut seconds, mut seen) = ([0.0; RUN], 0, 0);
    for (run, next) in sorted.as_chunks::<RUN>().0.iter().zip(sorted[1..].as_chunks::<RUN>().0) {
        let mut counts = [0; RUN];
        for (count, key) in counts.iter_mut().zip(run) {
            seconds += (key & 1) as i64;
            *count = seconds;
        }
        for lane in 0..RUN {
            let width = time_of(next[lane]) - time_of(run[lane]);
            sums[lane] += width * height((seen + lane + 1) as i64, counts[lane]);
        }
        seen += RUN;
    }
    for at in seen..sorted.len() {
        seconds += (sorted[at] & 1) as i64;
        let width = sorted.get(at + 1).map_or(horizon, |&next| time_of(next)) - time_of(sorted[at]);
        sums[0] += width * height(at as i64 + 1, seconds);
    }
    2.0 * sums.iter().sum::<f64>()
}
