//! The verbs, one to a file.

pub mod bin;
pub mod check;
pub mod convert;
mod draws;
pub mod evaluate;
pub mod fit;
pub mod graph;
pub mod inspect;
pub mod intensity;
pub mod sample;
pub mod signature;
pub mod simulate;
pub mod train;
