//! Generates the moves of a block, each with the block that it leads to.

use odwar_rules::Side;
use odwar_rules::board::Bitboard;

use super::move_tables::MoveTables;
use super::steps::Step;
use crate::block::ValueBlock;
use crate::layout::{BlockAddress, CellPiece, Layout, PieceList, get_occupancy};
use crate::material::{Material, PAWN};
use crate::rules::TablebaseRules;
use crate::table::Table;
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum MoveKind<'a> {
    /// The royal piece's ordinary move, to any of these cells.
    Royal(u128),
    Escape,
    /// A move of a non-royal piece.
    Step(&'a Step),
}

/// What a move leads to.
#[derive(Clone, Copy)]
pub enum Successor<'a> {
    Block(&'a ValueBlock, BlockAddress),
    /// A Chief's capture ends the game, with this value for the capturer.
    GameOver(Value),
}

/// The move generator for one side of the ending that is being solved.
pub struct BlockMoves<'a> {
    pub rules: &'a TablebaseRules,
    pub move_tables: &'a MoveTables,
    pub material: Material,
    pub layout: &'a Layout,
    pub mover: Side,
    /// This table's blocks with the other side to move.
    pub opponent_blocks: &'a [ValueBlock],
    pub successors: &'a [&'a Table],
}

impl<'a> BlockMoves<'a> {
    /// Calls `visit` with each move and the pieces after it. Royal moves are first, since they
    /// decide the most positions. The caller must test whether a move is blocked.
    #[inline(always)]
    pub fn for_each(
        &self,
        pieces: &PieceList,
        mut visit: impl FnMut(MoveKind<'a>, Successor<'a>, &PieceList),
    ) {
        let (rules, mover) = (self.rules, self.mover);
        let (ours, occupied) = (self.material.side(mover), get_occupancy(pieces));
        visit(
            MoveKind::Royal(rules.grid.all_cells & !occupied),
            self.find_in_own_table(pieces),
            pieces,
        );
        if ours.has_escape() {
            let material = self.material.with_side(mover, ours.with_escape(false));
            visit(MoveKind::Escape, self.find_in_successor_table(material, pieces), pieces);
        }
        let is_capturable = |&index: &usize| rules.royal().captures && pieces[index].side != mover;
        for victim in (0..pieces.len()).filter(is_capturable) {
            let (next, after) = self.apply_capture(self.material, pieces, rules.royal_kind, victim);
            visit(MoveKind::Royal(u128::only(pieces[victim].cell.into())), next, &after);
        }
        for (index, &piece) in
            pieces.iter().enumerate().rev().filter(|(_, piece)| piece.side == mover)
        {
            let mut moved = pieces.clone();
            for step in self.move_tables.get_steps(piece) {
                moved[index] = CellPiece { cell: step.to as u8, ..piece };
                let mut material = self.material;
                let promotion = self.get_promotion(piece, step.to);
                if let Some(kind) = promotion {
                    moved[index].kind = kind as u8;
                    material = material.with_side(mover, ours.without(PAWN).with(kind));
                }
                if occupied.has(step.to) {
                    let is_victim = |other: &CellPiece| {
                        other.side != mover && usize::from(other.cell) == step.to
                    };
                    if let Some(victim) =
                        pieces.iter().position(is_victim).filter(|_| step.may_capture)
                    {
                        let (next, after) =
                            self.apply_capture(material, &moved, piece.kind.into(), victim);
                        visit(MoveKind::Step(step), next, &after);
                    }
                } else if step.may_be_quiet {
                    let next = match promotion {
                        Some(_) => self.find_in_successor_table(material, &moved),
                        None => self.find_in_own_table(&moved),
                    };
                    visit(MoveKind::Step(step), next, &moved);
                }
            }
        }
    }

    #[inline(always)]
    fn get_promotion(&self, piece: CellPiece, to: usize) -> Option<usize> {
        if usize::from(piece.kind) != PAWN {
            return None;
        }
        let (square, width) = (self.rules.grid.square(to), self.rules.grid.width);
        let far_rank = if piece.side == Side::South { width - 1 } else { 0 };
        let kind =
            self.rules.get_promotion(piece.side, self.material.side(piece.side), square % width);
        kind.filter(|_| square / width == far_rank)
    }

    #[inline(always)]
    fn find_in_own_table(&self, pieces: &PieceList) -> Successor<'a> {
        let address = self.layout.locate_sorted(&self.rules.grid, pieces);
        Successor::Block(&self.opponent_blocks[address.index], address)
    }

    fn find_in_successor_table(&self, material: Material, pieces: &PieceList) -> Successor<'a> {
        let canonical = material.canonical();
        let table = self.successors.iter().find(|table| table.material == canonical);
        let table = table.expect("an ending's successors are solved before it");
        let address = table.layout.locate(self.rules, pieces.clone(), material.is_flipped());
        Successor::Block(table.get_block(!self.mover, address), address)
    }

    fn apply_capture(
        &self,
        material: Material,
        pieces: &PieceList,
        capturer_kind: usize,
        victim_index: usize,
    ) -> (Successor<'a>, PieceList) {
        let mut after = pieces.clone();
        let CellPiece { side, kind, .. } = after.remove(victim_index);
        let material = material.with_side(side, material.side(side).without(kind.into()));
        match self.rules.get_capture_value(capturer_kind, kind.into()) {
            Some(value) => (Successor::GameOver(value), after),
            None => (self.find_in_successor_table(material, &after), after),
        }
    }
}
