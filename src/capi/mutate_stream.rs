//! A recording that is encoded as it arrives.

use super::error::{cadlag_error, guard};
use super::mutate::cadlag_mutate;
use super::pointers::{array, free, give, give_handle, handle, handle_mut, output};
use crate::model::mutate::Stream;

/// Takes one frame at a time, on the native back end. It belongs to one thread at a time, and once
/// made allocates nothing, except for an error, after which it is as it was.
pub struct cadlag_mutate_stream(Stream);

/// A stream with an empty past, under the dynamics of `environment`.
/// cbindgen:indices=[environment]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_new(
    model: *const cadlag_mutate,
    environment: usize,
    out: *mut *mut cadlag_mutate_stream,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            Stream::new(&handle(model, "model")?.model, environment).map(cadlag_mutate_stream)
        })
    })
}

/// The hidden processes; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_latents(
    stream: *const cadlag_mutate_stream,
) -> usize {
    stream.as_ref().map_or(0, |stream| stream.0.latents())
}

/// Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
/// scores the frame.
/// cbindgen:out=[mutate_stream_latents(stream)]
/// cbindgen:optional=[inputs, log_likelihood]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_push(
    stream: *mut cadlag_mutate_stream,
    frame: *const f32,
    frame_len: usize,
    inputs: *const f32,
    inputs_len: usize,
    out: *mut f32,
    out_len: usize,
    log_likelihood: *mut f32,
) -> *mut cadlag_error {
    guard(|| {
        let stream = &mut handle_mut(stream, "stream")?.0;
        let (frame, inputs) =
            (array(frame, frame_len, "frame")?, array(inputs, inputs_len, "inputs")?);
        let out = output(out, out_len, "out", &[frame, inputs])?;
        if log_likelihood.is_null() {
            stream.push(frame, inputs, out)
        } else {
            give(log_likelihood, || stream.push_and_score(frame, inputs, out))
        }
    })
}

/// The mean of the next frame's latents, given that frame's inputs.
/// cbindgen:out=[mutate_stream_latents(stream)]
/// cbindgen:optional=[inputs]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_intensity(
    stream: *mut cadlag_mutate_stream,
    inputs: *const f32,
    inputs_len: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let inputs = array(inputs, inputs_len, "inputs")?;
        handle_mut(stream, "stream")?.0.intensity(inputs, output(out, out_len, "out", &[inputs])?)
    })
}

/// Forgets the past.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_reset(
    stream: *mut cadlag_mutate_stream,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream").map(|stream| stream.0.reset()))
}

/// Frees a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_free(stream: *mut cadlag_mutate_stream) {
    free(stream);
}
