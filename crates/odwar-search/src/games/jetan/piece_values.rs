//! Jetan's piece values, derived from each piece's mobility under the rules.

use odwar_rules::Side;
use odwar_rules::board::jetan::{CHIEF, PANTHAN, PRINCESS};
use odwar_rules::board::{Bitboard, JetanBoard, splitmix64};
use odwar_rules::options::ChiefLoss;

use crate::games::{ROYAL_VALUE, Weights};

/// The value of each square that a piece reaches on average in the middlegame.
const PER_SQUARE: i32 = 34;
/// Lower than `PER_SQUARE`, because a Panthan is slow and cannot move straight back.
const PER_PANTHAN_SQUARE: i32 = 23;

/// A Panthan's value increases by the promotion's gain divided by this.
const PROMOTION_SHARE: i32 = 12;

pub(super) fn compute_weights(board: &JetanBoard) -> Weights {
    let mut material: [i32; 8] = std::array::from_fn(|kind| {
        let per_square = if kind == PANTHAN { PER_PANTHAN_SQUARE } else { PER_SQUARE };
        per_square * sum_reach(board, kind) / 100
    });
    material[PRINCESS] = 0;
    if let Some(kind) = board.promotes_to() {
        material[PANTHAN] += (material[kind] - material[PANTHAN]).max(0) / PROMOTION_SHARE;
    }

    let mut exchange = material;
    exchange[PRINCESS] = ROYAL_VALUE;
    exchange[CHIEF] = match board.options().chief_loss {
        // An opponent who plays for a win will not capture him, so he may capture defended pieces.
        // The search finds the exceptions.
        ChiefLoss::Draw => 0,
        ChiefLoss::Retire => material[CHIEF],
        ChiefLoss::Lose => ROYAL_VALUE,
    };
    Weights::new(material, exchange)
}

/// The total reach from all 100 squares, with a fixed pseudo-random quarter of the board occupied.
fn sum_reach(board: &JetanBoard, kind: usize) -> i32 {
    let bits = |seed: u64| u128::from(splitmix64(seed)) << 64 | u128::from(splitmix64(!seed));
    let walk = board.walk(Side::South, kind);
    let reach = |from: usize| walk.reach(from, bits(from as u64) & bits(from as u64 + 100));
    (0..100).map(|from| reach(from).count() as i32).sum()
}

#[cfg(test)]
mod tests {
    use odwar_rules::board::jetan::{DWAR, FLIER, THOAT, WARRIOR};
    use odwar_rules::{Position, match_board};

    use super::*;
    use crate::games::Playable;

    fn get_weights(rules: &str) -> Weights {
        let position = Position::start(rules.parse().unwrap());
        match_board!(position.board(), board => board.compute_weights(), _ => unreachable!())
    }

    #[test]
    fn capture_order_follows_the_rules() {
        let index = |rules: &str, kind: usize| {
            get_weights(rules).capture_order.iter().position(|&other| usize::from(other) == kind)
        };
        assert!(index("jetan", WARRIOR) < index("jetan", THOAT));
        assert!(index("jetan-free-wild", WARRIOR) > index("jetan-free-wild", THOAT));
    }

    #[test]
    fn values_follow_the_rules() {
        let value = |rules: &str, kind: usize| get_weights(rules).material[kind];
        assert!((95..=105).contains(&value("jetan", PANTHAN)));
        assert!(value("jetan-free-wild", WARRIOR) > 2 * value("jetan-chained", WARRIOR));
        assert!(value("jetan,dwar-steps=free", DWAR) > value("jetan", DWAR));
        assert_eq!(value("jetan,dwar-steps=free", FLIER), value("jetan", FLIER));
        assert!(value("jetan,panthan-promotion=flier", PANTHAN) > value("jetan", PANTHAN));
        assert!(value("jetan", FLIER) > value("jetan,flier=odwar", FLIER));
        assert!(value("jetan", THOAT) > value("jetan,thoat=chained", THOAT));
        assert!(value("jetan", CHIEF) > 3 * value("jetan,chief=straight", CHIEF));
    }
}
