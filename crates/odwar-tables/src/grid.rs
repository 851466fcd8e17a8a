//! The solver's square numbering, and the board's symmetries.
//!
//! A *cell* is a square's index in this numbering. The eight squares that the symmetries map to one
//! another share a byte of a bitboard, and those of the long diagonals share half a byte.
//! Reflecting a bitboard is therefore a few shifts within bytes, which vectorise.

use odwar_rules::board::Bitboard;

pub const MAX_CELLS: usize = 100;

/// One bit for each placement of the two royal pieces: a row for each cell of the south's, and in
/// it a bit for each cell of the north's. An 8×8 board uses the first 64 rows.
pub type Plane = [u128; MAX_CELLS];

/// A transposition (files become ranks), then a mirror of the files, then one of the ranks. Each
/// of the three is one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);
    const MIRROR_FILES: Symmetry = Symmetry(1);
    pub const MIRROR_RANKS: Symmetry = Symmetry(2);
    pub const HALF_TURN: Symmetry = Symmetry(3);
    const TRANSPOSE: Symmetry = Symmetry(4);

    /// The first one, two or eight symmetries, each of which is a group.
    pub fn group(order: u8) -> impl Iterator<Item = Symmetry> {
        (0..order).map(Symmetry)
    }

    /// Applies `mirror`, which must not transpose, and then `self`.
    pub fn compose(self, mirror: Symmetry) -> Symmetry {
        let transposed = mirror.0 >> 1 | (mirror.0 & 1) << 1;
        Symmetry(self.0 ^ if self.has(Symmetry::TRANSPOSE) { transposed } else { mirror.0 })
    }

    fn has(self, part: Symmetry) -> bool {
        self.0 & part.0 != 0
    }
}

/// The cells of one board size.
pub struct Grid {
    pub width: usize,
    pub cell_count: usize,
    pub all_cells: u128,
    cell_of_square: [u8; MAX_CELLS],
    square_of_cell: [u8; MAX_CELLS],
    images: [[u8; MAX_CELLS]; 8],
    off_diagonals: u128,
}

impl Grid {
    pub fn new(width: usize) -> Grid {
        let (cell_count, half) = (width * width, width / 2);
        let first_diagonal = cell_count - 2 * width;
        let cell_at = |file: usize, rank: usize| {
            let quadrant = usize::from(file >= half) + 2 * usize::from(rank >= half);
            let (file, rank) = (file.min(width - 1 - file), rank.min(width - 1 - rank));
            let (low, high) = (file.min(rank), file.max(rank));
            if low == high {
                return first_diagonal + 4 * low + quadrant;
            }
            8 * (high * (high - 1) / 2 + low) + 4 * usize::from(file > rank) + quadrant
        };
        let mut grid = Grid {
            width,
            cell_count,
            all_cells: (1 << cell_count) - 1,
            cell_of_square: [0; MAX_CELLS],
            square_of_cell: [0; MAX_CELLS],
            images: [[0; MAX_CELLS]; 8],
            off_diagonals: (1 << first_diagonal) - 1,
        };
        for square in 0..cell_count {
            let (file, rank) = (square % width, square / width);
            let cell = cell_at(file, rank);
            grid.cell_of_square[square] = cell as u8;
            grid.square_of_cell[cell] = square as u8;
            for symmetry in Symmetry::group(8) {
                let (file, rank) =
                    if symmetry.has(Symmetry::TRANSPOSE) { (rank, file) } else { (file, rank) };
                let mirror = |line, part| if symmetry.has(part) { width - 1 - line } else { line };
                let image = cell_at(
                    mirror(file, Symmetry::MIRROR_FILES),
                    mirror(rank, Symmetry::MIRROR_RANKS),
                );
                grid.images[usize::from(symmetry.0)][cell] = image as u8;
            }
        }
        grid
    }

    #[inline(always)]
    pub fn cell(&self, square: usize) -> usize {
        self.cell_of_square[square].into()
    }

    #[inline(always)]
    pub fn square(&self, cell: usize) -> usize {
        self.square_of_cell[cell].into()
    }

    /// Converts a bitboard of squares to a bitboard of cells.
    pub fn to_cells(&self, squares: u128) -> u128 {
        squares.squares().fold(0, |cells, square| cells | u128::only(self.cell(square)))
    }

    #[inline(always)]
    pub fn image(&self, symmetry: Symmetry, cell: usize) -> usize {
        self.images[usize::from(symmetry.0)][cell].into()
    }

    /// Gives each placement in `output` the bit that its image has in `stored`.
    #[inline(always)]
    pub fn reflect_plane(&self, symmetry: Symmetry, stored: &[u128], output: &mut [u128]) {
        const NIBBLES: u128 = u128::MAX / 15;
        for (cell, row) in output.iter_mut().enumerate() {
            *row = stored[self.image(symmetry, cell)];
        }
        if symmetry.has(Symmetry::MIRROR_FILES) {
            swap_bits(output, 0b0101 * NIBBLES, 1);
        }
        if symmetry.has(Symmetry::MIRROR_RANKS) {
            swap_bits(output, 0b0011 * NIBBLES, 2);
        }
        if symmetry.has(Symmetry::TRANSPOSE) {
            swap_bits(output, 0b0010 * NIBBLES, 1);
            swap_bits(output, (u128::MAX / 17) & self.off_diagonals, 4);
        }
    }
}

/// Exchanges the bits of `mask` with those `shift` bits higher in the same byte.
#[inline(always)]
fn swap_bits(rows: &mut [u128], mask: u128, shift: u32) {
    let mask: [u64; 2] = bytemuck::cast(mask);
    for row in as_word_pairs_mut(rows) {
        for half in 0..2 {
            let differing = (row[half] ^ row[half] >> shift) & mask[half];
            row[half] ^= differing | differing << shift;
        }
    }
}

/// Compilers vectorise loops over pairs of words, but not over `u128`.
#[inline(always)]
pub fn as_word_pairs(rows: &[u128]) -> &[[u64; 2]] {
    bytemuck::cast_slice(rows)
}

#[inline(always)]
pub fn as_word_pairs_mut(rows: &mut [u128]) -> &mut [[u64; 2]] {
    bytemuck::cast_slice_mut(rows)
}

/// Exchanges the two royal pieces by transposing the bit matrix.
pub fn swap_royals(rows: &mut [u128]) {
    let mut matrix = [0; 128];
    matrix[..rows.len()].copy_from_slice(rows);
    swap_submatrices::<64>(&mut matrix);
    swap_submatrices::<32>(&mut matrix);
    swap_submatrices::<16>(&mut matrix);
    swap_submatrices::<8>(&mut matrix);
    swap_submatrices::<4>(&mut matrix);
    swap_submatrices::<2>(&mut matrix);
    swap_submatrices::<1>(&mut matrix);
    rows.copy_from_slice(&matrix[..rows.len()]);
}

fn swap_submatrices<const SIZE: usize>(matrix: &mut [u128; 128]) {
    let mask = u128::MAX / ((1 << SIZE) + 1);
    for blocks in matrix.chunks_exact_mut(2 * SIZE) {
        let (upper, lower) = blocks.split_at_mut(SIZE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> SIZE ^ *lower) & mask;
            *upper ^= differing << SIZE;
            *lower ^= differing;
        }
    }
}
