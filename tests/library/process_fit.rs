//! Fits recover known parameters, and say how well.

use cadlag::process::{Decays, Fit, FitOptions, HeldOut, Parameters, Process, fit_hawkes};
use cadlag::{Context, Events};

use crate::process_reference::rounded;
use crate::support::*;

const BASELINE: [f64; 2] = [0.4, 0.2];
const BRANCHING: [f64; 4] = [0.3, 0.15, 0.4, 0.2];

fn draw(process: &Process, horizon: f64, count: usize, seed: u64) -> Events {
    process.simulate(&Context::default(), horizon, seed, 0, count).unwrap()
}

fn shared() -> Process {
    Process::hawkes_exponential(&BASELINE, &BRANCHING, &[3.0; 4]).unwrap()
}

#[track_caller]
fn fit(events: &Events, options: &FitOptions) -> Fit {
    let fit = fit_hawkes(&Context::default(), events, options).unwrap();
    let value = fit.process.log_likelihood(&Context::default(), events).unwrap();
    assert!(fit.converged);
    assert_close(&[fit.log_likelihood], &[value], 1e-10, "log-likelihood");
    fit
}

fn flat(parameters: &Parameters) -> Vec<f64> {
    [&parameters.baseline[..], &parameters.branching, &parameters.decay].concat()
}

/// Each estimate's distance from the truth, in its standard errors.
fn scores(fit: &Fit, truth: &Process) -> Vec<f64> {
    let misses = flat(&fit.process.parameters()).into_iter().zip(flat(&truth.parameters()));
    misses
        .zip(flat(&fit.standard_errors))
        .map(|((found, own), error)| (found - own) / error)
        .collect()
}

#[test]
fn standard_errors_match_the_spread_of_the_estimates() {
    for (horizon, count) in [(3000.0, 1), (5.0, 600)] {
        let runs = Vec::from_iter((0..200).map(|seed| {
            scores(&fit(&draw(&shared(), horizon, count, seed), &FitOptions::default()), &shared())
        }));
        for at in 0..runs[0].len() {
            let (mean, variance) = mean_and_variance(runs.iter().map(|run| run[at]));
            assert!(mean.abs() < 0.3 && (0.7..1.4).contains(&variance), "{at}: {mean}, {variance}");
        }
    }
}

#[test]
fn pair_decays_and_sums_of_exponentials_are_recovered() {
    let pairs = Process::hawkes_exponential(&BASELINE, &BRANCHING, &[0.5, 20.0, 4.0, 1.0]).unwrap();
    let sum =
        r#"{"baseline": 0.3, "branching": [[[0.2]], [[0.25]], [[0.3]]], "decay": [0.2, 8, 900]}"#;
    for (truth, terms, decays) in
        [(pairs, 1, Decays::PerPair), (Process::from_json(sum).unwrap(), 3, Decays::Shared)]
    {
        let options = FitOptions { terms, decays, ..FitOptions::default() };
        let scores = scores(&fit(&draw(&truth, 1e5, 1, 0), &options), &truth);
        assert!(scores.iter().all(|score| score.abs() < 3.5), "{scores:?}");
    }
}

#[test]
fn neither_the_unit_of_time_nor_the_machine_changes_a_fit() {
    let events = draw(&shared(), 1e5, 1, 0);
    let usual = fit(&events, &FitOptions::default());
    for unit in [1e-9, 1e9] {
        let times = Vec::from_iter(events.times().iter().map(|time| time * unit));
        let scaled = Events::new(&times, events.marks(), events.offsets(), 1e5 * unit).unwrap();
        let found = fit(&scaled, &FitOptions::default()).process.parameters();
        assert_close(&found.branching, &usual.process.branching(), 1e-5, "branching");
        assert_close(
            &[found.decay[0] * unit],
            &usual.process.parameters().decay[..1],
            1e-4,
            "decay",
        );
    }
    let again = |context: Context| fit_hawkes(&context, &events, &FitOptions::default()).unwrap();
    assert_eq!(again(Context::new(3).unwrap()).process, usual.process);
    for found in contexts().map(again) {
        assert_close(&[found.log_likelihood], &[usual.log_likelihood], 1e-10, "level");
    }
}

#[test]
fn ties_do_not_drive_the_decay_away() {
    let events = draw(&shared(), 2e4, 1, 0);
    let times = Vec::from_iter(events.times().iter().flat_map(|&time| [time; 2]));
    let marks = Vec::from_iter(events.marks().unwrap().iter().flat_map(|&mark| [mark; 2]));
    let doubled = Events::new(&times, Some(&marks), &[0, times.len()], 2e4).unwrap();
    for tied in [doubled, rounded(&events, 0.02)] {
        let found = fit(&tied, &FitOptions::default());
        let decay = found.process.parameters().decay[0];
        assert!(!found.decay_at_limit && (2.5..3.3).contains(&decay), "{decay}");
    }
}

#[test]
fn given_decays_penalties_and_fixed_edges_meet_the_conditions_for_a_maximum() {
    let branching = Vec::from_iter((0..36).map(|at| if at % 7 < 2 { 0.3 } else { 0.0 }));
    let truth = Process::hawkes_exponential(&[0.2; 6], &branching, &[2.0; 36]).unwrap();
    let events = draw(&truth, 3000.0, 1, 0);
    for penalty in [0.0, 300.0] {
        let edges = Some(Vec::from_iter((0..36).map(|at| at != 1)));
        let found = fit(
            &events,
            &FitOptions { terms: 1, decays: Decays::Given(vec![2.0]), penalty, edges },
        );
        let (own, slopes) = (
            found.process.parameters(),
            found.process.log_likelihood_gradient(&Context::default(), &events).unwrap().1,
        );
        assert!(own.branching[1] == 0.0 && own.decay == [2.0; 36]);
        assert!(
            found.standard_errors.branching[1].is_nan() && found.standard_errors.decay[0].is_nan()
        );
        assert_close(&slopes.baseline, &[0.0; 6], 0.02, "baseline");
        for at in (0..36).filter(|&at| at != 1) {
            let slope = slopes.branching[at] - penalty;
            assert!(slope < 0.02 && (own.branching[at] == 0.0 || slope > -0.02), "{at}: {slope}");
        }
        let false_edges = (6..36).filter(|&at| (own.branching[at] > 0.0) != (branching[at] > 0.0));
        assert_eq!(false_edges.count() == 0, penalty > 0.0);
    }
}

#[test]
fn a_fit_keeps_labels_and_scores_other_files_by_them() {
    let labelled = |events: Events, labels: [&str; 2]| {
        events
            .with_labels(Some(labels.map(String::from).into()))
            .unwrap()
            .with_unit(Some("s".into()))
    };
    let (context, events) =
        (&Context::default(), labelled(draw(&shared(), 50.0, 40, 0), ["buy", "sell"]));
    let found = fit(&events, &FitOptions::default());
    let process = Process::from_json(&found.to_json().to_string()).unwrap();
    assert_eq!(process, found.process);
    assert_eq!(draw(&process, 1.0, 1, 0).labels(), events.labels());
    let marks = Vec::from_iter(events.marks().unwrap().iter().map(|mark| 1 - mark));
    let swapped = Events::new(events.times(), Some(&marks), events.offsets(), 50.0).unwrap();
    let score = |events: Events| process.log_likelihood(context, &events);
    assert_eq!(
        score(labelled(swapped.clone(), ["sell", "buy"])).unwrap(),
        score(events.clone()).unwrap()
    );
    assert_fails(score(labelled(swapped, ["sell", "hold"])), "\"hold\"");
    assert_fails(score(events.with_unit(Some("ms".into()))), "ms");
}

#[test]
fn held_out_events_favour_a_hawkes_fit_only_where_there_is_excitation() {
    let gain = |process: &Process| {
        let events = draw(process, 2e4, 1, 0);
        let scores =
            HeldOut::by_refitting(&Context::default(), &events, &FitOptions::default()).unwrap();
        assert_eq!(scores.events, events.times().iter().filter(|&&time| time > 1.6e4).count());
        scores.log_likelihood - scores.poisson_log_likelihood
    };
    assert!(gain(&shared()) > 500.0);
    assert!(gain(&Process::from_json(r#"{"baseline": [1, 1]}"#).unwrap()).abs() < 5.0);
}

#[test]
fn tiny_data_give_a_fit_and_bad_options_an_error() {
    for rows in [
        vec![vec![1.0]],
        vec![vec![0.0, 0.0, 0.0]],
        vec![vec![], vec![2.0, 2.0]],
        vec![vec![0.5, 1.0]],
    ] {
        let (events, count) = (events(&rows, 2.0), rows.concat().len() as f64);
        let poisson = count * (count / (2.0 * rows.len() as f64)).ln() - count;
        assert!(fit(&events, &FitOptions::default()).log_likelihood > poisson - 1e-6, "{rows:?}");
    }
    let (context, usual) = (&Context::default(), FitOptions::default);
    assert_fails(fit_hawkes(context, &events(&[[0.0; 0]], 1.0), &usual()), "no events");
    for (options, words) in [
        (FitOptions { terms: 0, ..usual() }, "terms"),
        (FitOptions { penalty: f64::NAN, ..usual() }, "penalty"),
        (FitOptions { edges: Some(vec![true; 3]), ..usual() }, "edges"),
        (FitOptions { decays: Decays::Given(vec![-1.0]), ..usual() }, "decay[0] is -1"),
    ] {
        assert_fails(fit_hawkes(context, &events(&[[0.5]], 1.0), &options), words);
    }
}
