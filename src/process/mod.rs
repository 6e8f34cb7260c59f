//! Classical point processes: simulation, intensity, likelihood, fitting and goodness of fit.
//!
//! Events at one time do not excite each other, and each sequence starts with an empty past.
//!
//! ```
//! use cadlag::Context;
//! use cadlag::process::{FitOptions, Process, fit_hawkes};
//!
//! let context = &Context::default();
//! let truth = Process::hawkes_exponential(&[0.5], &[0.6], &[2.0])?;
//! let events = truth.simulate(context, 10_000.0, 0, 0, 1)?;
//! let fit = fit_hawkes(context, &events, &FitOptions::default())?;
//! assert!(fit.converged && (fit.spectral_radius - 0.6).abs() < 0.03);
//! # Ok::<(), cadlag::Error>(())
//! ```

mod baseline;
mod file;
mod fit;
mod goodness;
mod inar;
mod intensity;
mod kernel;
mod likelihood;
mod simulation;
mod stability;
mod tracker;

use std::borrow::Cow;

pub use baseline::Baseline;
pub use fit::{Decays, Fit, FitOptions, fit_hawkes};
pub use goodness::{Goodness, HeldOut, Residuals};
pub use inar::Inar;
pub use intensity::Stream;
pub use kernel::{Kernel, Link, Shape};
pub use likelihood::Parameters;

use crate::error::ensure;
use crate::{Events, Result, memory};

/// The most dimensions of a process.
pub const MAX_DIMENSION: usize = 4096;

/// The shapes of a Gamma renewal process that are accepted.
const GAMMA_SHAPES: std::ops::RangeInclusive<f64> = 1e-3..=1e6;

/// The parts of a process. The intensity of a mark is the link of its baseline plus all kernels.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// The rates without excitation.
    pub baseline: Baseline,
    /// None for a Poisson process; several exponential ones for a sum of exponentials.
    pub kernels: Vec<Kernel>,
    /// See [`Link`].
    pub link: Link,
    /// Makes it a renewal process whose gaps have a Gamma law of this shape. The baseline then
    /// gives the long-run rates, and marks are independent.
    pub gamma_shape: Option<f64>,
    /// The mark that each dimension stands for, where that is not its own number.
    pub marks: Option<Vec<i32>>,
    /// The name of each dimension.
    pub labels: Option<Vec<String>>,
    /// The unit of time.
    pub unit: Option<String>,
}

impl Spec {
    /// A linear process whose marks are its dimensions.
    pub fn new(baseline: Baseline, kernels: Vec<Kernel>) -> Self {
        Self {
            baseline,
            kernels,
            link: Link::Linear,
            gamma_shape: None,
            marks: None,
            labels: None,
            unit: None,
        }
    }

    /// The one decay of a linear process with a constant baseline and one exponential kernel.
    fn shared_decay(&self) -> Option<f64> {
        let [Kernel { shape: shape @ Shape::Exponential { decay }, .. }] = &self.kernels[..] else {
            return None;
        };
        let is_plain = self.link == Link::Linear && self.gamma_shape.is_none();
        (is_plain && self.baseline.is_constant() && shape.is_shared()).then(|| decay[0])
    }

    fn validate(&self) -> Result<()> {
        let dimension = self.baseline.dimension();
        let sign =
            if self.link == Link::Linear { Sign::NotNegativeUnlessLinked } else { Sign::Any };
        self.baseline.validate(sign)?;
        ensure_dimension(dimension)?;
        self.link.validate()?;
        self.kernels.iter().try_for_each(|kernel| kernel.validate(dimension, sign))?;
        if let Some(shape) = self.gamma_shape {
            ensure!(
                GAMMA_SHAPES.contains(&shape),
                "the Gamma shape must be within {GAMMA_SHAPES:?}, not {shape}"
            );
            ensure!(
                self.kernels.is_empty() && self.baseline.is_constant() && self.link == Link::Linear,
                "a Gamma renewal process has a constant baseline, and no kernel or link"
            );
        }
        ensure!(
            self.marks.is_none() || self.labels.is_none(),
            "a process has marks or labels, not both"
        );
        if let Some(marks) = &self.marks {
            ensure!(
                marks.len() == dimension && marks[0] >= 0 && marks.is_sorted_by(|a, b| a < b),
                "marks must be {dimension} rising numbers from 0 up"
            );
        }
        if let Some(labels) = &self.labels {
            let distinct = std::collections::HashSet::<&String>::from_iter(labels).len();
            ensure!(
                [labels.len(), distinct] == [dimension; 2],
                "there must be {dimension} different labels"
            );
        }
        Ok(())
    }
}

/// A checked [`Spec`]. It never changes, and threads may share it.
#[derive(Clone, Debug, PartialEq)]
pub struct Process {
    spec: Spec,
    /// A fit can be explosive. It can then be scored, and not simulated.
    is_stable: bool,
}

impl Process {
    /// Refuses invalid parameters, and an explosive process.
    pub fn new(spec: Spec) -> Result<Self> {
        let process = Self::stable_or_not(spec)?;
        process.ensure_stable()?;
        Ok(process)
    }

    /// A Hawkes process with one exponential kernel. The matrices are `[target, source]`.
    pub fn hawkes_exponential(baseline: &[f64], branching: &[f64], decay: &[f64]) -> Result<Self> {
        Self::new(Spec::new(
            Baseline::constant(baseline),
            vec![Kernel::exponential(branching, decay)],
        ))
    }

    fn stable_or_not(spec: Spec) -> Result<Self> {
        spec.validate()?;
        let mut process = Self { spec, is_stable: true };
        process.is_stable =
            stability::is_stable(&process.summed(|ratio| ratio.max(0.0)), process.dimension());
        Ok(process)
    }

    fn ensure_stable(&self) -> Result<()> {
        if self.is_stable { Ok(()) } else { Err(stability::explosive(self.spectral_radius())) }
    }

    /// Its parts.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The number of marks.
    pub fn dimension(&self) -> usize {
        self.spec.baseline.dimension()
    }

    /// The label of each dimension, or its mark.
    pub fn names(&self) -> Vec<String> {
        self.spec
            .labels
            .clone()
            .unwrap_or_else(|| self.marks().iter().map(i32::to_string).collect())
    }

    /// The branching of all kernels together, `[target, source]`.
    pub fn branching(&self) -> Vec<f64> {
        self.summed(|ratio| ratio)
    }

    /// The spectral radius of the branching that excites. At 1 or more the process is explosive.
    pub fn spectral_radius(&self) -> f64 {
        stability::spectral_radius(&self.summed(|ratio| ratio.max(0.0)), self.dimension())
    }

    fn summed(&self, part: fn(f64) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.dimension().pow(2)];
        for kernel in &self.spec.kernels {
            sums.iter_mut().zip(&kernel.branching).for_each(|(sum, &ratio)| *sum += part(ratio));
        }
        sums
    }

    /// The mark that each dimension stands for.
    pub fn marks(&self) -> Vec<i32> {
        self.spec.marks.clone().unwrap_or_else(|| (0..self.dimension() as i32).collect())
    }

    /// The dimension of each event. A process without labels takes marks by number.
    fn classes<'a>(&self, events: &'a Events) -> Result<Cow<'a, [i32]>> {
        if let (Some(own), Some(other)) = (&self.spec.unit, events.unit()) {
            ensure!(
                own == other,
                "the process's unit is {own}, and that of the sequences is {other}"
            );
        }
        let labels = self.spec.labels.as_deref().or(events.labels());
        let marks = self.marks();
        let named = marks
            .partition_point(|&mark| labels.is_none_or(|labels| (mark as usize) < labels.len()));
        events.classes(&marks[..named], labels)
    }
}

pub(crate) fn ensure_dimension(dimension: usize) -> Result<()> {
    ensure!(dimension > 0, "the dimension must be at least 1");
    ensure!(TooLarge: dimension <= MAX_DIMENSION, "dimension {dimension} is past the limit of {MAX_DIMENSION}");
    memory::ensure_fits(64.0 * dimension.pow(2) as f64, "the matrices of the process")
}

/// What the entries of a parameter must be, beside finite.
#[derive(Clone, Copy)]
enum Sign {
    Any,
    NotNegative,
    NotNegativeUnlessLinked,
    Positive,
    AboveOne,
}

/// Names the first entry that is out of range; in a matrix, if it has `columns`.
fn ensure_entries(name: &str, values: &[f64], columns: Option<usize>, sign: Sign) -> Result<()> {
    let (least, words) = match sign {
        Sign::Any => (f64::MIN, ""),
        Sign::NotNegative => (0.0, " and not negative"),
        Sign::NotNegativeUnlessLinked => {
            (0.0, " and not negative: inhibition needs a nonlinear link")
        }
        Sign::Positive => (f64::MIN_POSITIVE, " and positive"),
        Sign::AboveOne => (1f64.next_up(), " and above 1"),
    };
    for (at, value) in values.iter().enumerate() {
        ensure!(
            (least..=f64::MAX).contains(value),
            "{name}{} is {value}, but must be finite{words}",
            columns.map_or(format!("[{at}]"), |columns| format!(
                "[{}][{}]",
                at / columns,
                at % columns
            ))
        );
    }
    Ok(())
}
