use serde_json::json;

use crate::support::*;

#[test]
fn analysis_streams_until_it_is_cancelled() {
    let replies =
        collect_replies("analyse", &json!({"line": build_line("shatranj", "e2e3"), "lines": 3}), 4);
    let depths: Vec<_> =
        replies[..4].iter().map(|reply| reply["update"]["depth"].clone()).collect();
    assert_eq!(depths, [1, 2, 3, 4]);
    assert_eq!(as_list(&replies.last().unwrap()["result"]["lines"]).len(), 3);
}

#[test]
fn search_cancelled_before_it_starts_returns_a_result() {
    let start = build_line("jetan", "");
    let reply = collect_replies(
        "engine-move",
        &json!({"line": start, "level": 8, "clock": null, "seed": 1}),
        0,
    );
    assert!(reply[0]["result"]["code"].is_string());
    assert!(collect_replies("review", &build_line("jetan", "e2e3"), 0)[0]["result"].is_object());
}

#[test]
fn a_review_scores_every_position_from_the_south() {
    let review = call("review", &build_line("jetan", "d1c4 b9b8 c4f7 b8b7 f7e10"));
    assert_eq!(as_list(&review["scores"]).len(), 6);
    assert_eq!(
        review["scores"][4],
        json!({"value": 1, "winIn": 1, "share": 1.0, "chances": [1000, 0, 0]})
    );
    assert_eq!(
        review["scores"][5],
        json!({"value": 1, "winIn": 0, "share": 1.0, "chances": [1000, 0, 0]})
    );
    let last = as_list(&review["mistakes"]).last().unwrap();
    assert_eq!(
        json!([last["ply"], last["side"], last["judgement"]]),
        json!([4, "north", "blunder"])
    );
}

#[test]
fn a_small_ending_is_solved_and_played_perfectly() {
    let diamond =
        json!({"rules": "shatranj", "fen": "8/8/8/3k4/8/1KQ5/8/q7 w - - 0 1", "moves": []});
    let replies = collect_replies("analyse", &json!({"line": diamond, "lines": 2}), usize::MAX);
    assert!(replies[0]["update"]["solving"].is_array());
    let analysis = &replies.last().unwrap()["result"];
    let best = &analysis["exact"][0];
    assert_eq!(
        json!([best["played"]["code"], best["result"], best["moves"], best["timing"]]),
        json!(["b3b4", "win", 20, "in-time"])
    );
    assert_eq!(analysis["lines"][0]["score"]["winIn"], 20);
    assert_eq!(as_list(&analysis["exact"]).len(), 9);

    let played =
        call("engine-move", &json!({"line": diamond, "level": 8, "clock": null, "seed": 1}));
    assert_eq!(played["code"], "b3b4");
}
