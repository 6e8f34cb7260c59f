//! Cuts a stream of text between records, so that the pieces can be parsed on threads.

use std::io::Read;

use anyhow::{Result, bail};
use memchr::{memchr, memchr_iter, memrchr2};

use crate::files::Text;

const CHUNK_BYTES: usize = 1 << 20;

/// A longer record comes from a stray quote.
pub const MAX_RECORD_BYTES: usize = 1 << 28;

pub struct Chunk {
    pub bytes: Vec<u8>,
    first_line: usize,
    line_end: u8,
}

impl Chunk {
    /// The number of the line that holds the first text at or after byte `at`.
    pub fn line(&self, at: usize) -> usize {
        let breaks = self.bytes[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        self.first_line + memchr_iter(self.line_end, &self.bytes[..at + breaks]).count()
    }
}

pub struct Chunks {
    /// `None` at the end, or after an error.
    rest: Option<Box<dyn Read + Send>>,
    pending: Chunk,
    /// Of CSV, in which a line end inside quotes ends no record.
    separator: Option<u8>,
}

impl Chunks {
    /// The text from byte `start` of its head on.
    pub fn new(Text { head, rest }: Text, start: usize, separator: Option<u8>) -> Self {
        let line_end = if memchr(b'\n', &head).is_some() { b'\n' } else { b'\r' };
        let first_line = 1 + memchr_iter(line_end, &head[..start]).count();
        let pending = Chunk { bytes: head[start..].into(), first_line, line_end };
        Self { rest: Some(rest), pending, separator }
    }

    /// Where the last whole record of the pending text ends, and where a quote is left open.
    fn last_boundary(&self) -> (usize, Option<usize>) {
        let bytes = &self.pending.bytes;
        let last_in = |from: usize, to: usize| {
            memrchr2(b'\n', b'\r', &bytes[from..to]).map(|at| from + at + 1)
        };
        let (mut boundary, mut unquoted, mut opened) = (0, 0, None);
        if let Some(separator) = self.separator {
            for at in memchr_iter(b'"', bytes) {
                if opened.take().is_some() {
                    unquoted = at + 1;
                } else if at == unquoted || [separator, b'\n', b'\r'].contains(&bytes[at - 1]) {
                    // A quote inside a field is a letter like any other.
                    (boundary, opened) = (last_in(unquoted, at).unwrap_or(boundary), Some(at));
                }
            }
        }
        let last = opened.is_none().then(|| last_in(unquoted, bytes.len())).flatten();
        (last.unwrap_or(boundary), opened)
    }

    fn read(&mut self, mut rest: Box<dyn Read + Send>) -> Result<Chunk> {
        let end = loop {
            let bytes = &mut self.pending.bytes;
            let wanted = CHUNK_BYTES.max(bytes.len());
            bytes.reserve(wanted);
            let is_over = rest.by_ref().take(wanted as u64).read_to_end(bytes)? < wanted;
            let len = bytes.len();
            match self.last_boundary() {
                (_, None) if is_over => break len,
                (boundary @ 1.., _) => {
                    self.rest = Some(rest);
                    break boundary;
                }
                (_, Some(at)) if is_over || len > MAX_RECORD_BYTES => {
                    bail!(
                        "line {}: a quote opens and is never closed: close it, or remove it",
                        self.pending.line(at)
                    )
                }
                _ if len > MAX_RECORD_BYTES => {
                    bail!(
                        "line {} is past the limit of {MAX_RECORD_BYTES} bytes",
                        self.pending.first_line
                    )
                }
                _ => {}
            }
        };
        let Chunk { bytes, first_line, line_end } = &mut self.pending;
        let next = Chunk {
            first_line: *first_line + memchr_iter(*line_end, &bytes[..end]).count(),
            bytes: bytes.split_off(end),
            line_end: *line_end,
        };
        Ok(std::mem::replace(&mut self.pending, next))
    }
}

impl Iterator for Chunks {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rest.take().map(|rest| self.read(rest))
    }
}
