//! The names and the first values of a table's columns.

use anyhow::{Result, bail, ensure};

use super::layout::{counts_columns, looks_like_time};
use super::{Cell, HEAD_ROWS, Part, Row};

/// The names that are taken for the time column, best first.
pub(super) const TIME_NAMES: [&str; 9] =
    ["time", "timestamp", "times", "ts_event", "event_time", "spike_time", "datetime", "ts", "t"];

/// The most names in a message.
const LISTED: usize = 40;

#[derive(Clone)]
pub struct Columns {
    pub(super) header: Option<Vec<String>>,
    /// The first rows of data.
    pub(super) head: Vec<Vec<String>>,
    pub(super) width: usize,
}

pub(super) fn same_name(field: &str, name: &str) -> bool {
    field.trim_start_matches('#').trim().to_lowercase() == name.trim().to_lowercase()
}

impl Columns {
    /// `first` holds the table's first rows. A cell that cannot be read fails once it is used.
    pub(super) fn sampled(
        header: Option<Vec<String>>,
        width: usize,
        first: Box<dyn Part>,
    ) -> Result<Self> {
        let mut head = Vec::with_capacity(HEAD_ROWS);
        first.each(&Vec::from_iter(0..width), &mut |row| {
            let text =
                |column| row.cell(column).map_or_else(|_| String::new(), |cell| cell.to_string());
            head.push((0..width).map(text).collect());
            Ok(())
        })?;
        ensure!(!head.is_empty(), "the file has no rows of data");
        Ok(Self { header, head, width })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn header(&self) -> Option<&[String]> {
        self.header.as_deref()
    }

    pub fn name(&self, column: usize) -> Option<&str> {
        self.header().map(|header| &*header[column])
    }

    pub fn is_named_like_time(&self, column: usize) -> bool {
        self.name(column).is_some_and(|own| TIME_NAMES.iter().any(|name| same_name(own, name)))
    }

    pub fn describe(&self, column: usize) -> String {
        match self.name(column) {
            Some(name) => format!("column {} ({name:?})", column + 1),
            None => format!("column {}", column + 1),
        }
    }

    /// Whether the header only numbers the columns.
    pub fn are_numbered(&self) -> bool {
        self.header().is_some_and(counts_columns)
    }

    /// A cell, with an error that names its column.
    #[inline(always)]
    pub fn cell<'a>(&self, row: &'a dyn Row, column: usize) -> Result<Cell<'a>> {
        match row.text(column) {
            Some(text) => Ok(Cell::Text(text)),
            None => row.cell(column).map_err(|cause| cause.context(self.describe(column))),
        }
    }

    /// The first values of a column.
    pub fn samples(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.head.iter().filter_map(move |record| record.get(column)).map(String::as_str)
    }

    fn choices(&self) -> String {
        match &self.header {
            Some(header) => {
                let names =
                    Vec::from_iter(header.iter().take(LISTED).map(|name| format!("{name:?}")));
                let more = if header.len() > LISTED { " and more" } else { "" };
                format!("the columns are {}{more}", names.join(", "))
            }
            None => format!("the file has no header, so give a number from 1 to {}", self.width),
        }
    }

    /// The columns that have this very name, or else this name in any case.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let fields = || self.header.iter().flatten().enumerate();
        let exact: Vec<usize> =
            fields().filter(|(_, field)| *field == name).map(|(column, _)| column).collect();
        if exact.is_empty() {
            fields().filter(|(_, field)| same_name(field, name)).map(|(column, _)| column).collect()
        } else {
            exact
        }
    }

    /// A column by its name, or else by its number from 1.
    pub fn find(&self, name: &str) -> Result<usize> {
        match (&self.named(name)[..], name.parse::<usize>()) {
            (&[column], _) => Ok(column),
            (&[], Ok(number)) if (1..=self.width).contains(&number) => Ok(number - 1),
            (&[], _) => bail!("there is no column {name:?}: {}", self.choices()),
            (several, _) => bail!(
                "columns {} and {} are both named {name:?}: give a number",
                several[0] + 1,
                several[1] + 1
            ),
        }
    }

    /// Whether the column's first values are words or small whole numbers.
    pub fn may_be_labels(&self, column: usize) -> bool {
        self.samples(column).all(|value| {
            value
                .replace(',', ".")
                .parse::<f64>()
                .map_or(!looks_like_time(value), |number| number.fract() == 0.0 && number < 1e8)
        })
    }

    pub fn find_time(&self, name: Option<&str>) -> Result<usize> {
        if let Some(name) =
            name.or_else(|| TIME_NAMES.into_iter().find(|name| !self.named(name).is_empty()))
        {
            return self.find(name);
        }
        ensure!(
            self.width == 1 || (self.header.is_none() && !self.may_be_labels(0)),
            "say which column holds the times with --time: {}",
            self.choices()
        );
        Ok(0)
    }
}
