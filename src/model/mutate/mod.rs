//! MUTATE: hidden processes behind a recording, and the graph by which they drive each other.
//!
//! [`Mutate`] is all that inference needs. The rest is the forward pass, which the trainer shares.
//! Frames are `[frame, channel]`. Latents are `[frame, process]`, with mean 0 and variance 1 on the
//! training data.

mod backends;
mod forecast;
pub mod network;
pub mod prior;
mod simulation;
pub mod stack;
mod stream;

use std::path::Path;
use std::sync::Arc;

pub use forecast::Given;
use ndarray::Array3;
pub use network::{EDGE_LEVEL, Findings, Network, Spec};
pub use simulation::{Edit, Simulation};
pub use stream::Stream;

use self::backends::Parts;
use super::{Backend, Fitted, OpenOptions, onnx};
use crate::error::ensure;
use crate::events::ensure_finite;
use crate::{Context, Error, Result, memory};

/// The kind in the model file's metadata.
pub const KIND: &str = "mutate";

/// A trained model. It never changes, and threads may share it.
pub struct Mutate {
    fitted: Arc<Fitted<Network>>,
    /// `None` on the native back end.
    parts: Option<Parts>,
}

impl Mutate {
    /// Opens a model file on a back end.
    pub fn open(path: &Path, backend: Backend, options: OpenOptions) -> Result<Self> {
        Self::from_file(&onnx::Model::load(path)?, backend, options)
            .map_err(|error| error.within(path.display()))
    }

    /// Like [`Self::open`], from a file that is in memory.
    pub fn from_file(file: &onnx::Model, backend: Backend, options: OpenOptions) -> Result<Self> {
        let network = Network::new(file.spec(KIND)?)
            .and_then(|network| network.spec.ensure_whole().map(|()| network))
            .map_err(|cause| Error::Format(format!("the model's settings are damaged: {cause}")))?;
        let weights = file.weights(&network.registry)?;
        let parts = (backend != Backend::Native).then(|| Parts::new(file, backend, options));
        Ok(Self { fitted: Arc::new(Fitted { network, weights }), parts: parts.transpose()? })
    }

    /// The model's settings, and what training found.
    pub fn spec(&self) -> &Spec {
        &self.fitted.network.spec
    }

    /// Writes the latents of each frame.
    pub fn encode(&self, context: &Context, frames: &[f32], latents: &mut [f32]) -> Result<()> {
        self.encode_with_jacobian(context, frames, latents, &mut [])
    }

    fn encode_with_jacobian(
        &self,
        context: &Context,
        frames: &[f32],
        latents: &mut [f32],
        logs: &mut [f32],
    ) -> Result<()> {
        let (engine, &Spec { channels, latents: size, .. }) =
            (self.engine(context.level()), self.spec());
        memory::ensure_shape("frames", frames.len(), frames.len() / channels, channels)?;
        memory::ensure_shape("latents", latents.len(), frames.len() / channels, size)?;
        let rows = engine.task_frames();
        let logs = logs.chunks_mut(rows).chain(std::iter::repeat_with(Default::default));
        let tasks = frames.chunks(rows * channels).zip(latents.chunks_mut(rows * size)).zip(logs);
        context.map(tasks.enumerate(), |(task, ((frames, latents), logs))| {
            engine.encode(&mut engine.space(frames.len() / channels)?, frames, latents, logs)?;
            ensure_in_range((frames, channels), latents, task * rows)
        })?;
        Ok(())
    }

    /// Writes the frame of each row of latents.
    pub fn decode(&self, context: &Context, latents: &[f32], frames: &mut [f32]) -> Result<()> {
        let (engine, &Spec { channels, latents: size, .. }) =
            (self.engine(context.level()), self.spec());
        memory::ensure_shape("latents", latents.len(), latents.len() / size, size)?;
        memory::ensure_shape("frames", frames.len(), latents.len() / size, channels)?;
        let rows = engine.task_frames();
        let tasks = latents.chunks(rows * size).zip(frames.chunks_mut(rows * channels));
        context.map(tasks.enumerate(), |(task, (latents, frames))| {
            engine.decode(&mut engine.space(latents.len() / size)?, latents, frames)?;
            ensure_in_range((latents, size), frames, task * rows)
        })?;
        Ok(())
    }

    /// The graph of an environment.
    pub fn findings(&self, environment: usize) -> Result<&Findings> {
        let all = &self.spec().environments;
        ensure!(
            environment < all.len(),
            "there is no environment {environment}: the model has {}, counted from 0",
            all.len()
        );
        Ok(&all[environment])
    }

    /// How far a source moves a target's intensity, as `[lag, target, source]` from lag 1. The
    /// inputs are the last sources, and their first lag is the target's own step.
    pub fn kernel(&self, environment: usize) -> Result<Array3<f32>> {
        let (slopes, spec) = (&self.findings(environment)?.link_slopes, self.spec());
        let (prior, mut kernel) = (
            self.fitted.network.priors[environment],
            Array3::zeros((spec.lags, spec.latents, spec.sources())),
        );
        for (target, source) in ndarray::indices((spec.latents, spec.sources())) {
            for (lag, at) in prior.edge(target, source).enumerate() {
                kernel[[lag, target, source]] = self.fitted.weights[at] * slopes[target];
            }
        }
        Ok(kernel)
    }
}

/// A NaN or an infinity in the input reaches the results, so the input is looked at only then.
fn ensure_in_range((input, width): (&[f32], usize), results: &[f32], first: usize) -> Result<()> {
    if let Some(at) = crate::events::first_not_finite(results) {
        ensure_finite(input, width, first)?;
        let frame = first + at / (results.len() / (input.len() / width));
        return Err(Error::Invalid(format!(
            "frame {frame} (from 0) is too far from the training data: its result overflows"
        )));
    }
    Ok(())
}
