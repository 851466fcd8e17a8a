//! Reads and writes JSON files that start with a format version.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::StudyError;

/// The current version of `study.json`, `search.json` and the games files.
const FORMAT_VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Versioned<T> {
    #[serde(rename = "odwar_study")]
    pub version: u32,
    #[serde(flatten)]
    pub content: T,
}

impl<T> Versioned<T> {
    pub fn new(content: T) -> Versioned<T> {
        Versioned { version: FORMAT_VERSION, content }
    }
}

/// Checks the version before the content, whose fields may differ in an unsupported version.
pub(super) fn parse_versioned<T: DeserializeOwned>(
    path: &Path,
    bytes: &[u8],
) -> Result<Versioned<T>, StudyError> {
    #[derive(Deserialize)]
    struct IgnoredContent {}
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let map_error = |error| StudyError::not_a_study(path, error);
    let Versioned::<IgnoredContent> { version, .. } =
        serde_json::from_slice(bytes).map_err(map_error)?;
    if !(1..=FORMAT_VERSION).contains(&version) {
        let cause =
            format!("its format is version {version}, and this Odwar reads 1 to {FORMAT_VERSION}");
        return Err(StudyError::not_a_study(path, cause));
    }
    serde_json::from_slice(bytes).map_err(map_error)
}

/// `None` if `path` does not exist.
pub(super) fn read_versioned<T: DeserializeOwned>(
    path: &Path,
) -> Result<Option<Versioned<T>>, StudyError> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => parse_versioned(path, &bytes.map_err(StudyError::map_read(path))?).map(Some),
    }
}

/// Writes `content` to a temporary file and renames it. Unless `replace` is set, an existing file,
/// which a concurrent shard may have written, is left unchanged.
pub(super) fn write_versioned(
    path: &Path,
    content: &impl Serialize,
    replace: bool,
) -> Result<(), StudyError> {
    let directory = path.parent().unwrap_or(path);
    let write = || {
        let mut text = serde_json::to_vec_pretty(&Versioned::new(content))?;
        text.push(b'\n');
        let mut file = tempfile::Builder::new()
            .prefix(".odwar-")
            .make_in(directory, |path| File::create_new(path))?;
        file.as_file_mut().write_all(&text)?;
        file.as_file().sync_all()?;
        match if replace { file.persist(path) } else { file.persist_noclobber(path) } {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
            _ => Ok(()),
        }
    };
    write().map_err(StudyError::map_write(path))
}

pub(super) fn format_json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("the value has only string keys");
    line.push(b'\n');
    line
}

/// The sorted names in `directory` that satisfy `predicate`.
pub(super) fn list_file_names(
    directory: &Path,
    predicate: impl Fn(&str) -> bool,
) -> Result<Vec<String>, StudyError> {
    let mut names = Vec::new();
    for entry in fs::read_dir(directory).map_err(StudyError::map_read(directory))? {
        let name = entry.map_err(StudyError::map_read(directory))?.file_name();
        names.extend(name.into_string().ok().filter(|name| predicate(name)));
    }
    names.sort();
    Ok(names)
}
