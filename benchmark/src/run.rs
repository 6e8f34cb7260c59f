//! Searches and final fits, each kept in a file of its own.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context as _, Result};
use cadlag::{Context, Error, output};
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
    pub folder: &'a Path,
    pub part: Part,
    pub deadline: Option<Instant>,
}

impl Run<'_> {
    pub fn all<'a>(&self, sets: &'a [Set], contenders: &'a [Contender]) -> Result<Results<'a>> {
        let mut entries = Vec::new();
        for contender in contenders {
            for set in sets.iter().filter(|set| contender.enters(set)) {
                let entry = self.entry(set, contender);
                entries
                    .push(entry.with_context(|| format!("at {} on {}", contender.name, set.name))?);
            }
        }
        Ok(Results { sets, contenders, entries })
    }

    /// As in the paper, the search is won by the least sum of validation ranks.
    fn entry<'a>(&self, set: &'a Set, contender: &'a Contender) -> Result<Entry<'a>> {
        let Contender { grid, steps, seeds, .. } = contender;
        let searched = grid.iter().filter(|_| grid.len() > 1);
        let search = searched
            .map(|setting| self.record(set, setting, steps[0], None))
            .collect::<Result<Vec<_>>>()?;
        let ranks = mean_ranks(&search, |record, metric| record.scores.value(metric));
        let best = (0..ranks.len()).min_by(|&a, &b| ranks[a].total_cmp(&ranks[b])).unwrap_or(0);
        let finals = (0..*seeds).map(|seed| self.record(set, &grid[best], steps[1], Some(seed)));
        Ok(Entry { set, contender, finals: finals.collect::<Result<_>>()?, search })
    }

    /// Reads a record, or makes it. Without a seed it is a point of a search, which is allowed to fail.
    fn record(
        &self,
        set: &Set,
        setting: &Setting,
        steps: Option<usize>,
        seed: Option<u64>,
    ) -> Result<Record> {
        let stage = seed.map_or("search".into(), |seed| format!("{:?} seed {seed}", self.part));
        let name = format!(
            "{setting} {stage} {}",
            steps.map_or(String::new(), |steps| format!("steps {steps}"))
        );
        let words = name
            .split(|own: char| !own.is_alphanumeric() && own != '.')
            .filter(|word| !word.is_empty());
        let folder = self.folder.join(&set.name);
        let path = folder.join(format!("{}.json", Vec::from_iter(words).join("-").to_lowercase()));
        if path.exists() {
            let record = serde_json::from_slice(&std::fs::read(&path)?);
            return record.with_context(|| format!("{} is damaged: delete it", path.display()));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(OutOfTime.into());
        }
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
