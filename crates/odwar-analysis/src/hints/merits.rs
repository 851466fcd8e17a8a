//! What a move achieves, derived from the positions before and after it and from the engine's line.

use odwar_rules::{Game, Move, PieceKind, PlacedPiece, Position, Role, Square};
use odwar_search::{Line, Score};
use serde::Serialize;

use super::continuation::Continuation;
use crate::material::{PAWN_VALUE, get_exchange_value};
use crate::review::MoveReview;
use crate::tactics::*;

const MAX_MERITS: usize = 2;
/// A piece counts as won if the line concedes at most this much for it.
const GAIN_TOLERANCE: i32 = PAWN_VALUE;
/// The maximum mobility of a royal piece for [`Merit::Confines`].
const MAX_CONFINED_MOBILITY: usize = 5;
/// The minimum increase in mobility for [`Merit::Activates`].
const MIN_MOBILITY_GAIN: usize = 2;

/// What a move achieves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Merit {
    WinsGame,
    /// `count` is the number of the winner's moves.
    ForcesWin {
        count: u32,
    },
    /// The game is lost against best play.
    HoldsOut,
    Saves {
        piece: PieceKind,
    },
    /// It prevents a win in one move that is not a capture, such as checkmate.
    StopsWin,
    Wins {
        piece: PieceKind,
    },
    /// A capture that the engine's line shows to be neither a gain of the piece nor a trade.
    Captures {
        piece: PieceKind,
    },
    Recaptures {
        piece: PieceKind,
    },
    Trades {
        piece: PieceKind,
        given: PieceKind,
    },
    Promotes {
        piece: PieceKind,
    },
    Checks,
    ThreatensWin,
    Threatens {
        piece: PieceKind,
    },
    Forks {
        piece: PieceKind,
        other: PieceKind,
    },
    /// The best line wins this piece within a few plies.
    Prepares {
        piece: PieceKind,
    },
    /// The best reply captures the piece that has moved.
    Offers {
        piece: PieceKind,
    },
    /// The enemy's royal piece is left with `count` squares.
    Confines {
        piece: PieceKind,
        count: usize,
    },
    /// The royal piece moves away from the nearest enemy.
    Shelters {
        piece: PieceKind,
    },
    Develops {
        piece: PieceKind,
    },
    /// Another piece gains mobility.
    Frees {
        piece: PieceKind,
    },
    /// The piece that moves gains mobility, and now reaches `count` squares.
    Activates {
        piece: PieceKind,
        count: usize,
    },
    /// It moves towards this enemy piece.
    Approaches {
        piece: PieceKind,
    },
    /// The turn scores `count` points.
    Scores {
        count: u16,
    },
    Quiet,
}

/// The merits of the first move of `line`, most important first. An immediate draw has none.
pub fn list_merits(game: &Game, line: &Line) -> Vec<Merit> {
    let (before, mv) = (game.position(), line.moves[0]);
    if is_winning_move(before, mv) {
        return vec![Merit::WinsGame];
    }
    if line.ends_in_draw && line.moves.len() == 1 {
        return Vec::new();
    }
    let forced_win = match line.score {
        Score::Win { plies } => Some(Merit::ForcesWin { count: plies.div_ceil(2) }),
        Score::Loss { .. } => return vec![Merit::HoldsOut],
        Score::Centi(_) => None,
    };
    let (after, continuation) = (&apply_move(before, mv), &Continuation::new(before, line));
    let context =
        MoveContext { before, from: mv.origin(), to: mv.destination(), after, continuation };
    let candidates = [
        forced_win,
        context.classify_capture(game),
        context.find_defence(),
        mv.promotion().map(|piece| Merit::Promotes { piece }),
        context.find_new_threat(),
    ];
    let merits: Vec<_> = candidates.into_iter().flatten().take(MAX_MERITS).collect();
    if !merits.is_empty() {
        return merits;
    }
    vec![context.find_later_gain().unwrap_or_else(|| context.classify_quiet_move())]
}

/// The merits of the played move of `review`. A move that is judged bad has none.
pub fn list_review_merits(game: &Game, review: &MoveReview) -> Vec<Merit> {
    if review.judgement.is_some() {
        return Vec::new();
    }
    let mut merits = list_merits(game, &review.played);
    if review.played.score != review.best.score {
        // Both state that no other move is better.
        merits.retain(|merit| !matches!(merit, Merit::HoldsOut | Merit::Quiet));
    }
    merits
}

/// The merits of `moves`, which complete a turn of a game that is decided by points.
pub fn list_turn_merits(before: &Position, moves: &[Move]) -> Vec<Merit> {
    let seat = before.turn();
    let after = moves.iter().fold(before.clone(), |position, &mv| apply_move(&position, mv));
    let get_score = |position: &Position| position.scores().map_or(0, |scores| scores[seat]);
    let count = get_score(&after).saturating_sub(get_score(before));
    let is_king_saved =
        find_attacked_king(before, seat).is_some() && find_attacked_king(&after, seat).is_none();
    let candidates = [
        (count > 0).then_some(Merit::Scores { count }),
        is_king_saved.then_some(Merit::Saves { piece: before.variant().royal_kind() }),
    ];
    let merits: Vec<_> = candidates.into_iter().flatten().collect();
    if merits.is_empty() { vec![Merit::Quiet] } else { merits }
}

/// A move between its two positions, with the line that confirms or refutes each claim about it.
#[derive(Clone, Copy)]
struct MoveContext<'a> {
    before: &'a Position,
    from: Square,
    to: Square,
    after: &'a Position,
    continuation: &'a Continuation,
}

impl MoveContext<'_> {
    fn classify_capture(self, game: &Game) -> Option<Merit> {
        let MoveContext { before, from, to, continuation, .. } = self;
        let (piece, given) = (get_kind_at(before, to)?, get_kind_at(before, from)?);
        let is_capture_here = |(position, mv): (&Position, Move)| {
            mv.to() == Some(to) && position.piece_at(to).is_some()
        };
        let is_free = || evaluate_exchange(before, Move::new(from, to)) >= get_value_at(before, to);
        Some(if game.history().next_back().is_some_and(is_capture_here) {
            Merit::Recaptures { piece }
        } else if is_free() && self.is_gain_confirmed(piece) {
            Merit::Wins { piece }
        } else if continuation.is_captured_by_reply(to) {
            Merit::Trades { piece, given }
        } else {
            Merit::Captures { piece }
        })
    }

    /// A threat of the opponent's that the move removes. A check or a counter-threat that only
    /// delays it does not count.
    fn find_defence(self) -> Option<Merit> {
        let Some(passed) = apply_null_move(self.before) else {
            return Some(Merit::Saves { piece: self.before.variant().royal_kind() });
        };
        let (reply, after_reply) = self.continuation.get_reply()?;
        let passed_after_reply = apply_null_move(after_reply);
        let worst = list_threats(&passed).first().copied();
        if has_winning_move(&passed) && worst.is_none_or(|threat| threat.gain < WIN_VALUE) {
            let persists = has_winning_move(self.after)
                || passed_after_reply.as_ref().is_some_and(has_winning_move);
            return (!persists).then_some(Merit::StopsWin);
        }
        let worst = worst?;
        let square = if worst.target == self.from { self.to } else { worst.target };
        // An attack by the piece that replies is a new threat, unless it replaces the old attacker.
        let is_old_threat = |threat: &Threat| {
            threat.target == square && (threat.mv.from() != reply.to() || threat.mv == worst.mv)
        };
        let persists = list_threats(self.after).iter().any(|threat| threat.target == square)
            || passed_after_reply
                .is_some_and(|position| list_threats(&position).iter().any(is_old_threat));
        let is_saved = !persists && !self.continuation.is_captured(square);
        is_saved.then_some(Merit::Saves { piece: worst.victim })
    }

    /// What the mover could do after a null move by the opponent, and could not do before.
    fn find_new_threat(self) -> Option<Merit> {
        let Some(passed) = apply_null_move(self.after) else {
            return self.after.outcome().is_none().then_some(Merit::Checks);
        };
        let (old_threats, mut threats) = (list_threats(self.before), list_threats(&passed));
        threats.retain(|threat| old_threats.iter().all(|old| old.target != threat.target));
        if has_winning_move(&passed) && threats.first().is_none_or(|first| first.gain < WIN_VALUE) {
            return Some(Merit::ThreatensWin);
        }
        threats.retain(|threat| self.is_threat_confirmed(threat));
        match threats[..] {
            [first, second, ..] if first.victim != second.victim => {
                Some(Merit::Forks { piece: first.victim, other: second.victim })
            }
            [first, ..] => Some(Merit::Threatens { piece: first.victim }),
            [] => None,
        }
    }

    /// False if the reply captures the attacker, or if it ignores the threat and the line still
    /// does not capture the victim.
    fn is_threat_confirmed(self, threat: &Threat) -> bool {
        let Some((reply, after_reply)) = self.continuation.get_reply() else { return false };
        let is_ignored = reply.origin() != threat.target
            && list_threats(after_reply).iter().any(|later| later.target == threat.target);
        reply.to() != threat.mv.from()
            && (!is_ignored || self.continuation.is_captured(threat.target))
    }

    /// Whether the line ends with a gain of about the value of `kind`.
    fn is_gain_confirmed(self, kind: PieceKind) -> bool {
        let gain = self.continuation.compute_material_gain();
        let value = get_exchange_value(self.before.rules(), kind);
        gain > 0 && value.is_some_and(|value| gain + GAIN_TOLERANCE >= value)
    }

    /// The most valuable piece that the line wins.
    fn find_later_gain(self) -> Option<Merit> {
        let captures = self.continuation.list_captures();
        let piece = captures.max_by_key(|&kind| get_exchange_value(self.before.rules(), kind))?;
        let is_won = self.is_gain_confirmed(piece)
            && self.continuation.compute_material_gain() > GAIN_TOLERANCE;
        is_won.then_some(Merit::Prepares { piece })
    }

    fn classify_quiet_move(self) -> Merit {
        let MoveContext { before, from, to, after, continuation } = self;
        let (old_setup, new_setup) = (before.to_setup(), after.to_setup());
        let old_mobility = |square| old_setup.reach(square).len();
        let new_mobility = |square| new_setup.reach(square).len();
        let (own_pieces, enemies): (Vec<_>, Vec<_>) =
            after.pieces().partition(|placed| placed.piece.seat == before.turn());
        let royal = enemies.iter().find(|enemy| enemy.piece.kind.role() == Role::Royal);
        let (Some(royal), Some(piece)) = (royal, get_kind_at(before, from)) else {
            return Merit::Quiet;
        };
        if continuation.is_captured_by_reply(to) {
            return Merit::Offers { piece };
        }
        let count = new_mobility(royal.square);
        if count < old_mobility(royal.square)
            && count <= MAX_CONFINED_MOBILITY
            && !after.has_escape(royal.piece.seat)
        {
            return Merit::Confines { piece: royal.piece.kind, count };
        }
        let distance_to_enemy =
            |square| enemies.iter().map(|enemy| enemy.square.distance(square)).min();
        if piece.role() == Role::Royal && distance_to_enemy(to) > distance_to_enemy(from) {
            return Merit::Shelters { piece };
        }
        let is_officer = |kind: PieceKind| matches!(kind.role(), Role::Officer | Role::Commander);
        let start = Position::start(before.rules());
        if is_officer(piece) && start.piece_at(from) == before.piece_at(from) {
            return Merit::Develops { piece };
        }
        if is_officer(piece) && new_mobility(to) >= old_mobility(from) + MIN_MOBILITY_GAIN {
            return Merit::Activates { piece, count: new_mobility(to) };
        }
        let mobility_gain = |placed: &PlacedPiece| {
            new_mobility(placed.square).saturating_sub(old_mobility(placed.square))
        };
        let other_officers = (own_pieces.into_iter())
            .filter(|placed| placed.square != to && is_officer(placed.piece.kind));
        match other_officers.max_by_key(mobility_gain).filter(|placed| mobility_gain(placed) > 0) {
            Some(freed) => Merit::Frees { piece: freed.piece.kind },
            None if to.distance(royal.square) < from.distance(royal.square) => {
                Merit::Approaches { piece: royal.piece.kind }
            }
            None => Merit::Quiet,
        }
    }
}
