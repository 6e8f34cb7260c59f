//! Up to [`ROWS`] sequences that go through time together, forward and then backward.

use std::ops::Range;

use cadlag::events::Anchor;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Pass, ROWS, block};
use cadlag::model::sigtpp::decoder::{GapDecoder, Inner};
use cadlag::model::sigtpp::network::Activations;
use cadlag::model::sigtpp::rows::{Noise, Rows};
use cadlag::model::sigtpp::spec::END_GAP;
use cadlag::model::sigtpp::{NativeStepper, Network, RollOut};
use cadlag::simd::Level;
use cadlag::simd::math::{LANES, load, store};
use cadlag::{Context, Result, dispatch, random};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::one_step;
use super::pulls::Pulls;
use super::recipe::Detach;
use super::sequences::Example;
use super::signature_loss::GapPaths;
use super::tape::{Recorder, Tape};
use crate::training::backward::Backward;

/// The network at one set of weights.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub level: Level,
    pub network: &'a Network,
    pub weights: &'a [f32],
    pub transposed: &'a [f32],
}

impl<'a> Model<'a> {
    fn start(&self) -> &'a [f32] {
        &self.weights[self.network.start.span()]
    }

    pub fn roll_out(&self, seed: u64, sequences: Range<usize>) -> RollOut<'a> {
        let (first, count) = (sequences.start as u64, sequences.len());
        RollOut { spec: &self.network.spec, start: self.start(), seed, first, count }
    }

    pub(super) fn stepper(&self, space: &'a mut Activations) -> NativeStepper<'a> {
        NativeStepper { network: self.network, weights: self.weights, level: self.level, space }
    }
}

/// Where the gaps' part of a one-step loss comes from.
#[derive(Clone, Copy)]
pub enum Gaps<'a> {
    /// The network's decoder is scored on them.
    Decoded,
    /// They are scored elsewhere, with these pulls on the hidden states of [`Group::rounds`].
    Pulled(&'a [f32]),
    Unscored,
}

/// The parts of a one-step loss.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub gaps: Gaps<'a>,
    pub mark_weight: f32,
}

/// How the pulls on drawn paths reach the weights.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub detach: Detach,
    /// Whether the paths come from [`Group::draw_forced`].
    pub is_forced: bool,
    /// Whether the chances of ties and of the end answer for the paths that they led to.
    pub blames_switches: bool,
}

/// A group's working memory, kept from step to step.
pub struct Group {
    tape: Tape,
    rows: Rows,
    space: Activations,
    pulls: Pulls,
    scratch: Aligned<f32>,
    /// For each sequence, the pulls on its hidden state and memory from the later rounds.
    carried: Aligned<f32>,
    gaps: Vec<Vec<f32>>,
    pub(super) paths: GapPaths,
    pub(super) features: Vec<f64>,
    /// The gradient of the weights from this group.
    pub gradient: Aligned<f32>,
}

impl Group {
    pub fn new(network: &Network) -> Result<Self> {
        let size = network.spec.hidden;
        Ok(Self {
            tape: Tape::default(),
            rows: Rows::new(ROWS, size)?,
            space: network.activations()?,
            pulls: Pulls::new(size)?,
            scratch: block(4 * size)?,
            carried: block(2 * size)?,
            gaps: vec![Vec::new(); ROWS],
            paths: GapPaths::default(),
            features: Vec::new(),
            gradient: Aligned::zeros(network.registry.size())?,
        })
    }

    /// The first `count` of `groups`, of which the missing are made.
    pub fn room<'a>(
        groups: &'a mut Vec<Self>,
        count: usize,
        network: &Network,
    ) -> Result<&'a mut [Self]> {
        while groups.len() < count {
            groups.push(Self::new(network)?);
        }
        Ok(&mut groups[..count])
    }

    /// Draws sequences with the library's sampler, and makes their paths.
    pub(super) fn draw(
        &mut self,
        context: &Context,
        model: Model,
        anchor: Anchor,
        seed: u64,
        sequences: Range<usize>,
    ) -> Result<()> {
        let stepper = model.stepper(&mut self.space);
        self.tape.clear();
        let recorder = &mut Recorder { stepper, tape: &mut self.tape };
        let drawn = model.roll_out(seed, sequences).run(context, recorder)?.finish();
        // The gaps are read from the tape: as differences of times, the shortest would be lost.
        self.gaps.iter_mut().for_each(Vec::clear);
        self.tape.gaps().for_each(|(sequence, gap)| self.gaps[sequence].push(gap));
        let gaps = self
            .gaps
            .iter()
            .zip(drawn.lengths())
            .map(|(gaps, len)| gaps[..len].iter().map(|&gap| gap.into()));
        self.paths.fill(model.network.spec.scale, anchor, gaps);
        Ok(())
    }

    /// Teacher forcing: makes paths from a draw for each gap of real sequences, given the real past.
    pub(super) fn draw_forced(
        &mut self,
        model: Model,
        anchor: Anchor,
        chosen: &[Example],
        seed: u64,
    ) -> Result<()> {
        self.follow(model, chosen, Some(seed))?;
        self.gaps.iter_mut().for_each(Vec::clear);
        for round in 0..self.tape.rounds() {
            self.tape.replay(round, &mut self.rows);
            dispatch!(model.level, simd => self.redraw(simd, model));
            for row in (0..self.rows.len).filter(|&row| self.rows.gap[row] != END_GAP) {
                self.gaps[row].push(self.space.decoding.gap[row]);
            }
        }
        let gaps = self.gaps[..chosen.len()].iter().map(|gaps| {
            gaps.iter().map(|&gap| f64::from(gap)).scan(0.0, |clock, gap| {
                *clock += gap;
                (*clock < 1.0).then_some(gap)
            })
        });
        self.paths.fill(model.network.spec.scale, anchor, gaps);
        Ok(())
    }

    /// Runs the decoder on the rows' noise.
    #[simd]
    fn redraw<S: Simd>(&mut self, simd: S, Model { network, weights, .. }: Model) {
        let (pass, decoding) =
            (Pass { simd, weights, rows: self.rows.len }, &mut self.space.decoding);
        network.decode(pass, &self.rows, decoding);
        network.decoder.draw(pass, &self.rows.noise[Noise::Gap as usize], decoding);
    }

    /// Takes the pulls on the paths back to the weights.
    #[simd]
    pub(super) fn pull_paths<S: Simd>(&mut self, simd: S, model: Model, route: Route) {
        let Model { network, transposed, .. } = model;
        let (scale, mut to_times) = (network.spec.scale, [0f32; ROWS]);
        self.begin_backward();
        for round in (0..self.tape.rounds()).rev() {
            let pass = self.replay(simd, model, round);
            self.redraw(simd, model);
            let Self { rows, space, pulls, .. } = self;
            let back = &mut Backward {
                pass,
                transposed,
                gradient: &mut self.gradient,
                scratch: &mut self.scratch,
            };
            network.open_gates(pass, rows, space);
            pulls.advance(back, network, rows, space);
            let to_own_gaps = (!route.is_forced).then_some(&mut pulls.z[..]);
            back.waves(&network.gap_waves, (&space.z, to_own_gaps), &pulls.gap_waves);
            let gaps = if route.is_forced { &space.decoding.gap } else { &rows.gap };
            for (row, &sequence) in rows.sequence[..rows.len].iter().enumerate() {
                let Some([to_time, to_z]) = self.paths.pull(sequence as usize, round) else {
                    continue;
                };
                let to_times = &mut to_times[sequence as usize];
                if route.detach != Detach::Time {
                    *to_times += to_time as f32;
                }
                if gaps[row] > 0.0 {
                    pulls.gap[row] =
                        *to_times + (pulls.z[row] + to_z as f32) / (scale.deviation * gaps[row]);
                }
            }
            if route.blames_switches {
                pulls.switches(simd, rows, &space.decoding, &self.paths.blames);
            }
            pulls.draw(back, network, &space.decoding);
            pulls.decode(back, network, rows, &space.decoding);
            if route.detach == Detach::Nothing && !route.is_forced {
                for (&sequence, to_clock) in
                    rows.sequence[..rows.len].iter().zip(pulls.clock.iter())
                {
                    to_times[sequence as usize] += to_clock;
                }
            }
            self.carry(simd, network, true);
        }
        self.end_backward(network);
    }

    /// Runs the LSTM over real sequences, which are sorted longest first, on tape. With a seed, each
    /// row gets noise too.
    pub fn follow(&mut self, model: Model, chosen: &[Example], seed: Option<u64>) -> Result<()> {
        let Self { tape, rows, space, .. } = self;
        let sequences: Vec<_> =
            chosen.iter().map(|own| (&own.times[..], &own.classes[..])).collect();
        let mut stream = seed.map(|seed| random::stream(seed, chosen[0].index as u64));
        tape.clear();
        for row in 0..chosen.len() {
            rows.start(row, row as u32, model.start());
        }
        for position in 0..=sequences[0].0.len() {
            rows.observe(&sequences, position, model.network.spec.horizon);
            if let Some(stream) = &mut stream {
                (0..rows.len).for_each(|row| rows.draw_noise(row, stream));
            }
            tape.record(rows, |rows| {
                dispatch!(model.level, simd => take_in(simd, model, rows, space));
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Shows each round in turn, after [`Self::follow`]: the state before a gap, and that gap.
    pub fn rounds(&mut self, mut visit: impl FnMut(&Rows)) {
        for round in 0..self.tape.rounds() {
            self.tape.replay(round, &mut self.rows);
            visit(&self.rows);
        }
    }

    /// The summed one-step loss, after [`Self::follow`]. With `learns`, its gradient too.
    pub fn one_step(&mut self, model: Model, terms: Terms, learns: bool) -> f64 {
        dispatch!(model.level, simd => self.score(simd, model, terms, learns))
    }

    #[simd]
    fn score<S: Simd>(&mut self, simd: S, model: Model, mut terms: Terms, learns: bool) -> f64 {
        let Model { network, transposed, .. } = model;
        self.begin_backward();
        let mut loss = 0.0;
        for round in (0..self.tape.rounds()).rev() {
            let pass = self.replay(simd, model, round);
            let Self { rows, space, pulls, .. } = self;
            let back = &mut Backward {
                pass,
                transposed,
                gradient: &mut self.gradient,
                scratch: &mut self.scratch,
            };
            if learns {
                network.open_gates(pass, rows, space);
                pulls.advance(back, network, rows, space);
            }
            network.weigh_marks(pass, rows, space);
            if let (Some(layers), Some(marks)) = (&network.marks, &mut space.marks) {
                loss +=
                    one_step::marks(simd, network.spec.classes(), terms.mark_weight, rows, marks);
                if learns {
                    let inputs = [
                        (&rows.hidden[..], Some(&mut pulls.hidden[..])),
                        (&space.gap_waves[..], Some(&mut pulls.gap_waves[..])),
                    ];
                    back.mlp(&layers.head, inputs, &marks.head, &marks.head.out);
                }
            }
            match &mut terms.gaps {
                Gaps::Decoded => {
                    network.decode(pass, rows, &mut space.decoding);
                    loss += match (&network.decoder, &space.decoding.inner) {
                        (GapDecoder::Spline(spline), Inner::Spline(inner)) => {
                            one_step::likelihood(simd, spline, inner, &space.decoding, rows, pulls)
                        }
                        _ => {
                            let back = learns.then_some(&mut *back);
                            one_step::crps(pass, network, &mut space.decoding, rows, pulls, back)
                        }
                    };
                    if learns {
                        pulls.decode(back, network, rows, &space.decoding);
                    }
                }
                Gaps::Pulled(left) => {
                    let given;
                    (*left, given) = left.split_at(left.len() - rows.len * network.spec.hidden);
                    pulls.hidden.iter_mut().zip(given).for_each(|(sum, pull)| *sum += pull);
                }
                Gaps::Unscored => {}
            }
            if learns {
                back.waves(&network.gap_waves, (&space.z, None), &pulls.gap_waves);
                self.carry(simd, network, true);
            }
        }
        self.end_backward(network);
        loss
    }

    fn begin_backward(&mut self) {
        self.gradient.fill(0.0);
        self.carried.fill(0.0);
    }

    /// Brings back a round, the features of its gaps, and the pulls on the state that it left.
    #[inline(always)]
    fn replay<'a, S: Simd>(&mut self, simd: S, model: Model<'a>, round: usize) -> Pass<'a, S> {
        self.tape.replay(round, &mut self.rows);
        let pass = Pass { simd, weights: model.weights, rows: self.rows.len };
        model.network.embed(pass, &self.rows, &mut self.space);
        self.pulls.clear(pass.rows, model.network.spec.hidden);
        self.carry(simd, model.network, false);
        pass
    }

    /// Moves the pulls on the state from the rows to their sequences, or the other way.
    #[inline(always)]
    fn carry<S: Simd>(&mut self, simd: S, network: &Network, to_sequences: bool) {
        let size = network.spec.hidden;
        for (half, pulls) in [&mut self.pulls.hidden, &mut self.pulls.cell].into_iter().enumerate()
        {
            for (pulls, &sequence) in
                pulls.chunks_exact_mut(size).zip(&self.rows.sequence[..self.rows.len])
            {
                let carried = &mut self.carried[(2 * sequence as usize + half) * size..][..size];
                let (from, to) = if to_sequences { (pulls, carried) } else { (carried, pulls) };
                for (from, to) in
                    from.as_chunks::<LANES>().0.iter().zip(to.as_chunks_mut::<LANES>().0)
                {
                    store(load(simd, from), to);
                }
            }
        }
    }

    /// What is left of the pulls belongs to the start state.
    fn end_backward(&mut self, network: &Network) {
        let start = &mut self.gradient[network.start.span()];
        for carried in self.carried.chunks_exact(start.len()) {
            start.iter_mut().zip(carried).for_each(|(sum, pull)| *sum += pull);
        }
    }
}

#[simd]
fn take_in<S: Simd>(simd: S, model: Model, rows: &mut Rows, space: &mut Activations) {
    let pass = Pass { simd, weights: model.weights, rows: rows.len };
    model.network.embed(pass, rows, space);
    model.network.advance(pass, rows, space);
}
