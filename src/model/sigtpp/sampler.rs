//! The sampling loop, written once for all back ends and for training.

use std::ops::Range;

use super::rows::Rows;
use super::spec::Spec;
use crate::error::ensure;
use crate::events::{EventsBuilder, Sequence};
use crate::model::layers::ROWS;
use crate::random::{self, Stream};
use crate::{Context, Error, Result, memory};

/// One step of the network, as a back end runs it.
pub trait Stepper {
    /// The most rows in a step, a multiple of 16.
    fn capacity(&self) -> usize;

    /// The steps in one call of [`Self::step`].
    fn steps(&self) -> usize {
        1
    }

    /// Reads each row's state, clock, position and noise. Writes its gap, mark and new state.
    fn step(&mut self, rows: &mut Rows) -> Result<()>;
}

/// A sequence in the making. Its times are in horizons, and add up in `f64`, so that a short gap is
/// not lost.
pub(super) struct Draft {
    stream: Stream,
    /// Where it starts in the model's window, and how long it is.
    start: f64,
    span: f64,
    /// The time since its start.
    clock: f64,
    times: Vec<f64>,
    marks: Vec<i32>,
}

/// Where sequences start from.
pub(super) trait Origin {
    /// Their horizon.
    fn span(&self) -> f64;

    /// Starts a sequence in `row`, and says whether it goes on.
    fn begin(
        &mut self,
        sequence: usize,
        draft: &mut Draft,
        rows: &mut Rows,
        row: usize,
    ) -> Result<bool>;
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
    /// Draws the sequences.
    pub fn run(mut self, context: &Context, stepper: &mut impl Stepper) -> Result<EventsBuilder> {
        draw(context, self.spec, 0..self.count, &mut self, stepper)
    }
}

impl Origin for RollOut<'_> {
    fn span(&self) -> f64 {
        self.spec.horizon
    }

    fn begin(
        &mut self,
        sequence: usize,
        draft: &mut Draft,
        rows: &mut Rows,
        row: usize,
    ) -> Result<bool> {
        draft.restart(random::stream(self.seed, self.first + sequence as u64), 0.0, 1.0);
        rows.start(row, rows.sequence[row], self.start);
        Ok(true)
    }
}

/// Draws `sequences`. A row that falls free takes the next one that has not begun.
pub(super) fn draw(
    context: &Context,
    spec: &Spec,
    sequences: Range<usize>,
    origin: &mut dyn Origin,
    stepper: &mut dyn Stepper,
) -> Result<EventsBuilder> {
    let (capacity, steps) =
        (stepper.capacity().min(sequences.len().next_multiple_of(ROWS)), stepper.steps());
    let (mut rows, mut drafts) =
        (Rows::with_steps(capacity, spec.hidden, steps)?, Vec::with_capacity(capacity));
    let (mut done, mut waiting, span) =
        (Finished::new(sequences.len()), sequences.zip(0..), origin.span());
    let mut fill = |draft: &mut Draft, rows: &mut Rows, row: usize, done: &mut Finished| {
        for (sequence, number) in &mut waiting {
            rows.sequence[row] = number;
            if origin.begin(sequence, draft, rows, row)? {
                return Ok(true);
            }
            done.take(number, draft)?;
        }
        Ok::<_, Error>(false)
    };
    for row in 0..capacity {
        let mut draft = Draft {
            stream: random::stream(0, 0),
            start: 0.0,
            span: 0.0,
            clock: 0.0,
            times: Vec::new(),
            marks: Vec::new(),
        };
        if !fill(&mut draft, &mut rows, row, &mut done)? {
            break;
        }
        drafts.push(draft);
    }
    rows.len = drafts.len();
    while rows.len > 0 {
        context.check()?;
        for (row, draft) in drafts.iter_mut().enumerate() {
            rows.draw_noise(row, &mut draft.stream);
        }
        stepper.step(&mut rows)?;
        for row in (0..rows.len).rev() {
            let (draft, mut taken) = (&mut drafts[row], 0);
            while taken < steps
                && draft.extend(
                    spec,
                    rows.gap[row * steps + taken].into(),
                    rows.mark[row * steps + taken],
                )?
            {
                taken += 1;
            }
            if taken == steps {
                rows.position[row] = rows.position[row].saturating_add(steps as u32);
                rows.clock[row] = (draft.start + draft.clock) as f32;
                continue;
            }
            done.take(rows.sequence[row], draft)?;
            if !fill(draft, &mut rows, row, &mut done)? {
                drafts.swap_remove(row);
                rows.swap_remove(row);
            }
        }
    }
    done.in_order(spec, span)
}

impl Draft {
    pub fn restart(&mut self, stream: Stream, start: f64, span: f64) {
        (self.stream, self.start, self.span, self.clock) = (stream, start, span, 0.0);
    }

    /// Adds the event if it falls before the end, and says whether the sequence goes on.
    #[inline(always)]
    pub fn extend(&mut self, spec: &Spec, gap: f64, class: u32) -> Result<bool> {
        ensure!(Format: gap >= 0.0 && (class as usize) < spec.classes(), "the model is damaged: it drew gap {gap} and class {class}");
        self.clock += gap;
        if self.clock >= self.span {
            return Ok(false);
        }
        self.times.push(self.clock * spec.horizon);
        self.marks.push(spec.mark(class));
        Ok(self.times.len() < spec.max_events)
    }
}

/// Sequences in the order in which they ended.
struct Finished {
    times: Vec<f64>,
    marks: Vec<i32>,
    spans: Vec<Range<usize>>,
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

    fn in_order(self, spec: &Spec, horizon: f64) -> Result<EventsBuilder> {
        let mut builder = EventsBuilder::default();
        for span in self.spans {
            let marks = spec.marks.as_ref().map(|_| &self.marks[span.clone()]);
            builder.push_valid(Sequence { marks, ..Sequence::new(&self.times[span], horizon) })?;
        }
        Ok(builder)
    }
}
