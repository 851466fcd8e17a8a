//! Maps each placement of the non-royal pieces to a block of a table.

use arrayvec::ArrayVec;
use odwar_rules::Side;
use odwar_rules::board::Bitboard;

use crate::error::MAX_PIECES;
use crate::grid::{Grid, MAX_CELLS, Symmetry};
use crate::material::{MAX_KINDS, Material};
use crate::rules::TablebaseRules;

/// A piece on a cell.
#[derive(Clone, Copy)]
pub struct CellPiece {
    pub side: Side,
    pub kind: u8,
    pub cell: u8,
}

/// The non-royal pieces of a position.
pub type PieceList = ArrayVec<CellPiece, { MAX_PIECES as usize - 2 }>;

#[inline(always)]
pub fn get_occupancy(pieces: &[CellPiece]) -> u128 {
    pieces.iter().fold(0, |cells, piece| cells | u128::only(piece.cell.into()))
}

/// The block that stores the positions of one [`PieceList`].
#[derive(Clone, Copy)]
pub struct BlockAddress {
    pub index: usize,
    /// Maps the positions to the stored ones.
    pub symmetry: Symmetry,
    /// Whether the colours are exchanged too.
    pub is_flipped: bool,
}

/// A block index has one digit for each piece, in the order of their kinds. Symmetry maps the first
/// piece, the *anchor*, into one region of the board. Only the anchor's moves lead to a block that
/// must be reflected, and it tends to have the fewest moves.
pub struct Layout {
    /// For each side to move.
    pub block_count: usize,
    pieces: PieceList,
    cell_count: usize,
    /// The anchor's cells, each with the number of cells that map to it.
    anchors: Vec<(u8, u8)>,
    /// For each cell, its index in `anchors` and the symmetry that maps it there.
    anchor_of_cell: [(u8, Symmetry); MAX_CELLS],
}

impl Layout {
    pub fn new(rules: &TablebaseRules, material: Material) -> Layout {
        let (grid, symmetry_count) = (&rules.grid, rules.count_symmetries(material));
        let mut pieces = PieceList::new();
        for kind in 0..MAX_KINDS {
            for side in Side::ALL {
                let piece = CellPiece { side, kind: kind as u8, cell: 0 };
                pieces.extend((0..material.side(side).count(kind)).map(|_| piece));
            }
        }
        let (mut anchors, mut anchor_of_cell) = (Vec::new(), [(0, Symmetry::IDENTITY); MAX_CELLS]);
        for cell in 0..grid.cell_count {
            let symmetry = Symmetry::group(symmetry_count)
                .min_by_key(|&symmetry| grid.image(symmetry, cell))
                .unwrap_or(Symmetry::IDENTITY);
            let image = grid.image(symmetry, cell);
            if image == cell {
                anchor_of_cell[cell].0 = anchors.len() as u8;
                anchors.push((cell as u8, 0));
            }
            anchor_of_cell[cell] = (anchor_of_cell[image].0, symmetry);
            anchors[usize::from(anchor_of_cell[cell].0)].1 += 1;
        }
        let block_count = Layout::count_blocks(rules, material) as usize;
        Layout { block_count, pieces, cell_count: grid.cell_count, anchors, anchor_of_cell }
    }

    /// The number of blocks for each side to move. `material` may exceed [`MAX_PIECES`].
    pub fn count_blocks(rules: &TablebaseRules, material: Material) -> u64 {
        let (cell_count, width) = (rules.grid.cell_count as u64, rules.grid.width as u64);
        let anchor_count = match rules.count_symmetries(material) {
            8 => (cell_count + 2 * width) / 8,
            symmetry_count => cell_count / u64::from(symmetry_count),
        };
        let other_count = material.piece_count().checked_sub(3);
        other_count.map_or(1, |count| cell_count.saturating_pow(count).saturating_mul(anchor_count))
    }

    /// The pieces of block `index`, which may share a cell, and the number of symmetric placements
    /// that the block represents.
    #[inline(always)]
    pub fn decode_index(&self, mut index: usize) -> (PieceList, u64) {
        let mut pieces = self.pieces.clone();
        let Some((anchor, others)) = pieces.split_first_mut() else { return (pieces, 1) };
        for piece in others.iter_mut().rev() {
            piece.cell = (index % self.cell_count) as u8;
            index /= self.cell_count;
        }
        let (cell, weight) = self.anchors[index];
        anchor.cell = cell;
        (pieces, weight.into())
    }

    /// `pieces` must have the table's colours and order.
    #[inline(always)]
    pub fn locate_sorted(&self, grid: &Grid, pieces: &[CellPiece]) -> BlockAddress {
        let (anchor, symmetry) = (pieces.first())
            .map_or((0, Symmetry::IDENTITY), |piece| self.anchor_of_cell[usize::from(piece.cell)]);
        let index = pieces.iter().skip(1).fold(anchor.into(), |index: usize, piece| {
            index * self.cell_count + grid.image(symmetry, piece.cell.into())
        });
        BlockAddress { index, symmetry, is_flipped: false }
    }

    /// `pieces` may be in any order.
    pub fn locate(
        &self,
        rules: &TablebaseRules,
        mut pieces: PieceList,
        is_flipped: bool,
    ) -> BlockAddress {
        let flip = if is_flipped { rules.colour_flip } else { Symmetry::IDENTITY };
        for piece in pieces.iter_mut().filter(|_| is_flipped) {
            piece.side = !piece.side;
            piece.cell = rules.grid.image(flip, piece.cell.into()) as u8;
        }
        // A sorting network for three items compiles to much less code than the library's sort.
        let sort_key = |piece: CellPiece| (piece.kind, piece.side.index());
        for next in [1, 2, 1] {
            if next < pieces.len() && sort_key(pieces[next - 1]) > sort_key(pieces[next]) {
                pieces.swap(next - 1, next);
            }
        }
        let address = self.locate_sorted(&rules.grid, &pieces);
        BlockAddress { index: address.index, symmetry: address.symmetry.compose(flip), is_flipped }
    }
}
