//! One thread's search state: limit polling, making moves and TT access.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use odwar_rules::board::{Cpu, PackedMove};

use super::history::{History, NO_PIECE_TO, PieceTo, PreviousMoves, get_piece_to};
use super::lazy_smp::ThreadPool;
use super::limits::Limits;

use super::transposition_table::{Entry, TranspositionTable};
use crate::games::{HASH_FACTOR, Playable, Weights};
use crate::network::{Accumulators, Evaluator};
use crate::tablebases::TablebaseProber;
use crate::value::{MAX_PLY, shift_mate_score};

/// The nodes between polls of the clock and the stop flag.
pub const POLL_INTERVAL: u64 = 1024;
/// Pool threads poll more often, because they wait for each other.
const POOL_POLL_INTERVAL: u64 = 64;
/// Depth 1 ignores the limits for this many nodes, so that there is always a move.
const MIN_FIRST_ITERATION_NODES: u64 = 2048;

/// Within this many plies of a move limit, the remaining plies are always part of the TT key.
const MAX_KEYED_PLIES: u32 = 16;

/// The state that all threads of one search share.
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub tablebases: TablebaseProber<'a>,
    pub weights: Weights,
    /// `None` in a game without a network.
    pub evaluator: Option<Evaluator<'a>>,
    /// The draw score, by side.
    pub draw: [i32; 2],
    /// The south's score for a draw by the loss of each side's Chief.
    pub chief_draw: [i32; 2],
    /// Mixed into TT keys, because scores from another contempt are invalid.
    pub salt: u64,
    /// The keys of the game's positions before the root that could come again.
    pub game_keys: &'a [u64],
    pub stop: AtomicBool,
    /// The nodes that the pool's threads have flushed.
    pub nodes: AtomicU64,
    pub node_limit: u64,
    pub node_flush_interval: u64,
}

impl Shared<'_> {
    /// The constant removes the network code from the search of a game that has none.
    #[inline(always)]
    pub fn get_evaluator<B: Playable>(&self) -> Option<&Evaluator<'_>> {
        if B::HAS_NETWORK { self.evaluator.as_ref() } else { None }
    }
}

/// One entry of the search stack.
#[derive(Clone, Default)]
pub struct Frame {
    /// `None` in check.
    pub eval: Option<i32>,
    /// The last two moves that led here.
    pub previous_moves: PreviousMoves,
    /// The move that led here was neither a capture nor a null move.
    pub after_quiet: bool,
    /// That move's index in the quiet history, until its evaluation gain has been applied.
    pub quiet_slot: Option<usize>,
    /// The plies since a null move, across which nothing counts as a repetition.
    pub since_null_move: usize,
    /// The beta cutoffs at this ply under the current parent.
    pub cutoffs: i32,
    pub killer: Option<PackedMove>,
    pub pv: ArrayVec<PackedMove, { MAX_PLY + 1 }>,
}

pub struct Worker<'a, C> {
    pub cpu: C,
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    /// Only the main thread has one.
    pub limits: Option<Limits<'a>>,
    /// `None` in a single-threaded search.
    pub pool: Option<&'a ThreadPool>,
    pub frames: Box<[Frame; MAX_PLY + 2]>,
    pub accumulators: Accumulators,
    /// The game's keys, then the key at each ply.
    pub keys: Vec<u64>,
    pub nodes: u64,
    /// How many of this thread's nodes are in the shared count.
    flushed_nodes: u64,
    reported_depth: i32,
    next_poll: u64,
    pub root_depth: i32,
    /// The last ply at which a move limit counts as within the horizon.
    pub limit_horizon: u32,
    pub selective_depth: usize,
    /// Once set, every returned score is invalid.
    pub stopped: bool,
    /// Set when depth 1 exceeds the limits. Quiescence then returns the static evaluation.
    pub skips_quiescence: bool,
}

impl<'a, C: Cpu> Worker<'a, C> {
    pub fn new(
        cpu: C,
        shared: &'a Shared<'a>,
        history: &'a mut History,
        limits: Option<Limits<'a>>,
    ) -> Self {
        let create_accumulators = |evaluator| Accumulators::new(evaluator, MAX_PLY + 2);
        Worker {
            cpu,
            shared,
            history,
            limits,
            pool: None,
            frames: Box::new(std::array::from_fn(|_| Frame::default())),
            accumulators: shared.evaluator.as_ref().map(create_accumulators).unwrap_or_default(),
            keys: [shared.game_keys, &[0; MAX_PLY + 1]].concat(),
            nodes: 0,
            flushed_nodes: 0,
            reported_depth: 0,
            next_poll: 0,
            root_depth: 0,
            limit_horizon: 0,
            selective_depth: 0,
            stopped: false,
            skips_quiescence: false,
        }
    }

    /// Sets the root to `board`. Only the last `history` positions of the game count as repetitions.
    pub fn start_at<B: Playable>(&mut self, board: &B, history: usize) {
        if let Some(evaluator) = self.shared.get_evaluator::<B>() {
            self.accumulators.start(self.cpu, evaluator, board);
        }
        self.frames[0].since_null_move = history;
        let attack_map = board.compute_attack_map();
        let eval = self.evaluate(board, &attack_map, History::get_correction_slots(board), 0);
        self.frames[0].eval = (!attack_map.in_check).then_some(eval);
    }

    /// A worker for an auxiliary search of other positions, which stops after `nodes`.
    pub fn new_auxiliary(
        cpu: C,
        shared: &'a Shared<'a>,
        history: &'a mut History,
        nodes: u64,
    ) -> Self {
        Worker { next_poll: nodes, ..Worker::new(cpu, shared, history, None) }
    }

    /// This thread's nodes plus those that the others have flushed.
    pub fn total_nodes(&self) -> u64 {
        self.nodes - self.flushed_nodes + self.shared.nodes.load(Relaxed)
    }

    /// Checks the limits and the other threads, and updates `stopped`.
    #[cold]
    pub fn poll(&mut self) {
        if let Some(pool) = self.pool {
            return self.poll_in_pool(pool);
        }
        let (total, limit) = (self.total_nodes(), self.shared.node_limit);
        let Some(limits) = &mut self.limits else {
            // An auxiliary search is polled only when it reaches its node limit.
            self.stopped = true;
            return;
        };
        let is_exhausted = total >= limit || limits.should_abort();
        // The first iteration always finishes, so that there is a move to play.
        self.stopped |= is_exhausted && self.root_depth > 1;
        self.skips_quiescence = is_exhausted && self.nodes >= MIN_FIRST_ITERATION_NODES;
        self.next_poll = self.nodes + limit.saturating_sub(total).clamp(1, POLL_INTERVAL);
    }

    pub fn join(&mut self, pool: &'a ThreadPool) {
        (self.pool, self.next_poll) = (Some(pool), 0);
    }

    /// Adds this thread's new nodes to the shared count.
    pub fn flush_nodes(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.flushed_nodes, Relaxed);
        self.flushed_nodes = self.nodes;
    }

    fn poll_in_pool(&mut self, pool: &ThreadPool) {
        let (finished, interval) = (pool.finished(), self.shared.node_flush_interval);
        if self.nodes - self.flushed_nodes >= interval {
            self.flush_nodes();
        }
        let total = self.total_nodes();
        let mut should_stop = total >= self.shared.node_limit;
        if let Some(limits) = &mut self.limits {
            should_stop |= limits.should_abort();
            if finished > self.reported_depth {
                self.reported_depth = finished;
                for iteration in pool.take_unreported_iterations() {
                    should_stop |= limits.finish_iteration(iteration, total);
                }
            }
        }
        if should_stop {
            self.shared.stop.store(true, Relaxed);
        }
        self.stopped |= finished >= self.root_depth || self.shared.stop.load(Relaxed);
        self.next_poll = self.nodes + POOL_POLL_INTERVAL.min(interval);
    }

    /// The board after a move from the node at `ply`.
    #[inline(always)]
    pub fn make_move<B: Playable>(&mut self, board: &B, mv: PackedMove, ply: usize) -> B {
        let mut child = *board;
        child.play(mv);
        self.shared.table.prefetch(self.get_table_key(&child, ply + 1));
        self.history.evals.prefetch(child.key());
        self.descend(board, ply, get_piece_to(board, mv), self.frames[ply].since_null_move + 1);
        self.frames[ply + 1].after_quiet = board.kind_at(mv.to()).is_none();
        if let Some(evaluator) = self.shared.get_evaluator::<B>() {
            self.accumulators.push(self.cpu, evaluator, board, Some(mv), ply);
        }
        child
    }

    /// The board after the side to move has passed.
    #[inline(always)]
    pub fn make_null_move<B: Playable>(&mut self, board: &B, ply: usize) -> B {
        let mut child = *board;
        child.pass();
        self.shared.table.prefetch(self.get_table_key(&child, ply + 1));
        self.descend(board, ply, NO_PIECE_TO, 0);
        self.frames[ply + 1].after_quiet = false;
        if let Some(evaluator) = self.shared.get_evaluator::<B>() {
            self.accumulators.push(self.cpu, evaluator, board, None, ply);
        }
        child
    }

    #[inline(always)]
    fn descend<B: Playable>(
        &mut self,
        parent: &B,
        ply: usize,
        piece_to: PieceTo,
        since_null_move: usize,
    ) {
        self.keys[self.shared.game_keys.len() + ply] = parent.key();
        self.frames[ply + 1].previous_moves = [piece_to, self.frames[ply].previous_moves[0]];
        self.frames[ply + 1].since_null_move = since_null_move;
        self.frames[ply + 1].quiet_slot = None;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Whether this iteration's horizon reaches the quiet limit, or the end of the countdown or a
    /// count.
    #[inline(always)]
    pub fn near_quiet_limit(&self, remaining_plies: u32, ply: usize) -> bool {
        remaining_plies.saturating_add(ply as u32) <= self.limit_horizon
    }

    /// The TT key of `board` at `ply`. Near a move limit it includes the remaining plies, because
    /// the score depends on them. It also separates the two modes of [`Worker::evaluate`].
    #[inline(always)]
    fn get_table_key<B: Playable>(&self, board: &B, ply: usize) -> u64 {
        let remaining_plies = board.count_plies_to_limit();
        let is_within_horizon = self.near_quiet_limit(remaining_plies, ply);
        let key = board.key() ^ self.shared.salt;
        if is_within_horizon || remaining_plies <= MAX_KEYED_PLIES {
            let state = u64::from(remaining_plies) << 1 | u64::from(is_within_horizon);
            key ^ state.wrapping_mul(HASH_FACTOR)
        } else {
            key
        }
    }

    /// The TT entry, with a root-relative score.
    #[inline(always)]
    pub fn probe<B: Playable>(&self, board: &B, ply: usize) -> Option<Entry> {
        let entry = self.shared.table.probe(self.get_table_key(board, ply))?;
        Some(Entry { score: shift_mate_score(entry.score, -(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub fn store<B: Playable>(&self, board: &B, ply: usize, entry: Entry) {
        let score = shift_mate_score(entry.score, ply as i32);
        self.shared.table.store(self.get_table_key(board, ply), Entry { score, ..entry });
    }

    /// Sets the PV at `ply` to `mv` followed by the child's PV.
    #[inline(always)]
    pub fn extend_pv(&mut self, mv: PackedMove, ply: usize) {
        let (here, deeper) = self.frames.split_at_mut(ply + 1);
        here[ply].pv.clear();
        here[ply].pv.push(mv);
        here[ply].pv.extend(deeper[0].pv.iter().copied());
    }
}
