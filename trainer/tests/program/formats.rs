//! Files of format version 1 open whole, and give what they gave. They are never made again.

use std::path::{Path, PathBuf};

use cadlag::events::Paths;
use cadlag::model::mutate::{Given, Mutate};
use cadlag::model::sigtpp::SigTpp;
use cadlag::process::Process;
use cadlag::{Context, Events};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats/v1").join(name)
}

#[test]
fn a_fit_scores_an_event_file() {
    let (process, events) = (
        Process::load(&stored("fit.json")).unwrap(),
        Events::load(&stored("events.jsonl")).unwrap(),
    );
    assert_eq!(process.names(), ["buy", "sell"]);
    assert!(
        (process.log_likelihood(&Context::default(), &events).unwrap() + 29.074_306_099_63).abs()
            < 1e-9
    );
}

#[test]
fn a_sigtpp_model_draws_what_onnx_runtime_drew() {
    let model =
        SigTpp::open(&stored("sigtpp.onnx"), Default::default(), Default::default()).unwrap();
    let drawn = model.sample(&Context::default(), 1, 0, 1).unwrap();
    assert_eq!(drawn.labels().unwrap(), ["buy", "sell"]);
    assert_eq!(drawn.marks().unwrap(), [1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]);
    assert!(
        (drawn.times()[0] - 0.141_421).abs() < 1e-4 && (drawn.times()[11] - 4.673_187).abs() < 1e-4
    );
}

#[test]
fn a_mutate_model_gives_what_onnx_runtime_gave() {
    let (model, context) = (
        Mutate::open(&stored("mutate.onnx"), Default::default(), Default::default()).unwrap(),
        &Context::default(),
    );
    let (mut latents, mut frame, mut intensity) = ([0.0; 2], [0.0; 3], [0.0; 4]);
    model.encode(context, &[0.5, -0.25, 1.0], &mut latents).unwrap();
    model.decode(context, &[1.0, -1.0], &mut frame).unwrap();
    model
        .intensity(
            context,
            Paths::new(&[1.0, -1.0, 0.0, 0.0], 2, &[0, 2]).unwrap(),
            Given::default(),
            &mut intensity,
        )
        .unwrap();
    let found = [&latents[..], &frame, &intensity[2..]].concat();
    let expected = [-1.827_986, 1.533_73, 1.408_585, -0.755_948, -0.161_763, 0.576_701, -0.285_858];
    assert!(
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4),
        "{found:?}"
    );
}

#[test]
fn a_checkpoint_resumes_to_the_model_that_it_gave() {
    let folder = crate::support::Folder::new();
    for name in ["series.csv", "mutate.checkpoint"] {
        std::fs::copy(stored(name), folder.path(name)).unwrap();
    }
    let job = "train mutate series.csv --latents 2 --lags 2 --depth 1 --restarts 1 --steps 300";
    let notes =
        folder.run(&format!("{job} --checkpoint mutate.checkpoint --resume --out m.onnx")).1;
    assert!(notes.contains("resuming after 54 steps"), "{notes}");
    let (model, mut latents) = (
        Mutate::open(&folder.path("m.onnx"), Default::default(), Default::default()).unwrap(),
        [0.0; 2],
    );
    model.encode(&Context::default(), &[0.5, -0.25], &mut latents).unwrap();
    let expected = [0.350_418, -0.255_283];
    assert!(
        latents.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3),
        "{latents:?}"
    );
}
