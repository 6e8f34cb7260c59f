//! The `cadlag` program.

#[macro_use]
extern crate cadlag_trainer;

mod commands;
mod export;
mod files;
mod guard;
mod input;
mod mutate;
mod npy;
mod report;
mod series;
mod shards;
mod spreadsheet;
mod table;

use std::process::ExitCode;

use cadlag::Context;
use cadlag_trainer::cluster::{ALONE, Failure, Launch, Ranks};
use cadlag_trainer::{cluster, graph, sigtpp, training};
use clap::{CommandFactory, Parser, Subcommand};

use self::commands::{
    Interrupted, bin, check, completions, convert, doctor, encode, evaluate, fit, forecast,
    graph as edges, inspect, intensity, sample, signature, simulate, train,
};

/// Event sequences: convert, simulate, learn, sample and compare.
#[derive(Parser)]
#[command(name = "cadlag", version)]
struct Program {
    #[command(subcommand)]
    verb: Verb,
    #[command(flatten)]
    launch: Launch,
}

#[derive(Subcommand)]
enum Verb {
    Convert(convert::Convert),
    Inspect(inspect::Inspect),
    Simulate(simulate::Simulate),
    #[command(subcommand)]
    Train(train::Train),
    Sample(sample::Sample),
    Forecast(forecast::Forecast),
    Encode(encode::Encode),
    Evaluate(evaluate::Evaluate),
    Signature(signature::Signature),
    #[command(subcommand)]
    Fit(fit::Fit),
    Check(check::Check),
    Intensity(intensity::Intensity),
    Graph(edges::Graph),
    Bin(bin::Bin),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
}

impl Verb {
    fn is_shared(&self, ranks: &Ranks) -> bool {
        match self {
            Self::Sample(verb) => verb.draws.destination.folder(ranks).is_some(),
            Self::Simulate(verb) => verb.writes_shards(ranks),
            Self::Train(verb) => !matches!(verb, train::Train::Baseline(_)),
            Self::Evaluate(verb) => !verb.scores_latents(),
            _ => false,
        }
    }
}

fn run(verb: Verb, context: &Context, mut ranks: &Ranks) -> anyhow::Result<()> {
    if ranks.size() > 1 && !verb.is_shared(ranks) {
        if !ranks.is_leader() {
            return Ok(());
        }
        note!(
            "one of the {} ranks does this job: they share `train sigtpp`, `train mutate`, `evaluate`, and `sample` or `simulate` into a folder",
            ranks.size()
        );
        ranks = &ALONE;
    }
    match verb {
        Verb::Convert(verb) => verb.run(context),
        Verb::Inspect(verb) => verb.run(context),
        Verb::Simulate(verb) => verb.run(context, ranks),
        Verb::Train(verb) => verb.run(context, ranks),
        Verb::Signature(verb) => verb.run(context),
        Verb::Sample(verb) => verb.run(context, ranks),
        Verb::Forecast(verb) => verb.run(context),
        Verb::Doctor(verb) => verb.run(context),
        Verb::Encode(verb) => verb.run(context),
        Verb::Evaluate(verb) => verb.run(context, ranks),
        Verb::Fit(verb) => verb.run(context),
        Verb::Check(verb) => verb.run(context),
        Verb::Intensity(verb) => verb.run(context),
        Verb::Graph(verb) => verb.run(),
        Verb::Bin(verb) => verb.run(context),
        Verb::Completions(verb) => verb.run(Program::command()),
    }
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    };
    let Program { verb, launch } = Program::parse();
    launch.run(|context, ranks| {
        run(verb, context, ranks).or_else(|error| match error.downcast_ref::<Interrupted>() {
            Some(stop) => Err(Failure { message: stop.to_string(), status: 128 + stop.signal }),
            None if is_closed_pipe(&error) => Ok(()),
            None => Err(error.into()),
        })
    })
}
