//! The arguments and the progress display that `odwar lab run` and `odwar lab search` share.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use odwar_lab::study::{Run, Shard, Study};
use odwar_rules::{Rules, RulesError};

use crate::commands::progress::print_progress;

const MAX_NODES: i64 = 1_000_000_000;
/// The interval between progress lines when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct PlayArgs {
    /// How many positions the engine looks at for each move
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = nodes_parser())]
    pub nodes: u32,
    /// How far behind a player must be to prefer a draw, in hundredths of a foot soldier
    #[arg(long, value_name = "N", default_value_t = Study::DEFAULT_CONTEMPT, allow_negative_numbers = true, value_parser = contempt_parser())]
    pub contempt: i32,
    /// Decides the openings, and all else that is drawn at random
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The folder for the games
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Play only share I of N; I counts from 1
    #[arg(long, value_name = "I/N", default_value_t = Shard::SINGLE)]
    pub shard: Shard,
    /// End a game once one side is steadily this far ahead, in hundredths of a foot soldier; under chief-loss=draw, only a forced win counts
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=30_000), help_heading = "Shortcuts")]
    resign: Option<u32>,
    /// End a game once the endgame tables in this folder know its result
    #[arg(long, value_name = "DIR", help_heading = "Shortcuts")]
    tables: Option<PathBuf>,
}

pub fn games_parser(min: i64) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(min..=Study::MAX_GAMES.into())
}

pub fn nodes_parser() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=MAX_NODES)
}

pub fn contempt_parser() -> RangedI64ValueParser<i32> {
    value_parser!(i32).range(i64::from(-Study::MAX_CONTEMPT)..=i64::from(Study::MAX_CONTEMPT))
}

pub fn parse_rules(texts: &[String]) -> Result<Vec<Rules>, RulesError> {
    texts.iter().map(|text| text.parse::<Rules>()?.require_two_players()).collect()
}

impl PlayArgs {
    /// An empty study with these settings.
    pub fn build_study(&self) -> anyhow::Result<Study> {
        let mut study = Study::new(self.seed, self.nodes, self.contempt);
        self.resign.inspect(|&lead| study.set_resignation(lead));
        self.tables.iter().try_for_each(|directory| study.set_tables(directory))?;
        Ok(study)
    }

    /// Plays the remaining games of `run`, and returns their number.
    pub fn play(&self, run: Run) -> anyhow::Result<u64> {
        let (games, remaining) = (run.count_games(), run.count_remaining_games());
        if remaining < games {
            print_progress(format!(
                "resuming; games already played: {} of {games}",
                games - remaining
            ));
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {msg}")?;
        let bar = ProgressBar::new(games).with_style(style).with_position(games - remaining);
        bar.set_message("starting");
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (start, mut played_count) = (Instant::now(), 0);
        let mut last_log_time = start;
        let result = run.play(self.threads.map_or(cores, usize::from), || {
            // The kinds of game are interleaved, so the mean time so far predicts the rest.
            played_count += 1;
            let time_left = HumanDuration(
                start.elapsed().mul_f64((remaining - played_count) as f64 / played_count as f64),
            );
            bar.set_message(format!("{time_left} left"));
            bar.inc(1);
            if bar.is_hidden() && last_log_time.elapsed() >= LOG_INTERVAL {
                print_progress(format!("{}/{games} games, {time_left} left", bar.position()));
                last_log_time = Instant::now();
            }
        });
        bar.finish_and_clear();
        result?;
        Ok(remaining)
    }
}
