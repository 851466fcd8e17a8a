//! Errors in move text.

use crate::text_format::{format_list, format_suggestion, quote};
use crate::{IllegalMove, Move, PieceKind, Preset, Rules, Seat, Square};

/// A move that is malformed, ambiguous or illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[error("bad move {}: {}{}", quote(.text), self.describe_kind(), format_suggestion(.suggestion))]
pub struct MoveError {
    pub text: String,
    pub kind: MoveErrorKind,
    /// A legal move whose text is within one edit of `text`.
    pub suggestion: Option<String>,
    /// Supplies the piece names of the message.
    #[cfg_attr(feature = "serde", serde(skip))]
    preset: Option<&'static Preset>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum MoveErrorKind {
    #[error("write a move as its two squares, such as e2e3, or in algebraic notation")]
    Malformed,
    #[error("no piece of this game has the letter {letter}")]
    UnknownPiece { letter: char },
    #[error("{cause}")]
    Illegal { cause: IllegalMove },
    #[error("no such {piece} can go to {to}")]
    NoneReaches { piece: PieceKind, to: Square },
    #[error("the piece on {square} is the {found}, not the {named}")]
    WrongPiece { named: PieceKind, found: PieceKind, square: Square },
    /// A roll is marked as another seat's.
    #[error("it is {turn}'s turn")]
    WrongSeat { turn: Seat },
    #[error("it could mean {}", format_list(.moves, "or"))]
    Ambiguous { moves: Vec<Move> },
}

impl MoveError {
    /// An error without a suggestion.
    pub fn new(text: &str, kind: MoveErrorKind) -> MoveError {
        MoveError { text: text.trim().to_owned(), kind, suggestion: None, preset: None }
    }

    /// Makes the message name the pieces as `rules` does.
    #[must_use]
    pub fn with_piece_names(self, rules: Rules) -> MoveError {
        MoveError { preset: Some(rules.preset()), ..self }
    }

    /// The message of [`MoveError::kind`], with the piece names of the rules.
    pub fn describe_kind(&self) -> String {
        let text = self.kind.to_string();
        self.preset.map(|preset| preset.rules().rename_pieces(&text)).unwrap_or(text)
    }
}

impl From<IllegalMove> for MoveErrorKind {
    fn from(cause: IllegalMove) -> MoveErrorKind {
        MoveErrorKind::Illegal { cause }
    }
}
