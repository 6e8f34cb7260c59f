//! The ranks, the training loop and SigTPP's training, which the program shares with the benchmark.

#![allow(missing_docs, reason = "only this workspace uses it")]

pub mod cluster;
pub mod graph;
pub mod sigtpp;
pub mod training;
