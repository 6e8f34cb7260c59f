//! Forecasts for events as they come.

use std::sync::Arc;

use rand::RngExt;

use super::decoder::Spline;
use super::state::{Single, State};
use super::{Network, SigTpp};
use crate::error::ensure;
use crate::model::Fitted;
use crate::simd::Level;
use crate::{Error, Result, random};

/// A rolling stream can run for this many horizons, after which `f64` would blur short gaps.
const MAX_WINDOWS: f64 = 1e9;

/// What happens at the model's horizon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// Time counts from the start of one window, and ends at its horizon.
    #[default]
    Window,
    /// Time has no end. The model sees it through windows that start later and later, so it is
    /// never asked about a time that it was not trained on. This suits a model of windows that were
    /// cut from a long recording.
    Rolling,
}

/// An event that was drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drawn {
    /// The time from now until it comes.
    pub wait: f64,
    /// Its mark; 0 for a model without marks.
    pub mark: i32,
}

/// Follows one sequence, on the native back end. Once made it neither locks nor allocates, except
/// for an error, after which it is as it was.
///
/// Times count from its start, in the unit of the training data. Every forecast is given that no
/// event has come since the last one, until now.
pub struct Stream {
    fitted: Arc<Fitted<Network>>,
    single: Single,
    clock: Clock,
    noise: random::Stream,
    /// In horizons.
    now: f64,
    fresh: State,
    /// The window that forecasts and, when rolling, the one that starts half a horizon later.
    states: [State; 2],
}

impl Stream {
    /// A stream at time 0, with an empty past. `seed` names its draws.
    pub fn new(model: &SigTpp, clock: Clock, seed: u64) -> Result<Self> {
        let (single, fresh) = Single::new(&model.fitted, Level::new())?;
        let (noise, states) = (random::stream(seed, 0), [fresh, fresh.starting(0.5)]);
        Ok(Self { fitted: model.fitted.clone(), single, clock, noise, now: 0.0, fresh, states })
    }

    /// Goes back to time 0 and an empty past. The draws go on from where they were.
    pub fn reset(&mut self) {
        (self.now, self.states) = (0.0, [self.fresh, self.fresh.starting(0.5)]);
    }

    /// Takes over the past and the clock of another stream of the same model, but not its draws.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        ensure!(
            Arc::ptr_eq(&self.fitted, &other.fitted),
            "the two streams belong to different models"
        );
        (self.clock, self.now, self.states) = (other.clock, other.now, other.states);
        Ok(())
    }

    /// Lets time pass, with no event, until `time`.
    pub fn wait(&mut self, time: f64) -> Result<()> {
        let horizon = self.horizon();
        let now = time / horizon;
        // Adding a drawn wait to the last time can round to just before now, or just past the end.
        ensure!(
            now >= self.now * (1.0 - 1e-15),
            "time {time} is not at or after the stream's, {}",
            self.now * horizon
        );
        if self.clock == Clock::Window {
            ensure!(
                now <= 1.0 + 1e-15,
                "time {time} is past the model's horizon of {horizon}: reset the stream, or make a rolling one"
            );
        } else {
            ensure!(
                now < MAX_WINDOWS,
                "time {time} is past the limit of {MAX_WINDOWS:e} horizons: count from the stream's start"
            );
            if now >= self.states[0].start + 1.0 {
                let start = ((2.0 * now).floor() - 1.0) / 2.0;
                let older = if self.states[1].start == start {
                    self.states[1]
                } else {
                    self.fresh.starting(start)
                };
                self.states = [older, self.fresh.starting(start + 0.5)];
            }
        }
        self.now = self.now.max(now);
        Ok(())
    }

    /// Takes an event. A model without marks ignores `mark`.
    pub fn observe(&mut self, time: f64, mark: i32) -> Result<()> {
        let class = self
            .fitted
            .network
            .spec
            .marks
            .as_ref()
            .map_or(Some(0), |known| known.iter().position(|&own| own == mark));
        let class = class
            .ok_or_else(|| Error::Invalid(format!("the model was not trained on mark {mark}")))?;
        self.wait(time)?;
        let windows =
            if self.clock == Clock::Rolling && self.now >= self.states[1].start { 2 } else { 1 };
        for state in &mut self.states[..windows] {
            self.single.observe(&self.fitted, state, self.now, class as u32);
        }
        Ok(())
    }

    /// Draws the next event; `None` if none comes before the horizon. The stream stays where it is.
    pub fn draw(&mut self) -> Option<Drawn> {
        let (chance, pick) = (1.0 - self.noise.random::<f64>(), self.noise.random());
        let (time, window) = self.time_of(chance)?;
        let class = match self.states.get(window) {
            Some(state) => self.single.draw_class(&self.fitted, state, time, pick),
            None => self.single.draw_class(&self.fitted, &self.fresh, 0.5 + time % 0.5, pick),
        };
        Some(Drawn {
            wait: (time - self.now) * self.horizon(),
            mark: self.fitted.network.spec.mark(class),
        })
    }

    /// The wait within which the next event comes with chance `level`; infinity if the chance that
    /// it comes before the horizon is less.
    pub fn quantile(&self, level: f64) -> Result<f64> {
        ensure!((0.0..=1.0).contains(&level), "the level must be from 0 to 1, not {level}");
        Ok(self
            .time_of(1.0 - level)
            .map_or(f64::INFINITY, |(time, _)| (time - self.now) * self.horizon()))
    }

    /// The chance of an event within `span` from now, and before the horizon.
    pub fn chance(&self, span: f64) -> Result<f64> {
        ensure!(span >= 0.0, "the span must be 0 or more, not {span}");
        let (until, mut silence) = (self.now + span / self.horizon(), 1.0);
        for (state, from, to) in self.turns() {
            if until >= from {
                silence *= state.survival(self.spline(), until.min(to))
                    / state.survival_until(self.spline(), from);
            }
        }
        let idle = (until - (self.states[1].start + 1.0)).min(MAX_WINDOWS);
        if self.clock == Clock::Rolling && idle > 0.0 {
            silence *=
                self.idle_survival(0.5).powf((2.0 * idle).floor()) * self.idle_survival(idle % 0.5);
        }
        Ok((1.0 - silence).max(0.0))
    }

    fn horizon(&self) -> f64 {
        self.fitted.network.spec.horizon
    }

    /// Each window that has a say, with the times from and to which it has it.
    fn turns(&self) -> impl Iterator<Item = (&State, f64, f64)> {
        let ([older, younger], count) =
            (&self.states, if self.clock == Clock::Rolling { 2 } else { 1 });
        [(older, self.now, older.start + 1.0), (younger, older.start + 1.0, younger.start + 1.0)]
            .into_iter()
            .take(count)
    }

    fn spline(&self) -> &Spline {
        self.fitted.network.spline().expect("`new` checked the decoder")
    }

    /// The chance that a window whose first half was silent stays so for `span` more.
    fn idle_survival(&self, span: f64) -> f64 {
        self.fresh.survival(self.spline(), 0.5 + span) / self.fresh.survival(self.spline(), 0.5)
    }

    /// When the chance of silence falls to `chance`, and the number of the window that has the say.
    fn time_of(&self, mut chance: f64) -> Option<(f64, usize)> {
        let spline = self.spline();
        for (window, (state, from, to)) in self.turns().enumerate() {
            let time = state.time_after(spline, from, chance);
            if time < to {
                return Some((time, window));
            }
            chance /= state.survival(spline, to) / state.survival_until(spline, from);
        }
        // From here on, every half horizon belongs to a window that has seen no event.
        let each = self.idle_survival(0.5);
        let halves = (chance.min(1.0).ln() / each.ln()).floor();
        (self.clock == Clock::Rolling && each < 1.0 && halves < MAX_WINDOWS).then(|| {
            let left = chance / each.powf(halves) * self.fresh.survival(spline, 0.5);
            (
                self.states[1].start
                    + 0.5 * (1.0 + halves)
                    + self.fresh.time_of(spline, left).clamp(0.5, 1.0),
                2,
            )
        })
    }
}
