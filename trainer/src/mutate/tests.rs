use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use clap::{Args, Parser, ValueEnum};
use rand::RngExt;

use super::baselines::Baseline;
use super::benchmark::Benchmark;
use super::objective::SeriesObjective;
use super::*;
use crate::cluster::ALONE;
use crate::training::Objective;

#[derive(Parser)]
struct Flags<T: Args> {
    #[command(flatten)]
    own: T,
}

fn parse<T: Args>(flags: &str) -> T {
    Flags::parse_from(["test"].into_iter().chain(flags.split_whitespace())).own
}

/// Two environments of three processes in four channels, with an input if one is wanted.
fn data(has_input: bool, lags: usize) -> Data {
    let context = &Context::default();
    let series = |flags: &str, seed| {
        parse::<Benchmark>(flags).simulate(context, [8, 60], seed).unwrap().observations
    };
    let recordings = ["", "--cut 1"].map(|cut| {
        Recording::new(series(&format!("--latents 3 --channels 4 {cut}"), 1).into_dyn(), false)
            .unwrap()
    });
    let input = |seed| Recording::new(series("--latents 2", seed).into_dyn(), false).unwrap();
    let inputs = if has_input { vec![input(2), input(3)] } else { Vec::new() };
    Data::new(
        context,
        &ALONE,
        &recordings,
        &inputs,
        &components(context, &ALONE, &recordings, Some(3)).unwrap(),
        Some(lags),
    )
    .unwrap()
}

/// For each matrix, compares the slope along its gradient with a central difference.
fn assert_gradient_matches_differences(
    name: &str,
    registry: &Registry,
    mut objective: SeriesObjective,
    mut raw: Aligned<f32>,
) {
    let stream = &mut random::stream(5, 0);
    for (_, matrix) in registry.matrices() {
        matrix.entries().for_each(|at| raw[at] += stream.random_range(-0.05..0.05));
    }
    objective.clips = false;
    let (mut gradient, mut unused) = (vec![0.0; raw.len()], vec![0.0; raw.len()]);
    for level in cadlag::simd::levels() {
        let context = &Context::default().with_level(level);
        // Step 1 is in the second environment, whose dynamics depend on both priors.
        objective.gradient(context, &raw, 1, &mut gradient).unwrap();
        for (part, matrix) in registry.matrices() {
            let length = matrix.entries().map(|at| gradient[at].powi(2)).sum::<f32>().sqrt();
            assert!(length > 0.0, "{name}: {part} has no gradient");
            // A direction between the gradient's and a random one also shows entries that it lacks.
            let spread = (matrix.entries().count() as f32).sqrt().recip();
            let is_fixed = |at: usize| part.ends_with("laws") && at < matrix.at(1, 0);
            let direction = Vec::from_iter(
                matrix
                    .entries()
                    .filter(|&at| !is_fixed(at))
                    .map(|at| (at, gradient[at] / length + stream.random_range(-spread..spread))),
            );
            let expected: f32 = direction.iter().map(|&(at, along)| along * gradient[at]).sum();
            let step = (0.02 / length).min(0.01);
            let [low, high] = [-step, step].map(|step| {
                let mut moved = raw.clone();
                direction.iter().for_each(|&(at, along)| moved[at] += step * along);
                objective.gradient(context, &moved, 1, &mut unused).unwrap()
            });
            let found = (high - low) as f32 / (2.0 * step);
            assert!(
                (found - expected).abs() < 0.02 * length + 1e-3,
                "{name}: {part} has the slope {found}, not {expected}"
            );
        }
    }
}

#[test]
fn the_gradients_of_both_encoders_match_finite_differences() {
    let data = &data(true, 5);
    for flags in ["--depth 3", "--depth 2 --batch 48", "--depth 2 --whiteness 0.5", "--encoder vae"]
    {
        let recipe = parse::<Recipe>(flags);
        let layout = &recipe.layout(data).unwrap();
        let (objective, raw) = recipe.objective(&Context::default(), data, layout, 0).unwrap();
        assert_gradient_matches_differences(flags, &layout.registry, objective, raw);
    }
}

#[test]
fn the_gradients_of_the_baselines_match_finite_differences() {
    for &baseline in Baseline::value_variants() {
        let data = &data(false, baseline.lags());
        let (registry, objective, raw) = baseline.objective(data, 0).unwrap();
        assert_gradient_matches_differences(
            baseline.to_possible_value().unwrap().get_name(),
            &registry,
            objective,
            raw,
        );
    }
}

#[test]
fn matching_ignores_order_sign_and_scale_and_auroc_counts_ties_half() {
    let truth = ndarray::array![[1.0, 0.0, 2.0], [2.0, 1.0, 0.0], [3.0, 0.0, 0.0], [4.0, 1.0, 5.0]];
    let estimate =
        truth.select(ndarray::Axis(1), &[2, 0, 1]) * ndarray::array![-2.0, 0.1, 3.0] + 7.0;
    let matching = Matching::new(truth.view(), estimate.view()).unwrap();
    assert_eq!(matching.partners, [1, 2, 0]);
    assert!((matching.mcc() - 1.0).abs() < 1e-12);
    // The one true edge, from 0 to 1, beats three absent ones, ties with one and loses to one.
    let edges = ndarray::array![[9.0, 0.0, 0.0], [1.0, 9.0, 0.0], [0.0, 0.0, 9.0]];
    let strengths = ndarray::array![[0.0, 0.1, 0.2], [0.3, 0.0, 0.5], [0.9, -0.5, 0.0]];
    assert_eq!(matching.edge_auroc(&edges, &strengths), Some(0.7));
}

#[test]
fn every_seed_gives_a_graph_of_spectral_radius_0_8() {
    for seed in 0..300 {
        let edges = parse::<Benchmark>("--noise events")
            .simulate(&Context::default(), [1, 2], seed)
            .unwrap()
            .edges;
        let values = nalgebra::DMatrix::from_fn(5, 5, |a, b| edges[[a, b]]).complex_eigenvalues();
        assert!((values.iter().map(|value| value.norm()).fold(0.0, f64::max) - 0.8).abs() < 1e-6);
    }
}
