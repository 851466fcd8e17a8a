//! `odwar analyse`.

mod output;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use indicatif::ProgressBar;
use odwar_rules::{BoardKind, Game, Move, Position, Variant};
use odwar_search::{Engine, Report, Request, SearchControl, Stopwatch};
use odwar_tables::Tables;

use self::output::{SearchResult, format_json, format_text};
use super::position::PositionArgs;
use super::progress::print_progress;
use crate::terminal::print_styled;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    limits: Limits,
    /// Give this many of the best lines
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    multipv: u16,
    /// Search on this many threads; with more than one, results vary from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = build_range_parser(Engine::MAX_THREADS))]
    threads: u32,
    /// The size of the hash table [default: 16]
    #[arg(long, value_name = "MB", value_parser = build_range_parser(Engine::MAX_HASH_MEGABYTES))]
    hash: Option<u32>,
    /// Probe the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

/// The search ends at the first limit that it reaches.
#[derive(clap::Args)]
#[group(required = true)]
struct Limits {
    /// Search this many plies deep; in Chaturaji, turns
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
}

fn build_range_parser(max: usize) -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=max as i64)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.build_game()?;
    validate_args(&args, game.rules().variant())?;
    let mut engine = Engine::new();
    engine.set_threads(args.threads as usize)?;
    engine.set_hash_megabytes(
        args.hash.map_or(Engine::DEFAULT_HASH_MEGABYTES, |size| size as usize),
    )?;
    let open_tables = |directory| Tables::open(game.rules(), directory).map(Arc::new);
    let tables = args.tables.as_ref().map(open_tables).transpose()?;
    engine.set_tables(tables.clone());

    let results = search_each_roll(&mut engine, &game, &args)?;
    for error in tables.iter().flat_map(|tables| tables.get_read_errors()) {
        print_progress(format_args!("warning: the search continued without a table: {error}"));
    }
    let format_results = if args.json { format_json } else { format_text };
    print_styled(&format_results(game.position(), &results))
}

/// Rejects the options that the four-seat board's playout search does not support.
fn validate_args(args: &Args, variant: Variant) -> anyhow::Result<()> {
    if variant.board_kind() == BoardKind::FourSeat {
        ensure!(
            args.threads == 1 && args.hash.is_none(),
            "{variant} is searched on one thread and with no hash table: leave out --threads and --hash"
        );
        let max_depth = Request::MAX_PLAYOUT_DEPTH;
        ensure!(
            args.limits.depth.is_none_or(|depth| depth <= max_depth),
            "{variant} is searched at most {max_depth} turns deep"
        );
    }
    Ok(())
}

/// Runs one search, or one for each possible roll if a roll is due. The searches share the limits.
fn search_each_roll(
    engine: &mut Engine,
    game: &Game,
    args: &Args,
) -> anyhow::Result<Vec<SearchResult>> {
    let rolls: Vec<Option<Move>> = match game.position().must_roll() {
        true => game.legal_moves().into_iter().map(Some).collect(),
        false => vec![None],
    };
    let (Limits { depth, nodes, movetime }, search_count) = (&args.limits, rolls.len() as u32);
    let request = Request {
        depth: *depth,
        nodes: nodes.map(|nodes| nodes / u64::from(search_count)),
        move_time: movetime.map(|time| Duration::from_millis(time.into()) / search_count),
        move_overhead: Duration::ZERO,
        lines: args.multipv.into(),
        ..Request::analysis()
    };
    let search = |roll: Option<Move>| {
        let mut game = game.clone();
        roll.map(|roll| game.play(roll)).transpose()?;
        let report = engine.search(&game, &request, &ProgressControl::start(game.position()));
        Ok(SearchResult { roll, position: game.position().clone(), report })
    };
    rolls.into_iter().map(search).collect()
}

/// Shows the current best move on standard error, if that is a terminal.
struct ProgressControl<'a> {
    position: &'a Position,
    spinner: Option<ProgressBar>,
    stopwatch: Stopwatch,
}

impl ProgressControl<'_> {
    fn start(position: &Position) -> ProgressControl<'_> {
        let spinner = io::stderr().is_terminal().then(ProgressBar::new_spinner);
        ProgressControl { position, spinner, stopwatch: Stopwatch::start() }
    }
}

impl SearchControl for ProgressControl<'_> {
    fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn report(&self, report: &Report) {
        if let (Some(spinner), Some(best)) = (&self.spinner, report.lines.first()) {
            let mv = self.position.notate(best.moves[0]);
            spinner.set_message(format!("depth {}: {} {mv}", report.depth, best.score));
        }
    }
}
