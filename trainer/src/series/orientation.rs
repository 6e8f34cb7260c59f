//! The check for a series whose time and channels are swapped.

use anyhow::{Result, ensure};

use super::Recording;

/// The most values that are looked at.
const VALUES: usize = 1 << 20;

impl Recording {
    /// Refuses a series with more channels than frames, or one with more channels than steps that
    /// is clearly smoother along its channels than along time.
    pub fn ensure_upright(&self) -> Result<()> {
        let (channels, trials) = (self.channels(), self.offsets.len() - 1);
        let steps = self.frames() / trials;
        if steps >= channels {
            return Ok(());
        }
        let values = self.read(0..self.frames().min(VALUES / channels + 2))?;
        let mut means = vec![0.0; channels];
        values.iter().enumerate().for_each(|(at, &value)| means[at % channels] += f64::from(value));
        let centred = |at: usize| {
            f64::from(values[at]) - means[at % channels] * channels as f64 / values.len() as f64
        };
        let product = |apart: usize| {
            (apart..values.len()).map(|at| centred(at) * centred(at - apart)).sum::<f64>()
        };
        ensure!(
            self.frames() >= channels && product(1) <= product(channels) + 0.1 * product(0),
            "{}: {steps} steps of {channels} channels look transposed. Add --channels-first if time is the last axis, or else --time-first",
            self.name
        );
        Ok(())
    }
}
