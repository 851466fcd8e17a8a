//! A deliberately weak player, whose mistakes produce puzzles.

use odwar_rules::board::splitmix64;
use odwar_rules::{Game, Move, Side};
use odwar_search::{Engine, Request, Stopwatch};

use super::uniqueness::to_centipawns;
use crate::hash_text_with_seed;
use crate::tactics::{MoveSquares, get_victim};

const CANDIDATE_COUNT: usize = 10;
/// The maximum loss of a candidate in a one-ply search, in centipawns.
const MAX_LOSS: i32 = 130;
/// The one-ply search is skipped on one turn in this many.
const BLUNDER_PERIOD: u64 = 24;
/// From this move number, the escape is wasted on one turn in `ESCAPE_PERIOD`.
const FIRST_ESCAPE_MOVE: u32 = 12;
const ESCAPE_PERIOD: u64 = 12;

/// Moves that a one-ply search rates close to `score`, the most aggressive first. The engine's weak
/// levels are unsuitable, because in Jetan they avoid contact.
pub fn list_candidate_moves(engine: &mut Engine, game: &Game, score: i32, seed: u64) -> Vec<Move> {
    let position = game.position();
    let seed = splitmix64(seed) ^ position.key();
    let forward = if position.side_to_move() == Side::South { 1 } else { -1 };
    let rate_aggression = |mv: Move| {
        let noise = hash_text_with_seed(&mv.to_string(), seed) % 12;
        let advance = i32::from(mv.destination().rank()) - i32::from(mv.origin().rank());
        let is_capture = get_victim(position, mv).is_some();
        noise as i32 + (forward * advance).clamp(-3, 2) + 8 * i32::from(is_capture)
    };
    let mut moves = game.legal_moves();
    let is_in_check = position.attacked_royal(position.side_to_move()).is_some();
    moves.retain(|&mv| is_in_check || !position.is_escape(mv));
    moves.sort_by_cached_key(|&mv| (-rate_aggression(mv), mv));
    moves.truncate(CANDIDATE_COUNT);
    if !splitmix64(seed).is_multiple_of(BLUNDER_PERIOD) {
        let mut request = Request::analysis().with_depth(1).with_lines(CANDIDATE_COUNT);
        request.only_moves.clone_from(&moves);
        let lines = engine.search(game, &request, &Stopwatch::start()).lines;
        let looks_safe = |mv: &Move| {
            lines
                .iter()
                .any(|line| line.moves[0] == *mv && to_centipawns(line.score) >= score - MAX_LOSS)
        };
        moves.retain(looks_safe);
    }
    moves
}

/// On some turns of the middlegame, the best escape move. Attacks on a Princess rarely succeed
/// until she has used it.
pub fn choose_needless_escape(engine: &mut Engine, game: &Game, seed: u64) -> Option<Move> {
    let position = game.position();
    let mut request = Request::analysis().with_depth(2);
    if position.move_number() < FIRST_ESCAPE_MOVE
        || !splitmix64(seed ^ position.key()).is_multiple_of(ESCAPE_PERIOD)
    {
        return None;
    }
    request.only_moves =
        game.legal_moves().into_iter().filter(|&mv| position.is_escape(mv)).collect();
    let can_escape = !request.only_moves.is_empty();
    can_escape.then(|| engine.search(game, &request, &Stopwatch::start()).best_move())?
}
