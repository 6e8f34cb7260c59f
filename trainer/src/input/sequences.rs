//! Files that say themselves where each sequence starts: event files, their form as a table, and
//! EasyTPP's.

use anyhow::{Context as _, Result, bail, ensure};
use cadlag::{Context, Events, memory};
use serde::Deserialize;

use super::labels::{Labels, plain};
use super::options::TableOptions;
use super::timeline::{Event, Timeline};
use super::unit::{NANOSECOND, Unit};
use super::windows::{self, Span};
use crate::files::{self, Text};
use crate::table::number::{Exact, Notation};
use crate::table::{Cell, Columns, Table, json};

/// The columns of an event table, in their order. `mark` holds numbers, and `label` names.
pub const COLUMNS: [&str; 7] =
    ["sequence", "time", "mark", "label", "horizon", "unit", "origin_ns"];

/// Sequences on their way to `Events`, with times that count from their origins.
#[derive(Default)]
struct Draft {
    events: Vec<Event>,
    /// Each sequence's horizon and origin.
    extents: Vec<(i128, Option<i64>)>,
    has_marks: bool,
}

impl Draft {
    fn push(&mut self, event: Event) -> Result<()> {
        memory::reserve(&mut self.events, 1, "the events")?;
        self.events.push(event);
        Ok(())
    }

    fn of(events: &Events, unit: Unit) -> Result<Self> {
        let mut draft = Self { has_marks: events.marks().is_some(), ..Self::default() };
        for (own, sequence) in events.iter().zip(0..) {
            draft.extents.push((unit.of_float(own.horizon)?, own.origin));
            for (at, &time) in own.times.iter().enumerate() {
                draft.push(Event {
                    time: unit.of_float(time)?,
                    mark: own.mark(at) as u32,
                    sequence,
                })?;
            }
        }
        Ok(draft)
    }

    fn finish(
        mut self,
        window: Option<i128>,
        unit: Unit,
        notes: &mut Vec<String>,
    ) -> Result<Events> {
        let span = |(&(horizon, origin), sequence): (&(i128, Option<i64>), u32)| {
            let start = i128::from(origin.unwrap_or(0)) * NANOSECOND;
            ensure!(horizon > 0, "the horizon of sequence {sequence} is not positive");
            Ok(Span {
                sequence,
                start,
                end: start + horizon,
                is_closed: true,
                has_origin: origin.is_some(),
            })
        };
        let spans = self.extents.iter().zip(0..).map(span).collect::<Result<Vec<_>>>()?;
        self.events.iter_mut().for_each(|event| event.time += spans[event.sequence as usize].start);
        let context = &Context::default();
        let timeline = &Timeline::new(context, vec![self.events], notes)?;
        windows::cut(context, (timeline, self.has_marks), (&spans, window), unit, notes)
    }
}

/// Cuts sequences into windows, unless they are such. Without a known unit, they count as seconds.
pub fn into_windows(events: Events, window: i128, notes: &mut Vec<String>) -> Result<Events> {
    let unit = events.unit().and_then(Unit::of_symbol).unwrap_or(Unit::S);
    if events.horizons().iter().all(|&horizon| horizon == unit.express(window)) {
        return Ok(events);
    }
    super::named_like(Draft::of(&events, unit)?.finish(Some(window), unit, notes)?, &events)
}

/// The same sequences, counted in another unit.
pub fn in_unit(events: &Events, unit: Unit) -> Result<Events> {
    let own = events.unit().and_then(Unit::of_symbol);
    let own = own.with_context(|| {
        format!("the times have no known unit, so they cannot be given in {}", unit.name())
    })?;
    let changed = Draft::of(events, own)?.finish(None, unit, &mut Vec::new())?;
    Ok(super::named_like(changed, events)?.with_unit(Some(unit.symbol().into())))
}

pub fn is_event_table(columns: &Columns) -> bool {
    ["sequence", "time", "horizon"].iter().all(|name| columns.named(name).len() == 1)
}

/// Reads what `--out` writes as a table. A row without a time stands for an empty sequence.
pub fn read_event_table(mut table: Table, notes: &mut Vec<String>) -> Result<Events> {
    let columns = &table.columns.clone();
    let [Some(sequence), Some(time), mark, label, Some(horizon), unit, origin] =
        COLUMNS.map(|name| columns.named(name).first().copied())
    else {
        bail!("this is no table of sequences")
    };
    let unguarded: fn(&str) -> &str =
        if table.hints.is_text { files::text_of_csv } else { |text| text };
    let symbol = unit.and_then(|column| columns.samples(column).next()).map(unguarded);
    let known = symbol.and_then(Unit::of_symbol);
    let notations = [time, horizon].map(|column| Notation::new(None, columns.samples(column)));
    let used = Vec::from_iter(
        [mark, label, unit, origin].into_iter().flatten().chain([sequence, time, horizon]),
    );
    for column in
        (0..columns.width()).filter(|own| !used.contains(own) && columns.name(*own) != Some(""))
    {
        notes.push(format!(
            "{} is not read; to use it, give --mark, --sequence and --end",
            columns.describe(column)
        ));
    }
    let (mut draft, mut sequences, mut marks) =
        (Draft::default(), Labels::default(), Labels::default());
    let scratch = &mut String::new();
    table.each(&used, |row| {
        let read = |column: usize| {
            let cell = columns.cell(row, column)?;
            let number = if let Cell::Number(own) = cell {
                Some(own)
            } else {
                notations[usize::from(column == horizon)].parse(&cell.to_string())
            };
            number
                .and_then(|own| known.unwrap_or(Unit::S).attoseconds(own))
                .with_context(|| format!("{}: \"{cell}\" is not a time", columns.describe(column)))
        };
        let (sequence, length) =
            (sequences.number(columns.cell(row, sequence)?.text(scratch)), read(horizon)?);
        if sequence as usize == draft.extents.len() {
            let text =
                origin.map_or(Ok(Cell::EMPTY), |column| columns.cell(row, column))?.text(scratch);
            draft.extents.push((
                length,
                Exact::parse(text, b'.').and_then(|own| own.shifted(0)?.try_into().ok()),
            ));
        }
        ensure!(
            length == draft.extents[sequence as usize].0,
            "the horizon differs from that of the sequence's first row"
        );
        if let Some(column) = unit {
            let own = unguarded(columns.cell(row, column)?.text(scratch));
            ensure!(Some(own) == symbol, "the unit {own:?} differs from that of the first row");
        }
        let name = label
            .or(mark)
            .map_or(Ok(Cell::EMPTY), |column| columns.cell(row, column))?
            .text(scratch);
        if matches!(columns.cell(row, time)?, Cell::Text("")) && name.is_empty() {
            return Ok(());
        }
        let time = read(time)?;
        ensure!(
            (0..=length).contains(&time),
            "the time lies outside the window from 0 to the horizon"
        );
        draft.push(Event { time, mark: marks.number(unguarded(name)), sequence })
    })?;
    notes.append(&mut table.notes);
    let (labels, ranks) = marks.sorted();
    let numbers: Option<Vec<u32>> = labels
        .iter()
        .map(|own| plain(own).parse::<i32>().ok()?.try_into().ok().filter(|_| label.is_none()))
        .collect();
    for event in &mut draft.events {
        let rank = ranks[event.mark as usize];
        event.mark = numbers.as_ref().map_or(rank, |numbers| numbers[rank as usize]);
    }
    draft.has_marks = label.or(mark).is_some();
    let labels = (draft.has_marks && numbers.is_none()).then_some(labels);
    let symbol = known.map(|_| "s").or(symbol).map(Into::into);
    Ok(draft.finish(None, Unit::S, notes)?.with_unit(symbol).with_labels(labels)?)
}

#[derive(Deserialize)]
struct EasyTpp {
    time_since_start: Vec<f64>,
    type_event: Vec<u16>,
}

/// The times stay as they are, unless `--unit` says how to make them seconds.
pub fn read_easytpp(text: Text, options: &TableOptions, notes: &mut Vec<String>) -> Result<Events> {
    let (unit, mut draft) =
        (options.unit.unwrap_or(Unit::S), Draft { has_marks: true, ..Draft::default() });
    let end = options.end.as_deref().map(|text| {
        Exact::parse(text, b'.')
            .and_then(|end| unit.attoseconds(end))
            .filter(|&end| end > 0)
            .context("--end must be a positive number")
    });
    let (end, mut count, mut late) = (end.transpose()?, 0, 0);
    json::each_record(text, &mut |record| {
        let EasyTpp { time_since_start: times, type_event: marks } = json::parse(record)?;
        ensure!(times.len() == marks.len(), "{} types for {} times", marks.len(), times.len());
        for (time, mark) in times.into_iter().zip(marks) {
            ensure!(time >= 0.0, "time_since_start holds {time}, but counts from 0");
            match unit.of_float(time)? {
                time if end.is_some_and(|end| time > end) => late += 1,
                time => draft.push(Event { time, mark: mark.into(), sequence: count })?,
            }
        }
        count += 1;
        Ok(())
    })?;
    let latest = draft.events.iter().map(|event| event.time).max().filter(|&time| time > 0);
    let horizon = end.or(latest).context("the file has no event after time 0")?;
    notes.extend((late > 0).then(|| format!("left out {late} events after --end")));
    notes.extend(end.is_none().then(|| {
        format!(
            "the file has no horizon: assumed {}, its latest time (change with --end)",
            unit.express(horizon)
        )
    }));
    draft.extents = vec![(horizon, None); count as usize];
    Ok(draft.finish(None, Unit::S, notes)?.with_unit(options.unit.map(|_| "s".into())))
}
