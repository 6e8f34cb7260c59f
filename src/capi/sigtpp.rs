//! SigTPP models.

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::context::{borrow, cadlag_context};
use super::error::{cadlag_error, guard};
use super::events::{cadlag_events, give_events};
use super::pointers::{self, free, give_handle, handle};
use crate::model::sigtpp::SigTpp;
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

/// A trained SigTPP model.
pub struct cadlag_sigtpp(pub(super) SigTpp);

fn backend_from(backend: i32) -> Result<Backend> {
    match backend {
        CADLAG_BACKEND_NATIVE => Ok(Backend::Native),
        CADLAG_BACKEND_ONNX_CPU => Ok(Backend::OnnxCpu),
        CADLAG_BACKEND_ONNX_CUDA => Ok(Backend::OnnxCuda),
        _ => Err(Error::Invalid(format!("backend {backend} is not a CADLAG_BACKEND_ constant"))),
    }
}

unsafe fn options_from(options: *const cadlag_open_options) -> Result<OpenOptions> {
    Ok(pointers::options(options)?.map_or(OpenOptions::default(), |options| OpenOptions {
        device: options.device,
        memory_limit: Some(options.memory_limit).filter(|&limit| limit > 0),
    }))
}

/// Opens a model file on a `CADLAG_BACKEND_`. One that is missing is an error, never a fall-back.
/// `path` is UTF-8, and `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_open(
    path: *const c_char,
    backend: i32,
    options: *const cadlag_open_options,
    out: *mut *mut cadlag_sigtpp,
) -> *mut cadlag_error {
    guard(|| {
        give_handle(out, || {
            SigTpp::open(pointers::path(path)?, backend_from(backend)?, options_from(options)?)
                .map(cadlag_sigtpp)
        })
    })
}

/// Sequences `first` to `first + count - 1` of the endless sample that `seed` names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_sample(
    context: *const cadlag_context,
    model: *const cadlag_sigtpp,
    seed: u64,
    first: u64,
    count: usize,
    out: *mut *mut cadlag_events,
) -> *mut cadlag_error {
    guard(|| {
        give_events(out, || handle(model, "model")?.0.sample(&borrow(context), seed, first, count))
    })
}

/// The length of the window that the model fills; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_horizon(model: *const cadlag_sigtpp) -> f64 {
    model.as_ref().map_or(0.0, |model| model.0.spec().horizon)
}

/// The model's cap: a sampled sequence with this many events was ended there, before the horizon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_max_events(model: *const cadlag_sigtpp) -> usize {
    model.as_ref().map_or(0, |model| model.0.spec().max_events)
}

/// Frees a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_sigtpp_free(model: *mut cadlag_sigtpp) {
    free(model);
}
