//! One game's file. It overwrites only the contents that it last wrote.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::commands::atomic_file::AtomicFile;

pub struct SaveFile {
    /// If this path exists, a number is appended to its stem.
    pub requested_path: PathBuf,
    /// The actual path, and the contents last written to it.
    last_write: Option<(PathBuf, String)>,
}

impl SaveFile {
    pub fn new(requested_path: PathBuf) -> SaveFile {
        SaveFile { requested_path, last_write: None }
    }

    pub fn from_existing(path: PathBuf, contents: String) -> SaveFile {
        SaveFile { requested_path: path.clone(), last_write: Some((path, contents)) }
    }

    /// Returns `None` before the first write.
    pub fn path(&self) -> Option<&Path> {
        self.last_write.as_ref().map(|(path, _)| path.as_path())
    }

    /// Makes the next write create a new file.
    pub fn detach(&mut self) {
        self.last_write = None;
    }

    /// Whether another program has changed or deleted the file since the last write.
    pub fn is_externally_modified(&self) -> bool {
        self.last_write.as_ref().is_some_and(|(path, contents)| !has_contents(path, contents))
    }

    /// Creates a new file if another program has changed or locked the current one.
    pub fn write(&mut self, contents: String) -> io::Result<()> {
        let path = match &self.last_write {
            Some((path, expected)) if replace_if_unchanged(path, expected, &contents).is_ok() => {
                path.clone()
            }
            _ => self.create_file(&contents)?,
        };
        self.last_write = Some((path, contents));
        Ok(())
    }

    fn create_file(&self, contents: &str) -> io::Result<PathBuf> {
        if self.requested_path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        self.requested_path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let candidates = (1..).map(|number| append_number(&self.requested_path, number));
        for path in candidates.filter(|path| path.symlink_metadata().is_err()) {
            match stage_contents(&path, contents)?.create() {
                // Another process created the file after the check.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                result => return result.map(|()| path),
            }
        }
        unreachable!("the range of numbers is unbounded")
    }
}

fn has_contents(path: &Path, expected: &str) -> bool {
    fs::metadata(path)
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() == expected.len() as u64)
        && fs::read(path).is_ok_and(|actual| actual == expected.as_bytes())
}

fn replace_if_unchanged(path: &Path, expected: &str, contents: &str) -> io::Result<()> {
    // A symbolic link is followed instead of replaced.
    let target = fs::canonicalize(path)?;
    let file = stage_contents(&target, contents)?;
    if has_contents(&target, expected) {
        file.replace()
    } else {
        Err(io::Error::other("it has changed"))
    }
}

fn stage_contents(target: &Path, contents: &str) -> io::Result<AtomicFile> {
    let mut file = AtomicFile::open(target)?;
    file.write_all(contents.as_bytes())?;
    Ok(file)
}

/// "game.pgn" for 1, "game-2.pgn" for 2, and so on.
fn append_number(path: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or("pgn".as_ref()));
    path.with_file_name(name)
}
