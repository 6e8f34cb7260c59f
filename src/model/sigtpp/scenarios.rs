//! Draws of what follows observed histories, and their summaries.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use ndarray::{Array2, Array3};
use rand::RngExt;

use super::rows::Rows;
use super::sampler::{Draft, Origin};
use super::state::{Single, State};
use super::{Clock, SigTpp};
use crate::error::ensure;
use crate::events::EventsBuilder;
use crate::{Context, Events, Result, memory, random};

const MAX_SCENARIOS: f64 = 1e10;

/// Scenarios `first..first + count` of each history, in the endless sample that `seed` names.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "as for every sample")]
pub struct Scenarios<'a> {
    /// Each is observed until its own horizon, which is its now.
    pub histories: &'a Events,
    /// How far they reach from now: at most the model's horizon.
    pub span: f64,
    /// With [`Clock::Rolling`], a scenario that would pass the model's horizon is drawn in a window
    /// that ends with it, and the events before that window are forgotten.
    pub clock: Clock,
    pub seed: u64,
    pub first: u64,
    pub count: usize,
}

/// How many events the scenarios hold. The marks are the model's, and then all of them together.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    /// `[history, mark]`.
    pub means: Array2<f64>,
    /// `[history, mark, level]`: the least count that this share of the scenarios does not pass.
    pub quantiles: Array3<f64>,
    /// The scenarios that were ended at the model's cap on events.
    pub capped: u64,
}

/// For one history and mark, how many scenarios have each count.
type Tally = Vec<u64>;

fn add(tally: &mut Tally, count: usize, often: u64) {
    tally.resize(tally.len().max(count + 1), 0);
    tally[count] += often;
}

/// Starts each scenario with its first event, which is drawn given the silence until now.
struct Continuation<'a> {
    model: &'a SigTpp,
    scenarios: Scenarios<'a>,
    classes: &'a [u32],
    single: Single,
    fresh: State,
    /// The last history that was followed, and its state.
    followed: Option<(usize, State)>,
}

impl Origin for Continuation<'_> {
    fn span(&self) -> f64 {
        self.scenarios.span
    }

    fn begin(
        &mut self,
        sequence: usize,
        draft: &mut Draft,
        rows: &mut Rows,
        row: usize,
    ) -> Result<bool> {
        let (Scenarios { histories, span, seed, first, count, .. }, fitted) =
            (self.scenarios, &*self.model.fitted);
        let (spec, index) = (&fitted.network.spec, sequence / count);
        let history = histories.sequence(index);
        let (now, start) = (
            history.horizon / spec.horizon,
            ((history.horizon + span) / spec.horizon - 1.0).max(0.0),
        );
        if self.followed.as_ref().is_none_or(|(own, _)| *own != index) {
            let mut state = self.fresh.starting(start.min(now));
            for (time, &class) in
                history.times.iter().zip(&self.classes[histories.offsets()[index]..])
            {
                if time / spec.horizon >= state.start {
                    self.single.observe(fitted, &mut state, time / spec.horizon, class);
                }
            }
            self.followed = Some((index, state));
        }
        let (state, spline) =
            (&self.followed.as_ref().expect("just followed").1, fitted.network.spline()?);
        let mut stream =
            random::stream(random::subseed(seed, index as u64), first + (sequence % count) as u64);
        let time = state.time_after(spline, now, 1.0 - stream.random::<f64>());
        let pick = stream.random();
        draft.restart(stream, now - state.start, span / spec.horizon);
        if time - now >= span / spec.horizon {
            return Ok(false);
        }
        let (class, mut state) = (self.single.draw_class(fitted, state, time, pick), *state);
        self.single.observe(fitted, &mut state, time, class);
        rows.start(row, rows.sequence[row], &state.memory[..2 * spec.hidden]);
        (rows.position[row], rows.clock[row]) = (state.position, (time - state.start) as f32);
        draft.extend(spec, time - now, class)
    }
}

impl SigTpp {
    /// The scenarios of each history in turn. Their times count from its now, and their horizon is
    /// the span.
    pub fn scenarios(&self, context: &Context, scenarios: Scenarios) -> Result<Events> {
        let total = scenarios.count as f64 * scenarios.histories.count() as f64;
        let events =
            self.spec().mean_events * (scenarios.span / self.spec().horizon).clamp(0.0, 1.0);
        memory::ensure_fits(total * (16.0 + 12.0 * events), "the scenarios")?;
        self.label(self.continue_with(context, scenarios, |_, part| Ok(part))?)
    }

    /// The mean and the quantiles of the counts, in memory that does not grow with the scenarios.
    pub fn scenario_counts(
        &self,
        context: &Context,
        scenarios: Scenarios,
        levels: &[f64],
    ) -> Result<Counts> {
        ensure!(scenarios.count > 0, "a summary needs at least one scenario");
        ensure!(
            levels.iter().all(|level| (0.0..=1.0).contains(level)),
            "each level must be from 0 to 1: {levels:?}"
        );
        let (spec, shape) = (self.spec(), (scenarios.histories.count(), self.spec().classes() + 1));
        memory::ensure_fits(
            shape.0 as f64 * shape.1 as f64 * (64.0 + 8.0 * levels.len() as f64),
            "the summary",
        )?;
        let tallies = Mutex::new(vec![Tally::new(); shape.0 * shape.1]);
        let mut known =
            Vec::from_iter((0..spec.classes()).map(|class| (spec.mark(class as u32), class)));
        known.sort_unstable();
        self.continue_with(context, scenarios, |own, part| {
            let (events, mut counts) = (part.finish(), vec![0; shape.1]);
            let histories = own.start / scenarios.count..own.end.div_ceil(scenarios.count);
            let mut found = vec![Tally::new(); histories.len() * shape.1];
            for (sequence, events) in own.zip(events.iter()) {
                counts[shape.1 - 1] = events.times.len();
                for at in 0..events.times.len() {
                    counts[known[known.partition_point(|own| own.0 < events.mark(at))].1] += 1;
                }
                let history = sequence / scenarios.count - histories.start;
                for (tally, count) in found[history * shape.1..].iter_mut().zip(&mut counts) {
                    add(tally, std::mem::take(count), 1);
                }
            }
            let mut tallies = tallies.lock().unwrap_or_else(PoisonError::into_inner);
            for (tally, found) in tallies[histories.start * shape.1..].iter_mut().zip(found) {
                found.into_iter().enumerate().for_each(|(count, often)| add(tally, count, often));
            }
            Ok(())
        })?;
        let tallies = Array2::from_shape_vec(
            shape,
            tallies.into_inner().unwrap_or_else(PoisonError::into_inner),
        )
        .expect("of that shape");
        let total = scenarios.count as f64;
        Ok(Counts {
            means: tallies.map(|tally| {
                tally
                    .iter()
                    .enumerate()
                    .map(|(count, &often)| count as f64 * often as f64)
                    .sum::<f64>()
                    / total
            }),
            quantiles: Array3::from_shape_fn(
                (shape.0, shape.1, levels.len()),
                |(history, mark, level)| {
                    let (wanted, mut seen) = ((levels[level] * total * (1.0 - 1e-15)).max(1.0), 0);
                    let is_short = |often: &&u64| {
                        seen += **often;
                        (seen as f64) < wanted
                    };
                    tallies[[history, mark]].iter().take_while(is_short).count() as f64
                },
            ),
            capped: tallies
                .column(shape.1 - 1)
                .iter()
                .filter_map(|tally| tally.get(spec.max_events))
                .sum(),
        })
    }

    fn continue_with<R: Send>(
        &self,
        context: &Context,
        scenarios: Scenarios,
        take: impl Fn(Range<usize>, EventsBuilder) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (Scenarios { histories, span, clock, first, count, .. }, horizon) =
            (scenarios, self.spec().horizon);
        self.fitted.network.spline()?;
        ensure!(
            span > 0.0 && span <= horizon,
            "the span must be above 0 and at most the model's horizon of {horizon}, not {span}"
        );
        let latest = histories.horizons().iter().copied().fold(0.0, f64::max);
        ensure!(
            clock == Clock::Rolling || latest + span <= horizon * (1.0 + 1e-12),
            "a history of {latest} and a span of {span} pass the model's horizon of {horizon}: shorten the span, or use the rolling clock"
        );
        random::ensure_addressable(first, count)?;
        let total = count.saturating_mul(histories.count());
        ensure!(TooLarge: total as f64 <= MAX_SCENARIOS, "{total} scenarios are past the limit of {MAX_SCENARIOS:e} in a call");
        let classes = &self.classes_of(histories)?;
        let origin = || {
            let (single, fresh) = Single::new(&self.fitted, context.level())?;
            Ok(Continuation { model: self, scenarios, classes, single, fresh, followed: None })
        };
        self.roll_out(context, total, origin, take)
    }
}
