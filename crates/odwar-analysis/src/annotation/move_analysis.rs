//! The search for one move, and its serialisable result.

use std::cell::Cell;
use std::time::Duration;

use odwar_rules::{Game, IllegalMove, Move};
use odwar_search::{Engine, Report, Request, Score, SearchControl};
use serde::{Deserialize, Serialize};

use crate::review::{Judgement, review_move};

/// The limit of the search for each move.
#[derive(Clone, Copy, Debug)]
pub enum SearchLimit {
    Nodes(u64),
    /// In plies.
    Depth(u32),
}

impl SearchLimit {
    pub const DEFAULT_NODES: u64 = 200_000;

    /// Whether this limit is higher than `other`. Limits in different units are compared by the
    /// majority of `analyses`, which were searched under `other`.
    pub(crate) fn is_deeper_than<'a>(
        self,
        other: SearchLimit,
        analyses: impl ExactSizeIterator<Item = &'a MoveAnalysis>,
    ) -> bool {
        let is_below_limit = |analysis: &&MoveAnalysis| match self {
            // A search that proves a win or a loss stops early.
            _ if !matches!(analysis.best_score, Score::Centi(_)) => false,
            SearchLimit::Nodes(limit) => analysis.node_count < limit,
            SearchLimit::Depth(limit) => analysis.depth < limit,
        };
        match (self, other) {
            (SearchLimit::Nodes(limit), SearchLimit::Nodes(other)) => limit > other,
            (SearchLimit::Depth(limit), SearchLimit::Depth(other)) => limit > other,
            _ => analyses.len() < 2 * analyses.filter(is_below_limit).count(),
        }
    }
}

/// The search result for one played move. Scores are for the mover, before the move. Checkpoint
/// files store it, so its serialized names must not change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MoveAnalysis {
    pub(crate) depth: u32,
    pub(crate) node_count: u64,
    #[serde(with = "ScoreSchema")]
    pub(crate) played_score: Score,
    #[serde(with = "ScoreSchema")]
    pub(crate) best_score: Score,
    pub(crate) best_line: Vec<Move>,
    pub(crate) ends_in_draw: bool,
    pub(crate) judgement: Option<Judgement>,
}

impl MoveAnalysis {
    /// Whether the best line is legal in `game`, as it is unless stored data was damaged.
    pub fn is_legal_in(&self, game: &Game) -> bool {
        let mut position = game.position().clone();
        self.best_line.iter().all(|&mv| position.play(mv).is_ok())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Score", rename_all = "camelCase")]
enum ScoreSchema {
    Centi(i32),
    Win { plies: u32 },
    Loss { plies: u32 },
}

/// Searches the move `mv` in the current position of `game`.
///
/// The engine is reset first, so that with one thread the result does not depend on earlier
/// searches, and a run can resume at any move.
pub fn analyse_move(
    engine: &mut Engine,
    game: &Game,
    mv: Move,
    limit: SearchLimit,
    control: &dyn SearchControl,
) -> Result<MoveAnalysis, IllegalMove> {
    let request = match limit {
        SearchLimit::Nodes(nodes) => Request::analysis().with_nodes(nodes),
        SearchLimit::Depth(depth) => Request::analysis().with_depth(depth),
    };
    let recorder = SearchRecorder { control, depth: Cell::new(0), node_count: Cell::new(0) };
    engine.new_game();
    let review = review_move(engine, game, mv, &request, &recorder)?;
    Ok(MoveAnalysis {
        depth: recorder.depth.get(),
        node_count: recorder.node_count.get(),
        played_score: review.played.score,
        best_score: review.best.score,
        best_line: review.best.moves,
        ends_in_draw: review.best.ends_in_draw,
        judgement: review.judgement,
    })
}

/// Wraps `control`, and records the highest depth and node count that a search reports.
struct SearchRecorder<'a> {
    control: &'a dyn SearchControl,
    depth: Cell<u32>,
    node_count: Cell<u64>,
}

impl SearchControl for SearchRecorder<'_> {
    fn elapsed(&self) -> Duration {
        self.control.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.control.should_stop()
    }

    fn report(&self, report: &Report) {
        self.depth.update(|depth| depth.max(report.depth));
        self.node_count.update(|node_count| node_count.max(report.nodes));
        self.control.report(report);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn stored_analysis_round_trips() {
        let stored = json!({
            "depth": 4, "nodeCount": 900, "playedScore": {"centi": -20}, "bestScore": {"win": {"plies": 3}},
            "bestLine": ["b7b8n"], "endsInDraw": false, "judgement": "blunder",
        });
        assert_eq!(json!(MoveAnalysis::deserialize(&stored).unwrap()), stored);
    }
}
