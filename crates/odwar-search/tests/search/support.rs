//! Fixtures shared by the test modules.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use odwar_rules::board::splitmix64;
use odwar_rules::{Game, Position};
use odwar_search::{Engine, Report, Request, SearchControl};

/// Its clock advances by one millisecond on each read. The search reads it every 1,024 nodes.
#[derive(Default)]
pub struct FakeControl {
    pub millis: Cell<u64>,
    pub stop_at_depth: Option<usize>,
    pub pondering: bool,
    pub reports: RefCell<Vec<Report>>,
}

impl SearchControl for FakeControl {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.millis.replace(self.millis.get() + 1))
    }

    fn should_stop(&self) -> bool {
        self.stop_at_depth.is_some_and(|depth| self.reports.borrow().len() >= depth)
    }

    fn is_pondering(&self) -> bool {
        self.pondering
    }

    fn report(&self, report: &Report) {
        self.reports.borrow_mut().push(report.clone());
    }
}

pub fn create_game(rules: &str, fen: &str) -> Game {
    Game::from_position(Position::from_fen(rules.parse().unwrap(), fen).unwrap())
}

pub fn start_game(rules: &str) -> Game {
    Game::new(rules.parse().unwrap())
}

pub fn run_search(game: &Game, request: &Request) -> Report {
    Engine::new().search(game, request, &FakeControl::default())
}

pub fn create_depth_request(depth: u32) -> Request {
    Request::analysis().with_depth(depth)
}

/// The game after each of up to `ply_count` seeded random moves that do not end it.
pub fn generate_random_games(mut game: Game, seed: u64, ply_count: u64) -> Vec<Game> {
    let play_move = |ply| {
        let mut moves = game.legal_moves();
        moves.retain(|&mv| game.position().after(mv).unwrap().outcome().is_none());
        let index = (splitmix64(seed << 16 | ply) as usize).checked_rem(moves.len())?;
        game.play(moves[index]).unwrap();
        game.outcome().is_none().then(|| game.clone())
    };
    (0..ply_count).map_while(play_move).collect()
}
