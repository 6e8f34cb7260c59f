//! SigTPP: an LSTM that draws a sequence event by event, trained on signatures.
//!
//! [`SigTpp`] is all that inference needs. The rest is the forward pass, which the trainer shares.

mod backends;
pub mod decoder;
mod forecast;
pub mod network;
pub mod rows;
mod sampler;
pub mod spec;

use std::path::Path;

pub use backends::NativeStepper;
pub use network::Network;
pub use sampler::{RollOut, Stepper};
pub use spec::Spec;

use self::backends::RuntimeStepper;
use super::runtime::Sessions;
use super::{Backend, OpenOptions, onnx};
use crate::context::ranges;
use crate::events::EventsBuilder;
use crate::memory::{self, Aligned};
use crate::{Context, Error, Events, Result, random};

/// The kind in the model file's metadata.
pub const KIND: &str = "sigtpp";

/// The sequences in a task. Its last ones leave rows idle, which more sequences dilute.
const TASK_SEQUENCES: std::ops::RangeInclusive<usize> = 64..=2048;

/// A trained model. It never changes, and threads may share it.
pub struct SigTpp {
    network: Network,
    weights: Aligned<f32>,
    /// `None` on the native back end.
    sessions: Option<Sessions>,
}

impl SigTpp {
    /// Opens a model file on a back end.
    pub fn open(path: &Path, backend: Backend, options: OpenOptions) -> Result<Self> {
        Self::from_file(&onnx::Model::load(path)?, backend, options)
            .map_err(|error| error.within(path.display()))
    }

    /// Like [`Self::open`], from a file that is in memory.
    pub fn from_file(file: &onnx::Model, backend: Backend, options: OpenOptions) -> Result<Self> {
        let network = Network::new(file.spec(KIND)?)
            .map_err(|cause| Error::Format(format!("the model's settings are damaged: {cause}")))?;
        let weights = file.weights(&network.registry)?;
        let sessions = (backend != Backend::Native).then(|| Sessions::new(file, backend, options));
        Ok(Self { network, weights, sessions: sessions.transpose()? })
    }

    /// The model's settings.
    pub fn spec(&self) -> &Spec {
        &self.network.spec
    }

    /// Sequences `first..first + count` of the endless sample that `seed` names.
    ///
    /// A sequence with [`Spec::max_events`] events was ended there, before the horizon.
    pub fn sample(&self, context: &Context, seed: u64, first: u64, count: usize) -> Result<Events> {
        let (spec, start) = (self.spec(), &self.weights[self.network.start.span()]);
        random::ensure_addressable(first, count)?;
        memory::ensure_fits(count as f64 * (16.0 + 12.0 * spec.mean_events), "the sampled events")?;
        let tasks = if context.threads() == 1 { 1 } else { 4 * context.threads() };
        let size = count.div_ceil(tasks).clamp(*TASK_SEQUENCES.start(), *TASK_SEQUENCES.end());
        let parts = context.map(ranges(count, size), |own| {
            let roll_out =
                RollOut { spec, start, seed, first: first + own.start as u64, count: own.len() };
            match &self.sessions {
                Some(sessions) => sessions.with(|session| {
                    roll_out.run(context, &mut RuntimeStepper { session, hidden: spec.hidden })
                }),
                None => {
                    let (network, weights, space) =
                        (&self.network, &self.weights[..], &mut self.network.activations()?);
                    roll_out.run(
                        context,
                        &mut NativeStepper { network, weights, level: context.level(), space },
                    )
                }
            }
        })?;
        EventsBuilder::join(parts)?.with_unit(spec.unit.clone()).with_labels(spec.labels.clone())
    }
}
