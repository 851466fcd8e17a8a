//! The requests of the live protocol, and the envelopes of its replies.

use std::collections::BTreeMap;

use axum::extract::ws::Utf8Bytes;
use odwar_rules::Seat;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::errors::{Problem, ProtocolResult};
use crate::event::Clock;
use crate::secrets::Token;

pub const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Request {
    Create(Create),
    Join {
        game: String,
        invite: String,
        token: Token,
        name: Option<String>,
        seat: Option<Seat>,
    },
    Open {
        game: String,
        token: Option<Token>,
    },
    Lobby,
    Qr {
        text: String,
    },
    Ping,
    #[serde(skip)]
    Command(Command),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Create {
    pub token: Token,
    pub rules: String,
    pub fen: Option<String>,
    pub name: Option<String>,
    pub seat: Option<Seat>,
    #[serde(default)]
    pub computers: BTreeMap<Seat, u8>,
    pub clock: Option<Clock>,
    #[serde(default)]
    pub is_public: bool,
}

/// A request that only a seated player may send.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    #[serde(rename = "type")]
    pub kind: CommandKind,
    pub step: Option<u64>,
    pub text: Option<String>,
    pub seat: Option<Seat>,
    pub level: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CommandKind {
    Move,
    Resign,
    Abort,
    Leave,
    SeatComputer,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    OfferTakeBack,
    AcceptTakeBack,
    DeclineTakeBack,
    OfferRematch,
    DeclineRematch,
    ClaimWin,
    ClaimDraw,
}

impl CommandKind {
    pub const ALL: [CommandKind; 15] = [
        CommandKind::Move,
        CommandKind::Resign,
        CommandKind::Abort,
        CommandKind::Leave,
        CommandKind::SeatComputer,
        CommandKind::OfferDraw,
        CommandKind::AcceptDraw,
        CommandKind::DeclineDraw,
        CommandKind::OfferTakeBack,
        CommandKind::AcceptTakeBack,
        CommandKind::DeclineTakeBack,
        CommandKind::OfferRematch,
        CommandKind::DeclineRematch,
        CommandKind::ClaimWin,
        CommandKind::ClaimDraw,
    ];
}

/// Which of the pages' views a connection receives in its events.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EventOptions {
    pub view: bool,
    pub position: bool,
}

/// Returns the request's id, if it is valid, and the request.
pub fn parse_message(text: &str) -> (Option<u32>, ProtocolResult<(Request, EventOptions)>) {
    #[derive(Deserialize)]
    struct Envelope {
        id: u32,
        #[serde(rename = "type", default)]
        name: Value,
        #[serde(default)]
        params: Value,
    }

    match serde_json::from_str(text) {
        Ok(Envelope { id, name, params }) => {
            (Some(id), parse_request(name, params).map_err(Problem::bad_request))
        }
        Err(error) => (None, Err(Problem::bad_request(error))),
    }
}

fn parse_request(name: Value, params: Value) -> serde_json::Result<(Request, EventOptions)> {
    let mut params = Option::<Map<String, Value>>::deserialize(params)?.unwrap_or_default();
    let mut take_flag = |name| params.remove(name).map_or(Ok(false), bool::deserialize);
    let event_options = EventOptions { view: take_flag("view")?, position: take_flag("position")? };
    let is_command = CommandKind::deserialize(&name).is_ok();
    params.insert("type".to_owned(), name);
    let request = if is_command {
        Request::Command(Command::deserialize(params)?)
    } else {
        Request::deserialize(params)?
    };
    Ok((request, event_options))
}

pub fn format_reply(id: Option<u32>, result: ProtocolResult<Value>) -> Utf8Bytes {
    match result {
        Ok(result) => to_frame(&json!({"id": id, "result": result})),
        Err(error) => to_frame(&json!({"id": id, "error": error})),
    }
}

pub fn to_frame(message: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(message).expect("messages have only text keys").into()
}
