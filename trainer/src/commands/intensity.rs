//! `cadlag intensity`.

use std::path::PathBuf;

use anyhow::Result;
use cadlag::events::bin_count;
use cadlag::{Context, memory};
use clap::Args;
use ndarray::Array3;

use crate::input::{EventOptions, Length};
use crate::{files, guard, npy, spreadsheet};

/// Each mark's intensity under a process, given the events before chosen times
#[derive(Args)]
pub struct Intensity {
    /// Process file, such as a fit
    process: PathBuf,
    /// Event file or table
    events: PathBuf,
    /// Times within each sequence, in order
    #[arg(long, value_delimiter = ',', required_unless_present = "step")]
    at: Vec<f64>,
    /// Take times this far apart instead, from 0 to the horizon
    #[arg(long, conflicts_with = "at")]
    step: Option<Length>,
    /// Give the integral of the intensity from 0
    #[arg(long)]
    compensator: bool,
    /// File to write: CSV, or [sequence, time, mark] in .npy [default: standard output]
    #[arg(long, short)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: EventOptions,
}

impl Intensity {
    pub fn run(self, context: &Context) -> Result<()> {
        let out = self.out.as_deref();
        guard::ensure_usable(out, self.input.files().chain([&*self.process, &self.events]))?;
        let (process, events) =
            (files::read_process(&self.process)?, self.input.read(context, &self.events)?);
        let mut times = self.at;
        if let Some(step) = self.step {
            let (step, horizon) = (step.within(events.unit())?, events.common_horizon()?);
            let steps = bin_count(horizon, step)?;
            memory::reserve(&mut times, steps.saturating_add(1), "the times")?;
            times.extend((0..steps).map(|index| index as f64 * step).chain([horizon]));
        }
        let shape = [events.count(), times.len(), process.dimension()];
        let mut values = memory::zeros(&shape, "the intensities")?;
        match self.compensator {
            true => process.compensator(context, &events, &times, &mut values)?,
            false => process.intensity(context, &events, &times, &mut values)?,
        }
        if out.is_some_and(|out| files::ends_with(out, &["npy"])) {
            return npy::write(out, &Array3::from_shape_vec(shape, values)?);
        }
        files::write(out, |out| {
            let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
            let names =
                Vec::from_iter(process.names().iter().map(|name| spreadsheet::csv_text(name)));
            table.serialize(("sequence", "time", names)).map_err(files::csv_cause)?;
            for (at, row) in values.chunks_exact(shape[2]).enumerate() {
                table
                    .serialize((at / times.len(), times[at % times.len()], row))
                    .map_err(files::csv_cause)?;
            }
            Ok(table.flush()?)
        })
    }
}
