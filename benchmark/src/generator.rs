//! What every model is scored through.

use cadlag::events::{Forecasts, Sequence};
use cadlag::model::sigtpp::SigTpp;
use cadlag::{Context, Events, Result, metrics, random};

/// The seed of the draws in forecasts.
pub const FORECAST_SEED: u64 = 77;

pub trait Generator: Sync {
    fn sample(&self, context: &Context, seed: u64, count: usize) -> Result<Events>;

    fn forecaster(&self) -> Option<&dyn Forecaster>;
}

pub trait Forecaster: Sync {
    /// Draws of each gap of `real`, the censored ones too. `first` names the stream of its first sequence.
    fn forecast(
        &self,
        context: &Context,
        real: &Events,
        draws: usize,
        first: u64,
    ) -> Result<Forecasts<'static>>;
}

impl Generator for SigTpp {
    fn sample(&self, context: &Context, seed: u64, count: usize) -> Result<Events> {
        Self::sample(self, context, seed, 0, count)
    }

    fn forecaster(&self) -> Option<&dyn Forecaster> {
        Some(self)
    }
}

impl Forecaster for SigTpp {
    fn forecast(
        &self,
        context: &Context,
        real: &Events,
        draws: usize,
        first: u64,
    ) -> Result<Forecasts<'static>> {
        Self::forecast(self, context, real, draws, FORECAST_SEED, first)
    }
}

/// The training set, scored as if it were drawn: the noise floor.
impl Generator for Events {
    fn sample(&self, _: &Context, seed: u64, count: usize) -> Result<Events> {
        Ok(metrics::at_most(&mut random::stream(seed, 0), self, count)?.into_owned())
    }

    fn forecaster(&self) -> Option<&dyn Forecaster> {
        None
    }
}

/// A model that stops at a number of events. The paper's all stop at the longest training length,
/// which is their only way to follow data that were cut by count.
pub struct Capped<M> {
    model: M,
    cap: usize,
}

impl<M> Capped<M> {
    pub fn new(model: M, train: &Events) -> Self {
        Self { model, cap: train.lengths().max().unwrap_or(0) }
    }
}

impl<M: Generator + Forecaster> Generator for Capped<M> {
    fn sample(&self, context: &Context, seed: u64, count: usize) -> Result<Events> {
        let whole = self.model.sample(context, seed, count)?;
        let cut = whole.iter().map(|own| {
            let len = own.times.len().min(self.cap);
            Sequence {
                times: &own.times[..len],
                marks: own.marks.map(|marks| &marks[..len]),
                ..own
            }
        });
        Events::from_sequences(cut)?.named_like(&whole)
    }

    fn forecaster(&self) -> Option<&dyn Forecaster> {
        Some(self)
    }
}

impl<M: Forecaster> Forecaster for Capped<M> {
    fn forecast(
        &self,
        context: &Context,
        real: &Events,
        draws: usize,
        first: u64,
    ) -> Result<Forecasts<'static>> {
        let mut forecasts = self.model.forecast(context, real, draws, first)?;
        let positions = real.lengths().flat_map(|len| 0..=len);
        for (row, position) in forecasts.gaps.to_mut().chunks_exact_mut(draws).zip(positions) {
            if position >= self.cap {
                row.fill(f64::INFINITY);
            }
        }
        Ok(forecasts)
    }
}
