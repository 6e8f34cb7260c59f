//! `cadlag convert`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use clap::Args;

use crate::cluster::ALONE;
use crate::export::Destination;
use crate::input::EventOptions;

/// Turn a table, a spike sorting or an array into an event file in seconds, or events into a table
#[derive(Args)]
pub struct Convert {
    /// CSV, TSV, JSON, Parquet, .npy or NWB file, or a folder of Kilosort, Phy or Suite2p
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    input: EventOptions,
}

impl Convert {
    pub fn run(self, context: &Context) -> Result<()> {
        self.destination.ensure_usable(&ALONE, self.input.files().chain([&*self.file]))?;
        let read = self.input.read_with(context, &self.file, [])?;
        self.destination.write(context, &ALONE, 0, read.unit, |sink| sink(&read.main))?;
        note!("{}", super::describe::events(&read.main));
        Ok(())
    }
}
