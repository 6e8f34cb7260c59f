//! What a point process says about observed events.

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at};
use super::pointers::{array, array_mut, free, give, give_handle, handle, handle_mut, output};
use super::process::{cadlag_process, process_at, write_parameters};
use crate::memory;
use crate::process::Stream;

/// A process that takes events as they come. It belongs to one thread at a time, and once made
/// allocates nothing, except for an error.
pub struct cadlag_process_stream(Stream);

/// The log-likelihood of all sequences together; minus infinity if the process rules one out.
/// Events at one time do not excite each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_log_likelihood(
    context: *const cadlag_context,
    process: *const cadlag_process,
    events: *const cadlag_events,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            process_at(process)?.log_likelihood(&borrow(context), events_at(events, "events")?)
        })
    })
}

/// The log-likelihood, and its gradient laid out as in `cadlag_process_parameters`. The process
/// must be linear, with a constant baseline and exponential kernels.
/// cbindgen:baseline=[process_dimension(process)]
/// cbindgen:branching=[process_terms(process), process_dimension(process), process_dimension(process)]
/// cbindgen:decay=[process_terms(process), process_dimension(process), process_dimension(process)]
/// cbindgen:kernel_len=branching
/// cbindgen:matrices=[branching, decay]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_log_likelihood_gradient(
    context: *const cadlag_context,
    process: *const cadlag_process,
    events: *const cadlag_events,
    baseline: *mut f64,
    baseline_len: usize,
    branching: *mut f64,
    decay: *mut f64,
    kernel_len: usize,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let (value, slopes) = process_at(process)?
                .log_likelihood_gradient(&borrow(context), events_at(events, "events")?)?;
            write_parameters(&slopes, baseline, baseline_len, branching, decay, kernel_len)
                .map(|()| value)
        })
    })
}

/// Each mark's intensity, given the events strictly before each of `times`, which are sorted.
/// `out` is `[sequence, time, mark]`.
/// cbindgen:times=[len]
/// cbindgen:out=[events_count(events), len, process_dimension(process)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_intensity(
    context: *const cadlag_context,
    process: *const cadlag_process,
    events: *const cadlag_events,
    times: *const f64,
    len: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (events, times) = (events_at(events, "events")?, array(times, len, "times")?);
        process_at(process)?.intensity(
            &borrow(context),
            events,
            times,
            output(out, out_len, "out", &[times])?,
        )
    })
}

/// Like `cadlag_process_intensity`, for its integral from 0.
/// cbindgen:times=[len]
/// cbindgen:out=[events_count(events), len, process_dimension(process)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_compensator(
    context: *const cadlag_context,
    process: *const cadlag_process,
    events: *const cadlag_events,
    times: *const f64,
    len: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (events, times) = (events_at(events, "events")?, array(times, len, "times")?);
        process_at(process)?.compensator(
            &borrow(context),
            events,
            times,
            output(out, out_len, "out", &[times])?,
        )
    })
}

/// The time-rescaled residual of each event: standard exponentials under the true process.
/// cbindgen:out=[events_len(events)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_residuals(
    context: *const cadlag_context,
    process: *const cadlag_process,
    events: *const cadlag_events,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (events, out) = (events_at(events, "events")?, array_mut(out, out_len, "out")?);
        memory::ensure_shape("out", out_len, events.times().len(), 1)?;
        out.copy_from_slice(&process_at(process)?.residuals(&borrow(context), events)?.values);
        Ok(())
    })
}

/// Goodness of fit: the Kolmogorov-Smirnov distance of the residuals, its p-value, and the
/// log-likelihood less that of the best Poisson process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_goodness(
    context: *const cadlag_context,
    process: *const cadlag_process,
    events: *const cadlag_events,
    ks: *mut f64,
    p_value: *mut f64,
    gain_over_poisson: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        let homes = (
            handle_mut(ks, "ks")?,
            handle_mut(p_value, "p_value")?,
            handle_mut(gain_over_poisson, "gain_over_poisson")?,
        );
        let found =
            process_at(process)?.goodness(&borrow(context), events_at(events, "events")?)?;
        (*homes.0, *homes.1, *homes.2) =
            (found.ks, found.p_value, found.log_likelihood - found.poisson_log_likelihood);
        Ok(())
    })
}

/// A stream at time 0, with an empty past. It does not need `process` afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_stream_new(
    process: *const cadlag_process,
    out: *mut *mut cadlag_process_stream,
) -> *mut cadlag_error {
    guard(|| give_handle(out, || Stream::new(process_at(process)?).map(cadlag_process_stream)))
}

/// The number of marks; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_stream_dimension(
    stream: *const cadlag_process_stream,
) -> usize {
    stream.as_ref().map_or(0, |stream| stream.0.dimension())
}

/// Takes an event in dimension `mark`. Unless `out_len` is 0, it writes each mark's intensity just
/// after it. After an error the stream is as it was.
/// cbindgen:out=[process_stream_dimension(stream)]
/// cbindgen:optional=[out]
/// cbindgen:indices=[mark]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_stream_observe(
    stream: *mut cadlag_process_stream,
    time: f64,
    mark: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (stream, out) = (&mut handle_mut(stream, "stream")?.0, array_mut(out, out_len, "out")?);
        if out.is_empty() {
            return stream.observe(time, mark);
        }
        memory::ensure_shape("out", out_len, 1, stream.dimension())?;
        stream.observe(time, mark).and_then(|()| stream.intensities(time, out))
    })
}

/// Each mark's intensity at `time`, if no event comes until then.
/// cbindgen:out=[process_stream_dimension(stream)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_stream_intensities(
    stream: *const cadlag_process_stream,
    time: f64,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| handle(stream, "stream")?.0.intensities(time, array_mut(out, out_len, "out")?))
}

/// Goes back to time 0 and an empty past.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_stream_reset(
    stream: *mut cadlag_process_stream,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream").map(|stream| stream.0.reset()))
}

/// Frees a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_stream_free(stream: *mut cadlag_process_stream) {
    free(stream);
}
