//! The squared distance between the expected signatures of drawn and of real sequences.
//!
//! A path has the channels (time in horizons, scaled log gap). With the closed anchor, an event that
//! crosses the horizon changes no term, so the gradient through the paths is unbiased.

use std::ops::Range;

use anyhow::Result;
use cadlag::events::{Anchor, Paths};
use cadlag::model::sigtpp::spec::GapScale;
use cadlag::signature::{Moments, Plan};
use cadlag::{Context, Events, context};
use ndarray::{ArrayView2, Axis};

use super::recipe::{Method, Recipe};

/// A term whose deviation is under this share of its size is constant on the data, and left out.
const DEAD: f64 = 1e-9;

/// A standardised term is bent to stay under this. Unbounded, a rare sequence rules the gradient of
/// its batch, and once that is clipped the model learns to draw too many like it.
const BOUND: f64 = 2.0;

/// The paper's test is on the deviation itself, for paths of its own scale.
const PAPER_DEAD: f64 = 10.0 * f32::EPSILON as f64;

/// Paths of two channels, and later the gradient by their points.
#[derive(Default)]
pub struct GapPaths {
    points: Vec<[f64; 2]>,
    offsets: Vec<usize>,
    /// The points of a path after its last event.
    tail: usize,
    pulls: Vec<[f64; 2]>,
    /// For each path, how much more it adds to the loss than the others do.
    pub blames: Vec<f64>,
}

impl GapPaths {
    /// Replaces the paths by those of sequences with these gaps, in horizons.
    pub fn fill(
        &mut self,
        scale: GapScale,
        anchor: Anchor,
        sequences: impl Iterator<Item = impl Iterator<Item = f64>>,
    ) {
        self.points.clear();
        self.offsets.clear();
        self.offsets.push(0);
        self.tail = anchor as usize;
        for gaps in sequences {
            let mut clock = 0.0;
            self.points.push([0.0; 2]);
            for gap in gaps {
                clock += gap;
                self.points.push([clock, scale.z(gap)]);
            }
            self.points.extend(&[[1.0, scale.z(1.0 - clock)], [1.0, 0.0]][..self.tail]);
            self.offsets.push(self.points.len());
        }
    }

    fn of(events: &Events, own: Range<usize>, scale: GapScale, anchor: Anchor) -> Self {
        let (mut paths, sequences) = (Self::default(), own.map(|index| events.sequence(index)));
        let gaps = sequences.map(|sequence| sequence.gaps().map(move |gap| gap / sequence.horizon));
        paths.fill(scale, anchor, gaps);
        paths
    }

    /// What the paper divides each channel by: its deviation, and then the paths' mean length.
    fn paper_units(&self) -> [f64; 2] {
        let deviations = ArrayView2::from(&self.points[..]).std_axis(Axis(0), 1.0);
        let steps = self.offsets.array_windows().flat_map(|&[start, end]| {
            self.points[start..end].array_windows().map(|[from, to]| {
                (to[0] - from[0]).abs() / deviations[0] + (to[1] - from[1]).abs() / deviations[1]
            })
        });
        let length = steps.sum::<f64>() / (self.offsets.len() - 1) as f64;
        [deviations[0] * length, deviations[1] * length]
    }

    fn view(&self) -> cadlag::Result<Paths<'_, f64>> {
        Paths::new(self.points.as_flattened(), 2, &self.offsets)
    }

    /// The gradient by the time and the scaled gap of an event, if the sequence has that many.
    #[inline(always)]
    pub fn pull(&self, sequence: usize, event: usize) -> Option<[f64; 2]> {
        let at = self.offsets[sequence] + 1 + event;
        (at + self.tail < self.offsets[sequence + 1]).then(|| self.pulls[at])
    }
}

pub struct SignatureLoss {
    plan: Plan,
    scale: GapScale,
    /// Each term's mean on the data, and what its difference from that is multiplied by.
    centres: Vec<f64>,
    factors: Vec<f64>,
    /// No feature passes this; infinite in the paper's loss.
    bound: f64,
    /// The mean features of the data.
    target: Vec<f64>,
    /// Whether the loss keeps the part that only reflects the size of the batch, as the paper's does.
    is_biased: bool,
}

impl SignatureLoss {
    pub fn new(
        context: &Context,
        events: &Events,
        scale: GapScale,
        recipe: &Recipe,
    ) -> Result<Self> {
        let (plan, anchor) = (Plan::new(2, recipe.depth.into())?, recipe.anchor.into());
        let over_data = |moments: &(dyn Fn(&GapPaths) -> cadlag::Result<Moments> + Sync)| {
            let parts = context::ranges(events.count(), 1024);
            context
                .map(parts, |own| moments(&GapPaths::of(events, own, scale, anchor)))
                .map(Moments::merged)
        };
        let raw = over_data(&|paths| plan.moments(context, paths.view()?))?;
        let (factors, bound) = match recipe.method {
            Method::Cadlag => (factors(&raw), BOUND),
            Method::Paper => {
                let paths = GapPaths::of(events, 0..events.count(), scale, anchor);
                (paper_factors(&raw, paths.paper_units()), f64::INFINITY)
            }
        };
        let (centres, is_biased) = (raw.mean().to_vec(), recipe.method == Method::Paper);
        let loss = Self { plan, scale, centres, factors, bound, target: Vec::new(), is_biased };
        let target = over_data(&|paths| loss.features(context, paths, &mut Vec::new()))?;
        Ok(Self { target: target.mean().to_vec(), ..loss })
    }

    /// Writes each path's signature, standardised and bounded, and returns their moments.
    pub fn features(
        &self,
        context: &Context,
        paths: &GapPaths,
        features: &mut Vec<f64>,
    ) -> cadlag::Result<Moments> {
        features.resize((paths.offsets.len() - 1) * self.plan.terms(), 0.0);
        self.plan.compute_into(context, paths.view()?, features)?;
        for own in features.chunks_exact_mut(self.plan.terms()) {
            for (term, (centre, factor)) in
                own.iter_mut().zip(self.centres.iter().zip(&self.factors))
            {
                let standard = (*term - centre) * factor;
                *term = standard / (1.0 + (standard / self.bound).powi(2)).sqrt();
            }
        }
        Moments::of_rows(features, self.plan.terms())
    }

    /// The loss of a batch. Its bias, where it is kept, rewards sameness.
    pub fn value(&self, batch: &Moments) -> f64 {
        let share = f64::from(!self.is_biased) / batch.count() as f64;
        let terms = batch.mean().iter().zip(batch.variance()).zip(&self.target);
        terms.map(|((mean, variance), target)| (mean - target).powi(2) - share * variance).sum()
    }

    /// Works out the gradient of [`Self::value`] by some of the batch's paths. It uses up `features`.
    pub fn backward(
        &self,
        context: &Context,
        batch: &Moments,
        paths: &mut GapPaths,
        features: &mut [f64],
    ) -> cadlag::Result<()> {
        let count = batch.count() as f64;
        let own_share = f64::from(!self.is_biased) / (count - 1.0);
        paths.blames.clear();
        for own in features.chunks_exact_mut(self.plan.terms()) {
            let mut blame = 0.0;
            for ((term, mean), (target, factor)) in
                own.iter_mut().zip(batch.mean()).zip(self.target.iter().zip(&self.factors))
            {
                let (excess, room) = (*term - mean, (1.0 - (*term / self.bound).powi(2)).max(0.0));
                let pull = 2.0 / count * (mean - target - own_share * excess);
                blame += pull * excess;
                *term = pull * factor * room * room.sqrt();
            }
            paths.blames.push(blame * count / (count - 1.0));
        }
        let mut pulls = std::mem::take(&mut paths.pulls);
        pulls.resize(paths.points.len(), [0.0; 2]);
        self.plan.backward(context, paths.view()?, features, pulls.as_flattened_mut())?;
        // The anchor's height is the scaled silence after the last event, so it pulls on that time.
        for &end in paths.offsets[1..].iter().filter(|_| paths.tail > 0) {
            let last = end - paths.tail - 1;
            let silence = 1.0 - paths.points[last][0];
            if silence > f64::from(self.scale.tie) {
                pulls[last][0] -= pulls[last + 1][1] / (silence * f64::from(self.scale.deviation));
            }
        }
        paths.pulls = pulls;
        Ok(())
    }
}

/// A dead term is left out.
fn factors(moments: &Moments) -> Vec<f64> {
    let terms = moments.mean().iter().zip(moments.variance());
    let factors = terms.map(|(mean, variance)| {
        if variance.sqrt() > DEAD * mean.abs().max(1.0) { 1.0 / variance.sqrt() } else { 0.0 }
    });
    factors.collect()
}

/// A dead term is divided by 1, on paths whose channels are in `units`.
fn paper_factors(moments: &Moments, units: [f64; 2]) -> Vec<f64> {
    // Counted from 2, a term's number is a 1 and then its word, in binary.
    let factors = (2usize..).zip(moments.variance()).map(|(number, variance)| {
        let (letters, gaps) = (number.ilog2() as i32, number.count_ones() as i32 - 1);
        let unit = units[0].powi(letters - gaps) * units[1].powi(gaps);
        if variance.sqrt() > PAPER_DEAD * unit { 1.0 / variance.sqrt() } else { 1.0 / unit }
    });
    factors.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_weights_are_those_of_paths_in_its_units() {
        let (context, plan) = (&Context::default(), Plan::new(2, 8).unwrap());
        let events = crate::sigtpp::tests::awkward_data();
        let scale = GapScale { mean: -2.0, deviation: 1.0, shortest: 0.01, tie: 0.005 };
        let mut paths = GapPaths::of(&events, 0..events.count(), scale, Anchor::Residual);
        let (raw, units) =
            (plan.moments(context, paths.view().unwrap()).unwrap(), paths.paper_units());
        paths
            .points
            .iter_mut()
            .for_each(|[time, z]| (*time, *z) = (*time / units[0], *z / units[1]));
        assert!(paths.paper_units().iter().all(|unit| (unit - 1.0).abs() < 1e-9));
        let scaled = plan.moments(context, paths.view().unwrap()).unwrap();
        let (weights, mut dead) = (paper_factors(&raw, units), 0);
        for (term, variance) in scaled.variance().into_iter().enumerate() {
            let is_dead = variance.sqrt() <= PAPER_DEAD;
            let expected = scaled.mean()[term].abs() / if is_dead { 1.0 } else { variance.sqrt() };
            let found = raw.mean()[term].abs() * weights[term];
            assert!((found / expected - 1.0).abs() < 1e-6, "term {term}: {found} for {expected}");
            dead += usize::from(is_dead);
        }
        // The eight words of time alone are constant, and the paper's test also silences small terms.
        assert_eq!(factors(&raw).iter().filter(|&&weight| weight == 0.0).count(), 8);
        assert!(dead > 8 && dead < weights.len());
    }
}
