//! Opening users' files, and writing results.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use cadlag::process::Process;
use cadlag::{Error, Events};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The file's text as UTF-8, whichever byte-order mark it has.
pub fn open_text(path: &Path) -> std::io::Result<Box<dyn Read>> {
    Ok(Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?)))
}

pub fn read_events(path: &Path) -> Result<Events> {
    let events = match Events::read(BufReader::new(open_text(path).map_err(Error::io(path))?), path)
    {
        Err(Error::Format(cause)) if ends_with(path, &["csv", "tsv", "txt"]) => {
            bail!("{cause}. Make an event file from a table with `cadlag convert`")
        }
        events => events?,
    };
    ensure!(events.count() > 0, "{}: the file holds no sequences", path.display());
    Ok(events)
}

/// Whether the file has the name of a model, or starts as one: no text starts with this byte.
pub fn is_model(path: &Path) -> Result<bool> {
    const TAG_OF_IR_VERSION: u8 = 0x08;
    let mut first = Vec::new();
    File::open(path)
        .and_then(|file| file.take(1).read_to_end(&mut first))
        .map_err(Error::io(path))?;
    Ok(first == [TAG_OF_IR_VERSION] || ends_with(path, &["onnx"]))
}

pub fn read_process(path: &Path) -> Result<Process> {
    let text = open_text(path).and_then(std::io::read_to_string).map_err(Error::io(path))?;
    Ok(Process::from_json(&text).map_err(|error| error.within(path.display()))?)
}

/// Writes to `out`, whole or not at all, or else to standard output.
pub fn write(
    out: Option<&Path>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
) -> Result<()> {
    match out {
        Some(path) => cadlag::output::replace(path, |file| {
            fill(file).map_err(|cause| {
                cause
                    .downcast::<std::io::Error>()
                    .map_or_else(|cause| cause, |cause| Error::io(path)(cause).into())
            })
        }),
        None => {
            let mut stdout = BufWriter::with_capacity(1 << 16, std::io::stdout());
            fill(&mut stdout)?;
            Ok(stdout.flush()?)
        }
    }
}

pub fn print(text: impl std::fmt::Display) -> Result<()> {
    write(None, |stdout| Ok(writeln!(stdout, "{text}")?))
}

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
    for input in inputs {
        ensure!(
            target.is_none() || input.canonicalize().ok() != target,
            "{}: the output would replace the input",
            out.display()
        );
    }
    Ok(())
}

pub fn ends_with(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Keeps a failed write a system error, so that it is given the file's name.
pub fn csv_cause(cause: csv::Error) -> anyhow::Error {
    match cause.kind() {
        csv::ErrorKind::Io(system) => std::io::Error::new(system.kind(), system.to_string()).into(),
        _ => cause.into(),
    }
}

pub fn write_text(out: Option<&Path>, text: &str) -> Result<()> {
    write(out, |out| Ok(out.write_all(text.as_bytes())?))
}

/// A cell that a spreadsheet will not run as a formula.
pub fn csv_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    format!("{}{text}", if is_formula { "'" } else { "" })
}
