//! An event table in Parquet.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use cadlag::Events;
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;

use super::Row;

/// A fixed size, so that the bytes do not depend on how the sequences arrive.
const GROUP_ROWS: usize = 1 << 19;

pub struct Writer<'a> {
    file: SerializedFileWriter<&'a mut (dyn Write + Send)>,
    names: Vec<&'static str>,
    labels: Vec<ByteArray>,
    unit: ByteArray,
    rows: Vec<Row>,
}

/// Keeps a failed write a system error, so that it is given the file's name.
fn cause(error: ParquetError) -> anyhow::Error {
    match error {
        ParquetError::External(inner) => inner
            .downcast::<std::io::Error>()
            .map_or_else(anyhow::Error::from_boxed, |system| (*system).into()),
        other => other.into(),
    }
}

fn write_column<T: DataType>(
    column: &mut SerializedColumnWriter,
    rows: &[Row],
    value: impl Fn(&Row) -> Option<T::T>,
) -> Result<usize, ParquetError> {
    let (mut levels, mut values) = (Vec::with_capacity(rows.len()), Vec::with_capacity(rows.len()));
    for own in rows.iter().map(value) {
        levels.push(i16::from(own.is_some()));
        values.extend(own);
    }
    column.typed::<T>().write_batch(&values, Some(&levels), None)
}

impl<'a> Writer<'a> {
    pub fn new(
        out: &'a mut (dyn Write + Send),
        names: &[&'static str],
        events: &Events,
    ) -> Result<Self> {
        let field = |&name: &&str| match name {
            "sequence" => format!("optional int64 {name} (integer(64, false));"),
            "time" | "horizon" => format!("optional double {name};"),
            "mark" => format!("optional int32 {name};"),
            "label" | "unit" => format!("optional binary {name} (string);"),
            _ => format!("optional int64 {name};"),
        };
        let schema = parse_message_type(&format!(
            "message events {{ {} }}",
            String::from_iter(names.iter().map(field))
        ))?;
        let settings = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        Ok(Self {
            file: SerializedFileWriter::new(out, Arc::new(schema), Arc::new(settings))
                .map_err(cause)?,
            names: names.into(),
            labels: events
                .labels()
                .unwrap_or_default()
                .iter()
                .map(|label| label.as_str().into())
                .collect(),
            unit: events.unit().unwrap_or("").into(),
            rows: Vec::new(),
        })
    }

    pub(super) fn push(&mut self, row: Row) -> Result<()> {
        self.rows.push(row);
        if self.rows.len() == GROUP_ROWS { self.write_group().map_err(cause) } else { Ok(()) }
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let (mut group, rows) = (self.file.next_row_group()?, &self.rows);
        for &name in &self.names {
            let mut column = group.next_column()?.expect("a column for each name");
            match name {
                "sequence" => write_column::<Int64Type>(&mut column, rows, |row| {
                    Some(row.sequence.cast_signed())
                }),
                "time" => write_column::<DoubleType>(&mut column, rows, |row| row.time),
                "mark" => write_column::<Int32Type>(&mut column, rows, |row| row.mark),
                "label" => write_column::<ByteArrayType>(&mut column, rows, |row| {
                    Some(self.labels[row.mark? as usize].clone())
                }),
                "horizon" => write_column::<DoubleType>(&mut column, rows, |row| Some(row.horizon)),
                "unit" => {
                    write_column::<ByteArrayType>(&mut column, rows, |_| Some(self.unit.clone()))
                }
                _ => write_column::<Int64Type>(&mut column, rows, |row| row.origin),
            }?;
            column.close()?;
        }
        group.close()?;
        self.rows.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if !self.rows.is_empty() {
            self.write_group().map_err(cause)?;
        }
        self.file.close().map_err(cause)?;
        Ok(())
    }
}
