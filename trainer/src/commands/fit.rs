//! `cadlag fit`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use cadlag::process::{Decays, FitOptions, HeldOut, fit_hawkes};
use cadlag::{Context, Error, Events};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::input::{EventOptions, Inputs, unit::Unit};
use crate::report::ProcessReport;
use crate::{export, files, guard};

/// Fit a classical process
#[derive(Subcommand)]
pub enum Fit {
    Hawkes(FitHawkes),
}

/// A Hawkes process with exponential kernels, decays included, by maximum likelihood
#[derive(Args)]
pub struct FitHawkes {
    /// Event file or table
    events: PathBuf,
    /// Exponentials in each kernel [default: 1, or one for each --decay]
    #[arg(long)]
    terms: Option<usize>,
    /// Give each pair of marks its own decays; by default all share them
    #[arg(long)]
    per_pair: bool,
    /// Fix the decays: one for each term or, with --terms, a [target, source] matrix for each
    #[arg(long, value_delimiter = ',', conflicts_with = "per_pair")]
    decay: Vec<f64>,
    /// L1 penalty: this times the sum of the branching is taken off the log-likelihood
    #[arg(long, default_value_t = 0.0)]
    l1: f64,
    /// Fix an edge at 0, by the marks' labels; * stands for all. May be repeated
    #[arg(long, num_args = 2, value_names = ["SOURCE", "TARGET"], allow_negative_numbers = true)]
    no_edge: Vec<String>,
    /// Events to score the fit on, beside a Poisson fit
    #[arg(long)]
    valid: Option<PathBuf>,
    /// Score a second fit, to the first four fifths of the time, on the rest; --report does so too
    #[arg(long, conflicts_with = "valid")]
    hold_out: bool,
    /// Process file to write
    #[arg(long, short)]
    out: Option<PathBuf>,
    /// HTML page to write
    #[arg(long)]
    report: Option<PathBuf>,
    /// Print the process file instead of a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: EventOptions,
}

impl FitHawkes {
    fn options(&self, events: &Events) -> Result<FitOptions> {
        let names = events.mark_names();
        let named = |wanted: &String| match names.iter().position(|name| name == wanted) {
            Some(place) => Ok(place..place + 1),
            None if wanted == "*" => Ok(0..names.len()),
            None => bail!("--no-edge: the events have no mark {wanted:?}"),
        };
        let mut edges = None;
        for [source, target] in self.no_edge.as_chunks().0 {
            let edges = edges.get_or_insert_with(|| vec![true; names.len().pow(2)]);
            for target in named(target)? {
                edges[target * names.len()..][named(source)?].fill(false);
            }
        }
        let fitted = if self.per_pair { Decays::PerPair } else { Decays::Shared };
        Ok(FitOptions {
            terms: self.terms.unwrap_or(self.decay.len().max(1)),
            decays: if self.decay.is_empty() { fitted } else { Decays::Given(self.decay.clone()) },
            penalty: self.l1,
            edges,
        })
    }
}

impl Fit {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self::Hawkes(job) = self;
        let inputs: Vec<&Path> = [&*job.events]
            .into_iter()
            .chain(job.valid.as_deref())
            .chain(job.input.files())
            .collect();
        guard::ensure_usable(job.out.as_deref(), inputs.clone())?;
        guard::ensure_usable(job.report.as_deref(), inputs)?;
        anyhow::ensure!(
            job.out.is_none() || job.out != job.report,
            "--out and --report name one file"
        );
        let Inputs { main, others, unit } =
            job.input.read_with(context, &job.events, job.valid.as_deref())?;
        let events = &main;
        let options = &job.options(events)?;
        let fit = &fit_hawkes(context, events, options)?;
        let held_out = match others.first() {
            Some(valid) => Some(
                HeldOut::new(context, &fit.process, events, valid)
                    .context("cannot score --valid")?,
            ),
            None if job.hold_out || job.report.is_some() => {
                match HeldOut::by_refitting(context, events, options) {
                    Err(Error::Undefined(reason)) => {
                        note!("nothing could be held out: {reason}");
                        None
                    }
                    scores => Some(scores?),
                }
            }
            None => None,
        };
        let goodness = &fit.process.goodness(context, events)?;
        let report = ProcessReport {
            name: job.events.display().to_string(),
            process: &fit.process,
            fit: Some(fit),
            goodness,
            held_out: held_out.as_ref(),
        };
        let mut file = fit.to_json();
        (file["goodness"], file["held_out"]) = (json!(goodness), json!(held_out));
        if let Some(unit) = unit.map(Unit::symbol) {
            file[export::FIT_UNIT_KEY] = unit.into();
        }
        if let Some(path) = &job.out {
            files::write_text(Some(path), &format!("{file}\n"))?;
        }
        if let Some(path) = &job.report {
            files::write_text(Some(path), &report.page(context, events)?)?;
        }
        if job.json {
            report.warnings().iter().for_each(|warning| note!("{warning}"));
            return files::print(file);
        }
        files::print(report.text())
    }
}
