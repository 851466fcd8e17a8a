//! What each piece may do under a ruleset. The move tables, the explanations of illegal moves and
//! every description are derived from these values.

use std::fmt;

use crate::PieceKind;
use crate::options::{Escape, Kingless};

/// What one piece kind may do. `Display` describes it in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PieceRules {
    pub movement: Movement,
    /// False only for a Princess who does not fight.
    pub captures: bool,
    /// How attacked squares restrict it.
    pub threats: Threats,
    /// Where it may go once in a game. Only the Princess has an escape.
    pub escape: Escape,
    /// The promotion, if it has one.
    pub promotes: Option<Promotes>,
    /// Whether it also captures by completing a square of four boats.
    pub triumphs: bool,
    /// What happens to its army when it is captured, in a game that then continues.
    pub kingless: Option<Kingless>,
    /// The value that the rules themselves use: Handscomb's in Jetan, or the points for a capture.
    pub value: Option<u16>,
}

/// A piece's ordinary move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(
    feature = "serde",
    serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Movement {
    /// Single steps that never enter a square twice.
    Walk { directions: Directions, steps: u8, may_stop_short: bool, turns: bool, jumps: bool },
    /// One orthogonal step and one diagonal step.
    Thoat {
        /// Whether the diagonal step may come first.
        either_order: bool,
        may_stop_short: bool,
        jumps: bool,
    },
    /// One step forward, sideways or diagonally forward.
    Panthan { backward_diagonals: bool },
    /// One step forward, or diagonally forward to capture.
    Pawn,
    /// One diagonal step.
    Ferz,
    /// A leap of two squares diagonally.
    Alfil,
    /// A leap of two squares orthogonally.
    Dabbaba,
    /// One step diagonally or straight forward.
    Silver,
    /// The leap of the chess knight.
    Knight,
    /// Any distance along a rank or a file.
    Rook,
    /// One step in any direction.
    King,
}

/// The steps that a walk is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Directions {
    /// Along ranks and files.
    Orthogonal,
    /// Along diagonals.
    Diagonal,
    /// All orthogonal or all diagonal, which Smith calls Civil. Such a walk always may turn.
    Unmixed,
    /// Any of the eight. With turns, Smith calls it Wild.
    Any,
}

/// How attacked squares restrict a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Threats {
    /// They do not.
    Ignored,
    /// It never ends a move on one.
    Guarded,
    /// It never ends a move on one, and its ordinary move never passes over one.
    Frightened,
    /// No move of its side may leave it on one.
    Check,
}

/// A pawn's promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(
    feature = "serde",
    serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Promotes {
    /// To one piece kind, on the far rank.
    To {
        #[cfg_attr(feature = "typescript", ts(type = "PieceKind"))]
        piece: PieceKind,
    },
    /// To one piece kind, on an earlier `rank`, which counts from 1 at the pawn's own edge.
    OnRank {
        #[cfg_attr(feature = "typescript", ts(type = "PieceKind"))]
        piece: PieceKind,
        rank: u8,
    },
    /// On the far rank, to the piece kind that starts on that file, but never to a king.
    ByFile {
        /// Whether its side must have lost such a piece.
        only_if_lost: bool,
    },
}

impl Movement {
    /// Whether it may pass over pieces, or `None` for a single step, where none can be in the way.
    pub fn jumps(self) -> Option<bool> {
        match self {
            Self::Walk { jumps, .. } | Self::Thoat { jumps, .. } => Some(jumps),
            Self::Alfil | Self::Dabbaba | Self::Knight => Some(true),
            Self::Rook => Some(false),
            Self::Panthan { .. } | Self::Pawn | Self::Ferz | Self::Silver | Self::King => None,
        }
    }

    /// Whether it moves any distance along a line.
    pub fn slides(self) -> bool {
        self == Movement::Rook
    }

    pub(crate) fn without_jump(mut self) -> Movement {
        if let Movement::Walk { jumps, .. } = &mut self {
            *jumps = false;
        }
        self
    }
}

impl PieceRules {
    /// A piece that only moves and captures.
    pub(crate) const fn new(movement: Movement) -> PieceRules {
        PieceRules {
            movement,
            captures: true,
            threats: Threats::Ignored,
            escape: Escape::None,
            promotes: None,
            triumphs: false,
            kingless: None,
            value: None,
        }
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match *self {
            Self::Walk { directions, steps, may_stop_short, turns, .. } => {
                write!(f, "{} {steps} ", if may_stop_short { "Up to" } else { "Exactly" })?;
                match (directions, turns) {
                    (Directions::Orthogonal, true) => "orthogonal steps, turning at will.",
                    (Directions::Orthogonal, false) => "steps in a line, along a rank or a file.",
                    (Directions::Diagonal, true) => "diagonal steps, turning at will.",
                    (Directions::Diagonal, false) => "steps in a diagonal line.",
                    (Directions::Unmixed, _) => {
                        "steps, all orthogonal or all diagonal, turning at will."
                    }
                    (Directions::Any, true) => "steps in any directions, turning at will.",
                    (Directions::Any, false) => "steps in a line, in any of the eight directions.",
                }
            }
            Self::Thoat { either_order, may_stop_short, .. } => {
                let order = if either_order {
                    "and one diagonal, in either order"
                } else {
                    "and then one diagonal"
                };
                write!(f, "One orthogonal step {order}.")?;
                if may_stop_short { " May stop after the first." } else { "" }
            }
            Self::Panthan { backward_diagonals: true } => "One step any way but straight back.",
            Self::Panthan { .. } => "One step forward, sideways or diagonally forward.",
            Self::Pawn => "One step forward, or diagonally forward to capture.",
            Self::Ferz => "One diagonal step.",
            Self::Alfil => "Exactly two squares diagonally.",
            Self::Dabbaba => "Exactly two squares along a rank or a file.",
            Self::Silver => "One step diagonally or straight forward.",
            Self::Knight => "The chess knight's move.",
            Self::Rook => "Any distance along a rank or a file, as the chess rook.",
            Self::King => "One step in any direction.",
        };
        f.write_str(sentence)?;
        f.write_str(
            self.jumps().map_or("", |jumps| if jumps { " Jumps." } else { " Cannot jump." }),
        )
    }
}

impl fmt::Display for PieceRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let captures = if self.captures { "" } else { " Never captures." };
        let threats = match self.threats {
            Threats::Ignored => "",
            Threats::Guarded => " Never ends a move on a threatened square.",
            Threats::Frightened => " Never stops on a threatened square, or walks over one.",
            Threats::Check => " May not be left in check.",
        };
        let escape = match self.escape {
            Escape::Anywhere => " May escape to any empty square, once in a game.",
            Escape::Line => {
                " May escape to an empty square along any of the eight lines, once in a game."
            }
            Escape::None => "",
        };
        write!(f, "{}{captures}{threats}{escape}", self.movement)?;
        match self.promotes {
            Some(Promotes::To { piece }) => write!(f, " Becomes a {piece} on the far rank.")?,
            Some(Promotes::OnRank { piece, rank }) => {
                write!(f, " Becomes a {piece} on its rank {rank}.")?
            }
            Some(Promotes::ByFile { only_if_lost }) => {
                let condition = if only_if_lost { ", if its side has lost one" } else { "" };
                write!(
                    f,
                    " On the far rank it becomes the piece that starts on that file{condition}, but never a king."
                )?;
            }
            None => {}
        }
        f.write_str(match self.kingless {
            Some(Kingless::Plays) => " There is no check, and its army plays on without it.",
            Some(Kingless::Frozen) => " There is no check, but its army cannot move without it.",
            Some(Kingless::Removed) => " There is no check, but its army leaves the board with it.",
            None => "",
        })?;
        f.write_str(if self.triumphs {
            " Completing a square of four boats captures the enemy boats in it."
        } else {
            ""
        })
    }
}
