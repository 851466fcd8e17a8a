//! The location and the tags of saved games, and how they are loaded.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::Timestamp;
use odwar_pgn::{Entry, Record};
use odwar_play::{Edit, GameSession, Player};
use odwar_rules::{Game, Rules, Seat};

use super::console::Console;
use super::save_file::SaveFile;
use super::seats::{self, DEFAULT_LEVEL, Players};
use crate::commands::data_directory::get_data_directory;
use crate::commands::pgn::input::{EncodingArgs, format_read_error};

/// The stored `Event` tag that identifies a file written by this command.
const EVENT_TAG: &str = "Terminal game";
/// The stored name of a person who has not entered one.
pub const DEFAULT_NAME: &str = "Player";

fn get_games_directory() -> anyhow::Result<PathBuf> {
    get_data_directory("games")
        .context("there is no home directory to save games in: use --save FILE or --no-save")
}

/// A new file in the data directory, named by the UTC date and the preset.
pub fn get_default_file(rules: Rules) -> anyhow::Result<SaveFile> {
    let name = format!("{}-{}.pgn", Timestamp::now().strftime("%Y-%m-%d"), rules.preset().name);
    Ok(SaveFile::new(get_games_directory()?.join(name)))
}

pub fn create_session(opening: &Game, players: Players, seed: u64) -> GameSession {
    let mut session = GameSession::from_game(opening, |seat| players[seat.index()]);
    session.set_seed(seed);
    let date = Timestamp::now().strftime("%Y.%m.%d").to_string();
    session.set_tag("Date", &date).expect("the tag is valid");
    set_players(&mut session, players);
    session
}

/// Assigns `players`, and sets the tags from which [`restore_session`] recovers them.
pub fn set_players(session: &mut GameSession, players: Players) {
    session.assign_players(|seat| players[seat.index()]);
    session.set_tag("Event", EVENT_TAG).expect("the tag is valid");
    for seat in seats::list_person_seats(session) {
        if session.player_name(seat).is_none() {
            session
                .edit(Edit::Name { seat, name: DEFAULT_NAME.to_owned() })
                .expect("the name is valid");
        }
    }
}

/// For a `record` from another program, the person gets the side to move, and a declared result
/// such as a resignation is cleared.
fn restore_session(mut record: Record) -> (GameSession, Players) {
    let rules = record.rules();
    let names: Vec<&str> = rules.seats().iter().filter_map(|&seat| record.player(seat)).collect();
    let has_known_players = record.tag("Event") == Some(EVENT_TAG)
        || names == [DEFAULT_NAME; 2]
        || (!rules.variant().is_two_player() && !names.is_empty());
    let mut session = GameSession::from_record(record.clone());
    let mut players = Seat::ALL.map(|seat| session.named_player(seat).unwrap_or(Player::Person));
    if players == [Player::Person; 4] && !has_known_players {
        record.set_declared_result(None);
        session = GameSession::from_record(record);
        players = [seats::to_engine_player(DEFAULT_LEVEL); 4];
        players[session.turn().index()] = Player::Person;
    }
    (session, players)
}

/// Loads the last game of `path`, or of the latest unfinished file. The file is returned for
/// autosaving only if rewriting it would lose nothing.
pub fn load_game(
    path: Option<&Path>,
    encoding: EncodingArgs,
    console: &mut Console,
) -> anyhow::Result<(GameSession, Players, Option<SaveFile>)> {
    let path = path.map_or_else(|| find_latest_unfinished(encoding), |path| Ok(path.to_owned()))?;
    let name = path.display();
    let (game_count, Entry { record, warnings, .. }) =
        read_last_game(&path, encoding).with_context(|| format!("cannot resume \"{name}\""))?;
    console.print_paragraph(match game_count {
        1 => format!("Resuming {name}"),
        _ => format!("Resuming the last of the {game_count} games in {name}"),
    })?;
    for warning in warnings {
        console.print_paragraph(format!("Note: {warning}"))?;
    }
    let is_autosave = game_count == 1 && record.tag("Event") == Some(EVENT_TAG) && path.is_file();
    let text = is_autosave.then(|| fs::read_to_string(&path).ok()).flatten();
    // The tags are not compared: all are preserved, and this version may write additional ones.
    let text = text.filter(|text| skip_tags(text).eq(skip_tags(&record.to_string())));
    let (session, players) = restore_session(record);
    Ok((session, players, text.map(|text| SaveFile::from_existing(path, text))))
}

fn skip_tags(pgn: &str) -> impl Iterator<Item = &str> {
    pgn.lines().skip_while(|line| line.starts_with('[') && line.ends_with("\"]"))
}

/// Also returns the number of games in the file.
fn read_last_game(path: &Path, encoding: EncodingArgs) -> anyhow::Result<(usize, Entry)> {
    let reader = encoding.create_reader(File::open(path)?);
    let (index, result) = reader.enumerate().last().context("it holds no game")?;
    Ok((index + 1, result.map_err(format_read_error)?))
}

fn find_latest_unfinished(encoding: EncodingArgs) -> anyhow::Result<PathBuf> {
    let directory = get_games_directory()?;
    let mut files: Vec<_> = (fs::read_dir(&directory).into_iter().flatten().flatten())
        .filter(|file| file.path().extension().is_some_and(|extension| extension == "pgn"))
        .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())))
        .collect();
    files.sort_unstable();
    // An invalid file counts as unfinished, so that its error is reported.
    let is_finished = |path: &PathBuf| {
        read_last_game(path, encoding)
            .is_ok_and(|(_, entry)| restore_session(entry.record).0.is_over())
    };
    let latest = files.into_iter().rev().map(|(_, path)| path).find(|path| !is_finished(path));
    latest.with_context(|| format!("there is no unfinished game in {}", directory.display()))
}
