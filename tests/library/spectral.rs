use cadlag::events::Paths;
use cadlag::spectral::{self, Complex64, Conditions, Var};
use cadlag::{Context, random};
use ndarray::{Array2, Array3, Dimension, array};
use rand::RngExt;
use rand_distr::Exp1;

use crate::support::{assert_close, assert_fails, contexts};

const KERNEL: [f64; 4] = [0.5, 0.0, 0.3, 0.2];
const STEPS: usize = 60_000;

/// `KERNEL` at lag 1, under skewed innovations of mean 1 and √2, and of variance 1 and 2.
fn series() -> Vec<f64> {
    let (stream, mut last) = (&mut random::stream(3, 0), [2.0, 2.5]);
    let mut draw = |scale: f64| scale * stream.sample::<f64, _>(Exp1);
    Vec::from_iter((0..STEPS).flat_map(|_| {
        last = [0.5 * last[0] + draw(1.0), 0.3 * last[0] + 0.2 * last[1] + draw(2f64.sqrt())];
        last
    }))
}

/// The spectrum of that process, from its transfer function.
fn exact_spectra(bins: usize) -> Vec<Complex64> {
    Vec::from_iter((0..bins).flat_map(|bin| {
        let turn = Complex64::cis(-std::f64::consts::TAU * bin as f64 / bins as f64);
        let (a, d) = ((1.0 - 0.5 * turn).inv(), (1.0 - 0.2 * turn).inv());
        let c = 0.3 * turn * a * d;
        [a * a.conj(), a * c.conj(), c * a.conj(), c * c.conj() + 2.0 * d * d.conj()]
    }))
}

fn flat<'a>(values: impl IntoIterator<Item = &'a f64>) -> Vec<f64> {
    values.into_iter().copied().collect()
}

#[test]
fn least_squares_recovers_an_autoregression_on_any_threads() {
    let points = series();
    let paths = Paths::new(&points, 2, &[0, 100, STEPS]).unwrap();
    let var = Var::fit(&Context::default(), paths, 2).unwrap();
    assert_close(&flat(&var.kernel), &[KERNEL, [0.0; 4]].concat(), 0.02, "kernel");
    assert_close(&flat(&var.covariance), &[1.0, 0.0, 0.0, 2.0], 0.03, "covariance");
    assert_close(&flat(&var.intercept), &[1.0, 2f64.sqrt()], 0.04, "intercept");
    assert_eq!(var, Var::fit(&Context::new(3).unwrap(), paths, 2).unwrap());
}

#[test]
fn no_lag_spans_two_trials() {
    let points = [1.0, 2.0, 4.0, 8.0, -50.0, -100.0, 3.0, 6.0];
    let var =
        Var::fit(&Context::default(), Paths::new(&points, 1, &[0, 4, 6, 8]).unwrap(), 1).unwrap();
    assert_close(&[var.kernel[[0, 0, 0]], var.intercept[0]], &[2.0, 0.0], 1e-8, "doubling");
}

#[test]
fn cumulants_match_those_of_a_coin_along_a_line() {
    // A coin with the chance 1/4 has the cumulants 3/16, 3/32 and -3/128.
    let samples =
        Vec::from_iter([0.0, 0.0, 0.0, 1.0].into_iter().flat_map(|coin| [coin + 5.0, -2.0 * coin]));
    for (order, own) in [(2, 3.0 / 16.0), (3, 3.0 / 32.0), (4, -3.0 / 128.0)] {
        let tensor = spectral::cumulants(&Context::default(), &samples, 2, order).unwrap();
        let expected =
            Vec::from_iter((0..1u32 << order).map(|at| own * (-2f64).powi(at.count_ones() as i32)));
        assert_close(&flat(&tensor), &expected, 1e-13, "cumulant");
    }
}

/// Skewed noise whose channels have their own means, and those frames less the means.
fn noise(frames: usize, channels: usize) -> (Vec<f64>, Array2<f64>) {
    let stream = &mut random::stream(4, 0);
    let all = Array2::from_shape_fn((frames, channels), |(_, channel)| {
        channel as f64 + stream.sample::<f64, _>(Exp1)
    });
    (flat(&all), &all - all.mean_axis(ndarray::Axis(0)).unwrap())
}

#[test]
fn cumulants_match_their_definition_at_each_level() {
    let (samples, centred) = noise(2500, 5);
    let moment = |channels: &[usize]| {
        let products =
            centred.outer_iter().map(|frame| channels.iter().map(|&at| frame[at]).product::<f64>());
        products.sum::<f64>() / 2500.0
    };
    for order in 2..=4 {
        let expected = ndarray::ArrayD::from_shape_fn(vec![5; order], |at| match *at.slice() {
            [a, b, c, d] => {
                let pairings = [[a, b, c, d], [a, c, b, d], [a, d, b, c]];
                let gaussian = pairings.map(|own| moment(&own[..2]) * moment(&own[2..]));
                moment(&[a, b, c, d]) - gaussian.iter().sum::<f64>()
            }
            ref channels => moment(channels),
        });
        for context in contexts() {
            let found = spectral::cumulants(&context, &samples, 5, order).unwrap();
            assert_close(&flat(&found), &flat(&expected), 1e-12, "cumulant");
        }
    }
}

#[test]
fn the_errors_of_an_autoregression_are_orthogonal_to_their_past() {
    let ((points, _), lags) = (noise(3000, 3), 4);
    let offsets = [0, 2, 7, 7, 13, 2400, 3000];
    for context in contexts() {
        let var = Var::fit(&context, Paths::new(&points, 3, &offsets).unwrap(), lags).unwrap();
        let frame = |at: usize| ndarray::aview1(&points[3 * at..][..3]);
        let nows = Vec::from_iter(offsets.windows(2).flat_map(|ends| ends[0] + lags..ends[1]));
        let errors = Vec::from_iter(nows.iter().map(|&now| {
            let taps = var.kernel.outer_iter().zip(1..);
            taps.fold(&frame(now) - &var.intercept, |rest, (own, lag)| {
                rest - own.dot(&frame(now - lag))
            })
        }));
        let mean = |term: &dyn Fn(usize) -> f64| {
            (0..nows.len()).map(term).sum::<f64>() / nows.len() as f64
        };
        for (a, b) in ndarray::indices((3, 3)) {
            let past = (1..=lags).map(|lag| mean(&|at| errors[at][a] * frame(nows[at] - lag)[b]));
            assert!(past.chain([mean(&|at| errors[at][a])]).all(|own| own.abs() < 1e-9));
            let covariance = mean(&|at| errors[at][a] * errors[at][b]);
            assert_close(&[var.covariance[[a, b]]], &[covariance], 1e-9, "covariance");
        }
    }
}

#[test]
fn a_channel_that_moves_only_in_its_first_frame_can_be_fitted() {
    let mut points = noise(400_000, 2).0;
    points.iter_mut().step_by(2).for_each(|own| *own = 0.0);
    points[0] = 1e3;
    let var = Var::fit(&Context::default(), Paths::new(&points, 2, &[0, 400_000]).unwrap(), 3);
    assert!(var.unwrap().kernel.iter().all(|tap| tap.is_finite()));
}

/// The segments' halves are 1, a power of two, products of small primes, and primes on either side of
/// the change of algorithm.
#[test]
fn welch_matches_its_definition_at_any_segment_and_level() {
    use std::f64::consts::{PI, TAU};
    let (points, centred) = noise(1500, 3);
    for segment in [2, 64, 90, 154, 262, 274] {
        let window = |at: usize| (PI * at as f64 / segment as f64).sin().powi(2);
        let starts =
            [(0, 300), (300, 1500)].map(|(from, to)| (from..=to - segment).step_by(segment / 2));
        let starts = Vec::from_iter(starts.into_iter().flatten());
        let waves = Array3::from_shape_fn((segment, 3, starts.len()), |(bin, channel, run)| {
            let turn =
                |at: usize| Complex64::cis(-TAU * (bin * at % segment) as f64 / segment as f64);
            (0..segment)
                .map(|at| turn(at) * window(at) * centred[[starts[run] + at, channel]])
                .sum::<Complex64>()
        });
        let scale = starts.len() as f64 * (0..segment).map(|at| window(at).powi(2)).sum::<f64>();
        for context in contexts() {
            let series = Paths::new(&points, 3, &[0, 300, 1500]).unwrap();
            for ((bin, a, b), found) in
                spectral::welch(&context, series, segment).unwrap().indexed_iter()
            {
                let products =
                    (0..starts.len()).map(|run| waves[[bin, a, run]] * waves[[bin, b, run]].conj());
                assert!(
                    (found - products.sum::<Complex64>() / scale).norm() < 1e-12,
                    "segment {segment}"
                );
            }
        }
    }
    for (context, bins) in contexts().flat_map(|own| [(own.alone(), 90), (own, 274)]) {
        let kernel = spectral::wilson(&context, &exact_spectra(bins), 2).unwrap().kernel;
        assert_close(&flat(&kernel)[..8], &[KERNEL, [0.0; 4]].concat(), 1e-8, "kernel");
    }
}

#[test]
fn joint_diagonalisation_finds_the_common_axes() {
    let axes = array![[2.0, -2.0, 1.0], [1.0, 2.0, 2.0], [2.0, 1.0, -2.0]] / 3.0;
    // Neither slice alone tells all three axes apart.
    let slice = |values| axes.dot(&Array2::from_diag(&values)).dot(&axes.t());
    let slices = flat(slice(array![1.0, 1.0, 3.0]).iter().chain(&slice(array![0.0, 2.0, 2.0])));
    let found = spectral::joint_diagonalise(&Context::default(), &slices, 3).unwrap();
    let overlaps = found.t().dot(&axes).abs();
    assert_eq!(overlaps.iter().filter(|&&own| own > 1.0 - 1e-12).count(), 3, "{overlaps}");
}

#[test]
fn the_linear_route_undoes_a_mixing_in_any_units() {
    let mixing = array![[1e4, 7e3], [-4e-3, 1e-2]];
    let latents = Array2::from_shape_vec((STEPS, 2), series()).unwrap();
    let points = flat(&latents.dot(&mixing.t()));
    let found = spectral::unmix(
        &Context::default(),
        Paths::new(&points, 2, &[0, STEPS]).unwrap(),
        1,
        Conditions::default(),
    )
    .unwrap();
    let spread = latents.std_axis(ndarray::Axis(0), 0.0);
    let whole = found.matrix.dot(&mixing).abs() * &spread;
    let order = if whole[[0, 0]] > 0.5 { [0, 1] } else { [1, 0] };
    assert_close(
        &flat(&whole.select(ndarray::Axis(0), &order)),
        &[1.0, 0.0, 0.0, 1.0],
        0.03,
        "unmixing",
    );
    let kernel = [(0, 0), (0, 1), (1, 0), (1, 1)]
        .map(|(a, b)| found.kernel[[0, order[a], order[b]]].abs() * spread[a] / spread[b]);
    assert_close(&kernel, &KERNEL, 0.03, "kernel");
}

#[test]
fn welch_estimates_the_spectrum_and_wilson_factorises_it() {
    let (context, exact) = (&Context::default(), exact_spectra(64));
    assert!((exact[16 * 4 + 1] - Complex64::new(-3.0, 15.0) / 65.0).norm() < 1e-14);
    let var = spectral::wilson(context, &exact, 2).unwrap();
    assert_close(&flat(&var.kernel), &[&KERNEL[..], &[0.0; 31 * 4]].concat(), 1e-8, "kernel");
    assert_close(&flat(&var.covariance), &[1.0, 0.0, 0.0, 2.0], 1e-8, "covariance");

    let points = series();
    let spectra =
        spectral::welch(context, Paths::new(&points, 2, &[0, STEPS]).unwrap(), 64).unwrap();
    assert!(
        spectra
            .iter()
            .zip(&exact)
            .all(|(found, exact)| (found - exact).norm() < 0.15 * exact.norm().max(1.0))
    );
    let var = spectral::wilson(context, spectra.as_slice().unwrap(), 2).unwrap();
    assert_close(&flat(var.kernel.iter().take(4)), &KERNEL, 0.03, "estimated kernel");
}

#[test]
fn bad_series_are_refused_by_name() {
    let (context, mut points) = (&Context::default(), series());
    let short = Paths::new(&points[..16], 2, &[0, 8]).unwrap();
    assert_fails(Var::fit(context, short, 3), "too few steps");
    assert_fails(Var::fit(context, short, usize::MAX), "past the limit");
    assert_fails(spectral::welch(context, short, 16), "too few steps");
    assert_fails(spectral::welch(context, short, 3), "even");
    let one_segment = spectral::welch(context, short, 8).unwrap();
    assert_fails(
        spectral::wilson(context, one_segment.as_slice().unwrap(), 2),
        "not positive definite",
    );
    assert_fails(spectral::wilson(context, &exact_spectra(64)[..32 * 4], 2), "give all bins");
    let twins = Vec::from_iter(points.iter().flat_map(|&value| [value, 2.0 * value]));
    assert_fails(
        spectral::unmix(
            context,
            Paths::new(&twins, 2, &[0, 2 * STEPS]).unwrap(),
            1,
            Conditions::default(),
        ),
        "rank",
    );
    points[7] = f64::NAN;
    assert_fails(spectral::cumulants(context, &points, 2, 3), "frame 3, channel 1");
}
