//! Builds ONNX graphs from the library's layers.

use cadlag::model::layers::{Dense, Matrix, Mlp, Registry, Waves};
use cadlag::model::onnx::{self, Attribute, Graph, Node, Tensor, ValueInfo};

/// The name of a value in the graph.
pub type Value = String;

pub struct GraphBuilder<'a> {
    graph: Graph,
    registry: &'a Registry,
    /// The name of the first axis of the inputs and outputs that are declared next.
    rows: String,
}

impl<'a> GraphBuilder<'a> {
    /// Starts a graph that holds every weight, without its padding.
    pub fn new(name: &str, registry: &'a Registry, weights: &[f32]) -> Self {
        let initializer = registry.matrices().iter().map(|(name, matrix)| Tensor {
            dims: vec![matrix.inputs as i64, matrix.outputs as i64],
            data_type: onnx::FLOAT,
            name: name.clone(),
            raw_data: matrix.entries().flat_map(|at| weights[at].to_le_bytes()).collect(),
        });
        Self {
            graph: Graph {
                name: name.into(),
                initializer: initializer.collect(),
                ..Graph::default()
            },
            registry,
            rows: "batch".into(),
        }
    }

    pub fn finish(self) -> Graph {
        self.graph
    }

    /// Declares an input of shape `[batch, width]`.
    pub fn input(&mut self, name: &str, elem_type: i32, width: usize, doc: &str) -> Value {
        self.graph.input.push(info(name, elem_type, &self.rows, width, doc));
        name.into()
    }

    /// Starts a part of the graph, with its own number of rows: none, unless the input is given.
    pub fn optional_input(&mut self, name: &str, width: usize, doc: &str) -> Value {
        self.rows = format!("{name}_rows");
        let dims = vec![0, width as i64];
        self.graph.initializer.push(Tensor {
            dims,
            data_type: onnx::FLOAT,
            name: name.into(),
            raw_data: Vec::new(),
        });
        self.input(name, onnx::FLOAT, width, doc)
    }

    /// Declares an input that is `matrix` unless it is given.
    pub fn weight_input(&mut self, name: &str, matrix: Matrix, doc: &str) -> Value {
        self.graph
            .initializer
            .push(Tensor { name: name.into(), ..self.graph.initializer[matrix.id].clone() });
        self.graph.input.push(info(
            name,
            onnx::FLOAT,
            &matrix.inputs.to_string(),
            matrix.outputs,
            doc,
        ));
        name.into()
    }

    pub fn output(&mut self, value: &str, name: &str, elem_type: i32, width: usize, doc: &str) {
        self.op("Identity", &[value]);
        self.graph.node.last_mut().expect("just added").output = vec![name.into()];
        self.graph.output.push(info(name, elem_type, &self.rows, width, doc));
    }

    pub fn op(&mut self, op_type: &str, inputs: &[&str]) -> Value {
        self.op_with(op_type, inputs, &[])
    }

    pub fn op_with(&mut self, op_type: &str, inputs: &[&str], attributes: &[(&str, i64)]) -> Value {
        let output = format!("{}_{}", op_type.to_lowercase(), self.graph.node.len());
        let attribute = attributes.iter().map(|&(name, value)| Attribute::integer(name, value));
        self.graph.node.push(Node {
            input: inputs.iter().map(|&input| input.into()).collect(),
            output: vec![output.clone()],
            op_type: op_type.into(),
            attribute: attribute.collect(),
        });
        output
    }

    fn constant(&mut self, data_type: i32, dims: Vec<i64>, raw_data: Vec<u8>) -> Value {
        let name = format!("constant_{}", self.graph.initializer.len());
        self.graph.initializer.push(Tensor { dims, data_type, name: name.clone(), raw_data });
        name
    }

    pub fn number(&mut self, value: f32) -> Value {
        self.constant(onnx::FLOAT, vec![], value.to_le_bytes().into())
    }

    pub fn numbers(&mut self, values: &[f32]) -> Value {
        self.constant(
            onnx::FLOAT,
            vec![values.len() as i64],
            values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        )
    }

    pub fn column(&mut self, values: &[f32]) -> Value {
        let name = self.numbers(values);
        self.graph.initializer.last_mut().expect("just added").dims.push(1);
        name
    }

    pub fn integer(&mut self, value: usize) -> Value {
        self.constant(onnx::INT64, vec![], (value as i64).to_le_bytes().into())
    }

    pub fn integers(&mut self, values: &[usize]) -> Value {
        let bytes = values.iter().flat_map(|&value| (value as i64).to_le_bytes());
        self.constant(onnx::INT64, vec![values.len() as i64], bytes.collect())
    }

    /// An operator of a value and a number.
    pub fn with(&mut self, op_type: &str, value: &str, number: f32) -> Value {
        let number = self.number(number);
        self.op(op_type, &[value, &number])
    }

    /// `value × scale + shift`.
    pub fn affine(&mut self, value: &str, scale: f32, shift: f32) -> Value {
        let scaled = self.with("Mul", value, scale);
        self.with("Add", &scaled, shift)
    }

    pub fn clip(&mut self, value: &str, low: f32, high: f32) -> Value {
        let (low, high) = (self.number(low), self.number(high));
        self.op("Clip", &[value, &low, &high])
    }

    /// The entries `span` along `axis`.
    pub fn slice(&mut self, value: &str, axis: usize, span: std::ops::Range<usize>) -> Value {
        let [start, end, axis] = [span.start, span.end, axis].map(|index| self.integers(&[index]));
        self.op("Slice", &[value, &start, &end, &axis])
    }

    /// The sum of each row, as a column.
    pub fn row_sums(&mut self, value: &str) -> Value {
        let axis = self.integers(&[1]);
        self.op("ReduceSum", &[value, &axis])
    }

    /// Along each row, the sum of the entries before each one, or up to and with it.
    pub fn running_sums(&mut self, value: &str, exclusive: bool) -> Value {
        let axis = self.integer(1);
        self.op_with("CumSum", &[value, &axis], &[("exclusive", exclusive.into())])
    }

    pub fn weight(&self, matrix: Matrix) -> &'a str {
        &self.registry.matrices()[matrix.id].0
    }

    /// `inputs` holds the input, and the side input if the layer has one.
    pub fn dense(&mut self, layer: &Dense, inputs: &[&str]) -> Value {
        let mut sum: Value = self.weight(layer.bias).into();
        for (matrix, input) in [layer.weight].into_iter().chain(layer.side).zip(inputs) {
            sum = self.op("Gemm", &[input, self.weight(matrix), &sum]);
        }
        sum
    }

    pub fn gelu(&mut self, value: &str) -> Value {
        let scaled = self.with("Div", value, std::f32::consts::SQRT_2);
        let erf = self.op("Erf", &[&scaled]);
        let doubled = self.with("Add", &erf, 1.0);
        let product = self.op("Mul", &[value, &doubled]);
        self.with("Mul", &product, 0.5)
    }

    pub fn mlp(&mut self, layers: &Mlp, inputs: &[&str]) -> Value {
        let hidden = self.dense(&layers.first, inputs);
        let hidden = self.gelu(&hidden);
        self.dense(&layers.second, &[&hidden])
    }

    pub fn waves(&mut self, waves: &Waves, input: &str) -> Value {
        let turns = self.dense(&waves.0, &[input]);
        let angle = self.with("Mul", &turns, std::f32::consts::TAU);
        self.op("Sin", &[&angle])
    }
}

fn info(name: &str, elem_type: i32, rows: &str, width: usize, doc: &str) -> ValueInfo {
    ValueInfo { doc_string: doc.into(), ..ValueInfo::matrix(name, elem_type, rows, width) }
}
