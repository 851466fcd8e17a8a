//! Classifies a puzzle by the moves of its solution.

use odwar_rules::{Reason, Role};
use serde::{Deserialize, Serialize};

use super::motifs::{Combination, Ply};
use super::solution::Solution;
use super::uniqueness::Goal;
use crate::material::{WEAKEST_OFFICER_VALUE, compute_balance};

const OPENING_MOVES: u32 = 12;

/// A puzzle's goal, tactic, length or phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// The last move wins the game.
    Win,
    /// The solver wins material.
    Advantage,
    /// Every other move loses.
    Defence,
    /// The Princess is attacked again and again, or cannot be saved.
    PrincessHunt,
    /// The Chief is attacked, has no safe square, and is taken.
    ChiefTrap,
    /// The game ends as one Chief takes the other.
    ChiefTakesChief,
    /// One side spends the escape.
    Escape,
    /// The game ends in checkmate.
    Checkmate,
    /// The game is won by taking the enemy's last piece.
    Baring,
    /// The game is won because a side has no move.
    Stalemate,
    /// One piece attacks two, and one of them is lost.
    Fork,
    /// A piece is taken that could not move without exposing the royal piece.
    Pin,
    /// A piece steps out of a sliding piece's line, and the one behind it is taken.
    Skewer,
    /// A move opens the way for another piece.
    DiscoveredAttack,
    /// A piece with no safe square is taken.
    TrappedPiece,
    /// A defender is captured, or drawn away.
    RemoveDefender,
    /// The first move takes a piece that nothing defends.
    HangingPiece,
    /// The solver gives up material on the way.
    Sacrifice,
    /// A move neither captures nor attacks a piece.
    QuietMove,
    /// A pawn promotes.
    Promotion,
    /// The solver makes one move.
    OneMove,
    /// The solver makes two moves.
    Short,
    /// The solver makes three moves or more.
    Long,
    /// Within the first twelve moves.
    Opening,
    /// A third of the pieces or fewer are left.
    Endgame,
}

pub(super) fn detect_themes(solution: &Solution) -> Vec<Theme> {
    let Solution { goal, moves, positions } = solution;
    let (start, end) = (&positions[0], &positions[moves.len()]);
    let solver = start.side_to_move();
    let plies: Vec<Ply> = moves
        .iter()
        .zip(positions.array_windows())
        .map(|(&mv, [before, after])| Ply::new(before, mv, after))
        .collect();
    let combinations: Vec<_> = plies.array_windows().step_by(2).map(Combination::new).collect();
    let has_motif = |is_motif: fn(&Combination) -> bool| combinations.iter().any(is_motif);
    let reason = end.outcome().map(|outcome| outcome.reason);
    let has_trap = |is_commander: bool| {
        combinations
            .iter()
            .filter_map(Combination::find_trapped_piece)
            .any(|kind| (kind.role() == Role::Commander) == is_commander)
    };
    let is_behind = |position| {
        compute_balance(position, solver) <= compute_balance(start, solver) - WEAKEST_OFFICER_VALUE
    };
    let has_sacrifice = combinations.iter().enumerate().any(|(turn, combination)| {
        combination.is_offer_accepted() && is_behind(&positions[2 * turn + 2])
    });
    let check_count =
        combinations.iter().filter(|combination| combination.first.gives_check()).count();
    let is_hunt = !start.variant().capabilities().check
        && check_count + usize::from(reason == Some(Reason::PrincessCaptured)) > 1;
    let pieces_at_start = 4 * usize::from(start.variant().board_size());
    [
        (Theme::Win, *goal == Goal::Win),
        (Theme::Advantage, *goal == Goal::Advantage),
        (Theme::Defence, *goal == Goal::Defence),
        (Theme::PrincessHunt, is_hunt),
        (Theme::ChiefTrap, has_trap(true)),
        (Theme::ChiefTakesChief, reason == Some(Reason::ChiefTakesChief)),
        (Theme::Escape, positions.iter().zip(moves).any(|(position, &mv)| position.is_escape(mv))),
        (Theme::Checkmate, reason == Some(Reason::Checkmate)),
        (Theme::Baring, matches!(reason, Some(Reason::BareKing | Reason::Bared))),
        (Theme::Stalemate, matches!(reason, Some(Reason::Stalemate | Reason::NoMoves))),
        (Theme::Fork, has_motif(|plies| plies.is_fork())),
        (Theme::Pin, has_motif(|plies| plies.is_pin())),
        (Theme::Skewer, has_motif(|plies| plies.is_skewer())),
        (Theme::DiscoveredAttack, has_motif(|plies| plies.is_discovery())),
        (Theme::TrappedPiece, has_trap(false)),
        (Theme::RemoveDefender, has_motif(|plies| plies.removes_defender())),
        (Theme::HangingPiece, *goal == Goal::Advantage && plies[0].takes_hanging_piece()),
        (Theme::Sacrifice, has_sacrifice),
        (Theme::QuietMove, has_motif(|plies| plies.is_quiet())),
        (Theme::Promotion, moves.iter().step_by(2).any(|mv| mv.promotion().is_some())),
        (Theme::OneMove, moves.len() == 1),
        (Theme::Short, moves.len() == 3),
        (Theme::Long, moves.len() > 3),
        (
            Theme::Opening,
            start.move_number() <= OPENING_MOVES
                && 4 * start.pieces().count() > 3 * pieces_at_start,
        ),
        (Theme::Endgame, 3 * start.pieces().count() <= pieces_at_start),
    ]
    .into_iter()
    .filter_map(|(theme, applies)| applies.then_some(theme))
    .collect()
}
