//! A recording that is taken one frame at a time.

use std::sync::Arc;

use super::backends::{Engine, Responses, Space, transpose};
use super::forecast::Results;
use super::prior::Prior;
use super::simulation::Past;
use super::{Mutate, Network, ensure_in_range};
use crate::events::ensure_finite;
use crate::memory::{Aligned, ensure_shape};
use crate::model::Fitted;
use crate::simd::Level;
use crate::simd::math::LANES;
use crate::{Result, dispatch};

/// Encodes and forecasts frames as they come, on the native back end. Once made it allocates
/// nothing, except for an error, after which it is as it was.
#[derive(Clone)]
pub struct Stream {
    fitted: Arc<Fitted<Network>>,
    prior: Prior,
    level: Level,
    space: Space,
    past: Past,
    /// The past with the inputs of the frame in question.
    ahead: Past,
    responses: Responses,
    present: Aligned<f32>,
}

impl Stream {
    /// A stream with an empty past, under the dynamics of `environment`.
    pub fn new(model: &Mutate, environment: usize) -> Result<Self> {
        model.findings(environment)?;
        let (network, spec) = (&model.fitted.network, model.spec());
        Ok(Self {
            fitted: model.fitted.clone(),
            prior: network.priors[environment],
            level: Level::new(),
            space: Space::new(network, 1)?,
            past: Past::new(spec, 1)?,
            ahead: Past::new(spec, 1)?,
            responses: Responses::new(spec.latents, LANES)?,
            present: Aligned::zeros(spec.latents * LANES)?,
        })
    }

    /// Takes a frame and its inputs, and writes its latents.
    pub fn push(&mut self, frame: &[f32], inputs: &[f32], latents: &mut [f32]) -> Result<()> {
        self.encode(frame, inputs, latents, &mut [])?;
        self.remember(latents, inputs);
        Ok(())
    }

    /// Like [`Self::push`], and returns the frame's log-likelihood as [`Mutate::score`] has it.
    pub fn push_and_score(
        &mut self,
        frame: &[f32],
        inputs: &[f32],
        latents: &mut [f32],
    ) -> Result<f32> {
        let mut log = [0.0];
        self.encode(frame, inputs, latents, &mut log)?;
        transpose((latents, latents.len()), [1, latents.len()], (&mut self.present, LANES));
        self.forecast(inputs, Results { log_density: &mut log, ..Results::default() })?;
        self.remember(latents, inputs);
        Ok(log[0])
    }

    /// Writes the mean of the next frame's latents, given that frame's inputs.
    pub fn intensity(&mut self, inputs: &[f32], out: &mut [f32]) -> Result<()> {
        self.ensure_usable(inputs, out)?;
        self.forecast(inputs, Results { intensity: out, ..Results::default() })
    }

    /// The hidden processes.
    pub fn latents(&self) -> usize {
        self.fitted.network.spec.latents
    }

    /// Forgets the past.
    pub fn reset(&mut self) {
        self.past.values_mut().fill(0.0);
    }

    fn ensure_usable(&self, inputs: &[f32], out: &[f32]) -> Result<()> {
        let spec = &self.fitted.network.spec;
        ensure_shape("inputs", inputs.len(), 1, spec.inputs)?;
        ensure_shape("out", out.len(), 1, spec.latents)?;
        ensure_finite(inputs, spec.inputs, 0).map_err(|error| error.within("inputs"))
    }

    fn encode(
        &mut self,
        frame: &[f32],
        inputs: &[f32],
        latents: &mut [f32],
        log: &mut [f32],
    ) -> Result<()> {
        self.ensure_usable(inputs, latents)?;
        ensure_shape("frame", frame.len(), 1, self.fitted.network.spec.channels)?;
        Engine::native(&self.fitted, self.level).encode(&mut self.space, frame, latents, log)?;
        ensure_in_range((frame, frame.len()), latents, 0)
    }

    fn forecast(&mut self, inputs: &[f32], results: Results) -> Result<()> {
        let (engine, prior) = (Engine::native(&self.fitted, self.level), &self.prior);
        self.ahead.values_mut().copy_from_slice(self.past.values_mut());
        self.ahead.push(prior.taps.outputs, inputs);
        engine.respond(prior, self.ahead.lagged(), &mut self.responses)?;
        dispatch!(self.level, simd => engine.judge(simd, prior, &self.responses, (&self.present, LANES), 1, results));
        Ok(())
    }

    fn remember(&mut self, latents: &[f32], inputs: &[f32]) {
        self.past.push(0, latents);
        self.past.push(latents.len(), inputs);
    }
}
