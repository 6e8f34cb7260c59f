//! Linear tools for series. `points` is `[len, channels]`, and `offsets` marks its `count` trials.

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::pointers::{self, array, copy_out};
use crate::Result;
use crate::error::ensure;
use crate::events::Paths;
use crate::spectral::{self, Complex64, Conditions};

unsafe fn series<'a>(
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
) -> Result<Paths<'a, f64>> {
    Paths::new(
        array(points, len.saturating_mul(channels), "points")?,
        channels,
        pointers::offsets(offsets, count)?,
    )
}

/// A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
/// `count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
/// is `[lags, target, source]` from lag 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_var_fit(
    context: *const cadlag_context,
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    lags: usize,
    intercept: *mut f64,
    intercept_len: usize,
    covariance: *mut f64,
    covariance_len: usize,
    kernel: *mut f64,
    kernel_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let var = spectral::Var::fit(
            &borrow(context),
            series(points, len, channels, offsets, count)?,
            lags,
        )?;
        copy_out(var.intercept.iter(), intercept, intercept_len, "intercept")?;
        copy_out(var.covariance.iter(), covariance, covariance_len, "covariance")?;
        copy_out(var.kernel.iter(), kernel, kernel_len, "kernel")
    })
}

/// The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_cumulants(
    context: *const cadlag_context,
    samples: *const f64,
    len: usize,
    channels: usize,
    order: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let samples = array(samples, len.saturating_mul(channels), "samples")?;
        copy_out(
            spectral::cumulants(&borrow(context), samples, channels, order)?.iter(),
            out,
            out_len,
            "out",
        )
    })
}

/// The orthogonal matrix whose columns make the slices `[count, size, size]` as diagonal as they can
/// be. For a cumulant tensor of white data, they are its CP factors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_joint_diagonalise(
    context: *const cadlag_context,
    slices: *const f64,
    count: usize,
    size: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let slices = array(slices, count.saturating_mul(size).saturating_mul(size), "slices")?;
        copy_out(
            spectral::joint_diagonalise(&borrow(context), slices, size)?.iter(),
            out,
            out_len,
            "out",
        )
    })
}

/// The linear route to hidden processes, on a series as for `cadlag_var_fit`. `matrix` is
/// `[process, channel]`, and `kernel` is `[lags, target, source]` between the processes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_unmix(
    context: *const cadlag_context,
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    lags: usize,
    matrix: *mut f64,
    matrix_len: usize,
    kernel: *mut f64,
    kernel_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let found = spectral::unmix(
            &borrow(context),
            series(points, len, channels, offsets, count)?,
            lags,
            Conditions::default(),
        )?;
        copy_out(found.matrix.iter(), matrix, matrix_len, "matrix")?;
        copy_out(found.kernel.iter(), kernel, kernel_len, "kernel")
    })
}

/// Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
/// `[segment, channels, channels, 2]`: the real part, and then the imaginary one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_welch(
    context: *const cadlag_context,
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    segment: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let spectra = spectral::welch(
            &borrow(context),
            series(points, len, channels, offsets, count)?,
            segment,
        )?;
        let parts = Vec::from_iter(spectra.iter().flat_map(|value| [value.re, value.im]));
        copy_out(parts.iter(), out, out_len, "out")
    })
}

/// Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
/// innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_wilson(
    context: *const cadlag_context,
    spectra: *const f64,
    spectra_len: usize,
    channels: usize,
    covariance: *mut f64,
    covariance_len: usize,
    kernel: *mut f64,
    kernel_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (pairs, rest) = array(spectra, spectra_len, "spectra")?.as_chunks();
        ensure!(rest.is_empty(), "spectra_len is {spectra_len}, but each value has two parts");
        let spectra = Vec::from_iter(pairs.iter().map(|&[re, im]| Complex64 { re, im }));
        let var = spectral::wilson(&borrow(context), &spectra, channels)?;
        copy_out(var.covariance.iter(), covariance, covariance_len, "covariance")?;
        copy_out(var.kernel.iter(), kernel, kernel_len, "kernel")
    })
}
