//! Goodness of fit: time-rescaled residuals, and the likelihood beside a Poisson process.

use std::collections::HashSet;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use serde::Serialize;

use super::{FitOptions, Process};
use crate::context::ranges;
use crate::error::ensure;
use crate::events::Sequence;
use crate::simd::wide;
use crate::{Context, Events, Result, dispatch, memory};

/// The share of the data that [`HeldOut::by_refitting`] keeps back.
const HELD_OUT: f64 = 0.2;

/// For each event, the integral of its mark's intensity since that mark's last event. Under the
/// true process these are independent standard exponentials.
///
/// What is left at the end of a sequence is carried into the next, or short windows would bias them.
#[derive(Clone, Debug, PartialEq)]
pub struct Residuals {
    /// In the order of the events.
    pub values: Vec<f64>,
    /// The dimension of each.
    pub classes: Vec<i32>,
}

/// How well a process describes some sequences.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Goodness {
    /// The events that were scored.
    pub events: usize,
    /// Those that share their time with an earlier one of their mark. Their residual is 0, so the
    /// KS statistic is at least their share.
    pub ties: usize,
    /// The Kolmogorov-Smirnov distance between all residuals and the standard exponential.
    pub ks: f64,
    /// Its p-value. It is too high for a process that was fitted to the same events.
    pub p_value: f64,
    /// The distance for each mark; `None` for a mark with no event.
    pub ks_by_mark: Vec<Option<f64>>,
    /// Minus infinity if the process rules an event out.
    pub log_likelihood: f64,
    /// That of the Poisson process that fits the same events best.
    pub poisson_log_likelihood: f64,
}

fn ks_distance(values: &mut [f64]) -> f64 {
    // They are not negative, so their bits sort as they do.
    bytemuck::cast_slice_mut::<f64, u64>(values).sort_unstable();
    let step = 1.0 / values.len() as f64;
    let gap =
        |(rank, value): (usize, &f64)| (1.0 - (-value).exp() - (rank as f64 + 0.5) * step).abs();
    values.iter().enumerate().map(gap).fold(0.0, f64::max) + step / 2.0
}

/// Kolmogorov's series, with Stephens' correction for a finite sample.
fn ks_p_value(distance: f64, count: usize) -> f64 {
    let root = (count as f64).sqrt();
    let scaled = (distance * (root + 0.12 + 0.11 / root)).max(0.1);
    let term = |k: i32| -2.0 * (-1f64).powi(k) * (-2.0 * (f64::from(k) * scaled).powi(2)).exp();
    (1..100).map(term).sum::<f64>().clamp(0.0, 1.0)
}

impl Process {
    /// The time-rescaled residuals of `events`.
    pub fn residuals(&self, context: &Context, events: &Events) -> Result<Residuals> {
        let classes = memory::copied(&self.classes(events)?, "the residuals")?;
        if let Some(decay) = self.spec.shared_decay() {
            let values = dispatch!(context.level(), simd => self.memoryless_residuals(simd, context, events, &classes, decay))?;
            return Ok(Residuals { values, classes });
        }
        let parts = self.follow(context, events, &classes, true, |follower, index, span| {
            let mut values = memory::copied(&events.times()[span.clone()], "the residuals")?;
            for (value, &class) in values.iter_mut().zip(&classes[span]) {
                follower.advance(*value)?;
                *value = follower.compensator(class as usize);
            }
            follower.advance(events.horizons()[index])?;
            Ok((
                values,
                Vec::from_iter((0..self.dimension()).map(|mark| follower.compensator(mark))),
            ))
        })?;
        let (mut values, mut last) = (Vec::new(), vec![0.0; self.dimension()]);
        memory::reserve(&mut values, classes.len(), "the residuals")?;
        for (compensators, ends) in parts {
            for compensator in compensators {
                let before =
                    std::mem::replace(&mut last[classes[values.len()] as usize], compensator);
                values.push((compensator - before).max(0.0) + 0.0);
            }
            last.iter_mut().zip(ends).for_each(|(last, end)| *last -= end);
        }
        Ok(Residuals { values, classes })
    }

    /// Under one decay, each gap has one exponential, and those of many gaps are taken together.
    #[simd]
    fn memoryless_residuals<S: Simd>(
        &self,
        simd: S,
        context: &Context,
        events: &Events,
        classes: &[i32],
        decay: f64,
    ) -> Result<Vec<f64>> {
        const BLOCK: usize = 1024;
        let (rates, size) = (&self.spec.baseline.rates[..], self.dimension());
        let children = self.spec.kernels[0].by_source(size)?;
        let mut values = memory::copied(events.times(), "the residuals")?;
        // For each mark, the children still to come, and its compensator since its last event.
        let (mut to_come, mut since) = (vec![0.0; size], vec![0.0; size]);
        let (mut ages, mut fades) = (Vec::new(), Vec::new());
        for (sequence, &start) in events.iter().zip(events.offsets()) {
            let mut last = 0.0;
            for own in ranges(sequence.times.len(), BLOCK) {
                context.check()?;
                let (times, own) =
                    (&sequence.times[own.clone()], start + own.start..start + own.end);
                let gaps = &mut values[own.clone()];
                gaps[0] -= std::mem::replace(&mut last, times[times.len() - 1]);
                gaps[1..].iter_mut().zip(times).for_each(|(gap, before)| *gap -= before);
                ages.clear();
                ages.extend(gaps.iter().map(|gap| decay * gap));
                wide::fade(simd, &ages, &mut fades);
                if size == 1 {
                    let (mut mass, mut carried) = (to_come[0], std::mem::take(&mut since[0]));
                    for (gap, fade) in gaps.iter_mut().zip(&fades) {
                        *gap = carried + rates[0] * *gap + mass * (1.0 - fade);
                        (mass, carried) = (mass.mul_add(*fade, children[0]), 0.0);
                    }
                    to_come[0] = mass;
                    continue;
                }
                for ((gap, &fade), &class) in gaps.iter_mut().zip(&fades).zip(&classes[own]) {
                    let born = &children[class as usize * size..][..size];
                    let marks = since.iter_mut().zip(&mut to_come).zip(rates.iter().zip(born));
                    for ((since, mass), (rate, born)) in marks {
                        *since += rate * *gap + *mass * (1.0 - fade);
                        *mass = *mass * fade + born;
                    }
                    *gap = std::mem::take(&mut since[class as usize]);
                }
            }
            let gap = sequence.horizon - last;
            let spent = -(-decay * gap).exp_m1();
            for ((since, mass), rate) in since.iter_mut().zip(&mut to_come).zip(rates) {
                *since += rate * gap + std::mem::take(mass) * spent;
            }
        }
        Ok(values)
    }

    /// Checks the process against `events`.
    pub fn goodness(&self, context: &Context, events: &Events) -> Result<Goodness> {
        ensure!(Undefined: !events.times().is_empty(), "the sequences have no events");
        let Residuals { mut values, classes } = self.residuals(context, events)?;
        memory::ensure_fits(32.0 * values.len() as f64, "the sorted residuals")?;
        let mut by_mark = vec![Vec::new(); self.dimension()];
        classes
            .iter()
            .zip(&values)
            .for_each(|(&class, &value)| by_mark[class as usize].push(value));
        let ks_by_mark =
            context.map(&mut by_mark, |own| Ok((!own.is_empty()).then(|| ks_distance(own))))?;
        let ks = if let [Some(only)] = ks_by_mark[..] { only } else { ks_distance(&mut values) };
        let mut ties = 0;
        for (sequence, &start) in events.iter().zip(events.offsets()) {
            let mut rest = &classes[start..];
            for run in sequence.times.chunk_by(|a, b| a == b) {
                let own = rest.split_off(..run.len()).expect("a class for each time");
                ties += if own.len() > 1 {
                    own.len() - HashSet::<&i32>::from_iter(own).len()
                } else {
                    0
                };
            }
        }
        let own = self.tally(events)?;
        Ok(Goodness {
            events: values.len(),
            ties,
            ks,
            p_value: ks_p_value(ks, values.len()),
            ks_by_mark,
            log_likelihood: self.log_likelihood(context, events)?,
            poisson_log_likelihood: own.poisson_log_likelihood(&own),
        })
    }

    fn tally(&self, events: &Events) -> Result<Tally> {
        let mut counts = vec![0.0; self.dimension()];
        self.classes(events)?.iter().for_each(|&class| counts[class as usize] += 1.0);
        Ok(Tally { counts, time: events.horizons().iter().sum() })
    }
}

/// All that a Poisson process needs to know of some sequences.
struct Tally {
    counts: Vec<f64>,
    time: f64,
}

impl Tally {
    /// Under the rates of `seen`, where a mark that never came counts as half an event.
    fn poisson_log_likelihood(&self, seen: &Self) -> f64 {
        let term = |(count, seen_count): (&f64, &f64)| {
            let rate = seen_count.max(count.min(0.5)) / seen.time;
            if *count > 0.0 { count * rate.ln() - rate * self.time } else { -rate * self.time }
        };
        self.counts.iter().zip(&seen.counts).map(term).sum()
    }
}

/// The likelihood of events that a fit has not seen, beside that of a Poisson fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeldOut {
    /// The events that were scored.
    pub events: usize,
    /// Under the fit.
    pub log_likelihood: f64,
    /// Under the Poisson process of the rates that the fit saw.
    pub poisson_log_likelihood: f64,
}

impl HeldOut {
    /// Scores `held_out` under a process that was fitted to `seen`.
    pub fn new(
        context: &Context,
        process: &Process,
        seen: &Events,
        held_out: &Events,
    ) -> Result<Self> {
        Ok(Self {
            events: held_out.times().len(),
            log_likelihood: process.log_likelihood(context, held_out)?,
            poisson_log_likelihood: process
                .tally(held_out)?
                .poisson_log_likelihood(&process.tally(seen)?),
        })
    }

    /// Fits the first four fifths of the sequences' time, laid end to end, and scores the rest given
    /// its past.
    pub fn by_refitting(context: &Context, events: &Events, options: &FitOptions) -> Result<Self> {
        let mut left = (1.0 - HELD_OUT) * events.horizons().iter().sum::<f64>();
        let early = events.iter().map_while(|sequence| {
            let horizon = sequence.horizon.min(left);
            left -= sequence.horizon;
            let len = sequence.times.partition_point(|&time| time <= horizon);
            let marks = sequence.marks.map(|marks| &marks[..len]);
            (horizon > 0.0).then_some(Sequence {
                times: &sequence.times[..len],
                marks,
                horizon,
                ..sequence
            })
        });
        let early =
            Events::from_sequences(early)?.with_labels(events.labels().map(<[String]>::to_vec))?;
        ensure!(Undefined: !early.times().is_empty(), "the first four fifths of the time have no events");
        let process =
            super::fit::fit_marks(context, &early, events.distinct_marks(), options)?.process;
        let [all, seen] = [events, &early].map(|part| Self::new(context, &process, &early, part));
        let (all, seen) = (all?, seen?);
        Ok(Self {
            events: all.events - seen.events,
            log_likelihood: all.log_likelihood - seen.log_likelihood,
            poisson_log_likelihood: all.poisson_log_likelihood - seen.poisson_log_likelihood,
        })
    }
}
