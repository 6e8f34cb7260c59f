//! A slice of an endless sample, written as it is drawn.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cadlag::context::ranges;
use cadlag::{Context, Events};
use clap::Args;

use crate::files;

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
    /// Event file to write [default: standard output]
    #[arg(long, short)]
    pub out: Option<PathBuf>,
}

impl Draws {
    /// Writes what `draw` gives for each `first` and `count`.
    pub fn write(
        &self,
        context: &Context,
        mut draw: impl FnMut(u64, usize) -> cadlag::Result<Events>,
    ) -> Result<()> {
        ensure!(
            self.first.checked_add(self.count as u64).is_some(),
            "--first plus --count does not fit in 64 bits"
        );
        files::write(self.out.as_deref(), |out| {
            let (mut done, mut size) = (0, 2 * context.threads());
            while done < self.count {
                let events = draw(self.first + done as u64, size.min(self.count - done))?;
                let texts = context.map(
                    ranges(events.count(), events.count().div_ceil(4 * context.threads())),
                    |own| {
                        let mut text = Vec::new();
                        events.write_some(own, &mut text).expect("writing to memory does not fail");
                        Ok(text)
                    },
                )?;
                texts.iter().try_for_each(|text| out.write_all(text))?;
                done += events.count();
                let fitting =
                    EVENTS_AT_ONCE * events.count() / (events.times().len() + 4 * events.count());
                size = fitting.clamp(context.threads(), 64 * size);
            }
            Ok(())
        })
    }
}
