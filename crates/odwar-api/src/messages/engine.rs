//! Messages to and from the engine.

use odwar_analysis::review::Judgement;
use odwar_rules::Seat;

use super::board::{Line, LineMove};

messages! {
    struct EngineMoveRequest {
        line: Line,
        /// From 1 to 8. A fraction shares the turns between the two levels beside it.
        level: f64,
        /// The engine's own clock, if the game has clocks.
        clock: Option<EngineClock>,
        /// Seeds the mistakes of the weaker levels.
        seed: u32,
    }

    struct EngineClock {
        left_ms: u32,
        increment_ms: u32,
    }

    struct BenchRequest {
        depth: u8,
    }

    /// The benchmark result for one ruleset.
    struct BenchRow {
        rules: String,
        nodes: u64,
        nodes_per_second: u64,
    }

    struct DrawOffer {
        line: Line,
        /// The engine's side.
        side: Seat,
    }

    struct AnalysisRequest {
        line: Line,
        /// The number of best lines to return.
        lines: u8,
    }

    /// The south's score. In a game with scores it is the mover's: its expected points, in
    /// hundredths, and its probability of first place.
    struct Score {
        /// In centipawns. With `winIn`, only its sign is significant.
        value: i32,
        /// The winner's moves to a forced win; 0 once the game is won.
        win_in: Option<u32>,
        /// From 0 (lost) to 1 (won), for bars and graphs.
        share: f64,
        /// The chances of a win, a draw and a loss, in thousandths. Playouts and older reviews have none.
        #[serde(default)]
        chances: Option<[u32; 3]>,
    }

    struct EngineLine {
        score: Score,
        moves: Vec<LineMove>,
    }

    #[derive(Default)]
    struct Analysis {
        depth: u32,
        nodes: u64,
        /// The best first.
        lines: Vec<EngineLine>,
        /// Every legal move, the best first, if the ending is solved.
        exact: Vec<ExactMove>,
        /// While the ending is being solved: the finished and the total number of tables.
        solving: Option<[usize; 2]>,
    }

    /// A move's result for the side that plays it.
    struct ExactMove {
        played: LineMove,
        result: ExactResult,
        /// The moves to the end of the game, as `winIn` counts them.
        moves: Option<u16>,
        timing: Timing,
    }

    struct Review {
        /// One for each position, from the start.
        scores: Vec<Score>,
        mistakes: Vec<Mistake>,
    }

    struct Mistake {
        /// The move's ply in the line, from 1.
        ply: usize,
        side: Seat,
        judgement: Judgement,
        /// What the engine would have played instead.
        better: Vec<LineMove>,
        /// Whether that line settles for a draw.
        bails_out: bool,
    }
}

message_enums! {
    pub(crate) enum ExactResult {
        Win,
        Draw,
        Loss,
    }

    /// Whether a win or loss comes before the countdown, repetition or the quiet limit.
    pub(crate) enum Timing {
        InTime,
        TooLate,
        Unproven,
    }
}
