//! Errors as values, and the guard that keeps a panic from the host.

use std::cell::Cell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::pointers::free;
use crate::{Error, Result};

/// An argument is outside what the call accepts.
pub const CADLAG_ERROR_INVALID: i32 = 1;
/// The request is past a stated limit, or would not fit in memory.
pub const CADLAG_ERROR_TOO_LARGE: i32 = 2;
/// A file could not be read or written.
pub const CADLAG_ERROR_IO: i32 = 3;
/// A file is damaged, or is not of the kind that was expected.
pub const CADLAG_ERROR_FORMAT: i32 = 4;
/// A back end is missing, or failed.
pub const CADLAG_ERROR_BACKEND: i32 = 5;
/// The data do not define the figure.
pub const CADLAG_ERROR_UNDEFINED: i32 = 6;
/// The context was cancelled.
pub const CADLAG_ERROR_CANCELLED: i32 = 7;
/// A fault in cadlag itself.
pub const CADLAG_ERROR_INTERNAL: i32 = 8;

/// Why a call failed. A call that succeeds returns NULL instead.
pub struct cadlag_error {
    code: i32,
    message: CString,
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Keeps our own panics off the host's standard error. All others go to the hook that was there.
fn silence_panics() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get()
                && std::thread::current().name() != Some(crate::context::THREAD_NAME)
            {
                previous(info);
            }
        }));
    });
}

/// Runs the body of an export.
pub(super) fn guard(body: impl FnOnce() -> Result<()>) -> *mut cadlag_error {
    silence_panics();
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    IS_GUARDED.set(was_guarded);
    match outcome {
        Ok(Ok(())) => std::ptr::null_mut(),
        Ok(Err(error)) => failure(Ok(error)),
        Err(payload) => failure(Err(payload)),
    }
}

#[cold]
fn failure(cause: std::thread::Result<Error>) -> *mut cadlag_error {
    let (code, message) = match cause {
        Ok(error) => (code(&error), error.to_string()),
        Err(payload) => {
            let text = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref().copied());
            (CADLAG_ERROR_INTERNAL, format!("a fault in cadlag: {}", text.unwrap_or("unknown")))
        }
    };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    Box::into_raw(Box::new(cadlag_error { code, message }))
}

fn code(error: &Error) -> i32 {
    match error {
        Error::Invalid(_) => CADLAG_ERROR_INVALID,
        Error::TooLarge(_) => CADLAG_ERROR_TOO_LARGE,
        Error::Io { .. } => CADLAG_ERROR_IO,
        Error::Format(_) => CADLAG_ERROR_FORMAT,
        Error::Backend(_) => CADLAG_ERROR_BACKEND,
        Error::Undefined(_) => CADLAG_ERROR_UNDEFINED,
        Error::Cancelled => CADLAG_ERROR_CANCELLED,
    }
}

/// The cause, in UTF-8. It lives as long as the error, and is empty for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_error_message(error: *const cadlag_error) -> *const c_char {
    error.as_ref().map_or(c"", |error| &error.message).as_ptr()
}

/// One of the `CADLAG_ERROR_` constants, or 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_error_code(error: *const cadlag_error) -> i32 {
    error.as_ref().map_or(0, |error| error.code)
}

/// Frees an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_error_free(error: *mut cadlag_error) {
    free(error);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_with_its_message() {
        let error = unsafe { Box::from_raw(guard(|| panic!("index {}", std::hint::black_box(3)))) };
        assert_eq!(error.code, CADLAG_ERROR_INTERNAL);
        assert_eq!(error.message.to_str(), Ok("a fault in cadlag: index 3"));
    }
}
