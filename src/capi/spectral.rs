//! Linear tools for series. `points` is `[len, channels]`, and `offsets` marks its `count` trials.

use safer_ffi::derive_ReprC;

use super::context::{borrow, cadlag_context};
use super::embedding::paths;
use super::error::{cadlag_error, guard};
use super::pointers::{array, copy_out};
use crate::spectral::{self, Complex64, Conditions};

/// A complex number, laid out as C's `double complex` is.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct cadlag_complex {
    /// The real part.
    pub re: f64,
    /// The imaginary part.
    pub im: f64,
}

/// A vector autoregression by least squares. `points` is `[len, channels]`, and `offsets` marks its
/// `count` trials. `intercept` is `[channels]`, `covariance` is `[channels, channels]`, and `kernel`
/// is `[lags, target, source]` from lag 1.
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:intercept=[channels]
/// cbindgen:covariance=[channels, channels]
/// cbindgen:kernel=[lags, channels, channels]
/// cbindgen:matrices=[kernel]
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
            paths(points, len, channels, offsets, count)?,
            lags,
        )?;
        copy_out(var.intercept.iter(), intercept, intercept_len, "intercept")?;
        copy_out(var.covariance.iter(), covariance, covariance_len, "covariance")?;
        copy_out(var.kernel.iter(), kernel, kernel_len, "kernel")
    })
}

/// The cumulant tensor of order 2, 3 or 4 of the samples `[len, channels]`.
/// cbindgen:samples=[len, channels]
/// cbindgen:out=[size]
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
/// cbindgen:slices=[count, size, size]
/// cbindgen:out=[size, size]
/// cbindgen:matrices=[slices, out]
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
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:matrix=[channels, channels]
/// cbindgen:kernel=[lags, channels, channels]
/// cbindgen:matrices=[matrix, kernel]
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
            paths(points, len, channels, offsets, count)?,
            lags,
            Conditions::default(),
        )?;
        copy_out(found.matrix.iter(), matrix, matrix_len, "matrix")?;
        copy_out(found.kernel.iter(), kernel, kernel_len, "kernel")
    })
}

/// Welch's cross-spectra of a series as for `cadlag_var_fit`. `out` is
/// `[segment, channels, channels]`.
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[segment, channels, channels]
/// cbindgen:matrices=[out]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_welch(
    context: *const cadlag_context,
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    segment: usize,
    out: *mut cadlag_complex,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let spectra = spectral::welch(
            &borrow(context),
            paths(points, len, channels, offsets, count)?,
            segment,
        )?;
        let parts =
            Vec::from_iter(spectra.iter().map(|&Complex64 { re, im }| cadlag_complex { re, im }));
        copy_out(parts.iter(), out, out_len, "out")
    })
}

/// Wilson's factorisation of spectra as `cadlag_welch` writes them. `covariance` is that of the
/// innovations, and `kernel` is `[segment / 2, target, source]` from lag 1.
/// cbindgen:spectra=[bins, channels, channels]
/// cbindgen:covariance=[channels, channels]
/// cbindgen:kernel=[bins / 2, channels, channels]
/// cbindgen:matrices=[spectra, kernel]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_wilson(
    context: *const cadlag_context,
    spectra: *const cadlag_complex,
    spectra_len: usize,
    channels: usize,
    covariance: *mut f64,
    covariance_len: usize,
    kernel: *mut f64,
    kernel_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let each = array(spectra, spectra_len, "spectra")?.iter();
        let spectra = Vec::from_iter(each.map(|&cadlag_complex { re, im }| Complex64 { re, im }));
        let var = spectral::wilson(&borrow(context), &spectra, channels)?;
        copy_out(var.covariance.iter(), covariance, covariance_len, "covariance")?;
        copy_out(var.kernel.iter(), kernel, kernel_len, "kernel")
    })
}
