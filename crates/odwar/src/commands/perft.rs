//! `odwar perft`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Context;
use clap::value_parser;
use rayon::prelude::*;

use super::position::PositionArgs;
use super::progress::print_progress;

#[derive(clap::Args)]
pub struct Args {
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=64))]
    depth: u32,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    /// Share the first moves among this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut branches = args.position.build_game()?.position().perft_branches();
    branches.retain(|_| args.depth > 0);
    branches.sort_by_cached_key(|(mv, _)| mv.to_string());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build();
    let pool = pool.context("cannot start a thread")?;

    let start_time = Instant::now();
    let counts: Vec<u64> = pool.install(|| {
        branches.par_iter().with_max_len(1).map(|(_, next)| next.perft(args.depth - 1)).collect()
    });
    let total = if args.depth == 0 { 1 } else { counts.iter().sum() };
    let seconds = start_time.elapsed().as_secs_f64().max(1e-9);
    print_progress(format_args!("{seconds:.3} s, {:.0} nodes/s", total as f64 / seconds));

    let mut stdout = io::stdout().lock();
    for ((mv, _), count) in branches.iter().zip(counts).filter(|_| args.divide) {
        writeln!(stdout, "{mv}: {count}")?;
    }
    Ok(writeln!(stdout, "{total}")?)
}
