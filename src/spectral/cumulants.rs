//! Cumulant tensors, and their orthogonal CP decomposition.

use ndarray::{Array2, ArrayD};

use super::means;
use super::products::{Wanted, centre_rows, lower_triangle, mean_products, pair};
use crate::error::ensure;
use crate::{Context, Result, memory};

const MAX_SWEEPS: usize = 100;
const LEAST_ANGLE: f64 = 1e-8;

/// Samples, and the mean that is taken off each of their channels.
type Centred<'a> = (&'a [f64], &'a [f64]);

/// [`mean_products`] of these features: each [`pair`] of the first set's channels if `has_pairs`, and
/// then the channels of each set.
fn moments(
    context: &Context,
    sets: &[Centred],
    has_pairs: bool,
    wanted: &[Wanted],
) -> Result<Array2<f64>> {
    let size = sets[0].1.len();
    let pairs = if has_pairs { pair(0, size) } else { 0 };
    let features = pairs + sets.len() * size;
    mean_products(context, sets[0].0.len() / size, features, wanted, &|own, rows| {
        let (products, channels) = rows.split_at_mut(pairs);
        for ((samples, centre), rows) in sets.iter().zip(channels.chunks_exact_mut(size)) {
            centre_rows(samples[own.start * size..own.end * size].chunks_exact(size), centre, rows);
        }
        let factors = (0..size).flat_map(|high| (0..=high).map(move |low| (low, high)));
        for (row, (low, high)) in products.iter_mut().zip(factors) {
            let both = channels[low].iter().zip(&channels[high]);
            row[..own.len()].iter_mut().zip(both).for_each(|(home, (a, b))| *home = a * b);
        }
    })
}

/// For each channel `w` of `weights`, the mean of `w · x xᵀ` over the samples `x`, as
/// `[w, channel, channel]`. Both sets have one shape.
pub(super) fn weighted_squares(
    context: &Context,
    samples: Centred,
    weights: Centred,
) -> Result<Array2<f64>> {
    let (size, pairs) = (samples.1.len(), pair(0, samples.1.len()));
    let wanted = Vec::from_iter((0..size).map(|weight| (pairs + size + weight, pairs)));
    let halves = moments(context, &[samples, weights], true, &wanted)?;
    memory::ensure_fits(8.0 * (size as f64).powi(3), "the cumulants")?;
    Ok(Array2::from_shape_fn((size, size * size), |(weight, at)| {
        let (low, high) = sorted(at / size, at % size);
        halves[[weight, pair(low, high)]]
    }))
}

/// The cumulant tensor of order 2, 3 or 4 of `[sample, channel]`, from plain means.
pub fn cumulants(
    context: &Context,
    samples: &[f64],
    channels: usize,
    order: usize,
) -> Result<ArrayD<f64>> {
    ensure!((2..=4).contains(&order), "the order must be 2, 3 or 4, not {order}");
    let (size, means) = (channels, means(context, samples, channels)?);
    memory::ensure_fits(8.0 * (size as f64).powi(order as i32), "the cumulants")?;
    let mut tensor = memory::zeros(&vec![size; order], "the cumulants")?;
    // Only the moments whose channels are in order are worked out: a pair with all pairs below it.
    let (sets, below) = (&[(samples, &means[..])], |channel: usize| pair(0, channel + 1));
    let rows = tensor.chunks_exact_mut(size).enumerate();
    if order == 3 {
        let wanted = Vec::from_iter((0..size).map(|own| (pair(0, size) + own, below(own))));
        let third = moments(context, sets, true, &wanted)?;
        for (at, row) in rows {
            let (low, high) = sorted(at / size, at % size);
            for (k, entry) in row.iter_mut().enumerate() {
                *entry = third[[high.max(k), pair(low.min(k), k.clamp(low, high))]];
            }
        }
        return Ok(ArrayD::from_shape_vec(vec![size; 3], tensor).expect("of that shape"));
    }
    let second = moments(context, sets, false, &lower_triangle(size))?;
    let second = Array2::from_shape_fn((size, size), |(a, b)| second[[a.max(b), a.min(b)]]);
    if order == 2 {
        return Ok(second.into_dyn());
    }
    let uppers = (0..size).flat_map(|c| (c..size).map(move |d| (pair(c, d), below(c))));
    let fourth = moments(context, sets, true, &Vec::from_iter(uppers))?;
    for (at, row) in rows {
        let (i, j) = sorted(at / size / size, at / size % size);
        let (i, j, k) = (i.min(at % size), (at % size).clamp(i, j), j.max(at % size));
        for (l, entry) in row.iter_mut().enumerate() {
            let (a, b, c, d) = (i.min(l), i.max(l).min(j), j.max(l).min(k), k.max(l));
            let gaussian = second[[a, b]] * second[[c, d]]
                + second[[a, c]] * second[[b, d]]
                + second[[a, d]] * second[[b, c]];
            *entry = fourth[[c * size + d - pair(0, c), pair(a, b)]] - gaussian;
        }
    }
    Ok(ArrayD::from_shape_vec(vec![size; 4], tensor).expect("of that shape"))
}

fn sorted(a: usize, b: usize) -> (usize, usize) {
    (a.min(b), a.max(b))
}

/// The orthogonal `V` that makes `Vᵀ M V` as diagonal as it can for each `M` of
/// `[slice, size, size]`. For a cumulant tensor of white data, its columns are the CP factors.
pub fn joint_diagonalise(context: &Context, slices: &[f64], size: usize) -> Result<Array2<f64>> {
    let area = size.saturating_mul(size);
    ensure!(
        size > 0 && slices.len() >= area,
        "there must be at least one slice, of size 1 or more"
    );
    let count = slices.len() / area;
    memory::ensure_shape("the slices", slices.len(), count, area)?;
    ensure!(slices.iter().all(|value| value.is_finite()), "a slice is not finite");
    let largest = slices.iter().fold(f64::MIN_POSITIVE, |top, value| top.max(value.abs()));
    // With the slices innermost, a turn is a run of vector operations.
    let mut entries: Vec<f64> = memory::zeros(&[area, count], "the slices")?;
    slices
        .iter()
        .enumerate()
        .for_each(|(at, value)| entries[at % area * count + at / area] = value / largest);
    let mut axes = Array2::<f64>::eye(size).into_raw_vec_and_offset().0;
    for _ in 0..MAX_SWEEPS {
        let mut widest = 0f64;
        for (i, j) in (0..size).flat_map(|j| (0..j).map(move |i| (i, j))) {
            context.check()?;
            let entry = |row: usize, column: usize, slice: usize| {
                entries[(row * size + column) * count + slice]
            };
            let (mut across, mut along) = (0.0, 0.0);
            for at in 0..count {
                let (a, b) = (entry(i, i, at) - entry(j, j, at), entry(i, j, at) + entry(j, i, at));
                (across, along) = (across + 2.0 * a * b, along + a * a - b * b);
            }
            let angle = across.atan2(along) / 4.0;
            widest = widest.max(angle.abs());
            let (sin, cos) = angle.sin_cos();
            let turn = |values: &mut [f64], len: usize| {
                let (low, high) = values.split_at_mut(j * len);
                for (a, b) in low[i * len..][..len].iter_mut().zip(high) {
                    (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
                }
            };
            turn(&mut entries, size * count);
            entries.chunks_exact_mut(size * count).for_each(|row| turn(row, count));
            turn(&mut axes, size);
        }
        if widest < LEAST_ANGLE {
            break;
        }
    }
    Ok(Array2::from_shape_fn((size, size), |(row, column)| axes[column * size + row]))
}
