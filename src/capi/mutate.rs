//! MUTATE models. Frames are `[frame, channel]` and latents `[frame, process]`.

use std::ffi::{CString, c_char};

use safer_ffi::derive_ReprC;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::open::{backend_from, cadlag_open_options, options_from};
use super::pointers::{self, array, array_mut, copy_out, free, give_handle, handle};
use crate::events::Paths;
use crate::model::mutate::{Edit, Given, Mutate, Simulation};
use crate::{Error, Result};

/// Holds `process` at `value`.
pub const CADLAG_EDIT_CLAMP: i32 = 0;
/// Adds `value` to `process` at each step.
pub const CADLAG_EDIT_SHIFT: i32 = 1;
/// Multiplies the edge from `source` to `process` by `value`.
pub const CADLAG_EDIT_SCALE: i32 = 2;

/// An intervention. Latents are in deviations from their mean.
#[derive_ReprC]
#[repr(C)]
pub struct cadlag_edit {
    /// A `CADLAG_EDIT_` constant.
    pub kind: i32,
    /// The level, the shift or the factor.
    pub value: f32,
    /// The process that it acts on.
    pub process: usize,
    /// For `CADLAG_EDIT_SCALE`: a process or, counted on from the last, an input.
    pub source: usize,
}

/// What is known beside the frames. Where one is asked for, NULL means no inputs and environment 0.
#[derive_ReprC]
#[repr(C)]
pub struct cadlag_given {
    /// `sizeof(cadlag_given)`, by which later versions can add fields.
    pub size: usize,
    /// `[frame, input]`.
    pub inputs: *const f32,
    /// The numbers in `inputs`.
    pub inputs_len: usize,
    /// Whose dynamics hold; 0 is the reference.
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
        model_at(model)?.encode(
            &borrow(context),
            array(frames, frames_len, "frames")?,
            array_mut(out, out_len, "out")?,
        )
    })
}

/// The frame of each row of latents.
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
        model_at(model)?.decode(
            &borrow(context),
            array(latents, latents_len, "latents")?,
            array_mut(out, out_len, "out")?,
        )
    })
}

/// The mean of each frame's latents, given those before it in its trial. `offsets` has `count + 1`
/// entries, and counts frames. Before a trial, latents and inputs count as 0.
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
        model.intensity(
            &borrow(context),
            latents,
            given_at(given)?,
            array_mut(out, out_len, "out")?,
        )
    })
}

/// Each frame's log-likelihood, given those before it in its trial. Unless `innovations_len` is 0,
/// it also writes each process's error of forecast, in its own deviations.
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
        model.score(
            &borrow(context),
            frames,
            given_at(given)?,
            array_mut(out, out_len, "out")?,
            array_mut(innovations, innovations_len, "innovations")?,
        )
    })
}

/// Draws latents, `[trial, step, process]`, after those of `history`, which may be empty. The trials
/// are those from `first` on of the sample that `seed` names. The inputs cover history and steps.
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
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_mutate_intervene(
    context: *const cadlag_context,
    model: *const cadlag_mutate,
    history: *const f32,
    history_len: usize,
    given: *const cadlag_given,
    edits: *const cadlag_edit,
    edits_len: usize,
    steps: usize,
    seed: u64,
    first: u64,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let edit = |&cadlag_edit { kind, value, process, source }: &cadlag_edit| match kind {
            CADLAG_EDIT_CLAMP => Ok(Edit::Clamp { process, value }),
            CADLAG_EDIT_SHIFT => Ok(Edit::Shift { process, by: value }),
            CADLAG_EDIT_SCALE => Ok(Edit::Scale { target: process, source, factor: value }),
            _ => Err(Error::Invalid(format!("kind {kind} is not a CADLAG_EDIT_ constant"))),
        };
        let edits =
            &array(edits, edits_len, "edits")?.iter().map(edit).collect::<Result<Vec<_>>>()?;
        let simulation = Simulation {
            history: array(history, history_len, "history")?,
            given: given_at(given)?,
            edits,
            steps,
            seed,
            first,
        };
        model_at(model)?.simulate(&borrow(context), simulation, array_mut(out, out_len, "out")?)
    })
}

/// How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The inputs
/// are the last sources, and their first lag is the target's own step.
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
