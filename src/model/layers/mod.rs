//! Small layers over one flat list of weights, and their forward passes.
//!
//! Activations are row-major, a row for each sequence, padded to whole vectors with zeros. A single
//! number for each row is a plain list.

mod correlate;
mod product;

use std::ops::Range;

pub use correlate::{Rows, correlate};
use fearless_simd::Simd;
use fearless_simd_macros::simd;
pub use product::{Start, Strided, product, sliding_product};

use crate::Result;
use crate::memory::Aligned;
use crate::simd::math::{self, LANES, load, store};

/// The most rows that a layer takes at once. Their activations stay in the nearest cache.
pub const ROWS: usize = 32;

/// Room for [`ROWS`] rows of `width` activations.
pub fn block(width: usize) -> Result<Aligned<f32>> {
    Aligned::zeros(ROWS * width.next_multiple_of(LANES))
}

/// A matrix within the weights, `[inputs, outputs]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix {
    /// Its place in [`Registry::matrices`].
    pub id: usize,
    /// The rows.
    pub inputs: usize,
    /// The columns that are not padding.
    pub outputs: usize,
    offset: usize,
}

impl Matrix {
    /// The length of a row with its padding.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.outputs.next_multiple_of(LANES)
    }

    /// Where it stands in the weights.
    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.inputs * self.width()
    }

    /// Where a row stands, with its padding.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Range<usize> {
        self.offset + row * self.width()..self.offset + (row + 1) * self.width()
    }

    /// Where an entry stands.
    #[inline(always)]
    pub fn at(&self, row: usize, column: usize) -> usize {
        self.offset + row * self.width() + column
    }

    /// The matrix as a left factor.
    #[inline(always)]
    pub fn strided<'a>(&self, weights: &'a [f32]) -> Strided<'a> {
        Strided {
            values: &weights[self.span()],
            rows: (self.inputs, self.width()),
            columns: (self.outputs, 1),
        }
    }

    /// Where each entry stands, row by row, without the padding.
    pub fn entries(&self) -> impl Iterator<Item = usize> + use<> {
        let matrix = *self;
        (0..self.inputs).flat_map(move |row| matrix.row(row).take(matrix.outputs))
    }

    /// `rows` rows of input as a left factor.
    #[inline(always)]
    pub fn input<'a>(&self, values: &'a [f32], rows: usize) -> Strided<'a> {
        Strided { values, rows: (rows, self.inputs), columns: (self.inputs, 1) }
    }

    /// Writes `start + input × matrix`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, pass: Pass<S>, input: &[f32], start: Start, out: &mut [f32]) {
        product(
            pass.simd,
            self.input(input, pass.rows),
            &pass.weights[self.span()],
            self.width(),
            start,
            out,
        );
    }
}

/// What every layer of one forward pass needs.
#[derive(Clone, Copy)]
pub struct Pass<'a, S> {
    /// The instruction set.
    pub simd: S,
    /// All weights of the network.
    pub weights: &'a [f32],
    /// The rows in use.
    pub rows: usize,
}

/// Hands out the places of a network's weights, and knows their names.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    matrices: Vec<(String, Matrix)>,
}

impl Registry {
    /// Every matrix, with its name in the model file.
    pub fn matrices(&self) -> &[(String, Matrix)] {
        &self.matrices
    }

    /// The length of the list of weights.
    pub fn size(&self) -> usize {
        self.matrices.last().map_or(0, |(_, matrix)| matrix.span().end)
    }

    /// Adds a matrix.
    pub fn matrix(&mut self, name: &str, inputs: usize, outputs: usize) -> Matrix {
        let matrix = Matrix { id: self.matrices.len(), inputs, outputs, offset: self.size() };
        self.matrices.push((name.into(), matrix));
        matrix
    }

    /// Adds a layer with an optional second input of width `side`.
    pub fn dense(
        &mut self,
        name: &str,
        inputs: usize,
        side: Option<usize>,
        outputs: usize,
    ) -> Dense {
        Dense {
            weight: self.matrix(&format!("{name}.weight"), inputs, outputs),
            side: side.map(|side| self.matrix(&format!("{name}.side"), side, outputs)),
            bias: self.matrix(&format!("{name}.bias"), 1, outputs),
        }
    }

    /// Adds two layers with a GELU between them.
    pub fn mlp(
        &mut self,
        name: &str,
        inputs: usize,
        side: Option<usize>,
        width: usize,
        outputs: usize,
    ) -> Mlp {
        Mlp {
            first: self.dense(&format!("{name}.first"), inputs, side, width),
            second: self.dense(&format!("{name}.second"), width, None, outputs),
        }
    }

    /// Adds sines of one number.
    pub fn waves(&mut self, name: &str) -> Waves {
        Waves(self.dense(name, 1, None, Waves::WIDTH))
    }
}

/// `input × weight + side input × side + bias`.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    /// The matrix of the input.
    pub weight: Matrix,
    /// The matrix of the second input.
    pub side: Option<Matrix>,
    /// One row.
    pub bias: Matrix,
}

impl Dense {
    /// `inputs` holds the input and the side input, which may be empty.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, pass: Pass<S>, inputs: [&[f32]; 2], out: &mut [f32]) {
        self.weight.apply(pass, inputs[0], Start::Bias(&pass.weights[self.bias.span()]), out);
        if let Some(side) = self.side {
            side.apply(pass, inputs[1], Start::Output, out);
        }
    }
}

/// The output of a GELU, and its slope for the backward pass.
pub struct Activated {
    /// The input, until [`Self::activate`] makes it the output.
    pub values: Aligned<f32>,
    /// The slope at the input.
    pub slopes: Aligned<f32>,
}

impl Activated {
    /// Room for rows of `width`.
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { values: block(width)?, slopes: block(width)? })
    }

    /// Applies the GELU to the first `len` values.
    #[simd]
    pub fn activate<S: Simd>(&mut self, simd: S, len: usize) {
        for (values, slopes) in self.values[..len]
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(self.slopes.as_chunks_mut::<LANES>().0)
        {
            let (value, slope) = math::gelu(load(simd, values));
            store(value, values);
            store(slope, slopes);
        }
    }
}

/// Two layers with a GELU between them.
#[derive(Clone, Copy, Debug)]
pub struct Mlp {
    /// The layer before the GELU.
    pub first: Dense,
    /// The layer after it.
    pub second: Dense,
}

impl Mlp {
    /// Room for its activations.
    pub fn space(&self) -> Result<MlpSpace> {
        Ok(MlpSpace {
            hidden: Activated::new(self.first.bias.outputs)?,
            out: block(self.second.bias.outputs)?,
        })
    }

    /// Leaves the result in `space.out`.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, pass: Pass<S>, inputs: [&[f32]; 2], space: &mut MlpSpace) {
        self.first.forward(pass, inputs, &mut space.hidden.values);
        space.hidden.activate(pass.simd, pass.rows * self.first.bias.width());
        self.second.forward(pass, [&space.hidden.values, &[]], &mut space.out);
    }
}

/// The activations of an [`Mlp`].
pub struct MlpSpace {
    /// Between the layers.
    pub hidden: Activated,
    /// The result.
    pub out: Aligned<f32>,
}

/// `sin(2π (x × weight + bias))`: features of one number, with learned frequencies and phases.
#[derive(Clone, Copy, Debug)]
pub struct Waves(pub Dense);

impl Waves {
    /// The number of features.
    pub const WIDTH: usize = LANES;

    /// Writes the features of each row's number.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, pass: Pass<S>, input: &[f32], out: &mut [f32]) {
        let (frequency, phase) = self.frequency_and_phase(pass);
        for (&x, out) in input[..pass.rows].iter().zip(out.as_chunks_mut::<LANES>().0) {
            store(math::sin_turns(fearless_simd::SimdFloat::mul_add(frequency, x, phase)), out);
        }
    }

    /// Both in turns.
    #[inline(always)]
    pub fn frequency_and_phase<S: Simd>(
        &self,
        pass: Pass<S>,
    ) -> (math::Vector<S>, math::Vector<S>) {
        let (weight, bias) =
            (&pass.weights[self.0.weight.span()], &pass.weights[self.0.bias.span()]);
        (load(pass.simd, weight), load(pass.simd, bias))
    }
}
