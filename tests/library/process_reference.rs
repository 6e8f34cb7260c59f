//! Intensities, compensators and likelihoods, against sums over all earlier events.

use cadlag::events::Sequence;
use cadlag::process::{Baseline, Kernel, Link, Process, Shape, Spec, Stream};
use cadlag::{Context, Events};

use crate::allocations::allocated;
use crate::support::*;

/// One process of each kind, in two dimensions.
pub fn processes() -> Vec<(&'static str, Process)> {
    const KNOTS: &str = r#""knots": [0, 3, 7.5], "baseline": [[0.9, 0.1], [0, 0.8], [0.4, 0.3]]"#;
    const FLAT: &str = r#""baseline": [0.5, 0.3]"#;
    const EXCITES: &str = r#""branching": [[0.3, 0.1], [0.5, 0]]"#;
    const INHIBITS: &str = r#""branching": [[-0.8, 0.4], [0.5, -0.3]]"#;
    let power = |branching: &str, exponent: &str| {
        format!(r#"{{"shape": "power_law", {branching}, "scale": 0.4, "exponent": {exponent}}}"#)
    };
    let rectangle = |branching: &str| {
        format!(
            r#"{{"shape": "rectangular", {branching}, "delay": [[0, 1], [0.3, 0]], "width": 0.7}}"#
        )
    };
    let two = r#""branching": [[[0.2, 0], [0.3, 0.1]], [[0.1, 0.2], [0, 0.3]]], "decay": [0.5, 9]"#;
    [
        ("Poisson", FLAT.into()),
        ("steps", KNOTS.into()),
        ("ramps", format!(r#"{KNOTS}, "interpolate": true"#)),
        ("shared decay", format!(r#"{FLAT}, {EXCITES}, "decay": 2"#)),
        ("pair decays", format!(r#"{FLAT}, {EXCITES}, "decay": [[1, 6], [0.3, 2]]"#)),
        ("two terms", format!("{FLAT}, {two}")),
        ("power law", format!(r#"{FLAT}, "kernels": [{}]"#, power(EXCITES, "1.6"))),
        (
            "pair powers",
            format!(r#"{FLAT}, "kernels": [{}]"#, power(EXCITES, "[[1.2, 9], [3, 2]]")),
        ),
        ("rectangle", format!(r#"{FLAT}, "kernels": [{}]"#, rectangle(EXCITES))),
        ("ramps, excited", format!(r#"{KNOTS}, "interpolate": true, {EXCITES}, "decay": 2"#)),
        ("relu", format!(r#"{FLAT}, {INHIBITS}, "decay": 2, "link": "relu""#)),
        (
            "relu rectangle",
            format!(r#"{KNOTS}, "kernels": [{}], "link": "relu""#, rectangle(INHIBITS)),
        ),
        (
            "softplus power law",
            format!(
                r#"{FLAT}, "kernels": [{}], "link": {{"softplus": 0.2}}"#,
                power(INHIBITS, "2")
            ),
        ),
    ]
    .map(|(name, keys)| (name, Process::from_json(&format!("{{{keys}}}")).unwrap()))
    .into()
}

/// A kernel's density at a lag, and its integral up to there.
fn density_and_mass(shape: &Shape, pair: usize, lag: f64) -> (f64, f64) {
    match shape {
        Shape::Exponential { decay } => {
            (decay[pair] * (-decay[pair] * lag).exp(), 1.0 - (-decay[pair] * lag).exp())
        }
        Shape::PowerLaw { scale, exponent } => {
            let (base, power) = (1.0 + lag / scale[pair], exponent[pair]);
            ((power - 1.0) / scale[pair] * base.powf(-power), 1.0 - base.powf(1.0 - power))
        }
        Shape::Rectangular { delay, width } => {
            let share = (lag - delay[pair]) / width[pair];
            (f64::from((0.0..1.0).contains(&share)) / width[pair], share.clamp(0.0, 1.0))
        }
    }
}

fn baseline_rate(baseline: &Baseline, dimension: usize, mark: usize, time: f64) -> f64 {
    let knot = baseline.knots.iter().rposition(|&knot| knot <= time).unwrap();
    let rate = |knot: usize| baseline.rates[knot * dimension + mark];
    match baseline.knots.get(knot + 1).filter(|_| baseline.is_linear) {
        Some(next) => {
            let share = (time - baseline.knots[knot]) / (next - baseline.knots[knot]);
            (1.0 - share) * rate(knot) + share * rate(knot + 1)
        }
        None => rate(knot),
    }
}

/// What the events strictly before `time` add to the drive of `mark`, and to its integral.
fn excitation(process: &Process, past: Sequence, mark: usize, time: f64) -> (f64, f64) {
    let mut sums = (0.0, 0.0);
    for (at, earlier) in past.times.iter().take_while(|&&earlier| earlier < time).enumerate() {
        let pair = mark * process.dimension() + past.mark(at) as usize;
        for kernel in &process.spec().kernels {
            let (density, mass) = density_and_mass(&kernel.shape, pair, time - earlier);
            sums.0 += kernel.branching[pair] * density;
            sums.1 += kernel.branching[pair] * mass;
        }
    }
    sums
}

fn intensity(process: &Process, past: Sequence, mark: usize, time: f64) -> f64 {
    let drive = baseline_rate(&process.spec().baseline, process.dimension(), mark, time)
        + excitation(process, past, mark, time).0;
    match process.spec().link {
        Link::Softplus(scale) => scale * (drive / scale).exp().ln_1p(),
        _ => drive.max(0.0),
    }
}

/// By the midpoint rule, between the places where the integrand may jump.
fn compensator(process: &Process, past: Sequence, mark: usize, time: f64) -> f64 {
    let (spec, is_linear) = (process.spec(), process.spec().link == Link::Linear);
    let lags = if is_linear { &[][..] } else { &[0.0, 0.3, 0.7, 1.0, 1.7] };
    let mut edges = Vec::from_iter(past.times.iter().flat_map(|t| lags.iter().map(move |l| t + l)));
    edges.extend(&spec.baseline.knots);
    edges.retain(|&edge| edge < time);
    edges.push(time);
    edges.sort_by(f64::total_cmp);
    let steps = if is_linear { 1 } else { 400 };
    let mut sum = if is_linear { excitation(process, past, mark, time).1 } else { 0.0 };
    for (ends, step) in edges.windows(2).flat_map(|ends| (0..steps).map(move |at| (ends, at))) {
        let width = (ends[1] - ends[0]) / f64::from(steps);
        let at = ends[0] + (f64::from(step) + 0.5) * width;
        sum += width
            * match is_linear {
                true => baseline_rate(&spec.baseline, process.dimension(), mark, at),
                false => intensity(process, past, mark, at),
            };
    }
    sum
}

fn log_likelihood(process: &Process, events: &Events) -> f64 {
    let of = |past: Sequence| {
        let log = |(at, &time)| intensity(process, past, past.mark(at) as usize, time).ln();
        let mass = |mark| compensator(process, past, mark, past.horizon);
        past.times.iter().enumerate().map(log).sum::<f64>()
            - (0..process.dimension()).map(mass).sum::<f64>()
    };
    events.iter().map(of).sum()
}

fn tolerance(process: &Process) -> f64 {
    if process.spec().link == Link::Linear { 1e-10 } else { 2e-5 }
}

/// The same events on a grid of ticks, so that some are tied.
pub fn rounded(events: &Events, tick: f64) -> Events {
    let times = Vec::from_iter(events.times().iter().map(|time| (time / tick).floor() * tick));
    Events::new(&times, events.marks(), events.offsets(), events.horizons()[0]).unwrap()
}

#[test]
fn every_kind_agrees_with_sums_over_the_past() {
    let context = &Context::default();
    for (name, process) in &processes() {
        let events = process.simulate(context, 12.0, 3, 0, 4).unwrap();
        let times = [0.0, 0.4, events.times()[2], 3.0, 7.49, 12.0, 15.0];
        let times = {
            let mut times = times;
            times.sort_by(f64::total_cmp);
            times
        };
        let expected = |slow: fn(&Process, Sequence, usize, f64) -> f64| {
            let row = |past| times.map(|time| [0, 1].map(|mark| slow(process, past, mark, time)));
            Vec::from_iter(events.iter().flat_map(row).flatten())
        };
        let mut found = vec![0.0; 4 * times.len() * 2];
        process.intensity(context, &events, &times, &mut found).unwrap();
        assert_close(&found, &expected(intensity), 1e-10, name);
        process.compensator(context, &events, &times, &mut found).unwrap();
        assert_close(&found, &expected(compensator), tolerance(process), name);
        let found = process.log_likelihood(context, &events).unwrap();
        assert_close(&[found], &[log_likelihood(process, &events)], tolerance(process), name);
    }
}

/// A dense process whose parameters are `values`, in the order of its gradient.
fn exponential(dimension: usize, values: &[f64]) -> Process {
    let (baseline, rest) = values.split_at(dimension);
    let (branching, decay) = rest.split_at(rest.len() / 2);
    let terms = branching.chunks(dimension * dimension).zip(decay.chunks(dimension * dimension));
    let kernels = terms.map(|(branching, decay)| Kernel::exponential(branching, decay)).collect();
    Process::new(Spec::new(Baseline::constant(baseline), kernels)).unwrap()
}

#[test]
fn the_gradient_agrees_with_differences_of_the_double_sum_with_ties() {
    for (dimension, terms, period) in
        [(1, 1, 1), (1, 2, 2), (3, 1, 1), (3, 1, 3), (3, 2, 7), (9, 1, 1)]
    {
        let len = terms * dimension * dimension;
        let values = Vec::from_iter(
            (0..dimension)
                .map(|at| (0.6 + 0.1 * at as f64) / dimension as f64)
                .chain(
                    (0..len).map(|at| (0.2 + 0.1 * (at % 5) as f64) / (terms * dimension) as f64),
                )
                .chain((0..len).map(|at| 0.7 + 1.9 * (at % period) as f64)),
        );
        let process = exponential(dimension, &values);
        let events = rounded(&process.simulate(&Context::default(), 8.0, 1, 0, 12).unwrap(), 0.25);
        assert!(events.times().windows(2).any(|pair| pair[0] == pair[1]));
        let moved = |at: usize, step: f64| {
            let mut values = values.clone();
            values[at] += step;
            log_likelihood(&exponential(dimension, &values), &events)
        };
        let slopes =
            Vec::from_iter((0..values.len()).map(|at| (moved(at, 1e-6) - moved(at, -1e-6)) / 2e-6));
        for context in contexts() {
            let (value, found) = process.log_likelihood_gradient(&context, &events).unwrap();
            assert_close(&[value], &[moved(0, 0.0)], 1e-12, "value");
            assert_close(
                &[found.baseline, found.branching, found.decay].concat(),
                &slopes,
                1e-6,
                "gradient",
            );
        }
    }
}

#[test]
fn a_long_sequence_is_cut_for_threads_without_changing_its_likelihood() {
    let context = &Context::default();
    for (name, process) in &processes()[3..6] {
        let events = rounded(&process.simulate(context, 2e5, 0, 0, 1).unwrap(), 0.01);
        let whole = process.log_likelihood_gradient(context, &events).unwrap();
        assert_eq!(
            process.log_likelihood_gradient(&Context::new(3).unwrap(), &events).unwrap(),
            whole
        );
        // A second knot changes nothing, and sends it down the path that takes one event at a time.
        let mut spec = process.spec().clone();
        (spec.baseline.knots, spec.baseline.rates) =
            (vec![0.0, 9.0], spec.baseline.rates.repeat(2));
        let stepwise = Process::new(spec).unwrap().log_likelihood(context, &events).unwrap();
        assert_close(&[whole.0], &[stepwise], 1e-11, name);
    }
}

#[test]
fn an_impossible_event_has_no_likelihood() {
    let (context, events) = (&Context::default(), events(&[[1.0, 2.0]], 3.0));
    let process = Process::hawkes_exponential(&[0.0], &[0.5], &[1.0]).unwrap();
    assert_eq!(process.log_likelihood(context, &events).unwrap(), f64::NEG_INFINITY);
    assert_fails(process.log_likelihood_gradient(context, &events), "intensity is 0");
}

#[test]
fn a_stream_gives_the_same_intensities_without_allocating() {
    for (name, process) in &processes() {
        let events = process.simulate(&Context::default(), 60.0, 5, 0, 2).unwrap();
        let mut stream = Stream::new(process).unwrap();
        for past in events.iter() {
            stream.reset();
            for (at, &time) in past.times.iter().enumerate() {
                let mut found = [0.0; 2];
                let step = || {
                    stream.intensities(time, &mut found).unwrap();
                    stream.observe(time, past.mark(at) as usize).unwrap();
                };
                assert_eq!(allocated(step), 0, "{name}");
                assert_close(
                    &found,
                    &[0, 1].map(|mark| intensity(process, past, mark, time)),
                    1e-10,
                    name,
                );
            }
        }
        assert_fails(stream.observe(0.0, 0), "lies before");
        assert_fails(stream.observe(99.0, 2), "mark 2");
    }
}

#[test]
fn a_process_file_reads_back_the_same() {
    for (name, process) in processes() {
        assert_eq!(Process::from_json(&process.to_json().to_string()).unwrap(), process, "{name}");
    }
    for (text, words) in [
        (r#"{"baseline": 1, "branchng": 0.5}"#, "branchng"),
        (r#"{"baseline": 1, "branching": 0.5}"#, "together"),
        (r#"{"baseline": [1, 1], "branching": [[0.1, 0.1]], "decay": 1}"#, "a list of 2"),
        (r#"{"baseline": 1, "branching": -0.5, "decay": 1}"#, "nonlinear link"),
        (r#"{"baseline": 1, "branching": 0.5, "decay": 0}"#, "decay[0][0] is 0"),
        (r#"{"knots": [0, 2, 1], "baseline": 1}"#, "must rise"),
        (r#"{"baseline": [1, 1], "labels": ["a", "a"]}"#, "2 different labels"),
        (r#"{"baseline": []}"#, "at least 1"),
        (r#"{"baseline": 1, "format_version": 2}"#, "version 2"),
        (r#"{"baseline": [1"#, "not a process file"),
    ] {
        assert_fails(Process::from_json(text), words);
    }
}

#[test]
fn residuals_under_one_decay_are_the_steps_of_the_compensators() {
    let one_mark = Process::hawkes_exponential(&[0.7], &[0.4], &[3.0]).unwrap();
    for process in [one_mark, processes().swap_remove(3).1] {
        let drawn = process.simulate(&Context::default(), 1000.0, 5, 0, 2).unwrap();
        // A tie, an empty sequence, and long ones that each carry a rest into the next.
        let tied = Sequence { marks: Some(&[0; 3]), ..Sequence::new(&[0.0, 2.0, 2.0], 2.5) };
        let some = [tied, drawn.sequence(0), Sequence::new(&[], 3.0), drawn.sequence(1)];
        let (mut expected, mut last) = (Vec::new(), [0.0; 2]);
        for sequence in some {
            let compensator = |mark: usize, time: f64| {
                process.spec().baseline.rates[mark] * time
                    + excitation(&process, sequence, mark, time).1
            };
            for (at, &time) in sequence.times.iter().enumerate() {
                let mark = sequence.mark(at) as usize;
                let now = compensator(mark, time);
                expected.push(now - std::mem::replace(&mut last[mark], now));
            }
            (0..process.dimension())
                .for_each(|own| last[own] -= compensator(own, sequence.horizon));
        }
        let events = Events::from_sequences(some).unwrap();
        for context in contexts() {
            let found = process.residuals(&context, &events).unwrap().values;
            assert_close(&found, &expected, 1e-11, "residuals");
        }
    }
}
