//! Helpers that create and play sessions.

use std::time::Duration;

use odwar_pgn::Record;
use odwar_play::{Command, Edit, GameSession, Player};
use odwar_rules::{Move, Position, Seat};

/// The south wins by capturing the Princess.
pub const SHORT_WIN: &str = "d1c4 b9b8 c4f7 b8b7 f7e10";
pub const ENGINE: Player = Player::Engine { level: 2 };

pub fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub fn parse_moves(codes: &str) -> Vec<Move> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

/// The south is a person, and the other seats are `other_players`.
pub fn create_session(rules: &str, other_players: Player) -> GameSession {
    let start = Position::start(rules.parse().unwrap());
    let mut session =
        GameSession::new(
            start,
            |seat| if seat == Seat::South { Player::Person } else { other_players },
        );
    session.set_seed(1);
    session
}

pub fn play_at(session: &mut GameSession, codes: &str, now: u64) {
    for mv in parse_moves(codes) {
        session.apply(Command::Play { seat: session.turn(), mv }, seconds(now)).unwrap();
    }
}

pub fn play(session: &mut GameSession, codes: &str) {
    play_at(session, codes, 0);
}

pub fn execute(session: &mut GameSession, command: Command) {
    session.apply(command, Duration::ZERO).unwrap();
}

pub fn create_comment_edit(codes: &str, old_text: &str, text: &str) -> Edit {
    Edit::Comment { path: parse_moves(codes), text: text.into(), old_text: old_text.into() }
}

pub fn format_pgn(session: &GameSession) -> String {
    session.to_record().to_string()
}

pub fn format_movetext(session: &GameSession) -> String {
    format_pgn(session)
        .split_once("\n\n")
        .unwrap()
        .1
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn read(pgn: &str) -> GameSession {
    GameSession::from_record(pgn.parse::<Record>().unwrap_or_else(|error| panic!("{error}\n{pgn}")))
}

/// Such as `time 0-1`.
pub fn format_ending(session: &GameSession) -> String {
    session
        .ending()
        .map_or("none".into(), |ending| format!("{} {}", ending.reason.name(), ending.result()))
}
