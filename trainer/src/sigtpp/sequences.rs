//! Sequences of which each rank holds a share, with their marks as the network's classes.

use anyhow::Result;
use cadlag::events::Sequence;
use cadlag::model::layers::ROWS;
use cadlag::{Context, Error, Events, random};
use serde::{Deserialize, Serialize};

use crate::cluster::{ALONE, Message, Ranks};

/// A pass over the data works in about this many chunks, of at most this many sequences. A share is
/// whole chunks, so that sums are the same on any number of ranks.
const CHUNKS: usize = 256;
const LARGEST_CHUNK: usize = 1024;

/// About this many events move between the ranks at a time.
const EVENTS_IN_TRANSIT: usize = 1 << 19;

#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    /// Its number among the sequences.
    pub index: usize,
    pub times: Vec<f64>,
    pub classes: Vec<u32>,
}

impl Example {
    /// In horizons.
    pub fn gaps(&self, horizon: f64) -> impl Iterator<Item = f64> {
        Sequence::new(&self.times, horizon).gaps().map(move |gap| gap / horizon)
    }
}

/// Events as they were read: the shares of the ranks, end to end, are the whole.
pub struct Shares<'a> {
    ranks: &'a Ranks,
    own: Events,
    starts: Vec<usize>,
    /// Of every sequence.
    pub lengths: Vec<usize>,
}

impl<'a> Shares<'a> {
    pub fn new(ranks: &'a Ranks, own: Events) -> Self {
        let starts = ranks.starts(own.count());
        Self { ranks, starts, lengths: ranks.join(own.lengths().collect()), own }
    }

    /// Deals the sequences at `order` out evenly. `marks` holds the mark of each class, in order, and
    /// must have all that occur.
    pub fn select(&self, order: &[usize], marks: Option<&[i32]>) -> Sequences<'a> {
        let held = |place: usize| {
            let own = self.own.sequence(place);
            let class =
                |at| marks.map_or(0, |known| known.partition_point(|&mark| mark < own.mark(at)));
            (own.times.to_vec(), Vec::from_iter((0..own.times.len()).map(|at| class(at) as u32)))
        };
        let (ranks, count) = (self.ranks, order.len());
        let lengths = Vec::from_iter(order.iter().map(|&index| self.lengths[index]));
        let chunk = count.div_ceil(CHUNKS).clamp(1, LARGEST_CHUNK);
        let own = ranks.whole_chunks(count, chunk);
        let rounds = lengths.iter().sum::<usize>() / EVENTS_IN_TRANSIT + 1;
        let mut examples = Vec::with_capacity(own.len());
        for round in 1..=rounds {
            let indices = own.start + examples.len()..own.start + own.len() * round / rounds;
            let fetched = ranks.fetch(&self.starts, &order[indices.clone()], held);
            examples.extend(indices.zip(fetched).map(|(index, (times, classes))| Example {
                index,
                times,
                classes,
            }));
        }
        Sequences { ranks, starts: ranks.starts(examples.len()), examples, lengths, chunk }
    }
}

pub struct Sequences<'a> {
    pub ranks: &'a Ranks,
    /// This rank's share.
    examples: Vec<Example>,
    starts: Vec<usize>,
    lengths: Vec<usize>,
    chunk: usize,
}

impl Sequences<'_> {
    /// All of `events`, in one process.
    pub fn whole(events: Events, marks: Option<&[i32]>) -> cadlag::Result<Self> {
        let unknown = events
            .marks()
            .zip(marks)
            .and_then(|(own, known)| own.iter().find(|mark| known.binary_search(mark).is_err()));
        if let Some(mark) = unknown {
            return Err(Error::Invalid(format!("the model has no mark {mark}")));
        }
        let order = Vec::from_iter(0..events.count());
        Ok(Shares::new(&ALONE, events).select(&order, marks))
    }

    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    pub fn events(&self) -> usize {
        self.lengths.iter().sum()
    }

    pub fn longest(&self) -> usize {
        self.lengths.iter().copied().max().unwrap_or(0)
    }

    pub fn events_in(&self, chosen: &[usize]) -> usize {
        chosen.iter().map(|&index| self.lengths[index]).sum()
    }

    /// The work on each group of these sequences.
    pub fn costs(&self, chosen: &[usize]) -> impl Iterator<Item = usize> {
        chosen.chunks(ROWS).map(|own| self.events_in(own) + own.len())
    }

    /// Some sequences at random, as [`Self::longest_first`] orders them.
    pub fn choose(&self, count: usize, seed: u64) -> Vec<usize> {
        let (all, stream) = (self.count(), &mut random::stream(seed, 0));
        self.longest_first(rand::seq::index::sample(stream, all, count.min(all)))
    }

    /// In this order, the sequences of a group are of like length.
    pub fn longest_first(&self, chosen: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by_cached_key(|&index| std::cmp::Reverse(self.lengths[index]));
        chosen
    }

    /// The sequences that this rank wants, from whichever holds them.
    pub fn fetch(&self, wanted: &[usize]) -> Vec<Example> {
        self.ranks.fetch(&self.starts, wanted, |place| self.examples[place].clone())
    }

    /// A summary of each chunk of all the sequences.
    pub fn pass<R: Message>(
        &self,
        context: &Context,
        summary: impl Fn(&[Example]) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.ranks.map_own(context, self.examples.chunks(self.chunk), summary)
    }

    /// The sum of the `len` figures to which `add` adds for each sequence.
    pub fn sums(
        &self,
        context: &Context,
        len: usize,
        add: impl Fn(&Example, &mut [f64]) + Sync,
    ) -> Result<Vec<f64>> {
        let parts = self.pass(context, |chunk| {
            let mut sums = vec![0.0; len];
            chunk.iter().for_each(|example| add(example, &mut sums));
            Ok(sums)
        })?;
        Ok((0..len).map(|at| parts.iter().map(|part| part[at]).sum()).collect())
    }
}
