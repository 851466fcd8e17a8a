//! The size limits of one game, which bound the reader's memory for any input.

use std::fmt;

/// A quantity that is limited in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Limit {
    /// Plies from the start to the end of any one line.
    Plies,
    /// Moves, comments, NAGs and brackets, in all lines together.
    Items,
    /// The depth of nested variations.
    Nesting,
    /// Bytes of comment on one move, or of text between two games.
    CommentBytes,
    /// Bytes of moves and comments together.
    GameBytes,
    Tags,
    /// Bytes in a tag's name or its value.
    TagBytes,
}

impl Limit {
    pub const fn maximum(self) -> usize {
        match self {
            Limit::Plies => 20_000,
            Limit::Items => 500_000,
            Limit::Nesting | Limit::Tags => 1000,
            Limit::CommentBytes => 1_000_000,
            Limit::GameBytes => 16_000_000,
            Limit::TagBytes => 8000,
        }
    }
}

/// The amount and its unit, such as `20000 plies in a line`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = match self {
            Limit::Plies => "plies in a line",
            Limit::Items => "moves, comments and marks in a game",
            Limit::Nesting => "variations inside one another",
            Limit::CommentBytes => "bytes in a comment or between games",
            Limit::GameBytes => "bytes in a game",
            Limit::Tags => "tags in a game",
            Limit::TagBytes => "bytes in a tag",
        };
        write!(f, "{} {unit}", self.maximum())
    }
}
