//! Checks the tables in a directory against the move generator: every three-piece position, and a seeded
//! sample of a larger ending, with the best lines from it and from the longest wins.
//!
//!     cargo run --release --example verify -- jetan DIR 100000 CQDvQ CQvQ

#[path = "../tests/tables/consistency.rs"]
mod consistency;

use std::error::Error;

use odwar_rules::{Rules, Side};
use odwar_tables::{Material, TablebaseDirectory};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [rules, directory, samples, endings @ ..] = &args[..] else {
        return Err("usage: verify RULES DIR SAMPLES MATERIAL...".into());
    };
    let rules: Rules = rules.parse()?;
    for letters in endings {
        for escapes in consistency::list_escapes(rules) {
            let ending = Material::parse(rules, letters)?.with_escapes(escapes);
            let tables = TablebaseDirectory::new(rules, directory).open(&[ending])?;
            let [Some(south), Some(north)] = Side::ALL.map(|side| tables.statistics(ending, side))
            else {
                println!("{ending}: not in the directory");
                continue;
            };
            let mut checked = match ending.piece_count() {
                ..=3 => consistency::check_all_positions(&tables, letters, escapes),
                _ => consistency::check_sample(&tables, letters, escapes, samples.parse()?),
            };
            for (_, longest) in [south, north].into_iter().filter_map(|side| side.longest_win) {
                checked += consistency::check_best_line(&tables, longest);
            }
            println!("{ending}: {checked} values follow from their successors");
        }
    }
    Ok(())
}
