//! `cadlag simulate series` and `cadlag simulate genes`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::{Context, Error};
use clap::{Args, Subcommand, value_parser};

use crate::mutate::benchmark::Benchmark;
use crate::mutate::genes::Genes;
use crate::npy;

#[derive(Subcommand)]
pub enum Synthesise {
    /// Hidden Hawkes processes behind a random mixing: the MUTATE benchmark
    Series(Job<Benchmark>),
    /// Hidden regulators of each other, seen through the counts of the genes that they switch on
    Genes(Job<Genes>),
}

#[derive(Args)]
pub struct Job<T: Args> {
    /// Folder for observations.npy, and for the truth: latents.npy and edges.npy
    #[arg(long, short)]
    out: PathBuf,
    /// Number of trials
    #[arg(long, default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    trials: u32,
    /// Steps in each
    #[arg(long, default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// Seed of the graph, the mixing and the draws
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    own: T,
}

impl<T: Args> Job<T> {
    fn shape(&self) -> [usize; 2] {
        [self.trials as usize, self.steps as usize]
    }
}

impl Synthesise {
    pub fn run(self, context: &Context) -> Result<()> {
        let (truth, folder) = match self {
            Self::Series(job) => (job.own.simulate(context, job.shape(), job.seed)?, job.out),
            Self::Genes(job) => (job.own.simulate(job.shape(), job.seed)?, job.out),
        };
        std::fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        for (name, array) in [
            ("observations", truth.observations.into_dyn()),
            ("latents", truth.latents.into_dyn()),
            ("edges", truth.edges.into_dyn()),
        ] {
            npy::write(
                Some(&folder.join(name).with_extension("npy")),
                &array.mapv(|value| value as f32),
            )?;
        }
        Ok(())
    }
}
