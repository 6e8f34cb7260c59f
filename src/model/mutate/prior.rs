//! The law of each latent process, given the past of all.
#![allow(clippy::needless_range_loop, reason = "constant indices keep arrays in registers")]

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::model::layers::{Matrix, Registry, Start, Strided, sliding_product};
use crate::random::Stream;
use crate::simd::math::{self, Vector};

/// The link's features are `tanh(STEEPNESS (drive - knot))`.
pub const KNOTS: [f32; 6] = [-1.5, -0.9, -0.3, 0.3, 0.9, 1.5];
/// See [`KNOTS`].
pub const STEEPNESS: f32 = 1.5;

/// `exp(-2 STEEPNESS knot)`, by which the features share one exponential.
const KNOT_FACTORS: [f32; 6] =
    [90.017_13, 14.879_732, 2.459_603, 0.406_569_66, 0.067_205_51, 0.011_108_997];

/// The Gaussians in the mixture of the innovation.
pub const PARTS: usize = 3;

/// `ln √(2π)`.
pub const LOG_ROOT_TAU: f32 = 0.918_938_5;

/// The weights of one environment's dynamics.
#[derive(Clone, Copy, Debug)]
pub struct Prior {
    /// A row for each source and lag, the oldest lag first, and a column for each target.
    pub taps: Matrix,
    /// A [`Law`] in each column.
    pub laws: Matrix,
    /// The steps of the past that count.
    pub lags: usize,
}

/// The pasts of `width` points: that of `point` has `source` at
/// `source * stride + age * step + point`, where `age` counts from the oldest lag.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the formula defines them")]
pub struct Lagged<'a> {
    pub values: &'a [f32],
    pub stride: usize,
    pub step: usize,
    pub width: usize,
}

impl Prior {
    /// Lays out the weights.
    pub fn new(
        registry: &mut Registry,
        environment: usize,
        latents: usize,
        inputs: usize,
        lags: usize,
    ) -> Self {
        Self {
            taps: registry.matrix(
                &format!("prior.{environment}.taps"),
                (latents + inputs) * lags,
                latents,
            ),
            laws: registry.matrix(&format!("prior.{environment}.laws"), Law::LEN, latents),
            lags,
        }
    }

    /// The latents and the inputs.
    pub fn sources(&self) -> usize {
        self.taps.inputs / self.lags
    }

    /// Where the taps from `source` to `target` stand, from lag 1.
    pub fn edge(&self, target: usize, source: usize) -> impl Iterator<Item = usize> + use<> {
        let Self { taps, lags, .. } = *self;
        (0..lags).rev().map(move |age| taps.at(source * lags + age, target))
    }

    /// Writes what `sources` add to each target's drive, as `[target, point]`.
    #[inline(always)]
    pub fn drive<S: Simd>(
        &self,
        simd: S,
        weights: &[f32],
        past: Lagged,
        sources: Range<usize>,
        out: &mut [f32],
    ) {
        for source in sources.clone() {
            let left = Strided {
                values: &weights[self.taps.at(source * self.lags, 0)..],
                rows: (self.taps.outputs, 1),
                columns: (self.lags, self.taps.width()),
            };
            let start = if source == sources.start { Start::Zero } else { Start::Output };
            sliding_product(
                simd,
                left,
                (&past.values[source * past.stride..], past.step),
                past.width,
                start,
                out,
            );
        }
    }

    /// The law of one process.
    #[inline(always)]
    pub fn law(&self, weights: &[f32], process: usize) -> Law {
        bytemuck::cast::<[f32; Law::LEN], _>(std::array::from_fn(|row| {
            weights[self.laws.at(row, process)]
        }))
    }

    /// Overwrites the law of one process.
    pub fn set_law(&self, weights: &mut [f32], process: usize, law: Law) {
        for (row, value) in bytemuck::cast::<_, [f32; Law::LEN]>(law).into_iter().enumerate() {
            weights[self.laws.at(row, process)] = value;
        }
    }
}

/// The next value is `location + exp(log scale) · innovation`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Law {
    /// Added to the drive first.
    pub offset: f32,
    /// The drive's own factor in the location.
    pub slope: f32,
    /// The location's constant, and its factor for each feature.
    pub location: [f32; KNOTS.len() + 1],
    /// The same for the log scale.
    pub log_scale: [f32; KNOTS.len() + 1],
    /// The chance of each Gaussian of the innovation.
    pub chances: [f32; PARTS],
    /// Their means.
    pub centres: [f32; PARTS],
    /// One over their deviations.
    pub precisions: [f32; PARTS],
}

/// What a [`Law`] makes of a drive.
#[allow(missing_docs, reason = "as in `Law`")]
pub struct Response<S: Simd> {
    pub features: [Vector<S>; KNOTS.len()],
    pub location: Vector<S>,
    pub log_scale: Vector<S>,
}

/// The density of an innovation.
pub struct Density<S: Simd> {
    /// Its logarithm.
    pub log: Vector<S>,
    /// Each Gaussian's share in it.
    pub shares: [Vector<S>; PARTS],
    /// The innovation in each Gaussian's deviations.
    pub scores: [Vector<S>; PARTS],
}

impl Law {
    /// The numbers in a law.
    pub const LEN: usize = size_of::<Self>() / size_of::<f32>();

    /// The location and the scale.
    #[inline(always)]
    pub fn respond<S: Simd>(&self, drive: Vector<S>) -> Response<S> {
        let drive = drive + self.offset;
        let rise = math::exp(drive * (2.0 * STEEPNESS));
        let mut response = Response {
            features: [drive; KNOTS.len()],
            location: drive.mul_add(self.slope, self.location[0]),
            log_scale: Vector::splat(drive.simd, self.log_scale[0]),
        };
        for knot in 0..KNOTS.len() {
            let feature = rise.mul_add(KNOT_FACTORS[knot], 1.0).recip().mul_add(-2.0, 1.0);
            response.features[knot] = feature;
            response.location = feature.mul_add(self.location[knot + 1], response.location);
            response.log_scale = feature.mul_add(self.log_scale[knot + 1], response.log_scale);
        }
        response
    }

    /// The density of the mixture.
    #[inline(always)]
    pub fn density<S: Simd>(&self, innovation: Vector<S>) -> Density<S> {
        let (mut scores, mut shares) = ([innovation; PARTS], [innovation; PARTS]);
        let mut least = Vector::splat(innovation.simd, f32::MAX);
        for part in 0..PARTS {
            scores[part] = (innovation - self.centres[part]) * self.precisions[part];
            shares[part] = scores[part] * scores[part] * 0.5;
            least = least.min(shares[part]);
        }
        let mut sum = Vector::splat(innovation.simd, 1e-30);
        for part in 0..PARTS {
            shares[part] =
                math::exp(least - shares[part]) * (self.chances[part] * self.precisions[part]);
            sum += shares[part];
        }
        let each = sum.recip();
        for share in &mut shares {
            *share *= each;
        }
        Density { log: math::ln(sum) - least - LOG_ROOT_TAU, shares, scores }
    }

    /// The mean and the deviation of the innovation.
    pub fn moments(&self) -> (f32, f32) {
        let mean: f32 = (0..PARTS).map(|part| self.chances[part] * self.centres[part]).sum();
        let square =
            |part: usize| (self.centres[part] - mean).powi(2) + self.precisions[part].powi(-2);
        (mean, (0..PARTS).map(|part| self.chances[part] * square(part)).sum::<f32>().sqrt())
    }

    /// Draws an innovation.
    pub(super) fn draw(&self, stream: &mut Stream) -> f32 {
        let pick: f32 = stream.random();
        let part =
            usize::from(pick >= self.chances[0]) + usize::from(pick >= 1.0 - self.chances[2]);
        self.centres[part] + stream.sample::<f32, _>(StandardNormal) / self.precisions[part]
    }
}
