//! One side's pawn structure, for the hand-written evaluation and the network.

use odwar_rules::Side;
use odwar_rules::board::chaturanga::PADATI;
use odwar_rules::board::chaturanga::attacks::{advance, east, west};
use odwar_rules::board::{Board, ChaturangaBoard, SpecialRules};

/// All bitboards are [relative](to_relative) to that side.
pub(super) struct PawnStructure {
    pub padatis: u64,
    /// Every square of each file with a Padati.
    pub files: u64,
    pub passed: u64,
    pub isolated: u64,
    pub doubled: u64,
    /// Adjacent to another Padati, or defended by one.
    pub connected: u64,
}

impl PawnStructure {
    #[inline(always)]
    pub fn from_board<S: SpecialRules>(board: &ChaturangaBoard<S>, us: Side) -> PawnStructure {
        let padatis = to_relative(us, board.pieces(us, PADATI));
        let opposing = to_relative(us, board.pieces(!us, PADATI));
        let files = fill_south(fill_north(padatis));
        let beside = west(padatis) | east(padatis);
        let front_spans =
            fill_south(advance(Side::North, opposing | west(opposing) | east(opposing)));
        PawnStructure {
            padatis,
            files,
            passed: padatis & !front_spans,
            isolated: padatis & !(west(files) | east(files)),
            doubled: padatis & fill_north(padatis << 8),
            connected: padatis & (beside | beside << 8),
        }
    }
}

/// Flips `squares` vertically if needed, so that `side` moves north.
#[inline(always)]
pub(super) fn to_relative(side: Side, squares: u64) -> u64 {
    if side == Side::South { squares } else { squares.swap_bytes() }
}

/// The squares, and all those north of them.
#[inline(always)]
fn fill_north(mut squares: u64) -> u64 {
    squares |= squares << 8;
    squares |= squares << 16;
    squares | squares << 32
}

#[inline(always)]
fn fill_south(squares: u64) -> u64 {
    fill_north(squares.swap_bytes()).swap_bytes()
}
