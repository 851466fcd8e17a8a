//! Rewrites the input games as PGN.

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use odwar_pgn::Record;

use super::input::{DiagnosticPrinter, InputArgs, InputCounts, Location};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file, which may be the input, and only if every game is good [default: the
    /// good games to standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn get_path(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }
}

/// Reports the invalid games of `input`, and writes each valid one to `writer` after `transform`.
pub fn copy_games(
    input: &InputArgs,
    writer: impl Write,
    mut transform: impl FnMut(Location, &mut Record) -> anyhow::Result<()>,
) -> anyhow::Result<InputCounts> {
    let mut writer = BufWriter::new(writer);
    let mut diagnostics = DiagnosticPrinter::default();
    let counts = input.for_each_game(|location, result| {
        diagnostics.report(location, &result);
        let Ok(mut entry) = result else { return Ok(()) };
        transform(location, &mut entry.record)?;
        Ok(writer.write_all(format_pgn(&entry.record, location)?.as_bytes())?)
    })?;
    diagnostics.flush();
    writer.flush()?;
    Ok(counts)
}

/// Fails if the output would exceed one of the reader's limits. The error names `game_label`.
pub fn format_pgn(record: &Record, game_label: impl Display) -> anyhow::Result<String> {
    (record.to_pgn()).map_err(|limit| {
        anyhow!("{game_label} would have more than {limit}, and could not be read back")
    })
}
