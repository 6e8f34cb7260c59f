//! The options that say what runs a model.

use cadlag::model::{Backend, OpenOptions};
use clap::{Args, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// SIMD code inside cadlag
    Native,
    /// ONNX Runtime, from the library that CADLAG_ONNXRUNTIME names
    OnnxCpu,
    /// ONNX Runtime's CUDA provider
    OnnxCuda,
}

#[derive(Args)]
#[command(next_help_heading = "Back end")]
pub struct BackendOptions {
    /// What runs the model
    #[arg(long, value_enum, default_value_t = Name::Native)]
    backend: Name,
    /// Number of the CUDA device
    #[arg(long, default_value_t = 0)]
    device: u32,
    /// Most memory to use on the CUDA device, in MiB
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    device_memory: Option<u32>,
}

impl BackendOptions {
    pub fn backend(&self) -> Backend {
        match self.backend {
            Name::Native => Backend::Native,
            Name::OnnxCpu => Backend::OnnxCpu,
            Name::OnnxCuda => Backend::OnnxCuda,
        }
    }

    pub fn options(&self) -> OpenOptions {
        OpenOptions {
            device: self.device,
            memory_limit: self.device_memory.map(|size| (size as usize) << 20),
        }
    }
}
