//! Static exchange evaluation (SEE): what a move wins once both sides have captured on its square.

use odwar_rules::board::{Bitboard, PackedMove};

use crate::games::{Playable, Weights};

/// Whether `mv` gains at least `threshold`, if each side recaptures with its least valuable piece
/// while that gains material.
#[inline(always)]
pub fn passes_see<B: Playable>(
    board: &B,
    weights: &Weights,
    mv: PackedMove,
    threshold: i32,
) -> bool {
    let value = |square| board.kind_at(square).map_or(0, |kind| weights.exchange[kind % 8]);
    if board.kind_at(mv.to()).is_some_and(|victim| board.capture_may_end_game(victim)) {
        return true;
    }
    // `surplus` is how far the side that has just captured is above what it needs.
    let mut surplus = value(mv.to()) - threshold;
    if surplus < 0 {
        return false;
    }
    let (us, mut target_value) = (board.side_to_move(), value(mv.from()));
    let mut occupied = board.occupied() ^ B::Set::only(mv.from());
    let mut last = us;
    while surplus < target_value {
        let cheapest =
            board.find_least_valuable_attacker(!last, mv.to(), occupied, &weights.capture_order);
        let Some((kind, from)) = cheapest else { break };
        surplus = target_value - surplus - 1;
        target_value = weights.exchange[kind % 8];
        occupied ^= B::Set::only(from);
        last = !last;
    }
    last == us
}
