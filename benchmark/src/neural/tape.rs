//! Reverse-mode differentiation of small layers, over the rows of one round.
//!
//! A value has a row for each sequence, and a width of 1 or of whole vectors.

use cadlag::dispatch;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Activated, Dense, Mlp, Pass, block};
use cadlag::simd::math::LANES;
use cadlag_trainer::sigtpp::group::Model;
use cadlag_trainer::training::backward::{Backward, NO_SIDE};

const SMALL: &str = "a block of activations is small";

#[derive(Clone, Copy)]
pub struct Value(usize);

#[derive(Clone, Copy)]
enum Origin {
    Constant,
    /// Its pull is wanted.
    Input,
    /// With whether the layer learns.
    Dense(Dense, Value, bool),
    /// Entry by entry, with the slopes kept beside the values.
    Map(Value),
    Sum([Value; 2], f32),
}

struct Node {
    origin: Origin,
    width: usize,
    own: Activated,
    pulls: Aligned<f32>,
}

pub struct Tape<'a> {
    model: Model<'a>,
    rows: usize,
    /// The first `len` are in use. The rest keep their memory.
    nodes: Vec<Node>,
    len: usize,
    /// Whether the layers that are run now get a gradient.
    pub learns: bool,
    padded: Aligned<f32>,
    /// Takes the gradient of the layers that do not learn.
    discarded: Vec<f32>,
}

impl<'a> Tape<'a> {
    pub fn new(model: Model<'a>) -> Self {
        let (padded, discarded) = (block(1).expect(SMALL), vec![0.0; model.transposed.len()]);
        Self { model, rows: 0, nodes: Vec::new(), len: 0, learns: true, padded, discarded }
    }

    pub fn begin(&mut self, rows: usize) {
        (self.rows, self.len) = (rows, 0);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Forgets all that came after `value`.
    pub fn rewind(&mut self, value: Value) {
        self.len = value.0 + 1;
    }

    pub fn get(&self, value: Value) -> &[f32] {
        let node = &self.nodes[value.0];
        &node.own.values[..self.rows * node.width]
    }

    /// The gradient of the loss by a value. Losses add to it, between [`Self::clear_pulls`] and [`Self::backward`].
    pub fn pulls(&mut self, value: Value) -> &mut [f32] {
        let node = &mut self.nodes[value.0];
        &mut node.pulls[..self.rows * node.width]
    }

    /// Adds a node, and hands it to `fill` with the earlier ones.
    fn push(
        &mut self,
        origin: Origin,
        width: usize,
        fill: impl FnOnce(&[Node], &mut Activated, usize),
    ) -> Value {
        let fresh = || Node {
            origin,
            width,
            own: Activated::new(width).expect(SMALL),
            pulls: block(width).expect(SMALL),
        };
        match self.nodes.get_mut(self.len) {
            Some(node) if node.width == width => node.origin = origin,
            Some(node) => *node = fresh(),
            None => self.nodes.push(fresh()),
        }
        let (earlier, rest) = self.nodes.split_at_mut(self.len);
        fill(earlier, &mut rest[0].own, self.rows * width);
        self.len += 1;
        Value(self.len - 1)
    }

    /// A value from the number of each entry.
    pub fn constant(&mut self, width: usize, mut entry: impl FnMut(usize) -> f32) -> Value {
        self.push(Origin::Constant, width, |_, own, len| {
            own.values[..len].iter_mut().enumerate().for_each(|(at, value)| *value = entry(at));
        })
    }

    pub fn input(&mut self, width: usize, values: &[f32]) -> Value {
        self.push(Origin::Input, width, |_, own, len| {
            own.values[..len].copy_from_slice(&values[..len])
        })
    }

    /// A copy that passes no gradient on.
    pub fn detach(&mut self, value: Value) -> Value {
        self.push(Origin::Constant, self.nodes[value.0].width, |nodes, own, len| {
            own.values[..len].copy_from_slice(&nodes[value.0].own.values[..len]);
        })
    }

    /// `function` takes the number of an entry and its value, and gives the result and the slope.
    pub fn map(
        &mut self,
        input: Value,
        mut function: impl FnMut(usize, f32) -> (f32, f32),
    ) -> Value {
        self.push(Origin::Map(input), self.nodes[input.0].width, |nodes, own, len| {
            let results = own.values.iter_mut().zip(own.slopes.iter_mut());
            for (at, (&given, (value, slope))) in
                nodes[input.0].own.values[..len].iter().zip(results).enumerate()
            {
                (*value, *slope) = function(at, given);
            }
        })
    }

    pub fn gelu(&mut self, input: Value) -> Value {
        let level = self.model.level;
        self.push(Origin::Map(input), self.nodes[input.0].width, |nodes, own, len| {
            own.values[..len].copy_from_slice(&nodes[input.0].own.values[..len]);
            dispatch!(level, simd => own.activate(simd, len));
        })
    }

    /// `(a + b) × scale`.
    pub fn sum(&mut self, a: Value, b: Value, scale: f32) -> Value {
        self.push(Origin::Sum([a, b], scale), self.nodes[a.0].width, |nodes, own, len| {
            let parts = nodes[a.0].own.values.iter().zip(nodes[b.0].own.values.iter());
            own.values[..len]
                .iter_mut()
                .zip(parts)
                .for_each(|(sum, (a, b))| *sum = (a + b) * scale);
        })
    }

    pub fn dense(&mut self, layer: &Dense, input: Value) -> Value {
        let (Model { level, weights, .. }, rows, width) =
            (self.model, self.rows, layer.bias.outputs);
        self.push(Origin::Dense(*layer, input, self.learns), width, |nodes, own, _| {
            let (inputs, out) = ([&nodes[input.0].own.values[..], &[]], &mut own.values[..]);
            dispatch!(level, simd => layer.forward(Pass { simd, weights, rows }, inputs, out));
            if width == 1 {
                (1..rows).for_each(|row| out[row] = out[row * LANES]);
            }
        })
    }

    pub fn mlp(&mut self, layers: &Mlp, input: Value) -> Value {
        self.stack(&[layers.first, layers.second], input)
    }

    /// Layers with a GELU between each two.
    pub fn stack(&mut self, layers: &[Dense], input: Value) -> Value {
        let first = self.dense(&layers[0], input);
        layers[1..].iter().fold(first, |value, layer| {
            let value = self.gelu(value);
            self.dense(layer, value)
        })
    }

    pub fn clear_pulls(&mut self) {
        (0..self.len).for_each(|at| self.pulls(Value(at)).fill(0.0));
    }

    /// Takes the pulls back to the inputs, and adds to the gradient of the weights.
    pub fn backward(&mut self, gradient: &mut [f32]) {
        let (Model { level, weights, transposed, .. }, rows) = (self.model, self.rows);
        let scratch = &mut Aligned::zeros(0).expect(SMALL);
        for at in (0..self.len).rev() {
            let (earlier, rest) = self.nodes.split_at_mut(at);
            let (node, pulls) = (&rest[0], &rest[0].pulls[..rows * rest[0].width]);
            match node.origin {
                Origin::Constant | Origin::Input => {}
                Origin::Map(input) => {
                    let parts = pulls.iter().zip(node.own.slopes.iter());
                    earlier[input.0]
                        .pulls
                        .iter_mut()
                        .zip(parts)
                        .for_each(|(sum, (pull, slope))| *sum += pull * slope);
                }
                Origin::Sum(inputs, scale) => {
                    for input in inputs {
                        earlier[input.0]
                            .pulls
                            .iter_mut()
                            .zip(pulls)
                            .for_each(|(sum, pull)| *sum += pull * scale);
                    }
                }
                Origin::Dense(layer, input, learns) => {
                    let pulls = if node.width == 1 {
                        self.padded
                            .iter_mut()
                            .step_by(LANES)
                            .zip(pulls)
                            .for_each(|(home, pull)| *home = *pull);
                        &self.padded[..]
                    } else {
                        pulls
                    };
                    let Node { origin, own, pulls: to_input, .. } = &mut earlier[input.0];
                    let to_input =
                        (!matches!(origin, Origin::Constant)).then_some(&mut to_input[..]);
                    let gradient = if learns { &mut *gradient } else { &mut self.discarded[..] };
                    dispatch!(level, simd => {
                        let mut back = Backward { pass: Pass { simd, weights, rows }, transposed, gradient, scratch };
                        back.dense(&layer, [(&own.values, to_input), NO_SIDE], pulls);
                    });
                }
            }
        }
    }
}
