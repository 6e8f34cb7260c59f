//! Sequences that have their own starts and horizons: cutting them, and changing their unit.

use anyhow::{Context as _, Result, ensure};
use cadlag::{Context, Events, memory};

use super::timeline::{Event, Timeline};
use super::unit::{NANOSECOND, Unit};
use super::windows::{self, Span};

/// Sequences on their way to `Events`, with times that count from their origins.
#[derive(Default)]
pub(super) struct Draft {
    pub events: Vec<Event>,
    /// Each sequence's horizon and origin.
    pub extents: Vec<(i128, Option<i64>)>,
    pub has_marks: bool,
}

impl Draft {
    pub fn push(&mut self, event: Event) -> Result<()> {
        memory::reserve(&mut self.events, 1, "the events")?;
        self.events.push(event);
        Ok(())
    }

    fn of(events: &Events, unit: Unit) -> Result<Self> {
        let mut draft = Self { has_marks: events.marks().is_some(), ..Self::default() };
        for (own, sequence) in events.iter().zip(0..) {
            draft.extents.push((unit.of_float(own.horizon)?, own.origin));
            for (at, &time) in own.times.iter().enumerate() {
                draft.push(Event {
                    time: unit.of_float(time)?,
                    mark: own.mark(at) as u32,
                    sequence,
                })?;
            }
        }
        Ok(draft)
    }

    pub fn finish(
        mut self,
        window: Option<i128>,
        unit: Unit,
        notes: &mut Vec<String>,
    ) -> Result<Events> {
        let span = |(&(horizon, origin), sequence): (&(i128, Option<i64>), u32)| {
            let start = i128::from(origin.unwrap_or(0)) * NANOSECOND;
            ensure!(horizon > 0, "the horizon of sequence {sequence} is not positive");
            Ok(Span {
                sequence,
                start,
                end: start + horizon,
                is_closed: true,
                has_origin: origin.is_some(),
            })
        };
        let spans = self.extents.iter().zip(0..).map(span).collect::<Result<Vec<_>>>()?;
        self.events.iter_mut().for_each(|event| event.time += spans[event.sequence as usize].start);
        let context = &Context::default();
        let timeline = &Timeline::new(context, vec![self.events], notes)?;
        windows::cut(context, (timeline, self.has_marks), (&spans, window), unit, notes)
    }
}

/// Cuts sequences into windows, unless they are such. Without a known unit, they count as seconds.
pub fn into_windows(events: Events, window: i128, notes: &mut Vec<String>) -> Result<Events> {
    let unit = Unit::of_events(&events).unwrap_or(Unit::S);
    if events.horizons().iter().all(|&horizon| horizon == unit.express(window)) {
        return Ok(events);
    }
    Ok(Draft::of(&events, unit)?.finish(Some(window), unit, notes)?.named_like(&events)?)
}

/// The same sequences, counted in another unit.
pub fn in_unit(events: &Events, unit: Unit) -> Result<Events> {
    let own = Unit::of_events(events).with_context(|| {
        format!("the times have no known unit, so they cannot be given in {}", unit.name())
    })?;
    let changed = Draft::of(events, own)?.finish(None, unit, &mut Vec::new())?;
    Ok(changed.named_like(events)?.with_unit(Some(unit.symbol().into())))
}
