//! One thread's history tables and evaluation caches.

use odwar_rules::board::{Bitboard, Board, JetanBoard, PackedMove};
use odwar_rules::{Side, Variant};

use super::eval_cache::EvalCache;
use super::structure_cache::StructureCache;
use crate::games::{HASH_FACTOR, Playable};
use crate::params::{correction_divisor, history_gain_cap, history_per_gain};

/// The bound on the magnitude of an entry.
const LIMIT: i32 = 8192;
/// A quiet move's score is the sum of three entries.
#[cfg(test)]
pub const MAX_QUIET_SCORE: i32 = 3 * LIMIT;
const CORRECTION_SLOTS: usize = 1 << 12;

/// A piece of one side arriving on a square, as an index.
pub type PieceTo = usize;

/// The moves one and two plies ago.
pub type PreviousMoves = [PieceTo; 2];

/// The indices of a position in the correction history.
pub type CorrectionSlots = [usize; 3];

pub struct History {
    /// By whether the enemy attacks each of the move's two squares, and by piece and square.
    quiet: Vec<i16>,
    /// By an earlier move and this one.
    continuation_history: Vec<i16>,
    /// By piece, square and victim.
    capture: Vec<i16>,
    /// Correction history: how far searches have differed from the evaluation in similar positions.
    correction: Vec<i16>,
    pub evals: EvalCache,
    pub structures: StructureCache,
}

const fn count_piece_to_slots(variant: Variant) -> usize {
    2 * variant.piece_kinds().len() * (variant.board_size() as usize).pow(2)
}

/// Represents a null move, or a move before the root. It collides with a southern pawn moving to
/// a1, which is rare.
pub const NO_PIECE_TO: PieceTo = 0;

#[inline(always)]
pub fn get_piece_to<B: Playable>(board: &B, mv: PackedMove) -> PieceTo {
    get_piece_to_base(board, board.kind_at(mv.from()).unwrap_or(0)) + mv.to()
}

/// The index on a1 of the side to move's piece of this kind; the other squares follow it.
#[inline(always)]
fn get_piece_to_base<B: Playable>(board: &B, kind: usize) -> PieceTo {
    (board.side_to_move().index() * B::PIECE_KIND_COUNT + kind) * B::WIDTH * B::WIDTH
}

/// The history of one piece's quiet moves, by the square that they end on.
pub struct QuietRows<'a> {
    to_safe_square: &'a [i16],
    to_attacked_square: &'a [i16],
    continuations: [&'a [i16]; 2],
}

impl QuietRows<'_> {
    /// The history score, within three times [`LIMIT`].
    #[inline(always)]
    pub fn score(&self, to: usize, threatened: bool) -> i32 {
        let own = if threatened { self.to_attacked_square } else { self.to_safe_square };
        i32::from(own[to])
            + i32::from(self.continuations[0][to])
            + i32::from(self.continuations[1][to])
    }
}

/// The history gravity update, which keeps `count` within [`LIMIT`].
#[inline(always)]
fn apply_gravity(count: &mut i16, bonus: i32) {
    let old = i32::from(*count);
    *count = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

/// The index of `mv` in the quiet history.
#[inline(always)]
pub fn get_quiet_slot<B: Playable>(board: &B, threats: B::Set, mv: PackedMove) -> usize {
    let threat_index = 2 * usize::from(threats.has(mv.from())) + usize::from(threats.has(mv.to()));
    threat_index * const { count_piece_to_slots(B::VARIANT) } + get_piece_to(board, mv)
}

#[inline(always)]
fn get_capture_slot<B: Playable>(board: &B, mv: PackedMove) -> usize {
    get_piece_to(board, mv) * 8 + board.kind_at(mv.to()).unwrap_or(0)
}

impl History {
    /// An upper bound on the size of one `History`.
    pub const MAX_BYTES: usize = 2 * count_piece_to_slots(JetanBoard::VARIANT).pow(2) + (1 << 20);

    pub fn new(variant: Variant) -> History {
        History {
            quiet: vec![0; 4 * count_piece_to_slots(variant)],
            continuation_history: vec![0; count_piece_to_slots(variant).pow(2)],
            capture: vec![0; count_piece_to_slots(variant) * 8],
            correction: vec![0; 6 * CORRECTION_SLOTS],
            evals: EvalCache::new(),
            structures: StructureCache::new(),
        }
    }

    /// `threatened` says whether the enemy attacks the piece where it stands.
    #[inline(always)]
    pub fn get_quiet_rows<B: Playable>(
        &self,
        board: &B,
        kind: usize,
        threatened: bool,
        previous_moves: PreviousMoves,
    ) -> QuietRows<'_> {
        let first = get_piece_to_base(board, kind);
        let span = |block: usize| {
            let start = block * const { count_piece_to_slots(B::VARIANT) } + first;
            start..start + B::WIDTH * B::WIDTH
        };
        QuietRows {
            to_safe_square: &self.quiet[span(2 * usize::from(threatened))],
            to_attacked_square: &self.quiet[span(2 * usize::from(threatened) + 1)],
            continuations: [
                &self.continuation_history[span(previous_moves[0])],
                &self.continuation_history[span(previous_moves[1])],
            ],
        }
    }

    #[inline(always)]
    pub fn get_quiet_score<B: Playable>(
        &self,
        board: &B,
        threats: B::Set,
        previous_moves: PreviousMoves,
        mv: PackedMove,
    ) -> i32 {
        let kind = board.kind_at(mv.from()).unwrap_or(0);
        self.get_quiet_rows(board, kind, threats.has(mv.from()), previous_moves)
            .score(mv.to(), threats.has(mv.to()))
    }

    #[inline(always)]
    pub fn update_quiet<B: Playable>(
        &mut self,
        board: &B,
        threats: B::Set,
        previous_moves: PreviousMoves,
        mv: PackedMove,
        bonus: i32,
    ) {
        apply_gravity(&mut self.quiet[get_quiet_slot(board, threats, mv)], bonus);
        self.update_continuation::<B>(previous_moves, get_piece_to(board, mv), bonus);
    }

    /// Applies the evaluation `gain` of a move to the quiet history at `slot`.
    #[inline(always)]
    pub fn update_by_gain<B: Playable>(&mut self, slot: usize, gain: i32) {
        let cap = history_gain_cap::<B>();
        let bonus = gain.clamp(-cap, cap) * history_per_gain::<B>();
        apply_gravity(&mut self.quiet[slot], bonus);
    }

    #[inline(always)]
    pub fn update_continuation<B: Playable>(
        &mut self,
        previous_moves: PreviousMoves,
        piece_to: PieceTo,
        bonus: i32,
    ) {
        for earlier in previous_moves {
            apply_gravity(
                &mut self.continuation_history
                    [earlier * const { count_piece_to_slots(B::VARIANT) } + piece_to],
                bonus,
            );
        }
    }

    #[inline(always)]
    pub fn get_capture_score<B: Playable>(&self, board: &B, mv: PackedMove) -> i32 {
        self.capture[get_capture_slot(board, mv)].into()
    }

    #[inline(always)]
    pub fn update_capture<B: Playable>(&mut self, board: &B, mv: PackedMove, bonus: i32) {
        apply_gravity(&mut self.capture[get_capture_slot(board, mv)], bonus);
    }

    /// One slot for the pawn structure, and one for each side's other pieces.
    #[inline(always)]
    pub fn get_correction_slots<B: Playable>(board: &B) -> CorrectionSlots {
        let pawns = board.of_kind(0);
        let (south, north) = (board.army(Side::South), board.army(Side::North));
        let pawn_structure = B::fold_to_word(pawns & south)
            ^ B::fold_to_word(pawns & north).rotate_left(29).wrapping_mul(3);
        let slot = |table: usize, feature: u64| {
            let hash = (feature ^ feature >> 31).wrapping_mul(HASH_FACTOR) >> 52;
            (table * 2 + board.side_to_move().index()) * CORRECTION_SLOTS + hash as usize
        };
        [
            slot(0, pawn_structure),
            slot(1, B::fold_to_word(south & !pawns)),
            slot(2, B::fold_to_word(north & !pawns)),
        ]
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn get_correction<B: Playable>(&self, slots: CorrectionSlots) -> i32 {
        slots.iter().map(|&slot| i32::from(self.correction[slot])).sum::<i32>()
            / correction_divisor::<B>()
    }

    #[inline(always)]
    pub fn update_correction(&mut self, slots: CorrectionSlots, error: i32, depth: i32) {
        for slot in slots {
            apply_gravity(&mut self.correction[slot], (error * depth).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}
