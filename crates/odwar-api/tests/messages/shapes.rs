//! Arrows and rings, in saved games and in PGN.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::games::{create_game, export_pgn, get_state, send_command};
use crate::support::*;

fn import_pgn(pgn: &str) -> Value {
    let file = json!({"base64": BASE64_STANDARD.encode(pgn), "encoding": null, "now": 0});
    collect_replies("import-pgn", &file, usize::MAX)[0]["update"][0].clone()
}

fn build_shape(brush: &str, from: &str, to: &str) -> Value {
    json!({"from": from, "to": to, "brush": brush})
}

fn build_draw_command(path: &[&str], drawn: &[Value], erased: &[Value]) -> Value {
    json!({"kind": "draw", "path": path, "drawn": drawn, "erased": erased})
}

#[test]
fn shapes_use_the_lichess_format_and_survive_a_comment_edit() {
    let mut game = create_game("jetan", Value::Null);
    let (arrow, ring) = (build_shape("green", "g10", "d7"), build_shape("red", "j10", "j10"));
    send_command(
        &mut game,
        build_draw_command(&["e2e3"], &[build_shape("blue", "g10", "d7")], &[]),
        0,
    );
    send_command(
        &mut game,
        json!({"kind": "comment", "path": ["e2e3"], "text": "A", "was": ""}),
        0,
    );
    send_command(&mut game, build_draw_command(&["e2e3"], &[ring.clone(), arrow.clone()], &[]), 0);
    send_command(
        &mut game,
        json!({"kind": "comment", "path": ["e2e3"], "text": "A b", "was": "A"}),
        0,
    );
    let pgn = export_pgn(&game);
    assert!(pgn.contains("1. e2-e3 {A b [%csl Rj10][%cal Gg10d7]} *"), "{pgn}");

    let read = import_pgn(&pgn);
    let node = &get_state(&read)["nodes"][1];
    assert_eq!((&node["comment"], &node["shapes"]), (&json!("A b"), &json!([ring, arrow])));
    assert_eq!(read["summary"]["digest"], game["summary"]["digest"]);

    send_command(&mut game, build_draw_command(&["e2e3"], &[], &[arrow, ring]), 0);
    assert!(export_pgn(&game).contains("1. e2-e3 {A b} *"));
}

#[test]
fn invalid_shapes_are_preserved_in_pgn_and_rejected_in_commands() {
    let mut game = import_pgn(
        "[Variant \"shatranj\"]\n{ one [%cal Ya1j9] two } { [%csl Gd4,Be5][%cal Xa1a2] [% } 1. e3 *",
    );
    let start = &send_command(
        &mut game,
        build_draw_command(&[], &[], &[build_shape("green", "d4", "d4")]),
        0,
    )["nodes"][0];
    assert_eq!(start["shapes"], json!([build_shape("blue", "e5", "e5")]));
    assert_eq!(game["record"]["comment"], "one two [%cal Xa1a2] [% [%csl Be5][%cal Ya1j9]");

    let command = build_draw_command(&[], &[build_shape("red", "a1", "i9")], &[]);
    let problem =
        call_failing("game", &json!({"game": game, "command": command, "at": [], "now": 0}));
    assert!(problem["message"].as_str().unwrap().contains("i9 is not on"));
}
