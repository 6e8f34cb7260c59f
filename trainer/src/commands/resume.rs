//! What the verbs that train share: the checkpoint, and what happens when they are stopped.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use cadlag::context::ranges;
use cadlag::{Context, Events};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use twox_hash::XxHash64;

use crate::cluster::Ranks;
use crate::guard;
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

/// The hashes of the pieces are added, so it is the same for any shares.
pub fn hash_of_events<'a>(ranks: &Ranks, all: impl IntoIterator<Item = &'a Events>) -> u64 {
    let mut whole = XxHash64::with_seed(0);
    for events in all {
        let hashes =
            events.iter().zip(ranks.starts(events.count())[ranks.rank()]..).map(|(own, index)| {
                let mut hash = XxHash64::with_seed(index as u64);
                hash.write(bytemuck::cast_slice(own.times));
                hash.write(bytemuck::cast_slice(own.marks.unwrap_or_default()));
                hash.write_u64(own.horizon.to_bits());
                hash.finish()
            });
        whole.write_u64(sum(ranks.gather(sum(hashes))));
        whole.write(events.labels().unwrap_or_default().join("\n").as_bytes());
    }
    whole.finish()
}

pub fn hash_of_series<'a>(
    context: &Context,
    ranks: &Ranks,
    all: impl IntoIterator<Item = &'a Recording>,
) -> Result<u64> {
    let mut hashes = Vec::new();
    for own in all {
        let chunks =
            ranges(own.frames(), CHUNK.div_ceil(own.channels())).zip(hashes.len() as u64..);
        hashes.extend(ranks.map(context, chunks, |(frames, number)| {
            let mut hash = XxHash64::with_seed(number);
            if frames.start == 0 {
                [own.channels()]
                    .iter()
                    .chain(&own.offsets)
                    .for_each(|&size| hash.write_u64(size as u64));
            }
            hash.write(bytemuck::cast_slice(&own.read(frames)?));
            Ok(hash.finish())
        })?);
    }
    Ok(sum(hashes))
}

fn sum(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, u64::wrapping_add)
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
    /// Trains, and has the leader save the result to `out`, also if a signal cut the training short.
    pub fn run<T>(
        &self,
        ranks: &Ranks,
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
            guard::ensure_usable(Some(&path), [])?;
            ensure!(
                std::path::absolute(&path)? != std::path::absolute(out)?,
                "--out and --checkpoint name one file"
            );
            checkpoint::open(ranks, &path, job, every, self.resume)?;
        }
        interrupt::listen()?;
        let outcome = train();
        let signal = interrupt::signal(ranks);
        let checkpoint = signal.and_then(|_| checkpoint::flush());
        // The others wait here, or their end would cut the saving short.
        let is_saved = ranks.ask_leader(|| match signal {
            Some(_) => {
                let gained = outcome.ok().filter(|(_, summary)| summary.best_step > 0);
                Ok(gained.map(|(result, summary)| save(result, &summary)).transpose()?.is_some())
            }
            None => finish(outcome, save).map(|()| true),
        })?;
        signal.map_or(Ok(()), |signal| Err(Interrupted { signal, is_saved, checkpoint }.into()))
    }
}

/// Saves what an unbroken run gave, and deletes its checkpoint.
fn finish<T>(
    outcome: Result<(T, Summary)>,
    save: impl FnOnce(T, &Summary) -> Result<()>,
) -> Result<()> {
    let (result, summary) = match outcome {
        Err(cause) if cause.is::<Diverged>() => return checkpoint::remove().and(Err(cause)),
        outcome => outcome?,
    };
    if summary.recoveries > 0 {
        note!(
            "training diverged {} times, and went on from its best weights at a lower rate",
            summary.recoveries
        );
    }
    if summary.best_step == 0 {
        note!(
            "warning: no step improved on the start, which is what is saved: the data may be too few, the --steps too few, or the --learning-rate too high"
        );
    }
    save(result, &summary).inspect_err(|_| drop(checkpoint::flush()))?;
    checkpoint::remove()
}
