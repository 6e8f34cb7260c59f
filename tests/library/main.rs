//! The library against golden files, closed forms and slow references.

mod allocations;
mod evaluation;
mod events;
mod fuzz;
mod metrics;
mod process;
mod process_fit;
mod process_reference;
mod signature;
mod signature_kinds;
mod spectral;
mod support;
