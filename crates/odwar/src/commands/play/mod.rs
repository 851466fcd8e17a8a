//! `odwar play`.

mod autosaver;
mod command;
mod console;
mod game_loop;
mod menu;
mod opponent;
mod save_file;
mod seats;
mod storage;
mod substitution;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use odwar_play::{GameSession, MAX_PLIES};
use odwar_rules::Game;
use odwar_search::Level;

use self::autosaver::Autosaver;
use self::console::Console;
use self::game_loop::GameLoop;
use self::opponent::Opponent;
use self::save_file::SaveFile;
use self::seats::{DEFAULT_LEVEL, Players, SideChoice};
use super::pgn::input::EncodingArgs;
use super::position::PositionArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The engine's strength, from 1 (a child can win) to 8 (full strength) [default: 3]
    #[arg(long, value_name = "1..8", value_parser = seats::parse_level)]
    level: Option<Level>,
    /// The side that you play [default: first]
    #[arg(long, ignore_case = true)]
    side: Option<SideChoice>,
    /// In Chaturaji, who sits south, west, north and east, such as "person,3,person,8"
    #[arg(long, value_parser = seats::parse_players, conflicts_with_all = ["side", "level"])]
    seats: Option<Players>,
    /// The longest that the engine thinks about a move or a hint
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    movetime: u32,
    /// Make the same mistakes, and throw the same dice, as another game with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the game in this new PGN file [default: a file in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Do not keep the game
    #[arg(long, conflicts_with = "save")]
    no_save: bool,
    /// Go on with the game in a PGN file, or with your latest unfinished game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "fen", "moves"])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(path) = &args.save {
        let name = path.display();
        ensure!(!path.exists(), "\"{name}\" exists: go on with it by --resume, or name a new file");
    }
    let mut console = Console::from_stdio()?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (session, resumed_file) = match &args.resume {
        Some(path) => {
            let (mut session, players, file) =
                storage::load_game(path.as_deref(), args.encoding, &mut console)?;
            configure_resumed_game(&mut session, players, &args, seed)?;
            (session, file)
        }
        None => match configure_new_game(&args, seed, &mut console)? {
            Some(session) => (session, None),
            None => return Ok(()),
        },
    };
    let rules = session.game().rules();
    ensure!(
        args.seats.is_none() || !rules.variant().is_two_player(),
        "--seats is for Chaturaji, the game for four: use --side and --level"
    );
    let file = match args.save {
        Some(path) => Some(SaveFile::new(path)),
        None if args.no_save => None,
        None => Some(resumed_file.map_or_else(|| storage::get_default_file(rules), Ok)?),
    };
    let move_time = Duration::from_millis(args.movetime.into());
    let opponent = Opponent::new(move_time, session.seed().unwrap_or(seed));
    GameLoop::new(session, Autosaver::new(file), console, opponent).run()
}

/// At a terminal, prompts for the settings that `args` omit. Returns `None` if the player quits.
fn configure_new_game(
    args: &Args,
    seed: u64,
    console: &mut Console,
) -> anyhow::Result<Option<GameSession>> {
    let game = match &args.position {
        PositionArgs { rules: None, fen: None, moves: None } if console.is_terminal() => {
            let Some(rules) = menu::prompt_rules(console)? else { return Ok(None) };
            Game::new(rules)
        }
        position => position.build_game()?,
    };
    ensure!(game.moves().len() <= MAX_PLIES, "a game has at most {MAX_PLIES} plies");
    let should_prompt = console.is_terminal() && args.seats.is_none();
    let side = match args.side {
        None if should_prompt => menu::prompt_side(console, game.position())?,
        side => side.or(Some(SideChoice::First)),
    };
    let Some(side) = side else { return Ok(None) };
    let players =
        args.seats.map_or_else(|| side.assign_players(game.position(), DEFAULT_LEVEL, seed), Ok)?;
    let level = match args.level {
        None if should_prompt && side != SideChoice::Both => match menu::prompt_level(console)? {
            None => return Ok(None),
            level => level,
        },
        level => level,
    };
    let players = level.into_iter().fold(players, seats::set_levels);
    Ok(Some(storage::create_session(&game, players, seed)))
}

/// Sets the seed and the players to the saved ones, unless `args` override the players.
fn configure_resumed_game(
    session: &mut GameSession,
    saved_players: Players,
    args: &Args,
    seed: u64,
) -> anyhow::Result<()> {
    match session.seed() {
        Some(saved_seed) => ensure!(
            args.seed.is_none_or(|seed| seed == saved_seed),
            "the game has its own dice, from the seed {saved_seed}: leave out --seed"
        ),
        None => session.set_seed(seed),
    }
    let level = seats::get_max_level(saved_players).unwrap_or(DEFAULT_LEVEL);
    let players = args.side.map(|side| side.assign_players(session.game().position(), level, seed));
    let players = players.transpose()?.or(args.seats).unwrap_or(saved_players);
    storage::set_players(session, args.level.into_iter().fold(players, seats::set_levels));
    Ok(())
}
