//! `cadlag simulate`.

use anyhow::{Result, ensure};
use cadlag::Context;
use cadlag::process::Process;
use clap::Args;

use super::draws::Draws;

/// Simulate a Hawkes process with exponential kernels
#[derive(Args)]
pub struct Simulate {
    /// Rate of each mark without excitation
    #[arg(long, value_delimiter = ',', default_value = "0.5")]
    baseline: Vec<f64>,
    /// Mean number of children, [target, source] row by row, or one number for all
    #[arg(long, value_delimiter = ',', default_value = "0.5")]
    branching: Vec<f64>,
    /// Rate at which excitation fades, [target, source] row by row, or one number for all
    #[arg(long, value_delimiter = ',', default_value = "1")]
    decay: Vec<f64>,
    /// Length of each sequence
    #[arg(long, default_value_t = 20.0)]
    horizon: f64,
    #[command(flatten)]
    draws: Draws,
}

impl Simulate {
    pub fn run(self, context: &Context) -> Result<()> {
        let pairs = self.baseline.len().pow(2);
        let matrix = |flag: &str, values: &[f64]| {
            ensure!(
                values.len() == 1 || values.len() == pairs,
                "{flag} has {} numbers, but needs 1 or {pairs}",
                values.len()
            );
            Ok(values.repeat(pairs / values.len()))
        };
        let process = Process::hawkes_exponential(
            &self.baseline,
            &matrix("--branching", &self.branching)?,
            &matrix("--decay", &self.decay)?,
        )?;
        self.draws.write(context, |first, count| {
            process.simulate(context, self.horizon, self.draws.seed, first, count)
        })
    }
}
