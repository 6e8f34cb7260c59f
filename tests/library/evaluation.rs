use cadlag::events::{Forecasts, Sequence};
use cadlag::metrics::*;
use cadlag::process::Process;
use cadlag::{Context, Events};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::support::*;

fn context() -> Context {
    Context::new(0).unwrap()
}

/// A process of two marks that excite themselves, with total rate 1.
fn hawkes(branching: f64, decay: f64) -> Process {
    let baseline = [(1.0 - branching) / 2.0; 2];
    Process::hawkes_exponential(&baseline, &[branching, 0.0, 0.0, branching], &[decay; 4]).unwrap()
}

fn draw(process: &Process, horizon: f64, seed: u64, count: usize) -> Events {
    process.simulate(&Context::default(), horizon, seed, 0, count).unwrap()
}

/// Every `step`-th window of one long run, after it has settled.
fn windows(process: &Process, width: f64, seed: u64, count: usize, step: usize) -> Events {
    const SETTLED: usize = 60;
    let run = draw(process, width * (SETTLED + count * step) as f64, seed, 1);
    let mut rows = vec![(Vec::new(), Vec::new()); SETTLED + count * step];
    for (time, &mark) in run.times().iter().zip(run.marks().unwrap()) {
        let row = &mut rows[(time / width) as usize];
        row.0.push(time % width);
        row.1.push(mark);
    }
    let rows = rows[SETTLED..].iter().step_by(step);
    Events::from_sequences(
        rows.map(|(times, marks)| Sequence { marks: Some(marks), ..Sequence::new(times, width) }),
    )
    .unwrap()
}

fn with_marks(events: &Events, marks: &[i32]) -> Events {
    Events::new(events.times(), Some(marks), events.offsets(), events.horizons()[0]).unwrap()
}

/// The share of `trials` tests that reject at level 0.05.
fn rejections(
    trials: u64,
    block: Option<usize>,
    samples: impl Fn(u64) -> [Events; 2] + Sync,
) -> f64 {
    let rejects = context().map(0..trials, |seed| {
        let ([real, generated], options) =
            (samples(seed), Options { seed, block, permutations: 199, ..Options::default() });
        Ok(f64::from(
            two_sample_test(&Context::default(), &real, &generated, &options)?.p_value <= 0.05,
        ))
    });
    let share = rejects.unwrap().iter().sum::<f64>() / trials as f64;
    println!("rejected {share} of {trials}");
    share
}

/// Three standard errors of 600 trials either side of 5%.
const LEVEL: std::ops::RangeInclusive<f64> = 0.023..=0.077;

#[test]
fn the_test_keeps_its_level_on_independent_sequences() {
    let process = hawkes(0.5, 1.0);
    for (n, m) in [(50, 50), (25, 120)] {
        let share = rejections(600, None, |seed| {
            [draw(&process, 10.0, 2 * seed, n), draw(&process, 10.0, 2 * seed + 1, m)]
        });
        assert!(LEVEL.contains(&share), "{n} against {m}: {share}");
    }
}

#[test]
fn the_test_keeps_its_level_on_windows_of_one_run_only_with_blocks() {
    // Activity stays correlated for two windows.
    let process = hawkes(0.7, 1.0 / 3.0);
    let real = |seed: u64| windows(&process, 5.0, 2 * seed, 400, 1);
    let both = |seed: u64| [real(seed), windows(&process, 5.0, 2 * seed + 1, 400, 1)];
    let independent = |seed: u64| [real(seed), windows(&process, 5.0, 2 * seed + 1, 250, 15)];
    for share in [rejections(600, None, both), rejections(600, None, independent)] {
        assert!(LEVEL.contains(&share), "{share}");
    }
    let short = |seed: u64| both(seed).map(|side| side.select(0..120).unwrap());
    assert!(rejections(100, Some(1), short) > 0.15);
}

#[test]
fn the_test_tells_hawkes_from_poisson_of_the_same_rate() {
    let (process, poisson) = (hawkes(0.3, 2.0), hawkes(0.0, 1.0));
    let samples = |seed: u64| {
        [windows(&process, 10.0, 2 * seed, 100, 1), draw(&poisson, 10.0, 2 * seed + 1, 100)]
    };
    assert!(rejections(40, None, samples) > 0.95);
}

#[test]
fn the_test_rejects_shuffled_marks_and_blames_the_marks() {
    let process = hawkes(0.5, 2.0);
    let (real, other) = (draw(&process, 10.0, 1, 200), draw(&process, 10.0, 2, 200));
    let mut marks = other.marks().unwrap().to_vec();
    marks.shuffle(&mut cadlag::random::stream(0, 0));
    let test = two_sample_test(&context(), &real, &with_marks(&other, &marks), &Options::default())
        .unwrap();
    assert!(
        test.p_value == 0.001
            && test.aspects[&Aspect::Runs] == 0.001
            && test.aspects[&Aspect::Energy] > 0.05,
        "{test:?}"
    );
}

#[test]
fn the_test_sees_a_difference_that_has_no_energy() {
    let side = |a: [f64; 2], b: [f64; 2]| {
        let mut rows = [a, b].repeat(100);
        rows.shuffle(&mut cadlag::random::stream(a[1] as u64, 0));
        events(&rows, 5.0)
    };
    let (real, generated) = (side([1.0, 3.0], [2.0, 4.0]), side([1.0, 4.0], [2.0, 3.0]));
    let test = two_sample_test(&context(), &real, &generated, &Options::default()).unwrap();
    assert!(test.p_value < 0.01 && test.aspects[&Aspect::Energy] > 0.05, "{test:?}");
}

fn evaluated(
    real: &Events,
    generated: &Events,
    train: Option<&Events>,
    options: Options,
) -> Evaluation {
    evaluate(&context(), Samples { real, generated, train, forecasts: None }, &options).unwrap()
}

#[test]
fn standard_errors_match_the_spread_over_fresh_real_samples() {
    let process = hawkes(0.7, 1.0 / 3.0);
    let mut generated = draw(&hawkes(0.0, 1.0), 5.0, 0, 200);
    generated =
        events(&Vec::from_iter(generated.iter().map(|own| &own.times[..own.times.len() / 4])), 5.0);
    for step in [15, 1] {
        let real = |seed| windows(&process, 5.0, seed, 600, step);
        let reported: Vec<_> = (100..104)
            .map(|seed| evaluated(&real(seed), &generated, None, Options::default()))
            .collect();
        assert_eq!(
            reported.iter().filter(|evaluation| evaluation.block > 3).count() > 2,
            step == 1
        );
        for metric in [Metric::Energy, Metric::W1, Metric::Rate] {
            let fresh =
                (1..60).map(|seed| metric.between(&context(), &real(seed), &generated).unwrap());
            let mean =
                reported.iter().map(|own| own.scores[&metric].standard_error.unwrap()).sum::<f64>()
                    / 4.0;
            let ratio = mean / mean_and_variance(fresh).1.sqrt();
            assert!((0.7..1.35).contains(&ratio), "{metric:?}, step {step}: {ratio}");
        }
    }
}

#[test]
fn a_true_generator_scores_at_the_floor_and_a_false_one_above_it() {
    let process = hawkes(0.6, 2.0);
    let [real, train, same] =
        [(1, 400), (2, 900), (3, 600)].map(|(seed, count)| draw(&process, 10.0, seed, count));
    let poisson = draw(&hawkes(0.0, 1.0), 10.0, 4, 600);
    for (train, sizes) in [(Some(&train), [400, 600]), (None, [200, 200])] {
        let [good, bad] = [&same, &poisson]
            .map(|generated| evaluated(&real, generated, train, Options::default()));
        let over_floor = |own: &Evaluation, metric| {
            own.scores[&metric].matched.unwrap() / own.scores[&metric].floor.unwrap()
        };
        assert_eq!(good.floor_sequences, sizes);
        assert!(
            (0.8..1.2).contains(&over_floor(&good, Metric::W1))
                && over_floor(&bad, Metric::W1) > 1.4
        );
        assert!(over_floor(&bad, Metric::LogGaps) > 3.0);
        let [first, second] = &compare(&[&good, &bad]).unwrap()[..] else { panic!() };
        assert!(first.mean_rank < 1.3 && first.mean_rank + second.mean_rank == 3.0);
        assert!(first.relative_score < 1.3 && second.relative_score > 2.0);
    }
}

#[test]
fn an_evaluation_does_not_depend_on_threads() {
    let [real, generated, train] = [1, 2, 3].map(|seed| draw(&hawkes(0.5, 1.0), 10.0, seed, 150));
    let samples =
        Samples { real: &real, generated: &generated, train: Some(&train), forecasts: None };
    let [one, three] = [1, 3].map(|threads| {
        evaluate(&Context::new(threads).unwrap(), samples, &Options::default()).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn copies_are_found_also_with_jitter_and_fresh_draws_are_not() {
    let [train, real, fresh] = [1, 2, 3].map(|seed| draw(&hawkes(0.5, 1.0), 10.0, seed, 700));
    let nearest = nearest_distances(&context(), &real, &train).unwrap();
    for (row, [first, second]) in
        distance_matrix(&context(), &real, &train).unwrap().outer_iter().zip(nearest)
    {
        let least =
            |above: f64| row.iter().copied().filter(|&own| own > above).fold(f64::MAX, f64::min);
        assert_close(&[first, second], &[least(-1.0), least(least(-1.0))], 1e-12, "nearest");
    }
    let rows = (0..700).map(|at| match at % 5 {
        0 => train.sequence(at).times.iter().map(|time| time * 0.999).collect(),
        _ => fresh.sequence(at).times.to_vec(),
    });
    let check = |generated: &Events| copying(&context(), &real, generated, &train, 0).unwrap();
    assert!(check(&events(&Vec::from_iter(rows), 10.0)).suspected && !check(&fresh).suspected);
    assert_eq!((check(&train).generated.exact, check(&train).held_out.exact), (1.0, 0.0));
}

#[test]
fn mark_distances_match_a_worked_example_and_go_by_label() {
    let side = |marks: &[i32], labels: [&str; 2]| {
        let events = Events::new(&[0.5; 5], Some(marks), &[0, 4, 5], 1.0).unwrap();
        events.with_labels(Some(labels.map(String::from).into())).unwrap()
    };
    // Real: a a b a | b. Generated: a b b b | b.
    let (real, generated) =
        (side(&[0, 0, 1, 0, 1], ["a", "b"]), side(&[1, 0, 0, 0, 0], ["b", "a"]));
    let classes = MarkClasses::new(&real, &generated).unwrap();
    let chances: [f64; 5] = [1.25 / 3.0, 0.25 / 2.0, 1.75 / 2.0, 0.25 / 3.0, 1.75 / 3.0];
    let surprise = -chances.iter().map(|chance| chance.ln()).sum::<f64>() / 5.0;
    let found = [
        classes.frequency_distance(),
        classes.transition_distance().unwrap(),
        classes.cross_entropy().unwrap(),
    ];
    assert_close(&found, &[0.8, (2.0 * 1.0 + 2.0) / 3.0, surprise], 1e-12, "marks");
    assert_fails(
        MarkClasses::new(&real, &generated.with_labels(None).unwrap()),
        "only one side has labels",
    );
}

fn scores(real: &Events, draws: usize, gaps: &[f64]) -> cadlag::Result<ForecastScores> {
    ForecastScores::new(
        &context(),
        real,
        &Forecasts { draws, gaps: gaps.into(), mark_chances: None },
    )
}

#[test]
fn forecast_scores_match_the_golden_file() {
    for case in list(&golden("metrics")["forecasts"]) {
        let times = |gaps| {
            numbers(gaps)
                .into_iter()
                .scan(0.0, |time, gap| Some(*time + gap).inspect(|&next| *time = next))
                .collect::<Vec<_>>()
        };
        let real = events(&Vec::from_iter(list(&case["targets"]).iter().map(times)), 100.0);
        let scores =
            scores(&real, case["draws"].as_u64().unwrap() as usize, &numbers(&case["samples"]))
                .unwrap();
        for metric in [Metric::Crps, Metric::Mae, Metric::MaeOfMedian, Metric::MseOfMean] {
            assert_close(
                &[scores.value(metric).unwrap()],
                &numbers(&case[metric.name()]),
                1e-12,
                metric.name(),
            );
        }
        assert_fails(scores.value(Metric::CensoredCrps), "censored gaps");
    }
}

#[test]
fn censored_crps_cuts_draws_at_the_horizon_and_favours_the_true_rate() {
    let by_hand = scores(&events(&[[1.0]], 4.0), 2, &[2.0, f64::INFINITY, 1.0, 5.0]).unwrap();
    let found = [Metric::CensoredCrps, Metric::Crps].map(|metric| by_hand.value(metric).unwrap());
    assert_close(&found, &[((2.0 - 0.5) + (1.0 - 0.5)) / 2.0, 1.0], 1e-12, "by hand");

    let real = draw(&hawkes(0.0, 1.0), 2.0, 0, 4000);
    let [slow, right, fast] = [0.7, 1.0, 1.4].map(|rate| {
        let mut random = cadlag::random::stream(1, 0);
        let gaps = (0..50 * (real.times().len() + real.count()))
            .map(|_| -random.random::<f64>().ln() / rate);
        let scores = scores(&real, 50, &Vec::from_iter(gaps)).unwrap();
        [Metric::CensoredCrps, Metric::Crps].map(|metric| scores.value(metric).unwrap())
    });
    assert!(right[0] < slow[0] && right[0] < fast[0] && fast[1] < right[1]);
    assert_fails(scores(&events(&[[1.0]], 4.0), 1, &[1.0; 3]), "3 rows");
    assert_fails(scores(&events(&[[1.0]], 4.0), 2, &[1.0, f64::NAN]), "draws[0][1] is NaN");
}

#[test]
fn degenerate_samples_give_reasons_and_never_nan() {
    let (empty, tied) = (events(&[[]; 30], 1.0), events(&[[0.5; 3]; 30], 1.0));
    for (real, generated, differ) in [
        (&empty, &empty, false),
        (&tied, &tied, false),
        (&empty, &tied, true),
        (&tied, &empty, true),
    ] {
        let evaluation = evaluated(real, generated, Some(real), Options::default());
        for score in evaluation.scores.values() {
            assert_ne!(score.value.is_some(), score.reason.is_some());
            assert!(
                [score.value, score.standard_error, score.floor]
                    .iter()
                    .flatten()
                    .all(|figure| figure.is_finite())
            );
        }
        assert_eq!(evaluation.test.unwrap().p_value, if differ { 0.001 } else { 1.0 });
    }
    let two = events(&[[0.1], [0.2]], 1.0);
    assert!(evaluated(&two, &two, None, Options::default()).test.unwrap_err().contains("needs 4"));
    let fails = |generated: &Events| {
        evaluate(
            &context(),
            Samples { real: &two, generated, train: None, forecasts: None },
            &Options::default(),
        )
    };
    assert_fails(fails(&events(&[[0.1]], 1.0)), "generated sample has 1");
    assert_fails(fails(&events(&[[0.1]; 2], 2.0)), "different horizons");
}
