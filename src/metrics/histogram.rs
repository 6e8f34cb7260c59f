//! Histogram distances: of the log gaps, and of the rate over time.

use crate::error::ensure;
use crate::{Events, Result};

/// The same histogram of the real and the generated sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Histograms {
    /// The edges of the bins, which are half-open but for the last.
    pub edges: Vec<f64>,
    /// The height of each bin, for the real and then the generated sample.
    pub heights: [Vec<f64>; 2],
    /// The height of what the generated sample has outside the edges.
    pub outside: f64,
}

impl Histograms {
    /// The sum of the differences in height.
    pub fn distance(&self) -> f64 {
        let [real, generated] = &self.heights;
        real.iter().zip(generated).map(|(p, q)| (p - q).abs()).sum::<f64>() + self.outside
    }
}

/// `round(2 n^⅓)` equal bins, for `n` real sequences.
fn even_edges(real: &Events, low: f64, high: f64) -> Vec<f64> {
    let bins = (2.0 * (real.count() as f64).cbrt()).round() as usize;
    let width = (high - low) / bins as f64;
    (0..bins).map(|bin| low + bin as f64 * width).chain([high]).collect()
}

/// The count in each bin, and then the count outside them.
fn count(values: impl Iterator<Item = f64>, edges: &[f64]) -> Vec<f64> {
    let bins = edges.len() - 1;
    let mut counts = vec![0.0; bins + 1];
    for value in values {
        let is_inside = (edges[0]..=edges[bins]).contains(&value);
        let bin = edges[1..bins].partition_point(|&edge| edge <= value);
        counts[if is_inside { bin } else { bins }] += 1.0;
    }
    counts
}

fn histograms(edges: Vec<f64>, mut counts: [Vec<f64>; 2], totals: [f64; 2]) -> Histograms {
    let mut outside = 0.0;
    for (counts, total) in counts.iter_mut().zip(totals) {
        counts.iter_mut().for_each(|count| *count /= total);
        outside += counts.pop().unwrap_or(0.0);
    }
    Histograms { edges, heights: counts, outside }
}

fn positive_gaps(events: &Events) -> impl Iterator<Item = f64> {
    events.iter().flat_map(|sequence| sequence.gaps()).filter(|&gap| gap > 0.0)
}

/// Shares of the positive gaps, in bins of `ln gap` over the real range. Their distance is `L_logτ`.
pub fn log_gap_histograms(real: &Events, generated: &Events) -> Result<Histograms> {
    real.shared_horizon(generated)?;
    let (low, high) = positive_gaps(real)
        .fold((f64::INFINITY, 0f64), |(low, high), gap| (low.min(gap), high.max(gap)));
    ensure!(Undefined: low < high, "the real sample has no two different positive gaps");
    ensure!(Undefined: positive_gaps(generated).next().is_some(), "the generated sample has no positive gap");
    let edges = even_edges(real, low.ln(), high.ln());
    let mut bounds: Vec<f64> = edges.iter().map(|edge| edge.exp()).collect();
    (bounds[0], bounds[edges.len() - 1]) = (low, high);
    let counts = [real, generated].map(|events| count(positive_gaps(events), &bounds));
    let totals = [0, 1].map(|side| counts[side].iter().sum());
    Ok(histograms(edges, counts, totals))
}

/// Events for each sequence, in bins of time. Their distance is `L_λ`.
pub fn rate_histograms(real: &Events, generated: &Events) -> Result<Histograms> {
    let edges = even_edges(real, 0.0, real.shared_horizon(generated)?);
    let counts = [real, generated].map(|events| count(events.times().iter().copied(), &edges));
    Ok(histograms(edges, counts, [real.count() as f64, generated.count() as f64]))
}
