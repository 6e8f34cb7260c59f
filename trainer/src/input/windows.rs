//! Cuts a timeline into sequences.

use std::ops::Range;

use anyhow::{Result, ensure};
use cadlag::{Context, Events, memory};

use super::timeline::Timeline;
use super::unit::{NANOSECOND, Unit, seconds};

/// More sequences than this come from a wrong unit or a stray time.
pub const MAX_WINDOWS: i128 = 50_000_000;

/// The events that a task writes.
const TASK_EVENTS: usize = 1 << 16;

/// A stretch of one sequence's clock during which it was observed.
#[derive(Clone, Copy)]
pub struct Span {
    pub sequence: u32,
    pub start: i128,
    pub end: i128,
    /// Whether an event at the end belongs to it.
    pub is_closed: bool,
    /// Whether the start is a time of the source's clock.
    pub has_origin: bool,
}

/// The number of places that lie in any of the ranges.
fn covered(mut ranges: Vec<Range<usize>>) -> usize {
    ranges.sort_by_key(|own| own.start);
    let mut reached = 0;
    ranges
        .iter()
        .map(|own| {
            let new = own.end.saturating_sub(own.start.max(reached));
            reached = reached.max(own.end);
            new
        })
        .sum()
}

fn ensure_count(spans: &[Span], window: i128) -> Result<()> {
    let lengths = || spans.iter().map(|span| span.end - span.start);
    let (longest, count) = (
        lengths().max().unwrap_or(0),
        lengths().fold(0i128, |count, own| count.saturating_add(own / window)),
    );
    ensure!(
        count > 0,
        "the recording lasts {} s, less than one window of {} s: check --window, --unit and --end",
        seconds(longest),
        seconds(window)
    );
    ensure!(
        count <= MAX_WINDOWS,
        "{} s make {count} windows, past the limit of {MAX_WINDOWS}: check --window and --unit",
        seconds(longest)
    );
    Ok(())
}

/// The sequences, before their events are written.
#[derive(Default)]
struct Plan {
    offsets: Vec<usize>,
    horizons: Vec<f64>,
    origins: Vec<Option<i64>>,
    /// Of each sequence with events: its offset, its places in the timeline, and its start.
    filled: Vec<(usize, Range<usize>, i128)>,
}

impl Plan {
    fn new(
        timeline: &Timeline,
        spans: &[Span],
        window: Option<i128>,
        unit: Unit,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let (mut plan, mut total) = (Self { offsets: vec![0], ..Self::default() }, 0);
        let (mut inside, mut kept) = (Vec::new(), Vec::new());
        for span in spans {
            let place = |time: i128| timeline.place(span.sequence, time);
            let (first, last) = (place(span.start), place(span.end + i128::from(span.is_closed)));
            let (length, mut next) = (window.unwrap_or(span.end - span.start), first);
            let count = ((span.end - span.start) / length) as usize;
            memory::reserve(&mut plan.offsets, count, "the sequences")?;
            memory::reserve(&mut plan.horizons, count, "the sequences")?;
            memory::reserve(&mut plan.origins, count, "the sequences")?;
            for start in (0..count).map(|index| span.start + index as i128 * length) {
                let end = if window.is_some() { place(start + length) } else { last };
                if next < end {
                    plan.filled.push((total, next..end, start));
                }
                (total, next) = (total + end - next, end);
                plan.offsets.push(total);
                plan.horizons.push(unit.express(length));
                plan.origins
                    .push(start.div_euclid(NANOSECOND).try_into().ok().filter(|_| span.has_origin));
            }
            inside.push(first..last);
            kept.push(first..next);
        }
        let (inside, kept) = (covered(inside), covered(kept));
        for (count, verb, place) in [
            (timeline.len() - inside, "left out", "outside the given days, hours or intervals"),
            (inside - kept, "left out", "in a last, partial window"),
            (total - kept, "repeated", "where intervals overlap"),
        ] {
            notes.extend((count > 0).then(|| format!("{verb} {count} events {place}")));
        }
        Ok(plan)
    }

    /// Writes the events from offset `first` on. There may be no `marks` to write.
    fn write(
        &self,
        timeline: &Timeline,
        unit: Unit,
        first: usize,
        times: &mut [f64],
        marks: &mut [i32],
    ) {
        let (end, from) =
            (first + times.len(), self.filled.partition_point(|own| own.0 <= first) - 1);
        let (mut times, mut marks) = (times.iter_mut(), marks.iter_mut());
        for (offset, places, start) in self.filled[from..].iter().take_while(|own| own.0 < end) {
            let places = places.start + first.saturating_sub(*offset)
                ..places.end.min(places.start + (end - offset));
            for run in timeline.runs(places) {
                run.iter()
                    .zip(&mut times)
                    .for_each(|(event, home)| *home = unit.express(event.time - start));
                run.iter().zip(&mut marks).for_each(|(event, home)| *home = event.mark as i32);
            }
        }
    }
}

/// A sequence in `unit` for each span, or for each whole `window` in it.
pub fn cut(
    context: &Context,
    (timeline, has_marks): (&Timeline, bool),
    (spans, window): (&[Span], Option<i128>),
    unit: Unit,
    notes: &mut Vec<String>,
) -> Result<Events> {
    window.map(|window| ensure_count(spans, window)).transpose()?;
    let plan = Plan::new(timeline, spans, window, unit, notes)?;
    let total = plan.offsets[plan.horizons.len()];
    let mut times = memory::zeros(&[total], "the events")?;
    let mut marks = memory::zeros(&[if has_marks { total } else { 0 }], "the events")?;
    let mut homes = marks.chunks_mut(TASK_EVENTS);
    let tasks = times
        .chunks_mut(TASK_EVENTS)
        .enumerate()
        .map(|own| (own, homes.next().unwrap_or_default()));
    context.map(tasks, |((task, times), marks)| {
        plan.write(timeline, unit, task * TASK_EVENTS, times, marks);
        Ok(())
    })?;
    Ok(Events::from_parts(
        times,
        has_marks.then_some(marks),
        plan.offsets,
        plan.horizons,
        plan.origins,
    )?)
}
