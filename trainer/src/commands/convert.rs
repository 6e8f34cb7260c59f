//! `cadlag convert`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::files;
use crate::table::{self, TableOptions};

/// Turn a CSV or TSV table, one row an event, into an event file in seconds
#[derive(Args)]
pub struct Convert {
    /// The table
    file: PathBuf,
    /// Event file to write [default: standard output]
    #[arg(long, short)]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: TableOptions,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        files::ensure_usable(self.out.as_deref(), [&*self.file])?;
        let mut notes = Vec::new();
        let events = table::read(&self.file, &self.options, &mut notes)?;
        files::write(self.out.as_deref(), |out| Ok(events.write(out)?))?;
        notes.iter().for_each(|note| eprintln!("{note}"));
        eprintln!("{}", super::inspect::describe(&events));
        Ok(())
    }
}
