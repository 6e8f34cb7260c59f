//! SigTPP: an LSTM that draws a sequence event by event, trained on signatures.
//!
//! [`SigTpp`] is all that inference needs. The rest is the forward pass, which the trainer shares.

mod backends;
pub mod decoder;
mod forecast;
pub mod network;
pub mod rows;
mod sampler;
mod scenarios;
pub mod spec;
mod state;
mod stream;
mod unroll;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use backends::NativeStepper;
pub use network::Network;
pub use sampler::{RollOut, Stepper};
pub use scenarios::{Counts, Scenarios};
pub use spec::Spec;
pub use stream::{Clock, Drawn, Stream};

use self::backends::{Runtime, RuntimeStepper};
use self::sampler::Origin;
use super::{Backend, Fitted, OpenOptions, onnx};
use crate::context::ranges;
use crate::events::EventsBuilder;
use crate::{Context, Error, Events, Result, memory, random};

/// The kind in the model file's metadata.
pub const KIND: &str = "sigtpp";

/// The sequences in a task. Its last ones leave rows idle, which more sequences dilute.
const FEWEST_IN_TASK: usize = 64;
const MOST_IN_TASK: usize = 2048;

/// A trained model. It never changes, and threads may share it.
pub struct SigTpp {
    fitted: Arc<Fitted<Network>>,
    /// `None` on the native back end.
    runtime: Option<Runtime>,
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
        let runtime = (backend != Backend::Native)
            .then(|| Runtime::new(file, &network.spec, backend, options))
            .transpose()?;
        Ok(Self { fitted: Arc::new(Fitted { network, weights }), runtime })
    }

    /// The model's settings.
    pub fn spec(&self) -> &Spec {
        &self.fitted.network.spec
    }

    /// Sequences `first..first + count` of the endless sample that `seed` names.
    ///
    /// A sequence with [`Spec::max_events`] events was ended there, before the horizon.
    pub fn sample(&self, context: &Context, seed: u64, first: u64, count: usize) -> Result<Events> {
        let (spec, start) = (self.spec(), &self.fitted.weights[self.fitted.network.start.span()]);
        random::ensure_addressable(first, count)?;
        memory::ensure_fits(count as f64 * (16.0 + 12.0 * spec.mean_events), "the sampled events")?;
        self.label(self.roll_out(
            context,
            count,
            || Ok(RollOut { spec, start, seed, first, count }),
            |_, part| Ok(part),
        )?)
    }

    fn label(&self, parts: Vec<EventsBuilder>) -> Result<Events> {
        EventsBuilder::join(parts)?
            .with_unit(self.spec().unit.clone())
            .with_labels(self.spec().labels.clone())
    }

    /// Draws `count` sequences in tasks, and hands those of each to `take`.
    fn roll_out<O: Origin, R: Send>(
        &self,
        context: &Context,
        count: usize,
        origin: impl Fn() -> Result<O> + Sync,
        take: impl Fn(Range<usize>, EventsBuilder) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (Fitted { network, weights }, rows) =
            (&*self.fitted, self.runtime.as_ref().map_or(0, |own| own.rows));
        let tasks = if context.threads() == 1 { 1 } else { 4 * context.threads() };
        let least = FEWEST_IN_TASK.max(rows.min(count.div_ceil(context.threads())));
        let size = count.div_ceil(tasks).clamp(least, MOST_IN_TASK.max(4 * rows));
        context.map(ranges(count, size), |own| {
            let stepper: &mut dyn Stepper = match &self.runtime {
                Some(runtime) => &mut RuntimeStepper { runtime, kept: None },
                None => &mut NativeStepper {
                    network,
                    weights,
                    level: context.level(),
                    space: &mut network.activations()?,
                },
            };
            take(own.clone(), sampler::draw(context, &network.spec, own, &mut origin()?, stepper)?)
        })
    }
}
