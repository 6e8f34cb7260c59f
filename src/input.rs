//! Reading text whose size is not known.

use std::io::{BufRead, Read};
use std::path::Path;

use crate::{Error, Result, memory};

const STEP: usize = 1 << 16;

/// Reading JSON takes up to this many bytes for each of its own.
const JSON_BYTES: f64 = 8.0;

/// The text up to and with the byte `end`; empty at the end of the file. It stops early after a
/// NUL, which no JSON holds, so that a large binary file is refused at once.
pub(crate) fn text_until(end: u8, file: &mut impl BufRead, path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    loop {
        let read = file.take(STEP as u64).read_until(end, &mut bytes).map_err(Error::io(path))?;
        if read < STEP || bytes.ends_with(&[end]) || bytes[bytes.len() - read..].contains(&0) {
            memory::ensure_fits(JSON_BYTES * bytes.len() as f64, "the file")?;
            return String::from_utf8(bytes).map_err(|_| {
                Error::Format(format!("{}: this is not text in UTF-8", path.display()))
            });
        }
        memory::reserve(&mut bytes, STEP, "the file")?;
    }
}
