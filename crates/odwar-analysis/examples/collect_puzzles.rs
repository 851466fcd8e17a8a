//! Mines puzzles for the built-in collection, and prints them as JSON lines.
//!
//! Usage: `collect_puzzles RULES FIRST_SEED COUNT`. Some categories are far more common than the
//! rest, so each has a quota, and is skipped while that is full.

use std::error::Error;

use odwar_analysis::puzzles::{PuzzleFinder, Theme};
use odwar_rules::Rules;

/// In percent.
const QUOTAS: [(&[Theme], usize); 7] = [
    (&[Theme::Win, Theme::OneMove], 5),
    (&[Theme::Win, Theme::Short], 55),
    (&[Theme::Advantage, Theme::OneMove], 18),
    (&[Theme::Advantage, Theme::Short], 55),
    (&[Theme::Defence], 10),
    (&[Theme::Baring], 12),
    (&[Theme::Endgame], 35),
];

fn list_categories(themes: &[Theme]) -> impl Iterator<Item = usize> {
    (0..QUOTAS.len())
        .filter(|&category| QUOTAS[category].0.iter().all(|theme| themes.contains(theme)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, seed, count] = &arguments[..] else {
        return Err("usage: collect_puzzles RULES FIRST_SEED COUNT".into());
    };
    let rules = rules.parse::<Rules>()?.require_two_players()?;
    let (mut seed, count) = (seed.parse()?, count.parse()?);
    let mut finder = PuzzleFinder::new(PuzzleFinder::DEFAULT_NODES).strict();
    let (mut found, mut category_counts) = (0, [0; QUOTAS.len()]);
    while found < count {
        let is_below_quota = move |category: usize| {
            100 * category_counts[category] < QUOTAS[category].1 * (found + 1)
        };
        finder.set_theme_filter(move |themes| list_categories(themes).all(is_below_quota));
        for puzzle in finder.find_in_engine_game(rules, seed) {
            println!("{}", serde_json::to_string(&puzzle)?);
            found += 1;
            list_categories(&puzzle.themes).for_each(|category| category_counts[category] += 1);
        }
        seed += 1;
    }
    eprintln!("{found} puzzles; the next seed is {seed}");
    Ok(())
}
