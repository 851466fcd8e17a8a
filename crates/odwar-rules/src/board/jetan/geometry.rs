//! Fixed sets of squares on the 10×10 board. Square `10 * rank + file` is that bit of a `u128`.

use crate::board::Bitboard;

/// Tables by square are this long, so that a 7-bit index needs no bounds check.
pub type BySquare<T> = [T; 128];

const FILE_A: u128 = {
    let (mut file, mut rank) = (0, 0);
    while rank < 10 {
        file |= 1 << (10 * rank);
        rank += 1;
    }
    file
};

/// The squares that have a neighbour to the west.
pub(super) const NOT_WEST_EDGE: u128 = u128::ALL & !FILE_A;
/// The squares that have a neighbour to the east.
pub(super) const NOT_EAST_EDGE: u128 = u128::ALL & !(FILE_A << 9);

/// The other squares at most `radius` king's steps away; only those in line, if `in_line`.
const fn around(radius: usize, in_line: bool) -> BySquare<u128> {
    let mut table = [0; 128];
    let mut pair: usize = 0;
    while pair < 100 * 100 {
        let (from, to) = (pair / 100, pair % 100);
        let (files, ranks) = ((from % 10).abs_diff(to % 10), (from / 10).abs_diff(to / 10));
        let aligned = files == 0 || ranks == 0 || files == ranks;
        if from != to && files <= radius && ranks <= radius && (aligned || !in_line) {
            table[from] |= 1 << to;
        }
        pair += 1;
    }
    table
}

/// The squares that can block a walk.
pub static WITHIN_TWO: BySquare<u128> = around(2, false);
/// The squares that an ordinary move can reach.
pub static WITHIN_THREE: BySquare<u128> = around(3, false);
/// The squares from which a piece is a move or two from reaching this one.
pub static WITHIN_FIVE: BySquare<u128> = around(5, false);
/// The squares that are not at the far end of the board.
pub static WITHIN_SEVEN: BySquare<u128> = around(7, false);
/// The eight lines through a square.
pub(super) static LINES: BySquare<u128> = around(9, true);
