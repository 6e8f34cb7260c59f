//! What a SigTPP model expects next: streams, and scenarios.

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, events_at, give_events};
use super::pointers::{array, copy_out, free, give, give_handle, handle, handle_mut};
use super::sigtpp::cadlag_sigtpp;
use crate::error::ensure;
use crate::model::sigtpp::{Clock, Scenarios, Stream};
use crate::{Error, Result};

/// Time counts from the start of one window, and ends at the model's horizon.
pub const CADLAG_CLOCK_WINDOW: i32 = 0;
/// Time has no end: the model sees it through windows that start later and later.
pub const CADLAG_CLOCK_ROLLING: i32 = 1;

/// Follows one sequence, on the native back end. It belongs to one thread at a time. Once made it
/// neither locks nor allocates, except for an error, after which it is as it was. Every forecast is
/// given that no event has come since the last one, until now.
pub struct cadlag_sigtpp_stream(Stream);

fn clock_from(clock: i32) -> Result<Clock> {
    match clock {
        CADLAG_CLOCK_WINDOW => Ok(Clock::Window),
        CADLAG_CLOCK_ROLLING => Ok(Clock::Rolling),
        _ => Err(Error::Invalid(format!("clock {clock} is not a CADLAG_CLOCK_ constant"))),
    }
}

/// A stream at time 0, with an empty past and a `CADLAG_CLOCK_`. `seed` names its draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_new(
    model: *const cadlag_sigtpp,
    clock: i32,
    seed: u64,
    out: *mut *mut cadlag_sigtpp_stream,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            Stream::new(&handle(model, "model")?.0, clock_from(clock)?, seed)
                .map(cadlag_sigtpp_stream)
        })
    })
}

/// Takes an event. `time` counts from the stream's start. A model without marks ignores `mark`.
/// cbindgen:indices=[mark]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_observe(
    stream: *mut cadlag_sigtpp_stream,
    time: f64,
    mark: i32,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream")?.0.observe(time, mark))
}

/// Lets time pass, with no event, until `time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_wait(
    stream: *mut cadlag_sigtpp_stream,
    time: f64,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream")?.0.wait(time))
}

/// Draws the wait from now until the next event, and its mark: infinity and -1 if none comes before
/// the horizon. The stream stays where it is.
/// cbindgen:indices=[mark]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_draw(
    stream: *mut cadlag_sigtpp_stream,
    wait: *mut f64,
    mark: *mut i32,
) -> *mut cadlag_error {
    guard(|| {
        let homes = (handle_mut(wait, "wait")?, handle_mut(mark, "mark")?);
        (*homes.0, *homes.1) = handle_mut(stream, "stream")?
            .0
            .draw()
            .map_or((f64::INFINITY, -1), |own| (own.wait, own.mark));
        Ok(())
    })
}

/// The wait within which the next event comes with chance `level`; infinity if the chance that it
/// comes before the horizon is less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_quantile(
    stream: *const cadlag_sigtpp_stream,
    level: f64,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| give(out, || handle(stream, "stream")?.0.quantile(level)))
}

/// The chance of an event within `span` from now, and before the horizon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_chance(
    stream: *const cadlag_sigtpp_stream,
    span: f64,
    out: *mut f64,
) -> *mut cadlag_error {
    guard(|| give(out, || handle(stream, "stream")?.0.chance(span)))
}

/// Gives `stream` the past and the clock of another stream of the same model, but not its draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_copy(
    stream: *mut cadlag_sigtpp_stream,
    from: *const cadlag_sigtpp_stream,
) -> *mut cadlag_error {
    guard(|| {
        ensure!(
            stream.is_null() || !std::ptr::eq(stream, from),
            "stream and from are the same stream"
        );
        handle_mut(stream, "stream")?.0.copy_from(&handle(from, "from")?.0)
    })
}

/// Goes back to time 0 and an empty past.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_reset(
    stream: *mut cadlag_sigtpp_stream,
) -> *mut cadlag_error {
    guard(|| handle_mut(stream, "stream").map(|stream| stream.0.reset()))
}

/// Frees a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_stream_free(stream: *mut cadlag_sigtpp_stream) {
    free(stream);
}

/// Scenarios `first` to `first + count - 1` of each history in turn. A history is observed until its
/// horizon, and its scenarios count their times from there, up to `span`.
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_scenarios(
    context: *const cadlag_context,
    model: *const cadlag_sigtpp,
    histories: *const cadlag_events,
    span: f64,
    clock: i32,
    seed: u64,
    first: u64,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || {
            let (histories, clock) = (events_at(histories, "histories")?, clock_from(clock)?);
            handle(model, "model")?.0.scenarios(
                &borrow(context),
                Scenarios { histories, span, clock, seed, first, count },
            )
        })
    })
}

/// How many events those scenarios hold, without storing them. `means` is `[history, mark]` and
/// `quantiles` is `[history, mark, level]`, over `cadlag_sigtpp_marks` and then all marks together.
/// `capped` is the number of scenarios that were ended at `cadlag_sigtpp_max_events`.
/// cbindgen:levels=[level_count]
/// cbindgen:means=[events_count(histories), sigtpp_mark_count(model) + 1]
/// cbindgen:quantiles=[events_count(histories), sigtpp_mark_count(model) + 1, level_count]
/// cbindgen:indices=[first]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_scenario_counts(
    context: *const cadlag_context,
    model: *const cadlag_sigtpp,
    histories: *const cadlag_events,
    span: f64,
    clock: i32,
    seed: u64,
    first: u64,
    count: usize,
    levels: *const f64,
    levels_len: usize,
    means: *mut f64,
    means_len: usize,
    quantiles: *mut f64,
    quantiles_len: usize,
    capped: *mut u64,
) -> *mut cadlag_error {
    guard(|| {
        give(capped, || {
            let (histories, clock) = (events_at(histories, "histories")?, clock_from(clock)?);
            let scenarios = Scenarios { histories, span, clock, seed, first, count };
            let counts = handle(model, "model")?.0.scenario_counts(
                &borrow(context),
                scenarios,
                array(levels, levels_len, "levels")?,
            )?;
            copy_out(counts.means.iter(), means, means_len, "means")?;
            copy_out(counts.quantiles.iter(), quantiles, quantiles_len, "quantiles")?;
            Ok(counts.capped)
        })
    })
}
