//! The model file's graph. It has three parts, and the inputs of each are empty unless given.

use cadlag::model::mutate::prior::{KNOTS, PARTS, STEEPNESS};
use cadlag::model::mutate::stack::Stack;
use cadlag::model::mutate::{KIND, Network};
use cadlag::model::onnx::{self, FLOAT};

use crate::graph::{GraphBuilder, Value};

pub fn model(network: &Network, weights: &[f32]) -> onnx::Model {
    let mut builder = GraphBuilder::new("mutate", &network.registry, weights);
    encode(&mut builder, network);
    decode(&mut builder, network);
    respond(&mut builder, network);
    onnx::Model::new(KIND, &network.spec, builder.finish())
}

/// The output and, for a flow, the product of the slopes of each feature's bends.
fn stack(
    g: &mut GraphBuilder,
    stack: &Stack,
    mut value: Value,
    is_flow: bool,
) -> (Value, Option<Value>) {
    let mut slopes: Option<Value> = None;
    for layer in &stack.layers {
        value = g.dense(&layer.dense, &[&value]);
        let Some(bend) = layer.bend else { break };
        let [lean, softness, drop] = [0, 1, 2].map(|row| g.slice(g.weight(bend), 0, row..row + 1));
        let square = g.op("Mul", &[&value, &value]);
        let square = g.op("Add", &[&square, &softness]);
        let root = g.op("Sqrt", &[&square]);
        if is_flow {
            let tilt = g.op("Div", &[&value, &root]);
            let tilt = g.op("Mul", &[&tilt, &lean]);
            let slope = g.with("Add", &tilt, 1.0);
            slopes = Some(slopes.map_or(slope.clone(), |before| g.op("Mul", &[&before, &slope])));
        }
        let (leant, dropped) = (g.op("Mul", &[&root, &lean]), g.op("Sub", &[&value, &drop]));
        value = g.op("Add", &[&dropped, &leant]);
    }
    (value, slopes)
}

fn encode(g: &mut GraphBuilder, network: &Network) {
    let spec = &network.spec;
    let frames = g.optional_input("frames", spec.channels, "Frames to encode.");
    let centred = g.op("Sub", &[&frames, g.weight(network.mean)]);
    let components = g.op_with("Gemm", &[&centred, g.weight(network.projection)], &[("transB", 1)]);
    let (latents, slopes) = stack(g, &network.encoder, components, spec.log_volume.is_some());
    let logs = match slopes {
        Some(slopes) => g.op("Log", &[&slopes]),
        None => g.with("Mul", &latents, 0.0),
    };
    let ones = g.column(&vec![1.0; spec.latents]);
    let sum = g.op("MatMul", &[&logs, &ones]);
    let log_jacobian = g.with("Add", &sum, spec.log_volume.unwrap_or(0.0));
    g.output(&latents, "latents", FLOAT, spec.latents, "The latents of the frames.");
    g.output(
        &log_jacobian,
        "log_jacobian",
        FLOAT,
        1,
        "The encoder's log-Jacobian; 0 unless it is a flow.",
    );
}

fn decode(g: &mut GraphBuilder, network: &Network) {
    let given = g.optional_input("given", network.spec.latents, "Latents to decode.");
    let (components, _) = stack(g, &network.decoder, given, false);
    let frames = g.op("Gemm", &[&components, g.weight(network.expansion), g.weight(network.mean)]);
    g.output(&frames, "decoded", FLOAT, network.spec.channels, "The frames of the given latents.");
}

fn respond(g: &mut GraphBuilder, network: &Network) {
    let (prior, size) = (network.priors[0], network.spec.latents);
    let past = g.optional_input(
        "past",
        prior.taps.inputs,
        "Each source's last values, oldest first; an input's end at the present.",
    );
    let taps = g.weight_input("taps", prior.taps, "The taps; those of environment 0 unless given.");
    let laws = g.weight_input("laws", prior.laws, "The laws; those of environment 0 unless given.");
    let rows = Vec::from_iter((0..prior.laws.inputs).map(|row| g.slice(&laws, 0, row..row + 1)));
    let (links, mixture) = rows[2..].split_at(2 * (KNOTS.len() + 1));
    let add_product = |g: &mut GraphBuilder, sum: &str, left: &str, right: &str| {
        let product = g.op("Mul", &[left, right]);
        g.op("Add", &[sum, &product])
    };
    let filtered = g.op("MatMul", &[&past, &taps]);
    let drive = g.op("Add", &[&filtered, &rows[0]]);
    let (mut location, mut log_scale) =
        (add_product(g, &links[0], &drive, &rows[1]), links[KNOTS.len() + 1].clone());
    for (at, knot) in KNOTS.into_iter().enumerate() {
        let steep = g.affine(&drive, STEEPNESS, -STEEPNESS * knot);
        let feature = g.op("Tanh", &[&steep]);
        location = add_product(g, &location, &feature, &links[1 + at]);
        log_scale = add_product(g, &log_scale, &feature, &links[KNOTS.len() + 2 + at]);
    }
    let mut centre = g.number(0.0);
    for part in 0..PARTS {
        centre = add_product(g, &centre, &mixture[part], &mixture[PARTS + part]);
    }
    let scale = g.op("Exp", &[&log_scale]);
    let intensity = add_product(g, &location, &scale, &centre);
    g.output(&location, "location", FLOAT, size, "The location of the next latents.");
    g.output(&log_scale, "log_scale", FLOAT, size, "The log of their scale.");
    g.output(&intensity, "intensity", FLOAT, size, "Their mean.");
}
