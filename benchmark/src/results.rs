//! What a run found, and its summaries over seeds and over sets.

use cadlag::metrics::Metric;
use serde::{Deserialize, Serialize};

use crate::contenders::{Contender, Role, TRAINING_SET};
use crate::scoring::{Figure, Scores, mean_ranks};
use crate::sets::Set;

/// The metrics of whole paths.
const PATHS: [Metric; 3] = [Metric::Energy, Metric::W1, Metric::SigW1];

/// One fit.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub scores: Scores,
    pub steps: usize,
    /// The processor time of the fit.
    pub seconds: f64,
}

/// One model on one set.
pub struct Entry<'a> {
    pub set: &'a Set,
    pub contender: &'a Contender,
    pub search: Vec<Record>,
    /// For each seed.
    pub finals: Vec<Record>,
}

pub struct Results<'a> {
    pub sets: &'a [Set],
    pub contenders: &'a [Contender],
    pub entries: Vec<Entry<'a>>,
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    ndarray::Array1::from_iter(values).mean()
}

impl Entry<'_> {
    /// The mean over the seeds.
    pub fn mean(&self, part: impl Fn(&Record) -> Option<f64>) -> Option<f64> {
        mean(self.finals.iter().filter_map(part))
    }

    pub fn value(&self, metric: Metric) -> Option<f64> {
        self.mean(|record| record.scores.value(metric))
    }

    /// All seeds meet the same real sequences, so more of them do not shrink the error.
    pub fn figure(&self, metric: Metric) -> Option<Figure> {
        let error = self.mean(|record| record.scores.figures.get(metric.name())?.error);
        Some(Figure { value: self.value(metric)?, error })
    }
}

impl<'a> Results<'a> {
    pub fn get(&self, set: &Set, name: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|own| own.set.name == set.name && own.contender.name == name)
    }

    pub fn on(&self, set: &Set, role: Role) -> Vec<&Entry<'a>> {
        Vec::from_iter(
            self.entries
                .iter()
                .filter(|own| own.set.name == set.name && own.contender.role == role),
        )
    }

    pub fn names(&self, role: Role) -> impl Iterator<Item = &'a str> {
        self.contenders.iter().filter(move |own| own.role == role).map(|own| own.name.as_str())
    }

    /// The sets that every model enters.
    pub fn paper_sets(&self) -> impl Iterator<Item = &'a Set> + Clone + use<'a> {
        self.sets.iter().filter(|set| !set.is_recording())
    }

    pub fn mean_rank(&self, name: &str, sets: impl Iterator<Item = &'a Set>) -> Option<f64> {
        mean(sets.filter_map(|set| {
            let models = self.on(set, Role::Model);
            let at = models.iter().position(|own| own.contender.name == name)?;
            Some(mean_ranks(&models, |own, metric| own.value(metric))[at])
        }))
    }

    /// The geometric mean, over sets and `metrics`, of one model's figure over another's. A figure
    /// counts as at least its standard error, since the energy can be 0 or less.
    pub fn relative(&self, name: &str, other: &str, metrics: &[Metric]) -> Option<f64> {
        let logs = self.paper_sets().flat_map(|set| {
            metrics.iter().filter_map(move |&metric| {
                let [own, other] = [name, other].map(|name| {
                    let Figure { value, error } = self.get(set, name)?.figure(metric)?;
                    Some(value.max(error.unwrap_or(0.0)))
                });
                Some((own? / other?).ln()).filter(|log| log.is_finite())
            })
        });
        mean(logs).map(f64::exp)
    }

    /// By how many of its standard errors a model is above the training set, summed over sets and
    /// the metrics of paths.
    pub fn excess(&self, name: &str) -> Option<f64> {
        let excess = |set: &Set, metric: Metric| {
            let Figure { value, error } = self.get(set, name)?.figure(metric)?;
            Some(((value - self.get(set, TRAINING_SET)?.value(metric)?) / error?).max(0.0))
        };
        self.paper_sets().flat_map(|set| PATHS.map(|metric| excess(set, metric))).sum()
    }
}
