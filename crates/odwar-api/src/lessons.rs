//! Small exhaustive searches, which check a lesson's answers and give its hints.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use odwar_analysis::material::{PAWN_VALUE, compute_exchange_balance, get_exchange_value};
use odwar_rules::{Game, IllegalMove, Move, Position, Seat, Side};

use crate::board::view_move;
use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};
use crate::setups::{build_setup, check_square, list_reach};

const MAX_STARS: usize = 16;
const MAX_GOAL_PLIES: usize = 9;
/// These requests do not run on a search thread, so their work is bounded.
const MAX_ROUTE_NODES: usize = 10_000;
const MAX_GOAL_NODES: usize = 100_000;

fn check_limit(name: &str, count: usize, max: usize) -> ApiResult<()> {
    if count > max {
        return Err(Problem::bad_request(format!("the search has more than {max} {name}")));
    }
    Ok(())
}

/// A breadth-first search over the piece's square and the remaining stars. No other piece moves.
pub(crate) fn find_route(
    params: RouteRequest,
    _: &RequestContext,
) -> ApiResult<Option<Vec<Reach>>> {
    let RouteRequest { rules, pieces, square: start, stars } = params;
    check_limit("stars", stars.len(), MAX_STARS)?;
    let mut others = build_setup(&rules, &pieces)?;
    check_square(others.rules(), start)?;
    let no_piece = || Problem::from(IllegalMove::EmptySquare { square: start });
    let mover = others.remove(start).ok_or_else(no_piece)?;

    let mut visited = HashSet::new();
    let mut queue = VecDeque::from([(start, stars.clone(), Vec::new())]);
    while let Some((square, remaining, route)) = queue.pop_front() {
        if remaining.is_empty() {
            return Ok(Some(route));
        }
        check_limit("nodes", visited.len(), MAX_ROUTE_NODES)?;
        let mut setup = others.clone();
        for &star in stars.iter().filter(|star| !remaining.contains(star)) {
            setup.remove(star);
        }
        setup.put(square, mover)?;
        for reach in list_reach(&setup, square).into_iter().filter(|reach| !reach.escape) {
            let remaining: Vec<_> =
                remaining.iter().copied().filter(|&star| star != reach.to).collect();
            if visited.insert((reach.to, remaining.clone())) {
                queue.push_back((reach.to, remaining, [&route[..], &[reach]].concat()));
            }
        }
    }
    Ok(None)
}

pub(crate) fn search_goal(params: GoalRequest, _: &RequestContext) -> ApiResult<GoalResult> {
    let GoalRequest { line, start_ply, goal, plies } = params;
    let plies = usize::try_from(plies).unwrap_or(0);
    check_limit("plies", plies, MAX_GOAL_PLIES)?;
    let game = line.replay_two_player()?;
    let start = (game.positions().get(start_ply)).ok_or_else(|| {
        Problem::bad_request(format!("startPly {start_ply} is past the line's end"))
    })?;
    let solver = start.side_to_move();
    let start_balance = compute_exchange_balance(start, solver);
    let mut search = GoalSearch { game, goal, solver, start_balance, node_count: 0 };
    let (is_met, mv) = search.search(plies)?;
    Ok(GoalResult { is_met, r#move: mv.map(|mv| view_move(search.game.position(), mv)) })
}

struct GoalSearch {
    game: Game,
    goal: Goal,
    solver: Side,
    start_balance: i32,
    node_count: usize,
}

impl GoalSearch {
    /// Tries every move for `plies` plies, and then every capture. Returns whether the solver
    /// achieves the goal, and the move with which the side to move forces its preferred result.
    fn search(&mut self, plies: usize) -> ApiResult<(bool, Option<Move>)> {
        self.node_count += 1;
        check_limit("nodes", self.node_count, MAX_GOAL_NODES)?;
        let position = self.game.position();
        if let Some(outcome) = position.outcome() {
            let accepts_draw = matches!(self.goal, Goal::Draw | Goal::Survive);
            return Ok((outcome.winner.map_or(accepts_draw, |side| side == self.solver), None));
        }
        let is_solver_turn = position.side_to_move() == self.solver;
        if plies == 0 && self.is_met_statically(position) == is_solver_turn {
            return Ok((is_solver_turn, None));
        }
        let mut moves = position.legal_moves();
        moves.retain(|&mv| plies > 0 || get_victim_value(position, mv) > 0);
        moves.sort_by_cached_key(|&mv| Reverse(get_victim_value(position, mv)));
        for mv in moves {
            self.game.play(mv)?;
            let (is_met, _) = self.search(plies.saturating_sub(1))?;
            self.game.undo();
            if is_met == is_solver_turn {
                return Ok((is_met, Some(mv)));
            }
        }
        Ok((!is_solver_turn, None))
    }

    fn is_met_statically(&self, position: &Position) -> bool {
        let gain = compute_exchange_balance(position, self.solver) - self.start_balance;
        match self.goal {
            Goal::Material(pawns) => f64::from(gain) >= pawns * f64::from(PAWN_VALUE),
            Goal::Survive => true,
            Goal::Win | Goal::Draw => false,
        }
    }
}

/// It is 0 without a capture, and highest for a capture that ends the game.
fn get_victim_value(position: &Position, mv: Move) -> i32 {
    let victim = mv.to().and_then(|square| position.piece_at(square));
    victim.map_or(0, |piece| get_exchange_value(position.rules(), piece.kind).unwrap_or(i32::MAX))
}

pub(crate) fn find_best_turn(line: Line, _: &RequestContext) -> ApiResult<BestTurn> {
    let game = line.replay()?;
    let mut position = game.position().clone();
    let (score, reversed_moves) = search_turn(&position, position.turn(), position.move_number());
    let mut moves = Vec::new();
    for mv in reversed_moves.into_iter().rev() {
        moves.push(view_move(&position, mv));
        position.play(mv)?;
    }
    Ok(BestTurn { score, moves })
}

/// The highest score of `seat` at the end of its turn in `round`, and the first sequence of moves
/// that reaches it, in reverse order.
fn search_turn(position: &Position, seat: Seat, round: u32) -> (u16, Vec<Move>) {
    let is_same_turn = position.turn() == seat && position.move_number() == round;
    let moves = if is_same_turn { position.legal_moves() } else { Vec::new() };
    let turns = moves.into_iter().filter(|mv| mv.squares().is_some()).filter_map(|mv| {
        let (score, mut moves) = search_turn(&position.after(mv).ok()?, seat, round);
        moves.push(mv);
        Some((score, moves))
    });
    let current = || (position.scores().map_or(0, |scores| scores[seat]), Vec::new());
    turns.min_by_key(|&(score, _)| Reverse(score)).unwrap_or_else(current)
}
