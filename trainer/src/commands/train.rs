//! `cadlag train`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use clap::{Args, Subcommand};

use super::train_series::{TrainBaseline, TrainMutate};
use crate::{files, sigtpp};

/// Train a model
#[derive(Subcommand)]
pub enum Train {
    Sigtpp(TrainSigTpp),
    Mutate(TrainMutate),
    Baseline(TrainBaseline),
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
        match self {
            Self::Sigtpp(job) => job.run(context),
            Self::Mutate(job) => job.run(context),
            Self::Baseline(job) => job.run(context),
        }
    }
}

impl TrainSigTpp {
    fn run(self, context: &Context) -> Result<()> {
        files::ensure_usable(
            Some(&self.out),
            [&*self.events].into_iter().chain(self.valid.as_deref()),
        )?;
        let (events, valid) = (
            files::read_events(&self.events)?,
            self.valid.as_deref().map(files::read_events).transpose()?,
        );
        let (model, summary) = sigtpp::train(context, events, valid, &self.recipe)?;
        model.save(&self.out)?;
        eprintln!(
            "trained for {} steps in {:.1} s; saved step {}, with validation loss {:.4}, to {}",
            summary.steps,
            summary.seconds,
            summary.best_step,
            summary.validation_loss,
            self.out.display()
        );
        if self.json { files::print(serde_json::to_string(&summary)?) } else { Ok(()) }
    }
}
