//! Every metric at once, with error bars, noise floors, the test and the check for copies.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Serialize, Serializer};

use super::transport::weighted_wasserstein;
use super::{Copying, ForecastScores, Metric, TwoSampleTest, resample};
use crate::error::ensure;
use crate::random::{self, Stream};
use crate::{Context, Error, Events, Result};

/// The most replicates or permutations.
const MAX_DRAWS: usize = 100_000;

/// W1 takes a random subsample of a side that has more sequences.
pub const W1_SEQUENCES: usize = 4000;

/// Large inputs get fewer replicates, so that all of them together handle about this many events,
/// or for W1 this many pairs; but never fewer than the least.
const BOOTSTRAP_EVENTS: usize = 100_000_000;
const BOOTSTRAP_PAIRS: usize = 80_000_000;
const LEAST_REPLICATES: usize = 20;

/// A noise floor is the mean over this many random splits.
const FLOOR_DRAWS: usize = 5;

/// Settings of [`evaluate`] and of [`two_sample_test`](super::two_sample_test).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Names every random choice.
    pub seed: u64,
    /// The neighbouring sequences that are resampled together; `None` to tell from the data.
    pub block: Option<usize>,
    /// The most bootstrap replicates.
    pub replicates: usize,
    /// The permutations of the test.
    pub permutations: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, block: None, replicates: 100, permutations: 999 }
    }
}

impl Options {
    pub(super) fn validate(&self) -> Result<()> {
        ensure!(self.block != Some(0), "block must be at least 1");
        for (name, count) in [("replicates", self.replicates), ("permutations", self.permutations)]
        {
            ensure!(
                (2..=MAX_DRAWS).contains(&count),
                "{name} must be 2 to {MAX_DRAWS}, not {count}"
            );
        }
        Ok(())
    }
}

/// What is evaluated.
#[derive(Clone, Copy)]
pub struct Samples<'a> {
    /// Real sequences that the generator has not seen.
    pub real: &'a Events,
    /// The generator's sequences.
    pub generated: &'a Events,
    /// What it was trained on, for the noise floor and the check for copies.
    pub train: Option<&'a Events>,
    /// Its forecasts of `real`.
    pub forecasts: Option<&'a ForecastScores>,
}

/// A result, or the reason why the data give none.
pub type Finding<T> = std::result::Result<T, String>;

/// One metric.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// The figure, where the data define it.
    pub value: Option<f64>,
    /// Why they do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The deviation over bootstrap resamples of the real sequences.
    pub standard_error: Option<f64>,
    /// The resamples behind it.
    pub replicates: usize,
    /// The figure between two real samples, of the sizes in [`Evaluation::floor_sequences`].
    pub floor: Option<f64>,
    /// The figure between real and generated samples of those sizes.
    pub matched: Option<f64>,
    /// The real and generated sequences that were used, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subsampled: Option<[usize; 2]>,
}

/// The result of [`evaluate`]. It serialises to the JSON of `cadlag evaluate`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    /// Each metric. Those of forecasts are there only if forecasts were given.
    #[serde(flatten)]
    pub scores: BTreeMap<Metric, Score>,
    /// The verdict.
    #[serde(serialize_with = "test_or_reason")]
    pub test: Finding<TwoSampleTest>,
    /// The check for copies.
    #[serde(serialize_with = "copying_or_reason")]
    pub copying: Finding<Copying>,
    /// The real and the generated sequences.
    pub sequences: [usize; 2],
    /// The sizes at which the floors were taken.
    pub floor_sequences: [usize; 2],
    /// Whether the floors come from the training set, or else from halves of the real sample.
    pub floor_from_train: bool,
    /// The neighbouring real sequences that were resampled together.
    pub block: usize,
}

fn or_reason<T: Serialize, S: Serializer>(
    finding: &Finding<T>,
    key: &str,
    out: S,
) -> Result<S::Ok, S::Error> {
    match finding {
        Ok(found) => found.serialize(out),
        Err(reason) => out.collect_map([(key, None), ("reason", Some(reason))]),
    }
}

fn test_or_reason<S: Serializer>(test: &Finding<TwoSampleTest>, out: S) -> Result<S::Ok, S::Error> {
    or_reason(test, "p_value", out)
}

fn copying_or_reason<S: Serializer>(copying: &Finding<Copying>, out: S) -> Result<S::Ok, S::Error> {
    or_reason(copying, "suspected", out)
}

fn finding<T>(result: Result<T>) -> Result<Finding<T>> {
    match result {
        Err(Error::Undefined(reason)) => Ok(Err(reason)),
        other => other.map(Ok),
    }
}

/// Processes that share the resamples of one evaluation.
pub trait Team: Sync {
    /// Which of so many draws this process makes.
    fn share(&self, draws: usize) -> Range<usize>;

    /// The figures of every draw, in order, from those of this process.
    fn join(&self, own: Vec<Vec<Option<f64>>>) -> Vec<Vec<Option<f64>>>;
}

/// Compares a generated sample with a real one in every way.
pub fn evaluate(context: &Context, samples: Samples, options: &Options) -> Result<Evaluation> {
    evaluate_in(None, context, samples, options)
}

/// [`evaluate`], called by each process of a team with the same arguments. The result is the same.
pub fn evaluate_in(
    team: Option<&dyn Team>,
    context: &Context,
    samples: Samples,
    options: &Options,
) -> Result<Evaluation> {
    let Samples { real, generated, train, forecasts } = samples;
    options.validate()?;
    for (role, events) in
        [("real", Some(real)), ("generated", Some(generated)), ("training", train)]
    {
        let Some(events) = events else { continue };
        let count = events.count();
        ensure!(
            count >= 2,
            "the {role} sample has {count} of the two sequences that a comparison needs: cut a long recording into windows"
        );
        events
            .common_horizon()
            .and_then(|_| real.shared_horizon(events))
            .map_err(|error| error.within(format!("the {role} sample")))?;
    }
    ensure!(
        forecasts.is_none_or(|scores| scores.is_of(real)),
        "the forecasts are not of the real sample"
    );
    let block = options.block.unwrap_or_else(|| resample::block_length(real));
    ensure!(
        block <= real.count() / 2,
        "blocks of {block} are too long for {} real sequences",
        real.count()
    );

    let job = Job { team, context, samples, options, block };
    let mut scores = BTreeMap::new();
    for metric in
        Metric::ALL.into_iter().filter(|metric| forecasts.is_some() || !metric.is_one_step())
    {
        let value = finding(match forecasts.filter(|_| metric.is_one_step()) {
            Some(forecasts) => forecasts.value(metric),
            None => job.between(context, metric, real, generated),
        })?;
        scores.insert(
            metric,
            Score { value: value.clone().ok(), reason: value.err(), ..Score::default() },
        );
    }
    let defined: Vec<Metric> =
        scores.iter().filter_map(|(&metric, score)| score.value.and(Some(metric))).collect();
    job.add_errors(&defined, &mut scores)?;
    let floor_sequences = job.add_floors(&defined, &mut scores)?;
    let sequences = [real.count(), generated.count()];
    let used = sequences.map(|count| count.min(W1_SEQUENCES));
    scores.entry(Metric::W1).or_default().subsampled = (used != sequences).then_some(used);
    Ok(Evaluation {
        scores,
        test: finding(super::two_sample_test(context, real, generated, options))?,
        copying: match train {
            Some(train) => finding(super::copying(context, real, generated, train, options.seed))?,
            None => Err("no training sample was given".into()),
        },
        sequences,
        floor_sequences,
        floor_from_train: train.is_some(),
        block,
    })
}

struct Job<'a> {
    team: Option<&'a dyn Team>,
    context: &'a Context,
    samples: Samples<'a>,
    options: &'a Options,
    block: usize,
}

/// Each use of randomness has streams of its own.
enum Purpose {
    Subsample,
    Bootstrap,
    Floor,
}

impl Job<'_> {
    fn stream(&self, purpose: Purpose, index: usize) -> Stream {
        random::stream(random::subseed(self.options.seed, purpose as u64), index as u64)
    }

    /// The figures of each of `count` draws.
    fn draws(
        &self,
        count: usize,
        figures: &(dyn Fn(usize) -> Result<Vec<Option<f64>>> + Sync),
    ) -> Result<Vec<Vec<Option<f64>>>> {
        match self.team {
            Some(team) => Ok(team.join(self.context.map(team.share(count), figures)?)),
            None => self.context.map(0..count, figures),
        }
    }

    /// What W1 sees of a sample on the real side, 0, or on the other.
    fn for_w1<'a>(&self, side: usize, events: &'a Events) -> Result<std::borrow::Cow<'a, Events>> {
        resample::at_most(&mut self.stream(Purpose::Subsample, side), events, W1_SEQUENCES)
    }

    fn between(
        &self,
        context: &Context,
        metric: Metric,
        real: &Events,
        other: &Events,
    ) -> Result<f64> {
        match metric {
            Metric::W1 => {
                metric.between(context, &*self.for_w1(0, real)?, &*self.for_w1(1, other)?)
            }
            _ => metric.between(context, real, other),
        }
    }

    fn replicates(&self, budget: usize, cost: usize) -> usize {
        (budget / cost).max(LEAST_REPLICATES).min(self.options.replicates)
    }

    fn add_errors(&self, metrics: &[Metric], scores: &mut BTreeMap<Metric, Score>) -> Result<()> {
        let Samples { real, generated, forecasts, .. } = self.samples;
        let alone = &self.context.alone();
        let cost = real.times().len() + generated.times().len() + real.count();
        let replicates = self.draws(self.replicates(BOOTSTRAP_EVENTS, cost), &|index| {
            let chosen = resample::bootstrap(
                &mut self.stream(Purpose::Bootstrap, index),
                real.count(),
                self.block,
            );
            let resampled = real.select(chosen.iter().copied())?;
            let value = |&metric: &Metric| match forecasts.filter(|_| metric.is_one_step()) {
                _ if metric == Metric::W1 => Ok(None),
                Some(scores) => {
                    finding(scores.value_over(metric, chosen.iter().copied())).map(Finding::ok)
                }
                None => finding(metric.between(alone, &resampled, generated)).map(Finding::ok),
            };
            metrics.iter().map(value).collect::<Result<Vec<_>>>()
        })?;
        for (at, &metric) in metrics.iter().enumerate() {
            let values = match metric {
                Metric::W1 => self.w1_replicates()?,
                _ => replicates.iter().filter_map(|values| values[at]).collect(),
            };
            let score = scores.entry(metric).or_default();
            score.replicates = values.len();
            score.standard_error = (values.len() > 1).then(|| ndarray::aview1(&values).std(1.0));
        }
        Ok(())
    }

    /// A resample is a set of weights, which leaves a third of the rows out of the problem.
    fn w1_replicates(&self) -> Result<Vec<f64>> {
        let (real, generated) =
            (self.for_w1(0, self.samples.real)?, self.for_w1(1, self.samples.generated)?);
        let block = (self.block * real.count()).div_ceil(self.samples.real.count());
        let (alone, horizon) = (&self.context.alone(), real.common_horizon()?);
        let count = self.replicates(BOOTSTRAP_PAIRS, real.count() * generated.count());
        let draws = self.draws(count, &|index| {
            let mut chosen = resample::bootstrap(
                &mut self.stream(Purpose::Bootstrap, index),
                real.count(),
                block,
            );
            chosen.sort_unstable();
            let (rows, weights): (Vec<usize>, Vec<u32>) =
                chosen.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).unzip();
            let cost = weighted_wasserstein(alone, &real.select(rows)?, &weights, &generated)?;
            Ok(vec![Some(cost / horizon / horizon)])
        })?;
        Ok(draws.iter().filter_map(|draw| draw[0]).collect())
    }

    /// Returns the sizes at which the floors were taken.
    fn add_floors(
        &self,
        metrics: &[Metric],
        scores: &mut BTreeMap<Metric, Score>,
    ) -> Result<[usize; 2]> {
        let Samples { real, generated, train, .. } = self.samples;
        let own = if train.is_some() { real.count() } else { real.count().div_ceil(2) };
        let size = train.map_or(real.count() - own, Events::count).min(generated.count());
        let is_whole = train.is_some_and(|train| train.count() == generated.count());
        let metrics: Vec<Metric> =
            metrics.iter().copied().filter(|metric| !metric.is_one_step()).collect();
        let alone = &self.context.alone();
        let draws = self.draws(if is_whole { 1 } else { FLOOR_DRAWS }, &|index| {
            let stream = &mut self.stream(Purpose::Floor, index);
            let order = resample::shuffled(stream, real.count(), self.block);
            let second = match train {
                Some(train) => train.select(
                    resample::shuffled(stream, train.count(), self.block).into_iter().take(size),
                )?,
                None => real.select(order[own..own + size].iter().copied())?,
            };
            let (first, drawn) = (
                real.select(order[..own].iter().copied())?,
                resample::at_most(stream, generated, size)?,
            );
            let pair = |&metric: &Metric| {
                let value = |other: &Events| {
                    finding(self.between(alone, metric, &first, other)).map(Finding::ok)
                };
                let is_known = [own, size] == [real.count(), generated.count()];
                Ok([value(&second)?, if is_known { scores[&metric].value } else { value(&drawn)? }])
            };
            metrics.iter().map(pair).collect::<Result<Vec<_>>>().map(Vec::into_flattened)
        })?;
        for (at, &metric) in metrics.iter().enumerate() {
            let mean = |side: usize| {
                ndarray::Array1::from_iter(draws.iter().filter_map(|draw| draw[2 * at + side]))
                    .mean()
            };
            let score = scores.entry(metric).or_default();
            (score.floor, score.matched) = (mean(0), mean(1));
        }
        Ok([own, size])
    }
}
