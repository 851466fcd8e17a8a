//! Matches between two settings of one engine program.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use odwar_match::{Limit, Match, Openings, Player};
use odwar_rules::{BoardKind, Rules, Variant};

use crate::options::Threads;

#[derive(clap::Args)]
#[command(next_help_heading = "Matches")]
pub struct MatchArgs {
    /// The program `odwar-engine`
    #[arg(long, value_name = "PROGRAM")]
    engine: PathBuf,
    /// The rules of the matches [default: shatranj, or jetan-decisive]
    #[arg(long, value_name = "RULES")]
    match_rules: Option<Rules>,
    /// The nodes for each move of a match
    #[arg(long, value_name = "N", default_value_t = 5000)]
    match_nodes: u64,
    /// Play by a clock instead, with a hundredth of it added for each move
    #[arg(long, value_name = "MS", conflicts_with = "match_nodes")]
    match_clock: Option<u64>,
    /// Give a game up at this steady lead, in hundredths of a foot soldier
    #[arg(long, value_name = "LEAD", value_parser = clap::value_parser!(u32).range(1..))]
    match_resign: Option<u32>,
}

impl MatchArgs {
    pub fn has_clock(&self) -> bool {
        self.match_clock.is_some()
    }

    /// A match of the engine with the first UCI options against itself with the second.
    pub fn create_match(
        &self,
        variant: Variant,
        options: [Vec<(String, String)>; 2],
        seed: u64,
        threads: Threads,
    ) -> anyhow::Result<Match> {
        let default_preset = match variant.board_kind() {
            BoardKind::TenByTen => "jetan-decisive",
            _ => "shatranj",
        };
        let rules = self.match_rules.map_or_else(|| default_preset.parse(), Ok)?;
        ensure!(rules.variant() == variant, "the matches' rules are not rules of {variant}");
        let clock = |base| Limit::Clock { base, increment: base / 100 };
        let limit = self
            .match_clock
            .map(Duration::from_millis)
            .map_or(Limit::Nodes(self.match_nodes), clock);
        let players = options.map(|options| {
            let mut player = Player::new(&self.engine, limit);
            player.options = options;
            player
        });
        let mut engine_match = Match::new(rules, players);
        engine_match.openings = Openings::Random { plies: 8, seed };
        engine_match.resign = self.match_resign;
        engine_match.concurrency = threads.count();
        engine_match
            .check_engines()
            .with_context(|| format!("cannot play with {}", self.engine.display()))?;
        Ok(engine_match)
    }
}
