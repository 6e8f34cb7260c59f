//! Exact simulation. Each kind of process has the sampler that is fastest for it.

mod arrivals;
mod cluster;
mod families;
mod memoryless;
mod renewal;
mod thinning;

pub(super) use self::families::Count;
use super::{Link, Process};
use crate::context::ranges;
use crate::error::ensure;
use crate::events::{EventsBuilder, ensure_horizon};
use crate::random::Stream;
use crate::{Context, Events, Result, memory, random};

/// A task simulates at least about this many events.
const TASK_EVENTS: f64 = 32768.0;

/// Room is made, and the context is checked, once in this many events.
const EVENTS_BETWEEN_CHECKS: usize = 4096;

/// What a sampler starts from: the events seen so far, and the time at which it takes over.
#[derive(Clone, Copy, Default)]
struct Past<'a> {
    times: &'a [f64],
    classes: &'a [i32],
    end: f64,
}

trait Sampler: Sync {
    /// Draws one sequence. Its times count from the end of the past.
    fn run(&self, stream: &mut Stream, horizon: f64, sink: &mut Sink) -> Result<()>;
}

/// The end of the events so far.
struct Sink<'a> {
    context: &'a Context,
    times: &'a mut Vec<f64>,
    marks: &'a mut Vec<i32>,
}

impl Sink<'_> {
    #[inline(always)]
    fn push(&mut self, time: f64, class: usize) -> Result<()> {
        if self.times.len().is_multiple_of(EVENTS_BETWEEN_CHECKS) {
            self.make_room(EVENTS_BETWEEN_CHECKS)?;
        }
        self.times.push(time);
        self.marks.push(class as i32);
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, more: usize) -> Result<()> {
        self.context.check()?;
        memory::reserve(self.times, more, "the simulated events")?;
        memory::reserve(self.marks, more, "the simulated events")
    }
}

impl Process {
    /// Sequences `first..first + count` of the endless sample that `seed` names. Each starts empty.
    pub fn simulate(
        &self,
        context: &Context,
        horizon: f64,
        seed: u64,
        first: u64,
        count: usize,
    ) -> Result<Events> {
        self.simulate_from(context, Past::default(), horizon, seed, first, count)
    }

    /// Like [`Self::simulate`], as continuations of the one sequence of `history`. Their times count
    /// from its horizon, and they do not repeat its events.
    pub fn simulate_after(
        &self,
        context: &Context,
        history: &Events,
        horizon: f64,
        seed: u64,
        first: u64,
        count: usize,
    ) -> Result<Events> {
        ensure!(history.count() == 1, "a history is one sequence, not {}", history.count());
        let past = Past {
            times: history.times(),
            classes: &self.classes(history)?,
            end: history.horizons()[0],
        };
        self.simulate_from(context, past, horizon, seed, first, count)
    }

    fn simulate_from(
        &self,
        context: &Context,
        past: Past,
        horizon: f64,
        seed: u64,
        first: u64,
        count: usize,
    ) -> Result<Events> {
        self.ensure_stable()?;
        ensure_horizon(horizon)?;
        random::ensure_addressable(first, count)?;
        let expected = self.expected_events(past.end, horizon);
        memory::ensure_fits(count as f64 * (16.0 + 12.0 * expected), "the simulated events")?;
        let sampler = self.sampler(past)?;
        let tasks = if context.threads() == 1 { 1 } else { 2 * context.threads() };
        let size = ((TASK_EVENTS / (expected + 1.0)).ceil() as usize).max(count.div_ceil(tasks));
        let parts = context.map(ranges(count, size), |own| {
            let mut part = EventsBuilder::default();
            let (times, marks) = part.open_end();
            Sink { context, times, marks }
                .make_room((1.05 * expected * own.len() as f64) as usize + EVENTS_BETWEEN_CHECKS)?;
            for index in own {
                let (times, marks) = part.open_end();
                sampler.run(
                    &mut random::stream(seed, first + index as u64),
                    horizon,
                    &mut Sink { context, times, marks },
                )?;
                part.close_sequence(horizon)?;
            }
            if let Some(known) = &self.spec.marks {
                part.open_end().1.iter_mut().for_each(|mark| *mark = known[*mark as usize]);
            }
            Ok(part)
        })?;
        EventsBuilder::join(parts)?
            .with_unit(self.spec.unit.clone())
            .with_labels(self.spec.labels.clone())
    }

    fn sampler<'a>(&'a self, past: Past<'a>) -> Result<Box<dyn Sampler + 'a>> {
        if let Some(shape) = self.spec.gamma_shape {
            return Ok(Box::new(renewal::Renewal::new(&self.spec.baseline.rates, shape, past)?));
        }
        if self.spec.link != Link::Linear {
            return Ok(Box::new(thinning::Thinning::new(self, past)?));
        }
        Ok(match self.spec.shared_decay().filter(|_| past.times.is_empty()) {
            Some(decay) => Box::new(memoryless::Memoryless::new(&self.spec, decay)?),
            None => Box::new(cluster::Cluster::new(&self.spec, past)?),
        })
    }

    /// About the mean size of a sequence, and rather less than more: it counts only descendants whose
    /// every forebear came within an eighth of the horizon, and none under a nonlinear link.
    fn expected_events(&self, start: f64, horizon: f64) -> f64 {
        const GENERATIONS: usize = 8;
        let (baseline, dimension) = (&self.spec.baseline, self.dimension());
        let mut generation = vec![0.0; dimension];
        for piece in baseline.piece(start)..=baseline.piece(start + horizon) {
            let (from, to) =
                (baseline.knots[piece].max(start), baseline.end(piece).min(start + horizon));
            for (mark, events) in generation.iter_mut().enumerate() {
                *events += self.spec.link.apply(baseline.rate(piece, mark, from.midpoint(to)))
                    * (to - from);
            }
        }
        let mut total: f64 = generation.iter().sum();
        let mut early = vec![0.0; dimension * dimension];
        for kernel in self.spec.kernels.iter().filter(|_| self.spec.link == Link::Linear) {
            let share =
                |pair: usize| 1.0 - kernel.shape.survival(pair, horizon / GENERATIONS as f64);
            let shared = kernel.shape.is_shared().then(|| share(0));
            for (pair, early) in early.iter_mut().enumerate() {
                *early += kernel.branching[pair] * shared.unwrap_or_else(|| share(pair));
            }
        }
        for _ in 0..GENERATIONS {
            generation = early
                .chunks_exact(dimension)
                .map(|row| row.iter().zip(&generation).map(|(a, b)| a * b).sum())
                .collect();
            total += generation.iter().sum::<f64>();
        }
        total
    }
}
