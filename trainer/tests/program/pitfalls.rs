//! Faults that users of neighbouring tools report, one test for each kind.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use ndarray::{Array2, ArrayD, ShapeBuilder, array};
use ndarray_npy::{read_npy, write_npy};
use serde_json::Value;

use crate::support::{Folder, convert as table, sorting, succeed};

/// Mark 0 excites mark 1, and nothing else excites.
const ONE_EDGE: &str = "simulate --baseline 0.5,0.2 --branching 0,0,0.6,0 --decay 4";

fn refused(text: &str, verb: &str, cause: &str) {
    let folder = Folder::new();
    folder.write("file", text);
    folder.fails(verb, cause);
}

fn number(object: &Value, pointer: &str) -> f64 {
    object
        .pointer(pointer)
        .and_then(Value::as_f64)
        .unwrap_or_else(|| panic!("{pointer} in {object}"))
}

/// A recording of [`ONE_EDGE`] as `t.csv`, with each time written from its microseconds.
fn recording(write: impl Fn(u64) -> String) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{ONE_EDGE} --horizon 3000 --count 1 --out one"));
    let one = folder.events("one");
    let rows = one
        .times()
        .iter()
        .zip(one.marks().unwrap())
        .map(|(time, mark)| format!("{},{mark}\n", write((time * 1e6) as u64)));
    folder.write("t.csv", format!("time,mark\n{}", String::from_iter(rows)));
    folder
}

fn in_seconds(shift: u64) -> impl Fn(u64) -> String {
    move |time| format!("{}.{:06}", shift + time / 1_000_000, time % 1_000_000)
}

#[test]
fn p01_ties_have_a_stated_policy_and_do_not_excite_each_other() {
    let text = "1,a\n1,b\n1,a\n2,a\n";
    let (kept, notes) = table(text, "--time 1 --mark 2");
    assert!(kept.marks() == Some(&[0, 1, 0, 0]) && notes.contains("2 of them tied"), "{notes}");
    let (merged, notes) = table(text, "--time 1 --mark 2 --ties merge");
    assert!(merged.marks() == Some(&[0, 1, 0]) && notes.contains("merged 1 events"), "{notes}");

    let folder = Folder::new();
    folder.write("e", r#"{"times":[1,1,1,2],"horizon":2}"#);
    folder.write("p", r#"{"baseline":0.5,"branching":0.5,"decay":1}"#);
    let faded = (-1f64).exp();
    let expected = 3.0 * 0.5f64.ln() + (0.5 + 1.5 * faded).ln() - 1.0 - 1.5 * (1.0 - faded);
    assert!((number(&folder.json("check p e"), "/log_likelihood") - expected).abs() < 1e-9);
    assert!(number(&folder.json("fit hawkes e"), "/log_likelihood").is_finite());
}

#[test]
fn p02_jitter_is_seeded_and_stays_inside_the_tick() {
    let text = "5.000\n5.000\n5.000\n5.001\n5.007\n5.007\n5.010\n5.010\n";
    let (events, notes) = table(text, "--start 0 --ties jitter");
    let times = events.times();
    assert!(
        times.is_sorted_by(|a, b| a < b) && notes.contains("moved 4 tied events"),
        "{times:?}: {notes}"
    );
    assert!(
        [times[0], times[3], times[4], times[7]] == [5.0, 5.001, 5.007, 5.01]
            && times[5] < 5.008
            && times[6] > 5.009
    );
    assert_eq!(table(text, "--start 0 --ties jitter --tie-seed 0").0, events);
    assert_ne!(table(text, "--start 0 --ties jitter --tie-seed 1").0, events);
}

#[test]
fn p03_unsorted_rows_are_sorted_stably_with_their_marks_and_event_files_are_refused() {
    let (events, notes) = table("3,a\n1,c\n2,a\n1,b\n", "--time 1 --mark 2");
    assert_eq!(
        (events.times(), events.marks().unwrap()),
        (&[0.0, 0.0, 1.0, 2.0][..], &[2, 1, 0, 0][..])
    );
    assert!(notes.contains("2 rows were earlier"), "{notes}");
    refused(r#"{"times":[3,1],"horizon":5}"#, "fit hawkes file", "line 1: times are not sorted");
}

#[test]
fn p04_empty_sequences_count_and_survive_a_round_trip() {
    let (folder, empty) = (Folder::new(), "{\"times\":[],\"marks\":[],\"horizon\":10}\n");
    folder.write(
        "e",
        format!("{empty}{{\"times\":[1,5,9],\"marks\":[0,0,0],\"horizon\":10}}\n{empty}"),
    );
    for name in ["e.jsonl", "e.csv", "e.parquet"] {
        folder.run(&format!("convert e --out {name}"));
        assert_eq!(folder.convert(name).0, folder.events("e"), "{name}");
    }
    assert!((number(&folder.json("fit hawkes e --no-edge * *"), "/baseline/0") - 0.1).abs() < 1e-6);
    refused(empty, "fit hawkes file", "no event");
}

#[test]
fn p05_both_ends_of_a_window_belong_to_it_and_a_boundary_event_to_one_window() {
    let folder = Folder::new();
    folder.write("e", r#"{"times":[0,4,10],"horizon":10}"#);
    assert!(number(&folder.json("fit hawkes e"), "/log_likelihood").is_finite());
    assert_eq!(table("0\n4\n10\n", "--start 0 --end 10").0.times(), [0.0, 4.0, 10.0]);
    refused(r#"{"times":[0,10.5],"horizon":10}"#, "fit hawkes file", "10.5, outside the window");
    let (events, _) = table("0\n0.1\n0.2\n0.3\n", "--window 0.1 --end 0.4");
    assert_eq!((events.times(), events.offsets()), (&[0.0; 4][..], &[0, 1, 2, 3, 4][..]));
}

#[test]
fn p06_epoch_nanoseconds_keep_every_digit_and_can_be_mapped_back() {
    let folder = Folder::new();
    folder.write("t.csv", "1700000000000000001\n1700000000000000100\n");
    write_npy(
        folder.path("t.npy"),
        &array![1_700_000_000_000_000_001i64, 1_700_000_000_000_000_100],
    )
    .unwrap();
    for name in ["t.csv", "t.npy"] {
        assert!(
            folder
                .run(&format!("convert {name} --format csv"))
                .0
                .ends_with("\n0,99.0,99.0,ns,1700000000000000001\n")
        );
    }
}

#[test]
fn p07_large_times_stay_apart_and_a_shift_leaves_the_fit_as_it_was() {
    assert_eq!(
        table("34200.0010\n34200.0015\n", "--start 0").0.times(),
        [34_200.001, 34_200.001_5]
    );
    let [near, far] = [0, 1_000_000_000]
        .map(|shift| recording(in_seconds(shift)).json("fit hawkes t.csv --mark mark"));
    assert_eq!(near, far);
    let late =
        recording(in_seconds(100_000)).json("fit hawkes t.csv --mark mark --start 0 --decay 4");
    assert!(number(&late, "/log_likelihood").is_finite());
}

#[test]
fn p08_the_unit_does_not_matter_and_gaps_may_span_eleven_powers_of_ten() {
    let folders = [recording(in_seconds(0)), recording(|time| format!("{time}e-3"))];
    let [slow, fast] =
        folders.each_ref().map(|own| own.json("fit hawkes t.csv --mark mark --unit s"));
    assert!((number(&slow, "/branching/1/0") - number(&fast, "/branching/1/0")).abs() < 1e-4);
    assert!(
        (number(&slow, "/decay/1/0") / number(&fast, "/decay/1/0") / 1000.0 - 1.0).abs() < 1e-3
    );
    let [slow, fast] = [(&folders[0], 20), (&folders[1], 20_000)].map(|(own, window)| {
        own.run(&format!(
            "train sigtpp t.csv --mark mark --unit s --window {window} --steps 50 --out m.onnx"
        ));
        own.run("sample m.onnx --out drawn");
        own.events("drawn").times().len() as f64
    });
    assert!(
        (slow / fast - 1.0).abs() < 0.02 && (slow / 20_000.0 - 1.0).abs() < 0.1,
        "{slow} {fast}"
    );

    let mut clock = 0u64;
    let rows = (0..3000).map(|row| {
        clock += 10u64.pow(row * 7 % 12);
        format!("{clock}e-7\n")
    });
    let folder = &folders[0];
    folder.write("wide.csv", String::from_iter(rows));
    assert!(number(&folder.json("fit hawkes wide.csv"), "/log_likelihood").is_finite());
    folder.run("train sigtpp wide.csv --window 30000 --steps 50 --out m.onnx");
    folder.run("sample m.onnx --out drawn");
    let gaps = Vec::from_iter(folder.events("drawn").iter().flat_map(|own| own.gaps()));
    assert!(gaps.iter().any(|&gap| gap > 0.0 && gap < 1e-6) && gaps.iter().any(|&gap| gap > 5e3));
}

#[test]
fn p09_dates_read_alike_in_any_zone_and_locale() {
    let folder = Folder::new();
    for (date, origin) in [
        ("2020-02-26T20:58:51.057Z", 1_582_750_731_057_000_000),
        ("2013-04-20 13:11:04", 1_366_463_464_000_000_000),
        ("2013-04-20 9:11:04 -0400", 1_366_463_464_000_000_000),
        ("2025-07-17 07:05:09.035627674 UTC", 1_752_735_909_035_627_674),
    ] {
        folder.write("t.csv", format!("time\n{date}\n"));
        for (zone, locale) in [("UTC", "C"), ("Asia/Kolkata", "de_DE.UTF-8")] {
            succeed(
                folder
                    .command("convert t.csv --end 2030-01-01 --out e")
                    .env("TZ", zone)
                    .env("LC_ALL", locale),
            );
            assert_eq!(folder.events("e").sequence(0).origin, Some(origin), "{date}");
        }
    }
}

#[test]
fn p10_a_time_that_is_no_number_is_an_error_with_its_line() {
    for value in ["nan", "inf", "-Infinity", "", "NA"] {
        refused(
            &format!("time,x\r\n1,a\r\n{value},a\r\n3,a\r\n"),
            "train sigtpp file --out m.onnx",
            "file: line 3, column 1",
        );
    }
    refused(
        "{\"times\":[1],\"horizon\":2}\n{\"times\":[NaN],\"horizon\":2}",
        "fit hawkes file",
        "line 2",
    );
    let folder = Folder::new();
    write_npy(folder.path("t.npy"), &array![1.5, f64::NAN]).unwrap();
    folder.fails("fit hawkes t.npy", "row 2, column 1: \"NaN\" is not a finite time");
}

#[test]
fn p11_an_assumed_horizon_is_said_and_sequences_cut_by_count_are_warned_of() {
    assert!(table("1\n3.5\n", "").1.contains("the horizon is 2.5 s, up to the last event"));
    refused(r#"{"times":[1]}"#, "fit hawkes file", "missing field `horizon`");
    let folder = Folder::new();
    folder
        .write("e", "{\"times\":[0.1,0.2],\"horizon\":100}\n{\"times\":[0.1,0.2],\"horizon\":300}");
    let (fit, notes) = folder.run("fit hawkes e --no-edge * * --json");
    assert!(notes.contains("cut by count"), "{notes}");
    assert!((number(&fit.parse().unwrap(), "/baseline/0") - 0.01).abs() < 1e-7);
}

#[test]
fn p12_marks_are_the_users_labels_with_no_phantom() {
    for (given, labels) in [
        ("1 2 3", "1 2 3"),
        ("1 -1", "-1 1"),
        ("454 0 7", "0 7 454"),
        ("1.0 2.0 1 2.000000000000000000e+00", "1 2"),
        ("sell buy", "buy sell"),
    ] {
        let (folder, marks) = (Folder::new(), given.split(' ').cycle());
        folder.write(
            "t.csv",
            String::from_iter((0..300).zip(marks).map(|(time, mark)| format!("{time}.5,{mark}\n"))),
        );
        let fit = folder.json("fit hawkes t.csv --mark 2 --out fit.json");
        assert_eq!(fit["baseline"].as_array().unwrap().len(), labels.split(' ').count());
        folder.run("train sigtpp t.csv --mark 2 --window 10 --steps 5 --out m.onnx");
        for verb in ["simulate fit.json", "sample m.onnx"] {
            folder.run(&format!("{verb} --count 20 --out drawn.csv"));
            assert_eq!(folder.convert("drawn.csv").0.labels().unwrap().join(" "), labels);
        }
    }
}

#[test]
fn p13_rare_marks_are_fitted_and_matched_by_label_and_an_unknown_one_is_named() {
    let folder = Folder::new();
    let rows = |label: &dyn Fn(usize) -> &'static str| {
        String::from_iter((0..200).map(|at| format!("{at}.5,{}\n", label(at))))
    };
    folder.write("train.csv", rows(&|at| if at == 7 { "a" } else { ["b", "c"][at % 2] }));
    folder.write("valid.csv", rows(&|_| "c"));
    folder.write("odd.csv", rows(&|_| "d"));
    let fit =
        folder.json("fit hawkes train.csv --mark 2 --no-edge * * --valid valid.csv --out fit.json");
    let expected = 200.0 * (99f64 / 199.0).ln() - 200.0;
    assert!(
        (number(&folder.json("check fit.json valid.csv --mark 2"), "/log_likelihood") - expected)
            .abs()
            < 1e-3,
        "{fit}"
    );
    assert!(number(&folder.json("fit hawkes train.csv --mark 2"), "/branching/0/0").is_finite());
    folder.run(
        "train sigtpp train.csv --valid valid.csv --mark 2 --window 10 --steps 5 --out m.onnx",
    );
    folder.fails("check fit.json odd.csv --mark 2", "\"d\"");
    folder.fails("forecast m.onnx odd.csv --mark 2 --span 1 --rolling", "\"d\"");
}

#[test]
fn p14_a_table_may_have_any_of_the_usual_blemishes() {
    for (text, options) in [
        (
            "\u{feff}# by hand\r\ntime,place\r\n1,\"Anza, CA\"\r\n# later\r\n3,x\r\n\r\n\r\n",
            "--mark place",
        ),
        ("1\tAnza, CA\r3\tx\r", "--time 1 --mark 2"),
        ("0,1,2\n1,\"Anza, CA\",0\n3,x,0\n", "--header --time 0 --mark 1"),
    ] {
        let events = table(text, options).0;
        assert_eq!(
            (events.times(), events.labels().unwrap().join("/")),
            (&[0.0, 2.0][..], "Anza, CA/x".into())
        );
    }
}

#[test]
fn p15_arrays_of_any_integer_shape_and_order_load_and_sample_numbers_need_a_rate() {
    let folder = Folder::new();
    sorting(&folder);
    let arrays = "phy/spike_times.npy --mark phy/spike_clusters.npy";
    assert_eq!(
        folder.convert(&format!("{arrays} --rate 30000")).0,
        folder.convert("phy --rate 30000").0
    );
    folder.fails(&format!("convert {arrays}"), "--rate");
    write_npy(folder.path("short.npy"), &array![1, 2]).unwrap();
    folder.fails("convert phy/spike_times.npy --rate 1 --mark short.npy", "2 values for 5 times");
    let header = "{'descr': '|O', 'fortran_order': False, 'shape': (2,), }\n";
    folder.write(
        "objects.npy",
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat(),
    );
    folder.fails("convert objects.npy", "not as objects");
}

#[test]
fn p16_one_long_recording_is_fitted_whole_or_cut_into_windows() {
    let folder = Folder::new();
    folder.run("simulate h1 --horizon 800000 --count 1 --out long.jsonl");
    // Anything quadratic in 400,000 events passes these caps on seconds and kilobytes.
    let capped =
        |job: &str| folder.shell(&format!("ulimit -t 60 -d 1000000; cadlag --threads 2 {job}")).0;
    assert!(
        (number(&capped("fit hawkes long.jsonl --json").parse().unwrap(), "/branching/0/0") - 0.4)
            .abs()
            < 0.01
    );
    folder.fails("train sigtpp long.jsonl --out m.onnx", "--window");
    capped("train sigtpp long.jsonl --window 40 --steps 5 --out m.onnx");
    let windows = folder.convert("long.jsonl --window 40").0;
    assert_eq!(
        (windows.count(), windows.times().len()),
        (20_000, folder.events("long.jsonl").times().len())
    );
}

#[test]
fn p17_an_explosive_process_is_refused_with_its_radius_and_an_explosive_fit_says_so() {
    let folder = Folder::new();
    folder.fails("simulate --baseline 1,1 --branching 0.6", "1.2");
    folder.run("simulate --baseline 1,1 --branching 0,3,0,0 --count 5");
    folder.write(
        "t.csv",
        String::from_iter((1..3000).map(|count| format!("{}\n", f64::from(count).ln()))),
    );
    let (fit, notes) = folder.run("fit hawkes t.csv --decay 3 --json");
    assert!(
        number(&fit.parse().unwrap(), "/spectral_radius") > 1.0 && notes.contains("explosive"),
        "{notes}"
    );
}

#[test]
fn p18_every_output_is_target_by_source_and_counts_children() {
    let folder = recording(in_seconds(0));
    let children = folder.events("one").marks().unwrap().iter().filter(|&&mark| mark == 1).count();
    assert!((children as f64 / 3000.0 - (0.2 + 0.6 * 0.5)).abs() < 0.05);
    let fit = folder.json("fit hawkes t.csv --mark mark --out fit.json");
    assert!(
        (number(&fit, "/branching/1/0") - 0.6).abs() < 0.08
            && number(&fit, "/branching/0/1") < 0.05
    );
    folder.run("graph fit.json --out edges.npy");
    assert_eq!(
        read_npy::<_, Array2<f64>>(folder.path("edges.npy")).unwrap()[[1, 0]],
        number(&fit, "/branching/1/0")
    );
    assert!(folder.run("simulate --help").0.contains("Mean number of children"));
}

#[test]
fn p19_a_fit_or_a_training_that_stalls_says_so_and_a_fit_can_be_simulated() {
    let folder = recording(in_seconds(0));
    assert_eq!(folder.json("fit hawkes t.csv --mark mark --out fit.json")["converged"], true);
    folder.run("simulate fit.json --horizon 3000 --count 20 --out again");
    let ratio = folder.events("again").times().len() as f64
        / 20.0
        / folder.events("one").times().len() as f64;
    assert!((ratio - 1.0).abs() < 0.03, "{ratio}");
    folder.run("simulate series --latents 2 --trials 4 --out data");
    let notes = folder.run("train mutate data/observations.npy --latents 2 --learning-rate 0 --steps 9 --out m.onnx").1;
    assert!(notes.contains("no step improved on the start"), "{notes}");
}

#[test]
fn p20_nothing_depends_on_later_events_or_on_other_sequences() {
    let folder = recording(in_seconds(0));
    folder.run("fit hawkes one --out fit.json");
    folder.run("train sigtpp one --window 20 --steps 30 --out m.onnx");
    let line = |later: &str, horizon| {
        format!("{{\"times\":[1,2,{later}],\"marks\":[0,1,0],\"horizon\":{horizon}}}\n")
    };
    let first_row = |verb: &str, lines: String| {
        folder.write("e", lines);
        folder.run(verb).0.lines().nth(1).unwrap().split_whitespace().collect::<String>()
    };
    let intensity = "intensity fit.json e --at 3";
    assert_eq!(
        first_row(intensity, line("3", 9)),
        first_row(intensity, line("8", 9) + &line("2.5", 9))
    );
    let forecast = "forecast m.onnx e --span 2";
    assert_eq!(
        first_row(forecast, line("3", 4)),
        first_row(forecast, line("3", 4) + &line("11", 12))
    );
}

#[test]
fn p21_a_series_has_a_stated_orientation_separate_trials_and_any_scales() {
    let folder = Folder::new();
    folder.run("simulate series --latents 2 --channels 23 --trials 1 --steps 864 --out data");
    let frames = read_npy::<_, ArrayD<f32>>(folder.path("data/observations.npy"))
        .unwrap()
        .into_shape_with_order((864, 23))
        .unwrap();
    let mixed = frames * 50.0
        + ndarray::Array1::from_shape_fn(23, |channel| if channel < 3 { 1e4 } else { 0.0 });
    write_npy(folder.path("turned.npy"), &mixed.t()).unwrap();
    let job = "--latents 2 --steps 300 --restarts 1 --out m.onnx";
    folder.fails(&format!("train mutate turned.npy {job}"), "--channels-first");
    assert!(
        number(
            &folder.json(&format!("train mutate turned.npy --channels-first {job}")),
            "/training/validation_loss"
        )
        .is_finite()
    );

    // White noise, in which each trial starts as the one before ends: only a lag across trials helps.
    let stream = &mut cadlag::random::stream(0, 0);
    let mut trials =
        ndarray::Array3::from_shape_simple_fn((2000, 6, 2), || rand::RngExt::random::<f32>(stream));
    for trial in 1..2000 {
        trials[[trial, 0, 1]] = trials[[trial - 1, 5, 0]];
    }
    write_npy(folder.path("trials.npy"), &trials).unwrap();
    folder.run(&format!("train mutate trials.npy --lags 1 {job}"));
    folder.run("graph m.onnx --what weight --out weights.npy");
    let weights: Array2<f64> = read_npy(folder.path("weights.npy")).unwrap();
    assert!(weights.iter().all(|weight| weight.abs() < 0.08), "{weights}");
}

#[test]
fn p22_impossible_options_are_refused_before_any_allocation() {
    let folder = recording(in_seconds(0));
    write_npy(folder.path("path.npy"), &Array2::<f64>::ones((30, 10))).unwrap();
    for (job, cause) in [
        ("signature path.npy --depth 20", "limit"),
        ("convert t.csv --window 1ns", "limit"),
        ("bin t.csv --width 1e-12 --out b.npy", "would need"),
        ("convert t.csv --unit ms --rate 10", "cannot be used with"),
        ("convert t.csv --ties merge --tick 1ms", "for --ties jitter"),
        ("train mutate t.csv --window 5 --out m.onnx", "give --bin"),
    ] {
        let notes =
            folder.shell(&format!("ulimit -d 100000; cadlag --threads 1 {job}; test $? -le 2")).1;
        assert!(notes.contains("error: ") && notes.contains(cause), "{job}: {notes}");
    }
}

#[test]
fn p23_a_seed_names_one_sample_on_any_threads() {
    let folder = recording(in_seconds(0));
    folder.run("train sigtpp one --window 20 --steps 5 --out m.onnx");
    for verb in ["simulate h3", "sample m.onnx"] {
        let draw = |options: &str| folder.run(&format!("{verb} {options}")).0;
        let many = draw("--count 1000 --seed 0 --threads 1");
        assert!(
            draw("--count 1000 --seed 0 --threads 8") == many
                && many.starts_with(&draw("--count 10"))
        );
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(many.lines().chain(draw("--seed 1").lines()))
                .len(),
            2000
        );
    }
}

#[test]
fn p24_forked_workers_may_run_at_once_even_on_one_output() {
    let folder = Folder::new();
    folder.shell("for worker in 1 2 3 4; do cadlag simulate h3 --count 5000 --out e.jsonl || touch failed & done; wait");
    assert!(
        !folder.path("failed").exists()
            && folder.read("e.jsonl") == folder.run("simulate h3 --count 5000").0.as_bytes()
    );
}

#[test]
fn p25_a_column_major_matrix_means_what_a_row_major_one_does() {
    let folder = Folder::new();
    write_npy(folder.path("rows.npy"), &array![[1.0, 2.0, 4.0], [8.0, 5.0, 6.0]]).unwrap();
    write_npy(
        folder.path("columns.npy"),
        &Array2::from_shape_vec((2, 3).f(), vec![1.0, 8.0, 2.0, 5.0, 4.0, 6.0]).unwrap(),
    )
    .unwrap();
    for name in ["rows.npy", "columns.npy"] {
        assert!(folder.run(&format!("signature {name} --depth 1")).0.ends_with("\n7.0,3.0,2.0\n"));
        let events = folder.convert(&format!("{name} --time 2 --mark 3")).0;
        assert_eq!(
            (events.times(), events.labels().unwrap().join(" ")),
            (&[0.0, 3.0][..], "4 6".into())
        );
    }
}

#[test]
fn p26_what_r_writes_is_read_and_its_missing_integer_is_no_mark() {
    let written = "\"\",\"time\",\"mark\"\n\"1\",1e+05,1\n\"2\",100001,NA\n\"3\",100002,2\n";
    let (events, notes) = table(written, "--mark mark --where mark!=NA");
    assert!(events.times() == [0.0, 2.0] && notes.contains("left out 1 rows"), "{notes}");
    assert!(table(written, "--mark mark").1.contains("\"NA\" is a mark like any other"));
    refused(
        r#"{"times":[1],"marks":[-2147483648],"horizon":2}"#,
        "fit hawkes file",
        "marks count from 0",
    );
}

#[test]
fn p27_damaged_files_and_closed_outputs_never_end_in_a_panic() {
    let folder = recording(in_seconds(0));
    sorting(&folder);
    folder.run("simulate h3 --count 3 --out e.parquet");
    folder.run("simulate h3 --count 3 --out e.csv");
    folder.run("simulate h3 --count 3 --out e.jsonl");
    let stream = &mut cadlag::random::stream(0, 0);
    for name in ["e.parquet", "e.csv", "e.jsonl", "phy/spike_times.npy"] {
        let whole = folder.read(name);
        for _ in 0..150 {
            let mut bytes = whole.clone();
            bytes[rand::RngExt::random_range(stream, 0..whole.len())] =
                rand::RngExt::random(stream);
            folder.write(name, bytes);
            let options = if name.ends_with("npy") { "--rate 1" } else { "" };
            let output =
                folder.command(&format!("convert {name} {options} --threads 1")).output().unwrap();
            assert!(
                matches!(output.status.code(), Some(0 | 1)),
                "{name}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }
    assert_eq!(
        folder.shell("set -o pipefail; cadlag simulate h3 --count 100000 | head -c 1"),
        ("{".into(), String::new())
    );
    assert!(
        folder
            .shell("cadlag simulate h3 > /dev/full; test $? = 1")
            .1
            .starts_with("error: No space left")
    );
}

#[test]
fn p28_a_long_job_reports_progress_takes_the_threads_that_it_is_given_and_can_be_stopped() {
    let folder = recording(in_seconds(0));
    let job =
        "train sigtpp one --window 20 --steps 50000 --threads 3 --checkpoint-every 0 --out m.onnx";
    let mut child = folder.command(job).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let has_progress = lines.any(|line| line.unwrap().contains(", validation loss"));
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).map(Iterator::count);
    folder.shell(&format!("kill -INT {}", child.id()));
    assert_eq!(
        (has_progress, child.wait().unwrap().code(), threads.unwrap()),
        (true, Some(130), 1 + 3)
    );
}

#[test]
fn p29_the_program_needs_only_the_c_runtime() {
    let folder = recording(in_seconds(0));
    let runtime = [
        "linux-vdso",
        "ld-linux",
        "libc.",
        "libm.",
        "libgcc_s.",
        "libpthread.",
        "libdl.",
        "librt.",
    ];
    let libraries = folder.shell("ldd \"$(command -v cadlag)\"").0;
    assert!(
        libraries.lines().all(|line| runtime.iter().any(|name| line.contains(name))),
        "{libraries}"
    );
    for job in [
        "train sigtpp t.csv --window 20 --steps 5 --out m.onnx",
        "sample m.onnx --out drawn.parquet",
    ] {
        succeed(folder.command(job).env_clear());
    }
}
