//! Tests of a live game with simulated time. `crates/odwar/tests/host` tests the running host.

mod abandonment;
mod stored_format;

use std::net::IpAddr;
use std::time::Duration;

use odwar_rules::{Move, Seat};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::commands::RoomContext;
use crate::event::{Event, History, Status};
use crate::limits::Client;
use crate::live_game::LiveGame;
use crate::protocol::{Command, CommandKind, Create, EventOptions};
use crate::secrets::Token;
use crate::state_event::StateEvent;
use crate::{new_game, state_event};

/// A game that has started, with a person at every seat that has no computer.
struct Fixture {
    game: LiveGame,
    history: History,
}

impl Fixture {
    fn new(mut request: Value) -> Fixture {
        let token = |number: usize| json!(format!("{number:032x}"));
        (request["token"], request["seat"]) = (token(0), json!("south"));
        let history = new_game::create(Create::deserialize(request).unwrap(), 0).unwrap();
        let mut fixture = Fixture { game: LiveGame::replay(&history).unwrap(), history };
        while let Ok(seat) = fixture.game.find_open_seat(None) {
            let token = Token::deserialize(token(seat.index())).unwrap().hash();
            fixture.apply(0, 0, Event::SeatPerson { seat, name: String::new(), token });
        }
        fixture
    }

    fn apply(&mut self, now: u64, lag: u64, event: Event) {
        let event_time = self.game.get_event_time(now, lag);
        self.game.apply(event_time, &event).unwrap();
        self.history.events.push((event_time, event));
    }

    fn play(&mut self, now: u64, lag: u64, codes: &str) {
        for code in codes.split(' ') {
            self.apply(now, lag, Event::Move(code.parse().unwrap()));
        }
    }

    /// The context at `now`, if the seat to act disconnected at `disconnected_at`.
    fn get_context(&self, now: u64, disconnected_at: Option<u64>) -> RoomContext {
        let claim_deadline = disconnected_at.and_then(|time| self.game.get_claim_deadline(time));
        RoomContext { now, is_writable: true, claim_deadline }
    }

    fn get_remaining_ms(&self, seat: Seat, now: u64) -> u128 {
        self.game.session.time_left(seat, Duration::from_millis(now)).unwrap().as_millis()
    }
}

fn create_timed_request(rules: &str) -> Value {
    json!({"rules": rules, "clock": {"kind": "real-time", "initialMs": 10_000, "incrementMs": 1000}})
}

#[test]
fn lag_is_not_charged_and_adds_no_time() {
    let mut fixture = Fixture::new(create_timed_request("jetan"));
    fixture.play(50_000, 0, "d1g4 a9a8");
    fixture.play(53_000, 200, "j2j3");
    assert_eq!(
        [Seat::South, Seat::North].map(|seat| fixture.get_remaining_ms(seat, 53_000)),
        [8200, 10_000]
    );
    fixture.play(53_050, 200, "b9b8");
    assert_eq!(fixture.get_remaining_ms(Seat::North, 53_050), 11_000);

    let to_flag = |now| {
        fixture.game.get_time_to_flag(fixture.game.get_event_time(now, 200)).unwrap().as_millis()
    };
    assert_eq!([to_flag(61_449), to_flag(61_450)], [1, 0]);
    fixture.apply(61_400, 200, Event::OfferDraw(Seat::North));
    assert_eq!(fixture.game.status(), Status::Playing, "an offer cannot hasten the other's flag");
}

#[test]
fn clocks_are_stopped_during_automatic_actions() {
    let mut request = create_timed_request("jetan");
    request["computers"] = json!({"north": 1});
    let mut fixture = Fixture::new(request);
    fixture.play(0, 0, "d1g4 a9a8 j2j3");
    fixture.play(99_000, 0, "b9b8");
    assert_eq!(
        [Seat::South, Seat::North].map(|seat| fixture.get_remaining_ms(seat, 99_000)),
        [11_000, 11_000]
    );
}

#[test]
fn four_seat_take_back_needs_every_person() {
    let mut fixture =
        Fixture::new(json!({"rules": "chaturaji-diceless", "computers": {"west": 1}}));
    for _ in 0..5 {
        let first = fixture.game.session.game().position().legal_moves()[0];
        fixture.apply(0, 0, Event::Move(first));
    }
    for (seat, plies) in [(Seat::North, 5), (Seat::South, 5), (Seat::East, 2)] {
        fixture.apply(0, 0, Event::OfferTakeBack(seat));
        assert_eq!(fixture.game.ply(), plies);
    }
    assert_eq!((fixture.game.session.turn(), fixture.game.take_back.len()), (Seat::North, 0));
}

#[test]
fn allowed_commands_succeed_and_stored_events_replay() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut endings = Vec::new();
    for rules in ["jetan", "chaturanga", "chaturaji", "chaturaji,pass=on"].repeat(16) {
        let (mut fixture, mut now) = (Fixture::new(create_timed_request(rules)), 0);
        for _ in 0..120 {
            now += random.random_range(0..2500);
            let (game, lag) = (&fixture.game, random.random_range(0..300));
            let legal = game.session.game().position().legal_moves();
            let mv = legal.get(random.random_range(0..legal.len().max(1))).copied();
            let seat = game.session.seats()[random.random_range(0..game.session.seats().len())];
            let kind = CommandKind::ALL[random.random_range(0..CommandKind::ALL.len())];
            let ends_game = matches!(
                kind,
                CommandKind::Resign
                    | CommandKind::Abort
                    | CommandKind::ClaimWin
                    | CommandKind::ClaimDraw
            );
            let is_selected = !ends_game || random.random_ratio(1, 9);
            let mut context = fixture.get_context(now, Some(0));
            // Every claim is due at once, because the flag would fall before the real deadline.
            context.claim_deadline = context.claim_deadline.map(|_| now);
            let (seat, kind) = if is_selected && game.is_allowed(seat, kind, context) {
                (seat, kind)
            } else {
                (game.session.turn(), CommandKind::Move)
            };
            let (step, text) = (Some(game.step), mv.as_ref().map(Move::to_string));
            let event = if let Some(event) = game.get_timeout_event(game.get_event_time(now, lag)) {
                event
            } else if kind == CommandKind::Move && game.get_automatic_action().is_some() {
                Event::Move(mv.unwrap())
            } else if game.is_allowed(seat, kind, context) {
                game.to_event(seat, Command { kind, step, text, seat: None, level: None }, context)
                    .unwrap()
            } else {
                continue;
            };
            fixture.apply(now, lag, event);
        }
        for (_, event) in &mut fixture.history.events {
            *event = serde_json::from_str(&json!(event).to_string()).unwrap();
        }
        let get_state_event = |game: &LiveGame| {
            let event_options = EventOptions { view: false, position: false };
            StateEvent::new(game, None, fixture.get_context(now, None))
                .to_frame_for(Some(Seat::South), event_options)
        };
        assert_eq!(
            get_state_event(&LiveGame::replay(&fixture.history).unwrap()),
            get_state_event(&fixture.game)
        );
        endings.push(state_event::describe_room(&fixture.game, true)["ending"]["reason"].clone());
    }
    for reason in ["time", "resignation", "agreement", "abandoned"] {
        assert!(endings.contains(&json!(reason)), "no game ended by {reason}");
    }
}

#[test]
fn client_is_an_ipv4_address_or_an_ipv6_network() {
    let client = |text: &str| Client::from(text.parse::<IpAddr>().unwrap());
    assert_eq!(client("2001:db8::1"), client("2001:db8::ffff:2"));
    assert_ne!(client("2001:db8::1"), client("2001:db8:0:1::1"));
    assert_eq!(client("::ffff:192.0.2.1"), client("192.0.2.1"));
    assert_ne!(client("::ffff:192.0.2.1"), client("::ffff:192.0.2.2"));
}
