//! The law of each frame of a recording, given the frames before it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::backends::{Engine, Responses, transpose};
use super::prior::{Lagged, Prior};
use super::{Mutate, Spec};
use crate::context::{ranges, take};
use crate::events::{Paths, ensure_finite};
use crate::memory::{self, Aligned};
use crate::simd::math::{self, LANES, load};
use crate::{Context, Result, dispatch};

/// What is known about a recording beside its frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given<'a> {
    /// `[frame, input]`.
    pub inputs: &'a [f32],
    /// Whose dynamics hold; 0 is the reference.
    pub environment: usize,
}

/// Where the results for some frames go. A result that is not wanted is empty.
#[derive(Default)]
pub(super) struct Results<'a> {
    /// `[frame, process]`.
    pub intensity: &'a mut [f32],
    /// `[frame, process]`.
    pub innovations: &'a mut [f32],
    /// The log-density of each frame's latents is added here.
    pub log_density: &'a mut [f32],
}

impl Engine<'_> {
    /// Judges `rows` frames. `present` holds their latents, a process every `stride` entries.
    #[simd]
    pub(super) fn judge<S: Simd>(
        &self,
        simd: S,
        prior: &Prior,
        responses: &Responses,
        (present, stride): (&[f32], usize),
        rows: usize,
        results: Results,
    ) {
        let (size, width) = (prior.taps.outputs, rows.next_multiple_of(LANES));
        for process in 0..size {
            let law = prior.law(self.weights, process);
            let (mean, deviation) = law.moments();
            for own in ranges(rows, LANES) {
                let location = load(simd, &responses.location[process * width + own.start..]);
                let log_scale = load(simd, &responses.log_scale[process * width + own.start..]);
                let scale = math::exp(log_scale);
                let innovation =
                    (load(simd, &present[process * stride + own.start..]) - location) / scale;
                for (homes, values) in [
                    (&mut *results.intensity, scale.mul_add(mean, location)),
                    (&mut *results.innovations, (innovation - mean) / deviation),
                ] {
                    let homes = homes.iter_mut().skip(own.start * size + process).step_by(size);
                    homes.zip(values.as_slice()).for_each(|(home, value)| *home = *value);
                }
                if let Some(sums) = results.log_density.get_mut(own) {
                    let logs = law.density(innovation).log - log_scale;
                    sums.iter_mut().zip(logs.as_slice()).for_each(|(sum, log)| *sum += log);
                }
            }
        }
    }
}

impl Mutate {
    /// Writes the mean of each frame's latents given those before it in its trial, as
    /// `[frame, process]`. Before a trial, latents and inputs count as 0.
    pub fn intensity(
        &self,
        context: &Context,
        latents: Paths<f32>,
        given: Given,
        out: &mut [f32],
    ) -> Result<()> {
        let size = self.spec().latents;
        memory::ensure_shape("a row of latents", latents.channels(), 1, size)?;
        memory::ensure_shape("out", out.len(), latents.points().len() / size, size)?;
        ensure_finite(latents.points(), size, 0)?;
        self.follow(context, latents, given, Results { intensity: out, ..Results::default() })
    }

    /// Writes the log-likelihood of each frame given those before it and, unless `innovations` is
    /// empty, each process's error of forecast in its own deviations.
    ///
    /// The density is that of the part of the frame that the latents span. For a model that is not
    /// a flow, it is the density of the latents.
    pub fn score(
        &self,
        context: &Context,
        frames: Paths<f32>,
        given: Given,
        log_likelihood: &mut [f32],
        innovations: &mut [f32],
    ) -> Result<()> {
        let &Spec { channels, latents: size, .. } = self.spec();
        memory::ensure_shape("a frame", frames.channels(), 1, channels)?;
        let len = frames.points().len() / channels;
        memory::ensure_shape("log_likelihood", log_likelihood.len(), len, 1)?;
        if !innovations.is_empty() {
            memory::ensure_shape("innovations", innovations.len(), len, size)?;
        }
        let mut latents = memory::zeros(&[len, size], "the latents")?;
        self.encode_with_jacobian(context, frames.points(), &mut latents, log_likelihood)?;
        let results = Results { innovations, log_density: log_likelihood, ..Results::default() };
        self.follow(context, Paths::new(&latents, size, frames.offsets())?, given, results)
    }

    /// The dynamics of `given`, after a check that it has inputs for `frames` frames.
    pub(super) fn prior(&self, given: Given, frames: usize) -> Result<Prior> {
        self.findings(given.environment)?;
        memory::ensure_shape("inputs", given.inputs.len(), frames, self.spec().inputs)?;
        ensure_finite(given.inputs, self.spec().inputs, 0)
            .map_err(|error| error.within("inputs"))?;
        Ok(self.fitted.network.priors[given.environment])
    }

    fn follow(
        &self,
        context: &Context,
        latents: Paths<f32>,
        given: Given,
        mut rest: Results,
    ) -> Result<()> {
        let (engine, &Spec { latents: size, inputs, lags, .. }) =
            (self.engine(context.level()), self.spec());
        let prior = &self.prior(given, latents.points().len() / size)?;
        let mut tasks: Vec<(usize, Range<usize>, Results)> = Vec::new();
        for ends in latents.offsets().windows(2) {
            for own in ranges(ends[1] - ends[0], engine.task_frames()) {
                let results = Results {
                    intensity: take_if_any(&mut rest.intensity, own.len() * size),
                    innovations: take_if_any(&mut rest.innovations, own.len() * size),
                    log_density: take_if_any(&mut rest.log_density, own.len()),
                };
                tasks.push((own.start.min(lags), ends[0] + own.start..ends[0] + own.end, results));
            }
        }
        context.map(tasks, |(known, own, results)| {
            let width = own.len().next_multiple_of(LANES);
            let stride = lags + width;
            let mut values = Aligned::zeros((size + inputs) * stride)?;
            let from = (&latents.points()[(own.start - known) * size..], size);
            transpose(from, [known + own.len(), size], (&mut values[lags - known..], stride));
            if inputs > 0 {
                // An input stands one step early, so that it drives its own frame.
                let known = known.min(lags - 1);
                let from = (&given.inputs[(own.start - known) * inputs..], inputs);
                transpose(from, [known + own.len(), inputs], (&mut values[size * stride + lags - 1 - known..], stride));
            }
            let responses = &mut Responses::new(size, width)?;
            engine.respond(prior, Lagged { values: &values, stride, step: 1, width }, responses)?;
            let present = (&values[lags..], stride);
            dispatch!(engine.level, simd => engine.judge(simd, prior, responses, present, own.len(), results));
            Ok(())
        })?;
        Ok(())
    }
}

fn take_if_any<'a>(rest: &mut &'a mut [f32], len: usize) -> &'a mut [f32] {
    take(rest, len.min(rest.len()))
}
