//! Approximate piece values in centipawns, as a player counts them.

use odwar_rules::options::ChiefLoss;
use odwar_rules::{Movement, PieceKind, Position, Role, Rules, Side};

pub const PAWN_VALUE: i32 = 100;
pub(crate) const WEAKEST_OFFICER_VALUE: i32 = 150;
const ROYAL_VALUE: i32 = 10_000;

/// The value that `rules` give to `kind`, or else the engine's rounded value of its movement.
pub(crate) fn get_piece_value(rules: Rules, kind: PieceKind) -> i32 {
    let Some(piece) = rules.piece(kind).filter(|_| kind.role() != Role::Royal) else {
        return ROYAL_VALUE;
    };
    let movement_value = match piece.movement {
        Movement::Pawn | Movement::Panthan { .. } => PAWN_VALUE,
        Movement::Alfil | Movement::Dabbaba => WEAKEST_OFFICER_VALUE,
        Movement::Ferz => 200,
        Movement::Silver | Movement::King | Movement::Thoat { .. } => 300,
        Movement::Knight | Movement::Walk { .. } => 400,
        Movement::Rook => 700,
    };
    piece.value.map_or(movement_value, |value| i32::from(value) * PAWN_VALUE)
}

/// The value of `kind` in an exchange, or `None` if its capture ends the game.
pub fn get_exchange_value(rules: Rules, kind: PieceKind) -> Option<i32> {
    let ends_game = match kind.role() {
        Role::Royal => true,
        Role::Commander => rules.chief_loss() != Some(ChiefLoss::Retire),
        Role::Pawn | Role::Officer => false,
    };
    (!ends_game).then(|| get_piece_value(rules, kind))
}

/// The material of `side` minus its opponent's, without the royal pieces.
pub(crate) fn compute_balance(position: &Position, side: Side) -> i32 {
    let rules = position.rules();
    sum_values(position, side, |kind| {
        (kind.role() != Role::Royal).then(|| get_piece_value(rules, kind))
    })
}

/// The material of `side` minus its opponent's, without any piece whose capture ends the game.
pub fn compute_exchange_balance(position: &Position, side: Side) -> i32 {
    sum_values(position, side, |kind| get_exchange_value(position.rules(), kind))
}

fn sum_values(
    position: &Position,
    side: Side,
    get_value: impl Fn(PieceKind) -> Option<i32>,
) -> i32 {
    let signed_values = position.pieces().filter_map(|placed| {
        let value = get_value(placed.piece.kind)?;
        Some(if placed.piece.side() == side { value } else { -value })
    });
    signed_values.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchange_values_follow_the_rules() {
        for (rules, expected) in [
            ("jetan", &[100, 200, 200, 300, 400, 400][..]),
            ("jetan-modern", &[100, 200, 200, 300, 400, 400, 1000]),
            ("shatranj", &[100, 200, 150, 400, 700]),
            ("chaturanga-biruni", &[100, 200, 300, 400, 700]),
        ] {
            let rules: Rules = rules.parse().unwrap();
            let values = rules.pieces().filter_map(|(kind, _)| get_exchange_value(rules, kind));
            assert_eq!(values.collect::<Vec<_>>(), expected, "{rules}");
        }
    }
}
