//! `cadlag sample`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use cadlag::model::sigtpp::SigTpp;
use cadlag::model::{Backend, OpenOptions};
use clap::{Args, ValueEnum};

use super::draws::Draws;
use crate::files;

#[derive(Clone, Copy, ValueEnum)]
enum BackendName {
    /// SIMD code inside cadlag
    Native,
    /// ONNX Runtime, from the library that CADLAG_ONNXRUNTIME names
    OnnxCpu,
    /// ONNX Runtime's CUDA provider
    OnnxCuda,
}

/// Draw sequences from a SigTPP model
#[derive(Args)]
pub struct Sample {
    /// Model file
    model: PathBuf,
    /// What runs the model
    #[arg(long, value_enum, default_value_t = BackendName::Native)]
    backend: BackendName,
    #[command(flatten)]
    draws: Draws,
}

impl Sample {
    pub fn run(self, context: &Context) -> Result<()> {
        files::ensure_usable(self.draws.out.as_deref(), [&*self.model])?;
        let backend = match self.backend {
            BackendName::Native => Backend::Native,
            BackendName::OnnxCpu => Backend::OnnxCpu,
            BackendName::OnnxCuda => Backend::OnnxCuda,
        };
        let model = SigTpp::open(&self.model, backend, OpenOptions::default())?;
        let (cap, mut capped) = (model.spec().max_events, 0);
        self.draws.write(context, |first, count| {
            let events = model.sample(context, self.draws.seed, first, count)?;
            capped += events.lengths().filter(|&len| len == cap).count();
            Ok(events)
        })?;
        if capped > 0 {
            eprintln!(
                "{capped} sequences reached the model's cap of {cap} events, and end before the horizon"
            );
        }
        Ok(())
    }
}
