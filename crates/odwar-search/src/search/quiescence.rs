//! The quiescence search: captures, check evasions and a few quiet checks.

use arrayvec::ArrayVec;
use odwar_rules::board::{Bitboard, Cpu, MoveList, PackedMove};

use super::history::History;
use super::node::get_legal_tt_move;
use super::picker::{Context, Picker};
use super::transposition_table::{Bound, Entry};
use super::worker::Worker;
use crate::games::{AttackMap, Playable};
use crate::params::{delta_margin, quiescence_captures, recapture_ply};
use crate::value::{DECISIVE, INFINITY, is_decisive};

/// The number of quiet checks that the first quiescence ply may search.
const MAX_QUIET_CHECKS: usize = 3;

impl<C: Cpu> Worker<'_, C> {
    #[inline(always)]
    pub fn quiesce<B: Playable, const PV: bool>(
        &mut self,
        board: &B,
        alpha: i32,
        beta: i32,
        ply: usize,
        quiescence_ply: i32,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_node::<B, PV>(board, alpha, beta, ply, quiescence_ply),
        )
    }

    #[inline(always)]
    fn quiesce_node<B: Playable, const PV: bool>(
        &mut self,
        board: &B,
        mut alpha: i32,
        beta: i32,
        ply: usize,
        quiescence_ply: i32,
    ) -> i32 {
        if PV {
            self.frames[ply].pv.clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(score) = self.find_terminal_score(board, ply) {
            return score;
        }
        let attack_map = board.compute_attack_map();
        if let Some(score) = self.find_forced_result(board, &attack_map, ply) {
            return score;
        }
        // The TT is probed last, so that the prefetch has time to complete.
        let mut best = -INFINITY;
        if !attack_map.in_check || self.skips_quiescence {
            best = self.evaluate(board, &attack_map, History::get_correction_slots(board), ply);
            if best >= beta || self.skips_quiescence {
                return best;
            }
        }
        let entry = self.probe(board, ply);
        if let Some(entry) = entry {
            if !PV && entry.is_bound_for(beta) {
                return entry.score;
            }
            if !attack_map.in_check && !is_decisive(entry.score) && entry.is_bound_for(best) {
                best = entry.score;
            }
        }
        if best >= beta {
            return best;
        }
        alpha = alpha.max(best);
        let futility = best + delta_margin::<B>();

        let weights = &self.shared.weights;
        let context = Context {
            board,
            attack_map: &attack_map,
            weights,
            previous_moves: self.frames[ply].previous_moves,
            killer: None,
        };
        let tt_move = get_legal_tt_move(board, entry)
            .filter(|mv| attack_map.in_check || board.kind_at(mv.to()).is_some());
        let mut picker = Picker::new(tt_move);
        let last_square = context.previous_moves[0] % (B::WIDTH * B::WIDTH);
        let (mut best_move, mut tried) = (None, 0);
        let includes_checks = quiescence_ply == 0 && !attack_map.in_check;
        let mut checks = None;
        loop {
            let is_losing = best <= -DECISIVE;
            (picker.skip_quiets, picker.skip_bad_captures) = (!is_losing, !is_losing);
            let mv = match picker.next(&context, self.history, is_losing) {
                None if includes_checks => checks
                    .get_or_insert_with(
                        #[inline(always)]
                        || generate_quiet_checks(board, &attack_map),
                    )
                    .pop_at(0),
                next => next,
            };
            let Some(mv) = mv else { break };
            if quiescence_ply >= recapture_ply::<B>()
                && !is_losing
                && (tried > 0 || mv.to() != last_square)
            {
                continue;
            }
            tried += 1;
            if let Some(victim) = board.kind_at(mv.to())
                && !attack_map.in_check
                && !board.capture_may_end_game(victim)
                && board.promotion(mv).is_none()
            {
                if tried > quiescence_captures::<B>() && mv.to() != last_square {
                    continue;
                }
                if futility + weights.material[victim % 8] <= alpha {
                    best = best.max(futility + weights.material[victim % 8]);
                    continue;
                }
            }

            let child = self.make_move(board, mv, ply);
            let score = -self.quiesce::<B, PV>(&child, -beta, -alpha, ply + 1, quiescence_ply + 1);
            if self.stopped {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if PV {
                    self.extend_pv(mv, ply);
                }
                if score >= beta {
                    break;
                }
            }
        }
        if best == -INFINITY {
            return self.score_without_candidates(board, ply);
        }
        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        self.store(board, ply, Entry { mv: best_move, score: best, depth: 0, bound, was_pv });
        best
    }
}

/// A few quiet checks by officers from squares free of attack, where they may decide the game.
#[inline(always)]
fn generate_quiet_checks<B: Playable>(
    board: &B,
    attack_map: &AttackMap<B::Set>,
) -> ArrayVec<PackedMove, MAX_QUIET_CHECKS> {
    if !board.should_search_quiet_checks(attack_map) {
        return ArrayVec::new();
    }
    let us = board.side_to_move().index();
    let mut targets = B::Set::EMPTY;
    let kind_count = B::PIECE_KIND_COUNT;
    for (kind, &attacks) in attack_map.by_kind[us][..kind_count].iter().enumerate().skip(1) {
        targets |= board.get_check_squares(kind) & attacks;
    }
    targets &= !board.occupied() & !attack_map.once[1 - us];
    let mut moves = MoveList::new();
    if targets.any() {
        board.generate_candidates(attack_map, targets, &mut moves);
    }
    let gives_check = |mv: &PackedMove| {
        let officer = board.kind_at(mv.from()).filter(|&kind| kind > 0);
        officer.is_some_and(|kind| board.get_check_squares(kind).has(mv.to()))
    };
    moves.iter().copied().filter(gives_check).take(MAX_QUIET_CHECKS).collect()
}
