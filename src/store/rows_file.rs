//! The file of `--games-csv`. It grows as `FILE.part` and gets its name when the run ends; a
//! resumed run cuts it back to the rows of its checkpoint.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::whole_file::{self, cannot_write, is_stream, real_path, unwritable};
use crate::error::{Error, Result};

pub(crate) struct RowsFile {
    path: PathBuf,
    sink: Sink,
    bytes: u64,
}

enum Sink {
    Part(File),
    /// Rows that have gone down a pipe cannot be taken back.
    Stream(Box<dyn Write>),
}

fn part_of(path: &Path) -> PathBuf {
    real_path(path).with_added_extension("part")
}

impl RowsFile {
    pub(crate) fn is_stream(path: &Path) -> bool {
        path == Path::new("-") || is_stream(path)
    }

    /// Begins the file, or goes on after its first `kept` bytes.
    pub(crate) fn open(path: &Path, kept: u64) -> Result<Self> {
        let sink = match () {
            () if path == Path::new("-") => Sink::Stream(Box::new(io::stdout())),
            () if is_stream(path) => Sink::Stream(Box::new(
                OpenOptions::new().append(true).open(path).map_err(|error| unwritable(path, &error))?,
            )),
            () => Sink::Part(open_part(path, kept)?),
        };
        Ok(Self { path: path.into(), sink, bytes: kept })
    }

    /// Whether the first `kept` bytes are still there to go on from.
    pub(crate) fn has(path: &Path, kept: u64) -> bool {
        let length = |path: &Path| fs::metadata(path).ok().map(|found| found.len());
        // A run that was killed at its very end has renamed the file already.
        length(&part_of(path)).map_or(length(path) == Some(kept), |length| length >= kept)
    }

    pub(crate) fn write(&mut self, rows: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Part(file) => file.write_all(rows),
            Sink::Stream(stream) => stream
                .write_all(rows)
                .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }),
        };
        written.map_err(|error| cannot_write(&self.path, &error))?;
        self.bytes += rows.len() as u64;
        Ok(())
    }

    /// Puts the rows so far on the disk, and gives their length.
    pub(crate) fn secure(&mut self) -> Result<u64> {
        if let Sink::Part(file) = &self.sink {
            file.sync_data().map_err(|error| cannot_write(&self.path, &error))?;
        }
        Ok(self.bytes)
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self.sink {
            Sink::Part(_) => fs::rename(part_of(&self.path), real_path(&self.path))
                .map_err(|error| cannot_write(&self.path, &error)),
            Sink::Stream(_) => Ok(()),
        }
    }
}

fn open_part(path: &Path, kept: u64) -> Result<File> {
    whole_file::check(path)?;
    let part = part_of(path);
    let failure = |error| unwritable(path, &error);
    if kept > 0 && !part.exists() {
        fs::rename(real_path(path), &part).map_err(failure)?;
    }
    let mut file =
        OpenOptions::new().write(true).create(true).truncate(false).open(&part).map_err(failure)?;
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        return Err(Error::new(format!("another sim is writing {}", path.display()))
            .help("give each run its own --games-csv"));
    }
    file.set_len(kept).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failure)?;
    Ok(file)
}
