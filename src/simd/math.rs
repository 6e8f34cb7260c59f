//! Elementary functions on sixteen `f32` at once. The tests hold each to its stated error.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, TAU};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

/// The lanes of a [`Vector`].
pub const LANES: usize = 16;

/// The vector of the networks. It has one width at every level, so sums keep one order.
pub type Vector<S> = f32x16<S>;

/// The first [`LANES`] values.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32]) -> Vector<S> {
    Vector::from_slice(simd, &values[..LANES])
}

/// Overwrites the first [`LANES`] values.
#[inline(always)]
pub fn store<S: Simd>(vector: Vector<S>, values: &mut [f32]) {
    vector.store_slice(&mut values[..LANES]);
}

/// Adds to the first [`LANES`] values.
#[inline(always)]
pub fn add_to<S: Simd>(vector: Vector<S>, values: &mut [f32]) {
    store(load(vector.simd, values) + vector, values);
}

/// Coefficients are listed from the highest power down.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: Vector<S>, coefficients: [f32; N]) -> Vector<S> {
    let mut sum = Vector::splat(x.simd, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// Adding this rounds a small number to an integer, which then stands in the lowest bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// `exp` of `x` cut to ±60, with a relative error under 4e-7.
#[inline(always)]
pub fn exp<S: Simd>(x: Vector<S>) -> Vector<S> {
    const LN_2_HIGH: f32 = 355.0 / 512.0;
    const LN_2_LOW: f32 = (std::f64::consts::LN_2 - LN_2_HIGH as f64) as f32;
    let x = x.max(-60.0).min(60.0);
    let shifted = x.mul_add(LOG2_E, ROUNDER);
    let octaves = shifted - ROUNDER;
    let rest = octaves.mul_add(-LN_2_LOW, octaves.mul_add(-LN_2_HIGH, x));
    let series = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    (polynomial(rest, series).bitcast::<i32x16<S>>() + (shifted.bitcast::<i32x16<S>>() << 23))
        .bitcast()
}

/// `ln` of a positive, normal `x`, with a relative error under 4e-7.
#[inline(always)]
pub fn ln<S: Simd>(x: Vector<S>) -> Vector<S> {
    let bits = x.bitcast::<i32x16<S>>();
    let octaves = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa: Vector<S> = (bits - (octaves << 23)).bitcast();
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let series = polynomial(ratio * ratio, [2.0 / 9.0, 2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0]);
    octaves.to_float::<Vector<S>>().mul_add(LN_2, ratio * series)
}

/// The logistic function, with an absolute error under 2e-7.
#[inline(always)]
pub fn sigmoid<S: Simd>(x: Vector<S>) -> Vector<S> {
    (exp(-x) + 1.0).recip()
}

/// `tanh`, with an absolute error under 4e-7.
#[inline(always)]
pub fn tanh<S: Simd>(x: Vector<S>) -> Vector<S> {
    (exp(x + x) + 1.0).recip().mul_add(-2.0, 1.0)
}

/// `sin(2π turns)` for `|turns|` under 2²², with an absolute error under 4e-7.
#[inline(always)]
pub fn sin_turns<S: Simd>(turns: Vector<S>) -> Vector<S> {
    let near = turns - ((turns + ROUNDER) - ROUNDER);
    let angle = near.abs().min(-near.abs() + 0.5).copysign(near) * TAU;
    let series =
        [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    angle * polynomial(angle * angle, series)
}

/// The exact GELU, `x Φ(x)`, and its slope, with absolute errors under 1e-6 for `|x|` under 8.
///
/// Φ is formula 26.2.17 of Abramowitz and Stegun.
#[inline(always)]
pub fn gelu<S: Simd>(x: Vector<S>) -> (Vector<S>, Vector<S>) {
    let density = exp((x * x).mul_add(-0.5, -0.918_938_5));
    let t = x.abs().mul_add(0.231_641_9, 1.0).recip();
    let series = [1.330_274_5, -1.821_255_9, 1.781_477_9, -0.356_563_78, 0.319_381_53];
    let tail = density * t * polynomial(t, series);
    let below = x.simd_lt(0.0).select(tail, -tail + 1.0);
    (x * below, x.mul_add(density, below))
}

/// The running sum over the lanes.
#[inline(always)]
pub fn running_sum<S: Simd>(x: Vector<S>) -> Vector<S> {
    let zero = Vector::splat(x.simd, 0.0);
    let x = x + zero.slide::<15>(x);
    let x = x + zero.slide::<14>(x);
    let x = x + zero.slide::<12>(x);
    x + zero.slide::<8>(x)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dispatch;

    /// The worst error of `$vector` against `$exact` on a grid, at every level.
    macro_rules! worst {
        ($from:expr, $to:expr, $x:ident => $vector:expr, $exact:expr, $scale:expr) => {{
            let mut worst = 0f64;
            for level in crate::simd::levels() {
                for step in 0..=5000 {
                    let input = $from + ($to - $from) * step as f32 / 5000.0;
                    let found = dispatch!(level, simd => {
                        let $x = Vector::splat(simd, input);
                        $vector[3]
                    });
                    let exact: f64 = $exact(f64::from(input));
                    worst = worst.max((f64::from(found) - exact).abs() / $scale(exact));
                }
            }
            worst
        }};
    }

    fn relative(exact: f64) -> f64 {
        exact.abs().max(1e-300)
    }

    fn absolute(_: f64) -> f64 {
        1.0
    }

    fn density(x: f64) -> f64 {
        (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt()
    }

    /// The normal distribution function by its everywhere convergent series.
    fn normal(x: f64) -> f64 {
        let terms = (1..300).scan(x, |term, k| {
            let this = *term;
            *term *= x * x / f64::from(2 * k + 1);
            Some(this)
        });
        0.5 + density(x) * terms.sum::<f64>()
    }

    #[test]
    fn functions_keep_their_stated_errors() {
        let sine = |x: f64| (x * std::f64::consts::TAU).sin();
        let logistic = |x: f64| 1.0 / (1.0 + (-x).exp());
        assert!(worst!(-60.0, 60.0, x => exp(x), f64::exp, relative) < 4e-7);
        assert!(worst!(0.5, 2.0, x => ln(x), f64::ln, relative) < 4e-7);
        assert!(worst!(1e-20, 1e-3, x => ln(x), f64::ln, relative) < 4e-7);
        assert!(worst!(-99.0, 99.0, x => sigmoid(x), logistic, absolute) < 2e-7);
        assert!(worst!(-40.0, 40.0, x => tanh(x), f64::tanh, absolute) < 4e-7);
        assert!(worst!(-9.3, 9.1, x => sin_turns(x), sine, absolute) < 4e-7);
        assert!(worst!(-8.0, 8.0, x => gelu(x).0, |x| x * normal(x), absolute) < 1e-6);
        assert!(worst!(-8.0, 8.0, x => gelu(x).1, |x| normal(x) + x * density(x), absolute) < 1e-6);
    }

    #[test]
    fn running_sum_gives_triangular_numbers() {
        for level in crate::simd::levels() {
            let sums = dispatch!(level, simd => *running_sum(Vector::from_fn(simd, |i| i as f32)));
            assert_eq!(sums, std::array::from_fn(|i| (i * (i + 1) / 2) as f32));
        }
    }
}
