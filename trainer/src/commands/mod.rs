//! The verbs, one to a file.

pub mod convert;
mod draws;
pub mod evaluate;
pub mod inspect;
pub mod sample;
pub mod signature;
pub mod simulate;
pub mod train;
