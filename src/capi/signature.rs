//! Plain signatures, and their algebra.

use safer_ffi::layout::ReprC;

use super::context::{borrow, cadlag_context};
use super::embedding::paths;
use super::error::{cadlag_error, guard};
use super::pointers::{array, give, output};
use crate::Result;
use crate::error::ensure;
use crate::events::Paths;
use crate::signature::{Plan, Real, Shape, lyndon};

pub(super) unsafe fn forward<F: Real + ReprC>(
    context: *const cadlag_context,
    plan: &Plan,
    paths: Paths<F>,
    out: *mut F,
    out_len: usize,
) -> Result<()> {
    plan.compute_into(&borrow(context), paths, output(out, out_len, "out", &[paths.points()])?)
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
    let points = paths.points();
    let grad_points = output(grad_points, points.len(), "grad_points", &[points, grad_signature])?;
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
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[count, size]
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
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:grad_signature=[count, size]
/// cbindgen:grad_points=[len, channels]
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
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[count, size]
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
/// cbindgen:points=[len, channels]
/// cbindgen:offsets=[count + 1]
/// cbindgen:grad_signature=[count, size]
/// cbindgen:grad_points=[len, channels]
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

/// The shape, if `size` is that of its signatures, and the numbers in `count` of them.
fn rows_of(channels: usize, depth: usize, count: usize, size: usize) -> Result<(Shape, usize)> {
    let shape = Shape::new(channels, depth)?;
    ensure!(
        size == shape.terms(),
        "size is {size}, but these signatures have {} terms",
        shape.terms()
    );
    Ok((shape, count.saturating_mul(size)))
}

unsafe fn product<F: Real + ReprC>(
    context: *const cadlag_context,
    (shape, len): (Shape, usize),
    left: *const F,
    right: *const F,
    out: *mut F,
) -> Result<()> {
    let (left, right) = (array(left, len, "left")?, array(right, len, "right")?);
    shape.product(&borrow(context), left, right, output(out, len, "out", &[left, right])?)
}

unsafe fn inverse<F: Real + ReprC>(
    context: *const cadlag_context,
    (shape, len): (Shape, usize),
    signatures: *const F,
    out: *mut F,
) -> Result<()> {
    let signatures = array(signatures, len, "signatures")?;
    shape.inverse(&borrow(context), signatures, output(out, len, "out", &[signatures])?)
}

/// Chen's product, row by row: the signature of each left path followed by its right one.
/// `left`, `right` and `out` are each `[count, size]`.
/// cbindgen:left=[count, size]
/// cbindgen:right=[count, size]
/// cbindgen:out=[count, size]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_product_f64(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    left: *const f64,
    right: *const f64,
    count: usize,
    size: usize,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| product(context, rows_of(channels, depth, count, size)?, left, right, out))
}

/// The inverse of each signature: that of its path run backward. `signatures` and `out` are each
/// `[count, size]`.
/// cbindgen:signatures=[count, size]
/// cbindgen:out=[count, size]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_inverse_f64(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    signatures: *const f64,
    count: usize,
    size: usize,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| inverse(context, rows_of(channels, depth, count, size)?, signatures, out))
}

/// `cadlag_signature_product_f64` in single precision.
/// cbindgen:left=[count, size]
/// cbindgen:right=[count, size]
/// cbindgen:out=[count, size]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_product_f32(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    left: *const f32,
    right: *const f32,
    count: usize,
    size: usize,
    out: *mut f32,
) -> *mut cadlag_error {
    guard(|| product(context, rows_of(channels, depth, count, size)?, left, right, out))
}

/// `cadlag_signature_inverse_f64` in single precision.
/// cbindgen:signatures=[count, size]
/// cbindgen:out=[count, size]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_inverse_f32(
    context: *const cadlag_context,
    channels: usize,
    depth: usize,
    signatures: *const f32,
    count: usize,
    size: usize,
    out: *mut f32,
) -> *mut cadlag_error {
    guard(|| inverse(context, rows_of(channels, depth, count, size)?, signatures, out))
}
