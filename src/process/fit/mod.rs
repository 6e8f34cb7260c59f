//! Maximum likelihood for Hawkes processes with exponential kernels, decays included.

mod cholesky;
mod decays;
mod design;
mod profile;
mod weights;

use self::cholesky::Cholesky;
use self::decays::Summit;
use self::profile::{Groups, Problem};
use super::likelihood::{Observed, decays_by_target, places};
use super::{Baseline, Kernel, Parameters, Process, Sign, Spec, ensure_dimension, ensure_entries};
use crate::error::ensure;
use crate::{Context, Events, Result, memory};

/// The most exponentials in a kernel.
const MAX_TERMS: usize = 16;

/// A fit ends when a step promises less than this in log-likelihood: in the weights of a target, in
/// shared decays, and in the decays of a target, many of which the data hardly pin down.
const WEIGHT_TOLERANCE: f64 = 1e-8;
const SHARED_TOLERANCE: f64 = 1e-6;
const PAIR_TOLERANCE: f64 = 1e-3;

/// How a fit treats the decays.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Decays {
    /// One for each term, the same for all pairs.
    #[default]
    Shared,
    /// One for each term and pair.
    PerPair,
    /// Fixed: one for each term, or `[term, target, source]`.
    Given(Vec<f64>),
}

/// Settings of [`fit_hawkes`].
#[derive(Clone, Debug, PartialEq)]
pub struct FitOptions {
    /// The exponentials in each kernel.
    pub terms: usize,
    /// See [`Decays`].
    pub decays: Decays,
    /// This times the sum of the branching is taken off the log-likelihood.
    pub penalty: f64,
    /// `[target, source]`: false fixes that edge at 0.
    pub edges: Option<Vec<bool>>,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self { terms: 1, decays: Decays::Shared, penalty: 0.0, edges: None }
    }
}

/// The result of [`fit_hawkes`].
#[derive(Clone, Debug)]
pub struct Fit {
    /// The fitted process, with the data's labels and unit. Shared decays are in rising order.
    pub process: Process,
    /// Without the penalty.
    pub log_likelihood: f64,
    /// At 1 or more the process is explosive, and cannot be simulated.
    pub spectral_radius: f64,
    /// Whether the search came to rest.
    pub converged: bool,
    /// Whether a decay ended at the fastest or the slowest that the data can show.
    pub decay_at_limit: bool,
    /// From the information matrix. NaN for a parameter that is given, at a bound, or not identified.
    pub standard_errors: Parameters,
}

/// Below this many events times marks, waking a thread takes longer than it saves.
const WORTH_THREADS: usize = 1 << 14;

/// Fits a process with a dimension for each of [`Events::distinct_marks`].
pub fn fit_hawkes(context: &Context, events: &Events, options: &FitOptions) -> Result<Fit> {
    fit_marks(context, events, events.distinct_marks(), options)
}

pub(super) fn fit_marks(
    context: &Context,
    events: &Events,
    marks: Vec<i32>,
    options: &FitOptions,
) -> Result<Fit> {
    let (dimension, terms) = (marks.len(), options.terms);
    ensure!(!events.times().is_empty(), "the sequences have no events, so there is nothing to fit");
    ensure_dimension(dimension)?;
    ensure!((1..=MAX_TERMS).contains(&terms), "terms must be 1 to {MAX_TERMS}, not {terms}");
    ensure!(
        (0.0..=f64::MAX).contains(&options.penalty),
        "the penalty must be finite and not negative, not {}",
        options.penalty
    );
    if let Some(edges) = &options.edges {
        memory::ensure_shape("edges", edges.len(), dimension, dimension)?;
    }
    let data = &Observed::new(events, events.classes(&marks, events.labels())?, dimension);
    let alone = context.alone();
    let context = if events.times().len() * dimension < WORTH_THREADS { &alone } else { context };
    let problem =
        Problem { context, data, options, tolerance: WEIGHT_TOLERANCE, wants_errors: true };
    let unknown = |len: usize| vec![f64::NAN; len];
    let len = terms * dimension * dimension;
    let empty =
        Parameters { baseline: unknown(dimension), branching: unknown(len), decay: unknown(len) };
    let mut found = Found {
        estimates: empty.clone(),
        errors: empty,
        value: 0.0,
        converged: true,
        decay_at_limit: false,
    };
    context.run(|| search(problem, &mut found))?;

    let Parameters { baseline, branching, decay } = &found.estimates;
    let terms = branching.chunks(dimension * dimension).zip(decay.chunks(dimension * dimension));
    let process = Process::stable_or_not(Spec {
        labels: events.marks().and(events.labels()).map(<[String]>::to_vec),
        marks: (marks[dimension - 1] as usize >= dimension).then_some(marks),
        unit: events.unit().map(Into::into),
        ..Spec::new(
            Baseline::constant(baseline),
            terms.map(|(branching, decay)| Kernel::exponential(branching, decay)).collect(),
        )
    })?;
    Ok(Fit {
        log_likelihood: found.value + options.penalty * branching.iter().sum::<f64>(),
        spectral_radius: process.spectral_radius(),
        converged: found.converged,
        decay_at_limit: found.decay_at_limit,
        standard_errors: found.errors,
        process,
    })
}

fn search(problem: Problem, found: &mut Found) -> Result<()> {
    let Problem { context, data, options, .. } = problem;
    let (dimension, terms) = (data.dimension(), options.terms);
    let all = Vec::from_iter(0..dimension);
    if let Decays::Given(given) = &options.decays {
        let len = found.estimates.decay.len();
        ensure!(
            [terms, len].contains(&given.len()),
            "{} decays are given, but {terms} or {len} are needed",
            given.len()
        );
        ensure_entries("decay", given, None, Sign::Positive)?;
        let decays = decays_by_target(
            &Vec::from_iter((0..len).map(|at| given[at / (len / given.len())])),
            dimension,
        );
        let sets = all.chunks(dimension / decays.len()).zip(&decays);
        for profile in
            context.map(sets, |(targets, decays)| problem.profile(targets, decays, &[], None))?
        {
            found.take(
                context,
                &Summit { logs: Vec::new(), profile, converged: true },
                &[],
                &(0.0..=0.0),
            );
        }
        return Ok(());
    }
    let (limits, groups) = (&decays::limits(data.events), decays::shared_groups(terms, dimension));
    let start = decays::start(problem, terms, limits)?;
    let shared = decays::climb(
        problem,
        &all,
        &groups,
        limits,
        (start.logs, Some(&start.profile.rows)),
        SHARED_TOLERANCE,
    )?;
    if options.decays == Decays::Shared || dimension == 1 {
        found.take(context, &shared, &groups, limits);
        found.sort_terms(dimension * dimension);
        return Ok(());
    }
    let groups = decays::shared_groups(terms * dimension, 1);
    let summits = context.map(shared.profile.rows.chunks(1), |row| {
        let logs = row[0].decays.iter().map(|decay| decay.ln()).collect();
        decays::climb(problem, &[row[0].target], &groups, limits, (logs, Some(row)), PAIR_TOLERANCE)
    })?;
    summits.iter().for_each(|summit| found.take(context, summit, &groups, limits));
    Ok(())
}

struct Found {
    estimates: Parameters,
    errors: Parameters,
    value: f64,
    converged: bool,
    decay_at_limit: bool,
}

impl Found {
    /// Takes the rows of a summit. The uncertainty of its decays widens their errors.
    fn take(
        &mut self,
        context: &Context,
        summit: &Summit,
        groups: &Groups,
        limits: &std::ops::RangeInclusive<f64>,
    ) {
        let (profile, size) = (&summit.profile, groups.len());
        let factor = Cholesky::new(context.level(), size, |a, b| profile.information[a * size + b]);
        let (log_variances, dimension) = (factor.variances(), self.estimates.baseline.len());
        self.value += profile.value;
        self.converged &= summit.converged && profile.rows.iter().all(|row| row.converged);
        for row in &profile.rows {
            let error = |at: usize| {
                let coupling = Vec::from_iter(row.couplings.iter().map(|coupling| coupling[at]));
                let more = || {
                    factor
                        .solve(coupling.clone())
                        .iter()
                        .zip(&coupling)
                        .map(|(a, b)| a * b)
                        .sum::<f64>()
                };
                if row.variances[at].is_nan() {
                    f64::NAN
                } else {
                    (row.variances[at] + more()).sqrt()
                }
            };
            (self.estimates.baseline[row.target], self.errors.baseline[row.target]) =
                (row.estimates[0], error(0));
            for (column, at) in places(row.target, dimension, self.errors.decay.len()).enumerate() {
                (self.estimates.branching[at], self.errors.branching[at]) =
                    (row.estimates[column + 1], error(column + 1));
                self.estimates.decay[at] = row.decays[column];
                if let Some(group) = groups.first().map(|group| column / group.len()) {
                    let is_at_limit = [limits.start(), limits.end()].contains(&&summit.logs[group]);
                    self.decay_at_limit |= is_at_limit && row.estimates[column + 1] > 0.0;
                    self.errors.decay[at] = if is_at_limit {
                        f64::NAN
                    } else {
                        row.decays[column] * log_variances[group].sqrt()
                    };
                }
            }
        }
    }

    fn sort_terms(&mut self, pairs: usize) {
        let mut order = Vec::from_iter((0..self.estimates.decay.len()).step_by(pairs));
        order.sort_by(|&a, &b| self.estimates.decay[a].total_cmp(&self.estimates.decay[b]));
        for values in [
            &mut self.estimates.branching,
            &mut self.estimates.decay,
            &mut self.errors.branching,
            &mut self.errors.decay,
        ] {
            *values =
                order.iter().flat_map(|&start| &values[start..start + pairs]).copied().collect();
        }
    }
}
