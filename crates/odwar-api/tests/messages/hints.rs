use serde_json::{Value, json};

use crate::support::*;

/// The Chiefs are four squares apart, and an Orange Panthan on e4 invites a capture.
const FACING_CHIEFS: &str = "q9/10/10/4c5/10/10/4p5/10/10/Q3C5 w - - 0 1";
/// The Flier on g6 attacks the Dwar on d3, which attacks the Thoat on a3.
const HANGING_PIECES: &str = "4qc4/10/10/10/6f3/10/10/t2D6/10/Q8C w - - 0 1";

fn build_line_from(rules: &str, fen: &str) -> Value {
    json!({"rules": rules, "fen": fen, "moves": []})
}

fn find_warning(line: &Value, code: &str) -> Value {
    let coaching = call("coach", line);
    let found = as_list(&coaching["warnings"]).iter().find(|item| item["code"] == code);
    found.map_or(Value::Null, |item| item["fault"].clone())
}

fn judge_move(line: &Value, text: &str) -> Value {
    call("judge-move", &json!({"line": line, "text": text}))
}

#[test]
fn attacked_chief_is_marked() {
    let mut line = build_line_from("jetan-decisive", FACING_CHIEFS);
    assert_eq!(call("position", &line)["attacked"], json!([]));
    line["moves"] = json!(["e1e4"]);
    assert_eq!(call("position", &line)["attacked"], json!(["e4", "e7"]));
}

#[test]
fn coach_warns_of_avoidable_faults() {
    let fault = find_warning(&build_line_from("jetan-decisive", FACING_CHIEFS), "e1e4");
    assert_eq!(
        json!([fault["kind"], fault["reply"]["code"], fault["reason"]]),
        json!(["loses", "e7e4", "chief-takes-chief"])
    );
    assert_eq!(
        find_warning(&build_line_from("jetan-decisive", FACING_CHIEFS), "e1h1"),
        Value::Null
    );
    assert_eq!(find_warning(&build_line("jetan", ""), "f1a5")["kind"], "spends-escape");
    assert_eq!(find_warning(&build_line("jetan", ""), "f1f4"), Value::Null);

    let dwar = "q9/10/10/4d5/10/10/10/10/10/Q3C5 w - - 0 1";
    let kinds = ["jetan", "jetan-decisive", "jetan-modern"]
        .map(|rules| find_warning(&build_line_from(rules, dwar), "e1e4")["kind"].clone());
    assert_eq!(kinds, [json!("allows-draw"), json!("loses"), Value::Null]);

    let shuffle = build_line("shatranj", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
    assert_eq!(find_warning(&shuffle, "f6g8"), json!({"kind": "draws", "reason": "repetition"}));
    let stalemates =
        build_line_from("chaturanga-adli,bare-king=off", "k7/2K5/8/8/8/8/8/1R6 w - - 0 1");
    assert_eq!(
        find_warning(&stalemates, "b1b7"),
        json!({"kind": "loses", "reply": null, "reason": "stalemate"})
    );
}

#[test]
fn forced_escape_has_no_warning() {
    let line = build_line_from("jetan-decisive", "q9/10/10/10/10/10/2dd6/3c6/10/Q9 w E - 0 1");
    let position = call("position", &line);
    assert_eq!(position["attacked"], json!(["a1"]));
    assert!(as_list(&position["moves"]).iter().all(|mv| mv["escape"] == true));
    let coaching = call("coach", &line);
    assert!(as_list(&coaching["warnings"]).len() < as_list(&position["moves"]).len());
    assert!(as_list(&coaching["warnings"]).iter().all(|item| item["fault"]["kind"] == "loses"));
}

#[test]
fn stranded_pawn_is_reported_before_and_after_the_move() {
    let mut line = build_line_from("chaturanga", "k7/p2P4/8/8/8/8/8/4K3 w - - 0 1");
    assert_eq!(find_warning(&line, "d7d8")["kind"], "strands-padati");
    line["moves"] = json!(["d7d8"]);
    assert_eq!(call("position", &line)["stranded"], json!(["d8"]));
    // West's pawn moves along the first rank.
    let four_seats = build_line_from("chaturaji", "4nK3/8/8/8/8/8/8/1wP1sK4 s");
    assert_eq!(call("position", &four_seats)["stranded"], json!([]));
}

#[test]
fn piece_hangs_only_if_the_exchange_gains_material() {
    let hanging = |line: &Value| {
        let coaching = call("coach", line);
        as_list(&coaching["hanging"]).iter().map(|mv| mv["code"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(hanging(&build_line_from("jetan", HANGING_PIECES)), ["g6d3", "d3a3"]);
    assert!(
        hanging(&build_line_from("jetan", &HANGING_PIECES.replace("t2D6/10", "3D6/3P6")))
            .is_empty()
    );
    assert!(hanging(&build_line("chaturanga", "")).is_empty());
}

#[test]
fn hint_and_good_move_have_merits() {
    let (line, wins) = (build_line("jetan", "d1c4 b9b8 c4f7 b8b7"), json!([{"kind": "wins-game"}]));
    assert_eq!(call("hint", &line)["merits"], wins);
    let verdict = judge_move(&line, "Ff7xe10");
    assert_eq!(json!([verdict["judgement"], verdict["merits"]]), json!([null, wins]));
}

#[test]
fn a_bad_move_has_its_fault() {
    let fault = |line: &Value, text| judge_move(line, text)["fault"].clone();
    assert_eq!(fault(&build_line("jetan", "d1c4 b9b8 c4f7"), "b8b7")["reply"]["code"], "f7e10");
    let missed = fault(&build_line("jetan-decisive", "d1c4 b9b8 c4f7 b8b7"), "f7i4");
    assert_eq!(missed, json!({"kind": "misses-win", "count": 1}));
    let given =
        fault(&build_line_from("shatranj", "6k1/pp6/8/8/8/2n5/P4P2/3R2K1 w - - 0 1"), "f2f3");
    assert_eq!(json!([given["kind"], given["reply"]["code"]]), json!(["loses-piece", "c3d1"]));
}
