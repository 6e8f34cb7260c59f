use ndarray::Array2;

use crate::support::{Folder, open_in_browser};

const HAWKES: &str = "simulate --baseline 0.2,0.2 --branching 0.6,0,0,0.6 --decay 3 --horizon 10";

fn samples() -> Folder {
    let folder = Folder::new();
    for (name, seed, count) in [("real", 1, 300), ("same", 2, 300), ("train", 3, 800)] {
        folder.run(&format!("{HAWKES} --count {count} --seed {seed} --out {name}"));
    }
    folder.run("simulate --baseline 0.5,0.5 --branching 0 --horizon 10 --count 400 --out poisson");
    folder
}

#[test]
fn the_table_opens_with_the_verdict() {
    let folder = samples();
    assert!(
        folder.run("evaluate real same").0.starts_with("same cannot be told from the real data")
    );
    assert!(
        folder
            .run("evaluate real poisson")
            .0
            .starts_with("poisson differs from the real data (p = 0.001)")
    );
    assert!(
        folder
            .run("evaluate real train --train train")
            .0
            .lines()
            .next()
            .unwrap()
            .contains("it copies training sequences")
    );
}

#[test]
fn several_files_are_ranked_at_one_size() {
    let folder = samples();
    let files = folder.json("evaluate real poisson same")["files"].take();
    assert_eq!(
        (&files[0]["count"], &files[0]["evaluation"]["sequences"][1]),
        (&400.into(), &300.into())
    );
    assert_eq!(
        (&files[0]["standing"]["ranks"]["w1"], &files[1]["standing"]["ranks"]["w1"]),
        (&2.0.into(), &1.0.into())
    );
    assert_eq!(files[1]["evaluation"], folder.json("evaluate real same"));
    assert!(
        folder.run("evaluate real poisson same").0.contains("poisson was cut at random from 400")
    );
}

#[test]
fn a_model_forecasts_better_than_a_file_of_poisson_draws() {
    let folder = samples();
    folder.run("train sigtpp train --steps 150 --out model");
    let real = folder.events("real");
    let quantile = |(_, draw): (usize, usize)| -((draw as f32 + 0.5) / 100.0).ln();
    let draws = Array2::from_shape_fn((real.times().len() + real.count(), 100), quantile);
    ndarray_npy::write_npy(folder.path("rows.npy"), &draws).unwrap();
    ndarray_npy::write_npy(folder.path("columns.npy"), &draws.t().as_standard_layout().t())
        .unwrap();
    let [model, poisson, by_column] =
        ["--model model", "--forecasts rows.npy", "--forecasts columns.npy"]
            .map(|forecaster| folder.json(&format!("evaluate real same {forecaster}")));
    let value = |scores: &serde_json::Value, key: &str| scores[key]["value"].as_f64().unwrap();
    assert!(value(&model, "censored_crps") < 0.95 * value(&poisson, "censored_crps"));
    assert!(value(&model, "forecast_cross_entropy") < value(&model, "mark_cross_entropy"));
    assert!(model["crps"]["standard_error"].as_f64().unwrap() > 0.0);
    assert_eq!(poisson, by_column);
    assert!(poisson["forecast_cross_entropy"]["value"].is_null());

    folder.fails("evaluate same real --forecasts rows.npy", "rows, but need");
    folder.fails("evaluate real same poisson --model model", "once for each");
    folder.write("odd", "{\"times\":[1],\"marks\":[7],\"horizon\":10}\n".repeat(2));
    folder.fails("evaluate odd same --model model", "never seen the mark 7");
}

#[test]
fn what_is_undefined_or_subsampled_is_said() {
    let folder = Folder::new();
    folder.write("few", "{\"times\":[],\"horizon\":10}\n".repeat(3));
    folder.run(&format!("{HAWKES} --count 4100 --out many"));
    let scores = folder.json("evaluate few many --report page.html");
    assert_eq!(scores["w1"]["subsampled"], serde_json::json!([3, 4000]));
    for (key, field) in [("pcd", "value"), ("l_log_tau", "value"), ("test", "p_value")] {
        assert!(
            scores[key].get(field).unwrap().is_null() && scores[key]["reason"].is_string(),
            "{key}"
        );
    }
    assert!(folder.run("evaluate few many").0.contains("w1 is of a random subsample"));
    folder.write("one", "{\"times\":[1],\"horizon\":10}");
    folder.write("none", "");
    folder.write("longer", "{\"times\":[1],\"horizon\":11}\n".repeat(2));
    for (file, cause) in [
        ("one", "has 1 of the two"),
        ("none", "no sequences"),
        ("longer", "different horizons, 10 and 11"),
    ] {
        folder.fails(&format!("evaluate few {file}"), cause);
    }
    folder.fails("evaluate few many --report many", "would replace the input");
}

#[test]
#[ignore = "needs a headless browser; `cargo xtask test` runs it"]
fn the_report_renders_and_names_stay_text() {
    let folder = samples();
    let (name, labels) = ("<u>&amp;", ["</svg><u>x".to_owned(), "\"><script>".to_owned()]);
    for (from, to) in [("real", "real"), ("poisson", name)] {
        let events = folder.events(from).with_labels(Some(labels.to_vec())).unwrap();
        events.with_unit(Some("<u>".into())).save(&folder.path(to)).unwrap();
    }
    folder.run(&format!("evaluate real {name} --report page.html"));
    let document = open_in_browser(&folder, "page.html");
    assert!(
        document.contains("<main><section class=\"verdict bad\"><h1>&lt;u&gt;&amp;amp; differs")
    );
    assert!(document.contains("&lt;/svg&gt;&lt;u&gt;x") && document.matches("<svg").count() == 7);
    for foreign in ["<u>", "<script", "src=", "href=", "url("] {
        assert!(!document.contains(foreign), "{foreign}");
    }
}
