//! A finished game of a match.

use std::time::Duration;

use odwar_pgn::Evaluation;
use odwar_rules::{Game, Outcome, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// Counted from 0. Games `2n` and `2n + 1` are a pair, and the first player is the south in the
    /// even one.
    pub number: u32,
    /// Including the opening.
    pub game: Game,
    /// One for each move after the opening.
    pub searches: Vec<SearchInfo>,
    pub termination: Termination,
}

impl PlayedGame {
    /// The index of the player of `side`: 0 for the first and 1 for the second.
    pub fn get_player_index(&self, side: Side) -> usize {
        get_player_index(self.number, side)
    }

    pub fn opening_plies(&self) -> usize {
        self.game.moves().len().saturating_sub(self.searches.len())
    }

    /// The side that made the move at index `ply`.
    pub(crate) fn mover(&self, ply: usize) -> Side {
        let first = self.game.start().side_to_move();
        if ply.is_multiple_of(2) { first } else { !first }
    }
}

pub(crate) fn get_player_index(game_number: u32, side: Side) -> usize {
    (game_number as usize + side.index()) % 2
}

/// The engine's output and the time for one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// From the request to the response, as measured by the arbiter.
    pub time: Duration,
    /// The mover's remaining time after the move, if it has a clock.
    pub clock: Option<Duration>,
    /// The last exact score, from the mover's point of view. Lower and upper bounds are ignored.
    pub score: Option<Evaluation>,
    /// The depth of that score.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Rules(Outcome),
    Forfeit {
        loser: Side,
        reason: ForfeitReason,
        detail: String,
    },
    /// A draw at [`Match::max_plies`](crate::Match::max_plies).
    MaxPlies,
    /// A draw because a player ran out of time against material that cannot win.
    DrawnOnTime,
    /// Adjudicated because both engines scored the game as lost.
    Resigned {
        loser: Side,
    },
}

impl Termination {
    pub fn winner(&self) -> Option<Side> {
        match self {
            Termination::Rules(outcome) => outcome.winner,
            Termination::Forfeit { loser, .. } | Termination::Resigned { loser } => Some(!*loser),
            Termination::MaxPlies | Termination::DrawnOnTime => None,
        }
    }

    /// The stored value of the `Ending` tag.
    pub fn name(&self) -> &'static str {
        match self {
            Termination::Rules(outcome) => outcome.reason.name(),
            Termination::Forfeit { reason, .. } => reason.name(),
            Termination::MaxPlies => "max-plies",
            Termination::DrawnOnTime => "time-draw",
            Termination::Resigned { .. } => "resigned",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ForfeitReason {
    /// It moved too late.
    Time,
    /// Its process exited, or could not be restarted.
    Crash,
    /// It stopped responding.
    Hang,
    /// Its move was illegal or malformed.
    IllegalMove,
}

impl ForfeitReason {
    pub const ALL: &'static [ForfeitReason] = &[
        ForfeitReason::Time,
        ForfeitReason::Crash,
        ForfeitReason::Hang,
        ForfeitReason::IllegalMove,
    ];

    /// The name in PGN and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            ForfeitReason::Time => "time-loss",
            ForfeitReason::Crash => "crash",
            ForfeitReason::Hang => "hang",
            ForfeitReason::IllegalMove => "illegal-move",
        }
    }
}
