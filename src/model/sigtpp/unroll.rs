//! Several steps of the file's graph as one graph, whose state can stay on a device.

use std::collections::HashSet;

use super::Spec;
use crate::model::onnx::{Attribute, FLOAT, Graph, INT32, INT64, Model, Node, Tensor, ValueInfo};

/// The uniform variates of each step, as `[row, step]`.
pub(super) const NOISES: [&str; 4] = ["gap_noise", "mark_noise", "tie_noise", "end_noise"];

/// Row `i` goes on from row `pick[i]` of `kept` and `fresh` together. Each holds `[hidden, cell]`.
pub(super) fn unroll(file: &Model, spec: &Spec, steps: usize) -> Model {
    let (step, size) = (&file.graph, spec.hidden);
    let mut graph = Graph {
        name: "sigtpp_steps".into(),
        initializer: step.initializer.clone(),
        ..Graph::default()
    };
    let info = ValueInfo::matrix;
    graph.input = vec![
        info("kept", FLOAT, "kept_rows", 2 * size),
        info("fresh", FLOAT, "fresh_rows", 2 * size),
        info("pick", INT64, "batch", 1),
        info("0/clock", FLOAT, "batch", 1),
        info("position", INT64, "batch", 1),
    ];
    graph.input.extend(NOISES.map(|name| info(name, FLOAT, "batch", steps)));
    graph.output = vec![
        info("gaps", FLOAT, "batch", steps),
        info("marks", INT32, "batch", steps),
        info("state", FLOAT, "batch", 2 * size),
    ];

    let number = |value: usize| format!("number/{value}");
    let numbers: HashSet<usize> =
        (0..=steps).chain([size, 2 * size, spec.max_events - 1]).collect();
    graph.initializer.extend(numbers.into_iter().map(|value| Tensor {
        dims: vec![1],
        data_type: INT64,
        name: number(value),
        raw_data: (value as i64).to_le_bytes().into(),
    }));
    let node = |op_type: &str, input: &[&str], output: &str, attribute: Option<(&str, i64)>| Node {
        input: input.iter().map(|&name| name.into()).collect(),
        output: vec![output.into()],
        op_type: op_type.into(),
        attribute: attribute
            .map(|(name, value)| Attribute::integer(name, value))
            .into_iter()
            .collect(),
    };
    let columns = |from: &str, span: [usize; 2], to: &str| {
        node("Slice", &[from, &number(span[0]), &number(span[1]), &number(1)], to, None)
    };
    let side_by_side = |parts: Vec<String>, to: &str| {
        node("Concat", &Vec::from_iter(parts.iter().map(String::as_str)), to, Some(("axis", 1)))
    };
    graph.node = vec![
        node("Concat", &["kept", "fresh"], "known", Some(("axis", 0))),
        node("GatherND", &["known", "pick"], "picked", None),
        columns("picked", [0, size], "0/hidden"),
        columns("picked", [size, 2 * size], "0/cell"),
    ];
    let shared: HashSet<&String> = step.initializer.iter().map(|weight| &weight.name).collect();
    for at in 0..steps {
        let (own, next) =
            (|name: &str| format!("{at}/{name}"), |name: &str| format!("{}/{name}", at + 1));
        graph.node.extend(NOISES.map(|name| columns(name, [at, at + 1], &own(name))));
        graph.node.extend([
            side_by_side(NOISES.map(own).into(), &own("noise")),
            node("Add", &["position", &number(at)], &own("count"), None),
            node("Min", &[&own("count"), &number(spec.max_events - 1)], &own("position"), None),
        ]);
        let rename = |name: &String| match name.strip_prefix("next_") {
            _ if shared.contains(name) => name.clone(),
            Some(state) => next(state),
            None => own(name),
        };
        let renamed = |own: &Node| Node {
            input: own.input.iter().map(rename).collect(),
            output: own.output.iter().map(rename).collect(),
            ..own.clone()
        };
        graph.node.extend(step.node.iter().map(renamed));
        graph.node.extend(
            (at + 1 < steps)
                .then(|| node("Add", &[&own("clock"), &own("gap")], &next("clock"), None)),
        );
    }
    let each = |name: &str| Vec::from_iter((0..steps).map(|at| format!("{at}/{name}")));
    graph.node.extend([
        side_by_side(each("gap"), "gaps"),
        side_by_side(each("mark"), "classes"),
        node("Cast", &["classes"], "marks", Some(("to", INT32.into()))),
        side_by_side(vec![format!("{steps}/hidden"), format!("{steps}/cell")], "state"),
    ]);
    Model { graph, ..file.clone() }
}
