//! Many games at once, each side moving every 2 s.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use tokio::sync::{Barrier, Semaphore};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use crate::harness::{Host, create_data_directory, join_game, random_line};

/// Between one side's move and the other's.
const MOVE_INTERVAL: Duration = Duration::from_secs(1);
const TARGET_LATENCY: Duration = Duration::from_millis(50);
const LINE_COUNT: usize = 64;
const MAX_CONCURRENT_JOINS: usize = 32;
/// The time allowed beyond that of the moves themselves.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(clap::Args, Clone, Copy)]
pub struct Args {
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=5000))]
    games: u32,
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=600))]
    seconds: u32,
    /// Have each move bring the legal replies, as the pages do on a host without --site
    #[arg(long)]
    positions: bool,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let files = u64::from(2 * args.games + 64);
    ensure!(rlimit::increase_nofile_limit(files)? >= files, "it needs {files} open files");
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let line = |_| Arc::new(random_line(args.seconds as usize, &mut random));
    let lines: Vec<_> = (0..LINE_COUNT).map(line).collect();
    let data = create_data_directory()?;
    let mut host = Host::spawn(data.path(), &[])?;
    let url = host.socket_url()?;

    let seated = Arc::new(Barrier::new(args.games as usize + 1));
    let join_permits = Arc::new(Semaphore::new(MAX_CONCURRENT_JOINS));
    let mut games = JoinSet::new();
    for (number, line) in (0..args.games).zip(lines.iter().cycle().cloned()) {
        let (url, seated, join_permits) = (url.clone(), seated.clone(), join_permits.clone());
        let offset = MOVE_INTERVAL.mul_f64(random.random());
        games.spawn(async move {
            let permit = join_permits.acquire().await?;
            let joined = join_game(&url, number, args.positions).await;
            drop(permit);
            seated.wait().await;
            let (mut players, _) = joined?;
            let mut due = Instant::now() + offset;
            let mut delays = Vec::new();
            for (step, text) in line.iter().enumerate() {
                due += MOVE_INTERVAL;
                sleep_until(due).await;
                players[0].send("move", json!({"step": step, "text": text})).await?;
                let event = players[1].read_until(r#"{"event":"moved""#).await?;
                // Measured from the scheduled time, to avoid coordinated omission.
                delays.push(due.elapsed());
                ensure!(event.contains(&format!(r#"[{{"code":"{text}""#)), "another move came");
                players[0].result().await?;
                players.reverse();
            }
            // They stay connected until all have finished.
            anyhow::Ok((delays, players))
        });
    }
    timeout(TIMEOUT, seated.wait()).await.context("the games could not be made in time")?;
    let before = read_cpu_time(&host);
    let results = timeout(MOVE_INTERVAL * args.seconds + TIMEOUT, games.join_all()).await;
    let used = read_cpu_time(&host).zip(before).map(|(after, before)| after - before);
    let results = results.context("the games fell too far behind")?.into_iter();
    let results: Vec<_> = results.collect::<anyhow::Result<_>>()?;

    let mut delays: Vec<_> = results.iter().flat_map(|(delays, _)| delays).collect();
    delays.sort();
    let moves = delays.len();
    let percentile = |fraction: f64| delays[((moves as f64 * fraction).ceil() as usize).max(1) - 1];
    let in_time = delays.partition_point(|&&delay| delay <= TARGET_LATENCY) as f64 / moves as f64;
    println!("{} games, {moves} moves in {} s", args.games, args.seconds);
    println!(
        "to the opponent: median {:.1?}, 99% {:.1?}, 99.9% {:.1?}, worst {:.1?}; {:.2}% within {TARGET_LATENCY:?}",
        percentile(0.5),
        percentile(0.99),
        percentile(0.999),
        percentile(1.0),
        100.0 * in_time,
    );
    if let Some((used, peak)) = used.zip(read_peak_megabytes(&host)) {
        let each = used / moves as u32;
        println!("the host: at most {peak} MB resident, {each:.0?} of processor time a move");
    }
    Ok(())
}

/// This and [`read_peak_megabytes`] return `None` except on Linux.
fn read_cpu_time(host: &Host) -> Option<Duration> {
    const TICK: Duration = Duration::from_millis(10);
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", host.0.id())).ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    Some(TICK * user_and_system.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?)
}

fn read_peak_megabytes(host: &Host) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", host.0.id())).ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024 / 1_000_000)
}
