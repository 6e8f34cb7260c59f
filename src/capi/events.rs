//! Event sequences, their file and their embedding.

use std::ffi::c_char;
use std::ptr::null;

use super::error::{cadlag_error, guard};
use super::names::{Names, labels_at, unit_at};
use super::pointers::{self, array, array_mut, free, give, give_handle, handle, optional};
use crate::error::ensure;
use crate::events::Rows;
use crate::{Error, Events, Result};

/// Event sequences. Times count from each sequence's start, are sorted, and lie in `[0, horizon]`.
pub struct cadlag_events {
    events: Events,
    names: Names,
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
        Ok(cadlag_events { names: Names::new(events.labels(), events.unit())?, events })
    })
}

fn ensure_sequence(events: &Events, index: usize) -> Result<()> {
    ensure!(index < events.count(), "there is no sequence {index}: there are {}", events.count());
    Ok(())
}

/// Copies `count` sequences that share a horizon. Sequence `i` is the entries `offsets[i]` up to
/// `offsets[i + 1]` of `times` and `marks`, which have `len`. `marks` count from 0, and may be NULL.
/// cbindgen:times=[len]
/// cbindgen:marks=[len]
/// cbindgen:offsets=[count + 1]
/// cbindgen:optional=[marks]
/// cbindgen:indices=[marks]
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
                optional(marks, len, "marks")?,
                pointers::offsets(offsets, count)?,
                horizon,
            )
        })
    })
}

/// Copies a table with a row for each of `len` events, in any order; ties keep theirs. There is a
/// sequence for each of the `count` horizons. `marks` and `sequences` count from `base`, which is 0
/// or 1, and may be NULL for no marks and for one sequence. `labels` and `unit` may be NULL.
/// cbindgen:times=[len]
/// cbindgen:marks=[len]
/// cbindgen:sequences=[len]
/// cbindgen:horizons=[count]
/// cbindgen:labels=[label_count]
/// cbindgen:optional=[marks, sequences, unit]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_from_rows(
    times: *const f64,
    marks: *const i32,
    sequences: *const i32,
    len: usize,
    base: i32,
    horizons: *const f64,
    count: usize,
    labels: *const *const c_char,
    label_count: usize,
    unit: *const c_char,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            let rows = Rows {
                times: array(times, len, "times")?,
                marks: optional(marks, len, "marks")?,
                sequences: optional(sequences, len, "sequences")?,
                base,
            };
            Events::from_rows(rows, array(horizons, count, "horizons")?)?
                .with_unit(unit_at(unit)?)
                .with_labels(labels_at(labels, label_count)?)
        })
    })
}

/// Like `cadlag_events_new`, from nanoseconds. `origins` has the start of each sequence, which is
/// subtracted before the times become seconds, so epoch stamps lose nothing.
/// cbindgen:stamps=[len]
/// cbindgen:marks=[len]
/// cbindgen:offsets=[count + 1]
/// cbindgen:origins=[count]
/// cbindgen:optional=[marks]
/// cbindgen:indices=[marks]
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
                optional(marks, len, "marks")?,
                pointers::offsets(offsets, count)?,
                origins,
                horizon,
            )
        })
    })
}

/// A copy of `events` in which mark `k` is named `labels[k]`, and time has `unit`. Either may be
/// NULL for none.
/// cbindgen:labels=[label_count]
/// cbindgen:optional=[unit]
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
            events
                .select(0..events.count())?
                .with_unit(unit_at(unit)?)
                .with_labels(labels_at(labels, label_count)?)
        })
    })
}

/// A copy of the `chosen` sequences, in that order.
/// cbindgen:chosen=[count]
/// cbindgen:indices=[chosen]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_select(
    events: *const cadlag_events,
    chosen: *const usize,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            let (events, chosen) = (events_at(events, "events")?, array(chosen, count, "chosen")?);
            chosen.iter().try_for_each(|&index| ensure_sequence(events, index))?;
            events.select(chosen.iter().copied())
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

/// The memory that the events take, for a host's garbage collector; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_bytes(events: *const cadlag_events) -> usize {
    events.as_ref().map_or(0, |handle| handle.events.bytes())
}

/// Where each sequence starts, and then the total: `count + 1` entries.
/// cbindgen:return=[events_count(events) + 1]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_offsets(events: *const cadlag_events) -> *const usize {
    events.as_ref().map_or(null(), |handle| handle.events.offsets().as_ptr())
}

/// The times of all sequences, one after the other: `len` entries.
/// cbindgen:return=[events_len(events)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_times(events: *const cadlag_events) -> *const f64 {
    events.as_ref().map_or(null(), |handle| handle.events.times().as_ptr())
}

/// The mark of each time, or NULL if the events have none.
/// cbindgen:return=[events_len(events)]
/// cbindgen:indices=[return]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_marks(events: *const cadlag_events) -> *const i32 {
    events.as_ref().and_then(|handle| handle.events.marks()).map_or(null(), <[i32]>::as_ptr)
}

/// Writes the sequence of each event, counted from `base`: the column of `cadlag_events_from_rows`.
/// cbindgen:out=[events_len(events)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_sequences(
    events: *const cadlag_events,
    base: i32,
    out: *mut i32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| events_at(events, "events")?.sequence_column(base, array_mut(out, out_len, "out")?))
}

/// Where `sequence` starts on the clock of its source, in nanoseconds. `CADLAG_ERROR_UNDEFINED`
/// says that this is not known.
/// cbindgen:indices=[sequence]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_origin(
    events: *const cadlag_events,
    sequence: usize,
    out: *mut i64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let events = events_at(events, "events")?;
            ensure_sequence(events, sequence)?;
            events
                .sequence(sequence)
                .origin
                .ok_or_else(|| Error::Undefined("the sequence has no origin".into()))
        })
    })
}

/// The horizon of each sequence: `count` entries.
/// cbindgen:return=[events_count(events)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_horizons(events: *const cadlag_events) -> *const f64 {
    events.as_ref().map_or(null(), |handle| handle.events.horizons().as_ptr())
}

/// The name of `mark`, or NULL if it has none.
/// cbindgen:indices=[mark]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_label(
    events: *const cadlag_events,
    mark: i32,
) -> *const c_char {
    events.as_ref().map_or(null(), |handle| handle.names.label(mark))
}

/// The unit of time, or NULL if it is not known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_unit(events: *const cadlag_events) -> *const c_char {
    events.as_ref().map_or(null(), |handle| handle.names.unit())
}

/// Frees events, and with them all that their accessors returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_events_free(events: *mut cadlag_events) {
    free(events);
}
