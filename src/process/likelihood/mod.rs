//! The log-likelihood, and for exponential kernels its gradient.

mod sweep;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

pub(super) use self::sweep::{Observed, Visitor};
use super::{Link, Process, Shape};
use crate::context::ranges;
use crate::error::ensure;
use crate::simd::wide::{self, LANES, Lanes, LogSum, Wide};
use crate::{Context, Events, Result, dispatch, memory};

/// The events are cut into at most this many spans, of at least this many events.
const SPANS: usize = 8;
const SPAN_EVENTS: usize = 1 << 15;

/// The intensities that wait for their logarithm.
const WAITING: usize = 32 * LANES;

/// A number for each parameter of a process with exponential kernels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    /// One for each mark.
    pub baseline: Vec<f64>,
    /// `[kernel, target, source]`.
    pub branching: Vec<f64>,
    /// `[kernel, target, source]`.
    pub decay: Vec<f64>,
}

/// Where a target's columns, `[kernel, source]`, stand in `[kernel, target, source]`.
pub(super) fn places(
    target: usize,
    dimension: usize,
    len: usize,
) -> impl Iterator<Item = usize> + Clone {
    (target * dimension..len)
        .step_by(dimension * dimension)
        .flat_map(move |start| start..start + dimension)
}

/// The decays that each target sees, as `[kernel, source]`; only one list if all see the same.
pub(super) fn decays_by_target(decay: &[f64], dimension: usize) -> Vec<Vec<f64>> {
    let own = |target| places(target, dimension, decay.len()).map(|at| decay[at]);
    let is_common = (1..dimension).all(|target| own(target).eq(own(0)));
    (0..if is_common { 1 } else { dimension }).map(|target| own(target).collect()).collect()
}

/// Cuts `len` events into spans for threads, by their number alone.
pub(super) fn spans(len: usize, wanted: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    ranges(len, len.div_ceil((wanted / SPAN_EVENTS).clamp(1, SPANS)).max(1))
}

/// Sums over the events of some targets, `targets.start` being row 0.
struct Sums<'a, S: Simd> {
    first_target: usize,
    baseline: &'a [f64],
    /// Branching times decay, `[target, column]`.
    jumps: &'a [f64],
    logs: LogSum<S>,
    waiting: [f64; WAITING],
    waiting_len: usize,
    /// For each row, the sums over the intensity of 1, of `faded` and of `aged`.
    rows: Vec<f64>,
}

impl<S: Simd> Sums<'_, S> {
    #[inline(always)]
    fn take_logs(&mut self, simd: S) {
        self.waiting[self.waiting_len..].fill(1.0);
        for values in self.waiting.as_chunks().0 {
            self.logs.add(wide::load(simd, values));
        }
        self.waiting_len = 0;
    }
}

impl<S: Simd> Visitor<S> for Sums<'_, S> {
    #[inline(always)]
    fn visit(&mut self, simd: S, class: usize, faded: &[f64], aged: &[f64]) {
        let width = faded.len();
        let intensity =
            self.baseline[class] + wide::dot(simd, &self.jumps[class * width..][..width], faded);
        let (row, share) = (
            &mut self.rows[(class - self.first_target) * (2 * width + 1)..][..2 * width + 1],
            intensity.recip(),
        );
        row[2 * width] += share;
        for (sums, values) in row.chunks_exact_mut(width).zip([faded, aged]) {
            for (sum, value) in sums.iter_mut().zip(values) {
                *sum += value * share;
            }
        }
        self.waiting[self.waiting_len] = intensity;
        self.waiting_len += 1;
        if self.waiting_len == WAITING {
            self.take_logs(simd);
        }
    }

    #[inline(always)]
    fn visit_lanes(&mut self, simd: S, len: usize, faded: &[Lanes], aged: &[Lanes]) {
        let mut sums = [Wide::splat(simd, 0.0); 3];
        for (vector, (faded, aged)) in faded.iter().zip(aged).enumerate() {
            let (faded, used) = (wide::load(simd, faded), wide::used(simd, len - vector * LANES));
            let intensities =
                faded.mul_add(self.jumps[0], used.mul_add(self.baseline[0], -used + 1.0));
            self.logs.add(intensities);
            let shares = used / intensities;
            sums[0] = faded.mul_add(shares, sums[0]);
            sums[1] = wide::load(simd, aged).mul_add(shares, sums[1]);
            sums[2] += shares;
        }
        for (total, sum) in self.rows.iter_mut().zip(sums) {
            *total += sum.reduce_sum();
        }
    }
}

/// The sum of the log intensities, and [`Sums::rows`].
#[simd]
fn sum_span<S: Simd>(
    simd: S,
    context: &Context,
    data: &Observed,
    (baseline, jumps, decays): (&[f64], &[f64], &[f64]),
    target: Option<usize>,
    span: Range<usize>,
) -> Result<(f64, Vec<f64>)> {
    let rows = memory::zeros(
        &[target.map_or(data.dimension(), |_| 1), 2 * decays.len() + 1],
        "the gradient",
    )?;
    let (first_target, logs) = (target.unwrap_or(0), LogSum::new(simd));
    let mut sums =
        Sums { first_target, baseline, jumps, logs, waiting: [1.0; WAITING], waiting_len: 0, rows };
    data.sweep(simd, context, decays, target, span, &mut sums)?;
    sums.take_logs(simd);
    Ok((sums.logs.total(), sums.rows))
}

impl Process {
    /// The baseline, and the parameters of the exponential kernels.
    pub fn parameters(&self) -> Parameters {
        let mut parameters =
            Parameters { baseline: self.spec.baseline.rates.clone(), ..Parameters::default() };
        for kernel in &self.spec.kernels {
            if let Shape::Exponential { decay } = &kernel.shape {
                parameters.branching.extend(&kernel.branching);
                parameters.decay.extend(decay);
            }
        }
        parameters
    }

    /// The number of exponential kernels.
    pub fn exponentials(&self) -> usize {
        self.spec
            .kernels
            .iter()
            .filter(|kernel| matches!(kernel.shape, Shape::Exponential { .. }))
            .count()
    }

    fn is_linear_and_exponential(&self) -> bool {
        let spec = &self.spec;
        self.exponentials() == spec.kernels.len().max(1)
            && spec.link == Link::Linear
            && spec.baseline.is_constant()
    }

    /// The log-likelihood of all sequences together: minus infinity if the process rules one out.
    pub fn log_likelihood(&self, context: &Context, events: &Events) -> Result<f64> {
        if self.is_linear_and_exponential() {
            return Ok(self.exponential_likelihood(context, events)?.0);
        }
        let classes = self.classes(events)?;
        let parts = self.follow(context, events, &classes, true, |follower, index, span| {
            let mut sum = 0.0;
            for (&time, &class) in events.times()[span.clone()].iter().zip(&classes[span]) {
                follower.advance(time)?;
                sum += follower.intensity(class as usize).ln();
            }
            follower.advance(events.horizons()[index])?;
            Ok(sum - (0..self.dimension()).map(|mark| follower.compensator(mark)).sum::<f64>())
        })?;
        Ok(parts.iter().sum())
    }

    /// The log-likelihood and its gradient by [`Self::parameters`], for a linear process with a
    /// constant baseline and exponential kernels.
    pub fn log_likelihood_gradient(
        &self,
        context: &Context,
        events: &Events,
    ) -> Result<(f64, Parameters)> {
        ensure!(Undefined: self.is_linear_and_exponential(), "the gradient needs a linear process with a constant baseline and exponential kernels");
        let (value, gradient) = self.exponential_likelihood(context, events)?;
        ensure!(Undefined: value.is_finite(), "the likelihood is 0: an event came where the intensity is 0");
        Ok((value, gradient))
    }

    fn exponential_likelihood(
        &self,
        context: &Context,
        events: &Events,
    ) -> Result<(f64, Parameters)> {
        let (dimension, Parameters { baseline, branching, decay }) =
            (self.dimension(), self.parameters());
        let data = &Observed::new(events, self.classes(events)?, dimension);
        let (width, decays) = (decay.len() / dimension, decays_by_target(&decay, dimension));
        let own = |target: usize| places(target, dimension, decay.len());
        let jumps =
            Vec::from_iter((0..dimension).flat_map(own).map(|at| branching[at] * decay[at]));
        // Targets that see the same decays share one sweep.
        let groups = (0..decays.len()).map(|group| (decays.len() > 1).then_some(group));
        let len = events.times().len();
        let tasks = Vec::from_iter(
            groups
                .flat_map(|target| spans(len, len / decays.len()).map(move |span| (target, span))),
        );
        let sums = context.map(tasks.clone(), |(target, span)| {
            let parameters = (&baseline[..], &jumps[..], &decays[target.unwrap_or(0)][..]);
            dispatch!(context.level(), simd => sum_span(simd, context, data, parameters, target, span))
        })?;
        let masses = context.map(&decays, |decays| {
            Ok(dispatch!(context.level(), simd => data.masses(simd, decays)))
        })?;

        let mut value = -data.time * baseline.iter().sum::<f64>();
        let mut gradient = Parameters {
            baseline: vec![-data.time; dimension],
            branching: decay.clone(),
            decay: decay.clone(),
        };
        for target in 0..dimension {
            let [masses, slopes] = &masses[target % decays.len()];
            for (column, at) in own(target).enumerate() {
                value -= branching[at] * masses[column];
                (gradient.branching[at], gradient.decay[at]) =
                    (-masses[column], -branching[at] * slopes[column] / decay[at]);
            }
        }
        for ((first, _), (logs, rows)) in tasks.into_iter().zip(sums) {
            value += logs;
            for (target, row) in (first.unwrap_or(0)..).zip(rows.chunks_exact(2 * width + 1)) {
                gradient.baseline[target] += row[2 * width];
                for (column, at) in own(target).enumerate() {
                    gradient.branching[at] += decay[at] * row[column];
                    gradient.decay[at] += branching[at] * (row[column] - row[width + column]);
                }
            }
        }
        ensure!(!value.is_nan(), "the likelihood overflows: use another unit of time");
        Ok((value, gradient))
    }
}
