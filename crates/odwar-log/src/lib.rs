//! Append-only files with one writer and any number of readers.
//!
//! The crate serves Odwar's own programs and is not part of the stable interface.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use same_file::Handle;

/// A file that a long-running command appends its results to, and resumes from.
///
/// The handle is not in append mode, because Windows cannot truncate through such a handle.
#[derive(Debug)]
pub struct AppendLog {
    file: File,
    is_regular_file: bool,
}

impl AppendLog {
    /// Opens or creates the log at `path`. The errors are those of [`open_exclusive`].
    pub fn open(path: &Path) -> io::Result<AppendLog> {
        let file = open_exclusive(path, File::options().read(true).create(true))?;
        Ok(AppendLog { is_regular_file: file.metadata()?.is_file(), file })
    }

    /// False for a pipe or a device, which can only be appended to.
    pub fn is_regular_file(&self) -> bool {
        self.is_regular_file
    }

    /// The length in bytes.
    pub fn get_length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// A reader that starts at `offset`. All readers of one log share a file position.
    pub fn read_from(&self, offset: u64) -> io::Result<impl io::Read> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        Ok(&self.file)
    }

    /// Shortens the log to `length` bytes, which removes a partly written last record.
    pub fn truncate(&self, length: u64) -> io::Result<()> {
        self.file.set_len(length)
    }

    /// Writes `record` at the end of the log, without buffering.
    pub fn append(&self, record: &[u8]) -> io::Result<()> {
        if self.is_regular_file {
            (&self.file).seek(SeekFrom::End(0))?;
        }
        (&self.file).write_all(record)
    }

    /// Waits until the log is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }
}

/// Opens `path` for writing, and excludes other callers until the handle is closed. Readers are
/// never blocked.
///
/// # Errors
///
/// [`ErrorKind::ResourceBusy`] if another handle has the file, or the error of `options.open`.
pub fn open_exclusive(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    /// The Windows error code for a file whose share mode denies the access.
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let busy_error = || io::Error::new(ErrorKind::ResourceBusy, "another run is writing it");

    // A Windows file lock is mandatory and would block readers, so a share mode replaces it.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ);
    }
    loop {
        let file = match options.write(true).open(path) {
            Err(error)
                if cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) =>
            {
                return Err(busy_error());
            }
            result => result?,
        };
        if cfg!(windows) || !file.metadata()?.is_file() {
            return Ok(file);
        }
        // Other errors are ignored, because some network file systems have no locks.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(busy_error());
        }
        // The previous lock holder may have renamed another file to `path` since it was opened.
        if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
            return Ok(file);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Read;

    use super::*;

    #[test]
    fn open_log_excludes_writers_and_admits_readers() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("log");
        let log = AppendLog::open(&path).unwrap();
        log.append(b"first\n").unwrap();
        assert_eq!(AppendLog::open(&path).unwrap_err().kind(), ErrorKind::ResourceBusy);
        assert_eq!(fs::read(&path).unwrap(), b"first\n");
        drop(log);
        assert_eq!(AppendLog::open(&path).unwrap().get_length().unwrap(), 6);
    }

    #[test]
    fn append_writes_at_the_end_after_a_read_or_a_truncation() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("log");
        fs::write(&path, "first\nsec").unwrap();
        let log = AppendLog::open(&path).unwrap();
        assert_eq!(io::read_to_string(log.read_from(6).unwrap()).unwrap(), "sec");
        log.truncate(6).unwrap();
        log.append(b"second\n").unwrap();
        log.read_from(0).unwrap().read_exact(&mut [0; 2]).unwrap();
        log.append(b"third\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"first\nsecond\nthird\n");
    }
}
