//! Signature plans: log-signatures, transforms, prefixes and expected signatures.

use safer_ffi::layout::ReprC;

use super::context::{borrow, cadlag_context};
use super::embedding::{anchor_from, paths};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at};
use super::pointers::{array_mut, free, give, give_handle, handle, output};
use super::signature::{backward, forward};
use crate::error::ensure;
use crate::events::Paths;
use crate::signature::{Basis, Moments, Plan, Transforms};
use crate::{Error, Result, memory};

/// The signature: an entry for each word.
pub const CADLAG_BASIS_WORDS: i32 = 0;
/// The log-signature's coefficients at the Lyndon words.
pub const CADLAG_BASIS_LYNDON_WORDS: i32 = 1;
/// The log-signature's coordinates in the basis of the Lyndon words' standard brackets.
pub const CADLAG_BASIS_LYNDON_BRACKETS: i32 = 2;

/// Starts each path at the origin. It is applied first.
pub const CADLAG_TRANSFORM_BASE_POINT: u32 = 1;
/// Doubles the channels: first the lagging copy, then the leading one.
pub const CADLAG_TRANSFORM_LEAD_LAG: u32 = 2;
/// Appends a channel that rises evenly from 0 to 1. It is applied last.
pub const CADLAG_TRANSFORM_TIME: u32 = 4;

/// A kind of signature, prepared once for any number of batches. Its calls take paths as
/// `cadlag_signature_f64` does, with the plan's channels.
pub struct cadlag_signature_plan(pub(super) Plan);

unsafe fn plan_and_paths<'a, F: ReprC>(
    plan: *const cadlag_signature_plan,
    points: *const F,
    len: usize,
    offsets: *const usize,
    count: usize,
) -> Result<(&'a Plan, Paths<'a, F>)> {
    let plan = &handle(plan, "plan")?.0;
    Ok((plan, paths(points, len, plan.channels(), offsets, count)?))
}

unsafe fn give_moments(
    plan: &Plan,
    mean: *mut f64,
    variance: *mut f64,
    out_len: usize,
    moments: impl FnOnce() -> Result<Moments>,
) -> Result<()> {
    memory::ensure_shape("mean", out_len, 1, plan.terms())?;
    let mean = array_mut(mean, out_len, "mean")?;
    let variance =
        (!variance.is_null()).then(|| array_mut(variance, out_len, "variance")).transpose()?;
    let moments = moments()?;
    mean.copy_from_slice(moments.mean());
    variance.into_iter().for_each(|variance| variance.copy_from_slice(&moments.variance()));
    Ok(())
}

/// Prepares a plan. `basis` is a `CADLAG_BASIS_`, `transforms` any `CADLAG_TRANSFORM_` joined with
/// `|`, and `channels` are those of the paths before the transforms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_new(
    channels: usize,
    depth: usize,
    basis: i32,
    transforms: u32,
    out: *mut *mut cadlag_signature_plan,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            let basis = match basis {
                CADLAG_BASIS_WORDS => Basis::Words,
                CADLAG_BASIS_LYNDON_WORDS => Basis::LyndonWords,
                CADLAG_BASIS_LYNDON_BRACKETS => Basis::LyndonBrackets,
                _ => {
                    return Err(Error::Invalid(format!(
                        "basis {basis} is not a CADLAG_BASIS_ constant"
                    )));
                }
            };
            ensure!(
                transforms < 2 * CADLAG_TRANSFORM_TIME,
                "transforms {transforms} is not made of CADLAG_TRANSFORM_ constants"
            );
            let flags =
                [CADLAG_TRANSFORM_BASE_POINT, CADLAG_TRANSFORM_LEAD_LAG, CADLAG_TRANSFORM_TIME];
            let [base_point, lead_lag, time] = flags.map(|flag| transforms & flag != 0);
            Plan::with(channels, depth, basis, Transforms { base_point, lead_lag, time })
                .map(cadlag_signature_plan)
        })
    })
}

/// The channels of its paths, before the transforms; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_channels(
    plan: *const cadlag_signature_plan,
) -> usize {
    plan.as_ref().map_or(0, |plan| plan.0.channels())
}

/// Its highest level; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_depth(plan: *const cadlag_signature_plan) -> usize {
    plan.as_ref().map_or(0, |plan| plan.0.shape().depth())
}

/// The entries that each path gives; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_size(plan: *const cadlag_signature_plan) -> usize {
    plan.as_ref().map_or(0, |plan| plan.0.terms())
}

/// Writes the word that `entry` stands for to `letters`, and its length to `out`. Letters are
/// channels after the transforms, from 0. Room for `depth` letters is always enough.
/// cbindgen:letters=[signature_plan_depth(plan)]
/// cbindgen:indices=[entry, letters]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_word(
    plan: *const cadlag_signature_plan,
    entry: usize,
    letters: *mut usize,
    letters_len: usize,
    out: *mut usize,
) -> *mut cadlag_error {
    guard(|| {
        give(out, || {
            let word = handle(plan, "plan")?.0.word(entry)?;
            ensure!(
                word.len() <= letters_len,
                "the length of letters is {letters_len}, but the word has {}",
                word.len()
            );
            array_mut(letters, letters_len, "letters")?[..word.len()].copy_from_slice(&word);
            Ok(word.len())
        })
    })
}

/// Writes a row for each path: `out` is `[count, size]`.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[count, signature_plan_size(plan)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_compute_f64(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f64,
    len: usize,
    offsets: *const usize,
    count: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        forward(context, plan, paths, out, out_len)
    })
}

/// `cadlag_signature_plan_compute_f64` for points in single precision.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[count, signature_plan_size(plan)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_compute_f32(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f32,
    len: usize,
    offsets: *const usize,
    count: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        forward(context, plan, paths, out, out_len)
    })
}

/// From the gradient of a loss by the result, `[count, size]`, writes its gradient by the points.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:grad_signature=[count, signature_plan_size(plan)]
/// cbindgen:grad_points=[len, signature_plan_channels(plan)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_backward_f64(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f64,
    len: usize,
    offsets: *const usize,
    count: usize,
    grad_signature: *const f64,
    grad_signature_len: usize,
    grad_points: *mut f64,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        backward(context, plan, paths, grad_signature, grad_signature_len, grad_points)
    })
}

/// `cadlag_signature_plan_backward_f64` for points in single precision.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:grad_signature=[count, signature_plan_size(plan)]
/// cbindgen:grad_points=[len, signature_plan_channels(plan)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_backward_f32(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f32,
    len: usize,
    offsets: *const usize,
    count: usize,
    grad_signature: *const f32,
    grad_signature_len: usize,
    grad_points: *mut f32,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        backward(context, plan, paths, grad_signature, grad_signature_len, grad_points)
    })
}

/// Writes a row for each point, the result for its path up to there: `out` is `[len, size]`.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[len, signature_plan_size(plan)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_prefixes_f64(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f64,
    len: usize,
    offsets: *const usize,
    count: usize,
    out: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        plan.prefixes_into(&borrow(context), paths, output(out, out_len, "out", &[paths.points()])?)
    })
}

/// `cadlag_signature_plan_prefixes_f64` for points in single precision.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:out=[len, signature_plan_size(plan)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_prefixes_f32(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f32,
    len: usize,
    offsets: *const usize,
    count: usize,
    out: *mut f32,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        plan.prefixes_into(&borrow(context), paths, output(out, out_len, "out", &[paths.points()])?)
    })
}

/// The mean over the paths and, unless `variance` is NULL, the variance with `count - 1` below.
/// Each has `out_len` entries, the size of the plan.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:mean=[signature_plan_size(plan)]
/// cbindgen:variance=[signature_plan_size(plan)]
/// cbindgen:out_len=mean
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_expected_f64(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f64,
    len: usize,
    offsets: *const usize,
    count: usize,
    mean: *mut f64,
    variance: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        give_moments(plan, mean, variance, out_len, || plan.moments(&borrow(context), paths))
    })
}

/// `cadlag_signature_plan_expected_f64` for points in single precision.
/// cbindgen:points=[len, signature_plan_channels(plan)]
/// cbindgen:offsets=[count + 1]
/// cbindgen:mean=[signature_plan_size(plan)]
/// cbindgen:variance=[signature_plan_size(plan)]
/// cbindgen:out_len=mean
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_expected_f32(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    points: *const f32,
    len: usize,
    offsets: *const usize,
    count: usize,
    mean: *mut f64,
    variance: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, paths) = plan_and_paths(plan, points, len, offsets, count)?;
        give_moments(plan, mean, variance, out_len, || plan.moments(&borrow(context), paths))
    })
}

/// `cadlag_signature_plan_expected_f64` for the interarrival embedding of each sequence, which ends
/// at a `CADLAG_ANCHOR_`. The plan must have 2 channels.
/// cbindgen:mean=[signature_plan_size(plan)]
/// cbindgen:variance=[signature_plan_size(plan)]
/// cbindgen:out_len=mean
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_expected_events(
    context: *const cadlag_context,
    plan: *const cadlag_signature_plan,
    events: *const cadlag_events,
    anchor: i32,
    mean: *mut f64,
    variance: *mut f64,
    out_len: usize,
) -> *mut cadlag_error {
    guard(|| {
        let (plan, events, anchor) =
            (&handle(plan, "plan")?.0, events_at(events, "events")?, anchor_from(anchor)?);
        give_moments(plan, mean, variance, out_len, || {
            plan.event_moments(&borrow(context), events, anchor)
        })
    })
}

/// Frees a plan. Streams that were made from it live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_signature_plan_free(plan: *mut cadlag_signature_plan) {
    free(plan);
}
