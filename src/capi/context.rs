//! Contexts.

use std::ops::Deref;
use std::sync::atomic::AtomicI32;

use super::error::{cadlag_error, guard};
use super::pointers::{free, give_handle, handle};
use crate::Context;

/// A pool of threads and a cancel flag. Where a call takes a context, NULL means: on the calling
/// thread. No result depends on the number of threads. In a forked child it works on one thread.
pub struct cadlag_context(Context);

/// The caller's context, or the default for NULL.
pub(super) enum Borrowed<'a> {
    Given(&'a Context),
    Default(Context),
}

impl Deref for Borrowed<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        match self {
            Self::Given(context) => context,
            Self::Default(context) => context,
        }
    }
}

pub(super) unsafe fn borrow<'a>(context: *const cadlag_context) -> Borrowed<'a> {
    context
        .as_ref()
        .map_or_else(|| Borrowed::Default(Context::default()), |own| Borrowed::Given(&own.0))
}

/// Makes a context with `threads` threads; 0 means one for each core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_context_new(
    threads: usize,
    out: *mut *mut cadlag_context,
) -> *mut cadlag_error {
    guard(|| give_handle(out, || Context::new(threads).map(cadlag_context)))
}

/// A context on the threads of `parent`, with a cancel flag of its own. Either may be freed first.
/// Unless `interrupt` is NULL, calls are also cancelled while it is not 0. That flag must outlive
/// the context, and a signal handler may set it.
/// cbindgen:raw=[interrupt]
/// cbindgen:optional=[parent]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_context_share(
    parent: *const cadlag_context,
    interrupt: *const i32,
    out: *mut *mut cadlag_context,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let flag =
                (!interrupt.is_null()).then(|| handle(interrupt.cast::<AtomicI32>(), "interrupt"));
            Ok(cadlag_context(borrow(parent).share(flag.transpose()?)))
        })
    })
}

/// While `cancelled` is not 0, running and later calls on the context end with
/// `CADLAG_ERROR_CANCELLED`. Any thread may call this.
/// cbindgen:booleans=[cancelled]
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
