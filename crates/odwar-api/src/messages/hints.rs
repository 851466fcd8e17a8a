//! Messages that explain moves.

use odwar_analysis::hints::{Merit, MoveFault};
use odwar_analysis::review::Judgement;
use odwar_rules::Move;

use super::board::{LineMove, MoveView};

replies! {
    struct Hint {
        /// One move, or the rest of a turn with dice.
        moves: Vec<LineMove>,
        /// Whether the best line settles for a draw.
        bails_out: bool,
        /// The most important first.
        merits: Vec<Merit>,
    }

    /// What a beginner should know before moving.
    struct Coaching {
        /// The moves to confirm, because another move has a less severe fault.
        warnings: Vec<Warning>,
        /// For each piece of either side that can be won, the capture that wins it.
        hanging: Vec<MoveView>,
    }

    struct Warning {
        code: Move,
        fault: Fault,
    }

    /// The review of one move.
    struct Verdict {
        /// Null for a good move.
        judgement: Option<Judgement>,
        /// What is wrong with a bad move, if it has a simple explanation.
        fault: Option<Fault>,
        /// What a good move achieves.
        merits: Vec<Merit>,
        /// The opponent's best reply.
        reply: Option<LineMove>,
    }
}

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fault(pub MoveFault<MoveView>);
