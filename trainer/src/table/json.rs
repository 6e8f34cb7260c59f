//! JSON records, one a line or all in one array.

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow};
use serde::Deserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::chunks::Chunks;
use super::{Cell, Columns, HEAD_ROWS, Oddities, Part, Parts, Row, Table, Visit, placed};
use crate::files::Text;

/// Gives `take` the text of each record. Its error gains the record's place.
pub fn each_record(text: Text, take: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
    runs(text).try_for_each(|run| run?.each(take))
}

/// Records that can be read apart from the others.
enum Run {
    Lines(super::chunks::Chunk),
    Array(Box<dyn Read + Send>),
}

fn runs(text: Text) -> Box<dyn Iterator<Item = Result<Run>> + Send> {
    match text.head.trim_ascii_start().starts_with(b"[") {
        true => Box::new([Ok(Run::Array(Box::new(text.whole())))].into_iter()),
        false => Box::new(Chunks::new(text, 0, None).map(|chunk| chunk.map(Run::Lines))),
    }
}

impl Run {
    fn each(self, take: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        match self {
            Self::Lines(chunk) => {
                let mut at = 0;
                for line in chunk.bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
                    let text = str::from_utf8(line)
                        .context("the text is not UTF-8: save the file as UTF-8");
                    text.map(|text| text.trim_start_matches('\u{feff}').trim())
                        .and_then(|text| if text.is_empty() { Ok(()) } else { take(text) })
                        .map_err(|cause| placed(cause, "line", chunk.line(at)))?;
                    at += line.len();
                }
                Ok(())
            }
            Self::Array(text) => {
                let mut reader = serde_json::Deserializer::from_reader(BufReader::new(text));
                let mut failure = None;
                let outcome = reader.deserialize_seq(Elements(take, &mut failure));
                failure.map_or_else(|| Ok(outcome.and_then(|()| reader.end())?), Err)
            }
        }
    }
}

/// Hands on the elements of an array without holding them all.
struct Elements<'a>(&'a mut dyn FnMut(&str) -> Result<()>, &'a mut Option<anyhow::Error>);

impl<'de> Visitor<'de> for Elements<'_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an array of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let mut number = 0;
        while let Some(element) = elements.next_element::<Box<RawValue>>()? {
            number += 1;
            if let Err(cause) = self.0(element.get()) {
                *self.1 = Some(placed(cause, "record", number));
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}

/// Parses one record, with an error that speaks of its column and not of its line.
pub fn parse<'a, T: serde::Deserialize<'a>>(record: &'a str) -> Result<T> {
    serde_json::from_str(record)
        .map_err(|cause| anyhow!(cause.to_string().replace("at line 1 column", "at column")))
}

/// The keys and values of an object. Numbers stay text, so that they lose no digit.
struct Fields<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

/// A string that is copied only if it holds an escape.
#[derive(serde::Deserialize)]
struct Word<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> serde::Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Fields(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object with a key for each column")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Word(key), value)) = map.next_entry::<Word, &RawValue>()? {
            let text = match value.get() {
                "null" => "".into(),
                text if text.starts_with('"') => parse::<Word>(text).map_err(de::Error::custom)?.0,
                text => text.into(),
            };
            self.0.push((key, text));
        }
        Ok(self)
    }
}

impl Fields<'_> {
    /// A key that is missing has an empty value.
    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }
}

impl Row for (Fields<'_>, &[String]) {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        Ok(Cell::Text(self.0.get(&self.1[column])))
    }
}

struct JsonPart(Run, Arc<[String]>);

impl Part for JsonPart {
    fn each(self: Box<Self>, _: &[usize], visit: Visit) -> Result<Oddities> {
        let Self(run, names) = *self;
        run.each(&mut |record| visit(&(parse::<Fields>(record)?, &*names)))?;
        Ok(Oddities::new())
    }
}

/// The columns of the objects that stand whole in `head`.
pub fn columns(head: &[u8]) -> Result<Columns> {
    let (mut names, mut records) = (Vec::<String>::new(), Vec::new());
    // It ends with an error where the head is cut off.
    let outcome =
        each_record(Text { head: head.into(), rest: Box::new(std::io::empty()) }, &mut |record| {
            anyhow::ensure!(records.len() < HEAD_ROWS, "enough");
            let fields: Fields = parse(record)?;
            for (key, _) in &fields.0 {
                if !names.iter().any(|name| name == key) {
                    names.push(key.to_string());
                }
            }
            records.push(Vec::from_iter(names.iter().map(|name| fields.get(name).to_owned())));
            Ok(())
        });
    records.iter_mut().for_each(|record| record.resize(names.len(), String::new()));
    if names.is_empty() {
        outcome?;
        anyhow::bail!("the file holds no rows and no sequences");
    }
    Ok(Columns { width: names.len(), header: Some(names), head: records })
}

/// A table with an object for each row.
pub fn open(text: Text, columns: Columns) -> Table {
    let names: Arc<[String]> = columns.header().unwrap_or_default().into();
    let parts: Parts = Box::new(
        runs(text).map(move |run| Ok(Box::new(JsonPart(run?, names.clone())) as Box<dyn Part>)),
    );
    Table::new(columns, parts)
}
