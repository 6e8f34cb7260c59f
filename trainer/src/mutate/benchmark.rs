//! Synthetic recordings with a known truth: latent Hawkes processes behind a random mixing.

use anyhow::{Result, ensure};
use cadlag::process::Process;
use cadlag::random::{self, Stream};
use cadlag::{Context, memory};
use clap::{Args, ValueEnum};
use nalgebra::DMatrix;
use ndarray::{Array1, Array2, Array3, Axis, s};
use rand::RngExt;
use rand_distr::{Poisson, StandardNormal};

use super::layers::random_axes;

const LAGS: usize = 32;
const BURN_IN: usize = 256;
const SPECTRAL_RADIUS: f64 = 0.8;

/// A recording, and what is behind it.
pub struct Truth {
    /// `[trial, step, channel]` and `[trial, step, process]`.
    pub observations: Array3<f64>,
    pub latents: Array3<f64>,
    /// `[target, source]`; 0 where there is no edge.
    pub edges: Array2<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kernel {
    Exponential,
    Powerlaw,
    Rectangular,
    /// Exponential, under a softplus link
    Nonlinear,
    /// Exponential, under a random link that need not rise
    Nonparametric,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Noise {
    /// Gaussian, with a variance that rises with the intensity
    Heterogeneous,
    /// A skewed mixture of two Gaussians
    Mixture,
    /// Poisson counts
    Poisson,
    /// Counts of the events of a Hawkes process in continuous time
    Events,
    /// Gaussian with a constant variance, which only interventions can unmix
    Gaussian,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mixing {
    /// Leaky ReLUs and rotations
    Leaky,
    Linear,
    /// Dense, smooth bends and rotations
    Smooth,
    /// Like leaky, but widened first, so that the frames lie on a curved surface
    Wide,
}

#[derive(Args, Clone)]
pub struct Benchmark {
    /// Shape of the kernels, and the link
    #[arg(long, value_enum, default_value_t = Kernel::Exponential)]
    kernel: Kernel,
    /// Law of a process about its intensity
    #[arg(long, value_enum, default_value_t = Noise::Mixture)]
    noise: Noise,
    /// From the processes to the channels
    #[arg(long, value_enum, default_value_t = Mixing::Leaky)]
    mixing: Mixing,
    /// Number of processes
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(2..=64))]
    latents: u8,
    /// Number of channels [default: as many as latents]
    #[arg(long)]
    channels: Option<usize>,
    /// Bends in the mixing
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    layers: u8,
    /// Deviation of the noise on each channel, over that of the signal
    #[arg(long, default_value_t = 0.0)]
    obs_noise: f64,
    /// Give the processes no edges but their own
    #[arg(long)]
    independent: bool,
    /// Cut every edge into this process, counted from 0: another environment of the same seed
    #[arg(long, value_name = "PROCESS")]
    cut: Option<u8>,
}

/// A softplus whose corner is a quarter wide.
fn ramp(x: f64) -> f64 {
    x.max(0.0) + (-4.0 * x.abs()).exp().ln_1p() / 4.0
}

fn normal(stream: &mut Stream) -> f64 {
    stream.sample(StandardNormal)
}

pub fn poisson(mean: f64, stream: &mut Stream) -> f64 {
    Poisson::new(mean).map_or(0.0, |law| stream.sample(law))
}

/// A random broken line over the drives from -1 to 2, with a mean square slope of 1.
fn random_link(stream: &mut Stream) -> impl Fn(f64) -> f64 + use<> {
    let hinges: [[f64; 3]; 64] = std::array::from_fn(|_| {
        [normal(stream).signum(), stream.random_range(-1.0..2.0), normal(stream)]
    });
    let line = move |x: f64| {
        hinges
            .iter()
            .map(|[side, knot, weight]| weight * (side * (x.clamp(-1.0, 2.0) - knot)).max(0.0))
            .sum::<f64>()
    };
    let slopes =
        (0..300).map(|at| f64::from(at) / 100.0 - 1.0).map(|x| 100.0 * (line(x + 0.01) - line(x)));
    let (steepness, middle) =
        ((slopes.map(|slope| slope * slope).sum::<f64>() / 300.0).sqrt(), line(0.5));
    move |drive| ramp(0.5 + (line(drive) - middle) / steepness)
}

impl Benchmark {
    pub fn simulate(
        &self,
        context: &Context,
        [trials, steps]: [usize; 2],
        seed: u64,
    ) -> Result<Truth> {
        let (size, channels) =
            (usize::from(self.latents), self.channels.unwrap_or(self.latents.into()));
        ensure!(channels >= size, "--channels must be at least --latents");
        ensure!((0.0..=1e6).contains(&self.obs_noise), "--obs-noise must be from 0 to 1e6");
        ensure!(
            self.cut.is_none_or(|process| process < self.latents),
            "--cut must be below --latents"
        );
        ensure!(
            self.noise != Noise::Events || self.kernel == Kernel::Exponential,
            "--noise events needs --kernel exponential"
        );
        memory::ensure_fits(
            32.0 * trials as f64 * (steps as f64 + BURN_IN as f64) * channels as f64,
            "the recording",
        )?;
        let stream = &mut random::stream(seed, 8 * self.kernel as u64 + self.noise as u64);
        let mut edges = self.edges(stream);
        self.cut.into_iter().for_each(|process| edges.row_mut(process.into()).fill(0.0));
        let baseline = Array1::from_shape_simple_fn(size, || stream.random_range(0.1..0.2));
        let draws =
            random::subseed(stream.random(), self.cut.map_or(0, |process| 1 + u64::from(process)));
        let latents = if self.noise == Noise::Events {
            let decay = Vec::from_iter((0..size * size).map(|_| stream.random_range(0.1..0.3)));
            let process = Process::hawkes_exponential(
                &baseline.to_vec(),
                &Vec::from_iter(edges.iter().copied()),
                &decay,
            )?;
            process
                .simulate(context, (BURN_IN + steps) as f64, draws, 0, trials)?
                .bin(1.0)?
                .mapv(f64::from)
        } else {
            self.autoregress(
                context,
                (&baseline, &edges),
                [trials, BURN_IN + steps],
                draws,
                stream,
            )?
        };
        let latents = latents.slice(s![.., BURN_IN.., ..]).as_standard_layout().into_owned();
        let frames = self.mix(
            latents.to_shape((trials * steps, size))?.into_owned(),
            channels,
            stream,
            draws,
        );
        Ok(Truth {
            observations: frames.into_shape_clone((trials, steps, channels))?,
            latents,
            edges,
        })
    }

    /// Each process excites itself, and there are half as many again edges between them.
    fn edges(&self, stream: &mut Stream) -> Array2<f64> {
        let (size, others) = (usize::from(self.latents), usize::from(self.latents - 1));
        let count = if self.independent { 0 } else { (3 * size / 2).min(size * others / 2) };
        let mut edges = Array2::<f64>::eye(size);
        for pair in rand::seq::index::sample(stream, size * others, count) {
            edges[[pair / others, (pair / others + 1 + pair % others) % size]] = 1.0;
        }
        // Until they are scaled, the masses are small enough for a stable process.
        edges.mapv_inplace(|edge| edge * stream.random_range(0.1..0.5) / size as f64);
        let flat = Vec::from_iter(edges.iter().copied());
        let process = Process::hawkes_exponential(&vec![1.0; size], &flat, &vec![1.0; size * size])
            .expect("valid parameters");
        edges * SPECTRAL_RADIUS / process.spectral_radius()
    }

    fn autoregress(
        &self,
        context: &Context,
        (baseline, edges): (&Array1<f64>, &Array2<f64>),
        [trials, steps]: [usize; 2],
        draws: u64,
        stream: &mut Stream,
    ) -> Result<Array3<f64>> {
        let size = baseline.len();
        let taps = edges.mapv(|mass| {
            let (decay, offset, power) = (
                stream.random_range(0.5..2.0),
                stream.random_range(0.1..0.8),
                stream.random_range(1.3..1.8),
            );
            let width = stream.random_range(2..9);
            let shape: [f64; LAGS] = std::array::from_fn(|age| match self.kernel {
                Kernel::Powerlaw => (age as f64 + offset).powf(-power),
                Kernel::Rectangular => f64::from(age < width),
                _ => (-decay * age as f64).exp(),
            });
            shape.map(|tap| mass * tap / shape.iter().sum::<f64>())
        });
        let links = Vec::from_iter((0..size).map(|_| random_link(stream)));
        let laws = Vec::from_iter((0..size).map(|_| {
            [0.5..1.0, 0.2..0.5, 2.5..4.0].map(|range| stream.random_range::<f64, _>(range))
        }));
        let mut latents = Array3::zeros((trials, steps, size));
        context.map(latents.outer_iter_mut().zip(0..), |(mut values, trial)| {
            let stream = &mut random::stream(draws, trial);
            for (step, target) in ndarray::indices((steps, size)) {
                let mut drive = baseline[target];
                for source in (0..size).filter(|&source| edges[[target, source]] != 0.0) {
                    drive += taps[[target, source]]
                        .iter()
                        .zip((0..step).rev())
                        .map(|(tap, at)| tap * values[[at, source]])
                        .sum::<f64>();
                }
                let rate = match self.kernel {
                    Kernel::Nonlinear => ramp(drive - 0.2),
                    Kernel::Nonparametric => links[target](drive),
                    _ => drive,
                };
                let [scale, share, gap] = laws[target];
                values[[step, target]] = match self.noise {
                    Noise::Heterogeneous => {
                        rate + scale * (0.05 + ramp(rate)).sqrt() * normal(stream)
                    }
                    Noise::Mixture => {
                        let raw =
                            gap * (f64::from(stream.random_bool(share)) - share) + normal(stream);
                        rate + scale * raw / (1.0 + gap * gap * share * (1.0 - share)).sqrt()
                    }
                    Noise::Gaussian => rate + scale * normal(stream),
                    Noise::Poisson | Noise::Events => poisson(rate, stream),
                };
            }
            Ok(())
        })?;
        Ok(latents)
    }

    fn mix(
        &self,
        mut values: Array2<f64>,
        channels: usize,
        stream: &mut Stream,
        draws: u64,
    ) -> Array2<f64> {
        let axes = |rows: usize, columns: usize, stream: &mut Stream| {
            let own: DMatrix<f64> = random_axes(rows, columns, stream);
            Array2::from_shape_fn((rows, columns), |at| own[at])
        };
        for layer in 1..=self.layers {
            let size = values.ncols();
            match self.mixing {
                Mixing::Leaky | Mixing::Wide => values.mapv_inplace(|value| value.max(0.2 * value)),
                // Each added branch is a contraction, so the whole can be inverted.
                Mixing::Smooth => (0..3).for_each(|_| {
                    let (inner, outer) =
                        (axes(size, 2 * size, stream), axes(2 * size, size, stream));
                    let mean = values.sum_axis(Axis(0)) / values.nrows() as f64;
                    let centre = mean + Array1::from_shape_simple_fn(size, || normal(stream));
                    values += &((&values - centre)
                        .dot(&inner)
                        .mapv(|own| 0.95 * (3.0 * own).tanh() / 3.0)
                        .dot(&outer));
                }),
                Mixing::Linear => {}
            }
            values = values.dot(&axes(
                size,
                if layer == self.layers || self.mixing == Mixing::Wide { channels } else { size },
                stream,
            ));
        }
        if self.obs_noise > 0.0 {
            let deviation =
                self.obs_noise * (values.var_axis(Axis(0), 0.0).sum() / channels as f64).sqrt();
            let stream = &mut random::stream(draws, u64::MAX);
            values.mapv_inplace(|value| value + deviation * normal(stream));
        }
        values
    }
}
