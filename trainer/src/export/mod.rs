//! Writes events as an event file, or as a table in CSV, TSV or Parquet.

mod parquet;

use std::io::{BufReader, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cadlag::model::onnx;
use cadlag::{Context, Events};
use clap::{Args, ValueEnum};

use crate::cluster::Ranks;
use crate::input::event_table::COLUMNS;
use crate::input::sequences;
use crate::input::unit::Unit;
use crate::{files, guard, shards, spreadsheet};

/// A task turns about this many events into text.
const TASK_EVENTS: usize = 1 << 16;

/// Where a model and a fit keep the unit of the table that they were made from.
pub const MODEL_UNIT_KEY: &str = "cadlag.table_unit";
pub const FIT_UNIT_KEY: &str = "table_unit";

/// Where a model of counts keeps the unit of its steps.
pub const STEP_UNIT_KEY: &str = "cadlag.step_unit";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// An event file: a line for each sequence
    Jsonl,
    Csv,
    Tsv,
    Parquet,
}

#[derive(Args)]
pub struct Destination {
    /// File to write: .jsonl, .csv, .tsv or .parquet; or a folder, for a shard from each rank [default: standard output]
    #[arg(long, short)]
    pub out: Option<PathBuf>,
    /// Its format [default: by its ending, or else jsonl]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Unit of the times that are written [default: for a table, that of the table they come from]
    #[arg(long, value_enum, value_name = "UNIT")]
    out_unit: Option<Unit>,
}

pub fn remember_unit(model: &mut onnx::Model, key: &str, unit: Option<Unit>) {
    let entry = |unit: Unit| onnx::Entry { key: key.into(), value: unit.symbol().into() };
    model.metadata_props.extend(unit.map(entry));
}

pub fn unit_of_model(path: &Path, key: &str) -> Option<Unit> {
    let entries = onnx::Model::load(path).ok()?.metadata_props;
    Unit::of_symbol(&entries.iter().find(|entry| entry.key == key)?.value)
}

pub fn unit_of_fit(path: &Path) -> Option<Unit> {
    let file: serde_json::Value =
        serde_json::from_reader(BufReader::new(files::open_text(path).ok()?)).ok()?;
    Unit::of_symbol(file[FIT_UNIT_KEY].as_str()?)
}

/// One event, or an empty sequence.
struct Row {
    sequence: u64,
    time: Option<f64>,
    mark: Option<i32>,
    horizon: f64,
    origin: Option<i64>,
}

/// The rows of some sequences, of which that at place 0 has the number `first`.
fn rows(events: &Events, places: Range<usize>, first: u64) -> impl Iterator<Item = Row> {
    places.flat_map(move |place| {
        let own = events.sequence(place);
        (0..own.times.len().max(1)).map(move |at| Row {
            sequence: first.wrapping_add(place as u64),
            time: own.times.get(at).copied(),
            mark: own.marks.and_then(|marks| marks.get(at).copied()),
            horizon: own.horizon,
            origin: own.origin,
        })
    })
}

/// The names of the columns that a table of these events has.
fn columns(events: &Events) -> Vec<&'static str> {
    let is_used = |name: &&str| match *name {
        "mark" => events.marks().is_some() && events.labels().is_none(),
        "label" => events.labels().is_some(),
        "unit" => events.unit().is_some(),
        "origin_ns" => events.iter().any(|own| own.origin.is_some()),
        _ => true,
    };
    COLUMNS.into_iter().filter(is_used).collect()
}

/// Cuts the sequences into runs of about one task.
fn tasks(events: &Events) -> Vec<Range<usize>> {
    let (mut tasks, mut start, offsets) = (Vec::new(), 0, events.offsets());
    for end in 1..=events.count() {
        if offsets[end] - offsets[start] + 4 * (end - start) >= TASK_EVENTS || end == events.count()
        {
            tasks.push(std::mem::replace(&mut start, end)..end);
        }
    }
    tasks
}

fn csv_text(
    events: &Events,
    rows: impl Iterator<Item = Row>,
    names: &[&str],
    separator: u8,
) -> csv::Result<Vec<u8>> {
    let labels = Vec::from_iter(
        events.labels().unwrap_or_default().iter().map(|label| spreadsheet::csv_text(label)),
    );
    let (unit, mut text) = (spreadsheet::csv_text(events.unit().unwrap_or("")), Vec::new());
    let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(&mut text);
    let (mut float, mut whole) = (zmij::Buffer::new(), itoa::Buffer::new());
    for row in rows {
        for &name in names {
            table.write_field(match name {
                "sequence" => whole.format(row.sequence),
                "time" => row.time.map_or("", |time| float.format(time)),
                "mark" => row.mark.map_or("", |mark| whole.format(mark)),
                "label" => row.mark.map_or("", |mark| &labels[mark as usize]),
                "horizon" => float.format(row.horizon),
                "unit" => &unit,
                _ => row.origin.map_or("", |origin| whole.format(origin)),
            })?;
        }
        table.write_record(None::<&[u8]>)?;
    }
    drop(table);
    Ok(text)
}

/// Takes the next sequences.
pub type Sink<'a> = &'a mut dyn FnMut(&Events) -> Result<()>;

impl Destination {
    pub fn is_given(&self) -> bool {
        self.out.is_some() || self.format.is_some() || self.out_unit.is_some()
    }

    /// The folder of shards, if `--out` is one. Several ranks take any new name without an ending for one.
    pub fn folder(&self, ranks: &Ranks) -> Option<&Path> {
        self.out.as_deref().filter(|out| {
            let is_new = ranks.size() > 1 && out.extension().is_none() && !out.exists();
            out.is_dir() || out.as_os_str().as_encoded_bytes().ends_with(b"/") || is_new
        })
    }

    pub fn ensure_usable<'a>(
        &self,
        ranks: &Ranks,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<()> {
        if let Some(folder) = self.folder(ranks) {
            ensure!(
                self.format.is_none_or(|format| format == Format::Jsonl),
                "{}: shards are event files. For a table, name a file, or convert the folder",
                folder.display()
            );
            return guard::ensure_usable_folder(folder, inputs);
        }
        if let Some(out) = &self.out {
            ensure!(
                files::unpacked_name(out) == *out
                    && !files::ends_with(out, &["npy", "xlsx", "zip"]),
                "{}: events are written as .jsonl, .csv, .tsv or .parquet. To pack text, pipe it through gzip",
                out.display()
            );
        }
        guard::ensure_usable(self.out.as_deref(), inputs)
    }

    /// Writes all that `produce` gives its sink. A table numbers the sequences from `first`, and
    /// counts in `table_unit` if there is one.
    pub fn write(
        &self,
        context: &Context,
        ranks: &Ranks,
        first: u64,
        table_unit: Option<Unit>,
        produce: impl FnOnce(Sink) -> Result<()>,
    ) -> Result<()> {
        let write = |out: Option<&Path>| self.write_file(context, out, first, table_unit, produce);
        match self.folder(ranks) {
            Some(folder) => shards::write(ranks, folder, |shard| write(Some(shard))),
            None => write(self.out.as_deref()),
        }
    }

    fn write_file(
        &self,
        context: &Context,
        out: Option<&Path>,
        mut first: u64,
        table_unit: Option<Unit>,
        produce: impl FnOnce(Sink) -> Result<()>,
    ) -> Result<()> {
        let ending = out.and_then(|out| out.extension()?.to_str());
        let format =
            self.format.or_else(|| Format::from_str(ending?, true).ok()).unwrap_or(Format::Jsonl);
        let unit = self.out_unit.or(table_unit.filter(|_| format != Format::Jsonl));
        files::write(out, |out| {
            let mut writer = Writer { format, names: Vec::new(), text: Some(out), parquet: None };
            produce(&mut |events| {
                let changed = unit
                    .filter(|unit| events.unit() != Some(unit.symbol()))
                    .map(|unit| sequences::in_unit(events, unit))
                    .transpose()?;
                writer.write(context, changed.as_ref().unwrap_or(events), first)?;
                first = first.wrapping_add(events.count() as u64);
                Ok(())
            })?;
            // A table has its header even without a row.
            writer.write(context, &cadlag::events::EventsBuilder::default().finish(), first)?;
            writer.parquet.map_or(Ok(()), parquet::Writer::finish)
        })
    }
}

struct Writer<'a> {
    format: Format,
    /// A table's columns, which the first sequences settle.
    names: Vec<&'static str>,
    text: Option<&'a mut (dyn Write + Send)>,
    parquet: Option<parquet::Writer<'a>>,
}

impl Writer<'_> {
    fn write(&mut self, context: &Context, events: &Events, first: u64) -> Result<()> {
        let (format, is_first) = (self.format, self.names.is_empty());
        if is_first {
            self.names = columns(events);
        }
        let names = &self.names;
        ensure!(
            format == Format::Jsonl || columns(events).iter().all(|name| names.contains(name)),
            "the sequences differ in what they hold, so they make no table"
        );
        if let Some(out) = self.text.take_if(|_| format == Format::Parquet) {
            self.parquet = Some(parquet::Writer::new(out, names, events)?);
        }
        if let Some(writer) = &mut self.parquet {
            return rows(events, 0..events.count(), first).try_for_each(|row| writer.push(row));
        }
        let (out, separator) = (
            self.text.as_mut().expect("text or Parquet"),
            if format == Format::Tsv { "\t" } else { "," },
        );
        if is_first && format != Format::Jsonl {
            writeln!(out, "{}", names.join(separator))?;
        }
        for tasks in tasks(events).chunks(4 * context.threads()) {
            let texts = context.map(tasks.iter().cloned(), |places| {
                let mut text = Vec::new();
                match format {
                    Format::Jsonl => events
                        .write_some(places, &mut text)
                        .expect("writing to memory does not fail"),
                    _ => {
                        text = csv_text(
                            events,
                            rows(events, places, first),
                            names,
                            separator.as_bytes()[0],
                        )
                        .expect("writing to memory does not fail")
                    }
                }
                Ok(text)
            })?;
            texts.iter().try_for_each(|text| out.write_all(text))?;
        }
        Ok(())
    }
}
