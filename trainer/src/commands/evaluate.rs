//! `cadlag evaluate`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::{Context, Error, metrics};
use clap::Args;
use serde_json::{Map, json};

use crate::files;

/// Compare generated sequences with real ones; lower is closer
#[derive(Args)]
pub struct Evaluate {
    /// Event file of real sequences
    real: PathBuf,
    /// Event file of generated sequences
    generated: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Evaluate {
    pub fn run(self, context: &Context) -> Result<()> {
        let (real, generated) =
            (&files::read_events(&self.real)?, &files::read_events(&self.generated)?);
        let area = real.shared_horizon(generated)?.powi(2);
        let scores = [
            (
                "energy",
                metrics::energy_distance(context, real, generated).map(|value| value / area),
            ),
            ("w1", metrics::wasserstein(context, real, generated).map(|value| value / area)),
            ("sig_w1", metrics::sig_w1(context, real, generated)),
            ("l_log_tau", metrics::log_gap_histograms(real, generated).map(|bins| bins.distance())),
            ("l_lambda", metrics::rate_histograms(real, generated).map(|bins| bins.distance())),
            ("pcd", metrics::pcd(context, real, generated, metrics::PCD_MIN_COUNT)),
            ("acd", metrics::acd(real, generated)),
        ];
        let (mut object, mut lines) = (Map::new(), Vec::new());
        for (name, score) in scores {
            let (entry, text) = match score {
                Ok(value) => (json!({ "value": value }), format!("{value:.4e}")),
                Err(Error::Undefined(reason) | Error::TooLarge(reason)) => {
                    (json!({ "value": null, "reason": reason }), reason)
                }
                Err(error) => return Err(error.into()),
            };
            object.insert(name.into(), entry);
            lines.push(format!("{name:10} {text}"));
        }
        files::print(if self.json { serde_json::to_string(&object)? } else { lines.join("\n") })
    }
}
