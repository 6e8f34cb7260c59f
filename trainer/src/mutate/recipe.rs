//! The options of training.

use anyhow::{Result, ensure};
use cadlag::model::mutate::network::{MAX_LAGS, MAX_LATENTS};
use cadlag::simd::math::LANES;
use clap::{Args, ValueEnum, value_parser};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Encoder {
    /// An invertible flow, trained on its exact likelihood
    Flow,
    /// The paper's variational autoencoder
    Vae,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Model")]
pub struct Recipe {
    /// Number of hidden processes [default: proposed from the data]
    #[arg(long, value_parser = value_parser!(u8).range(1..=MAX_LATENTS as i64))]
    pub latents: Option<u8>,
    /// What maps frames to latents
    #[arg(long, value_enum, default_value_t = Encoder::Flow)]
    pub encoder: Encoder,
    /// Steps of the past that drive a process [default: 32, or fewer for short data]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MAX_LAGS as i64))]
    pub lags: Option<u16>,
    /// Bends in the flow; 0 for a linear mixing [default: 10, or 5 for small counts]
    #[arg(long, value_parser = value_parser!(u8).range(0..=16))]
    pub depth: Option<u8>,
    /// Fits from different starts; the best on held-out data is kept
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    pub restarts: u8,
    /// Windows in a step, a multiple of 16. Threads and ranks share them, 16 at a time
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u16).range(16..=32768))]
    pub batch: u16,
    /// Steps of each fit
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    pub steps: u32,
    /// Adam's highest rate [default: 0.025, or 0.01 for the VAE and for several environments]
    #[arg(long)]
    pub learning_rate: Option<f32>,
    /// Penalty on the size of the taps [default: 0.7 over the root of the number of frames]
    #[arg(long)]
    pub sparsity: Option<f32>,
    /// Penalty on innovations that are not white [default: 0 for the flow, 0.1 for the VAE]
    #[arg(long)]
    pub whiteness: Option<f32>,
    /// Deviation of the noise that is added to the white components [default: 0.01, or more for small counts]
    #[arg(long)]
    pub jitter: Option<f32>,
    /// Seed of the starts, the batches and the noise
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl Recipe {
    pub(super) fn validate(&self) -> Result<()> {
        for (flag, value) in [
            ("learning-rate", self.learning_rate),
            ("sparsity", self.sparsity),
            ("whiteness", self.whiteness),
            ("jitter", self.jitter),
        ] {
            ensure!(
                value.is_none_or(|value| (0.0..=100.0).contains(&value)),
                "--{flag} must be from 0 to 100"
            );
        }
        ensure!(
            usize::from(self.batch).is_multiple_of(LANES),
            "--batch must be a multiple of {LANES}"
        );
        Ok(())
    }
}
