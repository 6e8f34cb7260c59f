//! Parquet files. Only the columns that are asked for are read.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use cadlag::context::ranges;
use jiff::{SignedDuration, Timestamp};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescriptor;

use super::number::Exact;
use super::{Cell, Columns, HEAD_ROWS, Oddities, Part, Row, Table, Visit, placed};

pub const MAGIC: &[u8] = b"PAR1";

const BATCH_ROWS: usize = 1 << 12;

/// What the stored integers or bytes of a column stand for.
#[derive(Clone, Copy)]
enum Meaning {
    Plain,
    Unsigned,
    Decimal {
        scale: i32,
    },
    /// A tick is this many nanoseconds.
    Date {
        tick: i128,
        has_zone: bool,
    },
    TimeOfDay {
        tick: i128,
    },
    Uuid,
    Unreadable,
}

impl Meaning {
    fn of(column: &ColumnDescriptor) -> Self {
        let tick = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000_000,
            TimeUnit::MICROS => 1000,
            TimeUnit::NANOS => 1,
        };
        match (column.logical_type_ref(), column.converted_type()) {
            _ if column.max_rep_level() > 0 => Self::Unreadable,
            (Some(LogicalType::Timestamp(own)), _) => {
                Self::Date { tick: tick(&own.unit), has_zone: own.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Time(own)), _) => Self::TimeOfDay { tick: tick(&own.unit) },
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Float16), _) | (_, ConvertedType::INTERVAL) => Self::Unreadable,
            (_, ConvertedType::TIMESTAMP_MILLIS) => Self::Date { tick: 1_000_000, has_zone: true },
            (_, ConvertedType::TIMESTAMP_MICROS) => Self::Date { tick: 1000, has_zone: true },
            (_, ConvertedType::DATE) => Self::Date { tick: 86_400_000_000_000, has_zone: false },
            (_, ConvertedType::TIME_MILLIS) => Self::TimeOfDay { tick: 1_000_000 },
            (_, ConvertedType::TIME_MICROS) => Self::TimeOfDay { tick: 1000 },
            (_, ConvertedType::DECIMAL) => Self::Decimal { scale: column.type_scale() },
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Self::Unsigned,
            _ if column.physical_type() == parquet::basic::Type::INT96 => {
                Self::Date { tick: 1, has_zone: false }
            }
            _ => Self::Plain,
        }
    }

    fn cell(self, value: i128) -> Result<Cell<'static>> {
        Ok(match self {
            Self::Decimal { scale } => Cell::Number(Exact { digits: value, power: -scale }),
            Self::Date { tick, has_zone } => {
                let stamp = Timestamp::from_nanosecond(value * tick).ok();
                Cell::Date {
                    stamp: stamp.with_context(|| format!("the date {value} is out of range"))?,
                    has_zone,
                }
            }
            Self::TimeOfDay { tick } => {
                Cell::TimeOfDay(SignedDuration::from_nanos_i128(value * tick))
            }
            _ => Cell::whole(value),
        })
    }
}

enum Value {
    Missing,
    Whole(i128),
    Double(f64),
    Single(f32),
    Bytes(ByteArray),
}

/// A column of one row group, and its current batch.
struct Column {
    reader: ColumnReader,
    meaning: Meaning,
    /// The definition level of a value that is not null.
    present: i16,
    batch: Vec<Value>,
}

fn read_values<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    (rows, present): (usize, i16),
    wrap: impl Fn(T::T) -> Value,
) -> Result<Vec<Value>> {
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    let (read, ..) = reader.read_records(rows, Some(&mut levels), None, &mut values)?;
    ensure!(read == rows, "a column ends early: the file is damaged");
    let mut values = values.into_iter();
    let is_present = |row: usize| present == 0 || levels[row] == present;
    Ok((0..rows)
        .map(|row| is_present(row).then(|| values.next()).flatten().map_or(Value::Missing, &wrap))
        .collect())
}

impl Column {
    fn advance(&mut self, rows: usize) -> Result<()> {
        let (size, meaning) = ((rows, self.present), self.meaning);
        let is_unsigned = matches!(meaning, Meaning::Unsigned);
        let bytes = |bytes: ByteArray| match meaning {
            Meaning::Decimal { .. } if bytes.len() <= 16 => {
                let sign = if bytes.data().first() >= Some(&0x80) { -1 } else { 0 };
                Value::Whole(
                    bytes.data().iter().fold(sign, |sum, &byte| sum << 8 | i128::from(byte)),
                )
            }
            Meaning::Uuid => Value::Bytes(
                String::from_iter(bytes.data().iter().map(|byte| format!("{byte:02x}")))
                    .into_bytes()
                    .into(),
            ),
            _ => Value::Bytes(bytes),
        };
        self.batch = match &mut self.reader {
            ColumnReader::BoolColumnReader(own) => read_values(own, size, |value| {
                Value::Bytes(if value { "true" } else { "false" }.into())
            }),
            ColumnReader::Int32ColumnReader(own) => read_values(own, size, |value| {
                Value::Whole(if is_unsigned { value.cast_unsigned().into() } else { value.into() })
            }),
            ColumnReader::Int64ColumnReader(own) => read_values(own, size, |value| {
                Value::Whole(if is_unsigned { value.cast_unsigned().into() } else { value.into() })
            }),
            ColumnReader::Int96ColumnReader(own) => read_values(own, size, |value| {
                Value::Whole(
                    i128::from(value.to_seconds()) * 1_000_000_000
                        + i128::from(
                            value
                                .to_nanos()
                                .wrapping_sub(value.to_seconds().wrapping_mul(1_000_000_000)),
                        ),
                )
            }),
            ColumnReader::FloatColumnReader(own) => read_values(own, size, Value::Single),
            ColumnReader::DoubleColumnReader(own) => read_values(own, size, Value::Double),
            ColumnReader::ByteArrayColumnReader(own) => read_values(own, size, bytes),
            ColumnReader::FixedLenByteArrayColumnReader(own) => {
                read_values(own, size, |value| bytes(value.into()))
            }
        }?;
        Ok(())
    }
}

impl Row for (&[Option<Column>], usize) {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        let Some(Column { meaning, batch, .. }) = &self.0[column] else {
            bail!(
                "the column holds lists or another type that is no time or label: save a row for each event"
            )
        };
        Ok(match &batch[self.1] {
            Value::Missing => Cell::EMPTY,
            &Value::Whole(value) => meaning.cell(value)?,
            &Value::Double(value) => Cell::float(value),
            &Value::Single(value) => Cell::float(value),
            Value::Bytes(bytes) => Cell::Text(
                bytes.as_utf8().map_err(|_| anyhow!("the value is not UTF-8 text"))?.trim(),
            ),
        })
    }
}

/// The first `rows` of a row group.
struct Group {
    file: Arc<(PathBuf, ParquetMetaData)>,
    index: usize,
    rows: usize,
    /// The rows of the groups before it.
    before: usize,
}

impl Part for Group {
    fn each(self: Box<Self>, wanted: &[usize], visit: Visit) -> Result<Oddities> {
        let (path, metadata) = &*self.file;
        // Copies of one handle would share its position between threads.
        let (file, group) = (Arc::new(File::open(path)?), metadata.row_group(self.index));
        let mut columns = Vec::from_iter((0..group.num_columns()).map(|_| None));
        for &at in wanted {
            let (chunk, meaning) = (group.column(at), Meaning::of(group.column(at).column_descr()));
            if !matches!(meaning, Meaning::Unreadable) {
                let pages = SerializedPageReader::new(
                    file.clone(),
                    chunk,
                    group.num_rows() as usize,
                    None,
                )?;
                let reader = get_column_reader(chunk.column_descr_ptr(), Box::new(pages));
                columns[at] = Some(Column {
                    reader,
                    meaning,
                    present: chunk.column_descr().max_def_level(),
                    batch: Vec::new(),
                });
            }
        }
        for rows in ranges(self.rows, BATCH_ROWS) {
            columns.iter_mut().flatten().try_for_each(|column| column.advance(rows.len()))?;
            for (at, row) in rows.enumerate() {
                visit(&(&*columns, at))
                    .map_err(|cause| placed(cause, "row", self.before + row + 1))?;
            }
        }
        Ok(Oddities::new())
    }
}

pub fn open(path: &Path) -> Result<Table> {
    let metadata = ParquetMetaDataReader::new()
        .parse_and_finish(&File::open(path)?)
        .context("cannot read it as a Parquet file")?;
    let names = Vec::from_iter(
        metadata.file_metadata().schema_descr().columns().iter().map(|own| own.path().string()),
    );
    let (file, mut groups, mut before) =
        (Arc::new((path.to_owned(), metadata)), Vec::new(), 0usize);
    for (index, group) in
        file.1.row_groups().iter().enumerate().filter(|(_, own)| own.num_rows() > 0)
    {
        let rows = group.num_rows() as usize;
        groups.push(Group { file: file.clone(), index, rows, before });
        before = before.saturating_add(rows);
    }
    let first = groups.first().context("the file has no rows of data")?;
    let first = Box::new(Group { file, rows: first.rows.min(HEAD_ROWS), ..*first });
    let columns = Columns::sampled(Some(names.clone()), names.len(), first)?;
    Ok(Table::new(
        columns,
        Box::new(groups.into_iter().map(|own| Ok(Box::new(own) as Box<dyn Part>))),
    ))
}
