//! Games that are shared or played by link.

use std::collections::BTreeSet;

use odwar_pgn::Record;
use serde_json::{Value, json};

use crate::games::*;
use crate::support::*;

fn write_link(game: &Value) -> Value {
    call("write-link", &json!({"game": game, "invite": true}))
}

/// The game and the news.
pub fn open_link(link: &Value, known: &[&Value]) -> (Value, Value) {
    open_link_with_seed(link, known, 1)
}

/// `seed` stands for the random number of the browser that opens `link`.
pub fn open_link_with_seed(link: &Value, known: &[&Value], seed: u64) -> (Value, Value) {
    let (version, content) = (&link["version"], &link["content"]);
    let params = json!({
        "version": version, "content": content, "known": known, "id": "b", "now": 0,
        "seed": seed.to_string(),
    });
    let mut opened = call("read-link", &params);
    (opened["game"].take(), opened["news"].take())
}

fn build_remote_player() -> Value {
    json!({"kind": "remote"})
}

#[test]
fn invitation_assigns_the_seat_and_omits_analysis() {
    let mut ours = create_game("shatranj", json!({"north": build_remote_player()}));
    play_moves(&mut ours, "e3");
    send_command(
        &mut ours,
        json!({"kind": "comment", "path": ["e2e3", "e7e6"], "text": "A trap", "was": ""}),
        0,
    );
    assert!(!write_link(&ours).to_string().contains("trap") && get_state(&ours)["hasNews"] == true);

    let (mut theirs, news) = open_link(&write_link(&ours), &[]);
    assert_eq!(
        json!([news["kind"], theirs["id"], theirs["play"]["linkId"]]),
        json!(["invited", "b", "a"])
    );
    assert_eq!(get_state(&theirs)["mayResign"], json!(["north"]));
    play_moves(&mut theirs, "e6");
    send_command(&mut ours, json!({"kind": "resign", "seat": "south"}), 0);

    let (theirs, news) = open_link(&write_link(&ours), &[&theirs]);
    assert_eq!(news, json!({"kind": "crossed", "what": "resignation"}));
    let (ours, _) = open_link(&write_link(&theirs), &[&ours]);
    assert!(export_pgn(&ours).contains("e6 {A trap} 0-1"), "{}", export_pgn(&ours));
}

#[test]
fn a_changed_move_forks_once_and_later_links_find_the_fork() {
    let mut ours = create_game("shatranj", json!({"north": build_remote_player()}));
    play_moves(&mut ours, "e3");
    let (first, _) = open_link(&write_link(&ours), &[]);
    send_command(&mut ours, json!({"kind": "take-back", "path": ["e2e3"]}), 0);
    play_moves(&mut ours, "d3");

    let (fork, news) = open_link(&write_link(&ours), &[&first]);
    let reason =
        json!({"kind": "changed-move", "seat": "south", "number": 1, "ours": "e3", "theirs": "d3"});
    assert_eq!(news, json!({"kind": "fork", "reason": reason}));
    assert_eq!(open_link(&write_link(&ours), &[&first, &fork]), (fork, json!({"kind": "same"})));
}

#[test]
fn correspondence_link_preserves_dice_rolls() {
    let engine = json!({"kind": "engine", "level": 1});
    let mut ours = create_game(
        "chaturaji",
        json!({"west": build_remote_player(), "north": engine, "east": build_remote_player()}),
    );
    play_moves(&mut ours, "throw Hc3 Eb1");
    assert_eq!(get_state(&ours)["waitingFor"], "remote");
    let (mut theirs, _) = open_link(&write_link(&ours), &[]);
    let seats = json!({"south": build_remote_player(), "west": {"kind": "person"}, "north": engine, "east": build_remote_player()});
    assert_eq!(theirs["play"]["seats"], seats);
    play_moves(&mut theirs, "throw");
    let (ours, news) = open_link(&write_link(&theirs), &[&ours]);
    assert_eq!(
        json!([news["kind"], list_played_moves(&ours)]),
        json!(["further", ["43", "b1c3", "c1b1", "11"]])
    );
}

/// South has finished its turn, and West's throw, 11 under the seed 1, is due.
fn create_chaturaji_game() -> Value {
    let seats = json!({"west": build_remote_player(), "north": build_remote_player(), "east": build_remote_player()});
    let mut game = create_game("chaturaji", seats);
    play_moves(&mut game, "throw Hc3 Eb1");
    game
}

fn create_chaturaji_content(next_throw: Value) -> Value {
    let mut content = write_link(&create_chaturaji_game())["content"].take();
    content["invitation"]["nextThrow"] = next_throw;
    content
}

#[test]
fn link_fixes_the_next_throw_and_no_later_one() {
    let sender = create_chaturaji_game();
    let invitation = write_link(&sender);
    let shared = call("write-link", &json!({"game": sender, "invite": false}));
    assert_eq!(
        [&invitation, &shared].map(|item| &item["content"]["record"]["seed"]),
        [&Value::Null; 2]
    );

    let mut later_throws = BTreeSet::new();
    for seed in (1..=12).map(|index| index << 32) {
        let (mut receiver, _) = open_link_with_seed(&invitation, &[], seed);
        play_moves(&mut receiver, "throw b5c5 b6c6");
        assert_eq!(list_played_moves(&receiver)[3], "11");
        let reply = write_link(&receiver);
        later_throws.insert(reply["content"]["invitation"]["nextThrow"].to_string());

        let (reopened, news) = open_link_with_seed(&invitation, &[&receiver], !seed);
        assert_eq!((&news["kind"], &reopened), (&json!("stale"), &receiver));
        // The sender learns the next throw from the reply, and forwards the same one.
        let (updated, news) = open_link_with_seed(&reply, &[&sender], !seed);
        assert_eq!(news["kind"], "further");
        assert_eq!(
            write_link(&updated)["content"]["invitation"]["nextThrow"],
            reply["content"]["invitation"]["nextThrow"]
        );
        assert_ne!(updated["record"]["seed"], sender["record"]["seed"]);
        assert_eq!(list_played_moves(&updated), list_played_moves(&receiver));
        export_pgn(&updated).parse::<Record>().expect("the PGN agrees with its Seed tag");
    }
    assert!(later_throws.len() > 5, "{later_throws:?}");
}

#[test]
fn reopening_a_link_keeps_the_private_seed() {
    let sender = create_chaturaji_game();
    let (receiver, _) = open_link_with_seed(&write_link(&sender), &[], 1000);
    for known in [&sender, &receiver] {
        let expected = (known.clone(), json!({"kind": "same"}));
        assert_eq!(open_link_with_seed(&write_link(&sender), &[known], 2000), expected);
    }
}

#[test]
fn reply_with_a_changed_throw_is_a_fork() {
    let altered = json!({"version": 3, "content": create_chaturaji_content(json!("33"))});
    let (mut receiver, _) = open_link(&altered, &[]);
    play_moves(&mut receiver, "throw");
    let (_, news) = open_link(&write_link(&receiver), &[&create_chaturaji_game()]);
    assert_eq!(news, json!({"kind": "fork", "reason": {"kind": "other-game"}}));
}

#[test]
fn shared_game_round_trips_and_invalid_link_is_rejected() {
    let mut game = create_game("jetan", json!({"north": {"kind": "engine", "level": 1}}));
    play_moves(&mut game, "d1c4 b9b8");
    send_command(
        &mut game,
        json!({"kind": "comment", "path": ["e2e3"], "text": "Or this", "was": ""}),
        0,
    );
    let (copy, news) = open_link(&write_link(&game), &[]);
    assert_eq!((&news["kind"], &copy["summary"]), (&json!("shared"), &game["summary"]));

    let mut long = game.clone();
    for path in [json!([]), json!(["d1c4"])] {
        send_command(
            &mut long,
            json!({"kind": "comment", "path": path, "text": "x".repeat(600_000), "was": ""}),
            0,
        );
    }
    assert_eq!(
        call_failing("write-link", &json!({"game": long, "invite": true}))["kind"],
        "link-too-large"
    );

    let mut illegal = write_link(&game)["content"].take();
    illegal["record"]["moves"][0] = json!("a1a9");
    for (version, content, kind) in [
        (2, illegal, "bad-link"),
        (2, json!({"record": 1}), "broken-link"),
        (1, Value::Null, "broken-link"),
        (3, create_chaturaji_content(Value::Null), "bad-link"),
        (3, create_chaturaji_content(json!("a5a4")), "bad-link"),
        (3, create_chaturaji_content(json!("4")), "bad-link"),
        (4, Value::Null, "newer-link"),
    ] {
        let params = json!({
            "version": version, "content": content, "known": [], "id": "b", "now": 0, "seed": "1",
        });
        assert_eq!(call_failing("read-link", &params)["kind"], kind);
    }
}
