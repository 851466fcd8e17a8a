//! Measures what docs/best-game.md reports, from the tables in a directory.
//!
//!     cargo run --release --example survey -- quiet jetan DIR CQDvCQ CQFvCQ
//!     cargo run --release --example survey -- games jetan DIR < games.txt
//!
//! `quiet` samples the positions in which neither side can capture. `games` reads a game from each
//! line, as its moves from the starting array.

#[path = "../tests/tables/consistency.rs"]
#[allow(dead_code, reason = "only its set-ups are needed")]
mod consistency;

use std::collections::BTreeMap;
use std::error::Error;

use odwar_rules::{Game, Position, Rules, Side, Square};
use odwar_tables::{Material, Tables, Timing, Value};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const SAMPLE_COUNT: usize = 20_000;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["quiet", rules, directory, endings @ ..] => {
            survey_quiet_positions(&Tables::open(rules.parse()?, directory)?, endings)
        }
        ["games", rules, directory] => survey_games(&Tables::open(rules.parse()?, directory)?),
        _ => Err("usage: survey quiet RULES DIR MATERIAL... | survey games RULES DIR".into()),
    }
}

fn survey_quiet_positions(tables: &Tables, endings: &[&str]) -> Result<(), Box<dyn Error>> {
    let rules = tables.rules();
    for letters in endings {
        let ending = Material::parse(rules, letters)?;
        let samples = sample_quiet_positions(rules, letters);
        for escapes in consistency::list_escapes(rules) {
            for mover in Side::ALL {
                let probe = |squares: &Vec<Square>| {
                    let placement = consistency::parse_pieces(rules, letters)
                        .into_iter()
                        .zip(squares.iter().copied());
                    tables.probe(&consistency::build_position(rules, placement, escapes, mover)?)
                };
                let Some(values) = samples.iter().map(probe).collect::<Option<Vec<_>>>() else {
                    continue;
                };
                let get_percentage = |name| {
                    100.0 * values.iter().filter(|value| value.name() == name).count() as f64
                        / SAMPLE_COUNT as f64
                };
                let [wins, draws, losses] = ["win", "draw", "loss"].map(get_percentage);
                let (ending, mover) =
                    (ending.with_escapes(escapes), rules.variant().seat_name(mover));
                println!(
                    "{ending} {mover} to move wins {wins:.2}%, draws {draws:.2}%, loses {losses:.2}%"
                );
            }
        }
    }
    Ok(())
}

/// The squares of the pieces, in positions in which neither side could capture.
fn sample_quiet_positions(rules: Rules, letters: &str) -> Vec<Vec<Square>> {
    let (pieces, mut rng) =
        (consistency::parse_pieces(rules, letters), ChaCha8Rng::seed_from_u64(1));
    let board: Vec<Square> = rules.variant().squares().collect();
    let has_no_capture = |position: Position| {
        position.legal_moves().iter().all(|&mv| position.captures(mv).is_empty())
    };
    let is_quiet = |squares: &Vec<Square>| {
        let placement = || pieces.iter().copied().zip(squares.iter().copied());
        let with_mover = |mover| consistency::build_position(rules, placement(), [false; 2], mover);
        Side::ALL.into_iter().all(|mover| with_mover(mover).is_some_and(has_no_capture))
    };
    let placements = std::iter::repeat_with(|| {
        pieces.iter().filter_map(|_| board.choose(&mut rng).copied()).collect()
    });
    placements.filter(is_quiet).take(SAMPLE_COUNT).collect()
}

/// For the first ending of each game that the tables hold: whether either side ever had a win that
/// came in time, and how the game ended.
fn survey_games(tables: &Tables) -> Result<(), Box<dyn Error>> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for line in std::io::stdin().lines() {
        let (mut game, mut ending, mut longest_win) = (Game::new(tables.rules()), None, None);
        for text in line?.split_whitespace() {
            if let Some(best) = tables.rank_moves(&game).and_then(|moves| moves.first().copied()) {
                ending.get_or_insert_with(|| Material::from_position(game.position()));
                if let (Value::Win(plies), Timing::InTime) = (best.value, best.timing) {
                    longest_win = longest_win.max(Some((plies, game.position().fen())));
                }
            }
            game.play_text(text)?;
        }
        let is_drawn = game.outcome().is_none_or(|outcome| outcome.winner.is_none());
        let win_status = if longest_win.is_some() { "won at some point" } else { "never won" };
        let result = if is_drawn { "drawn" } else { "decided" };
        let entry = match ending {
            Some(ending) => format!("{} men: {win_status}, {result}", ending.piece_count()),
            None => format!("no table reached: {result}"),
        };
        *counts.entry(entry).or_default() += 1;
        if let Some((ending, (plies, fen))) = ending.zip(longest_win).filter(|_| is_drawn) {
            println!("{ending} was drawn, though won in {plies} plies at {fen}");
        }
    }
    counts.iter().for_each(|(entry, games)| println!("{games:4} games, {entry}"));
    Ok(())
}
