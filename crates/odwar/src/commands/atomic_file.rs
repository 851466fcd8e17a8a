//! Writes output to a temporary file and renames it, so that no file is left partly written.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

/// The new contents of a target file. They are buffered in an anonymous temporary file, so an error
/// or a signal leaves no file behind.
pub struct AtomicFile {
    file: File,
    target: PathBuf,
    /// The target's exclusive handle and its metadata at the start, if the target existed.
    original: Option<(File, Metadata)>,
}

impl AtomicFile {
    /// Fails if `target` is not writable, or if another program has locked it.
    pub fn open(target: &Path) -> io::Result<AtomicFile> {
        let open_original = |metadata: Metadata| {
            if metadata.permissions().readonly() {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            match odwar_log::open_exclusive(target, &mut File::options()) {
                Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                    let message = "another program, such as a match, is writing it";
                    Err(io::Error::new(error.kind(), message))
                }
                result => Ok((result?, metadata)),
            }
        };
        let original = target.metadata().ok().map(open_original).transpose()?;
        let file = tempfile::tempfile_in(get_directory(target))?;
        Ok(AtomicFile { file, target: target.to_owned(), original })
    }

    pub fn get_target(&self) -> &Path {
        &self.target
    }

    /// Fails if the target has been created, changed or deleted since [`AtomicFile::open`].
    pub fn ensure_target_unchanged(&self) -> io::Result<()> {
        let get_stamp = |metadata: &Metadata| {
            (metadata.len(), metadata.modified().ok(), metadata.created().ok())
        };
        let expected = self.original.as_ref().map(|(_, metadata)| get_stamp(metadata));
        let actual = self.target.metadata().ok().as_ref().map(get_stamp);
        if actual == expected { Ok(()) } else { Err(make_conflict_error()) }
    }

    /// Replaces the target's contents, unless the target has changed since [`AtomicFile::open`].
    /// The target keeps its permissions and, on Unix, its owner, its group and its hard links.
    pub fn replace(self) -> io::Result<()> {
        let Some((original_file, metadata)) = &self.original else {
            return self.create().map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => make_conflict_error(),
                _ => error,
            });
        };
        let copy = self.create_named_copy()?;
        self.ensure_target_unchanged()?;
        if !transfer_ownership(copy.as_file(), metadata) {
            return overwrite_in_place(original_file, copy);
        }
        // A change of owner clears the set-user-ID and set-group-ID bits.
        copy.as_file().set_permissions(metadata.permissions())?;
        if cfg!(windows) {
            // Windows cannot rename over a file that is open.
            drop(self.original);
        }
        Ok(copy.into_temp_path().persist(&self.target)?)
    }

    /// Creates the target. If it exists, the error is [`ErrorKind::AlreadyExists`].
    pub fn create(self) -> io::Result<()> {
        Ok(self.create_named_copy()?.into_temp_path().persist_noclobber(&self.target)?)
    }

    /// Copies the contents to a temporary file with the permissions that the target has or would get.
    fn create_named_copy(&self) -> io::Result<NamedTempFile> {
        let mut copy = (tempfile::Builder::new().prefix(".odwar-"))
            .make_in(get_directory(&self.target), |path| File::create_new(path))?;
        if let Some((_, metadata)) = &self.original {
            copy.as_file().set_permissions(metadata.permissions())?;
        }
        (&self.file).rewind()?;
        io::copy(&mut &self.file, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        Ok(copy)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn make_conflict_error() -> io::Error {
    io::Error::other("another program has changed it meanwhile")
}

fn get_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives `copy` the owner and group of `original`. Returns false if a rename cannot replace a
/// write: `original` has other hard links, or this user may not set its owner or group.
#[cfg(unix)]
fn transfer_ownership(copy: &File, original: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    let (uid, gid) = (original.uid(), original.gid());
    let has_same_owner =
        copy.metadata().is_ok_and(|metadata| (metadata.uid(), metadata.gid()) == (uid, gid));
    original.nlink() <= 1 && (has_same_owner || fchown(copy, Some(uid), Some(gid)).is_ok())
}

#[cfg(not(unix))]
fn transfer_ownership(_copy: &File, _original: &Metadata) -> bool {
    true
}

/// Writes `copy` over the contents of `target`. That is not atomic, so `copy` is deleted only once
/// `target` is complete.
fn overwrite_in_place(mut target: &File, mut copy: NamedTempFile) -> io::Result<()> {
    let mut overwrite = || {
        copy.rewind()?;
        let length = io::copy(copy.as_file_mut(), &mut target)?;
        target.set_len(length)?;
        target.sync_all()
    };
    overwrite().map_err(|error| {
        copy.disable_cleanup(true);
        let message = format!("{error}; the complete contents are in {}", copy.path().display());
        io::Error::new(error.kind(), message)
    })
}

/// The destination of [`write_output`].
pub enum Output {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    /// A regular file.
    File(Box<AtomicFile>),
}

impl Output {
    pub fn as_writer(&mut self) -> &mut dyn Write {
        match self {
            Output::Stream(stream) => stream,
            Output::File(file) => file,
        }
    }
}

/// Writes a file completely or not at all. The path `-` is standard output.
pub fn write_atomically(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    write_output(path, |output| write_contents(output.as_writer()))
}

/// As [`write_atomically`], for a `write_contents` that depends on the kind of destination or returns a value.
pub fn write_output<T>(
    path: &Path,
    write_contents: impl FnOnce(&mut Output) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if path == Path::new("-") {
        return write_contents(&mut Output::Stream(Box::new(io::stdout().lock())));
    }
    let write = || {
        // A symbolic link is followed, and a device or a pipe is written to instead of replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut output = if (target.exists() || target.is_symlink()) && !target.is_file() {
            Output::Stream(Box::new(File::create(path)?))
        } else {
            Output::File(Box::new(AtomicFile::open(&target)?))
        };
        let value = write_contents(&mut output)?;
        if let Output::File(file) = output {
            file.replace()?;
        }
        anyhow::Ok(value)
    };
    write().with_context(|| format!("{} was not written", path.display()))
}
