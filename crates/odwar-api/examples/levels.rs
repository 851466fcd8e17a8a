//! Plays each quarter of a level against the one below it, with fixed seeds and no time limit.
//! Usage: `levels RULES FROM TO GAMES`, as in `levels chaturanga 1 4 400`.

use std::error::Error;

use odwar_api::sample_level;
use odwar_rules::{Game, Rules, Side};
use odwar_search::{Engine, Request, Stopwatch};

const STEP: f64 = 0.25;

/// The stronger level's result: 0 for a win, 1 for a draw and 2 for a loss.
fn play_game(rules: Rules, level: f64, number: u64, engines: &mut [[Engine; 2]; 2]) -> usize {
    let (mut game, stronger) = (Game::new(rules), Side::ALL[number as usize % 2]);
    engines.iter_mut().flatten().for_each(Engine::new_game);
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.winner.map_or(1, |winner| if winner == stronger { 0 } else { 2 });
        }
        let (side, seed) =
            (game.position().side_to_move(), number << 16 | game.moves().len() as u64);
        let level = if side == stronger { level } else { level - STEP };
        let integer_level = sample_level(level, seed).expect("the levels run from 1 to 8");
        // As in the app, each integer level has an engine of its own.
        let engine = &mut engines[side.index()][usize::from(integer_level.number() % 2)];
        let request = Request::opponent(integer_level).with_seed(seed).with_nodes(250_000);
        let best = engine.search(&game, &request, &Stopwatch::start()).best_move();
        game.play(best.expect("the game is not over")).expect("the engine's move is legal");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, from, to, games] = &arguments[..] else {
        return Err("usage: levels RULES FROM TO GAMES".into());
    };
    let (rules, from, to, games): (_, f64, f64, u64) = (
        rules.parse::<Rules>()?.require_two_players()?,
        from.parse()?,
        to.parse()?,
        games.parse()?,
    );
    let mut engines: [[Engine; 2]; 2] = Default::default();
    for engine in engines.iter_mut().flatten() {
        engine.set_hash_megabytes(2)?;
    }
    let elo = |score: f64| -400.0 * (1.0 / score.clamp(0.001, 0.999) - 1.0).log10();
    for level in (1..).map(|steps| from + STEP * f64::from(steps)).take_while(|&level| level <= to)
    {
        let mut results = [0.0; 3];
        for number in 0..games {
            results[play_game(rules, level, number, &mut engines)] += 1.0;
        }
        let ([won, drawn, lost], count) = (results, games as f64);
        let score = (won + drawn / 2.0) / count;
        let margin = 1.96 * (((won + drawn / 4.0) / count - score * score) / count).sqrt();
        let [middle, low, high] = [score, score - margin, score + margin].map(elo);
        println!("{level:4.2}  {won}-{drawn}-{lost}  {middle:+.0} ({low:+.0} to {high:+.0})");
    }
    Ok(())
}
