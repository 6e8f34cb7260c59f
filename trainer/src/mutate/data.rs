//! The white components and the inputs of all frames, split for training, and batches of them.

use std::ops::Range;

use anyhow::{Result, ensure};
use cadlag::context::ranges;
use cadlag::memory::{self, Aligned};
use cadlag::simd::math::LANES;
use cadlag::{Context, random};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;

use super::FRAMES_PER_LATENT;
use super::projection::Projection;
use super::sample::Scales;
use crate::cluster::Ranks;
use crate::series::Recording;

/// The steps of a window that are scored, after its lags.
const SCORED: usize = 64;
const USUAL_LAGS: usize = 32;

/// One trial in this many is held out or, with fewer trials, this part of each.
const HELD_OUT: usize = 8;

/// Noise is cut from a list of this many normal variates.
const NOISE: usize = 1 << 16;

/// Stretches of frames to draw windows from.
pub struct Pool {
    pub stretches: Vec<Range<usize>>,
    window: usize,
    /// The windows up to and with each stretch.
    totals: Vec<usize>,
}

impl Pool {
    fn new(mut stretches: Vec<Range<usize>>, lags: usize) -> Result<Self> {
        stretches.retain(|own| own.len() > lags);
        ensure!(
            !stretches.is_empty(),
            "too few steps for {lags} lags: give a longer recording, or fewer --lags"
        );
        let window = short_length(&stretches).min(lags + SCORED);
        let totals = stretches.iter().scan(0, |total, own| {
            *total += (own.len() + 1).saturating_sub(window);
            Some(*total)
        });
        Ok(Self { totals: totals.collect(), stretches, window })
    }

    pub fn frames(&self) -> usize {
        self.stretches.iter().map(Range::len).sum()
    }

    /// Random pieces with about `wanted` frames in all, each with more than `lags`.
    pub fn pieces(
        &self,
        wanted: usize,
        lags: usize,
        stream: &mut random::Stream,
    ) -> Vec<Range<usize>> {
        let size = (self.frames() / 16).clamp(4 * lags, 64 * lags.max(16));
        let cut = |own: &Range<usize>| {
            let start = own.start;
            ranges(own.len() - lags, size)
                .map(move |piece| start + piece.start..start + piece.end + lags)
        };
        let (mut pieces, mut frames) = (Vec::from_iter(self.stretches.iter().flat_map(cut)), 0);
        pieces.shuffle(stream);
        pieces.retain(|piece| {
            frames += piece.len() - lags;
            frames - (piece.len() - lags) < wanted
        });
        pieces.sort_by_key(|piece| piece.start);
        pieces
    }
}

/// The length that the stretches of nine frames in ten reach.
fn short_length(stretches: &[Range<usize>]) -> usize {
    let mut lengths = Vec::from_iter(stretches.iter().map(Range::len));
    lengths.sort_unstable();
    let mut left = lengths.iter().sum::<usize>() as isize / 10;
    let is_past = |len: &usize| {
        left -= *len as isize;
        left < 0
    };
    lengths.into_iter().find(is_past).unwrap_or(0)
}

pub struct Environment {
    pub training: Pool,
    pub held_out: Pool,
}

pub struct Data {
    pub latents: usize,
    pub sources: usize,
    pub lags: usize,
    pub is_lattice: bool,
    /// `[frame, source]`. An input stands one frame early, so that it drives its own frame.
    values: Vec<f32>,
    pub environments: Vec<Environment>,
    pub input_scales: Option<Scales>,
    noise: Vec<f32>,
}

/// Sixteen windows side by side, as `[source, step, window]`.
pub struct Batch {
    pub values: Aligned<f32>,
    pub environment: usize,
    /// The points of a source, and how many of them are context only.
    pub width: usize,
    pub context: usize,
}

impl Data {
    /// Each recording is an environment, and has one of `inputs` unless there are none.
    pub fn new(
        context: &Context,
        ranks: &Ranks,
        recordings: &[Recording],
        inputs: &[Recording],
        projection: &Projection,
        lags: Option<usize>,
    ) -> Result<Self> {
        let latents = projection.components();
        let sources = latents + inputs.first().map_or(0, Recording::channels);
        let input_scales =
            (!inputs.is_empty()).then(|| Scales::of(context, ranks, inputs)).transpose()?;
        let mut values = memory::zeros(
            &[recordings.iter().map(Recording::frames).sum(), sources],
            "the components",
        )?;
        let (mut trials, mut first) = (Vec::new(), 0);
        for (at, recording) in recordings.iter().enumerate() {
            let own = &mut values[first * sources..][..recording.frames() * sources];
            projection.apply(context, ranks, recording, (own, sources))?;
            if let Some(scales) = &input_scales {
                let given = inputs[at].read(1..recording.frames())?;
                for (frame, given) in
                    own.chunks_exact_mut(sources).zip(given.chunks_exact(sources - latents))
                {
                    for (input, value) in given.iter().enumerate() {
                        frame[latents + input] =
                            (value - scales.means[input]) * scales.gain(input) as f32;
                    }
                }
            }
            trials.push(Vec::from_iter(
                recording.offsets.windows(2).map(|ends| first + ends[0]..first + ends[1]),
            ));
            first += recording.frames();
        }
        let shortest = trials.iter().map(|own| short_length(own)).min().unwrap_or(0);
        let lags = lags.unwrap_or(
            (shortest / 4)
                .min(recordings[0].frames() / (FRAMES_PER_LATENT * sources))
                .clamp(1, USUAL_LAGS),
        );
        let environments: Vec<Environment> =
            trials.iter().map(|own| split(own, lags)).collect::<Result<_>>()?;
        for ((recording, trials), own) in recordings.iter().zip(&trials).zip(&environments) {
            let short = trials.iter().filter(|trial| trial.len() < own.training.window).count();
            if short > 0 {
                note!(
                    "{}: {short} trials have fewer than {} steps, and are not trained on",
                    recording.name,
                    own.training.window
                );
            }
        }
        let noise = random::stream(0, 1)
            .sample_iter(StandardNormal)
            .take(NOISE + (lags + SCORED) * LANES)
            .collect();
        Ok(Self {
            latents,
            sources,
            lags,
            is_lattice: projection.is_lattice,
            values,
            environments,
            input_scales,
            noise,
        })
    }

    pub fn frames(&self, frames: Range<usize>) -> &[f32] {
        &self.values[frames.start * self.sources..frames.end * self.sources]
    }

    /// The most points in a batch.
    pub fn width(&self) -> usize {
        (self.lags + SCORED) * LANES
    }

    /// Normal variates for one feature of a batch.
    pub fn noise(&self, stream: &mut random::Stream) -> &[f32] {
        &self.noise[stream.random_range(0..NOISE)..]
    }

    pub fn batch(&self) -> Result<Batch> {
        Ok(Batch {
            values: Aligned::zeros(self.sources * self.width())?,
            environment: 0,
            width: 0,
            context: self.lags * LANES,
        })
    }

    pub fn draw(&self, pool: &Pool, stream: &mut random::Stream, batch: &mut Batch) {
        let windows: [&[f32]; LANES] = std::array::from_fn(|_| {
            let pick = stream.random_range(0..pool.totals[pool.totals.len() - 1]);
            let at = pool.totals.partition_point(|&total| total <= pick);
            let end = pool.stretches[at].end + 1 - (pool.totals[at] - pick);
            self.frames(end - pool.window..end)
        });
        batch.width = pool.window * LANES;
        for (source, row) in
            batch.values.chunks_exact_mut(batch.width).take(self.sources).enumerate()
        {
            for (step, homes) in row.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                *homes = std::array::from_fn(|lane| windows[lane][step * self.sources + source]);
            }
        }
    }
}

fn split(trials: &[Range<usize>], lags: usize) -> Result<Environment> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    let trials = Vec::from_iter(trials.iter().filter(|trial| trial.len() > lags).cloned());
    let total: usize = trials.iter().map(Range::len).sum();
    let are_many = trials.iter().all(|trial| trial.len() * HELD_OUT <= total);
    for (at, trial) in trials.into_iter().enumerate() {
        if are_many {
            if at % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training }.push(trial);
        } else {
            let cut = trial.end - (trial.len() - lags).div_ceil(HELD_OUT);
            training.push(trial.start..cut);
            held_out.push(cut - lags..trial.end);
        }
    }
    Ok(Environment { training: Pool::new(training, lags)?, held_out: Pool::new(held_out, lags)? })
}
