//! Training of MUTATE, against known truths.

use ndarray::{Array2, Array3, Axis, s};
use ndarray_npy::{read_npy, write_npy};
use rand::RngExt;
use serde_json::{Value, json};

use crate::support::Folder;

/// Scores `model.onnx` against the truth in the folder `data`.
fn recovery(folder: &Folder) -> Value {
    folder.run("encode model.onnx data/observations.npy --out latents.npy");
    folder.run("graph model.onnx --out edges.npy");
    folder
        .json("evaluate data/latents.npy latents.npy --true-edges data/edges.npy --edges edges.npy")
}

fn figure(scores: &Value, key: &str) -> f64 {
    scores[key]["value"].as_f64().unwrap()
}

fn declared(folder: &Folder) -> Array2<f64> {
    folder.run("graph model.onnx --what declared --out declared.npy");
    read_npy(folder.path("declared.npy")).unwrap()
}

fn cross_edges(edges: &Array2<f64>, size: usize) -> usize {
    edges
        .slice(s![..size, ..size])
        .indexed_iter()
        .filter(|((a, b), gain)| a != b && **gain > 0.0)
        .count()
}

#[test]
fn the_default_recovers_processes_and_graph_and_proposes_their_number() {
    for (data, least) in [
        ("--noise heterogeneous", 0.99),
        ("--channels 30 --obs-noise 0.1", 0.97),
        ("--noise poisson", 0.97),
    ] {
        let folder = Folder::new();
        folder.run(&format!("simulate series {data} --latents 4 --seed 7 --out data"));
        let (text, notes) =
            folder.run("train mutate data/observations.npy --restarts 2 --out model.onnx");
        assert!(notes.contains("proposing 4 latents: the past forecasts"), "{data}: {notes}");
        assert!(text.contains("Other restarts find the same processes"), "{data}: {text}");
        let scores = recovery(&folder);
        assert!(
            figure(&scores, "mcc") > least && figure(&scores, "edge_auroc") > 0.95,
            "{data}: {scores}"
        );
    }
}

#[test]
fn the_vae_and_a_baseline_recover_a_linear_mixture_and_genes_can_be_simulated() {
    let folder = Folder::new();
    folder.run("simulate series --mixing linear --latents 3 --trials 64 --out data");
    folder.run("train mutate data/observations.npy --latents 3 --encoder vae --restarts 1 --steps 500 --out model.onnx");
    assert!(figure(&recovery(&folder), "mcc") > 0.9);
    folder.run("simulate series --mixing linear --independent --noise heterogeneous --latents 3 --trials 64 --out data");
    folder.run(
        "train baseline tdrl data/observations.npy --latents 3 --steps 1500 --out latents.npy",
    );
    assert!(figure(&folder.json("evaluate data/latents.npy latents.npy"), "mcc") > 0.95);
    folder.run("simulate genes --regulators 3 --genes 40 --trials 64 --out data");
    folder.run(
        "train mutate data/observations.npy --latents 3 --restarts 1 --steps 1500 --out model.onnx",
    );
    assert!(figure(&recovery(&folder), "mcc") > 0.9);
}

#[test]
fn independent_processes_get_few_edges() {
    let (folder, mut false_edges) = (Folder::new(), 0);
    for seed in 0..4 {
        folder.run(&format!(
            "simulate series --independent --latents 6 --trials 96 --seed {seed} --out data"
        ));
        folder.run("train mutate data/observations.npy --latents 6 --restarts 2 --steps 3000 --out model.onnx");
        let edges = declared(&folder);
        assert!(edges.diag().iter().all(|&gain| gain > 0.0), "{edges}");
        false_edges += cross_edges(&edges, 6);
    }
    assert!(false_edges <= 4 * 30 / 20, "{false_edges}");
}

#[test]
fn a_common_input_makes_false_edges_only_while_it_is_unknown() {
    let (folder, stream) = (Folder::new(), &mut cadlag::random::stream(1, 0));
    let (mut stimulus, mut latents) =
        (Array3::<f32>::zeros((64, 300, 1)), Array3::<f32>::zeros((64, 300, 3)));
    for (trial, step) in
        ndarray::indices((64, 297)).into_iter().map(|(trial, step)| (trial, step + 3))
    {
        stimulus[[trial, step, 0]] = 10.0 * f32::from(stream.random_bool(0.2));
        for process in 0..3 {
            let drive = 0.4 * latents[[trial, step - 1, process]]
                + 0.2 * stimulus[[trial, step - process, 0]];
            latents[[trial, step, process]] = drive - stream.random::<f32>().max(1e-9).ln();
        }
    }
    let mixing = ndarray::array![[1.0, 0.5, -0.3], [0.2, 1.0, 0.6], [-0.7, 0.1, 1.0]];
    let frames = latents
        .to_shape((64 * 300, 3))
        .unwrap()
        .dot(&mixing)
        .into_shape_clone((64, 300, 3))
        .unwrap();
    write_npy(folder.path("frames.npy"), &frames).unwrap();
    write_npy(folder.path("stimulus.npy"), &stimulus.index_axis(Axis(2), 0).insert_axis(Axis(2)))
        .unwrap();
    let train = "train mutate frames.npy --latents 3 --restarts 2 --steps 2000 --out model.onnx";
    folder.run(train);
    assert!(cross_edges(&declared(&folder), 3) >= 2);
    folder.run(&format!("{train} --inputs stimulus.npy"));
    let edges = declared(&folder);
    assert_eq!(cross_edges(&edges, 3), 0, "{edges}");
    assert!(edges.slice(s![..3, 3]).iter().all(|&gain| gain > 0.1), "{edges}");
}

#[test]
fn interventions_identify_what_gaussian_noise_leaves_open() {
    let (folder, data) = (
        Folder::new(),
        "simulate series --noise gaussian --mixing linear --latents 4 --trials 64 --seed 2",
    );
    folder.run(&format!("{data} --out data"));
    let alone = folder
        .run("train mutate data/observations.npy --latents 4 --steps 2000 --out model.onnx")
        .0;
    assert!(alone.contains("The data may not identify the model"), "{alone}");

    let mut series = String::from("data/observations.npy");
    for process in 0..3 {
        folder.run(&format!("{data} --cut {process} --out cut{process}"));
        series += &format!(" cut{process}/observations.npy");
    }
    // The last environment changes a scale alone, which is a soft intervention.
    let load = |name: &str| read_npy::<_, Array3<f32>>(folder.path(name)).unwrap();
    let (latents, frames) = (load("data/latents.npy"), load("data/observations.npy"));
    let rows = |array: &Array3<f32>| {
        nalgebra::DMatrix::from_row_slice(4, 4, &array.as_slice().unwrap()[..16])
    };
    let mixing = rows(&latents).try_inverse().unwrap() * rows(&frames);
    let stream = &mut cadlag::random::stream(1, 0);
    let noise = Array2::from_shape_simple_fn((64, 256), || {
        stream.sample::<f32, _>(rand_distr::StandardNormal)
    });
    let soft = Array3::from_shape_fn(frames.dim(), |(trial, step, channel)| {
        frames[[trial, step, channel]] + noise[[trial, step]] * mixing[(3, channel)]
    });
    write_npy(folder.path("soft.npy"), &soft).unwrap();

    let model = &folder
        .json(&format!("train mutate {series} soft.npy --latents 4 --restarts 2 --out model.onnx"))
        ["model"];
    let scores = recovery(&folder);
    assert!(figure(&scores, "mcc") > 0.98, "{scores}");
    for process in 0..4 {
        let targets = &model["environments"][process + 1]["targets"];
        assert_eq!(
            targets,
            &json!([{ "process": scores["partners"][process], "hard": process < 3 }])
        );
    }
}

#[test]
fn training_does_not_depend_on_the_threads() {
    let folder = Folder::new();
    folder.run("simulate series --trials 16 --out data");
    for threads in [1, 3] {
        folder.run(&format!(
            "train mutate data/observations.npy --steps 60 --threads {threads} --out {threads}.onnx"
        ));
    }
    assert!(folder.read("1.onnx") == folder.read("3.onnx"));
}
