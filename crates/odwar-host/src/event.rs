//! The stored form of a game: its settings and its events. The serde names are the storage format,
//! and any change other than a new kind of event needs a new schema version.

use std::ops::RangeInclusive;
use std::time::Duration;

use odwar_play::{Clocks, TimeControl};
use odwar_rules::{Move, Seat};
use serde::{Deserialize, Serialize};

use crate::errors::{Problem, ProtocolResult};
use crate::secrets::{GameId, TokenHash};

pub const DAY_MS: u64 = 24 * 60 * 60 * 1000;
const INITIAL_MS: RangeInclusive<u64> = 1000..=3 * 60 * 60 * 1000;
const MAX_INCREMENT_MS: u64 = 3 * 60 * 1000;
const DAYS: RangeInclusive<u64> = 1..=14;

#[derive(Clone, Serialize, Deserialize)]
pub struct GameSettings {
    #[serde(rename = "rules")]
    pub rules: String,
    #[serde(rename = "fen")]
    pub fen: Option<String>,
    #[serde(rename = "clock")]
    pub clock: Option<Clock>,
    #[serde(rename = "isPublic")]
    pub is_public: bool,
    #[serde(rename = "invite")]
    pub invite: String,
    #[serde(rename = "maker")]
    pub creator: Seat,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all_fields = "camelCase")]
pub enum Clock {
    #[serde(rename = "real-time")]
    RealTime { initial_ms: u64, increment_ms: u64 },
    #[serde(rename = "days")]
    Days { days: u64 },
}

impl Clock {
    pub fn validate(self) -> ProtocolResult<()> {
        let is_allowed = match self {
            Clock::RealTime { initial_ms, increment_ms } => {
                INITIAL_MS.contains(&initial_ms) && increment_ms <= MAX_INCREMENT_MS
            }
            Clock::Days { days } => DAYS.contains(&days),
        };
        let bounds = "a clock has 1 s to 3 hours and adds up to 3 minutes, or has 1 to 14 days";
        is_allowed.then_some(()).ok_or_else(|| Problem::new("live.bad-clock", bounds))
    }

    pub fn to_clocks(self) -> Clocks {
        let create_clocks = |times: [u64; 2]| {
            let [initial, increment] = times.map(Duration::from_millis);
            Clocks::new(|_| Some(TimeControl { initial, increment })).with_free_first_turn()
        };
        match self {
            Clock::RealTime { initial_ms, increment_ms } => {
                create_clocks([initial_ms, increment_ms])
            }
            Clock::Days { days } => create_clocks([days * DAY_MS, 0]).per_turn(),
        }
    }

    /// The value of PGN's `TimeControl` tag.
    pub fn to_tag_value(self) -> String {
        match self {
            Clock::RealTime { initial_ms, increment_ms } => {
                format!("{}+{}", initial_ms as f64 / 1e3, increment_ms as f64 / 1e3)
            }
            Clock::Days { days } => format!("1/{}", days * DAY_MS / 1000),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Event {
    #[serde(rename = "sit")]
    SeatPerson { seat: Seat, name: String, token: TokenHash },
    #[serde(rename = "seat-computer")]
    SeatComputer { seat: Seat, level: u8 },
    #[serde(rename = "leave")]
    Leave(Seat),
    /// A move, pass or roll of the seat to move.
    #[serde(rename = "act")]
    Move(Move),
    #[serde(rename = "flag")]
    Flag,
    #[serde(rename = "resign")]
    Resign(Seat),
    #[serde(rename = "abort")]
    Abort,
    /// The seat loses by absence.
    #[serde(rename = "forfeit")]
    Forfeit(Seat),
    /// The opponent of an absent player claims a draw.
    #[serde(rename = "claim-draw")]
    ClaimDraw,
    /// This and `OfferTakeBack` also accept an open offer.
    #[serde(rename = "offer-draw")]
    OfferDraw(Seat),
    #[serde(rename = "offer-take-back")]
    OfferTakeBack(Seat),
    #[serde(rename = "offer-rematch")]
    OfferRematch(Seat),
    #[serde(rename = "decline-draw")]
    DeclineDraw(Seat),
    #[serde(rename = "decline-take-back")]
    DeclineTakeBack,
    #[serde(rename = "decline-rematch")]
    DeclineRematch,
    #[serde(rename = "rematch")]
    Rematch(GameId),
    /// The host has restarted, and the clocks are paused until the players reconnect.
    #[serde(rename = "hold")]
    Hold,
    #[serde(rename = "release")]
    Release,
}

/// The time of an event, in milliseconds of [uptime](crate::uptime).
#[derive(Clone, Copy)]
pub struct EventTime {
    pub at: u64,
    /// The part of the time before `at` that is not charged to the seat to move.
    pub lag: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Waiting,
    Playing,
    Over,
    Aborted,
}

impl Status {
    /// The name in the database and in the protocol.
    pub fn name(self) -> &'static str {
        match self {
            Status::Waiting => "waiting",
            Status::Playing => "playing",
            Status::Over => "over",
            Status::Aborted => "aborted",
        }
    }

    pub fn is_finished(self) -> bool {
        matches!(self, Status::Over | Status::Aborted)
    }
}

/// Everything that is stored for one game.
#[derive(Clone)]
pub struct History {
    pub id: GameId,
    pub settings: GameSettings,
    /// The creation date as PGN writes it. The database sets it.
    pub date: String,
    pub events: Vec<(EventTime, Event)>,
}
