//! Contexts.

use std::ffi::c_char;
use std::ops::Deref;

use super::error::{cadlag_error, guard};
use super::pointers::{free, give_handle};
use crate::Context;

/// A pool of threads and a cancel flag. Where a call takes a context, NULL means: on the calling
/// thread. No result depends on the number of threads. In a forked child it works on one thread.
pub struct cadlag_context(Context);

/// The caller's context, or the default for NULL.
pub(super) struct Borrowed<'a>(Option<&'a Context>, Context);

impl Deref for Borrowed<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.0.unwrap_or(&self.1)
    }
}

pub(super) unsafe fn borrow<'a>(context: *const cadlag_context) -> Borrowed<'a> {
    Borrowed(context.as_ref().map(|context| &context.0), Context::default())
}

/// The library's version, as `major.minor.patch`.
#[unsafe(no_mangle)]
pub extern "C" fn cadlag_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Makes a context with `threads` threads; 0 means one for each core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_context_new(
    threads: usize,
    out: *mut *mut cadlag_context,
) -> *mut cadlag_error {
    guard(|| give_handle(out, || Context::new(threads).map(cadlag_context)))
}

/// While `cancelled` is not 0, running and later calls on the context end with
/// `CADLAG_ERROR_CANCELLED`. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_context_set_cancelled(
    context: *const cadlag_context,
    cancelled: i32,
) {
    borrow(context).set_cancelled(cancelled != 0);
}

/// Frees a context that no call is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_context_free(context: *mut cadlag_context) {
    free(context);
}
