//! Tells what a file or a folder holds.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use memchr::memmem;

use super::event_table;
use super::options::TableOptions;
use crate::files::{self, Text};
use crate::table::{Columns, Table, arrays, json, kilosort, nwb, parquet, suite2p, text};
use crate::{npy, shards};

const EVENT_KEYS: [&str; 3] = ["times", "marks", "labels"];

pub enum Source {
    EventFile(Text),
    Shards(Vec<PathBuf>),
    EasyTpp(Text),
    /// An event file as `--out` writes it in CSV or Parquet.
    EventTable(Table),
    /// A row for each event.
    Table(Table),
}

impl Source {
    pub fn open(path: &Path, options: &TableOptions) -> Result<Self> {
        if kilosort::is_folder(path) {
            return kilosort::open(path).map(Self::Table);
        }
        if shards::is_folder(path) {
            return shards::of(path).map(Self::Shards);
        }
        if path.is_dir() {
            let mut notes = Vec::new();
            let mut table =
                suite2p::Plane::open(path, options.all_cells, &mut notes)?.into_events()?;
            table.notes = notes;
            return Ok(Self::Table(table));
        }
        Self::of_file(path, Text::open(path)?, options)
    }

    pub fn of_file(path: &Path, text: Text, options: &TableOptions) -> Result<Self> {
        ensure!(!text.head.is_empty(), "the file is empty: it holds no rows and no sequences");
        ensure!(!files::is_model(path, &text), "this is a model, where events are needed");
        let table = if text.head.starts_with(nwb::MAGIC) {
            nwb::open_spikes(path)?
        } else if text.head.starts_with(parquet::MAGIC) {
            parquet::open(path)?
        } else if npy::is_start(&text.head) {
            arrays::open_npy(path, options.label_columns())?
        } else if !is_json(&text.head) && !files::ends_with(path, &["jsonl", "json"]) {
            text::open(text, options.known_header())?
        } else if has_key(&text.head, "time_since_start") {
            return Ok(Self::EasyTpp(text));
        } else {
            // The first line of an event file may be longer than the head.
            match json::columns(&text.head) {
                Ok(own) if !holds_lists(&own) => json::open(text, own),
                Err(cause) if !EVENT_KEYS.iter().any(|key| has_key(&text.head, key)) => {
                    return Err(cause);
                }
                _ => return Ok(Self::EventFile(text)),
            }
        };
        Ok(if event_table::fits(&table.columns) {
            Self::EventTable(table)
        } else {
            Self::Table(table)
        })
    }

    /// The table of `--between`.
    pub fn intervals(path: &Path) -> Result<Table> {
        let text = Text::open(path)?;
        if text.head.starts_with(nwb::MAGIC) {
            return nwb::open_trials(path);
        }
        match Self::of_file(path, text, &TableOptions::default())? {
            Self::Table(table) => Ok(table),
            _ => bail!("it holds sequences, where a table of starts and stops is needed"),
        }
    }
}

fn holds_lists(columns: &Columns) -> bool {
    columns
        .named(EVENT_KEYS[0])
        .iter()
        .any(|&column| columns.samples(column).any(|text| text.starts_with('[')))
}

fn has_key(head: &[u8], key: &str) -> bool {
    memmem::find(head, format!("\"{key}\"").as_bytes()).is_some()
}

/// A header such as `[s],mark` starts with a bracket too.
fn is_json(head: &[u8]) -> bool {
    let head = head.trim_ascii_start();
    head.strip_prefix(b"[").map_or(head, <[u8]>::trim_ascii_start).starts_with(b"{")
}

/// Whether the file can only be read as events, and never as a series.
pub fn holds_events(path: &Path) -> bool {
    let name = files::unpacked_name(path);
    kilosort::is_folder(path)
        || shards::is_folder(path)
        || files::ends_with(&name, &["jsonl", "json", "nwb"])
}
