//! The library against golden files, closed forms and slow references.

mod evaluation;
mod events;
mod metrics;
mod process;
mod signature;
mod signature_kinds;
mod support;
