use cadlag::metrics::{ForecastScores, Metric};
use cadlag::process::Process;

use super::*;
use crate::classical::Classical;
use crate::generator::Forecaster;
use crate::sets::Source;

const KINDS: [Kind; 4] = [
    Kind::Deter,
    Kind::Vae { fidelity: 10.0 },
    Kind::Ddpm { levels: 10 },
    Kind::Wgan { penalty: 1.0 },
];

/// Short gaps follow one of the two marks.
fn bursts(count: usize) -> Set {
    let process =
        Process::hawkes_exponential(&[1.0; 2], &[0.0, 0.0, 3.0, 0.0], &[30.0; 4]).unwrap();
    let [train, valid, test] =
        [1, 2, 3].map(|seed| process.simulate(&Context::default(), 6.0, seed, 0, count).unwrap());
    Set { name: String::new(), source: Source::Published, train, valid, test }
}

#[test]
fn gradients_match_finite_differences() {
    const STEP: usize = 1;
    let (context, set) = (&Context::default(), bursts(40));
    let split = Split::new(context, &ALONE, set.train, Some(set.valid), 0).unwrap();
    for kind in KINDS {
        let Neural { network, head, mut weights } =
            Neural::untrained(context, &split, Setting { kind, hidden: 16, rate: 0.0 }, 0).unwrap();
        let (mut stream, matrices) = (random::stream(1, 0), network.registry.matrices());
        for at in matrices.iter().flat_map(|(_, matrix)| matrix.entries()) {
            weights[at] += stream.random_range(-0.1..0.1)
                / if head.critic().contains(&at) { CRITIC_PACE } else { 1.0 };
        }
        let mut objective = HeadObjective::new(&network, &*head, &split, 0).unwrap();
        let (mut gradient, mut unused) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        objective.exact_gradient(context, &weights, STEP, &mut gradient).unwrap();
        let mut checked = 0;
        for (name, matrix) in matrices {
            // The LSTM also moves the critic's view of the past, which its gradient leaves out.
            if !head.critic().is_empty()
                && ["start", "gap_waves", "gates"].iter().any(|own| name.starts_with(own))
            {
                continue;
            }
            let is_critic = head.critic().contains(&matrix.span().start);
            let norm = matrix.entries().map(|at| gradient[at].powi(2)).sum::<f32>().sqrt();
            let (size, pace) = ((3e-4 / norm).min(0.01), if is_critic { CRITIC_PACE } else { 1.0 });
            let is_idle = norm < 1e-6;
            let [up, down] = [size, -size].map(|size| {
                let mut moved = weights.to_vec();
                matrix.entries().for_each(|at| {
                    moved[at] += size / pace * if is_idle { 1.0 } else { gradient[at] / norm }
                });
                let losses = objective.exact_gradient(context, &moved, STEP, &mut unused).unwrap();
                if is_critic { losses.critic } else { losses.own }
            });
            let slope = ((up - down) / f64::from(2.0 * size)) as f32;
            assert!(
                (slope - norm).abs() < 0.01 * norm + 1e-5,
                "{kind:?}: {name} has {norm} for {slope}"
            );
            checked += usize::from(!is_idle);
        }
        assert!(checked >= 20, "{kind:?}: only {checked} matrices have a gradient");
    }
}

#[test]
fn each_baseline_learns_to_forecast_from_the_past() {
    let (context, set) = (&Context::default(), bursts(300));
    let score = |model: &dyn Forecaster, metric: Metric| {
        let forecasts = model.forecast(context, &set.test, 20, 0).unwrap();
        ForecastScores::new(context, &set.test, &forecasts).unwrap().value(metric).unwrap()
    };
    let blind = Classical::gamma(&set.train).unwrap();
    for kind in KINDS {
        // Adversarial training is slow and fickle, so it gets more steps, and more than one try.
        let (rate, steps, tries, metric) = match kind {
            Kind::Deter => (1e-2, 300, 1, Metric::MaeOfMedian),
            Kind::Wgan { .. } => (2e-3, 1000, 4, Metric::Crps),
            _ => (1e-2, 500, 1, Metric::Crps),
        };
        let learns = |seed: u64| {
            let setting = Setting { kind, hidden: 16, rate };
            let (model, _) = Neural::train(context, &set, setting, Some(steps), seed).unwrap();
            score(&model, metric) < 0.97 * score(&blind, metric)
        };
        assert!((0..tries).any(learns), "{kind:?}");
    }
}
