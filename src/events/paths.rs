//! Points with several channels, in runs.

use std::fmt::Display;

use num_traits::Float;

use super::ensure_offsets;
use crate::error::ensure;
use crate::{Error, Result};

/// A ragged batch of polylines, or the trials of a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paths<'a, F> {
    points: &'a [F],
    channels: usize,
    offsets: &'a [usize],
}

impl<'a, F> Paths<'a, F> {
    /// `points` is `[len, channels]`, and path `i` is its rows `offsets[i]..offsets[i + 1]`.
    pub fn new(points: &'a [F], channels: usize, offsets: &'a [usize]) -> Result<Self> {
        ensure!(channels > 0, "channels must be at least 1");
        ensure!(
            points.len().is_multiple_of(channels),
            "{} numbers are not a whole number of points with {channels} channels",
            points.len()
        );
        ensure_offsets(offsets, points.len() / channels)?;
        Ok(Self { points, channels, offsets })
    }

    /// The number of paths.
    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The numbers in a point.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The points of all paths.
    pub fn points(&self) -> &'a [F] {
        self.points
    }

    /// Where each path starts, and then the number of points.
    pub fn offsets(&self) -> &'a [usize] {
        self.offsets
    }

    /// The points of path `index`.
    pub fn path(&self, index: usize) -> &'a [F] {
        &self.points[self.offsets[index] * self.channels..self.offsets[index + 1] * self.channels]
    }
}

/// The place of the first NaN or infinity.
pub fn first_not_finite<F: Float>(values: &[F]) -> Option<usize> {
    // The first pass has no branch, so that it runs in vectors.
    let are_finite = values.iter().fold(true, |all, value| all & value.is_finite());
    if are_finite { None } else { values.iter().position(|value| !value.is_finite()) }
}

/// Refuses a NaN or an infinity in `[frame, channel]`, whose frames count from `first`.
pub(crate) fn ensure_finite<F: Float + Display>(
    values: &[F],
    channels: usize,
    first: usize,
) -> Result<()> {
    let Some(at) = first_not_finite(values) else { return Ok(()) };
    let (frame, channel) = (first + at / channels, at % channels);
    Err(Error::Invalid(format!("frame {frame}, channel {channel} (from 0) is {}", values[at])))
}
