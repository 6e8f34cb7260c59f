//! The three things that a back end does: encode, decode, and respond to a past.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Mutate;
use super::network::Network;
use super::prior::{Lagged, Prior};
use super::stack::Trace;
use crate::context::ranges;
use crate::memory::{self, Aligned};
use crate::model::layers::{Matrix, Rows, Start, Strided, correlate, product};
use crate::model::runtime::Sessions;
use crate::model::{Backend, Fitted, OpenOptions, onnx};
use crate::simd::Level;
use crate::simd::math::{self, LANES, Vector, load, store};
use crate::{Result, dispatch};

/// The frames that the native back end takes at once. Their activations stay in the nearest cache.
const POINTS: usize = 4 * LANES;

/// From this many channels on, a vector of the projection holds channels instead of frames.
const MANY_CHANNELS: usize = 3 * LANES;

/// The parts of the file's graph, each in sessions of its own, with a quarter of the memory.
pub(super) struct Parts {
    pub encode: Sessions,
    encode_with_jacobian: Sessions,
    decode: Sessions,
    respond: Sessions,
}

impl Parts {
    pub fn new(file: &onnx::Model, backend: Backend, options: OpenOptions) -> Result<Self> {
        let options =
            OpenOptions { memory_limit: options.memory_limit.map(|limit| limit / 4), ..options };
        let part = |outputs: &[&str]| Sessions::new(&file.part(outputs), backend, options);
        Ok(Self {
            encode: part(&["latents"])?,
            encode_with_jacobian: part(&["latents", "log_jacobian"])?,
            decode: part(&["decoded"])?,
            respond: part(&["location", "log_scale"])?,
        })
    }
}

/// Room for the native encoder and decoder.
#[derive(Clone)]
pub(super) struct Space {
    frames: Aligned<f32>,
    slopes: Aligned<f32>,
    trace: Trace,
}

impl Space {
    /// For calls with up to `frames` frames.
    pub fn new(network: &Network, frames: usize) -> Result<Self> {
        let rows = frames.min(POINTS);
        let width = rows.next_multiple_of(LANES);
        Ok(Self {
            frames: Aligned::zeros(
                network.mean.width()
                    * if network.spec.channels < MANY_CHANNELS { width } else { rows },
            )?,
            slopes: Aligned::zeros(network.spec.latents * width)?,
            trace: network.encoder.trace(width)?,
        })
    }
}

/// The location and the log scale of each process, as `[process, point]`.
#[derive(Clone)]
pub(super) struct Responses {
    pub location: Aligned<f32>,
    pub log_scale: Aligned<f32>,
}

impl Responses {
    pub fn new(latents: usize, width: usize) -> Result<Self> {
        Ok(Self {
            location: Aligned::zeros(latents * width)?,
            log_scale: Aligned::zeros(latents * width)?,
        })
    }
}

/// Copies `[row, column]`, whose rows are `from.1` apart, to `[column, row]`.
#[inline(always)]
pub(super) fn transpose(
    from: (&[f32], usize),
    [rows, columns]: [usize; 2],
    to: (&mut [f32], usize),
) {
    for (row, values) in from.0.chunks(from.1).take(rows).enumerate() {
        for (column, &value) in values[..columns].iter().enumerate() {
            to.0[column * to.1 + row] = value;
        }
    }
}

/// The parameters of a call, which interventions may have changed.
#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    pub network: &'a Network,
    pub weights: &'a [f32],
    pub parts: Option<&'a Parts>,
    pub level: Level,
}

impl Mutate {
    pub(super) fn engine(&self, level: Level) -> Engine<'_> {
        Engine { parts: self.parts.as_ref(), ..Engine::native(&self.fitted, level) }
    }
}

impl<'a> Engine<'a> {
    pub fn native(fitted: &'a Fitted<Network>, level: Level) -> Self {
        Self { network: &fitted.network, weights: &fitted.weights, parts: None, level }
    }

    /// Room for up to `frames` frames; ONNX Runtime has its own.
    pub fn space(&self, frames: usize) -> Result<Space> {
        Space::new(self.network, if self.parts.is_some() { 0 } else { frames })
    }

    /// The frames in a task.
    pub fn task_frames(&self) -> usize {
        let spec = &self.network.spec;
        let floats =
            spec.channels + spec.sources() * spec.lags + 8 * spec.hidden.iter().sum::<usize>();
        self.parts.map_or(4096, |parts| parts.encode.rows(8 * floats))
    }

    /// `log_jacobian` has an entry for each frame, or none.
    pub fn encode(
        &self,
        space: &mut Space,
        frames: &[f32],
        latents: &mut [f32],
        log_jacobian: &mut [f32],
    ) -> Result<()> {
        let input = [("frames", self.network.spec.channels, frames)];
        match self.parts {
            None => {
                dispatch!(self.level, simd => self.encode_natively(simd, space, frames, latents, log_jacobian));
                Ok(())
            }
            Some(parts) if log_jacobian.is_empty() => {
                parts.encode.run(&input, [("latents", latents)])
            }
            Some(parts) => parts
                .encode_with_jacobian
                .run(&input, [("latents", latents), ("log_jacobian", log_jacobian)]),
        }
    }

    pub fn decode(&self, space: &mut Space, latents: &[f32], frames: &mut [f32]) -> Result<()> {
        let Some(parts) = self.parts else {
            dispatch!(self.level, simd => self.decode_natively(simd, space, latents, frames));
            return Ok(());
        };
        parts.decode.run(&[("given", self.network.spec.latents, latents)], [("decoded", frames)])
    }

    pub fn respond(&self, prior: &Prior, past: Lagged, out: &mut Responses) -> Result<()> {
        let Some(parts) = self.parts else {
            dispatch!(self.level, simd => self.respond_natively(simd, prior, past, out));
            return Ok(());
        };
        let (size, terms, width) = (prior.taps.outputs, prior.taps.inputs, past.width);
        let mut rows = memory::zeros(&[width, terms], "the pasts")?;
        for (point, row) in rows.chunks_exact_mut(terms).enumerate() {
            for (source, own) in row.chunks_exact_mut(prior.lags).enumerate() {
                let values = past.values[source * past.stride + point..].iter().step_by(past.step);
                own.iter_mut().zip(values).for_each(|(home, value)| *home = *value);
            }
        }
        let whole = |matrix: Matrix| Vec::from_iter(matrix.entries().map(|at| self.weights[at]));
        let mut given = Responses::new(size, width)?;
        parts.respond.run(
            &[
                ("past", terms, &rows),
                ("taps", size, &whole(prior.taps)),
                ("laws", size, &whole(prior.laws)),
            ],
            [("location", &mut given.location), ("log_scale", &mut given.log_scale)],
        )?;
        transpose((&given.location, size), [width, size], (&mut out.location, width));
        transpose((&given.log_scale, size), [width, size], (&mut out.log_scale, width));
        Ok(())
    }

    /// Writes the encoder's input.
    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, space: &mut Space, frames: &[f32], width: usize) {
        let (Network { mean, projection, .. }, weights) = (self.network, self.weights);
        let (channels, padded, out) = (mean.outputs, mean.width(), &mut space.trace.values[0]);
        let (means, frames) = (&weights[mean.span()], frames.chunks_exact(channels));
        if channels < MANY_CHANNELS {
            let homes = &mut space.frames[..];
            for (row, frame) in frames.enumerate() {
                for (channel, (value, mean)) in frame.iter().zip(means).enumerate() {
                    homes[channel * width + row] = value - mean;
                }
            }
            return product(simd, projection.strided(weights), homes, width, Start::Zero, out);
        }
        out.fill(0.0);
        let axes = Rows::new(&weights[projection.span()], projection.inputs, padded);
        let rows = frames.len();
        for (frame, centred) in frames.zip(space.frames.chunks_exact_mut(padded)) {
            for ((home, value), mean) in centred.iter_mut().zip(frame).zip(means) {
                *home = value - mean;
            }
        }
        correlate(simd, axes, Rows::new(&space.frames, rows, padded), padded, (out, width));
    }

    #[simd]
    fn encode_natively<S: Simd>(
        &self,
        simd: S,
        space: &mut Space,
        frames: &[f32],
        latents: &mut [f32],
        log_jacobian: &mut [f32],
    ) {
        let (Network { spec, encoder, .. }, weights) = (self.network, self.weights);
        let (channels, size) = (spec.channels, spec.latents);
        let volume = spec.log_volume.filter(|_| !log_jacobian.is_empty());
        log_jacobian.fill(0.0);
        for own in ranges(frames.len() / channels, POINTS) {
            let (rows, width) = (own.len(), own.len().next_multiple_of(LANES));
            self.project(simd, space, &frames[own.start * channels..own.end * channels], width);
            let slopes = &mut space.slopes[..volume.map_or(0, |_| size * width)];
            slopes.fill(1.0);
            encoder.forward(simd, weights, width, &mut space.trace, slopes);
            transpose(
                (space.trace.output(), width),
                [size, rows],
                (&mut latents[own.start * size..], size),
            );
            let Some(volume) = volume else { continue };
            for (vector, homes) in log_jacobian[own].chunks_mut(LANES).enumerate() {
                let mut sum = Vector::splat(simd, volume);
                for slopes in slopes.chunks_exact(width) {
                    sum += math::ln(load(simd, &slopes[vector * LANES..]));
                }
                homes.copy_from_slice(&sum.as_slice()[..homes.len()]);
            }
        }
    }

    #[simd]
    fn decode_natively<S: Simd>(
        &self,
        simd: S,
        space: &mut Space,
        latents: &[f32],
        frames: &mut [f32],
    ) {
        let (Network { spec, mean, expansion, decoder, .. }, weights) =
            (self.network, self.weights);
        let (channels, size) = (spec.channels, spec.latents);
        for (latents, frames) in
            latents.chunks(POINTS * size).zip(frames.chunks_mut(POINTS * channels))
        {
            let rows = latents.len() / size;
            let width = rows.next_multiple_of(LANES);
            transpose((latents, size), [rows, size], (&mut space.trace.values[0], width));
            decoder.forward(simd, weights, width, &mut space.trace, &mut []);
            let left =
                Strided { values: space.trace.output(), rows: (rows, 1), columns: (size, width) };
            let start = Start::Bias(&weights[mean.span()]);
            product(simd, left, &weights[expansion.span()], mean.width(), start, &mut space.frames);
            for (home, padded) in
                frames.chunks_exact_mut(channels).zip(space.frames.chunks_exact(mean.width()))
            {
                home.copy_from_slice(&padded[..channels]);
            }
        }
    }

    #[simd]
    fn respond_natively<S: Simd>(&self, simd: S, prior: &Prior, past: Lagged, out: &mut Responses) {
        prior.drive(simd, self.weights, past, 0..prior.sources(), &mut out.location);
        let rows = out
            .location
            .chunks_exact_mut(past.width)
            .zip(out.log_scale.chunks_exact_mut(past.width));
        for (process, (locations, log_scales)) in rows.take(prior.taps.outputs).enumerate() {
            let law = prior.law(self.weights, process);
            for (location, log_scale) in locations
                .as_chunks_mut::<LANES>()
                .0
                .iter_mut()
                .zip(log_scales.as_chunks_mut::<LANES>().0)
            {
                let response = law.respond(load(simd, location));
                store(response.location, location);
                store(response.log_scale, log_scale);
            }
        }
    }
}
