//! The squares that Chaturaji's pieces attack. Square `8 * rank + file` is that bit of a `u64`.

use super::Kind;
use crate::Seat;
use crate::board::chaturanga::attacks::{self, FILE_A, GAJA, east, west};
use crate::options::Elephant;

/// Each seat's far edge.
pub(super) const FAR_EDGES: [u64; 4] = [0xff << 56, FILE_A << 7, 0xff, FILE_A];

/// The squares on which a piece could capture.
#[inline(always)]
pub fn get_attacks(seat: Seat, kind: Kind, from: usize, occupied: u64) -> u64 {
    let from = from % 64;
    match kind {
        Kind::Pawn => get_pawn_attacks(seat, 1 << from),
        Kind::Boat => GAJA[Elephant::Alfil as usize][0][from],
        Kind::Horse => attacks::ashva(from),
        Kind::Elephant => attacks::ratha(from, occupied),
        Kind::King => attacks::raja(from),
    }
}

/// Shifts `squares` one step in the direction of the pawns of `seat`.
#[inline(always)]
pub(super) fn advance(seat: Seat, squares: u64) -> u64 {
    match seat {
        Seat::South => squares << 8,
        Seat::West => east(squares),
        Seat::North => squares >> 8,
        Seat::East => west(squares),
    }
}

#[inline(always)]
pub fn get_pawn_attacks(seat: Seat, pawns: u64) -> u64 {
    let front = advance(seat, pawns);
    match seat {
        Seat::South | Seat::North => east(front) | west(front),
        Seat::West | Seat::East => front << 8 | front >> 8,
    }
}
