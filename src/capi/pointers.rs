//! From C's pointers to references, with errors that name the argument.

use std::ffi::{CStr, CString, c_char};
use std::path::Path;

use safer_ffi::layout::ReprC;

use crate::error::ensure;
use crate::{Error, Result};

#[inline]
fn check<T>(pointer: *const T, len: usize, name: &str) -> Result<()> {
    let fits = len <= isize::MAX as usize / size_of::<T>();
    if pointer.is_null() || !pointer.is_aligned() || !fits {
        return Err(refusal(pointer.is_null(), pointer.is_aligned(), len, name));
    }
    Ok(())
}

#[cold]
fn refusal(is_null: bool, is_aligned: bool, len: usize, name: &str) -> Error {
    match (is_null, is_aligned) {
        (true, _) => Error::Invalid(format!("{name} is NULL")),
        (_, false) => Error::Invalid(format!("{name} is not aligned for its type")),
        _ => Error::TooLarge(format!("{name} cannot have {len} entries")),
    }
}

pub unsafe fn handle<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    check(pointer, 1, name).map(|()| &*pointer)
}

pub unsafe fn handle_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    check(pointer, 1, name).map(|()| &mut *pointer)
}

/// An empty array may be NULL.
pub unsafe fn array<'a, T: ReprC>(pointer: *const T, len: usize, name: &str) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    check(pointer, len, name).map(|()| std::slice::from_raw_parts(pointer, len))
}

pub unsafe fn array_mut<'a, T: ReprC>(
    pointer: *mut T,
    len: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    if len == 0 {
        return Ok(&mut []);
    }
    check(pointer, len, name).map(|()| std::slice::from_raw_parts_mut(pointer, len))
}

/// An output array, which must not overlap any of `inputs`.
pub unsafe fn output<'a, T: ReprC>(
    pointer: *mut T,
    len: usize,
    name: &str,
    inputs: &[&[T]],
) -> Result<&'a mut [T]> {
    let (start, end) = (pointer.cast_const(), pointer.cast_const().wrapping_add(len));
    for input in inputs.iter().map(|input| input.as_ptr_range()) {
        ensure!(input.end.min(end) <= input.start.max(start), "{name} overlaps an input");
    }
    array_mut(pointer, len, name)
}

/// An array that is absent if it is NULL.
pub unsafe fn optional<'a, T: ReprC>(
    pointer: *const T,
    len: usize,
    name: &str,
) -> Result<Option<&'a [T]>> {
    (!pointer.is_null()).then(|| array(pointer, len, name)).transpose()
}

/// Copies `values` to an array, which must be exactly as long.
pub unsafe fn copy_out<'a, T: ReprC + Copy + 'a>(
    values: impl ExactSizeIterator<Item = &'a T>,
    pointer: *mut T,
    len: usize,
    name: &str,
) -> Result<()> {
    ensure!(len == values.len(), "the length of {name} is {len}, but it needs {}", values.len());
    array_mut(pointer, len, name)?.iter_mut().zip(values).for_each(|(home, value)| *home = *value);
    Ok(())
}

/// An array of handles.
pub unsafe fn handles<'a, T>(
    pointer: *const *const T,
    len: usize,
    name: &str,
) -> Result<Vec<&'a T>> {
    if len > 0 {
        check(pointer, len, name)?;
    }
    (0..len).map(|at| handle(*pointer.add(at), &format!("{name}[{at}]"))).collect()
}

/// A struct of options that starts with its own size; `None` for NULL.
pub unsafe fn options<'a, T: ReprC>(pointer: *const T) -> Result<Option<&'a T>> {
    if pointer.is_null() {
        return Ok(None);
    }
    let (size, known) = (array(pointer.cast::<usize>(), 1, "options")?[0], size_of::<T>());
    ensure!(size == known, "options->size is {size}, but the size of the struct is {known}");
    handle(pointer, "options").map(Some)
}

/// JSON for C.
pub fn json(value: &impl serde::Serialize) -> CString {
    CString::new(serde_json::to_vec(value).expect("keys are text")).expect("JSON escapes NUL")
}

/// The offsets of `count` runs.
pub unsafe fn offsets<'a>(pointer: *const usize, count: usize) -> Result<&'a [usize]> {
    array(pointer, count.saturating_add(1), "offsets")
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    check(pointer, 1, name)?;
    CStr::from_ptr(pointer).to_str().map_err(|_| Error::Invalid(format!("{name} is not UTF-8")))
}

pub unsafe fn path<'a>(pointer: *const c_char) -> Result<&'a Path> {
    text(pointer, "path").map(Path::new)
}

/// Checks `out`, and only then works out the value and writes it there.
pub unsafe fn give<T>(out: *mut T, value: impl FnOnce() -> Result<T>) -> Result<()> {
    check(out, 1, "out")?;
    out.write(value()?);
    Ok(())
}

/// Like [`give`], for a new handle. On failure `*out` is NULL.
pub unsafe fn give_handle<T>(out: *mut *mut T, value: impl FnOnce() -> Result<T>) -> Result<()> {
    give(out, || Ok(std::ptr::null_mut()))?;
    give(out, || Ok(Box::into_raw(Box::new(value()?))))
}

pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(Box::from_raw(pointer));
    }
}
