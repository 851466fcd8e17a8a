//! Why a move is illegal.

use crate::text_format::format_list;
use crate::{Outcome, Piece, PieceKind, PlacedPiece, Seat, Square};

/// Why a move is illegal, with the squares and pieces concerned.
///
/// ```
/// use odwar_rules::{IllegalMove, Position, Rules};
///
/// let error = Position::start(Rules::default()).check_move("c1c4".parse()?).unwrap_err();
/// assert!(matches!(&error, IllegalMove::Blocked { blockers, .. } if blockers.len() == 1));
/// assert_eq!(error.to_string(), "the Dwar is blocked on c2");
/// # Ok::<(), odwar_rules::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum IllegalMove {
    #[error("the game is over ({}, {})", .outcome.result(), .outcome.reason)]
    GameOver { outcome: Outcome },
    #[error("{square} is not on the board")]
    OffBoard { square: Square },
    #[error("there is no piece on {square}")]
    EmptySquare { square: Square },
    #[error(
        "the {} on {square} is {}'s, and it is {}'s turn",
        .piece.kind, .piece.owner_name(), .piece.kind.variant().seat_name(*.turn)
    )]
    OpponentsPiece { piece: Piece, square: Square, turn: Seat },
    /// No path of the piece joins the two squares, even on an empty board.
    #[error("the {} cannot go from {from} to {to} under these rules", .piece.kind)]
    OutOfReach { piece: Piece, from: Square, to: Square },
    /// `blockers` holds the first occupied square of each path.
    #[error("the {} is blocked on {}", .piece.kind, format_list(.blockers, "and"))]
    Blocked { piece: Piece, blockers: Vec<Square> },
    /// `piece` is the mover's own piece on the destination.
    #[error("{square} holds {}'s own {}", .piece.owner_name(), .piece.kind)]
    OwnPiece { piece: Piece, square: Square },
    #[error("the Princess may not capture {target}")]
    PrincessCannotCapture { target: PlacedPiece },
    #[error("the Princess would be threatened by {}", format_list(.attackers, "and"))]
    PrincessThreatened { attackers: Vec<PlacedPiece> },
    /// `squares` holds the first threatened square of each path.
    #[error("the frightened Princess may not pass over a threatened square: {}", format_list(.squares, "or"))]
    PrincessFrightened { squares: Vec<Square> },
    #[error("only the escape would take the Princess to {to}, and she has used it")]
    EscapeUsed { to: Square },
    #[error("the escape must end on an empty square, not on {target}")]
    EscapeCannotCapture { target: PlacedPiece },
    #[error("a {} moves diagonally only to capture, and {to} is empty", .piece.kind)]
    NothingToCapture { piece: Piece, to: Square },
    /// `piece` is the mover's king.
    #[error("the {} would be in check from {}", .piece.kind, format_list(.attackers, "and"))]
    KingInCheck { piece: Piece, attackers: Vec<PlacedPiece> },
    #[error("{}, not to the {named}", match .actual {
        Some(kind) => format!("this move promotes to the {kind}"),
        None => "this move promotes to nothing".to_owned(),
    })]
    WrongPromotion { named: PieceKind, actual: Option<PieceKind> },
    #[error("there is no {piece} in hand")]
    NotInHand { piece: PieceKind },
    #[error("these rules have no dice")]
    NoDice,
    #[error("{turn} must throw the dice first: write the throw as in {}:31", &.turn.name()[..1])]
    MustRoll { turn: Seat },
    #[error("{turn} must move, and not throw")]
    MustMove { turn: Seat },
    /// The roll is impossible with `dice` dice that have `faces`.
    #[error(
        "under these rules a throw is {}, showing {}",
        if *.dice == 1 { "one die" } else { "two dice" }, format_list(*.faces, "or")
    )]
    WrongDice { dice: usize, faces: &'static [u8] },
    /// The piece moves on the faces in `needs`, and the unused dice are `left`.
    #[error("the {piece} moves on a {}, and the dice leave {}", format_list(.needs, "or"), format_list(.left, "and"))]
    WrongDie { piece: PieceKind, needs: Vec<u8>, left: Vec<u8> },
    #[error("under these rules a player must move if possible")]
    NoPass,
}
