//! A recording that is encoded as it arrives.

use super::error::{cadlag_error, guard};
use super::mutate::cadlag_mutate;
use super::pointers::{array, array_mut, free, give, give_handle, handle, handle_mut};
use crate::model::mutate::Stream;

/// Takes one frame at a time, on the native back end. It belongs to one thread at a time, and once
/// made allocates nothing, except for an error, after which it is as it was.
pub struct cadlag_mutate_stream(Stream);

/// A stream with an empty past, under the dynamics of `environment`.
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

/// Takes a frame and its inputs, and writes its latents. Unless `log_likelihood` is NULL, it also
/// scores the frame.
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
        let (stream, out) = (&mut handle_mut(stream, "stream")?.0, array_mut(out, out_len, "out")?);
        let (frame, inputs) =
            (array(frame, frame_len, "frame")?, array(inputs, inputs_len, "inputs")?);
        if log_likelihood.is_null() {
            stream.push(frame, inputs, out)
        } else {
            give(log_likelihood, || stream.push_and_score(frame, inputs, out))
        }
    })
}

/// The mean of the next frame's latents, given that frame's inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_stream_intensity(
    stream: *mut cadlag_mutate_stream,
    inputs: *const f32,
    inputs_len: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        handle_mut(stream, "stream")?
            .0
            .intensity(array(inputs, inputs_len, "inputs")?, array_mut(out, out_len, "out")?)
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
