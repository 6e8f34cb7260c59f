//! The spectral radius of a branching matrix, which has no negative entry.

use crate::Error;

const PRECISION: f64 = 1e-10;
const POWER_STEPS: usize = 200;

/// Whether each event has a finite mean number of descendants.
pub(super) fn is_stable(branching: &[f64], dimension: usize) -> bool {
    let (low, high) = bracket(branching, dimension, 1.0);
    high < 1.0 || (low < 1.0 && is_below(branching, dimension, 1.0))
}

pub(super) fn explosive(radius: f64) -> Error {
    Error::Invalid(format!(
        "the process is explosive: the spectral radius of branching is {radius:.4}, and must be below 1"
    ))
}

/// The largest modulus of an eigenvalue.
pub(super) fn spectral_radius(matrix: &[f64], dimension: usize) -> f64 {
    let (mut low, mut high) = bracket(matrix, dimension, 0.0);
    while high - low > PRECISION * high.max(1.0) {
        let middle = low.midpoint(high);
        if is_below(matrix, dimension, middle) { high = middle } else { low = middle }
    }
    if low == 0.0 { 0.0 } else { low.midpoint(high) }
}

/// The Collatz-Wielandt bounds, tightened by power steps until they meet or fall under `enough`.
fn bracket(matrix: &[f64], dimension: usize, enough: f64) -> (f64, f64) {
    let mut vector = vec![1.0; dimension];
    let (mut low, mut high) = (0f64, f64::MAX);
    for _ in 0..POWER_STEPS {
        let rows = matrix.chunks_exact(dimension);
        let image: Vec<f64> =
            rows.map(|row| row.iter().zip(&vector).map(|(a, x)| a * x).sum()).collect();
        let ratios = image.iter().zip(&vector).map(|(y, x)| y / x);
        low = low.max(ratios.clone().fold(f64::MAX, f64::min));
        high = high.min(ratios.fold(0.0, f64::max));
        if high < enough || high - low <= PRECISION * high {
            break;
        }
        // Averaging with the old vector keeps it positive, and damps a periodic matrix.
        vector.iter_mut().zip(image).for_each(|(x, y)| *x = x.midpoint(y / high));
    }
    (low, high)
}

/// The radius is below `bound` exactly if elimination on `bound I - matrix` meets only positive pivots.
fn is_below(matrix: &[f64], dimension: usize, bound: f64) -> bool {
    let mut rest = matrix.to_vec();
    for step in 0..dimension {
        let (row, below) = rest[step * dimension..].split_at_mut(dimension);
        let pivot = bound - row[step];
        if pivot.is_nan() || pivot <= 0.0 {
            return false;
        }
        for other in below.chunks_exact_mut(dimension).filter(|other| other[step] != 0.0) {
            let factor = other[step] / pivot;
            other[step..]
                .iter_mut()
                .zip(&row[step..])
                .for_each(|(entry, own)| *entry += factor * own);
        }
    }
    true
}
