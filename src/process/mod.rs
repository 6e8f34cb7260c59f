//! Classical point processes.

mod cluster;
mod stability;

use crate::context::ranges;
use crate::error::ensure;
use crate::events::{EventsBuilder, Sequence, ensure_horizon};
use crate::{Context, Events, Result, memory, random};

/// The most dimensions of a process.
pub const MAX_DIMENSION: usize = 4096;

/// A task simulates about this many events.
const TASK_EVENTS: f64 = 32768.0;

/// A multivariate Hawkes process.
///
/// An event of mark `j` adds `branching[i][j] * decay[i][j] * exp(-decay[i][j] * t)` to the
/// intensity of mark `i`, a time `t` later. So `branching[i][j]` is its mean number of children.
#[derive(Clone, Debug, PartialEq)]
pub struct Process {
    baseline: Vec<f64>,
    branching: Vec<f64>,
    decay: Vec<f64>,
}

impl Process {
    /// The matrices are row-major, `[target, source]`. An explosive process is refused.
    pub fn hawkes_exponential(baseline: &[f64], branching: &[f64], decay: &[f64]) -> Result<Self> {
        let dimension = baseline.len();
        ensure!(dimension > 0, "the dimension must be at least 1");
        ensure!(TooLarge: dimension <= MAX_DIMENSION, "dimension {dimension} is past the limit of {MAX_DIMENSION}");
        memory::ensure_shape("branching", branching.len(), dimension, dimension)?;
        memory::ensure_shape("decay", decay.len(), dimension, dimension)?;
        for (mark, rate) in baseline.iter().enumerate() {
            ensure!(
                rate.is_finite() && *rate >= 0.0,
                "baseline[{mark}] is {rate}, but must be finite and not negative"
            );
        }
        for (at, (ratio, rate)) in branching.iter().zip(decay).enumerate() {
            let (i, j) = (at / dimension, at % dimension);
            ensure!(
                ratio.is_finite() && *ratio >= 0.0,
                "branching[{i}][{j}] is {ratio}, but must be finite and not negative"
            );
            ensure!(
                rate.is_finite() && *rate > 0.0,
                "decay[{i}][{j}] is {rate}, but must be finite and positive"
            );
        }
        stability::ensure_stable(branching, dimension)?;
        Ok(Self {
            baseline: baseline.to_vec(),
            branching: branching.to_vec(),
            decay: decay.to_vec(),
        })
    }

    /// The number of marks.
    pub fn dimension(&self) -> usize {
        self.baseline.len()
    }

    /// Sequences `first..first + count` of the endless sample that `seed` names. Each starts empty.
    pub fn simulate(
        &self,
        context: &Context,
        horizon: f64,
        seed: u64,
        first: u64,
        count: usize,
    ) -> Result<Events> {
        ensure_horizon(horizon)?;
        random::ensure_addressable(first, count)?;
        let least = self.baseline.iter().sum::<f64>() * horizon;
        memory::ensure_fits(count as f64 * (16.0 + 12.0 * least), "the simulated events")?;
        let sampler = cluster::Sampler::new(self)?;
        let parts =
            context.map(ranges(count, (TASK_EVENTS / (least + 1.0)).ceil() as usize), |own| {
                let (mut part, mut times, mut marks) =
                    (EventsBuilder::default(), Vec::new(), Vec::new());
                for index in own {
                    let mut stream = random::stream(seed, first + index as u64);
                    sampler.run(context, &mut stream, horizon, &mut times, &mut marks)?;
                    part.push_valid(Sequence {
                        marks: Some(&marks),
                        ..Sequence::new(&times, horizon)
                    })?;
                }
                Ok(part)
            })?;
        EventsBuilder::join(parts)
    }
}
