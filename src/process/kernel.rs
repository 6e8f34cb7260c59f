//! How an event changes later intensities, and how those are turned into rates.

use rand::RngExt;
use rand_distr::Exp1;
use serde::{Deserialize, Serialize};

use super::{Sign, ensure_entries};
use crate::error::ensure;
use crate::random::Stream;
use crate::{Result, memory};

/// An event of mark `j` adds `branching[i][j]` times a density over the lag to the intensity of
/// mark `i`. So `branching[i][j]` is its mean number of children. Matrices are `[target, source]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    /// The integral of the kernel, for each pair.
    pub branching: Vec<f64>,
    /// The density.
    pub shape: Shape,
}

/// A density over the lag `t`, with parameters for each pair.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the formulas name the fields")]
pub enum Shape {
    /// `decay * exp(-decay * t)`.
    Exponential { decay: Vec<f64> },
    /// `(exponent - 1) / scale * (1 + t / scale)^-exponent`, with an exponent above 1.
    PowerLaw { scale: Vec<f64>, exponent: Vec<f64> },
    /// `1 / width` from `delay` until `delay + width`.
    Rectangular { delay: Vec<f64>, width: Vec<f64> },
}

impl Kernel {
    /// A kernel of [`Shape::Exponential`].
    pub fn exponential(branching: &[f64], decay: &[f64]) -> Self {
        Self { branching: branching.to_vec(), shape: Shape::Exponential { decay: decay.to_vec() } }
    }

    /// The branching as `[source, target]`.
    pub(super) fn by_source(&self, dimension: usize) -> Result<Vec<f64>> {
        let mut children = memory::zeros(&[dimension, dimension], "the kernel")?;
        for (target, row) in self.branching.chunks_exact(dimension).enumerate() {
            let homes = children[target..].iter_mut().step_by(dimension);
            homes.zip(row).for_each(|(home, ratio)| *home = *ratio);
        }
        Ok(children)
    }

    pub(super) fn validate(&self, dimension: usize, sign: Sign) -> Result<()> {
        for (name, values, sign) in
            [("branching", &self.branching[..], sign)].into_iter().chain(self.shape.parameters())
        {
            memory::ensure_shape(name, values.len(), dimension, dimension)?;
            ensure_entries(name, values, Some(dimension), sign)?;
        }
        Ok(())
    }
}

impl Shape {
    pub(super) fn parameters(&self) -> Vec<(&'static str, &[f64], Sign)> {
        match self {
            Self::Exponential { decay } => vec![("decay", decay, Sign::Positive)],
            Self::PowerLaw { scale, exponent } => {
                vec![("scale", scale, Sign::Positive), ("exponent", exponent, Sign::AboveOne)]
            }
            Self::Rectangular { delay, width } => {
                vec![("delay", delay, Sign::NotNegative), ("width", width, Sign::Positive)]
            }
        }
    }

    /// Whether every pair has the same density.
    pub(super) fn is_shared(&self) -> bool {
        self.parameters()
            .iter()
            .all(|(_, values, _)| values.iter().all(|&value| value == values[0]))
    }

    /// The density of pair number `target * dimension + source` at a lag.
    pub fn density(&self, pair: usize, lag: f64) -> f64 {
        match self {
            Self::Exponential { decay } => decay[pair] * self.survival(pair, lag),
            Self::PowerLaw { scale, exponent } => {
                (exponent[pair] - 1.0) / (scale[pair] + lag) * self.survival(pair, lag)
            }
            Self::Rectangular { delay, width } => {
                f64::from((0.0..width[pair]).contains(&(lag - delay[pair]))) / width[pair]
            }
        }
    }

    /// The share of the density that lies beyond a lag.
    pub fn survival(&self, pair: usize, lag: f64) -> f64 {
        match self {
            Self::Exponential { decay } => (-decay[pair] * lag).exp(),
            Self::PowerLaw { scale, exponent } => {
                ((1.0 - exponent[pair]) * (lag / scale[pair]).ln_1p()).exp()
            }
            Self::Rectangular { delay, width } => {
                (1.0 - (lag - delay[pair]) / width[pair]).clamp(0.0, 1.0)
            }
        }
    }

    /// The wait for a child that has not come by the lag `age`.
    #[inline]
    pub(super) fn wait(&self, pair: usize, age: f64, stream: &mut Stream) -> f64 {
        match self {
            Self::Exponential { decay } => stream.sample::<f64, _>(Exp1) / decay[pair],
            Self::PowerLaw { scale, exponent } => {
                (scale[pair] + age)
                    * ((stream.sample::<f64, _>(Exp1) / (exponent[pair] - 1.0)).exp() - 1.0)
            }
            Self::Rectangular { delay, width } => {
                let (first, last) = ((delay[pair] - age).max(0.0), delay[pair] + width[pair] - age);
                first + (last - first) * stream.random::<f64>()
            }
        }
    }

    /// The density as a mixture of exponentials, `(decay, share)`. A rectangle has none.
    ///
    /// A power law is a Gamma mixture of them, and the trapezoid rule in the log of the decay
    /// converges so fast that it is right to 1e-12 of the kernel's peak.
    pub(super) fn exponentials(&self, pair: usize) -> Vec<(f64, f64)> {
        const NEGLIGIBLE: f64 = 1e-19;
        match self {
            Self::Exponential { decay } => vec![(decay[pair], 1.0)],
            Self::Rectangular { .. } => Vec::new(),
            Self::PowerLaw { scale, exponent } => {
                let (power, step) = (exponent[pair], 0.3 / exponent[pair].sqrt());
                let node = |index: i32| {
                    let log = f64::from(index) * step;
                    (power * log.exp(), (power * (log - log.exp_m1())).exp())
                };
                let matters = |node: &(f64, f64)| node.1 > NEGLIGIBLE;
                let slower = (1..).map(|index| node(-index)).take_while(matters);
                let nodes: Vec<_> = slower.chain((0..).map(node).take_while(matters)).collect();
                let total: f64 = nodes.iter().map(|node| node.1).sum();
                nodes
                    .iter()
                    .map(|(rate, height)| {
                        (rate / scale[pair], (power - 1.0) * height / total / rate)
                    })
                    .collect()
            }
        }
    }
}

/// What turns the baseline plus the kernels, `x`, into the intensity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Link {
    /// `x` itself. Nothing may be negative.
    #[default]
    Linear,
    /// `max(x, 0)`, which allows inhibition.
    Relu,
    /// `s ln(1 + exp(x / s))` for the given rate `s`: the same, with a smooth corner.
    Softplus(f64),
}

impl Link {
    pub(super) fn validate(self) -> Result<()> {
        if let Self::Softplus(scale) = self {
            ensure!(
                scale.is_finite() && scale > 0.0,
                "the scale of softplus must be positive and finite, not {scale}"
            );
        }
        Ok(())
    }

    pub(super) fn apply(self, drive: f64) -> f64 {
        match self {
            Self::Linear | Self::Relu => drive.max(0.0),
            Self::Softplus(scale) => {
                drive.max(0.0) + scale * (-(drive / scale).abs()).exp().ln_1p()
            }
        }
    }
}
