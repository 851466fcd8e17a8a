//! The initial events of a new game or a rematch.

use odwar_api::live::parse_start_position;
use odwar_play::{PlayError, Player};
use odwar_rules::Seat;

use crate::errors::{Problem, ProtocolResult};
use crate::event::{Clock, Event, EventTime, GameSettings, History};
use crate::live_game::{LiveGame, Occupant};
use crate::protocol::Create;
use crate::secrets::{GameId, random, random_below};

const MAX_NAME_CHARS: usize = 40;
const MAX_LEVEL: u8 = 8;

/// The rematch, if the offer of `seat` is the last one needed. Each player moves to the next seat.
pub fn create_rematch(game: &LiveGame, seat: Seat, at: u64) -> Option<History> {
    game.people().all(|other| other == seat || game.rematch.contains(&other)).then_some(())?;
    let seats = game.session.seats();
    let rotation = seats.iter().zip(seats.iter().cycle().skip(1));
    let events = rotation.filter_map(|(&from, &seat)| match game.occupant(from).clone() {
        Occupant::Person { name, token } => Some(Event::SeatPerson { seat, name, token }),
        Occupant::Computer { level } => Some(Event::SeatComputer { seat, level }),
        Occupant::Open => None,
    });
    Some(create_history(
        GameId::random(),
        GameSettings { is_public: false, ..game.settings.clone() },
        events,
        at,
    ))
}

fn create_history(
    id: GameId,
    settings: GameSettings,
    events: impl Iterator<Item = Event>,
    at: u64,
) -> History {
    let events = events.map(|event| (EventTime { at, lag: 0 }, event)).collect();
    History { id, settings, date: "????.??.??".to_owned(), events }
}

/// Validates a `create` request, and returns the game's initial events.
pub fn create(request: Create, at: u64) -> ProtocolResult<History> {
    let start = parse_start_position(&request.rules, request.fen.as_deref())?;
    if start.outcome().is_some() {
        return Err(PlayError::GameOver.into());
    }
    request.clock.map(Clock::validate).transpose()?;
    let seats = start.rules().seats();
    if let Some(&unknown_seat) =
        request.computers.keys().chain(&request.seat).find(|seat| !seats.contains(seat))
    {
        return Err(Problem::bad_request(PlayError::NotPlaying(unknown_seat)));
    }
    let is_free = |seat: &&Seat| !request.computers.contains_key(seat);
    let free = seats
        .iter()
        .filter(is_free)
        .filter(|&&candidate| request.seat.is_none_or(|seat| seat == candidate));
    let seat = match free.copied().collect::<Vec<_>>() {
        free if free.is_empty() => return Err(Problem::bad_request("the computer has your seat")),
        free => free[random_below(free.len())],
    };
    let mut events = vec![Event::SeatPerson {
        seat,
        name: validate_name(request.name)?,
        token: request.token.hash(),
    }];
    for (&seat, &level) in &request.computers {
        events.push(Event::SeatComputer { seat, level: validate_level(level)? });
    }
    let settings = GameSettings {
        rules: start.rules().to_string(),
        fen: request.fen.map(|_| start.fen()),
        clock: request.clock,
        is_public: request.is_public,
        invite: hex::encode(random::<8>()),
        creator: seat,
    };
    Ok(create_history(request.token.derive_game_id(), settings, events.into_iter(), at))
}

pub fn validate_level(level: u8) -> ProtocolResult<u8> {
    let create_error =
        || Problem::bad_request(format!("the level is {level}, not from 1 to {MAX_LEVEL}"));
    (1..=MAX_LEVEL).contains(&level).then_some(level).ok_or_else(create_error)
}

pub fn validate_name(name: Option<String>) -> ProtocolResult<String> {
    let name = name.unwrap_or_default().trim().to_owned();
    // Line separators and bidirectional controls would affect the text around the name.
    let is_control = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let is_valid = name.chars().count() <= MAX_NAME_CHARS && !name.contains(is_control);
    if is_valid && Player::from_name(&name) == Player::Person {
        return Ok(name);
    }
    let message = format!(
        "a name has at most {MAX_NAME_CHARS} characters, none of them a control character, \
         and is not the computer's"
    );
    Err(Problem::new("live.bad-name", message).with("most", MAX_NAME_CHARS))
}
