//! Scores of one-step forecasts.

use super::Metric;
use crate::context::ranges;
use crate::error::ensure;
use crate::events::{Forecasts, Sequence};
use crate::{Context, Error, Events, Result, memory};

/// The scores, in the order of their sums.
const SCORES: [Metric; 6] = [
    Metric::Crps,
    Metric::Mae,
    Metric::MaeOfMedian,
    Metric::MseOfMean,
    Metric::CensoredCrps,
    Metric::ForecastCrossEntropy,
];

/// A task scores about this many gaps.
const TASK_GAPS: usize = 8192;

/// The one-step scores of a forecaster, kept for each sequence so that they can be resampled.
#[derive(Clone, Debug)]
pub struct ForecastScores {
    sequences: Vec<Sums>,
    has_censored: bool,
    has_marks: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    events: usize,
    scores: [f64; SCORES.len()],
}

fn tasks(real: &Events) -> impl Iterator<Item = std::ops::Range<usize>> {
    let gaps = (real.times().len() + real.count()).max(1);
    ranges(real.count(), (TASK_GAPS * real.count()).div_ceil(gaps).max(1))
}

impl ForecastScores {
    /// Scores `forecasts` of the sequences of `real`.
    pub fn new(context: &Context, real: &Events, forecasts: &Forecasts) -> Result<Self> {
        let (events, draws) = (real.times().len(), forecasts.draws);
        ensure!(real.count() > 0, "the set holds no sequences");
        ensure!(draws > 0, "a forecast needs at least one draw");
        let rows = forecasts.gaps.len() / draws;
        ensure!(
            forecasts.gaps.len().is_multiple_of(draws)
                && [events, events + real.count()].contains(&rows),
            "the forecasts have {rows} rows, but need one for each of the {events} events, or {} \
             with each sequence's censored gap",
            events + real.count()
        );
        for (at, gap) in forecasts.gaps.iter().enumerate() {
            ensure!(
                *gap >= 0.0,
                "draws[{}][{}] is {gap}, but a gap is 0 or more",
                at / draws,
                at % draws
            );
        }
        let chances = forecasts.mark_chances.as_deref();
        memory::ensure_shape("mark_chances", chances.map_or(events, <[f64]>::len), events, 1)?;
        for (at, chance) in chances.into_iter().flatten().enumerate() {
            ensure!((0.0..=1.0).contains(chance), "mark_chances[{at}] is {chance}, not 0 to 1");
        }
        let extra = usize::from(rows > events);
        let parts = context.map(tasks(real), |own| {
            let mut sorted = memory::zeros(&[draws], "the draws")?;
            let score = |index: usize| {
                let (start, end) = (real.offsets()[index], real.offsets()[index + 1]);
                let rows = &forecasts.gaps
                    [(start + extra * index) * draws..(end + extra * (index + 1)) * draws];
                let chances = chances.map_or(&[][..], |chances| &chances[start..end]);
                Sums::new(real.sequence(index), rows, chances, &mut sorted)
            };
            Ok(own.map(score).collect::<Vec<_>>())
        })?;
        Ok(Self {
            sequences: parts.concat(),
            has_censored: extra == 1,
            has_marks: chances.is_some(),
        })
    }

    /// Like [`Self::new`], holding few draws at a time. `forecast` is given some sequences, and the
    /// number of the first.
    pub fn of(
        context: &Context,
        real: &Events,
        forecast: impl Fn(&Context, &Events, u64) -> Result<Forecasts<'static>> + Sync,
    ) -> Result<Self> {
        ensure!(real.count() > 0, "the set holds no sequences");
        let alone = &context.alone();
        let parts = context.map(tasks(real), |own| {
            let some = real.select(own.clone())?;
            Self::new(alone, &some, &forecast(alone, &some, own.start as u64)?)
        })?;
        let sequences = parts.iter().flat_map(|part| part.sequences.iter().copied()).collect();
        Ok(Self { sequences, ..parts[0] })
    }

    /// The mean of a one-step score over all gaps.
    pub fn value(&self, metric: Metric) -> Result<f64> {
        self.value_over(metric, 0..self.sequences.len())
    }

    pub(super) fn is_of(&self, real: &Events) -> bool {
        self.sequences.iter().map(|sums| sums.events).eq(real.lengths())
    }

    pub(super) fn value_over(
        &self,
        metric: Metric,
        sequences: impl IntoIterator<Item = usize>,
    ) -> Result<f64> {
        let place = SCORES.iter().position(|&score| score == metric).ok_or_else(|| {
            Error::Invalid(format!("{} is not a score of forecasts", metric.name()))
        })?;
        let is_censored = metric == Metric::CensoredCrps;
        ensure!(Undefined: self.has_censored || !is_censored, "the forecasts have no rows for the censored gaps");
        ensure!(Undefined: self.has_marks || metric != Metric::ForecastCrossEntropy, "the forecasts give no chances for marks");
        let (mut sum, mut count) = (0.0, 0);
        for sums in sequences.into_iter().map(|index| &self.sequences[index]) {
            sum += sums.scores[place];
            count += sums.events + usize::from(is_censored);
        }
        ensure!(Undefined: count > 0, "the real sample has no events");
        ensure!(Undefined: sum.is_finite(), "the score is infinite: the forecasts rule out something that happened");
        Ok(sum / count as f64)
    }
}

impl Sums {
    fn new(sequence: Sequence, rows: &[f64], chances: &[f64], sorted: &mut [f64]) -> Self {
        let mut scores = [0.0; SCORES.len()];
        let targets = sequence.gaps().chain([sequence.censored_gap()]);
        let clocks = [0.0].iter().chain(sequence.times);
        for (position, (row, (target, clock))) in
            rows.chunks_exact(sorted.len()).zip(targets.zip(clocks)).enumerate()
        {
            // Adding 0 turns -0 into 0, so that the bits sort as the numbers do.
            sorted.iter_mut().zip(row).for_each(|(home, draw)| *home = draw + 0.0);
            bytemuck::cast_slice_mut::<f64, u64>(sorted).sort_unstable();
            let left = sequence.horizon - clock;
            scores[4] += crps_and_mae(sorted, left, target).0;
            if position < sequence.times.len() {
                // An event came, so the draws that foresaw none say nothing about its time.
                let finite = &sorted[..sorted.partition_point(|draw| draw.is_finite())];
                let finite = if finite.is_empty() { &[left] } else { finite };
                let (crps, mae) = crps_and_mae(finite, f64::INFINITY, target);
                let median = finite[(finite.len() - 1) / 2].midpoint(finite[finite.len() / 2]);
                let mean = finite.iter().sum::<f64>() / finite.len() as f64;
                let own = [crps, mae, (median - target).abs(), (mean - target).powi(2)];
                scores.iter_mut().zip(own).for_each(|(sum, score)| *sum += score);
            }
        }
        scores[5] -= chances.iter().map(|chance| chance.ln()).sum::<f64>();
        Self { events: sequence.times.len(), scores }
    }
}

/// For sorted draws, each cut at `limit`.
fn crps_and_mae(sorted: &[f64], limit: f64, target: f64) -> (f64, f64) {
    let count = sorted.len() as f64;
    let (mut errors, mut spread, mut weight) = (0.0, 0.0, 1.0 - count);
    for draw in sorted.iter().map(|draw| draw.min(limit)) {
        errors += (draw - target).abs();
        spread += weight * draw;
        weight += 2.0;
    }
    (errors / count - spread / (count * count), errors / count)
}
