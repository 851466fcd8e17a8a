//! Generates random, balanced openings.

use std::collections::HashSet;

use odwar_rules::{BoardKind, Game, Move, Position, Rules};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// After this many consecutive failures, the distinct openings count as exhausted.
const MAX_ATTEMPTS: usize = 2000;

/// The full-width depth of the balance search.
const FULL_PLIES: i32 = 2;

/// The further depth for which it follows captures.
const CAPTURE_PLIES: i32 = 6;

const WIN: i32 = 1000;

/// A seeded sequence of openings. Each consists of random moves without captures or escapes, after
/// which neither side can force a gain of material in a short search.
///
/// No position is repeated until no new one can be found. The balance search is independent of
/// Odwar's engine, so the sequence favours no player and is stable between releases. It ends only
/// if the rules allow no such opening.
///
/// ```
/// use odwar_match::openings::RandomOpenings;
///
/// let openings: Vec<_> = RandomOpenings::new("shatranj".parse()?, 6, 1).take(2).collect();
/// assert_eq!(openings[0].moves().len(), 6);
/// assert_ne!(openings[0].position(), openings[1].position());
/// # Ok::<(), odwar_rules::RulesError>(())
/// ```
#[derive(Debug)]
pub struct RandomOpenings {
    start: Game,
    plies: u32,
    rng: ChaCha8Rng,
    /// The keys of the positions that were returned or rejected.
    seen_keys: HashSet<u64>,
}

impl RandomOpenings {
    /// Openings of `plies` plies from the start position.
    pub fn new(rules: Rules, plies: u32, seed: u64) -> RandomOpenings {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        RandomOpenings { start: Game::new(rules), plies, rng, seen_keys: HashSet::new() }
    }

    fn find_new(&mut self) -> Option<Game> {
        (0..MAX_ATTEMPTS).find_map(|_| {
            let game = self.generate()?;
            let is_new = self.seen_keys.insert(game.position().key());
            (is_new && is_balanced(game.position())).then_some(game)
        })
    }

    fn generate(&mut self) -> Option<Game> {
        let mut game = self.start.clone();
        for _ in 0..self.plies {
            let position = game.position();
            let mut moves = position.legal_moves();
            moves.retain(|&mv| get_capture_value(position, mv) == 0 && !position.is_escape(mv));
            // The order of legal moves is unspecified, and the sequence must not depend on it.
            moves.sort_by_key(|mv| {
                [mv.from(), mv.to()]
                    .map(|square| square.map(|square| (square.rank(), square.file())))
            });
            let choice = self.rng.next_u64().checked_rem(moves.len() as u64)?;
            game.play(moves[choice as usize]).ok()?;
        }
        Some(game)
    }
}

impl Iterator for RandomOpenings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        self.find_new().or_else(|| {
            self.seen_keys.clear();
            self.find_new()
        })
    }
}

fn is_balanced(position: &Position) -> bool {
    // An immediate draw scores 0, but would let the weaker player end the game at once.
    let ends_game = |&mv: &Move| position.after(mv).is_ok_and(|next| next.outcome().is_some());
    position.outcome().is_none()
        && !position.legal_moves().iter().any(ends_game)
        && search_material(position, FULL_PLIES, -1, 1) == 0
}

/// The material that the side to move can force, by alpha-beta search.
fn search_material(position: &Position, depth: i32, alpha: i32, beta: i32) -> i32 {
    if let Some(outcome) = position.outcome() {
        let to_move = position.side_to_move();
        return outcome.winner.map_or(0, |winner| if winner == to_move { WIN } else { -WIN });
    }
    let mut best = if depth > 0 { alpha } else { alpha.max(0) };
    if best >= beta || depth <= -CAPTURE_PLIES {
        return best;
    }
    let with_gain = |mv| (get_capture_value(position, mv), mv);
    let mut moves: Vec<(i32, Move)> = position.legal_moves().into_iter().map(with_gain).collect();
    moves.retain(|&(gain, _)| depth > 0 || gain > best);
    moves.sort_by_key(|&(gain, _)| -gain);
    for (gain, mv) in moves {
        let Ok(next) = position.after(mv) else { continue };
        best = best.max(gain - search_material(&next, depth - 1, gain - beta, gain - best));
        if best >= beta {
            break;
        }
    }
    best
}

/// The approximate value of the piece that `mv` captures. The values determine the sequence of
/// openings, so changing them would break the resumption of saved matches.
fn get_capture_value(position: &Position, mv: Move) -> i32 {
    let Some(victim) = mv.to().and_then(|square| position.piece_at(square)) else { return 0 };
    let values_by_index: &[i32] = match position.variant().board_kind() {
        BoardKind::TenByTen => &[1, 2, 2, 3, 4, 4, 10, WIN],
        BoardKind::EightByEight | BoardKind::FourSeat => &[1, 2, 2, 4, 6],
    };
    values_by_index.get(victim.kind.index()).copied().unwrap_or(1)
}
