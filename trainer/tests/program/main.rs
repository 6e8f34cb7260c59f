//! The `cadlag` program, run as a user runs it.

mod convert;
mod evaluate;
mod process;
mod signature;
mod sigtpp;
mod support;
