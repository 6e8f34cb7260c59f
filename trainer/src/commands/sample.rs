//! `cadlag sample`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use cadlag::model::sigtpp::SigTpp;
use clap::Args;

use super::backend::BackendOptions;
use super::draws::Draws;
use crate::files;

/// Draw sequences from a SigTPP model
#[derive(Args)]
pub struct Sample {
    /// Model file
    model: PathBuf,
    #[command(flatten)]
    draws: Draws,
    #[command(flatten)]
    backend: BackendOptions,
}

impl Sample {
    pub fn run(self, context: &Context) -> Result<()> {
        files::ensure_usable(self.draws.out.as_deref(), [&*self.model])?;
        let model = SigTpp::open(&self.model, self.backend.backend(), self.backend.options())?;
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
