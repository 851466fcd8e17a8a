//! The crate's error type.

use std::io;
use std::path::PathBuf;

use odwar_rules::text_format::{format_list, quote};
use odwar_rules::{Rules, Variant};

/// The maximum number of pieces in a table, including the two royal pieces.
pub const MAX_PIECES: u32 = 5;

/// An ending could not be parsed, solved or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The game lacks the `tablebases` capability.
    #[error("there are tablebases for {}, but not for {variant}", format_supported_games())]
    Unsupported { variant: Variant },
    /// `text` is not the material of an ending of this game.
    #[error("{} is not an ending: {reason}", quote(text))]
    InvalidMaterial { text: String, reason: String },
    /// The ending has more than [`MAX_PIECES`]. The estimate saturates at `u64::MAX`.
    #[error(
        "{ending} has {piece_count} men and would need about {} of memory; tables hold at most {MAX_PIECES}",
        format_size(*required_bytes)
    )]
    TooManyPieces { ending: String, piece_count: u32, required_bytes: u64 },
    /// The estimate for one table exceeds the memory limit.
    #[error(
        "solving {ending} needs about {} of memory, but there is {}",
        format_size(*required_bytes),
        format_size(*available_bytes)
    )]
    MemoryLimit { ending: String, required_bytes: u64, available_bytes: u64 },
    /// The progress callback returned false.
    #[error("stopped before the ending was solved")]
    Cancelled,
    /// `action` is `read` or `write`.
    #[error("cannot {action} {}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    /// A file is corrupt, or its content does not match its name.
    #[error("{} is refused: {reason}", path.display())]
    InvalidFile { path: PathBuf, reason: String },
}

/// Returns [`Error::Unsupported`] unless the game of `rules` has the `tablebases` capability.
pub fn check_support(rules: Rules) -> Result<(), Error> {
    let variant = rules.variant();
    variant.capabilities().tablebases.then_some(()).ok_or(Error::Unsupported { variant })
}

fn format_supported_games() -> String {
    format_list(Variant::ALL.into_iter().filter(|variant| variant.capabilities().tablebases), "and")
}

fn format_size(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
    let power = bytes.max(1).ilog10() / 3;
    let tenths = u128::from(bytes) * 10 / 1000u128.pow(power);
    let suffix = if bytes == u64::MAX { " or more" } else { "" };
    format!("{}.{} {}{suffix}", tenths / 10, tenths % 10, UNITS[power as usize])
}
