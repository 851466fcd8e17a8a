//! The engine plays itself at any game:
//! `cargo run --release --example self_play -- jetan-modern 20000`.

use odwar_rules::Game;
use odwar_search::{Engine, Level, Request, Stopwatch};

const DICE_SEED: u64 = 1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let mut game = Game::new(args.next().as_deref().unwrap_or("jetan").parse()?);
    let nodes = args.next().map_or(Ok(20_000), |text| text.parse())?;
    let request = Request::opponent(Level::FULL).with_nodes(nodes);
    let mut engine = Engine::new();

    while game.outcome().is_none() {
        // While a roll is due, the report has no lines.
        let report = engine.search(&game, &request, &Stopwatch::start());
        let score = report.score().map(|score| score.to_string()).unwrap_or_default();
        for &mv in report.best_turn().iter().chain(&game.position().seeded_roll(DICE_SEED)) {
            let position = game.position();
            println!("{:<10} {score:>7}  {}", position.notate(mv), position.fen());
            game.play(mv)?;
        }
    }
    if let Some(outcome) = game.outcome() {
        println!("{}", outcome.describe(game.rules()));
    }
    Ok(())
}
