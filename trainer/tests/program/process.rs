use ndarray::{Array1, Array2, Array3};

use crate::support::{Folder, open_in_browser};

const HAWKES: &str =
    "simulate --baseline 0.4,0.2 --branching 0.3,0,0.4,0.2 --decay 3 --horizon 200";

/// A folder with the event file `events`, whose marks have these labels.
fn labelled(labels: [&str; 2]) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{HAWKES} --count 100 --out events"));
    let events = folder.events("events").with_labels(Some(labels.map(String::from).into()));
    events.unwrap().with_unit(Some("s".into())).save(&folder.path("events")).unwrap();
    folder
}

#[test]
fn presets_have_the_mean_lengths_of_their_definitions() {
    let folder = Folder::new();
    // H1 is 0.5 * (20 - 0.4 / 0.6). H3 is the solution of its linear equation for the mean.
    for (name, mean) in [("ps", 12.0), ("IP", 15.0), ("h1", 9.667), ("h3", 32.758)] {
        folder.run(&format!("simulate {name} --count 20000 --out events"));
        let found = folder.events("events").times().len() as f64 / 2e4;
        assert!((found / mean - 1.0).abs() < 0.012, "{name}: {found}");
    }
}

#[test]
fn options_and_process_files_describe_the_same_processes() {
    let folder = Folder::new();
    for (options, keys) in [
        ("--baseline 1,2 --gamma 3", r#""baseline": [1, 2], "gamma_shape": 3"#),
        (
            "--baseline 1,2 --knots 0,5 --interpolate --branching -0.5 --decay 2 --relu",
            r#""baseline": [[1], [2]], "knots": [0, 5], "interpolate": true, "branching": -0.5, "decay": 2, "link": "relu""#,
        ),
        (
            "--branching 0.2,0.3 --decay 1,9",
            r#""baseline": 0.5, "branching": [[[0.2]], [[0.3]]], "decay": [1, 9]"#,
        ),
        (
            "--kernel power-law --scale 2 --exponent 3",
            r#""baseline": 0.5, "kernels": [{"shape": "power_law", "branching": 0.5, "scale": 2, "exponent": 3}]"#,
        ),
        (
            "--kernel rectangular --delay 2 --width 3",
            r#""baseline": 0.5, "kernels": [{"shape": "rectangular", "branching": 0.5, "delay": 2, "width": 3}]"#,
        ),
    ] {
        folder.write("process", format!("\u{feff}{{\r\n{keys}\r\n}}\r\n"));
        let [given, read] =
            [options, "process"].map(|how| folder.run(&format!("simulate {how} --count 9")).0);
        assert!(given == read && given.len() > 900, "{options}");
    }
    for (options, words) in [
        ("--branching 1.1", "explosive"),
        ("--branching -0.1", "nonlinear link"),
        ("--scale 2", "--kernel power-law"),
        ("--baseline 1,1 --decay 1,2,3", "--decay has 3"),
        ("h9", "presets"),
    ] {
        folder.fails(&format!("simulate {options}"), words);
    }
}

#[test]
fn a_fit_is_saved_and_every_verb_loads_it() {
    let folder = labelled(["buy", "=sell"]);
    let fit = folder.json("fit hawkes events --no-edge =sell buy --hold-out --out fit.json");
    let number = |pointer: &str| fit.pointer(pointer).unwrap().as_f64().unwrap();
    for (pointer, truth) in [("/baseline/0", 0.4), ("/branching/1/0", 0.4), ("/decay/0/1", 3.0)] {
        assert!(
            (number(pointer) - truth).abs() < 3.5 * number(&format!("/standard_errors{pointer}"))
        );
    }
    assert!(number("/branching/0/1") == 0.0 && fit["converged"] == true);
    assert!(number("/held_out/log_likelihood") > number("/held_out/poisson_log_likelihood"));

    let check = folder.json("check fit.json events --residuals residuals.npy");
    assert!((check["log_likelihood"].as_f64().unwrap() - number("/log_likelihood")).abs() < 1e-6);
    let residuals: Array1<f64> = ndarray_npy::read_npy(folder.path("residuals.npy")).unwrap();
    assert!((residuals.mean().unwrap() - 1.0).abs() < 1e-3);
    assert!(folder.run("inspect fit.json").0.contains("2: buy, =sell"));

    folder.run("simulate fit.json --count 1 --out one");
    folder.run("simulate fit.json --history one --count 3 --out later");
    assert_eq!(folder.events("later").labels(), folder.events("events").labels());
    assert_eq!(
        folder.run("intensity fit.json one --at 0").0,
        format!(
            "sequence,time,buy,'=sell\n0,0.0,{},{}\n",
            number("/baseline/0"),
            number("/baseline/1")
        )
    );

    assert!(folder.run("graph fit.json").0.starts_with("target\\source,buy,'=sell\nbuy,0.3"));
    for ending in ["npy", "dot"] {
        folder.run(&format!("graph fit.json --out edges.{ending}"));
    }
    let edges: Array2<f64> = ndarray_npy::read_npy(folder.path("edges.npy")).unwrap();
    let dot = String::from_utf8(folder.read("edges.dot")).unwrap();
    assert!(
        edges[[1, 0]] == number("/branching/1/0")
            && dot.contains("0 -> 1")
            && !dot.contains("1 -> 0")
    );
    folder.fails("fit hawkes events --no-edge hold buy", "no mark \"hold\"");
    folder.fails("check events fit.json", "not a process file");
}

#[test]
fn binned_events_and_inar_counts_have_one_shape_and_rate() {
    let folder = labelled(["a", "b"]);
    folder.run("bin events --width 0.1 --out binned.npy");
    folder.run(&format!("{HAWKES} --count 100 --inar 0.1 --out drawn.npy"));
    let [binned, drawn]: [Array3<u32>; 2] =
        ["binned.npy", "drawn.npy"].map(|name| ndarray_npy::read_npy(folder.path(name)).unwrap());
    assert!(binned.dim() == (100, 2000, 2) && drawn.dim() == binned.dim());
    assert_eq!(binned.sum() as usize, folder.events("events").times().len());
    assert!((f64::from(drawn.sum()) / f64::from(binned.sum()) - 1.0).abs() < 0.05);
}

#[test]
#[ignore = "needs a headless browser; `cargo xtask test` runs it"]
fn the_report_of_a_fit_renders_and_labels_stay_text() {
    let folder = labelled(["</svg><u>x", "\"><script>"]);
    folder.run("fit hawkes events --report page.html");
    let document = open_in_browser(&folder, "page.html");
    assert!(
        document.contains("are as the process predicts")
            && document.contains("&lt;/svg&gt;&lt;u&gt;x")
    );
    assert!(
        document.matches("<svg").count() >= 3
            && !document.contains("<u>")
            && !document.contains("<script")
    );
}
