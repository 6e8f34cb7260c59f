//! How well latents and a graph match the true ones.

use anyhow::{Result, ensure};
use ndarray::{Array2, ArrayView2, Axis};
use pathfinding::kuhn_munkres::kuhn_munkres;

/// The best pairing of true processes with estimated ones.
pub struct Matching {
    /// For each true process, its partner and the size of their correlation.
    pub partners: Vec<usize>,
    pub correlations: Vec<f64>,
}

impl Matching {
    /// Both are `[frame, process]`.
    pub fn new(truth: ArrayView2<f64>, estimate: ArrayView2<f64>) -> Result<Self> {
        let ((frames, size), shape) = (truth.dim(), estimate.dim());
        ensure!(
            frames > 1 && size > 0 && shape.0 == frames && shape.1 >= size,
            "{} frames of {} latents cannot be matched with {frames} frames of {size} true ones",
            shape.0,
            shape.1
        );
        ensure!(
            truth.iter().chain(estimate).all(|value| value.is_finite()),
            "the latents are not all finite"
        );
        let standard = |values: ArrayView2<f64>| {
            (&values - values.sum_axis(Axis(0)) / frames as f64)
                / values.std_axis(Axis(0), 0.0).mapv(|own| own.max(1e-300))
        };
        let all = (standard(truth).t().dot(&standard(estimate)) / frames as f64).abs();
        let (_, partners) =
            kuhn_munkres(&pathfinding::matrix::Matrix::from_fn(size, shape.1, |at| {
                (all[at] * 1e12) as i64
            }));
        Ok(Self {
            correlations: partners
                .iter()
                .enumerate()
                .map(|(own, &partner)| all[[own, partner]])
                .collect(),
            partners,
        })
    }

    /// The mean correlation coefficient.
    pub fn mcc(&self) -> f64 {
        self.correlations.iter().sum::<f64>() / self.correlations.len() as f64
    }

    /// The chance that a true edge between two processes is stronger than an absent one, with ties
    /// counting half. `None` unless there are both.
    pub fn edge_auroc(&self, truth: &Array2<f64>, strengths: &Array2<f64>) -> Option<f64> {
        let among = |wanted: bool| {
            let pairs =
                truth.indexed_iter().filter(|&((a, b), &edge)| a != b && (edge != 0.0) == wanted);
            Vec::from_iter(
                pairs.map(|((a, b), _)| strengths[[self.partners[a], self.partners[b]]].abs()),
            )
        };
        let (edges, mut others) = (among(true), among(false));
        others.sort_by(f64::total_cmp);
        let halves: usize = edges
            .iter()
            .map(|edge| {
                others.partition_point(|own| own < edge) + others.partition_point(|own| own <= edge)
            })
            .sum();
        (!edges.is_empty() && !others.is_empty())
            .then(|| halves as f64 / (2 * edges.len() * others.len()) as f64)
    }
}
