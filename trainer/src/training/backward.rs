//! The backward passes of the library's layers. Each adds to the gradients that it is given.

use std::f32::consts::TAU;

use cadlag::memory::Aligned;
use cadlag::model::layers::{
    Activated, Dense, Matrix, Mlp, MlpSpace, Pass, Registry, Start, Strided, Waves, product,
};
use cadlag::simd::math::{self, LANES, Vector, add_to, load};
use fearless_simd::prelude::*;

/// Writes each matrix that takes whole vectors of input to its own place, transposed.
pub fn transpose(registry: &Registry, weights: &[f32], transposed: &mut [f32]) {
    for (_, matrix) in registry.matrices().iter().filter(|(_, matrix)| matrix.inputs % LANES == 0) {
        let rows = transposed[matrix.span()].chunks_exact_mut(matrix.inputs).take(matrix.outputs);
        for (column, row) in rows.enumerate() {
            for (to, from) in
                row.iter_mut().zip(weights[matrix.span()].chunks_exact(matrix.width()))
            {
                *to = from[column];
            }
        }
    }
}

/// What every layer of one backward pass needs.
pub struct Backward<'a, S> {
    pub pass: Pass<'a, S>,
    /// From [`transpose`].
    pub transposed: &'a [f32],
    /// The gradient of the weights.
    pub gradient: &'a mut [f32],
    /// Room for the widest hidden layer of an [`Mlp`].
    pub scratch: &'a mut Aligned<f32>,
}

/// An input of a layer, and its gradient where that is wanted.
pub type Input<'a> = (&'a [f32], Option<&'a mut [f32]>);

/// For a layer without a side input.
pub const NO_SIDE: Input = (&[], None);

#[inline(always)]
fn matrix<S: Simd>(
    pass: Pass<S>,
    transposed: &[f32],
    gradient: &mut [f32],
    matrix: Matrix,
    input: Input,
    pull: &[f32],
) {
    let (simd, width) = (pass.simd, matrix.width());
    let inputs = matrix.input(input.0, pass.rows).transposed();
    product(simd, inputs, pull, width, Start::Output, &mut gradient[matrix.span()]);
    let Some(to_input) = input.1 else { return };
    if matrix.inputs > 1 {
        let pulls =
            Strided { values: pull, rows: (pass.rows, width), columns: (matrix.outputs, 1) };
        return product(
            simd,
            pulls,
            &transposed[matrix.span()],
            matrix.inputs,
            Start::Output,
            to_input,
        );
    }
    for (to_input, pull) in to_input[..pass.rows].iter_mut().zip(pull.chunks_exact(width)) {
        let mut sum = Vector::splat(simd, 0.0);
        for (pull, weight) in pull
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(pass.weights[matrix.span()].as_chunks::<LANES>().0)
        {
            sum = load(simd, pull).mul_add(load(simd, weight), sum);
        }
        *to_input += sum.reduce_sum();
    }
}

#[fearless_simd_macros::simd]
fn dense<S: Simd>(
    _: S,
    pass: Pass<S>,
    transposed: &[f32],
    gradient: &mut [f32],
    layer: &Dense,
    inputs: [Input; 2],
    pull: &[f32],
) {
    let [input, side_input] = inputs;
    matrix(pass, transposed, gradient, layer.weight, input, pull);
    if let Some(side) = layer.side {
        matrix(pass, transposed, gradient, side, side_input, pull);
    }
    let ones = Strided { values: &[1.0], rows: (1, 0), columns: (pass.rows, 0) };
    product(
        pass.simd,
        ones,
        pull,
        layer.bias.width(),
        Start::Output,
        &mut gradient[layer.bias.span()],
    );
}

/// Takes `pull` from the output of a GELU to its input.
#[inline(always)]
pub fn gelu(activated: &Activated, pull: &mut [f32]) {
    for (pull, slope) in pull.iter_mut().zip(activated.slopes.iter()) {
        *pull *= slope;
    }
}

impl<S: Simd> Backward<'_, S> {
    /// `pull` is the gradient of the output, with zeros for padding.
    #[inline(always)]
    pub fn dense(&mut self, layer: &Dense, inputs: [Input; 2], pull: &[f32]) {
        dense(self.pass.simd, self.pass, self.transposed, self.gradient, layer, inputs, pull);
    }

    #[inline(always)]
    pub fn mlp(&mut self, layers: &Mlp, inputs: [Input; 2], space: &MlpSpace, pull: &[f32]) {
        let Self { pass, transposed, .. } = *self;
        let to_hidden = &mut self.scratch[..pass.rows * layers.first.bias.width()];
        to_hidden.fill(0.0);
        let hidden = [(&space.hidden.values[..], Some(&mut *to_hidden)), NO_SIDE];
        dense(pass.simd, pass, transposed, self.gradient, &layers.second, hidden, pull);
        gelu(&space.hidden, to_hidden);
        dense(pass.simd, pass, transposed, self.gradient, &layers.first, inputs, to_hidden);
    }

    #[inline(always)]
    pub fn waves(&mut self, waves: &Waves, (input, mut to_input): Input, pull: &[f32]) {
        let (frequency, phase) = waves.frequency_and_phase(self.pass);
        let mut to_frequency = Vector::splat(self.pass.simd, 0.0);
        let mut to_phase = to_frequency;
        for (row, (&x, pull)) in
            input[..self.pass.rows].iter().zip(pull.as_chunks::<LANES>().0).enumerate()
        {
            let to_turns = math::sin_turns(frequency.mul_add(x, phase + 0.25))
                * (load(self.pass.simd, pull) * TAU);
            to_frequency = to_turns.mul_add(x, to_frequency);
            to_phase += to_turns;
            if let Some(to_input) = &mut to_input {
                to_input[row] += (to_turns * frequency).reduce_sum();
            }
        }
        add_to(to_frequency, &mut self.gradient[waves.0.weight.span()]);
        add_to(to_phase, &mut self.gradient[waves.0.bias.span()]);
    }
}
