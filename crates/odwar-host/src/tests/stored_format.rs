//! Pins the JSON that the database stores. The expected texts must never change.

use odwar_rules::Seat::{North, South};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::event::{Clock, Event, GameSettings, Status};
use crate::secrets::GameId;

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned>(value: &T, expected: &str) {
    let parsed: T = serde_json::from_str(expected).unwrap();
    assert_eq!([value, &parsed].map(|value| serde_json::to_string(value).unwrap()), [expected; 2]);
}

#[test]
fn every_event_has_its_stored_name() {
    let hash = "ab".repeat(32);
    let token = serde_json::from_value(hash.clone().into()).unwrap();
    let expected = format!(r#"{{"sit":{{"seat":"south","name":"Tara","token":"{hash}"}}}}"#);
    assert_stored_as(&Event::SeatPerson { seat: South, name: "Tara".into(), token }, &expected);

    let id = GameId::parse("0123456789abcdef").unwrap();
    for (event, expected) in [
        (
            Event::SeatComputer { seat: North, level: 2 },
            r#"{"seat-computer":{"seat":"north","level":2}}"#,
        ),
        (Event::Leave(North), r#"{"leave":"north"}"#),
        (Event::Move("d1g4".parse().unwrap()), r#"{"act":"d1g4"}"#),
        (Event::Move("b7b8n".parse().unwrap()), r#"{"act":"b7b8n"}"#),
        (Event::Move("31".parse().unwrap()), r#"{"act":"31"}"#),
        (Event::Move("pass".parse().unwrap()), r#"{"act":"pass"}"#),
        (Event::Flag, r#""flag""#),
        (Event::Resign(South), r#"{"resign":"south"}"#),
        (Event::Abort, r#""abort""#),
        (Event::Forfeit(South), r#"{"forfeit":"south"}"#),
        (Event::ClaimDraw, r#""claim-draw""#),
        (Event::OfferDraw(South), r#"{"offer-draw":"south"}"#),
        (Event::OfferTakeBack(South), r#"{"offer-take-back":"south"}"#),
        (Event::OfferRematch(South), r#"{"offer-rematch":"south"}"#),
        (Event::DeclineDraw(North), r#"{"decline-draw":"north"}"#),
        (Event::DeclineTakeBack, r#""decline-take-back""#),
        (Event::DeclineRematch, r#""decline-rematch""#),
        (Event::Rematch(id), r#"{"rematch":"0123456789abcdef"}"#),
        (Event::Hold, r#""hold""#),
        (Event::Release, r#""release""#),
    ] {
        assert_stored_as(&event, expected);
    }
}

#[test]
fn settings_clocks_and_statuses_have_their_stored_names() {
    let (rules, invite) = ("jetan".into(), "1f".into());
    assert_stored_as(
        &GameSettings { rules, fen: None, clock: None, is_public: true, invite, creator: North },
        r#"{"rules":"jetan","fen":null,"clock":null,"isPublic":true,"invite":"1f","maker":"north"}"#,
    );
    assert_stored_as(
        &Clock::RealTime { initial_ms: 1000, increment_ms: 2 },
        r#"{"kind":"real-time","initialMs":1000,"incrementMs":2}"#,
    );
    assert_stored_as(&Clock::Days { days: 3 }, r#"{"kind":"days","days":3}"#);
    assert_eq!(
        [Status::Waiting, Status::Playing, Status::Over, Status::Aborted].map(Status::name),
        ["waiting", "playing", "over", "aborted"]
    );
}
