//! A validated ragged batch of event sequences, the one currency between all parts.

mod builder;
mod classes;
mod embedding;
mod file;
mod forecasts;
mod paths;
mod rows;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use builder::EventsBuilder;
pub use classes::bin_count;
pub use embedding::Anchor;
pub use file::EventsReader;
pub use forecasts::Forecasts;
pub(crate) use paths::ensure_finite;
pub use paths::{Paths, first_not_finite};
pub use rows::Rows;

use crate::error::ensure;
use crate::{Error, Result, memory};

/// Event sequences, checked once when made and never changed.
///
/// Times count from each sequence's start, are sorted, and lie in `[0, horizon]`. Empty sequences
/// and ties are ordinary data.
#[derive(Clone, Debug, PartialEq)]
pub struct Events {
    times: Vec<f64>,
    marks: Option<Vec<i32>>,
    offsets: Vec<usize>,
    horizons: Vec<f64>,
    /// Empty when no sequence has one.
    origins: Vec<Option<i64>>,
    labels: Option<Vec<String>>,
    unit: Option<String>,
}

/// One sequence of an [`Events`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequence<'a> {
    /// The times of the events.
    pub times: &'a [f64],
    /// The mark of each event, from 0.
    pub marks: Option<&'a [i32]>,
    /// The end of the observation window.
    pub horizon: f64,
    /// The start of the window on the user's clock, in nanoseconds.
    pub origin: Option<i64>,
}

impl<'a> Sequence<'a> {
    /// A sequence without marks or origin.
    pub fn new(times: &'a [f64], horizon: f64) -> Self {
        Self { times, marks: None, horizon, origin: None }
    }

    /// The gap before each event; the first counts from 0.
    pub fn gaps(&self) -> impl Iterator<Item = f64> + use<'a> {
        self.times.iter().scan(0.0, |last, &time| Some(time - std::mem::replace(last, time)))
    }

    /// The silence between the last event and the horizon.
    pub fn censored_gap(&self) -> f64 {
        self.horizon - self.times.last().unwrap_or(&0.0)
    }

    /// The mark of event `index`; 0 without marks.
    pub fn mark(&self, index: usize) -> i32 {
        self.marks.map_or(0, |marks| marks[index])
    }

    fn validate(&self) -> Result<()> {
        let Self { times, horizon, .. } = *self;
        ensure_horizon(horizon)?;
        let mut last = 0.0;
        for (index, &time) in times.iter().enumerate() {
            ensure!(time.is_finite(), "times[{index}] is {time}, not a finite number");
            ensure!(
                (0.0..=horizon).contains(&time),
                "times[{index}] is {time}, outside the window from 0 to the horizon {horizon}"
            );
            ensure!(time >= last, "times are not sorted: times[{index}] is {time}, after {last}");
            last = time;
        }
        ensure_column("marks", self.marks, times)?;
        for (index, &mark) in self.marks.unwrap_or_default().iter().enumerate() {
            ensure!(mark >= 0, "marks[{index}] is {mark}, but marks count from 0");
        }
        Ok(())
    }
}

/// Checks that a column, if there is one, has an entry for each time.
fn ensure_column(name: &str, column: Option<&[i32]>, times: &[f64]) -> Result<()> {
    let found = column.map_or(times.len(), <[i32]>::len);
    ensure!(found == times.len(), "{found} {name} for {} times", times.len());
    Ok(())
}

pub(crate) fn ensure_horizon(horizon: f64) -> Result<()> {
    ensure!(
        horizon.is_finite() && horizon > 0.0,
        "horizon must be positive and finite, not {horizon}"
    );
    Ok(())
}

/// Checks that `offsets` cuts `len` items into consecutive runs.
pub(crate) fn ensure_offsets(offsets: &[usize], len: usize) -> Result<()> {
    ensure!(offsets.first() == Some(&0), "offsets must start with 0");
    for (index, pair) in offsets.windows(2).enumerate() {
        ensure!(
            pair[0] <= pair[1],
            "offsets must not decrease: offsets[{}] is {}, after {}",
            index + 1,
            pair[1],
            pair[0]
        );
    }
    let last = offsets[offsets.len() - 1];
    ensure!(last == len, "offsets must end with len ({len}), not {last}");
    Ok(())
}

impl Events {
    /// Copies sequences that share a horizon; sequence `i` is `offsets[i]..offsets[i + 1]`.
    pub fn new(
        times: &[f64],
        marks: Option<&[i32]>,
        offsets: &[usize],
        horizon: f64,
    ) -> Result<Self> {
        ensure_horizon(horizon)?;
        ensure_offsets(offsets, times.len())?;
        ensure_column("marks", marks, times)?;
        Self::from_sequences(offsets.windows(2).map(|ends| Sequence {
            marks: marks.map(|marks| &marks[ends[0]..ends[1]]),
            ..Sequence::new(&times[ends[0]..ends[1]], horizon)
        }))
    }

    /// Like [`Self::new`], from integer nanoseconds and the origin of each sequence.
    ///
    /// Origins are subtracted before the times become seconds, so epoch stamps lose nothing.
    pub fn from_nanoseconds(
        stamps: &[i64],
        marks: Option<&[i32]>,
        offsets: &[usize],
        origins: &[i64],
        horizon: i64,
    ) -> Result<Self> {
        ensure_offsets(offsets, stamps.len())?;
        let count = offsets.len() - 1;
        ensure!(origins.len() == count, "{} origins for {count} sequences", origins.len());
        let mut times = memory::zeros(&[stamps.len()], "the events")?;
        for (ends, &origin) in offsets.windows(2).zip(origins) {
            for index in ends[0]..ends[1] {
                times[index] = stamps[index].saturating_sub(origin) as f64 / 1e9;
            }
        }
        let events = Self::new(&times, marks, offsets, horizon as f64 / 1e9)?;
        let origins = origins.iter().copied().map(Some).collect();
        Ok(Self { origins, ..events }.with_unit(Some("s".into())))
    }

    /// Takes over sequences that lie one after the other, each with its horizon and its origin.
    pub fn from_parts(
        times: Vec<f64>,
        marks: Option<Vec<i32>>,
        offsets: Vec<usize>,
        horizons: Vec<f64>,
        mut origins: Vec<Option<i64>>,
    ) -> Result<Self> {
        ensure_offsets(&offsets, times.len())?;
        ensure_column("marks", marks.as_deref(), &times)?;
        let count = offsets.len() - 1;
        ensure!(
            [horizons.len(), origins.len()] == [count; 2],
            "each of the {count} sequences needs a horizon and an origin"
        );
        origins.truncate(origins.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let events = Self { times, marks, offsets, horizons, origins, labels: None, unit: None };
        for (index, sequence) in events.iter().enumerate() {
            sequence.validate().map_err(|error| error.within(format!("sequence {index}")))?;
        }
        Ok(events)
    }

    /// Copies sequences, each with its own horizon.
    pub fn from_sequences<'a>(sequences: impl IntoIterator<Item = Sequence<'a>>) -> Result<Self> {
        let mut builder = EventsBuilder::default();
        for (index, sequence) in sequences.into_iter().enumerate() {
            builder.push(sequence).map_err(|error| error.within(format!("sequence {index}")))?;
        }
        Ok(builder.finish())
    }

    /// Names the marks: mark `k` is `labels[k]`.
    pub fn with_labels(self, labels: Option<Vec<String>>) -> Result<Self> {
        if let Some(labels) = &labels {
            let mut seen = HashSet::new();
            for label in labels {
                ensure!(seen.insert(label), "the label {label:?} is given twice");
            }
            let top = self.marks().and_then(|marks| marks.iter().max()).map_or(-1, |&top| top);
            ensure!(
                i64::from(top) < labels.len() as i64,
                "mark {top} has no label: there are {}",
                labels.len()
            );
        }
        Ok(Self { labels, ..self })
    }

    /// The same events with their marks numbered as in `other`, matched by label.
    ///
    /// A label that `other` lacks is an error, and so is having labels on one side only.
    pub fn matched_to(mut self, other: &Self) -> Result<Self> {
        let Some(marks) =
            self.marks.as_mut().filter(|marks| !marks.is_empty() && other.marks.is_some())
        else {
            return Ok(self);
        };
        let (own, labels) = match (&self.labels, other.labels()) {
            (Some(own), Some(labels)) => (own, labels),
            (None, None) => return Ok(self),
            _ => {
                return Err(Error::Invalid(
                    "marks are matched by label, but only one side has labels".into(),
                ));
            }
        };
        let numbers: HashMap<&String, i32> = labels.iter().zip(0..).collect();
        let renumbered: Vec<Option<&i32>> = own.iter().map(|label| numbers.get(label)).collect();
        for mark in marks {
            let unknown =
                || Error::Invalid(format!("the label {:?} is unknown", own[*mark as usize]));
            *mark = *renumbered[*mark as usize].ok_or_else(unknown)?;
        }
        Ok(Self { labels: Some(labels.to_vec()), ..self })
    }

    /// Names the unit of time.
    pub fn with_unit(self, unit: Option<String>) -> Self {
        Self { unit, ..self }
    }

    /// Gives changed sequences the unit and the labels of those that they come from.
    pub fn named_like(self, original: &Self) -> Result<Self> {
        self.with_unit(original.unit.clone()).with_labels(original.labels.clone())
    }

    /// The sequences at `indices`, in that order.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Result<Self> {
        let mut chosen = EventsBuilder::default();
        indices.into_iter().try_for_each(|index| chosen.push_valid(self.sequence(index)))?;
        Ok(Self { labels: self.labels.clone(), unit: self.unit.clone(), ..chosen.finish() })
    }

    /// The number of sequences.
    pub fn count(&self) -> usize {
        self.horizons.len()
    }

    /// The times of all sequences, one after the other.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// The mark of each entry of [`Self::times`].
    pub fn marks(&self) -> Option<&[i32]> {
        self.marks.as_deref()
    }

    /// Where each sequence starts in [`Self::times`], and then the total.
    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// The horizon of each sequence.
    pub fn horizons(&self) -> &[f64] {
        &self.horizons
    }

    /// The name of each mark.
    pub fn labels(&self) -> Option<&[String]> {
        self.labels.as_deref()
    }

    /// The unit of time.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// Sequence `index`, which must be below [`Self::count`].
    pub fn sequence(&self, index: usize) -> Sequence<'_> {
        let span: Range<usize> = self.offsets[index]..self.offsets[index + 1];
        Sequence {
            times: &self.times[span.clone()],
            marks: self.marks().map(|marks| &marks[span]),
            horizon: self.horizons[index],
            origin: self.origins.get(index).copied().flatten(),
        }
    }

    /// All sequences in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Sequence<'_>> + Clone {
        (0..self.count()).map(|index| self.sequence(index))
    }

    /// The number of events in each sequence.
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.offsets.windows(2).map(|ends| ends[1] - ends[0])
    }

    /// The horizon that all sequences share, or an error if there is none.
    pub fn common_horizon(&self) -> Result<f64> {
        ensure!(self.count() > 0, "the set holds no sequences");
        let first = self.horizons[0];
        for (index, &horizon) in self.horizons.iter().enumerate() {
            ensure!(
                horizon == first,
                "one common horizon is needed, but sequence 0 has {first} and sequence {index} has \
                 {horizon}: cut the recordings into windows of one length"
            );
        }
        Ok(first)
    }

    /// The horizon that all sequences of both sets share, in one unit.
    pub fn shared_horizon(&self, other: &Self) -> Result<f64> {
        let (own, others) = (self.common_horizon()?, other.common_horizon()?);
        if let (Some(a), Some(b)) = (self.unit(), other.unit()) {
            ensure!(a == b, "the two sets have different time units, {a} and {b}");
        }
        ensure!(own == others, "the two sets have different horizons, {own} and {others}");
        Ok(own)
    }
}
