//! The squared distance between the expected signatures of drawn and of real sequences.
//!
//! A path has the channels (time in horizons, scaled log gap), and the closed anchor: an event
//! that crosses the horizon then changes no term, so the gradient through the paths is unbiased.

use anyhow::Result;
use cadlag::events::Paths;
use cadlag::model::sigtpp::spec::GapScale;
use cadlag::signature::{Moments, Plan};
use cadlag::{Context, Events, context};

/// A term whose deviation is under this share of its size is constant on the data, and left out.
const DEAD: f64 = 1e-9;

/// Paths of two channels, and later the gradient by their points.
#[derive(Default)]
pub struct GapPaths {
    points: Vec<[f64; 2]>,
    offsets: Vec<usize>,
    pulls: Vec<[f64; 2]>,
}

impl GapPaths {
    /// Replaces the paths by those of sequences with these gaps, in horizons.
    pub fn fill(
        &mut self,
        scale: GapScale,
        sequences: impl Iterator<Item = impl Iterator<Item = f64>>,
    ) {
        self.points.clear();
        self.offsets.clear();
        self.offsets.push(0);
        for gaps in sequences {
            let mut clock = 0.0;
            self.points.push([0.0; 2]);
            for gap in gaps {
                clock += gap;
                self.points.push([clock, scale.z(gap)]);
            }
            self.points.extend([[1.0, scale.z(1.0 - clock)], [1.0, 0.0]]);
            self.offsets.push(self.points.len());
        }
    }

    fn view(&self) -> cadlag::Result<Paths<'_, f64>> {
        Paths::new(self.points.as_flattened(), 2, &self.offsets)
    }

    /// The gradient by the time and the scaled gap of an event, if the sequence has that many.
    #[inline(always)]
    pub fn pull(&self, sequence: usize, event: usize) -> Option<[f64; 2]> {
        let at = self.offsets[sequence] + 1 + event;
        (at + 2 < self.offsets[sequence + 1]).then(|| self.pulls[at])
    }
}

pub struct SignatureLoss {
    plan: Plan,
    scale: GapScale,
    target: Vec<f64>,
    /// One over each term's variance on the data; 0 for a dead term.
    precision: Vec<f64>,
}

impl SignatureLoss {
    pub fn new(context: &Context, events: &Events, scale: GapScale, depth: usize) -> Result<Self> {
        let plan = Plan::new(2, depth)?;
        let parts = context.map(context::ranges(events.count(), 1024), |own| {
            let mut paths = GapPaths::default();
            let sequences = own.map(|index| events.sequence(index));
            paths.fill(
                scale,
                sequences.map(|sequence| sequence.gaps().map(move |gap| gap / sequence.horizon)),
            );
            plan.moments(context, paths.view()?)
        })?;
        let moments = Moments::merged(parts);
        let terms = moments.mean().iter().zip(moments.variance());
        let precision = terms.map(|(mean, variance)| {
            if variance.sqrt() > DEAD * mean.abs().max(1.0) { 1.0 / variance } else { 0.0 }
        });
        Ok(Self { precision: precision.collect(), target: moments.mean().to_vec(), plan, scale })
    }

    /// Writes the signature of each path, and returns their moments.
    pub fn signatures(
        &self,
        context: &Context,
        paths: &GapPaths,
        signatures: &mut Vec<f64>,
    ) -> cadlag::Result<Moments> {
        signatures.resize((paths.offsets.len() - 1) * self.plan.terms(), 0.0);
        self.plan.compute_into(context, paths.view()?, signatures)?;
        Moments::of_rows(signatures, self.plan.terms())
    }

    /// The loss of a batch, less the part that only reflects its size and would reward sameness.
    pub fn value(&self, batch: &Moments) -> f64 {
        let terms =
            batch.mean().iter().zip(batch.variance()).zip(self.target.iter().zip(&self.precision));
        terms
            .map(|((mean, variance), (target, precision))| {
                precision * ((mean - target).powi(2) - variance / batch.count() as f64)
            })
            .sum()
    }

    /// Works out the gradient of [`Self::value`] by some of the batch's paths. It uses up `signatures`.
    pub fn backward(
        &self,
        context: &Context,
        batch: &Moments,
        paths: &mut GapPaths,
        signatures: &mut [f64],
    ) -> cadlag::Result<()> {
        let count = batch.count() as f64;
        for signature in signatures.chunks_exact_mut(self.plan.terms()) {
            for ((term, mean), (target, precision)) in
                signature.iter_mut().zip(batch.mean()).zip(self.target.iter().zip(&self.precision))
            {
                *term = 2.0 * precision / count * (mean - target - (*term - mean) / (count - 1.0));
            }
        }
        let mut pulls = std::mem::take(&mut paths.pulls);
        pulls.resize(paths.points.len(), [0.0; 2]);
        self.plan.backward(context, paths.view()?, signatures, pulls.as_flattened_mut())?;
        // The anchor's height is the scaled silence after the last event, so it pulls on that time.
        for &end in &paths.offsets[1..] {
            let silence = 1.0 - paths.points[end - 3][0];
            if silence > f64::from(self.scale.tie) {
                pulls[end - 3][0] -=
                    pulls[end - 2][1] / (silence * f64::from(self.scale.deviation));
            }
        }
        paths.pulls = pulls;
        Ok(())
    }
}
