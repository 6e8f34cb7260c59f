//! The linear route to hidden processes: an autoregression, the cumulants of its innovations, and
//! the rotation that makes them diagonal.

use nalgebra::{DMatrix, DMatrixView};
use ndarray::{Array1, Array2, Array3, ArrayView2, s};

use super::cumulants::weighted_squares;
use super::{CHUNK, Var, Windows, cumulants, joint_diagonalise, means};
use crate::error::ensure;
use crate::events::Paths;
use crate::{Context, Result, memory};

/// Beyond this many processes the fourth cumulant costs too much.
const MOST_FOR_FOURTH: usize = 24;
const MAX_PROCESSES: usize = 256;

/// What else is known about a series.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions<'a> {
    /// This many last channels are known inputs. They help to forecast the frame after theirs.
    pub inputs: usize,
    /// Series with the same mixing, in each of which some process has another mechanism.
    pub environments: &'a [Paths<'a, f64>],
}

/// Processes `z = matrix · x`, of variance 1, with independent innovations.
#[derive(Clone, Debug, PartialEq)]
pub struct Unmixing {
    /// `[process, channel]`.
    pub matrix: Array2<f64>,
    /// `[lag, target, source]` between the processes, from lag 1; the inputs are further sources.
    pub kernel: Array3<f64>,
    /// The constant in each process's forecast.
    pub baseline: Array1<f64>,
}

fn square(values: ArrayView2<f64>, size: usize) -> DMatrix<f64> {
    DMatrix::from_fn(size, size, |a, b| values[[a, b]])
}

fn as_array(matrix: &DMatrix<f64>) -> Array2<f64> {
    Array2::from_shape_fn(matrix.shape(), |at| matrix[at])
}

/// The symmetric inverse root, and whether the matrix has full rank.
fn inverse_root(matrix: DMatrix<f64>) -> (DMatrix<f64>, bool) {
    let mut eigen = matrix.symmetric_eigen();
    let floor = (1e-10 * eigen.eigenvalues.max()).max(f64::MIN_POSITIVE);
    let is_full = eigen.eigenvalues.min() > floor;
    eigen.eigenvalues.apply(|value| *value = value.max(floor).sqrt().recip());
    (eigen.recompose(), is_full)
}

/// Recovers as many processes as `series` has channels that are not inputs, up to order and sign.
pub fn unmix(
    context: &Context,
    series: Paths<f64>,
    lags: usize,
    conditions: Conditions,
) -> Result<Unmixing> {
    let (width, size) = (series.channels(), series.channels().saturating_sub(conditions.inputs));
    ensure!(
        (1..=MAX_PROCESSES).contains(&size),
        "there must be 1 to {MAX_PROCESSES} processes, not {size}"
    );
    let var = Var::fit(context, series, lags)?;
    let spread = square(cumulants_of_two(context, series.points(), width)?.view(), size);
    // Each channel is scaled first, so that the check of the rank knows no units.
    let units =
        DMatrix::from_diagonal(&spread.diagonal().map(|own| own.max(1e-300).sqrt().recip()));
    let (root, is_full) = inverse_root(&units * square(var.covariance.view(), size) * &units);
    ensure!(Undefined: is_full, "the innovations have a rank below {size}: a channel is constant, or follows from the others and the past");
    let whiten = root * units;

    let mut slices = innovation_slices(context, series, &var, &whiten)?;
    for (index, &other) in conditions.environments.iter().enumerate() {
        ensure!(
            other.channels() == width,
            "environment {index} has {} channels, not {width}",
            other.channels()
        );
        let own = Var::fit(context, other, lags)
            .map_err(|error| error.within(format!("environment {index}")))?;
        let frames = other.points().len().min(series.points().len()) / width;
        slices.extend(change_slice(&var, &own, &whiten, frames).iter());
    }
    let mut matrix = square(joint_diagonalise(context, &slices, size)?.t(), size) * whiten;
    let variances = (&matrix * spread * matrix.transpose()).diagonal();
    matrix.row_iter_mut().zip(&variances).for_each(|(mut row, own)| row /= own.sqrt());

    let mut back = DMatrix::identity(width, width);
    back.view_mut((0, 0), (size, size))
        .copy_from(&matrix.clone().try_inverse().expect("of full rank"));
    let (matrix, back) = (as_array(&matrix), as_array(&back));
    let mut kernel = Array3::zeros((lags, size, width));
    for (mut home, taps) in kernel.outer_iter_mut().zip(var.kernel.outer_iter()) {
        home.assign(&matrix.dot(&taps.slice(s![..size, ..])).dot(&back));
    }
    Ok(Unmixing { baseline: matrix.dot(&var.intercept.slice(s![..size])), matrix, kernel })
}

fn cumulants_of_two(context: &Context, samples: &[f64], size: usize) -> Result<Array2<f64>> {
    Ok(cumulants(context, samples, size, 2)?.into_dimensionality().expect("of order 2"))
}

/// The cumulants of the white innovations, and how their squares follow the forecast.
fn innovation_slices(
    context: &Context,
    series: Paths<f64>,
    var: &Var,
    whiten: &DMatrix<f64>,
) -> Result<Vec<f64>> {
    let (size, lags) = (whiten.nrows(), var.kernel.dim().0);
    let runs = Windows::new(series, lags + 1, 1)?;
    let columns = || memory::zeros::<f64>(&[runs.count(), size], "the innovations");
    let (mut forecasts, mut errors) = (columns()?, columns()?);
    let parts = forecasts.chunks_mut(CHUNK * size).zip(errors.chunks_mut(CHUNK * size));
    context.map(parts.enumerate(), |(part, (forecasts, errors))| {
        for (at, (forecast, error)) in forecasts.iter_mut().zip(&mut *errors).enumerate() {
            let (past, present) =
                runs.get(part * CHUNK + at / size).split_at(lags * series.channels());
            *forecast = var.forecast(past, at % size);
            *error = present[at % size] - *forecast;
        }
        for own in [forecasts, errors] {
            let white = whiten * DMatrixView::from_slice(own, size, own.len() / size);
            own.copy_from_slice(white.as_slice());
        }
        Ok(())
    })?;
    let root = inverse_root(square(cumulants_of_two(context, &forecasts, size)?.view(), size)).0;
    let mean = means(context, &forecasts, size)?;
    let squares = weighted_squares(context, (&errors, &vec![0.0; size]), (&forecasts, &mean))?;
    memory::ensure_fits(32.0 * size.pow(3) as f64, "the cumulants")?;
    let mut slices = Vec::from_iter(as_array(&root).dot(&squares));
    slices.extend(cumulants(context, &errors, size, 3)?);
    if size <= MOST_FOR_FOURTH {
        slices.extend(cumulants(context, &errors, size, 4)? / 2.0);
    }
    Ok(slices)
}

/// A matrix whose leading axis is the process that differs between two fits. It fades where the
/// difference is no more than chance would give in this many frames.
fn change_slice(reference: &Var, own: &Var, whiten: &DMatrix<f64>, frames: usize) -> DMatrix<f64> {
    let (size, lags) = (whiten.nrows(), own.kernel.dim().0);
    let colour = whiten.clone().try_inverse().expect("of full rank");
    let noise = whiten * square(own.covariance.view(), size) * whiten.transpose()
        - DMatrix::identity(size, size);
    let mut sum = &noise * &noise;
    for change in (&own.kernel - &reference.kernel).outer_iter() {
        let change = whiten * square(change, size) * &colour;
        sum += &change * change.transpose();
    }
    let chance = 4.0 * ((lags + 1) * size) as f64 / frames as f64;
    let top = sum.symmetric_eigenvalues().max();
    sum / (top + chance)
}
