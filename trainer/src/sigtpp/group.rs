//! Up to [`ROWS`] sequences that go through time together, forward and then backward.

use cadlag::memory::Aligned;
use cadlag::model::layers::{Pass, ROWS, block};
use cadlag::model::sigtpp::decoder::{GapDecoder, Inner};
use cadlag::model::sigtpp::network::Activations;
use cadlag::model::sigtpp::rows::{Noise, Rows};
use cadlag::model::sigtpp::{NativeStepper, Network, RollOut};
use cadlag::simd::math::{LANES, load, store};
use cadlag::{Context, Result, random};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::data::Sequences;
use super::one_step;
use super::pulls::Pulls;
use super::signature_loss::GapPaths;
use super::tape::{Recorder, Tape};
use crate::training::backward::Backward;

/// The network at one set of weights.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub network: &'a Network,
    pub weights: &'a [f32],
    pub transposed: &'a [f32],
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
    pub paths: GapPaths,
    pub signatures: Vec<f64>,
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
            signatures: Vec::new(),
            gradient: Aligned::zeros(network.registry.size())?,
        })
    }

    /// Draws sequences with the library's sampler, and makes their paths.
    pub fn draw(
        &mut self,
        context: &Context,
        model: Model,
        seed: u64,
        sequences: std::ops::Range<usize>,
    ) -> Result<()> {
        let Model { network, weights, .. } = model;
        let (spec, count) = (&network.spec, sequences.len());
        let stepper =
            NativeStepper { network, weights, level: context.level(), space: &mut self.space };
        self.tape.clear();
        let roll_out = RollOut {
            spec,
            start: &weights[network.start.span()],
            seed,
            first: sequences.start as u64,
            count,
        };
        let drawn =
            roll_out.run(context, &mut Recorder { stepper, tape: &mut self.tape })?.finish();
        // The gaps are read from the tape: as differences of times, the shortest would be lost.
        self.gaps.iter_mut().for_each(Vec::clear);
        self.tape.gaps().for_each(|(sequence, gap)| self.gaps[sequence].push(gap));
        let gaps = self
            .gaps
            .iter()
            .zip(drawn.lengths())
            .map(|(gaps, len)| gaps[..len].iter().map(|&gap| gap.into()));
        self.paths.fill(spec.scale, gaps);
        Ok(())
    }

    /// Takes the pulls on the paths back to the weights, after [`Self::draw`].
    #[simd]
    pub fn pull_paths<S: Simd>(&mut self, simd: S, model: Model) {
        let Model { network, transposed, .. } = model;
        let (scale, mut to_times) = (network.spec.scale, [0f32; ROWS]);
        self.begin_backward();
        for round in (0..self.tape.rounds()).rev() {
            let pass = self.replay(simd, model, round);
            let Self { rows, space, pulls, .. } = self;
            let back = &mut Backward {
                pass,
                transposed,
                gradient: &mut self.gradient,
                scratch: &mut self.scratch,
            };
            network.open_gates(pass, rows, space);
            pulls.advance(back, network, rows, space);
            back.waves(&network.gap_waves, (&space.z, Some(&mut pulls.z)), &pulls.gap_waves);
            for (row, &sequence) in rows.sequence[..rows.len].iter().enumerate() {
                let Some([to_time, to_z]) = self.paths.pull(sequence as usize, round) else {
                    continue;
                };
                let to_times = &mut to_times[sequence as usize];
                *to_times += to_time as f32;
                if rows.gap[row] > 0.0 {
                    pulls.gap[row] = *to_times
                        + (pulls.z[row] + to_z as f32) / (scale.deviation * rows.gap[row]);
                }
            }
            network.decode(pass, rows, &mut space.decoding);
            network.decoder.draw(pass, &rows.noise[Noise::Gap as usize], &mut space.decoding);
            pulls.draw(back, network, &space.decoding);
            pulls.decode(back, network, rows, &space.decoding);
            for (&sequence, to_clock) in rows.sequence[..rows.len].iter().zip(pulls.clock.iter()) {
                to_times[sequence as usize] += to_clock;
            }
            self.carry(simd, network, true);
        }
        self.end_backward(network);
    }

    /// The summed one-step loss of real sequences, which are sorted longest first. With `LEARN`,
    /// its gradient too.
    #[simd]
    pub fn one_step<S: Simd, const LEARN: bool>(
        &mut self,
        simd: S,
        model: Model,
        data: &Sequences,
        chosen: &[usize],
        seed: u64,
    ) -> Result<f64> {
        let Model { network, transposed, .. } = model;
        self.follow(simd, model, data, chosen, seed)?;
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
            if LEARN {
                network.open_gates(pass, rows, space);
                pulls.advance(back, network, rows, space);
            }
            network.weigh_marks(pass, rows, space);
            if let (Some(layers), Some(marks)) = (&network.marks, &mut space.marks) {
                loss += one_step::marks(simd, network.spec.classes(), rows, marks);
                if LEARN {
                    let inputs = [
                        (&rows.hidden[..], Some(&mut pulls.hidden[..])),
                        (&space.gap_waves[..], Some(&mut pulls.gap_waves[..])),
                    ];
                    back.mlp(&layers.head, inputs, &marks.head, &marks.head.out);
                }
            }
            network.decode(pass, rows, &mut space.decoding);
            loss += match (&network.decoder, &space.decoding.inner) {
                (GapDecoder::Spline(spline), Inner::Spline(inner)) => {
                    one_step::likelihood(simd, spline, inner, &space.decoding, rows, pulls)
                }
                _ => one_step::crps(
                    pass,
                    network,
                    &mut space.decoding,
                    rows,
                    pulls,
                    LEARN.then_some(&mut *back),
                ),
            };
            if LEARN {
                back.waves(&network.gap_waves, (&space.z, None), &pulls.gap_waves);
                pulls.decode(back, network, rows, &space.decoding);
                self.carry(simd, network, true);
            }
        }
        self.end_backward(network);
        Ok(loss)
    }

    /// Runs the LSTM over real sequences, on tape.
    #[inline(always)]
    fn follow<S: Simd>(
        &mut self,
        simd: S,
        model: Model,
        data: &Sequences,
        chosen: &[usize],
        seed: u64,
    ) -> Result<()> {
        let Model { network, weights, .. } = model;
        let Self { tape, rows, space, .. } = self;
        let sequences: Vec<_> = chosen.iter().map(|&index| data.get(index)).collect();
        let (horizon, mut stream) = (network.spec.horizon, random::stream(seed, chosen[0] as u64));
        tape.clear();
        for row in 0..chosen.len() {
            rows.start(row, row as u32, &weights[network.start.span()]);
        }
        for position in 0..=sequences[0].0.len() {
            rows.observe(&sequences, position, horizon);
            if matches!(network.decoder, GapDecoder::Paper(_)) {
                (0..rows.len).for_each(|row| rows.draw_noise(row, &mut stream));
            }
            tape.record(
                rows,
                #[inline(always)]
                |rows| {
                    let pass = Pass { simd, weights, rows: rows.len };
                    network.embed(pass, rows, space);
                    network.advance(pass, rows, space);
                    Ok(())
                },
            )?;
        }
        Ok(())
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
