//! The model file: one step of the sampler as an ONNX graph.

use cadlag::model::onnx::{self, FLOAT, INT64};
use cadlag::model::sigtpp::decoder::{CLOCK_LIMIT, GapDecoder, LOG_HAZARD_LIMIT, Paper, Spline};
use cadlag::model::sigtpp::spec::{BINS, END_GAP, LONGEST_GAP};
use cadlag::model::sigtpp::{KIND, Network};

use crate::graph::{GraphBuilder, Value};

pub fn model(network: &Network, weights: &[f32]) -> onnx::Model {
    let (spec, size) = (&network.spec, network.spec.hidden);
    let mut builder = GraphBuilder::new("sigtpp_step", &network.registry, weights);
    let g = &mut builder;
    let hidden =
        g.input("hidden", FLOAT, size, "The last step's next_hidden; not read at position 0.");
    let cell = g.input("cell", FLOAT, size, "The last step's next_cell; not read at position 0.");
    let clock = g.input("clock", FLOAT, 1, "The time of the last event, over the horizon.");
    let position = g.input("position", INT64, 1, "The number of events so far.");
    let noise = g.input("noise", FLOAT, 4, "Uniform variates in (0, 1): gap, mark, tie, end.");
    let [gap_noise, mark_noise, tie_noise, end_noise] =
        [0, 1, 2, 3].map(|column| g.slice(&noise, 1, column..column + 1));

    let zero = g.integer(0);
    let is_first = g.op("Equal", &[&position, &zero]);
    let [hidden, cell] = [(0, hidden), (1, cell)].map(|(row, given)| {
        let start = g.slice(g.weight(network.start), 0, row..row + 1);
        g.op("Where", &[&is_first, &start, &given])
    });

    let survival = g.affine(&gap_noise, -1.0, 1.0);
    let log_survival = g.op("Log", &[&survival]);
    let variate = g.op("Neg", &[&log_survival]);
    let (mut gap, odds) = match &network.decoder {
        GapDecoder::Spline(spline) => spline_gap(g, spline, &hidden, &clock, &variate),
        GapDecoder::Paper(paper) => paper_gap(g, paper, &hidden, &clock, &variate),
    };
    let [tie_odds, end_odds] = [0, 1].map(|column| g.slice(&odds, 1, column..column + 1));
    let flat = g.integers(&[spec.max_events]);
    let table = g.op("Reshape", &[g.weight(network.end_table), &flat]);
    let by_position = g.op("Gather", &[&table, &position]);
    let end_odds = g.op("Add", &[&end_odds, &by_position]);
    for (noise, odds, instead) in [(tie_noise, tie_odds, 0.0), (end_noise, end_odds, END_GAP)] {
        let (chance, instead) = (g.op("Sigmoid", &[&odds]), g.number(instead));
        let happens = g.op("Less", &[&noise, &chance]);
        gap = g.op("Where", &[&happens, &instead, &gap]);
    }

    let seen = g.with("Max", &gap, spec.scale.tie);
    let log = g.op("Log", &[&seen]);
    let centred = g.with("Sub", &log, spec.scale.mean);
    let z = g.with("Div", &centred, spec.scale.deviation);
    let gap_waves = g.waves(&network.gap_waves, &z);
    let mut gates = g.dense(&network.gates, &[&hidden, &gap_waves]);
    let mark = match &network.marks {
        Some(layers) => {
            let logits = g.mlp(&layers.head, &[&hidden, &gap_waves]);
            let mark = choose_mark(g, &logits, spec.classes(), &mark_noise);
            let own = g.op("GatherND", &[g.weight(layers.gates), &mark]);
            gates = g.op("Add", &[&gates, &own]);
            mark
        }
        None => g.op("Mul", &[&position, &zero]),
    };
    let (next_hidden, next_cell) = advance(g, &gates, &cell, size);

    g.output(
        &gap,
        "gap",
        FLOAT,
        1,
        "The gap to the next event, over the horizon; 2 if none comes.",
    );
    g.output(&mark, "mark", INT64, 1, "Its class: an index into the metadata's marks.");
    g.output(&next_hidden, "next_hidden", FLOAT, size, "The LSTM's output after that event.");
    g.output(&next_cell, "next_cell", FLOAT, size, "The LSTM's memory after that event.");
    onnx::Model::new(KIND, spec, builder.finish())
}

/// Each decoder gives the gap, and two columns with the log odds of a tie and of the end.
fn spline_gap(
    g: &mut GraphBuilder,
    spline: &Spline,
    hidden: &str,
    clock: &str,
    variate: &str,
) -> (Value, Value) {
    let clock_waves = g.waves(&spline.clock_waves, clock);
    let out = g.mlp(&spline.head, &[hidden, &clock_waves]);
    let logs = g.slice(&out, 1, 0..BINS);
    let logs = g.clip(&logs, -LOG_HAZARD_LIMIT, LOG_HAZARD_LIMIT);
    let hazards = g.op("Exp", &[&logs]);
    let before = g.running_sums(&hazards, true);
    let left = g.op("Sub", &[variate, &before]);
    let covered = g.op("Div", &[&left, &hazards]);
    let (covered, widths) = (g.clip(&covered, 0.0, 1.0), g.numbers(&spline.widths[..BINS]));
    let lengths = g.op("Mul", &[&covered, &widths]);
    let length = g.row_sums(&lengths);
    (g.with("Add", &length, spline.starts[0]), g.slice(&out, 1, BINS..BINS + 2))
}

fn paper_gap(
    g: &mut GraphBuilder,
    paper: &Paper,
    hidden: &str,
    clock: &str,
    variate: &str,
) -> (Value, Value) {
    let centred = g.with("Sub", clock, paper.clock_scale.0);
    let scaled = g.with("Div", &centred, paper.clock_scale.1);
    let (scaled, log_variate) = (g.with("Min", &scaled, CLOCK_LIMIT), g.op("Log", &[variate]));
    let [noise, clock, state] =
        [(&paper.noise, &*log_variate), (&paper.clock, &scaled), (&paper.state, hidden)]
            .map(|(layers, input)| g.mlp(layers, &[input]));
    let sum = g.op("Sum", &[&clock, &state, &noise]);
    let mixed = g.with("Mul", &sum, 0.5);
    let mixed = g.gelu(&mixed);
    let change = g.mlp(&paper.out, &[&mixed]);
    let z = g.with("Add", &change, paper.poisson);
    let log_mean = g.affine(&z, paper.scale.deviation, paper.scale.mean);
    let log = g.op("Add", &[&log_mean, &log_variate]);
    let gap = g.op("Exp", &[&log]);
    (g.clip(&gap, paper.scale.shortest, LONGEST_GAP), g.dense(&paper.switches, &[hidden]))
}

fn choose_mark(g: &mut GraphBuilder, logits: &str, classes: usize, noise: &str) -> Value {
    let chances = g.op("Softmax", &[logits]);
    let sums = g.running_sums(&chances, false);
    let sums = g.slice(&sums, 1, 0..classes - 1);
    let is_passed = g.op("Less", &[&sums, noise]);
    let passed = g.op_with("Cast", &[&is_passed], &[("to", FLOAT.into())]);
    let count = g.row_sums(&passed);
    g.op_with("Cast", &[&count], &[("to", INT64.into())])
}

fn advance(g: &mut GraphBuilder, gates: &str, cell: &str, size: usize) -> (Value, Value) {
    let [input, forget, candidate, output] =
        [(0, "Sigmoid"), (1, "Sigmoid"), (2, "Tanh"), (3, "Sigmoid")].map(|(gate, function)| {
            let gate = g.slice(gates, 1, gate * size..(gate + 1) * size);
            g.op(function, &[&gate])
        });
    let (kept, written) = (g.op("Mul", &[&forget, cell]), g.op("Mul", &[&input, &candidate]));
    let cell = g.op("Add", &[&kept, &written]);
    let squashed = g.op("Tanh", &[&cell]);
    (g.op("Mul", &[&output, &squashed]), cell)
}
