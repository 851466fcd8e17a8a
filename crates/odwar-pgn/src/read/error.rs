//! The reader's errors.

use std::fmt;

use odwar_rules::text_format::quote;
use odwar_rules::{FenError, MoveError, Outcome, Rules, RulesError, Seat};

use crate::limits::Limit;
use crate::result::GameResult;
use crate::tags::FORMAT_VERSION;

/// A game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[error("line {line}: {kind}")]
pub struct ReadError {
    /// The line of the error, from 1.
    pub line: u64,
    pub kind: ReadErrorKind,
    /// The players that the game's tags name, in the order of their seats.
    pub players: Vec<String>,
    /// A preset under which the whole game is legal, if it is illegal under its `Variant` tag.
    pub suggested_rules: Option<Box<Rules>>,
}

/// The syntax of a caller's options, for the hint in an error message.
#[derive(Clone, Copy)]
pub enum OptionSyntax {
    /// `--rules jetan`
    CommandLine,
    /// `rules="jetan"`
    Python,
}

impl ReadError {
    /// Formats `kind`, followed by the option that would resolve the error, if one would.
    pub fn format_with_hint(&self, syntax: OptionSyntax) -> String {
        let format_option = |name: &str, value: &str| match syntax {
            OptionSyntax::CommandLine => format!("--{name} {value}"),
            OptionSyntax::Python => format!("{name}={value:?}"),
        };
        match (&self.kind, &self.suggested_rules) {
            (kind, Some(rules)) => {
                let message = kind.to_string();
                let period = if message.ends_with(['.', '?']) { "" } else { "." };
                let option = format_option("rules", &rules.to_string());
                format!("{message}{period} The whole game is legal with {option}")
            }
            (kind @ ReadErrorKind::InvalidEncoding { has_bom: false, .. }, _) => format!(
                "{kind}; specify its encoding, such as {} (Western European), shift_jis \
                 (Japanese), big5 or gbk (Chinese)",
                format_option("encoding", "windows-1252")
            ),
            (kind @ ReadErrorKind::NotText, _) => format!(
                "{kind}; if it is UTF-16 without a byte-order mark, specify {} or utf-16be",
                format_option("encoding", "utf-16le")
            ),
            (kind, _) => kind.to_string(),
        }
    }
}

/// The cause of a [`ReadError`]. Text that is quoted from the input is truncated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "kebab-case")
)]
pub enum ReadErrorKind {
    /// Nothing more is read after this error.
    #[error("the input cannot be read: {cause}")]
    Io { cause: String },
    /// The input starts with binary data. Nothing more is read.
    #[error("this is not a text file; if it is compressed, unpack it first")]
    NotText,
    /// The input has a byte sequence that is invalid in its encoding. Nothing more is read.
    #[error(
        "the text is not valid {encoding}{}",
        if *.has_bom { ", which its byte-order mark declares" } else { "" }
    )]
    InvalidEncoding {
        /// The encoding's name in the Encoding Standard, such as `Shift_JIS`.
        encoding: &'static str,
        /// Whether a byte-order mark selected it, in which case the caller's encoding is ignored.
        has_bom: bool,
    },
    /// There is neither a tag nor a move.
    #[error("there is no game here: PGN has tags such as [Variant \"jetan\"], and then moves")]
    NoGame,
    #[error("a second game begins here, but only one was expected")]
    SecondGame,
    #[error("bad tag {text:?}: a tag is written [Name \"value\"], on one line")]
    BadTag { text: String },
    #[error("the tag {name} is given twice, with different values")]
    RepeatedTag { name: String },
    /// `OdwarFormat` is not a supported version.
    #[error(
        "the game is in format {version:?}, but this Odwar reads up to {FORMAT_VERSION}; update it"
    )]
    UnknownFormat { version: String },
    #[error("bad {tag} tag: {cause}")]
    Rules { tag: &'static str, cause: RulesError },
    #[error("{cause}")]
    Fen { cause: Box<FenError> },
    #[error("{bad}{}", format_further_move(.further.as_deref()))]
    Move {
        /// The invalid move under the rules that the tags name.
        bad: Box<BadMove>,
        /// The first invalid move from another starting array, if it is later in the game.
        further: Option<Box<BadMove>>,
    },
    /// A symbol or a number that is not valid at its position.
    #[cfg_attr(feature = "serde", serde(rename = "stray"))]
    #[error("{text:?} has no place here")]
    UnexpectedText { text: String },
    #[error("the comment that begins here is never closed with \"}}\"")]
    UnclosedComment,
    #[error("the variation that begins here is never closed with \")\"")]
    UnclosedVariation,
    #[cfg_attr(feature = "serde", serde(rename = "early-variation"))]
    #[error("a variation must follow the move that it replaces")]
    VariationWithoutMove,
    /// There are moves between a result and the next game's tags.
    #[error("moves follow the result of the game before")]
    MovesAfterResult,
    #[error("the result {text:?} is none of 1-0, 0-1, 1/2-1/2 and *")]
    BadResult { text: String },
    #[cfg_attr(feature = "serde", serde(rename = "two-results"))]
    #[error("the Result tag says {tag}, but the moves end with {moves}")]
    ConflictingResults { tag: GameResult, moves: GameResult },
    /// The rules end the game with a result other than the given one.
    #[error(
        "the result is given as {given}, but under {rules} it is {}. {}",
        .outcome.result(), .outcome.describe(*.rules)
    )]
    WrongResult { given: GameResult, outcome: Outcome, rules: Rules },
    #[error("the {tag} tag is {}, but must be a whole number below 2^64", quote(.text))]
    BadNumber { tag: &'static str, text: String },
    /// A roll in the main line differs from the one that the `Seed` tag gives.
    #[error(
        "round {round}, {seat}'s turn: the record throws {given}, but its seed gives {seeded}; \
         to keep the dice as written, remove the Seed tag"
    )]
    #[cfg_attr(feature = "serde", serde(rename = "wrong-throw"))]
    WrongRoll {
        round: u32,
        #[cfg_attr(feature = "serde", serde(rename = "army"))]
        seat: Seat,
        given: String,
        seeded: String,
    },
    #[error("the result {} is neither four scores, such as 12-5-21-0, nor *", quote(.text))]
    BadScores { text: String },
    /// The result has scores, but neither the moves nor a `Termination` tag end the game.
    #[error("the result is given as {given}, but the moves stop before the game ends, at {scores}")]
    Unfinished { given: GameResult, scores: GameResult },
    #[error("the result is given as {given}, but the moves make it {scores}")]
    WrongScores { given: GameResult, scores: GameResult },
    #[error("there are more than {limit}, which is the limit")]
    TooLarge { limit: Limit },
    #[error("this is PGN4, Chess.com's format for four-player chess, which Odwar does not read")]
    Pgn4,
}

impl ReadErrorKind {
    pub(crate) fn at(self, line: u64) -> ReadError {
        ReadError { line, kind: self, players: Vec::new(), suggested_rules: None }
    }
}

/// A move of a record that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct BadMove {
    pub line: u64,
    /// The move number, which with four seats is the round.
    pub number: u32,
    pub seat: Seat,
    pub rules: Rules,
    /// Whether the record was read with ranks from 0. `cause` numbers them from 1.
    pub ranks_from_zero: bool,
    pub cause: MoveError,
}

impl fmt::Display for BadMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BadMove { number, seat, rules, cause, .. } = self;
        if !rules.variant().is_two_player() {
            return write!(f, "round {number}, {seat}'s turn: {cause}");
        }
        write!(f, "move {number} of {}, under {rules}: {cause}", rules.variant().seat_name(*seat))?;
        if self.ranks_from_zero {
            f.write_str(" (the record numbers the ranks from 0, and this message from 1)")?;
        }
        Ok(())
    }
}

fn format_further_move(further: Option<&BadMove>) -> String {
    further.map_or_else(String::new, |bad| {
        format!(" (From another starting array, the game reads on to line {}, {bad})", bad.line)
    })
}

/// Truncates input text for an error message.
pub(super) fn truncate_excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 80;
    match text.trim().char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => text.trim()[..end].to_owned() + "…",
        None => text.trim().to_owned(),
    }
}
