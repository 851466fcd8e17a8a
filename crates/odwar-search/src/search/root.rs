//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use odwar_rules::board::{Cpu, splitmix64};

use super::history::History;
use super::lazy_smp::ThreadPool;
use super::limits::{Iteration, get_time_scale};
use super::node::NodeParams;
use super::root_state::{IterationSummary, RootMove, RootState};
use super::worker::Worker;
use crate::games::Playable;
use crate::level::Skill;
use crate::params::*;
use crate::report::sort_lines;
use crate::value::{INFINITY, WIN, is_decisive};
use crate::{Report, Request};

/// The plies by which extensions commonly carry a line past the iteration's depth.
const HORIZON_MARGIN: u32 = 2;

/// The root position with its moves.
#[derive(Clone)]
pub struct Root<'a, B> {
    pub request: &'a Request,
    pub board: &'a B,
    pub skill: Skill,
    pub state: RootState,
}

impl<B: Playable> Root<'_, B> {
    /// The seed of this turn's noise.
    pub fn seed(&self) -> u64 {
        splitmix64(self.request.seed) ^ self.board.key()
    }

    /// The number of moves that get an exact score.
    pub fn get_line_count(&self) -> usize {
        self.request.lines.max(self.skill.candidates).min(self.state.moves.len())
    }

    /// Whether more depth cannot change the move.
    fn is_proven(&self) -> bool {
        let plies_to_end = |root_move: &RootMove| WIN - root_move.score.abs();
        let proven = |root_move: &RootMove| self.state.depth >= 2 * plies_to_end(root_move) + 6;
        self.request.depth.is_none() && self.state.moves[..self.get_line_count()].iter().all(proven)
    }
}

impl<C: Cpu> Worker<'_, C> {
    /// Iterative deepening up to `max_depth`. Returns whether a limit stopped it.
    pub fn deepen<B: Playable>(&mut self, root: &mut Root<B>, max_depth: i32) -> bool {
        self.start_at(root.board, self.shared.game_keys.len());
        root.state.stability = 0;
        if let Some(move_count) = root.request.mate {
            return self.search_mate(root, max_depth, move_count);
        }
        (1..=max_depth).any(|depth| {
            let before = root.state.summarize();
            if !self.search_iteration(root, depth) {
                return true;
            }
            let (iteration, nodes) = (self.complete_iteration(root, before), self.total_nodes());
            self.limits.as_mut().is_some_and(|limits| limits.finish_iteration(iteration, nodes))
        })
    }

    /// Searches every line to one depth. Returns whether it finished.
    ///
    /// An unfinished iteration of several lines is discarded, because scores from two depths are
    /// not comparable.
    pub fn search_iteration<B: Playable>(&mut self, root: &mut Root<B>, depth: i32) -> bool {
        self.root_depth = depth;
        self.limit_horizon = depth as u32 + HORIZON_MARGIN;
        let previous_moves = (root.get_line_count() > 1).then(|| root.state.moves.clone());
        for line in 0..root.get_line_count() {
            self.search_line(root, line);
            if self.stopped {
                if let Some(moves) = previous_moves {
                    root.state.moves = moves;
                }
                return false;
            }
            root.state.moves[..=line].sort_by_key(|root_move| Reverse(root_move.score));
        }
        true
    }

    /// Records the completed iteration, and compares it with the previous one.
    pub fn complete_iteration<B: Playable>(
        &mut self,
        root: &mut Root<B>,
        before: IterationSummary,
    ) -> Iteration {
        let RootState { moves, depth, stability } = &mut root.state;
        let best = &moves[0];
        *depth = self.root_depth;
        *stability = if best.mv == before.best { before.stability + 1 } else { 0 };

        // Use more time when the best move changed, took few of the nodes, or has a falling score.
        let nodes: u64 = moves.iter().map(|root_move| root_move.nodes).sum();
        let node_factor = time_node_base::<B>() - (100 * best.nodes / nodes.max(1)) as i32;
        let change = time_stability_base::<B>() - time_stability_step::<B>() * (*stability).min(6);
        let decline = 100 + (before.score - best.score).clamp(-10, 50);
        Iteration {
            time_scale: (node_factor * change * decline / 10_000
                * get_time_scale(root.board, best.score)
                / 100) as u32,
            is_only_move: moves.len() == 1 && *depth >= 4,
            is_final: root.is_proven(),
            report: self.report(root),
        }
    }

    /// The caller sets `elapsed`.
    pub fn report<B: Playable>(&mut self, root: &Root<B>) -> Report {
        let shown = root.state.moves.iter().take(root.request.lines.max(1));
        let mut lines: Vec<_> = shown
            .filter(|root_move| root_move.score > -INFINITY)
            .map(|root_move| self.build_line(root.board, root_move))
            .collect();
        // `build_line` may replace a mate score by an estimate. A weak level's choice stays first.
        let start_index = usize::from(root.skill.candidates > 1).min(lines.len());
        sort_lines(&mut lines[start_index..]);
        Report {
            lines,
            depth: root.state.depth as u32,
            selective_depth: (self.selective_depth as u32).max(root.state.depth as u32),
            nodes: self.total_nodes(),

            hash_full: self.shared.table.get_hash_full(),
            ..Report::default()
        }
    }

    /// Moves the best move at or after index `line` to that index, using aspiration windows.
    fn search_line<B: Playable>(&mut self, root: &mut Root<B>, line: usize) {
        let expected = root.state.moves[line].score;
        let mut delta = if self.root_depth < 4 || is_decisive(expected) {
            2 * INFINITY
        } else {
            aspiration_window::<B>()
        };
        let (mut alpha, mut beta) =
            ((expected - delta).max(-INFINITY), (expected + delta).min(INFINITY));
        let mut depth = self.root_depth;
        loop {
            let params = NodeParams { alpha, beta, depth, ply: 0, cut: false, excluded: None };
            let score = self.search_root(root, line, params);
            if self.stopped || (alpha < score && score < beta) {
                return;
            }
            delta += delta / 2;
            if score <= alpha {
                (alpha, beta) = ((score - delta).max(-INFINITY), (alpha + beta) / 2);
                depth = self.root_depth;
            } else {
                beta = (score + delta).min(INFINITY);
                // A move that fails high is usually good, and a shallower search shows it sooner.
                depth = (depth - i32::from(!is_decisive(score))).max(self.root_depth - 3).max(1);
            }
        }
    }

    fn search_root<B: Playable>(
        &mut self,
        root: &mut Root<B>,
        line: usize,
        mut params: NodeParams,
    ) -> i32 {
        let mut best = -INFINITY;
        for index in line..root.state.moves.len() {
            let before = self.nodes;
            let score = self.search_root_move(
                root,
                &root.state.moves[index],
                (index - line) as i32,
                &params,
            );
            if self.stopped {
                break;
            }
            best = best.max(score);
            let root_move = &mut root.state.moves[index];
            root_move.nodes += self.nodes - before;
            if score > params.alpha {
                params.alpha = score;
                root_move.score = score;
                // A fail-high truncates the PV, and the search may stop before the re-search
                // restores it.
                let replies = &self.frames[1].pv;
                if score < params.beta
                    || is_decisive(score)
                    || !root_move.replies.starts_with(replies)
                {
                    root_move.replies = replies.to_vec();
                }
                root.state.moves[line..=index].rotate_right(1);
                if score >= params.beta {
                    break;
                }
            }
        }
        best
    }

    fn search_root_move<B: Playable>(
        &mut self,
        root: &Root<B>,
        root_move: &RootMove,
        index: i32,
        params: &NodeParams,
    ) -> i32 {
        let child = self.make_move(root.board, root_move.mv, 0);
        self.frames[1].pv.clear();
        if let Some(outcome) = root_move.outcome {
            return self.score_outcome(outcome, root.board.side_to_move(), 1);
        }
        if !root.skill.searches_replies(root.seed(), self.frames[0].eval.is_none()) {
            return -self.evaluate(
                &child,
                &child.compute_attack_map(),
                History::get_correction_slots(&child),
                1,
            );
        }
        let depth = params.depth - 1;
        if index > 0 {
            let quiet = root.board.kind_at(root_move.mv.to()).is_none();
            let is_unforced_escape =
                root.board.uses_escape(root_move.mv) && self.frames[0].eval.is_some();
            let reduction = if quiet && depth >= 2 {
                (get_base_reduction::<B>(params.depth, index + 1) / PLY - 1
                    + 2 * i32::from(is_unforced_escape))
                .clamp(0, depth - 1)
            } else {
                0
            };
            let mut score =
                -self.search::<B, false>(&child, params.null_window(depth - reduction, true));
            if score > params.alpha && reduction > 0 {
                score = -self.search::<B, false>(&child, params.null_window(depth, true));
            }
            if score <= params.alpha {
                return score;
            }
        }
        -self.search::<B, true>(&child, params.child(depth))
    }
}

impl<'a, C: Cpu> Worker<'a, C> {
    /// Searches the iterations that `pool` assigns to this thread, until the search stops.
    pub fn deepen_in_pool<B: Playable>(
        &mut self,
        root: &mut Root<B>,
        pool: &'a ThreadPool,
        thread: usize,
    ) {
        self.join(pool);
        self.start_at(root.board, self.shared.game_keys.len());
        while let Some(depth) = pool.assign(thread, &mut root.state) {
            let previous_best = root.state.moves[0].mv;
            self.stopped = false;
            if self.search_iteration(root, depth) {
                pool.finish(depth, |before| {
                    let iteration = self.complete_iteration(root, before.summarize());
                    (root.state.clone(), iteration)
                });
            }
            let was_interrupted = self.stopped;
            self.poll();
            if self.shared.stop.load(Relaxed) {
                if was_interrupted && root.state.moves[0].mv != previous_best {
                    pool.record_interrupted(depth, &root.state);
                }
                return;
            }
        }
    }
}
