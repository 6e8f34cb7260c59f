//! One sequence between two events, and the law of its next gap in closed form.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::decoder::{GapDecoder, Inner, Spline};
use super::network::{Activations, Network};
use super::rows::{Noise, Rows};
use super::spec::{BINS, MAX_HIDDEN};
use crate::model::Fitted;
use crate::model::layers::Pass;
use crate::simd::Level;
use crate::simd::math::LANES;
use crate::{Error, Result, dispatch};

/// Times count from the start of the stream, in horizons.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// Where its window starts.
    pub start: f64,
    /// The last event, or else the start.
    pub last: f64,
    pub position: u32,
    /// The LSTM's output, and then its memory.
    pub memory: [f32; 2 * MAX_HIDDEN],
    /// The hazard up to the end of each bin.
    sums: [f32; BINS],
    /// The chances that no event comes, and that one comes after a gap above 0.
    never: f64,
    later: f64,
}

impl State {
    /// The same state in a window that starts at `start`, with no event yet.
    pub fn starting(&self, start: f64) -> Self {
        Self { start, last: start, ..*self }
    }

    fn before(&self, bin: usize) -> f64 {
        bin.checked_sub(1).map_or(0.0, |last| self.sums[last].into())
    }

    /// The chance that no event comes from the last one up to and with `time`.
    pub fn survival(&self, spline: &Spline, time: f64) -> f64 {
        let gap = time - self.last;
        let Some(bin) =
            spline.starts.iter().filter(|&&start| f64::from(start) < gap).count().checked_sub(1)
        else {
            return self.never + self.later;
        };
        let share =
            ((gap - f64::from(spline.starts[bin])) / f64::from(spline.widths[bin])).min(1.0);
        self.never
            + self.later
                * (-self.before(bin) - share * (self.before(bin + 1) - self.before(bin))).exp()
    }

    /// The chance of the silence that has been seen at `time`. Until time has passed, a tie with the
    /// last event can still come.
    pub fn survival_until(&self, spline: &Spline, time: f64) -> f64 {
        if time > self.last { self.survival(spline, time) } else { 1.0 }
    }

    /// When the chance of silence, given the silence until `now`, falls to `chance`.
    pub fn time_after(&self, spline: &Spline, now: f64, chance: f64) -> f64 {
        self.time_of(spline, chance * self.survival_until(spline, now)).max(now)
    }

    /// The time at which [`Self::survival`] falls to `chance`, or infinity.
    pub fn time_of(&self, spline: &Spline, chance: f64) -> f64 {
        let hazard = -((chance - self.never).max(0.0) / self.later).ln();
        if hazard < 0.0 {
            return self.last;
        }
        let bin = self.sums.iter().filter(|&&sum| f64::from(sum) <= hazard).count();
        if bin == BINS {
            return f64::INFINITY;
        }
        let share = (hazard - self.before(bin)) / (self.before(bin + 1) - self.before(bin));
        self.last + f64::from(spline.starts[bin]) + share * f64::from(spline.widths[bin])
    }
}

/// The network, for one sequence at a time.
pub(super) struct Single {
    level: Level,
    rows: Rows,
    space: Activations,
}

impl Network {
    /// The decoder, if its law has a closed form.
    pub(super) fn spline(&self) -> Result<&Spline> {
        match &self.decoder {
            GapDecoder::Spline(spline) => Ok(spline),
            GapDecoder::Paper(_) => Err(Error::Invalid(
                "the paper's decoder cannot forecast after a silence: train the model with the spline decoder".into(),
            )),
        }
    }
}

impl Single {
    /// Also gives the state at the start of a window.
    pub fn new(fitted: &Fitted<Network>, level: Level) -> Result<(Self, State)> {
        let (network, size) = (&fitted.network, fitted.network.spec.hidden);
        network.spline()?;
        let mut single =
            Self { level, rows: Rows::new(LANES, size)?, space: network.activations()? };
        let mut state = State {
            start: 0.0,
            last: 0.0,
            position: 0,
            memory: [0.0; _],
            sums: [0.0; _],
            never: 0.0,
            later: 0.0,
        };
        state.memory[..2 * size].copy_from_slice(&fitted.weights[network.start.span()]);
        dispatch!(level, simd => single.take_in(simd, fitted, &mut state, None));
        Ok((single, state))
    }

    pub fn observe(&mut self, fitted: &Fitted<Network>, state: &mut State, time: f64, class: u32) {
        dispatch!(self.level, simd => self.take_in(simd, fitted, state, Some((time, class))));
    }

    /// The class of an event at `time`, from a uniform variate.
    pub fn draw_class(
        &mut self,
        fitted: &Fitted<Network>,
        state: &State,
        time: f64,
        noise: f32,
    ) -> u32 {
        if fitted.network.marks.is_none() {
            return 0;
        }
        self.load(fitted, state, time);
        self.rows.noise[Noise::Mark as usize][0] = noise;
        dispatch!(self.level, simd => self.choose(simd, fitted));
        self.rows.mark[0]
    }

    #[inline(always)]
    fn load(&mut self, fitted: &Fitted<Network>, state: &State, time: f64) {
        self.rows.start(0, 0, &state.memory[..2 * fitted.network.spec.hidden]);
        self.rows.gap[0] = (time - state.last) as f32;
    }

    #[simd]
    fn choose<S: Simd>(&mut self, simd: S, Fitted { network, weights }: &Fitted<Network>) {
        let pass = Pass { simd, weights, rows: 1 };
        network.embed(pass, &self.rows, &mut self.space);
        network.weigh_marks(pass, &self.rows, &mut self.space);
        network.choose_marks(pass, &mut self.rows, &self.space);
    }

    /// Takes in the event, if there is one, and works out the law of the next.
    #[simd]
    fn take_in<S: Simd>(
        &mut self,
        simd: S,
        fitted: &Fitted<Network>,
        state: &mut State,
        event: Option<(f64, u32)>,
    ) {
        let (network, size) = (&fitted.network, fitted.network.spec.hidden);
        let pass = Pass { simd, weights: &fitted.weights, rows: 1 };
        self.load(fitted, state, event.map_or(state.last, |(time, _)| time));
        let Self { rows, space, .. } = self;
        if let Some((time, class)) = event {
            rows.mark[0] = class;
            network.embed(pass, rows, space);
            network.advance(pass, rows, space);
            state.memory[..size].copy_from_slice(&rows.hidden[..size]);
            state.memory[size..2 * size].copy_from_slice(&rows.cell[..size]);
            (state.last, state.position) = (time, state.position.saturating_add(1));
        }
        (rows.clock[0], rows.position[0]) = ((state.last - state.start) as f32, state.position);
        network.decode(pass, rows, &mut space.decoding);
        let Inner::Spline(own) = &space.decoding.inner else {
            unreachable!("`new` checked the decoder")
        };
        state.sums.copy_from_slice(&own.sums[..BINS]);
        let [end, tie] = [space.decoding.end_odds[0], space.decoding.tie_odds[0]]
            .map(|odds| f64::from(odds.clamp(-60.0, 60.0).exp()));
        (state.never, state.later) = (end / (1.0 + end), 1.0 / ((1.0 + end) * (1.0 + tie)));
    }
}
