//! Fitting Hawkes processes.

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at};
use super::pointers::{self, array, free, give, give_handle, handle};
use super::process::{cadlag_process, give_process, write_parameters};
use crate::error::ensure;
use crate::process::{Decays, Fit, FitOptions, HeldOut, fit_hawkes};
use crate::{Error, Result, output};

/// Settings of a fit. Set `size`, and leave 0 what you do not need.
#[derive_ReprC]
#[repr(C)]
pub struct cadlag_fit_options {
    /// `sizeof(cadlag_fit_options)`.
    pub size: usize,
    /// The exponentials in each kernel; 0 for one.
    pub terms: usize,
    /// This times the sum of the branching is taken off the log-likelihood.
    pub penalty: f64,
    /// Decays that are not fitted: one for each term, or `[term, target, source]`.
    /// cbindgen:shape=[decay_terms, decay_marks, decay_marks]
    /// cbindgen:matrix
    pub decay: *const f64,
    /// The length of `decay`; 0 to fit the decays.
    pub decay_len: usize,
    /// `[target, source]`: an entry of 0 fixes that edge at 0.
    /// cbindgen:shape=[edge_marks, edge_marks]
    /// cbindgen:matrix
    pub edges: *const u8,
    /// The length of `edges`; 0 to allow all.
    pub edges_len: usize,
    /// If not 0, each pair has decays of its own. Else all pairs share them.
    /// cbindgen:boolean
    pub per_pair: i32,
}

/// A fitted Hawkes process, with what the fit says about itself.
pub struct cadlag_fit(Fit);

unsafe fn options_from(options: *const cadlag_fit_options) -> Result<FitOptions> {
    let Some(options) = pointers::options(options)? else { return Ok(FitOptions::default()) };
    let (given, edges) = (
        array(options.decay, options.decay_len, "options->decay")?,
        array(options.edges, options.edges_len, "options->edges")?,
    );
    ensure!(
        given.is_empty() || options.per_pair == 0,
        "options->decay and options->per_pair do not go together"
    );
    let fitted = if options.per_pair == 0 { Decays::Shared } else { Decays::PerPair };
    Ok(FitOptions {
        terms: options.terms.max(1),
        decays: if given.is_empty() { fitted } else { Decays::Given(given.to_vec()) },
        penalty: options.penalty,
        edges: (!edges.is_empty()).then(|| edges.iter().map(|&edge| edge != 0).collect()),
    })
}

/// Maximum likelihood for exponential kernels, decays included. There is a dimension for each label
/// or, without labels, each mark that occurs. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_hawkes_fit(
    context: *const cadlag_context,
    events: *const cadlag_events,
    options: *const cadlag_fit_options,
    out: *mut *mut cadlag_fit,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            fit_hawkes(&borrow(context), events_at(events, "events")?, &options_from(options)?)
                .map(cadlag_fit)
        })
    })
}

/// Fits the first four fifths of the time, and gives the log-likelihood of the rest less that of a
/// Poisson fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_hawkes_held_out_gain(
    context: *const cadlag_context,
    events: *const cadlag_events,
    options: *const cadlag_fit_options,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let scores = HeldOut::by_refitting(
                &borrow(context),
                events_at(events, "events")?,
                &options_from(options)?,
            )?;
            Ok(scores.log_likelihood - scores.poisson_log_likelihood)
        })
    })
}

/// A copy of the fitted process, which the caller frees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_process(
    fit: *const cadlag_fit,
    out: *mut *mut cadlag_process,
) -> *mut cadlag_error {
    give_process(out, || Ok(handle(fit, "fit")?.0.process.clone()))
}

/// The log-likelihood, without the penalty; NaN for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_log_likelihood(fit: *const cadlag_fit) -> f64 {
    fit.as_ref().map_or(f64::NAN, |fit| fit.0.log_likelihood)
}

/// 1 if the search came to rest, and else 0.
/// cbindgen:booleans=[return]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_converged(fit: *const cadlag_fit) -> i32 {
    fit.as_ref().is_some_and(|fit| fit.0.converged).into()
}

/// 1 if a decay ended at the fastest or the slowest that the data can show, and else 0.
/// cbindgen:booleans=[return]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_decay_at_limit(fit: *const cadlag_fit) -> i32 {
    fit.as_ref().is_some_and(|fit| fit.0.decay_at_limit).into()
}

/// The number of marks; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_dimension(fit: *const cadlag_fit) -> usize {
    fit.as_ref().map_or(0, |fit| fit.0.process.dimension())
}

/// The exponentials in each kernel; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_terms(fit: *const cadlag_fit) -> usize {
    fit.as_ref().map_or(0, |fit| fit.0.process.exponentials())
}

/// Laid out as in `cadlag_process_parameters`. NaN for a parameter that is given, at a bound, or
/// not identified.
/// cbindgen:baseline=[fit_dimension(fit)]
/// cbindgen:branching=[fit_terms(fit), fit_dimension(fit), fit_dimension(fit)]
/// cbindgen:decay=[fit_terms(fit), fit_dimension(fit), fit_dimension(fit)]
/// cbindgen:kernel_len=branching
/// cbindgen:matrices=[branching, decay]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_standard_errors(
    fit: *const cadlag_fit,
    baseline: *mut f64,
    baseline_len: usize,
    branching: *mut f64,
    decay: *mut f64,
    kernel_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        write_parameters(
            &handle(fit, "fit")?.0.standard_errors,
            baseline,
            baseline_len,
            branching,
            decay,
            kernel_len,
        )
    })
}

/// Writes a process file that holds the fit's own figures too, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_save(
    fit: *const cadlag_fit,
    path: *const c_char,
) -> *mut cadlag_error {
    guard(|| {
        let (fit, path) = (&handle(fit, "fit")?.0, pointers::path(path)?);
        output::replace(path, |file| writeln!(file, "{}", fit.to_json()).map_err(Error::io(path)))
    })
}

/// Frees a fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_fit_free(fit: *mut cadlag_fit) {
    free(fit);
}
