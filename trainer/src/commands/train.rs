//! `cadlag train`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use clap::{Args, Subcommand};

use crate::{files, sigtpp};

/// Train a model
#[derive(Subcommand)]
pub enum Train {
    Sigtpp(TrainSigTpp),
}

/// A generator of sequences like those of an event file
#[derive(Args)]
pub struct TrainSigTpp {
    /// Event file; its sequences share one horizon
    events: PathBuf,
    /// Event file that decides when to stop [default: an eighth of the sequences, held out]
    #[arg(long)]
    valid: Option<PathBuf>,
    /// Model file to write
    #[arg(long, short)]
    out: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recipe: sigtpp::Recipe,
}

impl Train {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self::Sigtpp(job) = self;
        files::ensure_usable(
            Some(&job.out),
            [&*job.events].into_iter().chain(job.valid.as_deref()),
        )?;
        let (events, valid) = (
            files::read_events(&job.events)?,
            job.valid.as_deref().map(files::read_events).transpose()?,
        );
        let (model, summary) = sigtpp::train(context, events, valid, &job.recipe)?;
        model.save(&job.out)?;
        eprintln!(
            "trained for {} steps in {:.1} s; saved step {}, with validation loss {:.4}, to {}",
            summary.steps,
            summary.seconds,
            summary.best_step,
            summary.validation_loss,
            job.out.display()
        );
        if job.json { files::print(serde_json::to_string(&summary)?) } else { Ok(()) }
    }
}
