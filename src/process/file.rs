//! The process file: one JSON object, which a fit writes and a person can type.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Baseline, Fit, Kernel, Link, Parameters, Process, Shape, Spec, ensure_dimension};
use crate::error::ensure;
use crate::{Error, Result, output};

const FORMAT_VERSION: u32 = 1;

/// A number, or lists within lists of them.
#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged, expecting = "a parameter must be a number or nested lists of numbers")]
enum Nested {
    Number(f64),
    List(Vec<Nested>),
}

impl Nested {
    fn new(values: &[f64], shape: &[usize]) -> Self {
        match shape {
            [] => Self::Number(values[0]),
            [_, inner @ ..] => Self::List(
                values.chunks(inner.iter().product()).map(|part| Self::new(part, inner)).collect(),
            ),
        }
    }

    /// Matrices, one for each kernel. A single one stands without the outer list.
    fn matrices(values: &[f64], dimension: usize) -> Self {
        let shape = [values.len() / dimension / dimension, dimension, dimension];
        Self::new(values, &shape[usize::from(shape[0] == 1)..])
    }

    /// The lengths of the first lists, from the outside in.
    fn shape(&self) -> Vec<usize> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::List(items) => [items.len()]
                .into_iter()
                .chain(items.first().map_or(Vec::new(), Self::shape))
                .collect(),
        }
    }

    /// A number stands for a whole list of itself.
    fn flatten(&self, name: &str, shape: &[usize]) -> Result<Vec<f64>> {
        match (self, shape) {
            (Self::Number(value), _) => Ok(vec![*value; shape.iter().product()]),
            (Self::List(items), [len, inner @ ..]) if items.len() == *len => Ok(items
                .iter()
                .map(|item| item.flatten(name, inner))
                .collect::<Result<Vec<_>>>()?
                .concat()),
            (Self::List(items), _) => {
                let wanted =
                    shape.first().map_or("a number".into(), |len| format!("a list of {len}"));
                Err(Error::Format(format!(
                    "{name} has a list of {} where {wanted} belongs",
                    items.len()
                )))
            }
        }
    }
}

/// A kernel that is not exponential.
#[derive(Deserialize, Serialize)]
#[serde(tag = "shape", rename_all = "snake_case", deny_unknown_fields)]
enum OtherKernel {
    PowerLaw { branching: Nested, scale: Nested, exponent: Nested },
    Rectangular { branching: Nested, delay: Nested, width: Nested },
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with the key baseline")]
struct File {
    format_version: Option<u32>,
    baseline: Nested,
    knots: Option<Vec<f64>>,
    interpolate: Option<bool>,
    branching: Option<Nested>,
    decay: Option<Nested>,
    kernels: Option<Vec<OtherKernel>>,
    link: Option<Link>,
    gamma_shape: Option<f64>,
    marks: Option<Vec<i32>>,
    labels: Option<Vec<String>>,
    unit: Option<String>,
    // What a fit says about itself.
    log_likelihood: Option<Value>,
    spectral_radius: Option<Value>,
    converged: Option<Value>,
    decay_at_limit: Option<Value>,
    standard_errors: Option<Value>,
    goodness: Option<Value>,
    held_out: Option<Value>,
    table_unit: Option<Value>,
}

impl File {
    fn into_spec(self) -> Result<Spec> {
        let dimension =
            self.baseline.shape().get(usize::from(self.knots.is_some())).copied().unwrap_or(1);
        ensure_dimension(dimension)?;
        let shape = Vec::from_iter(self.knots.iter().map(Vec::len).chain([dimension]));
        let baseline = Baseline {
            rates: self.baseline.flatten("baseline", &shape)?,
            knots: self.knots.unwrap_or(vec![0.0]),
            is_linear: self.interpolate.unwrap_or(false),
        };
        let square = |values: &Nested, name: &str| values.flatten(name, &[dimension; 2]);
        let mut kernels = match (self.branching, self.decay) {
            (None, None) => Vec::new(),
            (Some(Nested::List(terms)), Some(decay))
                if terms.first().is_some_and(|first| first.shape().len() == 2) =>
            {
                let decay = decay.flatten("decay", &[terms.len(), dimension, dimension])?;
                let term = |(branching, decay)| {
                    Ok(Kernel::exponential(&square(branching, "branching")?, decay))
                };
                terms
                    .iter()
                    .zip(decay.chunks(dimension * dimension))
                    .map(term)
                    .collect::<Result<_>>()?
            }
            (Some(branching), Some(decay)) => vec![Kernel::exponential(
                &square(&branching, "branching")?,
                &square(&decay, "decay")?,
            )],
            _ => return Err(Error::Format("branching and decay must be given together".into())),
        };
        for kernel in self.kernels.iter().flatten() {
            let (branching, shape) = match kernel {
                OtherKernel::PowerLaw { branching, scale, exponent } => (
                    branching,
                    Shape::PowerLaw {
                        scale: square(scale, "scale")?,
                        exponent: square(exponent, "exponent")?,
                    },
                ),
                OtherKernel::Rectangular { branching, delay, width } => (
                    branching,
                    Shape::Rectangular {
                        delay: square(delay, "delay")?,
                        width: square(width, "width")?,
                    },
                ),
            };
            kernels.push(Kernel { branching: square(branching, "branching")?, shape });
        }
        let Self { gamma_shape, marks, labels, unit, .. } = self;
        Ok(Spec {
            baseline,
            kernels,
            link: self.link.unwrap_or_default(),
            gamma_shape,
            marks,
            labels,
            unit,
        })
    }
}

impl Parameters {
    /// As the process file nests them. What is not finite becomes `null`.
    pub fn to_json(&self) -> Value {
        let matrices = |values: &[f64]| {
            (!values.is_empty()).then(|| Nested::matrices(values, self.baseline.len()))
        };
        json!({ "baseline": self.baseline, "branching": matrices(&self.branching), "decay": matrices(&self.decay) })
    }
}

impl Process {
    /// Reads the text of a process file. An explosive fit is read, though it cannot be simulated.
    pub fn from_json(text: &str) -> Result<Self> {
        let foreign =
            |cause: serde_json::Error| Error::Format(format!("not a process file: {cause}"));
        crate::memory::ensure_fits(
            2.0 * size_of::<Value>() as f64 * text.matches(',').count() as f64,
            "the process",
        )?;
        let value: Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(foreign)?;
        let version = value["format_version"].as_u64().unwrap_or(FORMAT_VERSION.into());
        ensure!(Format: version == u64::from(FORMAT_VERSION), "the file has format version {version}, and this cadlag reads {FORMAT_VERSION}");
        Self::stable_or_not(File::deserialize(value).map_err(foreign)?.into_spec()?)
    }

    /// Reads a process file.
    pub fn load(path: &Path) -> Result<Self> {
        let mut file = std::io::BufReader::new(std::fs::File::open(path).map_err(Error::io(path))?);
        Self::from_json(&crate::input::text_until(0, &mut file, path)?)
            .map_err(|error| error.within(path.display()))
    }

    /// The content of its process file.
    pub fn to_json(&self) -> Value {
        let (spec, dimension) = (&self.spec, self.dimension());
        let square = |values: &[f64]| Nested::matrices(values, dimension);
        let other = |Kernel { branching, shape }: &Kernel| match shape {
            Shape::Exponential { .. } => None,
            Shape::PowerLaw { scale, exponent } => Some(OtherKernel::PowerLaw {
                branching: square(branching),
                scale: square(scale),
                exponent: square(exponent),
            }),
            Shape::Rectangular { delay, width } => Some(OtherKernel::Rectangular {
                branching: square(branching),
                delay: square(delay),
                width: square(width),
            }),
        };
        let others = Vec::from_iter(spec.kernels.iter().filter_map(other));
        let mut file =
            Parameters { baseline: spec.baseline.row(0).to_vec(), ..self.parameters() }.to_json();
        if !spec.baseline.is_constant() {
            file["baseline"] =
                json!(Nested::new(&spec.baseline.rates, &[spec.baseline.knots.len(), dimension]));
            (file["knots"], file["interpolate"]) =
                (json!(spec.baseline.knots), json!(spec.baseline.is_linear));
        }
        file["kernels"] = json!((!others.is_empty()).then_some(others));
        file["link"] = json!((spec.link != Link::Linear).then_some(spec.link));
        (file["gamma_shape"], file["marks"]) = (json!(spec.gamma_shape), json!(spec.marks));
        (file["labels"], file["unit"], file["format_version"]) =
            (json!(spec.labels), json!(spec.unit), json!(FORMAT_VERSION));
        file.as_object_mut().expect("an object").retain(|_, value| !value.is_null());
        file
    }

    /// Writes a process file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        output::replace(path, |file| writeln!(file, "{}", self.to_json()).map_err(Error::io(path)))
    }
}

impl Fit {
    /// The process file, with what the fit says about itself.
    pub fn to_json(&self) -> Value {
        let mut file = self.process.to_json();
        (file["log_likelihood"], file["spectral_radius"]) =
            (json!(self.log_likelihood), json!(self.spectral_radius));
        (file["converged"], file["decay_at_limit"]) =
            (json!(self.converged), json!(self.decay_at_limit));
        file["standard_errors"] = self.standard_errors.to_json();
        file
    }
}
