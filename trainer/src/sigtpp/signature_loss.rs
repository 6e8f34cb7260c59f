//! The squared distance between the expected signatures of drawn and of real sequences.
//!
//! A path has the channels (time in horizons, scaled log gap). With the closed anchor, an event that
//! crosses the horizon changes no term, so the gradient through the paths is unbiased.

use anyhow::Result;
use cadlag::Context;
use cadlag::events::{Anchor, Paths};
use cadlag::model::sigtpp::spec::GapScale;
use cadlag::signature::{Moments, Plan};

use super::data::Split;
use super::recipe::{Method, Recipe};
use super::sequences::Example;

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

    fn of(examples: &[Example], split: &Split, anchor: Anchor) -> Self {
        let (mut paths, gaps) =
            (Self::default(), examples.iter().map(|own| own.gaps(split.horizon)));
        paths.fill(split.survey.scale, anchor, gaps);
        paths
    }

    /// The length of all paths, with the channels in these units.
    fn length(&self, units: [f64; 2]) -> f64 {
        let steps = self.offsets.array_windows().flat_map(|&[start, end]| {
            self.points[start..end].array_windows().map(|[from, to]| {
                (to[0] - from[0]).abs() / units[0] + (to[1] - from[1]).abs() / units[1]
            })
        });
        steps.sum()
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
    pub fn new(context: &Context, split: &Split, recipe: &Recipe) -> Result<Self> {
        let (plan, anchor) = (Plan::new(2, recipe.depth.into())?, recipe.anchor.into());
        let scale = split.survey.scale;
        let over_data = |moments: &(dyn Fn(&GapPaths) -> cadlag::Result<Moments> + Sync)| {
            let of_chunk = |chunk: &[Example]| Ok(moments(&GapPaths::of(chunk, split, anchor))?);
            split.train.pass(context, of_chunk).map(Moments::merged)
        };
        let raw = over_data(&|paths| plan.moments(context, paths.view()?))?;
        let (factors, bound) = match recipe.method {
            Method::Cadlag => (factors(&raw), BOUND),
            Method::Paper => {
                (paper_factors(&raw, paper_units(context, split, anchor)?), f64::INFINITY)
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

/// What the paper divides each channel by: its deviation, and then the paths' mean length.
fn paper_units(context: &Context, split: &Split, anchor: Anchor) -> Result<[f64; 2]> {
    let (data, paths) = (&split.train, |chunk: &[Example]| GapPaths::of(chunk, split, anchor));
    let points =
        data.pass(context, |chunk| Ok(Moments::of_rows(paths(chunk).points.as_flattened(), 2)?))?;
    let variances = Moments::merged(points).variance();
    let deviations = [variances[0].sqrt(), variances[1].sqrt()];
    let lengths = data.pass(context, |chunk| Ok(paths(chunk).length(deviations)))?;
    Ok(deviations.map(|own| own * lengths.iter().sum::<f64>() / data.count() as f64))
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
    use ndarray::{ArrayView2, Axis};

    use super::*;
    use crate::cluster::ALONE;

    #[test]
    fn the_papers_weights_are_those_of_paths_in_its_units() {
        let (context, plan) = (&Context::default(), Plan::new(2, 8).unwrap());
        let (events, anchor) = (crate::sigtpp::tests::awkward_data(), Anchor::Residual);
        let mut split = Split::new(context, &ALONE, events.clone(), Some(events), 0).unwrap();
        split.survey.scale = GapScale { mean: -2.0, deviation: 1.0, shortest: 0.01, tie: 0.005 };
        let all = Vec::from_iter(0..split.train.count());
        let mut paths = GapPaths::of(&split.train.fetch(&all), &split, anchor);
        let raw = plan.moments(context, paths.view().unwrap()).unwrap();
        let units = paper_units(context, &split, anchor).unwrap();
        paths
            .points
            .iter_mut()
            .for_each(|[time, z]| (*time, *z) = (*time / units[0], *z / units[1]));
        let deviations = ArrayView2::from(&paths.points[..]).std_axis(Axis(0), 1.0);
        assert!((deviations[0] / deviations[1] - 1.0).abs() < 1e-9);
        assert!((paths.length([1.0; 2]) / all.len() as f64 - 1.0).abs() < 1e-9);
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
