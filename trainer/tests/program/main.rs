//! The `cadlag` program, run as a user runs it.

mod convert;
mod evaluate;
mod signature;
mod sigtpp;
mod support;
