//! The `cadlag` program, run as a user runs it.

#[path = "../../../tests/library/allocations.rs"]
mod allocations;
mod completions;
mod convert;
mod evaluate;
mod forecast;
mod formats;
mod mutate;
mod mutate_model;
mod process;
mod series;
mod signature;
mod sigtpp;
mod support;
