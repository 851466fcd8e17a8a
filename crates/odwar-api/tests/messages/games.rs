//! Playing and editing through the messages, in every game.

use serde_json::{Value, json};

use crate::support::*;

pub fn create_game(rules: &str, seats: Value) -> Value {
    let clock = json!({"initialMs": 60_000, "incrementMs": 1500});
    let params = json!({
        "id": "a", "now": 0, "rules": rules, "fen": null, "date": "2026.09.21", "seats": seats,
        "names": {"south": "Tara"}, "clock": clock, "seed": "1",
    });
    call("new-game", &params)
}

fn build_request(game: &Value, command: Value, now: u64) -> Value {
    json!({"game": game, "command": command, "at": [], "now": now})
}

pub fn get_state(game: &Value) -> Value {
    call("game", &build_request(game, Value::Null, 0))
}

/// Changes the game as a page would, and returns the state.
pub fn send_command(game: &mut Value, command: Value, now: u64) -> Value {
    let state = call("game", &build_request(game, command, now));
    *game = state["game"].clone();
    state
}

pub fn list_played_moves(game: &Value) -> Vec<Value> {
    let state = get_state(game);
    let moves = as_list(&state["nodes"])[1..].iter().filter(|node| node["isPlayed"] == true);
    moves.map(|node| node["code"].clone()).collect()
}

pub fn play_moves(game: &mut Value, texts: &str) {
    for text in texts.split_whitespace() {
        let kind = if text == "throw" { "throw" } else { "move" };
        send_command(game, json!({"kind": kind, "path": list_played_moves(game), "text": text}), 0);
    }
}

pub fn export_pgn(game: &Value) -> String {
    call("export-pgn", &json!({"records": [game["record"]]})).as_str().unwrap().into()
}

#[test]
fn clock_survives_saving_and_edits_do_not_flag() {
    let mut game = create_game("jetan", json!({"north": {"kind": "engine", "level": 4}}));
    play_moves(&mut game, "Fc4");
    let state = get_state(&game);
    assert_eq!(json!([state["waitingFor"], state["engineLevel"]]), json!(["engine", 4]));
    play_moves(&mut game, "b9b8");

    let state = send_command(&mut game, json!({"kind": "tick"}), 10_000);
    assert_eq!(state["changed"], false);
    assert_eq!(
        state["clocks"],
        json!({"leftMs": {"south": 50_000, "north": 60_000}, "running": "south"})
    );
    send_command(
        &mut game,
        json!({"kind": "comment", "path": [], "text": "Later", "was": ""}),
        500_000,
    );
    send_command(&mut game, json!({"kind": "away", "since": 10_000}), 900_000);
    assert_eq!(game["record"]["ending"], Value::Null);

    let late = json!({"kind": "move", "path": ["d1c4", "b9b8"], "text": "c4f7"});
    let state = send_command(&mut game, late, 950_000);
    assert_eq!(state["clocks"], json!({"leftMs": {"south": 0, "north": 60_000}, "running": null}));
    let pgn = export_pgn(&game);
    for tag in ["Black \"Odwar level 4\"", "TimeControl \"60+1.5\"", "Termination \"time forfeit\""]
    {
        assert!(pgn.contains(tag), "{pgn}");
    }
    assert_eq!(json!([game["record"]["played"], game["summary"]["moves"]]), json!([2, 1]));
}

#[test]
fn stale_or_duplicate_command_is_rejected() {
    let mut game = create_game("shatranj", json!({}));
    play_moves(&mut game, "e3 e6");
    for kind in ["move", "throw", "take-back"] {
        let command = json!({"kind": kind, "path": ["e2e3"], "text": "d3"});
        assert_eq!(
            call_failing("game", &build_request(&game, command, 0))["kind"],
            "play.out-of-date"
        );
    }
    let command = json!({"kind": "delete", "path": ["e2e3"]});
    assert_eq!(call_failing("game", &build_request(&game, command, 0))["kind"], "play.played-move");
}

#[test]
fn chaturaji_has_seeded_dice_variations_and_comments() {
    let mut game = create_game("chaturaji", json!({}));
    assert_eq!(get_state(&game)["waitingFor"], "throw");
    let chosen = json!({"kind": "move", "path": [], "text": "44"});
    assert_eq!(
        call_failing("game", &build_request(&game, chosen, 0))["kind"],
        "play.not-your-turn"
    );
    play_moves(&mut game, "throw Hc3");

    let state =
        send_command(&mut game, json!({"kind": "add-line", "path": [], "moves": ["11", "a3"]}), 0);
    let node = &state["nodes"][state["at"].as_u64().unwrap() as usize];
    assert_eq!(
        json!([node["text"], node["seat"], node["isPlayed"]]),
        json!(["a2-a3", "south", false])
    );
    send_command(
        &mut game,
        json!({"kind": "comment", "path": ["11"], "text": "Luck", "was": ""}),
        0,
    );
    let undo = send_command(&mut game, json!({"kind": "delete", "path": ["11"]}), 0)["undo"].take();
    assert!(!export_pgn(&game).contains("Luck"));
    send_command(&mut game, undo, 0);
    assert!(export_pgn(&game).contains("S:11 {Luck}"), "{}", export_pgn(&game));

    let view = call("position", &build_line("chaturaji", "43 b1c3"));
    assert_eq!(view["dice"], json!({"seat": "south", "faces": [4, 3], "left": [4]}));
    assert_eq!(json!([view["moves"][0]["code"], view["trail"]]), json!(["c1b1", ["b1", "c3"]]));
    let params =
        json!({"line": build_line("chaturaji", "43 b1c3"), "level": 2, "clock": null, "seed": 1});
    assert_eq!(call("engine-move", &params)["text"], "Ec1-b1");
}

#[test]
fn review_is_truncated_to_the_main_line() {
    let mut game = create_game("jetan", json!({}));
    play_moves(&mut game, "d1c4 b9b8 c4f7 b8b7 f7e10");
    let path = list_played_moves(&game);
    let review = call("review", &json!({"rules": "jetan", "fen": null, "moves": path}));
    let state =
        send_command(&mut game, json!({"kind": "review", "path": path, "review": review}), 0);
    assert_eq!((&state["review"], &state["nodes"][4]["nags"]), (&review, &json!([4])));
    assert_eq!(game["record"]["ending"]["result"], "1-0");

    send_command(&mut game, json!({"kind": "take-back", "path": path}), 0);
    let state = send_command(&mut game, json!({"kind": "take-back", "path": path[..4]}), 0);
    assert_eq!(
        (list_played_moves(&game), as_list(&state["review"]["scores"]).len()),
        (path[..3].to_vec(), 4)
    );
    assert_eq!(game["record"]["ending"], Value::Null);
}

#[test]
fn no_op_edit_reports_unchanged() {
    let mut game = create_game("shatranj", Value::Null);
    let add = json!({"kind": "add-line", "path": [], "moves": ["e3"]});
    assert_eq!(send_command(&mut game, add.clone(), 0)["changed"], true);
    for command in [
        add,
        json!({"kind": "promote", "path": ["e2e3"]}),
        json!({"kind": "comment", "path": ["e2e3"], "text": " ", "was": ""}),
        json!({"kind": "mark", "path": ["e2e3"], "nag": 0}),
        json!({"kind": "tag", "name": "Date", "value": "2026.09.21"}),
        json!({"kind": "name", "seat": "south", "name": "Tara"}),
    ] {
        assert_eq!(send_command(&mut game, command.clone(), 5)["changed"], false, "{command}");
    }
}

#[test]
fn corrupt_or_newer_game_is_rejected() {
    let mut game = create_game("shatranj", json!({}));
    play_moves(&mut game, "e3");
    for (pointer, value, cause) in [
        ("/version", json!(3), "version 3"),
        ("/record/played", json!(2), "lacks moves"),
        ("/record/played", Value::Null, "analysis has players"),
        ("/record/moves/0", json!("e2e5"), "e2e5"),
        ("/record/moves/0", json!({"code": "e2e3", "parent": 7}), "out of order"),
        ("/record/tags/0/0", json!("FEN"), "FEN"),
        ("/play/drawOffer", json!("west"), "West"),
        ("/play/seats/south", json!({"kind": "engine", "level": 0}), "level is 0"),
    ] {
        let mut damaged = game.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let problem = call_failing("game", &build_request(&damaged, Value::Null, 0));
        assert!(problem["message"].as_str().unwrap().contains(cause), "{problem}");
    }
}
