//! Move text: parsing it, resolving it against a position, and formatting it.

mod error;
mod format;
mod parse;
mod resolve;

pub use self::error::{MoveError, MoveErrorKind};
pub use self::parse::{MoveText, RankNumbering};

/// The ways in which programs write a null move.
pub const NULL_MOVES: [&str; 6] = ["--", "Z0", "0000", "@@@@", "<>", "pass"];
