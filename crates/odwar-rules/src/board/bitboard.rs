//! Sets of squares as the bits of one integer.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A bitboard: `u64` for an 8×8 board, `u128` for a 10×10 one.
pub trait Bitboard:
    Copy
    + Eq
    + Into<u128>
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const EMPTY: Self;
    /// Every square of the board.
    const ALL: Self;

    /// The set of one square.
    fn only(square: usize) -> Self;
    /// Whether the square is in the set.
    fn has(self, square: usize) -> bool;
    /// The number of squares.
    fn count(self) -> u32;
    /// The lowest square of a set that is not empty.
    fn first(self) -> usize;
    /// The set without its lowest square.
    fn rest(self) -> Self;

    /// Whether there is any square.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// The squares, lowest first.
    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }
}

macro_rules! impl_bitboard {
    ($bits:ty, $all:expr, $($own:item)*) => {
        impl Bitboard for $bits {
            const EMPTY: Self = 0;
            const ALL: Self = $all;

            $(#[inline(always)] $own)*

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

impl_bitboard! {
    u64,
    u64::MAX,
    fn only(square: usize) -> u64 {
        1 << square
    }
    fn has(self, square: usize) -> bool {
        self >> square & 1 == 1
    }
}

// Shifting two words by a variable amount is slow, so these two avoid it.
impl_bitboard! {
    u128,
    (1 << 100) - 1,
    fn only(square: usize) -> u128 {
        SINGLE_SQUARES[square % 128]
    }
    fn has(self, square: usize) -> bool {
        [self as u64, (self >> 64) as u64][square / 64 % 2] >> (square % 64) & 1 == 1
    }
}

static SINGLE_SQUARES: [u128; 128] = {
    let mut table = [1; 128];
    let mut square = 0;
    while square < 128 {
        table[square] <<= square;
        square += 1;
    }
    table
};

pub struct Squares<S>(S);

impl<S: Bitboard> Iterator for Squares<S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if !self.0.any() {
            return None;
        }
        let square = self.0.first();
        self.0 = self.0.rest();
        Some(square)
    }
}
