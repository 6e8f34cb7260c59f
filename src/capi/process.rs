//! Point processes.

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, give_events};
use super::pointers::{array, free, give_handle, handle};
use crate::process::Process;

/// A point process.
pub struct cadlag_process(Process);

/// A Hawkes process in which an event of mark `j` adds
/// `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
/// An explosive process is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_hawkes_exponential_new(
    dimension: usize,
    baseline: *const f64,
    branching: *const f64,
    decay: *const f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let pairs = dimension.saturating_mul(dimension);
            let (branching, decay) =
                (array(branching, pairs, "branching")?, array(decay, pairs, "decay")?);
            Process::hawkes_exponential(array(baseline, dimension, "baseline")?, branching, decay)
                .map(cadlag_process)
        })
    })
}

/// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_simulate(
    context: *const cadlag_context,
    process: *const cadlag_process,
    horizon: f64,
    seed: u64,
    first: u64,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            handle(process, "process")?.0.simulate(&borrow(context), horizon, seed, first, count)
        })
    })
}

/// Frees a process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_free(process: *mut cadlag_process) {
    free(process);
}
