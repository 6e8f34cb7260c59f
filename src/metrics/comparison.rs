//! Ranks and relative scores of several generators.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Evaluation, Metric};
use crate::Result;
use crate::error::ensure;

/// Where one generator stands among several.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// Its rank from 1 in each metric that all have. Ties share their mean rank.
    pub ranks: BTreeMap<Metric, f64>,
    /// The mean of those.
    pub mean_rank: f64,
    /// The geometric mean of its figures over the best ones. A figure counts as at least its
    /// standard error, since the energy can be 0 or less.
    pub relative_score: f64,
}

/// The rank of each value, from 1 for the least. Ties share their mean rank.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| {
        let ahead = values.iter().map(|other| f64::from(other < value) + f64::from(other <= value));
        (ahead.sum::<f64>() + 1.0) / 2.0
    };
    values.iter().map(rank).collect()
}

/// Compares evaluations against one real sample. The generated samples must be of one size, as a
/// smaller one scores worse.
pub fn compare(evaluations: &[&Evaluation]) -> Result<Vec<Standing>> {
    ensure!(!evaluations.is_empty(), "there is nothing to compare");
    for other in evaluations {
        let (own, others) = (evaluations[0].sequences, other.sequences);
        ensure!(
            own == others,
            "samples are ranked at one size, but have {own:?} and {others:?} sequences"
        );
    }
    let mut standings = vec![Standing::default(); evaluations.len()];
    let mut ratios = 0.0;
    for metric in Metric::ALL {
        let figure = |evaluation: &&Evaluation| {
            let score = evaluation.scores.get(&metric)?;
            Some((score.value?, score.value?.max(score.standard_error.unwrap_or(0.0))))
        };
        let Some(figures) = evaluations.iter().map(figure).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let best = figures.iter().fold(f64::MAX, |best, figure| best.min(figure.1));
        ratios += f64::from(best > 0.0);
        let ranks = ranks(&Vec::from_iter(figures.iter().map(|figure| figure.0)));
        for ((standing, &(_, lifted)), rank) in standings.iter_mut().zip(&figures).zip(ranks) {
            standing.ranks.insert(metric, rank);
            standing.relative_score += if best > 0.0 { (lifted / best).ln() } else { 0.0 };
        }
    }
    for standing in &mut standings {
        standing.mean_rank = standing.ranks.values().sum::<f64>() / standing.ranks.len() as f64;
        standing.relative_score = (standing.relative_score / ratios.max(1.0)).exp();
    }
    Ok(standings)
}
