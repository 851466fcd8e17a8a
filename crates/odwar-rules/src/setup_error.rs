//! Why a set-up is invalid.

use crate::text_format::format_list;
use crate::{Piece, PlacedPiece, Seat, Square, Variant};

/// Why a [`Setup`](crate::Setup) is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum SetupError {
    #[error("{square} is not on the board")]
    OffBoard { square: Square },
    #[error("the {} belongs to {}", .piece.kind, .piece.kind.variant())]
    OtherGamesPiece { piece: Piece },
    #[error("this game has no player at the {seat}")]
    NoSuchSeat { seat: Seat },
    /// A seat has more pieces than at the start.
    #[error("{} has {count} pieces, and may have at most {limit}", .variant.seat_name(*.seat))]
    TooManyPieces {
        #[cfg_attr(feature = "serde", serde(rename = "family"))]
        variant: Variant,
        #[cfg_attr(feature = "serde", serde(rename = "side"))]
        seat: Seat,
        count: usize,
        limit: usize,
    },
    #[error("{} has no {}", .piece.owner_name(), .piece.kind)]
    Missing { piece: Piece },
    #[error("there is more than one {piece}: on {}", format_list(.squares, "and"))]
    Duplicate { piece: Piece, squares: Vec<Square> },
    #[error("the {} on {square} stands on its own first rank", .piece.kind)]
    PawnOnFirstRank { piece: Piece, square: Square },
    /// `piece` is the king of the side that is not to move.
    #[error("{} is not to move, but is in check from {}", .piece.owner_name(), format_list(.attackers, "and"))]
    WaitingSideInCheck { piece: Piece, attackers: Vec<PlacedPiece> },
    /// `piece` is the missing king.
    #[error("{} has no king, so under kingless=removed it can have no pieces", .piece.owner_name())]
    PiecesWithoutKing { piece: Piece },
    #[error("more kings are counted as captured than are missing from the board")]
    KingsTaken,
}
