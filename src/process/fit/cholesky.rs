//! Small symmetric systems.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::dispatch;
use crate::simd::Level;
use crate::simd::wide::dot;

/// A pivot under this share of its diagonal entry is rounding.
const DEPENDENT: f64 = 1e-13;

/// The Cholesky factor of a positive semi-definite matrix. A variable that depends on those before
/// it is left out, and is 0 in every solution.
pub struct Cholesky {
    level: Level,
    /// Row by row, without the diagonal.
    lower: Vec<f64>,
    /// One over each diagonal entry; 0 for a variable that is left out.
    inverse_pivots: Vec<f64>,
}

fn row(index: usize) -> std::ops::Range<usize> {
    let start = index * index.saturating_sub(1) / 2;
    start..start + index
}

impl Cholesky {
    /// `entry(row, column)` is asked for the lower triangle.
    pub fn new(level: Level, size: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        let lower = (0..size).flat_map(|row| (0..row).map(move |column| (row, column)));
        let mut factor = Self {
            level,
            lower: lower.map(|(row, column)| entry(row, column)).collect(),
            inverse_pivots: (0..size).map(|at| entry(at, at)).collect(),
        };
        dispatch!(level, simd => factor.factorise(simd));
        factor
    }

    /// By columns, so that the dot products of one step do not wait for each other.
    #[simd]
    fn factorise<S: Simd>(&mut self, simd: S) {
        for column in 0..self.inverse_pivots.len() {
            let (done, rest) = self.lower.split_at_mut(row(column).end);
            let (own, diagonal) = (&done[row(column)], self.inverse_pivots[column]);
            let pivot = diagonal - dot(simd, own, own);
            let inverse = if pivot > DEPENDENT * diagonal { pivot.sqrt().recip() } else { 0.0 };
            for below in column + 1..self.inverse_pivots.len() {
                let other = &mut rest[row(below).start - done.len()..][..=column];
                other[column] = (other[column] - dot(simd, &other[..column], own)) * inverse;
            }
            self.inverse_pivots[column] = inverse;
        }
    }

    /// Solves with the lower factor, for a vector that is 0 before `first`.
    #[simd]
    fn forward<S: Simd>(&self, simd: S, first: usize, vector: &mut [f64]) {
        for at in first..vector.len() {
            vector[at] = (vector[at]
                - dot(simd, &self.lower[row(at)][first..], &vector[first..at]))
                * self.inverse_pivots[at];
        }
    }

    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        dispatch!(self.level, simd => self.forward(simd, 0, &mut vector));
        for at in (0..vector.len()).rev() {
            let value = vector[at] * self.inverse_pivots[at];
            vector
                .iter_mut()
                .zip(&self.lower[row(at)])
                .for_each(|(other, entry)| *other -= value * entry);
            vector[at] = value;
        }
        vector
    }

    /// The diagonal of the inverse; NaN for a variable that is left out.
    pub fn variances(&self) -> Vec<f64> {
        let variance = |at: usize| {
            let mut unit = vec![0.0; self.inverse_pivots.len()];
            unit[at] = 1.0;
            dispatch!(self.level, simd => self.forward(simd, at, &mut unit));
            if unit[at] > 0.0 {
                unit[at..].iter().map(|value| value * value).sum()
            } else {
                f64::NAN
            }
        };
        (0..self.inverse_pivots.len()).map(variance).collect()
    }
}
