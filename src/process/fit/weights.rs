//! At given decays, the likelihood of one target is concave in its baseline and its jumps. Newton's
//! method finds them, with each step the solution of a quadratic problem under the bounds.

use super::cholesky::Cholesky;
use super::design::{Design, Mix};
use crate::simd::Level;
use crate::{Context, Result};

const MAX_STEPS: usize = 100;

/// Steps of expectation-maximisation, which is cheap and brings a cold start to the right scale.
const COLD_STEPS: usize = 3;

/// The baseline stays above this many events in all the time, so that no event is ruled out. In one
/// step it falls by at most this factor, from which Newton's method would be slow to come back.
const LEAST_BASELINE: f64 = 1e-9;
const BASELINE_FALL: f64 = 16.0;

/// The least share that is added to the diagonal, and the most at which a step still counts as Newton's.
const LEAST_DAMPING: f64 = 1e-10;
const SLIGHT_DAMPING: f64 = 1e-5;

/// Rounds in which bounds may be released as well as set.
const EXCHANGES: usize = 12;

/// Maximises `Σ ln(weights · row) - weights · costs` over the rows of a design.
pub struct Weights<'a> {
    pub context: &'a Context,
    pub design: &'a Design<'a>,
    pub rows: usize,
    /// A weight that is fixed at 0 has the cost 0.
    pub costs: &'a [f64],
}

pub struct Solution {
    pub weights: Vec<f64>,
    pub value: f64,
    pub converged: bool,
    gradient: Vec<f64>,
}

impl Weights<'_> {
    fn at(&self, weights: Vec<f64>) -> Result<Solution> {
        let (mut value, mut gradient) = self.design.score(&weights, false)?;
        for ((slope, cost), weight) in gradient.iter_mut().zip(self.costs).zip(&weights) {
            *slope = if *cost > 0.0 { *slope - cost } else { 0.0 };
            value -= weight * cost;
        }
        Ok(Solution { weights, value, converged: false, gradient })
    }

    fn least_baseline(&self) -> f64 {
        LEAST_BASELINE / self.costs[0]
    }

    /// Half the events go to the baseline, and the rest to equal jumps.
    fn cold_start(&self) -> Result<Solution> {
        let half = self.rows as f64 / 2.0;
        let jump = half / self.costs[1..].iter().sum::<f64>();
        let mut weights =
            Vec::from_iter(self.costs.iter().map(|&cost| if cost > 0.0 { jump } else { 0.0 }));
        weights[0] = half / self.costs[0];
        for _ in 0..COLD_STEPS {
            let sums = self.design.score(&weights, false)?.1;
            for ((weight, sum), cost) in
                weights.iter_mut().zip(sums).zip(self.costs).filter(|(_, cost)| **cost > 0.0)
            {
                *weight *= sum / cost;
            }
            weights[0] = weights[0].max(self.least_baseline());
        }
        self.at(weights)
    }

    /// Stops when a step promises less than `tolerance`.
    pub fn solve(&self, start: Option<Vec<f64>>, tolerance: f64) -> Result<Solution> {
        let mut now = match start {
            Some(mut weights) => {
                weights[0] = weights[0]
                    .max(1e-6 * self.rows as f64 / self.costs[0])
                    .max(self.least_baseline());
                self.at(weights)?
            }
            None => self.cold_start()?,
        };
        let mut damping = if self.rows < 2 * self.costs.len() { 1e-3 } else { LEAST_DAMPING };
        for _ in 0..MAX_STEPS {
            self.context.check()?;
            let moving = Vec::from_iter(
                (0..self.costs.len()).filter(|&at| now.weights[at] > 0.0 || now.gradient[at] > 0.0),
            );
            let information = self.design.information(
                &now.weights,
                &Vec::from_iter(moving.iter().map(|&at| Mix::from([(at, 1.0)]))),
            )?;
            let slopes = Vec::from_iter(moving.iter().map(|&at| now.gradient[at]));
            let mut room = Vec::from_iter(moving.iter().map(|&at| now.weights[at]));
            room[0] -= (room[0] / BASELINE_FALL).max(self.least_baseline()).min(room[0]);
            let (step, is_exact) = Quadratic { information, slopes: &slopes, room: &room }
                .solve(self.context.level(), damping);
            let promise: f64 = step.iter().zip(&slopes).map(|(step, slope)| step * slope).sum();
            if is_exact && damping <= SLIGHT_DAMPING && promise < tolerance {
                return Ok(Solution { converged: true, ..now });
            }
            let mut better = None;
            for length in
                (0..10).map(|cuts| 0.4f64.powi(cuts)).filter(|_| promise > 0.0 || is_exact)
            {
                let mut weights = now.weights.clone();
                moving
                    .iter()
                    .zip(&step)
                    .for_each(|(&at, step)| weights[at] = (weights[at] + length * step).max(0.0));
                let (next, rounding) =
                    (self.at(weights)?, 1e-14 * (now.value.abs() + self.rows as f64));
                if next.value >= now.value + 0.01 * length * promise - rounding {
                    better = Some(next);
                    break;
                }
            }
            damping = if better.is_some() && (is_exact || promise >= tolerance) {
                (damping / 10.0).max(LEAST_DAMPING)
            } else {
                damping * 100.0
            };
            now = better.unwrap_or(now);
        }
        Ok(now)
    }
}

/// Maximises `slopes · step - step · information · step / 2`, where no entry falls by more than its room.
struct Quadratic<'a> {
    information: Vec<f64>,
    slopes: &'a [f64],
    room: &'a [f64],
}

impl Quadratic<'_> {
    /// By block pivoting. Returns the step, and whether it is the very best.
    fn solve(mut self, level: Level, damping: f64) -> (Vec<f64>, bool) {
        let size = self.slopes.len();
        (0..size).for_each(|at| self.information[at * size + at] *= 1.0 + damping);
        let row = |at: usize| &self.information[at * size..][..size];
        let left = |at: usize, step: &[f64]| {
            self.slopes[at] - ndarray::aview1(row(at)).dot(&ndarray::aview1(step))
        };
        // An entry that even its own parabola takes past its bound starts there.
        let mut is_free =
            Vec::from_iter((0..size).map(|at| self.slopes[at] + row(at)[at] * self.room[at] > 0.0));
        for round in 0.. {
            let free = Vec::from_iter((0..size).filter(|&at| is_free[at]));
            let mut step =
                Vec::from_iter((0..size).map(|at| if is_free[at] { 0.0 } else { -self.room[at] }));
            let factor = Cholesky::new(level, free.len(), |a, b| row(free[a])[free[b]]);
            let solved = factor.solve(free.iter().map(|&at| left(at, &step)).collect());
            free.iter().zip(solved).for_each(|(&at, value)| step[at] = value);
            let (mut changed, mut is_exact) = (false, true);
            for at in 0..size {
                let is_wrong = if is_free[at] {
                    step[at] < -self.room[at]
                } else {
                    left(at, &step) > 1e-7 * row(at)[at].sqrt()
                };
                is_exact &= !is_wrong;
                if is_wrong && (is_free[at] || round < EXCHANGES) {
                    (is_free[at], changed) = (!is_free[at], true);
                }
            }
            if !changed {
                return (step, is_exact);
            }
        }
        unreachable!("after the exchanges, each round sets a bound")
    }
}
