//! Plain signatures, and their algebra.

use safer_ffi::layout::ReprC;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::paths;
use super::pointers::{array, array_mut, give};
use crate::Result;
use crate::events::Paths;
use crate::signature::{Plan, Real, Shape, lyndon};

pub(super) unsafe fn forward<F: Real + ReprC>(
    context: *const cadlag_context,
    plan: &Plan,
    paths: Paths<F>,
    out: *mut F,
    out_len: usize,
) -> Result<()> {
    plan.compute_into(&borrow(context), paths, array_mut(out, out_len, "out")?)
}

pub(super) unsafe fn backward<F: Real + ReprC>(
    context: *const cadlag_context,
    plan: &Plan,
    paths: Paths<F>,
    grad_signature: *const F,
    grad_signature_len: usize,
    grad_points: *mut F,
) -> Result<()> {
    let grad_signature = array(grad_signature, grad_signature_len, "grad_signature")?;
    let grad_points = array_mut(grad_points, paths.points().len(), "grad_points")?;
    plan.backward(&borrow(context), paths, grad_signature, grad_points)
}

/// The number of terms in levels 1 to `depth` of a signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_size(
    channels: usize,
    depth: usize,
    out: *mut usize,
) -> *mut cadlag_error {
    guard(|| give(out, || Ok(Shape::new(channels, depth)?.terms())))
}

/// The signatures of `count` paths. `points` is `[len, channels]`, and `offsets` counts points.
/// `out` is `[count, size]`: levels 1 to `depth`, the last letter of a word varying fastest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_f64(
    context: *const cadlag_context,
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    depth: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        forward(
            context,
            &Plan::new(channels, depth)?,
            paths(points, len, channels, offsets, count)?,
            out,
            out_len,
        )
    })
}

/// From the gradient of a loss by the signatures, `[count, size]`, writes its gradient by the
/// points, `[len, channels]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_backward_f64(
    context: *const cadlag_context,
    points: *const f64,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    depth: usize,
    grad_signature: *const f64,
    grad_signature_len: usize,
    grad_points: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) =
            (Plan::new(channels, depth)?, paths(points, len, channels, offsets, count)?);
        backward(context, &plan, paths, grad_signature, grad_signature_len, grad_points)
    })
}

/// `cadlag_signature_f64` in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_f32(
    context: *const cadlag_context,
    points: *const f32,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    depth: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        forward(
            context,
            &Plan::new(channels, depth)?,
            paths(points, len, channels, offsets, count)?,
            out,
            out_len,
        )
    })
}

/// `cadlag_signature_backward_f64` in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_backward_f32(
    context: *const cadlag_context,
    points: *const f32,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
    depth: usize,
    grad_signature: *const f32,
    grad_signature_len: usize,
    grad_points: *mut f32,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) =
            (Plan::new(channels, depth)?, paths(points, len, channels, offsets, count)?);
        backward(context, &plan, paths, grad_signature, grad_signature_len, grad_points)
    })
}

/// The number of terms in a log-signature: the Lyndon words of up to `depth` letters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_log_signature_size(
    channels: usize,
    depth: usize,
    out: *mut usize,
) -> *mut cadlag_error {
    guard(|| give(out, || Ok(lyndon::count(&Shape::new(channels, depth)?))))
}

/// Chen's product, row by row: the signature of each left path followed by its right one.
/// `left`, `right` and `out` each have `len` numbers, a whole number of signatures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_product_f64(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    left: *const f64,
    right: *const f64,
    len: usize,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        let (left, right) = (array(left, len, "left")?, array(right, len, "right")?);
        Shape::new(channels, depth)?.product(
            &borrow(context),
            left,
            right,
            array_mut(out, len, "out")?,
        )
    })
}

/// The inverse of each signature: that of its path run backward. `signatures` and `out` each have
/// `len` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_inverse_f64(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    signatures: *const f64,
    len: usize,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        let signatures = array(signatures, len, "signatures")?;
        Shape::new(channels, depth)?.inverse(
            &borrow(context),
            signatures,
            array_mut(out, len, "out")?,
        )
    })
}

/// `cadlag_signature_product_f64` in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_product_f32(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    left: *const f32,
    right: *const f32,
    len: usize,
    out: *mut f32,
) -> *mut cadlag_error {
    guard(|| {
        let (left, right) = (array(left, len, "left")?, array(right, len, "right")?);
        Shape::new(channels, depth)?.product(
            &borrow(context),
            left,
            right,
            array_mut(out, len, "out")?,
        )
    })
}

/// `cadlag_signature_inverse_f64` in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_inverse_f32(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    signatures: *const f32,
    len: usize,
    out: *mut f32,
) -> *mut cadlag_error {
    guard(|| {
        let signatures = array(signatures, len, "signatures")?;
        Shape::new(channels, depth)?.inverse(
            &borrow(context),
            signatures,
            array_mut(out, len, "out")?,
        )
    })
}
