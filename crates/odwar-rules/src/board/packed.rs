//! Moves in two bytes, and the sinks that collect them.

use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use super::Bitboard;

/// A move as two square indices. Promotion and the escape follow from the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedMove(NonZeroU16);

const _: () = assert!(size_of::<Option<PackedMove>>() == 2);

impl PackedMove {
    /// Set in every move, so that none is zero.
    const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

    #[inline(always)]
    pub fn new(from: usize, to: usize) -> PackedMove {
        PackedMove(Self::PRESENT | (from << 8 | to) as u16)
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        usize::from(self.0.get() >> 8 & 127)
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        usize::from(self.0.get() & 127)
    }

    /// The two bytes, which are never both zero.
    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0.get()
    }

    /// The move with these [`PackedMove::bits`].
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<PackedMove> {
        NonZeroU16::new(bits).map(PackedMove)
    }
}

/// No position has more moves. In Jetan the Princess has at most 99, the Chief 48, and each of
/// the other 18 pieces 24, or 19 of them where there is no Chief. Chaturanga has far fewer.
pub const MAX_MOVES: usize = 99 + 48 + 18 * 24;

/// Has capacity for the moves of any position.
pub type MoveList = ArrayVec<PackedMove, MAX_MOVES>;

/// Receives moves from a generator one bitboard at a time, so that counting them needs no list.
pub trait MoveSink<S: Bitboard> {
    /// The moves of the piece on `from`.
    fn add_piece_moves(&mut self, from: usize, targets: S);
    /// Moves of pawns that each add `step` to the square's index.
    fn add_pawn_moves(&mut self, step: isize, targets: S);
}

impl<S: Bitboard> MoveSink<S> for MoveList {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: usize, targets: S) {
        for to in targets.squares() {
            self.push(PackedMove::new(from, to));
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, step: isize, targets: S) {
        for to in targets.squares() {
            self.push(PackedMove::new(to.wrapping_add_signed(-step), to));
        }
    }
}

/// Counts moves.
pub struct MoveCount(pub u32);

impl<S: Bitboard> MoveSink<S> for MoveCount {
    #[inline(always)]
    fn add_piece_moves(&mut self, _from: usize, targets: S) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, _step: isize, targets: S) {
        self.0 += targets.count();
    }
}
