//! A node's move loop: pruning, extensions, reductions and history updates.

use arrayvec::ArrayVec;
use odwar_rules::board::{Bitboard, Cpu, PackedMove};

use super::history::get_quiet_slot;
use super::node::{Node, NodeParams};
use super::picker::{Context, Picker};
use super::see::passes_see;
use super::transposition_table::{Bound, Entry};
use super::worker::Worker;
use crate::games::Playable;
use crate::params::*;
use crate::value::{DECISIVE, INFINITY, is_decisive};

/// A move about to be searched.
struct Candidate {
    mv: PackedMove,
    /// It neither captures nor promotes.
    quiet: bool,
    history: i32,
    /// Its position in the move order, from 1.
    number: i32,
}

enum SingularResult {
    Extend(i32),
    /// Several moves beat beta, so the node fails high with this score.
    MultiCut(i32),
}

impl<C: Cpu> Worker<'_, C> {
    #[inline(always)]
    pub fn try_moves<B: Playable, const PV: bool>(
        &mut self,
        node: &Node<B>,
        mut params: NodeParams,
    ) -> i32 {
        let (board, ply) = (node.board, params.ply);
        let (previous_moves, killer) = (self.frames[ply].previous_moves, self.frames[ply].killer);
        let context = Context {
            board,
            attack_map: node.attack_map,
            weights: &self.shared.weights,
            previous_moves,
            killer,
        };
        let mut picker = Picker::new(node.tt_move);
        let mut failed = ArrayVec::<PackedMove, 32>::new();
        let (mut best, mut best_move, mut number) = (-INFINITY, None, 0);

        // Against a lone Princess or Raja any quiet move may be the one that ends the game.
        let may_prune = board.army(!board.side_to_move()).rest().any();

        while let Some(mv) = picker.next(&context, self.history, best <= -DECISIVE) {
            if Some(mv) == params.excluded {
                continue;
            }
            number += 1;
            let candidate = self.create_candidate(node, mv, number, ply);
            if may_prune
                && best > -DECISIVE
                && self.prune_move(node, &params, &candidate, &mut picker)
            {
                continue;
            }
            let extension = match self.test_singularity::<B, PV>(node, &params, mv) {
                SingularResult::Extend(plies) => plies,
                SingularResult::MultiCut(score) => return score,
            };
            let score =
                self.search_move::<B, PV>(node, &params, &candidate, params.depth - 1 + extension);
            if self.stopped {
                return 0;
            }

            best = best.max(score);
            if score > params.alpha {
                (params.alpha, best_move) = (score, Some(mv));
                if PV {
                    self.extend_pv(mv, ply);
                }
                if score >= params.beta {
                    self.frames[ply].cutoffs += 1;
                    self.update_histories(node, &params, mv, &failed);
                    // A shallow search overstates how far it beats beta.
                    if !is_decisive(best) && !is_decisive(params.beta) {
                        best = (best * params.depth + params.beta) / (params.depth + 1);
                    }
                    break;
                }
            } else if !failed.is_full() {
                failed.push(mv);
            }
        }

        match (number, params.excluded) {
            (0, Some(_)) => params.alpha,
            (0, None) => self.score_without_candidates(board, ply),
            (_, Some(_)) => best,
            (_, None) => {
                self.store_result(node, &params, best, best_move);
                best
            }
        }
    }

    #[inline(always)]
    fn create_candidate<B: Playable>(
        &self,
        node: &Node<B>,
        mv: PackedMove,
        number: i32,
        ply: usize,
    ) -> Candidate {
        let board = node.board;
        let captures = board.kind_at(mv.to()).is_some();
        let history = if captures {
            self.history.get_capture_score(board, mv)
        } else {
            self.history.get_quiet_score(
                board,
                get_threats(node),
                self.frames[ply].previous_moves,
                mv,
            )
        };
        Candidate { mv, quiet: !captures && board.promotion(mv).is_none(), history, number }
    }

    /// Whether late-move, futility, history or SEE pruning skips the move. It may set
    /// `picker.skip_quiets`.
    #[inline(always)]
    fn prune_move<B: Playable>(
        &self,
        node: &Node<B>,
        params: &NodeParams,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (depth, mv) = (params.depth, candidate.mv);
        picker.skip_quiets |= candidate.number >= get_late_move_count::<B>(depth, node.improving);
        if !candidate.quiet {
            return depth <= see_capture_depth::<B>()
                && !picker.is_in_good_captures()
                && self.fails_see(node, mv, see_capture_margin::<B>() * depth);
        }

        let reduction = get_base_reduction::<B>(depth, candidate.number)
            - candidate.history * PLY / lmr_history_per_ply::<B>();
        let lmr_depth = (depth - reduction / PLY).max(0);
        let futility = futility_base::<B>() + futility_step::<B>() * lmr_depth;
        if lmr_depth <= futility_depth::<B>()
            && node.eval.is_some_and(|eval| eval + futility <= params.alpha)
        {
            picker.skip_quiets = true;
            return true;
        }
        (depth <= history_pruning_depth::<B>()
            && candidate.history < -history_pruning::<B>() * depth)
            || self.fails_see(node, mv, see_quiet_margin::<B>() * lmr_depth * lmr_depth)
    }

    /// Whether the exchange on the destination of `mv` loses more than `margin`.
    #[inline(always)]
    fn fails_see<B: Playable>(&self, node: &Node<B>, mv: PackedMove, margin: i32) -> bool {
        get_threats(node).has(mv.to()) && !passes_see(node.board, &self.shared.weights, mv, -margin)
    }

    /// Singular extension: extends the TT move if a shallower search finds no other move with a
    /// similar score.
    #[inline(always)]
    fn test_singularity<B: Playable, const PV: bool>(
        &mut self,
        node: &Node<B>,
        params: &NodeParams,
        mv: PackedMove,
    ) -> SingularResult {
        let entry = match node.entry {
            Some(entry) if entry.mv == Some(mv) && (params.ply as i32) < 2 * self.root_depth => {
                entry
            }
            _ => return SingularResult::Extend(0),
        };
        // Below that depth, extend a move that failed high although the evaluation is well below
        // alpha.
        if params.depth < singular_depth::<B>() {
            let is_poor = |eval| eval + shallow_singular_margin::<B>() <= params.alpha;
            let extends = entry.bound == Bound::Lower && node.eval.is_some_and(is_poor);
            return SingularResult::Extend(extends.into());
        }
        if entry.depth < params.depth - 3 || entry.bound == Bound::Upper || is_decisive(entry.score)
        {
            return SingularResult::Extend(0);
        }

        let singular_beta = entry.score - params.depth * singular_margin::<B>() / 16;
        let others = NodeParams {
            alpha: singular_beta - 1,
            beta: singular_beta,
            depth: (params.depth - 1) / 2,
            excluded: Some(mv),
            ..*params
        };
        let score = self.search::<B, false>(node.board, others);
        if score < singular_beta {
            SingularResult::Extend(
                1 + i32::from(!PV && score < singular_beta - double_extension_margin::<B>()),
            )
        } else if score >= params.beta && !is_decisive(score) && !PV {
            SingularResult::MultiCut(score)
        } else {
            SingularResult::Extend(-2 * i32::from(entry.score >= params.beta || params.cut))
        }
    }

    /// PVS: searches the first move in full, and later ones first with less depth and a null window.
    #[inline(always)]
    fn search_move<B: Playable, const PV: bool>(
        &mut self,
        node: &Node<B>,
        params: &NodeParams,
        candidate: &Candidate,
        mut depth: i32,
    ) -> i32 {
        if self.stopped {
            return 0;
        }
        let child = self.make_move(node.board, candidate.mv, params.ply);
        if candidate.quiet {
            let slot = get_quiet_slot(node.board, get_threats(node), candidate.mv);
            self.frames[params.ply + 1].quiet_slot = Some(slot);
        }
        let first = candidate.number == 1;
        let mut score = INFINITY;
        if !first && params.depth >= 2 {
            let many_cutoffs = self.frames[params.ply + 1].cutoffs >= lmr_cutoffs::<B>();
            let plies = compute_reduction::<B, PV>(node, params, candidate, &child)
                + i32::from(many_cutoffs);
            let reduced = (depth - plies).clamp(1, depth.max(1));
            score = -self.search::<B, false>(&child, params.null_window(reduced, true));
            if score > params.alpha && reduced < depth {
                depth += i32::from(score > params.alpha + deeper_margin::<B>() + 2 * depth)
                    - i32::from(score < params.alpha + shallower_margin::<B>());
                if reduced < depth {
                    score =
                        -self.search::<B, false>(&child, params.null_window(depth, !params.cut));
                }
            }
        } else if !first || !PV {
            score = -self.search::<B, false>(&child, params.null_window(depth, !params.cut));
        }
        if PV && score > params.alpha {
            score = -self.search::<B, true>(&child, params.child(depth));
        }
        score
    }

    #[inline(always)]
    fn update_histories<B: Playable>(
        &mut self,
        node: &Node<B>,
        params: &NodeParams,
        best: PackedMove,
        failed: &[PackedMove],
    ) {
        let (board, previous_moves, bonus) = (
            node.board,
            self.frames[params.ply].previous_moves,
            get_history_bonus::<B>(params.depth),
        );
        let captures = |mv: PackedMove| board.kind_at(mv.to()).is_some();
        if captures(best) {
            self.history.update_capture(board, best, bonus);
        } else {
            self.frames[params.ply].killer = Some(best);
            self.history.update_quiet(board, get_threats(node), previous_moves, best, bonus);
        }
        for &mv in failed {
            if captures(mv) {
                self.history.update_capture(board, mv, -bonus);
            } else if !captures(best) {
                let penalty = bonus * history_penalty::<B>() / 16;
                self.history.update_quiet(board, get_threats(node), previous_moves, mv, -penalty);
            }
        }
    }

    /// Stores the result in the TT, and updates the correction history.
    #[inline(always)]
    fn store_result<B: Playable>(
        &mut self,
        node: &Node<B>,
        params: &NodeParams,
        score: i32,
        mv: Option<PackedMove>,
    ) {
        let bound = match mv {
            Some(_) if score >= params.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        let entry = Entry { mv, score, depth: params.depth, bound, was_pv: node.was_pv };
        self.store(node.board, params.ply, entry);

        // The node failed low, so the quiet move that led to it gets a bonus.
        if mv.is_none() && self.frames[params.ply].after_quiet {
            let (earlier, piece_to) = (
                self.frames[params.ply - 1].previous_moves,
                self.frames[params.ply].previous_moves[0],
            );
            self.history.update_continuation::<B>(
                earlier,
                piece_to,
                get_history_bonus::<B>(params.depth) / 2,
            );
        }
        let by_capture = mv.is_some_and(|mv| node.board.kind_at(mv.to()).is_some());
        if let Some(eval) =
            node.eval.filter(|&eval| !by_capture && !is_decisive(score) && entry.is_bound_for(eval))
        {
            self.history.update_correction(node.slots, score - eval, params.depth);
        }
    }
}

/// The squares that the enemy attacks.
#[inline(always)]
fn get_threats<B: Playable>(node: &Node<B>) -> B::Set {
    node.attack_map.once[(!node.board.side_to_move()).index()]
}

/// The late-move reduction, in plies.
#[inline(always)]
fn compute_reduction<B: Playable, const PV: bool>(
    node: &Node<B>,
    params: &NodeParams,
    candidate: &Candidate,
    child: &B,
) -> i32 {
    let mut parts = get_base_reduction::<B>(params.depth, candidate.number)
        - candidate.history * PLY / lmr_history_per_ply::<B>();
    parts += lmr_cut_node::<B>() * i32::from(params.cut);
    parts += lmr_not_improving::<B>() * i32::from(!node.improving);
    parts += lmr_idle_escape::<B>()
        * i32::from(node.board.uses_escape(candidate.mv) && !node.attack_map.in_check);
    parts -= lmr_capture::<B>() * i32::from(!candidate.quiet);
    parts -= lmr_was_pv::<B>() * i32::from(node.was_pv) + lmr_pv::<B>() * i32::from(PV);
    parts -= lmr_check::<B>() * i32::from(child.was_threatened_by(candidate.mv));
    if candidate.quiet {
        let (board, mv) = (node.board, candidate.mv);
        let tt_captures = node.tt_move.is_some_and(|mv| board.kind_at(mv.to()).is_some());
        let threat_moves =
            board.get_threat_squares(board.kind_at(mv.from()).unwrap_or(0)).has(mv.to());
        let deficit = node.eval.map_or(0, |eval| (params.alpha - eval).clamp(-100, 100));
        parts += lmr_tt_capture::<B>() * i32::from(tt_captures) + lmr_deficit::<B>() * deficit;
        parts -= lmr_menace::<B>() * i32::from(threat_moves);
    }
    parts / PLY
}
