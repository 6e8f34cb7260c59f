//! `cadlag inspect`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use cadlag::Context;
use clap::Args;

use super::describe;
use crate::files::{self, Text};
use crate::input::EventOptions;
use crate::input::source::Source;
use crate::input::suggestion::{Suggestion, suggest};
use crate::series::{Recording, SeriesOptions};
use crate::table::{Table, kilosort, suite2p};

/// The most columns that are listed, and the most letters of a value.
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
            return files::print(describe::events(&self.input.read(context, path)?));
        }
        let text = (!path.is_dir())
            .then(|| Text::open(path))
            .transpose()
            .map_err(cadlag::Error::io(path))?;
        files::print(match text {
            Some(text) if files::is_model(path, &text) => describe::model(path)?,
            Some(text) if is_process(&text.head) => describe::process(path)?,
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
                describe::events(&self.input.read_source(context, &self.file, source)?.0),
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
