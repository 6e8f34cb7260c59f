//! Searches and final fits, each kept in a file of its own, and dealt out to the ranks.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context as _, Result};
use cadlag::{Context, Error, output};
use cadlag_trainer::cluster::{Deal, Ranks};
use cpu_time::ProcessTime;

use crate::contenders::{Contender, Setting};
use crate::results::{Entry, Record, Results};
use crate::scoring::{Scores, mean_ranks};
use crate::sets::{Part, Set};

#[derive(Debug)]
pub struct OutOfTime;

impl fmt::Display for OutOfTime {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the time is up: run the same command to go on")
    }
}

impl std::error::Error for OutOfTime {}

pub struct Run<'a> {
    pub context: &'a Context,
    pub ranks: &'a Ranks,
    pub folder: &'a Path,
    pub part: Part,
    pub deadline: Option<Instant>,
}

/// One fit. Without a seed it is a point of a search, which is allowed to fail.
struct Job<'a> {
    set: &'a Set,
    setting: &'a Setting,
    steps: Option<usize>,
    seed: Option<u64>,
}

impl Run<'_> {
    pub fn all<'a>(&self, sets: &'a [Set], contenders: &'a [Contender]) -> Result<Results<'a>> {
        let pairs = Vec::from_iter(contenders.iter().flat_map(|contender| {
            sets.iter().filter(|set| contender.enters(set)).map(move |set| (set, contender))
        }));
        let searches =
            self.records(pairs.iter().map(|&(set, Contender { grid, steps, .. })| {
                let searched = grid.iter().filter(|_| grid.len() > 1);
                searched.map(|setting| Job { set, setting, steps: steps[0], seed: None }).collect()
            }))?;
        // As in the paper, the search is won by the least sum of validation ranks.
        let finals =
            self.records(pairs.iter().zip(&searches).map(|(&(set, contender), search)| {
                let places = mean_ranks(search, |record, metric| record.scores.value(metric));
                let best = (0..places.len()).min_by(|&a, &b| places[a].total_cmp(&places[b]));
                let (setting, steps) = (&contender.grid[best.unwrap_or(0)], contender.steps[1]);
                (0..contender.seeds)
                    .map(|seed| Job { set, setting, steps, seed: Some(seed) })
                    .collect()
            }))?;
        let entries = pairs.into_iter().zip(searches).zip(finals);
        let entries = entries.map(|(((set, contender), search), finals)| Entry {
            set,
            contender,
            search,
            finals,
        });
        Ok(Results { sets, contenders, entries: entries.collect() })
    }

    /// The record of each job in each list. Those that are not on file, the ranks make in turn.
    fn records<'a>(&self, lists: impl Iterator<Item = Vec<Job<'a>>>) -> Result<Vec<Vec<Record>>> {
        let lists = Vec::from_iter(lists);
        let jobs = Vec::from_iter(lists.iter().flatten());
        let kept: Vec<_> =
            self.ranks.ask_leader(|| jobs.iter().map(|job| self.read(job)).collect())?;
        let missing = Vec::from_iter(jobs.iter().zip(&kept).filter(|(_, kept)| kept.is_none()));
        let deal = Deal::even(self.ranks, missing.len());
        let made = deal.own(missing).into_iter().map(|(job, _)| {
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let made = (!is_late).then(|| self.make(job)).transpose();
            made.with_context(|| format!("at {} on {}", job.setting, job.set.name))
        });
        let mut made = deal.gather(self.ranks.together(made.collect())?).into_iter();
        let mut all = kept.into_iter().map(|kept| kept.or_else(|| made.next()?).ok_or(OutOfTime));
        Ok(lists
            .iter()
            .map(|own| all.by_ref().take(own.len()).collect())
            .collect::<Result<_, _>>()?)
    }

    /// A job's name, and the file of its record.
    fn place(&self, Job { set, setting, steps, seed }: &Job) -> (String, PathBuf) {
        let stage = seed.map_or("search".into(), |seed| format!("{:?} seed {seed}", self.part));
        let name = format!(
            "{setting} {stage} {}",
            steps.map_or(String::new(), |steps| format!("steps {steps}"))
        );
        let words = name
            .split(|own: char| !own.is_alphanumeric() && own != '.')
            .filter(|word| !word.is_empty());
        let file = format!("{}.json", Vec::from_iter(words).join("-").to_lowercase());
        (name, self.folder.join(&set.name).join(file))
    }

    fn read(&self, job: &Job) -> Result<Option<Record>> {
        let path = self.place(job).1;
        if !path.exists() {
            return Ok(None);
        }
        let record = serde_json::from_slice(&std::fs::read(&path)?);
        record.with_context(|| format!("{} is damaged: delete it", path.display()))
    }

    fn make(&self, job: &Job) -> Result<Record> {
        let (&Job { set, setting, steps, seed }, (name, path)) = (job, self.place(job));
        let folder = self.folder.join(&set.name);
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let started = ProcessTime::now();
        let fitted = setting.fit(self.context, set, steps, seed.unwrap_or(0));
        let seconds = started.elapsed().as_secs_f64();
        let (scores, steps) = match (fitted, seed) {
            (Ok((model, steps)), Some(seed)) => {
                (Scores::new(self.context, set, self.part, &*model, seed)?, steps)
            }
            (Ok((model, steps)), None) => (Scores::for_search(self.context, set, &*model)?, steps),
            (Err(error), Some(_)) => return Err(error),
            (Err(error), None) => {
                eprintln!("{}: {name}: {error}", set.name);
                (Scores::default(), 0)
            }
        };
        eprintln!(
            "{}: {name}: fitted in {seconds:.1} s, {:.1} s in all",
            set.name,
            started.elapsed().as_secs_f64()
        );
        let record = Record { scores, steps, seconds };
        let text = serde_json::to_string(&record)?;
        output::replace(&path, |file| file.write_all(text.as_bytes()).map_err(Error::io(&path)))?;
        Ok(record)
    }
}
