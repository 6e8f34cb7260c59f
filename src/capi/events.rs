//! Event sequences, their file and their embedding.

use std::ffi::{CString, c_char};
use std::ptr::null;

use super::error::{cadlag_error, guard};
use super::pointers::{self, array, array_mut, free, give_handle, handle, text};
use crate::events::{Anchor, Paths};
use crate::{Error, Events, Result, memory};

/// The embedded path stops at the last event.
pub const CADLAG_ANCHOR_FREE: i32 = 0;
/// The path goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
pub const CADLAG_ANCHOR_RESIDUAL: i32 = 1;
/// The path goes on to that vertex and then to `(horizon, 0)`.
pub const CADLAG_ANCHOR_CLOSED: i32 = 2;

/// Event sequences. Times count from each sequence's start, are sorted, and lie in `[0, horizon]`.
pub struct cadlag_events {
    events: Events,
    labels: Vec<CString>,
    unit: Option<CString>,
}

pub(super) unsafe fn events_at<'a>(
    pointer: *const cadlag_events,
    name: &str,
) -> Result<&'a Events> {
    handle(pointer, name).map(|handle| &handle.events)
}

pub(super) unsafe fn give_events(
    out: *mut *mut cadlag_events,
    make: impl FnOnce() -> Result<Events>,
) -> Result<()> {
    give_handle(out, || {
        let events = make()?;
        let to_c = |name: &str| {
            CString::new(name).map_err(|_| Error::Invalid(format!("{name:?} holds a NUL")))
        };
        let labels = events
            .labels()
            .into_iter()
            .flatten()
            .map(|label| to_c(label))
            .collect::<Result<_>>()?;
        Ok(cadlag_events { labels, unit: events.unit().map(to_c).transpose()?, events })
    })
}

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

unsafe fn optional_marks<'a>(marks: *const i32, len: usize) -> Result<Option<&'a [i32]>> {
    (!marks.is_null()).then(|| array(marks, len, "marks")).transpose()
}

/// Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
/// `offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_new(
    times: *const f64,
    marks: *const i32,
    len: usize,
    offsets: *const usize,
    count: usize,
    horizon: f64,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            Events::new(
                array(times, len, "times")?,
                optional_marks(marks, len)?,
                pointers::offsets(offsets, count)?,
                horizon,
            )
        })
    })
}

/// Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
/// subtracted before the times become seconds, so epoch stamps lose nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_from_nanoseconds(
    stamps: *const i64,
    marks: *const i32,
    len: usize,
    offsets: *const usize,
    origins: *const i64,
    count: usize,
    horizon: i64,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            let (stamps, origins) =
                (array(stamps, len, "stamps")?, array(origins, count, "origins")?);
            Events::from_nanoseconds(
                stamps,
                optional_marks(marks, len)?,
                pointers::offsets(offsets, count)?,
                origins,
                horizon,
            )
        })
    })
}

/// A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
/// NULL for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_with_names(
    events: *const cadlag_events,
    labels: *const *const c_char,
    label_count: usize,
    unit: *const c_char,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            let events = events_at(events, "events")?;
            let names = array(labels, label_count, "labels")?
                .iter()
                .map(|&label| text(label, "a label").map(String::from));
            let names = (label_count > 0).then(|| names.collect()).transpose()?;
            let unit =
                (!unit.is_null()).then(|| text(unit, "unit").map(String::from)).transpose()?;
            events.select(0..events.count())?.with_unit(unit).with_labels(names)
        })
    })
}

/// Reads an event file: JSON Lines, one sequence a line. `path` is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_load(
    path: *const c_char,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| give_events(out, || Events::load(pointers::path(path)?)))
}

/// Writes an event file, whole or not at all. `path` is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_save(
    events: *const cadlag_events,
    path: *const c_char,
) -> *mut cadlag_error {
    guard(|| events_at(events, "events")?.save(pointers::path(path)?))
}

/// The number of sequences; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_count(events: *const cadlag_events) -> usize {
    events.as_ref().map_or(0, |handle| handle.events.count())
}

/// The number of events in all sequences together; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_len(events: *const cadlag_events) -> usize {
    events.as_ref().map_or(0, |handle| handle.events.times().len())
}

/// Where each sequence starts, and then the total: `count + 1` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_offsets(events: *const cadlag_events) -> *const usize {
    events.as_ref().map_or(null(), |handle| handle.events.offsets().as_ptr())
}

/// The times of all sequences, one after the other: `len` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_times(events: *const cadlag_events) -> *const f64 {
    events.as_ref().map_or(null(), |handle| handle.events.times().as_ptr())
}

/// The mark of each time, or NULL if the events have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_marks(events: *const cadlag_events) -> *const i32 {
    events.as_ref().and_then(|handle| handle.events.marks()).map_or(null(), <[i32]>::as_ptr)
}

/// The horizon of each sequence: `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_horizons(events: *const cadlag_events) -> *const f64 {
    events.as_ref().map_or(null(), |handle| handle.events.horizons().as_ptr())
}

/// The name of `mark`, or NULL if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_label(
    events: *const cadlag_events,
    mark: i32,
) -> *const c_char {
    events
        .as_ref()
        .and_then(|handle| handle.labels.get(mark as usize))
        .map_or(null(), |label| label.as_ptr())
}

/// The unit of time, or NULL if it is not known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_unit(events: *const cadlag_events) -> *const c_char {
    events.as_ref().and_then(|handle| handle.unit.as_ref()).map_or(null(), |unit| unit.as_ptr())
}

/// The interarrival embedding: the path through `(0, 0)`, each `(time, gap)` and the anchor.
/// `points` is `[len + (anchor + 1) * count, 2]`, and `offsets` has `count + 1` entries.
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
        let (vertices, starts) = events_at(events, "events")?.embed(anchor_from(anchor)?)?;
        memory::ensure_shape("points", points_len, vertices.len() / 2, 2)?;
        memory::ensure_shape("offsets", offsets_len, starts.len(), 1)?;
        let (points, offsets) =
            (array_mut(points, points_len, "points")?, array_mut(offsets, offsets_len, "offsets")?);
        points.copy_from_slice(&vertices);
        offsets.copy_from_slice(&starts);
        Ok(())
    })
}

/// The inverse of the embedding with `CADLAG_ANCHOR_RESIDUAL`. `points` is `[len, 2]`.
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

/// Frees events, and with them all that their accessors returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_free(events: *mut cadlag_events) {
    free(events);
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
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_bin(
    events: *const cadlag_events,
    width: f64,
    out: *mut u32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let counts = events_at(events, "events")?.bin(width)?;
        memory::ensure_shape("out", out_len, 1, counts.len())?;
        array_mut(out, out_len, "out")?.copy_from_slice(counts.as_slice().expect("row-major"));
        Ok(())
    })
}
