//! MUTATE's prior as training sees it. An environment's raw parameters are its difference from the
//! reference's, and are drawn to 0 process by process.

use std::mem::offset_of;
use std::ops::Range;

use anyhow::Result;
use cadlag::dispatch;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Rows, Start, Strided, correlate, sliding_product};
use cadlag::model::mutate::prior::{KNOTS, Lagged, Law, PARTS, Prior, STEEPNESS};
use cadlag::simd::Level;
use cadlag::simd::math::{self, LANES, Vector, add_to, load, store};
use cadlag::spectral::Unmixing;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::data::{Batch, Data};
use super::pass::Dynamics;
use super::whiteness;

/// The link's features move this much slower than the rest.
const LINK_PACE: f32 = 0.3;

/// The pull on each process's difference from the reference. It has halved at this length, so that a
/// clear change is left whole.
const CHANGE_PULL: f32 = 0.1;
const CLEAR_CHANGE: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Penalties {
    /// On the sum of the taps' sizes.
    pub sparsity: f32,
    /// On the distance of the innovations' spectrum from white.
    pub whiteness: f32,
}

#[derive(Clone)]
pub struct Hawkes {
    priors: Vec<Prior>,
    penalties: Penalties,
    drive: Aligned<f32>,
    /// The gradient of the drive, with zeros before and after each process's.
    padded: Aligned<f32>,
    /// The taps as `[target, source, lag]`, from lag 1.
    turned: Vec<f32>,
    innovations: Aligned<f32>,
    innovation_pulls: Aligned<f32>,
}

/// What a process's next values say about its law, point by point.
pub struct Verdict<S: Simd> {
    /// Their negative log-density.
    pub surprise: Vector<S>,
    /// Its slopes.
    pub by_value: Vector<S>,
    pub by_drive: Vector<S>,
    /// In the order of [`Law`], by the logs of the chances and of the precisions.
    by_law: [Vector<S>; Law::LEN],
}

/// `pull` is any further slope of the loss in the innovation.
#[inline(always)]
pub fn judge<S: Simd>(
    law: &Law,
    drive: Vector<S>,
    value: Vector<S>,
    mut pull: Vector<S>,
) -> Verdict<S> {
    const FEATURES: usize = KNOTS.len();
    const MIXTURE: usize = Law::LEN - 3 * PARTS;
    let response = law.respond(drive);
    let precision = math::exp(-response.log_scale);
    let innovation = (value - response.location) * precision;
    let (density, mut by_law) =
        (law.density(innovation), [Vector::splat(drive.simd, 0.0); Law::LEN]);
    for part in 0..PARTS {
        let (share, score) = (density.shares[part], density.scores[part]);
        let own = share * score * law.precisions[part];
        pull += own;
        by_law[MIXTURE + part] = -share;
        by_law[MIXTURE + PARTS + part] = -own;
        by_law[MIXTURE + 2 * PARTS + part] = share * score.mul_add(score, -1.0);
    }
    let (by_location, by_log_scale) = (-pull * precision, -pull * innovation + 1.0);
    let mut by_features = Vector::splat(drive.simd, 0.0);
    (by_law[2], by_law[3 + FEATURES]) = (by_location, by_log_scale);
    for knot in 0..FEATURES {
        let feature = response.features[knot];
        (by_law[3 + knot], by_law[4 + FEATURES + knot]) =
            (by_location * feature, by_log_scale * feature);
        let own =
            by_location.mul_add(law.location[knot + 1], by_log_scale * law.log_scale[knot + 1]);
        by_features = own.mul_add(feature.mul_add(-feature, 1.0), by_features);
    }
    let by_drive = by_features.mul_add(STEEPNESS, by_location * law.slope);
    Verdict { surprise: response.log_scale - density.log, by_value: -by_location, by_drive, by_law }
}

/// The part of the laws that shapes the innovations: the scale's features, and the mixture.
pub fn shape_span(prior: &Prior) -> Range<usize> {
    prior.laws.at(offset_of!(Law, log_scale) / size_of::<f32>() + 1, 0)..prior.laws.span().end
}

fn pace_link(law: &mut Law) {
    law.location[1..].iter_mut().chain(&mut law.log_scale[1..]).for_each(|own| *own *= LINK_PACE);
}

/// Where each row of the taps starts, and one over its lag: long lags move slowly.
fn paces(prior: Prior) -> impl Iterator<Item = (usize, f32)> {
    (0..prior.taps.inputs)
        .zip((1..=prior.lags).rev().cycle())
        .map(move |(row, lag)| (row * prior.taps.width(), (lag as f32).recip()))
}

impl Hawkes {
    pub fn new(priors: Vec<Prior>, data: &Data, penalties: Penalties) -> Result<Self> {
        let block = Aligned::zeros(data.latents * data.width())?;
        Ok(Self {
            padded: Aligned::zeros(data.latents * (data.width() + data.lags * LANES))?,
            turned: vec![0.0; data.latents * data.latents * data.lags],
            drive: block.clone(),
            innovations: block.clone(),
            innovation_pulls: block,
            priors,
            penalties,
        })
    }

    pub fn start(&self, linear: &Unmixing, raw: &mut [f32]) {
        let prior = self.priors[0];
        for ((lag, target, source), &tap) in linear.kernel.indexed_iter() {
            raw[prior.edge(target, source).nth(lag).expect("no more lags than the prior")] =
                tap as f32 * (lag + 1) as f32;
        }
        let law = Law { centres: [-0.6, 0.0, 0.6], precisions: [0.3; PARTS], ..Law::default() };
        (0..prior.taps.outputs).for_each(|process| prior.set_law(raw, process, law));
    }

    #[simd]
    fn loss_in<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        batch: &Batch,
        pulls: &mut [f32],
        mut gradient: Option<&mut [f32]>,
    ) -> f64 {
        let (prior, &Batch { width, context, .. }) = (self.priors[batch.environment], batch);
        let (size, lags, scored, stride) =
            (prior.taps.outputs, prior.lags, width - context, width + context);
        let (past, share) = (
            Lagged { values: &batch.values, stride: width, step: LANES, width: scored },
            (scored as f32).recip(),
        );
        prior.drive(simd, weights, past, 0..prior.sources(), &mut self.drive);
        let mut loss = 0.0;
        if self.penalties.whiteness > 0.0 {
            for process in 0..size {
                let law = prior.law(weights, process);
                for at in (0..scored).step_by(LANES) {
                    let response = law.respond(load(simd, &self.drive[process * scored + at..]));
                    let error = load(simd, &batch.values[process * width + context + at..])
                        - response.location;
                    store(
                        error * math::exp(-response.log_scale),
                        &mut self.innovations[process * scored + at..],
                    );
                }
            }
            let (innovations, weight) =
                (Rows::new(&self.innovations, size, scored), self.penalties.whiteness);
            loss += weight
                * whiteness::loss(simd, innovations, weight / share, &mut self.innovation_pulls);
        }
        pulls[..size * width].fill(0.0);
        for process in 0..size {
            let (law, zero) = (prior.law(weights, process), Vector::splat(simd, 0.0));
            let (mut surprise, mut sums) = (zero, [zero; Law::LEN]);
            let (drives, further) = (
                &self.drive[process * scored..][..scored],
                &self.innovation_pulls[process * scored..][..scored],
            );
            let (values, pulls) = (
                &batch.values[process * width + context..][..scored],
                &mut pulls[process * width + context..][..scored],
            );
            self.padded[process * stride + width..][..context].fill(0.0);
            self.padded[process * stride..][..context].fill(0.0);
            let padded = &mut self.padded[process * stride + context..][..scored];
            for at in (0..scored).step_by(LANES) {
                let verdict = judge(
                    &law,
                    load(simd, &drives[at..]),
                    load(simd, &values[at..]),
                    load(simd, &further[at..]),
                );
                surprise += verdict.surprise;
                for row in 2..Law::LEN {
                    sums[row] += verdict.by_law[row];
                }
                add_to(verdict.by_value * share, &mut pulls[at..]);
                store(verdict.by_drive * share, &mut padded[at..]);
            }
            loss += surprise.reduce_sum() * share;
            let Some(gradient) = &mut gradient else { continue };
            for (row, sum) in sums.into_iter().enumerate() {
                gradient[prior.laws.at(row, process)] += sum.reduce_sum() * share;
            }
        }
        let Some(gradient) = gradient else { return loss.into() };
        let by_drive = Rows::new(&self.padded[context..], size, stride);
        for source in 0..prior.sources() {
            let (past, homes) = (
                Rows::new(&batch.values[source * width..], lags, LANES),
                &mut gradient[prior.taps.at(source * lags, 0)..],
            );
            correlate(simd, past, by_drive, scored, (homes, prior.taps.width()));
        }
        // A value drives the steps after it, so its gradient is a filter that runs the other way.
        for (target, turned) in self.turned.chunks_exact_mut(size * lags).enumerate() {
            for (source, turned) in turned.chunks_exact_mut(lags).enumerate() {
                turned
                    .iter_mut()
                    .zip(prior.edge(target, source))
                    .for_each(|(home, at)| *home = weights[at]);
            }
            let left = Strided { values: turned, rows: (size, lags), columns: (lags, 1) };
            sliding_product(
                simd,
                left,
                (&self.padded[target * stride + LANES..], LANES),
                width,
                Start::Output,
                pulls,
            );
        }
        loss.into()
    }
}

impl Dynamics for Hawkes {
    fn twin(&self) -> Box<dyn Dynamics> {
        Box::new(self.clone())
    }

    fn realise(&self, raw: &[f32], environment: usize, weights: &mut [f32]) {
        let (reference, prior) = (self.priors[0], self.priors[environment]);
        if environment > 0 {
            for (own, shared) in [(prior.taps, reference.taps), (prior.laws, reference.laws)] {
                weights[own.span()]
                    .iter_mut()
                    .zip(&raw[shared.span()])
                    .for_each(|(own, shared)| *own += shared);
            }
        }
        let (taps, size) = (&mut weights[prior.taps.span()], prior.taps.outputs);
        paces(prior)
            .for_each(|(row, pace)| taps[row..][..size].iter_mut().for_each(|tap| *tap *= pace));
        for process in 0..size {
            let mut law = Law { slope: 1.0, ..prior.law(weights, process) };
            pace_link(&mut law);
            (law.chances, law.precisions) =
                (law.chances.map(f32::exp), law.precisions.map(f32::exp));
            let total: f32 = law.chances.iter().sum();
            law.chances = law.chances.map(|chance| chance / total);
            prior.set_law(weights, process, law);
        }
    }

    fn loss(
        &mut self,
        level: Level,
        weights: &[f32],
        batch: &Batch,
        pulls: &mut [f32],
        gradient: Option<&mut [f32]>,
    ) -> f64 {
        dispatch!(level, simd => self.loss_in(simd, weights, batch, pulls, gradient))
    }

    fn pull_back(
        &self,
        raw: &[f32],
        weights: &[f32],
        environment: usize,
        gradient: &mut [f32],
    ) -> f64 {
        let (reference, prior, sparsity) =
            (self.priors[0], self.priors[environment], self.penalties.sparsity);
        let (taps, slopes, size) =
            (&weights[prior.taps.span()], &mut gradient[prior.taps.span()], prior.taps.outputs);
        let mut penalty = 0.0;
        for (row, pace) in paces(prior) {
            for (slope, &tap) in slopes[row..][..size].iter_mut().zip(&taps[row..]) {
                *slope = (*slope + sparsity * (f32::from(tap > 0.0) - f32::from(tap < 0.0))) * pace;
            }
            penalty +=
                f64::from(sparsity * taps[row..][..size].iter().map(|tap| tap.abs()).sum::<f32>());
        }
        for process in 0..size {
            let (mut slopes, chances) =
                (prior.law(gradient, process), prior.law(weights, process).chances);
            pace_link(&mut slopes);
            let total: f32 = slopes.chances.iter().sum();
            slopes
                .chances
                .iter_mut()
                .zip(chances)
                .for_each(|(slope, chance)| *slope -= chance * total);
            prior.set_law(gradient, process, slopes);
        }
        if environment == 0 {
            return penalty;
        }
        gradient.copy_within(prior.taps.span(), reference.taps.span().start);
        gradient.copy_within(prior.laws.span(), reference.laws.span().start);
        for process in 0..size {
            let taps = paces(prior).map(|(row, pace)| (prior.taps.at(0, process) + row, pace));
            let changes = Vec::from_iter(
                taps.chain((0..Law::LEN).map(|row| (prior.laws.at(row, process), 1.0))),
            );
            let length =
                changes.iter().fold(1e-4, |sum, &(at, pace)| sum + (raw[at] * pace).powi(2)).sqrt();
            let pull = CHANGE_PULL / (1.0 + length / CLEAR_CHANGE);
            changes
                .iter()
                .for_each(|&(at, pace)| gradient[at] += pull * raw[at] * pace * pace / length);
            penalty += f64::from(CHANGE_PULL * CLEAR_CHANGE * (length / CLEAR_CHANGE).ln_1p());
        }
        penalty
    }
}
