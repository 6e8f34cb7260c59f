//! Users' tables in any format, as named columns and a stream of rows.

pub mod arrays;
mod cell;
mod chunks;
mod columns;
pub mod json;
pub mod kilosort;
mod layout;
pub mod number;
pub mod nwb;
pub mod parquet;
pub mod suite2p;
pub mod text;
mod unquoted;

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;
use cadlag::Context;

pub use self::cell::Cell;
pub use self::columns::Columns;
pub use self::layout::{Header, looks_like_time};
use self::number::Exact;

/// The rows from which a table's layout and kinds of values are told.
const HEAD_ROWS: usize = 200;

/// The parts that each thread reads before their results are joined.
const PARTS_AT_ONCE: usize = 16;

pub trait Row {
    fn cell(&self, column: usize) -> Result<Cell<'_>>;

    /// The cell, if it is text that can be had cheaply.
    fn text(&self, _column: usize) -> Option<&str> {
        None
    }
}

type Visit<'a> = &'a mut dyn FnMut(&dyn Row) -> Result<()>;

/// How often each irregularity was met, by the words that follow its count.
type Oddities = BTreeMap<&'static str, usize>;

/// A run of rows that can be read apart from the others.
trait Part: Send {
    /// Only the cells of `columns` may be asked for. An error of `visit` gains the row's place.
    fn each(self: Box<Self>, columns: &[usize], visit: Visit) -> Result<Oddities>;
}

type Parts = Box<dyn Iterator<Item = Result<Box<dyn Part>>> + Send>;

/// What a format knows about its own columns.
#[derive(Default)]
pub struct Hints {
    /// The column of the marks.
    pub mark: Option<String>,
    /// The times number samples or frames, and so need a rate.
    pub counts_samples: bool,
    pub rate: Option<Exact>,
    /// The file is text, in which a label may be guarded from spreadsheets.
    pub is_text: bool,
}

pub struct Table {
    pub columns: Columns,
    pub hints: Hints,
    /// What was assumed or skipped.
    pub notes: Vec<String>,
    parts: Parts,
}

impl Table {
    fn new(columns: Columns, parts: Parts) -> Self {
        Self { columns, hints: Hints::default(), notes: Vec::new(), parts }
    }

    /// Visits the rows in order.
    pub fn each(
        &mut self,
        columns: &[usize],
        mut visit: impl FnMut(&dyn Row) -> Result<()>,
    ) -> Result<()> {
        let mut oddities = Vec::new();
        for part in &mut self.parts {
            oddities.extend(part?.each(columns, &mut visit)?);
        }
        self.note(oddities);
        Ok(())
    }

    /// Gathers runs of rows on threads, and gives what was gathered to `join` in the file's order.
    pub fn gather<T: Default + Send>(
        &mut self,
        context: &Context,
        columns: &[usize],
        visit: impl Fn(&mut T, &dyn Row) -> Result<()> + Sync,
        mut join: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (parts, mut oddities) =
            (Mutex::new(self.parts.by_ref().enumerate().fuse()), Vec::new());
        loop {
            // A task fetches its own part, so that one thread unpacks while the others parse.
            let tasks = context.map(0..PARTS_AT_ONCE * context.threads(), |_| {
                let next = parts.lock().expect("no reader panicked").next();
                Ok(next.map(|(index, part)| {
                    let mut own = T::default();
                    let odd =
                        part.and_then(|part| part.each(columns, &mut |row| visit(&mut own, row)));
                    (index, odd.map(|odd| (own, odd)))
                }))
            })?;
            let gathered = BTreeMap::from_iter(tasks.into_iter().flatten());
            if gathered.is_empty() {
                break;
            }
            for outcome in gathered.into_values() {
                let (own, odd) = outcome?;
                oddities.extend(odd);
                join(own)?;
            }
        }
        self.note(oddities);
        Ok(())
    }

    fn note(&mut self, oddities: Vec<(&'static str, usize)>) {
        let mut sums = Oddities::new();
        oddities.into_iter().for_each(|(words, count)| *sums.entry(words).or_default() += count);
        self.notes.extend(sums.into_iter().map(|(words, count)| format!("{count} {words}")));
    }
}

/// Says in which line, row or record a visit failed.
#[cold]
fn placed(cause: anyhow::Error, kind: &str, number: usize) -> anyhow::Error {
    anyhow::anyhow!("{kind} {number}, {cause:#}")
}
