//! Point processes.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at, give_events};
use super::names::{Names, labels_at, unit_at};
use super::pointers::{self, array, array_mut, copy_out, free, give, give_handle, handle};
use crate::process::{Baseline, Inar, Kernel, Link, Parameters, Process, Shape, Spec};
use crate::{Error, Result, memory};

/// The intensity is the baseline plus the kernels, none of which may be negative.
pub const CADLAG_LINK_LINEAR: i32 = 0;
/// It is that sum `x`, or 0 where `x` is negative.
pub const CADLAG_LINK_RELU: i32 = 1;
/// It is `scale * ln(1 + exp(x / scale))`.
pub const CADLAG_LINK_SOFTPLUS: i32 = 2;

/// A point process. A `_with_` call makes a new one with one more part, and leaves the old as it is.
pub struct cadlag_process {
    process: Process,
    marks: Vec<i32>,
    names: Names,
    json: OnceLock<CString>,
}

pub(super) unsafe fn process_at<'a>(pointer: *const cadlag_process) -> Result<&'a Process> {
    handle(pointer, "process").map(|handle| &handle.process)
}

pub(super) unsafe fn give_process(
    out: *mut *mut cadlag_process,
    make: impl FnOnce() -> Result<Process>,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let process = make()?;
            let names =
                Names::new(process.spec().labels.as_deref(), process.spec().unit.as_deref())?;
            Ok(cadlag_process { marks: process.marks(), names, process, json: OnceLock::new() })
        })
    })
}

/// Gives a copy of `process` after `change`, which is told the dimension.
unsafe fn give_changed(
    process: *const cadlag_process,
    out: *mut *mut cadlag_process,
    change: impl FnOnce(&mut Spec, usize) -> Result<()>,
) -> *mut cadlag_error {
    give_process(out, || {
        let process = process_at(process)?;
        let mut spec = process.spec().clone();
        change(&mut spec, process.dimension())?;
        Process::new(spec)
    })
}

unsafe fn square(pointer: *const f64, dimension: usize, name: &str) -> Result<Vec<f64>> {
    memory::copied(array(pointer, dimension * dimension, name)?, name)
}

pub(super) unsafe fn write_parameters(
    parameters: &Parameters,
    baseline: *mut f64,
    baseline_len: usize,
    branching: *mut f64,
    decay: *mut f64,
    kernel_len: usize,
) -> Result<()> {
    copy_out(parameters.baseline.iter(), baseline, baseline_len, "baseline")?;
    copy_out(parameters.branching.iter(), branching, kernel_len, "branching")?;
    copy_out(parameters.decay.iter(), decay, kernel_len, "decay")
}

/// A Hawkes process in which an event of mark `j` adds
/// `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the intensity of mark `i`.
/// An explosive process is refused.
/// cbindgen:baseline=[dimension]
/// cbindgen:branching=[dimension, dimension]
/// cbindgen:decay=[dimension, dimension]
/// cbindgen:matrices=[branching, decay]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_hawkes_exponential_new(
    dimension: usize,
    baseline: *const f64,
    branching: *const f64,
    decay: *const f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_process(out, || {
        crate::process::ensure_dimension(dimension)?;
        let (branching, decay) =
            (square(branching, dimension, "branching")?, square(decay, dimension, "decay")?);
        Process::hawkes_exponential(array(baseline, dimension, "baseline")?, &branching, &decay)
    })
}

/// A Poisson process with one constant rate for each mark.
/// cbindgen:rates=[dimension]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_poisson_new(
    dimension: usize,
    rates: *const f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_process(out, || {
        Process::new(Spec::new(Baseline::constant(array(rates, dimension, "rates")?), Vec::new()))
    })
}

/// A renewal process with Gamma gaps of `shape`, and independent marks with these long-run rates.
/// cbindgen:rates=[dimension]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_gamma_renewal_new(
    dimension: usize,
    rates: *const f64,
    shape: f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_process(out, || {
        let poisson = Spec::new(Baseline::constant(array(rates, dimension, "rates")?), Vec::new());
        Process::new(Spec { gamma_shape: Some(shape), ..poisson })
    })
}

/// Replaces the baseline. `rates` is `[count, dimension]`, and `knots` rise from 0. The rates run
/// straight between knots if `interpolate` is not 0, and else step. After the last knot they stay.
/// cbindgen:knots=[count]
/// cbindgen:rates=[count, process_dimension(process)]
/// cbindgen:booleans=[interpolate]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_with_baseline(
    process: *const cadlag_process,
    knots: *const f64,
    rates: *const f64,
    count: usize,
    interpolate: i32,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_changed(process, out, |spec, dimension| {
        spec.baseline = Baseline {
            knots: memory::copied(array(knots, count, "knots")?, "knots")?,
            rates: memory::copied(
                array(rates, count.saturating_mul(dimension), "rates")?,
                "rates",
            )?,
            is_linear: interpolate != 0,
        };
        Ok(())
    })
}

/// Sets a `CADLAG_LINK_`; only softplus reads `scale`. Do so before adding a kernel that inhibits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_with_link(
    process: *const cadlag_process,
    link: i32,
    scale: f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_changed(process, out, |spec, _| {
        spec.link = match link {
            CADLAG_LINK_LINEAR => Link::Linear,
            CADLAG_LINK_RELU => Link::Relu,
            CADLAG_LINK_SOFTPLUS => Link::Softplus(scale),
            _ => return Err(Error::Invalid(format!("link {link} is not a CADLAG_LINK_ constant"))),
        };
        Ok(())
    })
}

/// Adds the kernel `branching * decay * exp(-decay * t)`. Here and in the next two, each array is
/// `[dimension, dimension]`.
/// cbindgen:branching=[process_dimension(process), process_dimension(process)]
/// cbindgen:decay=[process_dimension(process), process_dimension(process)]
/// cbindgen:matrices=[branching, decay]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_with_exponential(
    process: *const cadlag_process,
    branching: *const f64,
    decay: *const f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_changed(process, out, |spec, dimension| {
        spec.kernels.push(Kernel::exponential(
            &square(branching, dimension, "branching")?,
            &square(decay, dimension, "decay")?,
        ));
        Ok(())
    })
}

/// Adds the kernel `branching * (exponent - 1) / scale * (1 + t / scale)^-exponent`.
/// cbindgen:branching=[process_dimension(process), process_dimension(process)]
/// cbindgen:scale=[process_dimension(process), process_dimension(process)]
/// cbindgen:exponent=[process_dimension(process), process_dimension(process)]
/// cbindgen:matrices=[branching, scale, exponent]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_with_power_law(
    process: *const cadlag_process,
    branching: *const f64,
    scale: *const f64,
    exponent: *const f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_changed(process, out, |spec, dimension| {
        let shape = Shape::PowerLaw {
            scale: square(scale, dimension, "scale")?,
            exponent: square(exponent, dimension, "exponent")?,
        };
        spec.kernels.push(Kernel { branching: square(branching, dimension, "branching")?, shape });
        Ok(())
    })
}

/// Adds the kernel that is `branching / width` from `delay` until `delay + width`.
/// cbindgen:branching=[process_dimension(process), process_dimension(process)]
/// cbindgen:delay=[process_dimension(process), process_dimension(process)]
/// cbindgen:width=[process_dimension(process), process_dimension(process)]
/// cbindgen:matrices=[branching, delay, width]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_with_rectangular(
    process: *const cadlag_process,
    branching: *const f64,
    delay: *const f64,
    width: *const f64,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_changed(process, out, |spec, dimension| {
        let shape = Shape::Rectangular {
            delay: square(delay, dimension, "delay")?,
            width: square(width, dimension, "width")?,
        };
        spec.kernels.push(Kernel { branching: square(branching, dimension, "branching")?, shape });
        Ok(())
    })
}

/// Names each dimension, and the unit of time. Either may be NULL for none.
/// cbindgen:labels=[label_count]
/// cbindgen:optional=[unit]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_with_names(
    process: *const cadlag_process,
    labels: *const *const c_char,
    label_count: usize,
    unit: *const c_char,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_changed(process, out, |spec, _| {
        (spec.labels, spec.unit) = (labels_at(labels, label_count)?, unit_at(unit)?);
        spec.marks.take_if(|_| label_count > 0);
        Ok(())
    })
}

/// Reads a process file, such as a saved fit. `path` is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_load(
    path: *const c_char,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_process(out, || Process::load(pointers::path(path)?))
}

/// Reads the text of a process file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_from_json(
    text: *const c_char,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_process(out, || Process::from_json(pointers::text(text, "text")?))
}

/// Writes a process file, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_save(
    process: *const cadlag_process,
    path: *const c_char,
) -> *mut cadlag_error {
    guard(|| process_at(process)?.save(pointers::path(path)?))
}

/// The text of its process file, with labels and unit. It lives as long as the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_json(
    process: *const cadlag_process,
    out: *mut *const c_char,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let own = handle(process, "process")?;
            Ok(own.json.get_or_init(|| pointers::json(&own.process.to_json())).as_ptr())
        })
    })
}

/// The number of marks; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_dimension(process: *const cadlag_process) -> usize {
    process_at(process).map_or(0, Process::dimension)
}

/// The mark that each dimension stands for; NULL for NULL. They live as long as the handle.
/// cbindgen:return=[process_dimension(process)]
/// cbindgen:indices=[return]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_marks(process: *const cadlag_process) -> *const i32 {
    process.as_ref().map_or(std::ptr::null(), |own| own.marks.as_ptr())
}

/// The name of `mark`, or NULL if it has none.
/// cbindgen:indices=[mark]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_label(
    process: *const cadlag_process,
    mark: i32,
) -> *const c_char {
    process.as_ref().map_or(std::ptr::null(), |own| own.names.label(mark))
}

/// The knots of the baseline: 1 if it is constant, and 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_knots(process: *const cadlag_process) -> usize {
    process_at(process).map_or(0, |own| own.spec().baseline.knots.len())
}

/// The number of exponential kernels; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_terms(process: *const cadlag_process) -> usize {
    process_at(process).map_or(0, Process::exponentials)
}

/// `baseline` has the rates at each knot in turn. `branching` and `decay` are those of the
/// exponential kernels, as `[term, target, source]` of `kernel_len` entries each.
/// cbindgen:baseline=[process_knots(process) * process_dimension(process)]
/// cbindgen:branching=[process_terms(process), process_dimension(process), process_dimension(process)]
/// cbindgen:decay=[process_terms(process), process_dimension(process), process_dimension(process)]
/// cbindgen:kernel_len=branching
/// cbindgen:matrices=[branching, decay]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_parameters(
    process: *const cadlag_process,
    baseline: *mut f64,
    baseline_len: usize,
    branching: *mut f64,
    decay: *mut f64,
    kernel_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        write_parameters(
            &process_at(process)?.parameters(),
            baseline,
            baseline_len,
            branching,
            decay,
            kernel_len,
        )
    })
}

/// The spectral radius of the branching that excites. At 1 or more it cannot be simulated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_spectral_radius(
    process: *const cadlag_process,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| give(out, || Ok(process_at(process)?.spectral_radius())))
}

/// Like `cadlag_process_simulate`, as continuations of the one sequence of `history`. Their times
/// count from its horizon.
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_simulate_after(
    context: *const cadlag_context,
    process: *const cadlag_process,
    history: *const cadlag_events,
    horizon: f64,
    seed: u64,
    first: u64,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            process_at(process)?.simulate_after(
                &borrow(context),
                events_at(history, "history")?,
                horizon,
                seed,
                first,
                count,
            )
        })
    })
}

/// Counts that are Poisson with mean `baseline[i] + Σ kernel[k][i][j] * count[t - 1 - k][j]`, where
/// `kernel` is `[lags, dimension, dimension]`. `out` is `[trial, steps, dimension]`, for as many
/// trials from `first` on as it holds.
/// cbindgen:baseline=[dimension]
/// cbindgen:kernel=[lags, dimension, dimension]
/// cbindgen:out=[trials, steps, dimension]
/// cbindgen:matrices=[kernel]
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_inar_simulate(
    context: *const cadlag_context,
    dimension: usize,
    baseline: *const f64,
    kernel: *const f64,
    lags: usize,
    steps: usize,
    seed: u64,
    first: u64,
    out: *mut u32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let kernel =
            array(kernel, lags.saturating_mul(dimension).saturating_mul(dimension), "kernel")?;
        Inar::new(array(baseline, dimension, "baseline")?, kernel)?.simulate_into(
            &borrow(context),
            steps,
            seed,
            first,
            array_mut(out, out_len, "out")?,
        )
    })
}

/// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
/// cbindgen:indices=[first]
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
            process_at(process)?.simulate(&borrow(context), horizon, seed, first, count)
        })
    })
}

/// Frees a process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_process_free(process: *mut cadlag_process) {
    free(process);
}
