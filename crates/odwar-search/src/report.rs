//! The results of a search.

use std::fmt;
use std::time::Duration;

use odwar_rules::Move;

use crate::value::{DECISIVE, WIN};

/// The value of a position for one side.
///
/// ```
/// use odwar_search::Score;
///
/// assert_eq!(Score::Centi(-35).to_string(), "-0.35");
/// assert_eq!(Score::Win { plies: 5 }.to_string(), "#3");
/// assert_eq!(-Score::Win { plies: 5 }, Score::Loss { plies: 5 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate in centipawns: hundredths of a Panthan or a Padati.
    Centi(i32),
    /// A forced win.
    Win {
        /// The distance to the end of the game.
        plies: u32,
    },
    /// A forced loss.
    Loss {
        /// The distance to the end of the game.
        plies: u32,
    },
}

impl Score {
    pub(crate) fn from_value(value: i32) -> Score {
        let plies = WIN.abs_diff(value.abs());
        match value {
            DECISIVE.. => Score::Win { plies },
            _ if value <= -DECISIVE => Score::Loss { plies },
            _ => Score::Centi(value),
        }
    }

    /// The moves to a forced end as UCI counts them: negative for a loss.
    pub fn moves_to_end(self) -> Option<i32> {
        match self {
            Score::Centi(_) => None,
            Score::Win { plies } => Some(plies.div_ceil(2) as i32),
            Score::Loss { plies } => Some(-(plies.div_ceil(2) as i32)),
        }
    }

    /// The score on a scale from 0 (lost) to 1 (won), for graphs and for classifying mistakes. It
    /// is a fixed curve and not a measured probability: a lead of four pawns gives 0.8.
    pub fn expectation(self) -> f64 {
        match self {
            Score::Centi(centi) => 1.0 / (1.0 + (-f64::from(centi) / 200.0).exp2()),
            Score::Win { .. } => 1.0,
            Score::Loss { .. } => 0.0,
        }
    }
}

/// The same score for the other side.
impl std::ops::Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centi(centi) => Score::Centi(-centi),
            Score::Win { plies } => Score::Loss { plies },
            Score::Loss { plies } => Score::Win { plies },
        }
    }
}

/// `+0.35` in pawns, or `#3` and `#-3` in moves to a forced end.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centi(centi) => format!("{:+.2}", f64::from(centi) / 100.0),
            Score::Win { plies } => format!("#{}", plies.div_ceil(2)),
            Score::Loss { plies } => format!("#-{}", plies.div_ceil(2)),
        })
    }
}

/// A principal variation.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    /// Legal, and never empty. A forced win or loss includes every move to the end of the game.
    pub moves: Vec<Move>,
    /// Whether its last move draws the game.
    pub ends_in_draw: bool,
    /// Present only in a four-seat game, where `score` is its `points` in hundredths.
    pub estimate: Option<PlayoutEstimate>,
}

impl Line {
    /// The estimated win probability in a four-seat game, and otherwise [`Score::expectation`].
    pub fn expectation(&self) -> f64 {
        self.estimate.map_or(self.score.expectation(), |estimate| estimate.win_probability.into())
    }
}

/// The Monte Carlo search's estimate of the result for the seat to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayoutEstimate {
    /// The probability of finishing first.
    pub win_probability: f32,
    /// The expected final score.
    pub points: f32,
}

/// Sorts by descending score. Lines with equal scores keep their order.
pub(crate) fn sort_lines(lines: &mut [Line]) {
    lines.sort_by_key(|line| match line.score {
        Score::Win { plies } => (0, i64::from(plies)),
        Score::Centi(centi) => (1, -i64::from(centi)),
        Score::Loss { plies } => (2, -i64::from(plies)),
    });
}

/// The state of a search, while it runs or at its end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The best lines by descending score, except that below full strength the move to play comes
    /// first whatever its score. Empty only if there is no move to search.
    pub lines: Vec<Line>,
    /// The last completed depth, in plies, or in turns in a four-seat game.
    pub depth: u32,
    /// The maximum ply that was reached.
    pub selective_depth: u32,
    /// The total of all threads. In a four-seat game, a node is one turn of a playout.
    pub nodes: u64,
    /// The last value of [`SearchControl::elapsed`](crate::SearchControl::elapsed).
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_full: u32,
    /// The playouts of the best line, in a four-seat game.
    pub playout_count: Option<usize>,
}

impl Report {
    /// The move to play; `None` in a finished game.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The moves that complete the turn. A turn has several only in a game with dice. Empty if a
    /// roll is due or the game is over.
    pub fn best_turn(&self) -> &[Move] {
        let Some(line) = self.lines.first() else { return &[] };
        if line.estimate.is_some() { &line.moves } else { &line.moves[..1] }
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The score of the move to play, for the side to move.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    /// Returns 0 if `elapsed` is zero.
    pub fn nodes_per_second(&self) -> u64 {
        get_rate(self.nodes, self.elapsed)
    }
}

pub(crate) fn get_rate(count: u64, elapsed: Duration) -> u64 {
    (u128::from(count) * 1_000_000).checked_div(elapsed.as_micros()).unwrap_or(0) as u64
}
