//! Distances between samples.

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at};
use super::pointers::{array_mut, give};
use crate::{Context, Events, Result, metrics};

unsafe fn score(
    context: *const cadlag_context,
    first: *const cadlag_events,
    second: *const cadlag_events,
    out: *mut f64,
    metric: fn(&Context, &Events, &Events) -> Result<f64>,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            metric(&borrow(context), events_at(first, "first")?, events_at(second, "second")?)
        })
    })
}

/// `d_N`, the area between two counting paths, for each pair: `out` is `[first, second]`. Here and
/// in every distance, both samples must share one horizon.
/// cbindgen:out=[events_count(first), events_count(second)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_distance_matrix(
    context: *const cadlag_context,
    first: *const cadlag_events,
    second: *const cadlag_events,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (first, second) = (events_at(first, "first")?, events_at(second, "second")?);
        metrics::distance_matrix_into(
            &borrow(context),
            first,
            second,
            array_mut(out, out_len, "out")?,
        )
    })
}

/// The unbiased energy distance under `d_N`, which may be negative. It is not divided by the
/// squared horizon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_energy_distance(
    context: *const cadlag_context,
    first: *const cadlag_events,
    second: *const cadlag_events,
    out: *mut f64,
) -> *mut cadlag_error {
    score(context, first, second, out, metrics::energy_distance)
}

/// The exact Wasserstein-1 distance under `d_N`. It is not divided by the squared horizon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_wasserstein(
    context: *const cadlag_context,
    first: *const cadlag_events,
    second: *const cadlag_events,
    out: *mut f64,
) -> *mut cadlag_error {
    score(context, first, second, out, metrics::wasserstein)
}

/// Sig-W1: the distance between the depth-3 expected signatures of the interarrival embeddings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sig_w1(
    context: *const cadlag_context,
    first: *const cadlag_events,
    second: *const cadlag_events,
    out: *mut f64,
) -> *mut cadlag_error {
    score(context, first, second, out, metrics::sig_w1)
}
