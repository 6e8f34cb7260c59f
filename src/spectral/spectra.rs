//! Cross-spectra by Welch's method, and Wilson's factorisation of them.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::DMatrix;
use ndarray::{Array1, Array2, Array3};

use super::fourier::{self, Fourier, Held, Point};
use super::products::pair;
use super::{Complex64, TASKS, Var, Windows, means};
use crate::context::ranges;
use crate::error::ensure;
use crate::events::Paths;
use crate::simd::wide::{LANES, Wide};
use crate::{Context, Error, Result, dispatch, memory};

const MAX_ROUNDS: usize = 100;
const TOLERANCE: f64 = 1e-10;

/// Segments are transformed in groups of eight, and multiplied in as many as the cache holds.
const POINTS_IN_CACHE: usize = 1 << 13;
const MOST_GROUPS: usize = 4;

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
    let (bins, pairs) = (segment / 2 + 1, pair(0, size));
    let area = (size as f64).powi(2);
    memory::ensure_fits(8.0 * (TASKS + 2) as f64 * segment as f64 * area, "the spectra")?;
    let welch = Welch {
        window: (0..segment).map(|at| (PI * at as f64 / segment as f64).sin().powi(2)).collect(),
        fourier: Fourier::new(context.level(), segment / 2)?,
        turns: fourier::turns(segment, bins)?,
        means,
    };
    let groups = (POINTS_IN_CACHE / (bins * size)).clamp(1, MOST_GROUPS);
    let share = runs.count().div_ceil(TASKS).next_multiple_of(groups * LANES);
    let parts = context.map(ranges(runs.count(), share), |own| {
        let mut sums = Vec::new();
        memory::refill(&mut sums, bins * pairs, Complex64::ZERO, "the spectra")?;
        let mut waves = fourier::points(bins * size * groups.min(own.len().div_ceil(LANES)))?;
        let mut space = welch.fourier.space()?;
        for some in ranges(own.len(), groups * LANES) {
            context.check()?;
            let some = Vec::from_iter(some.map(|at| runs.get(own.start + at)));
            dispatch!(context.level(), simd => welch.add(simd, &some, &mut space, &mut waves, &mut sums));
        }
        Ok(Array1::from(sums))
    })?;
    let sums = parts.into_iter().reduce(|total, part| total + part).expect("at least one segment");
    let power = welch.window.iter().map(|weight| weight * weight).sum::<f64>();
    let scale = (runs.count() as f64 * power).recip();
    Ok(Array3::from_shape_fn((segment, size, size), |(bin, a, b)| {
        let value = sums[bin.min(segment - bin) * pairs + pair(a.min(b), a.max(b))] * scale;
        if (a < b) == (bin >= bins) { value } else { value.conj() }
    }))
}

struct Welch {
    means: Vec<f64>,
    window: Vec<f64>,
    /// Of half a segment: its even frames are the real parts, and its odd ones the imaginary.
    fourier: Fourier,
    turns: Vec<Complex64>,
}

impl Welch {
    /// Adds the products of some segments' spectra to `sums`, which is `[bin, pair]`.
    #[simd]
    fn add<S: Simd>(
        &self,
        simd: S,
        segments: &[&[f64]],
        space: &mut [Point],
        waves: &mut [Point],
        sums: &mut [Complex64],
    ) {
        let (size, groups) = (self.means.len(), segments.len().div_ceil(LANES));
        let half = self.window.len() / 2;
        for (group, segments) in segments.chunks(LANES).enumerate() {
            for (channel, mean) in self.means.iter().enumerate() {
                let frames = space[..half].as_flattened_mut();
                if segments.len() < LANES {
                    frames.fill([0.0; LANES]);
                }
                for (lane, segment) in segments.iter().enumerate().take(LANES) {
                    let weights = frames.iter_mut().zip(&self.window);
                    for ((frame, weight), values) in weights.zip(segment.chunks_exact(size)) {
                        frame[lane] = weight * (values[channel] - mean);
                    }
                }
                let both = self.fourier.forward(space);
                for (bin, &turn) in self.turns.iter().enumerate() {
                    let own = Held::load(simd, &both[if bin == half { 0 } else { bin }]);
                    let other = Held::load(simd, &both[if bin == 0 { 0 } else { half - bin }]);
                    let [even, odd] = own.sum_and_difference(Held(other.0, -other.1));
                    let [sum, _] = even.sum_and_difference(Held(odd.1, -odd.0).times(turn));
                    let home = &mut waves[(bin * size + channel) * groups + group];
                    Held(sum.0 * 0.5, sum.1 * 0.5).store(home);
                }
            }
        }
        let homes = sums.chunks_exact_mut(pair(0, size));
        for (waves, sums) in waves.chunks_exact(size * groups).zip(homes) {
            for (high, left) in waves.chunks_exact(groups).enumerate() {
                let homes = &mut sums[pair(0, high)..=pair(high, high)];
                for (home, right) in homes.iter_mut().zip(waves.chunks_exact(groups)) {
                    let mut parts = [Wide::splat(simd, 0.0); 4];
                    for (a, b) in left.iter().zip(right) {
                        let (a, b) = (Held::load(simd, a), Held::load(simd, b));
                        parts[0] = a.0.mul_add(b.0, parts[0]);
                        parts[1] = a.1.mul_add(b.1, parts[1]);
                        parts[2] = a.1.mul_add(b.0, parts[2]);
                        parts[3] = a.0.mul_add(b.1, parts[3]);
                    }
                    home.re += (parts[0] + parts[1]).reduce_sum();
                    home.im += (parts[2] - parts[3]).reduce_sum();
                }
            }
        }
    }
}

/// The Fourier transform of each entry along the list; the inverse one divides by its length.
fn transform(fourier: &Fourier, matrices: &mut [Matrix], is_inverse: bool) -> Result<()> {
    let (mut space, bins) = (fourier.space()?, matrices.len() as f64);
    let turn = |value: Complex64| if is_inverse { value.conj() } else { value };
    for entries in ranges(matrices[0].len(), LANES) {
        for ([re, im], matrix) in space.iter_mut().zip(&*matrices) {
            (*re, *im) = Default::default();
            for (lane, &value) in matrix.as_slice()[entries.clone()].iter().enumerate() {
                (re[lane], im[lane]) = (value.re, turn(value).im);
            }
        }
        for ([re, im], matrix) in fourier.forward(&mut space).iter().zip(&mut *matrices) {
            for (lane, home) in matrix.as_mut_slice()[entries.clone()].iter_mut().enumerate() {
                let value = turn(Complex64::new(re[lane], im[lane]));
                *home = if is_inverse { value / bins } else { value };
            }
        }
    }
    Ok(())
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
    let (fourier, identity) = (&Fourier::new(context.level(), bins)?, Matrix::identity(size, size));
    for _ in 0..MAX_ROUNDS {
        let mut steps = context.map(factors.iter().zip(&spectra), |(factor, own)| {
            let inverse = factor.clone().try_inverse().ok_or_else(singular)?;
            Ok(&inverse * own * inverse.adjoint() + &identity)
        })?;
        if steps.iter().all(|step| (step - identity.scale(2.0)).camax() < TOLERANCE) {
            let first = real_mean(&factors);
            let mut filters =
                context.map(factors, |own| Ok(&first * own.try_inverse().ok_or_else(singular)?))?;
            transform(fourier, &mut filters, true)?;
            let covariance = &first * first.transpose();
            return Ok(Var {
                intercept: Array1::zeros(size),
                kernel: Array3::from_shape_fn((bins / 2, size, size), |(lag, a, b)| {
                    -filters[lag + 1][(a, b)].re
                }),
                covariance: Array2::from_shape_fn((size, size), |at| covariance[at].re),
            });
        }
        transform(fourier, &mut steps, true)?;
        [0, bins / 2].into_iter().for_each(|lag| steps[lag].scale_mut(0.5));
        steps[bins / 2 + 1..].iter_mut().for_each(|step| step.fill(Complex64::ZERO));
        transform(fourier, &mut steps, false)?;
        factors.iter_mut().zip(steps).for_each(|(factor, step)| *factor *= step);
    }
    Err(Error::Undefined(format!(
        "the factorisation did not settle in {MAX_ROUNDS} rounds: use more segments"
    )))
}
