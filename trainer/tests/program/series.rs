//! Series as users save them, and bad ones.

use ndarray::{Array2, Array3, Axis, s};
use ndarray_npy::{read_npy, write_npy};

use crate::support::Folder;

const TRAIN: &str = "--latents 2 --steps 20 --restarts 1 --out model.onnx";

/// 400 frames of 3 channels, also as `clean.npy`.
fn frames(folder: &Folder) -> Array2<f32> {
    folder.run("simulate series --latents 3 --trials 1 --steps 400 --out data");
    let frames = read_npy::<_, Array3<f32>>(folder.path("data/observations.npy"))
        .unwrap()
        .remove_axis(Axis(0));
    write_npy(folder.path("clean.npy"), &frames).unwrap();
    frames
}

fn table(frames: &Array2<f32>, head: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let rows = frames
        .outer_iter()
        .enumerate()
        .map(|(at, own)| row(at, own.iter().map(f32::to_string).collect()) + "\r\n");
    format!("{head}{}", String::from_iter(rows))
}

#[test]
fn every_layout_of_one_series_gives_the_same_latents() {
    let folder = Folder::new();
    let frames = frames(&folder);
    folder.write("named.csv", table(&frames, "\u{feff}a,b,c\n", |_, own| own.join(",")));
    folder.run(&format!("train mutate named.csv {TRAIN}"));
    let expected = folder.run("encode model.onnx clean.npy").0;
    assert!(expected.starts_with("trial,step,z0,z1\n0,0,") && expected.lines().count() == 401);

    write_npy(folder.path("turned.npy"), &frames.t().mapv(f64::from)).unwrap();
    let turned = frames.t().to_owned();
    for (name, text) in [
        ("bare.txt", table(&frames, "", |_, own| own.join(" "))),
        ("numbered.csv", table(&frames, "0,1,2\n", |_, own| own.join(","))),
        ("pandas.csv", table(&frames, ",0,1,2\n", |at, own| format!("{at},{}", own.join(",")))),
        (
            "clock.csv",
            table(&frames, "", |at, own| format!("{},{}", at as f64 / 30.0, own.join(","))),
        ),
        (
            "dated.csv",
            table(&frames, "time,a,b,c\n", |at, own| {
                format!("2024-01-01T00:{:02}:{:02},{}", at / 60, at % 60, own.join(","))
            }),
        ),
        ("german.csv", table(&frames, "a;b;c\n", |_, own| own.join(";").replace('.', ","))),
        (
            "shuffled.csv",
            table(&frames, "c,a,b\n", |_, own| format!("{},{},{}", own[2], own[0], own[1])),
        ),
        (
            "rows.csv --channels-first",
            table(&turned, "", |at, own| format!("{},{}", ["a", "b", "c"][at], own.join(","))),
        ),
        (
            "remarks.csv",
            table(&frames, "A,B,C,note\n", |_, own| own.join(",").replace('-', "−") + ",checked"),
        ),
        ("turned.npy --channels-first", String::new()),
    ] {
        if !text.is_empty() {
            folder.write(name.split(' ').next().unwrap(), text);
        }
        assert!(folder.run(&format!("encode model.onnx {name}")).0 == expected, "{name}");
    }
    folder.write(
        "trials.csv",
        table(&frames, "run,a,b,c\n", |at, own| format!("r{},{}", at / 150, own.join(","))),
    );
    assert!(
        folder
            .run("encode model.onnx trials.csv --trial run")
            .0
            .lines()
            .last()
            .unwrap()
            .starts_with("2,99,")
    );
    for (name, row) in [
        ("plain", "1234.5;0.5;-2"),
        ("commas", "1,234.5;0.5;-2"),
        ("points", "1.234,5;0,5;-2"),
        ("spaces", "1 234,5;0,5;-2"),
    ] {
        folder.write(name, format!("a;b;c\n{row}\n"));
        assert_eq!(
            folder.run(&format!("encode model.onnx {name}")).0,
            folder.run("encode model.onnx plain").0
        );
    }
    folder.write(
        "short.csv",
        table(&frames, "run,a,b,c\n", |at, own| format!("{},{}", at / 195, own.join(","))),
    );
    let notes =
        folder.run("train mutate short.csv --trial run --latents 2 --steps 5 --out short.onnx").1;
    assert!(notes.contains("1 trials have fewer than"), "{notes}");
    folder.fails("encode model.onnx turned.npy", "--channels-first");
    folder.write("other.csv", table(&frames, "a,b,x\n", |_, own| own.join(",")));
    folder.fails("encode model.onnx other.csv", "no channel \"c\"");
}

#[test]
fn events_are_counted_in_the_models_steps_and_matched_by_label() {
    let folder = Folder::new();
    folder.run("simulate h3 --horizon 100.5 --count 20 --out events.jsonl");
    folder.fails(&format!("train mutate events.jsonl {TRAIN}"), "--bin");
    let notes = folder.run(&format!("train mutate events.jsonl --bin 1 {TRAIN}")).1;
    assert!(notes.contains("left out the last, shorter step"), "{notes}");
    folder.write("one.jsonl", r#"{"times":[0.5,1.2,1.3],"marks":[2,2,2],"horizon":2}"#);
    folder.write("one.csv", "0,0,1\n0,0,2\n");
    assert_eq!(
        folder.run("encode model.onnx one.jsonl").0,
        folder.run("encode model.onnx one.csv").0
    );
    folder.fails("encode model.onnx one.jsonl --bin 2", "steps of 1");
}

#[test]
fn bad_series_name_their_fault_and_save_nothing() {
    let folder = Folder::new();
    let frames = frames(&folder);
    let changed = |change: &dyn Fn(&mut Array2<f32>)| {
        let mut own = frames.clone();
        change(&mut own);
        own
    };
    for (array, words) in [
        (changed(&|own| own[[7, 1]] = f32::NAN), "step 7, channel 1 (from 0) is NaN"),
        (frames.slice(s![..30, ..]).to_owned(), "too few steps"),
        (frames.select(Axis(1), &[0, 0, 0]) * ndarray::array![1.0, 2.0, -1.0], "rank 1"),
        (frames.t().to_owned(), "look transposed"),
        (changed(&|own| own.fill(3.0)), "constant"),
        (&frames + 1e6, "subtract its mean"),
    ] {
        write_npy(folder.path("bad.npy"), &array).unwrap();
        folder.fails(&format!("train mutate bad.npy {TRAIN}"), words);
    }
    let trials = frames.to_shape((4, 100, 3)).unwrap().permuted_axes([0, 2, 1]).to_owned();
    write_npy(
        folder.path("bad.npy"),
        &ndarray::concatenate(Axis(0), &[trials.view(); 10]).unwrap(),
    )
    .unwrap();
    folder.fails(&format!("train mutate bad.npy {TRAIN}"), "look transposed");
    folder.write("gap.csv", "a,b\n1.5,2\n3,\n");
    folder.fails(&format!("train mutate gap.csv {TRAIN}"), "line 3, column 2");
    folder.write("groups.csv", "a;b\n1,234;2,500\n3,100;7\n");
    folder.fails(&format!("train mutate groups.csv {TRAIN}"), "may group thousands");
    folder.fails("train mutate clean.npy --latents 4 --out model.onnx", "3 channels cannot give 4");
    folder.fails(
        "train mutate clean.npy --latents 2 --learning-rate 100 --out model.onnx",
        "nothing was saved",
    );
    assert!(!folder.path("model.onnx").exists());

    // Channels near 10,000, near 0 and constant can be fitted together.
    let mixed = ndarray::concatenate![
        Axis(1),
        &frames * ndarray::array![50.0, 1e-6, 1.0] + ndarray::array![1e4, 0.0, 0.0],
        Array2::ones((400, 1))
    ];
    write_npy(folder.path("mixed.npy"), &mixed).unwrap();
    folder.run("train mutate mixed.npy --latents 3 --steps 20 --out model.onnx");
}

#[test]
fn names_stay_text_in_the_page_and_the_graph() {
    let folder = Folder::new();
    // The input surely drives a process, so the page has its edge.
    folder.run("simulate series --latents 3 --trials 1 --steps 8000 --mixing linear --out data");
    let frames: Array3<f32> = read_npy(folder.path("data/observations.npy")).unwrap();
    let frames = frames.remove_axis(Axis(0));
    folder.write("input.csv", table(&frames, "=<script>\n", |_, own| own[0].clone()));
    folder.run(&format!(
        "train mutate data/observations.npy --inputs input.csv --report page.html {TRAIN}"
    ));
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(!page.contains("<script") && page.contains("=&lt;script&gt;"));
    assert!(page.contains("Whiteness") && page.matches("<svg").count() == 6);
    assert!(folder.run("graph model.onnx").0.starts_with("target\\source,z0,z1,'=<script>\n"));
    folder.run("graph model.onnx --out graph.svg");
    assert!(!String::from_utf8(folder.read("graph.svg")).unwrap().contains("<script"));
    folder.fails("graph model.onnx --environment 1", "no environment 1");
}

#[test]
fn a_length_with_a_unit_and_a_models_step_follow_the_files_unit() {
    let folder = Folder::new();
    folder.write(
        "process.json",
        r#"{"baseline": [30, 20], "branching": 0.3, "decay": 40, "unit": "s"}"#,
    );
    folder.run("simulate process.json --horizon 0.5min --count 2 --out s.jsonl");
    assert_eq!(folder.events("s.jsonl").horizons(), [30.0; 2]);
    folder.run("convert s.jsonl --out-unit ms --out ms.jsonl");
    folder.run("bin s.jsonl --width 0.02 --out bare.npy");
    for job in ["s.jsonl --width 20ms", "ms.jsonl --width 0.02s", "ms.jsonl --width 20"] {
        folder.run(&format!("bin {job} --out counts.npy"));
        assert!(folder.read("counts.npy") == folder.read("bare.npy"), "{job}");
    }
    folder.fails("bin s.jsonl --width 20mss --out counts.npy", "one of the units");

    let train = "train mutate s.jsonl --latents 2 --steps 20 --out m.onnx";
    folder.fails(&format!("{train} ms.jsonl --bin 1"), "steps of 1s, not 1ms");
    folder.run(&format!("{train} ms.jsonl --bin 20ms"));
    assert!(folder.run("encode m.onnx ms.jsonl").0 == folder.run("encode m.onnx s.jsonl").0);
    folder.fails("encode m.onnx ms.jsonl --bin 0.02", "steps of 0.02s, not 0.02ms");
}
