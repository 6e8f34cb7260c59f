//! The list of metrics.

use super::{MarkClasses, PCD_MIN_COUNT};
use crate::error::ensure;
use crate::{Context, Error, Events, Result};

/// A figure of an [`Evaluation`](super::Evaluation). Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Metric {
    /// The energy distance over the squared horizon.
    Energy,
    /// Exact W1 over the squared horizon.
    W1,
    /// The distance between expected signatures.
    SigW1,
    /// The distance between the histograms of the log gaps.
    LogGaps,
    /// The distance between the rates over time.
    Rate,
    /// The difference in the correlation of gaps by position.
    Pcd,
    /// The difference in the autocorrelation of gaps.
    Acd,
    /// See [`MarkClasses::frequency_distance`].
    MarkFrequency,
    /// See [`MarkClasses::transition_distance`].
    MarkTransition,
    /// See [`MarkClasses::cross_entropy`].
    MarkCrossEntropy,
    /// The continuous ranked probability score of the next gap.
    Crps,
    /// The same with draws cut at the horizon, and with the censored gaps.
    CensoredCrps,
    /// The mean absolute error of the draws.
    Mae,
    /// The absolute error of their median.
    MaeOfMedian,
    /// The squared error of their mean.
    MseOfMean,
    /// The mean of `-ln` of the forecast chance of the true mark.
    ForecastCrossEntropy,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Self; 16] = [
        Self::Energy,
        Self::W1,
        Self::SigW1,
        Self::LogGaps,
        Self::Rate,
        Self::Pcd,
        Self::Acd,
        Self::MarkFrequency,
        Self::MarkTransition,
        Self::MarkCrossEntropy,
        Self::Crps,
        Self::CensoredCrps,
        Self::Mae,
        Self::MaeOfMedian,
        Self::MseOfMean,
        Self::ForecastCrossEntropy,
    ];

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Energy => ("energy", "counting paths"),
            Self::W1 => ("w1", "counting paths, matched"),
            Self::SigW1 => ("sig_w1", "expected signature"),
            Self::LogGaps => ("l_log_tau", "lengths of gaps"),
            Self::Rate => ("l_lambda", "rate over time"),
            Self::Pcd => ("pcd", "gap correlation by position"),
            Self::Acd => ("acd", "gap correlation by lag"),
            Self::MarkFrequency => ("mark_frequency", "share of each mark"),
            Self::MarkTransition => ("mark_transition", "which mark follows which"),
            Self::MarkCrossEntropy => ("mark_cross_entropy", "surprise at the real marks"),
            Self::Crps => ("crps", "forecast of the next gap"),
            Self::CensoredCrps => ("censored_crps", "the same, up to the horizon"),
            Self::Mae => ("mae", "error of a draw"),
            Self::MaeOfMedian => ("mae_med", "error of the median"),
            Self::MseOfMean => ("mse_mean", "squared error of the mean"),
            Self::ForecastCrossEntropy => ("forecast_cross_entropy", "forecast of the next mark"),
        }
    }

    /// Its key in JSON.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it looks at, in a few words.
    pub fn subject(self) -> &'static str {
        self.words().1
    }

    /// Whether it scores forecasts, and not a second sample.
    pub fn is_one_step(self) -> bool {
        self >= Self::Crps
    }

    /// Whether it needs marks.
    pub fn is_of_marks(self) -> bool {
        (Self::MarkFrequency..=Self::MarkCrossEntropy).contains(&self)
            || self == Self::ForecastCrossEntropy
    }

    /// Its value between two whole samples.
    pub fn between(self, context: &Context, real: &Events, generated: &Events) -> Result<f64> {
        let horizon = real.shared_horizon(generated)?;
        let value = match self {
            Self::Energy => super::energy_distance(context, real, generated)? / horizon / horizon,
            Self::W1 => super::wasserstein(context, real, generated)? / horizon / horizon,
            Self::SigW1 => super::sig_w1(context, real, generated)?,
            Self::LogGaps => super::log_gap_histograms(real, generated)?.distance(),
            Self::Rate => super::rate_histograms(real, generated)?.distance(),
            Self::Pcd => super::pcd(context, real, generated, PCD_MIN_COUNT)?,
            Self::Acd => super::acd(real, generated)?,
            Self::MarkFrequency => MarkClasses::new(real, generated)?.frequency_distance(),
            Self::MarkTransition => MarkClasses::new(real, generated)?.transition_distance()?,
            Self::MarkCrossEntropy => MarkClasses::new(real, generated)?.cross_entropy()?,
            _ => {
                return Err(Error::Invalid(format!(
                    "{} scores forecasts, not a sample",
                    self.name()
                )));
            }
        };
        ensure!(Undefined: value.is_finite(), "the figure overflows: use another unit of time");
        Ok(value)
    }
}

impl serde::Serialize for Metric {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}
