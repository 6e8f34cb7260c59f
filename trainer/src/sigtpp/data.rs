//! The training and validation sequences, with their marks as the network's classes.

use std::collections::BTreeSet;

use anyhow::{Context as _, Result, ensure};
use cadlag::model::sigtpp::spec::MAX_EVENTS;
use cadlag::{Error, Events, random};
use rand::seq::SliceRandom;

/// Without a validation file, one sequence in this many is held out, up to a number of events.
const HOLD_OUT_ONE_IN: usize = 8;
const MOST_HELD_OUT_EVENTS: usize = 100_000;

/// The least number of sequences to train on.
const FEWEST_SEQUENCES: usize = 4;

/// A model may draw twice as many events as the longest training sequence has.
const LONGEST: usize = MAX_EVENTS / 8;

/// Sequences, and the class of each of their events.
pub struct Sequences {
    pub events: Events,
    classes: Vec<u32>,
}

impl Sequences {
    /// `marks` holds the mark of each class, in order.
    pub fn new(events: Events, marks: Option<&[i32]>) -> cadlag::Result<Self> {
        let classes = match events.marks().zip(marks) {
            Some((own, known)) => {
                let class = |mark: &i32| match known.binary_search(mark) {
                    Ok(class) => Ok(class as u32),
                    Err(_) => Err(Error::Invalid(format!("the model has no mark {mark}"))),
                };
                own.iter().map(class).collect::<cadlag::Result<_>>()?
            }
            None => vec![0; events.times().len()],
        };
        Ok(Self { events, classes })
    }

    /// The times and the classes of a sequence.
    pub fn get(&self, index: usize) -> (&[f64], &[u32]) {
        let span = self.events.offsets()[index]..self.events.offsets()[index + 1];
        (&self.events.times()[span.clone()], &self.classes[span])
    }

    pub fn classes(&self) -> &[u32] {
        &self.classes
    }

    /// Some sequences at random, as [`Self::longest_first`] orders them.
    pub fn choose(&self, count: usize, seed: u64) -> Vec<usize> {
        let all = self.events.count();
        self.longest_first(rand::seq::index::sample(
            &mut random::stream(seed, 0),
            all,
            count.min(all),
        ))
    }

    /// In this order, the sequences of a group are of like length.
    pub fn longest_first(&self, chosen: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by_key(|&index| std::cmp::Reverse(self.get(index).0.len()));
        chosen
    }

    pub fn events_in(&self, chosen: &[usize]) -> usize {
        chosen.iter().map(|&index| self.get(index).0.len()).sum()
    }
}

pub struct Split {
    pub train: Sequences,
    pub valid: Sequences,
    pub horizon: f64,
    /// The marks that occur, in order: no class is made for a number that is never used.
    pub marks: Option<Vec<i32>>,
}

impl Split {
    pub fn new(events: Events, valid: Option<Events>, seed: u64) -> Result<Self> {
        let horizon = events.common_horizon()?;
        ensure!(
            events.count() >= FEWEST_SEQUENCES,
            "training needs at least {FEWEST_SEQUENCES} sequences, not {}: cut a long recording into \
             windows with `cadlag convert --window`",
            events.count()
        );
        let longest =
            events.lengths().chain(valid.iter().flat_map(Events::lengths)).max().unwrap_or(0);
        ensure!(
            longest <= LONGEST,
            "a sequence has {longest} events, past the limit of {LONGEST}: use a shorter --window"
        );
        let all_marks = |events: &Events| {
            events.marks().map(|marks| marks.iter().copied().collect::<BTreeSet<_>>())
        };
        let mut marks = all_marks(&events);
        let (train, valid) = match valid {
            Some(valid) => {
                events
                    .shared_horizon(&valid)
                    .context("the training and validation files do not match")?;
                let valid = valid.matched_to(&events).context("in the validation file")?;
                marks
                    .iter_mut()
                    .for_each(|marks| marks.extend(all_marks(&valid).unwrap_or_default()));
                (events, valid)
            }
            None => hold_out(&events, seed)?,
        };
        ensure!(
            train
                .iter()
                .flat_map(|sequence| sequence.gaps())
                .filter(|&gap| gap > 0.0)
                .nth(1)
                .is_some(),
            "the training sequences have fewer than two events with a positive gap, so there is nothing to learn"
        );
        let marks: Option<Vec<i32>> = marks.map(Vec::from_iter);
        ensure!(
            marks.as_ref().is_none_or(|marks| marks.len() <= 1)
                || valid.marks().is_some()
                || valid.times().is_empty(),
            "the training file has marks, and the validation file has none"
        );
        let [train, valid] = [train, valid].map(|own| Sequences::new(own, marks.as_deref()));
        Ok(Self { train: train?, valid: valid?, horizon, marks })
    }
}

fn hold_out(events: &Events, seed: u64) -> Result<(Events, Events)> {
    let mut order: Vec<usize> = (0..events.count()).collect();
    order.shuffle(&mut random::stream(seed, u64::MAX));
    let enough = MOST_HELD_OUT_EVENTS * events.count() / events.times().len().max(1);
    let (valid, train) = order.split_at((events.count() / HOLD_OUT_ONE_IN).min(enough).max(1));
    Ok((events.select(train.iter().copied())?, events.select(valid.iter().copied())?))
}
