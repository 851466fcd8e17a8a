//! The events that describe a game to clients. They never contain a token, and only players receive
//! the invitation.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use axum::extract::ws::Utf8Bytes;
use odwar_api::live;
use odwar_rules::{Move, Seat};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::commands::RoomContext;
use crate::event::Status;
use crate::live_game::{AutomaticAction, LiveGame, Occupant};
use crate::protocol::{CommandKind, EventOptions, to_frame};
use crate::secrets::GameId;

/// The fields of `room` that a move may change, other than the turn and the ply.
#[derive(PartialEq, Eq)]
pub struct RoomSnapshot(Status, Option<Seat>, usize, usize);

impl RoomSnapshot {
    pub fn new(game: &LiveGame) -> RoomSnapshot {
        let session = &game.session;
        RoomSnapshot(
            game.status(),
            session.draw_offer(),
            session.retirements().len(),
            game.take_back.len(),
        )
    }
}

pub fn describe_room(game: &LiveGame, is_writable: bool) -> Value {
    let (session, settings, status) = (&game.session, &game.settings, game.status());
    let occupant = |seat| match game.occupant(seat) {
        Occupant::Open => json!({"kind": "open"}),
        Occupant::Person { name, .. } => json!({"kind": "person", "name": name}),
        Occupant::Computer { level } => json!({"kind": "engine", "level": level}),
    };
    let seats: BTreeMap<_, _> =
        session.seats().iter().map(|&seat| (seat, occupant(seat))).collect();
    let retired_seats =
        Vec::from_iter(session.retirements().iter().map(|retirement| retirement.seat));
    let hold = match status {
        Status::Playing if !is_writable => Some("storage"),
        _ => game.is_held().then_some("restart"),
    };
    json!({
        "id": game.id,
        "rules": settings.rules,
        "fen": settings.fen,
        "clock": settings.clock,
        "isPublic": settings.is_public,
        "turn": session.turn(),
        "ply": game.ply(),
        "status": status.name(),
        "seats": seats,
        "ending": live::view_ending(session),
        "retired": retired_seats,
        "drawOffer": session.draw_offer().filter(|_| status == Status::Playing),
        "takeBack": game.take_back,
        "rematch": game.rematch,
        "next": game.next,
        "hold": hold,
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveEntry {
    code: Move,
    text: String,
    seat: Seat,
    number: u32,
    clock_ms: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ClockState {
    left_ms: BTreeMap<Seat, u64>,
    running: Option<Seat>,
}

#[derive(Serialize)]
struct PlayerInfo<'a> {
    seat: Seat,
    invite: Option<&'a str>,
    may: Vec<CommandKind>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Message<'a> {
    event: &'a str,
    game: GameId,
    step: u64,
    ply: usize,
    moves: &'a [MoveEntry],
    turn: Seat,
    clocks: &'a Option<ClockState>,
    abort_in_ms: Option<u64>,
    you: Option<PlayerInfo<'a>>,
    waiting_for: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a RawValue>,
}

/// A `state` or `moved` event. The parts that all subscribers share are computed once.
pub struct StateEvent<'a> {
    game: &'a LiveGame,
    context: RoomContext,
    moves: Vec<MoveEntry>,
    clocks: Option<ClockState>,
    /// Only a `state` has it.
    room: Option<Value>,
    position: OnceCell<Box<RawValue>>,
}

impl<'a> StateEvent<'a> {
    /// The full state, or only the moves from ply `since`.
    pub fn new(game: &'a LiveGame, since: Option<usize>, context: RoomContext) -> StateEvent<'a> {
        let RoomContext { now, is_writable, .. } = context;
        StateEvent {
            game,
            context,
            moves: list_moves(game, since.unwrap_or(0)),
            clocks: get_clock_state(game, now, is_writable),
            room: since.is_none().then(|| describe_room(game, is_writable)),
            position: OnceCell::new(),
        }
    }

    pub fn to_frame_for(&self, seat: Option<Seat>, event_options: EventOptions) -> Utf8Bytes {
        let game = self.game;
        let RoomContext { now, is_writable, .. } = self.context;
        let abort_deadline = game.get_abort_deadline().filter(|_| is_writable);
        let you = seat.map(|seat| PlayerInfo {
            seat,
            invite: (game.status() == Status::Waiting).then_some(&game.settings.invite),
            may: CommandKind::ALL
                .into_iter()
                .filter(|&kind| game.is_allowed(seat, kind, self.context))
                .collect(),
        });
        let waiting_for = game.session.waiting_for().filter(|_| is_writable).map(|_| {
            match game.get_automatic_action() {
                Some(AutomaticAction::Search { .. }) => "engine",
                None if seat == Some(game.session.turn()) => "person",
                _ => "remote",
            }
        });
        let includes_view = event_options.view && self.room.is_some();
        let position = || to_raw_value(&live::view_position(&game.session)).expect("keys are text");
        to_frame(&Message {
            event: if self.room.is_some() { "state" } else { "moved" },
            game: game.id,
            step: game.step,
            ply: game.ply(),
            moves: &self.moves,
            turn: game.session.turn(),
            clocks: &self.clocks,
            abort_in_ms: abort_deadline.map(|deadline| deadline.saturating_sub(now)),
            room: self.room.as_ref(),
            view: includes_view.then(|| self.build_view(you.as_ref(), waiting_for)),
            position: event_options.position.then(|| &**self.position.get_or_init(position)),
            you,
            waiting_for,
        })
    }

    /// The pages' game state, with the host's clocks and permissions.
    fn build_view(&self, you: Option<&PlayerInfo>, waiting_for: Option<&str>) -> Value {
        let (id, seat) = (format!("live-{}", self.game.id), you.map(|you| you.seat));
        let unix_time_ms = SystemTime::UNIX_EPOCH.elapsed().map_or(0, to_millis);
        let mut view = live::view_game_state(&self.game.session, id, seat, unix_time_ms);
        let may =
            |kind| Vec::from_iter(you.filter(|you| you.may.contains(&kind)).map(|you| you.seat));
        view["waitingFor"] = json!(waiting_for);
        view["clocks"] = json!(self.clocks);
        view["canTakeBack"] = json!(!may(CommandKind::OfferTakeBack).is_empty());
        view["mayResign"] = json!(may(CommandKind::Resign));
        view["mayOfferDraw"] = json!(may(CommandKind::OfferDraw));
        view["hasNews"] = json!(false);
        view["game"]["play"]["paused"] = json!(false);
        view
    }
}

fn to_millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn list_moves(game: &LiveGame, since: usize) -> Vec<MoveEntry> {
    let (record, played) = (game.session.record(), game.session.game());
    let nodes = std::iter::successors(Some(game.session.end()), |&node| record.parent(node));
    let describe = |(ply, node): (usize, _)| {
        let (before, code) = (&played.positions()[ply], played.moves()[ply]);
        MoveEntry {
            code,
            text: before.notate(code),
            seat: before.turn(),
            number: before.move_number(),
            clock_ms: record.notes(node).clock.map(to_millis),
        }
    };
    let mut moves: Vec<_> = (since..game.ply()).rev().zip(nodes).map(describe).collect();
    moves.reverse();
    moves
}

fn get_clock_state(game: &LiveGame, now: u64, is_writable: bool) -> Option<ClockState> {
    let (session, event_time) = (&game.session, game.get_event_time(now, 0));
    let until = Duration::from_millis(event_time.at - event_time.lag);
    let left = |&seat| Some((seat, to_millis(session.time_left(seat, until)?)));
    Some(ClockState {
        left_ms: session.seats().iter().map(left).collect::<Option<_>>()?,
        running: game.get_time_to_flag(event_time).filter(|_| is_writable).map(|_| session.turn()),
    })
}
