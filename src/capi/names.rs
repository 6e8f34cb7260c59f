//! Labels and units, as C strings.

use std::ffi::{CString, c_char};
use std::ptr::null;

use super::pointers::{array, text};
use crate::{Error, Result};

/// The labels and the unit that a handle lends out.
pub(super) struct Names {
    labels: Vec<CString>,
    unit: Option<CString>,
}

impl Names {
    pub fn new(labels: Option<&[String]>, unit: Option<&str>) -> Result<Self> {
        let to_c = |name: &str| {
            CString::new(name).map_err(|_| Error::Invalid(format!("{name:?} holds a NUL")))
        };
        Ok(Self {
            labels: labels.into_iter().flatten().map(|own| to_c(own)).collect::<Result<_>>()?,
            unit: unit.map(to_c).transpose()?,
        })
    }

    pub fn label(&self, mark: i32) -> *const c_char {
        self.labels.get(mark as usize).map_or(null(), |label| label.as_ptr())
    }

    pub fn unit(&self) -> *const c_char {
        self.unit.as_ref().map_or(null(), |unit| unit.as_ptr())
    }
}

pub(super) unsafe fn labels_at(
    labels: *const *const c_char,
    count: usize,
) -> Result<Option<Vec<String>>> {
    let each = array(labels, count, "labels")?.iter();
    let each = each.map(|&label| text(label, "a label").map(String::from));
    (count > 0).then(|| each.collect()).transpose()
}

pub(super) unsafe fn unit_at(unit: *const c_char) -> Result<Option<String>> {
    (!unit.is_null()).then(|| text(unit, "unit").map(String::from)).transpose()
}
