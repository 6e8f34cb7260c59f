//! The search for decays: a scan over all time scales on a part of the data, and then a climb.

use std::ops::RangeInclusive;

use super::cholesky::Cholesky;
use super::profile::{Groups, Problem, Profile, Row};
use crate::events::Sequence;
use crate::process::likelihood::Observed;
use crate::{Events, Result};

const MAX_STEPS: usize = 200;

/// No log decay moves further than this in a step.
const LONGEST_STEP: f64 = 2.0;

/// The scan's decays are this far apart in the log, and it solves each only roughly.
const SCAN_STEP: f64 = 1.5;
const SCAN_TOLERANCE: f64 = 0.3;

/// The scan starts on about this many events, from so many stretches of the data.
const PILOT_EVENTS: usize = 1 << 14;
const PILOT_EVENTS_PER_MARK: usize = 200;
const STRETCHES: usize = 4;

/// The end of a climb.
pub struct Summit {
    pub logs: Vec<f64>,
    pub profile: Profile,
    pub converged: bool,
}

/// The log decays that the data can tell apart: from ten horizons to a tenth of the shortest gap.
pub fn limits(events: &Events) -> RangeInclusive<f64> {
    let longest = events.horizons().iter().fold(0f64, |a, &b| b.max(a));
    let mut shortest = longest;
    for sequence in events.iter() {
        let gaps = sequence.times.windows(2).map(|pair| pair[1] - pair[0]);
        // As integers, a gap of 0 wraps to the top, and the minimum vectorises.
        let least =
            gaps.map(|gap| gap.to_bits().wrapping_sub(1)).fold(shortest.to_bits() - 1, u64::min);
        shortest = f64::from_bits(least + 1);
    }
    (0.1 / longest).ln()..=(10.0 / shortest.max(1e-16 * longest)).ln()
}

/// One group for each term.
pub fn shared_groups(terms: usize, dimension: usize) -> Vec<Vec<usize>> {
    (0..terms).map(|term| (term * dimension..(term + 1) * dimension).collect()).collect()
}

fn expand(logs: &[f64], groups: &Groups) -> Vec<f64> {
    groups.iter().zip(logs).flat_map(|(group, log)| group.iter().map(|_| log.exp())).collect()
}

/// Scoring in a trust region, until a step promises less than `tolerance`. The last step's change
/// in slope corrects the information, which is the curvature only if the model is true.
pub fn climb(
    problem: Problem,
    targets: &[usize],
    groups: &Groups,
    limits: &RangeInclusive<f64>,
    (mut logs, start): (Vec<f64>, Option<&[Row]>),
    tolerance: f64,
) -> Result<Summit> {
    let size = logs.len();
    let mut profile = problem.profile(targets, &expand(&logs, groups), groups, start)?;
    let (mut curvature, mut radius) = (profile.information.clone(), LONGEST_STEP);
    for _ in 0..MAX_STEPS {
        let is_free = |&at: &usize| {
            if profile.slope[at] > 0.0 {
                logs[at] < *limits.end()
            } else {
                logs[at] > *limits.start()
            }
        };
        let free = Vec::from_iter((0..size).filter(is_free));
        let (mut next, mut damping) = (logs.clone(), 1e-6);
        let promise = loop {
            let entry = |a: usize, b: usize| {
                curvature[free[a] * size + free[b]] + if a == b { damping } else { 0.0 }
            };
            let step = Cholesky::new(problem.context.level(), free.len(), entry)
                .solve(free.iter().map(|&at| profile.slope[at]).collect());
            if !step.iter().any(|step| step.abs() > radius) {
                free.iter().zip(&step).for_each(|(&at, step)| {
                    next[at] = (logs[at] + step).clamp(*limits.start(), *limits.end())
                });
                break free
                    .iter()
                    .zip(step)
                    .map(|(&at, step)| profile.slope[at] * step)
                    .sum::<f64>();
            }
            damping *= 3.0;
        };
        if promise < tolerance || promise.is_nan() {
            return Ok(Summit { logs, profile, converged: promise < tolerance });
        }
        let moved = Vec::from_iter(next.iter().zip(&logs).map(|(next, log)| next - log));
        let tried =
            problem.profile(targets, &expand(&next, groups), groups, Some(&profile.rows))?;
        if tried.value > profile.value {
            let change = Vec::from_iter(
                profile.slope.iter().zip(&tried.slope).map(|(before, after)| before - after),
            );
            curvature = corrected(&tried.information, &moved, &change);
            (logs, profile, radius) = (next, tried, (2.0 * radius).min(LONGEST_STEP));
        } else {
            radius =
                moved.iter().fold(0f64, |longest, step| longest.max(step.abs())).min(radius) / 3.0;
        }
    }
    Ok(Summit { logs, profile, converged: false })
}

/// One BFGS update, with Powell's damping, so that the matrix stays positive.
fn corrected(matrix: &[f64], moved: &[f64], change: &[f64]) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let expected = Vec::from_iter(matrix.chunks_exact(moved.len()).map(|row| dot(row, moved)));
    let (foreseen, seen) = (dot(&expected, moved), dot(change, moved));
    if foreseen < 1e-12 {
        return matrix.to_vec();
    }
    let share = if seen < 0.1 * foreseen { 0.9 * foreseen / (foreseen - seen) } else { 1.0 };
    let change = Vec::from_iter(
        change
            .iter()
            .zip(&expected)
            .map(|(change, expected)| share * change + (1.0 - share) * expected),
    );
    let (seen, size) = (dot(&change, moved), moved.len());
    let entry = |(at, entry): (usize, &f64)| {
        entry - expected[at / size] * expected[at % size] / foreseen
            + change[at / size] * change[at % size] / seen
    };
    matrix.iter().enumerate().map(entry).collect()
}

/// About `size` events in a few stretches, with their dimensions as marks.
fn pilot(data: &Observed, size: usize) -> Result<Events> {
    let (events, offsets) = (data.events, data.events.offsets());
    let mut builder = crate::events::EventsBuilder::default();
    for stretch in 0..STRETCHES {
        let first = (2 * stretch + 1) * (data.classes.len() - size) / (2 * STRETCHES)
            + stretch * size / STRETCHES;
        let end = first + size / STRETCHES;
        for index in offsets.partition_point(|&start| start <= first) - 1
            ..offsets.partition_point(|&start| start < end)
        {
            let own = offsets[index].max(first)..offsets[index + 1].min(end);
            let origin =
                if own.start > offsets[index] { events.times()[own.start - 1] } else { 0.0 };
            let horizon = if own.end < offsets[index + 1] {
                events.times()[own.end]
            } else {
                events.horizons()[index]
            } - origin;
            let times =
                Vec::from_iter(events.times()[own.clone()].iter().map(|time| time - origin));
            if horizon > 0.0 {
                builder.push(Sequence {
                    marks: Some(&data.classes[own]),
                    ..Sequence::new(&times, horizon)
                })?;
            }
        }
    }
    Ok(builder.finish())
}

/// Adds one term after another at its best time scale. Also says whether each gained clearly more
/// than it would on noise.
fn scan(problem: Problem, terms: usize, limits: &RangeInclusive<f64>) -> Result<(Summit, bool)> {
    let (dimension, data) = (problem.data.dimension(), problem.data);
    let (targets, rough) = (
        Vec::from_iter(0..dimension),
        Problem { tolerance: SCAN_TOLERANCE, wants_errors: false, ..problem },
    );
    let poisson = |&count: &usize| count as f64 * ((count.max(1) as f64 / data.time).ln() - 1.0);
    let (mut value, mut is_clear) = (data.counts.iter().map(poisson).sum::<f64>(), true);
    let own = self::limits(data.events);
    let (slowest, fastest) = (own.start() + 2.0, own.end() - 2.0);
    let count = ((fastest - slowest) / SCAN_STEP).ceil().max(1.0);
    let mut summit: Option<Summit> = None;
    for groups in (1..=terms).map(|terms| shared_groups(terms, dimension)) {
        let known = summit.as_ref().map_or(&[][..], |summit| &summit.logs);
        let mut best: Option<(Vec<f64>, Profile)> = None;
        let mut last: Option<Vec<Row>> = None;
        for step in 0..=count as usize {
            let log = slowest + (fastest - slowest) * step as f64 / count;
            let logs = [known, &[log.clamp(*limits.start(), *limits.end())]].concat();
            let start = summit.as_ref().map(|summit| &summit.profile.rows).or(last.as_ref());
            let profile = rough.profile(
                &targets,
                &expand(&logs, &groups),
                &[],
                start.map(|rows| &rows[..]),
            )?;
            // With one mark, the last decay's fit is a good start unless it has no baseline left.
            let has_baseline =
                |row: &Row| row.estimates[0] * data.time > 0.1 * data.counts[0] as f64;
            last = (dimension == 1 && has_baseline(&profile.rows[0])).then(|| profile.rows.clone());
            if best.as_ref().is_none_or(|best| profile.value > best.1.value) {
                best = Some((logs, profile));
            }
        }
        let (logs, profile) = best.expect("the scan has a step");
        let problem = Problem { tolerance: 1e-3 / dimension as f64, ..problem };
        let top = climb(problem, &targets, &groups, limits, (logs, Some(&profile.rows)), 0.1)?;
        is_clear &= top.profile.value - value > 25.0 + 0.3 * dimension.pow(2) as f64;
        (value, summit) = (top.profile.value, Some(top));
    }
    Ok((summit.expect("at least one term"), is_clear))
}

/// Where the climb over all the data starts. A part on which the scan is not clear is enlarged.
pub fn start(problem: Problem, terms: usize, limits: &RangeInclusive<f64>) -> Result<Summit> {
    let data = problem.data;
    let mut size = PILOT_EVENTS.max(PILOT_EVENTS_PER_MARK * data.dimension());
    while 2 * size < data.classes.len() {
        let events = pilot(data, size)?;
        if !events.times().is_empty() {
            let part =
                Observed::new(&events, events.marks().unwrap_or_default().into(), data.dimension());
            if let (summit, true) = scan(Problem { data: &part, ..problem }, terms, limits)? {
                return Ok(summit);
            }
        }
        size *= 4;
    }
    Ok(scan(problem, terms, limits)?.0)
}
