//! The scores of one fitted model.

use std::collections::BTreeMap;

use anyhow::Result;
use cadlag::metrics::{self, ForecastScores, Metric, Options, Samples};
use cadlag::{Context, Error, Events, random};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::generator::{Forecaster, Generator};
use crate::sets::{Part, Set, Source};

/// The paper's metrics.
pub const EIGHT: [Metric; 8] = [
    Metric::Energy,
    Metric::W1,
    Metric::SigW1,
    Metric::Crps,
    Metric::Rate,
    Metric::LogGaps,
    Metric::Acd,
    Metric::Pcd,
];

/// A sample is as large as the real one. A figure is the mean over enough samples to hold about
/// this many sequences, within these bounds.
const SEQUENCES: usize = 6000;
const SAMPLES: std::ops::RangeInclusive<usize> = 3..=30;

const REPLICATES: usize = 30;
const DRAWS: usize = 50;

/// A point of a search gets a quicker look: so many sequences, of which so many are forecast, with so many draws.
const SEARCH_SEQUENCES: usize = 500;
const SEARCH_FORECASTS: usize = 150;
const SEARCH_DRAWS: usize = 8;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Figure {
    pub value: f64,
    pub error: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    /// By the name of the metric, where it is defined.
    pub figures: BTreeMap<String, Figure>,
    /// The same for forecasts of a recording's last part.
    pub last_part: BTreeMap<String, Figure>,
    /// Of the two-sample test.
    pub p_value: Option<f64>,
    pub is_copying: bool,
    /// The deviation of the counts, over that of the training set.
    pub spread: Option<f64>,
}

fn forecast(
    context: &Context,
    model: &dyn Forecaster,
    real: &Events,
    draws: usize,
) -> cadlag::Result<ForecastScores> {
    ForecastScores::of(context, real, |context, some, first| {
        model.forecast(context, some, draws, first)
    })
}

/// The mean of those values that are defined.
fn mean_figure(values: impl IntoIterator<Item = cadlag::Result<f64>>) -> Result<Option<Figure>> {
    let defined = values.into_iter().filter(|value| !matches!(value, Err(Error::Undefined(_))));
    let mean = defined.collect::<cadlag::Result<Array1<f64>>>()?.mean();
    Ok(mean.map(|value| Figure { value, error: None }))
}

fn count_deviation<'a>(samples: impl IntoIterator<Item = &'a Events>) -> f64 {
    Array1::from_iter(samples.into_iter().flat_map(Events::lengths).map(|len| len as f64)).std(1.0)
}

impl Scores {
    /// The eight metrics on validation sequences, without errors.
    pub fn for_search(context: &Context, set: &Set, model: &dyn Generator) -> Result<Self> {
        let valid = |count: usize| set.valid.sample(context, 0, count);
        let (real, drawn) = (valid(SEARCH_SEQUENCES)?, model.sample(context, 0, SEARCH_SEQUENCES)?);
        let mut scores = Self::default();
        for metric in EIGHT {
            let value = match model.forecaster().filter(|_| metric.is_one_step()) {
                Some(model) => {
                    forecast(context, model, &valid(SEARCH_FORECASTS)?, SEARCH_DRAWS)?.value(metric)
                }
                None => metric.between(context, &real, &drawn),
            };
            scores
                .figures
                .extend(mean_figure([value])?.map(|figure| (metric.name().into(), figure)));
        }
        Ok(scores)
    }

    /// The errors, the test and the check for copies come from the first sample.
    pub fn new(
        context: &Context,
        set: &Set,
        part: Part,
        model: &dyn Generator,
        seed: u64,
    ) -> Result<Self> {
        let real = set.part(part);
        let size = real.count().min(set.train.count());
        let samples = (0..(SEQUENCES / size).clamp(*SAMPLES.start(), *SAMPLES.end()))
            .map(|index| model.sample(context, random::subseed(seed, index as u64), size))
            .collect::<cadlag::Result<Vec<_>>>()?;
        let forecasts =
            model.forecaster().map(|model| forecast(context, model, real, DRAWS)).transpose()?;
        let first = Samples {
            real,
            generated: &samples[0],
            train: Some(&set.train),
            forecasts: forecasts.as_ref(),
        };
        let evaluation = metrics::evaluate(
            context,
            first,
            &Options { replicates: REPLICATES, ..Options::default() },
        )?;
        let spread = count_deviation(&samples) / count_deviation([&set.train]);
        let mut scores = Self {
            p_value: evaluation.test.ok().map(|test| test.p_value),
            is_copying: evaluation.copying.is_ok_and(|copying| copying.suspected),
            spread: spread.is_finite().then_some(spread),
            ..Self::default()
        };
        for (metric, score) in evaluation.scores {
            let others = samples[1..].iter().filter(|_| !metric.is_one_step());
            let others = others.map(|sample| metric.between(context, real, sample));
            if let Some(figure) = mean_figure(score.value.map(Ok).into_iter().chain(others))? {
                scores
                    .figures
                    .insert(metric.name().into(), Figure { error: score.standard_error, ..figure });
            }
        }
        if let (Source::Recording(last), Part::Test, Some(model)) =
            (&set.source, part, model.forecaster())
        {
            let forecasts = forecast(context, model, last, DRAWS)?;
            for metric in [Metric::Crps, Metric::CensoredCrps] {
                let figure = mean_figure([forecasts.value(metric)])?;
                scores.last_part.extend(figure.map(|figure| (metric.name().into(), figure)));
            }
        }
        Ok(scores)
    }

    pub fn value(&self, metric: Metric) -> Option<f64> {
        Some(self.figures.get(metric.name())?.value)
    }
}

/// Each model's mean rank over the eight metrics. An undefined figure comes last, and a metric that
/// no model has is left out.
pub fn mean_ranks<T>(models: &[T], value: impl Fn(&T, Metric) -> Option<f64>) -> Vec<f64> {
    let defined =
        EIGHT.into_iter().filter(|&metric| models.iter().any(|own| value(own, metric).is_some()));
    let ranks = Vec::from_iter(defined.map(|metric| {
        metrics::ranks(&Vec::from_iter(
            models.iter().map(|own| value(own, metric).unwrap_or(f64::INFINITY)),
        ))
    }));
    (0..models.len())
        .map(|at| ranks.iter().map(|own| own[at]).sum::<f64>() / ranks.len() as f64)
        .collect()
}
