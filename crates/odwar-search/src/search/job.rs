//! The setup of one search, its threads, and the final choice of move.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use odwar_rules::board::{Cpu, PackedMove, splitmix64};
use odwar_rules::{Game, Side};
use odwar_tables::Tables;

use super::history::History;
use super::lazy_smp::ThreadPool;
use super::limits::Limits;
use super::root::Root;
use super::root_state::{RootMove, RootState};
use super::transposition_table::TranspositionTable;
use super::worker::{POLL_INTERVAL, Shared, Worker};
use crate::games::Playable;
use crate::network::{Evaluator, Network, get_evaluation_rules};
use crate::tablebases::TablebaseProber;
use crate::value::{INFINITY, MAX_EVAL, is_decisive};
use crate::{Report, Request, SearchControl};

/// The penalty in centipawns for drawing by the loss of one's own Chief.
const CHIEF_SACRIFICE_PENALTY: i32 = 900;
/// The node limit of the quiescence search that estimates the root's score.
const QUIESCENCE_NODES: u64 = 2000;

pub struct Job<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
    pub control: &'a dyn SearchControl,
    pub table: &'a TranspositionTable,
    pub network: Option<&'a Network>,
    pub tablebases: Option<&'a Tables>,
    /// One for each thread.
    pub histories: &'a mut [History],
}

impl Job<'_> {
    pub fn run<B: Playable, C: Cpu>(self, cpu: C, board: &B) -> Report {
        let Job { game, request, control, table, network, tablebases, histories } = self;
        let state =
            RootState { moves: generate_root_moves(game, request, board), depth: 0, stability: 0 };
        let skill = request.level.get_skill(B::KIND);
        let mut root = Root { request, board, skill, state };
        let Some((history, helpers)) =
            histories.split_first_mut().filter(|_| !root.state.moves.is_empty())
        else {
            return Report { elapsed: control.elapsed(), ..Report::default() };
        };
        let own_draw = request.get_draw_score();
        let draw =
            Side::ALL.map(|side| if side == board.side_to_move() { own_draw } else { -own_draw });
        let limits = Limits::new::<B>(request, skill.depth, control);
        let evaluation_rules = get_evaluation_rules(game.rules());
        let mut shared = Shared {
            table,
            tablebases: TablebaseProber::new(tablebases, game.rules()),
            weights: board.compute_weights(),
            evaluator: network.map(|network| Evaluator::new(network, evaluation_rules)),
            draw,
            chief_draw: [draw[0]; 2],
            salt: splitmix64(draw[0] as u64),
            game_keys: game.repeatable_keys(),
            stop: false.into(),
            nodes: 0.into(),
            node_limit: limits.nodes,
            // Flushes are rare, because each invalidates the other threads' cache line.
            node_flush_interval: (limits.nodes / 64 / (helpers.len() as u64 + 1))
                .clamp(1, POLL_INTERVAL),
        };
        if request.avoid_chief_draw && evaluation_rules != game.rules() {
            set_chief_draw_scores(cpu, &mut shared, history, board);
        }
        let shared = &shared;
        let max_depth = limits.depth;
        let pool;
        let mut main = Worker::new(cpu, shared, history, Some(limits));

        if helpers.is_empty() || request.level != crate::Level::FULL || request.mate.is_some() {
            main.deepen(&mut root, max_depth);
        } else if !main.deepen(&mut root, 1) {
            pool = ThreadPool::new(1 + helpers.len(), max_depth, root.state.clone());
            let pool = &pool;
            thread::scope(|scope| {
                let _stop_helpers = StopOnDrop(shared);
                for (history, thread) in helpers.iter_mut().zip(1..) {
                    let mut root = root.clone();
                    let run_helper = move || {
                        let mut helper = Worker::new(cpu, shared, history, None);
                        helper.deepen_in_pool(&mut root, pool, thread);
                        helper.flush_nodes();
                    };
                    // If spawning fails, the search continues with fewer threads.
                    thread::Builder::new().spawn_scoped(scope, run_helper).ok();
                }
                main.deepen_in_pool(&mut root, pool, 0);
            });
            // A helper may have finished an iteration at the last moment.
            main.poll();
            main.pool = None;
            root.state = pool.clone_root_state();
        }

        choose_move(&mut root);
        if skill.avoids_blunders && remove_blunders(&mut root) {
            main.stopped = false;
            main.deepen(&mut root, max_depth);
            choose_move(&mut root);
        }
        Report { elapsed: control.elapsed(), ..main.report(&root) }
    }
}

/// With `chief-loss=draw`, the weaker side can nearly always force a draw, so all its moves would
/// score 0. For advice, losing one's own Chief is penalized, and capturing the enemy Chief scores
/// the same as the root.
fn set_chief_draw_scores<B: Playable>(
    cpu: impl Cpu,
    shared: &mut Shared,
    history: &mut History,
    board: &B,
) {
    let (us, salt) = (board.side_to_move(), shared.salt);
    let sign = if us == Side::South { 1 } else { -1 };
    // The first pass uses the static evaluation, and the second resolves the pending captures.
    for uses_quiescence in [false, true] {
        let mut worker = Worker::new_auxiliary(cpu, shared, history, QUIESCENCE_NODES);
        worker.start_at(board, 0);
        let mut eval = worker.evaluate(
            board,
            &board.compute_attack_map(),
            History::get_correction_slots(board),
            0,
        );
        if uses_quiescence {
            let score = worker.quiesce::<B, true>(board, -INFINITY, INFINITY, 0, 1);
            eval = if worker.stopped || is_decisive(score) { eval } else { score };
        }
        // Rounded, so that the two searches of a review share their table's entries.
        eval = eval.clamp(-MAX_EVAL / 2, MAX_EVAL / 2) / 10 * 10;
        shared.chief_draw[us.index()] = sign * (eval.min(0) - CHIEF_SACRIFICE_PENALTY);
        shared.chief_draw[(!us).index()] = sign * eval;
        shared.salt = splitmix64(salt ^ eval as u64 ^ (us.index() as u64) << 32);
    }
}

/// Stops the helper threads even if `control` panics, because the scope waits for them.
struct StopOnDrop<'a>(&'a Shared<'a>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

/// The moves to search: captures first and escapes last.
fn generate_root_moves<B: Playable>(game: &Game, request: &Request, board: &B) -> Vec<RootMove> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let requested: Vec<_> = request.only_moves.iter().map(|&mv| board.pack(mv)).collect();
    let mut moves = board.moves();
    moves.retain(|mv| requested.is_empty() || requested.contains(&Some(*mv)));
    moves.sort_by_key(|&mv| (Reverse(board.kind_at(mv.to())), board.uses_escape(mv)));
    let root_move = |&mv: &PackedMove| {
        let mut child = *board;
        child.play(mv);
        let earlier = game.repeatable_keys().iter().filter(|&&key| key == child.key());
        let outcome = child.outcome(earlier.count() >= 2);
        RootMove { mv, outcome, score: -INFINITY, replies: Vec::new(), nodes: 0 }
    };
    moves.iter().map(root_move).collect()
}

/// Moves the candidate with the best score plus noise to the front.
fn choose_move<B: Playable>(root: &mut Root<B>) {
    let skill = root.skill;
    let seed = root.seed();
    let noisy_score = |root_move: &RootMove| {
        // Forced results and escapes get no noise.
        let is_exact = is_decisive(root_move.score)
            || root_move.outcome.is_some()
            || root.board.uses_escape(root_move.mv);
        root_move.score
            + if is_exact { 0 } else { skill.sample_noise(seed ^ u64::from(root_move.mv.bits())) }
    };
    let candidates = 0..skill.candidates.min(root.state.moves.len());
    let chosen = candidates.min_by_key(|&index| Reverse(noisy_score(&root.state.moves[index])));
    root.state.moves[..=chosen.unwrap_or(0)].rotate_right(1);
}

/// If the chosen move allows an avoidable loss in one move, removes all such moves and returns
/// true. A shallow or heavily pruned search can miss a quiet winning reply.
fn remove_blunders<B: Playable>(root: &mut Root<B>) -> bool {
    let board = root.board;
    let opponent = Some(!board.side_to_move());
    let is_blunder = |root_move: &RootMove| {
        if let Some(outcome) = root_move.outcome {
            return outcome.winner == opponent;
        }
        let mut child = *board;
        child.play(root_move.mv);
        child.moves().iter().any(|&reply| {
            let mut after = child;
            after.play(reply);
            after.outcome(false).is_some_and(|outcome| outcome.winner == opponent)
        })
    };
    let avoidable = is_blunder(&root.state.moves[0]) && !root.state.moves.iter().all(is_blunder);
    if avoidable {
        root.state.moves.retain(|root_move| !is_blunder(root_move));
    }
    avoidable
}
