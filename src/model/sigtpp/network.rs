//! The layers of a SigTPP model, and the forward pass of each stage of a step.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::decoder::{Decoding, GapDecoder};
use super::rows::{Noise, Rows};
use super::spec::{END_GAP, Spec};
use crate::Result;
use crate::memory::Aligned;
use crate::model::layers::{Dense, Matrix, Mlp, MlpSpace, Pass, Registry, Waves, block};
use crate::simd::math::{self, LANES, Vector, add_to, load, store};

/// Where each layer's weights stand. The weights themselves are one list, kept apart.
#[derive(Clone, Debug)]
pub struct Network {
    /// The settings.
    pub spec: Spec,
    /// The names and places of all weights.
    pub registry: Registry,
    /// The first hidden state, and the first memory.
    pub start: Matrix,
    /// Features of the scaled gap.
    pub gap_waves: Waves,
    /// The LSTM's gates i, f, g and o, from the state and the gap's features.
    pub gates: Dense,
    /// Present with two marks or more.
    pub marks: Option<MarkLayers>,
    /// The next gap, and the log odds of a tie and of the end.
    pub decoder: GapDecoder,
    /// What each position adds to the log odds of the end.
    pub end_table: Matrix,
}

/// The layers that deal with marks.
#[derive(Clone, Copy, Debug)]
pub struct MarkLayers {
    /// The logits of the mark, from the state and the features of the mark's own gap.
    pub head: Mlp,
    /// What each mark adds to the gates.
    pub gates: Matrix,
}

/// The activations of one step.
pub struct Activations {
    /// The decoder's.
    pub decoding: Decoding,
    /// The scaled gap.
    pub z: Aligned<f32>,
    /// Its features.
    pub gap_waves: Aligned<f32>,
    /// The mark head's.
    pub marks: Option<MarkSpace>,
    /// The gates, after their sigmoid or tanh.
    pub gates: Aligned<f32>,
    /// The tanh of the new memory.
    pub squashed: Aligned<f32>,
}

/// The mark head's activations.
pub struct MarkSpace {
    /// Its output ends as weights that are proportional to the chances of the marks.
    pub head: MlpSpace,
    /// The sum of each row's weights.
    pub totals: Aligned<f32>,
}

impl Network {
    /// Lays out the layers that `spec` asks for.
    pub fn new(spec: Spec) -> Result<Self> {
        spec.validate()?;
        let (size, classes) = (spec.hidden, spec.classes());
        let mut registry = Registry::default();
        Ok(Self {
            start: registry.matrix("start", 2, size),
            gap_waves: registry.waves("gap_waves"),
            gates: registry.dense("gates", size, Some(Waves::WIDTH), 4 * size),
            marks: (classes > 1).then(|| MarkLayers {
                head: registry.mlp("mark_head", size, Some(Waves::WIDTH), size, classes),
                gates: registry.matrix("gates.marks", classes, 4 * size),
            }),
            decoder: GapDecoder::new(&spec, &mut registry),
            end_table: registry.matrix("end_table", 1, spec.max_events),
            registry,
            spec,
        })
    }

    /// Room for the activations of a step.
    pub fn activations(&self) -> Result<Activations> {
        let marks =
            |layers: MarkLayers| Ok(MarkSpace { head: layers.head.space()?, totals: block(1)? });
        Ok(Activations {
            decoding: self.decoder.space()?,
            z: block(1)?,
            gap_waves: block(Waves::WIDTH)?,
            marks: self.marks.map(marks).transpose()?,
            gates: block(4 * self.spec.hidden)?,
            squashed: block(self.spec.hidden)?,
        })
    }

    /// Draws the gap and the mark of each row, and takes them into its state.
    #[simd]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        weights: &[f32],
        rows: &mut Rows,
        space: &mut Activations,
    ) {
        let pass = Pass { simd, weights, rows: rows.len };
        self.decode(pass, rows, &mut space.decoding);
        self.draw_gaps(pass, rows, &mut space.decoding);
        self.take_gaps(pass, rows, space);
    }

    /// Draws a mark for each row's gap, and takes both into its state.
    #[inline(always)]
    pub fn take_gaps<S: Simd>(&self, pass: Pass<S>, rows: &mut Rows, space: &mut Activations) {
        self.embed(pass, rows, space);
        self.weigh_marks(pass, rows, space);
        self.choose_marks(pass, rows, space);
        self.advance(pass, rows, space);
    }

    /// Works out the law of each row's next gap.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, pass: Pass<S>, rows: &Rows, decoding: &mut Decoding) {
        self.decoder.forward(pass, rows, decoding);
        let table = &pass.weights[self.end_table.span()][..self.spec.max_events];
        for (odds, &position) in decoding.end_odds[..pass.rows].iter_mut().zip(&rows.position) {
            *odds += table[(position as usize).min(table.len() - 1)];
        }
    }

    /// Draws each row's gap, after [`Self::decode`]. The end, or else a tie, overrules the decoder.
    #[inline(always)]
    pub(super) fn draw_gaps<S: Simd>(
        &self,
        pass: Pass<S>,
        rows: &mut Rows,
        decoding: &mut Decoding,
    ) {
        self.decoder.draw(pass, &rows.noise[Noise::Gap as usize], decoding);
        let simd = pass.simd;
        for at in (0..pass.rows).step_by(LANES) {
            let mut gap = load(simd, &decoding.gap[at..]);
            for (noise, odds, instead) in
                [(Noise::Tie, &decoding.tie_odds, 0.0), (Noise::End, &decoding.end_odds, END_GAP)]
            {
                let happens = load(simd, &rows.noise[noise as usize][at..])
                    .simd_lt(math::sigmoid(load(simd, &odds[at..])));
                gap = happens.select(Vector::splat(simd, instead), gap);
            }
            store(gap, &mut rows.gap[at..]);
        }
    }

    /// Works out the features of each row's gap.
    #[inline(always)]
    pub fn embed<S: Simd>(&self, pass: Pass<S>, rows: &Rows, space: &mut Activations) {
        let scale = self.spec.scale;
        for at in (0..pass.rows).step_by(LANES) {
            store(scale.z_of_lanes(load(pass.simd, &rows.gap[at..])), &mut space.z[at..]);
        }
        self.gap_waves.forward(pass, &space.z, &mut space.gap_waves);
    }

    /// Works out the law of each row's mark, after [`Self::embed`].
    #[inline(always)]
    pub fn weigh_marks<S: Simd>(&self, pass: Pass<S>, rows: &Rows, space: &mut Activations) {
        let (Some(layers), Some(marks)) = (&self.marks, &mut space.marks) else { return };
        layers.head.forward(pass, [&rows.hidden, &space.gap_waves], &mut marks.head);
        let (simd, width) = (pass.simd, layers.head.second.bias.width());
        let zero = Vector::splat(simd, 0.0);
        let is_mark = Vector::from_fn(simd, |lane| (width - LANES + lane) as f32)
            .simd_lt(self.spec.classes() as f32);
        for (logits, total) in
            marks.head.out.chunks_exact_mut(width).zip(&mut marks.totals[..pass.rows])
        {
            let (whole, last) = logits.split_at_mut(width - LANES);
            let mut top = is_mark.select(load(simd, last), Vector::splat(simd, f32::MIN));
            for logits in whole.as_chunks::<LANES>().0 {
                top = top.max(load(simd, logits));
            }
            let top = top.reduce_max();
            let mut sum = is_mark.select(math::exp(load(simd, last) - top), zero);
            store(sum, last);
            for logits in whole.as_chunks_mut::<LANES>().0 {
                let weights = math::exp(load(simd, logits) - top);
                store(weights, logits);
                sum += weights;
            }
            *total = sum.reduce_sum();
        }
    }

    /// The mark is the number of running sums of the chances that stay under the noise.
    #[inline(always)]
    pub(super) fn choose_marks<S: Simd>(
        &self,
        pass: Pass<S>,
        rows: &mut Rows,
        space: &Activations,
    ) {
        let Some(marks) = &space.marks else { return };
        let classes = self.spec.classes();
        let weights = marks.head.out.chunks_exact(classes.next_multiple_of(LANES));
        for (row, weights) in weights.take(pass.rows).enumerate() {
            let (mut left, mut mark) =
                (rows.noise[Noise::Mark as usize][row] * marks.totals[row], 0);
            for weights in weights.as_chunks::<LANES>().0 {
                let sums = math::running_sum(load(pass.simd, weights));
                mark += sums.simd_lt(left).to_bitmask().count_ones();
                left -= sums[LANES - 1];
            }
            rows.mark[row] = mark.min(classes as u32 - 1);
        }
    }

    /// Takes each row's gap and mark into its state, after [`Self::embed`].
    #[inline(always)]
    pub fn advance<S: Simd>(&self, pass: Pass<S>, rows: &mut Rows, space: &mut Activations) {
        self.open_gates(pass, rows, space);
        let (simd, size) = (pass.simd, self.spec.hidden);
        let (hidden, cell, squashed) =
            (&mut rows.hidden[..], &mut rows.cell[..], &space.squashed[..]);
        for (row, gates) in space.gates.chunks_exact(4 * size).take(pass.rows).enumerate() {
            for unit in (0..size).step_by(LANES) {
                let at = row * size + unit;
                store(new_cell(simd, &gates[unit..], size, &cell[at..]), &mut cell[at..]);
                store(
                    load(simd, &gates[3 * size + unit..]) * load(simd, &squashed[at..]),
                    &mut hidden[at..],
                );
            }
        }
    }

    /// The activations of [`Self::advance`], with the state left as it is.
    #[inline(always)]
    pub fn open_gates<S: Simd>(&self, pass: Pass<S>, rows: &Rows, space: &mut Activations) {
        let (simd, size) = (pass.simd, self.spec.hidden);
        self.gates.forward(pass, [&rows.hidden, &space.gap_waves], &mut space.gates);
        let gates = &mut space.gates[..pass.rows * 4 * size];
        for (gates, &mark) in gates.chunks_exact_mut(4 * size).zip(&rows.mark) {
            if let Some(layers) = &self.marks {
                let own = &pass.weights[layers.gates.row(mark as usize)];
                for (gates, own) in
                    gates.as_chunks_mut::<LANES>().0.iter_mut().zip(own.as_chunks::<LANES>().0)
                {
                    add_to(load(simd, own), gates);
                }
            }
            for unit in (0..size).step_by(LANES) {
                for gate in [0, 1, 3] {
                    let gate = &mut gates[gate * size + unit..];
                    store(math::sigmoid(load(simd, gate)), gate);
                }
                let candidate = &mut gates[2 * size + unit..];
                store(math::tanh(load(simd, candidate)), candidate);
            }
        }
        let (cell, squashed) = (&rows.cell[..], &mut space.squashed[..]);
        for (row, gates) in gates.chunks_exact(4 * size).enumerate() {
            for unit in (0..size).step_by(LANES) {
                let at = row * size + unit;
                store(
                    math::tanh(new_cell(simd, &gates[unit..], size, &cell[at..])),
                    &mut squashed[at..],
                );
            }
        }
    }
}

#[inline(always)]
fn new_cell<S: Simd>(simd: S, gates: &[f32], size: usize, cell: &[f32]) -> Vector<S> {
    let written = load(simd, gates) * load(simd, &gates[2 * size..]);
    load(simd, &gates[size..]).mul_add(load(simd, cell), written)
}
