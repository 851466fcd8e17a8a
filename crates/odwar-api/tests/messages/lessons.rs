//! The lessons' searches, and premoves.

use serde_json::{Value, json};

use crate::support::*;

fn collect_field(values: &Value, name: &str) -> Value {
    as_list(values).iter().map(|value| value[name].clone()).collect()
}

#[test]
fn route_is_shortest_and_removes_captured_stars() {
    let find_route = |kind: &str, stars: &[&str]| {
        let pieces = json!([
            {"square": "a1", "side": "south", "kind": kind},
            {"square": "a4", "side": "north", "kind": "padati"},
        ]);
        let params = json!({"rules": "shatranj", "pieces": pieces, "square": "a1", "stars": stars});
        call("collect-route", &params)
    };
    let route = find_route("ratha", &["h8", "a8", "a4"]);
    assert_eq!(collect_field(&route, "to"), json!(["a4", "a8", "h8"]));
    assert_eq!(find_route("ratha", &[]), json!([]));
    assert_eq!(find_route("mantri", &["a2"]), Value::Null);
}

#[test]
fn goal_search_finds_forced_gains_and_refutations() {
    let search = |fen: &str, moves: &[&str], goal: Value, plies: i32| {
        let line = json!({"rules": "shatranj", "fen": fen, "moves": moves});
        let params = json!({"line": line, "startPly": 0, "goal": goal, "plies": plies});
        let result = call("search-goal", &params);
        json!([result["isMet"], result["move"]["code"]])
    };
    let fork = "r3k3/7p/8/1N6/8/8/7P/4K3 w";
    assert_eq!(search(fork, &[], json!(7), 3), json!([true, "b5c7"]));
    assert_eq!(search(fork, &[], json!(7.5), 3), json!([false, null]));
    assert_eq!(search(fork, &["b5a7"], json!(0), -1), json!([false, "a8a7"]));
    let mate = "6k1/R7/1R6/7p/8/8/8/K7 w";
    assert_eq!(search(mate, &[], json!("win"), 1), json!([true, "b6b8"]));
    assert_eq!(search(mate, &["b6b8"], json!("survive"), 0), json!([true, null]));
}

#[test]
fn best_turn_uses_both_dice() {
    let fen = "2nK5/8/8/8/8/8/sP7/sE2sK4 s 44";
    let turn = call("best-turn", &json!({"rules": "chaturaji", "fen": fen, "moves": []}));
    assert_eq!(collect_field(&turn["moves"], "code"), json!(["a1c1", "c1c8"]));
    assert_eq!(turn["score"], 5);
    assert_eq!(call("best-turn", &build_line("chaturaji", "")), json!({"score": 0, "moves": []}));
}

#[test]
fn premove_targets_include_future_captures_and_exclude_safe_friends() {
    let list_targets = |moves: &str, square: &str| {
        call("premove-targets", &json!({"line": build_line("shatranj", moves), "square": square}))
    };
    assert_eq!(list_targets("e2e3", "e3"), json!(["e4", "d4", "f4"]));
    assert_eq!(list_targets("e2e3", "b1"), json!(["a3", "c3"]));
    assert_eq!(list_targets("e2e3", "e5"), json!([]));
}

#[test]
fn oversized_searches_are_rejected() {
    let line = build_line("jetan", "");
    for (start_ply, plies, cause) in [(0, 10, "9 plies"), (1, 1, "startPly 1")] {
        let params = json!({"line": line, "startPly": start_ply, "goal": "win", "plies": plies});
        let message = &call_failing("search-goal", &params)["message"];
        assert!(message.as_str().unwrap().contains(cause), "{message}");
    }
}
