//! `odwar pgn annotate`.

mod checkpoint;

use std::io::Seek;
use std::path::Path;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use odwar_analysis::annotation::{SearchLimit, add_signature, analyse_move, annotate_with};
use odwar_pgn::Reader;
use odwar_search::{Engine, Stopwatch};
use tempfile::SpooledTempFile;

use self::checkpoint::Checkpoint;
use super::input::InputArgs;
use super::output::{OutputArgs, copy_games, format_pgn};
use crate::commands::atomic_file::{Output, write_output};
use crate::commands::progress::print_progress;

/// The validated input is buffered in memory up to this size, and in a temporary file beyond it.
const SPOOL_BYTES: usize = 1 << 24;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Nodes to search for each move
    #[arg(long, value_name = "N", default_value_t = SearchLimit::DEFAULT_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search each move to this depth instead
    #[arg(long, value_name = "N", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..=64))]
    depth: Option<u32>,
    /// Threads to search with; with more than one, two runs may differ
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let limit = args.depth.map_or(SearchLimit::Nodes(args.nodes), SearchLimit::Depth);
    let style = ProgressStyle::with_template("{prefix} {bar:20} {pos}/{len} plies, {eta} left")?;
    let mut engine = Engine::new();
    engine.set_threads(args.threads.into())?;
    let checkpoint = write_output(args.output.get_path(), |output| {
        // All games are validated before the first search, so that an error is reported early.
        let mut spool = SpooledTempFile::new(SPOOL_BYTES);
        let counts = copy_games(&args.input, &mut spool, |location, record| {
            let variant = record.rules().variant();
            if !variant.is_two_player() {
                print_progress(format_args!(
                    "{location}: note: games of {variant} are not annotated; it is copied as it is"
                ));
                return Ok(());
            }
            Ok(add_signature(record, limit)?)
        })?;
        if args.output.get_path() != Path::new("-") {
            counts.ensure_no_errors()?;
        }
        let checkpoint = match output {
            Output::File(file) => {
                file.ensure_target_unchanged()?;
                Some(Checkpoint::open(file.get_target(), limit)?)
            }
            Output::Stream(_) => None,
        };
        spool.rewind()?;
        for (number, entry) in (1..).zip(Reader::new(spool)) {
            let (mut record, label) = (entry?.record, format!("game {number}"));
            let bar = ProgressBar::new(record.main_line().count() as u64);
            let bar = bar.with_style(style.clone()).with_prefix(label.clone());
            annotate_with(&mut record, limit, |game, mv| {
                let mut analyse =
                    || Ok(analyse_move(&mut engine, game, mv, limit, &Stopwatch::start())?);
                let analysis = match &checkpoint {
                    Some(checkpoint) => checkpoint.get_or_analyse(game, mv, analyse),
                    None => analyse(),
                };
                bar.inc(1);
                analysis
            })?;
            bar.finish_and_clear();
            output.as_writer().write_all(format_pgn(&record, &label)?.as_bytes())?;
        }
        counts.ensure_no_errors()?;
        Ok(checkpoint)
    })?;
    checkpoint.map_or(Ok(()), Checkpoint::delete)
}
