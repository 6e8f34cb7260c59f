//! Draws of the latent processes, with or without interventions.

use std::borrow::Cow;

use super::backends::Responses;
use super::prior::Lagged;
use super::{Given, Mutate, Spec};
use crate::error::ensure;
use crate::events::ensure_finite;
use crate::memory::{self, Aligned};
use crate::simd::math::LANES;
use crate::{Context, Result, random};

/// A latent this many deviations from its mean has exploded.
const EXPLODED: f32 = 1e12;

/// An intervention. Values are in the latents' deviations from their mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Edit {
    /// Holds a process at a value.
    Clamp { process: usize, value: f32 },
    /// Adds to a process at each step.
    Shift { process: usize, by: f32 },
    /// Multiplies the edge from a source, which may be an input, to a target. 0 cuts it.
    Scale { target: usize, source: usize, factor: f32 },
}

/// Trials from number `first` on of the endless sample that `seed` names.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "as for every sample")]
pub struct Simulation<'a> {
    /// The latents before the first step, which may be none. Earlier ones count as 0.
    pub history: &'a [f32],
    /// Its inputs cover the history and the steps.
    pub given: Given<'a>,
    /// They hold from the first step on, and leave the noise as it is.
    pub edits: &'a [Edit],
    pub steps: usize,
    pub seed: u64,
    pub first: u64,
}

/// The latest steps of each source, for `lanes` series side by side.
#[derive(Clone)]
pub(super) struct Past {
    values: Aligned<f32>,
    lanes: usize,
    stride: usize,
}

impl Past {
    pub fn new(spec: &Spec, lanes: usize) -> Result<Self> {
        let stride = spec.lags * lanes;
        Ok(Self { values: Aligned::zeros(spec.sources() * stride + LANES)?, lanes, stride })
    }

    /// Forgets the oldest step of `source`, and returns the place of a new one.
    pub fn advance(&mut self, source: usize) -> &mut [f32] {
        let own = &mut self.values[source * self.stride..][..self.stride];
        own.copy_within(self.lanes.., 0);
        &mut own[self.stride - self.lanes..]
    }

    /// Gives each series the same new step of the sources from `first` on.
    pub fn push(&mut self, first: usize, values: &[f32]) {
        values.iter().zip(first..).for_each(|(&value, source)| self.advance(source).fill(value));
    }

    pub fn lagged(&self) -> Lagged<'_> {
        Lagged {
            values: &self.values,
            stride: self.stride,
            step: self.lanes,
            width: self.lanes.next_multiple_of(LANES),
        }
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }
}

impl Mutate {
    /// Writes as many trials as `out` holds, as `[trial, step, process]`. [`Self::decode`] makes
    /// frames of them.
    pub fn simulate(
        &self,
        context: &Context,
        simulation: Simulation,
        out: &mut [f32],
    ) -> Result<()> {
        let (Simulation { history, given, edits, steps, seed, first }, spec) =
            (simulation, self.spec());
        let (size, known) = (spec.latents, history.len() / spec.latents);
        ensure!(steps > 0, "steps must be at least 1");
        let trial = steps.saturating_mul(size);
        memory::ensure_shape("history", history.len(), known, size)?;
        memory::ensure_shape("out", out.len(), out.len() / trial, trial)?;
        ensure_finite(history, size, 0).map_err(|error| error.within("history"))?;
        random::ensure_addressable(first, out.len() / trial)?;
        let prior = &self.prior(given, known.saturating_add(steps))?;

        let (mut weights, mut clamps, mut shifts) =
            (Cow::Borrowed(&self.fitted.weights), vec![None; size], vec![0.0; size]);
        for edit in edits {
            let (Edit::Clamp { process, value }
            | Edit::Shift { process, by: value }
            | Edit::Scale { target: process, factor: value, .. }) = *edit;
            ensure!(
                process < size && value.is_finite(),
                "{edit:?} needs a process below {size} and a finite value"
            );
            match *edit {
                Edit::Clamp { .. } => clamps[process] = Some(value),
                Edit::Shift { .. } => shifts[process] += value,
                Edit::Scale { source, .. } => {
                    ensure!(
                        source < spec.sources(),
                        "{edit:?} needs a source below {}",
                        spec.sources()
                    );
                    prior.edge(process, source).for_each(|at| weights.to_mut()[at] *= value);
                }
            }
        }
        let engine = super::backends::Engine { weights: &weights, ..self.engine(context.level()) };
        let group = if engine.parts.is_some() { engine.task_frames() } else { 4 * LANES };
        let inputs = |frame: usize| &given.inputs[frame * spec.inputs..][..spec.inputs];
        context.map(out.chunks_mut(group.saturating_mul(trial)).enumerate(), |(task, out)| {
            let (count, first) = (out.len() / trial, first + (task * group) as u64);
            let lanes = count.next_multiple_of(LANES);
            let (past, responses) = (&mut Past::new(spec, lanes)?, &mut Responses::new(size, lanes)?);
            let mut streams = Vec::from_iter((0..count as u64).map(|own| random::stream(seed, first + own)));
            for frame in known.saturating_sub(spec.lags)..known {
                past.push(0, &history[frame * size..][..size]);
                past.push(size, inputs(frame));
            }
            for step in 0..steps {
                context.check()?;
                past.push(size, inputs(known + step));
                engine.respond(prior, past.lagged(), responses)?;
                for process in 0..size {
                    let (law, homes) = (prior.law(&weights, process), past.advance(process));
                    for (lane, stream) in streams.iter_mut().enumerate() {
                        let at = process * lanes + lane;
                        let drawn = responses.location[at] + responses.log_scale[at].exp() * law.draw(stream);
                        let value = clamps[process].unwrap_or(drawn + shifts[process]);
                        ensure!(Undefined: value.abs() < EXPLODED, "the simulation explodes: process {process} leaves all bounds at step {step}");
                        (homes[lane], out[lane * trial + step * size + process]) = (value, value);
                    }
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
