//! Damaged files are refused, or else work. `CADLAG_FUZZ_ROUNDS` makes a run longer.

use std::ops::Range;
use std::path::{Path, PathBuf};

use cadlag::events::Paths;
use cadlag::model::mutate::{self, Given, Mutate, Simulation};
use cadlag::model::sigtpp::{self, Clock, Scenarios, SigTpp};
use cadlag::model::{Backend, OpenOptions, onnx};
use cadlag::process::Process;
use cadlag::random::{self, Stream};
use cadlag::{Context, Events, Result};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

fn original(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1").join(name)
}

fn rounds() -> Range<u64> {
    0..std::env::var("CADLAG_FUZZ_ROUNDS").map_or(1500, |text| text.parse().unwrap())
}

/// Runs `attempt` on each round's stream. Some files must be refused, and some must get through.
fn fuzz(attempt: impl Fn(&mut Stream) -> Result<()>) {
    let mut outcomes = [0, 0];
    for round in rounds() {
        let attempt = std::panic::AssertUnwindSafe(|| attempt(&mut random::stream(0, round)));
        let outcome =
            std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("in round {round}"));
        outcomes[usize::from(outcome.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > rounds().end / 50), "{outcomes:?}");
}

fn damage_bytes(stream: &mut Stream, bytes: &mut Vec<u8>) {
    let at = stream.random_range(0..bytes.len());
    let end = bytes.len().min(at + stream.random_range(1..9));
    match stream.random_range(0..5) {
        0 => bytes[at] ^= 1 << stream.random_range(0..8),
        1 => bytes[at..end].fill(*[0, 0x7f, 0xff].choose(stream).unwrap()),
        2 => drop(bytes.drain(at..end)),
        3 => drop(bytes.splice(at..at, Vec::from(&bytes[at..end]))),
        _ => bytes.truncate(at),
    }
}

/// Changes one part, so that the rest still parses.
fn damage_json(stream: &mut Stream, value: &mut Value) {
    let odd = [
        json!(0),
        json!(-1),
        json!(1),
        json!(2),
        json!(17),
        json!(4097),
        json!(1u64 << 31),
        json!(u64::MAX),
        json!(1e-300),
        json!(1e-30),
        json!(1e30),
        json!(1e300),
        json!(null),
        json!([]),
        json!({}),
        json!("\0"),
        json!(true),
    ];
    let goes_in = stream.random_bool(0.9);
    match value {
        Value::Object(parts) if goes_in && !parts.is_empty() => {
            let at = stream.random_range(0..parts.len());
            damage_json(stream, parts.values_mut().nth(at).unwrap());
        }
        Value::Array(parts) if goes_in && !parts.is_empty() => {
            let at = stream.random_range(0..parts.len());
            match stream.random_range(0..6) {
                0 => drop(parts.remove(at)),
                1 => parts.push(parts[at].clone()),
                _ => damage_json(stream, &mut parts[at]),
            }
        }
        _ => *value = odd.choose(stream).unwrap().clone(),
    }
}

fn damaged_text(stream: &mut Stream, text: &str) -> Vec<u8> {
    let mut value: Value = serde_json::from_str(text).unwrap();
    (0..stream.random_range(1..3)).for_each(|_| damage_json(stream, &mut value));
    let mut bytes = value.to_string().into_bytes();
    if stream.random_bool(0.2) {
        damage_bytes(stream, &mut bytes);
    }
    bytes
}

fn damaged_model(stream: &mut Stream, name: &str) -> Result<onnx::Model> {
    if stream.random_bool(0.3) {
        let (mut bytes, file) =
            (std::fs::read(original(name)).unwrap(), tempfile::NamedTempFile::new().unwrap());
        damage_bytes(stream, &mut bytes);
        std::fs::write(&file, bytes).unwrap();
        return onnx::Model::load(file.path());
    }
    let mut model = onnx::Model::load(&original(name)).unwrap();
    if stream.random_bool(0.2) {
        let at = stream.random_range(0..model.graph.initializer.len());
        let odd = [0.0, f32::MAX, f32::MIN, 1e20, f32::NAN].choose(stream).unwrap().to_le_bytes();
        model.graph.initializer[at].raw_data.as_chunks_mut().0.fill(odd);
    } else {
        let spec = &mut model.metadata_props.last_mut().unwrap().value;
        *spec = String::from_utf8_lossy(&damaged_text(stream, spec)).into();
    }
    Ok(model)
}

#[test]
fn sigtpp_models() {
    let context = &Context::default();
    fuzz(|stream| {
        let model = SigTpp::from_file(
            &damaged_model(stream, "sigtpp.onnx")?,
            Backend::Native,
            OpenOptions::default(),
        )?;
        let (histories, span) = (&model.sample(context, 0, 0, 2)?, model.spec().horizon / 2.0);
        Events::from_sequences(histories.iter()).expect("valid sequences");
        model.forecast(context, histories, 2, 0, 0)?;
        let scenarios =
            Scenarios { histories, span, clock: Clock::Rolling, seed: 0, first: 0, count: 2 };
        model.scenario_counts(context, scenarios, &[0.5])?;
        let mut live = sigtpp::Stream::new(&model, Clock::Rolling, 0)?;
        live.observe(span, model.spec().mark(0))?;
        live.draw();
        live.quantile(0.5).map(drop)
    });
}

#[test]
fn mutate_models() {
    let context = &Context::default();
    fuzz(|stream| {
        let model = Mutate::from_file(
            &damaged_model(stream, "mutate.onnx")?,
            Backend::Native,
            OpenOptions::default(),
        )?;
        let spec = model.spec();
        let (mut frames, mut latents) = (vec![0.5; 3 * spec.channels], vec![0.0; 3 * spec.latents]);
        let given = Given { inputs: &vec![0.0; 3 * spec.inputs], environment: 0 };
        model.kernel(0)?;
        model.score(
            context,
            Paths::new(&frames, spec.channels, &[0, 3])?,
            given,
            &mut [0.0; 3],
            &mut latents,
        )?;
        let simulation =
            Simulation { history: &[], given, edits: &[], steps: 3, seed: 0, first: 0 };
        model.simulate(context, simulation, &mut latents)?;
        model.decode(context, &latents, &mut frames)?;
        mutate::Stream::new(&model, 0)?
            .intensity(&given.inputs[..spec.inputs], &mut latents[..spec.latents])
    });
}

#[test]
fn process_files() {
    let context = &Context::default();
    let texts = [
        std::fs::read_to_string(original("fit.json")).unwrap(),
        json!({"baseline": [[1, 2], [0, 1]], "knots": [0, 1], "interpolate": true, "link": {"softplus": 1}, "kernels": [
            {"shape": "power_law", "branching": 0.1, "scale": 1, "exponent": 2},
            {"shape": "rectangular", "branching": [[-0.1, 0], [0.2, 0]], "delay": 0.1, "width": 1}]})
        .to_string(),
        json!({"baseline": [1, 2], "gamma_shape": 2, "marks": [3, 9], "unit": "s"}).to_string(),
    ];
    fuzz(|stream| {
        let text = texts.choose(stream).unwrap();
        let process = Process::from_json(&String::from_utf8_lossy(&damaged_text(stream, text)))?;
        assert_eq!(Process::from_json(&process.to_json().to_string()).unwrap(), process);
        // Any rate is valid, so the horizon keeps the work small.
        let fastest =
            process.spec().baseline.rates.iter().fold(1.0, |top, rate| rate.abs().max(top));
        let is_tame =
            !matches!(process.spec().link, cadlag::process::Link::Softplus(scale) if scale > 1e3);
        let events =
            process.simulate(context, if is_tame { 2.0 / fastest } else { 1e-300 }, 0, 0, 2)?;
        Events::from_sequences(events.iter()).expect("valid sequences");
        process.log_likelihood(context, &events).map(|value| assert!(!value.is_nan()))
    });
}

#[test]
fn event_files() {
    let text = std::fs::read_to_string(original("events.jsonl")).unwrap();
    fuzz(|stream| {
        let mut lines = Vec::from_iter(text.lines().map(Vec::from));
        let at = stream.random_range(0..lines.len());
        lines[at] = damaged_text(stream, str::from_utf8(&lines[at]).unwrap());
        let (events, file) = (
            Events::read(&lines.join(&b'\n')[..], Path::new("f"))?,
            tempfile::NamedTempFile::new().unwrap(),
        );
        events.save(file.path())?;
        assert!(Events::load(file.path()).unwrap().iter().eq(events.iter()));
        Ok(())
    });
}

#[test]
fn a_model_cannot_name_another_file() {
    // `onnx.proto` appends repeated fields, so this adds to the graph a weight with `external_data`.
    let (mut bytes, name) = (std::fs::read(original("sigtpp.onnx")).unwrap(), b"elsewhere.bin");
    let field = |key: u8, body: &[u8]| [&[key, body.len() as u8], body].concat();
    let location = [field(0x0a, b"location"), field(0x12, name)].concat();
    bytes.extend(field(
        0x3a,
        &field(0x2a, &[field(0x42, b"w"), field(0x6a, &location), vec![0x70, 1]].concat()),
    ));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let model = onnx::Model::load(file.path()).unwrap();
    assert_eq!(model.graph.initializer.last().unwrap().name, "w");
    // These are the bytes that ONNX Runtime is given.
    model.save(file.path()).unwrap();
    assert!(!std::fs::read(&file).unwrap().windows(name.len()).any(|own| own == name));
}
