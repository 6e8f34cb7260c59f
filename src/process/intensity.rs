//! Intensities and compensators: at chosen times, at the events, and as events arrive.

use std::ops::Range;

use super::tracker::Tracker;
use super::{Link, Process, Sign, ensure_entries};
use crate::context::ranges;
use crate::error::ensure;
use crate::{Context, Events, Result, memory};

/// The most events that a stream's rectangular kernels may cover at once.
const MOST_COVERED: usize = 1 << 16;

/// Quadrature stops at this error in a compensator, or after this many halvings.
const TOLERANCE: f64 = 1e-11;
const HALVINGS: u32 = 40;

/// A task follows at least this many events.
const TASK_EVENTS: usize = 1 << 14;

/// A process that takes events as they come. Once made, it allocates nothing.
#[derive(Clone)]
pub struct Stream {
    tracker: Tracker,
    last: f64,
}

impl Stream {
    /// At time 0, with an empty past.
    pub fn new(process: &Process) -> Result<Self> {
        let mut tracker = Tracker::new(process)?;
        tracker.reserve(MOST_COVERED);
        Ok(Self { tracker, last: 0.0 })
    }

    /// The number of marks.
    pub fn dimension(&self) -> usize {
        self.tracker.dimension()
    }

    /// Goes back to time 0 and an empty past.
    pub fn reset(&mut self) {
        self.tracker.reset();
        self.last = 0.0;
    }

    fn ensure_not_past(&self, time: f64) -> Result<()> {
        ensure!(
            (self.last..=f64::MAX).contains(&time),
            "time {time} is not finite, or lies before {}",
            self.last
        );
        Ok(())
    }

    /// Takes an event in dimension `mark`. After an error the stream is as it was.
    pub fn observe(&mut self, time: f64, mark: usize) -> Result<()> {
        self.ensure_not_past(time)?;
        ensure!(
            mark < self.tracker.dimension(),
            "mark {mark} is not below the dimension {}",
            self.tracker.dimension()
        );
        ensure!(TooLarge: self.tracker.covered(time) < MOST_COVERED, "a rectangular kernel covers more than {MOST_COVERED} events");
        self.tracker.observe(time, mark);
        self.last = time;
        Ok(())
    }

    /// Each mark's intensity at `time`, if no event comes until then. At the last event's own time
    /// that is the value just after it.
    pub fn intensities(&self, time: f64, out: &mut [f64]) -> Result<()> {
        self.ensure_not_past(time)?;
        memory::ensure_shape("out", out.len(), 1, self.tracker.dimension())?;
        out.iter_mut()
            .enumerate()
            .for_each(|(mark, out)| *out = self.tracker.intensity(mark, time));
        Ok(())
    }
}

/// Walks along one sequence. It shows each time what came strictly before it.
pub(super) struct Follower<'a> {
    context: &'a Context,
    tracker: Tracker,
    fastest_decay: f64,
    times: &'a [f64],
    classes: &'a [i32],
    now: f64,
    /// Under a nonlinear link, the compensators at `now`.
    integrals: Option<Vec<f64>>,
}

impl<'a> Follower<'a> {
    /// Moves on to a time that is not before the last one.
    pub fn advance(&mut self, time: f64) -> Result<()> {
        while let Some(&earlier) = self.times.first().filter(|&&earlier| earlier < time) {
            self.context.check()?;
            self.integrate_until(earlier);
            self.tracker.observe(earlier, self.classes[0] as usize);
            (self.times, self.classes) = (&self.times[1..], &self.classes[1..]);
        }
        self.integrate_until(time);
        Ok(())
    }

    pub fn intensity(&self, mark: usize) -> f64 {
        self.tracker.intensity(mark, self.now)
    }

    pub fn compensator(&self, mark: usize) -> f64 {
        self.integrals.as_ref().map_or_else(
            || self.tracker.linear_compensator(mark, self.now),
            |integrals| integrals[mark],
        )
    }

    /// Panels end at each edge, and grow from the shortest time scale so that no peak is missed.
    fn integrate_until(&mut self, time: f64) {
        for (mark, integral) in self.integrals.iter_mut().flatten().enumerate() {
            let (mut from, mut width) = (self.now, self.fastest_decay.recip());
            while from < time {
                let to = (from + width).min(time).min(self.tracker.next_edge(mark, from));
                let intensity = |time: f64| self.tracker.intensity(mark, time);
                *integral += integrate(&intensity, from, to, HALVINGS);
                (from, width) = (to, 3.0 * width);
            }
        }
        self.now = time;
    }
}

/// Adaptive quadrature by the rule of Lobatto and Kronrod. Its ends are moved just inside the
/// panel, so that it sees a corner near an edge, but not the other side of the edge.
fn integrate(function: &impl Fn(f64) -> f64, from: f64, to: f64, halvings: u32) -> f64 {
    let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
    let pair =
        |node: f64| function((middle - half * node).max(from)) + function(middle + half * node);
    let inside = (1.0 - 8.0 * f64::EPSILON * to / half).max(0.9);
    let [ends, outer, inner] = [inside, (2f64 / 3.0).sqrt(), 0.2f64.sqrt()].map(pair);
    let fine =
        half * (77.0 * ends + 432.0 * outer + 625.0 * inner + 672.0 * function(middle)) / 1470.0;
    let rough = half * (ends + 5.0 * inner) / 6.0;
    if halvings > 0
        && half > 1e3 * f64::EPSILON * to
        && (fine - rough).abs() > TOLERANCE * (1.0 + 1e3 * fine)
    {
        return integrate(function, from, middle, halvings - 1)
            + integrate(function, middle, to, halvings - 1);
    }
    fine
}

impl Process {
    /// Lets `visit` follow each sequence, which it is given with the range of its events, on threads.
    pub(super) fn follow<R: Send>(
        &self,
        context: &Context,
        events: &Events,
        classes: &[i32],
        integrates: bool,
        visit: impl Fn(&mut Follower, usize, Range<usize>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let tracker = Tracker::new(self)?;
        let integrals =
            (integrates && self.spec.link != Link::Linear).then(|| vec![0.0; self.dimension()]);
        let size = (TASK_EVENTS * events.count())
            .div_ceil(events.times().len() + events.count() + 1)
            .max(1);
        let fastest_decay = tracker.fastest_decay();
        let parts = context.map(ranges(events.count(), size), |own| {
            let (tracker, integrals) = (tracker.clone(), integrals.clone());
            let mut follower = Follower {
                context,
                tracker,
                fastest_decay,
                times: &[],
                classes: &[],
                now: 0.0,
                integrals,
            };
            let one = |index: usize| {
                let span = events.offsets()[index]..events.offsets()[index + 1];
                follower.tracker.reset();
                follower.integrals.iter_mut().for_each(|integrals| integrals.fill(0.0));
                (follower.times, follower.classes, follower.now) =
                    (&events.times()[span.clone()], &classes[span.clone()], 0.0);
                visit(&mut follower, index, span)
            };
            own.map(one).collect::<Result<Vec<R>>>()
        })?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// Each mark's intensity, given the events strictly before each of `times`, which are sorted.
    /// `out` is `[sequence, time, mark]`. Past its horizon, a sequence is taken to stay silent.
    pub fn intensity(
        &self,
        context: &Context,
        events: &Events,
        times: &[f64],
        out: &mut [f64],
    ) -> Result<()> {
        self.at_times(context, events, times, out, false)
    }

    /// Like [`Self::intensity`], for its integral from 0.
    pub fn compensator(
        &self,
        context: &Context,
        events: &Events,
        times: &[f64],
        out: &mut [f64],
    ) -> Result<()> {
        self.at_times(context, events, times, out, true)
    }

    fn at_times(
        &self,
        context: &Context,
        events: &Events,
        times: &[f64],
        out: &mut [f64],
        integrates: bool,
    ) -> Result<()> {
        let dimension = self.dimension();
        ensure_entries("times", times, None, Sign::NotNegative)?;
        ensure!(times.is_sorted(), "times must be sorted");
        memory::ensure_shape(
            "out",
            out.len(),
            events.count().saturating_mul(times.len()),
            dimension,
        )?;
        let homes: Vec<_> =
            out.chunks_mut((times.len() * dimension).max(1)).map(std::sync::Mutex::new).collect();
        self.follow(context, events, &self.classes(events)?, integrates, |follower, index, _| {
            let Some(home) = homes.get(index) else { return Ok(()) };
            for (&time, row) in
                times.iter().zip(home.lock().expect("one task uses it").chunks_exact_mut(dimension))
            {
                follower.advance(time)?;
                for (mark, value) in row.iter_mut().enumerate() {
                    *value = if integrates {
                        follower.compensator(mark)
                    } else {
                        follower.intensity(mark)
                    };
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
