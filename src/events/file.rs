//! The event file: JSON Lines, one sequence a line.
//!
//! Every line carries its own labels and unit, so files can be joined or split by line.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Events, EventsBuilder, Sequence};
use crate::error::ensure;
use crate::{Error, Result, input, output};

#[derive(Deserialize, Serialize)]
#[serde(expecting = "an object with the keys times and horizon")]
struct Line<'a> {
    times: Cow<'a, [f64]>,
    #[serde(skip_serializing_if = "Option::is_none", default, deserialize_with = "whole_numbers")]
    marks: Option<Cow<'a, [i32]>>,
    horizon: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<Cow<'a, [String]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin_ns: Option<i64>,
}

/// Array languages write the mark 1 as `1.0`.
fn whole_numbers<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<Cow<'static, [i32]>>, D::Error> {
    let whole = |mark: f64| match f64::from(mark as i32) == mark {
        true => Ok(mark as i32),
        false => {
            Err(serde::de::Error::custom(format!("the mark {mark} is not a 32-bit whole number")))
        }
    };
    Option::<Vec<f64>>::deserialize(input)?
        .map(|marks| marks.into_iter().map(whole).collect())
        .transpose()
}

/// Joins event files, and their lines: marks are matched by label, never by number.
#[derive(Default)]
pub struct EventsReader {
    builder: EventsBuilder,
    labels: Vec<String>,
    numbers: HashMap<String, i32>,
    has_bare_marks: bool,
    unit: Option<String>,
}

impl EventsReader {
    /// Takes in the UTF-8 text of an event file; `path` names it in errors.
    pub fn read(&mut self, mut text: &mut dyn BufRead, path: &Path) -> Result<()> {
        for index in 0usize.. {
            let line = input::text_until(b'\n', &mut text, path)?;
            if line.is_empty() {
                break;
            }
            // Joined files can have a byte-order mark on any line.
            let line = line.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() {
                let place =
                    |error: Error| error.within(format!("{}, line {}", path.display(), index + 1));
                self.push(line).map_err(place)?;
            }
        }
        Ok(())
    }

    /// The sequences so far.
    pub fn finish(self) -> Result<Events> {
        let labels = Some(self.labels).filter(|labels| !labels.is_empty());
        self.builder.finish().with_unit(self.unit).with_labels(labels)
    }

    fn push(&mut self, text: &str) -> Result<()> {
        let mut line: Line = serde_json::from_str(text).map_err(|cause| {
            let cause = cause.to_string().replace("at line 1 column", "at column");
            Error::Format(format!("not a line of an event file: {cause}"))
        })?;
        match (&line.labels, &mut line.marks) {
            (Some(labels), Some(marks)) => self.renumber(labels, marks.to_mut())?,
            (None, Some(marks)) => self.has_bare_marks |= !marks.is_empty(),
            (_, None) => {}
        }
        ensure!(
            !self.has_bare_marks || self.labels.is_empty(),
            "some lines name their marks in labels and others do not"
        );
        if let Some(unit) = line.unit {
            let known = self.unit.get_or_insert_with(|| unit.to_string());
            ensure!(*known == unit, "the unit is {unit}, but earlier lines have {known}");
        }
        self.builder.push(Sequence {
            times: &line.times,
            marks: line.marks.as_deref(),
            horizon: line.horizon,
            origin: line.origin_ns,
        })
    }

    fn renumber(&mut self, labels: &[String], marks: &mut [i32]) -> Result<()> {
        let same_numbers = self.labels.starts_with(labels);
        for label in labels.iter().filter(|_| !same_numbers) {
            if !self.numbers.contains_key(label) {
                self.numbers.insert(label.clone(), self.labels.len() as i32);
                self.labels.push(label.clone());
            }
        }
        for mark in marks {
            ensure!(
                (*mark as usize) < labels.len(),
                "mark {mark} has no label: there are {}",
                labels.len()
            );
            if !same_numbers {
                *mark = self.numbers[&labels[*mark as usize]];
            }
        }
        Ok(())
    }
}

impl Events {
    /// Reads an event file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(BufReader::new(File::open(path).map_err(Error::io(path))?), path)
    }

    /// Reads the UTF-8 text of an event file; `path` names it in errors.
    pub fn read(mut text: impl BufRead, path: &Path) -> Result<Self> {
        let mut reader = EventsReader::default();
        reader.read(&mut text, path)?;
        reader.finish()
    }

    /// Writes an event file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        output::replace(path, |file| self.write(file).map_err(Error::io(path)))
    }

    /// Writes the text of an event file.
    pub fn write(&self, out: &mut dyn Write) -> std::io::Result<()> {
        self.write_some(0..self.count(), out)
    }

    /// Writes the lines of some sequences.
    pub fn write_some(
        &self,
        sequences: std::ops::Range<usize>,
        out: &mut dyn Write,
    ) -> std::io::Result<()> {
        let mut text = Vec::new();
        for sequence in sequences.map(|index| self.sequence(index)) {
            let line = Line {
                times: sequence.times.into(),
                marks: sequence.marks.map(Cow::from),
                horizon: sequence.horizon,
                labels: self.labels().map(Cow::from),
                unit: self.unit().map(Cow::from),
                origin_ns: sequence.origin,
            };
            text.clear();
            serde_json::to_writer(&mut text, &line)?;
            text.push(b'\n');
            out.write_all(&text)?;
        }
        Ok(())
    }
}
