//! The SigTPP paper's benchmark: one command that trains and scores every model, and can be resumed.

mod classical;
mod contenders;
mod generator;
mod neural;
mod results;
mod run;
mod scoring;
mod sets;
mod tables;
mod targets;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag_trainer::cluster::{Failure, Launch, Ranks};
use clap::Parser;

use self::contenders::Contender;
use self::run::Run;
use self::sets::{Part, Set};

/// Trains SigTPP and its rivals, scores them, and prints the tables as Markdown.
///
/// Each finished fit is kept in --out, so the same command goes on where it was stopped.
#[derive(Parser)]
struct Options {
    /// Folder that keeps the scores
    #[arg(long)]
    out: PathBuf,
    /// Folder of real sets, each a folder with train.jsonl, valid.jsonl and test.jsonl
    #[arg(long)]
    sets: Option<PathBuf>,
    /// Event file with the windows of one long recording, in order; may be repeated
    #[arg(long)]
    recording: Vec<PathBuf>,
    /// Take only the sets with these names
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Take only the models with these names
    #[arg(long, value_delimiter = ',')]
    models: Vec<String>,
    /// Options of `cadlag train sigtpp` for one more model, which they name; may be repeated
    #[arg(long, allow_hyphen_values = true)]
    variant: Vec<String>,
    /// The sequences to score on
    #[arg(long, value_enum, default_value_t = Part::Test)]
    on: Part,
    /// Seeds of the default model
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=100))]
    seeds: u64,
    /// Multiplies the steps of the neural rivals; under 1, it also cuts SigTPP's short
    #[arg(long, default_value_t = 1.0)]
    effort: f64,
    /// Start no fit after this many seconds, and then exit with status 3
    #[arg(long)]
    seconds: Option<u64>,
    #[command(flatten)]
    launch: Launch,
}

/// Keeps the items that are named, or all if none is.
fn pick<T>(items: &mut Vec<T>, names: &[String], name: fn(&T) -> &str) -> Result<()> {
    let known = Vec::from_iter(items.iter().map(name));
    for own in names {
        ensure!(known.contains(&own.as_str()), "{own:?} is none of {}", known.join(", "));
    }
    items.retain(|item| names.is_empty() || names.iter().any(|own| own == name(item)));
    Ok(())
}

fn main() -> ExitCode {
    let options = Options::parse();
    options.launch.run(|context, ranks| {
        tabulate(context, ranks, &options).map_err(|error| match error.is::<run::OutOfTime>() {
            true => Failure { message: error.to_string(), status: 3 },
            false => error.into(),
        })
    })
}

fn tabulate(context: &Context, ranks: &Ranks, options: &Options) -> Result<()> {
    ensure!(
        options.effort > 0.0 && options.effort <= 1e4,
        "--effort must be above 0 and at most 1e4"
    );
    let deadline =
        options.seconds.and_then(|own| Instant::now().checked_add(Duration::from_secs(own)));

    let mut sets = sets::synthetic(context)?;
    if let Some(folder) = &options.sets {
        sets.extend(sets::published(folder)?);
    }
    for file in &options.recording {
        sets.push(Set::recording(file)?);
    }
    pick(&mut sets, &options.only, |set| &set.name)?;
    let mut contenders = contenders::all(options.seeds, options.effort);
    pick(&mut contenders, &options.models, |contender| &contender.name)?;
    contenders
        .extend(options.variant.iter().map(|flags| Contender::ablation(flags, options.effort)));

    let run = Run { context, ranks, folder: &options.out, part: options.on, deadline };
    let results = run.all(&sets, &contenders)?;
    if ranks.is_leader() {
        print!("{}{}", tables::all(&results), targets::all(&results));
    }
    Ok(())
}
