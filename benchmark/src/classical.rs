//! The models with a few parameters: Gamma gaps, a Hawkes fit, and the processes behind the synthetic sets.

use anyhow::ensure;
use cadlag::events::{Forecasts, Sequence};
use cadlag::process::{Baseline, FitOptions, Process, Shape, Spec, fit_hawkes};
use cadlag::random::{self, Stream};
use cadlag::{Context, Events, Result};
use rand::RngExt;
use rand_distr::{Exp1, Gamma};

use crate::generator::{FORECAST_SEED, Forecaster, Generator};

/// A Gamma renewal process, or a linear one with a stepped baseline and one decay in each kernel.
pub struct Classical {
    process: Process,
    horizon: f64,
    /// The mark of each dimension.
    marks: Vec<i32>,
}

#[derive(Clone, Copy, Debug)]
pub struct HawkesSetting {
    pub terms: usize,
    pub penalty: f64,
    /// Whether the silence after the last event counts. In data that were cut by count it misleads.
    pub is_censored: bool,
}

/// A kernel, with all its targets together.
struct Excitation {
    decay: f64,
    /// For each source.
    children: Vec<f64>,
    /// The children still to come.
    pending: f64,
}

impl Classical {
    pub fn new(process: Process, train: &Events) -> Result<Self> {
        Ok(Self { process, horizon: train.common_horizon()?, marks: train.distinct_marks() })
    }

    /// Independent gaps by maximum likelihood, and independent marks. Ties are left out.
    pub fn gamma(train: &Events) -> Result<Self> {
        let gaps = train.iter().flat_map(|sequence| sequence.gaps()).filter(|&gap| gap > 0.0);
        let gaps = ndarray::Array1::from_iter(gaps);
        let (mean, mean_log) =
            (gaps.sum() / gaps.len() as f64, gaps.ln().sum() / gaps.len() as f64);
        let marks = train.distinct_marks();
        let mut rates = vec![0.0; marks.len()];
        for sequence in train.iter() {
            for at in 0..sequence.times.len() {
                rates[marks.partition_point(|&own| own < sequence.mark(at))] +=
                    1.0 / (mean * train.times().len() as f64);
            }
        }
        let spec = Spec {
            gamma_shape: Some(gamma_shape(mean.ln() - mean_log)),
            marks: train.labels().is_none().then_some(marks),
            labels: train.labels().map(Vec::from),
            unit: train.unit().map(String::from),
            ..Spec::new(Baseline::constant(&rates), Vec::new())
        };
        Self::new(Process::new(spec)?, train)
    }

    pub fn hawkes(
        context: &Context,
        train: &Events,
        setting: HawkesSetting,
    ) -> anyhow::Result<Self> {
        let HawkesSetting { terms, penalty, is_censored } = setting;
        let watched = train.iter().map(|own| {
            let last = own.times.last().filter(|&&last| last > 0.0 && !is_censored);
            Sequence { horizon: last.copied().unwrap_or(own.horizon), ..own }
        });
        let watched = &Events::from_sequences(watched)?.named_like(train)?;
        let fit =
            fit_hawkes(context, watched, &FitOptions { terms, penalty, ..FitOptions::default() })?;
        ensure!(fit.spectral_radius < 1.0, "the fit is explosive");
        Ok(Self::new(fit.process, train)?)
    }

    fn excitations(&self) -> Vec<Excitation> {
        let size = self.process.dimension();
        let excitations = self.process.spec().kernels.iter().map(|kernel| {
            let Shape::Exponential { decay } = &kernel.shape else { unreachable!("none is made") };
            let of = |source: usize| kernel.branching[source..].iter().step_by(size).sum();
            Excitation { decay: decay[0], children: (0..size).map(of).collect(), pending: 0.0 }
        });
        excitations.collect()
    }

    /// The wait from `now` for an event that has no parent.
    fn unprompted(&self, now: f64, stream: &mut Stream) -> f64 {
        let Spec { baseline, gamma_shape, .. } = self.process.spec();
        let mut rates =
            baseline.rates.chunks(self.process.dimension()).map(|own| own.iter().sum::<f64>());
        if let Some(shape) = *gamma_shape {
            let scale = 1.0 / (shape * rates.next().expect("a constant baseline"));
            return stream.sample(Gamma::new(shape, scale).expect("the process was checked"));
        }
        let (mut time, mut left) = (now, stream.sample::<f64, _>(Exp1));
        let ends = baseline.knots[1..].iter().chain(&[f64::INFINITY]);
        for (&end, rate) in ends.zip(rates).filter(|(end, _)| **end > now) {
            if left < rate * (end - time) {
                return time + left / rate - now;
            }
            (time, left) = (end, left - rate * (end - time));
        }
        f64::INFINITY
    }
}

/// The `k` at which `ln k - ψ(k)` is `target`.
fn gamma_shape(target: f64) -> f64 {
    const SHIFT: u8 = 8;
    let excess = |shape: f64| {
        let far = shape + f64::from(SHIFT);
        let digamma = far.ln() - 0.5 / far - far.powi(-2) / 12.0 + far.powi(-4) / 120.0;
        shape.ln() - digamma + (0..SHIFT).map(|step| 1.0 / (shape + f64::from(step))).sum::<f64>()
    };
    let (mut low, mut high) = (1e-3f64, 1e6f64);
    while high > low * (1.0 + 1e-9) {
        let middle = (low * high).sqrt();
        *(if excess(middle) > target { &mut low } else { &mut high }) = middle;
    }
    low
}

impl Generator for Classical {
    fn sample(&self, context: &Context, seed: u64, count: usize) -> Result<Events> {
        self.process.simulate(context, self.horizon, seed, 0, count)
    }

    fn forecaster(&self) -> Option<&dyn Forecaster> {
        Some(self)
    }
}

impl Forecaster for Classical {
    /// The next event is the first of an unprompted one and each kernel's next child.
    fn forecast(
        &self,
        _: &Context,
        real: &Events,
        draws: usize,
        first: u64,
    ) -> Result<Forecasts<'static>> {
        let (mut gaps, mut excitations) = (Vec::new(), self.excitations());
        for (sequence, index) in real.iter().zip(first..) {
            let (stream, mut now) = (&mut random::stream(FORECAST_SEED, index), 0.0);
            excitations.iter_mut().for_each(|own| own.pending = 0.0);
            for position in 0..=sequence.times.len() {
                gaps.extend((0..draws).map(|_| {
                    let unprompted = self.unprompted(now, stream);
                    let children = excitations.iter().map(|own| {
                        let share = stream.sample::<f64, _>(Exp1) / own.pending;
                        -(-share.min(1.0)).ln_1p() / own.decay
                    });
                    children.fold(unprompted, f64::min)
                }));
                let Some(&time) = sequence.times.get(position) else { break };
                let source = self.marks.binary_search(&sequence.mark(position));
                for own in &mut excitations {
                    own.pending *= (own.decay * (now - time)).exp();
                    own.pending += source.map_or(0.0, |source| own.children[source]);
                }
                now = time;
            }
        }
        Ok(Forecasts { draws, gaps: gaps.into(), mark_chances: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sets::{self, Source};

    #[test]
    fn the_gamma_shape_solves_the_likelihood_equation() {
        // ψ(1) = -γ, and ψ(1/2) = -γ - 2 ln 2.
        let euler = std::f64::consts::EULER_GAMMA;
        assert!((gamma_shape(euler) - 1.0).abs() < 1e-6);
        assert!((gamma_shape(euler + 2f64.ln()) - 0.5).abs() < 1e-6);
    }

    /// A true gap, cut at the horizon, is as likely to be above its forecast as below it.
    #[test]
    fn each_process_forecasts_its_own_sequences_without_bias() {
        let context = &Context::default();
        for set in sets::synthetic(context).unwrap() {
            let Source::Synthetic(process) = set.source else { unreachable!() };
            for model in [Classical::new(*process, &set.train), Classical::gamma(&set.train)] {
                let model = model.unwrap();
                let real = model.sample(context, 1, 3000).unwrap();
                let drawn = model.forecast(context, &real, 1, 0).unwrap().gaps;
                let gaps = real.iter().flat_map(|own| {
                    let left = [0.0].iter().chain(own.times).map(move |time| own.horizon - time);
                    own.gaps().chain([own.censored_gap()]).zip(left)
                });
                let signs = gaps
                    .zip(&*drawn)
                    .map(|((gap, left), drawn)| gap.total_cmp(&drawn.min(left)) as i32);
                let excess = f64::from(signs.sum::<i32>()) / (drawn.len() as f64).sqrt();
                assert!(excess.abs() < 4.0, "{}: {excess} standard errors", set.name);
            }
        }
    }
}
