//! Tables whose columns are arrays in memory, such as those of `.npy` files.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use cadlag::context::ranges;
use ndarray::{ArrayD, Axis};

use super::{Cell, Columns, HEAD_ROWS, Oddities, Part, Row, Table, Visit, placed};
use crate::npy;

const PART_ROWS: usize = 1 << 16;

pub enum Values {
    Whole(Vec<i64>),
    Double(Vec<f64>),
    Single(Vec<f32>),
    Text(Vec<String>),
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Whole(values) => values.len(),
            Self::Double(values) => values.len(),
            Self::Single(values) => values.len(),
            Self::Text(values) => values.len(),
        }
    }

    fn cell(&self, at: usize) -> Cell<'_> {
        match self {
            Self::Whole(values) => Cell::whole(values[at]),
            Self::Double(values) => Cell::float(values[at]),
            Self::Single(values) => Cell::float(values[at]),
            Self::Text(values) => Cell::Text(values[at].trim()),
        }
    }

    pub fn of_integers<T: TryInto<i64>>(values: impl IntoIterator<Item = T>) -> Result<Self> {
        match values.into_iter().map(T::try_into).collect() {
            Ok(values) => Ok(Self::Whole(values)),
            Err(_) => bail!("an integer is past 2^63"),
        }
    }

    /// The columns of a `.npy` file of shape `[row]` or `[row, column]`.
    pub fn of_npy(path: &Path) -> Result<Vec<Self>> {
        fn split<T: Copy>(
            array: ArrayD<T>,
            wrap: fn(Vec<T>) -> Result<Values>,
        ) -> Result<Vec<Values>> {
            match array.shape() {
                [_] | [_, 1] => Ok(vec![wrap(array.into_raw_vec_and_offset().0)?]),
                [_, width] if *width > 0 => array
                    .axis_iter(Axis(1))
                    .map(|own| wrap(own.iter().copied().collect()))
                    .collect(),
                shape => bail!("events are [event] or [event, column], not of shape {shape:?}"),
            }
        }
        macro_rules! try_types {
            ($($number:ty),+ => $wrap:expr) => {$(
                if let Some(array) = npy::read_as::<$number>(path)? {
                    return split(array, $wrap);
                }
            )+};
        }
        try_types!(f64 => |values| Ok(Self::Double(values)));
        try_types!(f32 => |values| Ok(Self::Single(values)));
        try_types!(i64, u64, i32, u32, i16, u16, i8, u8, bool => Self::of_integers);
        bail!("{}: {}", path.display(), npy::NOT_NUMBERS)
    }

    /// A `.npy` file with one value for each of `rows` events.
    pub fn beside(path: &Path, rows: usize) -> Result<Self> {
        match <[Self; 1]>::try_from(Self::of_npy(path)?) {
            Ok([values]) if values.len() == rows => Ok(values),
            Ok([values]) => {
                bail!("{} has {} values for {rows} times", path.display(), values.len())
            }
            Err(columns) => bail!("{} has {} columns, not one", path.display(), columns.len()),
        }
    }
}

/// Columns with a value for each row, and after them columns with one for each owner of rows.
#[derive(Default)]
pub struct Arrays {
    pub of_rows: Vec<(String, Values)>,
    pub of_owners: Vec<(String, Values)>,
    /// For each row, such as a spike, the place of its owner, such as a unit.
    pub owners: Vec<u32>,
}

impl Arrays {
    /// Columns that have no names make a table without a header.
    pub fn into_table(self) -> Result<Table> {
        let names =
            Vec::from_iter(self.of_rows.iter().chain(&self.of_owners).map(|own| own.0.clone()));
        let (rows, width, arrays) = (self.of_rows[0].1.len(), names.len(), Arc::new(self));
        let part = move |rows| Box::new(ArrayPart(arrays.clone(), rows)) as Box<dyn Part>;
        let header = names.iter().any(|name| !name.is_empty()).then_some(names);
        let columns = Columns::sampled(header, width, part(0..rows.min(HEAD_ROWS)))?;
        Ok(Table::new(columns, Box::new(ranges(rows, PART_ROWS).map(move |rows| Ok(part(rows))))))
    }
}

impl Row for (&Arrays, usize) {
    fn cell(&self, column: usize) -> Result<Cell<'_>> {
        let (arrays, row) = *self;
        Ok(match column.checked_sub(arrays.of_rows.len()) {
            None => arrays.of_rows[column].1.cell(row),
            Some(column) => arrays.of_owners[column].1.cell(arrays.owners[row] as usize),
        })
    }
}

struct ArrayPart(Arc<Arrays>, Range<usize>);

impl Part for ArrayPart {
    fn each(self: Box<Self>, _: &[usize], visit: Visit) -> Result<Oddities> {
        for row in self.1 {
            visit(&(&*self.0, row)).map_err(|cause| placed(cause, "row", row + 1))?;
        }
        Ok(Oddities::new())
    }
}

/// A `.npy` file of events. Those of the `further` columns that name `.npy` files are read beside it.
pub fn open_npy<'a>(path: &Path, further: impl Iterator<Item = &'a str>) -> Result<Table> {
    let columns = Values::of_npy(path)?;
    let (rows, width) = (columns[0].len(), columns.len());
    ensure!(
        width <= rows.max(16),
        "{rows} rows of {width} columns look transposed: save a row for each event"
    );
    let counts_samples = matches!(columns[0], Values::Whole(_));
    let mut arrays = Arrays {
        of_rows: columns.into_iter().map(|own| (String::new(), own)).collect(),
        ..Arrays::default()
    };
    for name in further.filter(|name| crate::files::ends_with(name.as_ref(), &["npy"])) {
        arrays.of_rows.push((name.into(), Values::beside(name.as_ref(), rows)?));
        if width == 1 {
            arrays.of_rows[0].0 = "time".into();
        }
    }
    let mut table = arrays.into_table()?;
    table.hints.counts_samples = counts_samples;
    Ok(table)
}
