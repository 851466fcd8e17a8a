//! How hard a puzzle is for the engine's levels.

use odwar_search::{Engine, Level, Request, Stopwatch};

use super::solution::Solution;
use crate::tactics::is_winning_move;

/// A weak level makes random errors, so one success is not enough.
const ATTEMPT_COUNT: u64 = 4;

/// The weakest level that finds every move in every attempt, within `nodes` for each move.
pub fn rate_difficulty(solution: &Solution, engine: &mut Engine, nodes: u64) -> u8 {
    let solves = |level: &Level| {
        (0..ATTEMPT_COUNT).all(|seed| {
            // The transposition table may hold the solution from an earlier search.
            engine.new_game();
            let mut request = Request::analysis().with_nodes(nodes).with_seed(seed);
            request.level = *level;
            solution.list_turns().all(|(game, mv)| {
                let chosen = engine.search(&game, &request, &Stopwatch::start()).best_move();
                chosen
                    .is_some_and(|chosen| chosen == mv || is_winning_move(game.position(), chosen))
            })
        })
    };
    let mut levels = (1..Level::FULL.number()).filter_map(Level::new);
    levels.find(solves).unwrap_or(Level::FULL).number()
}
