//! ONNX Runtime, loaded on first use.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use ort::environment::Environment;
use ort::logging::LogLevel;
use ort::session::{Session, SessionOutputs};
use ort::value::{PrimitiveTensorElementType, TensorRef};
use prost::Message;

use super::{Backend, OpenOptions, onnx};
use crate::error::ensure;
use crate::{Error, Result};

/// The environment variable that names the ONNX Runtime library.
pub const RUNTIME_VARIABLE: &str = "CADLAG_ONNXRUNTIME";

/// The most rows in a call.
const CPU_ROWS: usize = 512;
const CUDA_ROWS: usize = 1 << 18;

/// The device memory that a call may use if the host sets no limit.
const CUDA_BYTES: usize = 1 << 30;

/// ONNX Runtime allows one environment for the life of a process.
static ENVIRONMENT: Mutex<Option<Environment>> = Mutex::new(None);

pub(super) fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Backend(format!("ONNX Runtime failed: {cause}"))
}

/// Copies the output `name`, which must fill `home`.
pub(super) fn copy_output<T: PrimitiveTensorElementType + Copy>(
    outputs: &SessionOutputs,
    name: &str,
    home: &mut [T],
) -> Result<()> {
    let tensor = outputs
        .get(name)
        .map(|value| value.try_extract_tensor::<T>())
        .transpose()
        .map_err(failed)?;
    let values = tensor.map_or(&[][..], |(_, values)| values);
    ensure!(Format: values.len() == home.len(), "the model is damaged: its graph has no output {name} of the right size");
    home.copy_from_slice(values);
    Ok(())
}

fn environment() -> Result<Environment> {
    let mut slot = ENVIRONMENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(environment) = &*slot {
        return Ok(environment.clone());
    }
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    let named = std::env::var_os(RUNTIME_VARIABLE).filter(|name| !name.is_empty());
    let library =
        named.map_or_else(|| format!("{DLL_PREFIX}onnxruntime{DLL_SUFFIX}").into(), PathBuf::from);
    let builder = ort::init_from(&library).map_err(|cause| {
        Error::Backend(format!(
            "ONNX Runtime is not available ({cause}). Set {RUNTIME_VARIABLE} to its library, which \
             `cargo xtask onnxruntime` fetches, or use the native back end"
        ))
    })?;
    let silent = Arc::new(|_: LogLevel, _: &str, _: &str, _: &str, _: &str| {});
    let environment = builder.with_telemetry(false).with_logger(silent).build().map_err(failed)?;
    environment.set_log_level(LogLevel::Fatal);
    Ok(slot.insert(environment).clone())
}

/// One-thread sessions of one model. A session serves one caller at a time, so each thread that
/// runs the model borrows its own.
pub(super) struct Sessions {
    bytes: Vec<u8>,
    backend: Backend,
    options: OpenOptions,
    idle: Mutex<Vec<Session>>,
}

impl Sessions {
    /// Opens the first session at once, so that a missing runtime shows now.
    pub fn new(model: &onnx::Model, backend: Backend, options: OpenOptions) -> Result<Self> {
        let sessions =
            Self { bytes: model.encode_to_vec(), backend, options, idle: Mutex::default() };
        sessions.with(|_| Ok(()))?;
        Ok(sessions)
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let found = idle().pop();
        let mut session = found.map_or_else(|| self.open(), Ok)?;
        let result = work(&mut session);
        idle().push(session);
        result
    }

    /// The rows in a call, a multiple of 16, if each takes `bytes` of working memory.
    pub fn rows(&self, bytes: usize) -> usize {
        match self.backend {
            Backend::OnnxCuda => {
                (self.options.memory_limit.unwrap_or(CUDA_BYTES) / 2 / bytes).clamp(16, CUDA_ROWS)
                    & !15
            }
            _ => CPU_ROWS,
        }
    }

    /// Runs the graph on float matrices, each input with the length of its rows.
    pub fn run<const N: usize>(
        &self,
        inputs: &[(&str, usize, &[f32])],
        homes: [(&str, &mut [f32]); N],
    ) -> Result<()> {
        let tensor = |&(name, width, values): &(&str, usize, _)| {
            let shape = [<[f32]>::len(values) / width, width];
            Ok((name.to_owned(), TensorRef::from_array_view((shape, values)).map_err(failed)?))
        };
        let inputs = inputs.iter().map(tensor).collect::<Result<Vec<_>>>()?;
        self.with(|session| {
            let outputs = session.run(inputs).map_err(failed)?;
            homes.into_iter().try_for_each(|(name, home)| copy_output(&outputs, name, home))
        })
    }

    fn open(&self) -> Result<Session> {
        let builder = Session::builder(&environment()?).map_err(failed)?;
        let mut builder = builder.with_intra_threads(1).map_err(failed)?;
        if self.backend == Backend::OnnxCuda {
            let mut cuda = ort::ep::CUDA::default()
                .with_device_id(self.options.device as i32)
                .with_tf32(false);
            if let Some(limit) = self.options.memory_limit {
                cuda = cuda.with_memory_limit(limit);
            }
            builder = builder
                .with_execution_providers([cuda.build().error_on_failure()])
                .map_err(|cause| {
                    Error::Backend(format!(
                        "ONNX Runtime's CUDA provider is not available: {cause}"
                    ))
                })?
                .with_disable_cpu_fallback()
                .map_err(failed)?;
        }
        builder.commit_from_memory(&self.bytes).map_err(failed)
    }
}
