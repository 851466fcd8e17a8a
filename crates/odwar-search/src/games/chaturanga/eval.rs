//! The hand-written evaluation on the 8×8 board.

use odwar_rules::Side;
use odwar_rules::board::chaturanga::attacks;
use odwar_rules::board::chaturanga::{ASHVA, GAJA, MANTRI, PADATI, RAJA, RATHA};
use odwar_rules::board::{Bitboard, Board, ChaturangaBoard, SpecialRules};
use odwar_rules::options::BareKing;

use super::pawn_structure::{PawnStructure, to_relative};
use crate::games::{AttackMap, Balance, Weights, get_relative_score};

/// For each square that a piece can go to, by kind.
pub(super) const MOBILITY: [i32; 6] = [0, 3, 6, 7, 4, 0];
const TEMPO: i32 = 12;
/// For each ring by which a Mantri or an Ashva is nearer the centre.
const CENTRAL: i32 = 9;
/// For each rank that a piece other than the Raja has come forward, up to the sixth.
const FORWARD: i32 = 4;
/// For each ring by which the Raja is nearer the centre, once the Rathas and Ashvas are gone.
const RAJA_CENTRAL: i32 = 20;
const CENTRAL_PADATI: i32 = 12;
const CONNECTED_PADATI: i32 = 7;
const ISOLATED_PADATI: i32 = 10;
const DOUBLED_PADATI: i32 = 12;
/// A passed Padati's bonus in 64ths of the promotion's gain, by distance to the promotion rank.
const PASSED: [i32; 8] = [0, 40, 28, 18, 11, 6, 4, 0];
/// The penalty for a Padati that reached the promotion rank without promoting.
const STRANDED_PADATI: i32 = 70;
const OPEN_FILE: i32 = 14;
const THREAT_BY_PADATI: i32 = 35;
const THREAT_BY_LESSER: i32 = 35;
const HANGING: i32 = 18;
/// The phase with every Ratha (2) and Ashva (1) on the board.
const FULL_PHASE: i32 = 12;

/// The centre of the board, and each ring around it but the edge.
const RINGS: [u64; 3] = [0x0000_0018_1800_0000, 0x0000_3c3c_3c3c_0000, 0x007e_7e7e_7e7e_7e00];

#[inline(always)]
pub(super) fn compute_balance<S: SpecialRules>(
    board: &ChaturangaBoard<S>,
    weights: &Weights,
) -> Balance {
    let us = board.side_to_move();
    Balance {
        material: sum_material(board, us, weights) - sum_material(board, !us, weights),
        pawn_structure: score_pawn_structure(board, us, weights)
            - score_pawn_structure(board, !us, weights),
    }
}

#[inline(always)]
fn sum_material<S: SpecialRules>(board: &ChaturangaBoard<S>, side: Side, weights: &Weights) -> i32 {
    (PADATI..RAJA).map(|kind| weights.material[kind] * count(board.pieces(side, kind))).sum()
}

#[inline(always)]
fn score_pawn_structure<S: SpecialRules>(
    board: &ChaturangaBoard<S>,
    side: Side,
    weights: &Weights,
) -> i32 {
    let PawnStructure { padatis, passed, isolated, doubled, connected, .. } =
        PawnStructure::from_board(board, side);
    let mut score = CENTRAL_PADATI * count(padatis & (RINGS[0] | RINGS[0] << 8))
        + CONNECTED_PADATI * count(connected)
        - ISOLATED_PADATI * count(isolated)
        - DOUBLED_PADATI * count(doubled)
        - STRANDED_PADATI * count(padatis >> (8 * S::PROMOTION_RANK));
    for square in passed.squares() {
        if let Some(kind) = board.promotion_on(side, square % 8) {
            let gain = weights.material[kind] - weights.material[PADATI];
            let distance = S::PROMOTION_RANK.saturating_sub(square / 8);
            score += gain * PASSED[distance % 8] / 64;
        }
    }
    score
}

#[inline(always)]
pub(super) fn evaluate<S: SpecialRules>(
    board: &ChaturangaBoard<S>,
    attack_map: &AttackMap<u64>,
    Balance { material: lead, pawn_structure }: Balance,
) -> i32 {
    let phase = (2 * board.of_kind(RATHA).count() + board.of_kind(ASHVA).count()) as i32;
    let view = |us| SideView { board, attack_map, us, phase: phase.min(FULL_PHASE) };
    let (south, north) = (view(Side::South), view(Side::North));
    let score = lead
        + pawn_structure
        + get_relative_score(board, south.score_activity(), north.score_activity())
        + TEMPO;

    let leader = view(if score > 0 { board.side_to_move() } else { !board.side_to_move() });
    let mop_up = if lead.abs() > 150 { leader.score_mop_up() * lead.signum() } else { 0 };
    // Scaling the lead up as pieces are captured makes the leader trade.
    let captured_count = 32 - board.occupied().count() as i32;
    (score + mop_up + lead * captured_count / 80) * leader.get_scale_factor() / 16
}

/// The evaluation terms of one side.
struct SideView<'a, S> {
    board: &'a ChaturangaBoard<S>,
    attack_map: &'a AttackMap<u64>,
    us: Side,
    phase: i32,
}

#[inline(always)]
pub(super) fn count(squares: u64) -> i32 {
    squares.count() as i32
}

#[inline(always)]
fn count_rings(squares: u64) -> i32 {
    count(squares & RINGS[0]) + count(squares & RINGS[1]) + count(squares & RINGS[2])
}

impl<S: SpecialRules> SideView<'_, S> {
    #[inline(always)]
    fn ours(&self, kind: usize) -> u64 {
        self.board.pieces(self.us, kind)
    }

    #[inline(always)]
    fn score_activity(&self) -> i32 {
        self.attack_map.mobility[self.us.index()]
            + self.score_placement()
            + self.score_open_files()
            + self.score_threats()
            + self.score_king_attack()
    }

    #[inline(always)]
    fn score_placement(&self) -> i32 {
        let army = to_relative(self.us, self.board.army(self.us) ^ self.ours(RAJA));
        let ranks: i32 = (2..6).map(|rank| count(army >> (8 * rank))).sum();
        let score = CENTRAL * count_rings(self.ours(MANTRI) | self.ours(ASHVA)) + FORWARD * ranks;
        let raja = count_rings(self.ours(RAJA));
        score + raja * (RAJA_CENTRAL * (FULL_PHASE - self.phase) - 4 * self.phase) / FULL_PHASE
    }

    #[inline(always)]
    fn score_open_files(&self) -> i32 {
        let files = PawnStructure::from_board(self.board, self.us).files;
        OPEN_FILE * count(self.ours(RATHA) & !files)
    }

    #[inline(always)]
    fn score_threats(&self) -> i32 {
        let (board, attack_map) = (self.board, self.attack_map);
        let ours = &attack_map.by_kind[self.us.index()];
        let targets = board.army(!self.us) & !board.of_kind(RAJA);
        let (rathas, ashvas) = (targets & board.of_kind(RATHA), targets & board.of_kind(ASHVA));
        let by_lesser = (rathas | ashvas) & (ours[MANTRI] | ours[GAJA]) | rathas & ours[ASHVA];
        let hanging =
            targets & attack_map.once[self.us.index()] & !attack_map.once[(!self.us).index()];
        THREAT_BY_PADATI * count(targets & !board.of_kind(PADATI) & ours[PADATI])
            + THREAT_BY_LESSER * count(by_lesser)
            + HANGING * count(hanging)
    }

    #[inline(always)]
    fn score_king_attack(&self) -> i32 {
        let (us, them) = (self.us.index(), (!self.us).index());
        let zone = self.attack_map.by_kind[them][RAJA];
        let attacked = zone & self.attack_map.once[us];
        let weight = count(attacked)
            + count(zone & self.attack_map.twice[us])
            + count(attacked & !self.attack_map.twice[them]);
        weight * weight * self.phase / 8
    }

    /// The mop-up term: in a won ending, the Raja and the short-range pieces approach the enemy
    /// Raja.
    #[inline(always)]
    fn score_mop_up(&self) -> i32 {
        if self.board.army(!self.us).count() > 5 {
            return 0;
        }
        let target = self.board.raja(!self.us);
        let distance = |from: usize| {
            ((from % 8).abs_diff(target % 8) + (from / 8).abs_diff(target / 8)) as i32
        };
        let short_range = self.ours(MANTRI) | self.ours(ASHVA);
        let covered_count =
            8 - count(attacks::raja(target) & !self.attack_map.once[self.us.index()]);
        5 * (14 - distance(self.board.raja(self.us)))
            + 2 * short_range.squares().map(|from| 14 - distance(from)).sum::<i32>()
            + 6 * covered_count
    }

    /// The factor that scales our lead in a drawish ending, in 16ths.
    #[inline(always)]
    fn get_scale_factor(&self) -> i32 {
        let other_count = count(self.board.army(self.us)) - 1;
        let can_mate = self.ours(RATHA).any() || other_count >= 3;
        match self.board.options().bare_king {
            BareKing::Off if !can_mate => 1 + other_count,
            _ if other_count == 1 && !can_mate => 8,
            _ => 16,
        }
    }
}
