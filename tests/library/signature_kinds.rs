//! Log-signatures, transforms, the algebra, prefixes and streams.

use cadlag::Context;
use cadlag::events::{Anchor, Paths};
use cadlag::signature::{Basis, Plan, Shape, Stream, Transforms, lyndon};

use crate::allocations::allocated;
use crate::signature::{Walks, golden_walks, noise, slow_signature};
use crate::support::*;

const BASES: [Basis; 3] = [Basis::Words, Basis::LyndonWords, Basis::LyndonBrackets];

fn all_transforms() -> impl Iterator<Item = Transforms> {
    (0..8).map(|bits| Transforms {
        base_point: bits & 1 > 0,
        lead_lag: bits & 2 > 0,
        time: bits & 4 > 0,
    })
}

fn single(points: &[f64], channels: usize) -> Walks {
    Walks { points: points.to_vec(), offsets: vec![0, points.len() / channels], channels }
}

fn of(plan: &Plan, points: &[f64]) -> Vec<f64> {
    single(points, plan.channels()).forward::<f64>(&Context::default(), plan)
}

/// The transformed path, written out point by point.
fn transformed(path: &[f64], channels: usize, transforms: Transforms) -> Vec<f64> {
    let mut points: Vec<Vec<f64>> = path.chunks(channels).map(<[f64]>::to_vec).collect();
    if transforms.base_point && !points.is_empty() {
        points.insert(0, vec![0.0; channels]);
    }
    if transforms.lead_lag {
        points = (0..(2 * points.len()).saturating_sub(1))
            .map(|at| [&points[at / 2][..], &points[at.div_ceil(2)]].concat())
            .collect();
    }
    let segments = points.len().max(2) - 1;
    for (at, point) in points.iter_mut().enumerate().filter(|_| transforms.time) {
        point.push(at as f64 / segments as f64);
    }
    points.concat()
}

#[test]
fn log_signatures_and_their_words_match_the_golden_file() {
    let golden = golden("signatures");
    for (case, copies) in list(&golden["cases"]).iter().flat_map(|case| [(case, 1), (case, 19)]) {
        let (walks, depth) = golden_walks(case, copies);
        for (basis, key) in
            [(Basis::LyndonWords, "log_words"), (Basis::LyndonBrackets, "log_brackets")]
        {
            let plan = Plan::with(walks.channels, depth, basis, Transforms::default()).unwrap();
            let words = (0..plan.terms()).map(|entry| {
                plan.word(entry).unwrap().iter().map(usize::to_string).collect::<String>()
            });
            assert!(
                words.eq(list(&case["lyndon_words"]).iter().map(|word| word.as_str().unwrap()))
            );
            assert_eq!(lyndon::count(plan.shape()), plan.terms());
            for context in contexts() {
                let expected = numbers(&case[key]).repeat(copies);
                assert_close(&walks.forward::<f64>(&context, &plan), &expected, 1e-11, key);
                // Solving for the brackets of depth 8 magnifies the rounding of `f32` 3,000 times.
                let tolerance = if basis == Basis::LyndonWords { 1e-4 } else { 1e-3 };
                assert_close(&walks.forward::<f32>(&context, &plan), &expected, tolerance, key);
            }
        }
    }
}

#[test]
fn transforms_match_the_written_out_path_in_value_and_gradient() {
    let context = &Context::default();
    for (transforms, channels) in
        all_transforms().flat_map(|transforms| [(transforms, 1), (transforms, 2)])
    {
        let ragged = Walks::new(1, channels, [0, 1, 2, 70, 2500].into_iter().chain([6; 16]));
        for walks in [ragged, Walks::new(2, channels, [9])] {
            let (what, paths) = (format!("{transforms:?}"), walks.paths());
            let written =
                (0..paths.count()).map(|path| transformed(paths.path(path), channels, transforms));
            let expected: Vec<f64> = written
                .flat_map(|path| slow_signature(&path, transforms.channels(channels), 3))
                .collect();
            let plans = BASES.map(|basis| Plan::with(channels, 3, basis, transforms).unwrap());
            assert_close(&walks.forward::<f64>(context, &plans[0]), &expected, 1e-12, &what);
            plans.iter().for_each(|plan| walks.assert_gradient(context, plan, &what));
        }
    }
}

#[test]
fn the_identities_of_signatures_hold() {
    let context = &Context::default();
    for seed in 0..20 {
        let (channels, depth) = (1 + seed as usize % 4, 2 + seed as usize % 5);
        let (plan, path) =
            (Plan::new(channels, depth).unwrap(), Walks::new(seed, channels, [12]).points);
        let (shape, signature) = (plan.shape(), of(&plan, &path));
        let check =
            |found: &[f64], expected: &[f64], what| assert_close(found, expected, 1e-12, what);
        for (i, j) in (0..channels).flat_map(|i| (0..channels).map(move |j| (i, j))) {
            check(&[signature[i]], &[path[11 * channels + i] - path[i]], "level 1");
            check(
                &[signature[shape.index(&[i, j])] + signature[shape.index(&[j, i])]],
                &[signature[i] * signature[j]],
                "shuffle",
            );
        }
        let points = || path.chunks(channels);
        check(&of(&plan, &path.iter().map(|x| x + 7.0).collect::<Vec<_>>()), &signature, "shift");
        check(
            &of(&plan, &points().flat_map(|point| point.repeat(2)).collect::<Vec<_>>()),
            &signature,
            "repeats",
        );
        let middle: Vec<f64> =
            (0..channels).map(|at| 0.25 * path[at] + 0.75 * path[channels + at]).collect();
        check(
            &of(&plan, &[&path[..channels], &middle, &path[channels..]].concat()),
            &signature,
            "collinear",
        );
        let stretched: Vec<f64> = path
            .iter()
            .enumerate()
            .map(|(at, x)| if at % channels == 0 { 2.0 * x } else { *x })
            .collect();
        let zeros = |entry| shape.word(entry).iter().filter(|&&letter| letter == 0).count() as i32;
        let scaled: Vec<f64> = signature
            .iter()
            .enumerate()
            .map(|(entry, term)| term * 2f64.powi(zeros(entry)))
            .collect();
        check(&of(&plan, &stretched), &scaled, "scaling");

        let (mut product, mut inverse) = (signature.clone(), signature.clone());
        let halves = (of(&plan, &path[..5 * channels]), of(&plan, &path[4 * channels..]));
        shape.product(context, &halves.0, &halves.1, &mut product).unwrap();
        check(&product, &signature, "Chen");
        shape.inverse(context, &signature, &mut inverse).unwrap();
        check(
            &inverse,
            &of(&plan, &points().rev().flatten().copied().collect::<Vec<_>>()),
            "reverse",
        );
        let tensors = noise(seed, 3 * shape.terms());
        let (mut product, mut inverse) = (tensors.clone(), tensors.clone());
        shape.inverse(context, &tensors, &mut inverse).unwrap();
        shape.product(context, &tensors, &inverse, &mut product).unwrap();
        check(&product, &vec![0.0; product.len()], "inverse");
    }
}

#[test]
fn each_prefix_is_the_signature_of_the_path_so_far() {
    let walks = Walks::new(1, 2, [0, 1, 5, 2100]);
    for (basis, transforms) in BASES.into_iter().cycle().zip(all_transforms()) {
        let plan = Plan::with(2, 3, basis, transforms).unwrap();
        let plain = Plan::with(transforms.channels(2), 3, basis, Transforms::default()).unwrap();
        let mut rows = vec![f64::NAN; walks.offsets[4] * plan.terms()];
        plan.prefixes_into(&Context::new(2).unwrap(), walks.paths(), &mut rows).unwrap();
        for (path, point) in [(1, 0), (2, 0), (2, 4), (3, 1), (3, 1024), (3, 1025), (3, 2099)] {
            let whole = transformed(walks.paths().path(path), 2, transforms);
            let moves = point + usize::from(transforms.base_point);
            let expected = of(
                &plain,
                &whole[..(1 + moves * (1 + usize::from(transforms.lead_lag))) * plain.channels()],
            );
            assert_close(
                &rows[(walks.offsets[path] + point) * plan.terms()..][..plan.terms()],
                &expected,
                1e-12,
                "prefix",
            );
        }
    }
}

#[test]
fn a_stream_follows_its_window_and_never_allocates() {
    let path = Walks::new(1, 2, [40]).points;
    for (basis, transforms) in BASES
        .into_iter()
        .flat_map(|basis| all_transforms().take(4).map(move |transforms| (basis, transforms)))
    {
        let plan = Plan::with(2, 4, basis, transforms).unwrap();
        for window in [None, Some(2), Some(7)]
            .into_iter()
            .filter(|window| window.is_none() || !transforms.base_point)
        {
            let (mut stream, mut out) =
                (Stream::new(&plan, window).unwrap(), vec![0.0; plan.terms()]);
            path[20..].chunks(2).for_each(|point| stream.append(point).unwrap());
            stream.reset();
            for end in 1..=40usize {
                assert_fails(stream.append(&[0.0, f64::NAN]), "not a finite number");
                let bytes = allocated(|| {
                    stream
                        .append(&path[2 * end - 2..2 * end])
                        .and_then(|()| stream.read(&mut out))
                        .unwrap()
                });
                let start = window.map_or(0, |window| end.saturating_sub(window));
                assert_close(&out, &of(&plan, &path[2 * start..2 * end]), 1e-12, "stream");
                assert_eq!(bytes, 0);
            }
        }
    }
}

#[test]
fn a_window_forgets_huge_values_and_a_long_past_completely() {
    let (plan, recent) = (Plan::new(2, 4).unwrap(), Walks::new(2, 2, [20]).points);
    let (mut stream, mut out) = (Stream::<f32>::new(&plan, Some(20)).unwrap(), vec![0.0; 30]);
    for point in noise(1, 200_006)
        .iter()
        .map(|x| x * 1e6)
        .chain(recent.iter().copied())
        .map(|x| x as f32)
        .collect::<Vec<_>>()
        .chunks(2)
    {
        stream.append(point).unwrap();
    }
    stream.read(&mut out).unwrap();
    assert_close(
        &out.iter().map(|&term| term.into()).collect::<Vec<f64>>(),
        &of(&plan, &recent),
        1e-6,
        "window",
    );
}

#[test]
fn the_backward_pass_needs_no_more_memory_for_a_longer_path() {
    let plan = Plan::new(2, 4).unwrap();
    let [short, long] = [600_000, 3_000_000].map(|len| {
        let (walks, mut gradient) = (Walks::new(1, 2, [len]), vec![0.0; 2 * len]);
        allocated(|| {
            plan.backward(&Context::default(), walks.paths(), &[1.0; 30], &mut gradient).unwrap()
        })
    });
    assert!(long < short * 3 / 2 && long < 8 << 20, "{short} and {long} bytes");
}

#[test]
fn expected_signatures_of_events_match_the_golden_file_and_each_anchor() {
    let (plan, context) = (Plan::new(2, 3).unwrap(), &Context::default());
    for case in list(&golden("metrics")["cases"]) {
        let real = events(&list(&case["real"]).iter().map(numbers).collect::<Vec<_>>(), 10.0);
        let moments = plan.event_moments(context, &real, Anchor::Residual).unwrap();
        assert_close(moments.mean(), &numbers(&case["expected_signature"]["real"]), 1e-12, "mean");
    }
    let vertices = [0.0, 0.0, 1.0, 1.0, 3.0, 2.0, 10.0, 7.0, 10.0, 0.0];
    for (anchor, len) in [(Anchor::Free, 6), (Anchor::Residual, 8), (Anchor::Closed, 10)] {
        let moments = plan.event_moments(context, &events(&[[1.0, 3.0]], 10.0), anchor).unwrap();
        assert_close(moments.mean(), &slow_signature(&vertices[..len], 2, 3), 1e-14, "anchor");
    }
}

#[test]
fn what_cannot_fit_is_refused_before_it_is_allocated() {
    let bytes = allocated(|| {
        assert_fails(Plan::new(10, 20), "past the limit");
        assert_fails(Plan::new(usize::MAX, 2), "past the limit");
        assert_fails(Shape::new(1, 33), "depth 33");
        assert_fails(Plan::with(10, 8, Basis::LyndonWords, Transforms::default()), "at most");
        assert_fails(Stream::<f64>::new(&Plan::new(2, 8).unwrap(), Some(1 << 50)), "bytes");
    });
    assert!(bytes < 10_000, "{bytes}");
    let offsets = vec![0; 100_001];
    assert_fails(
        Plan::new(10, 8)
            .unwrap()
            .compute::<f64>(&Context::default(), Paths::new(&[], 10, &offsets).unwrap()),
        "bytes",
    );
}

#[test]
fn a_product_or_an_inverse_names_the_entry_that_is_not_finite() {
    let (context, shape) = (&Context::default(), cadlag::signature::Shape::new(2, 2).unwrap());
    let (zeros, out) = (vec![0.0; 60_000], &mut vec![0.0; 60_000]);
    let mut broken = zeros.clone();
    broken[59_999] = f64::INFINITY;
    assert_fails(shape.product(context, &zeros, &broken, out), "right[9999][5] is inf");
    assert_fails(shape.product(context, &broken, &zeros, out), "left[9999][5] is inf");
    assert_fails(shape.inverse(context, &broken, out), "signatures[9999][5] is inf");
}
