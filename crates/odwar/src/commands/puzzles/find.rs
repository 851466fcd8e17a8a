//! `odwar puzzles find`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{ArgGroup, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use odwar_analysis::hash_text;
use odwar_analysis::puzzles::{Puzzle, PuzzleFinder};
use odwar_rules::Rules;

use super::journal::Journal;
use crate::commands::pgn::input::{DiagnosticPrinter, EncodingArgs, InputArgs};
use crate::commands::progress::print_progress;
use crate::commands::resume_key::{compute_puzzle_key, identify_engine_game, identify_game};
use crate::terminal::format_count;

const EXAMPLES: &str = "\
Examples:
  odwar puzzles find --rules jetan-decisive --games 20 --seed 1
  odwar puzzles find --pgn my-games.pgn --resume my-games.journal > puzzles.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("source").required(true)))]
pub struct Args {
    /// The rules to play by [default: jetan]; with --pgn, those of games that have no Rules tag
    #[arg(long)]
    rules: Option<String>,
    /// How many games the engine plays
    #[arg(long, value_name = "N", group = "source", conflicts_with = "encoding", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Decides those games
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "pgn")]
    seed: u64,
    /// Search the games of this file instead, or - for standard input
    #[arg(long, value_name = "FILE", group = "source")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Nodes of the search that finds a move; the one that confirms it takes 25 times as many
    #[arg(long, value_name = "N", default_value_t = PuzzleFinder::DEFAULT_NODES, value_parser = value_parser!(u64).range(1000..=1_000_000_000))]
    nodes: u64,
    /// Note each finished game in this file, and skip those that it holds, printing their puzzles again
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Accepted for consistency with other commands. The output is always JSON.
    #[arg(long = "json", hide = true)]
    _json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules: Rules = args.rules.as_deref().map(str::parse).transpose()?.unwrap_or_default();
    let variant = rules.variant();
    ensure!(variant.is_two_player(), "puzzles are for the games for two, not for {variant}");
    let journal = match &args.resume {
        Some(path) => {
            Journal::open(path).with_context(|| format!("cannot resume from {}", path.display()))?
        }
        None => Journal::default(),
    };
    let (bar, template) = match args.games {
        Some(count) => {
            (ProgressBar::new(count.into()), "{bar:20} {pos}/{len} games, {msg}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{pos} games, {msg}"),
    };
    let mut search = PuzzleSearch {
        finder: PuzzleFinder::new(args.nodes),
        node_limit: args.nodes,
        journal,
        printed_positions: HashSet::new(),
        bar: bar.with_style(ProgressStyle::with_template(template)?),
    };
    let result = match args.pgn {
        Some(file) => search.search_file(&InputArgs {
            files: vec![file],
            rules: args.rules,
            encoding: args.encoding,
        }),
        None => (0..args.games.unwrap_or(0)).try_for_each(|game_index| {
            let game_id = identify_engine_game(rules, args.seed, game_index);
            search.search_game(&game_id, |finder| {
                finder.find_in_engine_game(rules, hash_text(&game_id))
            })
        }),
    };
    search.bar.finish_and_clear();
    let games = format_count(search.bar.position(), "game", "games");
    print_progress(format_args!("Found {} in {games}.", search.format_puzzle_count()));
    result
}

struct PuzzleSearch {
    finder: PuzzleFinder,
    node_limit: u64,
    journal: Journal,
    /// Games with the same opening can have the same puzzle.
    printed_positions: HashSet<String>,
    bar: ProgressBar,
}

impl PuzzleSearch {
    fn search_file(&mut self, input: &InputArgs) -> anyhow::Result<()> {
        let mut diagnostics = DiagnosticPrinter::default();
        let counts = input.for_each_game(|location, result| {
            self.bar.suspend(|| diagnostics.report(location, &result));
            let Ok(entry) = result else { return Ok(()) };
            let (game, variant) = (entry.record.game(), entry.record.rules().variant());
            if variant.is_two_player() {
                return self
                    .search_game(&identify_game(&game), |finder| finder.find_in_game(&game));
            }
            let note = format!("{location}: note: games of {variant} are not searched");
            self.bar.suspend(|| print_progress(note));
            Ok(())
        })?;
        diagnostics.flush();
        counts.ensure_no_errors()
    }

    /// Prints the game's new puzzles. It calls `find` only if the journal lacks `game_id`.
    fn search_game(
        &mut self,
        game_id: &str,
        find: impl FnOnce(&mut PuzzleFinder) -> Vec<Puzzle>,
    ) -> anyhow::Result<()> {
        let key = compute_puzzle_key(game_id, self.node_limit);
        for puzzle in self.journal.get_or_find(key, || find(&mut self.finder))? {
            if self.printed_positions.insert(format!("{} {}", puzzle.rules, puzzle.fen)) {
                let line = serde_json::to_string(&puzzle)?;
                self.bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            }
        }
        self.bar.set_message(self.format_puzzle_count());
        self.bar.inc(1);
        Ok(())
    }

    fn format_puzzle_count(&self) -> String {
        format_count(self.printed_positions.len() as u64, "puzzle", "puzzles")
    }
}
