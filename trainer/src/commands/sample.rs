//! `cadlag sample`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use cadlag::model::sigtpp::SigTpp;
use clap::Args;

use super::backend::BackendOptions;
use super::draws::{Capped, Draws};
use crate::cluster::Ranks;
use crate::export;

/// Draw sequences from a SigTPP model
#[derive(Args)]
pub struct Sample {
    /// Model file
    model: PathBuf,
    #[command(flatten)]
    pub draws: Draws,
    #[command(flatten)]
    backend: BackendOptions,
}

impl Sample {
    pub fn run(self, context: &Context, ranks: &Ranks) -> Result<()> {
        self.draws.destination.ensure_usable(ranks, [&*self.model])?;
        let model = SigTpp::open(&self.model, self.backend.backend(), self.backend.options())?;
        let mut capped = Capped { cap: model.spec().max_events, count: 0 };
        self.draws.write(
            context,
            ranks,
            export::unit_of_model(&self.model, export::MODEL_UNIT_KEY),
            |first, count| {
                model.sample(context, self.draws.seed, first, count).inspect(|own| capped.add(own))
            },
        )?;
        capped.report(ranks);
        Ok(())
    }
}
