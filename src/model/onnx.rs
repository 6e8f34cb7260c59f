//! The part of the ONNX protobuf schema that cadlag's files use, and their metadata.
//!
//! Decoding drops all other fields, external data among them. ONNX Runtime is handed the file as
//! encoded again from these types, so a model can never make it read another file.
#![allow(missing_docs, reason = "names and numbers are those of onnx.proto")]

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use prost::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::layers::Registry;
use crate::error::ensure;
use crate::memory::Aligned;
use crate::{Error, Result};

/// The version of cadlag's model format.
pub const FORMAT_VERSION: u32 = 1;

/// The largest model file.
pub const MAX_BYTES: u64 = 256 << 20;

pub const FLOAT: i32 = 1;
pub const INT32: i32 = 6;
pub const INT64: i32 = 7;

const KIND_KEY: &str = "cadlag.kind";
const VERSION_KEY: &str = "cadlag.format_version";
const SPEC_KEY: &str = "cadlag.spec";

#[derive(Clone, PartialEq, Message)]
pub struct Model {
    #[prost(int64, tag = "1")]
    pub ir_version: i64,
    #[prost(string, tag = "2")]
    pub producer_name: String,
    #[prost(string, tag = "3")]
    pub producer_version: String,
    #[prost(message, required, tag = "7")]
    pub graph: Graph,
    #[prost(message, repeated, tag = "8")]
    pub opset_import: Vec<OperatorSet>,
    #[prost(message, repeated, tag = "14")]
    pub metadata_props: Vec<Entry>,
}

#[derive(Clone, PartialEq, Message)]
pub struct OperatorSet {
    #[prost(int64, tag = "2")]
    pub version: i64,
}

#[derive(Clone, PartialEq, Message)]
pub struct Entry {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Graph {
    #[prost(message, repeated, tag = "1")]
    pub node: Vec<Node>,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(message, repeated, tag = "5")]
    pub initializer: Vec<Tensor>,
    #[prost(message, repeated, tag = "11")]
    pub input: Vec<ValueInfo>,
    #[prost(message, repeated, tag = "12")]
    pub output: Vec<ValueInfo>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Node {
    #[prost(string, repeated, tag = "1")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub output: Vec<String>,
    #[prost(string, tag = "4")]
    pub op_type: String,
    #[prost(message, repeated, tag = "5")]
    pub attribute: Vec<Attribute>,
}

/// An attribute that holds one integer.
#[derive(Clone, PartialEq, Message)]
pub struct Attribute {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(int64, optional, tag = "3")]
    pub i: Option<i64>,
    #[prost(int32, tag = "20")]
    pub r#type: i32,
}

#[derive(Clone, PartialEq, Message)]
pub struct Tensor {
    #[prost(int64, repeated, tag = "1")]
    pub dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub data_type: i32,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "vec", tag = "9")]
    pub raw_data: Vec<u8>,
}

#[derive(Clone, PartialEq, Message)]
pub struct ValueInfo {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, required, tag = "2")]
    pub r#type: Type,
    #[prost(string, tag = "3")]
    pub doc_string: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Type {
    #[prost(message, required, tag = "1")]
    pub tensor_type: TensorType,
}

#[derive(Clone, PartialEq, Message)]
pub struct TensorType {
    #[prost(int32, tag = "1")]
    pub elem_type: i32,
    #[prost(message, required, tag = "2")]
    pub shape: TensorShape,
}

#[derive(Clone, PartialEq, Message)]
pub struct TensorShape {
    #[prost(message, repeated, tag = "1")]
    pub dim: Vec<Dimension>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Dimension {
    #[prost(int64, optional, tag = "1")]
    pub dim_value: Option<i64>,
    #[prost(string, optional, tag = "2")]
    pub dim_param: Option<String>,
}

impl Attribute {
    pub fn integer(name: &str, value: i64) -> Self {
        const INT: i32 = 2;
        Self { name: name.into(), i: Some(value), r#type: INT }
    }
}

impl ValueInfo {
    /// `rows` is a number, or the name of a length that varies.
    pub fn matrix(name: &str, elem_type: i32, rows: &str, width: usize) -> Self {
        let dim = [rows, &width.to_string()].map(|size| match size.parse() {
            Ok(size) => Dimension { dim_value: Some(size), dim_param: None },
            Err(_) => Dimension { dim_value: None, dim_param: Some(size.into()) },
        });
        let tensor_type = TensorType { elem_type, shape: TensorShape { dim: dim.into() } };
        Self { name: name.into(), r#type: Type { tensor_type }, doc_string: String::new() }
    }
}

impl Model {
    /// A file of the given kind, in IR version 8 and operator set 17.
    pub fn new(kind: &str, spec: &impl Serialize, graph: Graph) -> Self {
        let spec = serde_json::to_string(spec).expect("a spec is plain data");
        let metadata =
            [(KIND_KEY, kind.into()), (VERSION_KEY, FORMAT_VERSION.to_string()), (SPEC_KEY, spec)];
        Self {
            ir_version: 8,
            producer_name: "cadlag".into(),
            producer_version: env!("CARGO_PKG_VERSION").into(),
            graph,
            opset_import: vec![OperatorSet { version: 17 }],
            metadata_props: metadata.map(|(key, value)| Entry { key: key.into(), value }).into(),
        }
    }

    pub fn load(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(Error::io(path))?;
        ensure!(TooLarge: bytes.len() as u64 <= MAX_BYTES,
            "{}: not a cadlag model: it is past the limit of {MAX_BYTES} bytes", path.display());
        crate::memory::ensure_fits(4.0 * bytes.len() as f64, "the model")?;
        Self::decode(&bytes[..]).map_err(|cause| {
            Error::Format(format!(
                "{}: not an ONNX model, or one that is cut off ({cause})",
                path.display()
            ))
        })
    }

    /// Writes the file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        crate::output::replace(path, |file| {
            file.write_all(&self.encode_to_vec()).map_err(Error::io(path))
        })
    }

    fn metadata(&self, key: &str) -> Result<&str> {
        let entry = self.metadata_props.iter().find(|entry| entry.key == key);
        entry.map(|entry| &*entry.value).ok_or_else(|| {
            Error::Format(format!(
                "not a cadlag model, or one that is cut off: its metadata has no {key}"
            ))
        })
    }

    /// The kind of model.
    pub fn kind(&self) -> Result<&str> {
        self.metadata(KIND_KEY)
    }

    /// The model with only what `outputs` need, and no default for any input.
    pub(super) fn part(&self, outputs: &[&str]) -> Self {
        let mut needed: HashSet<&str> = outputs.iter().copied().collect();
        for node in self.graph.node.iter().rev() {
            if node.output.iter().any(|name| needed.contains(&**name)) {
                needed.extend(node.input.iter().map(String::as_str));
            }
        }
        let mut part = self.clone();
        let Graph { node, initializer, input, output, .. } = &mut part.graph;
        node.retain(|node| node.output.iter().any(|name| needed.contains(&**name)));
        input.retain(|input| needed.contains(&*input.name));
        initializer.retain(|own| {
            needed.contains(&*own.name) && input.iter().all(|input| input.name != own.name)
        });
        output.retain(|output| outputs.contains(&&*output.name));
        part
    }

    /// The list of weights that `registry` lays out.
    pub fn weights(&self, registry: &Registry) -> Result<Aligned<f32>> {
        let mut weights = Aligned::zeros(registry.size())?;
        for (name, matrix) in registry.matrices() {
            let values = self.weight(name, [matrix.inputs, matrix.outputs])?;
            matrix.entries().zip(values).for_each(|(at, value)| weights[at] = value);
        }
        Ok(weights)
    }

    /// The settings of the model, which must be of `kind` and of a format that this version reads.
    pub fn spec<T: DeserializeOwned>(&self, kind: &str) -> Result<T> {
        let (found, version) = (self.kind()?, self.metadata(VERSION_KEY)?);
        ensure!(Format: found == kind, "a {found} model, where a {kind} model is needed");
        ensure!(Format: version.parse() == Ok(FORMAT_VERSION),
            "the model has format version {version}, and this cadlag reads {FORMAT_VERSION}: upgrade cadlag");
        serde_json::from_str(self.metadata(SPEC_KEY)?)
            .map_err(|cause| Error::Format(format!("the model's settings are damaged: {cause}")))
    }

    /// The values of the weight `name`, which must be finite and have the shape `dims`.
    pub fn weight(&self, name: &str, dims: [usize; 2]) -> Result<Vec<f32>> {
        let tensor = self.graph.initializer.iter().find(|tensor| tensor.name == name);
        let tensor =
            tensor.ok_or_else(|| Error::Format(format!("the model has no weight {name}")))?;
        let fits = tensor.dims == dims.map(|dim| dim as i64)
            && tensor.raw_data.len() == 4 * dims[0] * dims[1];
        ensure!(Format: fits && tensor.data_type == FLOAT, "the weight {name} is not a float matrix of shape {dims:?}");
        let values: Vec<f32> =
            tensor.raw_data.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        ensure!(Format: values.iter().all(|value| value.is_finite()), "the weight {name} is not finite");
        Ok(values)
    }
}
