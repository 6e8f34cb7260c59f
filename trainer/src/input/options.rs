//! How a user's file becomes sequences: the options of every verb that takes events.

use std::path::PathBuf;

use clap::Args;
use jiff::tz::TimeZone;

use super::calendar::{self, Hours};
use super::filter::Condition;
use super::ties::TieOptions;
use super::unit::{self, Unit};
use crate::table::Header;
use crate::table::number::{Decimal, Exact};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Events")]
pub struct EventOptions {
    #[command(flatten)]
    pub table: TableOptions,
    /// Cut into half-open windows of this length, such as 500ms, 5s, 2min, 1h or 1d
    #[arg(long, value_name = "LENGTH", value_parser = unit::duration)]
    pub window: Option<i128>,
    /// Leave out sequences without events, such as days on which a market was closed
    #[arg(long)]
    pub skip_empty: bool,
    #[command(flatten)]
    pub ties: TieOptions,
}

/// What applies only to a file with a row for each event.
#[derive(Args, Clone, Default, PartialEq)]
pub struct TableOptions {
    /// Column of the times, by name or by number from 1 [default: the one named like a time]
    #[arg(long, value_name = "COLUMN")]
    pub time: Option<String>,
    /// Column of the marks: any labels. Several, repeated or with commas, are joined by |
    #[arg(long, value_name = "COLUMN")]
    pub mark: Vec<String>,
    /// Give the spikes of a sorting no marks, instead of their units
    #[arg(long, conflicts_with = "mark")]
    pub no_mark: bool,
    /// Keep the rows for which this holds, such as side=buy, type!=4,5 or 'mag>=2.5'. May be repeated
    #[arg(long = "where", value_name = "CONDITION", value_parser = Condition::parse)]
    pub conditions: Vec<Condition>,
    /// Unit of numeric times [default: that of an epoch date if they fit one, else seconds]
    #[arg(long, value_enum)]
    pub unit: Option<Unit>,
    /// The times number samples or frames, at this rate [default: that of Kilosort's params.py]
    #[arg(long, value_name = "HERTZ", conflicts_with = "unit", value_parser = unit::rate)]
    pub rate: Option<Exact>,
    /// Zone of dates that name none, and of days, such as America/New_York or +01:00 [default: UTC]
    #[arg(long, allow_hyphen_values = true, value_parser = calendar::zone)]
    pub zone: Option<TimeZone>,
    /// Layout of dates that are not ISO 8601, such as "%d/%m/%Y %H:%M:%S"
    #[arg(long, value_name = "STRFTIME")]
    pub date_format: Option<String>,
    /// The decimal sign of numbers; the other sign then groups digits
    #[arg(long, value_enum)]
    pub decimal: Option<Decimal>,
    /// Take the first row as the header, even if it holds numbers
    #[arg(long)]
    pub header: bool,
    /// Of Suite2p's regions, keep also those that it does not take for cells
    #[arg(long)]
    pub all_cells: bool,
    /// Where the recording starts, written like the column's times [default: the first event]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// Where it ends [default: the last event]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub end: Option<String>,
    /// Column that says which sequence, such as a trial, a row belongs to. May be several
    #[arg(long, value_name = "COLUMN")]
    pub sequence: Vec<String>,
    /// Make a sequence of each calendar day
    #[arg(long)]
    pub by_day: bool,
    /// Make a sequence of these hours of each day, such as 09:30-16:00
    #[arg(long, value_name = "FROM-TO", value_parser = Hours::parse)]
    pub hours: Option<Hours>,
    /// Make a sequence of each start and stop in this table, or of each trial in this NWB file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["by_day", "hours", "start", "end"])]
    pub between: Option<PathBuf>,
    /// Let each sequence of --between last this long from its start
    #[arg(long, value_name = "LENGTH", requires = "between", value_parser = unit::duration)]
    pub length: Option<i128>,
}

impl EventOptions {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// The files that these options read.
    pub fn files(&self) -> impl Iterator<Item = &std::path::Path> {
        self.table
            .between
            .as_deref()
            .into_iter()
            .chain(self.table.label_columns().map(AsRef::as_ref))
    }
}

impl TableOptions {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn known_header(&self) -> Header<'_> {
        match &self.time {
            _ if self.header => Header::First,
            Some(name) if name.parse::<usize>().is_err() => Header::Naming(name),
            _ => Header::Unknown,
        }
    }

    pub(super) fn label_columns(&self) -> impl Iterator<Item = &str> {
        self.mark.iter().chain(&self.sequence).map(String::as_str)
    }

    pub(super) fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or(TimeZone::UTC)
    }
}
