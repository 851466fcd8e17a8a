//! Tests the interface through its JSON messages.

mod engine;
mod engine_pool;
mod games;
mod hints;
mod lab;
mod lessons;
mod links;
mod records;
mod rules;
mod shapes;
mod stored;
mod support;

use odwar_api::{MAX_MESSAGE_BYTES, Message};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn position_view_has_moves_walks_threats_and_captures() {
    let position = call("position", &build_line("jetan", "d1c4 b9b8 c4f7 g9g8 b2b3 g8f7 f1a5"));
    assert_eq!(
        position["captured"],
        json!([{"square": "f7", "side": "south", "kind": "flier", "by": "north"}])
    );
    assert_eq!(position["escapes"], json!(["north"]));
    assert_eq!(position["last"]["escape"], true);
    assert!(as_list(&position["reach"]).iter().all(|reach| reach["escape"] == false));

    let position = call("position", &build_line("jetan", "d1c4 b9b8 c4f7"));
    assert_eq!(position["attacked"], json!(["e10"]));
    let threat = |reach: &&Value| reach["from"] == "f7" && reach["to"] == "e10";
    assert_eq!(as_list(&as_list(&position["reach"]).iter().find(threat).unwrap()["walk"]).len(), 4);
}

#[test]
fn only_a_capture_that_draws_is_marked() {
    let drawing = |rules: &str| {
        let fen = "4q5/10/10/10/3c6/10/10/3D2p3/10/4CQ4 w Ee - 0 1";
        let position = call("position", &json!({"rules": rules, "fen": fen, "moves": []}));
        let draws = as_list(&position["moves"]).iter().filter(|mv| !mv["draws"].is_null());
        draws.map(|mv| json!([mv["code"], mv["draws"]])).collect::<Vec<_>>()
    };
    assert_eq!(drawing("jetan"), [json!(["d3d6", "chief-captured"])]);
    assert!(drawing("jetan,chief-loss=lose").is_empty());
}

#[test]
fn problem_details_have_squares_and_pieces() {
    let problem = call_failing("move", &json!({"line": build_line("jetan", ""), "text": "c1c4"}));
    assert_eq!(problem["kind"], "bad-move");
    assert_eq!(problem["causes"][0]["kind"], "illegal.blocked");
    assert_eq!(
        problem["causes"][0]["details"],
        json!({"piece": {"side": "south", "kind": "dwar"}, "blockers": ["c2"], "family": "jetan"})
    );
}

#[test]
fn bad_requests_are_rejected_with_their_cause() {
    let (start, over) = (build_line("jetan", ""), build_line("jetan", "d1c4 b9b8 c4f7 b8b7 f7e10"));
    let stray = json!([{"square": "j10", "side": "south", "kind": "raja"}]);
    let cases = [
        ("resign", json!({}), "unknown type \"resign\""),
        ("position", json!({"rules": "jetan"}), "missing field `moves`"),
        ("position", build_line("jetan", &"e2e3 ".repeat(20_001)), "more than 20000 plies"),
        ("position", build_line("jetan", "e2e3 e3e4"), "\"e3e4\""),
        ("engine-move", json!({"line": start, "level": 9, "clock": null, "seed": 0}), "level is 9"),
        ("analyse", json!({"line": start, "lines": 0}), "lines is 0"),
        ("hint", over.clone(), "the game is over"),
        ("offer-draw", json!({"line": over, "side": "north"}), "the game is over"),
        ("reach", json!({"rules": "shatranj", "pieces": stray, "square": "a1"}), "j10 is not on"),
        ("reach", json!({"rules": "shatranj", "pieces": [], "square": "i9"}), "i9 is not on"),
        ("import-pgn", json!({"base64": "?", "now": 0}), "bad request"),
        (
            "import-pgn",
            json!({"base64": "", "encoding": "runes", "now": 0}),
            "no encoding \"runes\"",
        ),
        ("hint", build_line("chaturaji", ""), "must throw"),
    ];
    for (name, params, cause) in cases {
        let message = &call_failing(name, &params)["message"];
        assert!(message.as_str().unwrap().contains(cause), "{name}: {message}");
    }
}

#[test]
fn malformed_message_is_rejected_without_an_id() {
    let huge = " ".repeat(MAX_MESSAGE_BYTES + 1);
    let deep = format!("{{\"id\":1,\"params\":{}", "[".repeat(100_000));
    for (text, kind) in [
        ("", "bad-request"),
        ("{\"id\":-1}", "bad-request"),
        (&deep, "bad-request"),
        (&huge, "too-large"),
    ] {
        let reply = &send_message(text, 0)[0];
        assert_eq!(json!([reply["id"], reply["error"]["kind"]]), json!([null, kind]));
    }
    assert!(matches!(Message::parse(r#"{"id":3,"type":"stop"}"#), Message::Stop(3)));
}
