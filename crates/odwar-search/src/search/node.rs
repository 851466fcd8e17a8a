//! One node of the principal-variation search, up to the point where it tries moves.

use odwar_rules::board::{Cpu, PackedMove};

use super::history::{CorrectionSlots, History};
use super::transposition_table::Entry;
use super::worker::Worker;
use crate::games::{AttackMap, Playable};
use crate::params::*;
use crate::value::{DECISIVE, MAX_PLY, is_decisive, win_in};

/// The arguments of one node's search.
#[derive(Clone, Copy)]
pub struct NodeParams {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// The node is expected to fail high.
    pub cut: bool,
    /// The move to exclude in a singular extension search.
    pub excluded: Option<PackedMove>,
}

impl NodeParams {
    /// The child's parameters with the full window.
    #[inline(always)]
    pub fn child(&self, depth: i32) -> NodeParams {
        NodeParams {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            cut: false,
            excluded: None,
        }
    }

    /// The child's parameters with a null window at alpha.
    #[inline(always)]
    pub fn null_window(&self, depth: i32, cut: bool) -> NodeParams {
        NodeParams { alpha: -self.alpha - 1, cut, ..self.child(depth) }
    }
}

/// The data that a node computes before its move loop.
pub struct Node<'a, B: Playable> {
    pub board: &'a B,
    pub attack_map: &'a AttackMap<B::Set>,
    pub entry: Option<Entry>,
    /// The transposition table's move, if it is legal here.
    pub tt_move: Option<PackedMove>,
    /// `None` in check.
    pub eval: Option<i32>,
    pub slots: CorrectionSlots,
    /// The evaluation is better than on this side's last turn, or well above beta.
    pub improving: bool,
    pub was_pv: bool,
}

impl<C: Cpu> Worker<'_, C> {
    /// The position's score if it lies inside the window, or else a bound on it.
    #[inline(always)]
    pub fn search<B: Playable, const PV: bool>(&mut self, board: &B, params: NodeParams) -> i32 {
        if self.stopped {
            return 0;
        }
        if params.depth <= 0 {
            return self.quiesce::<B, PV>(board, params.alpha, params.beta, params.ply, 0);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<B, PV>(board, params),
        )
    }

    #[inline(always)]
    fn search_node<B: Playable, const PV: bool>(
        &mut self,
        board: &B,
        mut params: NodeParams,
    ) -> i32 {
        let ply = params.ply;
        if PV {
            self.frames[ply].pv.clear();
        }
        if let Some(score) = self.find_terminal_score(board, ply) {
            return score;
        }
        let attack_map = board.compute_attack_map();
        if let Some(score) = self.find_forced_result(board, &attack_map, ply) {
            return score;
        }
        // Mate distance pruning.
        params.alpha = params.alpha.max(-win_in(ply));
        params.beta = params.beta.min(win_in(ply));
        if params.alpha >= params.beta {
            return params.alpha;
        }
        params.depth = params.depth.min(MAX_PLY as i32 - 1);

        let node = self.create_node::<B, PV>(board, &attack_map, &params);
        if let Some(entry) = node.entry
            && !PV
            && entry.depth >= params.depth
            && entry.is_bound_for(params.beta)
        {
            return entry.score;
        }

        if let Some(slot) = self.frames[ply].quiet_slot.take()
            && let (Some(before), Some(now)) = (self.frames[ply - 1].eval, node.eval)
        {
            self.history.update_by_gain::<B>(slot, -now - before);
        }

        if !PV
            && params.excluded.is_none()
            && let Some(score) = self.prune_node(&node, &params)
        {
            return score;
        }
        // Internal iterative reduction: without a TT move, a shallower search finds one at less
        // cost.
        if (PV || params.cut)
            && params.depth >= iir_depth::<B>()
            && node.tt_move.is_none()
            && params.excluded.is_none()
        {
            params.depth -= 1;
        }
        self.try_moves::<B, PV>(&node, params)
    }

    #[inline(always)]
    fn create_node<'n, B: Playable, const PV: bool>(
        &mut self,
        board: &'n B,
        attack_map: &'n AttackMap<B::Set>,
        params: &NodeParams,
    ) -> Node<'n, B> {
        let ply = params.ply;
        let slots = History::get_correction_slots(board);
        let eval = if attack_map.in_check {
            None
        } else {
            Some(self.evaluate(board, attack_map, slots, ply))
        };
        self.frames[ply].eval = eval;
        (self.frames[ply + 1].killer, self.frames[ply + 1].cutoffs) = (None, 0);
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        // The TT is probed last, so that the prefetch has time to complete.
        let entry = self.probe(board, ply).filter(|_| params.excluded.is_none());
        Node {
            board,
            attack_map,
            entry,
            tt_move: get_legal_tt_move(board, entry),
            eval,
            slots,
            improving: eval > earlier || eval >= Some(params.beta + improving_margin::<B>()),
            was_pv: PV || entry.is_some_and(|entry| entry.was_pv),
        }
    }

    /// A score, if the node is so far from the window that its moves need no search.
    #[inline(always)]
    fn prune_node<B: Playable>(&mut self, node: &Node<B>, params: &NodeParams) -> Option<i32> {
        let NodeParams { alpha, beta, depth, ply, .. } = *params;
        let mut eval = node.eval.filter(|_| !is_decisive(beta))?;
        if let Some(entry) =
            node.entry.filter(|entry| !is_decisive(entry.score) && entry.is_bound_for(eval))
        {
            eval = entry.score;
        }

        // Reverse futility pruning.
        let margin = rfp_margin::<B>() * (depth - i32::from(node.improving)) + rfp_base::<B>();
        if depth <= rfp_depth::<B>() && eval - margin >= beta {
            return Some((eval + beta) / 2);
        }

        // Razoring.
        if depth <= razor_depth::<B>() && eval + razor_margin::<B>() * depth <= alpha {
            let score = self.quiesce::<B, false>(node.board, alpha, beta, ply, 0);
            if score <= alpha {
                return Some(score);
            }
        }

        // Null-move pruning: if even passing keeps the score above beta, a move will too.
        if depth >= nmp_depth::<B>()
            && params.cut
            && eval >= beta + nmp_margin::<B>() * (10 - depth).max(0)
            && self.frames[ply].since_null_move > 0
            && node.board.allows_null_move()
        {
            let reduction = (nmp_reduction::<B>() + depth * nmp_reduction_per_ply::<B>()) / PLY
                + ((eval - beta) / nmp_lead_per_ply::<B>()).min(3);
            let child = self.make_null_move(node.board, ply);
            let score =
                -self.search::<B, false>(&child, params.null_window(depth - reduction, false));
            if score >= beta {
                return Some(if score >= DECISIVE { beta } else { score });
            }
        }
        None
    }
}

/// The move is validated, because the entry may be a hash collision.
#[inline(always)]
pub fn get_legal_tt_move<B: Playable>(board: &B, entry: Option<Entry>) -> Option<PackedMove> {
    let mv = entry?.mv?;
    board.is_legal(mv).then_some(mv)
}
