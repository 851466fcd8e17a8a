//! The network's count inputs in Jetan. Changing them requires retraining.

use odwar_rules::Side;
use odwar_rules::board::jetan::geometry::{WITHIN_FIVE, WITHIN_THREE, WITHIN_TWO};
use odwar_rules::board::jetan::{CHIEF, DWAR, FLIER, PADWAR, PANTHAN, PRINCESS, THOAT, WARRIOR};
use odwar_rules::board::{Bitboard, Board, JetanBoard};

use super::eval::{find_flight_squares, get_ranks_from};
use crate::games::{AttackMap, CountSink};

#[inline(always)]
fn count(squares: u128) -> i32 {
    squares.count() as i32
}

/// Packs a side's piece counts and its escape flag.
#[inline(always)]
pub(super) fn hash_structure(board: &JetanBoard, side: Side) -> u64 {
    let mut packed = board.has_escape(side).into();
    for kind in 0..PRINCESS {
        packed = packed << 8 | u64::from(board.pieces(side, kind).count());
    }
    packed
}

/// The squares that our `kinds` can reach and from which they attack `target`. `target` may be off
/// the board.
#[inline(always)]
fn find_attacking_squares<const N: usize>(
    board: &JetanBoard,
    attack_map: &AttackMap<u128>,
    us: Side,
    kinds: [usize; N],
    target: usize,
) -> u128 {
    let mut squares = 0;
    for kind in kinds {
        squares |= attack_map.by_kind[us.index()][kind] & board.walk(us, kind).open_reach(target);
    }
    squares
}

#[inline(always)]
pub(super) fn add_side_counts(
    board: &JetanBoard,
    attack_map: &AttackMap<u128>,
    us: Side,
    sink: &mut impl CountSink,
) {
    let them = !us;
    let (ours, theirs) = (board.army(us), board.army(them));
    let by_kind = &attack_map.by_kind[us.index()];
    let (attacked, attacked_twice) = (attack_map.once[us.index()], attack_map.twice[us.index()]);
    let (defended, defended_twice) =
        (attack_map.once[them.index()], attack_map.twice[them.index()]);
    let safe = !ours & !defended;

    let victims = theirs & !board.of_kind(PRINCESS);
    let officers = !(board.of_kind(PANTHAN) | board.of_kind(PRINCESS));
    let major_pieces = officers & !(board.of_kind(WARRIOR) | board.of_kind(PADWAR));
    let princess = board.pieces(them, PRINCESS).first() % 128;
    // Square 127 is off the board, and near nothing.
    let chief = (board.pieces(them, CHIEF) | 1 << 127).first();
    let lesser_kinds = [WARRIOR, PADWAR, THOAT, DWAR, FLIER];
    sink.add_structural(count(board.pieces(us, PANTHAN)));
    sink.add_structural(count(board.pieces(us, WARRIOR)));
    sink.add_structural(count(board.pieces(us, PADWAR)));
    sink.add_structural(count(board.pieces(us, THOAT)));
    sink.add_structural(count(board.pieces(us, DWAR)));
    sink.add_structural(count(board.pieces(us, FLIER)));
    sink.add_structural(count(board.pieces(us, CHIEF)));
    sink.add_structural(board.has_escape(us).into());
    sink.add_dynamic(attack_map.mobility[us.index()] / 16);
    sink.add_dynamic(count(attacked & safe) / 2);
    sink.add_dynamic(count(attacked & get_ranks_from(us, 5)) / 2);
    sink.add_dynamic(count(attacked_twice & !defended_twice) / 2);
    sink.add_dynamic(count(ours & attacked));
    sink.add_dynamic(count(ours & by_kind[PANTHAN]));
    sink.add_dynamic(count(victims & !officers & attacked & !defended));
    sink.add_dynamic(count(victims & officers & attacked & !defended));
    sink.add_dynamic(count(victims & officers & by_kind[PANTHAN]));
    sink.add_dynamic(count(victims & major_pieces & (by_kind[WARRIOR] | by_kind[PADWAR])));
    sink.add_dynamic(count(victims & attacked_twice & !defended_twice));
    sink.add_dynamic(count(victims & board.of_kind(CHIEF) & attacked));
    sink.add_dynamic(count(by_kind[CHIEF] & safe) / 2);
    sink.add_dynamic(count((by_kind[THOAT] | by_kind[DWAR] | by_kind[FLIER]) & safe) / 2);
    sink.add_dynamic(count(find_flight_squares(board, attack_map, them)).min(24));
    sink.add_dynamic(count(attacked & WITHIN_TWO[princess]));
    sink.add_dynamic(count(ours & officers & WITHIN_THREE[princess]));
    sink.add_dynamic(count(ours & officers & WITHIN_FIVE[princess]));
    sink.add_dynamic(count(board.pieces(us, CHIEF) & WITHIN_FIVE[princess]));
    sink.add_dynamic(count(ours & WITHIN_THREE[chief]));
    sink.add_dynamic(
        count(find_attacking_squares(board, attack_map, us, [CHIEF], princess) & safe).min(8),
    );
    sink.add_dynamic(
        count(find_attacking_squares(board, attack_map, us, lesser_kinds, princess) & safe).min(8),
    );
    sink.add_dynamic(
        count(
            find_attacking_squares(board, attack_map, us, lesser_kinds, chief)
                & !ours
                & !defended_twice,
        )
        .min(8),
    );
}
