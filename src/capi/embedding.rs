//! Events as paths, and as counts in bins.

use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at, give_events};
use super::pointers::{self, array, array_mut};
use crate::events::{Anchor, Paths};
use crate::{Error, Events, Result};

/// The embedded path stops at the last event.
pub const CADLAG_ANCHOR_FREE: i32 = 0;
/// The path goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
pub const CADLAG_ANCHOR_RESIDUAL: i32 = 1;
/// The path goes on to that vertex and then to `(horizon, 0)`.
pub const CADLAG_ANCHOR_CLOSED: i32 = 2;

pub(super) fn anchor_from(anchor: i32) -> Result<Anchor> {
    match anchor {
        CADLAG_ANCHOR_FREE => Ok(Anchor::Free),
        CADLAG_ANCHOR_RESIDUAL => Ok(Anchor::Residual),
        CADLAG_ANCHOR_CLOSED => Ok(Anchor::Closed),
        _ => Err(Error::Invalid(format!("anchor {anchor} is not a CADLAG_ANCHOR_ constant"))),
    }
}

pub(super) unsafe fn paths<'a, F: safer_ffi::layout::ReprC>(
    points: *const F,
    len: usize,
    channels: usize,
    offsets: *const usize,
    count: usize,
) -> Result<Paths<'a, F>> {
    Paths::new(
        array(points, len.saturating_mul(channels), "points")?,
        channels,
        pointers::offsets(offsets, count)?,
    )
}

/// The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
/// `points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
/// cbindgen:points=[events_len(events) + events_count(events) + anchor * events_count(events), 2]
/// cbindgen:offsets=[events_count(events) + 1]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_embed(
    events: *const cadlag_events,
    anchor: i32,
    points: *mut f64,
    points_len: usize,
    offsets: *mut usize,
    offsets_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (events, anchor) = (events_at(events, "events")?, anchor_from(anchor)?);
        let points = array_mut(points, points_len, "points")?;
        events.embed_into(
            0..events.count(),
            anchor,
            points,
            array_mut(offsets, offsets_len, "offsets")?,
        )
    })
}

/// The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
/// cbindgen:points=[len, 2]
/// cbindgen:offsets=[count + 1]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_from_embedding(
    points: *const f64,
    len: usize,
    offsets: *const usize,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| give_events(out, || Events::from_embedding(paths(points, len, 2, offsets, count)?)))
}

/// The bins and the marks of `cadlag_events_bin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_bin_shape(
    events: *const cadlag_events,
    width: f64,
    bins: *mut usize,
    marks: *mut usize,
) -> *mut cadlag_error {
    guard(|| {
        let shape = events_at(events, "events")?.bin_shape(width)?;
        pointers::give(bins, || Ok(shape[1])).and_then(|()| pointers::give(marks, || Ok(shape[2])))
    })
}

/// Counts the events in half-open bins, as `[count, bins, marks]`. The last bin holds the horizon
/// too, and may be shorter. There is a column for each label or, without labels, each mark that occurs.
/// cbindgen:out=[events_count(events), bins, marks]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_bin(
    events: *const cadlag_events,
    width: f64,
    out: *mut u32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| events_at(events, "events")?.bin_into(width, array_mut(out, out_len, "out")?))
}
