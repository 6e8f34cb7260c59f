use cadlag::events::Sequence;
use cadlag::process::Process;
use clap::Parser;
use rand::RngExt;

use super::*;
use crate::training::Objective;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    recipe: Recipe,
}

fn recipe(flags: &str) -> Recipe {
    Flags::parse_from(["test"].into_iter().chain(flags.split_whitespace())).recipe
}

/// Three marks, ties from rounding, and a third of the sequences cut short by count.
fn awkward_data() -> Events {
    let process = Process::hawkes_exponential(&[0.3; 3], &[0.15; 9], &[3.0; 9]).unwrap();
    let events = process.simulate(&Context::default(), 5.0, 1, 0, 60).unwrap();
    let times: Vec<Vec<f64>> = events
        .iter()
        .map(|s| s.times.iter().map(|t| (t * 20.0).floor() / 20.0).collect())
        .collect();
    let cut = events.iter().zip(&times).enumerate().map(|(index, (sequence, times))| {
        let len = if index % 3 == 0 { times.len().min(2) } else { times.len() };
        Sequence { times: &times[..len], marks: Some(&sequence.marks.unwrap()[..len]), ..sequence }
    });
    Events::from_sequences(cut).unwrap()
}

/// The loss, with its gradient, at weights that have left their start.
fn with_objective(flags: &str, check: impl Fn(&Network, &mut SigTppObjective, &[f32])) {
    let recipe = recipe(flags);
    let split = Split::new(awkward_data(), None, 0).unwrap();
    let network = Network::new(initial::spec(&split, &recipe)).unwrap();
    let mut weights = initial::weights(&network, &split, 0).unwrap();
    let mut stream = cadlag::random::stream(5, 0);
    for (_, matrix) in network.registry.matrices() {
        matrix.entries().for_each(|at| weights[at] += stream.random_range(-0.15..0.15));
    }
    let mut objective =
        SigTppObjective::new(&Context::default(), &network, &split, &recipe).unwrap();
    objective.clips = false;
    check(&network, &mut objective, &weights);
}

/// For each matrix, compares the slope along its gradient and along a random direction with
/// central differences. A drawn mark, tie or end that flips is a jump, which no gradient sees, so
/// the comparison takes the median over several batches.
fn assert_gradient_matches_differences(flags: &str, only_jumps: &[&str]) {
    const BATCHES: usize = 5;
    with_objective(flags, |network, objective, weights| {
        let (context, mut stream) = (Context::default(), cadlag::random::stream(9, 0));
        let (mut gradient, mut unused) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        let matrices = network.registry.matrices().iter();
        for (name, matrix) in
            matrices.filter(|(name, _)| !only_jumps.iter().any(|part| name.starts_with(part)))
        {
            for randomness in [0.0, 1.0] {
                let mut errors: Vec<f64> = (0..BATCHES)
                    .map(|step| {
                        objective.gradient(&context, weights, step, &mut gradient).unwrap();
                        let norm =
                            matrix.entries().map(|at| gradient[at].powi(2)).sum::<f32>().sqrt();
                        assert!(norm > 0.0, "{name} has no gradient");
                        let spread = randomness * (3.0 / matrix.entries().count() as f32).sqrt();
                        let direction: Vec<f32> = matrix
                            .entries()
                            .map(|at| gradient[at] / norm + spread * stream.random_range(-1.0..1.0))
                            .collect();
                        let size = (1e-4 / norm).min(0.01);
                        let [up, down] = [size, -size].map(|size| {
                            let mut moved = weights.to_vec();
                            matrix
                                .entries()
                                .zip(&direction)
                                .for_each(|(at, d)| moved[at] += size * d);
                            objective.gradient(&context, &moved, step, &mut unused).unwrap()
                        });
                        let slope: f32 =
                            matrix.entries().zip(&direction).map(|(at, d)| gradient[at] * d).sum();
                        ((up - down) / f64::from(2.0 * size) - f64::from(slope)).abs()
                            / f64::from(norm)
                    })
                    .collect();
                errors.sort_by(f64::total_cmp);
                assert!(errors[BATCHES / 2] < 0.01, "{flags}: {name} is off by {errors:?}");
            }
        }
    });
}

#[test]
fn one_step_gradients_match_finite_differences() {
    assert_gradient_matches_differences("--signature-weight 0 --batch 40", &[]);
    assert_gradient_matches_differences(
        "--signature-weight 0 --batch 40 --decoder paper --hidden 16",
        &[],
    );
}

#[test]
fn signature_gradients_match_finite_differences() {
    // These weights reach a drawn sequence through choices alone.
    let only_jumps = ["mark_head", "end_table", "switches"];
    assert_gradient_matches_differences("--signature-weight 1 --batch 35 --hidden 16", &only_jumps);
    assert_gradient_matches_differences(
        "--signature-weight 1 --batch 35 --decoder paper --hidden 16",
        &only_jumps,
    );
}

#[test]
fn the_gradient_does_not_depend_on_threads_and_agrees_between_simd_levels() {
    with_objective("--batch 100", |_, objective, weights| {
        let mut gradient = |context: Context| {
            let mut gradient = vec![0.0; weights.len()];
            objective.gradient(&context, weights, 0, &mut gradient).unwrap();
            gradient
        };
        let expected = gradient(Context::default());
        assert_eq!(gradient(Context::new(3).unwrap()), expected);
        let largest = expected.iter().fold(0f32, |largest, value| largest.max(value.abs()));
        for level in cadlag::simd::levels() {
            for (found, expected) in
                gradient(Context::default().with_level(level)).iter().zip(&expected)
            {
                assert!(
                    (found - expected).abs() < 1e-3 * largest,
                    "{level:?}: {found} for {expected}"
                );
            }
        }
    });
}
