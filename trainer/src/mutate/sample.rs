//! What a first pass over the recordings gives: each channel's scale, and frames from all over.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use cadlag::context::ranges;
use cadlag::{Context, memory, random};
use ndarray::Array2;
use rand::RngExt;

use crate::cluster::Ranks;
use crate::series::Recording;

/// The values that are read at a time.
pub const CHUNK: usize = 1 << 18;

/// Ranks and threads share a recording in this many parts.
const PARTS: usize = 128;

/// The axes come from at most this many frames, or this many values.
pub const SAMPLE_FRAMES: usize = 1 << 16;
const SAMPLE_VALUES: usize = 1 << 24;

/// The mean and the deviation of each channel.
#[derive(Clone)]
pub struct Scales {
    pub means: Vec<f32>,
    pub deviations: Vec<f64>,
}

impl Scales {
    pub fn of(context: &Context, ranks: &Ranks, recordings: &[Recording]) -> Result<Self> {
        let (size, origin) = (recordings[0].channels(), recordings[0].read(0..1)?);
        let mut parts = Vec::new();
        for own in recordings {
            let tasks = ranges(own.frames(), own.frames().div_ceil(PARTS));
            parts.extend(ranks.map(context, tasks, |frames| {
                let (mut sums, mut squares) = (vec![0.0; size], vec![0.0; size]);
                for chunk in ranges(frames.len(), CHUNK.div_ceil(size)) {
                    let values = own.read(frames.start + chunk.start..frames.start + chunk.end)?;
                    for frame in values.chunks_exact(size) {
                        for (((sum, square), &value), &origin) in
                            sums.iter_mut().zip(&mut squares).zip(frame).zip(&origin)
                        {
                            let value = f64::from(value) - f64::from(origin);
                            (*sum, *square) = (*sum + value, *square + value * value);
                        }
                    }
                }
                Ok([sums, squares])
            })?);
        }
        let frames = recordings.iter().map(Recording::frames).sum::<usize>() as f64;
        let mut scales = Self { means: Vec::new(), deviations: Vec::new() };
        for (channel, &origin) in origin.iter().enumerate() {
            let [shift, square] =
                [0, 1].map(|at| parts.iter().map(|part| part[at][channel]).sum::<f64>() / frames);
            let (mean, deviation) =
                (f64::from(origin) + shift, (square - shift * shift).max(0.0).sqrt());
            ensure!(
                deviation == 0.0
                    || (deviation > 1e-5 * mean.abs() && (1e-30..1e30).contains(&deviation)),
                "{} varies by {deviation:.1e} about {mean:.1e}, which float32 cannot follow: subtract its mean, or rescale it",
                recordings[0].describe_channel(channel)
            );
            scales.means.push(mean as f32);
            scales.deviations.push(deviation);
        }
        Ok(scales)
    }

    /// What makes a channel's variance 1, or 0 if it is constant.
    pub fn gain(&self, channel: usize) -> f64 {
        if self.deviations[channel] > 0.0 { self.deviations[channel].recip() } else { 0.0 }
    }
}

/// Standardised frames from all over the data, from which the axes come.
pub struct Sample<'a> {
    pub name: &'a str,
    pub scales: Scales,
    pub frames: Array2<f64>,
    pub is_lattice: bool,
    pub stream: random::Stream,
}

impl<'a> Sample<'a> {
    /// Enough frames for `wanted` components.
    pub fn new(
        context: &Context,
        ranks: &Ranks,
        recordings: &'a [Recording],
        wanted: usize,
    ) -> Result<Self> {
        let (scales, size) = (Scales::of(context, ranks, recordings)?, recordings[0].channels());
        let total: usize = recordings.iter().map(Recording::frames).sum();
        let count = total.min(SAMPLE_FRAMES).min((SAMPLE_VALUES / size).max(8 * wanted));
        let (mut sample, mut stream) =
            (memory::matrix::<f64>(count, size, "the sample")?, random::stream(0, 0));
        let picks = Vec::from_iter(
            (0..count).map(|at| stream.random_range(at * total / count..(at + 1) * total / count)),
        );
        let rows = count.div_ceil(PARTS);
        ranks.fill(
            context,
            (sample.as_slice_mut().expect("by row"), rows * size),
            |part, homes| {
                for (&pick, homes) in picks[part * rows..].iter().zip(homes.chunks_exact_mut(size))
                {
                    let (mut frame, mut own) = (pick, recordings);
                    while frame >= own[0].frames() {
                        (frame, own) = (frame - own[0].frames(), &own[1..]);
                    }
                    homes
                        .iter_mut()
                        .zip(own[0].read(frame..frame + 1)?)
                        .for_each(|(home, value)| *home = value.into());
                }
                Ok(())
            },
        )?;
        let (mut distinct, are_whole) =
            (HashSet::new(), sample.iter().all(|value| value.fract() == 0.0));
        for row in sample.as_slice_mut().expect("by row").chunks_exact_mut(size) {
            distinct.insert(std::hash::BuildHasher::hash_one(
                distinct.hasher(),
                bytemuck::cast_slice::<f64, u64>(row),
            ));
            for (channel, value) in row.iter_mut().enumerate() {
                *value = (*value - f64::from(scales.means[channel])) * scales.gain(channel);
            }
        }
        let small = scales.deviations.iter().filter(|&&deviation| deviation < 3.0).count();
        let is_lattice = 100 * distinct.len() < 99 * count || (are_whole && 2 * small > size);

        Ok(Self { name: &recordings[0].name, scales, frames: sample, is_lattice, stream })
    }
}
