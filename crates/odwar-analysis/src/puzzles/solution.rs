//! Builds a puzzle's solution from a sequence of only moves.

use odwar_rules::{Game, Move, Position};

use super::uniqueness::{Goal, UniquenessChecker};
use crate::material::{WEAKEST_OFFICER_VALUE, compute_balance};
use crate::tactics::{find_winning_move, get_victim, has_winning_move, is_win_in_two};

const MAX_SOLVER_MOVES: usize = 5;
/// With fewer legal moves, a defence can be found by trying them all.
const MIN_DEFENCE_CANDIDATES: usize = 5;

/// If every reply loses at once, the search scores them equally. This prefers the reply that a person
/// would play: one that saves the royal piece, and then one that wins material.
fn choose_natural_reply(position: &Position, reply: Move) -> Move {
    let side = position.side_to_move();
    let rank_reply = |mv: Move| {
        let after = position.after(mv).ok().filter(has_winning_move)?;
        Some((
            after.attacked_royal(side).is_none(),
            !position.is_escape(mv),
            compute_balance(&after, side),
            mv == reply,
        ))
    };
    let replies = position.legal_moves().into_iter();
    rank_reply(reply).and_then(|_| replies.max_by_key(|&mv| (rank_reply(mv), mv))).unwrap_or(reply)
}

/// A line that begins and ends with the solver's move.
pub struct Solution {
    pub goal: Goal,
    pub moves: Vec<Move>,
    /// The position before each move, and the one after the last.
    pub positions: Vec<Position>,
}

impl Solution {
    pub fn new(goal: Goal, game: &Game, plies: usize) -> Solution {
        let (moves, positions) = (&game.moves()[..plies], &game.positions()[..=plies]);
        Solution { goal, moves: moves.to_vec(), positions: positions.to_vec() }
    }

    /// Each of the solver's moves, with the game up to it.
    pub fn list_turns(&self) -> impl Iterator<Item = (Game, Move)> {
        let games = self.positions.iter().cloned().map(Game::from_position);
        games.zip(self.moves.iter().copied()).step_by(2)
    }

    /// The solution of a position, if it is a puzzle.
    pub fn find(start: &Position, checker: &mut UniquenessChecker) -> Option<Solution> {
        let solver = start.side_to_move();
        let mut game = Game::from_position(start.clone());
        let mut first_goal = None;
        // The greatest gain so far, and the plies that lead to it.
        let mut best_end = (WEAKEST_OFFICER_VALUE - 1, None);
        for turn in 0..MAX_SOLVER_MOVES {
            let before = game.position().clone();
            if let Some(mv) = find_winning_move(&before) {
                let is_sound = first_goal == Some(Goal::Win)
                    || turn == 0 && checker.is_immediate_win_required(&game);
                game.play(mv).ok()?;
                return is_sound.then(|| Solution::new(Goal::Win, &game, game.moves().len()));
            }
            let Some((goal, line)) = checker.find_only_move(&game) else { break };
            let (&[mv, reply, ..], true) =
                (&line.moves[..], *first_goal.get_or_insert(goal) == goal)
            else {
                break;
            };
            let is_noisy = get_victim(&before, mv).is_some() || mv.promotion().is_some();
            game.play(mv).ok()?;
            if goal == Goal::Defence {
                let is_nontrivial =
                    !is_noisy && before.legal_moves().len() >= MIN_DEFENCE_CANDIDATES;
                return is_nontrivial.then(|| Solution::new(goal, &game, 1));
            }
            game.play(choose_natural_reply(game.position(), reply)).ok()?;
            let gain = compute_balance(game.position(), solver) - compute_balance(start, solver);
            if goal == Goal::Advantage && is_noisy && gain > best_end.0 {
                best_end = (gain, Some(2 * turn + 1));
            }
        }
        best_end.1.map(|plies| Solution::new(Goal::Advantage, &game, plies))
    }

    /// Whether `checker` also finds that each of the solver's moves is unique, and that no reply
    /// delays the win.
    pub fn is_confirmed(&self, checker: &mut UniquenessChecker) -> bool {
        // From the end, so that each search finds the later ones in the transposition table.
        let turns: Vec<_> = self.list_turns().collect();
        turns.iter().rev().enumerate().all(|(later_turns, (game, mv))| {
            if self.goal == Goal::Win && later_turns == 0 {
                return turns.len() > 1 || checker.is_immediate_win_required(game);
            }
            let position = game.position();
            let is_quick_win = |other: &Move| is_win_in_two(position, *other);
            let quick_wins: Vec<_> =
                position.legal_moves().into_iter().filter(is_quick_win).collect();
            let expected = (self.goal == Goal::Win && later_turns == 1).then_some(*mv);
            quick_wins == expected.as_slice()
                && checker.find_only_move(game).is_some_and(|(goal, line)| {
                    let has_expected_length = line
                        .score
                        .moves_to_end()
                        .is_none_or(|moves| moves as usize == later_turns + 1);
                    goal == self.goal
                        && line.moves[0] == *mv
                        && has_expected_length
                        && checker.is_move_unique(game, &line, goal)
                })
        })
    }
}
