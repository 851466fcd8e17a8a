//! Errors in a FEN.

use super::{MAX_COUNTER, MAX_POINTS};
use crate::text_format::{format_list, format_suggestion, quote};
use crate::{Rules, SetupError, Variant};

/// A FEN that is malformed, or that does not describe a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[error("bad FEN {}: {}", quote(.fen), self.describe_kind())]
pub struct FenError {
    pub fen: String,
    pub kind: FenErrorKind,
    /// Supplies the piece names of the message.
    #[cfg_attr(feature = "serde", serde(skip))]
    preset: &'static crate::Preset,
}

impl FenError {
    pub(crate) fn new(rules: Rules, fen: &str, kind: FenErrorKind) -> FenError {
        FenError { fen: fen.trim().to_owned(), kind, preset: rules.preset() }
    }

    fn describe_kind(&self) -> String {
        let text = self.kind.to_string();
        // The other kinds quote the user's text and name no piece.
        match self.kind {
            FenErrorKind::UnknownPiece { .. } | FenErrorKind::Invalid { .. } => {
                self.preset.rules().rename_pieces(&text)
            }
            _ => text,
        }
    }
}

/// What is wrong with a FEN. `rank` counts from 1, and `text` is the invalid part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum FenErrorKind {
    #[error("it is empty")]
    Empty,
    #[error("a {variant} board has {expected} ranks, not {found}{}", suggest_variant(*.found))]
    RankCount {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        found: usize,
        expected: u8,
    },
    #[error("rank {rank}, {}, has {found} squares instead of {expected}", quote(.text))]
    RankLength { rank: u8, text: String, found: u64, expected: u8 },
    #[error("rank {rank}, {}, has a count of empty squares that starts with 0", quote(.text))]
    ZeroCount { rank: u8, text: String },
    #[error(
        "{letter:?} on rank {rank} is no piece of {variant}, whose letters are {}",
        format_list(.variant.piece_kinds().iter().map(|kind| format!("{} ({kind})", kind.letter())), "and")
    )]
    UnknownPiece {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        rank: u8,
        letter: char,
    },
    #[error(
        "{} on rank {rank} is not a piece: write s, w, n or e for the army, and then K, E, H, B or P",
        quote(.text)
    )]
    UnknownSeatPiece { rank: u8, text: String },
    #[error(
        "the side to move is {}, but must be w for the upper-case side or b for the lower-case{}",
        quote(.text), format_suggestion(.suggestion)
    )]
    SideToMove { text: String, suggestion: Option<&'static str> },
    #[error("the army to play is {}, but must be s, w, n or e", quote(.text))]
    SeatToMove { text: String },
    #[error("the third field, {}, must say who still has the escape: Ee, E, e or -", quote(.text))]
    Escapes { text: String },
    #[error("the third field, {}, must be \"-\": {variant} has no castling", quote(.text))]
    Castling {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        text: String,
    },
    #[error("the fourth field, {}, must be \"-\": there is no en passant", quote(.text))]
    EnPassant { text: String },
    #[error("the third field, {}, must be the unused faces of the rules' dice, such as 31, or -", quote(.text))]
    Dice { text: String },
    #[error("the fourth field, {}, must be four scores up to {MAX_POINTS}, such as 0-5-2-0", quote(.text))]
    Scores { text: String },
    #[error("the fifth field, {}, must be the kings that each army has captured, such as 0-1-0-0", quote(.text))]
    KingsTaken { text: String },
    #[error("the counter {} must be a whole number from 0 to {MAX_COUNTER}", quote(.text))]
    Counter { text: String },
    #[error("{} follows the last field", quote(.text))]
    TrailingText { text: String },
    /// The text is well formed, but `errors` is not empty.
    #[error("{}", format_list(.errors, "and"))]
    Invalid { errors: Vec<SetupError> },
}

fn suggest_variant(rank_count: usize) -> String {
    let variant =
        Variant::ALL.into_iter().find(|variant| usize::from(variant.board_size()) == rank_count);
    variant.map_or_else(String::new, |variant| {
        format!(". Did you mean the rules \"{}\"?", variant.id())
    })
}
