//! The backward pass of each stage of a step. A pull is the gradient of the loss by an activation.

use cadlag::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::{ROWS, Waves, block};
use cadlag::model::sigtpp::Network;
use cadlag::model::sigtpp::decoder::{
    CLOCK_LIMIT, Decoding, GapDecoder, Inner, Paper, PaperSpace, Spline, SplineSpace,
};
use cadlag::model::sigtpp::network::Activations;
use cadlag::model::sigtpp::rows::Rows;
use cadlag::model::sigtpp::spec::{BINS, END_GAP, LONGEST_GAP};
use cadlag::simd::math::{self, LANES, Vector, add_to, load, store};
use fearless_simd::prelude::*;

use crate::training::backward::{self, Backward, NO_SIDE};

/// The pulls of one step, a row for each of its rows.
pub struct Pulls {
    /// On the state: after the step at first, and before it once [`Self::advance`] has run.
    pub hidden: Aligned<f32>,
    pub cell: Aligned<f32>,
    pub gap_waves: Aligned<f32>,
    pub z: Aligned<f32>,
    /// On the drawn gap.
    pub gap: Aligned<f32>,
    pub clock: Aligned<f32>,
    pub tie_odds: Aligned<f32>,
    pub end_odds: Aligned<f32>,
    /// On the spline's outputs, or on the sum that the paper's clock and state networks feed.
    pub decoder: Aligned<f32>,
    /// On the gates, and later on whatever a stage needs room for.
    wide: Aligned<f32>,
    narrow: Aligned<f32>,
}

impl Pulls {
    pub fn new(size: usize) -> Result<Self> {
        Ok(Self {
            hidden: block(size)?,
            cell: block(size)?,
            gap_waves: block(Waves::WIDTH)?,
            z: block(1)?,
            gap: block(1)?,
            clock: block(1)?,
            tie_odds: block(1)?,
            end_odds: block(1)?,
            decoder: block(size.max(BINS))?,
            wide: block(4 * size)?,
            narrow: block(LANES)?,
        })
    }

    /// Zeroes all but the pulls on the state.
    #[inline(always)]
    pub fn clear(&mut self, rows: usize, size: usize) {
        for column in
            [&mut self.z, &mut self.gap, &mut self.clock, &mut self.tie_odds, &mut self.end_odds]
        {
            column[..rows.next_multiple_of(LANES)].fill(0.0);
        }
        self.gap_waves[..rows * Waves::WIDTH].fill(0.0);
        self.decoder[..rows * size.max(BINS + 2)].fill(0.0);
    }

    /// Back through the LSTM, after [`Network::open_gates`].
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        back: &mut Backward<S>,
        network: &Network,
        rows: &Rows,
        space: &Activations,
    ) {
        let (simd, size) = (back.pass.simd, network.spec.hidden);
        let (to_hidden, to_cell) = (&mut self.hidden[..rows.len * size], &mut self.cell[..]);
        let (cell, squashed) = (&rows.cell[..], &space.squashed[..]);
        let all_gates =
            space.gates.chunks_exact(4 * size).zip(self.wide.chunks_exact_mut(4 * size));
        for (row, (gates, to_gates)) in all_gates.take(rows.len).enumerate() {
            for unit in (0..size).step_by(LANES) {
                let at = row * size + unit;
                let (input, forget) =
                    (load(simd, &gates[unit..]), load(simd, &gates[size + unit..]));
                let (candidate, output) =
                    (load(simd, &gates[2 * size + unit..]), load(simd, &gates[3 * size + unit..]));
                let (squashed, to_output) =
                    (load(simd, &squashed[at..]), load(simd, &to_hidden[at..]) * output);
                let to_new = to_output
                    .mul_add((-squashed).mul_add(squashed, 1.0), load(simd, &to_cell[at..]));
                let (to_old, to_candidate) = (to_new * forget, to_new * input);
                store(to_candidate * candidate * (-input + 1.0), &mut to_gates[unit..]);
                store(
                    to_old * load(simd, &cell[at..]) * (-forget + 1.0),
                    &mut to_gates[size + unit..],
                );
                store(
                    to_candidate * (-candidate).mul_add(candidate, 1.0),
                    &mut to_gates[2 * size + unit..],
                );
                store(to_output * squashed * (-output + 1.0), &mut to_gates[3 * size + unit..]);
                store(to_old, &mut to_cell[at..]);
                store(Vector::splat(simd, 0.0), &mut to_hidden[at..]);
            }
            if let Some(marks) = &network.marks {
                let own = &mut back.gradient[marks.gates.row(rows.mark[row] as usize)];
                for (own, pull) in
                    own.as_chunks_mut::<LANES>().0.iter_mut().zip(to_gates.as_chunks::<LANES>().0)
                {
                    add_to(load(simd, pull), own);
                }
            }
        }
        let inputs = [
            (&rows.hidden[..], Some(to_hidden)),
            (&space.gap_waves[..], Some(&mut self.gap_waves[..])),
        ];
        back.dense(&network.gates, inputs, &self.wide);
    }

    /// A tie or an end is a jump, which no path sees. So each choice that a row made becomes less
    /// likely by the blame of its sequence: the score-function gradient.
    #[inline(always)]
    pub fn switches<S: Simd>(&mut self, simd: S, rows: &Rows, decoding: &Decoding, blames: &[f64]) {
        let (zero, mut own) = (Vector::splat(simd, 0.0), [0.0; ROWS]);
        for (own, &sequence) in own.iter_mut().zip(&rows.sequence[..rows.len]) {
            *own = blames[sequence as usize] as f32;
        }
        for at in (0..rows.len).step_by(LANES) {
            let (gap, blame) = (load(simd, &rows.gap[at..]), load(simd, &own[at..]));
            let (is_end, is_tie) = (gap.simd_eq(END_GAP), gap.simd_eq(0.0));
            let end = math::sigmoid(load(simd, &decoding.end_odds[at..]));
            let tie = math::sigmoid(load(simd, &decoding.tie_odds[at..]));
            store(is_end.select(blame, zero) - blame * end, &mut self.end_odds[at..]);
            let to_tie = is_tie.select(blame, zero) - blame * tie;
            store(is_end.select(zero, to_tie), &mut self.tie_odds[at..]);
        }
    }

    /// Back from the drawn gap, after [`GapDecoder::draw`].
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        back: &mut Backward<S>,
        network: &Network,
        decoding: &Decoding,
    ) {
        match (&network.decoder, &decoding.inner) {
            (GapDecoder::Spline(spline), Inner::Spline(space)) => {
                self.draw_spline(back, spline, space)
            }
            (GapDecoder::Paper(paper), Inner::Paper(space)) => {
                self.draw_paper(back, paper, space, &decoding.gap)
            }
            _ => unreachable!("the space is the decoder's own"),
        }
    }

    /// More hazard in the covered bins shortens the gap, at the slope of the bin where it ends.
    #[inline(always)]
    fn draw_spline<S: Simd>(&mut self, back: &Backward<S>, spline: &Spline, space: &SplineSpace) {
        let simd = back.pass.simd;
        let zero = Vector::splat(simd, 0.0);
        let rows = space.hazards.as_chunks::<{ 2 * LANES }>().0.iter().zip(space.reach.iter());
        let pulls =
            self.gap[..back.pass.rows].iter().zip(self.decoder.as_chunks_mut::<{ 2 * LANES }>().0);
        let bins = Vector::from_fn(simd, |lane| lane as f32);
        for ((hazards, reach), (&pull, to_logs)) in rows.zip(pulls) {
            let (mut slope, mut spent) = (zero, [zero; 2]);
            for (half, spent) in spent.iter_mut().enumerate() {
                let hazards = load(simd, &hazards[half * LANES..]);
                let covered = (-bins + (reach - (half * LANES) as f32)).max(0.0).min(1.0);
                let is_last = covered.simd_gt(0.0) & covered.simd_lt(1.0);
                slope += is_last.select(load(simd, &spline.widths[half * LANES..]) / hazards, zero);
                *spent = hazards * covered;
            }
            let scale = -pull * slope.reduce_sum();
            add_to(spent[0] * scale, to_logs);
            add_to(spent[1] * scale, &mut to_logs[LANES..]);
        }
    }

    #[inline(always)]
    fn draw_paper<S: Simd>(
        &mut self,
        back: &mut Backward<S>,
        paper: &Paper,
        space: &PaperSpace,
        gaps: &[f32],
    ) {
        let rows = back.pass.rows;
        self.narrow[..rows * LANES].fill(0.0);
        for ((to_out, &gap), pull) in self
            .narrow
            .as_chunks_mut::<LANES>()
            .0
            .iter_mut()
            .zip(&gaps[..rows])
            .zip(self.gap.iter())
        {
            let is_free = gap > paper.scale.shortest && gap < LONGEST_GAP;
            to_out[0] = if is_free { pull * gap * paper.scale.deviation } else { 0.0 };
        }
        let to_mixed = &mut self.wide[..rows * paper.out.first.weight.inputs];
        to_mixed.fill(0.0);
        back.mlp(
            &paper.out,
            [(&space.mixed.values, Some(to_mixed)), NO_SIDE],
            &space.out,
            &self.narrow,
        );
        backward::gelu(&space.mixed, to_mixed);
        for (pull, sum) in to_mixed.iter_mut().zip(self.decoder.iter_mut()) {
            *pull *= 0.5;
            *sum += *pull;
        }
        back.mlp(&paper.noise, [(&space.log_variate, None), NO_SIDE], &space.noise, to_mixed);
    }

    /// Back from the law of the gap to the state and the clock, after [`Network::decode`].
    #[inline(always)]
    pub fn decode<S: Simd>(
        &mut self,
        back: &mut Backward<S>,
        network: &Network,
        rows: &Rows,
        decoding: &Decoding,
    ) {
        let position = (rows.position[0] as usize).min(network.spec.max_events - 1);
        back.gradient[network.end_table.span()][position] +=
            self.end_odds[..rows.len].iter().sum::<f32>();
        let odds = self.tie_odds[..rows.len].iter().zip(self.end_odds.iter());
        let narrow = &mut self.narrow[..rows.len * LANES];
        narrow.fill(0.0);
        match (&network.decoder, &decoding.inner) {
            (GapDecoder::Spline(spline), Inner::Spline(space)) => {
                for (to_out, (&tie, &end)) in
                    self.decoder.as_chunks_mut::<{ 2 * LANES }>().0.iter_mut().zip(odds)
                {
                    to_out[BINS..].copy_from_slice(&[tie, end]);
                }
                let inputs = [
                    (&rows.hidden[..], Some(&mut self.hidden[..])),
                    (&space.clock_waves[..], Some(&mut *narrow)),
                ];
                back.mlp(&spline.head, inputs, &space.head, &self.decoder);
                back.waves(&spline.clock_waves, (&rows.clock, Some(&mut self.clock)), narrow);
            }
            (GapDecoder::Paper(paper), Inner::Paper(space)) => {
                for (to_out, (&tie, &end)) in narrow.as_chunks_mut::<LANES>().0.iter_mut().zip(odds)
                {
                    to_out[..2].copy_from_slice(&[tie, end]);
                }
                back.dense(
                    &paper.switches,
                    [(&rows.hidden, Some(&mut self.hidden)), NO_SIDE],
                    narrow,
                );
                back.mlp(
                    &paper.state,
                    [(&rows.hidden, Some(&mut self.hidden)), NO_SIDE],
                    &space.state,
                    &self.decoder,
                );
                back.mlp(
                    &paper.clock,
                    [(&space.scaled_clock, Some(&mut self.clock)), NO_SIDE],
                    &space.clock,
                    &self.decoder,
                );
                for (pull, &scaled) in
                    self.clock[..rows.len].iter_mut().zip(space.scaled_clock.iter())
                {
                    *pull = if scaled < CLOCK_LIMIT { *pull / paper.clock_scale.1 } else { 0.0 };
                }
            }
            _ => unreachable!("the space is the decoder's own"),
        }
    }
}
