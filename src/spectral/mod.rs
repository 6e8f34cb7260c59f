//! Linear tools for series: autoregression, cumulants, unmixing, and spectra.
//!
//! A series is a [`Paths`] with a path for each trial. No lag or segment spans two trials.

mod cumulants;
mod fourier;
mod products;
mod spectra;
mod unmixing;
mod var;

pub use cumulants::{cumulants, joint_diagonalise};
pub use num_complex::Complex64;
pub use spectra::{welch, wilson};
pub use unmixing::{Conditions, Unmixing, unmix};
pub use var::Var;

use crate::error::ensure;
use crate::events::Paths;
use crate::{Context, Result, memory};

/// Samples are multiplied this many at a time, in at most this many tasks.
const CHUNK: usize = 512;
const TASKS: usize = 8;

/// The mean of each channel of `[sample, channel]`, which must be finite and not empty.
fn means(context: &Context, values: &[f64], channels: usize) -> Result<Vec<f64>> {
    ensure!(channels > 0, "channels must be at least 1");
    memory::ensure_shape("the samples", values.len(), values.len() / channels, channels)?;
    ensure!(!values.is_empty(), "the series has no frames");
    let (mut means, share) = (vec![0.0; channels], channels as f64 / values.len() as f64);
    // A few frames at a time stay in the cache while each channel is summed.
    const FRAMES: usize = 32;
    for (at, chunk) in values.chunks(FRAMES * channels).enumerate() {
        context.check()?;
        for (channel, mean) in means.iter_mut().enumerate() {
            *mean += chunk[channel..].iter().step_by(channels).map(|own| share * own).sum::<f64>();
        }
        if !means.iter().all(|mean| mean.is_finite()) {
            crate::events::ensure_finite(chunk, channels, at * FRAMES)?;
        }
    }
    Ok(means)
}

/// Each run of `len` frames, `step` apart within a trial.
struct Windows<'a> {
    series: Paths<'a, f64>,
    len: usize,
    step: usize,
    /// The windows before each trial, and then all.
    before: Vec<usize>,
}

impl<'a> Windows<'a> {
    fn new(series: Paths<'a, f64>, len: usize, step: usize) -> Result<Self> {
        let mut before: Vec<usize> = memory::zeros(&[series.count() + 1], "the trials")?;
        for (trial, &[start, end]) in series.offsets().array_windows().enumerate() {
            let own = (end - start).checked_sub(len).map_or(0, |spare| spare / step + 1);
            before[trial + 1] = before[trial] + own;
        }
        Ok(Self { series, len, step, before })
    }

    fn count(&self) -> usize {
        self.before[self.series.count()]
    }

    fn get(&self, index: usize) -> &'a [f64] {
        let (trial, channels) =
            (self.before.partition_point(|&own| own <= index) - 1, self.series.channels());
        &self.series.path(trial)[(index - self.before[trial]) * self.step * channels..]
            [..self.len * channels]
    }
}
