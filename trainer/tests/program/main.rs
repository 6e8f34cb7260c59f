//! The `cadlag` program, run as a user runs it.

#[path = "../../../tests/library/allocations.rs"]
mod allocations;
mod completions;
mod convert;
mod evaluate;
mod export;
mod forecast;
mod formats;
mod inspect;
mod mutate;
mod mutate_model;
mod pitfalls;
mod process;
#[cfg(feature = "mpi")]
mod ranks;
mod readers;
mod real_files;
mod series;
mod shards;
mod signature;
mod sigtpp;
mod support;
mod training;
