//! Collects sequences into an [`Events`].

use super::{Events, Sequence};
use crate::error::ensure;
use crate::{Result, memory};

/// Checks and collects sequences one at a time.
#[derive(Debug)]
pub struct EventsBuilder(Events);

impl Default for EventsBuilder {
    fn default() -> Self {
        Self(Events {
            times: Vec::new(),
            marks: None,
            offsets: vec![0],
            horizons: Vec::new(),
            origins: Vec::new(),
            labels: None,
            unit: None,
        })
    }
}

impl EventsBuilder {
    /// Appends a copy of `sequence`. Either every event has a mark, or none has.
    pub fn push(&mut self, sequence: Sequence) -> Result<()> {
        sequence.validate()?;
        let events = &self.0;
        ensure!(
            events.times.is_empty()
                || sequence.times.is_empty()
                || sequence.marks.is_some() == events.marks.is_some(),
            "some sequences have marks and others have none"
        );
        self.push_valid(sequence)
    }

    /// Appends a sequence that the library made, and so need not check.
    pub(crate) fn push_valid(&mut self, sequence: Sequence) -> Result<()> {
        let events = &mut self.0;
        if events.times.is_empty() && (sequence.marks.is_some() || !sequence.times.is_empty()) {
            events.marks = sequence.marks.map(|_| Vec::new());
        }
        if let (Some(all), Some(marks)) = (&mut events.marks, sequence.marks) {
            extend(all, marks)?;
        }
        extend(&mut events.times, sequence.times)?;
        if sequence.origin.is_some() {
            events.origins.resize(events.horizons.len(), None);
            extend(&mut events.origins, &[sequence.origin])?;
        }
        self.close_sequence(sequence.horizon)
    }

    /// The times and marks so far, for a simulation to append a sequence to without a copy.
    pub(crate) fn open_end(&mut self) -> (&mut Vec<f64>, &mut Vec<i32>) {
        (&mut self.0.times, self.0.marks.get_or_insert_default())
    }

    /// Ends the sequence that was appended to [`Self::open_end`].
    pub(crate) fn close_sequence(&mut self, horizon: f64) -> Result<()> {
        extend(&mut self.0.offsets, &[self.0.times.len()])?;
        extend(&mut self.0.horizons, &[horizon])
    }

    /// The sequences so far.
    pub fn finish(self) -> Events {
        self.0
    }

    /// Joins the parts of one simulation, freeing each as it goes.
    pub(crate) fn join(parts: Vec<Self>) -> Result<Events> {
        let total: usize = parts.iter().map(|part| part.0.times.len()).sum();
        let mut parts = parts.into_iter();
        let mut whole = parts.next().unwrap_or_default();
        let more = total - whole.0.times.len();
        memory::reserve(&mut whole.0.times, more, "the events")?;
        if let Some(marks) = &mut whole.0.marks {
            memory::reserve(marks, more, "the events")?;
        }
        for part in parts {
            part.0.iter().try_for_each(|sequence| whole.push_valid(sequence))?;
        }
        Ok(whole.finish())
    }
}

fn extend<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Result<()> {
    memory::reserve(all, more.len(), "the events")?;
    all.extend_from_slice(more);
    Ok(())
}
