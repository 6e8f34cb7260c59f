//! Opening users' files, and writing results.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cadlag::events::EventsReader;
use cadlag::process::Process;
use cadlag::{Error, Events};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// What a file holds is told from this much of it.
const HEAD_BYTES: u64 = 1 << 18;

type Reader = Box<dyn Read + Send>;
type Unpack = fn(File) -> io::Result<Reader>;

/// The endings of compressed files.
const PACKINGS: [(&str, Unpack); 4] = [
    ("gz", |file| Ok(Box::new(flate2::read::MultiGzDecoder::new(file)))),
    ("zst", |file| Ok(Box::new(zstd::Decoder::new(file)?))),
    ("bz2", |file| Ok(Box::new(bzip2::read::MultiBzDecoder::new(file)))),
    ("xz", |file| Ok(Box::new(lzma_rust2::XzReader::new(BufReader::new(file), true)))),
];

fn packing(path: &Path) -> Option<Unpack> {
    PACKINGS.into_iter().find(|(ending, _)| ends_with(path, &[ending])).map(|(_, unpack)| unpack)
}

pub fn unpacked_name(path: &Path) -> PathBuf {
    packing(path).map_or_else(|| path.into(), |_| path.with_extension(""))
}

/// The file's text as UTF-8, however it is compressed and whichever byte-order mark it has.
pub fn open_text(path: &Path) -> io::Result<Reader> {
    let bytes = packing(path).unwrap_or(|file| Ok(Box::new(file)))(File::open(path)?)?;
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
}

/// A file that is opened once, as a pipe must be, and whose start can be looked at.
pub struct Text {
    pub head: Vec<u8>,
    pub rest: Reader,
}

impl Text {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut head, mut rest) = (Vec::new(), open_text(path)?);
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(Self { head, rest })
    }

    pub fn whole(self) -> impl Read + Send {
        Cursor::new(self.head).chain(self.rest)
    }
}

/// Reads an event file.
pub fn events_of(text: Text, path: &Path) -> Result<Events> {
    let events = Events::read(BufReader::with_capacity(1 << 16, text.whole()), path)?;
    ensure!(events.count() > 0, "{}: the file holds no sequences", path.display());
    Ok(events)
}

/// Takes in a whole event file.
pub fn read_events(reader: &mut EventsReader, path: &Path) -> Result<()> {
    let text = open_text(path).map_err(Error::io(path))?;
    Ok(reader.read(&mut BufReader::with_capacity(1 << 16, text), path)?)
}

/// Whether the file has the name of a model, or starts as one: no text starts with this byte.
pub fn is_model(path: &Path, text: &Text) -> bool {
    const TAG_OF_IR_VERSION: u8 = 0x08;
    text.head.first() == Some(&TAG_OF_IR_VERSION) || ends_with(path, &["onnx"])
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
                match cause.chain().find_map(|own| own.downcast_ref::<io::Error>()) {
                    Some(system) => {
                        Error::io(path)(io::Error::new(system.kind(), system.to_string())).into()
                    }
                    None => cause,
                }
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
