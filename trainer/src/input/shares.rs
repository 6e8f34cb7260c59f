//! Reads events so that each rank holds a share, and the shares, end to end, are the whole.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use cadlag::events::{EventsBuilder, EventsReader};
use cadlag::{Context, Error, Events};
use serde::{Deserialize, Serialize};

use super::source::Source;
use super::{EventOptions, Inputs, TableOptions};
use crate::cluster::Ranks;
use crate::files;

/// An event file, or a shard.
#[derive(Serialize, Deserialize)]
struct Part {
    path: OsString,
    bytes: usize,
    /// Whether its bytes are its text, so that reading can start at any line.
    is_plain: bool,
}

/// `None` unless the path holds lines of events, which can be read again.
fn parts(path: &Path) -> Result<Option<Vec<Part>>> {
    let is_pipe = !path.is_file() && !path.is_dir();
    let paths = match (!is_pipe).then(|| Source::open(path, &TableOptions::default())) {
        Some(Ok(Source::Shards(shards))) => shards,
        Some(Ok(Source::EventFile(_))) => vec![path.into()],
        _ => return Ok(None),
    };
    let part = |path: PathBuf| {
        let (mut start, file) = (Vec::new(), File::open(&path).map_err(Error::io(&path))?);
        (&file).take(1).read_to_end(&mut start)?;
        let is_plain = start == b"{" && files::unpacked_name(&path) == path;
        Ok(Part { bytes: file.metadata()?.len() as usize, is_plain, path: path.into() })
    };
    paths.into_iter().map(part).collect::<Result<_>>().map(Some)
}

/// Where the first line starts that starts at `at` or later.
fn line_start(file: &mut File, at: usize) -> io::Result<u64> {
    let Some(before) = at.checked_sub(1) else { return Ok(0) };
    Ok(file.seek(SeekFrom::Start(before as u64))? + BufReader::new(file).skip_until(b'\n')? as u64)
}

/// Reads the lines that start within these bytes.
fn read_lines(reader: &mut EventsReader, path: &Path, [from, to]: [usize; 2]) -> Result<()> {
    let file = &mut File::open(path).map_err(Error::io(path))?;
    let (start, end) = (line_start(file, from)?, line_start(file, to)?);
    let mut read = |reader: &mut EventsReader, blank_lines: u64| {
        file.seek(SeekFrom::Start(start))?;
        let text = io::repeat(b'\n').take(blank_lines).chain(file.take(end - start));
        Ok(reader.read(&mut BufReader::with_capacity(1 << 16, text), path)?)
    };
    read(reader, 0).or_else(|cause| {
        // Only an error needs the number of its line, which takes a pass over all before it.
        let before = BufReader::new(File::open(path)?.take(start)).split(b'\n').count();
        read(&mut EventsReader::default(), before as u64).and(Err(cause))
    })
}

/// The lines that start in this rank's block of the bytes.
fn read_share(ranks: &Ranks, parts: &[Part]) -> Result<Events> {
    let own = ranks.block(parts.iter().map(|part| part.bytes).sum());
    let (mut reader, mut start) = (EventsReader::default(), 0);
    for Part { path, bytes, is_plain } in parts {
        let [from, to] = [own.start, own.end].map(|at| at.clamp(start, start + bytes) - start);
        if *is_plain && from < to {
            read_lines(&mut reader, path.as_ref(), [from, to])?;
        } else if from == 0 && to > 0 {
            files::read_events(&mut reader, path.as_ref())?;
        }
        start += bytes;
    }
    Ok(reader.finish()?)
}

/// Gives a share the unit and the labels that the whole would have.
fn as_part_of_whole(ranks: &Ranks, own: Events, path: &Path) -> Result<Events> {
    let (mut line, mut reader) = (Vec::new(), EventsReader::default());
    let telling = own.lengths().position(|len| len > 0).or((own.count() > 0).then_some(0));
    telling.into_iter().try_for_each(|at| own.write_some(at..at + 1, &mut line))?;
    for (rank, line) in ranks.gather(line).iter().enumerate() {
        let name = format!("{}, the share of rank {rank}", path.display());
        reader.read(&mut &line[..], Path::new(&name))?;
    }
    let whole = reader.finish()?;
    ensure!(whole.count() > 0, "{}: it holds no sequences", path.display());
    own.matched_to(&whole)?.named_like(&whole).with_context(|| path.display().to_string())
}

impl EventOptions {
    /// [`Self::read_with`], in shares. What is not lines of events, the leader reads alone.
    pub fn read_shares(
        &self,
        context: &Context,
        ranks: &Ranks,
        main: &Path,
        other: Option<&Path>,
    ) -> Result<Inputs> {
        if ranks.size() == 1 {
            return self.read_with(context, main, other);
        }
        let paths = Vec::from_iter([main].into_iter().chain(other));
        let lists: Option<Vec<_>> = ranks.ask_leader(|| match self.is_given() {
            true => Ok(None),
            false => paths.iter().map(|path| parts(path)).collect(),
        })?;
        let mut unit = None;
        let shares = ranks.together(match &lists {
            Some(lists) => lists.iter().map(|parts| read_share(ranks, parts)).collect(),
            None if ranks.is_leader() => self.read_with(context, main, other).map(|mut read| {
                unit = read.unit;
                read.others.insert(0, read.main);
                read.others
            }),
            None => Ok(vec![EventsBuilder::default().finish(); paths.len()]),
        })?;
        let mut all = shares.into_iter().zip(paths).map(|(own, path)| {
            if let Some(warning) = lists.as_ref().and_then(|_| super::cut_by_count(ranks, &own)) {
                note!("{}: {warning}", path.display());
            }
            as_part_of_whole(ranks, own, path)
        });
        let main = all.next().expect("the main file")?;
        Ok(Inputs { main, others: all.collect::<Result<_>>()?, unit })
    }
}
