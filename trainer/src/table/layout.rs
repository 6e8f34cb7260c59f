//! Finds a table's separator, its header and its columns, and then reads its records.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use csv::{ByteRecord, ReaderBuilder};

use super::{TableOptions, time};
use crate::files;

/// The layout is read off this much of the file.
const HEAD_BYTES: u64 = 1 << 18;
const HEAD_RECORDS: usize = 200;

/// In order of precedence: a file with semicolons may hold decimal commas.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// The names that are taken for the time column, best first.
const TIME_NAMES: [&str; 9] =
    ["time", "timestamp", "times", "ts_event", "event_time", "spike_time", "datetime", "ts", "t"];

pub struct Layout {
    header: Option<Vec<String>>,
    /// The records above the table.
    titles: usize,
    /// The first records of data.
    head: Vec<Vec<String>>,
    width: usize,
}

pub struct Records {
    reader: csv::Reader<Box<dyn Read>>,
    record: Record,
    separator: u8,
    pub repeated_headers: usize,
}

#[derive(Default)]
pub struct Record(ByteRecord);

impl Record {
    pub fn line(&self) -> u64 {
        self.0.position().map_or(0, csv::Position::line)
    }

    pub fn field(&self, column: usize) -> Result<&str> {
        let bytes = self
            .0
            .get(column)
            .ok_or_else(|| anyhow!("the row has only {} fields", self.0.len()))?;
        let text = str::from_utf8(bytes)
            .map_err(|_| anyhow!("the text is not UTF-8: save the file as UTF-8"))?
            .trim();
        ensure!(!text.is_empty(), "the field is empty: fill it in, or remove the row");
        Ok(text)
    }

    fn texts(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|field| {
                String::from_utf8_lossy(field).trim_start_matches('\u{feff}').trim().into()
            })
            .collect()
    }
}

impl Records {
    fn new(text: Box<dyn Read>, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(text);
        Self { reader, record: Record::default(), separator, repeated_headers: 0 }
    }

    /// Moves to the next record that is not blank.
    fn advance(&mut self) -> Result<bool> {
        let record = &mut self.record.0;
        while self.reader.read_byte_record(record)? {
            if self.separator == b' ' {
                let position = record.position().cloned();
                *record = record.iter().filter(|field| !field.is_empty()).collect();
                record.set_position(position);
            }
            if !record.as_slice().trim_ascii().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next record of data.
    pub fn next(&mut self, layout: &Layout) -> Result<Option<&Record>> {
        while self.advance()? {
            let record = &self.record;
            if is_comment(&record.0[0], record.0.len(), layout.width) {
                continue;
            }
            let header = layout
                .header
                .as_deref()
                .filter(|header| record.0[0].ends_with(header[0].as_bytes()));
            if header.is_some_and(|header| {
                record.texts() == header && !header.iter().any(|name| time::is_time(name))
            }) {
                self.repeated_headers += 1;
                continue;
            }
            ensure!(
                record.0.iter().skip(layout.width).all(|field| field.trim_ascii().is_empty()),
                "line {} has {} fields, where the table has {}: quote a field that holds the separator",
                record.line(),
                record.0.len(),
                layout.width
            );
            return Ok(Some(&self.record));
        }
        Ok(None)
    }
}

/// A label such as `#1` in a whole row is data.
fn is_comment(first: &[u8], fields: usize, width: usize) -> bool {
    first.starts_with(b"#") && (fields != width || width == 1 || first.starts_with(b"# "))
}

/// Whether each space stands between groups of thousands.
fn has_only_groups(text: &str) -> bool {
    let mut groups = text.split(['.', ',']).next().unwrap_or(text).split(' ');
    groups.clone().count() == text.split(' ').count()
        && groups.next().is_some()
        && groups.all(|group| group.len() == 3 && !group.starts_with('-'))
}

fn head_records(head: &[u8], separator: u8) -> Result<Vec<Vec<String>>> {
    let (mut records, mut found) =
        (Records::new(Box::new(Cursor::new(head.to_vec())), separator), Vec::new());
    while found.len() < HEAD_RECORDS && records.advance()? {
        found.push(records.record.texts());
    }
    Ok(found)
}

/// The commonest number of fields, outside comments; the greater on a tie.
fn usual_width(records: &[Vec<String>]) -> usize {
    let widths = || records.iter().filter(|record| !record[0].starts_with('#')).map(Vec::len);
    widths()
        .max_by_key(|&width| (widths().filter(|&other| other == width).count(), width))
        .unwrap_or(1)
}

fn same_name(field: &str, name: &str) -> bool {
    field.trim_start_matches('#').trim().to_lowercase() == name.trim().to_lowercase()
}

impl Layout {
    pub fn open(path: &Path, options: &TableOptions) -> Result<(Self, Records)> {
        let (mut text, mut head) = (files::open_text(path)?, Vec::new());
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        ensure!(!head.contains(&0), "this is not a text table: save it as CSV in UTF-8");
        let mut found = (b',', head_records(&head, b',')?);
        for separator in SEPARATORS {
            // A date with a space in it, or a number with spaced groups, is one field.
            let is_one_column = || {
                let rows =
                    || found.1.iter().map(|record| &*record[0]).filter(|text| time::is_time(text));
                found.1.last().is_some_and(|last| {
                    last[0].contains(':')
                        || (time::is_time(&last[0]) && rows().all(has_only_groups))
                })
            };
            let records = head_records(&head, separator)?;
            if usual_width(&records) > 1 && !(separator == b' ' && is_one_column()) {
                found = (separator, records);
                break;
            }
        }
        let (separator, mut records) = found;
        let width = usual_width(&records);
        let (first, has_header) = find_data(&records, width, options).unwrap_or((0, false));
        let data = records.split_off(first);
        let header = records.pop_if(|_| has_header);
        let layout = Self {
            width: header.as_ref().map_or(width, Vec::len),
            header,
            titles: records.len(),
            head: data
                .into_iter()
                .filter(|record| !is_comment(record[0].as_bytes(), record.len(), width))
                .collect(),
        };
        let mut records = Records::new(Box::new(Cursor::new(head).chain(text)), separator);
        for _ in 0..layout.titles + usize::from(layout.header.is_some()) {
            records.advance()?;
        }
        ensure!(!layout.head.is_empty(), "the file has no rows of data");
        Ok((layout, records))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn header(&self) -> Option<&[String]> {
        self.header.as_deref()
    }

    pub fn is_named_like_time(&self, column: usize) -> bool {
        self.header()
            .is_some_and(|header| TIME_NAMES.iter().any(|name| same_name(&header[column], name)))
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let titles =
            (self.titles > 0).then(|| format!("skipped {} lines above the table", self.titles));
        titles
            .into_iter()
            .chain(self.header.is_none().then(|| "no header: the first row is data".into()))
    }

    pub fn describe(&self, column: usize) -> String {
        match &self.header {
            Some(header) => format!("column {} ({:?})", column + 1, header[column]),
            None => format!("column {}", column + 1),
        }
    }

    /// The first values of a column.
    pub fn samples(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.head.iter().filter_map(move |record| record.get(column)).map(String::as_str)
    }

    fn choices(&self) -> String {
        match &self.header {
            Some(header) => format!(
                "the columns are {}",
                header.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
            ),
            None => format!("the file has no header, so give a number from 1 to {}", self.width),
        }
    }

    /// The columns that have this very name, or else this name in any case.
    fn named(&self, name: &str) -> Vec<usize> {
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
    pub fn column(&self, name: &str) -> Result<usize> {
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

    pub fn time_column(&self, name: Option<&str>) -> Result<usize> {
        if let Some(name) =
            name.or_else(|| TIME_NAMES.into_iter().find(|name| !self.named(name).is_empty()))
        {
            return self.column(name);
        }
        let may_be_labels = self.samples(0).all(|value| {
            value
                .parse::<f64>()
                .map_or(!time::is_time(value), |number| number.fract() == 0.0 && number < 1e8)
        });
        ensure!(
            self.width == 1 || (self.header.is_none() && !may_be_labels),
            "say which column holds the times with --time: {}",
            self.choices()
        );
        Ok(0)
    }
}

/// The first record of data, and whether the one before it is the header. That is the record that
/// names the time column, or else a row of words as full as the data below it.
fn find_data(
    records: &[Vec<String>],
    width: usize,
    options: &TableOptions,
) -> Option<(usize, bool)> {
    let wanted = options.time.as_deref().filter(|name| name.parse::<usize>().is_err());
    let names_time = |field: &String| {
        wanted.map_or_else(
            || TIME_NAMES.iter().any(|name| same_name(field, name)),
            |name| same_name(field, name),
        )
    };
    let is_data = |record: &Vec<String>| {
        !record[0].starts_with("# ") && record.iter().any(|field| time::is_time(field))
    };
    let named = records.iter().position(|record| match options.header {
        true => !is_comment(record[0].as_bytes(), record.len(), width),
        false => record.iter().any(names_time) && (wanted.is_some() || !is_data(record)),
    });
    if let Some(row) = named {
        return Some((row + 1, true));
    }
    let filled = |record: &Vec<String>| record.iter().filter(|field| !field.is_empty()).count();
    let fullest = records.iter().filter(|record| is_data(record)).map(filled).max()?;
    let is_full = |record: &Vec<String>| 2 * filled(record) > fullest;
    let first = records.iter().position(|record| is_data(record) && is_full(record))?;
    let above = records[..first].last()?;
    let has_header = is_full(above) && !above[0].starts_with('#');
    (has_header || !records[..first].iter().any(is_data)).then_some((first, has_header))
}
