//! A stack of layers as training sees it: its start, its free parameters, and its backward pass.
//!
//! Adam moves *raw* parameters, of which any value is allowed. They are *realised* as the library's
//! weights before each step, and the gradient is *pulled back* after it.

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Matrix, Rows, Start, correlate, product};
use cadlag::model::mutate::stack::{Bend, Layer, Stack, Trace};
use cadlag::random::Stream;
use cadlag::simd::math::{LANES, Vector, load, store};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::DMatrix;
use rand::RngExt;
use rand_distr::StandardNormal;

/// These keep each bend smooth, and its inverse well conditioned.
const MOST_LEAN: f32 = 0.99;
const LEAST_WIDTH: f32 = 0.005;
const FIRST_WIDTH: f32 = 0.5;

/// The last bends of a flow start on the latents' own axes, where a bend of one process is undone.
const ALIGNED: usize = 2;

/// A random matrix whose columns, or else whose rows, are orthonormal.
pub fn random_axes(rows: usize, columns: usize, stream: &mut Stream) -> DMatrix<f64> {
    let normal = DMatrix::<f64>::from_fn(rows.max(columns), rows.min(columns), |_, _| {
        stream.sample(StandardNormal)
    });
    let (axes, triangle) = normal.qr().unpack();
    let axes = axes * DMatrix::from_diagonal(&triangle.diagonal().map(f64::signum));
    if rows >= columns { axes } else { axes.transpose() }
}

/// A matrix of the weights, `[input, output]`.
pub fn get(weights: &[f32], matrix: Matrix) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.inputs, matrix.outputs, |row, column| {
        weights[matrix.at(row, column)].into()
    })
}

pub fn set(weights: &mut [f32], matrix: Matrix, values: &DMatrix<f64>) {
    matrix
        .entries()
        .zip(values.transpose().iter())
        .for_each(|(at, &value)| weights[at] = value as f32);
}

/// The places of each bend of a stack.
fn bends(stack: &Stack) -> impl Iterator<Item = [usize; 3]> {
    let matrices = stack.layers.iter().filter_map(|layer| layer.bend);
    matrices
        .flat_map(|matrix| (0..matrix.outputs).map(move |feature| Bend::places(matrix, feature)))
}

/// A stack with the room to train it.
#[derive(Clone)]
pub struct Learner {
    pub stack: Stack,
    pub trace: Trace,
    /// Before [`Self::backward`], the gradient of the output; after it, that of the input.
    pub pulls: Aligned<f32>,
    spare: Aligned<f32>,
}

impl Learner {
    pub fn new(stack: Stack, width: usize) -> Result<Self> {
        let trace = stack.trace(width)?;
        let pulls =
            Aligned::zeros(trace.values.iter().map(|values| values.len()).max().unwrap_or(0))?;
        Ok(Self { stack, trace, spare: pulls.clone(), pulls })
    }

    /// Random turns that a later layer undoes: with no lean, the stack is `map`, `[input, output]`.
    pub fn start(&self, map: &DMatrix<f64>, lean: f32, stream: &mut Stream, raw: &mut [f32]) {
        let (mut rest, layers) = (map.clone(), &self.stack.layers);
        let is_flow =
            layers.iter().all(|layer| layer.dense.weight.inputs == layer.dense.weight.outputs);
        let turns = (layers.len() - 1).saturating_sub(if is_flow { ALIGNED } else { 0 });
        for (at, matrix) in layers.iter().map(|layer| layer.dense.weight).enumerate() {
            if at < turns {
                let turn = random_axes(matrix.inputs, matrix.outputs, stream);
                set(raw, matrix, &turn);
                rest = turn.tr_mul(&rest);
            } else {
                set(
                    raw,
                    matrix,
                    &std::mem::replace(
                        &mut rest,
                        DMatrix::identity(matrix.outputs, matrix.outputs),
                    ),
                );
            }
        }
        for [at, width, _] in bends(&self.stack) {
            (raw[at], raw[width]) = (lean, FIRST_WIDTH.ln());
        }
    }

    pub fn realise(&self, raw: &[f32], weights: &mut [f32]) {
        for [lean, softness, drop] in bends(&self.stack) {
            weights[lean] = MOST_LEAN * raw[lean].tanh();
            weights[softness] = (raw[softness].exp() + LEAST_WIDTH).powi(2);
            weights[drop] = weights[lean] * (1.0 + weights[softness]).sqrt();
        }
    }

    pub fn pull_back(&self, weights: &[f32], gradient: &mut [f32]) {
        for [lean, softness, drop] in bends(&self.stack) {
            let (own, width, root) =
                (weights[lean], weights[softness].sqrt(), (1.0 + weights[softness]).sqrt());
            gradient[lean] =
                (gradient[lean] + gradient[drop] * root) * (MOST_LEAN - own * own / MOST_LEAN);
            gradient[softness] = (2.0 * gradient[softness] + gradient[drop] * own / root)
                * width
                * (width - LEAST_WIDTH);
            gradient[drop] = 0.0;
        }
    }

    /// The sum of the matrices' log-determinants, whose gradient is taken from `gradient`.
    pub fn log_volume(&self, weights: &[f32], mut gradient: Option<&mut [f32]>) -> f64 {
        let mut sum = 0.0;
        for matrix in self.stack.layers.iter().map(|layer| layer.dense.weight) {
            let factors = get(weights, matrix).lu();
            sum += factors.determinant().abs().ln();
            let Some(gradient) = &mut gradient else { continue };
            matrix
                .entries()
                .zip(factors.try_inverse().iter().flatten())
                .for_each(|(at, &slope)| gradient[at] -= slope as f32);
        }
        sum
    }

    /// Adds to `gradient`. Each point's log-slopes count in the loss with the factor `log_slopes`.
    #[simd]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        width: usize,
        log_slopes: f32,
        to_input: bool,
        gradient: &mut [f32],
    ) {
        for (at, Layer { dense, bend }) in self.stack.layers.iter().enumerate().rev() {
            let rows =
                self.trace.sums[at].chunks_exact(width).zip(self.pulls.chunks_exact_mut(width));
            for (feature, (sums, pulls)) in rows.take(dense.weight.outputs).enumerate() {
                let (bias, mut total) = (dense.bias.at(0, feature), Vector::splat(simd, 0.0));
                if let Some(matrix) = *bend {
                    let (bend, shift, mut own) =
                        (Bend::of(weights, matrix, feature), weights[bias], [total; 3]);
                    for (sums, pulls) in
                        sums.as_chunks::<LANES>().0.iter().zip(pulls.as_chunks_mut::<LANES>().0)
                    {
                        let (u, pull) = (load(simd, sums) + shift, load(simd, pulls));
                        let root = bend.root(u);
                        // One division gives both 1 / root and 1 / slope.
                        let rise = u.mul_add(bend.lean, root);
                        let both = (root * rise).recip();
                        let over_root = both * rise;
                        let (tilt, by_slope) = (u * over_root, both * log_slopes);
                        let through = (pull * rise)
                            .mul_add(over_root, by_slope * over_root * (bend.lean * bend.softness));
                        own[0] += (by_slope * u + pull) * root;
                        own[1] += pull.mul_add(over_root, -by_slope * tilt);
                        own[2] += pull;
                        total += through;
                        store(through, pulls);
                    }
                    let places = Bend::places(matrix, feature);
                    gradient[places[0]] += own[0].reduce_sum();
                    gradient[places[1]] += own[1].reduce_sum() * bend.lean / 2.0;
                    gradient[places[2]] -= own[2].reduce_sum();
                } else {
                    for pulls in pulls.as_chunks::<LANES>().0 {
                        total += load(simd, pulls);
                    }
                }
                gradient[bias] += total.reduce_sum();
            }
            let matrix = dense.weight;
            let (inputs, pulls) = (
                Rows::new(&self.trace.values[at], matrix.inputs, width),
                Rows::new(&self.pulls, matrix.outputs, width),
            );
            correlate(simd, inputs, pulls, width, (&mut gradient[matrix.span()], matrix.width()));
            if at > 0 || to_input {
                product(
                    simd,
                    matrix.strided(weights),
                    &self.pulls,
                    width,
                    Start::Zero,
                    &mut self.spare,
                );
                std::mem::swap(&mut self.pulls, &mut self.spare);
            }
        }
    }
}
