//! Streaming signatures.

use super::error::{cadlag_error, guard};
use super::pointers::{array, array_mut, free, give_handle, handle, handle_mut};
use super::signature_plan::cadlag_signature_plan;
use crate::signature::Stream;

/// The signature of the points so far, or of the last few. It belongs to one thread at a time,
/// and once made it never allocates.
pub struct cadlag_signature_stream_f64(Stream<f64>);

/// Makes an empty stream. `window` is the number of latest points that it holds, or 0 for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f64_new(
    plan: *const cadlag_signature_plan,
    window: usize,
    out: *mut *mut cadlag_signature_stream_f64,
) -> *mut cadlag_error {
    let window = (window > 0).then_some(window);
    guard(|| {
        give_handle(out, || {
            Stream::new(&handle(plan, "plan")?.0, window).map(cadlag_signature_stream_f64)
        })
    })
}

/// Extends the path by a point of `channels` numbers. One that is refused changes nothing.
/// cbindgen:point=[channels]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f64_append(
    stream: *mut cadlag_signature_stream_f64,
    point: *const f64,
    channels: usize,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream")?.0.append(array(point, channels, "point")?))
}

/// The entries of its signature; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f64_size(
    stream: *const cadlag_signature_stream_f64,
) -> usize {
    stream.as_ref().map_or(0, |stream| stream.0.terms())
}

/// Writes the signature as the plan gives it.
/// cbindgen:out=[signature_stream_f64_size(stream)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f64_read(
    stream: *mut cadlag_signature_stream_f64,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream")?.0.read(array_mut(out, out_len, "out")?))
}

/// Forgets all points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f64_reset(
    stream: *mut cadlag_signature_stream_f64,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream").map(|stream| stream.0.reset()))
}

/// Frees a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f64_free(
    stream: *mut cadlag_signature_stream_f64,
) {
    free(stream);
}

/// `cadlag_signature_stream_f64` in single precision.
pub struct cadlag_signature_stream_f32(Stream<f32>);

/// `cadlag_signature_stream_f64_new` in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f32_new(
    plan: *const cadlag_signature_plan,
    window: usize,
    out: *mut *mut cadlag_signature_stream_f32,
) -> *mut cadlag_error {
    let window = (window > 0).then_some(window);
    guard(|| {
        give_handle(out, || {
            Stream::new(&handle(plan, "plan")?.0, window).map(cadlag_signature_stream_f32)
        })
    })
}

/// `cadlag_signature_stream_f64_append` in single precision.
/// cbindgen:point=[channels]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f32_append(
    stream: *mut cadlag_signature_stream_f32,
    point: *const f32,
    channels: usize,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream")?.0.append(array(point, channels, "point")?))
}

/// The entries of its signature; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f32_size(
    stream: *const cadlag_signature_stream_f32,
) -> usize {
    stream.as_ref().map_or(0, |stream| stream.0.terms())
}

/// `cadlag_signature_stream_f64_read` in single precision.
/// cbindgen:out=[signature_stream_f32_size(stream)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f32_read(
    stream: *mut cadlag_signature_stream_f32,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream")?.0.read(array_mut(out, out_len, "out")?))
}

/// Forgets all points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f32_reset(
    stream: *mut cadlag_signature_stream_f32,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream").map(|stream| stream.0.reset()))
}

/// Frees a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_stream_f32_free(
    stream: *mut cadlag_signature_stream_f32,
) {
    free(stream);
}
