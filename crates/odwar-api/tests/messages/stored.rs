//! Saved games and links of every released version keep opening. Never edit their samples.

use serde_json::{Value, json};

use crate::games::*;
use crate::links::{open_link, open_link_with_seed};
use crate::support::*;

fn load_sample(name: &str) -> Value {
    let path = format!("{}/tests/data/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn upgrade_sample(name: &str) -> Value {
    call("upgrade-game", &json!({"game": load_sample(name), "spentMs": 4000}))
}

#[test]
fn a_game_of_version_1_keeps_its_notes_and_clocks_and_plays_on() {
    let mut game = upgrade_sample("saved-game-1");
    assert_eq!(
        json!([game["version"], game["id"], game["revision"]]),
        json!([2, "0123456789abcdef", 3])
    );
    assert_eq!(game["record"]["names"], json!({"south": "Tara", "north": "Gahan"}));
    let state = send_command(&mut game, json!({"kind": "away", "since": 0}), 1_000_000);
    assert_eq!(
        state["clocks"],
        json!({"leftMs": {"south": 296_000, "north": 300_000}, "running": "south"})
    );
    let node = &state["nodes"][2];
    assert_eq!(
        json!([node["comment"], node["nags"], node["score"]["value"]]),
        json!(["A sound reply", [1], 12])
    );
    play_moves(&mut game, "e2e3");
}

#[test]
fn a_finished_game_of_version_1_keeps_its_result_and_review() {
    let state = get_state(&upgrade_sample("reviewed-game-1"));
    let (record, old) = (&state["game"]["record"], &load_sample("reviewed-game-1")["review"]);
    assert_eq!(
        json!([record["played"], record["ending"]["reason"], record["ending"]["result"]]),
        json!([4, "time", "0-1"])
    );
    assert_eq!(state["clocks"]["leftMs"], json!({"south": 0, "north": 59_000}));
    let collect_field = |values: &Value, name: &str| {
        as_list(values).iter().map(|item| item[name].clone()).collect::<Vec<_>>()
    };
    let review = &state["review"];
    assert_eq!(collect_field(&review["scores"], "value"), collect_field(&old["scores"], "value"));
    assert_eq!(collect_field(&review["mistakes"], "ply"), collect_field(&old["mistakes"], "ply"));
    assert_eq!(
        collect_field(&review["mistakes"][0]["better"], "text"),
        collect_field(&old["mistakes"][0]["better"], "text")
    );
}

#[test]
fn chaturaji_of_version_1_keeps_its_seats_and_dice() {
    let game = upgrade_sample("saved-chaturaji-1");
    assert_eq!(list_played_moves(&game), ["43", "b1c3", "c1b1", "11"]);
    assert_eq!(game["play"]["seats"], load_sample("saved-chaturaji-1")["play"]["seats"]);
    assert_eq!(
        json!([game["record"]["seed"], game["record"]["names"]["west"]]),
        json!(["1", "Gahan"])
    );
}

#[test]
fn links_of_version_1_open() {
    let link = json!({"version": 1, "content": load_sample("link-1")});
    let (mut game, news) = open_link(&link, &[]);
    assert_eq!(json!([news["kind"], get_state(&game)["waitingFor"]]), json!(["invited", "person"]));
    assert_eq!(game["play"]["linkId"], link["content"]["invitation"]["id"]);
    assert_eq!(list_played_moves(&game).len(), as_list(&link["content"]["record"]["moves"]).len());
    play_moves(&mut game, "a2a3");
    assert_eq!(open_link(&link, &[&game]).1["kind"], "stale");

    let (game, news) =
        open_link(&json!({"version": 1, "content": load_sample("link-chaturaji-1")}), &[]);
    assert_eq!(news["kind"], "shared");
    assert!(export_pgn(&game).contains("1. S:43 Hb1-c3"));
}

#[test]
fn version_2_round_trips() {
    for mut game in ["saved-game-2", "saved-chaturaji-2"].map(load_sample) {
        let stored = game.clone();
        send_command(&mut game, json!({"kind": "tick"}), 0);
        for field in ["record", "play", "summary"] {
            assert_eq!(game[field], stored[field]);
        }
    }
    let (game, _) = open_link(&load_sample("link-2"), &[]);
    assert_eq!(
        json!([game["play"]["drawOffer"], list_played_moves(&game)]),
        json!(["south", ["d1g4"]])
    );
}

#[test]
fn chaturaji_invitations_of_versions_2_and_3_fix_the_same_throw() {
    for name in ["link-chaturaji-2", "link-chaturaji-3"] {
        let (mut game, news) = open_link_with_seed(&load_sample(name), &[], 5000);
        assert_eq!(news["kind"], "invited");
        assert_ne!(game["record"]["seed"], "1");
        play_moves(&mut game, "throw b5c5 b6c6");
        assert_eq!(list_played_moves(&game)[..4], ["43", "b1c3", "c1b1", "11"]);
    }
}
