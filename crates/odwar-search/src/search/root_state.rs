//! The root moves and their results.

use odwar_rules::Outcome;
use odwar_rules::board::PackedMove;

#[derive(Clone)]
pub struct RootMove {
    pub mv: PackedMove,
    /// How the move ends the game, if it does.
    pub outcome: Option<Outcome>,
    /// Its score when it was last among the best lines; `-INFINITY` otherwise.
    pub score: i32,
    /// The principal variation after it.
    pub replies: Vec<PackedMove>,
    /// The nodes spent on it.
    pub nodes: u64,
}

/// The results of the iterations so far.
#[derive(Clone)]
pub struct RootState {
    /// The best first.
    pub moves: Vec<RootMove>,
    /// The last iteration that was finished.
    pub depth: i32,
    /// For how many iterations the best move has stayed the same.
    pub stability: i32,
}

/// The previous iteration's result, for time management.
#[derive(Clone, Copy)]
pub struct IterationSummary {
    pub best: PackedMove,
    pub score: i32,
    pub stability: i32,
}

impl RootState {
    pub fn summarize(&self) -> IterationSummary {
        IterationSummary {
            best: self.moves[0].mv,
            score: self.moves[0].score,
            stability: self.stability,
        }
    }
}
