//! The training and the validation sequences, and the checks that they can be learned from.

use std::collections::BTreeSet;

use anyhow::{Context as _, Result, ensure};
use cadlag::events::Sequence;
use cadlag::model::sigtpp::spec::MAX_EVENTS;
use cadlag::{Context, Events, random};
use rand::seq::SliceRandom;

use super::sequences::{Sequences, Shares};
use super::survey::Survey;
use crate::cluster::Ranks;

/// Without a validation file, one sequence in this many is held out, up to a number of events.
const HOLD_OUT_ONE_IN: usize = 8;
const MOST_HELD_OUT_EVENTS: usize = 100_000;

/// The least number of sequences to train on.
const FEWEST_SEQUENCES: usize = 4;

/// A model may draw twice as many events as the longest training sequence has.
const LONGEST: usize = MAX_EVENTS / 8;

pub struct Split<'a> {
    pub train: Sequences<'a>,
    pub valid: Sequences<'a>,
    pub horizon: f64,
    pub unit: Option<String>,
    pub labels: Option<Vec<String>>,
    /// The marks that occur, in order: no class is made for a number that is never used.
    pub marks: Option<Vec<i32>>,
    pub(super) survey: Survey,
}

/// The sequences of all ranks, without their events.
fn outline(ranks: &Ranks, own: &Events) -> Result<Events> {
    let marks = ranks.any(!own.marks().unwrap_or_default().is_empty()).then_some(&[][..]);
    let horizons = ranks.join(own.horizons().to_vec()).into_iter();
    let empty = horizons.map(|horizon| Sequence { marks, ..Sequence::new(&[], horizon) });
    Ok(Events::from_sequences(empty)?.named_like(own)?)
}

/// The marks that occur on any rank, if there are any.
fn marks_of(ranks: &Ranks, own: &Events) -> Option<BTreeSet<i32>> {
    let mut marks = BTreeSet::new();
    marks.extend(own.marks().unwrap_or_default());
    Some(ranks.gather(marks).into_iter().flatten().collect())
        .filter(|all: &BTreeSet<_>| !all.is_empty())
}

impl<'a> Split<'a> {
    /// From each rank's share. Without `valid`, some of `events` are held out.
    pub fn new(
        context: &Context,
        ranks: &'a Ranks,
        events: Events,
        valid: Option<Events>,
        seed: u64,
    ) -> Result<Self> {
        let whole = outline(ranks, &events)?;
        let horizon = whole.common_horizon()?;
        ensure!(
            whole.count() >= FEWEST_SEQUENCES,
            "training needs at least {FEWEST_SEQUENCES} sequences, not {}: cut a long recording into \
             windows with `cadlag convert --window`",
            whole.count()
        );
        let (mut marks, events) = (marks_of(ranks, &events), Shares::new(ranks, events));
        let valid = valid.map(|valid| -> Result<_> {
            whole
                .shared_horizon(&outline(ranks, &valid)?)
                .context("the training and validation files do not match")?;
            let valid =
                ranks.together(valid.matched_to(&whole).context("in the validation file"))?;
            let (own_marks, valid) = (marks_of(ranks, &valid), Shares::new(ranks, valid));
            ensure!(
                marks.as_ref().is_none_or(|marks| marks.len() <= 1)
                    || own_marks.is_some()
                    || valid.lengths.iter().all(|&len| len == 0),
                "the training file has marks, and the validation file has none"
            );
            marks.iter_mut().for_each(|marks| marks.extend(own_marks.iter().flatten()));
            Ok(valid)
        });
        let (valid, marks) = (valid.transpose()?, marks.map(Vec::from_iter));
        let lengths = events.lengths.iter().chain(valid.iter().flat_map(|own| &own.lengths));
        let longest = lengths.copied().max().unwrap_or(0);
        ensure!(
            longest <= LONGEST,
            "a sequence has {longest} events, past the limit of {LONGEST}: use a shorter --window"
        );

        let (mut order, known) = (Vec::from_iter(0..whole.count()), marks.as_deref());
        let (valid, kept) = match valid {
            Some(own) => (own.select(&Vec::from_iter(0..own.lengths.len()), known), &order[..]),
            None => {
                order.shuffle(&mut random::stream(seed, u64::MAX));
                let (count, total) = (order.len(), events.lengths.iter().sum::<usize>());
                let enough = MOST_HELD_OUT_EVENTS * count / total.max(1);
                let (held, kept) = order.split_at((count / HOLD_OUT_ONE_IN).min(enough).max(1));
                (events.select(held, known), kept)
            }
        };
        let train = events.select(kept, known);
        Ok(Self {
            survey: Survey::new(context, &train, horizon)?,
            train,
            valid,
            horizon,
            unit: whole.unit().map(Into::into),
            labels: whole.labels().map(Into::into),
            marks,
        })
    }
}
