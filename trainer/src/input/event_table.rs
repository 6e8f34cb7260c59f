//! An event file in the form of a table, as `--out` writes it in CSV or Parquet.

use anyhow::{Context as _, Result, bail, ensure};
use cadlag::Events;

use super::labels::{Labels, plain};
use super::sequences::Draft;
use super::timeline::Event;
use super::unit::Unit;
use crate::spreadsheet;
use crate::table::number::{Exact, Notation};
use crate::table::{Cell, Columns, Table};

/// The columns of an event table, in their order. `mark` holds numbers, and `label` names.
pub const COLUMNS: [&str; 7] =
    ["sequence", "time", "mark", "label", "horizon", "unit", "origin_ns"];

pub fn fits(columns: &Columns) -> bool {
    ["sequence", "time", "horizon"].iter().all(|name| columns.named(name).len() == 1)
}

/// A row without a time stands for an empty sequence.
pub fn read(mut table: Table, notes: &mut Vec<String>) -> Result<Events> {
    let columns = &table.columns.clone();
    let [Some(sequence), Some(time), mark, label, Some(horizon), unit, origin] =
        COLUMNS.map(|name| columns.named(name).first().copied())
    else {
        bail!("this is no table of sequences")
    };
    let unguarded: fn(&str) -> &str =
        if table.hints.is_text { spreadsheet::text_of_csv } else { |text| text };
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
