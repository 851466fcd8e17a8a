//! Inputs for pairs of nearby pieces. They are translation-invariant, so they need fewer training
//! games than piece-square inputs.

use odwar_rules::board::{Bitboard, Cpu};
use odwar_rules::{BoardKind, Side};

use super::block::Block;
use super::kernels::weighted_sum;
use crate::games::Playable;

/// The south's eight kinds, and then the north's.
const PIECES: usize = 16;
/// At least the number of distinct offsets.
const OFFSET_SLOTS: usize = 32;

/// The maximum distance within a pair, which is the longest leap.
const fn get_radius(board_kind: BoardKind) -> usize {
    match board_kind {
        BoardKind::TenByTen => 3,
        BoardKind::EightByEight | BoardKind::FourSeat => 2,
    }
}

/// East and west offsets share a row, so pairs need no mirroring.
const fn count_offsets(board_kind: BoardKind) -> usize {
    (2 * get_radius(board_kind) + 1) * (get_radius(board_kind) + 1)
}

/// The rows for pairs: any two pieces, at every offset.
pub const fn count_pair_inputs(board_kind: BoardKind) -> usize {
    PIECES * (PIECES + 1) / 2 * count_offsets(board_kind)
}

/// The row of a pair in which `second` is `ranks` ahead of `first` and `files` to either side.
const fn get_pair_row(
    board_kind: BoardKind,
    first: usize,
    second: usize,
    ranks: isize,
    files: usize,
) -> u16 {
    if first > second || (first == second && ranks < 0) {
        return get_pair_row(board_kind, second, first, -ranks, files);
    }
    let radius = get_radius(board_kind);
    let offset = (ranks + radius as isize) as usize * (radius + 1) + files;
    ((second * (second + 1) / 2 + first) * count_offsets(board_kind) + offset) as u16
}

/// The lookup tables for one board size.
struct Geometry {
    /// The other squares within the radius of each.
    near: [u128; 128],
    /// Indexed by the wrapping difference of two squares.
    offsets: [u8; 256],
    /// By both pieces and their offset: the row from the south's perspective, and from the north's.
    rows: [[[[u16; 2]; OFFSET_SLOTS]; PIECES]; PIECES],
}

impl Geometry {
    const fn new(board_kind: BoardKind) -> Geometry {
        let (width, radius) = (board_kind.size() as isize, get_radius(board_kind) as isize);
        let rows = [[[[0; 2]; OFFSET_SLOTS]; PIECES]; PIECES];
        let mut geometry = Geometry { near: [0; 128], offsets: [0; 256], rows };
        let (side, mut step) = (2 * radius + 1, 0);
        while step < side * side {
            let (ranks, files) = (step / side - radius, step % side - radius);
            let offset = ((ranks + radius) * (radius + 1) + files.abs()) as usize;
            geometry.offsets[(ranks * width + files) as u8 as usize] = offset as u8;
            let mut pair = 0;
            while pair < PIECES * PIECES {
                let (first, second, file_distance) =
                    (pair / PIECES, pair % PIECES, files.unsigned_abs());
                geometry.rows[first][second][offset] = [
                    get_pair_row(board_kind, first, second, ranks, file_distance),
                    get_pair_row(board_kind, first ^ 8, second ^ 8, -ranks, file_distance),
                ];
                pair += 1;
            }
            let mut square = 0;
            while square < width * width {
                let (rank, file) = (square / width + ranks, square % width + files);
                let other = rank * width + file;
                if 0 <= rank && rank < width && 0 <= file && file < width && other != square {
                    geometry.near[square as usize] |= 1 << other;
                }
                square += 1;
            }
            step += 1;
        }
        geometry
    }

    #[inline(always)]
    fn get(board_kind: BoardKind) -> &'static Geometry {
        static TEN_BY_TEN: Geometry = Geometry::new(BoardKind::TenByTen);
        static EIGHT_BY_EIGHT: Geometry = Geometry::new(BoardKind::EightByEight);
        if board_kind == BoardKind::TenByTen { &TEN_BY_TEN } else { &EIGHT_BY_EIGHT }
    }

    #[inline(always)]
    fn rows(&self, first: PlacedPiece, second: PlacedPiece) -> [u16; 2] {
        let offset = self.offsets[usize::from(second.square.wrapping_sub(first.square) as u8)];
        self.rows[first.piece % PIECES][second.piece % PIECES][usize::from(offset) % OFFSET_SLOTS]
    }
}

#[derive(Clone, Copy)]
pub(super) struct PlacedPiece {
    piece: usize,
    square: usize,
}

impl PlacedPiece {
    /// The kind is the network's.
    #[inline(always)]
    pub fn new(owner: Side, kind: usize, square: usize) -> PlacedPiece {
        PlacedPiece { piece: 8 * owner.index() + kind, square }
    }
}

/// The network's piece on each square. The entries of empty squares are unspecified.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mailbox([u8; 128]);

impl Mailbox {
    pub const EMPTY: Mailbox = Mailbox([0; 128]);

    #[inline(always)]
    pub fn from_board<B: Playable>(board: &B) -> Mailbox {
        let mut mailbox = Mailbox::EMPTY;
        for owner in Side::ALL {
            for square in board.army(owner).squares() {
                let kind = board.get_network_kind(board.kind_at(square).unwrap_or(0));
                mailbox.put(PlacedPiece::new(owner, kind, square));
            }
        }
        mailbox
    }

    #[inline(always)]
    pub fn put(&mut self, placed: PlacedPiece) {
        self.0[placed.square % 128] = placed.piece as u8;
    }

    #[inline(always)]
    fn get(&self, square: usize) -> PlacedPiece {
        PlacedPiece { piece: self.0[square % 128].into(), square }
    }
}

/// What all pairs add to the count layer, from the south's perspective and from the north's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PairSums(pub [Block; 2]);

impl PairSums {
    #[inline(always)]
    pub fn from_board<B: Playable>(
        cpu: impl Cpu,
        weights: &[Block],
        board: &B,
        mailbox: &Mailbox,
    ) -> PairSums {
        let (mut sums, mut earlier) = (PairSums::default(), B::Set::EMPTY);
        for square in board.occupied().squares() {
            sums.add::<B>(cpu, weights, mailbox.get(square), mailbox, earlier, 1);
            earlier |= B::Set::only(square);
        }
        sums
    }

    /// Adds `factor` times the row of each pair of `placed` and a piece on `others`.
    #[inline(always)]
    pub fn add<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        weights: &[Block],
        placed: PlacedPiece,
        mailbox: &Mailbox,
        others: B::Set,
        factor: i16,
    ) {
        let near = B::to_bitboard(Geometry::get(B::KIND).near[placed.square % 128]);
        for square in (others & near).squares() {
            self.add_pair::<B>(cpu, weights, [placed, mailbox.get(square)], factor);
        }
    }

    /// Subtracts the row of `pair`, if its pieces are within the radius.
    #[inline(always)]
    pub fn remove_pair<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        weights: &[Block],
        pair: [PlacedPiece; 2],
    ) {
        if Geometry::get(B::KIND).near[pair[0].square % 128].has(pair[1].square) {
            self.add_pair::<B>(cpu, weights, pair, -1);
        }
    }

    #[inline(always)]
    fn add_pair<B: Playable>(
        &mut self,
        cpu: impl Cpu,
        weights: &[Block],
        [first, second]: [PlacedPiece; 2],
        factor: i16,
    ) {
        let weights = &weights[..count_pair_inputs(B::KIND)];
        let [south, north] = Geometry::get(B::KIND).rows(first, second).map(usize::from);
        self.0 = [
            weighted_sum(cpu, &self.0[0], [(&weights[south], factor)]),
            weighted_sum(cpu, &self.0[1], [(&weights[north], factor)]),
        ];
    }
}

/// Sets `pairs` to the rows of the pairs among pieces that have these rows in the piece layer.
#[inline(always)]
pub fn collect_pair_rows(board_kind: BoardKind, piece_rows: &[u16], pairs: &mut Vec<u16>) {
    let (geometry, squares) = (Geometry::get(board_kind), u16::from(board_kind.size()).pow(2));
    let (mut earlier, mut pieces) = (0u128, [0; 128]);
    pairs.clear();
    for row in piece_rows {
        let (piece, square) = (usize::from(row / squares), usize::from(row % squares) % 128);
        for other in (earlier & geometry.near[square]).squares() {
            let other = PlacedPiece { piece: pieces[other % 128], square: other };
            pairs.push(geometry.rows(PlacedPiece { piece, square }, other)[0]);
        }
        pieces[square] = piece;
        earlier |= 1 << square;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pair_row_is_invariant_under_translation_and_order() {
        let rows = |pieces: [(u16, u16); 2]| {
            let mut pairs = Vec::new();
            collect_pair_rows(
                BoardKind::TenByTen,
                &pieces.map(|(piece, square)| 100 * piece + square),
                &mut pairs,
            );
            pairs
        };
        let expected = rows([(1, 0), (9, 21)]);
        assert_eq!(expected.len(), 1);
        for same in [[(9, 21), (1, 0)], [(1, 45), (9, 66)], [(1, 45), (9, 64)]] {
            assert_eq!(rows(same), expected);
        }
        assert_ne!(rows([(1, 21), (9, 0)]), expected);
        // Four files apart, and at opposite edges.
        assert_eq!([rows([(1, 0), (9, 4)]), rows([(1, 9), (9, 10)])], [[]; 2]);
    }
}
