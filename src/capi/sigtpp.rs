//! SigTPP models.

use std::ffi::c_char;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, give_events};
use super::names::Names;
use super::open::{backend_from, cadlag_open_options, options_from};
use super::pointers::{self, free, give, give_handle, handle};
use crate::model::sigtpp::SigTpp;

/// A trained SigTPP model.
pub struct cadlag_sigtpp(pub(super) SigTpp, Names);

/// Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
/// `path` is UTF-8, and `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_open(
    path: *const c_char,
    backend: i32,
    options: *const cadlag_open_options,
    out: *mut *mut cadlag_sigtpp,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let model = SigTpp::open(
                pointers::path(path)?,
                backend_from(backend)?,
                options_from(options)?,
            )?;
            let names = Names::new(model.spec().labels.as_deref(), None)?;
            Ok(cadlag_sigtpp(model, names))
        })
    })
}

/// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_sample(
    context: *const cadlag_context,
    model: *const cadlag_sigtpp,
    seed: u64,
    first: u64,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || handle(model, "model")?.0.sample(&borrow(context), seed, first, count))
    })
}

/// The length of the window that the model fills; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_horizon(model: *const cadlag_sigtpp) -> f64 {
    model.as_ref().map_or(0.0, |model| model.0.spec().horizon)
}

/// The model's cap: a sampled sequence with this many events was ended there, before the horizon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_max_events(model: *const cadlag_sigtpp) -> usize {
    model.as_ref().map_or(0, |model| model.0.spec().max_events)
}

/// The marks that the model tells apart: 1 for a model without marks, and 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_mark_count(model: *const cadlag_sigtpp) -> usize {
    model.as_ref().map_or(0, |model| model.0.spec().classes())
}

/// Those marks, in the order of a summary; NULL for a model without marks. They live as long as it.
/// cbindgen:return=[sigtpp_mark_count(model)]
/// cbindgen:indices=[return]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_marks(model: *const cadlag_sigtpp) -> *const i32 {
    model
        .as_ref()
        .and_then(|model| model.0.spec().marks.as_ref())
        .map_or(std::ptr::null(), Vec::as_ptr)
}

/// The name of `mark`, or NULL if it has none.
/// cbindgen:indices=[mark]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_label(
    model: *const cadlag_sigtpp,
    mark: i32,
) -> *const c_char {
    model.as_ref().map_or(std::ptr::null(), |model| model.1.label(mark))
}

/// The model's mark that has this label, in UTF-8.
/// cbindgen:indices=[out]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_find_mark(
    model: *const cadlag_sigtpp,
    label: *const c_char,
    out: *mut i32,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || handle(model, "model")?.0.spec().find_mark(pointers::text(label, "label")?))
    })
}

/// Frees a model. Its streams live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_free(model: *mut cadlag_sigtpp) {
    free(model);
}
