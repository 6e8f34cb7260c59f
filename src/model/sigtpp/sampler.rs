//! The sampling loop, written once for all back ends and for training.

use super::rows::Rows;
use super::spec::Spec;
use crate::error::ensure;
use crate::events::{EventsBuilder, Sequence};
use crate::random::{self, Stream};
use crate::{Context, Result, memory};

/// One step of the network, as a back end runs it.
pub trait Stepper {
    /// The most rows in a step, a multiple of 16.
    fn capacity(&self) -> usize;

    /// Reads each row's state, clock, position and noise. Writes its gap, mark and new state.
    fn step(&mut self, rows: &mut Rows) -> Result<()>;
}

/// A sequence in the making.
struct Draft {
    stream: Stream,
    /// The time in horizons. It adds up in `f64`, so that a short gap is not lost.
    clock: f64,
    times: Vec<f64>,
    marks: Vec<i32>,
}

/// A slice of the endless sample of a model.
#[derive(Clone, Copy)]
pub struct RollOut<'a> {
    /// The model's settings.
    pub spec: &'a Spec,
    /// The start state, `[hidden, cell]`.
    pub start: &'a [f32],
    /// The seed that names the sample.
    pub seed: u64,
    /// The number of the first sequence.
    pub first: u64,
    /// The number of sequences.
    pub count: usize,
}

impl RollOut<'_> {
    /// Draws the sequences. A row that falls free takes the next one that has not begun.
    pub fn run(&self, context: &Context, stepper: &mut impl Stepper) -> Result<EventsBuilder> {
        let spec = self.spec;
        let mut rows = Rows::new(stepper.capacity(), spec.hidden)?;
        let mut drafts: Vec<Draft> = Vec::with_capacity(rows.capacity());
        let mut done = Finished::new(self.count);
        let mut waiting = 0..self.count as u32;
        let stream = |sequence: u32| random::stream(self.seed, self.first + u64::from(sequence));
        for (row, sequence) in (0..rows.capacity()).zip(&mut waiting) {
            rows.start(row, sequence, self.start);
            drafts.push(Draft {
                stream: stream(sequence),
                clock: 0.0,
                times: Vec::new(),
                marks: Vec::new(),
            });
        }
        rows.len = drafts.len();
        while rows.len > 0 {
            context.check()?;
            for (row, draft) in drafts.iter_mut().enumerate() {
                rows.draw_noise(row, &mut draft.stream);
            }
            stepper.step(&mut rows)?;
            for row in (0..rows.len).rev() {
                let draft = &mut drafts[row];
                if draft.extend(spec, rows.gap[row], rows.mark[row])? {
                    (rows.position[row], rows.clock[row]) =
                        (draft.times.len() as u32, draft.clock as f32);
                    continue;
                }
                done.take(rows.sequence[row], draft)?;
                if let Some(sequence) = waiting.next() {
                    (draft.stream, draft.clock) = (stream(sequence), 0.0);
                    rows.start(row, sequence, self.start);
                } else {
                    drafts.swap_remove(row);
                    rows.swap_remove(row);
                }
            }
        }
        done.in_order(spec)
    }
}

impl Draft {
    /// Adds the event if it falls before the horizon, and says whether the sequence goes on.
    #[inline(always)]
    fn extend(&mut self, spec: &Spec, gap: f32, class: u32) -> Result<bool> {
        ensure!(Format: gap >= 0.0 && (class as usize) < spec.classes(), "the model is damaged: it drew gap {gap} and class {class}");
        self.clock += f64::from(gap);
        if self.clock >= 1.0 {
            return Ok(false);
        }
        self.times.push(self.clock * spec.horizon);
        self.marks.push(spec.marks.as_ref().map_or(0, |marks| marks[class as usize]));
        Ok(self.times.len() < spec.max_events)
    }
}

/// Sequences in the order in which they ended.
struct Finished {
    times: Vec<f64>,
    marks: Vec<i32>,
    spans: Vec<std::ops::Range<usize>>,
}

impl Finished {
    fn new(count: usize) -> Self {
        Self { times: Vec::new(), marks: Vec::new(), spans: vec![0..0; count] }
    }

    fn take(&mut self, sequence: u32, draft: &mut Draft) -> Result<()> {
        self.spans[sequence as usize] = self.times.len()..self.times.len() + draft.times.len();
        memory::reserve(&mut self.times, draft.times.len(), "the sampled events")?;
        memory::reserve(&mut self.marks, draft.marks.len(), "the sampled events")?;
        self.times.append(&mut draft.times);
        self.marks.append(&mut draft.marks);
        Ok(())
    }

    fn in_order(self, spec: &Spec) -> Result<EventsBuilder> {
        let mut builder = EventsBuilder::default();
        for span in self.spans {
            let marks = spec.marks.as_ref().map(|_| &self.marks[span.clone()]);
            builder
                .push_valid(Sequence { marks, ..Sequence::new(&self.times[span], spec.horizon) })?;
        }
        Ok(builder)
    }
}
