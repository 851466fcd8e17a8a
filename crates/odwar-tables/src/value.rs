//! The value of a position under optimal play.

use std::cmp::Ordering;

use odwar_rules::{Outcome, Side};

/// The result for the side to move, with the plies until the game ends. The winner plays for the
/// shortest game, and the loser for the longest. A better value compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move wins in this many plies.
    Win(u16),
    /// Neither side can force a win.
    Draw,
    /// The side to move loses in this many plies.
    Loss(u16),
}

impl Value {
    /// The plies until the game is won or lost; `None` in a draw.
    pub fn plies(self) -> Option<u16> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        match self {
            Value::Win(_) => "win",
            Value::Draw => "draw",
            Value::Loss(_) => "loss",
        }
    }

    /// The value of the move that leads to this value, for the side that plays it.
    #[must_use]
    pub fn before_move(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies.saturating_add(1)),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Win(plies.saturating_add(1)),
        }
    }

    pub(crate) fn from_outcome(outcome: Outcome, side_to_move: Side) -> Value {
        match outcome.winner {
            Some(winner) if winner == side_to_move => Value::Win(0),
            Some(_) => Value::Loss(0),
            None => Value::Draw,
        }
    }

    fn sort_key(self) -> i32 {
        match self {
            Value::Win(plies) => (1 << 16) - i32::from(plies),
            Value::Draw => 0,
            Value::Loss(plies) => i32::from(plies) - (1 << 16),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
