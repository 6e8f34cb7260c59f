//! Elementary functions and sums on eight `f64` at once. Sums keep one order at every level.

use std::f64::consts::{LN_2, LOG2_E};

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, i64x8};
use fearless_simd_macros::simd;

/// The lanes of a [`Wide`].
pub const LANES: usize = 8;

/// `exp(-x)` counts as 0 from here on, just before it would lose precision.
pub const FADED: f64 = 708.0;

pub type Wide<S> = f64x8<S>;

/// The numbers of a [`Wide`], in memory.
pub type Lanes = [f64; LANES];

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &Lanes) -> Wide<S> {
    Wide::from_slice(simd, values)
}

/// 1 in the first `len` lanes, and 0 in the rest.
#[inline(always)]
pub fn used<S: Simd>(simd: S, len: usize) -> Wide<S> {
    (Wide::from_fn(simd, |lane| -(lane as f64)) + len as f64).max(0.0).min(1.0)
}

/// `exp(-x)` for `x` of 0 or more, with a relative error under 5e-16.
#[inline(always)]
fn fade_lanes<S: Simd>(x: Wide<S>) -> Wide<S> {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    // The high part has 32 bits, so that its product with the octaves is exact.
    const LN_2_HIGH: f64 = f64::from_bits(LN_2.to_bits() >> 21 << 21);
    const LN_2_LOW: f64 = LN_2 - LN_2_HIGH + 2.319_046_813_846_299_6e-17;
    const SERIES: [f64; 14] = {
        let (mut series, mut power) = ([1.0; 14], 1);
        while power < series.len() {
            series[power] = series[power - 1] / power as f64;
            power += 1;
        }
        series
    };
    let cut = -x.min(FADED);
    let shifted = cut.mul_add(LOG2_E, ROUNDER);
    let octaves = shifted - ROUNDER;
    let rest = octaves.mul_add(-LN_2_LOW, octaves.mul_add(-LN_2_HIGH, cut));
    let mut sum = Wide::splat(x.simd, SERIES[13]);
    for power in (0..13).rev() {
        sum = sum.mul_add(rest, SERIES[power]);
    }
    let value: Wide<S> =
        (sum.bitcast::<i64x8<S>>() + (shifted.bitcast::<i64x8<S>>() << 52)).bitcast();
    x.simd_lt(FADED).select(value, Wide::splat(x.simd, 0.0))
}

/// Makes `faded` the `exp(-x)` of each of `ages`.
#[simd]
pub fn fade<S: Simd>(simd: S, ages: &[f64], faded: &mut Vec<f64>) {
    faded.resize(ages.len().next_multiple_of(LANES), 0.0);
    let ((whole, rest), homes) = (ages.as_chunks(), faded.as_chunks_mut::<LANES>().0);
    for (ages, home) in whole.iter().zip(&mut *homes) {
        fade_lanes(load(simd, ages)).store_slice(home);
    }
    if let Some(home) = homes.get_mut(whole.len()) {
        home[..rest.len()].copy_from_slice(rest);
        fade_lanes(load(simd, home)).store_slice(home);
    }
    faded.truncate(ages.len());
}

/// The dot product of two slices of one length.
#[inline(always)]
pub fn dot<S: Simd>(simd: S, left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks(), right.as_chunks());
    let mut total = left_rest.iter().zip(right_rest).fold(0.0, |total, (a, b)| total + a * b);
    if !left.is_empty() {
        let mut sum = Wide::splat(simd, 0.0);
        for (left, right) in left.iter().zip(right) {
            sum = load(simd, left).mul_add(load(simd, right), sum);
        }
        total += sum.reduce_sum();
    }
    total
}

/// A sum of logarithms, kept as a product of mantissas and a sum of exponents.
pub struct LogSum<S: Simd> {
    product: Wide<S>,
    octaves: i64x8<S>,
    least: Wide<S>,
}

impl<S: Simd> LogSum<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let one = Wide::splat(simd, 1.0);
        Self { product: one, octaves: i64x8::splat(simd, 0), least: one }
    }

    /// Adds the logarithms of numbers that are not negative.
    #[inline(always)]
    pub fn add(&mut self, values: Wide<S>) {
        let bits = (self.product * values).bitcast::<i64x8<S>>();
        let octaves = (bits >> 52) - 1023;
        self.product = (bits - (octaves << 52)).bitcast();
        self.octaves += octaves;
        self.least = self.least.min(values);
    }

    #[inline(always)]
    pub fn total(&self) -> f64 {
        if self.least.reduce_min() < f64::MIN_POSITIVE {
            return f64::NEG_INFINITY;
        }
        self.product.as_slice().iter().product::<f64>().ln()
            + self.octaves.as_slice().iter().sum::<i64>() as f64 * LN_2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dispatch;

    #[test]
    fn fade_and_log_sums_agree_with_the_standard_library() {
        let ages: Vec<f64> =
            (0..20_003).map(|step| (f64::from(step) / 20_003.0).powi(3) * FADED).collect();
        for level in crate::simd::levels() {
            let mut faded = Vec::new();
            dispatch!(level, simd => fade(simd, &ages, &mut faded));
            assert_eq!(faded.len(), ages.len());
            assert!(
                ages.iter()
                    .zip(&faded)
                    .all(|(age, found)| (found / (-age).exp() - 1.0).abs() < 5e-16)
            );
            let total = dispatch!(level, simd => {
                let mut sum = LogSum::new(simd);
                faded.as_chunks().0.iter().for_each(|values| sum.add(load(simd, values)));
                sum.total()
            });
            assert!((total / ages[..20_000].iter().sum::<f64>() + 1.0).abs() < 1e-13);
            dispatch!(level, simd => fade(simd, &[FADED, f64::INFINITY], &mut faded));
            assert_eq!(faded, [0.0; 2]);
        }
    }
}
