//! Plays games at full speed while the host is killed repeatedly.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::harness::{Host, Player, create_data_directory, join_game, random_line};

const DRIVER_COUNT: u32 = 20;
const PLIES: usize = 200;
/// The host is killed shortly after a random number of moves below this.
const MAX_MOVES: usize = 1000;
const MAX_LIFETIME: Duration = Duration::from_secs(5);
/// One kill in this many comes while the host is starting.
const EARLY_KILL_RATIO: u32 = 10;
const MAX_DELAY_MICROS: u64 = 20_000;
const TIMEOUT: Duration = Duration::from_secs(60);
const NO_LIMITS: [&str; 4] = ["--client-rate", "1000000", "--max-rate", "1000000"];

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 100)]
    kills: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Plays one line repeatedly, each time as a new game.
struct GameDriver {
    game: u32,
    line: Vec<String>,
    /// The number of the game's moves that the host has acknowledged.
    acknowledged_count: usize,
    sent_count: usize,
    /// The number of moves that were stored, but not acknowledged before a kill.
    unacknowledged_count: usize,
}

impl GameDriver {
    async fn check(&mut self, url: &str) -> anyhow::Result<[Player; 2]> {
        let (players, state) = join_game(url, self.game, false).await?;
        let stored = state["moves"].as_array().context("the state has no moves")?;
        let (game, count) = (self.game, stored.len());
        ensure!(
            count >= self.acknowledged_count,
            "game {game} has lost moves: it has {count} of {}",
            self.acknowledged_count
        );
        ensure!(
            count <= self.sent_count,
            "game {game} has {count} moves of {} sent",
            self.sent_count
        );
        let is_same = stored.iter().zip(&self.line).all(|(entry, text)| entry["code"] == **text);
        ensure!(is_same, "game {game} has other moves than were sent");
        ensure!(state["room"]["status"] == "playing", "game {game} has ended: {}", state["room"]);
        self.unacknowledged_count += count - self.acknowledged_count;
        self.acknowledged_count = count;
        Ok(players)
    }

    async fn play(&mut self, url: &str, acknowledged: &Cell<usize>) -> anyhow::Result<()> {
        loop {
            let mut players = self.check(url).await?;
            while let Some(text) = self.line.get(self.acknowledged_count) {
                self.sent_count = self.acknowledged_count + 1;
                let [mover, other] =
                    players.get_disjoint_mut([self.acknowledged_count % 2, self.sent_count % 2])?;
                mover.send("move", json!({"step": self.acknowledged_count, "text": text})).await?;
                mover.result().await?;
                self.acknowledged_count = self.sent_count;
                acknowledged.set(acknowledged.get() + 1);
                other.read_until(r#"{"event":"moved""#).await?;
            }
            (self.game, self.acknowledged_count, self.sent_count) =
                (self.game + DRIVER_COUNT, 0, 0);
        }
    }
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(args.seed);
    let driver = |game| {
        let line = random_line(PLIES, &mut random);
        GameDriver { game, line, acknowledged_count: 0, sent_count: 0, unacknowledged_count: 0 }
    };
    let mut drivers: Vec<_> = (0..DRIVER_COUNT).map(driver).collect();
    let (data, acknowledged) = (create_data_directory()?, Cell::new(0));
    for _ in 0..args.kills {
        let mut host = Host::spawn(data.path(), &NO_LIMITS)?;
        let delay = Duration::from_micros(random.random_range(0..MAX_DELAY_MICROS));
        if random.random_ratio(1, EARLY_KILL_RATIO) {
            sleep(delay).await;
            continue;
        }
        let url = host.socket_url()?;
        let (started_at, last) =
            (Instant::now(), acknowledged.get() + random.random_range(0..MAX_MOVES));
        let kill = async {
            while acknowledged.get() < last && started_at.elapsed() < MAX_LIFETIME {
                sleep(Duration::from_millis(1)).await;
            }
            sleep(delay).await;
            drop(host);
        };
        let play = timeout(
            TIMEOUT,
            join_all(drivers.iter_mut().map(|driver| driver.play(&url, &acknowledged))),
        );
        for results in tokio::join!(play, kill).0? {
            // A lost connection is the only expected error.
            results.or_else(|error| {
                error.downcast::<tokio_tungstenite::tungstenite::Error>().map(drop)
            })?;
        }
    }

    let mut host = Host::spawn(data.path(), &NO_LIMITS)?;
    let url = host.socket_url()?;
    let mut games = 0;
    for driver in &mut drivers {
        loop {
            timeout(TIMEOUT, driver.check(&url)).await??;
            games += 1;
            let Some(earlier) = driver.game.checked_sub(DRIVER_COUNT) else { break };
            (driver.game, driver.acknowledged_count, driver.sent_count) = (earlier, PLIES, PLIES);
        }
    }
    let acknowledged = acknowledged.get();
    let unacknowledged_count: usize =
        drivers.iter().map(|driver| driver.unacknowledged_count).sum();
    ensure!(acknowledged > 0, "no move was played between the kills");
    println!(
        "{} kills, {games} games, {acknowledged} acknowledged moves: none lost or doubled",
        args.kills
    );
    println!(
        "{unacknowledged_count} more were stored just before a kill, and found there afterwards"
    );
    Ok(())
}
