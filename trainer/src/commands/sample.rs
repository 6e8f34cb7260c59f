//! `cadlag sample`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use cadlag::model::sigtpp::SigTpp;
use clap::Args;

use super::backend::BackendOptions;
use super::draws::{Capped, Draws};
use crate::export;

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
        self.draws.destination.ensure_usable([&*self.model])?;
        let model = SigTpp::open(&self.model, self.backend.backend(), self.backend.options())?;
        let mut capped = Capped { cap: model.spec().max_events, count: 0 };
        self.draws.write(context, export::unit_of_model(&self.model), |first, count| {
            model.sample(context, self.draws.seed, first, count).inspect(|own| capped.add(own))
        })?;
        capped.report();
        Ok(())
    }
}
