//! A small gene-regulation example, in the manner of SERGIO (Dibaeinia and Sinha, 2020): Hill
//! functions, a chemical Langevin equation, and counts of sampled transcripts.

use anyhow::{Result, ensure};
use cadlag::{memory, random};
use clap::Args;
use ndarray::{Array1, Array2, Array3};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::benchmark::{Truth, poisson};

/// Transcripts decay at this rate a step, which is cut into so many parts.
const DECAY: f64 = 0.4;
const PARTS: usize = 20;
const BURN_IN: usize = 50;

/// The level at which a regulator has half its effect.
const HALF: f64 = 5.0;

#[derive(Args, Clone)]
pub struct Genes {
    /// Number of hidden regulators
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(2..=64))]
    regulators: u8,
    /// Number of genes that are counted
    #[arg(long, default_value_t = 100)]
    genes: usize,
}

fn hill(level: f64, power: i32) -> f64 {
    1.0 - 1.0 / (1.0 + (level / HALF).powi(power))
}

impl Genes {
    pub fn simulate(&self, [trials, steps]: [usize; 2], seed: u64) -> Result<Truth> {
        let (size, stream) = (usize::from(self.regulators), &mut random::stream(seed, 0));
        ensure!(self.genes >= size, "--genes must be at least --regulators");
        memory::ensure_fits(
            16.0 * trials as f64 * steps as f64 * self.genes as f64,
            "the recording",
        )?;
        // Regulator 0 is the master. Each other is switched on, or off, by an earlier one.
        let mut edges = Array2::zeros((size, size));
        for target in 1..size {
            let sign = if stream.random_bool(0.7) { 1.0 } else { -1.0 };
            edges[[target, stream.random_range(0..target)]] = sign * stream.random_range(2.0..3.0);
        }
        let basal = Array1::from_shape_fn(size, |at| if at == 0 { DECAY * HALF } else { 0.8 });
        let effects = Array2::from_shape_fn((self.genes, size), |(gene, regulator)| {
            f64::from(regulator == gene % size || stream.random_bool(0.2))
                * stream.random_range(50.0..150.0)
        });
        let (mut latents, mut observations) =
            (Array3::zeros((trials, steps, size)), Array3::zeros((trials, steps, self.genes)));
        let mut levels = Array1::from_elem(size, HALF);
        for (trial, step) in ndarray::indices((trials, BURN_IN + steps)) {
            for _ in 0..PARTS {
                levels = Array1::from_shape_fn(size, |target| {
                    let own = edges.row(target).into_iter().zip(&levels);
                    let made = basal[target]
                        + own
                            .map(|(&edge, &level)| edge * hill(level, 2) - f64::min(edge, 0.0))
                            .sum::<f64>();
                    let (made, lost) = (made / PARTS as f64, DECAY * levels[target] / PARTS as f64);
                    (levels[target] + made - lost
                        + (made + lost).sqrt() * stream.sample::<f64, _>(StandardNormal))
                    .max(0.0)
                });
            }
            let Some(step) = step.checked_sub(BURN_IN) else { continue };
            latents.slice_mut(ndarray::s![trial, step, ..]).assign(&levels);
            for (gene, mean) in
                effects.dot(&levels.mapv(|level| hill(level, 1))).into_iter().enumerate()
            {
                observations[[trial, step, gene]] = poisson(mean, stream);
            }
        }
        Ok(Truth { observations, latents, edges })
    }
}
