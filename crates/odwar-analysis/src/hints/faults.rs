//! What is wrong with a move.

use odwar_rules::{Game, Move, Position, Reason};
use odwar_search::Score;
use serde::Serialize;

use super::continuation::Continuation;
use crate::review::MoveReview;
use crate::tactics::{
    MoveSquares, apply_move, evaluate_exchange, find_stranded_pawns, get_value_at, get_victim,
    list_ending_moves,
};

/// What is wrong with a move. `M` is the caller's representation of the opponent's reply.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum MoveFault<M> {
    /// The reply ends the game, or the move itself does if there is no reply.
    Loses {
        reply: Option<M>,
        reason: Reason,
    },
    Draws {
        reason: Reason,
    },
    /// The reply captures the Chief, which draws.
    AllowsDraw {
        reply: M,
    },
    SpendsEscape,
    /// A pawn reaches the far rank and does not promote.
    #[serde(rename = "strands-padati")]
    StrandsPawn,
    /// `count` is the number of the winner's moves.
    AllowsForcedWin {
        count: u32,
    },
    MissesWin {
        count: u32,
    },
    LosesPiece {
        reply: M,
    },
    MissesCapture,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Minor,
    Draw,
    Loss,
}

fn get_severity<M>(fault: &Option<MoveFault<M>>) -> Option<Severity> {
    fault.as_ref().map(|fault| match fault {
        MoveFault::Loses { .. } => Severity::Loss,
        MoveFault::Draws { .. } | MoveFault::AllowsDraw { .. } => Severity::Draw,
        _ => Severity::Minor,
    })
}

/// A fault that is visible without a search. `game` is restored before returning.
fn find_static_fault<M>(
    game: &mut Game,
    mv: Move,
    view_move: impl Fn(&Position, Move) -> M,
) -> Option<MoveFault<M>> {
    let (side, is_escape) = (game.position().side_to_move(), game.position().is_escape(mv));
    game.play(mv).ok()?;
    let next = game.position().clone();
    game.undo();
    if let Some(outcome) = next.outcome() {
        return match outcome.winner {
            None => Some(MoveFault::Draws { reason: outcome.reason }),
            Some(winner) if winner == side => None,
            Some(_) => Some(MoveFault::Loses { reply: None, reason: outcome.reason }),
        };
    }
    let replies = list_ending_moves(&next);
    let winning_reply = replies.iter().find(|(_, outcome)| outcome.winner == Some(!side));
    if let Some(&(reply, outcome)) = winning_reply {
        let reply = Some(view_move(&next, reply));
        return Some(MoveFault::Loses { reply, reason: outcome.reason });
    }
    match replies.iter().find(|(_, outcome)| outcome.reason == Reason::ChiefCaptured) {
        Some(&(reply, _)) => Some(MoveFault::AllowsDraw { reply: view_move(&next, reply) }),
        None if is_escape => Some(MoveFault::SpendsEscape),
        None => {
            find_stranded_pawns(&next).contains(&mv.destination()).then_some(MoveFault::StrandsPawn)
        }
    }
}

/// The legal moves whose static fault is more severe than that of some other move. An escape that
/// is the only defence, for example, is not listed.
pub fn list_avoidable_faults<M>(
    game: &Game,
    view_move: impl Fn(&Position, Move) -> M,
) -> Vec<(Move, MoveFault<M>)> {
    let mut scratch = game.clone();
    let add_fault = |mv| (mv, find_static_fault(&mut scratch, mv, &view_move));
    let faults: Vec<_> = game.legal_moves().into_iter().map(add_fault).collect();
    let min_severity = faults.iter().map(|(_, fault)| get_severity(fault)).min().flatten();
    let avoidable = faults.into_iter().filter(|(_, fault)| get_severity(fault) > min_severity);
    avoidable.filter_map(|(mv, fault)| Some((mv, fault?))).collect()
}

/// The most severe fault of a move that `review` judges bad. A claim about material must hold at
/// the end of both lines.
pub fn find_fault<M>(
    game: &Game,
    review: &MoveReview,
    view_move: impl Fn(&Position, Move) -> M,
) -> Option<MoveFault<M>> {
    review.judgement?;
    let MoveReview { played, best, .. } = review;
    let (position, mv) = (game.position(), played.moves[0]);
    let static_fault = find_static_fault(&mut game.clone(), mv, &view_move);
    if get_severity(&static_fault) > Some(Severity::Minor) {
        return static_fault;
    }
    let next = apply_move(position, mv);
    let [played_gain, best_gain] =
        [played, best].map(|line| Continuation::new(position, line).compute_material_gain());
    let wins_material = |&&reply: &&Move| {
        played_gain < best_gain.min(0)
            && get_victim(&next, reply).is_some()
            && evaluate_exchange(&next, reply) > get_value_at(position, mv.destination())
    };
    let misses_capture = best_gain > played_gain.max(0)
        && evaluate_exchange(position, best.moves[0]) > evaluate_exchange(position, mv).max(0);
    match (best.score, played.score, played.moves.get(1).filter(wins_material)) {
        (Score::Win { plies }, ..) => Some(MoveFault::MissesWin { count: plies.div_ceil(2) }),
        (_, Score::Loss { plies }, _) => Some(MoveFault::AllowsForcedWin { count: plies / 2 }),
        (.., Some(&reply)) => Some(MoveFault::LosesPiece { reply: view_move(&next, reply) }),
        _ if misses_capture => Some(MoveFault::MissesCapture),
        // Using the escape is not a fault if the best move uses it too.
        _ if position.is_escape(mv) && position.is_escape(best.moves[0]) => None,
        _ => static_fault,
    }
}
