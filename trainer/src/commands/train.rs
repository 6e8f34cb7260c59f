//! `cadlag train`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use clap::{Args, Subcommand};

use super::resume::{Given, Resume, hash_of_events};
use super::train_series::{TrainBaseline, TrainMutate};
use crate::cluster::Ranks;
use crate::input::{EventOptions, Inputs};
use crate::training::checkpoint::Job;
use crate::{export, files, guard, sigtpp};

/// Train a model
#[derive(Subcommand)]
pub enum Train {
    Sigtpp(TrainSigTpp),
    Mutate(TrainMutate),
    Baseline(TrainBaseline),
}

/// A generator of sequences like the given ones
#[derive(Args)]
pub struct TrainSigTpp {
    /// Event file, folder of shards or table, in sequences that share one horizon
    events: PathBuf,
    /// Events that decide when to stop [default: an eighth of the sequences, held out]
    #[arg(long)]
    valid: Option<PathBuf>,
    /// Model file to write
    #[arg(long, short)]
    out: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recipe: Given<sigtpp::Recipe>,
    #[command(flatten)]
    resume: Resume,
    #[command(flatten)]
    input: EventOptions,
}

impl Train {
    pub fn run(self, context: &Context, ranks: &Ranks) -> Result<()> {
        match self {
            Self::Sigtpp(job) => job.run(context, ranks),
            Self::Mutate(job) => job.run(context, ranks),
            Self::Baseline(job) => job.run(context),
        }
    }
}

impl TrainSigTpp {
    fn run(self, context: &Context, ranks: &Ranks) -> Result<()> {
        guard::ensure_usable(
            Some(&self.out),
            [&*self.events].into_iter().chain(self.valid.as_deref()).chain(self.input.files()),
        )?;
        let Inputs { main, mut others, unit } =
            self.input.read_shares(context, ranks, &self.events, self.valid.as_deref())?;
        let job = Job {
            command: format!("train sigtpp{}", self.recipe.words),
            data: hash_of_events(ranks, [&main].into_iter().chain(&others)),
        };
        let train = || sigtpp::train(context, ranks, main, others.pop(), &self.recipe.options);
        self.resume.run(ranks, job, &self.out, train, |mut model, summary| {
            export::remember_unit(&mut model, export::MODEL_UNIT_KEY, unit);
            model.save(&self.out)?;
            note!(
                "trained for {} steps in {:.1} s; saved step {}, with validation loss {:.4}, to {}",
                summary.steps,
                summary.seconds,
                summary.best_step,
                summary.validation_loss,
                self.out.display()
            );
            if self.json { files::print(serde_json::to_string(summary)?) } else { Ok(()) }
        })
    }
}
