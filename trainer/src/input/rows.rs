//! From the rows of a table to events on one clock. Only the events that are kept take memory.

use anyhow::{Context as _, Result, bail, ensure};
use cadlag::{Context, memory};

use super::clock::Clock;
use super::filter::{Filter, Verdict};
use super::labels::{LabelColumns, Labels, Scratch, is_missing};
use super::minute::Minute;
use super::options::TableOptions;
use super::timeline::{Event, Timeline};
use crate::table::{Cell, Columns, Row, Table};

/// More distinct marks than this come from a column of measurements or of identifiers.
const MAX_LABELS: usize = 1 << 16;

/// A block starts with room for this many events.
const FIRST_ROOM: usize = 1 << 15;

pub struct Rows {
    pub events: Timeline,
    /// For each sequence that the filters leave, its number in the events.
    pub sequences: Vec<u32>,
    pub labels: Option<Vec<String>>,
    pub clock: Clock,
    pub start: Option<i128>,
    pub end: Option<i128>,
}

/// What some rows gave.
#[derive(Default)]
struct Gathered {
    events: Vec<Event>,
    marks: Labels,
    sequences: Labels,
    /// For each sequence, whether a row of it passed the filters.
    is_present: Vec<bool>,
    /// For each filter, the rows that it failed, and those that had no number for it.
    filtered: Vec<[usize; 2]>,
    early: usize,
    late: usize,
    last: Option<i128>,
    minute: Minute,
    scratch: Scratch,
}

fn entry<T: Default + Clone>(all: &mut Vec<T>, at: usize) -> &mut T {
    if all.len() <= at {
        all.resize(at + 1, T::default());
    }
    &mut all[at]
}

/// Events, and the number in the whole table of each of their marks and sequences.
type Block = (Vec<Event>, Vec<u32>, Vec<u32>);

/// A column that is not there has no labels, and the number 0.
fn renumbered(numbers: &[u32], own: u32) -> u32 {
    numbers.get(own as usize).copied().unwrap_or(0)
}

impl Gathered {
    /// Takes in the labels and counts of later rows.
    fn absorb(&mut self, mut later: Self) -> Result<Block> {
        let (marks, sequences) =
            (self.marks.absorb(later.marks), self.sequences.absorb(later.sequences));
        ensure!(
            self.marks.count() <= MAX_LABELS,
            "--mark has more than {MAX_LABELS} distinct labels: name a column of kinds, not of measurements"
        );
        for (own, is_present) in (0..).zip(later.is_present) {
            *entry(&mut self.is_present, renumbered(&sequences, own) as usize) |= is_present;
        }
        for (at, [failed, missing]) in later.filtered.into_iter().enumerate() {
            let sums = entry(&mut self.filtered, at);
            *sums = [sums[0] + failed, sums[1] + missing];
        }
        (self.early, self.late) = (self.early + later.early, self.late + later.late);
        // A small block that is shrunk in place would leave a hole that no later part fits into.
        if 2 * later.events.len() < later.events.capacity() {
            later.events = later.events.clone();
        }
        later.events.shrink_to_fit();
        Ok((later.events, marks, sequences))
    }
}

struct Reader<'a> {
    columns: &'a Columns,
    time: usize,
    marks: LabelColumns,
    sequences: LabelColumns,
    filters: Vec<Filter<'a>>,
    clock: Clock,
    start: Option<i128>,
    end: Option<i128>,
}

impl Reader<'_> {
    #[inline]
    fn take(&self, own: &mut Gathered, row: &dyn Row) -> Result<()> {
        let Self { columns, .. } = *self;
        let sequence = self.sequences.number(columns, row, &mut own.sequences, &mut own.scratch);
        for (at, filter) in self.filters.iter().enumerate() {
            let verdict = filter.judge(columns, row, &mut own.scratch.cell)?;
            if verdict != Verdict::Holds {
                entry(&mut own.filtered, at)[usize::from(verdict == Verdict::Missing)] += 1;
                return Ok(());
            }
        }
        let sequence = sequence?;
        *entry(&mut own.is_present, sequence as usize) = true;
        let time =
            match row.text(self.time).and_then(|text| self.clock.read_usual(text, &mut own.minute))
            {
                Some(time) => time,
                None => self
                    .clock
                    .read(columns.cell(row, self.time)?, own.last)
                    .with_context(|| columns.describe(self.time))?,
            };
        own.last = Some(time);
        if self.start.is_some_and(|start| time < start) {
            own.early += 1;
        } else if self.end.is_some_and(|end| time > end) {
            own.late += 1;
        } else {
            let mark = self.marks.number(columns, row, &mut own.marks, &mut own.scratch)?;
            if own.events.len() == own.events.capacity() {
                memory::reserve(&mut own.events, FIRST_ROOM, "the events")?;
            }
            own.events.push(Event { time, mark, sequence });
        }
        Ok(())
    }

    fn note_left_out(&self, all: &Gathered, notes: &mut Vec<String>) {
        for (filter, &[failed, missing]) in self.filters.iter().zip(&all.filtered) {
            let text = &filter.condition.text;
            notes.extend(
                (failed > 0).then(|| format!("left out {failed} rows that fail --where {text:?}")),
            );
            notes.extend(
                (missing > 0).then(|| {
                    format!("left out {missing} rows with no number for --where {text:?}")
                }),
            );
        }
        for (count, place) in [(all.early, "before --start"), (all.late, "after --end")] {
            notes.extend((count > 0).then(|| format!("left out {count} events {place}")));
        }
    }
}

pub fn read(
    context: &Context,
    mut table: Table,
    options: &TableOptions,
    notes: &mut Vec<String>,
) -> Result<Rows> {
    let columns = &table.columns.clone();
    let time = columns.find_time(options.time.as_deref())?;
    let usual_mark = table.hints.mark.as_slice();
    let marks =
        if options.mark.is_empty() && !options.no_mark { usual_mark } else { &options.mark };
    let marks = LabelColumns::find(columns, marks)?;
    notes.append(&mut table.notes);
    notes.push(format!("times: {}", columns.describe(time)));
    let clock = Clock::new(options, &table.hints, columns.samples(time), notes)?;
    let bound = |flag: &'static str, text: &Option<String>| {
        text.as_deref().map(|text| clock.bound(Cell::Text(text)).context(flag)).transpose()
    };
    let (start, end) = (bound("--start", &options.start)?, bound("--end", &options.end)?);
    ensure!(start.zip(end).is_none_or(|(start, end)| start < end), "--start must be before --end");
    let filters = options
        .conditions
        .iter()
        .map(|own| Filter::new(own, columns, options.decimal))
        .collect::<Result<_>>()?;
    let sequences = LabelColumns::find(columns, &options.sequence)?;
    let reader = Reader { columns, time, marks, sequences, filters, clock, start, end };

    let filtered = reader.filters.iter().map(|filter| filter.column);
    let wanted = Vec::from_iter(
        filtered
            .chain([time])
            .chain([&reader.marks.0, &reader.sequences.0].into_iter().flatten().copied()),
    );
    let (mut all, mut blocks) = (Gathered::default(), Vec::new());
    table.gather(
        context,
        &wanted,
        |own, row| reader.take(own, row),
        |own| all.absorb(own).map(|block| blocks.push(block)),
    )?;
    notes.append(&mut table.notes);
    let before = notes.len();
    reader.note_left_out(&all, notes);
    match &notes[before..] {
        _ if blocks.iter().any(|block| !block.0.is_empty()) => {}
        [] => bail!("the file has no rows of data"),
        reasons => bail!("no event is left: {}", reasons.join("; ")),
    }

    let sequences =
        Vec::from_iter((0..).zip(&all.is_present).filter(|(_, is)| **is).map(|(number, _)| number));
    let emptied = all.sequences.count().saturating_sub(sequences.len());
    notes.extend(
        (emptied > 0)
            .then(|| format!("left out {emptied} sequences of which no row passes --where")),
    );
    let (labels, ranks) = all.marks.sorted();
    for label in labels.iter().filter(|label| is_missing(label)) {
        notes.push(format!("{label:?} is a mark like any other; if it stands for none, leave its rows out with --where"));
    }
    let blocks = context.map(blocks, |(mut events, marks, sequences): Block| {
        for event in &mut events {
            event.mark = renumbered(&ranks, renumbered(&marks, event.mark));
            event.sequence = renumbered(&sequences, event.sequence);
        }
        Ok(events)
    })?;
    let events = Timeline::new(context, blocks, notes)?;
    let labels = (!reader.marks.0.is_empty()).then_some(labels);
    Ok(Rows { events, sequences, labels, clock: reader.clock, start, end })
}
