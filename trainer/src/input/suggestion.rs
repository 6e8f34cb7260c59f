//! Proposes the options that would read a table, from its first rows.

use std::collections::HashSet;

use clap::ValueEnum;

use super::clock::Clock;
use super::options::TableOptions;
use crate::table::number::Decimal;
use crate::table::{Cell, Columns, Hints, Table};

/// The names that are taken for the column of the marks, best first.
const MARK_NAMES: [&str; 12] = [
    "mark",
    "label",
    "action",
    "type",
    "event_type",
    "event",
    "kind",
    "side",
    "cluster",
    "unit",
    "neuron",
    "cell",
];

/// A column without such a name may hold the marks if its first rows have at most this many.
const FEW_LABELS: usize = 20;

const WIDEST_UNNAMED: usize = 64;

const DATES: [&str; 8] = [
    "%d/%m/%y", "%m/%d/%y", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d-%b-%Y", "%d %b %Y",
];
const TIMES: [&str; 5] = [" %H:%M:%S%.f", " %H:%M", " %I:%M:%S%.f %p", " %I:%M %p", ""];

/// The usual rate of Neuropixels, for a file that gives none.
const USUAL_RATE: &str = "30000";

pub struct Suggestion {
    /// The arguments of each way to read the times. There are several if the file is ambiguous.
    pub readings: Vec<Vec<String>>,
    pub remark: Option<&'static str>,
}

/// The first times of a column under these options, if all of them can be read.
fn times(columns: &Columns, column: usize, options: &TableOptions) -> Option<Vec<i128>> {
    let clock =
        Clock::new(options, &Hints::default(), columns.samples(column), &mut Vec::new()).ok()?;
    columns.samples(column).map(|text| clock.read(Cell::Text(text), None).ok()).collect()
}

/// Each set of further arguments under which a column is one of times, and those times.
fn readings(columns: &Columns, column: usize) -> Vec<(Vec<String>, Vec<i128>)> {
    let plain = TableOptions::default();
    if let Some(times) = times(columns, column, &plain) {
        return vec![(Vec::new(), times)];
    }
    let formats = DATES.iter().flat_map(|date| TIMES.map(|time| format!("{date}{time}")));
    let dates = formats.map(|format| {
        (
            ["--date-format".into(), format.clone()],
            TableOptions { date_format: Some(format), ..plain.clone() },
        )
    });
    let signs = Decimal::value_variants().iter().filter_map(|&sign| {
        Some((
            ["--decimal".into(), sign.to_possible_value()?.get_name().into()],
            TableOptions { decimal: Some(sign), ..plain.clone() },
        ))
    });
    let fitting = |(words, options): ([String; 2], _)| {
        Some((words.to_vec(), times(columns, column, &options)?))
    };
    let mut found = Vec::from_iter(dates.filter_map(fitting));
    // A year of two digits fits %Y too.
    if found.iter().any(|(words, _)| words[1].contains("%y")) {
        found.retain(|(words, _)| words[1].contains("%y"));
    }
    if found.is_empty() { signs.filter_map(fitting).collect() } else { found }
}

/// Whether values move, and nearly always one way.
fn runs_one_way(times: &[i128]) -> bool {
    let steps = |order| times.array_windows().filter(|[a, b]| a.cmp(b) == order).count();
    let (up, down) = (steps(std::cmp::Ordering::Less), steps(std::cmp::Ordering::Greater));
    up.max(down) > 9 * up.min(down) && 5 * (up + down) >= times.len()
}

fn time_column(columns: &Columns) -> Option<usize> {
    if (0..columns.width()).any(|column| columns.is_named_like_time(column)) {
        return columns.find_time(None).ok();
    }
    let has_time_name = |column: usize| {
        columns.name(column).is_some_and(|name| {
            ["time", "date"].iter().any(|word| name.to_lowercase().contains(word))
        })
    };
    let may_be = |&column: &usize| {
        readings(columns, column).first().is_some_and(|(_, times)| {
            has_time_name(column)
                || (runs_one_way(times) && (columns.width() == 1 || !columns.may_be_labels(column)))
        })
    };
    // In a wide table without names, some channel may well rise for a while.
    let is_wide = columns.header().is_none() && columns.width() > WIDEST_UNNAMED;
    (0..columns.width().min(WIDEST_UNNAMED))
        .filter(|_| !is_wide)
        .filter(may_be)
        .min_by_key(|&column| !has_time_name(column))
}

fn mark_column(columns: &Columns, time: usize) -> Option<usize> {
    let is_filled =
        |&column: &usize| column != time && columns.samples(column).all(|text| !text.is_empty());
    let has_few = |&column: &usize| {
        let (rows, distinct) = (
            columns.samples(column).count(),
            HashSet::<_>::from_iter(columns.samples(column)).len(),
        );
        (2..=FEW_LABELS.min(rows - 1)).contains(&distinct) && columns.may_be_labels(column)
    };
    let mut named = MARK_NAMES.iter().flat_map(|name| columns.named(name));
    named.find(is_filled).or_else(|| (0..columns.width()).filter(is_filled).find(has_few))
}

/// A column's name where that is safe to print and finds it again, or else its number.
fn argument(columns: &Columns, column: usize) -> String {
    let is_fit = |name: &&str| {
        name.starts_with(char::is_alphanumeric)
            && !name.contains(char::is_control)
            && columns.find(name).ok() == Some(column)
    };
    columns.name(column).filter(is_fit).map_or_else(|| (column + 1).to_string(), Into::into)
}

/// `None` if no column looks like the times of events.
pub fn suggest(Table { columns, hints, .. }: &Table) -> Option<Suggestion> {
    let time = time_column(columns)?;
    let (mut words, mut remark) = (Vec::new(), None);
    if hints.mark.is_none() {
        words.extend(["--time".into(), argument(columns, time)]);
        words.extend(
            mark_column(columns, time)
                .into_iter()
                .flat_map(|mark| ["--mark".into(), argument(columns, mark)]),
        );
    }
    if Clock::new(&TableOptions::default(), hints, columns.samples(time), &mut Vec::new()).is_err()
    {
        words.extend(["--rate", USUAL_RATE].map(String::from));
        remark =
            Some("the file gives no rate: correct --rate to the samples or frames in a second");
    }
    let mut readings = Vec::from_iter(
        readings(columns, time).into_iter().map(|(own, _)| [words.clone(), own].concat()),
    );
    match readings.len() {
        0 => {
            (readings, remark) = (
                vec![words],
                Some("some of its first times cannot be read: the command says which, and why"),
            )
        }
        1 => {}
        _ => {
            remark =
                Some("the times are ambiguous: take the command that reads them as they are meant")
        }
    }
    Some(Suggestion { readings, remark })
}
