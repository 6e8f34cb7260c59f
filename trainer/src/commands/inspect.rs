//! `cadlag inspect`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use cadlag::model::mutate::{self, Mutate};
use cadlag::model::sigtpp::SigTpp;
use cadlag::model::sigtpp::spec::Decoder;
use cadlag::model::{Backend, OpenOptions, onnx};
use cadlag::{Context, Events};
use clap::Args;

use crate::files::{self, Text};
use crate::input::source::Source;
use crate::input::suggestion::{Suggestion, suggest};
use crate::input::{EventOptions, ties};
use crate::report::MutateReport;
use crate::series::{Recording, SeriesOptions};
use crate::table::{Table, kilosort, suite2p};

/// The most marks and columns that are listed, and the most letters of a value.
const LISTED: usize = 12;
const LISTED_COLUMNS: usize = 24;
const SHOWN_LETTERS: usize = 40;

/// An array with more columns than this is a series.
const EVENT_COLUMNS: usize = 4;

/// Describe any file that cadlag reads, and print the command that would read it
///
/// With options, read the events as they say, and describe those.
#[derive(Args)]
pub struct Inspect {
    /// The file or folder
    file: PathBuf,
    #[command(flatten)]
    input: EventOptions,
}

impl Inspect {
    pub fn run(self, context: &Context) -> Result<()> {
        let path = &*self.file;
        if self.input.is_given() {
            return files::print(describe(&self.input.read(context, path)?));
        }
        let text = (!path.is_dir())
            .then(|| Text::open(path))
            .transpose()
            .map_err(cadlag::Error::io(path))?;
        files::print(match text {
            Some(text) if files::is_model(path, &text) => describe_model(path)?,
            Some(text) if is_process(&text.head) => describe_process(path)?,
            Some(_) if files::ends_with(path, &["npy"]) => self.describe_array(context)?,
            None if !kilosort::is_folder(path) && suite2p::find(path).is_some() => {
                self.describe_series(context)?.0
            }
            text => self.describe_source(context, text)?,
        })
    }

    /// A line that a shell runs, with the file's name as one argument.
    fn command(&self, verb: &str, options: &[String], out: &str) -> Result<String> {
        let name = self.file.to_string_lossy();
        let name = if name.starts_with('-') { format!("./{name}") } else { name.into() };
        let words = verb.split(' ').chain([&*name]).chain(options.iter().map(String::as_str));
        Ok(format!("  cadlag {} --out {out}", shlex::try_join(words)?))
    }

    fn training_command(&self, is_turned: bool) -> Result<String> {
        let options = Vec::from_iter(is_turned.then(|| "--channels-first".into()));
        Ok(format!(
            "to learn from it as a series:\n{}",
            self.command("train mutate", &options, "model.onnx")?
        ))
    }

    /// Also whether it is so narrow that it may be a list of events.
    fn describe_series(&self, context: &Context) -> Result<(String, bool)> {
        let recording = Recording::open(context, &self.file, &SeriesOptions::default())?;
        let (trials, channels) = (recording.offsets.len() - 1, recording.channels());
        let mut lines = vec![format!(
            "series     {trials} trials, {} steps, {channels} channels",
            recording.frames() / trials
        )];
        let turned = recording.ensure_upright().err().filter(|_| !self.file.is_dir());
        lines.extend(turned.iter().map(|cause| format!("note       {cause}")));
        lines.push(self.training_command(turned.is_some())?);
        Ok((lines.join("\n"), recording.leading.len() == 1 && channels <= EVENT_COLUMNS))
    }

    fn describe_array(&self, context: &Context) -> Result<String> {
        let (series, is_narrow) = self.describe_series(context)?;
        if is_narrow
            && let Source::Table(table) = Source::open(&self.file, &self.input.table)?
            && suggest(&table).is_some()
        {
            return self.describe_table(&table);
        }
        Ok(series)
    }

    fn describe_source(&self, context: &Context, text: Option<Text>) -> Result<String> {
        let source = match text {
            Some(text) => Source::of_file(&self.file, text, &self.input.table),
            None => Source::open(&self.file, &self.input.table),
        };
        match source.with_context(|| self.file.display().to_string())? {
            Source::Table(table) => self.describe_table(&table),
            source => Ok(format!(
                "{}\nevery verb reads it as it is; to write it as a table:\n{}",
                describe(&self.input.read_source(context, &self.file, source)?.0),
                self.command("convert", &[], "events.parquet")?
            )),
        }
    }

    fn describe_table(&self, table: &Table) -> Result<String> {
        let (columns, width) = (&table.columns, table.columns.width());
        let mut lines = vec![format!("a table of {width} columns")];
        lines.extend(table.notes.iter().cloned());
        for column in 0..width.min(LISTED_COLUMNS) {
            let shown = columns
                .samples(column)
                .take(3)
                .map(|text| String::from_iter(text.chars().take(SHOWN_LETTERS)));
            lines.push(format!("{}: {:?}", columns.describe(column), Vec::from_iter(shown)));
        }
        lines.extend(
            (width > LISTED_COLUMNS).then(|| format!("and {} more", width - LISTED_COLUMNS)),
        );
        let Some(Suggestion { readings, remark }) = suggest(table) else {
            lines.push(
                "no column looks like the times of events: if one is, name it with --time".into(),
            );
            let is_turned = columns.header().is_none()
                && width > LISTED_COLUMNS.max(columns.samples(0).count());
            lines.push(self.training_command(is_turned)?);
            return Ok(lines.join("\n"));
        };
        lines.extend(remark.map(String::from));
        lines.push(
            "to read it as one sequence (--window, --by-day, --sequence or --between make many):"
                .into(),
        );
        for options in readings {
            lines.push(self.command("convert", &options, "events.jsonl")?);
        }
        Ok(lines.join("\n"))
    }
}

/// Of cadlag's JSON files only a process file has this key, and an event file starts with others.
fn is_process(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.trim_start().starts_with('{')
        && head.contains("\"baseline\"")
        && !head.contains("}\n{")
        && !head.contains("\"times\"")
}

/// Control characters are escaped.
fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    items
        .take(LISTED)
        .map(|item| item.escape_debug().to_string())
        .chain((more > 0).then(|| format!("and {more} more")))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn describe(events: &Events) -> String {
    let (count, total) = (events.count(), events.times().len());
    let mean = total as f64 / count as f64;
    let deviation = (events.lengths().map(|len| (len as f64 - mean).powi(2)).sum::<f64>()
        / (count.max(2) - 1) as f64)
        .sqrt();
    let (fewest, most) = (events.lengths().min().unwrap_or(0), events.lengths().max().unwrap_or(0));
    let (shortest, longest) = events
        .horizons()
        .iter()
        .fold((f64::MAX, 0f64), |(low, high), &horizon| (low.min(horizon), high.max(horizon)));
    let horizon =
        if shortest == longest { longest.to_string() } else { format!("{shortest} to {longest}") };
    let ties = ties::count(events);
    let mut lines = vec![
        format!("sequences  {count} ({} empty)", events.lengths().filter(|&len| len == 0).count()),
        format!("events     {total} ({ties} tied with the one before)"),
        format!("lengths    {fewest} to {most}, mean {mean:.1}, deviation {deviation:.1}"),
        format!("horizon    {horizon} {}", events.unit().unwrap_or("")).trim_end().into(),
    ];
    if let Some(marks) = events.marks() {
        let known = events.distinct_marks();
        let mut counts = vec![0usize; known.len()];
        marks.iter().for_each(|mark| counts[known.partition_point(|own| own < mark)] += 1);
        let names = events
            .mark_names()
            .into_iter()
            .zip(counts)
            .map(|(name, count)| format!("{name} ({count})"));
        lines.push(format!("marks      {}: {}", known.len(), listed(names)));
    }
    lines.join("\n")
}

fn describe_mutate(path: &Path) -> Result<String> {
    let model = &Mutate::open(path, Backend::Native, OpenOptions::default())?;
    let spec = model.spec();
    Ok(format!(
        "model      MUTATE with a {}: {} channels, {} inputs, {} lags\n{}",
        if spec.log_volume.is_some() { "flow" } else { "VAE" },
        spec.channels,
        spec.inputs,
        spec.lags,
        MutateReport { model, environment: 0 }.text()?
    ))
}

fn describe_model(path: &Path) -> Result<String> {
    if onnx::Model::load(path)?.kind().is_ok_and(|kind| kind == mutate::KIND) {
        return describe_mutate(path);
    }
    let model = SigTpp::open(path, Backend::Native, OpenOptions::default())?;
    let spec = model.spec();
    let decoder = if matches!(spec.decoder, Decoder::Spline { .. }) { "spline" } else { "paper" };
    let mut lines = vec![
        format!("model      SigTPP, hidden size {}, {decoder} decoder", spec.hidden),
        format!("horizon    {} {}", spec.horizon, spec.unit.as_deref().unwrap_or(""))
            .trim_end()
            .into(),
        format!(
            "lengths    mean {:.1} in training, at most {} in samples",
            spec.mean_events, spec.max_events
        ),
    ];
    if let Some(marks) = &spec.marks {
        lines.push(format!("marks      {}: {}", marks.len(), listed(spec.names().into_iter())));
    }
    Ok(lines.join("\n"))
}

fn describe_process(path: &Path) -> Result<String> {
    let process = files::read_process(path)?;
    let (spec, names) = (process.spec(), process.names());
    let kind = match spec.gamma_shape {
        Some(shape) => format!("Gamma renewal, shape {shape}"),
        None if spec.kernels.is_empty() => "Poisson".into(),
        None => format!("Hawkes, spectral radius {:.4}", process.spectral_radius()),
    };
    Ok(format!(
        "process    {kind}\nunit       {}\nmarks      {}: {}",
        spec.unit.as_deref().unwrap_or("not given"),
        names.len(),
        listed(names.iter().cloned())
    ))
}
