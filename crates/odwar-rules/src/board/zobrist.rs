//! Zobrist keys.

use crate::Side;

/// The output function of the SplitMix64 generator. Every input bit affects every output bit.
#[inline(always)]
pub const fn splitmix64(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const PIECE_KEYS: usize = 2 * 8 * 128;

static PIECES: [u64; PIECE_KEYS] = {
    let mut keys = [0; PIECE_KEYS];
    let mut index = 0;
    while index < PIECE_KEYS {
        keys[index] = splitmix64(index as u64);
        index += 1;
    }
    keys
};

pub(super) const NORTH_TO_MOVE: u64 = splitmix64(PIECE_KEYS as u64);
pub(super) const ESCAPE: [u64; 2] =
    [splitmix64(PIECE_KEYS as u64 + 1), splitmix64(PIECE_KEYS as u64 + 2)];

#[inline(always)]
pub(super) fn piece(side: Side, kind: usize, square: usize) -> u64 {
    PIECES[((side.index() * 8 + kind) * 128 + square) % PIECE_KEYS]
}
