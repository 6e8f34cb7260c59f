//! NumPy's `.npy` files.

use std::path::Path;

use anyhow::{Context as _, Result, bail};
use ndarray::ArrayD;
use ndarray_npy::{ReadNpyError, ReadableElement};

pub const NOT_NUMBERS: &str = "the array must hold float64, float32 or integers: save it with .astype(), not as objects, dates or records";

/// Whether a file starts as a `.npy` file does.
pub fn is_start(head: &[u8]) -> bool {
    head.starts_with(b"\x93NUMPY")
}

/// An array of any order and byte order. Integers become `f64`.
pub enum Array {
    Single(ArrayD<f32>),
    Double(ArrayD<f64>),
}

impl Array {
    pub fn into_double(self) -> ArrayD<f64> {
        match self {
            Self::Single(array) => array.mapv(f64::from),
            Self::Double(array) => array,
        }
    }
}

/// `None` if the file holds another type of number.
pub fn read_as<T: ReadableElement>(path: &Path) -> Result<Option<ArrayD<T>>> {
    match ndarray_npy::read_npy(path) {
        Err(ReadNpyError::WrongDescriptor(_)) => Ok(None),
        array => array
            .map(Some)
            .with_context(|| format!("{}: cannot read it as a .npy file", path.display())),
    }
}

pub fn read(path: &Path) -> Result<Array> {
    if let Some(array) = read_as(path)? {
        return Ok(Array::Double(array));
    }
    if let Some(array) = read_as(path)? {
        return Ok(Array::Single(array));
    }
    macro_rules! widen {
        ($($integer:ty)+) => {$(
            if let Some(array) = read_as::<$integer>(path)? {
                anyhow::ensure!(
                    array.iter().all(|&value| i128::from(value).abs() <= 1 << 53),
                    "{}: its integers are too large for float64 to hold: subtract an origin first",
                    path.display()
                );
                return Ok(Array::Double(array.mapv(|value| value as f64)));
            }
        )+};
    }
    widen!(i64 i32 i16 i8 u64 u32 u16 u8);
    bail!("{}: {NOT_NUMBERS}", path.display())
}

/// Writes an array, whole or not at all, or else to standard output.
pub fn write(out: Option<&Path>, array: &impl ndarray_npy::WriteNpyExt) -> Result<()> {
    crate::files::write(out, |out| Ok(array.write_npy(out)?))
}
