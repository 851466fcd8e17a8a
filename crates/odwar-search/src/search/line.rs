//! Builds the reported line from a root move and its principal variation.

use odwar_rules::board::{Cpu, PackedMove};
use odwar_rules::{Outcome, Side};

use super::node::NodeParams;
use super::root_state::RootMove;
use super::worker::Worker;
use crate::games::Playable;
use crate::value::{DECISIVE, INFINITY, MAX_EVAL, MAX_PLY, is_decisive};
use crate::{Line, Score, tablebases};

/// The nodes for completing a forced line, in addition to an eighth of the search's nodes.
const EXTRA_NODES: u64 = 2000;

/// A line that is being replayed from the root.
struct LineReplay<B> {
    board: B,
    /// The keys of the game's positions before the root, and of the line's before `board`.
    keys: Vec<u64>,
    moves: Vec<odwar_rules::Move>,
    outcome: Option<Outcome>,
}

impl<B: Playable> LineReplay<B> {
    /// Does nothing once the game is over.
    fn play(&mut self, mv: PackedMove) {
        if self.outcome.is_none() {
            self.moves.push(self.board.unpack(mv));
            self.keys.push(self.board.key());
            self.board.play(mv);
            let earlier = self.keys.iter().filter(|&&key| key == self.board.key());
            self.outcome = self.board.outcome(earlier.count() >= 2);
        }
    }
}

impl<C: Cpu> Worker<'_, C> {
    /// The line of `root_move`, truncated at the end of the game. A forced result includes all its
    /// moves. If they cannot be found, the score becomes ±`MAX_EVAL`.
    pub fn build_line<B: Playable>(&mut self, root: &B, root_move: &RootMove) -> Line {
        let keys = self.shared.game_keys.to_vec();
        let mut line = LineReplay { board: *root, keys, moves: Vec::new(), outcome: None };
        [root_move.mv].iter().chain(&root_move.replies).for_each(|&mv| line.play(mv));

        let mut score = Score::from_value(root_move.score);
        if is_decisive(root_move.score) {
            let winner =
                if root_move.score > 0 { root.side_to_move() } else { !root.side_to_move() };
            if line.outcome.is_none() {
                self.complete_line(&mut line, winner);
            }
            if line.outcome.is_none_or(|outcome| outcome.winner != Some(winner)) {
                score = Score::Centi(MAX_EVAL * root_move.score.signum());
            }
        }
        let ends_in_draw = line.outcome.is_some_and(|outcome| outcome.winner.is_none());
        Line { score, moves: line.moves, ends_in_draw, estimate: None }
    }

    fn complete_line<B: Playable>(&mut self, line: &mut LineReplay<B>, winner: Side) {
        let nodes = EXTRA_NODES + self.nodes / 8;
        let mut helper = Worker::new_auxiliary(self.cpu, self.shared, self.history, nodes);
        helper.root_depth = self.root_depth;
        while line.outcome.is_none() && line.moves.len() < 2 * MAX_PLY {
            // The helper's ply 0 is the end of the line. This keeps its table keys equal to ours.
            helper.limit_horizon = self.limit_horizon.saturating_sub(line.moves.len() as u32);
            let is_winner = line.board.side_to_move() == winner;
            let Some(mv) = helper.find_forced_move(&line.board, is_winner) else { break };
            line.play(mv);
        }
    }

    /// The shortest known win or the longest known defence in a decided position. The TT nearly
    /// always has the result, so the search stops at the first sufficient depth.
    fn find_forced_move<B: Playable>(&mut self, board: &B, wins: bool) -> Option<PackedMove> {
        if let Some(mv) = self
            .shared
            .tablebases
            .tables
            .and_then(|tables| tablebases::find_best_move(tables, board))
        {
            return Some(mv);
        }
        self.start_at(board, 0);
        let (alpha, beta) = if wins { (DECISIVE - 1, INFINITY) } else { (-DECISIVE, INFINITY) };
        for depth in 1..MAX_PLY as i32 {
            let params = NodeParams { alpha, beta, depth, ply: 0, cut: false, excluded: None };
            let mut scores = Vec::new();
            for &mv in &board.moves() {
                let child = self.make_move(board, mv, 0);
                scores
                    .push((-self.search::<B, false>(&child, params.null_window(depth, !wins)), mv));
            }
            if self.stopped {
                return None;
            }
            scores.retain(|&(score, _)| is_decisive(score) && (score > 0) == wins);
            if let Some(&(_, mv)) = scores.iter().max_by_key(|&&(score, _)| score) {
                return Some(mv);
            }
        }
        None
    }
}
