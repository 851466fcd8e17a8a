//! Atomic replacement of a file.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

/// Writes a temporary file and renames it to `path`, so an interruption leaves no partial file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let directory = path.parent().filter(|directory| !directory.as_os_str().is_empty());
    let write = || {
        let mut file = tempfile::NamedTempFile::new_in(directory.unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        anyhow::Ok(file.persist(path)?)
    };
    write().map(drop).with_context(|| format!("cannot write {}", path.display()))
}
