//! Affine layers with a learnt bend between each two.
//!
//! Values are `[feature, point]`, so that a vector holds one feature of sixteen points, however few
//! the features are. A width counts points, and is a multiple of [`LANES`].

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::Result;
use crate::memory::Aligned;
use crate::model::layers::{Dense, Matrix, Registry, Start, product};
use crate::simd::math::{LANES, Vector, load, store};

/// `u + lean √(u² + softness) - drop`: a smooth leaky ReLU, which rises for a lean within ±1.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the formula defines them")]
pub struct Bend {
    pub lean: f32,
    pub softness: f32,
    pub drop: f32,
}

impl Bend {
    /// The places of one feature's lean, softness and drop.
    #[inline(always)]
    pub fn places(matrix: Matrix, feature: usize) -> [usize; 3] {
        [0, 1, 2].map(|row| matrix.at(row, feature))
    }

    /// The bend of one feature.
    #[inline(always)]
    pub fn of(weights: &[f32], matrix: Matrix, feature: usize) -> Self {
        let [lean, softness, drop] = Self::places(matrix, feature);
        Self { lean: weights[lean], softness: weights[softness], drop: weights[drop] }
    }

    /// `√(u² + softness)`.
    #[inline(always)]
    pub fn root<S: Simd>(&self, u: Vector<S>) -> Vector<S> {
        u.mul_add(u, self.softness).sqrt()
    }
}

/// An affine map, and the bends after it unless it is the last.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// The map.
    pub dense: Dense,
    /// A [`Bend`] in each column.
    pub bend: Option<Matrix>,
}

/// Layers in a row.
#[derive(Clone, Debug)]
pub struct Stack {
    /// From the input on.
    pub layers: Vec<Layer>,
}

/// The activations of a [`Stack`].
#[derive(Clone)]
pub struct Trace {
    /// Each layer's product, without its bias.
    pub sums: Vec<Aligned<f32>>,
    /// The input, which the caller writes, and then each layer's output.
    pub values: Vec<Aligned<f32>>,
}

impl Trace {
    /// The result.
    pub fn output(&self) -> &[f32] {
        &self.values[self.sums.len()]
    }
}

impl Stack {
    /// `sizes` counts the features of the input, and of each layer's output.
    pub fn new(registry: &mut Registry, name: &str, sizes: &[usize]) -> Self {
        let layer = |(at, pair): (usize, &[usize])| Layer {
            dense: registry.dense(&format!("{name}.{at}"), pair[0], None, pair[1]),
            bend: (at + 2 < sizes.len())
                .then(|| registry.matrix(&format!("{name}.{at}.bend"), 3, pair[1])),
        };
        Self { layers: sizes.windows(2).enumerate().map(layer).collect() }
    }

    /// Room for up to `width` points.
    pub fn trace(&self, width: usize) -> Result<Trace> {
        let outputs = self.layers.iter().map(|layer| layer.dense.weight.outputs);
        let sizes = [self.layers[0].dense.weight.inputs].into_iter().chain(outputs);
        let values = sizes.map(|size| Aligned::zeros(size * width)).collect::<Result<Vec<_>>>()?;
        Ok(Trace { sums: values[1..].to_vec(), values })
    }

    /// Runs the layers on the trace's input. Unless it is empty, `slopes` is multiplied by the
    /// slope of each bend, feature by feature.
    #[simd]
    pub fn forward<S: Simd>(
        &self,
        simd: S,
        weights: &[f32],
        width: usize,
        trace: &mut Trace,
        slopes: &mut [f32],
    ) {
        for (at, Layer { dense, bend }) in self.layers.iter().enumerate() {
            let left = dense.weight.strided(weights).transposed();
            product(simd, left, &trace.values[at], width, Start::Zero, &mut trace.sums[at]);
            let rows = trace.sums[at]
                .chunks_exact(width)
                .zip(trace.values[at + 1].chunks_exact_mut(width));
            for (feature, (sums, outputs)) in rows.take(dense.weight.outputs).enumerate() {
                let bias = weights[dense.bias.at(0, feature)];
                let vectors =
                    sums.as_chunks::<LANES>().0.iter().zip(outputs.as_chunks_mut::<LANES>().0);
                let Some(matrix) = *bend else {
                    for (sums, outputs) in vectors {
                        store(load(simd, sums) + bias, outputs);
                    }
                    continue;
                };
                let bend = Bend::of(weights, matrix, feature);
                let mut slopes = slopes
                    .get_mut(feature * width..)
                    .unwrap_or_default()
                    .as_chunks_mut::<LANES>()
                    .0
                    .iter_mut();
                for (sums, outputs) in vectors {
                    let u = load(simd, sums) + bias;
                    let root = bend.root(u);
                    store(root.mul_add(bend.lean, u - bend.drop), outputs);
                    if let Some(slopes) = slopes.next() {
                        store(load(simd, slopes) * (u / root).mul_add(bend.lean, 1.0), slopes);
                    }
                }
            }
        }
    }
}
