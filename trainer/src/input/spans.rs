//! When the events of a table were observed: throughout, on each day, or between given times.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::calendar;
use super::clock::Clock;
use super::options::EventOptions;
use super::rows::Rows;
use super::source::Source;
use super::unit::seconds;
use super::windows::{MAX_WINDOWS, Span};
use crate::table::Columns;

pub fn find(rows: &Rows, options: &EventOptions, notes: &mut Vec<String>) -> Result<Vec<Span>> {
    let table = &options.table;
    let extents = rows.sequences.iter().map(|&sequence| {
        let (first, last) = rows.events.extent(sequence).unzip();
        let start = rows.start.or(first).or(rows.end).unwrap_or(0);
        let end = rows.end.or(last).unwrap_or(start);
        Span { sequence, start, end, is_closed: true, has_origin: true }
    });
    let mut spans = Vec::new();
    let mut add = |whole: Span, intervals: &[[i128; 2]]| {
        ensure!(
            ((spans.len() + intervals.len()) as i128) <= MAX_WINDOWS,
            "the sequences are past the limit of {MAX_WINDOWS}"
        );
        spans.extend(intervals.iter().map(|&[start, end]| Span {
            start,
            end,
            is_closed: false,
            ..whole
        }));
        Ok(())
    };
    if let Some(path) = &table.between {
        let intervals = intervals(path, &rows.clock, table.length, notes)
            .with_context(|| format!("--between {}", path.display()))?;
        extents.into_iter().try_for_each(|whole| add(whole, &intervals))?;
    } else if table.by_day || table.hours.is_some() {
        for whole in extents {
            let mut days = calendar::days(
                [whole.start, whole.end],
                table.hours.unwrap_or_default(),
                &table.zone(),
            )?;
            days.retain(|&[start, end]| {
                rows.start.is_none_or(|own| own <= start) && rows.end.is_none_or(|own| end <= own)
            });
            add(whole, &days)?;
        }
        ensure!(
            !spans.is_empty(),
            "the recording covers no day's hours: check --hours, --zone, --start and --end"
        );
        notes.push(format!(
            "made a sequence of each day, {}",
            if table.zone.is_some() { "in --zone" } else { "in UTC (change with --zone)" }
        ));
        if rows.start.is_none() || rows.end.is_none() {
            notes.push("the first and the last day count as observed throughout (leave them out with --start and --end)".into());
        }
    } else {
        return throughout(extents.collect(), rows, options.window.is_some(), notes);
    }
    let length = |span: &Span| span.end - span.start;
    if options.window.is_none() && spans.iter().any(|span| length(span) != length(&spans[0])) {
        let remedy = if table.between.is_some() {
            "--length"
        } else {
            "--hours, or a fixed offset as --zone"
        };
        notes.push(format!(
            "the sequences differ in length; SigTPP and the distances need one: give {remedy}"
        ));
    }
    Ok(spans)
}

fn throughout(
    mut spans: Vec<Span>,
    rows: &Rows,
    has_window: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Span>> {
    let longest = spans.iter().map(|span| span.end - span.start).max().unwrap_or(0);
    ensure!(
        longest > 0,
        "the recording has no length, as it ends where it starts: give --start and --end"
    );
    if rows.start.is_none() {
        let subject = if spans.len() > 1 { "each sequence" } else { "the recording" };
        notes.push(format!("{subject} starts at its first event (change with --start)"));
    }
    if !has_window {
        spans.iter_mut().for_each(|span| span.end = span.start + longest);
        if rows.end.is_none() {
            notes.push(format!(
                "the horizon is {} s, up to the last event (change with --end or --window)",
                seconds(longest)
            ));
        }
    }
    Ok(spans)
}

/// The columns of the starts and of the stops: those so named, or else the only ones.
fn interval_columns(columns: &Columns, needs_stop: bool) -> Result<Vec<usize>> {
    let named = |names: &[&str]| names.iter().find_map(|name| columns.named(name).first().copied());
    let (start, stop) = (
        named(&["start", "start_time", "onset", "begin"]),
        named(&["stop", "stop_time", "end", "end_time", "offset"]),
    );
    Ok(match (start, stop, columns.width(), needs_stop) {
        (Some(start), _, _, false) => vec![start],
        (Some(start), Some(stop), ..) => vec![start, stop],
        (None, None, 1, false) => vec![0],
        (None, None, 2, _) if columns.header().is_none() => {
            Vec::from_iter(0..1 + usize::from(needs_stop))
        }
        _ => anyhow::bail!("name the columns start and stop, or give only the starts and --length"),
    })
}

fn intervals(
    path: &Path,
    clock: &Clock,
    length: Option<i128>,
    notes: &mut Vec<String>,
) -> Result<Vec<[i128; 2]>> {
    let mut table = Source::intervals(path)?;
    let (columns, mut intervals) = (table.columns.clone(), Vec::new());
    let wanted = interval_columns(&columns, length.is_none())?;
    table.each(&wanted, |row| {
        let time = |at: usize| {
            clock
                .bound(columns.cell(row, wanted[at])?)
                .with_context(|| columns.describe(wanted[at]))
        };
        let start = time(0)?;
        let end = length.map_or_else(|| time(1), |length| Ok(start + length))?;
        ensure!(
            start < end,
            "the interval from {} s to {} s has no length",
            seconds(start),
            seconds(end)
        );
        intervals.push([start, end]);
        Ok(())
    })?;
    notes.extend(table.notes.iter().map(|note| format!("--between: {note}")));
    notes.push(format!("made a sequence of each of {} intervals", intervals.len()));
    Ok(intervals)
}
