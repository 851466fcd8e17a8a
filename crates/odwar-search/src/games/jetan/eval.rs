//! Jetan's hand-written evaluation.

use odwar_rules::Side;
use odwar_rules::board::jetan::geometry::{WITHIN_FIVE, WITHIN_SEVEN, WITHIN_THREE, WITHIN_TWO};
use odwar_rules::board::jetan::{CHIEF, PADWAR, PANTHAN, PRINCESS, WARRIOR};
use odwar_rules::board::{Bitboard, Board, JetanBoard};
use odwar_rules::options::{Baring, ChiefLoss, PrincessRule};

use crate::games::{AttackMap, Balance, Weights, get_relative_score};

/// For each square that a piece can go to, by kind.
pub(super) const MOBILITY: [i32; 8] = [0, 3, 3, 3, 3, 2, 1, 0];
const TEMPO: i32 = 20;
/// For an unused escape.
const ESCAPE: i32 = 130;
/// For each Panthan that has reached the third rank, and again the fourth.
const PANTHAN_ADVANCE: i32 = 5;
/// The penalty for each Panthan on the last two ranks, where it is nearly useless.
const PANTHAN_STRANDED: i32 = 25;
/// The 64ths of a promotion's gain that a Panthan earns on reaching the sixth rank, and each after.
const PROMOTION_PROGRESS: [i32; 4] = [3, 5, 8, 12];
/// Where baring wins: the penalty for having this many pieces besides the Chief and the Princess.
const NEARLY_BARE: [i32; 8] = [500, 300, 180, 100, 55, 25, 10, 0];
/// For each piece that a Panthan guards.
const GUARDED: i32 = 5;
/// For each enemy officer that a Panthan attacks.
const THREAT_BY_PANTHAN: i32 = 45;
/// For each greater officer that a Warrior or a Padwar attacks.
const THREAT_BY_LESSER: i32 = 25;
/// For each attacked enemy piece that nothing guards.
const HANGING: i32 = 25;
/// For each officer within seven steps of the enemy Princess, and again within five and three.
const PROXIMITY: i32 = 7;
/// The penalty for a Princess with this many flight squares.
const FEW_FLIGHT_SQUARES: [i32; 16] =
    [260, 190, 145, 112, 88, 70, 55, 43, 33, 25, 18, 12, 8, 5, 2, 0];

#[inline(always)]
pub(super) fn compute_balance(board: &JetanBoard, weights: &Weights) -> Balance {
    let us = board.side_to_move();
    Balance {
        material: sum_material(board, us, weights) - sum_material(board, !us, weights),
        pawn_structure: 0,
    }
}

#[inline(always)]
pub(super) fn evaluate(
    board: &JetanBoard,
    attack_map: &AttackMap<u128>,
    weights: &Weights,
    balance: Balance,
) -> i32 {
    let south = score_activity(board, attack_map, weights, Side::South);
    let north = score_activity(board, attack_map, weights, Side::North);
    // Scaling the lead up as pieces are captured makes the leader trade.
    let captured_count = 40 - board.occupied().count() as i32;
    let lead = balance.material + balance.material * captured_count / 96;
    let score = get_relative_score(board, south, north) + lead + TEMPO;
    if board.countdown_runs() { score / 8 } else { score }
}

#[inline(always)]
fn sum_material(board: &JetanBoard, side: Side, weights: &Weights) -> i32 {
    (0..PRINCESS).map(|kind| weights.material[kind] * board.pieces(side, kind).count() as i32).sum()
}

#[inline(always)]
fn score_activity(
    board: &JetanBoard,
    attack_map: &AttackMap<u128>,
    weights: &Weights,
    us: Side,
) -> i32 {
    let baring_penalty = match board.options().baring {
        Baring::Off => 0,
        _ => NEARLY_BARE[board.troops(us).count().min(7) as usize],
    };
    attack_map.mobility[us.index()] - baring_penalty
        + score_panthans(board, attack_map, weights, us)
        + score_threats(board, attack_map, us)
        + score_princess_attack(board, attack_map, us)
        + ESCAPE * i32::from(board.has_escape(us))
}

/// The squares from this rank on, counted from 0 at that side's end.
#[inline(always)]
pub(super) fn get_ranks_from(side: Side, rank: usize) -> u128 {
    if side == Side::South { u128::ALL << (10 * rank) } else { u128::ALL >> (10 * rank) }
}

#[inline(always)]
fn score_panthans(
    board: &JetanBoard,
    attack_map: &AttackMap<u128>,
    weights: &Weights,
    us: Side,
) -> i32 {
    let panthans = board.pieces(us, PANTHAN);
    let beyond = |rank| (panthans & get_ranks_from(us, rank)).count() as i32;
    let guarded = board.army(us) & attack_map.by_kind[us.index()][PANTHAN];
    let advance_score = match board.promotes_to() {
        Some(kind) => {
            let progress: i32 =
                (5..9).map(|rank| PROMOTION_PROGRESS[rank - 5] * beyond(rank)).sum();
            progress * (weights.material[kind % 8] - weights.material[PANTHAN]) / 64
        }
        None => -PANTHAN_STRANDED * beyond(8),
    };
    PANTHAN_ADVANCE * (beyond(2) + beyond(3)) + advance_score + GUARDED * guarded.count() as i32
}

#[inline(always)]
fn score_threats(board: &JetanBoard, attack_map: &AttackMap<u128>, us: Side) -> i32 {
    let ours = &attack_map.by_kind[us.index()];
    let mut targets = board.army(!us) & !board.of_kind(PRINCESS);
    if board.options().chief_loss == ChiefLoss::Draw {
        targets &= !board.of_kind(CHIEF);
    }
    let officers = targets & !board.of_kind(PANTHAN);
    let major_pieces = officers & !(board.of_kind(WARRIOR) | board.of_kind(PADWAR));
    let hanging = targets & attack_map.once[us.index()] & !attack_map.once[(!us).index()];
    THREAT_BY_PANTHAN * (officers & ours[PANTHAN]).count() as i32
        + THREAT_BY_LESSER * (major_pieces & (ours[WARRIOR] | ours[PADWAR])).count() as i32
        + HANGING * hanging.count() as i32
}

/// The king-safety term against the enemy Princess.
#[inline(always)]
fn score_princess_attack(board: &JetanBoard, attack_map: &AttackMap<u128>, us: Side) -> i32 {
    let them = !us;
    let princess = board.pieces(them, PRINCESS).first() % 128;
    let officers = board.army(us) & !(board.of_kind(PANTHAN) | board.of_kind(PRINCESS));
    let within = |range: &[u128; 128]| (officers & range[princess]).count() as i32;
    let proximity = within(&WITHIN_THREE) + within(&WITHIN_FIVE) + within(&WITHIN_SEVEN);

    let attacked = attack_map.once[us.index()];
    let flight_count = find_flight_squares(board, attack_map, them).count() as usize;
    let pressure = (attacked & WITHIN_TWO[princess]).count() as i32;
    let attacker_count = (board.army(us) & WITHIN_THREE[princess]).count() as i32;
    let danger = FEW_FLIGHT_SQUARES[flight_count.min(15)] * (4 + pressure.min(12)) / 12
        + 3 * pressure
        + 6 * attacker_count;
    PROXIMITY * proximity + if board.has_escape(them) { danger / 3 } else { danger }
}

/// The empty, unattacked squares that the Princess of `side` can move to without escaping.
#[inline(always)]
pub(super) fn find_flight_squares(
    board: &JetanBoard,
    attack_map: &AttackMap<u128>,
    side: Side,
) -> u128 {
    let threats = attack_map.once[(!side).index()];
    let walks = if board.options().princess == PrincessRule::Frightened {
        board.frightened_reach(side, threats)
    } else {
        board.walk(side, PRINCESS).open_reach(board.pieces(side, PRINCESS).first())
    };
    walks & !board.occupied() & !threats
}
