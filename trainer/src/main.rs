//! The `cadlag` program.

mod commands;
mod export;
mod files;
mod input;
mod mutate;
mod npy;
mod report;
mod series;
mod table;

use std::process::ExitCode;

use cadlag_trainer::{graph, sigtpp, training};
use clap::{CommandFactory, Parser, Subcommand};

use self::commands::{
    bin, check, completions, convert, doctor, encode, evaluate, fit, forecast, graph as edges,
    inspect, intensity, sample, signature, simulate, train,
};

/// Event sequences: convert, simulate, learn, sample and compare.
#[derive(Parser)]
#[command(name = "cadlag", version)]
struct Program {
    #[command(subcommand)]
    verb: Verb,
    /// Threads to use; 0 for all cores. No result depends on it
    #[arg(long, global = true, default_value_t = 0)]
    threads: usize,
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

fn run(program: Program) -> anyhow::Result<()> {
    let context = &cadlag::Context::new(program.threads)?;
    match program.verb {
        Verb::Convert(verb) => verb.run(context),
        Verb::Inspect(verb) => verb.run(context),
        Verb::Simulate(verb) => verb.run(context),
        Verb::Train(verb) => verb.run(context),
        Verb::Signature(verb) => verb.run(context),
        Verb::Sample(verb) => verb.run(context),
        Verb::Forecast(verb) => verb.run(context),
        Verb::Doctor(verb) => verb.run(context),
        Verb::Encode(verb) => verb.run(context),
        Verb::Evaluate(verb) => verb.run(context),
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
    match &run(Program::parse()) {
        Err(error) if let Some(stop) = error.downcast_ref::<commands::Interrupted>() => {
            eprintln!("{stop}");
            ExitCode::from(128 + stop.signal)
        }
        Err(error) if !is_closed_pipe(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
