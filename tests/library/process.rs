use cadlag::events::Sequence;
use cadlag::process::{Inar, Process};
use cadlag::{Context, Events};

use crate::process_reference::processes;
use crate::support::*;

fn simulate(process: &Process, horizon: f64, count: usize) -> Events {
    process.simulate(&Context::default(), horizon, 0, 0, count).unwrap()
}

#[test]
fn hawkes_counts_have_the_closed_form_mean() {
    let (baseline, branching, decay, horizon, count) = (0.5, 0.6, 2.0, 5.0, 40_000);
    let process = Process::hawkes_exponential(&[baseline], &[branching], &[decay]).unwrap();
    let (mean, variance) =
        mean_and_variance(simulate(&process, horizon, count).lengths().map(|len| len as f64));
    let relaxation: f64 = decay * (1.0 - branching);
    let expected = baseline / (1.0 - branching)
        * (horizon - branching * (1.0 - (-relaxation * horizon).exp()) / relaxation);
    assert!(
        (mean - expected).abs() < 4.0 * (variance / count as f64).sqrt(),
        "{mean} for {expected}"
    );
}

/// The counts of one mark, or of all, have this mean and variance, within four standard errors.
#[track_caller]
fn assert_counts(events: &Events, mark: Option<i32>, mean: f64, variance: f64) {
    let count = |own: Sequence| {
        (0..own.times.len()).filter(|&at| mark.is_none_or(|mark| own.mark(at) == mark)).count()
    };
    let (found, size) =
        (mean_and_variance(events.iter().map(|own| count(own) as f64)), events.count() as f64);
    assert!((found.0 - mean).abs() < 4.0 * (variance / size).sqrt(), "{found:?} for {mean}");
    assert!(
        (found.1 / variance - 1.0).abs() < 4.0 * (2.5 / size).sqrt(),
        "{found:?} for {variance}"
    );
}

fn process(text: &str) -> Process {
    Process::from_json(text).unwrap()
}

#[test]
fn long_counts_have_the_closed_form_mean_and_variance_under_each_kernel() {
    for kernel in [
        r#""branching": 0.5, "decay": 50"#,
        r#""branching": [[[0.2]], [[0.3]]], "decay": [50, 400]"#,
        r#""kernels": [{"shape": "power_law", "branching": 0.5, "scale": 0.02, "exponent": 4}]"#,
        r#""kernels": [{"shape": "rectangular", "branching": 0.5, "delay": 0.01, "width": 0.02}]"#,
    ] {
        let events =
            simulate(&process(&format!(r#"{{"baseline": 0.5, {kernel}}}"#)), 200.0, 10_000);
        assert_counts(&events, None, 100.0 / 0.5, 100.0 / 0.5f64.powi(3));
    }
    // Each event of mark 0 has 40 children of mark 1, which takes the sampler of large counts.
    let burst = process(r#"{"baseline": [1, 0], "branching": [[0, 0], [40, 0]], "decay": 1e4}"#);
    assert_counts(&simulate(&burst, 10.0, 4000), Some(1), 400.0, 10.0 * (40.0 + 1600.0));
}

#[test]
fn poisson_and_renewal_counts_have_the_closed_form_mean_and_variance() {
    let knots = r#""knots": [0, 2, 6], "baseline": [[3, 0], [1, 2], [0, 5]]"#;
    for (interpolate, means) in [(false, [10.0, 18.0]), (true, [6.0, 26.0])] {
        let events = simulate(
            &process(&format!(r#"{{{knots}, "interpolate": {interpolate}}}"#)),
            8.0,
            20_000,
        );
        (0..).zip(means).for_each(|(mark, mean)| assert_counts(&events, Some(mark), mean, mean));
    }
    for shape in [0.3, 4.0] {
        let events = simulate(
            &process(&format!(r#"{{"baseline": [1.5, 0.5], "gamma_shape": {shape}}}"#)),
            100.0,
            10_000,
        );
        assert_counts(&events, None, 200.0 + (1.0 / shape - 1.0) / 2.0, 200.0 / shape);
    }
    assert!(
        simulate(&process(r#"{"baseline": [0, 0], "branching": 0.2, "decay": 1}"#), 9.0, 3)
            .times()
            .is_empty()
    );
}

/// Each mark's residuals pass a KS test at the level 0.0003.
#[track_caller]
fn assert_rescales(process: &Process, events: &Events, name: &str) {
    let goodness = process.goodness(&Context::default(), events).unwrap();
    for (mark, ks) in (0..).zip(goodness.ks_by_mark) {
        let count = events.marks().unwrap().iter().filter(|&&own| own == mark).count() as f64;
        assert!(
            count > 5000.0 && ks.unwrap() * count.sqrt() < 2.1,
            "{name}, {mark}: {ks:?} of {count}"
        );
    }
}

#[test]
fn rescaled_times_are_exponential_for_every_kind() {
    for (name, process) in &processes() {
        assert_rescales(process, &simulate(process, 12.0, 2500), name);
    }
}

#[test]
fn a_continuation_goes_on_as_the_process_would() {
    let context = &Context::default();
    for (name, process) in &processes() {
        let (mut times, mut marks, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
        let histories = simulate(process, 4.0, 4000);
        for index in 0..histories.count() {
            let history = histories.select([index]).unwrap();
            let later = process.simulate_after(context, &history, 4.0, 1, index as u64, 1).unwrap();
            times.extend(
                history.times().iter().copied().chain(later.times().iter().map(|time| time + 4.0)),
            );
            marks.extend([history.marks(), later.marks()].into_iter().flatten().flatten());
            offsets.push(times.len());
        }
        assert_rescales(process, &Events::new(&times, Some(&marks), &offsets, 8.0).unwrap(), name);
    }
}

#[test]
fn a_renewal_process_remembers_how_long_it_has_waited() {
    // With shape 2 and rate 1, the mean of what is left of a gap of some age has a closed form.
    let renewal = process(r#"{"baseline": 0.5, "gamma_shape": 2}"#);
    for age in [0.5, 30.0] {
        let later = renewal.simulate_after(
            &Context::default(),
            &events(&[[1.0]], 1.0 + age),
            30.0,
            0,
            0,
            40_000,
        );
        let (mean, variance) = mean_and_variance(later.unwrap().iter().map(|own| own.times[0]));
        assert!((mean - (2.0 + age) / (1.0 + age)).abs() < 4.0 * (variance / 4e4).sqrt(), "{mean}");
    }
}

#[test]
fn the_ks_test_holds_its_level_and_rejects_a_wrong_process() {
    let (context, all) = (&Context::default(), processes());
    let p_value = |judged: usize, seed: u64| {
        let events = all[3].1.simulate(context, 5.0, seed, 0, 200).unwrap();
        all[judged].1.goodness(context, &events).unwrap().p_value
    };
    let rejected = (0..1000).filter(|&seed| p_value(3, seed) < 0.05).count();
    assert!((28..=72).contains(&rejected), "{rejected}");
    assert!(p_value(0, 0) < 1e-4);
}

#[test]
fn bins_are_half_open_and_keep_every_event() {
    let events =
        Events::new(&[0.0, 0.3, 0.3, 0.45, 0.1], Some(&[7, 2, 7, 7, 2]), &[0, 4, 5], 0.45).unwrap();
    let expected =
        [[[0, 1], [0, 0], [0, 0], [1, 1], [0, 1]], [[0, 0], [1, 0], [0, 0], [0, 0], [0, 0]]];
    assert_eq!(events.bin(0.1).unwrap(), ndarray::arr3(&expected));
    assert_fails(events.bin(0.0), "width");
    assert_fails(events.bin(1e-15), "bytes");
}

#[test]
fn inar_counts_have_the_closed_form_moments() {
    let context = &Context::default();
    // Mark 0 is a first-order autoregression, and drives mark 1 two steps later.
    let inar = Inar::new(&[2.0, 0.5], &[0.6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4, 0.0]).unwrap();
    let counts = inar.simulate(context, 4_000_000, 0, 0, 1).unwrap().mapv(f64::from);
    let [first, second] = [0, 1].map(|mark| counts.slice(ndarray::s![0, .., mark]).to_vec());
    let ((mean, variance), driven) =
        (mean_and_variance(first.iter().copied()), mean_and_variance(second.iter().copied()).0);
    let lagged = mean_and_variance(first.iter().zip(&second[2..]).map(|(a, b)| (a - mean) * b)).0;
    assert_close(
        &[mean, variance, driven, lagged],
        &[5.0, 5.0 / 0.64, 2.5, 2.0 / 0.64],
        0.005,
        "moments",
    );
    // Five independent marks take their exponentials together.
    let taps = Vec::from_iter((0..25).map(|pair| if pair % 6 == 0 { 0.5 } else { 0.0 }));
    let rates = [0.0, 0.1, 1.0, 4.0, 40.0];
    for context in contexts() {
        let counts =
            Inar::new(&rates, &taps).unwrap().simulate(&context, 200_000, 0, 0, 1).unwrap();
        for (counts, rate) in counts.axis_iter(ndarray::Axis(2)).zip(rates) {
            let error = (8.0 * rate / 2e5).sqrt();
            assert!((f64::from(counts.sum()) / 2e5 - 2.0 * rate).abs() <= 4.0 * error, "{rate}");
        }
    }
    assert_fails(Inar::new(&[1.0], &[0.6, 0.5]), "explosive");

    let binned =
        process(r#"{"baseline": 2, "branching": 0.5, "decay": 3}"#).to_inar(0.1, 400_000).unwrap();
    let total = binned.simulate(context, 400_000, 0, 0, 1).unwrap().sum();
    assert_close(&[f64::from(total)], &[160_000.0], 0.02, "total");
}

#[test]
fn a_sample_that_cannot_fit_is_refused_at_once() {
    let simulate = |horizon, count| {
        process(r#"{"baseline": 1}"#).simulate(&Context::default(), horizon, 0, 0, count)
    };
    assert_fails(simulate(1e15, 1), "bytes");
    assert_fails(simulate(1.0, usize::MAX / 2), "bytes");
    assert_fails(simulate(f64::NAN, 1), "horizon");
}

#[test]
fn a_sequence_depends_on_its_seed_and_number_alone() {
    let process = Process::hawkes_exponential(&[20.0, 5.0], &[0.2; 4], &[3.0; 4]).unwrap();
    let whole = simulate(&process, 10.0, 400);
    assert_eq!(process.simulate(&Context::new(3).unwrap(), 10.0, 0, 0, 400).unwrap(), whole);
    assert_eq!(
        process.simulate(&Context::default(), 10.0, 0, 390, 5).unwrap(),
        whole.select(390..395).unwrap()
    );
    assert_ne!(whole.sequence(0), whole.sequence(1));
    assert_ne!(
        process.simulate(&Context::default(), 10.0, 1, 0, 1).unwrap().sequence(0),
        whole.sequence(1)
    );
}

#[test]
fn stability_is_judged_by_the_spectral_radius() {
    let new = |branching: [f64; 4]| Process::hawkes_exponential(&[1.0; 2], &branching, &[1.0; 4]);
    assert_fails(new([0.6; 4]), "1.2000");
    assert_fails(new([0.0, 4.0, 1.0, 0.0]), "2.0000");
    assert_fails(new([1.0, 5.0, 0.0, 0.3]), "1.0000");
    assert_fails(new([0.1, f64::NAN, 0.0, 0.0]), "branching[0][1]");
    assert!(new([0.0, 3.0, 0.0, 0.0]).is_ok() && new([0.999, 50.0, 0.0, 0.999]).is_ok());
}
