//! The spike times and the trials of an NWB file.

use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use hdf5_reader::group::Group;
use hdf5_reader::{Dataset, Datatype, Hdf5File};

use super::Table;
use super::arrays::{Arrays, Values};

pub const MAGIC: &[u8] = b"\x89HDF";

fn group(path: &Path, name: &str, holding: &str) -> Result<Group> {
    let file = Hdf5File::open(path).context("cannot read it as an NWB file")?;
    file.group(name).with_context(|| format!("the file has no {holding}: they belong in {name}"))
}

/// `None` for what is neither numbers nor text.
fn values(dataset: &Dataset) -> Result<Option<Values>> {
    macro_rules! read {
        ($number:ty) => {
            dataset.read_array::<$number>()?.into_raw_vec_and_offset().0
        };
    }
    Ok(Some(match dataset.dtype() {
        Datatype::FloatingPoint { size: 8, .. } => Values::Double(read!(f64)),
        Datatype::FloatingPoint { size: 4, .. } => Values::Single(read!(f32)),
        Datatype::FixedPoint { size, signed, .. } => match (size, signed) {
            (1, true) => Values::of_integers(read!(i8)),
            (2, true) => Values::of_integers(read!(i16)),
            (4, true) => Values::of_integers(read!(i32)),
            (_, true) => Values::of_integers(read!(i64)),
            (1, false) => Values::of_integers(read!(u8)),
            (2, false) => Values::of_integers(read!(u16)),
            (4, false) => Values::of_integers(read!(u32)),
            (_, false) => Values::of_integers(read!(u64)),
        }?,
        // h5py's booleans.
        Datatype::Enum { members, .. }
            if members.len() == 2 && dataset.raw_element_size()? == 1 =>
        {
            Values::Text(
                dataset.read_raw_bytes()?.iter().map(|&byte| (byte != 0).to_string()).collect(),
            )
        }
        Datatype::String { .. } => Values::Text(dataset.read_strings()?),
        Datatype::VarLen { base, .. } if base.is_vlen_string_base() => {
            Values::Text(dataset.read_strings()?)
        }
        _ => return Ok(None),
    }))
}

fn column(group: &Group, name: &str) -> Result<Values> {
    let dataset =
        group.dataset(name).with_context(|| format!("the table {} has no {name}", group.name()))?;
    ensure!(dataset.ndim() == 1, "{name} has {} axes, not one", dataset.ndim());
    values(&dataset).context(name.to_owned())?.with_context(|| format!("{name} holds no numbers"))
}

/// A row for each spike, with the columns of its unit.
pub fn open_spikes(path: &Path) -> Result<Table> {
    let units = &group(path, "/units", "spike times")?;
    let (times, ids) = (column(units, "spike_times")?, column(units, "id")?);
    let Values::Whole(ends) = column(units, "spike_times_index")? else {
        bail!("spike_times_index must hold integers")
    };
    ensure!(
        ends.len() == ids.len()
            && ends.is_sorted()
            && ends.first() >= Some(&0)
            && ends.last() == Some(&(times.len() as i64)),
        "spike_times_index does not cut the {} spike times into {} units",
        times.len(),
        ids.len()
    );
    let mut owners = Vec::new();
    ends.iter().zip(0..).for_each(|(&end, unit)| owners.resize(end as usize, unit));

    let (names, mut notes) = (units.member_names()?.1, Vec::new());
    let is_plain = |name: &&String| {
        *name != "id" && !name.ends_with("_index") && !names.contains(&format!("{name}_index"))
    };
    let mut of_owners = vec![("unit".into(), ids)];
    for name in names.iter().filter(is_plain) {
        // A column that cannot be read matters only if it is asked for.
        let dataset = units.dataset(name).ok().filter(|own| own.shape() == [ends.len() as u64]);
        of_owners.extend(dataset.and_then(|own| values(&own).ok()?).map(|own| (name.clone(), own)));
    }
    let silent = usize::from(ends[0] == 0) + ends.array_windows().filter(|[a, b]| a == b).count();
    notes.extend((silent > 0).then(|| format!("{silent} units have no spikes")));
    let mut table =
        Arrays { of_rows: vec![("time".into(), times)], of_owners, owners }.into_table()?;
    (table.hints.mark, table.notes) = (Some("unit".into()), notes);
    Ok(table)
}

/// A row for each trial, with its start and its stop.
pub fn open_trials(path: &Path) -> Result<Table> {
    let trials = &group(path, "/intervals/trials", "trials")?;
    let (starts, stops) = (column(trials, "start_time")?, column(trials, "stop_time")?);
    ensure!(starts.len() == stops.len(), "{} trials start, and {} stop", starts.len(), stops.len());
    let of_rows = vec![("start_time".into(), starts), ("stop_time".into(), stops)];
    Arrays { of_rows, ..Arrays::default() }.into_table()
}
