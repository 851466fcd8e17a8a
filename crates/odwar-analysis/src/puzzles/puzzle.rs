//! A puzzle as it is printed and stored.

use odwar_rules::{Move, Rules};
use serde::{Deserialize, Serialize};

use super::themes::Theme;

/// A position, and the one line that succeeds in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// Ten hexadecimal digits, hashed from the rules and the position.
    pub id: String,
    /// The rules under which the solution holds.
    pub rules: Rules,
    /// The position, with the solver to move.
    pub fen: String,
    /// Both sides' moves. The solver moves first and last.
    pub moves: Vec<Move>,
    /// The goal first, then the tactics, the length and the phase.
    pub themes: Vec<Theme>,
    /// The weakest of the engine's levels that solves it, from 1 to 8.
    pub difficulty: u8,
    /// `None` if the game started in this position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead: Option<PreviousMove>,
}

/// The move before a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PreviousMove {
    /// The position in which it was played.
    pub fen: String,
    #[serde(rename = "move")]
    pub mv: Move,
}
