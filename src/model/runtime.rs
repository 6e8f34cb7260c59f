//! ONNX Runtime, loaded on first use.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use ort::environment::Environment;
use ort::ep::ExecutionProvider;
use ort::logging::LogLevel;
use ort::memory::{AllocationDevice, AllocatorType, MemoryInfo, MemoryType};
use ort::session::{Session, SessionOutputs};
use ort::value::{DynValue, PrimitiveTensorElementType, TensorRef};
use prost::Message;

use super::{Backend, OpenOptions, onnx};
use crate::error::ensure;
use crate::{Error, Result};

/// The environment variable that names the ONNX Runtime library.
pub const RUNTIME_VARIABLE: &str = "CADLAG_ONNXRUNTIME";

/// The most rows in a call.
const CPU_ROWS: usize = 512;
const CUDA_ROWS: usize = 1 << 18;

/// The sessions of a model on CUDA, and the memory that each plans with if the host sets no limit.
const CUDA_SESSIONS: usize = 4;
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

fn library() -> PathBuf {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    let named = std::env::var_os(RUNTIME_VARIABLE).filter(|name| !name.is_empty());
    named.map_or_else(|| format!("{DLL_PREFIX}onnxruntime{DLL_SUFFIX}").into(), PathBuf::from)
}

/// The ONNX Runtime that the back ends use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuntimeInfo {
    /// Its library, as it was asked for.
    pub library: PathBuf,
    /// What it says of its build.
    pub build: &'static str,
    /// Whether it was built with the CUDA provider.
    pub has_cuda: bool,
}

impl RuntimeInfo {
    /// Loads ONNX Runtime, and describes it.
    pub fn load() -> Result<Self> {
        environment()?;
        Ok(Self {
            library: library(),
            build: ort::info(),
            has_cuda: ort::ep::CUDA::is_available().map_err(failed)?,
        })
    }
}

impl Backend {
    /// Runs a tiny graph on this back end. The error names what is missing.
    pub fn check(self, options: OpenOptions) -> Result<()> {
        if self == Self::Native {
            return Ok(());
        }
        let [input, output] =
            ["x", "y"].map(|name| vec![onnx::ValueInfo::matrix(name, onnx::FLOAT, "1", 1)]);
        let node = vec![onnx::Node {
            input: vec!["x".into(); 2],
            output: vec!["y".into()],
            op_type: "MatMul".into(),
            attribute: Vec::new(),
        }];
        let graph =
            onnx::Graph { node, name: "square".into(), input, output, initializer: Vec::new() };
        let mut square = [0.0];
        Sessions::new(&onnx::Model::new("check", &(), graph), self, options)?
            .run(&[("x", 1, &[3.0])], [("y", &mut square)])?;
        ensure!(Backend: square == [9.0], "ONNX Runtime gives {} for the square of 3", square[0]);
        Ok(())
    }
}

fn environment() -> Result<Environment> {
    let mut slot = ENVIRONMENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(environment) = &*slot {
        return Ok(environment.clone());
    }
    let builder = ort::init_from(library()).map_err(|cause| {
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

/// The sessions that are not in use, and how many more may be opened.
struct Pool {
    idle: Vec<Session>,
    unopened: usize,
}

/// One-thread sessions of one model. A session serves one caller at a time, so each thread that
/// runs the model borrows one. On CUDA there are only a few, which share the limit on memory.
pub(super) struct Sessions {
    bytes: Vec<u8>,
    backend: Backend,
    options: OpenOptions,
    pool: Mutex<Pool>,
    returned: Condvar,
}

/// Gives a session, or the right to open one, back to the pool, also after a panic.
struct Loan<'a>(&'a Sessions, Option<Session>);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut pool = self.0.pool.lock().unwrap_or_else(PoisonError::into_inner);
        match self.1.take() {
            Some(session) => pool.idle.push(session),
            None => pool.unopened += 1,
        }
        self.0.returned.notify_one();
    }
}

impl Sessions {
    /// Opens the first session at once, so that a missing runtime shows now.
    pub fn new(model: &onnx::Model, backend: Backend, options: OpenOptions) -> Result<Self> {
        let unopened = if backend == Backend::OnnxCuda { CUDA_SESSIONS } else { usize::MAX };
        let options = OpenOptions {
            memory_limit: options.memory_limit.map(|limit| limit / CUDA_SESSIONS),
            ..options
        };
        let pool = Mutex::new(Pool { idle: Vec::new(), unopened });
        let sessions =
            Self { bytes: model.encode_to_vec(), backend, options, pool, returned: Condvar::new() };
        sessions.with(|_| Ok(()))?;
        Ok(sessions)
    }

    fn with<T>(&self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let is_spent = |pool: &mut Pool| pool.idle.is_empty() && pool.unopened == 0;
        let mut pool =
            self.returned.wait_while(pool, is_spent).unwrap_or_else(PoisonError::into_inner);
        let session = pool.idle.pop();
        pool.unopened -= usize::from(session.is_none());
        drop(pool);
        let mut loan = Loan(self, session);
        let session = loan.1.take().map_or_else(|| self.open(), Ok)?;
        work(loan.1.insert(session))
    }

    /// Runs the graph, lets `read` see the outputs `fetched`, and returns the output `kept`, which
    /// stays on the device.
    pub fn run_keeping(
        &self,
        inputs: &[(&str, DynValue)],
        fetched: &[&str],
        kept: &str,
        read: impl FnOnce(&SessionOutputs) -> Result<()>,
    ) -> Result<DynValue> {
        let host = MemoryInfo::default();
        let device = match self.backend {
            Backend::OnnxCuda => MemoryInfo::new(
                AllocationDevice::CUDA,
                self.options.device as i32,
                AllocatorType::Device,
                MemoryType::Default,
            )
            .map_err(failed)?,
            _ => host.clone(),
        };
        self.with(|session| {
            let mut binding = session.create_binding().map_err(failed)?;
            inputs
                .iter()
                .try_for_each(|(name, value)| binding.bind_input(*name, value))
                .map_err(failed)?;
            fetched
                .iter()
                .try_for_each(|&name| binding.bind_output_to_device(name, &host))
                .map_err(failed)?;
            binding.bind_output_to_device(kept, &device).map_err(failed)?;
            let mut outputs = session.run_binding(&binding).map_err(failed)?;
            read(&outputs)?;
            outputs.remove(kept).ok_or_else(|| failed("an output is missing"))
        })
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
            ensure!(Backend: RuntimeInfo::load()?.has_cuda,
                "{} has no CUDA provider: set {RUNTIME_VARIABLE} to the library of the package onnxruntime-gpu", library().display());
            let mut cuda = ort::ep::CUDA::default()
                .with_device_id(self.options.device as i32)
                .with_tf32(false);
            if let Some(limit) = self.options.memory_limit {
                cuda = cuda
                    .with_memory_limit(limit)
                    .with_arena_extend_strategy(ort::ep::ArenaExtendStrategy::SameAsRequested);
            }
            builder = builder
                .with_execution_providers([cuda.build().error_on_failure()])
                .map_err(|cause| {
                    Error::Backend(format!(
                        "ONNX Runtime's CUDA provider cannot start on device {}. It needs an NVIDIA GPU, its driver, and cuBLAS, cuRAND and the CUDA runtime on the library path: {cause}", self.options.device
                    ))
                })?
                .with_disable_cpu_fallback()
                .map_err(failed)?;
        }
        builder.commit_from_memory(&self.bytes).map_err(failed)
    }
}
