use cadlag::metrics::*;
use cadlag::{Context, Events};
use rand::RngExt;

use crate::support::*;

fn random_events(seed: u64, count: usize, longest: usize, grid: f64) -> Events {
    let mut random = cadlag::random::stream(seed, 0);
    let mut row = |_| {
        let mut times: Vec<f64> = (0..random.random_range(0..=longest))
            .map(|_| (random.random::<f64>() * grid).round() / grid)
            .collect();
        times.sort_by(f64::total_cmp);
        times
    };
    events(&(0..count).map(&mut row).collect::<Vec<_>>(), 1.0)
}

/// `d_N` as the integral of the difference of two counting paths.
fn area(a: &[f64], b: &[f64]) -> f64 {
    let mut jumps: Vec<(f64, f64)> = a
        .iter()
        .map(|&t| (t, 1.0))
        .chain(b.iter().map(|&t| (t, -1.0)))
        .chain([(1.0, 0.0)])
        .collect();
    jumps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let heights = jumps.iter().scan(0f64, |height, jump| {
        *height += jump.1;
        Some(height.abs())
    });
    jumps.windows(2).zip(heights).map(|(pair, height)| (pair[1].0 - pair[0].0) * height).sum()
}

fn areas(a: &Events, b: &Events) -> Vec<f64> {
    a.iter().flat_map(|a| b.iter().map(move |b| area(a.times, b.times))).collect()
}

#[test]
fn every_metric_matches_the_golden_file() {
    let (golden, contexts) = (golden("metrics"), Vec::from_iter(contexts()));
    for (context, case) in contexts
        .iter()
        .flat_map(|context| list(&golden["cases"]).iter().map(move |case| (context, case)))
    {
        let horizon = case["horizon"].as_f64().unwrap();
        let [real, generated] = &["real", "generated"].map(|side| {
            events(&list(&case[side]).iter().map(numbers).collect::<Vec<_>>(), horizon)
        });
        let check = |found: &[f64], key: &str| {
            assert_close(found, &numbers(case.pointer(key).unwrap()), 1e-10, key)
        };
        check(distance_matrix(context, real, generated).unwrap().as_slice().unwrap(), "/d_n");
        check(&[energy_distance(context, real, generated).unwrap()], "/energy");
        check(&[wasserstein(context, real, generated).unwrap()], "/w1");
        check(&[sig_w1(context, real, generated).unwrap()], "/sig_w1");
        for (name, bins) in [
            ("l_log_tau", log_gap_histograms(real, generated)),
            ("l_lambda", rate_histograms(real, generated)),
        ] {
            let bins = bins.unwrap();
            check(&[bins.distance()], &format!("/{name}/value"));
            check(&bins.edges, &format!("/{name}/edges"));
        }
        let min_count = case["pcd"]["min_count"].as_u64().unwrap() as usize;
        check(&[pcd(context, real, generated, min_count).unwrap()], "/pcd/value");
        check(&[acd(real, generated).unwrap()], "/acd/value");
    }
}

#[test]
fn distances_and_energy_match_direct_integration() {
    let shapes = [(2, 2, 0), (3, 70, 5), (130, 33, 40), (5, 37, 700)];
    for (context, (n, m, longest)) in contexts()
        .chain([Context::new(3).unwrap()])
        .zip(shapes.into_iter().rev())
        .chain(shapes.map(|shape| (Context::default(), shape)))
    {
        let (a, b) =
            (random_events(1, n, longest, 1e9), random_events(2, m, longest * 2 / 3, 50.0));
        for (a, b) in [(&a, &b), (&b, &a)] {
            assert_close(
                distance_matrix(&context, a, b).unwrap().as_slice().unwrap(),
                &areas(a, b),
                1e-12,
                "d_N",
            );
        }
        let sum = |a, b| areas(a, b).iter().sum::<f64>();
        let energy = 2.0 * sum(&a, &b) / (n * m) as f64
            - sum(&a, &a) / (n * (n - 1)) as f64
            - sum(&b, &b) / (m * (m - 1)) as f64;
        assert_close(&[energy_distance(&context, &a, &b).unwrap()], &[energy], 1e-11, "energy");
    }
}

/// The least mean cost of an assignment, by dynamic programming over subsets.
fn best_assignment(size: usize, cost: impl Fn(usize, usize) -> f64) -> f64 {
    let mut best = vec![0.0; 1 << size];
    for used in 1..best.len() {
        let choices = (0..size).filter(|column| used >> column & 1 == 1);
        best[used] = choices
            .map(|column| best[used ^ 1 << column] + cost(used.count_ones() as usize - 1, column))
            .fold(f64::MAX, f64::min);
    }
    best[best.len() - 1] / size as f64
}

#[test]
fn w1_matches_exhaustive_search_also_with_unequal_sizes_and_tied_costs() {
    for seed in 0..60 {
        let (n, m) = [(1, 1), (1, 12), (12, 12), (4, 6), (12, 3), (3, 4)][seed as usize % 6];
        let grid = if seed < 30 { 2.0 } else { 1e9 };
        let (a, b) = (random_events(seed, n, 4, grid), random_events(seed + 100, m, 4, grid));
        let costs = areas(&a, &b);
        let expected = best_assignment(12, |row, column| costs[row % n * m + column % m]);
        assert_close(
            &[wasserstein(&Context::default(), &a, &b).unwrap()],
            &[expected],
            1e-12,
            "W1",
        );
    }
}

#[test]
fn w1_of_single_events_is_the_area_between_their_distribution_functions() {
    let mut random = cadlag::random::stream(3, 0);
    for (context, (n, m)) in contexts().zip([(700, 700), (450, 613), (300, 90)]) {
        let [a, b] = [(n, 1), (m, 2)].map(|(count, power)| {
            (0..count).map(|_| [random.random::<f64>().powi(power)]).collect::<Vec<_>>()
        });
        let [many_a, many_b] =
            [(&a, m), (&b, n)].map(|(rows, copies)| rows.as_flattened().repeat(copies));
        let expected = area(&many_a, &many_b) / (n * m) as f64;
        assert_close(
            &[wasserstein(&context, &events(&a, 1.0), &events(&b, 1.0)).unwrap()],
            &[expected],
            1e-10,
            "W1",
        );
    }
}

#[test]
fn an_undefined_metric_gives_its_reason() {
    let context = &Context::default();
    let (empty, single) = (&events(&[[], []], 1.0), &events(&[[0.5]], 1.0));
    let regular = &events(&[[0.1, 0.2, 0.1 + 0.2, 0.4]; 60], 1.0);
    assert_fails(energy_distance(context, single, empty), "two sequences");
    assert_fails(log_gap_histograms(empty, single), "no two different");
    assert_fails(pcd(context, empty, regular, 50), "fewer than 50");
    assert_fails(pcd(context, regular, regular, 50), "constant");
    assert_fails(acd(regular, regular), "constant");
    assert_fails(
        wasserstein(context, single, &events(&[[0.5]], 2.0)),
        "different horizons, 1 and 2",
    );
    assert_fails(sig_w1(context, single, &events(&[[0.5]; 0], 1.0)), "no sequences");
}
