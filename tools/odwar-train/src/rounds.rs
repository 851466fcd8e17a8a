//! `odwar-train rounds`: plays games, fits a network to them, and keeps it only if it wins.
//!
//! Each round has a directory, whose files record its progress. `verdict.txt` is written last.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};
use odwar_match::stats::{Hypothesis, Sprt};
use odwar_match::{MatchPgnFile, Standings};
use odwar_rules::Variant;
use odwar_search::network::Network;

use crate::atomic_file::write_atomically;
use crate::match_args::MatchArgs;
use crate::options::{Threads, create_game_parser};
use crate::self_play::DEFAULT_CONTEMPT;
use crate::{fit, games};

const ACCEPTED_PREFIX: &str = "kept";

#[derive(clap::Args)]
pub struct Args {
    /// The game to train for
    #[arg(long, value_parser = create_game_parser())]
    game: Variant,
    /// The directory of the rounds. Its `best.nn` is the best network so far
    #[arg(long)]
    dir: PathBuf,
    /// The total number of rounds, including finished ones
    #[arg(long, default_value_t = 1)]
    rounds: u64,
    /// The training games of each round
    #[arg(long, default_value_t = 40_000)]
    games: u64,
    /// Each of their searches ends with the iteration that passes this many nodes
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// Fit to the games of at most this many of the latest rounds
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    window: u64,
    /// Further files of games to fit to
    #[arg(long, value_name = "FILE", num_args = 1..)]
    also: Vec<PathBuf>,
    /// The most games of a match, if its SPRT has not ended it
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(2..))]
    match_games: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    fitting: fit::Settings,
    #[command(flatten)]
    match_args: MatchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let variant = args.game;
    // Validate the engine before hours of self-play.
    args.match_args.create_match(variant, Default::default(), 0, args.threads)?;
    fs::create_dir_all(&args.dir).with_context(|| args.dir.display().to_string())?;
    let mut best = args.dir.join("start.nn");
    if !best.exists() {
        write_atomically(
            &best,
            &Network::get_built_in(variant).context("the game has no network")?.to_bytes(),
        )?;
    }
    for round in 1..=args.rounds {
        let (candidate, verdict) =
            (args.get_path(round, "network.nn"), args.get_path(round, "verdict.txt"));
        if !verdict.exists() {
            let summary =
                args.play_round(round, &best).with_context(|| format!("round {round}"))?;
            write_atomically(&verdict, summary.as_bytes())?;
        }
        let summary = fs::read_to_string(verdict)?;
        print!("round {round}: {summary}");
        if summary.starts_with(ACCEPTED_PREFIX) {
            best = candidate;
        }
        write_atomically(&args.dir.join("best.nn"), &fs::read(&best)?)?;
    }
    Ok(())
}

impl Args {
    fn get_path(&self, round: u64, name: &str) -> PathBuf {
        self.dir.join(format!("round-{round}")).join(name)
    }

    /// Runs the remaining steps of `round`, and returns the text of its `verdict.txt`.
    fn play_round(&self, round: u64, best: &Path) -> anyhow::Result<String> {
        let Args { game, games, nodes, threads, fitting: settings, .. } = *self;
        let (candidate, seed) = (self.get_path(round, "network.nn"), settings.seed * 1000 + round);
        if !candidate.exists() {
            fs::create_dir_all(self.get_path(round, ""))?;
            let (out, network) = (self.get_path(round, "games.bin"), Some(best.to_owned()));
            let (from, rules, contempt) = (network.clone(), None, DEFAULT_CONTEMPT);
            games::run(&games::Args {
                game,
                games,
                nodes,
                seed,
                rules,
                contempt,
                stop_early: true,
                network,
                threads,
                out,
            })?;
            let latest = (round.saturating_sub(self.window) + 1..=round)
                .map(|round| self.get_path(round, "games.bin"));
            let files = self.also.iter().cloned().chain(latest).collect();
            fit::run(&fit::Args { game, files, out: candidate.clone(), from, settings, threads })?;
        }

        let option = |path: &Path| vec![("EvalFile".to_owned(), path.display().to_string())];
        let mut engine_match =
            self.match_args.create_match(game, [&candidate, best].map(option), seed, threads)?;
        let sprt = Sprt::new(0.0, 20.0, 0.05, 0.05)?;
        (engine_match.sprt, engine_match.pairs) = (Some(sprt), self.match_games / 2);
        let mut standings = Standings::default();
        let mut pgn_file = MatchPgnFile::open(
            &self.get_path(round, "match.pgn"),
            &engine_match,
            &engine_match.check_engines()?,
            &mut standings,
        )?;
        engine_match
            .play(&mut standings, &AtomicBool::new(false), |game, _| pgn_file.append(game))?;
        ensure!(
            standings.players.iter().all(|player| player.forfeits.is_empty()),
            "a game was forfeited"
        );

        let elo = standings.independent_pairs.elo().context("no pair of games was finished")?;
        let wins = sprt
            .decide(&standings.independent_pairs)
            .map_or(elo.low > 0.0, |hypothesis| hypothesis == Hypothesis::H1);
        let (decision, games) =
            (if wins { ACCEPTED_PREFIX } else { "dropped" }, standings.game_count());
        Ok(format!(
            "{decision}, {:+.0} Elo ({:+.0} to {:+.0}) in {games} games\n",
            elo.value, elo.low, elo.high
        ))
    }
}
