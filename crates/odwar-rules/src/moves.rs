//! One entry of a game's move list.

use std::fmt;

use crate::{PieceKind, Roll, Square};

/// What a seat does in one ply.
///
/// `Display` and `FromStr` use the move's *code*, which stored games also use: `g10d7`, `b7b8n`,
/// `K@g2`, `31` or `pass`. [`Position::notate`](crate::Position::notate) formats it for people.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub enum Move {
    /// A piece moves. Promotion is never a choice, so a caller may omit it. The moves that this
    /// crate returns include it, except in Chaturaji, whose codes never have it.
    Normal { from: Square, to: Square, promotion: Option<PieceKind> },
    /// A piece in hand is put on the board.
    Drop { kind: PieceKind, to: Square },
    /// The dice roll that starts a turn.
    Roll(Roll),
    /// Ends a turn with dice unused. In a record of a two-player game, it is a null move.
    Pass,
}

impl Move {
    /// A [`Move::Normal`] that names no promotion.
    pub const fn new(from: Square, to: Square) -> Move {
        Move::Normal { from, to, promotion: None }
    }

    /// The origin and the destination of a [`Move::Normal`].
    pub const fn squares(self) -> Option<(Square, Square)> {
        match self {
            Move::Normal { from, to, .. } => Some((from, to)),
            _ => None,
        }
    }

    /// The square that a piece leaves.
    pub fn from(self) -> Option<Square> {
        self.squares().map(|(from, _)| from)
    }

    /// The square on which a piece arrives.
    pub const fn to(self) -> Option<Square> {
        match self {
            Move::Normal { to, .. } | Move::Drop { to, .. } => Some(to),
            Move::Roll(_) | Move::Pass => None,
        }
    }

    /// The promotion that the move names.
    pub const fn promotion(self) -> Option<PieceKind> {
        match self {
            Move::Normal { promotion, .. } => promotion,
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Normal { from, to, promotion } => {
                write!(f, "{from}{to}")?;
                promotion
                    .iter()
                    .try_for_each(|kind| write!(f, "{}", kind.letter().to_ascii_lowercase()))
            }
            Move::Drop { kind, to } => write!(f, "{}@{to}", kind.letter()),
            Move::Roll(roll) => roll.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
