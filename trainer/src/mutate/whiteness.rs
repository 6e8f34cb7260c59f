//! The mean squared distance of the innovations' spectrum from the identity. By Parseval's theorem
//! it is a sum over their lagged covariances, so it needs no Fourier transform.

use cadlag::model::layers::{Rows, correlate};
use cadlag::simd::math::{LANES, add_to, load};
use fearless_simd::Simd;

const LAGS: usize = 8;

/// Returns the distance, and writes `factor` times its gradient. A row is `[step, window]`.
#[inline(always)]
pub fn loss<S: Simd>(simd: S, innovations: Rows, factor: f32, pulls: &mut [f32]) -> f32 {
    let Rows { values, count: size, step: width } = innovations;
    let lags = LAGS.min(width / LANES / 2);
    let (first, len, mut distance) = (lags * LANES, width - lags * LANES, 0.0);
    pulls.fill(0.0);
    for lag in 0..=lags {
        let (mut sums, earlier) = (vec![0.0; size * size], first - lag * LANES);
        let (now, before) =
            (Rows::new(&values[first..], size, width), Rows::new(&values[earlier..], size, width));
        correlate(simd, now, before, len, (&mut sums, size));
        for (pair, sum) in sums.into_iter().enumerate() {
            let (now, before) = (pair / size * width + first, pair % size * width + earlier);
            let (excess, sides) =
                (sum / len as f32 - f32::from(now == before), if lag == 0 { 1.0 } else { 2.0 });
            distance += sides * excess * excess;
            let slope = 2.0 * sides * excess * factor / len as f32;
            for at in (0..len).step_by(LANES) {
                add_to(load(simd, &values[before + at..]) * slope, &mut pulls[now + at..]);
                add_to(load(simd, &values[now + at..]) * slope, &mut pulls[before + at..]);
            }
        }
    }
    distance
}
