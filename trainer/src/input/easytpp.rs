//! EasyTPP's JSON: a record for each sequence, without a horizon.

use anyhow::{Context as _, Result, ensure};
use cadlag::Events;
use serde::Deserialize;

use super::options::TableOptions;
use super::sequences::Draft;
use super::timeline::Event;
use super::unit::Unit;
use crate::files::Text;
use crate::table::json;
use crate::table::number::Exact;

#[derive(Deserialize)]
struct Record {
    time_since_start: Vec<f64>,
    type_event: Vec<u16>,
}

/// The times stay as they are, unless `--unit` says how to make them seconds.
pub fn read(text: Text, options: &TableOptions, notes: &mut Vec<String>) -> Result<Events> {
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
        let Record { time_since_start: times, type_event: marks } = json::parse(record)?;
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
