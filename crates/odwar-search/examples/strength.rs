//! Measures the computer against three players who take the best capture on offer.
//!
//! ```text
//! cargo run --release -p odwar-search --example strength -- --games 400 --movetime 100 --log games.tsv
//! ```
//!
//! The tested seat rotates with each game, and each game has its own dice seed.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};
use odwar_rules::{Game, Move, Position, Rules, Scores, Seat};
use odwar_search::{Engine, Level, Request, Stopwatch};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Measures the computer against three players who take the best capture on offer.
#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 400)]
    games: u32,
    #[arg(long, default_value = "chaturaji")]
    rules: Rules,
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u8).range(1..=8))]
    level: u8,
    /// The computer's time for a whole turn, which holds up to two moves [default: 100]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// A limit in place of the time, so that the run repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// Play the computer at this level in the other three seats instead
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(1..=8))]
    against: Option<u8>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Add each game to this file, and count those that it holds without playing them again
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play only part I of N, counted from 1. Parts may share a log, or join theirs with cat
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u32, u32),
}

fn parse_shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    numbers.filter(|&(part, parts)| (1..=parts).contains(&part)).ok_or("write it as 1/2")
}

/// The tested seat's result and search times in one game.
#[derive(Default)]
struct GameStats {
    scores: Scores,
    turns: u64,
    search_time: Duration,
    longest: Duration,
}

fn main() -> Fallible<()> {
    let args = Args::parse();
    if !args.rules.variant().capabilities().scores {
        return Err("--rules must name a game with scores, such as chaturaji".into());
    }
    let settings = args.format_settings();
    let mut games = read_log(&args, &settings)?;
    for number in (0..args.games).filter(|number| number / 4 % args.shard.1 + 1 == args.shard.0) {
        if games.contains_key(&number) {
            continue;
        }
        let stats = play_game(&args, number)?;
        if let Some(path) = &args.log {
            let GameStats { scores: Scores([s, w, n, e]), turns, search_time, longest } = stats;
            let (search_time, longest) = (search_time.as_micros(), longest.as_micros());
            let row = format!(
                "{settings}\t{number}\t{s}\t{w}\t{n}\t{e}\t{turns}\t{search_time}\t{longest}\n"
            );
            OpenOptions::new().create(true).append(true).open(path)?.write_all(row.as_bytes())?;
        }
        games.insert(number, stats);
    }
    games.retain(|&number, _| number < args.games);
    println!("{settings}");
    print_summary(&games);
    Ok(())
}

impl Args {
    fn move_time(&self) -> Option<Duration> {
        self.nodes.is_none().then(|| Duration::from_millis(self.movetime.unwrap_or(100)))
    }

    /// The settings that determine the games. Each row of the log starts with this text.
    fn format_settings(&self) -> String {
        let limit = match self.nodes {
            Some(nodes) => format!("{nodes} nodes"),
            None => format!("{:?}", self.move_time().unwrap_or_default()),
        };
        let others = self
            .against
            .map_or("best-capture players".to_owned(), |level| format!("of level {level}"));
        let Args { rules, level, seed, .. } = self;
        format!("{rules}: level {level} at {limit} a turn against three {others}, seed {seed}")
    }
}

fn read_log(args: &Args, settings: &str) -> Fallible<BTreeMap<u32, GameStats>> {
    let text = match args.log.as_ref().map(fs::read_to_string) {
        Some(Err(error)) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
        text => text.and_then(Result::ok).unwrap_or_default(),
    };
    let row = |line: &str| {
        let fields = line.strip_prefix(settings)?.strip_prefix('\t')?.split('\t');
        let numbers: Vec<u64> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let [number, s, w, n, e, turns, search_time, longest] = numbers[..] else { return None };
        let scores = Scores([s, w, n, e].map(|score| score as u16));
        let [search_time, longest] = [search_time, longest].map(Duration::from_micros);
        Some((number as u32, GameStats { scores, turns, search_time, longest }))
    };
    let format_error =
        |line| format!("line {line} of the log is not a game of this run ({settings})");
    text.lines()
        .zip(1..)
        .map(|(text, line)| row(text).ok_or_else(|| format_error(line).into()))
        .collect()
}

fn get_tested_seat(number: u32) -> Seat {
    Seat::ALL[number as usize % 4]
}

fn play_game(args: &Args, number: u32) -> Fallible<GameStats> {
    let mut random = ChaCha8Rng::seed_from_u64(u64::from(args.seed) << 32 | u64::from(number));
    let (mut game, mut stats) = (Game::new(args.rules), GameStats::default());
    let (dice_seed, mut engine) = (random.next_u64(), Engine::new());
    while game.position().outcome().is_none() {
        if let Some(roll) = game.position().seeded_roll(dice_seed) {
            game.play(roll)?;
            continue;
        }
        let is_measured = game.position().turn() == get_tested_seat(number);
        let Some(level) = is_measured.then_some(args.level).or(args.against).and_then(Level::new)
        else {
            game.play(find_best_capture(game.position(), &mut random)?)?;
            continue;
        };
        let request = Request {
            nodes: args.nodes,
            move_time: args.move_time(),
            seed: random.next_u64(),
            ..Request::opponent(level)
        };
        let report = engine.search(&game, &request, &Stopwatch::start());
        if is_measured {
            stats.turns += 1;
            stats.search_time += report.elapsed;
            stats.longest = stats.longest.max(report.elapsed);
        }
        for &mv in report.best_turn() {
            game.play(mv)?;
        }
    }
    Ok(GameStats { scores: game.position().scores().unwrap_or_default(), ..stats })
}

/// The move, with either die, that scores the most. It is a random one among equals.
fn find_best_capture(position: &Position, random: &mut ChaCha8Rng) -> Fallible<Move> {
    let mut best = None;
    for mv in position.legal_moves().into_iter().filter(|&mv| mv != Move::Pass) {
        let rank =
            (position.after(mv)?.scores().unwrap_or_default()[position.turn()], random.next_u64());
        best = best.filter(|&(best_rank, _)| best_rank > rank).or(Some((rank, mv)));
    }
    Ok(best.ok_or("there is no move")?.1)
}

fn print_summary(games: &BTreeMap<u32, GameStats>) {
    let count = |predicate: &dyn Fn(Seat, Scores) -> bool| {
        games
            .iter()
            .filter(|&(&number, game)| predicate(get_tested_seat(number), game.scores))
            .count()
    };
    let outright = count(&|seat, scores| scores.leaders() == [seat]);
    let ranks = [1, 2, 3, 4].map(|rank| count(&|seat, scores| scores.rank(seat) == rank));
    let seats =
        Seat::ALL.map(|target| count(&|seat, scores| seat == target && scores.leaders() == [seat]));
    println!("first outright: {}", format_proportion(outright, games.len()));
    println!("first, shared:  {}", format_proportion(ranks[0] - outright, games.len()));
    println!("places 1 to 4: {ranks:?}; outright firsts as South, West, North and East: {seats:?}");
    let turns: u64 = games.values().map(|game| game.turns).sum();
    let search_time: Duration = games.values().map(|game| game.search_time).sum();
    let longest = games.values().map(|game| game.longest).max().unwrap_or_default();
    println!(
        "{turns} turns: mean {:.1?}, longest {longest:.1?}",
        search_time.div_f64(turns.max(1) as f64)
    );
}

/// With Wilson's interval.
fn format_proportion(hits: usize, games: usize) -> String {
    const Z: f64 = 1.96;
    let (k, n) = (hits as f64, games.max(1) as f64);
    let margin = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt();
    let [low, high] = [-margin, margin].map(|side| 100.0 * (k + Z * Z / 2.0 + side) / (n + Z * Z));
    format!(
        "{hits} of {games}, {:.1}% (95% interval {:.1} to {high:.1})",
        100.0 * k / n,
        low.max(0.0)
    )
}
