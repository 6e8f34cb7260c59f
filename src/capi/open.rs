//! What runs a model.

use safer_ffi::derive_ReprC;

use super::error::{cadlag_error, guard};
use super::pointers;
use crate::model::{Backend, OpenOptions};
use crate::{Error, Result};

/// Fused SIMD code inside the library. It needs nothing else.
pub const CADLAG_BACKEND_NATIVE: i32 = 0;
/// ONNX Runtime on the CPU. The variable `CADLAG_ONNXRUNTIME` names its library.
pub const CADLAG_BACKEND_ONNX_CPU: i32 = 1;
/// ONNX Runtime's CUDA provider.
pub const CADLAG_BACKEND_ONNX_CUDA: i32 = 2;

/// Settings of `CADLAG_BACKEND_ONNX_CUDA`. Set `size`, and leave 0 what you do not need.
#[derive_ReprC]
#[repr(C)]
pub struct cadlag_open_options {
    /// `sizeof(cadlag_open_options)`, by which later versions can add fields.
    pub size: usize,
    /// The most bytes of device memory; 0 for no limit.
    pub memory_limit: usize,
    /// The number of the CUDA device.
    pub device: u32,
}

pub(super) fn backend_from(backend: i32) -> Result<Backend> {
    match backend {
        CADLAG_BACKEND_NATIVE => Ok(Backend::Native),
        CADLAG_BACKEND_ONNX_CPU => Ok(Backend::OnnxCpu),
        CADLAG_BACKEND_ONNX_CUDA => Ok(Backend::OnnxCuda),
        _ => Err(Error::Invalid(format!("backend {backend} is not a CADLAG_BACKEND_ constant"))),
    }
}

pub(super) unsafe fn options_from(options: *const cadlag_open_options) -> Result<OpenOptions> {
    Ok(pointers::options(options)?.map_or(OpenOptions::default(), |options| OpenOptions {
        device: options.device,
        memory_limit: Some(options.memory_limit).filter(|&limit| limit > 0),
    }))
}
/// Runs a tiny graph on a `CADLAG_BACKEND_`. The error names what is missing. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_backend_check(
    backend: i32,
    options: *const cadlag_open_options,
) -> *mut cadlag_error {
    guard(|| backend_from(backend)?.check(options_from(options)?))
}
