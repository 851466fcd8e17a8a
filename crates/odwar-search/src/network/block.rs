//! The unit of storage and of SIMD arithmetic.

/// The units in a block. The count layer has one block, and the piece layer several.
pub const BLOCK: usize = 32;
/// The fixed-point representation of 1 in a hidden layer.
pub const ONE: i16 = 1024;

/// The weights or sums of `BLOCK` units, in one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; BLOCK]);
