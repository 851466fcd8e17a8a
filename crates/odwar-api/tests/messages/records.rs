//! Import and export.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use odwar_api::MAX_MESSAGE_BYTES;
use serde_json::{Value, json};

use crate::games::*;
use crate::support::*;

fn import_with_encoding(pgn: impl AsRef<[u8]>, encoding: Value) -> (Vec<Value>, Value) {
    send_import(json!({"base64": BASE64_STANDARD.encode(pgn), "encoding": encoding, "now": 0}))
}

fn send_import(params: Value) -> (Vec<Value>, Value) {
    let mut replies = collect_replies("import-pgn", &params, usize::MAX);
    let report = replies.pop().unwrap()["result"].take();
    (replies.iter().flat_map(|reply| as_list(&reply["update"]).to_vec()).collect(), report)
}

fn import_pgn(pgn: &str) -> (Vec<Value>, Value) {
    import_with_encoding(pgn, Value::Null)
}

#[test]
fn record_round_trips_through_pgn() {
    let pgn = "[Event \"東\"]\n[White \"A \\\"B\\\"\"]\n[Rules \"shatranj\"]\n[Termination \"time forfeit\"]\n\n\
               {[%eval 0.20] First.} 1. e3 {[%clk 0:01:00] [%eval #-3,9] x} e6 \
               ({Or} $142 1... d6 2. d3 (2. Nf3! --) Nf6) {So.} 2. Nf3 (=) 0-1";
    let (games, report) = import_pgn(pgn);
    assert_eq!(report, json!({"problems": [], "remarks": [], "encodingPreviews": []}));
    let (record, state) = (&games[0]["record"], get_state(&games[0]));
    let parents: Vec<_> =
        as_list(&state["nodes"]).iter().filter_map(|item| item["parent"].as_u64()).collect();
    assert_eq!(parents, [0, 1, 2, 1, 4, 5, 4, 7]);
    assert_eq!(record["names"], json!({"south": "A \"B\""}));
    assert_eq!(
        json!([record["ending"]["winners"], record["ending"]["reason"]]),
        json!([["north"], "time"])
    );
    assert_eq!(state["nodes"][1]["score"], json!({"value": -3, "isWin": true, "depth": 9}));

    assert_eq!(export_pgn(&games[0]), pgn.parse::<odwar_pgn::Record>().unwrap().to_string());
    assert_eq!(import_pgn(&export_pgn(&games[0])).0, games);
}

#[test]
fn digest_depends_on_tags_and_survives_a_pgn_round_trip() {
    let digest = |pgn: &str| import_pgn(pgn).0[0]["summary"]["digest"].clone();
    for rules in ["jetan", "chaturaji"] {
        let mut game = create_game(rules, json!({}));
        play_moves(&mut game, if rules == "jetan" { "d1c4" } else { "throw Hc3" });
        send_command(
            &mut game,
            json!({"kind": "comment", "path": [], "text": "Two\n lines", "was": ""}),
            0,
        );
        send_command(&mut game, json!({"kind": "tag", "name": "Event", "value": "Manator"}), 0);
        let pgn = export_pgn(&game);
        assert_eq!(digest(&pgn), game["summary"]["digest"]);
        assert_ne!(digest(&pgn.replace("Site \"?\"", "Site \"Helium\"")), digest(&pgn));
        assert_ne!(digest(&format!("[Source \"A book\"]\n{pgn}")), digest(&pgn));
    }
}

#[test]
fn import_streams_batches_and_reports_an_invalid_game() {
    let good = "[Rules \"jetan\"]\n1. e2e3 *\n\n".repeat(125);
    let bad = "[Rules \"jetan\"][White \"Tara\"][Black \"Gahan\"]\n1. e2e5 *\n\n";
    let (games, report) = import_pgn(&format!("{good}{bad}{good}"));
    assert_eq!((games.len(), as_list(&report["problems"]).len()), (250, 1));
    let details = json!({"number": 126, "players": "Tara – Gahan", "line": 377});
    assert_eq!(report["problems"][0]["details"], details);
}

#[test]
fn an_invalid_file_adds_no_game_and_is_previewed_in_each_encoding_that_fits() {
    let pgn = b"[Rules \"jetan\"] *\n[Event \"\x91\xe5\x89\xef\"][White \"\x8eR\x93c\"] *";
    let (games, report) = import_with_encoding(pgn, Value::Null);
    assert_eq!((games.len(), &report["problems"][0]["details"]["line"]), (0, &json!(2)));
    let find_samples = |encoding: &str| {
        let mut previews = as_list(&report["encodingPreviews"]).iter();
        previews.find(|item| item["encoding"] == encoding).map(|item| item["samples"].clone())
    };
    assert_eq!(find_samples("Shift_JIS"), Some(json!(["山田", "大会"])));
    assert_eq!(find_samples("windows-1252"), Some(json!(["ŽR“c", "‘å‰ï"])));
    assert_eq!(find_samples("EUC-JP"), None);
    assert_eq!(
        import_with_encoding(pgn, json!("Shift_JIS")).0[1]["record"]["names"]["south"],
        "山田"
    );
}

#[test]
fn suggested_rules_apply_only_to_the_games_that_are_retried() {
    let pgn = "[Variant \"jetan\"] e2e3 *\n[Variant \"jetan\"] e2e3 e9e8 Ce1-e2 *";
    let (games, report) = import_pgn(pgn);
    let suggestion = &report["problems"][0]["causes"][0]["causes"][1];
    assert_eq!((games.len(), &suggestion["details"]), (1, &json!({"rules": "jetan-free"})));
    let retry = json!({"gameNumbers": [2], "rules": "jetan-free"});
    let (games, _) =
        send_import(json!({"base64": BASE64_STANDARD.encode(pgn), "retry": retry, "now": 0}));
    assert_eq!((games.len(), &games[0]["record"]["rules"]), (1, &json!("jetan-free")));
}

#[test]
fn ending_on_the_board_overrides_the_stored_ending() {
    let (mut games, _) = import_pgn("[Rules \"jetan\"]\n1. d1c4 b9b8 2. c4f7 b8b7 3. f7e10");
    games[0]["record"]["ending"] =
        json!({"winners": ["north"], "reason": "resignation", "result": "0-1", "standings": []});
    assert!(export_pgn(&games[0]).ends_with("Ff7xe10 1-0\n\n"));
}

#[test]
fn saved_game_size_is_bounded() {
    let head = "[Rules \"shatranj,repetition=off,quiet-limit=off\"]\n";
    let moves = "Nf3 (a3) (b3) Nf6 (a6) (b6) Ng1 (a3) (b3) Ng8 (a6) (b6) ".repeat(250);
    let (games, _) = import_pgn(&format!("{head}{moves}*"));
    assert!(games[0].to_string().len() < 6 * moves.len());

    // Each quotation mark takes two bytes in JSON.
    let long = format!("{{{}}} ", "\"".repeat(MAX_MESSAGE_BYTES / 17));
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2).join(&long);
    let (games, report) = import_pgn(&format!("{head}{moves}{long}*"));
    assert_eq!(
        (games.len(), &report["problems"][0]["causes"][0]["kind"]),
        (0, &json!("game-too-large"))
    );
}

#[test]
fn cancelled_export_fails() {
    let record = &create_game("jetan", Value::Null)["record"];
    let reply = &collect_replies("export-pgn", &json!({"records": [record]}), 0)[0];
    assert_eq!(reply["error"]["kind"], "stopped");
}
