//! The network's count inputs on the 8×8 board. Changing them requires retraining.

use odwar_rules::Side;
use odwar_rules::board::chaturanga::attacks::{self, east, west};
use odwar_rules::board::chaturanga::{ASHVA, GAJA, MANTRI, PADATI, RAJA, RATHA};
use odwar_rules::board::{Board, ChaturangaBoard, SpecialRules};

use super::eval::count;
use super::pawn_structure::{PawnStructure, to_relative};
use crate::games::{AttackMap, CountSink, HASH_FACTOR};

/// The board is not chequered, but a Mantri keeps to every other square as if it were.
const EVEN_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;
/// The files a, c, e and g.
const EVEN_FILES: u64 = 0x5555_5555_5555_5555;

/// How many more of a side's Mantris stand on even squares than on odd ones.
#[inline(always)]
fn get_mantri_bias<S: SpecialRules>(board: &ChaturangaBoard<S>, side: Side) -> i32 {
    count(board.pieces(side, MANTRI) & EVEN_SQUARES)
        - count(board.pieces(side, MANTRI) & !EVEN_SQUARES)
}

/// The same with each Padati counted as the Mantri that it would become on its file.
#[inline(always)]
fn get_future_mantri_bias<S: SpecialRules>(board: &ChaturangaBoard<S>, side: Side) -> i32 {
    let promotes_on_odd_rank = (side == Side::South) == (S::PROMOTION_RANK % 2 == 1);
    let to_even = if promotes_on_odd_rank { !EVEN_FILES } else { EVEN_FILES };
    let padatis = board.pieces(side, PADATI);
    get_mantri_bias(board, side) + 2 * count(padatis & to_even) - count(padatis)
}

/// Mantris cannot attack pieces that are bound to the other colour.
#[inline(always)]
fn add_colour_counts<S: SpecialRules>(
    board: &ChaturangaBoard<S>,
    us: Side,
    sink: &mut impl CountSink,
) {
    let (ours, theirs) = (board.pieces(us, MANTRI), board.pieces(!us, MANTRI));
    let colours = |mantris: u64| {
        let if_any = |colour: u64| if mantris & colour == 0 { 0 } else { colour };
        if_any(EVEN_SQUARES) | if_any(!EVEN_SQUARES)
    };
    let bound_to_colour = theirs | board.pieces(!us, GAJA) | board.pieces(!us, PADATI);
    let bias = get_future_mantri_bias(board, us);
    sink.add_structural(count(ours & colours(theirs)));
    sink.add_structural(count(bound_to_colour & colours(ours)));
    sink.add_structural(bias.abs());
    sink.add_structural(bias * get_future_mantri_bias(board, !us).signum());
}

#[inline(always)]
pub(super) fn add_endgame_counts<S: SpecialRules>(
    board: &ChaturangaBoard<S>,
    sink: &mut impl CountSink,
) {
    let us = board.side_to_move();
    add_colour_counts(board, us, sink);
    add_colour_counts(board, !us, sink);
    let (one, other) = (board.raja(us), board.raja(!us));
    let distance = (one % 8).abs_diff(other % 8).max((one / 8).abs_diff(other / 8));
    sink.add_dynamic(distance as i32);
}

/// Hashes a side's Padati squares and its officer counts, by square colour where that matters.
#[inline(always)]
pub(super) fn hash_structure<S: SpecialRules>(board: &ChaturangaBoard<S>, side: Side) -> u64 {
    let of = |kind, squares: u64| u64::from((board.pieces(side, kind) & squares).count_ones());
    let mantris = of(MANTRI, EVEN_SQUARES) << 5 | of(MANTRI, !EVEN_SQUARES);
    let gajas = of(GAJA, EVEN_SQUARES) << 5 | of(GAJA, !EVEN_SQUARES);
    let officers = mantris << 20 | gajas << 10 | of(ASHVA, u64::MAX) << 5 | of(RATHA, u64::MAX);
    board.pieces(side, PADATI).wrapping_mul(HASH_FACTOR) ^ officers
}

#[inline(always)]
pub(super) fn add_side_counts<S: SpecialRules>(
    board: &ChaturangaBoard<S>,
    attack_map: &AttackMap<u64>,
    us: Side,
    sink: &mut impl CountSink,
) {
    let them = !us;
    let by_kind = &attack_map.by_kind[us.index()];
    let (attacked, attacked_twice) = (attack_map.once[us.index()], attack_map.twice[us.index()]);
    let (defended, defended_twice) =
        (attack_map.once[them.index()], attack_map.twice[them.index()]);
    let safe = !board.army(us) & !defended;

    let victims = board.army(them) & !board.of_kind(RAJA);
    let (rathas, ashvas) = (victims & board.of_kind(RATHA), victims & board.of_kind(ASHVA));
    let (raja, zone) = (board.raja(them), attack_map.by_kind[them.index()][RAJA]);
    let row = west(by_kind[RAJA]) | by_kind[RAJA] | east(by_kind[RAJA]);
    let near_our_raja = row | row << 8 | row >> 8;

    let PawnStructure { padatis, files, passed, isolated, doubled, connected } =
        PawnStructure::from_board(board, us);
    sink.add_structural(count(padatis));
    sink.add_structural(count(board.pieces(us, MANTRI)));
    sink.add_structural(count(board.pieces(us, GAJA)));
    sink.add_structural(count(board.pieces(us, ASHVA)));
    sink.add_structural(count(board.pieces(us, RATHA)));
    sink.add_dynamic(attack_map.mobility[us.index()] / 8);
    sink.add_dynamic(count(by_kind[ASHVA] & safe));
    sink.add_dynamic(count(by_kind[RATHA] & safe));
    sink.add_dynamic(count(to_relative(us, attacked) >> 32));
    sink.add_dynamic(count(board.army(us) & attacked));
    sink.add_dynamic(count(victims & board.of_kind(PADATI) & attacked & !defended));
    sink.add_dynamic(count(victims & !board.of_kind(PADATI) & attacked & !defended));
    sink.add_dynamic(count(victims & !board.of_kind(PADATI) & by_kind[PADATI]));
    sink.add_dynamic(count(
        (rathas | ashvas) & (by_kind[MANTRI] | by_kind[GAJA]) | rathas & by_kind[ASHVA],
    ));
    sink.add_dynamic(count(victims & attacked_twice & !defended_twice));
    sink.add_dynamic(count(zone & attacked));
    sink.add_dynamic(count(zone & attacked_twice));
    sink.add_dynamic(count(by_kind[RATHA] & attacks::ratha(raja, board.occupied()) & safe));
    sink.add_dynamic(count(by_kind[ASHVA] & attacks::ashva(raja) & safe));
    sink.add_dynamic(count(zone & !board.army(them) & !attacked));
    sink.add_structural(count(passed));
    sink.add_structural(count(passed >> 32));
    sink.add_structural(count(isolated));
    sink.add_structural(count(doubled));
    sink.add_structural(count(connected));
    sink.add_dynamic(count(padatis << 8 & to_relative(us, board.army(them))));
    sink.add_dynamic(count(to_relative(us, board.pieces(us, RATHA)) & !files));
    sink.add_structural(get_mantri_bias(board, us).abs());
    sink.add_structural(get_mantri_bias(board, us) * get_mantri_bias(board, them).signum());
    sink.add_dynamic(count(near_our_raja & board.army(them)));
    sink.add_dynamic(count(near_our_raja & board.army(us)));
}
