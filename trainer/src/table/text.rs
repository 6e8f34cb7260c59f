//! CSV, TSV and the like.

use std::io::Read;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use csv::ByteRecord;
use memchr::{memchr, memchr2, memchr2_iter, memrchr2};

use super::chunks::{Chunk, Chunks, MAX_RECORD_BYTES};
use super::layout::{Header, Layout, Records, is_comment, looks_like_time, texts};
use super::unquoted::{self, Line};
use super::{Cell, Hints, Oddities, Part, Row, Table, Visit, placed};
use crate::files::Text;

/// The head holds at least this many line ends, however wide the table is.
const HEAD_LINE_ENDS: usize = 8;

/// What a part needs to know of the whole.
struct Shape {
    separator: u8,
    width: usize,
    /// Unless a row of data could look the same.
    header: Option<Vec<String>>,
}

pub fn open(mut text: Text, header: Header) -> Result<Table> {
    ensure!(
        memchr(0, &text.head).is_none(),
        "it holds NUL bytes, and so is no text table: unpack a .zip first, and save a spreadsheet as CSV in UTF-8"
    );
    let Text { head, rest } = &mut text;
    let whole_lines = loop {
        let more = head.len() as u64;
        if rest.by_ref().take(more).read_to_end(head)? < more.max(1) as usize {
            break head.len();
        }
        if head.len() > MAX_RECORD_BYTES
            || memchr2_iter(b'\n', b'\r', head).nth(HEAD_LINE_ENDS).is_some()
        {
            break memrchr2(b'\n', b'\r', head).unwrap_or(0);
        }
    };
    let Layout { columns, separator, start, notes } = Layout::find(&head[..whole_lines], header)?;
    let header =
        columns.header.clone().filter(|names| !names.iter().any(|name| looks_like_time(name)));
    let shape = Arc::new(Shape { separator, width: columns.width, header });
    let parts = Chunks::new(text, start, Some(separator))
        .map(move |chunk| Ok(Box::new(TextPart(chunk?, shape.clone())) as Box<dyn Part>));
    Ok(Table {
        notes,
        hints: Hints { is_text: true, ..Hints::default() },
        ..Table::new(columns, Box::new(parts))
    })
}

#[inline]
fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

impl Row for ByteRecord {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        self.text(column).map(Cell::Text).ok_or_else(|| match self.get(column) {
            Some(bytes) => {
                anyhow!("{:?} is not UTF-8: save the file as UTF-8", String::from_utf8_lossy(bytes))
            }
            None => anyhow!("the row has only {} fields", self.len()),
        })
    }

    fn text(&self, column: usize) -> Option<&str> {
        str::from_utf8(self.get(column)?).ok().map(trimmed)
    }
}

impl Row for Line<'_> {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        Ok(self.text(column).map_or(Cell::EMPTY, Cell::Text))
    }

    fn text(&self, column: usize) -> Option<&str> {
        self.field(column).map(trimmed)
    }
}

struct TextPart(Chunk, Arc<Shape>);

impl Shape {
    /// Whether a line is a whole row of data, by its first letter.
    #[inline]
    fn is_surely_data(&self, line: &Line) -> bool {
        let first = line.field(0).unwrap_or("");
        line.width() == self.width
            && first
                .as_bytes()
                .first()
                .is_some_and(|&letter| letter.is_ascii_graphic() && letter != b'#')
            && self
                .header
                .as_ref()
                .is_none_or(|header| first.len() != header[0].len() || first != header[0])
    }

    fn why_skipped(&self, record: &ByteRecord) -> Option<&'static str> {
        let is_header = |header: &Vec<String>| {
            record[0].ends_with(header[0].as_bytes())
                && record[0].len() <= header[0].len() + 3
                && texts(record) == *header
        };
        if record.as_slice().trim_ascii_start().is_empty() {
            Some("empty rows were skipped")
        } else if is_comment(&record[0], record.len(), self.width) {
            Some("comment lines were skipped")
        } else {
            self.header
                .as_ref()
                .is_some_and(is_header)
                .then_some("repeats of the header were skipped")
        }
    }
}

impl TextPart {
    /// Visits the record at byte `at`, unless it is no row of data.
    fn take(
        &self,
        at: usize,
        record: &ByteRecord,
        visit: Visit,
        oddities: &mut Oddities,
    ) -> Result<()> {
        let Self(chunk, shape) = self;
        if let Some(reason) = shape.why_skipped(record) {
            *oddities.entry(reason).or_default() += 1;
            return Ok(());
        }
        if memchr2(b'\n', b'\r', record.as_slice()).is_some() {
            *oddities.entry("rows span several lines, inside quotes").or_default() += 1;
        }
        ensure!(
            (shape.width..record.len()).all(|extra| record[extra].trim_ascii().is_empty()),
            "line {} has {} fields, where the table has {}: quote a field that holds the separator",
            chunk.line(at),
            record.len(),
            shape.width
        );
        visit(record).map_err(|cause| placed(cause, "line", chunk.line(at)))
    }
}

impl Part for TextPart {
    fn each(self: Box<Self>, _: &[usize], visit: Visit) -> Result<Oddities> {
        let (Self(chunk, shape), mut oddities) = (&*self, Oddities::new());
        let is_simple = shape.separator != b' ' && memchr(b'"', &chunk.bytes).is_none();
        if is_simple && let Ok(text) = str::from_utf8(&chunk.bytes) {
            let mut record = ByteRecord::new();
            unquoted::each_line(text, shape.separator, |line| {
                if shape.is_surely_data(line) {
                    return visit(line)
                        .map_err(|cause| placed(cause, "line", chunk.line(line.start())));
                }
                record.clear();
                record.extend((0..line.width()).filter_map(|column| line.field(column)));
                self.take(line.start(), &record, visit, &mut oddities)
            })?;
        } else {
            let mut records = Records::new(&chunk.bytes, shape.separator);
            while let Some((at, record)) = records.next()? {
                self.take(at, record, visit, &mut oddities)?;
            }
        }
        Ok(oddities)
    }
}
