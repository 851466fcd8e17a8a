//! Messages of the lessons' searches.

use odwar_rules::Square;

use super::board::{Line, MoveView, Piece};

messages! {
    struct RouteRequest {
        rules: String,
        pieces: Vec<Piece>,
        /// The square of the piece that moves.
        square: Square,
        /// The squares to visit. A piece on one is removed when it is visited.
        stars: Vec<Square>,
    }

    struct GoalRequest {
        line: Line,
        /// The solver and the initial material balance are those after this many moves of `line`.
        start_ply: usize,
        goal: Goal,
        /// The full-width depth, after which only captures are searched.
        plies: i32,
    }

    struct GoalResult {
        is_met: bool,
        /// The move with which the side to move forces its preferred result, if it needs one.
        r#move: Option<MoveView>,
    }

    struct BestTurn {
        score: u16,
        moves: Vec<MoveView>,
    }
}

message_enums! {
    pub(crate) enum Goal {
        Win,
        /// At least a draw.
        Draw,
        /// Avoiding a loss within the depth.
        Survive,
        /// A gain of at least this many pawns.
        #[serde(untagged)]
        Material(f64),
    }
}
