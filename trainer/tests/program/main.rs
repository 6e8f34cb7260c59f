//! The `cadlag` program, run as a user runs it.

mod convert;
mod signature;
mod sigtpp;
mod support;
