//! The engine's principal variation, replayed so that a claim about its first move can be checked.

use odwar_rules::{Move, PieceKind, Position, Side, Square};
use odwar_search::Line;

use crate::material::{compute_exchange_balance, get_exchange_value};
use crate::tactics::{MoveSquares, get_victim, list_threats};

/// Events after this many plies are not attributed to the first move, unless they continue a
/// sequence of captures.
const HORIZON_PLIES: usize = 6;

/// The first plies of a principal variation.
pub(super) struct Continuation {
    /// Each move with the position before it.
    plies: Vec<(Position, Move)>,
    end: Position,
    /// The side that plays the first move.
    side: Side,
    /// Whether the line has no moves after `end`, which may then be in the middle of an exchange.
    is_exhausted: bool,
}

impl Continuation {
    pub fn new(start: &Position, line: &Line) -> Continuation {
        let (mut plies, mut end) = (Vec::new(), start.clone());
        for &mv in &line.moves {
            if plies.len() >= HORIZON_PLIES && get_victim(&end, mv).is_none() {
                break;
            }
            let Ok(next) = end.after(mv) else { break };
            plies.push((std::mem::replace(&mut end, next), mv));
        }
        let is_exhausted = plies.len() == line.moves.len();
        Continuation { plies, end, side: start.side_to_move(), is_exhausted }
    }

    /// The opponent's first move, and the position after it.
    pub fn get_reply(&self) -> Option<(Move, &Position)> {
        let &(_, reply) = self.plies.get(1)?;
        Some((reply, self.plies.get(2).map_or(&self.end, |(position, _)| position)))
    }

    /// Whether the reply captures the piece that stands on `square` after the first move.
    pub fn is_captured_by_reply(&self, square: Square) -> bool {
        self.get_reply().is_some_and(|(reply, _)| reply.destination() == square)
    }

    /// Whether the piece that stands on `square` after the first move is captured, there or on a
    /// square that it moves to.
    pub fn is_captured(&self, mut square: Square) -> bool {
        for &(_, mv) in &self.plies[1..] {
            if mv.destination() == square {
                return true;
            }
            if mv.origin() == square {
                square = mv.destination();
            }
        }
        false
    }

    /// The piece kinds that the first side captures.
    pub fn list_captures(&self) -> impl Iterator<Item = PieceKind> {
        self.plies.iter().step_by(2).filter_map(|(position, mv)| get_victim(position, *mv))
    }

    /// The change in the first side's material balance, in centipawns.
    pub fn compute_material_gain(&self) -> i32 {
        let Continuation { plies, end, side, .. } = self;
        let sign = if end.side_to_move() == *side { 1 } else { -1 };
        let pending_captures = if self.is_exhausted { list_threats(end) } else { Vec::new() };
        let pending_gain = (pending_captures.iter())
            .find(|capture| get_exchange_value(end.rules(), capture.victim).is_some())
            .map_or(0, |capture| sign * capture.gain);
        compute_exchange_balance(end, *side) - compute_exchange_balance(&plies[0].0, *side)
            + pending_gain
    }
}
