//! `cadlag simulate`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use cadlag::Context;
use cadlag::events::bin_count;
use cadlag::process::{Baseline, Kernel, Link, Process, Shape, Spec};
use clap::{Args, ValueEnum};

use super::draws::Draws;
use super::synthesise::Synthesise;
use crate::cluster::Ranks;
use crate::input::{EventOptions, Length};
use crate::{export, files, guard, npy};

const USUAL_HORIZON: f64 = 20.0;

/// The synthetic sets of the SigTPP paper, with their horizons.
const PRESETS: [(&str, f64, &str); 4] = [
    ("ps", 12.0, r#"{"baseline": [0.7, 0.05, 0.25]}"#),
    ("ip", 10.0, r#"{"knots": [0, 5], "baseline": [[0.7, 0.05, 0.25], [1.4, 0.1, 0.5]]}"#),
    ("h1", 20.0, r#"{"baseline": 0.3, "branching": 0.4, "decay": 1}"#),
    (
        "h3",
        15.0,
        r#"{"baseline": [0.5, 0.5, 0.5], "branching": [[0.5, 0.1, 0], [0.1, 0, 0], [0, 0, 0.1]], "decay": 1}"#,
    ),
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum KernelName {
    /// decay * exp(-decay t)
    Exponential,
    /// (exponent - 1) / scale * (1 + t / scale)^-exponent
    PowerLaw,
    /// 1 / width, from the delay on
    Rectangular,
}

/// Simulate a Poisson, renewal or Hawkes process, or a recording of hidden ones
#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Simulate {
    #[command(subcommand)]
    recording: Option<Synthesise>,
    /// A process file, such as a fit, or a preset: ps, ip, h1 or h3 [default: the options below]
    #[arg(conflicts_with = "Parts")]
    process: Option<PathBuf>,
    /// Length of each sequence, such as 5min, or a number in the process's unit [default: the preset's, or 20]
    #[arg(long)]
    horizon: Option<Length>,
    /// Events of one sequence to continue; the new times count from its horizon
    #[arg(long)]
    history: Option<PathBuf>,
    /// Draw counts in steps of this width instead, and write them as [sequence, step, mark] in .npy
    #[arg(long, value_name = "WIDTH", requires = "out", conflicts_with_all = ["history", "format", "out_unit"])]
    inar: Option<Length>,
    #[command(flatten)]
    draws: Draws,
    #[command(
        flatten,
        next_help_heading = "Process (a matrix is [target, source] row by row, or one number for all)"
    )]
    parts: Parts,
    #[command(flatten)]
    input: EventOptions,
}

#[derive(Args)]
struct Parts {
    /// Rate of each mark without excitation; with --knots, those of each knot in turn
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, default_value = "0.5")]
    baseline: Vec<f64>,
    /// Times from 0 at which the baseline changes
    #[arg(long, value_delimiter = ',', default_value = "0")]
    knots: Vec<f64>,
    /// Run the baseline straight from knot to knot, instead of in steps
    #[arg(long, requires = "knots")]
    interpolate: bool,
    /// Mean number of children; 0 for a Poisson process. Several matrices give a sum of kernels
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, default_value = "0.5")]
    branching: Vec<f64>,
    /// Shape of the kernel
    #[arg(long, value_enum, default_value_t = KernelName::Exponential)]
    kernel: KernelName,
    /// Of exponential kernels [default: 1]
    #[arg(long, value_delimiter = ',')]
    decay: Vec<f64>,
    /// Of power-law kernels [default: 1]
    #[arg(long, value_delimiter = ',')]
    scale: Vec<f64>,
    /// Of power-law kernels [default: 2]
    #[arg(long, value_delimiter = ',')]
    exponent: Vec<f64>,
    /// Of rectangular kernels [default: 0]
    #[arg(long, value_delimiter = ',')]
    delay: Vec<f64>,
    /// Of rectangular kernels [default: 1]
    #[arg(long, value_delimiter = ',')]
    width: Vec<f64>,
    /// Cut the intensity at 0, which allows negative branching
    #[arg(long)]
    relu: bool,
    /// The same with a smooth corner, about this rate wide
    #[arg(long, value_name = "RATE", conflicts_with = "relu")]
    softplus: Option<f64>,
    /// A renewal process with Gamma gaps of this shape, at the baseline's rates
    #[arg(long, value_name = "SHAPE", conflicts_with_all = ["branching", "kernel", "decay"])]
    gamma: Option<f64>,
}

impl Parts {
    fn process(&self) -> Result<Process> {
        let baseline = Baseline {
            knots: self.knots.clone(),
            rates: self.baseline.clone(),
            is_linear: self.interpolate,
        };
        let pairs = (self.baseline.len() / self.knots.len()).max(1).pow(2);
        let terms = (self.branching.len() / pairs).max(1);
        // Of kernel number `term`, from one number, one for each kernel, or a matrix for each.
        let matrix = |flag: &str, values: &[f64], usual: f64, term: usize| {
            ensure!(
                [0, 1, terms, terms * pairs].contains(&values.len()),
                "--{flag} has {} numbers, but needs 1 or {}",
                values.len(),
                terms * pairs
            );
            let value = |at: usize| {
                values.get(at * values.len() / (terms * pairs)).copied().unwrap_or(usual)
            };
            Ok(Vec::from_iter((term * pairs..(term + 1) * pairs).map(value)))
        };
        for (flags, values, kernel) in [
            ("--decay is for --kernel exponential", [&self.decay; 2], KernelName::Exponential),
            (
                "--scale and --exponent are for --kernel power-law",
                [&self.scale, &self.exponent],
                KernelName::PowerLaw,
            ),
            (
                "--delay and --width are for --kernel rectangular",
                [&self.delay, &self.width],
                KernelName::Rectangular,
            ),
        ] {
            ensure!(self.kernel == kernel || values.iter().all(|values| values.is_empty()), flags);
        }
        let kernel = |term: usize| {
            let shape = match self.kernel {
                KernelName::Exponential => {
                    Shape::Exponential { decay: matrix("decay", &self.decay, 1.0, term)? }
                }
                KernelName::PowerLaw => Shape::PowerLaw {
                    scale: matrix("scale", &self.scale, 1.0, term)?,
                    exponent: matrix("exponent", &self.exponent, 2.0, term)?,
                },
                KernelName::Rectangular => Shape::Rectangular {
                    delay: matrix("delay", &self.delay, 0.0, term)?,
                    width: matrix("width", &self.width, 1.0, term)?,
                },
            };
            Ok(Kernel { branching: matrix("branching", &self.branching, 0.0, term)?, shape })
        };
        let kernels =
            (0..if self.gamma.is_some() { 0 } else { terms }).map(kernel).collect::<Result<_>>()?;
        let link =
            self.softplus.map_or(if self.relu { Link::Relu } else { Link::Linear }, Link::Softplus);
        Ok(Process::new(Spec { link, gamma_shape: self.gamma, ..Spec::new(baseline, kernels) })?)
    }
}

/// The process of that name or file, and its own horizon.
fn named(name: &Path) -> Result<(Process, f64)> {
    match PRESETS.iter().find(|preset| name.as_os_str().eq_ignore_ascii_case(preset.0)) {
        Some(&(_, horizon, text)) => Ok((Process::from_json(text)?, horizon)),
        None => {
            ensure!(
                name.exists(),
                "{} is neither a file nor one of the presets ps, ip, h1 and h3",
                name.display()
            );
            Ok((files::read_process(name)?, USUAL_HORIZON))
        }
    }
}

impl Simulate {
    pub fn writes_shards(&self, ranks: &Ranks) -> bool {
        self.inar.is_none() && self.draws.destination.folder(ranks).is_some()
    }

    pub fn run(self, context: &Context, ranks: &Ranks) -> Result<()> {
        if let Some(recording) = self.recording {
            return recording.run(context);
        }
        let Draws { count, first, seed, ref destination } = self.draws;
        let inputs = self
            .input
            .files()
            .chain(self.process.iter().chain(&self.history).map(PathBuf::as_path));
        match self.inar {
            Some(_) => guard::ensure_usable(destination.out.as_deref(), inputs)?,
            None => destination.ensure_usable(ranks, inputs)?,
        }
        ensure!(
            self.history.is_some() || !self.input.is_given(),
            "the options under Events are for --history"
        );
        let (process, horizon) = match &self.process {
            Some(name) => named(name)?,
            None => (self.parts.process()?, USUAL_HORIZON),
        };
        let own = |length: Length| length.within(process.spec().unit.as_deref());
        let horizon = self.horizon.map_or(Ok(horizon), own)?;
        if let Some(width) = self.inar.map(own).transpose()? {
            let steps = bin_count(horizon, width).context("--inar")?;
            return npy::write(
                destination.out.as_deref(),
                &process.to_inar(width, steps)?.simulate(context, steps, seed, first, count)?,
            );
        }
        let history =
            self.history.as_deref().map(|path| self.input.read(context, path)).transpose()?;
        let unit = self.process.as_deref().and_then(export::unit_of_fit);
        self.draws.write(context, ranks, unit, |first, count| match &history {
            Some(history) => process.simulate_after(context, history, horizon, seed, first, count),
            None => process.simulate(context, horizon, seed, first, count),
        })
    }
}
