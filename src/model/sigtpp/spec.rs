//! Everything about a SigTPP model but its weights. The model file holds it as JSON.

use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::simd::math::{self, LANES, Vector};
use crate::{Error, Result};

/// The largest hidden size.
pub const MAX_HIDDEN: usize = 256;

/// The most distinct marks.
pub const MAX_MARKS: usize = 4096;

/// The most events in a sequence that a model draws.
pub const MAX_EVENTS: usize = 1 << 17;

/// The pieces of the spline decoder's hazard. With the tie and the end, they fill two vectors.
pub const BINS: usize = 2 * LANES - 2;

/// The longest gap that is drawn, in horizons.
pub const LONGEST_GAP: f32 = 1.1;

/// The gap, in horizons, that stands for "no further event".
pub const END_GAP: f32 = 2.0;

/// The settings and scalers of a model. Inside the network, times and gaps are in horizons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// The length of the window that the model fills.
    pub horizon: f64,
    /// The unit of time of the training data.
    pub unit: Option<String>,
    /// The mark that each class of the network stands for; `None` for data without marks.
    pub marks: Option<Vec<i32>>,
    /// The name of each mark.
    pub labels: Option<Vec<String>>,
    /// The size of the LSTM, a multiple of 16.
    pub hidden: usize,
    /// The mean number of events in a training sequence.
    pub mean_events: f64,
    /// A sequence ends at this many events, even before the horizon.
    pub max_events: usize,
    /// How the network sees a gap.
    pub scale: GapScale,
    /// How the next gap comes from the state and the noise.
    pub decoder: Decoder,
}

/// `z = (ln max(gap, tie) - mean) / deviation`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GapScale {
    /// The mean log gap.
    pub mean: f32,
    /// The deviation of the log gaps.
    pub deviation: f32,
    /// The shortest positive gap that is drawn.
    pub shortest: f32,
    /// What stands for a gap of 0; shorter than `shortest`.
    pub tie: f32,
}

impl GapScale {
    /// [`Self::z`] in each lane.
    #[inline(always)]
    pub fn z_of_lanes<S: Simd>(&self, gaps: Vector<S>) -> Vector<S> {
        (math::ln(gaps.max(self.tie)) - self.mean) / self.deviation
    }

    /// The scaled gap.
    pub fn z(&self, gap: f64) -> f64 {
        (gap.max(self.tie.into()).ln() - f64::from(self.mean)) / f64::from(self.deviation)
    }
}

/// How the next gap comes from the state and the noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Decoder {
    /// The state gives a cumulative hazard that is linear between fixed gaps, and the gap is where
    /// it reaches an exponential variate. So the gap is monotone in the noise, and its quantiles
    /// and likelihood have closed forms.
    Spline {
        /// [`BINS`] + 1 rising gaps.
        knots: Vec<f32>,
    },
    /// The paper's free function of the state, the clock and the noise, added to a Poisson gap.
    Paper {
        /// The mean time of an event.
        clock_mean: f32,
        /// The deviation of that time.
        clock_deviation: f32,
        /// The scaled mean gap of the Poisson process.
        poisson: f32,
    },
}

impl Spec {
    /// The number of marks that the network tells apart.
    pub fn classes(&self) -> usize {
        self.marks.as_ref().map_or(1, Vec::len)
    }

    /// The mark that a class stands for.
    #[inline(always)]
    pub fn mark(&self, class: u32) -> i32 {
        self.marks.as_ref().map_or(0, |marks| marks[class as usize])
    }

    /// The label of each class or, without labels, its mark.
    pub fn names(&self) -> Vec<String> {
        let name = |mark: i32| {
            self.labels
                .as_ref()
                .and_then(|labels| labels.get(mark as usize).cloned())
                .unwrap_or_else(|| mark.to_string())
        };
        (0..self.classes() as u32).map(|class| name(self.mark(class))).collect()
    }

    /// The mark that has one of [`Self::names`].
    pub fn find_mark(&self, name: &str) -> Result<i32> {
        let class = self.names().iter().position(|own| own == name);
        class.map(|class| self.mark(class as u32)).ok_or_else(|| {
            Error::Invalid(format!("the model was not trained on the mark {name:?}"))
        })
    }

    /// Checks the limits, and that the parts fit together.
    pub fn validate(&self) -> Result<()> {
        let Self { hidden, max_events, scale, .. } = *self;
        crate::events::ensure_horizon(self.horizon)?;
        ensure!(
            (LANES..=MAX_HIDDEN).contains(&hidden) && hidden.is_multiple_of(LANES),
            "the hidden size must be a multiple of {LANES} up to {MAX_HIDDEN}, not {hidden}"
        );
        ensure!(
            (1..=MAX_MARKS).contains(&self.classes()),
            "a model has 1 to {MAX_MARKS} marks, not {}",
            self.classes()
        );
        ensure!(
            (1..=MAX_EVENTS).contains(&max_events),
            "max_events must be 1 to {MAX_EVENTS}, not {max_events}"
        );
        let known = self.labels.as_ref().map_or(i32::MAX as usize + 1, Vec::len);
        ensure!(
            self.marks.iter().flatten().all(|&mark| (mark as usize) < known),
            "a mark is negative or has no label"
        );
        let is_positive = |x: f32| x.is_normal() && x > 0.0;
        ensure!(
            scale.mean.is_finite()
                && [scale.deviation, scale.tie, LONGEST_GAP - scale.shortest, scale.shortest]
                    .into_iter()
                    .all(is_positive),
            "the scale of the gaps is out of range"
        );
        let is_sound = match self.decoder {
            Decoder::Spline { ref knots } => {
                knots.len() == BINS + 1
                    && knots[0] > 0.0
                    && knots.is_sorted_by(|a, b| a < b)
                    && knots[BINS] == LONGEST_GAP
            }
            Decoder::Paper { clock_mean, clock_deviation, poisson } => {
                (clock_mean + poisson).is_finite() && is_positive(clock_deviation)
            }
        };
        ensure!(is_sound, "the decoder's settings are out of range");
        Ok(())
    }
}
