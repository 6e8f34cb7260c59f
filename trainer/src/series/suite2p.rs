//! The fluorescence of Suite2p's cells, as a series.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Recording, SeriesOptions};
use crate::table::suite2p::Plane;

/// Suite2p's own default.
const NEUROPIL: f32 = 0.7;

pub fn read(path: &Path, options: &SeriesOptions, notes: &mut Vec<String>) -> Result<Recording> {
    ensure!(options.trial.is_none(), "--trial is for tables");
    let share = options.neuropil.unwrap_or(NEUROPIL);
    ensure!((0.0..=2.0).contains(&share), "--neuropil must be from 0 to 2");
    let plane = Plane::open(path, options.events.table.all_cells, notes)?;
    let mut traces = plane.traces("F.npy")?;
    if share > 0.0 {
        let neuropil = plane.traces("Fneu.npy")?;
        ensure!(
            neuropil.dim() == traces.dim(),
            "F.npy and Fneu.npy differ in their number of frames"
        );
        traces.scaled_add(-share, &neuropil);
        notes.push(format!(
            "took {share} times the neuropil off each trace (change with --neuropil)"
        ));
    }
    let names = plane.cells.iter().map(usize::to_string).collect();
    Ok(Recording { names: Some(names), ..Recording::new(traces.into_dyn(), true)? })
}
