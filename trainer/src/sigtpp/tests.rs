use cadlag::events::Sequence;
use cadlag::model::sigtpp::decoder::GapDecoder;
use cadlag::model::sigtpp::spec::BINS;
use cadlag::process::Process;
use rand::RngExt;

use super::*;
use crate::cluster::ALONE;
use crate::training::Objective;

/// Three marks, ties from rounding, and a third of the sequences cut short by count.
pub(super) fn awkward_data() -> Events {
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
fn with_objective<R>(
    flags: &str,
    check: impl Fn(&Network, &mut SigTppObjective, &[f32]) -> R,
) -> R {
    let recipe = Recipe::from_flags(flags).unwrap();
    let split = Split::new(&Context::default(), &ALONE, awkward_data(), None, 0).unwrap();
    let network = Network::new(initial::spec(&split, &recipe)).unwrap();
    let mut weights = initial::weights(&Context::default(), &network, &split, &recipe).unwrap();
    let mut stream = cadlag::random::stream(5, 0);
    for (_, matrix) in network.registry.matrices() {
        matrix.entries().for_each(|at| weights[at] += stream.random_range(-0.15..0.15));
    }
    let mut objective =
        SigTppObjective::new(&Context::default(), &network, &split, &recipe).unwrap();
    objective.clips = false;
    check(&network, &mut objective, &weights)
}

/// For each matrix, compares the slope along its gradient and along a random direction with
/// central differences. A drawn mark, tie or end that flips is a jump, which no gradient sees, so
/// the comparison takes the median over several batches.
fn assert_gradient_matches_differences(flags: &str, only_jumps: &[&str]) {
    const BATCHES: usize = 5;
    with_objective(flags, |network, objective, weights| {
        objective.blames_switches = false;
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
    assert_gradient_matches_differences("--signature-weight 6 --batch 35 --hidden 16", &only_jumps);
    assert_gradient_matches_differences(
        "--signature-weight 6 --batch 35 --decoder paper --hidden 16",
        &only_jumps,
    );
}

#[test]
fn gradients_match_finite_differences_with_each_anchor_and_in_the_papers_recipe() {
    let only_jumps = ["mark_head", "end_table", "switches"];
    for flags in ["--anchor free", "--anchor residual", "--teacher-forcing"] {
        let flags = format!("--signature-weight 6 --batch 35 --hidden 16 {flags}");
        assert_gradient_matches_differences(&flags, &only_jumps);
    }
    let paper = "--recipe paper --hidden 16 --depth 3";
    assert_gradient_matches_differences(&format!("{paper} --detach nothing"), &only_jumps);
    // A real history gives the decoder its clock, so stopping the gradient there leaves nothing out.
    let forced = format!("{paper} --detach clock --anchor free --teacher-forcing");
    assert_gradient_matches_differences(&forced, &only_jumps[1..]);
}

#[test]
fn detaching_leaves_out_more_and_more_of_the_gradient_of_the_same_loss() {
    let [nothing, clock, time] = ["nothing", "clock", "time"].map(|detach| {
        let flags = format!("--recipe paper --hidden 16 --depth 3 --detach {detach}");
        with_objective(&flags, |_, objective, weights| {
            let mut gradient = vec![0.0; weights.len()];
            (objective.gradient(&Context::default(), weights, 0, &mut gradient).unwrap(), gradient)
        })
    });
    assert_eq!([nothing.0, clock.0], [time.0; 2]);
    assert!(nothing.1 != clock.1 && clock.1 != time.1 && time.1.iter().any(|&entry| entry != 0.0));
}

/// A tie or an end moves the loss of a batch by jumps, so only the mean over many has a slope.
#[test]
fn the_gradient_of_ties_and_the_end_matches_differences_of_the_mean_loss() {
    const BATCHES: usize = 300;
    const SIZE: f32 = 0.2;
    with_objective(
        "--signature-weight 60 --depth 2 --batch 64 --hidden 16",
        |network, objective, weights| {
            let GapDecoder::Spline(spline) = &network.decoder else { unreachable!() };
            for column in [BINS, BINS + 1] {
                let (at, mut weights) = (spline.head.second.bias.at(0, column), weights.to_vec());
                // Away from the data, the slope stands clear of the noise.
                weights[at] += 2.0;
                let mut gradient = vec![0.0; weights.len()];
                let pairs = (0..BATCHES).map(|step| {
                    let [up, down, _] = [SIZE, -SIZE, 0.0].map(|size| {
                        let mut moved = weights.clone();
                        moved[at] += size;
                        objective
                            .gradient(&Context::default(), &moved, step, &mut gradient)
                            .unwrap()
                    });
                    [(up - down) / f64::from(2.0 * SIZE), gradient[at].into()]
                });
                let pairs = ndarray::Array2::from(Vec::from_iter(pairs));
                let misses = &pairs.column(0) - &pairs.column(1);
                let (slope, error) =
                    (pairs.column(0).mean().unwrap(), misses.std(1.0) / (BATCHES as f64).sqrt());
                assert!(slope.abs() > 10.0 * error, "{slope} is lost in an error of {error}");
                assert!(
                    misses.mean().unwrap().abs() < 4.0 * error,
                    "{slope} is off by {:?}",
                    misses.mean()
                );
            }
        },
    );
}

#[test]
fn teacher_forcing_fades_out_along_a_cosine() {
    let recipe = Recipe::from_flags("--recipe paper --teacher-forcing --steps 1000").unwrap();
    let chances = [0, 175, 350, 900].map(|step| (recipe.forcing_chance(step) * 1e6).round() / 1e6);
    assert_eq!(chances, [1.0, 0.5, 0.0, 0.0]);
    let endless = Recipe { steps: None, ..recipe };
    assert!(endless.forcing_chance(4999) > 0.0 && endless.forcing_chance(5000) == 0.0);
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
