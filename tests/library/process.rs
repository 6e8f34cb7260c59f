use cadlag::process::Process;
use cadlag::{Context, Events};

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

#[test]
fn rescaled_times_are_exponential_for_each_mark() {
    let (baseline, branching, decay) = ([0.3, 0.1], [0.3, 0.0, 0.5, 0.2], [1.0, 1.0, 8.0, 0.3]);
    let events =
        simulate(&Process::hawkes_exponential(&baseline, &branching, &decay).unwrap(), 4000.0, 1);
    let all: Vec<(f64, usize)> = events
        .times()
        .iter()
        .zip(events.marks().unwrap())
        .map(|(&time, &mark)| (time, mark as usize))
        .collect();
    for target in 0..2 {
        let compensator = |now: f64| {
            let past = all.iter().take_while(|event| event.0 < now);
            let excited = past.map(|&(time, source)| {
                branching[2 * target + source]
                    * (1.0 - (-decay[2 * target + source] * (now - time)).exp())
            });
            baseline[target] * now + excited.sum::<f64>()
        };
        let rescaled: Vec<f64> = all
            .iter()
            .filter(|event| event.1 == target)
            .map(|event| compensator(event.0))
            .collect();
        let mut uniform: Vec<f64> =
            rescaled.windows(2).map(|pair| 1.0 - (pair[0] - pair[1]).exp()).collect();
        uniform.sort_by(f64::total_cmp);
        let n = uniform.len() as f64;
        let ks = uniform
            .iter()
            .zip(0..)
            .map(|(u, rank)| (u - (f64::from(rank) + 0.5) / n).abs())
            .fold(0.0, f64::max);
        assert!(n > 1000.0 && ks * n.sqrt() < 1.95, "mark {target}: KS {ks} of {n}");
    }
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
