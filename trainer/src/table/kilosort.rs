//! The folder of a spike sorting by Kilosort or Phy, as a table with a row for each spike.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};

use super::arrays::{Arrays, Values};
use super::number::Exact;
use super::{Header, Hints, Table, text};
use crate::files::{self, Text};

const TIMES: &str = "spike_times.npy";

/// Phy's curated clusters, or else Kilosort's own.
const CLUSTERS: [&str; 2] = ["spike_clusters.npy", "spike_templates.npy"];

/// Phy's labels come first, so that they win over their copy in `cluster_info.tsv`.
const CLUSTER_TABLES: [&str; 6] = [
    "cluster_group.tsv",
    "cluster_groups.csv",
    "cluster_KSLabel.tsv",
    "cluster_info.tsv",
    "cluster_Amplitude.tsv",
    "cluster_ContamPct.tsv",
];

const SETTINGS: &str = "params.py";

/// The files that may be read.
pub fn members() -> impl Iterator<Item = &'static str> {
    [TIMES, SETTINGS].into_iter().chain(CLUSTERS).chain(CLUSTER_TABLES)
}

pub fn is_folder(path: &Path) -> bool {
    path.join(TIMES).is_file()
}

pub fn open(folder: &Path) -> Result<Table> {
    let Ok([times]) = <[Values; 1]>::try_from(Values::of_npy(&folder.join(TIMES))?) else {
        bail!("{TIMES} has more than one column")
    };
    let name = CLUSTERS.into_iter().find(|name| folder.join(name).is_file());
    let name = name.with_context(|| format!("the folder has no {}", CLUSTERS.join(" or ")))?;
    let Values::Whole(clusters) = Values::beside(&folder.join(name), times.len())? else {
        bail!("{name} must hold integers")
    };
    let mut ids = BTreeSet::new();
    ids.extend(&clusters);
    let ids = Vec::from_iter(ids);
    let owners = clusters.iter().map(|own| ids.partition_point(|id| id < own) as u32).collect();
    let mut of_owners = vec![("cluster".into(), Values::Whole(ids.clone()))];
    for name in CLUSTER_TABLES.into_iter().filter(|name| folder.join(name).is_file()) {
        add_cluster_table(&folder.join(name), &ids, &mut of_owners).context(name)?;
    }
    let table = Arrays { of_rows: vec![("time".into(), times)], of_owners, owners }.into_table()?;
    let hints = Hints {
        mark: Some("cluster".into()),
        counts_samples: true,
        rate: rate(folder)?,
        is_text: false,
    };
    Ok(Table { hints, ..table })
}

/// Adds the columns that are new. A cluster that the table lacks has empty values.
fn add_cluster_table(path: &Path, ids: &[i64], all: &mut Vec<(String, Values)>) -> Result<()> {
    let text = Text::open(path)?;
    // Before any curation, Phy writes the header alone.
    if text.head.trim_ascii().split(|&byte| byte == b'\n').count() < 2 {
        return Ok(());
    }
    let mut table = text::open(text, Header::First)?;
    let (columns, mut rows) = (Vec::from_iter(0..table.columns.width()), HashMap::new());
    table.each(&columns, |row| {
        let cells = Vec::from_iter(
            columns
                .iter()
                .map(|&column| row.cell(column).map_or(String::new(), |cell| cell.to_string())),
        );
        let id: i64 = cells[0]
            .parse()
            .with_context(|| format!("column 1: {:?} is not a cluster's number", cells[0]))?;
        ensure!(rows.insert(id, cells).is_none(), "column 1: cluster {id} is listed twice");
        Ok(())
    })?;
    for (column, name) in table.columns.header().unwrap_or_default().iter().enumerate().skip(1) {
        if all.iter().all(|(known, _)| known != name) {
            let value = |id| rows.get(id).map_or(String::new(), |cells| cells[column].clone());
            all.push((name.clone(), Values::Text(ids.iter().map(value).collect())));
        }
    }
    Ok(())
}

/// The `sample_rate` of `params.py`, which is read as text and never run.
fn rate(folder: &Path) -> Result<Option<Exact>> {
    let path = folder.join(SETTINGS);
    if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    files::open_text(&path).and_then(|mut text| text.read_to_end(&mut bytes)).context(SETTINGS)?;
    let text = String::from_utf8_lossy(&bytes);
    let value = text
        .lines()
        .filter_map(|line| line.split('#').next()?.split_once('='))
        .rfind(|(key, _)| key.trim() == "sample_rate");
    Ok(value.and_then(|(_, value)| Exact::parse(value.trim(), b'.')).filter(|rate| rate.digits > 0))
}
