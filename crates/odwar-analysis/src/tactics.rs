//! Tactics that need no search: wins in one move, static exchanges and attacked pieces.

use std::cmp::Reverse;

use odwar_rules::{Move, Movement, Outcome, Piece, PieceKind, Position, Seat, Square};

use crate::material::get_exchange_value;

/// The value of winning the game, in centipawns. It exceeds the sum of all pieces.
pub(crate) const WIN_VALUE: i32 = 100_000;

/// The squares of a legal move of a two-player game, which is never a roll or a pass.
pub(crate) trait MoveSquares {
    fn destination(self) -> Square;
    /// For a drop, this is the destination.
    fn origin(self) -> Square;
}

impl MoveSquares for Move {
    fn destination(self) -> Square {
        self.to().expect("the move is not a roll or a pass")
    }

    fn origin(self) -> Square {
        self.from().unwrap_or_else(|| self.destination())
    }
}

pub(crate) fn get_kind_at(position: &Position, square: Square) -> Option<PieceKind> {
    position.piece_at(square).map(|piece| piece.kind)
}

pub(crate) fn get_victim(position: &Position, mv: Move) -> Option<PieceKind> {
    get_kind_at(position, mv.to()?)
}

/// The exchange value of the piece on `square`, or 0 if it is empty.
pub(crate) fn get_value_at(position: &Position, square: Square) -> i32 {
    let get_value = |kind| get_exchange_value(position.rules(), kind).unwrap_or(WIN_VALUE / 2);
    get_kind_at(position, square).map_or(0, get_value)
}

pub(crate) fn apply_move(position: &Position, mv: Move) -> Position {
    position.after(mv).expect("the move is legal")
}

/// Returns `None` in check, and once the game is over.
pub(crate) fn apply_null_move(position: &Position) -> Option<Position> {
    let mut next = position.after_recorded(Move::Pass).ok()?;
    next.play_on();
    Some(next)
}

/// The moves that end the game at once.
pub(crate) fn list_ending_moves(position: &Position) -> Vec<(Move, Outcome)> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    let branches = position.perft_branches().into_iter();
    branches.filter_map(|(mv, next)| Some((mv, next.outcome()?))).collect()
}

/// The lowest of the moves that win at once.
pub(crate) fn find_winning_move(position: &Position) -> Option<Move> {
    let moves = list_ending_moves(position).into_iter();
    let wins = moves.filter(|(_, outcome)| outcome.winner == Some(position.side_to_move()));
    wins.map(|(mv, _)| mv).min()
}

pub(crate) fn has_winning_move(position: &Position) -> bool {
    find_winning_move(position).is_some()
}

pub(crate) fn is_winning_move(position: &Position, mv: Move) -> bool {
    let outcome = position.after(mv).ok().and_then(|next| next.outcome());
    outcome.is_some_and(|outcome| outcome.winner == Some(position.side_to_move()))
}

/// Whether every reply to `mv` loses at once. The search prunes, so it can miss such a move.
pub(crate) fn is_win_in_two(position: &Position, mv: Move) -> bool {
    let Ok(next) = position.after(mv) else { return false };
    let is_losing = |reply| {
        next.after(reply).is_ok_and(|after_reply| match after_reply.outcome() {
            Some(outcome) => outcome.winner == Some(position.side_to_move()),
            None => has_winning_move(&after_reply),
        })
    };
    next.outcome().is_none() && next.legal_moves().into_iter().all(is_losing)
}

/// Static exchange evaluation: the gain of `mv` if both sides then capture on its destination with
/// their least valuable piece, while that is profitable.
pub(crate) fn evaluate_exchange(position: &Position, mv: Move) -> i32 {
    let next = apply_move(position, mv);
    if let Some(winner) = next.outcome().and_then(|outcome| outcome.winner) {
        return if winner == position.side_to_move() { WIN_VALUE } else { -WIN_VALUE };
    }
    let recaptures = next.legal_moves().into_iter().filter(|reply| reply.to() == mv.to());
    let cheapest = recaptures.min_by_key(|reply| get_value_at(&next, reply.origin()));
    let loss = cheapest.map_or(0, |reply| evaluate_exchange(&next, reply).max(0));
    get_value_at(position, mv.destination()) - loss
}

/// A capture with a positive exchange value.
#[derive(Clone, Copy)]
pub(crate) struct Threat {
    pub mv: Move,
    /// The square of the victim.
    pub target: Square,
    pub victim: PieceKind,
    pub gain: i32,
}

/// The side to move's best capture of each piece that it can win, in descending order of gain.
pub(crate) fn list_threats(position: &Position) -> Vec<Threat> {
    let to_threat = |mv: Move| {
        let (victim, gain) = (get_victim(position, mv)?, evaluate_exchange(position, mv));
        let threat = Threat { mv, target: mv.destination(), victim, gain };
        (gain > 0 && !has_winning_move(&apply_move(position, mv))).then_some(threat)
    };
    let mut candidates: Vec<_> = position.legal_moves().into_iter().filter_map(to_threat).collect();
    candidates.sort_by_key(|threat| Reverse(threat.gain));
    let mut threats: Vec<Threat> = Vec::new();
    for candidate in candidates {
        if threats.iter().all(|threat| threat.target != candidate.target) {
            threats.push(candidate);
        }
    }
    threats
}

/// The square of the king of `seat` in a four-player game, if another seat could capture it.
pub fn find_attacked_king(position: &Position, seat: Seat) -> Option<Square> {
    let (setup, king) = (position.to_setup(), Piece::new(seat, position.variant().royal_kind()));
    let square = setup.pieces().find(|placed| placed.piece == king)?.square;
    setup.pieces().any(|placed| setup.reach(placed.square).contains(&square)).then_some(square)
}

/// The squares of the pawns that reached the far rank without promoting, and so cannot move. It is
/// empty for a four-player game.
pub fn find_stranded_pawns(position: &Position) -> Vec<Square> {
    let variant = position.variant();
    let pawn = position.rules().piece(variant.pawn_kind());
    let can_be_stranded =
        variant.is_two_player() && pawn.is_some_and(|pawn| pawn.movement == Movement::Pawn);
    let pawns = position.pieces().filter(|placed| placed.piece.kind == variant.pawn_kind());
    // A valid position has no such pawn on its own first rank.
    let is_on_edge = |square: &Square| [0, variant.board_size() - 1].contains(&square.rank());
    pawns
        .map(|placed| placed.square)
        .filter(|square| can_be_stranded && is_on_edge(square))
        .collect()
}
