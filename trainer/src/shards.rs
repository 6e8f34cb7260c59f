//! A folder of shards: event files that, in name order, add up to one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cadlag::Error;

use crate::cluster::Ranks;
use crate::files;
use crate::table::{kilosort, suite2p};

/// New shards wait here until all are whole, so that a job that dies leaves the old ones as they were.
const DRAFTS: &str = ".cadlag-drafts";

/// The drafts take this name while they replace the old shards.
const MOVING: &str = ".cadlag-moving";

fn name(rank: usize) -> String {
    format!("part-{rank:06}.jsonl")
}

/// Whether cadlag would write a shard of this name.
pub fn is_own(shard: &Path) -> bool {
    let rank =
        shard.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("part-")?.parse().ok());
    rank.is_some_and(|rank| shard.ends_with(name(rank)))
}

/// Whether a file of this name counts. macOS leaves a hidden twin beside each that it copies.
pub fn is_shard(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|own| own.as_encoded_bytes().starts_with(b"."));
    !is_hidden && files::ends_with(&files::unpacked_name(path), &["jsonl"])
}

pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(Error::io(folder))?;
    let mut shards = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    shards.retain(|own| is_shard(own));
    shards.sort();
    Ok(shards)
}

/// Whether the path is a folder of shards, and none of another program's.
pub fn is_folder(path: &Path) -> bool {
    (path.join(MOVING).exists() || list(path).is_ok_and(|shards| !shards.is_empty()))
        && !kilosort::is_folder(path)
        && suite2p::find(path).is_none()
}

/// The shards of a folder, in order.
pub fn of(folder: &Path) -> Result<Vec<PathBuf>> {
    ensure!(
        !folder.join(MOVING).exists(),
        "the job that wrote these shards was stopped while it moved them in: run it again"
    );
    list(folder)
}

/// Has each rank write its shard, and then puts all of them in place of the old ones.
pub fn write(ranks: &Ranks, folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let (drafts, moving) = (folder.join(DRAFTS), folder.join(MOVING));
    let clear = |path: &Path| match path.exists() {
        true => fs::remove_dir_all(path).map_err(Error::io(path)),
        false => Ok(()),
    };
    ranks.ask_leader(|| Ok(clear(&drafts)?))?;
    let written = fs::create_dir_all(&drafts).map_err(Error::io(folder)).map_err(Into::into);
    let written = ranks.together(written.and_then(|()| fill(&drafts.join(name(ranks.rank())))));
    ranks.ask_leader(|| {
        if written.is_err() {
            // The cause of the failure matters more than this.
            let _ = clear(&drafts);
            return written;
        }
        clear(&moving)?;
        fs::rename(&drafts, &moving).map_err(Error::io(&drafts))?;
        for old in list(folder)?.into_iter().filter(|shard| is_own(shard)) {
            fs::remove_file(&old).map_err(Error::io(&old))?;
        }
        for shard in (0..ranks.size()).map(name) {
            let draft = moving.join(&shard);
            fs::rename(&draft, folder.join(shard)).map_err(Error::io(&draft))?;
        }
        Ok(clear(&moving)?)
    })
}
