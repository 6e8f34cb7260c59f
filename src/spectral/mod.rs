//! Linear tools for series: autoregression, cumulants, unmixing, and spectra.
//!
//! A series is a [`Paths`] with a path for each trial. No lag or segment spans two trials.

mod cumulants;
mod spectra;
mod unmixing;
mod var;

pub use cumulants::{cumulants, joint_diagonalise};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, s};
pub use rustfft::num_complex::Complex64;
pub use spectra::{welch, wilson};
pub use unmixing::{Conditions, Unmixing, unmix};
pub use var::Var;

use crate::context::ranges;
use crate::error::ensure;
use crate::events::Paths;
use crate::{Context, Result, memory};

/// Samples are multiplied this many at a time, in at most this many tasks.
const CHUNK: usize = 512;
const TASKS: usize = 8;

/// The mean of `left rightᵀ` over `count` samples. `fill` writes one: `left`, and then `right`
/// unless that is `None`, which stands for `left` again.
fn mean_products(
    context: &Context,
    count: usize,
    (left, right): (usize, Option<usize>),
    fill: impl Fn(usize, &mut [f64]) + Sync,
) -> Result<Array2<f64>> {
    let (width, columns) = (left + right.unwrap_or(0), right.unwrap_or(left));
    memory::ensure_fits(8.0 * TASKS as f64 * left as f64 * columns as f64, "the moments")?;
    let parts = context.map(ranges(count, count.div_ceil(TASKS).max(CHUNK)), |own| {
        let mut sum = memory::matrix(left, columns, "the moments")?;
        let mut samples = memory::matrix(CHUNK, width, "the moments")?;
        for chunk in ranges(own.len(), CHUNK) {
            context.check()?;
            for (index, mut sample) in chunk.clone().zip(samples.rows_mut()) {
                fill(own.start + index, sample.as_slice_mut().expect("a row is contiguous"));
            }
            let lefts = samples.slice(s![..chunk.len(), ..left]);
            let rights = samples.slice(s![..chunk.len(), width - columns..]);
            general_mat_mul(1.0 / count as f64, &lefts.t(), &rights, 1.0, &mut sum);
        }
        Ok(sum)
    })?;
    Ok(parts.into_iter().reduce(|total, part| total + part).expect("at least one sample"))
}

/// The mean of each channel of `[sample, channel]`, which must be finite and not empty.
fn means(context: &Context, values: &[f64], channels: usize) -> Result<Vec<f64>> {
    ensure!(channels > 0, "channels must be at least 1");
    memory::ensure_shape("the samples", values.len(), values.len() / channels, channels)?;
    ensure!(!values.is_empty(), "the series has no frames");
    let (mut means, share) = (vec![0.0; channels], channels as f64 / values.len() as f64);
    for (at, chunk) in values.chunks(CHUNK * channels).enumerate() {
        context.check()?;
        crate::events::ensure_finite(chunk, channels, at * CHUNK)?;
        for sample in chunk.chunks_exact(channels) {
            means.iter_mut().zip(sample).for_each(|(mean, value)| *mean += share * value);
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
