//! Explanations of why a move is good or bad, as values that the pages translate.

mod continuation;
mod faults;
mod merits;
#[cfg(test)]
mod tests;

use odwar_rules::{Move, Position};

pub use self::faults::{MoveFault, find_fault, list_avoidable_faults};
pub use self::merits::{Merit, list_merits, list_review_merits, list_turn_merits};
use crate::material::get_exchange_value;
use crate::tactics::{apply_null_move, list_threats};

/// For each piece of either side that can be won, the capture that wins it, as `view_move` presents
/// it. Pieces whose capture ends the game are omitted, because the board always marks those.
pub fn list_hanging_captures<M>(
    position: &Position,
    view_move: impl Fn(&Position, Move) -> M,
) -> Vec<M> {
    let mut captures = Vec::new();
    for position in apply_null_move(position).iter().chain([position]) {
        let mut threats = list_threats(position);
        threats.retain(|threat| get_exchange_value(position.rules(), threat.victim).is_some());
        captures.extend(threats.iter().map(|threat| view_move(position, threat.mv)));
    }
    captures
}
