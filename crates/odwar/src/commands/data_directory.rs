//! The default location of saved games and tablebases.

use std::env;
use std::path::PathBuf;

/// `odwar/NAME` in the user's data directory, or `None` if there is no home directory.
pub fn get_data_directory(name: &str) -> Option<PathBuf> {
    let read_path =
        |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let base = read_path("XDG_DATA_HOME")
        .or_else(|| read_path("APPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".local").join("share")))?;
    Some(base.join("odwar").join(name))
}
