//! The `--dir` option of both subcommands.

use std::path::PathBuf;

use anyhow::Context;

use crate::commands::data_directory::get_data_directory;

#[derive(clap::Args)]
pub struct DirectoryArgs {
    /// The folder of tables [default: odwar/tables in your data folder]
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

impl DirectoryArgs {
    pub fn get_path(&self) -> anyhow::Result<PathBuf> {
        (self.dir.clone().or_else(|| get_data_directory("tables")))
            .context("there is no home directory to store tables in: use --dir DIR")
    }
}
