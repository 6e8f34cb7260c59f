//! The verbs, one to a file.

mod backend;
pub mod bin;
pub mod check;
pub mod completions;
pub mod convert;
mod describe;
pub mod doctor;
mod draws;
pub mod encode;
pub mod evaluate;
pub mod fit;
pub mod forecast;
pub mod graph;
pub mod inspect;
pub mod intensity;
mod recovery;
mod resume;
pub mod sample;
pub mod signature;
pub mod simulate;
mod synthesise;
pub mod train;
mod train_series;

pub use resume::Interrupted;
