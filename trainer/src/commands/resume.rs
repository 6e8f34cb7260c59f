//! What the verbs that train share: the checkpoint, and what happens when they are stopped.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use cadlag::Events;
use cadlag::context::ranges;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use twox_hash::XxHash64;

use crate::files;
use crate::series::Recording;
use crate::training::checkpoint::{self, Job};
use crate::training::{Diverged, Summary, interrupt};

/// The values of a series that are hashed at a time.
const CHUNK: usize = 1 << 18;

/// Options, and those of them that the command line gave, in one spelling.
pub struct Given<T> {
    pub options: T,
    pub words: String,
}

impl<T: Args> FromArgMatches for Given<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (known, mut words) = (T::augment_args(Command::new("")), Vec::new());
        for id in known.get_arguments().map(|own| own.get_id().as_str()) {
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let values =
                    matches.get_raw(id).into_iter().flatten().map(|value| value.to_string_lossy());
                words.push(format!(
                    " --{} {}",
                    id.replace('_', "-"),
                    Vec::from_iter(values).join(",")
                ));
            }
        }
        words.sort();
        Ok(Self { options: T::from_arg_matches(matches)?, words: words.concat() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|own| *self = own)
    }
}

impl<T: Args> Args for Given<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}

pub fn hash_of_events<'a>(all: impl IntoIterator<Item = &'a Events>) -> u64 {
    let mut hash = XxHash64::with_seed(0);
    for events in all {
        hash.write_u64(events.count() as u64);
        events.lengths().for_each(|len| hash.write_u64(len as u64));
        hash.write(bytemuck::cast_slice(events.times()));
        hash.write(bytemuck::cast_slice(events.horizons()));
        hash.write(bytemuck::cast_slice(events.marks().unwrap_or_default()));
        hash.write(events.mark_names().join("\n").as_bytes());
    }
    hash.finish()
}

pub fn hash_of_series<'a>(all: impl IntoIterator<Item = &'a Recording>) -> Result<u64> {
    let mut hash = XxHash64::with_seed(0);
    for recording in all {
        [recording.channels()]
            .iter()
            .chain(&recording.offsets)
            .for_each(|&size| hash.write_u64(size as u64));
        for frames in ranges(recording.frames(), CHUNK.div_ceil(recording.channels())) {
            hash.write(bytemuck::cast_slice(&recording.read(frames)?));
        }
    }
    Ok(hash.finish())
}

/// Training was stopped by a signal. The program's status says which.
#[derive(Debug)]
pub struct Interrupted {
    pub signal: u8,
    is_saved: bool,
    checkpoint: Option<PathBuf>,
}

impl std::fmt::Display for Interrupted {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self.is_saved {
            true => "interrupted: the best model so far is saved",
            false => "interrupted before training gained anything, so no model is saved",
        })?;
        self.checkpoint
            .iter()
            .try_for_each(|path| write!(out, ". The same command goes on from {}", path.display()))
    }
}

impl std::error::Error for Interrupted {}

#[derive(Args)]
#[command(next_help_heading = "Checkpoint")]
pub struct Resume {
    /// File from which the same command goes on after a stop [default: --out with .checkpoint added]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Seconds between checkpoints; 0 for one at each step
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    checkpoint_every: f64,
    /// Refuse a checkpoint of other data or options, instead of starting anew
    #[arg(long)]
    resume: bool,
}

impl Resume {
    /// Trains, and saves the result to `out`, also if a signal cut the training short.
    pub fn run<T>(
        &self,
        job: Job,
        out: &Path,
        train: impl FnOnce() -> Result<(T, Summary)>,
        save: impl FnOnce(T, &Summary) -> Result<()>,
    ) -> Result<()> {
        let every = Duration::try_from_secs_f64(self.checkpoint_every)
            .ok()
            .context("--checkpoint-every must be 0 or more")?;
        // Nothing belongs beside a pipe or a device.
        let is_file = out.is_file() || !out.exists();
        if let Some(path) = self
            .checkpoint
            .clone()
            .or_else(|| is_file.then(|| out.with_added_extension("checkpoint")))
        {
            files::ensure_usable(Some(&path), [])?;
            ensure!(
                std::path::absolute(&path)? != std::path::absolute(out)?,
                "--out and --checkpoint name one file"
            );
            checkpoint::open(&path, job, every, self.resume)?;
        }
        interrupt::listen()?;
        let outcome = train();
        if let Some(signal) = interrupt::signal() {
            let checkpoint = checkpoint::flush();
            let gained = outcome.ok().filter(|(_, summary)| summary.best_step > 0);
            let is_saved =
                gained.map(|(result, summary)| save(result, &summary)).transpose()?.is_some();
            return Err(Interrupted { signal, is_saved, checkpoint }.into());
        }
        let (result, summary) = match outcome {
            Err(cause) if cause.is::<Diverged>() => return checkpoint::remove().and(Err(cause)),
            outcome => outcome?,
        };
        if summary.recoveries > 0 {
            eprintln!(
                "training diverged {} times, and went on from its best weights at a lower rate",
                summary.recoveries
            );
        }
        if summary.best_step == 0 {
            eprintln!(
                "warning: no step improved on the start, which is what is saved: the data may be too few, the --steps too few, or the --learning-rate too high"
            );
        }
        save(result, &summary).inspect_err(|_| drop(checkpoint::flush()))?;
        checkpoint::remove()
    }
}
