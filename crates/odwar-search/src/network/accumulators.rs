//! The stack of accumulators along the current line. They are updated lazily, because many nodes
//! are never evaluated.

use odwar_rules::Side;
use odwar_rules::board::{Bitboard, Cpu, PackedMove};

use super::block::Block;
use super::evaluator::{Evaluator, Sums};
use super::inputs::Perspective;
use super::kernels::weighted_sum;
use super::pairs::{Mailbox, PairSums, PlacedPiece};
use crate::games::Playable;

/// The input changes of one move, with network piece kinds.
#[derive(Clone, Copy)]
struct Change {
    mv: PackedMove,
    mover: Side,
    kind: u8,
    new_kind: u8,
    victim: Option<u8>,
}

#[derive(Clone, Copy)]
struct Ply {
    /// `None` at the root and after a null move.
    change: Option<Change>,
    perspectives: [Perspective; 2],
    up_to_date: [bool; 2],
    has_pairs: bool,
}

impl Ply {
    #[inline(always)]
    fn new(change: Option<Change>, perspectives: [Perspective; 2]) -> Ply {
        Ply { change, perspectives, up_to_date: [false; 2], has_pairs: false }
    }
}

#[derive(Default)]
pub struct Accumulators {
    mirrors: bool,
    plies: Vec<Ply>,
    /// For each ply, the south's blocks and then the north's.
    sums: Vec<Block>,
    pairs: Vec<PairSums>,
    mailboxes: Vec<Mailbox>,
}

impl Accumulators {
    pub fn new(evaluator: &Evaluator, plies: usize) -> Accumulators {
        let perspectives = Side::ALL.map(|side| Perspective { side, mirrored: false });
        Accumulators {
            mirrors: evaluator.mirrors,
            plies: vec![Ply::new(None, perspectives); plies],
            pairs: vec![PairSums::default(); plies],
            mailboxes: vec![Mailbox::EMPTY; plies],
            sums: vec![Block::default(); plies * 2 * evaluator.blocks],
        }
    }

    /// Resets the stack to `board`.
    pub fn start<B: Playable>(&mut self, cpu: impl Cpu, evaluator: &Evaluator, board: &B) {
        let plain = |side| Perspective { side, mirrored: false };
        let perspectives = Side::ALL.map(|side| {
            if self.mirrors { Perspective::from_board(board, side) } else { plain(side) }
        });
        self.plies[0] = Ply { has_pairs: true, ..Ply::new(None, perspectives) };
        cpu.run(
            #[inline(always)]
            || {
                self.mailboxes[0] = Mailbox::from_board(board);
                self.pairs[0] =
                    PairSums::from_board(cpu, evaluator.pairs, board, &self.mailboxes[0]);
                self.get_sums(cpu, evaluator, board, 0);
            },
        );
    }

    /// Records `mv` from the board at `ply`. `None` is a null move.
    #[inline(always)]
    pub fn push<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        evaluator: &Evaluator,
        board: &B,
        mv: Option<PackedMove>,
        ply: usize,
    ) {
        self.update_pairs(cpu, evaluator, board, ply);
        let (mover, mut perspectives) = (board.side_to_move(), self.plies[ply].perspectives);
        let mut change = None;
        if let Some(mv) = mv {
            let kind = board.kind_at(mv.from()).unwrap_or(0);
            if kind == B::ROYAL && self.mirrors {
                perspectives[mover.index()] = Perspective::with_royal_on::<B>(mover, mv.to());
            }
            let to_network_kind = |kind| board.get_network_kind(kind) as u8;
            let (new_kind, victim) = (board.promotion(mv).unwrap_or(kind), board.kind_at(mv.to()));
            let (kind, new_kind, victim) =
                (to_network_kind(kind), to_network_kind(new_kind), victim.map(to_network_kind));
            change = Some(Change { mv, mover, kind, new_kind, victim });
        }
        self.plies[ply + 1] = Ply::new(change, perspectives);
    }

    /// The sums for the board at `ply`.
    #[inline(always)]
    pub fn get_sums<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        evaluator: &Evaluator,
        board: &B,
        ply: usize,
    ) -> Sums<'_> {
        self.update_pairs(cpu, evaluator, board, ply);
        for side in 0..2 {
            let perspective = self.plies[ply].perspectives[side];
            let mut base_ply = ply;
            while base_ply > 0
                && !self.plies[base_ply].up_to_date[side]
                && self.plies[base_ply - 1].perspectives[side] == perspective
            {
                base_ply -= 1;
            }
            if self.plies[base_ply].up_to_date[side] {
                for next in base_ply + 1..=ply {
                    self.update::<B>(cpu, evaluator, next, perspective);
                }
            } else {
                self.refresh(cpu, evaluator, board, ply, perspective);
            }
        }
        let pieces = &self.sums[2 * ply * evaluator.blocks..][..2 * evaluator.blocks];
        Sums { pieces, pairs: &self.pairs[ply] }
    }

    /// Updates the pair sums from the previous ply. This needs `board`, so it cannot be deferred.
    #[inline(always)]
    fn update_pairs<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        evaluator: &Evaluator,
        board: &B,
        ply: usize,
    ) {
        if std::mem::replace(&mut self.plies[ply].has_pairs, true) {
            return;
        }
        let (mut sums, weights) = (self.pairs[ply - 1], evaluator.pairs);
        self.mailboxes[ply] = self.mailboxes[ply - 1];
        if let Some(Change { mv, mover, kind, new_kind, victim }) = self.plies[ply].change {
            let others = board.occupied() ^ B::Set::only(mv.to());
            let removed = PlacedPiece::new(mover, kind.into(), mv.from());
            let added = PlacedPiece::new(mover, new_kind.into(), mv.to());
            self.mailboxes[ply].put(added);
            let mailbox = &self.mailboxes[ply - 1];
            sums.add::<B>(cpu, weights, removed, mailbox, others, -1);
            sums.add::<B>(cpu, weights, added, mailbox, others, 1);
            if let Some(victim) = victim {
                let captured = PlacedPiece::new(!mover, victim.into(), mv.to());
                sums.add::<B>(cpu, weights, captured, mailbox, others, -1);
                sums.remove_pair::<B>(cpu, weights, [removed, captured]);
            }
        }
        self.pairs[ply] = sums;
    }

    /// Updates one perspective's sums from the previous ply.
    #[inline(always)]
    fn update<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        evaluator: &Evaluator,
        ply: usize,
        perspective: Perspective,
    ) {
        let (side, blocks) = (perspective.side.index(), evaluator.blocks);
        self.plies[ply].up_to_date[side] = true;
        let (earlier, later) = self.sums.split_at_mut((2 * ply + side) * blocks);
        let (before, after) =
            (&earlier[earlier.len() - 2 * blocks..][..blocks], &mut later[..blocks]);
        let Some(Change { mv, mover, kind, new_kind, victim }) = self.plies[ply].change else {
            return after.copy_from_slice(before);
        };
        let row = |owner, kind: u8, square| {
            evaluator.piece_row(perspective.row::<B>(owner, kind.into(), square))
        };
        let (removed, added) = (row(mover, kind, mv.from()), row(mover, new_kind, mv.to()));
        if let Some(victim) = victim {
            let captured = row(!mover, victim, mv.to());
            for block in 0..blocks {
                let rows = [(&removed[block], -1), (&added[block], 1), (&captured[block], -1)];
                after[block] = weighted_sum(cpu, &before[block], rows);
            }
        } else {
            for block in 0..blocks {
                after[block] =
                    weighted_sum(cpu, &before[block], [(&removed[block], -1), (&added[block], 1)]);
            }
        }
    }

    /// Recomputes one perspective's sums from `board`.
    #[inline(always)]
    fn refresh<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        evaluator: &Evaluator,
        board: &B,
        ply: usize,
        perspective: Perspective,
    ) {
        let (side, blocks) = (perspective.side.index(), evaluator.blocks);
        self.plies[ply].up_to_date[side] = true;
        let rows = perspective.rows(board);
        for (block, sum) in self.sums[(2 * ply + side) * blocks..][..blocks].iter_mut().enumerate()
        {
            let rows = rows.iter().map(|&row| (&evaluator.piece_row(row.into())[block], 1));
            *sum = weighted_sum(cpu, &evaluator.piece_bias[block], rows);
        }
    }
}

#[cfg(test)]
mod tests {
    use odwar_rules::board::{Portable, splitmix64};
    use odwar_rules::{Position, Preset, match_board};

    use super::super::file::Network;
    use super::*;

    const PLIES: usize = 400;

    /// Compares the sums on random plies, and returns the number of promotions.
    fn check_random_game<B: Playable>(evaluator: &Evaluator, mut board: B, seed: u64) -> usize {
        let (mut incremental, mut promotions) = (Accumulators::new(evaluator, PLIES + 1), 0);
        incremental.start(Portable, evaluator, &board);
        for ply in 0..PLIES {
            let (moves, random) = (board.moves(), splitmix64(seed << 16 | ply as u64) as usize);
            let mv = moves[random / 4 % moves.len()];
            promotions += usize::from(board.promotion(mv).is_some());
            incremental.push(Portable, evaluator, &board, Some(mv), ply);
            board.play(mv);
            if board.outcome(false).is_some() {
                break;
            }
            if random.is_multiple_of(4) {
                let mut refreshed = Accumulators::new(evaluator, 1);
                refreshed.start(Portable, evaluator, &board);
                let expected = refreshed.get_sums(Portable, evaluator, &board, 0);
                assert_eq!(incremental.get_sums(Portable, evaluator, &board, ply + 1), expected);
            }
        }
        promotions
    }

    #[test]
    fn incremental_sums_equal_refreshed_sums() {
        let mut promotions = 0;
        for preset in Preset::all() {
            let Some(network) = Network::get_built_in(preset.variant) else { continue };
            let evaluator = Evaluator::new(network, preset.rules());
            for seed in 0..5 {
                promotions += match_board!(
                    *Position::start(preset.rules()).board(),
                    board => check_random_game(&evaluator, board, seed),
                    _ => 0,
                );
            }
        }
        assert!(promotions > 0);
    }
}
