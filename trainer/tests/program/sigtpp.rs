use cadlag::Events;
use cadlag::events::Sequence;
use cadlag::model::Backend;
use cadlag::model::onnx;

use crate::support::{Folder, fail, runtime_backend};

const HAWKES: &str =
    "simulate --baseline 0.4,0.3 --branching 0.5,0.1,0.3,0.2 --decay 3 --horizon 10";

fn mean_length(events: &Events) -> f64 {
    events.times().len() as f64 / events.count() as f64
}

/// A briefly trained model of data with labels, an unused label and ties.
fn small_model(options: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{HAWKES} --count 200 --out raw.jsonl"));
    let raw = folder.events("raw.jsonl");
    let times: Vec<f64> = raw.times().iter().map(|time| (time * 50.0).floor() / 50.0).collect();
    let marks: Vec<i32> = raw.marks().unwrap().iter().map(|mark| 2 * mark).collect();
    let labels = ["buy", "never", "sell"].map(String::from).into();
    let events = Events::new(&times, Some(&marks), raw.offsets(), 10.0)
        .unwrap()
        .with_labels(Some(labels))
        .unwrap();
    events.with_unit(Some("s".into())).save(&folder.path("train.jsonl")).unwrap();
    folder.run(&format!("train sigtpp train.jsonl --steps 60 {options} --out m.onnx"));
    folder
}

#[test]
fn with_no_options_it_learns_a_hawkes_process_far_better_than_poisson() {
    let folder = Folder::new();
    folder.run(&format!("{HAWKES} --count 1500 --seed 1 --out train.jsonl"));
    folder.run(&format!("{HAWKES} --count 600 --seed 2 --out test.jsonl"));
    let rate = mean_length(&folder.events("train.jsonl")) / 10.0;
    folder.run(&format!(
        "simulate --baseline {rate} --branching 0 --horizon 10 --count 600 --out poisson.jsonl"
    ));
    folder.run("train sigtpp train.jsonl --out m.onnx");
    folder.run("sample m.onnx --count 600 --out drawn.jsonl");
    let [drawn, poisson] =
        ["drawn", "poisson"].map(|name| folder.json(&format!("evaluate test.jsonl {name}.jsonl")));
    for (metric, share) in [("energy", 0.2), ("l_log_tau", 0.2), ("acd", 0.5), ("w1", 0.8)] {
        let [drawn, poisson] =
            [&drawn, &poisson].map(|scores| scores[metric]["value"].as_f64().unwrap());
        assert!(drawn < share * poisson, "{metric}: {drawn} against Poisson's {poisson}");
    }
}

#[test]
fn it_learns_ties_the_end_and_marks_that_follow_their_gap() {
    let folder = Folder::new();
    folder.run("simulate --baseline 3 --branching 0 --horizon 20 --count 400 --out raw.jsonl");
    let raw = folder.events("raw.jsonl");
    // Three pairs of tied events marked 1 and 7, and then silence.
    let times: Vec<Vec<f64>> = raw
        .iter()
        .map(|sequence| sequence.times[..3].iter().flat_map(|&time| [time; 2]).collect())
        .collect();
    let pairs = times
        .iter()
        .map(|times| Sequence { marks: Some(&[1, 7, 1, 7, 1, 7]), ..Sequence::new(times, 20.0) });
    Events::from_sequences(pairs).unwrap().save(&folder.path("train.jsonl")).unwrap();
    for decoder in ["spline", "paper"] {
        folder
            .run(&format!("train sigtpp train.jsonl --decoder {decoder} --steps 300 --out m.onnx"));
        folder.run("sample m.onnx --count 500 --out drawn.jsonl");
        let is_like_data = |s: &Sequence| {
            s.marks.unwrap() == [1, 7, 1, 7, 1, 7]
                && s.times.chunks(2).all(|pair| pair[0] == pair[1])
        };
        let alike = folder.events("drawn.jsonl").iter().filter(is_like_data).count();
        assert!(alike > 475, "{decoder}: {alike} of 500");
    }
}

#[test]
fn the_papers_recipe_learns_clusters_from_signatures_alone() {
    let folder = Folder::new();
    let hawkes = "simulate --baseline 0.3 --branching 0.7 --decay 3 --horizon 10";
    folder.run(&format!("{hawkes} --count 400 --seed 1 --out train.jsonl"));
    folder.run(&format!("{hawkes} --count 1000 --seed 2 --out test.jsonl"));
    let [before, after] = [1, 400].map(|steps| {
        let recipe = "--recipe paper --hidden 16 --teacher-forcing --learning-rate 0.003";
        folder.run(&format!("train sigtpp train.jsonl {recipe} --steps {steps} --out m.onnx"));
        folder.run("sample m.onnx --count 1000 --out drawn.jsonl");
        let (test, drawn) = (folder.events("test.jsonl"), folder.events("drawn.jsonl"));
        assert!(drawn.lengths().max() <= folder.events("train.jsonl").lengths().max());
        cadlag::metrics::energy_distance(&Default::default(), &test, &drawn).unwrap()
    });
    assert!(after < 0.5 * before, "{after} after training, and {before} before");
    folder.fails(
        "train sigtpp train.jsonl --recipe paper --signature-weight 0 --out x.onnx",
        "signature loss alone",
    );
}

#[test]
fn sequences_that_were_cut_by_count_are_drawn_with_that_count() {
    let folder = Folder::new();
    // The gaps stop at 1, which a hazard that is constant in each bin cannot follow.
    let gap = |at: usize| (at as f64 * 0.618_033_988_75).fract().max(0.01);
    let times = Vec::from_iter((0..300).map(|index| {
        let gaps = (0..20).map(|at| gap((index * 20 + at) * (index * 20 + at) % 9973));
        Vec::from_iter(gaps.scan(0.0, |time, gap| {
            *time += gap;
            Some(*time)
        }))
    }));
    let sequences = times.iter().map(|times| Sequence::new(times, 40.0));
    Events::from_sequences(sequences).unwrap().save(&folder.path("train.jsonl")).unwrap();
    folder.run("train sigtpp train.jsonl --steps 60 --out m.onnx");
    folder.run("sample m.onnx --count 2000 --out drawn.jsonl");
    let short = folder.events("drawn.jsonl").lengths().filter(|&len| len < 20).count();
    let long = folder.events("drawn.jsonl").lengths().filter(|&len| len > 21).count();
    assert!(short <= 2 && long <= 2, "{short} too short, and {long} too long");
}

#[test]
fn results_depend_on_the_seed_and_not_on_threads_or_slices() {
    let folder = small_model("--threads 1");
    folder.run("train sigtpp train.jsonl --steps 60 --threads 3 --out again.onnx");
    assert_eq!(folder.read("again.onnx"), folder.read("m.onnx"));
    let whole = folder.run("sample m.onnx --count 700 --threads 1").0;
    let slices = [(0, 1), (1, 499), (500, 200)].map(|(first, count)| {
        folder.run(&format!("sample m.onnx --first {first} --count {count} --threads 3")).0
    });
    assert_eq!(slices.concat(), whole);
    assert_ne!(folder.run("sample m.onnx --count 700 --seed 1").0, whole);
}

#[test]
fn samples_keep_labels_and_unit_and_the_file_holds_no_training_data() {
    let folder = small_model("");
    folder.run("sample m.onnx --out drawn.jsonl");
    let drawn = folder.events("drawn.jsonl");
    assert_eq!(
        (drawn.labels().unwrap().join(","), drawn.unit()),
        ("buy,never,sell".into(), Some("s"))
    );
    assert!(!drawn.marks().unwrap().contains(&1));
    folder.write("more.jsonl", folder.read("train.jsonl").repeat(20));
    folder.run("train sigtpp more.jsonl --steps 1 --out more.onnx");
    assert!(folder.read("more.onnx").len().abs_diff(folder.read("m.onnx").len()) < 100);
}

#[test]
fn the_unit_of_time_does_not_matter() {
    let folder = small_model("");
    let seconds = folder.events("train.jsonl");
    let times: Vec<f64> = seconds.times().iter().map(|time| time * 1048576.0).collect();
    Events::new(&times, seconds.marks(), seconds.offsets(), 10.0 * 1048576.0)
        .unwrap()
        .save(&folder.path("fine.jsonl"))
        .unwrap();
    folder.run("train sigtpp fine.jsonl --steps 60 --out fine.onnx");
    folder.run("sample m.onnx --out a.jsonl");
    folder.run("sample fine.onnx --out b.jsonl");
    let scaled: Vec<f64> =
        folder.events("a.jsonl").times().iter().map(|time| time * 1048576.0).collect();
    assert_eq!(folder.events("b.jsonl").times(), scaled);
}

#[test]
#[ignore = "needs ONNX Runtime; `cargo xtask test` runs it"]
fn the_back_ends_agree_for_one_seed() {
    for (options, file) in
        [("", "train"), ("--decoder paper --hidden 16", "train"), ("--hidden 48", "plain")]
    {
        let folder = small_model("");
        let marked = folder.events("train.jsonl");
        Events::new(marked.times(), None, marked.offsets(), 10.0)
            .unwrap()
            .save(&folder.path("plain.jsonl"))
            .unwrap();
        folder.run(&format!("train sigtpp {file}.jsonl --steps 60 {options} --out m.onnx"));
        let [native, runtime] = [
            "native",
            if runtime_backend() == Backend::OnnxCuda { "onnx-cuda" } else { "onnx-cpu" },
        ]
        .map(|backend| {
            assert_eq!(
                folder
                    .run(&format!(
                        "sample m.onnx --count 600 --seed 4 --backend {backend} --out e.jsonl"
                    ))
                    .1,
                ""
            );
            folder.events("e.jsonl")
        });
        assert_eq!(
            (native.offsets(), native.marks()),
            (runtime.offsets(), runtime.marks()),
            "{options}"
        );
        let worst = native
            .times()
            .iter()
            .zip(runtime.times())
            .map(|(a, b)| (a - b).abs())
            .fold(0.0, f64::max);
        assert!(worst < 1e-4 * 10.0, "{options}: {worst}");
    }
}

#[test]
#[ignore = "needs Python with onnx and onnxruntime; `cargo xtask test` runs it"]
fn the_file_passes_the_onnx_checker_and_runs_without_cadlag() {
    for options in ["", "--decoder paper"] {
        let folder = small_model(options);
        folder.python(&["-c", "import onnx; onnx.checker.check_model('m.onnx', full_check=True)"]);
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/sample_with_onnxruntime.py");
        folder.write("stock.jsonl", folder.python(&[script, "m.onnx", "3000"]));
        folder.run("sample m.onnx --count 3000 --out own.jsonl");
        let (stock, own) = (folder.events("stock.jsonl"), folder.events("own.jsonl"));
        assert_eq!(stock.labels(), own.labels());
        assert!((mean_length(&stock) / mean_length(&own) - 1.0).abs() < 0.07, "{options}");
    }
}

#[test]
fn a_bad_model_or_a_missing_runtime_is_named() {
    let folder = small_model("");
    let bytes = folder.read("m.onnx");
    for len in [0, 2, 100, bytes.len() / 2, bytes.len() - 1] {
        folder.write("cut.onnx", &bytes[..len]);
        folder.fails("sample cut.onnx", "cut off");
    }
    type Damage = fn(&mut onnx::Model);
    let damages: [(Damage, &str); 5] = [
        (|model| model.metadata_props.clear(), "not a cadlag model"),
        (|model| model.metadata_props[0].value = "mutate".into(), "a mutate model"),
        (|model| model.metadata_props[1].value = "99".into(), "format version 99"),
        (|model| model.graph.initializer[0].raw_data[..4].fill(0xff), "not finite"),
        (|model| model.graph.initializer[1].dims[0] += 1, "shape"),
    ];
    for (damage, cause) in damages {
        let mut model = onnx::Model::load(&folder.path("m.onnx")).unwrap();
        damage(&mut model);
        model.save(&folder.path("bad.onnx")).unwrap();
        folder.fails("sample bad.onnx", cause);
    }
    folder.fails("sample train.jsonl", "not an ONNX model");
    let mut command = folder.command("sample m.onnx --backend onnx-cpu --out e.jsonl");
    fail(
        command.env("CADLAG_ONNXRUNTIME", folder.path("none.so")),
        "ONNX Runtime is not available",
    );
    assert!(!folder.path("e.jsonl").exists());
}

#[test]
fn data_that_cannot_be_trained_on_is_refused_with_its_cause() {
    let folder = small_model("");
    let line =
        |times: &str, horizon: u32| format!("{{\"times\":[{times}],\"horizon\":{horizon}}}\n");
    for (text, cause) in [
        (line("1,2", 5), "--window"),
        (line("", 5).repeat(9), "nothing to learn"),
        (line("1,2", 5).repeat(9) + &line("1", 6), "common horizon"),
        (String::new(), "no sequences"),
    ] {
        folder.write("bad.jsonl", text);
        folder.fails("train sigtpp bad.jsonl --out x.onnx", cause);
    }
    folder.write("valid.jsonl", r#"{"times":[1],"marks":[0],"horizon":10,"labels":["hold"]}"#);
    folder
        .fails("train sigtpp train.jsonl --valid valid.jsonl --out x.onnx", "\"hold\" is unknown");
    folder.fails("train sigtpp train.jsonl --hidden 20 --out x.onnx", "multiple of 16");
    folder.fails("train sigtpp train.jsonl --out no/x.onnx", "does not exist");
    assert!(!folder.path("x.onnx").exists());
}

#[test]
fn identical_regular_sequences_train_to_a_model_of_them() {
    let folder = Folder::new();
    folder.write("grid.jsonl", "{\"times\":[1,2,3,4],\"horizon\":4.5}\n".repeat(16));
    folder.run("train sigtpp grid.jsonl --out m.onnx");
    folder.run("sample m.onnx --count 100 --out drawn.jsonl");
    let is_regular =
        |s: &Sequence| s.times.len() == 4 && s.gaps().all(|gap| (gap - 1.0).abs() < 0.02);
    assert!(folder.events("drawn.jsonl").iter().filter(is_regular).count() > 95);
}
