//! `cadlag check`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::{Context, Error};
use clap::Args;
use serde_json::json;

use crate::input::EventOptions;
use crate::report::ProcessReport;
use crate::{files, guard, npy};

/// Check how well a process describes some events: likelihood and time-rescaled residuals
#[derive(Args)]
pub struct Check {
    /// Process file, such as a fit
    process: PathBuf,
    /// Event file or table
    events: PathBuf,
    /// .npy file to write each event's residual to
    #[arg(long)]
    residuals: Option<PathBuf>,
    /// HTML page to write
    #[arg(long)]
    report: Option<PathBuf>,
    /// Print one JSON object, with the gradient of the log-likelihood where there is one
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: EventOptions,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<()> {
        for out in [&self.residuals, &self.report] {
            guard::ensure_usable(
                out.as_deref(),
                self.input.files().chain([&*self.process, &self.events]),
            )?;
        }
        anyhow::ensure!(
            self.report.is_none() || self.residuals != self.report,
            "--residuals and --report name one file"
        );
        let (process, events) =
            (&files::read_process(&self.process)?, &self.input.read(context, &self.events)?);
        let goodness = &process.goodness(context, events)?;
        let report = ProcessReport {
            name: self.events.display().to_string(),
            process,
            fit: None,
            goodness,
            held_out: None,
        };
        if let Some(path) = &self.residuals {
            npy::write(
                Some(path),
                &ndarray::Array1::from(process.residuals(context, events)?.values),
            )?;
        }
        if let Some(path) = &self.report {
            files::write_text(Some(path), &report.page(context, events)?)?;
        }
        if !self.json {
            return files::print(report.text());
        }
        report.warnings().iter().for_each(|warning| note!("{warning}"));
        let mut object = json!(goodness);
        object["gradient"] = match process.log_likelihood_gradient(context, events) {
            Err(Error::Undefined(_)) => json!(null),
            found => found?.1.to_json(),
        };
        files::print(object)
    }
}
