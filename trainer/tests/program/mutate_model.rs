//! What an exported MUTATE model does, on each back end.

use std::sync::LazyLock;

use cadlag::Context;
use cadlag::events::Paths;
use cadlag::model::mutate::{Edit, Given, Mutate, Simulation, Stream};
use cadlag::model::{Backend, OpenOptions};
use ndarray::{Array3, ArrayView2, Axis, s};

use crate::allocations::allocated;
use crate::support::{Folder, runtime_backend};

const SIZE: usize = 3;
const STEPS: usize = 150;
const TRIALS: usize = 40;

struct Trained {
    folder: Folder,
    frames: Vec<f32>,
    inputs: Vec<f32>,
}

/// A flow with an input and two environments, and a VAE.
static TRAINED: LazyLock<Trained> = LazyLock::new(|| {
    let folder = Folder::new();
    let simulate = format!(
        "simulate series --trials {TRIALS} --steps {STEPS} --latents {SIZE} --noise heterogeneous"
    );
    for flags in ["--out data", "--cut 0 --out cut", "--seed 5 --out other"] {
        folder.run(&format!("{simulate} {flags}"));
    }
    let load = |name: &str| ndarray_npy::read_npy::<_, Array3<f32>>(folder.path(name)).unwrap();
    let inputs = &load("other/latents.npy").slice(s![.., .., ..1]) * 30.0 + 100.0;
    ndarray_npy::write_npy(folder.path("inputs.npy"), &inputs).unwrap();
    let train = format!(
        "train mutate data/observations.npy cut/observations.npy --inputs inputs.npy --inputs inputs.npy --latents {SIZE} --lags 6 --restarts 1 --steps 1500"
    );
    folder.run(&format!("{train} --out flow.onnx"));
    folder.run(&format!("{train} --encoder vae --out vae.onnx"));
    Trained {
        frames: load("data/observations.npy").into_iter().collect(),
        inputs: inputs.into_iter().collect(),
        folder,
    }
});

fn open(name: &str, backend: Backend) -> Mutate {
    Mutate::open(&TRAINED.folder.path(name), backend, OpenOptions::default()).unwrap()
}

fn filled(len: usize, fill: impl FnOnce(&mut [f32]) -> cadlag::Result<()>) -> Vec<f32> {
    let mut out = vec![0.0; len];
    fill(&mut out).unwrap();
    out
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (at, (a, b)) in found.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance * (1.0 + b.abs()), "entry {at}: {a}, not {b}");
    }
}

/// Latents, decoded frames, intensities, log-likelihoods, innovations, and a simulation with edits.
fn everything(model: &Mutate, context: &Context, environment: usize) -> [Vec<f32>; 6] {
    let (frames, len, given) =
        (&TRAINED.frames, TRIALS * STEPS, Given { inputs: &TRAINED.inputs, environment });
    let offsets = &[0, 1, STEPS, len];
    let latents = filled(len * SIZE, |out| model.encode(context, frames, out));
    let decoded = filled(len * SIZE, |out| model.decode(context, &latents, out));
    let intensity = filled(len * SIZE, |out| {
        model.intensity(context, Paths::new(&latents, SIZE, offsets)?, given, out)
    });
    let mut innovations = vec![0.0; len * SIZE];
    let logs = filled(len, |out| {
        model.score(context, Paths::new(frames, SIZE, offsets)?, given, out, &mut innovations)
    });
    let simulation = Simulation {
        history: &latents[..4 * SIZE],
        given: Given { inputs: &given.inputs[..14], ..given },
        edits: &[Edit::Scale { target: 1, source: 1, factor: 0.5 }],
        steps: 10,
        ..Simulation::default()
    };
    let drawn = filled(70 * 10 * SIZE, |out| model.simulate(context, simulation, out));
    [latents, decoded, intensity, logs, innovations, drawn]
}

#[test]
fn latents_are_standard_decode_inverts_encode_and_innovations_have_variance_one() {
    let [latents, decoded, _, _, innovations, _] =
        everything(&open("flow.onnx", Backend::Native), &Context::default(), 0);
    assert_close(&decoded, &TRAINED.frames, 1e-3);
    for values in [latents, innovations] {
        let values = ArrayView2::from_shape((TRIALS * STEPS, SIZE), &values).unwrap();
        assert_close(&values.mean_axis(Axis(0)).unwrap().to_vec(), &[0.0; SIZE], 0.06);
        assert_close(&values.std_axis(Axis(0), 0.0).to_vec(), &[1.0; SIZE], 0.04);
    }
    let [_, decoded, ..] = everything(&open("vae.onnx", Backend::Native), &Context::default(), 0);
    let error = decoded.iter().zip(&TRAINED.frames).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
    assert!(error < 0.02 * TRAINED.frames.iter().map(|own| own * own).sum::<f32>());
}

#[test]
fn the_score_is_a_density_whose_mean_is_the_intensity() {
    let (model, context) = (open("flow.onnx", Backend::Native), &Context::default());
    // The first frame of a trial, on a grid of latents. Each cell's volume comes from the decoder.
    let (side, step) = (61, 0.2);
    let grid = |nudge: [f32; 3]| {
        Vec::from_iter(ndarray::indices([side; 3]).into_iter().flat_map(|(a, b, c)| {
            std::array::from_fn::<_, 3, _>(|axis| {
                ([a, b, c][axis] as f32 - 30.0) * step + nudge[axis]
            })
        }))
    };
    let (len, latents) = (side.pow(3), grid([0.0; 3]));
    let decode = |latents: &[f32]| filled(len * SIZE, |out| model.decode(context, latents, out));
    let nudged = [0.01, -0.01].map(|by| {
        [[by, 0.0, 0.0], [0.0, by, 0.0], [0.0, 0.0, by]].map(|nudge| decode(&grid(nudge)))
    });
    let (frames, offsets, inputs) = (decode(&latents), Vec::from_iter(0..=len), vec![120.0; len]);
    let given = Given { inputs: &inputs, environment: 0 };
    let logs = filled(len, |out| {
        model.score(context, Paths::new(&frames, SIZE, &offsets)?, given, out, &mut [])
    });
    let mut moments = [0.0; SIZE + 1];
    for (at, log) in logs.iter().enumerate() {
        let slopes = nalgebra::Matrix3::from_fn(|a, b| {
            (nudged[0][a][at * SIZE + b] - nudged[1][a][at * SIZE + b]) / 0.02
        });
        let mass = f64::from(log.exp() * slopes.determinant().abs() * step.powi(3));
        (0..=SIZE).for_each(|axis| {
            moments[axis] += mass * if axis < SIZE { latents[at * SIZE + axis].into() } else { 1.0 }
        });
    }
    let first = Paths::new(&latents[..SIZE], SIZE, &[0, 1]).unwrap();
    let intensity = filled(SIZE, |out| {
        model.intensity(context, first, Given { inputs: &[120.0], ..given }, out)
    });
    assert_close(&moments.map(|own| own as f32), &[&intensity[..], &[1.0]].concat(), 0.02);

    let simulation = Simulation {
        given: Given { inputs: &[120.0], ..given },
        steps: 1,
        ..Simulation::default()
    };
    let drawn = filled(40_000 * SIZE, |out| model.simulate(context, simulation, out));
    assert_close(
        &ArrayView2::from_shape((40_000, SIZE), &drawn)
            .unwrap()
            .mean_axis(Axis(0))
            .unwrap()
            .to_vec(),
        &intensity,
        0.02,
    );
}

#[test]
fn a_stream_matches_the_batch_without_allocating() {
    let model = open("flow.onnx", Backend::Native);
    let [latents, _, intensity, logs, ..] = everything(&model, &Context::default(), 1);
    let mut stream = Stream::new(&model, 1).unwrap();
    drop(model);
    // The last trial is longer than a task, so this also crosses the seams between tasks.
    for frame in 0..TRIALS * STEPS {
        let (own, input) = (frame * SIZE..(frame + 1) * SIZE, &TRAINED.inputs[frame..=frame]);
        let (mut next, mut now, mut log) = ([0.0; SIZE], [0.0; SIZE], logs[frame]);
        assert!(stream.push(&[f32::NAN; SIZE], input, &mut now).is_err());
        let bytes = allocated(|| {
            if [1, STEPS].contains(&frame) {
                stream.reset();
            }
            stream.intensity(input, &mut next).unwrap();
            match frame % 2 {
                0 => {
                    log = stream
                        .push_and_score(&TRAINED.frames[own.clone()], input, &mut now)
                        .unwrap()
                }
                _ => stream.push(&TRAINED.frames[own.clone()], input, &mut now).unwrap(),
            }
        });
        assert_eq!(bytes, 0);
        assert_close(
            &[&next[..], &now, &[log]].concat(),
            &[&intensity[own.clone()], &latents[own], &[logs[frame]]].concat(),
            1e-5,
        );
    }
}

#[test]
fn edits_act_as_stated_and_slices_of_a_simulation_add_up() {
    let (model, context) = (open("flow.onnx", Backend::Native), &Context::new(2).unwrap());
    let base = Simulation {
        given: Given { inputs: &TRAINED.inputs[..20], environment: 0 },
        steps: 20,
        seed: 4,
        ..Simulation::default()
    };
    let draw = |count: usize, simulation| {
        Array3::from_shape_vec(
            (count, 20, SIZE),
            filled(count * 20 * SIZE, |out| model.simulate(context, simulation, out)),
        )
        .unwrap()
    };
    let plain = draw(100, base);
    assert_eq!(draw(30, Simulation { first: 70, ..base }), plain.slice(s![70.., .., ..]));
    let shifted =
        draw(100, Simulation { edits: &[Edit::Shift { process: 2, by: 1.5 }], ..base }) - &plain;
    assert_close(&shifted.slice(s![9, 0, ..]).to_vec(), &[0.0, 0.0, 1.5], 1e-5);

    // With its edges cut, a clamped process moves no other.
    let cut = |value| {
        [
            Edit::Clamp { process: 0, value },
            Edit::Scale { target: 1, source: 0, factor: 0.0 },
            Edit::Scale { target: 2, source: 0, factor: 0.0 },
        ]
    };
    let edits = [cut(-1.0), cut(2.0)];
    let [low, high] = [0, 1].map(|at| draw(100, Simulation { edits: &edits[at], ..base }));
    assert!(high.index_axis(Axis(2), 0).iter().all(|&value| value == 2.0));
    assert_eq!(low.slice(s![.., .., 1..]), high.slice(s![.., .., 1..]));
    assert_ne!(draw(100, Simulation { edits: &edits[1][..1], ..base }), high);

    let wild = Simulation { edits: &[Edit::Scale { target: 0, source: 0, factor: 1e6 }], ..base };
    assert!(
        model
            .simulate(context, wild, &mut [0.0; 20 * SIZE])
            .unwrap_err()
            .to_string()
            .contains("explodes")
    );
}

#[test]
fn the_kernel_is_the_slope_of_the_intensity() {
    let (model, context) = (open("flow.onnx", Backend::Native), &Context::default());
    let ([latents, _, before, ..], kernel) =
        (everything(&model, context, 0), model.kernel(0).unwrap());
    for source in 0..SIZE {
        let mut moved = latents.clone();
        moved.iter_mut().skip(source).step_by(SIZE).for_each(|value| *value += 0.01);
        let given = Given { inputs: &TRAINED.inputs, environment: 0 };
        let after = filled(moved.len(), |out| {
            model.intensity(
                context,
                Paths::new(&moved, SIZE, &[0, 1, STEPS, TRIALS * STEPS])?,
                given,
                out,
            )
        });
        let slopes = (ndarray::aview1(&after).to_owned() - ndarray::aview1(&before))
            .into_shape_with_order((TRIALS * STEPS, SIZE))
            .unwrap();
        assert_close(
            &(slopes.mean_axis(Axis(0)).unwrap() / 0.01).to_vec(),
            &kernel.sum_axis(Axis(0)).column(source).to_vec(),
            0.06,
        );
    }
}

#[test]
fn simd_levels_and_threads_agree() {
    let model = open("flow.onnx", Backend::Native);
    let expected = everything(&model, &Context::default(), 0);
    assert!(everything(&model, &Context::new(3).unwrap(), 0) == expected);
    for level in cadlag::simd::levels() {
        let found = everything(&model, &Context::default().with_level(level), 0);
        found
            .iter()
            .zip(&expected)
            .for_each(|(found, expected)| assert_close(found, expected, 1e-3));
    }
}

#[test]
#[ignore = "needs ONNX Runtime; `cargo xtask test` runs it"]
fn the_back_ends_agree() {
    for name in ["flow.onnx", "vae.onnx"] {
        let [own, theirs] = [Backend::Native, runtime_backend()]
            .map(|backend| everything(&open(name, backend), &Context::new(2).unwrap(), 1));
        theirs.iter().zip(&own).for_each(|(found, expected)| assert_close(found, expected, 1e-3));
    }
}

#[test]
#[ignore = "needs Python with onnx and onnxruntime; `cargo xtask test` runs it"]
fn stock_onnx_runtime_runs_each_part_of_the_file_alone() {
    let script = "import json, numpy as np, onnx, onnxruntime
onnx.checker.check_model('flow.onnx', full_check=True)
run = onnxruntime.InferenceSession('flow.onnx').run
latents, = run(['latents'], {'frames': np.load('data/observations.npy')[1, :7]})
decoded, = run(['decoded'], {'given': latents})
past = np.concatenate([latents[:6].T.ravel(), np.load('inputs.npy')[1, 1:7, 0]])
intensity, = run(['intensity'], {'past': past[None]})
print(json.dumps([own[-1].tolist() for own in (latents, decoded, intensity)]))";
    let found: Vec<Vec<f32>> =
        serde_json::from_str(&TRAINED.folder.python(&["-c", script])).unwrap();
    let expected = everything(&open("flow.onnx", Backend::Native), &Context::default(), 0);
    found.iter().zip(&expected).for_each(|(found, expected)| {
        assert_close(found, &expected[(STEPS + 6) * SIZE..][..SIZE], 1e-3)
    });
}

#[test]
fn many_channels_encode_alike_in_batches_and_one_by_one_and_decode_back() {
    let (folder, context) = (Folder::new(), &Context::default());
    folder.run("simulate series --latents 7 --channels 70 --trials 1 --steps 301 --out data");
    folder
        .run("train mutate data/observations.npy --latents 7 --steps 30 --restarts 1 --out m.onnx");
    let model =
        Mutate::open(&folder.path("m.onnx"), Backend::Native, OpenOptions::default()).unwrap();
    let frames = Vec::from_iter(
        ndarray_npy::read_npy::<_, Array3<f32>>(folder.path("data/observations.npy")).unwrap(),
    );
    let latents = filled(301 * 7, |out| model.encode(context, &frames, out));
    assert_close(&filled(frames.len(), |out| model.decode(context, &latents, out)), &frames, 1e-3);
    let mut stream = Stream::new(&model, 0).unwrap();
    assert_close(
        &filled(7, |out| stream.push(&frames[300 * 70..], &[], out)),
        &latents[300 * 7..],
        1e-5,
    );
}
