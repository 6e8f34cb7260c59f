//! Stretches of a series end to end, as `[source, point]`, for the sums that follow training.

use std::ops::Range;

use anyhow::Result;
use cadlag::context::ranges;
use cadlag::memory::Aligned;
use cadlag::model::mutate::prior::Lagged;
use cadlag::model::mutate::stack::Stack;
use cadlag::simd::math::LANES;
use cadlag::{Context, dispatch};
use ndarray::Array2;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::data::Data;

/// The points that are encoded at a time.
const POINTS: usize = 16 * LANES;

pub struct Strip {
    values: Aligned<f32>,
    latents: usize,
    lags: usize,
    /// The points that have a past here, padding included.
    pub width: usize,
    /// Those of them whose whole past is in their own stretch.
    pub scored: Vec<usize>,
}

impl Strip {
    /// The latents and the inputs of `pieces`.
    pub fn encode(
        context: &Context,
        data: &Data,
        pieces: &[Range<usize>],
        encoder: &Stack,
        weights: &[f32],
    ) -> Result<Self> {
        let (lags, mut scored, mut first) = (data.lags, Vec::new(), 0);
        let width = (pieces.iter().map(Range::len).sum::<usize>() - lags).next_multiple_of(LANES);
        let (stride, mut trace) = (lags + width, encoder.trace(POINTS)?);
        let mut values = Aligned::zeros(data.sources * stride)?;
        for piece in pieces {
            for (frame, at) in data.frames(piece.clone()).chunks_exact(data.sources).zip(first..) {
                frame
                    .iter()
                    .enumerate()
                    .for_each(|(source, &value)| values[source * stride + at] = value);
            }
            scored.extend(first..first + piece.len() - lags);
            first += piece.len();
        }
        for own in ranges(stride, POINTS) {
            for (row, homes) in
                values.chunks_exact(stride).zip(trace.values[0].as_chunks_mut::<POINTS>().0)
            {
                homes[..own.len()].copy_from_slice(&row[own.clone()]);
            }
            dispatch!(context.level(), simd => encoder.forward(simd, weights, POINTS, &mut trace, &mut []));
            for (row, latents) in
                values.chunks_exact_mut(stride).zip(trace.output().as_chunks::<POINTS>().0)
            {
                row[own.clone()].copy_from_slice(&latents[..own.len()]);
            }
        }
        Ok(Self { values, latents: data.latents, lags, width, scored })
    }

    /// Adds noise of these deviations to the latents.
    pub fn blurred(mut self, blur: &[f32]) -> Self {
        let stream = &mut cadlag::random::stream(0, 4);
        for (latents, blur) in self.values.chunks_exact_mut(self.lags + self.width).zip(blur) {
            latents
                .iter_mut()
                .for_each(|latent| *latent += blur * stream.sample::<f32, _>(StandardNormal));
        }
        self
    }

    pub fn past(&self) -> Lagged<'_> {
        Lagged { values: &self.values, stride: self.lags + self.width, step: 1, width: self.width }
    }

    /// The scored points of a row with an entry for each point, padded with zeros to whole vectors.
    pub fn pick(&self, row: &[f32]) -> Vec<f32> {
        let mut picked = Vec::from_iter(self.scored.iter().map(|&at| row[at]));
        picked.resize(picked.len().next_multiple_of(LANES), 0.0);
        picked
    }

    /// A process's value at each point.
    pub fn present(&self, process: usize) -> &[f32] {
        &self.values[process * (self.lags + self.width) + self.lags..][..self.width]
    }

    /// `[scored point, process]`.
    pub fn latents(&self) -> Array2<f64> {
        Array2::from_shape_fn((self.scored.len(), self.latents), |(at, process)| {
            self.present(process)[self.scored[at]].into()
        })
    }
}
