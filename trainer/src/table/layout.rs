//! Finds the separator and the header of a text table.

use anyhow::{Result, ensure};
use csv::{ByteRecord, ReaderBuilder};

use super::columns::{TIME_NAMES, same_name};
use super::number::GROUPING;
use super::{Columns, HEAD_ROWS};

/// In order of precedence: a file with semicolons may hold decimal commas.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// What is known of the header beforehand.
#[derive(Clone, Copy)]
pub enum Header<'a> {
    Unknown,
    /// It is the first row.
    First,
    /// It holds this name.
    Naming(&'a str),
    /// A first row that counts 0, 1, 2 or 1, 2, 3 is one, as pandas writes for unnamed columns.
    MayCount,
}

pub(super) struct Layout {
    pub columns: Columns,
    pub separator: u8,
    /// The byte at which the data start.
    pub start: usize,
    pub notes: Vec<String>,
}

pub(super) struct Records<'a> {
    reader: csv::Reader<&'a [u8]>,
    record: ByteRecord,
    /// Where runs of spaces separate, the record without its empty fields.
    words: Option<ByteRecord>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8], separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        Self { reader, record: ByteRecord::new(), words: (separator == b' ').then(ByteRecord::new) }
    }

    fn position(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// The next record, and the byte at which it starts.
    #[inline]
    pub fn next(&mut self) -> Result<Option<(usize, &ByteRecord)>> {
        let at = self.position();
        if !self.reader.read_byte_record(&mut self.record)? {
            return Ok(None);
        }
        let Some(words) = &mut self.words else { return Ok(Some((at, &self.record))) };
        words.clear();
        words.extend(self.record.iter().filter(|field| !field.is_empty()));
        Ok(Some((at, words)))
    }
}

pub(super) fn texts(record: &ByteRecord) -> Vec<String> {
    let text = |field| String::from_utf8_lossy(field).trim_start_matches('\u{feff}').trim().into();
    record.iter().map(text).collect()
}

/// Whether a field looks like a number or a date, however it is spelled, and so not like a name.
pub fn looks_like_time(text: &str) -> bool {
    let bare = [" UTC", " AM", " PM"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    let is_numeric = bare.bytes().any(|byte| byte.is_ascii_digit())
        && bare.chars().all(|sign| "0123456789+-.,:/TZ".contains(sign) || GROUPING.contains(&sign))
        && !bare.starts_with(['T', 'Z']);
    is_numeric || text.parse::<f64>().is_ok()
}

/// A label such as `#1` in a whole row is data.
pub(super) fn is_comment(first: &[u8], fields: usize, width: usize) -> bool {
    first.starts_with(b"#") && (fields != width || width == 1 || first.starts_with(b"# "))
}

/// Whether each space stands between groups of thousands.
fn has_only_groups(text: &str) -> bool {
    let mut groups = text.split(['.', ',']).next().unwrap_or(text).split(' ');
    groups.clone().count() == text.split(' ').count()
        && groups.next().is_some()
        && groups.all(|group| group.len() == 3 && !group.starts_with('-'))
}

/// The first records that are not blank, and the byte at which each ends.
fn head_records(head: &[u8], separator: u8) -> Result<(Vec<Vec<String>>, Vec<usize>)> {
    let (mut records, mut found, mut ends) =
        (Records::new(head, separator), Vec::new(), Vec::new());
    let mut rows = 0;
    while rows < HEAD_ROWS
        && let Some((_, record)) = records.next()?
    {
        if !record.as_slice().trim_ascii().is_empty() {
            rows += usize::from(!record[0].starts_with(b"# "));
            found.push(texts(record));
            ends.push(records.position());
        }
    }
    Ok((found, ends))
}

/// The commonest number of fields, outside comments; the greater on a tie.
fn usual_width(records: &[Vec<String>]) -> usize {
    let widths = || records.iter().filter(|record| !record[0].starts_with('#')).map(Vec::len);
    widths()
        .max_by_key(|&width| (widths().filter(|&other| other == width).count(), width))
        .unwrap_or(1)
}

fn find_separator(head: &[u8]) -> Result<u8> {
    let unsplit = head_records(head, b',')?.0;
    // A date with a space in it, or a number with spaced groups, is one field.
    let is_one_column = unsplit.last().is_some_and(|last| {
        let mut rows =
            unsplit.iter().map(|record| &*record[0]).filter(|text| looks_like_time(text));
        last[0].contains(':') || (looks_like_time(&last[0]) && rows.all(has_only_groups))
    });
    for separator in SEPARATORS {
        if usual_width(&head_records(head, separator)?.0) > 1
            && !(separator == b' ' && is_one_column)
        {
            return Ok(separator);
        }
    }
    Ok(b',')
}

pub(super) fn counts_columns(record: &[String]) -> bool {
    let names = &record[usize::from(record[0].is_empty())..];
    let counts_from =
        |start: usize| names.iter().zip(start..).all(|(text, number)| text.parse() == Ok(number));
    names.len() > 1 && (counts_from(0) || counts_from(1))
}

impl Layout {
    pub fn find(head: &[u8], known: Header) -> Result<Self> {
        let separator = find_separator(head)?;
        let (mut records, ends) = head_records(head, separator)?;
        let (width, mut notes) = (usual_width(&records), Vec::new());
        let (mut first, mut has_header) = find_data(&records, width, known).unwrap_or((0, false));
        if matches!(known, Header::MayCount)
            && !has_header
            && records.get(first).is_some_and(|own| counts_columns(own))
        {
            (first, has_header) = (first + 1, true);
            notes.push("the first row numbers the columns, and is taken as the header".into());
        }
        let mut head = records.split_off(first);
        head.retain(|record| !is_comment(record[0].as_bytes(), record.len(), width));
        ensure!(!head.is_empty(), "the file has no rows of data");
        let header = records.pop_if(|_| has_header);
        if !records.is_empty() {
            notes.push(format!("skipped {} lines above the table", records.len()));
        }
        notes.extend(header.is_none().then(|| "no header: the first row is data".into()));
        let columns = Columns { width: header.as_ref().map_or(width, Vec::len), header, head };
        Ok(Self {
            columns,
            separator,
            start: first.checked_sub(1).map_or(0, |above| ends[above]),
            notes,
        })
    }
}

/// The first record of data, and whether the one before it is the header. That is the record that
/// names the time column, or else a row of words as full as the data below it.
fn find_data(records: &[Vec<String>], width: usize, known: Header) -> Option<(usize, bool)> {
    let wanted = if let Header::Naming(name) = known { Some(name) } else { None };
    let names_time = |field: &String| {
        wanted.map_or_else(
            || TIME_NAMES.iter().any(|name| same_name(field, name)),
            |name| same_name(field, name),
        )
    };
    let is_data = |record: &Vec<String>| {
        !record[0].starts_with("# ") && record.iter().any(|field| looks_like_time(field))
    };
    let named = records.iter().position(|record| match known {
        Header::First => !is_comment(record[0].as_bytes(), record.len(), width),
        _ => record.iter().any(names_time) && (wanted.is_some() || !is_data(record)),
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
