//! Assigns people and engines to seats.

use anyhow::Context;
use odwar_play::{GameSession, Player};
use odwar_rules::text_format::{format_list, normalize};
use odwar_rules::{Position, Seat, Variant};
use odwar_search::Level;

pub const DEFAULT_LEVEL: Level = Level::new(3).unwrap();

/// Indexed by [`Seat::index`]. A two-player game ignores the west and the east.
pub type Players = [Player; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SideChoice {
    /// The south in Jetan, the north in chaturanga
    Black,
    /// The north in Jetan
    Orange,
    /// The south in chaturanga
    White,
    /// At rank 1
    South,
    /// At the last rank
    North,
    /// At the a-file, in Chaturaji
    West,
    /// At the h-file, in Chaturaji
    East,
    /// The side that is to move
    First,
    /// The one after it
    Second,
    /// Any
    Random,
    /// People on every side, and no engine
    #[value(alias = "all")]
    Both,
}

impl SideChoice {
    /// Puts a person in the chosen seat, and an engine of `level` in the others.
    pub fn assign_players(
        self,
        start: &Position,
        level: Level,
        seed: u64,
    ) -> anyhow::Result<Players> {
        let (variant, seats) = (start.variant(), start.rules().seats());
        let person_seat = match self {
            SideChoice::Both => return Ok([Player::Person; 4]),
            SideChoice::First => start.turn(),
            SideChoice::Second => {
                *seats.iter().find(|&&seat| seat > start.turn()).unwrap_or(&seats[0])
            }
            SideChoice::Random => seats[(seed % seats.len() as u64) as usize],
            named => {
                let (preset, name) = (start.rules().preset().name, format!("{named:?}"));
                let has_name =
                    |&&seat: &&Seat| name == variant.seat_name(seat) || name == seat.name();
                let sides = format_seats(variant, seats, "and");
                *(seats.iter().find(has_name)).with_context(|| {
                    format!("{preset} has no side \"{name}\": its sides are {sides}")
                })?
            }
        };
        Ok(Seat::ALL
            .map(|seat| if seat == person_seat { Player::Person } else { to_engine_player(level) }))
    }
}

/// Finds the only seat whose colour, player name or compass name starts with `prefix`.
pub fn find_seat(session: &GameSession, prefix: &str) -> Option<Seat> {
    let (variant, prefix) = (session.game().rules().variant(), normalize(prefix).to_lowercase());
    let get_names = |seat| {
        [variant.seat_name(seat), session.player_name(seat).unwrap_or_default(), seat.name()]
    };
    (0..3).find_map(|name_index| {
        let has_prefix = |&&seat: &&Seat| {
            normalize(get_names(seat)[name_index]).to_lowercase().starts_with(&prefix)
        };
        let mut matches = variant.seats().iter().filter(has_prefix).copied();
        matches.next().filter(|_| matches.next().is_none())
    })
}

/// Such as "Black and Orange", or "south, west, north and east".
pub fn format_seats(variant: Variant, seats: &[Seat], conjunction: &str) -> String {
    let names = format_list(seats.iter().map(|&seat| variant.seat_name(seat)), conjunction);
    if variant.is_two_player() { names } else { names.to_lowercase() }
}

pub fn to_engine_player(level: Level) -> Player {
    Player::Engine { level: level.number() }
}

pub fn get_level(player: Player) -> Option<Level> {
    player.level().and_then(Level::new)
}

pub fn get_players(session: &GameSession) -> Players {
    Seat::ALL.map(|seat| session.player(seat).unwrap_or(Player::Person))
}

/// The seats of the people who have not retired.
pub fn list_person_seats(session: &GameSession) -> Vec<Seat> {
    session.active_seats().filter(|&seat| session.player(seat) == Some(Player::Person)).collect()
}

/// Returns `None` if no engine has a seat.
pub fn get_max_level(players: Players) -> Option<Level> {
    players.into_iter().filter_map(get_level).max()
}

/// Sets every engine in `players` to `level`.
pub fn set_levels(players: Players, level: Level) -> Players {
    players.map(|player| get_level(player).map_or(player, |_| to_engine_player(level)))
}

pub fn parse_level(text: &str) -> Result<Level, &'static str> {
    normalize(text).parse().ok().and_then(Level::new).ok_or("the levels are 1 to 8")
}

/// Parses the value of `--seats`.
pub fn parse_players(text: &str) -> Result<Players, &'static str> {
    let parse_player = |word: &str| match word.trim().to_lowercase().as_str() {
        "person" | "p" => Some(Player::Person),
        number => parse_level(number).ok().map(to_engine_player),
    };
    let players: Option<Vec<Player>> = normalize(text).split(',').map(parse_player).collect();
    players
        .and_then(|players| players.try_into().ok())
        .ok_or("name four seats, each \"person\" or a level from 1 to 8, such as person,3,person,8")
}
