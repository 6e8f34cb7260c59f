//! MUTATE models. Frames are `[frame, channel]` and latents `[frame, process]`.

use std::ffi::{CString, c_char};

use safer_ffi::derive_ReprC;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::mutate_edit::cadlag_edit;
use super::open::{backend_from, cadlag_open_options, options_from};
use super::pointers::{self, array, copy_out, free, give_handle, handle, output};
use crate::Result;
use crate::events::Paths;
use crate::model::mutate::{Given, Mutate, Simulation};

/// What is known beside the frames. Where one is asked for, NULL means no inputs and environment 0.
#[derive_ReprC]
#[repr(C)]
pub struct cadlag_given {
    /// `sizeof(cadlag_given)`, by which later versions can add fields.
    pub size: usize,
    /// `[frame, input]`.
    /// cbindgen:shape=[input_frames, mutate_inputs(model)]
    pub inputs: *const f32,
    /// The numbers in `inputs`.
    pub inputs_len: usize,
    /// Whose dynamics hold; 0 is the reference.
    /// cbindgen:index
    pub environment: usize,
}

/// A trained MUTATE model.
pub struct cadlag_mutate {
    pub(super) model: Mutate,
    json: CString,
}

unsafe fn model_at<'a>(model: *const cadlag_mutate) -> Result<&'a Mutate> {
    handle(model, "model").map(|own| &own.model)
}

unsafe fn given_at<'a>(given: *const cadlag_given) -> Result<Given<'a>> {
    let Some(given) = pointers::options(given)? else { return Ok(Given::default()) };
    Ok(Given {
        inputs: array(given.inputs, given.inputs_len, "inputs")?,
        environment: given.environment,
    })
}

/// Opens a model file on a `CADLAG_BACKEND_`. `path` is UTF-8, and `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_open(
    path: *const c_char,
    backend: i32,
    options: *const cadlag_open_options,
    out: *mut *mut cadlag_mutate,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let model = Mutate::open(
                pointers::path(path)?,
                backend_from(backend)?,
                options_from(options)?,
            )?;
            Ok(cadlag_mutate { json: pointers::json(model.spec()), model })
        })
    })
}

/// The numbers in a frame; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_channels(model: *const cadlag_mutate) -> usize {
    model.as_ref().map_or(0, |own| own.model.spec().channels)
}

/// The hidden processes; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_latents(model: *const cadlag_mutate) -> usize {
    model.as_ref().map_or(0, |own| own.model.spec().latents)
}

/// The known inputs; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_inputs(model: *const cadlag_mutate) -> usize {
    model.as_ref().map_or(0, |own| own.model.spec().inputs)
}

/// The steps of the past that drive a process; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_lags(model: *const cadlag_mutate) -> usize {
    model.as_ref().map_or(0, |own| own.model.spec().lags)
}

/// The environments, the reference included; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_environments(model: *const cadlag_mutate) -> usize {
    model.as_ref().map_or(0, |own| own.model.spec().environments.len())
}

/// The settings, the names and all findings as JSON. It lives as long as the model, and is empty
/// for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_json(model: *const cadlag_mutate) -> *const c_char {
    model.as_ref().map_or(c"", |own| &own.json).as_ptr()
}

/// The latents of each frame. Both lengths count numbers.
/// cbindgen:frames=[len, mutate_channels(model)]
/// cbindgen:out=[len, mutate_latents(model)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_encode(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    frames: *const f32,
    frames_len: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let frames = array(frames, frames_len, "frames")?;
        model_at(model)?.encode(&borrow(context), frames, output(out, out_len, "out", &[frames])?)
    })
}

/// The frame of each row of latents.
/// cbindgen:latents=[len, mutate_latents(model)]
/// cbindgen:out=[len, mutate_channels(model)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_decode(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    latents: *const f32,
    latents_len: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let latents = array(latents, latents_len, "latents")?;
        model_at(model)?.decode(&borrow(context), latents, output(out, out_len, "out", &[latents])?)
    })
}

/// The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
/// entries, and counts frames. Before a trial, latents and inputs count as 0.
/// cbindgen:latents=[len, mutate_latents(model)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[len, mutate_latents(model)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_intensity(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    latents: *const f32,
    latents_len: usize,
    offsets: *const usize,
    count: usize,
    given: *const cadlag_given,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (model, latents) = (model_at(model)?, array(latents, latents_len, "latents")?);
        let latents =
            Paths::new(latents, model.spec().latents, pointers::offsets(offsets, count)?)?;
        let given = given_at(given)?;
        let out = output(out, out_len, "out", &[latents.points(), given.inputs])?;
        model.intensity(&borrow(context), latents, given, out)
    })
}

/// Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
/// it also writes each process's error of forecast, in its own deviations.
/// cbindgen:frames=[len, mutate_channels(model)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:innovations=[len, mutate_latents(model)]
/// cbindgen:out=[len]
/// cbindgen:optional=[innovations]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_score(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    frames: *const f32,
    frames_len: usize,
    offsets: *const usize,
    count: usize,
    given: *const cadlag_given,
    innovations: *mut f32,
    innovations_len: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (model, frames) = (model_at(model)?, array(frames, frames_len, "frames")?);
        let frames = Paths::new(frames, model.spec().channels, pointers::offsets(offsets, count)?)?;
        let given = given_at(given)?;
        let out = output(out, out_len, "out", &[frames.points(), given.inputs])?;
        let apart = [frames.points(), given.inputs, out];
        let innovations = output(innovations, innovations_len, "innovations", &apart)?;
        model.score(&borrow(context), frames, given, out, innovations)
    })
}

/// Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
/// are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
/// cbindgen:history=[known, mutate_latents(model)]
/// cbindgen:out=[trials, steps, mutate_latents(model)]
/// cbindgen:optional=[history]
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_simulate(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    history: *const f32,
    history_len: usize,
    given: *const cadlag_given,
    steps: usize,
    seed: u64,
    first: u64,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    cadlag_mutate_intervene(
        context,
        model,
        history,
        history_len,
        given,
        std::ptr::null(),
        0,
        steps,
        seed,
        first,
        out,
        out_len,
    )
}

/// Like `cadlag_mutate_simulate`, with the same noise, under `edits`.
/// cbindgen:history=[known, mutate_latents(model)]
/// cbindgen:out=[trials, steps, mutate_latents(model)]
/// cbindgen:optional=[history]
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_intervene(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    history: *const f32,
    history_len: usize,
    given: *const cadlag_given,
    edits: *const *const cadlag_edit,
    edits_len: usize,
    steps: usize,
    seed: u64,
    first: u64,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let edits = pointers::handles(edits, edits_len, "edits")?;
        let edits = &Vec::from_iter(edits.iter().map(|edit| edit.0));
        let simulation = Simulation {
            history: array(history, history_len, "history")?,
            given: given_at(given)?,
            edits,
            steps,
            seed,
            first,
        };
        let out = output(out, out_len, "out", &[simulation.history, simulation.given.inputs])?;
        model_at(model)?.simulate(&borrow(context), simulation, out)
    })
}

/// How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
/// are the last sources, and their first lag is the target's own step.
/// cbindgen:out=[mutate_lags(model), mutate_latents(model), mutate_latents(model) + mutate_inputs(model)]
/// cbindgen:matrices=[out]
/// cbindgen:indices=[environment]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_kernel(
    model: *const cadlag_mutate,
    environment: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| copy_out(model_at(model)?.kernel(environment)?.iter(), out, out_len, "out"))
}

/// Each edge's gain in nats a step, and its p-value, as `[target, source]` of `len` entries each.
/// An edge is declared at a p-value of 0.01 or less.
/// cbindgen:gain=[mutate_latents(model), mutate_latents(model) + mutate_inputs(model)]
/// cbindgen:p_values=[mutate_latents(model), mutate_latents(model) + mutate_inputs(model)]
/// cbindgen:len=gain
/// cbindgen:matrices=[gain, p_values]
/// cbindgen:indices=[environment]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_edges(
    model: *const cadlag_mutate,
    environment: usize,
    gain: *mut f32,
    p_values: *mut f32,
    len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let findings = model_at(model)?.findings(environment)?;
        copy_out(findings.gain.iter(), gain, len, "gain")?;
        copy_out(findings.p_values.iter(), p_values, len, "p_values")
    })
}

/// Frees a model. Its streams live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_free(model: *mut cadlag_mutate) {
    free(model);
}
