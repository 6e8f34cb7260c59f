//! The settings of a MUTATE model, what training found, and where the weights stand.

use serde::{Deserialize, Serialize};

use super::prior::Prior;
use super::stack::Stack;
use crate::Result;
use crate::error::ensure;
use crate::model::layers::{Matrix, Registry};

/// The most channels.
pub const MAX_CHANNELS: usize = 1 << 17;
/// The most latents, and the most inputs, and the most environments.
pub const MAX_LATENTS: usize = 64;
/// The most lags.
pub const MAX_LAGS: usize = 256;

const MAX_DEPTH: usize = 64;
const MAX_WIDTH: usize = 512;

/// An edge is declared at this p-value or below.
pub const EDGE_LEVEL: f32 = 0.01;

/// Everything about a model but its weights. The model file holds it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// The numbers in a frame.
    pub channels: usize,
    /// The hidden processes.
    pub latents: usize,
    /// The known inputs, such as a stimulus.
    pub inputs: usize,
    /// The steps of the past that drive a process.
    pub lags: usize,
    /// The sizes of the layers inside the encoder, and inside the decoder.
    pub hidden: Vec<usize>,
    /// The part of the encoder's log-Jacobian that is constant; `None` unless it is a flow.
    pub log_volume: Option<f32>,
    /// The name of each channel.
    pub channel_names: Option<Vec<String>>,
    /// The name of each input.
    pub input_names: Option<Vec<String>>,
    /// The width of a step, if the frames count events.
    pub bin: Option<f64>,
    /// What training found in each environment. The first is the reference.
    pub environments: Vec<Findings>,
    /// The mean correlation of these latents with those of each other restart.
    pub agreement: Vec<f32>,
}

/// The graph of one environment. Matrices are `[target, source]`, with the inputs as last sources.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// The nats a step that the target's forecast loses without the source's past.
    pub gain: Vec<f32>,
    /// The chance that a source which is shifted in time would help as much on held-out data.
    pub p_values: Vec<f32>,
    /// How steeply each process's intensity follows its drive.
    pub link_slopes: Vec<f32>,
    /// The processes whose mechanism is not that of the reference.
    pub targets: Vec<Target>,
}

/// A process that an environment changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// Its number.
    pub process: usize,
    /// Whether it no longer follows the past.
    pub hard: bool,
}

/// Where each layer's weights stand.
#[derive(Clone, Debug)]
pub struct Network {
    /// The settings.
    pub spec: Spec,
    /// The names and places of all weights.
    pub registry: Registry,
    /// The mean frame.
    pub mean: Matrix,
    /// From a centred frame to the encoder's input, with a row for each component.
    pub projection: Matrix,
    /// From the decoder's output to a centred frame.
    pub expansion: Matrix,
    /// To the latents.
    pub encoder: Stack,
    /// From the latents.
    pub decoder: Stack,
    /// One for each environment.
    pub priors: Vec<Prior>,
}

impl Spec {
    /// The latents and the inputs.
    pub fn sources(&self) -> usize {
        self.latents + self.inputs
    }

    /// Checks the limits.
    pub fn ensure_within_limits(&self) -> Result<()> {
        for (what, count, limits) in [
            ("channels", self.channels, 1..=MAX_CHANNELS),
            ("latents", self.latents, 1..=MAX_LATENTS),
            ("inputs", self.inputs, 0..=MAX_LATENTS),
            ("lags", self.lags, 1..=MAX_LAGS),
            ("environments", self.environments.len(), 1..=MAX_LATENTS),
            ("hidden layers", self.hidden.len(), 0..=MAX_DEPTH),
        ] {
            ensure!(
                limits.contains(&count),
                "a model has {} to {} {what}, not {count}",
                limits.start(),
                limits.end()
            );
        }
        let sizes =
            if self.log_volume.is_some() { self.latents..=self.latents } else { 1..=MAX_WIDTH };
        ensure!(
            self.hidden.iter().all(|size| sizes.contains(size)),
            "a hidden layer's size is out of range"
        );
        Ok(())
    }

    /// Checks that the names and the findings have the model's sizes.
    pub(super) fn ensure_whole(&self) -> Result<()> {
        let fits = |own: &Findings| {
            [own.gain.len(), own.p_values.len()] == [self.latents * self.sources(); 2]
                && own.link_slopes.len() == self.latents
                && own.targets.iter().all(|target| target.process < self.latents)
        };
        let names = [(&self.channel_names, self.channels), (&self.input_names, self.inputs)];
        ensure!(
            self.environments.iter().all(fits)
                && names
                    .iter()
                    .all(|(names, count)| names.as_ref().is_none_or(|names| names.len() == *count)),
            "the graph or the names do not fit the model's sizes"
        );
        Ok(())
    }
}

impl Network {
    /// Lays out the layers that `spec` asks for.
    pub fn new(spec: Spec) -> Result<Self> {
        spec.ensure_within_limits()?;
        let Spec { channels, latents, inputs, lags, .. } = spec;
        let (mut registry, sizes) =
            (Registry::default(), [&[latents], &spec.hidden[..], &[latents]].concat());
        Ok(Self {
            mean: registry.matrix("mean", 1, channels),
            projection: registry.matrix("projection", latents, channels),
            expansion: registry.matrix("expansion", latents, channels),
            encoder: Stack::new(&mut registry, "encoder", &sizes),
            decoder: Stack::new(&mut registry, "decoder", &sizes),
            priors: (0..spec.environments.len())
                .map(|at| Prior::new(&mut registry, at, latents, inputs, lags))
                .collect(),
            registry,
            spec,
        })
    }
}
