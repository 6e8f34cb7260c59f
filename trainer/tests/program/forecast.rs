//! SigTPP's streams and scenarios.

use std::sync::LazyLock;

use cadlag::events::Sequence;
use cadlag::model::sigtpp::{Clock, Scenarios, SigTpp, Stream};
use cadlag::model::{Backend, OpenOptions};
use cadlag::{Context, Events};

use crate::allocations::allocated;
use crate::support::{Folder, fail, runtime_backend, succeed};

const HORIZON: f64 = 10.0;
const TIMES: [f64; 5] = [0.5, 2.0, 2.0, 2.1, 3.0];
const MARKS: [i32; 5] = [0, 1, 1, 0, 1];
const DRAWS: usize = 40_000;

/// Four deviations of a share of `DRAWS`.
const NOISE: f64 = 0.01;

/// A model of windows cut from one long Hawkes run, whose rounded times give ties.
static FOLDER: LazyLock<Folder> = LazyLock::new(|| {
    let folder = Folder::new();
    folder.run("simulate --baseline 0.5,0.25 --branching 0.3,0.2,0.2,0.3 --decay 2 --horizon 20000 --count 1 --out run.jsonl");
    let run = folder.events("run.jsonl");
    let rows = run
        .times()
        .iter()
        .zip(run.marks().unwrap())
        .map(|(time, &mark)| format!("{time:.2},{}\n", ["buy", "sell"][mark as usize]));
    folder.write("run.csv", format!("time,side\n{}", String::from_iter(rows)));
    folder.run("convert run.csv --mark side --window 10s --out train.jsonl");
    folder.run("train sigtpp train.jsonl --out m.onnx");
    folder
});

fn open(backend: Backend) -> SigTpp {
    SigTpp::open(&FOLDER.path("m.onnx"), backend, OpenOptions::default()).unwrap()
}

fn history(len: usize, now: f64) -> Sequence<'static> {
    Sequence { marks: Some(&MARKS[..len]), ..Sequence::new(&TIMES[..len], now) }
}

fn labelled<const N: usize>(sequences: [Sequence; N]) -> Events {
    Events::from_sequences(sequences)
        .unwrap()
        .with_labels(Some(vec!["buy".into(), "sell".into()]))
        .unwrap()
}

fn follow(model: &SigTpp, clock: Clock, len: usize) -> Stream {
    let mut stream = Stream::new(model, clock, 1).unwrap();
    TIMES.iter().zip(MARKS).take(len).for_each(|(&time, mark)| stream.observe(time, mark).unwrap());
    stream
}

fn share(values: &[f64], holds: impl Fn(f64) -> bool) -> f64 {
    values.iter().filter(|&&value| holds(value)).count() as f64 / values.len() as f64
}

#[track_caller]
fn assert_law(stream: &Stream, waits: &[f64], spans: &[f64]) {
    for &span in spans {
        let (found, expected) = (share(waits, |wait| wait <= span), stream.chance(span).unwrap());
        assert!((found - expected).abs() < NOISE, "within {span}: {found}, not {expected}");
    }
}

fn draws(stream: &mut Stream) -> Vec<f64> {
    Vec::from_iter((0..DRAWS).map(|_| stream.draw().map_or(f64::INFINITY, |own| own.wait)))
}

#[test]
fn a_stream_forecasts_as_the_batch_call_does_whatever_comes_later() {
    let (model, context) = (open(Backend::Native), &Context::default());
    let batch = |len| {
        model.forecast(context, &labelled([history(len, HORIZON)]), DRAWS, 3, 0).unwrap().gaps
    };
    let (whole, cut) = (batch(5), batch(2));
    assert!(whole[..3 * DRAWS] == cut[..]);
    for (len, gaps) in whole.as_chunks::<DRAWS>().0.iter().enumerate() {
        let mut stream = follow(&model, Clock::Window, len);
        assert_law(&stream, gaps, &[0.0, 0.05, 0.4, 1.5, 5.0]);
        let own = draws(&mut stream);
        assert_law(&stream, &own, &[0.0, 0.05, 0.4, 1.5, 5.0]);
    }
    assert!(follow(&model, Clock::Window, 5).chance(0.0).unwrap() > 0.005);
}

#[test]
fn waiting_conditions_on_silence_and_quantiles_invert_chances() {
    let model = open(Backend::Native);
    for (clock, now, spans) in [
        (Clock::Window, 3.7, [0.1, 1.0, 6.0]),
        (Clock::Rolling, 9.8, [0.1, 1.0, 7.0]),
        (Clock::Rolling, 1e5, [0.3, 4.0, 17.0]),
    ] {
        let (before, mut stream) = (follow(&model, clock, 5), follow(&model, clock, 5));
        stream.wait(now).unwrap();
        assert_eq!(stream.chance(0.0).unwrap(), 0.0);
        let waits = draws(&mut stream);
        assert_law(&stream, &waits, &spans);
        for span in spans {
            let chance = stream.chance(span).unwrap();
            assert!(
                (stream.quantile(chance).unwrap() / span - 1.0).abs() < 1e-6,
                "{clock:?} {now} {span}"
            );
            let silence = |until: f64| 1.0 - before.chance(until - 3.0).unwrap();
            assert!(
                now > HORIZON || (1.0 - silence(now + span) / silence(now) - chance).abs() < 1e-6
            );
        }
    }
    let mut stream = follow(&model, Clock::Window, 5);
    stream.wait(9.99).unwrap();
    assert_eq!(stream.quantile(0.5).unwrap(), f64::INFINITY);
    assert_eq!(stream.chance(0.01).unwrap(), stream.chance(f64::INFINITY).unwrap());
    for (time, mark, words) in [
        (10.5, 0, "past the model's horizon"),
        (9.0, 0, "not at or after"),
        (f64::NAN, 0, "NaN"),
        (9.995, 7, "mark 7"),
    ] {
        assert!(stream.observe(time, mark).unwrap_err().to_string().contains(words));
    }
    stream.observe(9.99, 0).unwrap();
}

#[test]
fn a_rolling_stream_stays_calibrated_and_stationary_all_day_without_allocating() {
    let (model, run) = (open(Backend::Native), FOLDER.events("run.jsonl"));
    let [mut stream, mut copy] =
        [1, 2].map(|seed| Stream::new(&model, Clock::Rolling, seed).unwrap());
    let (mut tenths, mut last, mut count, mut sells) = ([0f64; 10], 0.0, 0f64, 0f64);
    let bytes = allocated(|| {
        for (&time, &mark) in run.times().iter().zip(run.marks().unwrap()) {
            tenths[(10.0 * stream.chance(time - last).unwrap()).min(9.0) as usize] +=
                1.0 / run.times().len() as f64;
            stream.observe(time, mark).unwrap();
            last = time;
        }
        copy.copy_from(&stream).unwrap();
        assert_eq!(copy.quantile(0.3).unwrap(), stream.quantile(0.3).unwrap());
        copy.reset();
        last = 0.0;
        while last < 20_000.0 {
            let next = copy.draw().unwrap();
            (last, count, sells) = (last + next.wait, count + 1.0, sells + f64::from(next.mark));
            copy.observe(last, next.mark).unwrap();
        }
    });
    assert_eq!(bytes, 0);
    assert!(tenths.iter().all(|tenth| (tenth - 0.1).abs() < 0.02), "{tenths:?}");
    // The process has the rates 8/9 and 11/18.
    assert!(
        (count / 30_000.0 - 1.0).abs() < 0.06 && (sells / count - 11.0 / 27.0).abs() < 0.02,
        "{count} {sells}"
    );
    assert!(copy.copy_from(&follow(&open(Backend::Native), Clock::Window, 0)).is_err());
}

fn scenarios(histories: &Events, count: usize) -> Scenarios<'_> {
    Scenarios { histories, span: 4.0, clock: Clock::Window, seed: 5, first: 0, count }
}

#[test]
fn scenarios_continue_as_a_stream_does_and_their_summary_counts_them() {
    let (model, context) = (open(Backend::Native), &Context::new(2).unwrap());
    let histories = &labelled([history(0, 1.0), history(5, 3.0), history(5, 3.5)]);
    let drawn = model.scenarios(context, scenarios(histories, DRAWS)).unwrap();
    let counts =
        model.scenario_counts(context, scenarios(histories, DRAWS), &[0.0, 0.5, 0.9, 1.0]).unwrap();
    for (index, history) in histories.iter().enumerate() {
        let own = Vec::from_iter(drawn.iter().skip(index * DRAWS).take(DRAWS));
        let [mut start, mut stream] =
            [(); 2].map(|()| follow(&model, Clock::Window, history.times.len()));
        start.wait(history.horizon).unwrap();
        assert_law(
            &start,
            &Vec::from_iter(
                own.iter().map(|own| own.times.first().map_or(f64::INFINITY, |&time| time)),
            ),
            &[0.0, 0.2, 1.0, 3.9],
        );
        let mut sells = 0.0;
        for _ in 0..DRAWS {
            stream.copy_from(&start).unwrap();
            let mut now = history.horizon;
            while let Some(next) =
                stream.draw().filter(|next| now + next.wait < history.horizon + 4.0)
            {
                (now, sells) = (now + next.wait, sells + f64::from(next.mark) / DRAWS as f64);
                stream.observe(now, next.mark).unwrap();
            }
        }
        assert!((counts.means[[index, 1]] - sells).abs() < 0.08, "{} {sells}", counts.means);
        for mark in 0..3 {
            let mut seen = Vec::from_iter(own.iter().map(|own| {
                own.marks.unwrap().iter().filter(|&&own| own == mark || mark == 2).count()
            }));
            seen.sort_unstable();
            let expected =
                [0, DRAWS / 2 - 1, DRAWS * 9 / 10 - 1, DRAWS - 1].map(|at| seen[at] as f64);
            assert_eq!(
                counts.quantiles.slice(ndarray::s![index, mark as usize, ..]).to_vec(),
                expected
            );
            assert_eq!(
                counts.means[[index, mark as usize]],
                seen.iter().sum::<usize>() as f64 / DRAWS as f64
            );
        }
    }
    let slice = model
        .scenarios(&Context::default(), Scenarios { first: 70, ..scenarios(histories, 9) })
        .unwrap();
    assert_eq!(
        slice,
        drawn.select((0..3).flat_map(|index| index * DRAWS + 70..index * DRAWS + 79)).unwrap()
    );
}

#[test]
fn rolling_scenarios_see_the_window_that_ends_with_them() {
    let (model, context) = (open(Backend::Native), &Context::default());
    let late = Vec::from_iter([1.0].into_iter().chain(TIMES.map(|time| time + 994.0)));
    let long = &labelled([Sequence {
        marks: Some(&[&[0], &MARKS[..]].concat()),
        ..Sequence::new(&late, 1000.0)
    }]);
    assert!(
        model.scenarios(context, scenarios(long, 1)).unwrap_err().to_string().contains("rolling")
    );
    let rolling = model
        .scenarios(context, Scenarios { clock: Clock::Rolling, ..scenarios(long, 200) })
        .unwrap();
    let plain = model.scenarios(context, scenarios(&labelled([history(5, 6.0)]), 200)).unwrap();
    assert!(share_alike(&rolling, &plain) > 0.99);
}

/// The share of the sequences that have the same marks, and times within 1e-4 of the horizon.
fn share_alike(left: &Events, right: &Events) -> f64 {
    assert_eq!(left.count(), right.count());
    let is_alike = |(a, b): &(Sequence, Sequence)| {
        a.marks == b.marks
            && a.times.iter().zip(b.times).all(|(a, b)| (a - b).abs() < 1e-4 * HORIZON)
    };
    left.iter().zip(right.iter()).filter(is_alike).count() as f64 / left.count() as f64
}

#[test]
#[ignore = "needs ONNX Runtime; `cargo xtask test` runs it"]
fn the_back_ends_agree_on_samples_and_scenarios() {
    let (native, context) = (open(Backend::Native), &Context::new(6).unwrap());
    let histories = &labelled([history(0, 1.0), history(5, 3.5)]);
    let both = |model: &SigTpp| {
        [
            model.sample(context, 1, 0, 60_000).unwrap(),
            model.scenarios(context, scenarios(histories, 30_000)).unwrap(),
        ]
    };
    let expected = both(&native);
    for memory_limit in [None, Some(64 << 20)] {
        let model = SigTpp::open(
            &FOLDER.path("m.onnx"),
            runtime_backend(),
            OpenOptions { device: 0, memory_limit },
        )
        .unwrap();
        for (found, expected) in both(&model).iter().zip(&expected) {
            assert!(share_alike(found, expected) > 0.999, "{}", share_alike(found, expected));
            assert!(
                (found.times().len() as f64 / expected.times().len() as f64 - 1.0).abs() < 1e-3
            );
        }
    }
}

#[test]
fn the_program_forecasts_by_label_and_refuses_the_papers_decoder() {
    let (folder, model) = (Folder::new(), FOLDER.path("m.onnx").display().to_string());
    folder.write(
        "a.jsonl",
        r#"{"times":[1,1.1],"marks":[1,1],"labels":["buy","sell"],"horizon":1.2}"#,
    );
    folder.write("b.jsonl", r#"{"times":[1,1.1],"marks":[0,0],"labels":["sell"],"horizon":1.2}"#);
    let summary = folder.json(&format!("forecast {model} a.jsonl --span 2"));
    assert_eq!(summary, folder.json(&format!("forecast {model} b.jsonl --span 2")));
    folder.run(&format!("forecast {model} a.jsonl --span 2 --out drawn.jsonl"));
    let (drawn, all) = (folder.events("drawn.jsonl"), &summary["counts"][2]);
    assert_eq!(
        (drawn.horizons()[0], all["mean"].as_f64()),
        (2.0, Some(drawn.times().len() as f64 / 1000.0))
    );
    assert!(folder.run(&format!("forecast {model} a.jsonl --span 2")).0.contains("sell"));
    folder.fails(
        &format!("forecast {model} a.jsonl --span 11 --rolling"),
        "at most the model's horizon",
    );
    folder.run(&format!(
        "train sigtpp {} --decoder paper --steps 1 --out paper.onnx",
        FOLDER.path("train.jsonl").display()
    ));
    folder.fails("forecast paper.onnx a.jsonl --span 1", "spline decoder");
}

#[test]
#[ignore = "needs ONNX Runtime; `cargo xtask test` runs it"]
fn what_is_missing_is_named_and_nothing_falls_back() {
    let text = succeed(FOLDER.command("doctor").env("CADLAG_ONNXRUNTIME", "absent.so")).0;
    assert!(
        text.contains("native        works")
            && text.contains("onnx-cpu      no: ONNX Runtime is not available"),
        "{text}"
    );
    let text = FOLDER.run("doctor").0;
    assert!(text.contains("onnx-cpu      works"), "{text}");
    assert_eq!(
        text.contains("onnx-cuda     works"),
        runtime_backend() == Backend::OnnxCuda,
        "{text}"
    );
    fail(&mut FOLDER.command("sample m.onnx --backend onnx-cuda --device 99"), "CUDA provider");
}
