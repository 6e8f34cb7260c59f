//! Cumulant tensors, and their orthogonal CP decomposition.

use ndarray::{Array2, ArrayD};

use super::{mean_products, means};
use crate::error::ensure;
use crate::{Context, Result, memory};

const MAX_SWEEPS: usize = 100;
const LEAST_ANGLE: f64 = 1e-8;

pub(super) fn centred<'a>(
    sample: &'a [f64],
    centre: &'a [f64],
) -> impl Iterator<Item = f64> + Clone + 'a {
    sample.iter().zip(centre).map(|(value, mean)| value - mean)
}

/// For each of `count` features, the mean of `feature · x xᵀ` over the samples `x` less `centre`, as
/// `[feature, channel, channel]`. `fill` writes the features of a sample, given its number.
pub(super) fn weighted_squares(
    context: &Context,
    (samples, centre): (&[f64], &[f64]),
    count: usize,
    fill: impl Fn(usize, &mut [f64]) + Sync,
) -> Result<Vec<f64>> {
    let size = centre.len();
    let shape = (count, Some(size * (size + 1) / 2));
    let halves = mean_products(context, samples.len() / size, shape, |at, out| {
        let (sample, (features, mut pairs)) =
            (&samples[at * size..][..size], out.split_at_mut(count));
        fill(at, features);
        for (row, value) in centred(sample, centre).enumerate() {
            let own = crate::context::take(&mut pairs, row + 1);
            own.iter_mut()
                .zip(centred(sample, centre))
                .for_each(|(pair, other)| *pair = value * other);
        }
    })?;
    let mut whole = memory::zeros(&[count, size, size], "the cumulants")?;
    for (at, entry) in whole.iter_mut().enumerate() {
        let (a, b) = (at / size % size, at % size);
        *entry = halves[[at / (size * size), a.max(b) * (a.max(b) + 1) / 2 + a.min(b)]];
    }
    Ok(whole)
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
    let moments = |order: usize| {
        weighted_squares(context, (samples, &means), size.pow(order as u32 - 2), |at, features| {
            let sample = centred(&samples[at * size..][..size], &means);
            match order {
                2 => features[0] = 1.0,
                3 => features.iter_mut().zip(sample).for_each(|(home, value)| *home = value),
                _ => {
                    for (row, value) in features.chunks_exact_mut(size).zip(sample.clone()) {
                        row.iter_mut()
                            .zip(sample.clone())
                            .for_each(|(pair, other)| *pair = value * other);
                    }
                }
            }
        })
    };
    let mut tensor = moments(order)?;
    if order == 4 {
        let second = moments(2)?;
        let pair = |a: usize, b: usize| second[a * size + b];
        for (at, entry) in tensor.iter_mut().enumerate() {
            let [i, j, k, l] = [3, 2, 1, 0].map(|power| at / size.pow(power) % size);
            *entry -= pair(i, j) * pair(k, l) + pair(i, k) * pair(j, l) + pair(i, l) * pair(j, k);
        }
    }
    Ok(ArrayD::from_shape_vec(vec![size; order], tensor).expect("of that shape"))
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
