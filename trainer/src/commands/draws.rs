//! A slice of an endless sample, written as it is drawn.

use anyhow::{Result, ensure};
use cadlag::{Context, Events};
use clap::Args;

use crate::cluster::Ranks;
use crate::export::Destination;
use crate::input::unit::Unit;

/// About this many events are in memory at a time.
const EVENTS_AT_ONCE: usize = 1 << 20;

#[derive(Args)]
pub struct Draws {
    /// Number of sequences
    #[arg(long, default_value_t = 1000)]
    pub count: usize,
    /// Number of the first sequence; slices of one seed add up to the whole sample
    #[arg(long, default_value_t = 0)]
    pub first: u64,
    /// Seed that names the sample
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub destination: Destination,
}

impl Draws {
    /// Writes what `draw` gives for each `first` and `count`. A table counts in `table_unit`.
    pub fn write(
        &self,
        context: &Context,
        ranks: &Ranks,
        table_unit: Option<Unit>,
        mut draw: impl FnMut(u64, usize) -> cadlag::Result<Events>,
    ) -> Result<()> {
        ensure!(
            self.first.checked_add(self.count as u64).is_some(),
            "--first plus --count does not fit in 64 bits"
        );
        let own = ranks.block(self.count);
        self.destination.write(context, ranks, self.first, table_unit, |sink| {
            let (mut done, mut size) = (own.start, 2 * context.threads());
            while done < own.end {
                let events = draw(self.first + done as u64, size.min(own.end - done))?;
                sink(&events)?;
                done += events.count();
                let fitting =
                    EVENTS_AT_ONCE * events.count() / (events.times().len() + 4 * events.count());
                size = fitting.clamp(context.threads(), 64 * size);
            }
            Ok(())
        })
    }
}

/// The drawn sequences that reach a model's cap on their length.
pub struct Capped {
    pub cap: usize,
    pub count: u64,
}

impl Capped {
    pub fn add(&mut self, events: &Events) {
        self.count += events.lengths().filter(|&len| len == self.cap).count() as u64;
    }

    pub fn report(&self, ranks: &Ranks) {
        let (cap, count) = (self.cap, ranks.total(self.count as usize));
        if count > 0 {
            note!("{count} sequences reached the model's cap of {cap} events, and end early");
        }
    }
}
