//! Event sequences as paths: signatures, distances, Hawkes processes and learned generators.
//!
//! Data flows one way: a file becomes [`Events`], a model is trained on them, the model draws new
//! [`Events`], and [`metrics`] compares the two. Every long call takes a [`Context`].

mod capi;
pub mod context;
mod error;
pub mod events;
mod input;
pub mod memory;
pub mod metrics;
pub mod model;
pub mod output;
pub mod process;
pub mod random;
pub mod signature;
pub mod simd;
mod sort;
pub mod spectral;

pub use context::Context;
pub use error::{Error, Result};
pub use events::Events;
