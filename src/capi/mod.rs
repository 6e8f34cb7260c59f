//! The C surface. It checks pointers, calls the safe API and holds no mathematics.
//!
//! Every export trusts a pointer that is not NULL to be what the header says: a live handle, or
//! memory of the stated length. That is the one safety condition, and it is not repeated.
//!
//! The `cbindgen:` lines tell the generator of the bindings what each argument is. Their forms are
//! in docs/architecture.md.
#![allow(non_camel_case_types, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]
#![allow(unsafe_op_in_unsafe_fn, reason = "each body is one checked conversion after another")]

mod context;
mod embedding;
mod error;
mod evaluation;
mod events;
mod library;
mod metrics;
mod mutate;
mod mutate_edit;
mod mutate_stream;
mod names;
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
