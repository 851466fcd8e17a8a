use odwar_rules::{Preset, Variant};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn movement_description_matches_the_reach() {
    let values = Variant::Jetan.options().iter().flat_map(|option| {
        option.values.iter().map(|value| format!("{}={}", option.name, value.name))
    });
    let values: Vec<_> = values.collect();
    for rules in ["jetan", "jetan,turning=off"]
        .map(|base| values.iter().map(move |value| format!("{base},{value}")))
        .into_iter()
        .flatten()
    {
        for piece in as_list(&call("rules", &json!({"rules": rules}))["pieces"]) {
            let movement = &piece["movement"];
            let open = list_walks(&rules, &piece["kind"], &[]);
            let ringed = list_walks(
                &rules,
                &piece["kind"],
                &["d4", "d5", "d6", "e4", "e6", "f4", "f5", "f6"],
            );
            let context = format!("{rules}: {piece}");
            let jumps = movement["jumps"] == true || movement["kind"] == "knight";
            assert_eq!(jumps, !ringed.is_empty(), "{context}");
            let Some(steps) = movement["steps"].as_u64() else { continue };
            let lengths = || open.iter().map(|walk| walk.len() as u64);
            assert_eq!(lengths().max(), Some(steps), "{context}");
            assert_eq!(movement["mayStopShort"], lengths().min() < Some(steps), "{context}");
            let (directions, turns) = classify_walks(&open);
            assert_eq!(
                (&movement["directions"], &movement["turns"]),
                (&json!(directions), &json!(turns)),
                "{context}"
            );
        }
    }
}

/// Files east and ranks north.
type Step = (i8, i8);

/// The walks of a piece on e5 among friends, each as its steps.
fn list_walks(rules: &str, kind: &Value, friends: &[&str]) -> Vec<Vec<Step>> {
    let mut pieces = vec![json!({"square": "e5", "side": "south", "kind": kind})];
    pieces
        .extend(friends.iter().map(|at| json!({"square": at, "side": "south", "kind": "panthan"})));
    let reach = call("reach", &json!({"rules": rules, "pieces": pieces, "square": "e5"}));
    let step = |pair: &[Value]| {
        let [from, to] = [0, 1].map(|end| pair[end].as_str().unwrap().as_bytes());
        (to[0] as i8 - from[0] as i8, to[1] as i8 - from[1] as i8)
    };
    let ordinary = as_list(&reach).iter().filter(|reach| reach["escape"] == false);
    ordinary.map(|reach| as_list(&reach["walk"]).windows(2).map(step).collect()).collect()
}

fn classify_walks(walks: &[Vec<Step>]) -> (&'static str, bool) {
    let is_diagonal = |&(files, ranks): &Step| files != 0 && ranks != 0;
    let changes = |differ: &dyn Fn(&Step, &Step) -> bool| {
        walks.iter().any(|walk| walk.iter().any(|step| differ(step, &walk[0])))
    };
    let (turns, mixes) =
        (changes(&|a, b| a != b), changes(&|a, b| is_diagonal(a) != is_diagonal(b)));
    let steps = || walks.iter().flatten();
    let directions = match (steps().any(is_diagonal), steps().all(is_diagonal)) {
        (false, _) => "orthogonal",
        (_, true) => "diagonal",
        _ if turns && !mixes => "unmixed",
        _ => "any",
    };
    (directions, turns)
}

#[test]
fn endings_follow_the_rules() {
    let reasons = |rules: &str| {
        let info = call("rules", &json!({"rules": rules}));
        as_list(&info["endings"]).iter().map(|ending| ending["reason"].clone()).collect::<Vec<_>>()
    };
    for preset in Preset::all() {
        assert!(reasons(preset.name).iter().all(Value::is_string), "{}", preset.name);
    }
    assert!(reasons("jetan,baring=reply").contains(&json!("bared")));
    assert_eq!(reasons("chaturaji")[2..], ["last-army", "quiet-limit", "no-moves"]);
    assert_eq!(
        reasons("chaturanga-fairy,repetition=off,quiet-limit=off"),
        ["checkmate", "stalemate", "lone-kings"]
    );
}

#[test]
fn catalog_lists_the_pieces_that_each_option_affects() {
    let catalog = call("catalog", &json!({}));
    assert_eq!(catalog["families"], json!(Variant::ALL));
    for option in as_list(&catalog["options"]) {
        let (family, name) = (option["family"].as_str().unwrap(), option["name"].as_str().unwrap());
        let default = call("rules", &json!({"rules": family}));
        for value in as_list(&option["values"]).iter().filter(|_| option["topic"] != "turn") {
            let rules = format!("{family},{name}={}", value["name"].as_str().unwrap());
            let changed = call("rules", &json!({"rules": rules}));
            for (piece, before) in
                as_list(&changed["pieces"]).iter().zip(as_list(&default["pieces"]))
            {
                assert!(
                    piece == before || as_list(&option["pieces"]).contains(&piece["kind"]),
                    "{rules}: {piece}"
                );
            }
            assert!(
                changed["endings"] == default["endings"] || option["topic"] == "ending",
                "{rules}"
            );
        }
    }
}

#[test]
fn chaturaji_is_set_up_by_the_same_messages() {
    let fen = "4nK3/8/8/8/8/1wP6/8/sB2sKsE3 s 42 3-0-5-0 0-0-1-0 2 7";
    let read = call("read-fen", &json!({"rules": "jetan", "fen": fen, "anyGame": true}));
    assert_eq!(
        (&read["rules"], &read["setup"]["scores"]),
        (&json!("chaturaji"), &json!([3, 0, 5, 0]))
    );
    let mut setup = read["setup"].clone();
    let report = call("check-setup", &json!({"rules": "chaturaji", "setup": setup}));
    assert_eq!((&report["fen"], &report["problems"]), (&json!(fen), &json!([])));

    let reach =
        call("reach", &json!({"rules": "chaturaji", "pieces": setup["pieces"], "square": "a1"}));
    assert_eq!(reach, json!([{"from": "a1", "to": "c3", "walk": ["a1", "c3"], "escape": false}]));
    let request = json!({"rules": "chaturaji", "fen": fen, "bottom": "south", "lastMove": []});
    assert!(call("diagram", &request).as_str().unwrap().contains("South to play 4 and 2."));

    setup["pieces"][0]["kind"] = json!("king");
    let report = call("check-setup", &json!({"rules": "chaturaji", "setup": setup}));
    assert_eq!(report["problems"][0]["kind"], "setup.duplicate");
    assert_eq!(report["wrongSquares"], json!(["a1", "d1"]));
}

#[test]
fn pasted_fen_detects_its_game_and_warns_of_ignored_fields() {
    let fen = "k7／8／8／8／8／8／8／KN6 w Kq - c0 \"a/b\";";
    let read = call("read-fen", &json!({"rules": "chaturaji", "fen": fen, "anyGame": true}));
    assert_eq!(read["rules"], "chaturanga");
    let kinds: Vec<_> = as_list(&read["remarks"]).iter().map(|warning| &warning["kind"]).collect();
    assert_eq!(kinds, ["fen-note.castling-ignored", "fen-note.operations-ignored"]);
}

#[test]
fn every_game_has_capabilities_levels_and_an_engine_move() {
    let catalog = call("catalog", &json!({}));
    for (game, variant) in as_list(&catalog["games"]).iter().zip(Variant::ALL) {
        let info = call("rules", &json!({"rules": game["defaultPreset"]}));
        assert_eq!(info["capabilities"], game["capabilities"]);
        assert_eq!(info["capabilities"]["twoPlayer"], variant.is_two_player());
        let start = call("position", &build_line(variant.id(), ""));
        let line = build_line(variant.id(), start["throws"][0].as_str().unwrap_or_default());
        let params = json!({"line": line, "level": 1, "clock": null, "seed": 1});
        assert!(call("engine-move", &params)["code"].is_string(), "{variant}");
    }
}

#[test]
fn piece_names_follow_the_preset() {
    let get_king = |rules: &str| {
        let king = &call("rules", &json!({"rules": rules}))["pieces"][5];
        json!([king["role"], king["name"], king["nameKey"]])
    };
    assert_eq!(get_king("chaturanga"), json!(["royal", "Raja", "piece.raja"]));
    assert_eq!(get_king("shatranj"), json!(["royal", "Shah", "piece.raja.as.shatranj"]));

    let catalog = call("catalog", &json!({}));
    let preset = as_list(&catalog["presets"]).iter().find(|preset| preset["name"] == "shatranj");
    assert!(preset.unwrap()["summary"].as_str().unwrap().contains("Shahs"));
    let options = catalog["options"].to_string();
    assert!(options.contains("{raja}") && !options.contains("Raja"));
}

#[test]
fn fewer_draws_suggests_the_smallest_change() {
    for (rules, reason, expected) in [
        ("jetan", "chief-captured", json!(["jetan-decisive", "chief"])),
        ("jetan-decisive", "quiet-limit", json!(["jetan-decisive,quiet-result=value", "value"])),
        ("jetan-decisive", "repetition", json!(["jetan-helium", "recommended"])),
        ("jetan-helium", "repetition", json!([null, null])),
        ("shatranj", "quiet-limit", json!(["chaturanga", "recommended"])),
        ("chaturanga-adli", "quiet-limit", json!([null, null])),
    ] {
        let recommended = if rules.starts_with("jetan") { "jetan-helium" } else { "chaturanga" };
        let params = json!({"rules": rules, "reason": reason, "recommended": recommended});
        let change = call("fewer-draws", &params);
        assert_eq!(json!([change["rules"], change["change"]]), expected, "{rules}");
    }
}

#[test]
fn problem_about_a_seat_has_its_game() {
    let problem =
        call_failing("move", &json!({"line": build_line("chaturaji", ""), "text": "a2a3"}));
    assert_eq!(problem["causes"][0]["kind"], "illegal.must-roll");
    assert_eq!(problem["causes"][0]["details"], json!({"turn": "south", "family": "chaturaji"}));
}
