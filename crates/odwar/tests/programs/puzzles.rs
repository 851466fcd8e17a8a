//! `odwar puzzles`.

use std::fs;

use serde_json::json;

use crate::support::{assert_contains, parse_json_lines, run_failing, run_odwar, run_ok};

/// The game of the sample journal. Black allows a fork, which White misses.
const GAME: &str = r#"[Rules "shatranj"] [FEN "3k4/5ppp/8/1r6/4N3/8/5PPP/4K3 b - - 0 30"] Ke8 h3 *
"#;

#[test]
fn list_filters_by_rules_and_theme() {
    let all = parse_json_lines(&run_ok(&["puzzles", "list", "--json"]));
    assert!(all.len() >= 800);
    assert_eq!(run_ok(&["puzzles", "list"]).lines().count(), all.len() + 1);
    let mut forks = all.clone();
    forks.retain(|puzzle| {
        puzzle["rules"] == "shatranj"
            && puzzle["themes"].as_array().unwrap().contains(&json!("fork"))
    });
    assert_eq!(
        parse_json_lines(&run_ok(&[
            "puzzles", "list", "--json", "--rules", "Shatranj", "--theme", "fork"
        ])),
        forks
    );
    assert_contains(
        &run_failing(1, &["puzzles", "list", "--theme", "spoon"]),
        "the choices are advantage, ",
    );
}

#[test]
fn find_reports_a_missed_tactic() {
    let input = format!("{GAME}\n[Rules \"jetan\"] e2e9 *\n\n{GAME}");
    let output = run_odwar(&["puzzles", "find", "--pgn", "-", "--nodes", "1000"], input);
    let puzzles = parse_json_lines(&output.stdout);
    assert_eq!((output.exit_code, puzzles.len()), (1, 1), "{}", output.stderr);
    assert_eq!(puzzles[0]["fen"], "4k3/5ppp/8/1r6/4N3/8/5PPP/4K3 w - - 1 31");
    assert_eq!(
        (&puzzles[0]["moves"][0], &puzzles[0]["moves"][2]),
        (&json!("e4d6"), &json!("d6b5"))
    );
    assert_eq!(puzzles[0]["themes"], json!(["advantage", "fork", "short", "endgame"]));
    assert_contains(&output.stderr, "game 2");
}

#[test]
fn interrupted_search_resumes_to_the_same_output() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("journal");
    let args = [
        "puzzles",
        "find",
        "--rules",
        "jetan-decisive",
        "--games",
        "2",
        "--seed",
        "3",
        "--nodes",
        "1000",
    ];
    let args = [&args[..], &["--resume", path.to_str().unwrap()]].concat();
    let (expected, journal) = (run_ok(&args), fs::read_to_string(&path).unwrap());
    assert!(!parse_json_lines(&expected).is_empty());
    fs::write(&path, &journal[..journal.len() - 9]).unwrap();
    assert_eq!(run_ok(&args), expected);
    assert_eq!(fs::read_to_string(&path).unwrap(), journal);

    for (text, cause) in
        [("My notes", "not one that --resume wrote"), ("{\"odwarPuzzles\":2}\n", "a newer Odwar")]
    {
        fs::write(&path, text).unwrap();
        assert_contains(&run_failing(1, &args), cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn version_1_journal_replaces_the_search() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("journal");
    // No search would give this difficulty.
    let sample = include_str!("data/puzzle-journal-1.jsonl");
    fs::write(&path, sample.replace(r#""difficulty":3"#, r#""difficulty":8"#)).unwrap();
    let args = ["puzzles", "find", "--pgn", "-", "--resume", path.to_str().unwrap()];
    let puzzles = parse_json_lines(&run_odwar(&args, GAME).stdout);
    assert_eq!(puzzles[0]["difficulty"], 8);
}

#[test]
fn journal_with_an_invalid_puzzle_is_rejected_and_left_unchanged() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("journal");
    let sample = include_str!("data/puzzle-journal-1.jsonl");
    for (valid, invalid, expected) in [
        ("4k3/5ppp", "4k9/5ppp", "fen is invalid"),
        ("e8d7", "e8e1", "e8e1 is illegal"),
        (r#","d6b5""#, "", "moves does not end with the solver's move"),
        (r#""difficulty":3"#, r#""difficulty":103"#, "difficulty is 103"),
        ("d8e8", "d8c8", "lead.move does not lead to fen"),
        ("312a30a9d3", "x", "id is not 10 hexadecimal digits"),
        ("f63e75d7680515b4", "", "is not 16 hexadecimal digits"),
    ] {
        let text = format!("{sample}{}{{", sample.replace(valid, invalid));
        fs::write(&path, &text).unwrap();
        let error =
            run_failing(1, &["puzzles", "find", "--pgn", "-", "--resume", path.to_str().unwrap()]);
        assert_contains(&error, "line 2: it is damaged");
        assert_contains(&error, expected);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn find_requires_one_source_of_two_player_games() {
    run_failing(2, &["puzzles", "find", "--rules", "jetan"]);
    run_failing(2, &["puzzles", "find", "--games", "1", "--pgn", "-"]);
    assert_contains(
        &run_failing(1, &["puzzles", "find", "--rules", "chaturaji", "--games", "1"]),
        "not for Chaturaji",
    );
    assert_contains(
        &run_failing(1, &["puzzles", "find", "--pgn", "no-such.pgn"]),
        "cannot open the file",
    );
}
