//! Writes a collection of random games, to benchmark the reader: `random_games RULES COUNT`.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use odwar_pgn::Record;
use odwar_rules::Game;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// About the length of a real game.
const MAX_PLIES: usize = 120;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, rules, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: random_games RULES COUNT".into());
    };
    let start = Game::new(rules.parse()?);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut output = BufWriter::new(io::stdout().lock());
    for round in 1..=count.parse::<u64>()? {
        let mut game = start.clone();
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let moves = game.legal_moves();
            game.play(moves[random.random_range(0..moves.len())])?;
        }
        let mut record = Record::from(&game);
        record.set_tag("Round", &round.to_string())?;
        write!(output, "{record}")?;
    }
    Ok(output.flush()?)
}
