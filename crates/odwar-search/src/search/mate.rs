//! Iterative deepening for [`Request::mate`](crate::Request::mate).
//!
//! The ordinary search finds most mates quickly, but its pruning can hide one at any depth. So the
//! exhaustive solver runs after each iteration, and only the solver can show that there is no mate.

use odwar_rules::board::{Cpu, PackedMove};

use super::mate_solver::{Aborted, MateSolver};
use super::root::Root;
use super::worker::{POLL_INTERVAL, Worker};
use crate::games::Playable;
use crate::value::{MAX_PLY, win_in};
use crate::{Report, Score};

/// The depth at which the best move is chosen if there is no mate.
const DEPTH_WITHOUT_MATE: i32 = 12;
/// The solver gets as many nodes as the iteration before it, and at least this many.
const MIN_SOLVER_NODES: u64 = 10_000;

impl<C: Cpu> Worker<'_, C> {
    /// Searches for a win in at most `move_count` moves. Returns whether the search stopped early.
    pub fn search_mate<B: Playable>(
        &mut self,
        root: &mut Root<B>,
        max_depth: i32,
        move_count: u32,
    ) -> bool {
        let max_plies = root.request.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32);
        let solver_move_count = move_count.min(max_plies.div_ceil(2));
        let has_mate = |report: &Report| match report.score() {
            Some(Score::Win { plies }) => plies.div_ceil(2) <= move_count,
            _ => false,
        };
        let mut solver = MateSolver::new(root.board, self.shared.game_keys);
        let mut is_disproven = false;
        (1..=max_depth).any(|depth| {
            let (previous, start_nodes) = (root.state.summarize(), self.nodes);
            if !self.search_iteration(root, depth) {
                return true;
            }
            let mut iteration = self.complete_iteration(root, previous);
            if !is_disproven && !has_mate(&iteration.report) {
                let iteration_nodes = (self.nodes - start_nodes).max(MIN_SOLVER_NODES);
                let node_count = if depth == max_depth { u64::MAX } else { iteration_nodes };
                let moves: Vec<_> = root.state.moves.iter().map(|root_move| root_move.mv).collect();
                let node_limit = self.nodes.saturating_add(node_count).min(self.shared.node_limit);
                match solver.solve(&moves, solver_move_count, &mut || self.count_node(node_limit)) {
                    Ok(Some(line)) => {
                        set_best_line(root, &line);
                        iteration.report = self.report(root);
                    }
                    Ok(None) => is_disproven = true,
                    Err(Aborted) => {}
                }
            }
            iteration.is_final = has_mate(&iteration.report)
                || (is_disproven && (iteration.is_final || depth >= DEPTH_WITHOUT_MATE));
            let nodes = self.total_nodes();
            self.limits.as_mut().is_some_and(|limits| limits.finish_iteration(iteration, nodes))
        })
    }

    /// Counts one node of the solver. Fails at `node_limit`, at the time limit and on a stop request.
    fn count_node(&mut self, node_limit: u64) -> Result<(), Aborted> {
        let should_poll = self.nodes.is_multiple_of(POLL_INTERVAL);
        if self.nodes >= node_limit
            || (should_poll && self.limits.as_mut().is_some_and(|limits| limits.should_abort()))
        {
            return Err(Aborted);
        }
        self.nodes += 1;
        Ok(())
    }
}

/// Makes the winning `line` the root's first.
fn set_best_line<B>(root: &mut Root<B>, line: &[PackedMove]) {
    let moves = &mut root.state.moves;
    let index =
        moves.iter().position(|root_move| root_move.mv == line[0]).expect("line[0] is a root move");
    (moves[index].score, moves[index].replies) = (win_in(line.len()), line[1..].to_vec());
    moves[..=index].rotate_right(1);
}
