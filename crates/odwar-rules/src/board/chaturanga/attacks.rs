//! The squares that chaturanga's pieces attack. Square `8 * rank + file` is that bit of a `u64`.

use crate::Side;
use crate::move_paths::{ALL_DIRECTIONS, DIAGONAL, KNIGHT, Offset, get_elephant_offsets};
use crate::options::Elephant;

/// The a-file.
pub const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// The squares that a leaper reaches from each square.
pub type Leaps = [u64; 64];

const fn leaps(offsets: &[Offset]) -> Leaps {
    let mut table = [0; 64];
    let mut entry = 0;
    while entry < 64 * offsets.len() {
        let (from, (files, ranks)) = (entry % 64, offsets[entry / 64]);
        let (file, rank) = ((from % 8) as i8 + files, (from / 8) as i8 + ranks);
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            table[from] |= 1 << (rank * 8 + file);
        }
        entry += 1;
    }
    table
}

const fn elephant(elephant: Elephant) -> [Leaps; 2] {
    [
        leaps(get_elephant_offsets(elephant, Side::South)),
        leaps(get_elephant_offsets(elephant, Side::North)),
    ]
}

static RAJA: Leaps = leaps(&ALL_DIRECTIONS);
static MANTRI: Leaps = leaps(&DIAGONAL);
static ASHVA: Leaps = leaps(&KNIGHT);
/// By the option's value, then by side.
pub(crate) static GAJA: [[Leaps; 2]; 3] =
    [elephant(Elephant::Alfil), elephant(Elephant::Dabbaba), elephant(Elephant::Silver)];

/// The Raja's steps.
#[inline(always)]
pub fn raja(from: usize) -> u64 {
    RAJA[from % 64]
}

/// The Mantri's steps.
#[inline(always)]
pub fn mantri(from: usize) -> u64 {
    MANTRI[from % 64]
}

/// The Ashva's leaps.
#[inline(always)]
pub fn ashva(from: usize) -> u64 {
    ASHVA[from % 64]
}

/// Every square one rank nearer the enemy.
#[inline(always)]
pub fn advance(side: Side, squares: u64) -> u64 {
    if side == Side::South { squares << 8 } else { squares >> 8 }
}

/// Every square one file to the west.
#[inline(always)]
pub fn west(squares: u64) -> u64 {
    (squares & !FILE_A) >> 1
}

/// Every square one file to the east.
#[inline(always)]
pub fn east(squares: u64) -> u64 {
    (squares & !FILE_H) << 1
}

/// The squares that Padatis of one side attack.
#[inline(always)]
pub fn padatis(side: Side, padatis: u64) -> u64 {
    advance(side, west(padatis) | east(padatis))
}

/// The indices that a rook reaches along one line from `from`, given the occupancy of the six
/// `inner` squares.
const fn slide(from: usize, inner: usize) -> u8 {
    let occupied = inner << 1;
    let (mut reached, mut index) = (0, from);
    while index < 7 && (index == from || occupied >> index & 1 == 0) {
        index += 1;
        reached |= 1 << index;
    }
    index = from;
    while index > 0 && (index == from || occupied >> index & 1 == 0) {
        index -= 1;
        reached |= 1 << index;
    }
    reached
}

/// Multiplying the a-file by this lines its squares up in the top byte, rank 1 lowest.
const FILE_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// Slides along rank 1 and along the a-file. At 4.5 kB they stay in the first-level cache.
static SLIDES: ([[u8; 64]; 8], [[u64; 64]; 8]) = {
    let (mut along_rank, mut along_file) = ([[0; 64]; 8], [[0; 64]; 8]);
    let mut entry = 0;
    while entry < 8 * 64 * 8 {
        let (from, inner, index) = (entry / 512, entry / 8 % 64, entry % 8);
        along_rank[from][inner] = slide(from, inner);
        along_file[from][inner] |= (slide(from, inner) as u64 >> index & 1) << (8 * index);
        entry += 1;
    }
    (along_rank, along_file)
};

/// The Ratha's lines, each up to and including the first piece on it.
#[inline(always)]
pub fn ratha(from: usize, occupied: u64) -> u64 {
    let (file, rank) = (from % 8, from / 8 % 8);
    let in_rank = (occupied >> (8 * rank + 1)) as usize % 64;
    let in_file = ((occupied >> file & FILE_A).wrapping_mul(FILE_TO_BYTE) >> 57) as usize % 64;
    u64::from(SLIDES.0[file][in_rank]) << (8 * rank) | SLIDES.1[rank][in_file] << file
}

/// The rank and the file through a square, with the square itself.
#[inline(always)]
pub fn cross(square: usize) -> u64 {
    0xff << (square & 56) | FILE_A << (square % 8)
}

/// The squares strictly between two that share a rank or a file.
#[inline(always)]
pub fn between(one: usize, other: usize) -> u64 {
    let span = (u64::MAX << one) ^ (u64::MAX << other);
    let span = span & cross(one) & cross(other);
    span & !(1 << one | 1 << other)
}
