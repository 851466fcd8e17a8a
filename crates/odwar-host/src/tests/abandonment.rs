//! Claims against an absent player, and first turns that time out.

use odwar_rules::{Move, Seat};
use serde_json::{Value, json};

use super::Fixture;
use crate::event::{DAY_MS, Event, Status};
use crate::protocol::CommandKind;
use crate::state_event;

const MINUTE_MS: u64 = 60_000;

fn create_clock(initial_ms: u64, increment_ms: u64) -> Value {
    json!({"kind": "real-time", "initialMs": initial_ms, "incrementMs": increment_ms})
}

fn create_game(rules: &str, clock: Value) -> Fixture {
    Fixture::new(json!({"rules": rules, "clock": clock}))
}

/// Plays legal actions at time 0 until `is_done` returns true.
fn play_until(fixture: &mut Fixture, is_done: impl Fn(&Fixture) -> bool) {
    while !is_done(fixture) {
        let position = fixture.game.session.game().position();
        // Every army can move a pawn with each of these dice in the opening.
        let mv: Move =
            if position.must_roll() { "55".parse().unwrap() } else { position.legal_moves()[0] };
        fixture.apply(0, 0, Event::Move(mv));
    }
}

fn get_timeout_event(fixture: &Fixture, now: u64) -> Value {
    json!(fixture.game.get_timeout_event(fixture.game.get_event_time(now, 0)))
}

#[test]
fn claim_deadline_depends_on_the_clock() {
    for (clock, expected_deadline) in [
        (create_clock(15_000, 0), Some(10_000)),
        (create_clock(5 * MINUTE_MS, 3000), Some(84_000)),
        (create_clock(180 * MINUTE_MS, 0), Some(10 * MINUTE_MS)),
        (json!({"kind": "days", "days": 1}), None),
        (Value::Null, Some(3 * DAY_MS)),
    ] {
        let mut fixture = create_game("jetan", clock);
        fixture.play(0, 0, "d1g4");
        assert_eq!(fixture.game.get_claim_deadline(0), None, "a first turn cannot be claimed");
        fixture.play(0, 0, "a9a8");
        assert_eq!(fixture.game.get_claim_deadline(0), expected_deadline);
    }
}

#[test]
fn absence_counts_from_the_turn_the_disconnect_or_the_end_of_a_hold() {
    let mut fixture = create_game("jetan", create_clock(5 * MINUTE_MS, 0));
    fixture.play(7000, 0, "d1g4 a9a8");
    fixture.apply(8000, 0, Event::OfferDraw(Seat::North));
    assert_eq!(fixture.game.get_claim_deadline(1000), Some(67_000));
    assert_eq!(fixture.game.get_claim_deadline(9000), Some(69_000));
    fixture.apply(10_000, 0, Event::Hold);
    assert_eq!(fixture.game.get_claim_deadline(9000), None);
    fixture.apply(40_000, 0, Event::Release);
    assert_eq!(fixture.game.get_claim_deadline(9000), Some(100_000));

    let mut untimed = create_game("jetan", Value::Null);
    untimed.play(0, 0, "d1g4 a9a8");
    assert_eq!(untimed.game.get_claim_deadline(5 * DAY_MS), Some(5 * DAY_MS + 10 * MINUTE_MS));
}

#[test]
fn lone_raja_can_claim_only_a_draw() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    let mut fixture = Fixture::new(json!({"rules": "shatranj,bare-king=off", "fen": fen}));
    fixture.play(0, 0, "a1a2 e8e7");
    let context = fixture.get_context(3 * DAY_MS, Some(0));
    assert!(!fixture.game.is_allowed(Seat::North, CommandKind::ClaimWin, context));
    assert!(fixture.game.is_allowed(Seat::North, CommandKind::ClaimDraw, context));
    fixture.apply(3 * DAY_MS, 0, Event::ClaimDraw);
    assert_eq!(
        state_event::describe_room(&fixture.game, true)["ending"],
        json!({"reason": "abandoned", "winners": [], "result": "1/2-1/2", "standings": []})
    );
}

#[test]
fn chaturaji_claim_retires_the_absent_seat() {
    let mut fixture = create_game("chaturaji", create_clock(5 * MINUTE_MS, 0));
    play_until(&mut fixture, |fixture| {
        !fixture.game.is_in_first_round() && fixture.game.get_automatic_action().is_none()
    });
    let is_allowed =
        |now, seat, kind| fixture.game.is_allowed(seat, kind, fixture.get_context(now, Some(0)));
    assert!(!is_allowed(MINUTE_MS - 1, Seat::West, CommandKind::ClaimWin));
    assert!(is_allowed(MINUTE_MS, Seat::West, CommandKind::ClaimWin));
    assert!(!is_allowed(MINUTE_MS, Seat::West, CommandKind::ClaimDraw));
    assert!(!is_allowed(MINUTE_MS, Seat::South, CommandKind::ClaimWin));

    fixture.apply(MINUTE_MS, 0, Event::Forfeit(Seat::South));
    assert_eq!(fixture.game.status(), Status::Playing);
    assert!(fixture.game.get_automatic_action().is_some(), "the computer plays the retired seat");
    let record = fixture.game.session.to_record();
    assert_eq!(
        odwar_play::GameSession::from_record(record).retirements(),
        fixture.game.session.retirements()
    );
}

#[test]
fn first_turn_timeout_aborts_the_game() {
    for (clock, timeout_ms) in [
        (create_clock(MINUTE_MS, 0), 2 * MINUTE_MS),
        (create_clock(30 * MINUTE_MS, 0), 6 * MINUTE_MS),
        (json!({"kind": "days", "days": 7}), 7 * DAY_MS),
        (Value::Null, 3 * DAY_MS),
    ] {
        let mut fixture = create_game("jetan", clock);
        assert_eq!(fixture.game.get_abort_deadline(), Some(timeout_ms));
        fixture.play(500, 0, "d1g4");
        assert_eq!(get_timeout_event(&fixture, timeout_ms + 499), Value::Null);
        assert_eq!(get_timeout_event(&fixture, timeout_ms + 500), "abort");
        fixture.play(600, 0, "a9a8");
        assert_eq!(fixture.game.get_abort_deadline(), None);
    }
}

#[test]
fn chaturaji_times_out_at_every_action_of_the_first_round() {
    for has_resignation in [false, true] {
        let mut fixture = create_game("chaturaji", create_clock(MINUTE_MS, 0));
        if has_resignation {
            fixture.apply(0, 0, Event::Resign(Seat::South));
        }
        let mut checked_count = 0;
        while !fixture.game.session.has_completed_turn(Seat::East) {
            if fixture.game.get_automatic_action().is_none() {
                assert_eq!(get_timeout_event(&fixture, 2 * MINUTE_MS), "abort");
                checked_count += 1;
            }
            let ply = fixture.game.ply();
            play_until(&mut fixture, |fixture| fixture.game.ply() > ply);
        }
        assert_eq!(checked_count, if has_resignation { 6 } else { 8 });
    }
}

#[test]
fn stored_early_draw_offer_cannot_be_accepted_until_both_have_moved() {
    let mut fixture = create_game("jetan", Value::Null);
    fixture.apply(0, 0, Event::OfferDraw(Seat::South));
    fixture.play(0, 0, "d1g4");
    let is_allowed =
        |kind| fixture.game.is_allowed(Seat::North, kind, fixture.get_context(0, None));
    assert!(!is_allowed(CommandKind::AcceptDraw) && !is_allowed(CommandKind::OfferDraw));
    assert!(is_allowed(CommandKind::DeclineDraw));
}
