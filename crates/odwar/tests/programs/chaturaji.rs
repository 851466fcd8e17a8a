//! `--rules chaturaji`, in every command.

use std::fs;

use serde_json::{Value, json};

use crate::support::{assert_contains, parse_json_lines, run_failing, run_json, run_odwar, run_ok};

/// South's elephant can take the last enemy king.
const LAST_KING: &str = "nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 8-12-0-0 0-1-1-0";

fn play(args: &[&str], input: &str) -> String {
    let output = run_odwar(&[&["play"], args].concat(), input);
    assert_eq!(output.exit_code, 0, "{}", output.stderr);
    output.stdout
}

#[test]
fn rules_lists_and_explains_chaturaji() {
    assert_contains(&run_ok(&["rules"]), "chaturaji-bengal Long dice and the boat's triumph");
    assert_eq!(run_json(&["rules"])["chaturaji"]["options"].as_array().unwrap().len(), 7);
    let text = run_ok(&["rules", "Chaturaji, triumph=on"]);
    assert_contains(&text, "triumph=on (the preset has off)");
    assert_contains(&text, "end=last-king [house rule]");
    assert_contains(&text, "Source: It is Raghunandana's");
    assert_eq!(run_json(&["rules", "chaturaji-bengal"])["options"][0]["value"], "long");
}

#[test]
fn show_lists_rolls_and_then_moves() {
    let show = |moves| run_json(&["show", "--rules", "chaturaji", "--moves", moves]);
    assert_eq!(show("")["moves"].as_array().unwrap().len(), 10);
    assert_eq!(show("1. S:32")["moves"], json!(["a1c3", "b1a3", "b1c3"]));
    let after_capture = show("22 Bc3 Bxa5 W:61");
    assert_eq!(
        [&after_capture["turn"], &after_capture["dice"], &after_capture["scores"]],
        [&json!("w"), &json!([6, 1]), &json!([5, 0, 0, 0])]
    );
    let finished =
        run_json(&["show", "--rules", "chaturaji", "--fen", LAST_KING, "--moves", "a1a8"]);
    assert_eq!([&finished["result"], &finished["reason"]], ["13-12-0-0", "last-king"]);

    let text = run_ok(&["show", "--rules", "chaturaji", "--moves", "22 Bc3 Bxa5"]);
    assert_contains(&text, "5 [sB] wP . + + . . + 5");
    assert_contains(&text, "w West 0 no king");
    assert_contains(
        &text,
        "South throws 2 and 2: Ba1-c3, Bc3xa5 takes West's king (+5). West to throw.",
    );
    let svg = run_ok(&["show", "--rules", "chaturaji", "--svg", "--caption", "a < b"]);
    assert_eq!(svg.matches("<use ").count(), 32);
    assert!(svg.contains("<title>a &lt; b</title>"));
}

#[test]
fn perft_counts_rolls_as_plies() {
    let lines =
        run_ok(&["perft", "--rules", "chaturaji", "--depth", "2", "--divide", "--threads", "2"]);
    assert!(lines.starts_with("11: 6\n12: 7\n") && lines.ends_with("44: 10\n46\n"), "{lines}");
}

#[test]
fn analyse_searches_the_turn_or_every_roll() {
    let report = run_json(&[
        "analyse",
        "--rules",
        "chaturaji",
        "--fen",
        LAST_KING,
        "--nodes",
        "5000",
        "--multipv",
        "2",
    ]);
    assert_eq!([&report["bestmove"], &report["lines"][0]["chance"]], [&json!("a1a8"), &json!(1.0)]);
    assert_eq!(report["lines"].as_array().unwrap().len(), 2);

    let roll_report = run_json(&["analyse", "--rules", "chaturaji", "--depth", "1"]);
    assert_eq!(
        [&roll_report["bestmove"], &roll_report["throws"][9]["bestmove"]],
        [&Value::Null; 2]
    );
    assert_eq!(roll_report["throws"][4]["lines"][0]["moves"], json!(["a1c3", "c3a5"]));
    assert_contains(
        &run_ok(&["analyse", "--rules", "chaturaji", "--nodes", "9000"]),
        "4 (elephant) and 4 (elephant): no move",
    );
}

#[test]
fn two_player_features_reject_chaturaji() {
    for (args, message) in [
        (&["match", "--rules", "chaturaji", "--nodes", "9"][..], "is the game for four"),
        (&["analyse", "--rules", "chaturaji", "--depth", "2", "--threads", "2"], "on one thread"),
        (
            &["show", "--rules", "chaturaji", "--moves", "a2a3"],
            "ply 1 of --moves: bad move \"a2a3\": South must throw",
        ),
        (
            &["show", "--rules", "chaturaji,thoat=wild"],
            "is an option of another game; Chaturaji has",
        ),
        (&["play", "--rules", "chaturaji", "--side", "white"], "south, west, north and east"),
        (&["play", "--side", "west"], "has no side \"West\""),
        (&["play", "--seats", "p,1,1,1"], "--seats is for Chaturaji"),
    ] {
        assert_contains(&run_failing(1, args), message);
    }
    assert_contains(
        &run_failing(2, &["play", "--rules", "chaturaji", "--seats", "p,9"]),
        "name four seats",
    );
}

#[test]
fn play_commands_describe_the_game() {
    let input = "moves\nd1d2\na1\nhnit\nhint\ndraw\na1a8\nundo\nhistory\nresign\nundo\n";
    let text =
        play(&["--rules", "chaturaji", "--fen", LAST_KING, "--no-save", "--level", "8"], input);
    for phrase in [
        "South to play 4 (elephant).",
        "elephant a1 a2 a3 a4 a5 a6 a7 a8 b1 c1",
        "You cannot play \"d1d2\": the king moves on a 1 or 5, and the dice leave 4.",
        "South's elephant on a1. Any distance along a rank or a file",
        "Did you mean \"hint\"?",
        "Hint: Ea1xa8.",
        "no draw by agreement",
        "South: Ea1xa8 takes North's king (+5).",
        "13-12-0-0 Only one king is left. South wins with 13 points.",
        "No move has been played.",
        "Level 8 plays on for South.",
    ] {
        assert_contains(&text, phrase);
    }
    assert!(text.ends_with("South to play 4 (elephant).\n1. South> \n"), "{text}");
}

#[test]
fn result_lists_players_by_rank() {
    let fen = "nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 8-3-0-9 0-1-1-0";
    let flags = ["--rules", "chaturaji", "--fen", fen, "--no-save", "--seats", "p,2,p,5"];
    let text = play(&flags, "name south Tara\na1a8\n");
    assert_contains(
        &text,
        "Tara (South) wins with 13 points. 1. Tara (South): 13 points 2. Odwar level 5 (East): 9 \
         points 3. Odwar level 2 (West): 3 points 4. Player (North): 0 points",
    );
}

#[test]
fn resumed_game_equals_an_uninterrupted_one() {
    let directory = tempfile::tempdir().unwrap();
    let [uninterrupted, interrupted] =
        ["whole.pgn", "halves.pgn"].map(|name| directory.path().join(name).display().to_string());
    let start = |file: &str, input| {
        let flags =
            ["--rules", "chaturaji", "--seats", "person,2,4,person", "--seed", "1", "--save", file];
        play(&flags, input)
    };
    start(&uninterrupted, "Hc3\nEb1\nresign\nresign\n");
    assert_contains(&start(&interrupted, "Ha3\nundo\nHc3\n"), "To go on: odwar play --resume");
    let resumed = play(&["--resume", &interrupted], "Eb1\nresign\nresign\n");
    assert_contains(
        &resumed,
        "South is a person, West is level 2, North is level 4 and East is a person",
    );
    let read_moves =
        |file| fs::read_to_string(file).unwrap().split_once("[Round").unwrap().1.to_owned();
    assert_eq!(read_moves(&interrupted), read_moves(&uninterrupted));
    assert_ne!(run_json(&["pgn", "check", &uninterrupted])["result"], "*");
    assert_contains(
        &run_odwar(&["play", "--resume", &uninterrupted, "--seed", "2"], "").stderr,
        "its own dice",
    );
}

#[test]
fn pgn_file_may_mix_chaturaji_with_other_games() {
    let file = "[Variant \"shatranj\"]\n1. e3 *\n\n[Variant \"chaturaji\"]\n1. S:22 Bc3 Bxa5 {!} *\n\n\
                [Variant \"chaturaji\"]\n1. S:22 Hc3 *\n";
    let run = |args: &[&str]| run_odwar(&[&["pgn"], args, &["-"]].concat(), file);
    let check_output = run(&["check", "--json"]);
    let rows = parse_json_lines(&check_output.stdout);
    assert_eq!(
        (check_output.exit_code, &rows[0]["rules"], &rows[1]["plies"]),
        (1, &json!("shatranj"), &json!(2))
    );
    assert_eq!(rows[2]["line"], 8);
    assert_contains(
        rows[2]["error"].as_str().unwrap(),
        "round 1, South's turn: bad move \"Hc3\": the horse moves on a 3",
    );
    assert_contains(&run(&["format"]).stdout, "1. S:22 Ba1-c3 Bc3xa5 {!} *");
    let annotated = run(&["annotate", "--depth", "1"]);
    assert_contains(&annotated.stdout, "Bc3xa5 {!} *");
    assert_contains(&annotated.stderr, "game 2: note: games of Chaturaji are not annotated");
}
