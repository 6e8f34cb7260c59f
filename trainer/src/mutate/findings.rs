//! The graph of a trained model: each edge's gain and its test, and the targets of an environment.

use anyhow::Result;
use cadlag::memory::Aligned;
use cadlag::model::layers::{Rows, correlate};
use cadlag::model::mutate::Findings;
use cadlag::model::mutate::network::Target;
use cadlag::model::mutate::prior::{Law, Prior};
use cadlag::simd::math::{self, LANES, Vector, load, store};
use cadlag::{Context, dispatch};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use ndarray::aview1;

use super::hawkes::judge;
use super::strip::Strip;
use crate::cluster::Ranks;

/// The shifts in time that make an edge's null.
const SHIFTS: usize = 199;

/// A target's own law gains at least this many nats a step over the reference's.
const LEAST_CHANGE: f32 = 0.01;

/// After a hard intervention, the intensity keeps less than this share of its variance.
const HARD: f32 = 0.1;

/// One process on the scored points of a strip.
struct Process {
    law: Law,
    drive: Vec<f32>,
    present: Vec<f32>,
    len: usize,
}

impl Process {
    fn all(context: &Context, strip: &Strip, prior: &Prior, weights: &[f32]) -> Result<Vec<Self>> {
        let drives =
            drives(context, strip, prior, weights, 0..prior.sources())?.into_iter().enumerate();
        let len = strip.scored.len();
        Ok(drives
            .map(|(at, drive)| Self {
                law: prior.law(weights, at),
                drive,
                present: strip.pick(strip.present(at)),
                len,
            })
            .collect())
    }

    /// The mean surprise with `part` taken from the drive, and its slope in the drive at each point.
    #[simd]
    fn without<S: Simd>(&self, simd: S, part: &[f32]) -> (f32, Vec<f32>) {
        let (mut surprises, mut slopes, zero) =
            (self.drive.clone(), self.drive.clone(), Vector::splat(simd, 0.0));
        for at in (0..self.drive.len()).step_by(LANES) {
            let drive = load(simd, &self.drive[at..])
                - if part.is_empty() { zero } else { load(simd, &part[at..]) };
            let verdict = judge(&self.law, drive, load(simd, &self.present[at..]), zero);
            store(verdict.surprise, &mut surprises[at..]);
            store(verdict.by_drive, &mut slopes[at..]);
        }
        slopes[self.len..].fill(0.0);
        (mean(&surprises[..self.len]), slopes)
    }

    /// The intensity at each point, with `nudge` added to the drive.
    #[simd]
    fn intensity<S: Simd>(&self, simd: S, nudge: f32) -> Vec<f32> {
        let (mut values, centre) = (self.drive.clone(), self.law.moments().0);
        for values in values.as_chunks_mut::<LANES>().0 {
            let response = self.law.respond(load(simd, values) + nudge);
            store(math::exp(response.log_scale).mul_add(centre, response.location), values);
        }
        values.truncate(self.len);
        values
    }

    /// The root mean square of the intensity's slope in the drive, signed as its mean.
    fn link_slope(&self, context: &Context) -> f32 {
        let [low, high] = [-0.01, 0.01]
            .map(|nudge| dispatch!(context.level(), simd => self.intensity(simd, nudge)));
        let slopes = (&aview1(&high) - &aview1(&low)) / 0.02;
        (slopes.dot(&slopes) / self.len as f32).sqrt().copysign(slopes.sum())
    }

    /// How often `part`, shifted in a circle, leans on the errors as much as it does in place.
    #[simd]
    fn p_value<S: Simd>(&self, simd: S, part: &[f32]) -> f32 {
        let (slopes, count) = (self.without(simd, part).1, self.len.min(SHIFTS + 1));
        let (twice, mut sums) = ([&part[..self.len], part].concat(), vec![0.0; count]);
        correlate(
            simd,
            Rows::new(&slopes, 1, 0),
            Rows::new(&twice, count, self.len / count),
            slopes.len(),
            (&mut sums, 0),
        );
        sums.iter().filter(|&&sum| sum <= sums[0]).count() as f32 / count as f32
    }
}

fn mean(values: &[f32]) -> f32 {
    (values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64) as f32
}

/// What `sources` add to each process's drive at the scored points.
fn drives(
    context: &Context,
    strip: &Strip,
    prior: &Prior,
    weights: &[f32],
    sources: std::ops::Range<usize>,
) -> cadlag::Result<Vec<Vec<f32>>> {
    let mut all = Aligned::zeros(prior.taps.outputs * strip.width)?;
    dispatch!(context.level(), simd => prior.drive(simd, weights, strip.past(), sources, &mut all));
    Ok(all.chunks_exact(strip.width).map(|row| strip.pick(row)).collect())
}

/// `[target, source]` of a figure of the target and of the source's centred part in its drive.
fn by_edge(
    context: &Context,
    ranks: &Ranks,
    (strip, prior, weights): (&Strip, &Prior, &[f32]),
    figure: impl Fn(usize, &[f32]) -> f32 + Sync,
) -> Result<Vec<f32>> {
    let columns = ranks.map(context, 0..prior.sources(), |source| {
        let parts =
            drives(context, strip, prior, weights, source..source + 1)?.into_iter().enumerate();
        Ok(Vec::from_iter(parts.map(|(target, mut part)| {
            let centre = mean(&part[..strip.scored.len()]);
            part.iter_mut().for_each(|value| *value -= centre);
            figure(target, &part)
        })))
    })?;
    Ok((0..prior.taps.outputs)
        .flat_map(|target| columns.iter().map(move |column| column[target]))
        .collect())
}

/// The findings of an environment, from its training data and its held-out data.
pub fn find(
    context: &Context,
    ranks: &Ranks,
    [training, held_out]: [&Strip; 2],
    [reference, prior]: [&Prior; 2],
    weights: &[f32],
) -> Result<Findings> {
    let level = context.level();
    let surprise =
        |process: &Process, part: &[f32]| dispatch!(level, simd => process.without(simd, part)).0;
    let (own, unseen) = (
        Process::all(context, training, prior, weights)?,
        Process::all(context, held_out, prior, weights)?,
    );
    let whole = Vec::from_iter(own.iter().map(|process| surprise(process, &[])));
    let gain = by_edge(context, ranks, (training, prior, weights), |target, part| {
        (surprise(&own[target], part) - whole[target]).max(0.0)
    })?;
    let p_values = by_edge(
        context,
        ranks,
        (held_out, prior, weights),
        |target, part| dispatch!(level, simd => unseen[target].p_value(simd, part)),
    )?;

    let unchanged = Process::all(context, held_out, reference, weights)?;
    let changes = Vec::from_iter(
        unchanged
            .iter()
            .zip(&unseen)
            .map(|(before, after)| surprise(before, &[]) - surprise(after, &[])),
    );
    let least = changes.iter().fold(LEAST_CHANGE, |least, change| least.max(change / 5.0));
    let swing = |process: &Process| {
        aview1(&dispatch!(level, simd => process.intensity(simd, 0.0))).var(0.0)
    };
    let targets = (0..own.len()).filter(|&process| changes[process] >= least);
    Ok(Findings {
        gain,
        p_values,
        link_slopes: own.iter().map(|process| process.link_slope(context)).collect(),
        targets: targets
            .map(|process| Target {
                process,
                hard: swing(&unseen[process]) < HARD * swing(&unchanged[process]),
            })
            .collect(),
    })
}
