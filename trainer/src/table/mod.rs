//! Users' tables of events, one row an event, as people and spreadsheets save them.

mod layout;
mod time;
mod windows;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use cadlag::Events;
use clap::Args;

pub use self::layout::Layout;
pub use self::time::GROUPING;
use self::time::{Decimal, TimeParser, Unit};
use self::windows::Row;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Table")]
pub struct TableOptions {
    /// Column of the times, by name or by number from 1 [default: the one named like a time]
    #[arg(long, value_name = "COLUMN")]
    pub time: Option<String>,
    /// Column of the marks: any labels
    #[arg(long, value_name = "COLUMN")]
    pub mark: Option<String>,
    /// Column that says which sequence a row belongs to
    #[arg(long, value_name = "COLUMN")]
    pub sequence: Option<String>,
    /// Cut into half-open windows of this length, such as 500ms, 5s, 2min, 1h or 1d
    #[arg(long, value_name = "LENGTH", value_parser = time::duration)]
    pub window: Option<i128>,
    /// Where the recording starts, written like the column's times [default: the first event]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// Where it ends [default: the last event]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub end: Option<String>,
    /// Unit of numeric times [default: that of an epoch date if they fit one, else seconds]
    #[arg(long, value_enum)]
    pub unit: Option<Unit>,
    /// Layout of dates that are not ISO 8601, such as "%d/%m/%Y %H:%M:%S"
    #[arg(long, value_name = "STRFTIME")]
    pub date_format: Option<String>,
    /// The decimal sign of numeric times; the other sign then groups digits
    #[arg(long, value_enum)]
    pub decimal: Option<Decimal>,
    /// Take the first row as the header, even if it holds numbers
    #[arg(long)]
    pub header: bool,
}

/// Reads a table into sequences in seconds. `notes` gains what was assumed, moved or left out.
pub fn read(path: &Path, options: &TableOptions, notes: &mut Vec<String>) -> Result<Events> {
    read_rows(path, options, notes).with_context(|| path.display().to_string())
}

fn read_rows(path: &Path, options: &TableOptions, notes: &mut Vec<String>) -> Result<Events> {
    let (layout, mut records) = Layout::open(path, options)?;
    let time = layout.time_column(options.time.as_deref())?;
    let column =
        |name: &Option<String>| name.as_deref().map(|name| layout.column(name)).transpose();
    let (mark, sequence) = (column(&options.mark)?, column(&options.sequence)?);
    notes.extend(layout.notes());
    notes.push(format!("times: {}", layout.describe(time)));

    let mut parser = TimeParser::new(options, layout.samples(time));
    let (mut labels, mut sequences, mut rows) = (Labels::default(), Labels::default(), Vec::new());
    while let Some(record) = records.next(&layout)? {
        let field = |column: usize| {
            record
                .field(column)
                .with_context(|| format!("line {}, {}", record.line(), layout.describe(column)))
        };
        let text = field(time)?;
        let time = parser
            .parse(text)
            .with_context(|| format!("line {}, {}", record.line(), layout.describe(time)))?;
        let mark = mark.map_or(Ok(0), |column| field(column).map(|label| labels.number(label)))?;
        let sequence =
            sequence.map_or(Ok(0), |column| field(column).map(|label| sequences.number(label)))?;
        cadlag::memory::reserve(&mut rows, 1, "the rows")?;
        rows.push(Row { time, mark, sequence });
    }
    ensure!(!rows.is_empty(), "the file has no rows of data");
    if records.repeated_headers > 0 {
        notes.push(format!("skipped {} repeats of the header", records.repeated_headers));
    }

    let clock = parser.finish(notes)?;
    let (labels, ranks) = labels.sorted();
    for row in &mut rows {
        (row.time, row.mark) = (
            clock.attoseconds(row.time)?,
            if mark.is_some() { ranks[row.mark as usize] } else { 0 },
        );
    }
    let bound = |flag: &str, text: &Option<String>| {
        text.as_deref().map(|text| clock.bound(text).with_context(|| flag.to_owned())).transpose()
    };
    let cuts = windows::Cuts {
        window: options.window,
        start: bound("--start", &options.start)?,
        end: bound("--end", &options.end)?,
    };
    let events = windows::cut(rows, &cuts, mark.is_some(), notes)?;
    Ok(events.with_unit(Some("s".into())).with_labels(mark.map(|_| labels))?)
}

/// Numbers labels in the order in which they appear.
#[derive(Default)]
struct Labels(HashMap<String, u32>);

impl Labels {
    fn number(&mut self, label: &str) -> u32 {
        // A column of whole numbers is often saved as `1.0`.
        let label = match label.split_once(['.', ',']) {
            Some((whole, "0" | "00")) if whole.parse::<i64>().is_ok() => whole,
            _ => label,
        };
        let next = self.0.len() as u32;
        self.0.get(label).copied().unwrap_or_else(|| *self.0.entry(label.into()).or_insert(next))
    }

    /// The labels in order, numbers by value, and the rank of each first-come number. So the order
    /// of the rows does not change the numbering.
    fn sorted(self) -> (Vec<String>, Vec<u32>) {
        let mut labels: Vec<(f64, String, u32)> = self
            .0
            .into_iter()
            .map(|(label, number)| (label.parse().unwrap_or(f64::INFINITY), label, number))
            .collect();
        labels.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        let mut ranks = vec![0; labels.len()];
        labels.iter().zip(0..).for_each(|(label, rank)| ranks[label.2 as usize] = rank);
        (labels.into_iter().map(|label| label.1).collect(), ranks)
    }
}
