//! The scores that need no move search: terminal positions, tablebase hits and the static evaluation.

use odwar_rules::board::{Bitboard, Cpu};
use odwar_rules::{Outcome, Reason, Side};

use super::history::CorrectionSlots;
use super::structure_cache::StructureCache;
use super::worker::Worker;
use crate::games::{AttackMap, ForcedResult, Playable};
use crate::value::{MAX_EVAL, MAX_PLY, win_in};

/// The score that the evaluation approaches for a side that would win on value at the quiet limit.
const LEAD_AT_QUIET_LIMIT: i32 = 2000;

/// Over the last plies of a count, the evaluation moves halfway to the draw score.
const COUNT_FADE_PLIES: u32 = 128;

impl<C: Cpu> Worker<'_, C> {
    /// The score of `outcome` at `ply` for `side`.
    #[inline(always)]
    pub fn score_outcome(&self, outcome: Outcome, side: Side, ply: usize) -> i32 {
        match outcome.winner {
            Some(winner) if winner == side => win_in(ply),
            Some(_) => -win_in(ply),
            None => self.shared.draw[side.index()],
        }
    }

    /// The score of a tablebase hit, or of any ending except the lack of moves.
    #[inline(always)]
    pub fn find_terminal_score<B: Playable>(&self, board: &B, ply: usize) -> Option<i32> {
        let us = board.side_to_move();
        if let Some(outcome) = board.immediate_outcome() {
            if outcome.winner.is_none() && outcome.reason == Reason::ChiefCaptured {
                let for_south = self.shared.chief_draw[us.index()];
                return Some(if us == Side::South { for_south } else { -for_south });
            }
            return Some(self.score_outcome(outcome, us, ply));
        }
        if board.material_draw().is_some()
            || board.quiet_limit().is_some_and(|limit| board.quiet_plies() >= limit)
        {
            return board.outcome(false).map(|outcome| self.score_outcome(outcome, us, ply));
        }
        if ply >= MAX_PLY - 1 || self.is_repetition(board, ply) {
            return Some(self.shared.draw[us.index()]);
        }
        if board.occupied().count() > self.shared.tablebases.max_piece_count {
            return None;
        }
        self.shared.tablebases.probe_score(board, ply, self.shared.draw[us.index()])
    }

    /// One repetition of a position inside the search counts as a draw, because it can be repeated
    /// again. A position from before the root must occur for the third time.
    #[inline(always)]
    fn is_repetition<B: Playable>(&self, board: &B, ply: usize) -> bool {
        let reach = (board.quiet_plies() as usize).min(self.frames[ply].since_null_move);
        if reach < 4 || !board.repetition_draws() {
            return false;
        }
        let here = self.shared.game_keys.len() + ply;
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.keys[here - back] == board.key() {
                if back < ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// The score of a [`ForcedResult`].
    #[inline(always)]
    pub fn find_forced_result<B: Playable>(
        &mut self,
        board: &B,
        attack_map: &AttackMap<B::Set>,
        ply: usize,
    ) -> Option<i32> {
        Some(match board.find_forced_result(attack_map)? {
            ForcedResult::Win(mv) => {
                self.frames[ply].pv.clear();
                self.frames[ply].pv.push(mv);
                win_in(ply + 1)
            }
            ForcedResult::Loss => -win_in(ply + 1),
            ForcedResult::NoMoves => {
                self.score_outcome(board.outcome_without_moves(), board.side_to_move(), ply)
            }
        })
    }

    /// The score of a node at which the move picker returned no move.
    #[inline(always)]
    pub fn score_without_candidates<B: Playable>(&self, board: &B, ply: usize) -> i32 {
        if board.has_move() {
            return -win_in(ply + 2);
        }
        self.score_outcome(board.outcome_without_moves(), board.side_to_move(), ply)
    }

    /// The static evaluation plus the correction history. It approaches the result at the quiet
    /// limit or the end of a count, so that a player with contempt avoids the draw in time.
    ///
    /// Once the limit is within the horizon, a lead counts only if the leader can reset the counter,
    /// or the search finds a capture or a win. Otherwise every reduced search would beat the draw
    /// that the full-depth search returns, and every move would be searched again at full depth.
    #[inline(always)]
    pub fn evaluate<B: Playable>(
        &mut self,
        board: &B,
        attack_map: &AttackMap<B::Set>,
        slots: CorrectionSlots,
        ply: usize,
    ) -> i32 {
        let mut eval = if let Some(known) = self.history.evals.get(board.key()) {
            known
        } else {
            self.evaluate_uncached(board, attack_map, ply)
        };
        let draw = self.shared.draw[board.side_to_move().index()];
        if let Some(plies) = board.plies_left_in_count() {
            // Unlike the quiet limit, a count is not reset by a capture or a pawn move.
            if self.near_quiet_limit(plies, ply) {
                return draw;
            }
            let elapsed = COUNT_FADE_PLIES.saturating_sub(plies);
            eval -= (eval - draw) * elapsed as i32 / (2 * COUNT_FADE_PLIES as i32);
        }
        if self.near_quiet_limit(board.count_plies_to_limit(), ply) {
            let us = board.side_to_move();
            let leader = if eval > draw { us } else { !us };
            if board.outcome_at_quiet_limit().winner.is_none() && !board.has_quiet_reset(leader) {
                return draw;
            }
        }
        if board.is_countdown_running() {
            eval += draw;
        }
        if let Some(limit) = board.quiet_limit() {
            let at_limit = board.outcome_at_quiet_limit().winner.map_or(draw, |winner| {
                if winner == board.side_to_move() {
                    LEAD_AT_QUIET_LIMIT
                } else {
                    -LEAD_AT_QUIET_LIMIT
                }
            });
            eval -= (eval - at_limit) * board.quiet_plies().min(limit) as i32 / (2 * limit as i32);
        }
        (eval + self.history.get_correction::<B>(slots)).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// All node types share one copy of this code, to reduce instruction cache misses.
    #[inline(always)]
    fn evaluate_uncached<B: Playable>(
        &mut self,
        board: &B,
        attack_map: &AttackMap<B::Set>,
        ply: usize,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let weights = &self.shared.weights;
                let Some(evaluator) = self.shared.get_evaluator::<B>() else {
                    let eval = board.evaluate(attack_map, weights, board.compute_balance(weights));
                    let eval = eval.clamp(-MAX_EVAL, MAX_EVAL);
                    self.history.evals.set(board.key(), eval);
                    return eval;
                };
                let (cpu, structures) = (self.cpu, &mut self.history.structures);
                let key = StructureCache::key(board);
                structures.prefetch(key);
                let sums = self.accumulators.get_sums(cpu, evaluator, board, ply);
                let structure = structures.get_or_insert_with(
                    key,
                    #[inline(always)]
                    || evaluator.evaluate_structure(cpu, board, attack_map, weights),
                );
                let hand_written = board.evaluate(attack_map, weights, structure.balance);
                let eval = evaluator
                    .apply_correction(cpu, board, attack_map, sums, &structure, hand_written)
                    .clamp(-MAX_EVAL, MAX_EVAL);
                self.history.evals.set(board.key(), eval);
                eval
            },
        )
    }
}
