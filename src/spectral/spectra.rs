//! Cross-spectra by Welch's method, and Wilson's factorisation of them.

use std::f64::consts::PI;

use nalgebra::DMatrix;
use ndarray::{Array1, Array2, Array3};
use rustfft::num_complex::Complex64;
use rustfft::{FftDirection, FftPlanner};

use super::{TASKS, Var, Windows, means};
use crate::context::ranges;
use crate::error::ensure;
use crate::events::Paths;
use crate::{Context, Error, Result, memory};

const MAX_ROUNDS: usize = 100;
const TOLERANCE: f64 = 1e-10;

type Matrix = DMatrix<Complex64>;

/// The cross-spectra `[bin, channel, channel]` at the frequencies `bin / segment`, from
/// half-overlapping segments under a Hann window. Their mean over the bins is the covariance.
pub fn welch(context: &Context, series: Paths<f64>, segment: usize) -> Result<Array3<Complex64>> {
    let (size, means) = (series.channels(), means(context, series.points(), series.channels())?);
    ensure!(
        segment >= 2 && segment.is_multiple_of(2),
        "the segment must be even and at least 2, not {segment}"
    );
    let runs = Windows::new(series, segment, segment / 2)?;
    ensure!(runs.count() > 0, "too few steps: no trial is as long as a segment of {segment}");
    let (half, area) = (segment / 2 + 1, size * size);
    memory::ensure_fits(8.0 * (TASKS + 2) as f64 * segment as f64 * area as f64, "the spectra")?;
    let window =
        Vec::from_iter((0..segment).map(|at| (PI * at as f64 / segment as f64).sin().powi(2)));
    let fft = FftPlanner::new().plan_fft_forward(segment);
    let parts = context.map(ranges(runs.count(), runs.count().div_ceil(TASKS)), |own| {
        let mut sums = vec![Complex64::ZERO; half * area];
        let mut waves = vec![Complex64::ZERO; size * segment];
        let mut scratch = vec![Complex64::ZERO; fft.get_inplace_scratch_len()];
        for run in own.map(|at| runs.get(at)) {
            context.check()?;
            for (channel, wave) in waves.chunks_exact_mut(segment).enumerate() {
                for ((home, weight), frame) in
                    wave.iter_mut().zip(&window).zip(run.chunks_exact(size))
                {
                    *home = (weight * (frame[channel] - means[channel])).into();
                }
            }
            fft.process_with_scratch(&mut waves, &mut scratch);
            for (a, b) in (0..size).flat_map(|a| (0..=a).map(move |b| (a, b))) {
                let pairs = waves[a * segment..].iter().zip(&waves[b * segment..]);
                let own = &mut sums[(a * size + b) * half..][..half];
                own.iter_mut().zip(pairs).for_each(|(sum, (a, b))| *sum += a * b.conj());
            }
        }
        Ok(Array1::from(sums))
    })?;
    let sums = parts.into_iter().reduce(|total, part| total + part).expect("at least one segment");
    let scale = runs.count() as f64 * window.iter().map(|weight| weight * weight).sum::<f64>();
    Ok(Array3::from_shape_fn((segment, size, size), |(bin, a, b)| {
        let value = sums[(a.max(b) * size + a.min(b)) * half + bin.min(segment - bin)] / scale;
        if (a < b) == (bin >= half) { value } else { value.conj() }
    }))
}

/// The Fourier transform of each entry along the list; the inverse one divides by its length.
fn transform(planner: &mut FftPlanner<f64>, matrices: &mut [Matrix], direction: FftDirection) {
    let (bins, area) = (matrices.len(), matrices[0].len());
    let mut waves = Vec::from_iter((0..area * bins).map(|at| matrices[at % bins][at / bins]));
    planner.plan_fft(bins, direction).process(&mut waves);
    let scale = if direction == FftDirection::Inverse { bins as f64 } else { 1.0 };
    waves.iter().enumerate().for_each(|(at, value)| matrices[at % bins][at / bins] = value / scale);
}

/// The causal autoregression, with `bins / 2` lags and no intercept, that has the spectra
/// `[bin, channel, channel]`. It does not unmix: mixed spectra give the mixed kernel.
pub fn wilson(context: &Context, spectra: &[Complex64], channels: usize) -> Result<Var> {
    let (size, area) = (channels, channels.saturating_mul(channels).max(1));
    let bins = spectra.len() / area;
    memory::ensure_shape("the spectra", spectra.len(), bins, area)?;
    ensure!(
        size > 0 && bins >= 2 && bins.is_multiple_of(2),
        "the spectra need a channel and an even number of bins, not {size} and {bins}"
    );
    ensure!(spectra.iter().all(|value| value.is_finite()), "the spectra are not finite");
    memory::ensure_fits(8.0 * size_of_val(spectra) as f64, "the factors")?;
    let spectra = Vec::from_iter(
        spectra.chunks_exact(area).map(|own| Matrix::from_row_slice(size, size, own)),
    );
    let top = spectra.iter().map(Matrix::camax).fold(0.0, f64::max);
    for (bin, own) in spectra.iter().enumerate() {
        let mirrored = spectra[(bins - bin) % bins].conjugate();
        ensure!(
            (own - own.adjoint()).camax().max((own - mirrored).camax()) <= TOLERANCE * top / 10.0,
            "bin {bin} is not that of a real series: give all bins of a Hermitian spectrum"
        );
        let units = Matrix::from_diagonal(
            &own.diagonal().map(|own| own.re.max(1e-300).sqrt().recip().into()),
        );
        ensure!(Undefined: (&units * own * &units).symmetric_eigenvalues().min() > 1e-12,
            "the spectrum is not positive definite in bin {bin}: it needs more segments than channels, and no channel that follows from the others");
    }
    let singular = || Error::Undefined("the spectra are too near to singular to factorise".into());
    let real_mean = |all: &[Matrix]| {
        all.iter().sum::<Matrix>().map(|sum| Complex64::from(sum.re / bins as f64))
    };
    let mut factors = vec![real_mean(&spectra).cholesky().ok_or_else(singular)?.unpack(); bins];
    let (planner, identity) = (&mut FftPlanner::new(), Matrix::identity(size, size));
    for _ in 0..MAX_ROUNDS {
        let mut steps = context.map(factors.iter().zip(&spectra), |(factor, own)| {
            let inverse = factor.clone().try_inverse().ok_or_else(singular)?;
            Ok(&inverse * own * inverse.adjoint() + &identity)
        })?;
        if steps.iter().all(|step| (step - identity.scale(2.0)).camax() < TOLERANCE) {
            let first = real_mean(&factors);
            let mut filters =
                context.map(factors, |own| Ok(&first * own.try_inverse().ok_or_else(singular)?))?;
            transform(planner, &mut filters, FftDirection::Inverse);
            let covariance = &first * first.transpose();
            return Ok(Var {
                intercept: Array1::zeros(size),
                kernel: Array3::from_shape_fn((bins / 2, size, size), |(lag, a, b)| {
                    -filters[lag + 1][(a, b)].re
                }),
                covariance: Array2::from_shape_fn((size, size), |at| covariance[at].re),
            });
        }
        transform(planner, &mut steps, FftDirection::Inverse);
        [0, bins / 2].into_iter().for_each(|lag| steps[lag].scale_mut(0.5));
        steps[bins / 2 + 1..].iter_mut().for_each(|step| step.fill(Complex64::ZERO));
        transform(planner, &mut steps, FftDirection::Forward);
        factors.iter_mut().zip(steps).for_each(|(factor, step)| *factor *= step);
    }
    Err(Error::Undefined(format!(
        "the factorisation did not settle in {MAX_ROUNDS} rounds: use more segments"
    )))
}
