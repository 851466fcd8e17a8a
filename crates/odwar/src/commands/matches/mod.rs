//! `odwar match`.

mod players;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::error::ErrorKind;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use odwar_match::openings::parse_openings;
use odwar_match::stats::Sprt;
use odwar_match::{Match, MatchError, MatchPgnFile, Openings, PlayedGame, Standings, Termination};
use odwar_rules::Rules;

use self::players::PlayerArgs;
use self::summary::Summary;
use crate::commands::pgn::input::EncodingArgs;
use crate::commands::progress::print_progress;

const DEFAULT_GAMES: u32 = 100;

/// An SPRT decides long before this many games.
const DEFAULT_SPRT_GAMES: u32 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  odwar match --nodes 3000 --first option.Contempt=0 --second option.Contempt=50
  odwar match --rules shatranj --second fairy-stockfish --clock 10+0.1 --games 200 --pgn games.pgn
  odwar match --first ./new --second ./old --clock 2+0.02 --sprt 0,10 --concurrency 4";

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule string: a preset, then any overrides
    #[arg(long, default_value = "jetan")]
    rules: String,
    /// Games to play; each opening is played twice [default: 100, or until the SPRT ends]
    #[arg(long, value_name = "N", value_parser = parse_even_count)]
    games: Option<u32>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Save each game here as it ends; the same command again resumes from this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: Box<PlayerArgs>,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    arbiter: ArbiterArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings", mut_arg("encoding", |arg| arg.requires("openings")))]
struct OpeningArgs {
    /// The seed of the random openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The length of the random openings [default: 8], or the most to take of each in the file
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=40))]
    opening_plies: Option<u32>,
    /// Take the openings, in order, from PGN or from lines that each hold moves, a FEN or EPD
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

impl OpeningArgs {
    fn load_openings(&self, rules: Rules) -> anyhow::Result<Openings> {
        let Some(path) = &self.openings else {
            return Ok(Openings::Random {
                plies: self.opening_plies.unwrap_or(8),
                seed: self.seed,
            });
        };
        let max_plies = self.opening_plies.map_or(usize::MAX, |plies| plies as usize);
        let read = || {
            let text = self.encoding.decode(&std::fs::read(path)?)?;
            anyhow::Ok(parse_openings(&text, rules, max_plies)?)
        };
        let (games, warning) =
            read().with_context(|| format!("cannot take openings from {}", path.display()))?;
        warning.inspect(|warning| print_progress(format!("note: {}, {warning}", path.display())));
        Ok(Openings::Listed(games))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtArgs {
    /// Stop once the first player's lead, in normalised Elo, is shown to be ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = parse_number_pair)]
    sprt: Option<(f64, f64)>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Arbiter")]
struct ArbiterArgs {
    /// Milliseconds by which a move may be late [default: 0 on a clock, 1000 at a fixed time]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// Seconds after which an engine has hung, where no time limit applies
    #[arg(long, value_name = "S", default_value = "60", value_parser = parse_timeout)]
    timeout: Duration,
    /// The length at which a game is drawn
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u16).range(1..=Match::MAX_PLIES as i64))]
    max_plies: u16,
    /// End a game once both engines have seen one side this far behind for four moves each; under chief-loss=draw, only mate scores count
    #[arg(long, value_name = "CENTIPAWNS", value_parser = value_parser!(u32).range(1..))]
    resign: Option<u32>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.build_settings()?;
    let names = settings.check_engines()?;
    let mut standings = Standings::default();
    let open = |path: &PathBuf| {
        MatchPgnFile::open(path, &settings, &names, &mut standings)
            .with_context(|| format!("cannot save the games in {}", path.display()))
    };
    let mut pgn_file = args.pgn.as_ref().map(open).transpose()?;
    if standings.game_count() > 0 {
        print_progress(format!("resuming; games already played: {}", standings.game_count()));
    }

    stop_on_interrupt()?;
    let bar = create_progress_bar(&settings, &standings)?;
    let result = settings.play(&mut standings, &STOP, |played, standings| {
        report_forfeit(&bar, &names, played);
        bar.set_message(
            Summary { settings: &settings, names: &names, standings }.format_progress(),
        );
        bar.inc(1);
        pgn_file.as_mut().map_or(Ok(()), |pgn_file| pgn_file.append(played))
    });
    bar.finish_and_clear();
    if let Err(MatchError::Io(cause)) = result {
        bail!("cannot save a game: {cause}. The same command resumes the match");
    }
    result?;

    let summary = Summary { settings: &settings, names: &names, standings: &standings };
    if args.json {
        writeln!(io::stdout(), "{}", summary.to_json())?;
    } else {
        write!(io::stdout(), "{summary}")?;
    }
    let remedy = match args.pgn {
        Some(_) => "the same command resumes it",
        None => "with --pgn FILE, a match can be resumed",
    };
    ensure!(settings.is_over(&standings), "the match was interrupted; {remedy}");
    Ok(())
}

impl Args {
    fn build_settings(&self) -> anyhow::Result<Match> {
        let players =
            self.players.build_players().unwrap_or_else(|cause| exit_with_usage_error(cause));
        let mut settings = Match::new(self.rules.parse::<Rules>()?.require_two_players()?, players);
        let SprtArgs { sprt, alpha, beta } = self.sprt;
        let sprt = sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1, alpha, beta)).transpose();
        settings.sprt = sprt.unwrap_or_else(|cause| exit_with_usage_error(cause));
        let default_games =
            if settings.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        settings.pairs = self.games.unwrap_or(default_games) / 2;
        settings.concurrency = self.concurrency.into();
        settings.openings = self.openings.load_openings(settings.rules)?;
        settings.margin = self.arbiter.margin.map(|millis| Duration::from_millis(millis.into()));
        settings.timeout = self.arbiter.timeout;
        settings.max_plies = self.arbiter.max_plies.into();
        settings.resign = self.arbiter.resign;
        Ok(settings)
    }
}

/// Exits as clap does, for an error that involves more than one argument.
fn exit_with_usage_error(cause: impl std::fmt::Display) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{cause}\n")).exit()
}

fn parse_even_count(text: &str) -> Result<u32, &'static str> {
    let count = text.parse().ok().filter(|&count: &u32| count > 0 && count.is_multiple_of(2));
    count.ok_or("it must be an even number above 0, since each opening is played from both sides")
}

fn parse_number_pair(text: &str) -> Result<(f64, f64), &'static str> {
    let parse_parts =
        |(low, high): (&str, &str)| low.trim().parse().ok().zip(high.trim().parse().ok());
    text.split_once(',').and_then(parse_parts).ok_or("it must be two numbers, such as 0,5")
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    players::parse_seconds(text).filter(|time| !time.is_zero()).ok_or("it must be seconds, above 0")
}

/// Makes Ctrl-C stop the match cleanly, so that the summary is printed.
fn stop_on_interrupt() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    std::thread::Builder::new().spawn(move || {
        if runtime.block_on(tokio::signal::ctrl_c()).is_ok() {
            STOP.store(true, Ordering::Relaxed);
        }
    })?;
    Ok(())
}

fn create_progress_bar(settings: &Match, standings: &Standings) -> anyhow::Result<ProgressBar> {
    let games = settings.pairs * 2;
    let template = if games == DEFAULT_SPRT_GAMES {
        "{spinner} {pos} games in {elapsed}  {wide_msg}"
    } else {
        "{bar:20} {pos}/{len}, {eta} left  {wide_msg}"
    };
    let bar = ProgressBar::new(games.into()).with_style(ProgressStyle::with_template(template)?);
    bar.set_position(standings.game_count() as u64);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(500));
    Ok(bar)
}

fn report_forfeit(bar: &ProgressBar, names: &[String; 2], played: &PlayedGame) {
    if let Termination::Forfeit { loser, reason, detail } = &played.termination {
        let (number, name) = (played.number + 1, &names[played.get_player_index(*loser)]);
        bar.suspend(|| {
            print_progress(format!("game {number}: {name} forfeits ({}): {detail}", reason.name()))
        });
    }
}
