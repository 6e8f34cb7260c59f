use cadlag::Context;
use cadlag::events::Paths;
use cadlag::signature::{Plan, Real};
use rand::RngExt;

use crate::support::*;

/// A ragged batch of walks on a binary grid, which `f32` holds exactly.
pub struct Walks {
    pub points: Vec<f64>,
    pub offsets: Vec<usize>,
    pub channels: usize,
}

impl Walks {
    pub fn new(seed: u64, channels: usize, lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut random = cadlag::random::stream(seed, 0);
        let (mut points, mut offsets) = (Vec::new(), vec![0]);
        for len in lengths {
            let (mut at, reach) = (vec![0.0; channels], (4096.0 / (len as f64).sqrt()) as i32);
            for _ in 0..len {
                at.iter_mut()
                    .for_each(|x| *x += f64::from(random.random_range(-reach..=reach)) / 4096.0);
                points.extend_from_slice(&at);
            }
            offsets.push(points.len() / channels);
        }
        Self { points, offsets, channels }
    }

    pub fn paths(&self) -> Paths<'_, f64> {
        Paths::new(&self.points, self.channels, &self.offsets).unwrap()
    }

    pub fn forward<F: Real>(&self, context: &Context, plan: &Plan) -> Vec<f64> {
        let points = narrow::<F>(&self.points);
        let paths = Paths::new(&points, self.channels, &self.offsets).unwrap();
        plan.compute(context, paths).unwrap().iter().map(|term| term.wide()).collect()
    }

    pub fn backward<F: Real>(&self, context: &Context, plan: &Plan, pull: &[f64]) -> Vec<f64> {
        let (points, mut gradient) =
            (narrow::<F>(&self.points), vec![F::of(f64::NAN); self.points.len()]);
        let paths = Paths::new(&points, self.channels, &self.offsets).unwrap();
        plan.backward(context, paths, &narrow::<F>(pull), &mut gradient).unwrap();
        gradient.iter().map(|term| term.wide()).collect()
    }

    /// Checks the gradient along a random direction against a difference quotient of order four.
    pub fn assert_gradient(&self, context: &Context, plan: &Plan, what: &str) {
        let (pull, direction) =
            (noise(1, self.paths().count() * plan.terms()), noise(2, self.points.len()));
        let loss = |step: f64| {
            let points = self.points.iter().zip(&direction).map(|(x, d)| x + step * d).collect();
            dot(
                &Self { points, offsets: self.offsets.clone(), ..*self }
                    .forward::<f64>(context, plan),
                &pull,
            )
        };
        let step = 1e-4;
        let slope = (8.0 * (loss(step) - loss(-step)) - (loss(2.0 * step) - loss(-2.0 * step)))
            / (12.0 * step);
        let gradient = self.backward::<f64>(context, plan, &pull);
        assert_close(&[dot(&gradient, &direction)], &[slope], 1e-7, what);
        assert_close(&self.backward::<f32>(context, plan, &pull), &gradient, 1e-3, what);
    }
}

fn narrow<F: Real>(values: &[f64]) -> Vec<F> {
    values.iter().map(|&value| F::of(value)).collect()
}

pub fn noise(seed: u64, len: usize) -> Vec<f64> {
    let mut random = cadlag::random::stream(seed, 1);
    (0..len).map(|_| random.random_range(-1.0..1.0)).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The signature by its definition: the product of each segment's tensor exponential.
pub fn slow_signature(path: &[f64], channels: usize, depth: usize) -> Vec<f64> {
    let outer = |a: &[f64], b: &[f64]| {
        a.iter().flat_map(|a| b.iter().map(move |b| a * b)).collect::<Vec<f64>>()
    };
    let mut levels: Vec<Vec<f64>> =
        (0..=depth).map(|level| vec![f64::from(level == 0); channels.pow(level as u32)]).collect();
    for pair in path.windows(2 * channels).step_by(channels) {
        let mut segment = vec![vec![1.0]];
        for level in 1..=depth {
            let step: Vec<f64> =
                (0..channels).map(|at| (pair[channels + at] - pair[at]) / level as f64).collect();
            segment.push(outer(&segment[level - 1], &step));
        }
        for level in (1..=depth).rev() {
            for split in 0..level {
                let term = outer(&levels[split], &segment[level - split]);
                levels[level].iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
            }
        }
    }
    levels[1..].concat()
}

pub fn golden_walks(case: &serde_json::Value, copies: usize) -> (Walks, usize) {
    let (path, channels) = (numbers(&case["path"]), case["channels"].as_u64().unwrap() as usize);
    let offsets = (0..=copies).map(|copy| copy * path.len() / channels).collect();
    (
        Walks { points: path.repeat(copies), offsets, channels },
        case["depth"].as_u64().unwrap() as usize,
    )
}

#[test]
fn signatures_and_gradients_match_the_golden_file_alone_and_in_batches() {
    let golden = golden("signatures");
    for context in &Vec::from_iter(contexts()) {
        for (case, copies) in list(&golden["cases"]).iter().flat_map(|case| [(case, 1), (case, 17)])
        {
            let (walks, depth) = golden_walks(case, copies);
            let (plan, name) =
                (&Plan::new(walks.channels, depth).unwrap(), case["name"].as_str().unwrap());
            let [signature, pull, gradient] = ["signature", "cotangent", "gradient"]
                .map(|key| numbers(&case[key]).repeat(copies));
            assert_close(&walks.forward::<f64>(context, plan), &signature, 1e-11, name);
            assert_close(&walks.forward::<f32>(context, plan), &signature, 1e-5, name);
            assert_close(&walks.backward::<f64>(context, plan, &pull), &gradient, 1e-11, name);
            assert_close(&walks.backward::<f32>(context, plan, &pull), &gradient, 1e-4, name);
        }
    }
}

#[test]
fn every_shape_matches_the_definition_and_finite_differences() {
    let shapes = (1..=23)
        .chain([33, 40])
        .flat_map(|channels: usize| (1..=12).map(move |depth| (channels, depth)));
    for (channels, depth) in
        shapes.filter(|&(channels, depth)| (channels as f64).powi(depth as i32) <= 7000.0)
    {
        let plan = Plan::new(channels, depth).unwrap();
        let ragged = [0, 1, 2, 3, 60].into_iter().chain((0..17).map(|path| 5 + path % 3));
        for walks in [Walks::new(1, channels, [53]), Walks::new(2, channels, ragged)] {
            let paths = walks.paths();
            let expected: Vec<f64> = (0..paths.count())
                .flat_map(|path| slow_signature(paths.path(path), channels, depth))
                .collect();
            for context in contexts() {
                let what = format!("{channels} channels, depth {depth}, {:?}", context.level());
                assert_close(&walks.forward::<f64>(&context, &plan), &expected, 1e-12, &what);
                assert_close(&walks.forward::<f32>(&context, &plan), &expected, 1e-4, &what);
                walks.assert_gradient(&context, &plan, &what);
            }
        }
    }
}

#[test]
fn a_long_path_is_right_and_does_not_depend_on_threads() {
    let (walks, plan) = (Walks::new(3, 2, [7, 40_000, 2049]), Plan::new(2, 5).unwrap());
    let (alone, threaded) = (Context::default(), Context::new(3).unwrap());
    let signatures = walks.forward::<f64>(&alone, &plan);
    let expected: Vec<f64> =
        (0..3).flat_map(|path| slow_signature(walks.paths().path(path), 2, 5)).collect();
    assert_close(&signatures, &expected, 1e-11, "long");
    assert_eq!(walks.forward::<f64>(&threaded, &plan), signatures);
    assert_eq!(
        walks.backward::<f64>(&threaded, &plan, &expected),
        walks.backward::<f64>(&alone, &plan, &expected)
    );
    walks.assert_gradient(&threaded, &plan, "long");
}

#[test]
fn a_signature_has_the_same_bits_whatever_shares_its_batch() {
    for (channels, depth) in [(2, 8), (3, 4), (4, 5), (10, 3)] {
        let plan = Plan::new(channels, depth).unwrap();
        let batch = Walks::new(4, channels, (0..40).map(|path| 70 + path % 9))
            .forward::<f64>(&Context::default(), &plan);
        assert_eq!(
            Walks::new(4, channels, [70]).forward::<f64>(&Context::default(), &plan),
            batch[..plan.terms()]
        );
    }
}

#[test]
fn moments_are_the_mean_and_variance_of_the_signatures() {
    let (walks, plan) = (Walks::new(5, 3, (0..700).map(|path| path % 9)), Plan::new(3, 3).unwrap());
    let rows = plan.compute(&Context::default(), walks.paths()).unwrap();
    let (means, variances): (Vec<f64>, Vec<f64>) =
        rows.columns().into_iter().map(|column| mean_and_variance(column.iter().copied())).unzip();
    let moments = plan.moments(&Context::default(), walks.paths()).unwrap();
    assert_close(moments.mean(), &means, 1e-13, "mean");
    assert_close(&moments.variance(), &variances, 1e-13, "variance");
    assert_eq!(plan.moments(&Context::new(3).unwrap(), walks.paths()).unwrap(), moments);
}
