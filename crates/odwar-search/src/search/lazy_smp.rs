//! Lazy SMP: how several threads divide the iterations of one search.
//!
//! Repeating a depth costs more than half of the first search, even with a full TT, so threads at
//! the same depth mostly duplicate work. Half of the threads therefore search the next depth and
//! half the one after, each from the deepest completed result.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::limits::Iteration;
use super::root_state::RootState;

pub struct ThreadPool {
    max_depth: i32,
    /// The deepest completed iteration, readable without the lock.
    finished: AtomicI32,
    state: Mutex<State>,
}

struct State {
    root_state: RootState,
    /// The deepest interrupted iteration that has changed the best move in `root_state`.
    interrupted_depth: i32,
    /// The depth that each thread last began.
    depths: Vec<i32>,
    /// Completed iterations that have not been reported.
    unreported: Vec<Iteration>,
}

impl ThreadPool {
    pub fn new(threads: usize, max_depth: i32, root_state: RootState) -> ThreadPool {
        let finished = root_state.depth.into();
        let state = State {
            root_state,
            interrupted_depth: 0,
            depths: vec![0; threads],
            unreported: Vec::new(),
        };
        ThreadPool { max_depth, finished, state: Mutex::new(state) }
    }

    fn lock_state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn finished(&self) -> i32 {
        self.finished.load(Relaxed)
    }

    pub fn take_unreported_iterations(&self) -> Vec<Iteration> {
        std::mem::take(&mut self.lock_state().unreported)
    }

    pub fn clone_root_state(&self) -> RootState {
        self.lock_state().root_state.clone()
    }

    /// Updates `root_state` and returns the next depth for `thread`, or `None` after `max_depth`.
    pub fn assign(&self, thread: usize, root_state: &mut RootState) -> Option<i32> {
        let mut state = self.lock_state();
        if state.root_state.depth > root_state.depth {
            root_state.clone_from(&state.root_state);
        }
        let next = state.root_state.depth + 1;
        let busy = state.depths.iter().filter(|&&depth| depth == next).count();
        let depth = if 2 * busy >= state.depths.len() { next + 1 } else { next };
        state.depths[thread] = depth.min(self.max_depth);
        (next <= self.max_depth).then_some(state.depths[thread])
    }

    /// Records a completed iteration, unless one at least as deep is already recorded.
    pub fn finish(
        &self,
        depth: i32,
        complete_iteration: impl FnOnce(&RootState) -> (RootState, Iteration),
    ) {
        let mut state = self.lock_state();
        if depth > state.root_state.depth {
            let (root_state, iteration) = complete_iteration(&state.root_state);
            if depth >= state.interrupted_depth {
                state.root_state.moves = root_state.moves;
            }
            (state.root_state.depth, state.root_state.stability) = (depth, root_state.stability);
            state.unreported.push(iteration);
            self.finished.store(depth, Relaxed);
        }
    }

    /// Records a new best move from an interrupted iteration, unless a deeper result exists.
    pub fn record_interrupted(&self, depth: i32, root_state: &RootState) {
        let mut state = self.lock_state();
        if depth > state.root_state.depth.max(state.interrupted_depth) {
            state.root_state.moves.clone_from(&root_state.moves);
            state.interrupted_depth = depth;
        }
    }
}

#[cfg(test)]
mod tests {
    use odwar_rules::board::PackedMove;

    use super::super::root_state::RootMove;
    use super::*;
    use crate::Report;

    /// A state with one move, identified by `score`.
    fn create_state(depth: i32, score: i32) -> RootState {
        let mv = PackedMove::from_bits(1).unwrap();
        let only = RootMove { mv, outcome: None, score, replies: Vec::new(), nodes: 0 };
        RootState { moves: vec![only], depth, stability: 0 }
    }

    fn finish(pool: &ThreadPool, depth: i32, score: i32) {
        let report = Report { depth: depth as u32, ..Report::default() };
        let iteration = Iteration { report, time_scale: 100, is_final: false, is_only_move: false };
        pool.finish(depth, |_| (create_state(depth, score), iteration));
    }

    #[test]
    fn half_of_the_threads_search_one_ply_deeper_up_to_max_depth() {
        let pool = ThreadPool::new(4, 4, create_state(1, 0));
        let assign_all = || [0, 1, 2, 3].map(|thread| pool.assign(thread, &mut create_state(1, 0)));
        assert_eq!(assign_all(), [2, 2, 3, 3].map(Some));
        finish(&pool, 3, 0);
        assert_eq!(assign_all(), [Some(4); 4]);
        finish(&pool, 4, 0);
        assert_eq!(assign_all(), [None; 4]);
    }

    #[test]
    fn deepest_result_is_retained_in_any_completion_order() {
        let pool = ThreadPool::new(2, 99, create_state(1, 10));
        finish(&pool, 3, 30);
        finish(&pool, 2, 20);
        pool.record_interrupted(3, &create_state(2, 31));
        let mut behind = create_state(1, 10);
        pool.assign(0, &mut behind);
        assert_eq!((behind.depth, behind.moves[0].score), (3, 30));

        pool.record_interrupted(5, &create_state(3, 50));
        finish(&pool, 4, 40);
        assert_eq!(
            (pool.clone_root_state().depth, pool.clone_root_state().moves[0].score),
            (4, 50)
        );
        let reported: Vec<_> = pool
            .take_unreported_iterations()
            .iter()
            .map(|iteration| iteration.report.depth)
            .collect();
        assert_eq!(reported, [3, 4]);
    }
}
