//! `cadlag evaluate` for latents against a known truth.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use ndarray::Array2;
use serde_json::json;

use crate::mutate::recovery::Matching;
use crate::{files, npy};

#[derive(Args)]
#[command(
    next_help_heading = "Latents (both files are .npy: the true ones, and the estimated ones)"
)]
pub struct Recovery {
    /// The true graph, [target, source] in .npy, with 0 for no edge
    #[arg(long, requires = "edges")]
    true_edges: Option<PathBuf>,
    /// The estimated strengths, as `cadlag graph` writes them in .npy
    #[arg(long, requires = "true_edges")]
    edges: Option<PathBuf>,
}

/// The array with all its leading axes as one.
fn rows(path: &Path) -> Result<Array2<f64>> {
    let array = npy::read(path)?.into_double();
    let width = array.shape().last().copied().filter(|_| array.ndim() > 1).unwrap_or(1);
    Ok(array.to_shape((array.len() / width.max(1), width))?.into_owned())
}

impl Recovery {
    pub fn is_asked(&self) -> bool {
        self.edges.is_some()
    }

    pub fn run(&self, truth: &Path, estimate: &Path, as_json: bool) -> Result<()> {
        let (true_latents, latents) = (rows(truth)?, rows(estimate)?);
        let matching = Matching::new(true_latents.view(), latents.view()).with_context(|| {
            format!("cannot compare {} with {}", estimate.display(), truth.display())
        })?;
        let worst = matching.correlations.iter().copied().fold(1.0, f64::min);
        let graph = |path: &Path, size: usize| {
            let edges = rows(path)?;
            let fits = edges.is_square()
                && edges.nrows() >= size
                && edges.iter().all(|edge| edge.is_finite());
            ensure!(
                fits,
                "{}: the edges of {size} latents are a finite square matrix, not one of shape {:?}",
                path.display(),
                edges.shape()
            );
            Ok(edges.slice_move(ndarray::s![..size, ..size]))
        };
        let auroc = match self.true_edges.as_deref().zip(self.edges.as_deref()) {
            Some((own, found)) => matching
                .edge_auroc(&graph(own, true_latents.ncols())?, &graph(found, latents.ncols())?)
                .ok_or("the true graph needs a pair with an edge and a pair without"),
            None => Err("it needs --true-edges and --edges"),
        };
        files::print(if as_json {
            let auroc = auroc.map_or_else(
                |reason| json!({ "value": null, "reason": reason }),
                |value| json!({ "value": value }),
            );
            json!({ "mcc": { "value": matching.mcc() }, "worst": { "value": worst }, "edge_auroc": auroc, "partners": matching.partners }).to_string()
        } else {
            let auroc = auroc.map_or_else(
                |reason| format!("undefined: {reason}"),
                |value| format!("{value:.4}"),
            );
            format!(
                "MCC         {:.4}\nworst       {worst:.4}\nedge AUROC  {auroc}",
                matching.mcc()
            )
        })
    }
}
