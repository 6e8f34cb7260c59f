//! The data sets: the paper's four processes, real sets that come split, and long recordings.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use cadlag::process::{Baseline, Process, Spec};
use cadlag::{Context, Events};
use clap::ValueEnum;

/// The shares of the marks in the two Poisson sets.
const POISSON_MARKS: [f64; 3] = [0.7, 0.05, 0.25];

/// A recording's last fifth is kept apart. Before it, each five windows are split 3, 1 and 1.
const FIFTHS: usize = 5;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Part {
    /// The validation split, to choose settings on
    Valid,
    /// The test split
    Test,
}

pub enum Source {
    Synthetic(Box<Process>),
    Published,
    /// With the windows of its last part.
    Recording(Box<Events>),
}

pub struct Set {
    pub name: String,
    pub source: Source,
    pub train: Events,
    pub valid: Events,
    pub test: Events,
}

pub fn synthetic(context: &Context) -> Result<Vec<Set>> {
    let poisson = |knots: &[f64], rates: &[f64]| {
        let rates = rates.iter().flat_map(|rate| POISSON_MARKS.map(|share| share * rate)).collect();
        Process::new(Spec::new(
            Baseline { knots: knots.into(), rates, is_linear: false },
            Vec::new(),
        ))
    };
    let branching = [0.5, 0.1, 0.0, 0.1, 0.0, 0.0, 0.0, 0.0, 0.1];
    let all = [
        ("PS", poisson(&[0.0], &[1.0])?, 12.0, 2000),
        ("IP", poisson(&[0.0, 5.0], &[1.0, 2.0])?, 10.0, 5000),
        ("H1", Process::hawkes_exponential(&[0.3], &[0.4], &[1.0])?, 20.0, 10_000),
        ("H3", Process::hawkes_exponential(&[0.5; 3], &branching, &[1.0; 9])?, 15.0, 2000),
    ];
    let sets = all.into_iter().zip(1000..).map(|((name, process, horizon, count), seed)| {
        let (events, fifth) = (process.simulate(context, horizon, seed, 0, count)?, count / FIFTHS);
        Ok(Set {
            name: name.into(),
            source: Source::Synthetic(process.into()),
            train: events.select(0..3 * fifth)?,
            valid: events.select(3 * fifth..4 * fifth)?,
            test: events.select(4 * fifth..count)?,
        })
    });
    sets.collect()
}

/// Each folder within `folder` that has a `train.jsonl`, by name.
pub fn published(folder: &Path) -> Result<Vec<Set>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut folders = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    folders.retain(|own| own.join("train.jsonl").is_file());
    folders.sort();
    ensure!(!folders.is_empty(), "no folder within {} has a train.jsonl", folder.display());
    let sets = folders.iter().map(|own| {
        let read = |part: &str| Events::load(&own.join(format!("{part}.jsonl")));
        let train = read("train")?;
        let (valid, test) = (read("valid")?.matched_to(&train)?, read("test")?.matched_to(&train)?);
        Ok(Set { name: name_of(own), source: Source::Published, train, valid, test })
    });
    sets.collect()
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

impl Set {
    pub fn recording(file: &Path) -> Result<Self> {
        let windows = Events::load(file)?;
        let count = windows.count();
        ensure!(count >= 10 * FIFTHS, "{} has only {count} windows", file.display());
        let cut = count - count / FIFTHS;
        let part =
            |own: &[usize]| windows.select((0..cut).filter(|at| own.contains(&(at % FIFTHS))));
        Ok(Self {
            name: name_of(file),
            source: Source::Recording(windows.select(cut..count)?.into()),
            train: part(&[0, 1, 3])?,
            valid: part(&[2])?,
            test: part(&[4])?,
        })
    }

    pub fn part(&self, part: Part) -> &Events {
        match part {
            Part::Valid => &self.valid,
            Part::Test => &self.test,
        }
    }

    pub fn is_recording(&self) -> bool {
        matches!(self.source, Source::Recording(_))
    }

    pub fn is_synthetic(&self) -> bool {
        matches!(self.source, Source::Synthetic(_))
    }
}
