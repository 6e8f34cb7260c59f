//! From the channels to a few white components, and how many of those there should be.

use anyhow::{Result, bail, ensure};
use cadlag::events::Paths;
use cadlag::spectral::Var;
use cadlag::{Context, random};
use nalgebra::DMatrix;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use super::FRAMES_PER_LATENT;
use super::sample::{CHUNK, SAMPLE_FRAMES, Sample, Scales};
use crate::cluster::{ALONE, Ranks};
use crate::series::Recording;

/// The most latents that are proposed.
const MOST_PROPOSED: usize = 32;

/// The subspace that is iterated has this many axes to spare.
const SPARE_AXES: usize = 12;
const ITERATIONS: usize = 6;

/// A component of noise holds a trace of the signal, so this share of it may be forecast.
const LEAK: f64 = 0.005;

/// Rounds of weighing the channels by their noise, which is at least this share of their variance.
const REWEIGHINGS: usize = 2;
const LEAST_NOISE: f64 = 1e-3;

/// The leading principal components of the scaled channels.
pub struct Projection {
    pub scales: Scales,
    /// `[channel, component]`: from a centred frame to components of variance 1.
    pub forward: DMatrix<f64>,
    /// `[component, channel]`: the way back.
    pub back: DMatrix<f64>,
    /// The share of the variance in each component.
    pub shares: Vec<f64>,
    /// Whether the frames lie on a coarse lattice, as small counts do.
    pub is_lattice: bool,
}

/// The projection onto as many components as there are latents.
pub fn components(
    context: &Context,
    ranks: &Ranks,
    recordings: &[Recording],
    latents: Option<usize>,
) -> Result<Projection> {
    let (frames, channels, name) =
        (recordings[0].frames(), recordings[0].channels(), &recordings[0].name);
    let mut wanted =
        latents.unwrap_or(MOST_PROPOSED.min(channels).min(frames / (2 * FRAMES_PER_LATENT)).max(1));
    ensure!(wanted <= channels, "{name}: {channels} channels cannot give {wanted} latents");
    for own in recordings {
        let needed = FRAMES_PER_LATENT * wanted.max(2);
        ensure!(
            own.frames() >= needed,
            "{}: too few steps: {wanted} latents need {needed} frames, and there are {}",
            own.name,
            own.frames()
        );
    }
    let sample = &mut Sample::new(context, ranks, recordings, wanted)?;
    if latents.is_none() {
        let (count, reason) = ranks.ask_leader(|| {
            Projection::new(sample, wanted, false)?.propose(context, &recordings[0])
        })?;
        note!("proposing {count} latents: {reason}");
        wanted = count;
    }
    let mut projection = Projection::new(sample, wanted, true)?;
    let rank = projection.components();
    ensure!(
        rank == wanted,
        "{name}: the channels have rank {rank}, below the {wanted} latents asked for: some are constant, or follow from others"
    );
    ranks.agree(projection.forward.as_mut_slice());
    Ok(projection)
}

impl Projection {
    /// Up to `wanted` components: fewer if the rank is lower. If they are `all` of the signal, the
    /// rest is noise, and the sample's channels are then weighed by that.
    fn new(sample: &mut Sample, wanted: usize, all: bool) -> Result<Self> {
        let (name, scales, is_lattice) = (sample.name, sample.scales.clone(), sample.is_lattice);
        let (stream, sample) = (&mut sample.stream.clone(), &mut sample.frames);
        let (count, size) = sample.dim();
        let (mut variances, mut axes) = leading_axes(sample, wanted, stream);
        let coarseness = |channel| {
            (f64::from(scales.means[channel] * f32::EPSILON) * scales.gain(channel)).powi(2)
        };
        let floor = (0..size).map(coarseness).fold(1e-10 * variances[0], f64::max);
        let rank = variances.iter().take(wanted).take_while(|&&variance| variance > floor).count();
        if rank == 0 {
            bail!("{name}: every channel is constant");
        }
        let varying = scales.deviations.iter().filter(|&&deviation| deviation > 0.0).count();
        let shares = variances[..rank].iter().map(|variance| variance / varying as f64).collect();
        let mut weights = vec![1.0; size];
        for _ in (0..REWEIGHINGS).filter(|_| all && varying >= 3 * rank) {
            for (channel, (weight, mut values)) in
                weights.iter_mut().zip(sample.columns_mut()).enumerate()
            {
                let own = |at: usize| axes[(channel, at)].powi(2);
                let left = values.dot(&values) / count as f64
                    - (0..rank).map(|at| variances[at] * own(at)).sum::<f64>();
                // The components take up a part of the channel's own noise too.
                let noise =
                    left / (1.0 - (0..rank).map(own).sum::<f64>()).max(0.1) / (*weight * *weight);
                let next = noise.clamp(LEAST_NOISE, 1.0).sqrt().recip();
                values *= next / std::mem::replace(weight, next);
            }
            (variances, axes) = leading_axes(sample, wanted, stream);
        }
        Ok(Self {
            forward: DMatrix::from_fn(size, rank, |channel, at| {
                axes[(channel, at)] * weights[channel] * scales.gain(channel) / variances[at].sqrt()
            }),
            back: DMatrix::from_fn(rank, size, |at, channel| {
                axes[(channel, at)] / weights[channel]
                    * scales.deviations[channel]
                    * variances[at].sqrt()
            }),
            shares,
            scales,
            is_lattice,
        })
    }

    pub fn components(&self) -> usize {
        self.shares.len()
    }

    /// Writes the components of the first frames into rows of `width`.
    pub fn apply(
        &self,
        context: &Context,
        ranks: &Ranks,
        recording: &Recording,
        (out, width): (&mut [f32], usize),
    ) -> Result<()> {
        let (size, count) = self.forward.shape();
        let (forward, rows) = (
            Array2::from_shape_fn((size, count), |at| self.forward[at] as f32),
            CHUNK.div_ceil(size),
        );
        ranks.fill(context, (out, rows * width), |task, out| {
            let (start, len) = (task * rows, out.len() / width);
            let mut frames = recording.read(start..start + len)?;
            for frame in frames.chunks_exact_mut(size) {
                frame.iter_mut().zip(&self.scales.means).for_each(|(value, mean)| *value -= mean);
            }
            let components = ArrayView2::from_shape((len, size), &frames)?.dot(&forward);
            ArrayViewMut2::from_shape((len, width), out)?
                .slice_mut(ndarray::s![.., ..count])
                .assign(&components);
            Ok(())
        })
    }

    /// The number of latents, and why: up to the last component that the past helps to forecast.
    fn propose(&self, context: &Context, recording: &Recording) -> Result<(usize, String)> {
        let (size, frames) = (self.components(), recording.frames().min(SAMPLE_FRAMES));
        let mut values = vec![0.0; frames * size];
        self.apply(context, &ALONE, recording, (&mut values, size))?;
        let values = Vec::from_iter(values.into_iter().map(f64::from));
        let offsets = Vec::from_iter(
            recording.offsets.iter().copied().filter(|&start| start < frames).chain([frames]),
        );
        let lags = (frames / (offsets.len() - 1) / 8).min(frames / (50 * size)).clamp(1, 4);
        let var = Var::fit(context, Paths::new(&values, size, &offsets)?, lags)?;
        let rows =
            offsets.windows(2).map(|ends| (ends[1] - ends[0]).saturating_sub(lags)).sum::<usize>()
                as f64;
        let terms = (lags * size) as f64;
        let chance = (terms + 4.0 * (2.0 * terms).sqrt() + 4.0) / rows + LEAK;
        let foreseen = Vec::from_iter((0..size).map(|at| {
            let trials = offsets.windows(2).flat_map(|ends| ends[0] + lags..ends[1]);
            let own = ndarray::Array1::from_iter(trials.map(|frame| values[frame * size + at]));
            1.0 - var.covariance[[at, at]] / own.var(0.0)
        }));
        let Some(last) = foreseen.iter().rposition(|&share| share > chance) else {
            bail!(
                "the past forecasts no component better than chance, so no number of latents can be proposed: give --latents"
            );
        };
        let rest = match foreseen[last + 1..].iter().copied().reduce(f64::max) {
            Some(most) => format!("and at most {:.2}% of a later one", 100.0 * most),
            None => "which is the last that the data allow or that is tried".into(),
        };
        let reason = format!(
            "the past forecasts {:.2}% of principal component {}, {rest}; noise gives up to {:.2}%",
            100.0 * foreseen[last],
            last + 1,
            100.0 * chance
        );
        Ok((last + 1, reason))
    }
}

/// The variances and the axes, largest first, by subspace iteration.
fn leading_axes(
    sample: &Array2<f64>,
    wanted: usize,
    stream: &mut random::Stream,
) -> (Vec<f64>, DMatrix<f64>) {
    let (count, size) = sample.dim();
    let width = size.min(wanted + SPARE_AXES);
    let spread = |basis: &DMatrix<f64>| {
        let image =
            sample.t().dot(&sample.dot(&Array2::from_shape_fn((size, width), |at| basis[at])));
        DMatrix::from_fn(size, width, |a, b| image[[a, b]] / count as f64)
    };
    let mut basis = super::layers::random_axes(size, width, stream);
    for _ in 0..if width < size { ITERATIONS } else { 0 } {
        basis = spread(&basis).qr().q();
    }
    let eigen = basis.tr_mul(&spread(&basis)).symmetric_eigen();
    let mut order = Vec::from_iter(0..width);
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    (
        order.iter().map(|&at| eigen.eigenvalues[at]).collect(),
        basis * eigen.eigenvectors.select_columns(&order),
    )
}
