//! A series in a text or Parquet table, with a row for each frame or for each channel.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use ndarray::Array2;

use super::{Recording, SeriesOptions};
use crate::files::Text;
use crate::table::number::GROUPING;
use crate::table::{Header, parquet, text};

/// A column that rises evenly over at least this many rows is a clock.
const CLOCK_ROWS: usize = 8;

/// Reads numbers with either decimal sign, and notices when a comma could group thousands.
#[derive(Default)]
struct Numbers {
    has_point: bool,
    has_decimal_comma: bool,
    doubtful: Option<String>,
}

impl Numbers {
    fn read(&mut self, text: &str) -> Result<f32> {
        if let Some(number) = text.parse().ok().filter(|number: &f32| number.is_finite()) {
            self.has_point |= text.contains('.');
            return Ok(number);
        }
        // Of a point and a comma, the first groups thousands.
        let mut plain = text.replace(GROUPING, "").replace('−', "-");
        if let Some((point, comma)) = plain.rfind('.').zip(plain.rfind(',')) {
            plain = plain.replace(if point < comma { '.' } else { ',' }, "");
        }
        let number = match plain.split_once(',') {
            None => {
                self.has_point |= plain.contains('.');
                plain.parse::<f32>()
            }
            Some((whole, fraction)) => {
                let digits = whole.trim_start_matches(['-', '+']);
                self.has_decimal_comma |=
                    fraction.len() != 3 || digits.len() > 3 || digits.starts_with('0');
                self.doubtful.get_or_insert_with(|| text.into());
                format!("{whole}.{fraction}").parse()
            }
        };
        number.ok().filter(|number| number.is_finite()).with_context(|| {
            format!(
                "{text:?} is not a finite number: fill it in, or remove a column that is no channel"
            )
        })
    }

    fn ensure_clear(&self) -> Result<()> {
        match &self.doubtful {
            Some(text) if self.has_point || !self.has_decimal_comma => {
                bail!(
                    "the comma in {text:?} may be a decimal sign or may group thousands: save the numbers with a decimal point and no groups"
                )
            }
            _ => Ok(()),
        }
    }
}

fn rises_evenly(values: &[f32]) -> bool {
    let step = (values[values.len() - 1] - values[0]) / (values.len() - 1) as f32;
    let is_even = |pair: &[f32]| {
        (pair[1] - pair[0] - step).abs() < 0.3 * step + 2.0 * f32::EPSILON * pair[1].abs()
    };
    values.len() >= CLOCK_ROWS && step > 0.0 && values.windows(2).all(is_even)
}

pub fn read(path: &Path, options: &SeriesOptions, notes: &mut Vec<String>) -> Result<Recording> {
    let (text, header) = (
        Text::open(path)?,
        if options.events.table.header { Header::First } else { Header::MayCount },
    );
    let mut table = if text.head.starts_with(parquet::MAGIC) {
        parquet::open(path)?
    } else {
        text::open(text, header)?
    };
    let layout = &table.columns.clone();
    notes.append(&mut table.notes);
    let trial = options.trial.as_deref().map(|name| layout.find(name)).transpose()?;
    let name = |column: usize| layout.name(column);
    let is_blank = |column: usize| {
        layout.samples(column).all(str::is_empty) && name(column).is_none_or(str::is_empty)
    };
    let is_text = |column: usize| {
        layout
            .samples(column)
            .all(|text| Numbers::default().read(text).is_err() && text.parse::<f32>().is_err())
    };
    let labels = options.channels_first && is_text(0);
    let mut columns = Vec::new();
    for column in (usize::from(labels)..layout.width())
        .filter(|&column| Some(column) != trial && !is_blank(column))
    {
        if layout.is_named_like_time(column)
            || (column == 0 && name(0) == Some(""))
            || name(column) == Some("__index_level_0__")
        {
            notes
                .push(format!("{} is a clock or an index, not a channel", layout.describe(column)));
        } else if name(column).is_some()
            && is_text(column)
            && !layout
                .samples(column)
                .any(|text| text.ends_with(|last: char| last.is_ascii_digit()))
        {
            notes.push(format!("{} holds no numbers, and is left out", layout.describe(column)));
        } else {
            columns.push(column);
        }
    }

    let (mut numbers, mut values, mut row_names) = (Numbers::default(), Vec::new(), Vec::new());
    let (mut offsets, mut seen, mut current, mut rows) = (vec![0], HashSet::new(), None, 0);
    let scratch = &mut String::new();
    table.each(&Vec::from_iter(0..layout.width()), |row| {
        cadlag::memory::reserve(&mut values, columns.len(), "the series")?;
        for &column in &columns {
            let number = numbers.read(layout.cell(row, column)?.text(scratch));
            values.push(number.with_context(|| layout.describe(column))?);
        }
        if labels {
            row_names.push(layout.cell(row, 0)?.to_string());
        }
        if let Some(column) = trial {
            let (label, place) =
                (layout.cell(row, column)?.text(scratch), || layout.describe(column));
            ensure!(!label.is_empty(), "{}: the trial is empty: fill it in", place());
            if current.as_deref() != Some(label) {
                ensure!(
                    seen.insert(label.to_owned()),
                    "{}: trial {label:?} comes back: keep each trial's rows together",
                    place()
                );
                offsets.extend(current.replace(label.to_owned()).map(|_| rows));
            }
        }
        rows += 1;
        Ok(())
    })?;
    notes.append(&mut table.notes);
    numbers.ensure_clear()?;
    ensure!(!values.is_empty(), "the table has no channels");
    let mut recording = Recording::new(
        Array2::from_shape_vec((rows, columns.len()), values)?.into_dyn(),
        options.channels_first,
    )?;
    if options.channels_first {
        recording.names = labels.then_some(row_names);
    } else {
        offsets.push(rows);
        recording.offsets = offsets;
        recording.names = columns
            .iter()
            .map(|&column| name(column).filter(|_| !layout.are_numbered()).map(Into::into))
            .collect();
    }
    let mut first = vec![0.0; recording.offsets[1]];
    recording.values.read(0..first.len(), &[Some(0)], &mut first);
    if recording.channels() > 1 && rises_evenly(&first) {
        notes.push(format!(
            "{} rises evenly: it is a clock, not a channel",
            recording.describe_channel(0)
        ));
        recording.columns.remove(0);
        recording.names.iter_mut().for_each(|names| drop(names.remove(0)));
    }

    Ok(recording)
}
