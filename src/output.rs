//! Output files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::Error;

/// The disk is told to start on what has been written after each stretch of this many bytes.
const STRETCH: usize = 8 << 20;

/// Keeps the disk busy while the rest is made, so that the last wait for it is short.
struct Eager<'a> {
    file: &'a File,
    pending: usize,
}

impl Write for Eager<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.pending += written;
        if self.pending >= STRETCH {
            self.pending = 0;
            #[cfg(target_os = "linux")]
            // SAFETY: it takes no pointers. It is only a hint, and `sync_all` reports any failure.
            unsafe {
                let file = std::os::fd::AsRawFd::as_raw_fd(self.file);
                libc::sync_file_range(file, 0, 0, libc::SYNC_FILE_RANGE_WRITE);
            }
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Lets `fill` write a file beside `path`, and moves it there only once it is complete and on disk.
///
/// A link is followed, and a pipe or a device is written in place.
pub fn replace<E: From<Error>>(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), E>,
) -> Result<(), E> {
    let failed = Error::io(path);
    let write = |file: &File| -> Result<(), E> {
        let mut writer = BufWriter::with_capacity(1 << 16, Eager { file, pending: 0 });
        fill(&mut writer)?;
        Ok(writer.flush().map_err(&failed)?)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&File::options().write(true).open(path).map_err(&failed)?);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(&failed)?;
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new()
        .prefix(".cadlag-")
        .make_in(folder, |name| File::create_new(name))
        .map_err(&failed)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).map_err(&failed)?;
    }
    write(draft.as_file())?;
    draft.as_file().sync_all().map_err(&failed)?;
    draft.persist(target).map_err(|refusal| failed(refusal.error))?;
    Ok(())
}
