//! The folder of a calcium recording that Suite2p has processed.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use ndarray::{Array2, Axis, Ix2};

use super::arrays::{Arrays, Values};
use super::{Hints, Table};
use crate::npy;

/// The files that may be read.
pub const MEMBERS: [&str; 4] = ["F.npy", "Fneu.npy", "iscell.npy", "spks.npy"];

pub struct Plane {
    folder: PathBuf,
    /// The regions that are read, by Suite2p's numbers.
    pub cells: Vec<usize>,
    regions: usize,
}

/// The folder itself, or the one below it that holds all of its planes.
pub fn find(path: &Path) -> Option<PathBuf> {
    let roots = [path.into(), path.join("suite2p")];
    let below =
        roots.iter().flat_map(|root| [root.clone(), root.join("combined"), root.join("plane0")]);
    below.into_iter().find(|folder| folder.join("F.npy").is_file())
}

fn matrix(path: &Path) -> Result<Array2<f32>> {
    let array = match npy::read(path)? {
        npy::Array::Single(array) => array,
        npy::Array::Double(array) => array.mapv(|value| value as f32),
    };
    array
        .into_dimensionality::<Ix2>()
        .with_context(|| format!("{} is not a matrix", path.display()))
}

impl Plane {
    /// Keeps the regions that Suite2p takes for cells, unless `all` are wanted.
    pub fn open(path: &Path, all: bool, notes: &mut Vec<String>) -> Result<Self> {
        let folder = find(path).context("the folder is neither Suite2p's, with an F.npy, nor Kilosort's, with a spike_times.npy, and holds no shards, *.jsonl")?;
        ensure!(
            folder == path
                || folder.ends_with("combined")
                || !folder.with_file_name("plane1").is_dir(),
            "there are several planes: name the folder of one"
        );
        let verdicts = matrix(&folder.join("iscell.npy"))?;
        let regions = verdicts.nrows();
        let cells =
            Vec::from_iter((0..regions).filter(|&at| all || verdicts.get([at, 0]) == Some(&1.0)));
        ensure!(!cells.is_empty(), "iscell.npy accepts no region as a cell: add --all-cells");
        if cells.len() < regions {
            notes.push(format!(
                "left out {} of {regions} regions that are not cells (keep them with --all-cells)",
                regions - cells.len()
            ));
        }
        Ok(Self { folder, cells, regions })
    }

    /// The cells' rows of a `[region, frame]` file.
    pub fn traces(&self, name: &str) -> Result<Array2<f32>> {
        let traces = matrix(&self.folder.join(name))?;
        ensure!(
            traces.nrows() == self.regions,
            "{name} has {} regions, and iscell.npy has {}",
            traces.nrows(),
            self.regions
        );
        Ok(traces.select(Axis(0), &self.cells))
    }

    /// A row for each frame in which a cell's deconvolved activity is not 0.
    pub fn into_events(self) -> Result<Table> {
        ensure!(
            self.folder.join("spks.npy").is_file(),
            "the folder has no spks.npy, and so no events. Its traces are a series for `cadlag train mutate`"
        );
        let (mut frames, mut amplitudes, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for ((frame, cell), &amplitude) in self.traces("spks.npy")?.t().indexed_iter() {
            if amplitude != 0.0 {
                ensure!(
                    amplitude.is_finite(),
                    "spks.npy: region {}, frame {frame} is {amplitude}",
                    self.cells[cell]
                );
                frames.push(frame as i64);
                amplitudes.push(amplitude);
                owners.push(cell as u32);
            }
        }
        let of_rows = vec![
            ("time".into(), Values::Whole(frames)),
            ("amplitude".into(), Values::Single(amplitudes)),
        ];
        let of_owners = vec![("cell".into(), Values::of_integers(self.cells)?)];
        let hints = Hints { mark: Some("cell".into()), counts_samples: true, ..Hints::default() };
        Ok(Table { hints, ..Arrays { of_rows, of_owners, owners }.into_table()? })
    }
}
