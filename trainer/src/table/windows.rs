//! Sorts rows, and cuts them into sequences.

use anyhow::{Result, ensure};
use cadlag::Events;
use cadlag::events::{EventsBuilder, Sequence};

use super::time::{NANOSECOND, seconds};

/// More windows than this come from a wrong unit or a stray time.
const MAX_WINDOWS: i128 = 50_000_000;

/// Times are in attoseconds.
pub struct Row {
    pub time: i128,
    pub mark: u32,
    pub sequence: u32,
}

pub struct Cuts {
    pub window: Option<i128>,
    pub start: Option<i128>,
    pub end: Option<i128>,
}

pub fn cut(
    mut rows: Vec<Row>,
    cuts: &Cuts,
    has_marks: bool,
    notes: &mut Vec<String>,
) -> Result<Events> {
    rows.sort_by_key(|row| row.sequence);
    let late = rows
        .windows(2)
        .filter(|pair| pair[0].sequence == pair[1].sequence && pair[0].time > pair[1].time)
        .count();
    if late > 0 {
        rows.sort_by_key(|row| (row.sequence, row.time));
        notes.push(format!("sorted by time: {late} rows were earlier than the row before"));
    }
    let recordings: Vec<&[Row]> = rows.chunk_by(|a, b| a.sequence == b.sequence).collect();
    let bounds = |rows: &[Row]| {
        (cuts.start.unwrap_or(rows[0].time), cuts.end.unwrap_or(rows[rows.len() - 1].time))
    };
    let spans =
        || recordings.iter().map(|rows| bounds(rows)).map(|(start, end)| (end - start).max(0));
    let longest = spans().max().unwrap_or(0);
    ensure!(
        longest > 0,
        "the recording has no length, as it ends where it starts or before: give --start and --end"
    );
    if cuts.start.is_none() {
        notes.push(format!(
            "{} starts at its first event (change with --start)",
            if recordings.len() > 1 { "each sequence" } else { "the recording" }
        ));
    }
    let length = cuts.window.unwrap_or(longest);
    if cuts.window.is_some() {
        let count = spans().fold(0i128, |count, span| count.saturating_add(span / length));
        ensure!(
            count > 0,
            "the recording lasts {} s, less than one window of {} s: check --window, --unit and --end",
            seconds(longest),
            seconds(length)
        );
        ensure!(
            count <= MAX_WINDOWS,
            "{} s make {count} windows, past the limit of {MAX_WINDOWS}: check --window and --unit",
            seconds(longest)
        );
    } else if cuts.end.is_none() {
        notes.push(format!(
            "the horizon is {} s, up to the last event (change with --end or --window)",
            seconds(longest)
        ));
    }

    let (mut builder, mut times, mut marks) = (EventsBuilder::default(), Vec::new(), Vec::new());
    let [mut early, mut partial, mut after] = [0; 3];
    for mut rows in recordings.iter().copied() {
        let (start, end) = bounds(rows);
        let mut take_before = |time: i128| {
            rows.split_off(..rows.partition_point(|row| row.time < time)).unwrap_or_default()
        };
        early += take_before(start).len();
        for window in 0..cuts.window.map_or(1, |length| (end - start) / length) {
            let origin = start + window * length;
            // A single sequence is closed, so that it holds its last event.
            let own = take_before(if cuts.window.is_some() { origin + length } else { end + 1 });
            times.clear();
            times.extend(own.iter().map(|row| seconds(row.time - origin).min(seconds(length))));
            marks.clear();
            marks.extend(own.iter().map(|row| row.mark as i32));
            let origin = (origin / NANOSECOND).try_into().ok();
            builder.push(Sequence {
                times: &times,
                marks: has_marks.then_some(&marks),
                horizon: seconds(length),
                origin,
            })?;
        }
        partial += take_before(end + 1).len();
        after += rows.len();
    }
    for (count, place) in
        [(early, "before --start"), (partial, "in a last, partial window"), (after, "after --end")]
    {
        if count > 0 {
            notes.push(format!("left out {count} events {place}"));
        }
    }
    Ok(builder.finish())
}
