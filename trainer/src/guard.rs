//! Refuses an output that cannot be written, or that would spoil an input.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::shards;
use crate::table::{kilosort, suite2p};

/// Checks, before a long job, that `out` can be written and is none of the job's inputs.
pub fn ensure_usable<'a>(
    out: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let Some(out) = out else { return Ok(()) };
    let folder = std::path::absolute(out)?.with_file_name("");
    ensure!(folder.is_dir(), "{}: the folder {} does not exist", out.display(), folder.display());
    ensure!(!out.is_dir(), "{}: this is a folder, and the output is a file", out.display());
    let target = out.canonicalize().ok().filter(|target| target.is_file());
    let is_replaced = |input: &Path| {
        let Some((target, input)) = target.as_ref().zip(input.canonicalize().ok()) else {
            return false;
        };
        let mut members = kilosort::members().chain(suite2p::MEMBERS);
        *target == input
            || (target.starts_with(input) && members.any(|name| target.ends_with(name)))
    };
    for input in inputs {
        ensure!(!is_replaced(input), "{}: the output would replace the input", out.display());
        ensure!(
            !(shards::is_shard(out)
                && shards::is_folder(input)
                && input.canonicalize()? == folder.canonicalize()?),
            "{}: the output would be one of the shards that are read",
            out.display()
        );
    }
    Ok(())
}

/// Checks, before a long job, that the new shards will be all that the folder holds.
pub fn ensure_usable_folder<'a>(
    folder: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    if !folder.exists() {
        return ensure_usable(Some(&PathBuf::from_iter(folder.components())), []);
    }
    let (shards, home) = (shards::list(folder)?, folder.canonicalize()?);
    for input in inputs.into_iter().filter_map(|input| input.canonicalize().ok()) {
        let is_replaced = input.parent() == Some(&home) && shards::is_own(&input);
        ensure!(
            !is_replaced && (input != home || shards.is_empty()),
            "{}: the output would replace the input",
            folder.display()
        );
    }
    match shards.iter().find(|shard| !shards::is_own(shard)) {
        Some(other) => bail!(
            "{}: it would be read as one of the shards: move it away, or name another folder",
            other.display()
        ),
        None => Ok(()),
    }
}
