//! `odwar-train games`: fills a file with self-play games.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use odwar_log::AppendLog;
use odwar_rules::{Rules, Variant};
use odwar_search::{Engine, SettingError};
use rayon::prelude::*;

use crate::game_file::{GameReader, Version, encode_record, format_header};
use crate::options::{Threads, create_game_parser, read_network};
use crate::self_play::{DEFAULT_CONTEMPT, SelfPlayConfig};

#[derive(clap::Args)]
pub struct Args {
    /// The game to play
    #[arg(long, value_parser = create_game_parser())]
    pub game: Variant,
    /// How many games the file should hold in the end
    #[arg(long)]
    pub games: u64,
    /// Each search ends with the iteration that passes this many nodes
    #[arg(long, default_value_t = 1000)]
    pub nodes: u64,
    /// Give each file its own
    #[arg(long)]
    pub seed: u64,
    /// Play these rules alone, in place of the usual mix
    #[arg(long)]
    pub rules: Option<Rules>,
    /// How far behind a player must be to prefer a draw
    #[arg(long, default_value_t = DEFAULT_CONTEMPT)]
    pub contempt: i32,
    /// Leave four games in five unfinished when they come to an ending, for more middlegames
    #[arg(long)]
    pub stop_early: bool,
    /// Play with this network in place of the built-in one
    #[arg(long)]
    pub network: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
    /// The file to write, or to go on with
    #[arg(long)]
    pub out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let variant = args.game;
    let Args { nodes, seed, rules, contempt, stop_early, .. } = *args;
    ensure!(
        rules.is_none_or(|rules| rules.variant() == variant),
        "those are not rules of {variant}"
    );
    let config = &SelfPlayConfig { variant, rules, nodes, contempt, seed, stops_early: stop_early };
    let network = args.network.as_ref().map(|path| read_network(path, variant)).transpose()?;
    let network = network.map(|network| network.to_bytes());
    let in_file = || args.out.display().to_string();
    let log = AppendLog::open(&args.out).with_context(in_file)?;
    let done = resume(&log, &config.to_string()).with_context(in_file)?;

    let progress = ProgressBar::new(args.games).with_position(done.len() as u64);
    let log = Mutex::new(log);
    let create_engine = || -> Result<Engine, SettingError> {
        let mut engine = Engine::new();
        // The smallest table fits in the processor's cache, and is enough for these node limits.
        engine.set_hash_megabytes(1)?;
        engine.set_network(network.as_deref())?;
        Ok(engine)
    };
    // `par_bridge` starts the games in order, so one thread writes them in order.
    let numbers = (0..args.games).filter(|number| !done.contains(number)).par_bridge();
    args.threads.run_in_pool(|| {
        numbers.try_for_each_init(create_engine, |engine, number| {
            let record = config.play(engine.as_mut().map_err(|error| error.clone())?, number);
            let log = log.lock().expect("no thread panics while it appends");
            log.append(&encode_record(&record)).with_context(in_file)?;
            progress.inc(1);
            Ok(())
        })
    })?;
    progress.finish_and_clear();
    Ok(())
}

/// Returns the numbers of the file's games. Writes the header of an empty file, and removes a
/// truncated last game.
fn resume(log: &AppendLog, settings: &str) -> anyhow::Result<HashSet<u64>> {
    let header = format_header(settings);
    if log.get_length()? == 0 {
        log.append(header.as_bytes())?;
        return Ok(HashSet::new());
    }
    let (mut reader, mut done) = (GameReader::new(log.read_from(0)?)?, HashSet::new());
    ensure!(
        reader.version == Version::Packed,
        "a version 1 file can be read but not extended; use a new file for --out"
    );
    let (actual, expected) = (reader.header.trim_end(), header.trim_end());
    ensure!(
        actual == expected,
        "the file begins with {actual:?}, but this command writes {expected:?}"
    );
    while let Some(record) = reader.next_game()? {
        done.insert(record.number);
    }
    log.truncate(reader.complete_bytes)?;
    Ok(done)
}
