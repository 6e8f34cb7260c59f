//! Vector autoregression by least squares.

use nalgebra::DMatrix;
use ndarray::{Array1, Array2, Array3};

use super::products::{centre_rows, lower_triangle, mean_products};
use super::{Windows, means};
use crate::error::ensure;
use crate::events::Paths;
use crate::{Context, Error, Result, memory};

/// The most lags times channels.
const MAX_TERMS: usize = 4096;

/// Each regressor's square grows by this share of its channel's largest, so that a repeated channel
/// can be solved for.
const RIDGE: f64 = 1e-11;

/// `x[t] = intercept + Σ kernel[k] x[t - 1 - k] + innovation`.
#[derive(Clone, Debug, PartialEq)]
pub struct Var {
    /// One for each channel.
    pub intercept: Array1<f64>,
    /// `[lag, target, source]`, from lag 1.
    pub kernel: Array3<f64>,
    /// The covariance of the innovations.
    pub covariance: Array2<f64>,
}

impl Var {
    /// The least-squares fit with `lags` lags.
    pub fn fit(context: &Context, series: Paths<f64>, lags: usize) -> Result<Self> {
        let (size, means) =
            (series.channels(), means(context, series.points(), series.channels())?);
        ensure!(lags > 0, "lags must be at least 1");
        let terms = lags.saturating_mul(size);
        ensure!(TooLarge: terms <= MAX_TERMS, "{lags} lags of {size} channels are past the limit of {MAX_TERMS} terms");
        let runs = Windows::new(series, lags + 1, 1)?;
        ensure!(
            runs.count() > terms + size,
            "too few steps: {lags} lags of {size} channels need more than {} frames with a whole past, and there are {}",
            terms + size,
            runs.count()
        );
        let centre = means.repeat(lags + 1);
        let moments = window_moments(context, &runs, &centre)?;
        let known = 1 + terms;
        memory::ensure_fits(8.0 * (known * (known + 4 * size)) as f64, "the normal equations")?;
        let largest = |term: usize| {
            let own = (1 + term % size..known).step_by(size);
            own.fold(0.0, |top, at| moments[[at, at]].max(top))
        };
        let normal = DMatrix::from_fn(known, known, |a, b| match moments[[a, b]] {
            one if a + b == 0 => one,
            square if a == b => square + RIDGE * largest(a - 1) + f64::MIN_POSITIVE,
            product => product,
        });
        let cross = DMatrix::from_fn(known, size, |a, b| moments[[a, known + b]]);
        let factor = normal.cholesky().filter(|_| moments.iter().all(|value| value.is_finite()));
        let overflow = || Error::Invalid("the series is too large to square: rescale it".into());
        let solution = factor.ok_or_else(overflow)?.solve(&cross);
        let explained = cross.tr_mul(&solution);
        let kernel = Array3::from_shape_fn((lags, size, size), |(lag, target, source)| {
            solution[(1 + (lags - 1 - lag) * size + source, target)]
        });
        let intercept = Array1::from_shape_fn(size, |target| {
            let carried: f64 = (0..terms).map(|at| solution[(1 + at, target)] * centre[at]).sum();
            means[target] + solution[(0, target)] - carried
        });
        let covariance = Array2::from_shape_fn((size, size), |(a, b)| {
            moments[[known + a, known + b]] - (explained[(a, b)] + explained[(b, a)]) / 2.0
        });
        Ok(Self { intercept, kernel, covariance })
    }

    /// The forecast of `target` after the frames `past`, oldest first.
    pub(super) fn forecast(&self, past: &[f64], target: usize) -> f64 {
        let (size, kernel) = (self.intercept.len(), self.kernel.as_slice().expect("row-major"));
        let mut sum = self.intercept[target];
        for (lag, frame) in past.rchunks_exact(size).enumerate() {
            let row = &kernel[(lag * size + target) * size..][..size];
            sum += row.iter().zip(frame).map(|(tap, value)| tap * value).sum::<f64>();
        }
        sum
    }
}

/// The mean products of the entries of a sample: 1, and then a window less `centre`.
///
/// Only those with the oldest frame are summed. One frame on, the same products are there again,
/// but for the first window of each trial and one past its last.
fn window_moments(context: &Context, runs: &Windows, centre: &[f64]) -> Result<Array2<f64>> {
    let (size, width) = (runs.series.channels(), 1 + centre.len());
    let wanted = Vec::from_iter((0..=size).map(|row| (row, width)));
    let oldest = mean_products(context, runs.count(), width, &wanted, &|own, rows| {
        rows[0].fill(1.0);
        centre_rows(own.map(|at| runs.get(at)), centre, &mut rows[1..]);
    })?;
    let trials = Vec::from_iter(runs.before.array_windows().filter(|[first, end]| first < end));
    let (terms, share) = (centre.len() - size, trials.len() as f64 / runs.count() as f64);
    let edge = |is_end: bool| {
        let frames = |&&[first, end]: &&[usize; 2]| {
            if is_end { &runs.get(end - 1)[size..] } else { runs.get(first) }
        };
        mean_products(context, trials.len(), terms, &lower_triangle(terms), &|own, rows| {
            centre_rows(trials[own].iter().map(frames), centre, rows);
        })
    };
    let change = edge(true)? - edge(false)?;
    let mut moments = memory::matrix(width, width, "the moments")?;
    for (row, column) in (0..width).flat_map(|row| (0..=row).map(move |column| (row, column))) {
        let value = if column <= size {
            oldest[[column, row]]
        } else {
            let (row, column) = (row - size, column - size);
            moments[[row, column]] + share * change[[row - 1, column - 1]]
        };
        (moments[[row, column]], moments[[column, row]]) = (value, value);
    }
    Ok(moments)
}
