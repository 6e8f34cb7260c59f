//! The C surface. It checks pointers, calls the safe API and holds no mathematics.
//!
//! Every export trusts a pointer that is not NULL to be what the header says: a live handle, or
//! memory of the stated length. That is the one safety condition, and it is not repeated.
#![allow(non_camel_case_types, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]
#![allow(unsafe_op_in_unsafe_fn, reason = "each body is one checked conversion after another")]

mod context;
mod error;
mod evaluation;
mod events;
mod metrics;
mod mutate;
mod mutate_stream;
mod open;
mod pointers;
mod process;
mod process_fit;
mod process_intensity;
mod signature;
mod signature_plan;
mod signature_stream;
mod sigtpp;
mod sigtpp_forecast;
mod spectral;
