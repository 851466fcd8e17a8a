//! The parameters of a search.

use std::time::Duration;

use odwar_rules::Move;

use crate::{Level, Score};

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is added; `None` if none will be.
    pub moves_to_go: Option<u32>,
}

/// The limits and options of one search. It stops at the first limit reached, but always completes
/// depth 1. With no limit, level 8 runs until it is stopped or reaches the maximum depth. The
/// four-seat search ignores `clock`, `mate`, `only_moves` and `contempt`.
///
/// ```
/// use std::time::Duration;
/// use odwar_search::{Level, Request};
///
/// let mut request = Request::opponent(Level::FULL).with_move_time(Duration::from_millis(500));
/// request.contempt = 300;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The maximum depth in plies, or the length of a playout in turns.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// The clock from which the time for this move is allocated.
    pub clock: Option<Clock>,
    /// Stop on finding a win in at most this many moves, or on proving by exhaustive search that
    /// there is none. That proof can take very long. The search runs on one thread.
    pub mate: Option<u32>,
    /// The communication delay to reserve for each move.
    pub move_overhead: Duration,
    /// How many lines to report (MultiPV).
    pub lines: usize,
    /// Search only these moves. Empty means all; moves that are not legal are left out.
    pub only_moves: Vec<Move>,
    pub level: Level,
    /// The deficit in centipawns at which the side to move prefers a draw. A negative value seeks
    /// draws. It is clamped to ±[`Request::MAX_CONTEMPT`].
    pub contempt: i32,
    /// Seeds the weak levels' noise and the playouts. It is independent of the game's dice.
    pub seed: u64,
    /// Whether to penalize drawing by the loss of one's own Chief, as [`Request::advice`] does.
    pub avoid_chief_draw: bool,
    /// Whether the Monte Carlo search continues after the best lines are known, to improve their
    /// estimates.
    pub refine_scores: bool,
}

impl Request {
    /// The contempt of [`Request::opponent`].
    pub const OPPONENT_CONTEMPT: i32 = 200;
    pub const MAX_CONTEMPT: i32 = 2000;
    /// The maximum depth of the Monte Carlo search, in turns.
    pub const MAX_PLAYOUT_DEPTH: u32 = 200;
    pub const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(10);

    /// An objective search: full strength, and a draw scores 0.
    pub fn analysis() -> Request {
        Request {
            depth: None,
            nodes: None,
            move_time: None,
            clock: None,
            mate: None,
            move_overhead: Request::DEFAULT_MOVE_OVERHEAD,
            lines: 1,
            only_moves: Vec::new(),
            level: Level::FULL,
            contempt: 0,
            seed: 0,
            avoid_chief_draw: false,
            refine_scores: true,
        }
    }

    /// An opponent that plays for a win unless it is clearly losing.
    pub fn opponent(level: Level) -> Request {
        Request {
            level,
            contempt: Request::OPPONENT_CONTEMPT,
            refine_scores: false,
            ..Request::analysis()
        }
    }

    /// A hint for a player who wants to win. Where a lost Chief draws the game, it takes that draw
    /// only as a last resort, which [`Line::ends_in_draw`](crate::Line::ends_in_draw) then shows.
    pub fn advice() -> Request {
        Request { avoid_chief_draw: true, refine_scores: true, ..Request::opponent(Level::FULL) }
    }

    pub fn with_depth(self, plies: u32) -> Request {
        Request { depth: Some(plies), ..self }
    }

    pub fn with_nodes(self, nodes: u64) -> Request {
        Request { nodes: Some(nodes), ..self }
    }

    pub fn with_move_time(self, time: Duration) -> Request {
        Request { move_time: Some(time), ..self }
    }

    pub fn with_clock(self, clock: Clock) -> Request {
        Request { clock: Some(clock), ..self }
    }

    pub fn with_lines(self, lines: usize) -> Request {
        Request { lines, ..self }
    }

    pub fn with_seed(self, seed: u64) -> Request {
        Request { seed, ..self }
    }

    /// The score of a draw for the side to move.
    pub(crate) fn get_draw_score(&self) -> i32 {
        -self.contempt.clamp(-Request::MAX_CONTEMPT, Request::MAX_CONTEMPT)
    }

    /// Whether a player with this contempt accepts a draw when its position has `score`.
    pub fn accepts_draw(&self, score: Score) -> bool {
        match score {
            Score::Centi(centi) => centi <= self.contempt.saturating_neg(),
            Score::Win { .. } => false,
            Score::Loss { .. } => true,
        }
    }
}
