//! The file from which a job goes on after it was stopped.
//!
//! It holds the last state of each of the job's runs of the loop. Batches and noise follow from the
//! seed and the step, so a run that starts from such a state repeats the unbroken one bit for bit.
//! A process has one job, and so one checkpoint. Ranks that train runs of their own write parts of
//! it, beside the file, so that none waits for another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};
use cadlag::Error;
use prost::Message;
use twox_hash::XxHash64;

use super::run::Snapshot;
use crate::cluster::Ranks;

/// The file is this line, a `Contents`, and the hash of that.
const KIND: &str = "cadlag checkpoint ";
const VERSION: &str = "1\n";

/// A part has the checkpoint's name, this, and its rank.
const PART: &str = ".rank";

/// What decides the result of training.
#[derive(Clone, PartialEq, Message)]
pub struct Job {
    /// The verb and the options that were given.
    #[prost(string, tag = "1")]
    pub command: String,
    /// A hash of the data.
    #[prost(fixed64, tag = "2")]
    pub data: u64,
}

#[derive(Message)]
struct Contents {
    #[prost(message, required, tag = "1")]
    job: Job,
    #[prost(btree_map = "string, message", tag = "2")]
    runs: BTreeMap<String, Snapshot>,
}

struct Checkpoint {
    path: PathBuf,
    every: Duration,
    contents: Contents,
    written: Instant,
    /// Whether this rank has anything to write.
    is_used: bool,
    has_failed: bool,
}

static OPEN: Mutex<Option<Checkpoint>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<Checkpoint>> {
    OPEN.lock().expect("no run panicked")
}

/// The runs of `job` in a file's bytes after [`KIND`].
fn decode(bytes: &[u8], job: &Job) -> Result<BTreeMap<String, Snapshot>> {
    let bytes = bytes
        .strip_prefix(VERSION.as_bytes())
        .context("it is of a later format: upgrade cadlag")?;
    let (body, _) = bytes
        .split_last_chunk()
        .filter(|(body, hash)| XxHash64::oneshot(0, body) == u64::from_le_bytes(**hash))
        .context("it is damaged")?;
    let Contents { job: own, runs } = Contents::decode(body).context("it is damaged")?;
    ensure!(
        own.command == job.command,
        "it was made by {:?}, not by {:?}",
        own.command,
        job.command
    );
    ensure!(own.data == job.data, "it was made from other data");
    Ok(runs)
}

/// The files of the checkpoint that exist.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    let (folder, name) =
        (std::path::absolute(path)?.with_file_name(""), path.file_name().unwrap_or_default());
    let mut files = Vec::new();
    for entry in std::fs::read_dir(&folder).map_err(Error::io(&folder))? {
        let own = entry?.file_name();
        let is_part = |rest: &[u8]| {
            let rank =
                rest.strip_prefix(PART.as_bytes()).and_then(|rank| str::from_utf8(rank).ok());
            rest.is_empty() || rank.is_some_and(|rank| rank.parse::<u32>().is_ok())
        };
        if own.as_encoded_bytes().strip_prefix(name.as_encoded_bytes()).is_some_and(is_part) {
            files.push(path.with_file_name(own));
        }
    }
    files.sort();
    Ok(files)
}

/// The furthest state of each run of `job`.
fn read(path: &Path, job: Job, must_fit: bool) -> Result<Contents> {
    let (mut runs, files) = (BTreeMap::<String, Snapshot>::new(), files(path)?);
    for file in &files {
        let (name, bytes) = (file.display(), std::fs::read(file).map_err(Error::io(file))?);
        let Some(bytes) = bytes.strip_prefix(KIND.as_bytes()) else {
            bail!("{name} is no checkpoint: move it away, or name another with --checkpoint")
        };
        match decode(bytes, &job) {
            Ok(found) => {
                for (run, own) in found {
                    if runs.get(&run).is_none_or(|known| known.progress.steps < own.progress.steps)
                    {
                        runs.insert(run, own);
                    }
                }
            }
            Err(cause) if must_fit => {
                bail!("{name}: cannot resume, as {cause}. Without --resume, training starts anew")
            }
            Err(cause) => {
                eprintln!("{name}: starting anew, as {cause}");
                // No rank of this job may write over it, and it would spoil the next resume.
                if file != path {
                    std::fs::remove_file(file).map_err(Error::io(file))?;
                }
            }
        }
    }
    let name = path.display();
    if files.is_empty() && must_fit {
        eprintln!("{name}: there is no checkpoint yet, so training starts anew");
    } else if !runs.is_empty() {
        let steps: u64 = runs.values().map(|own| own.progress.steps).sum();
        eprintln!("{name}: resuming after {steps} steps");
    }
    Ok(Contents { job, runs })
}

/// Makes the runs that follow go on from `path`, and save to it at this interval.
///
/// A checkpoint of another job is an error if it `must_fit`, and is otherwise replaced.
pub fn open(ranks: &Ranks, path: &Path, job: Job, every: Duration, must_fit: bool) -> Result<()> {
    let bytes = ranks.ask_leader(|| Ok(read(path, job, must_fit)?.encode_to_vec()))?;
    let mut path = path.as_os_str().to_owned();
    if !ranks.is_leader() {
        path.push(format!("{PART}{}", ranks.rank()));
    }
    *current() = Some(Checkpoint {
        path: path.into(),
        every,
        contents: Contents::decode(&bytes[..])?,
        written: Instant::now(),
        is_used: ranks.is_leader(),
        has_failed: false,
    });
    Ok(())
}

/// Deletes the files, once nothing is left to resume. This is for the leader.
pub fn remove() -> Result<()> {
    let Some(Checkpoint { path, .. }) = current().take() else { return Ok(()) };
    files(&path)?
        .iter()
        .try_for_each(|file| Ok(std::fs::remove_file(file).map_err(Error::io(file))?))
}

/// Writes the runs as they last were, and returns the file's path if that succeeded.
pub fn flush() -> Option<PathBuf> {
    let mut open = current();
    let own = open.as_mut().filter(|own| own.is_used && !own.contents.runs.is_empty())?;
    own.write();
    (!own.has_failed).then(|| own.path.clone())
}

pub fn has(run: &str) -> bool {
    current().as_ref().is_some_and(|own| own.contents.runs.contains_key(run))
}

pub(super) fn interval() -> Option<Duration> {
    current().as_ref().map(|own| own.every)
}

pub(super) fn recall(run: &str) -> Option<Snapshot> {
    current().as_ref()?.contents.runs.get(run).cloned()
}

/// Notes a run's state, and writes the file if that is due.
pub(super) fn keep(run: &str, snapshot: impl FnOnce() -> Snapshot) {
    if let Some(own) = &mut *current() {
        own.contents.runs.insert(run.into(), snapshot());
        own.is_used = true;
        // Runs on other threads come at about the same time.
        if own.written.elapsed() >= own.every / 2 {
            own.write();
        }
    }
}

impl Checkpoint {
    /// A full disk is no reason to stop: there may be room again by the end.
    fn write(&mut self) {
        let body = self.contents.encode_to_vec();
        let hash = XxHash64::oneshot(0, &body).to_le_bytes();
        let outcome = cadlag::output::replace(&self.path, |file| {
            [KIND.as_bytes(), VERSION.as_bytes(), &body, &hash]
                .iter()
                .try_for_each(|part| file.write_all(part))
                .map_err(Error::io(&self.path))
        });
        if let (Err(cause), false) = (&outcome, self.has_failed) {
            eprintln!("warning: the checkpoint cannot be written: {cause}");
        }
        (self.written, self.has_failed) = (Instant::now(), outcome.is_err());
    }
}
