//! Learned models: their file, and inference on each back end.

pub mod layers;
pub mod mutate;
pub mod onnx;
mod runtime;
pub mod sigtpp;

pub use runtime::{RUNTIME_VARIABLE, RuntimeInfo};

/// What runs a model. One that is asked for and missing is an error, never a fall-back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// Fused SIMD Rust that reads the file's weights.
    #[default]
    Native,
    /// ONNX Runtime on the CPU.
    OnnxCpu,
    /// ONNX Runtime's CUDA provider.
    OnnxCuda,
}

/// Settings of the `onnx-cuda` back end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenOptions {
    /// The number of the CUDA device.
    pub device: u32,
    /// The most bytes of device memory; `None` for no limit.
    pub memory_limit: Option<usize>,
}

/// A network with its weights, which a model shares with its streams.
struct Fitted<N> {
    network: N,
    weights: crate::memory::Aligned<f32>,
}
