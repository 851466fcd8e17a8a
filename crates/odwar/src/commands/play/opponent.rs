//! The engine that plays and gives hints.

use std::time::Duration;

use odwar_rules::{Game, Move, Seat};
use odwar_search::{Engine, Level, Report, Request, Stopwatch};

pub struct Opponent {
    engine: Engine,
    move_time: Duration,
    /// Determines the mistakes of the weak levels.
    seed: u64,
}

impl Opponent {
    pub fn new(move_time: Duration, seed: u64) -> Opponent {
        Opponent { engine: Engine::new(), move_time, seed }
    }

    /// Resets the engine, and returns the next game's seed.
    pub fn new_game(&mut self) -> u64 {
        self.engine.new_game();
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    /// The moves for the rest of the turn.
    pub fn choose_moves(&mut self, game: &Game, level: Level) -> Vec<Move> {
        self.search(game, Request::opponent(level)).best_turn().to_vec()
    }

    pub fn search_hint(&mut self, game: &Game) -> Report {
        self.search(game, Request { refine_scores: false, ..Request::advice() })
    }

    pub fn accepts_draw(&mut self, game: &Game, seat: Seat, level: Level) -> bool {
        let score = self.search(game, Request::analysis()).score();
        let score = score.map(|score| if seat == game.position().turn() { score } else { -score });
        score.is_some_and(|score| Request::opponent(level).accepts_draw(score))
    }

    fn search(&mut self, game: &Game, request: Request) -> Report {
        let request = request.with_move_time(self.move_time).with_seed(self.seed);
        self.engine.search(game, &request, &Stopwatch::start())
    }
}
