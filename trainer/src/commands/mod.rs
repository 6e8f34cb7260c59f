//! The verbs, one to a file.

mod backend;
pub mod bin;
pub mod check;
pub mod convert;
mod draws;
pub mod encode;
pub mod evaluate;
pub mod fit;
pub mod graph;
pub mod inspect;
pub mod intensity;
mod recovery;
pub mod sample;
pub mod signature;
pub mod simulate;
mod synthesise;
pub mod train;
mod train_series;
