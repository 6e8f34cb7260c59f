//! `cadlag bin`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::Context;
use clap::Args;

use crate::input::{EventOptions, Length};
use crate::{guard, npy};

/// Count events in bins of time
#[derive(Args)]
pub struct Bin {
    /// Events, in sequences that share one horizon
    events: PathBuf,
    /// Width of a bin, such as 20ms, or a number in the file's unit of time
    #[arg(long)]
    width: Length,
    /// .npy file to write, as [sequence, bin, mark]
    #[arg(long, short)]
    out: PathBuf,
    #[command(flatten)]
    input: EventOptions,
}

impl Bin {
    pub fn run(self, context: &Context) -> Result<()> {
        guard::ensure_usable(Some(&self.out), self.input.files().chain([&*self.events]))?;
        let events = self.input.read(context, &self.events)?;
        let width = self.width.within(events.unit())?;
        let counts = events.bin(width)?;
        npy::write(Some(&self.out), &counts)?;
        note!(
            "wrote counts of shape {:?}; the last axis is the marks {:?}",
            counts.shape(),
            events.mark_names()
        );
        let last = events.common_horizon()? / width - (counts.dim().1 - 1) as f64;
        if last < 1.0 - 1e-6 {
            note!("the last bin is {:.1}% as wide as the others", 100.0 * last);
        }
        Ok(())
    }
}
