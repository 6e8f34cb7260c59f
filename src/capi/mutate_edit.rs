//! Interventions on a MUTATE model.

use super::error::{cadlag_error, guard};
use super::pointers::{free, give_handle};
use crate::model::mutate::Edit;

/// An intervention on the hidden processes, which are in deviations from their mean.
pub struct cadlag_edit(pub(super) Edit);

unsafe fn give_edit(out: *mut *mut cadlag_edit, edit: Edit) -> *mut cadlag_error {
    guard(|| give_handle(out, || Ok(cadlag_edit(edit))))
}

/// Holds `process` at `value`.
/// cbindgen:indices=[process]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_edit_clamp(
    process: usize,
    value: f32,
    out: *mut *mut cadlag_edit,
) -> *mut cadlag_error {
    give_edit(out, Edit::Clamp { process, value })
}

/// Adds `by` to `process` at each step.
/// cbindgen:indices=[process]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_edit_shift(
    process: usize,
    by: f32,
    out: *mut *mut cadlag_edit,
) -> *mut cadlag_error {
    give_edit(out, Edit::Shift { process, by })
}

/// Multiplies an edge by `factor`. `source` is a process or, counted on from the last, an input.
/// cbindgen:indices=[target, source]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_edit_scale(
    target: usize,
    source: usize,
    factor: f32,
    out: *mut *mut cadlag_edit,
) -> *mut cadlag_error {
    give_edit(out, Edit::Scale { target, source, factor })
}

/// Frees an edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_edit_free(edit: *mut cadlag_edit) {
    free(edit);
}
