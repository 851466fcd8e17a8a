//! `odwar tables`.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::engine_process::EngineProcess;
use crate::support::{assert_contains, run_failing, run_json, run_odwar, run_ok};

const DIAMOND: &str = "8/8/8/3k4/8/1KQ5/8/q7 w - - 0 1";

#[test]
fn builds_and_probes_sulis_diamond() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("new");
    let common = ["--rules", "shatranj", "--dir", path.to_str().unwrap()];
    let build_args = [&["tables", "build", "KQvKQ"], &common[..]].concat();
    let probe = |fen| [&["tables", "probe", "--fen", fen], &common[..]].concat();

    assert_contains(
        &run_failing(1, &probe(DIAMOND)),
        "odwar tables build --rules shatranj KQvKQ --dir",
    );
    let summary = run_ok(&build_args);
    assert_contains(&summary, "White to move wins 28.91%, draws 61.77% and loses 9.32%.");

    // The baring takes 39 plies, and the bare Raja then has its reply.
    let result = run_json(&probe(DIAMOND));
    assert_eq!((&result["value"], &result["plies"]), (&json!("win"), &json!(40)));
    let best = json!({ "move": "b3b4", "value": "win", "plies": 40, "timing": "in-time" });
    assert_eq!(result["moves"][0], best);
    assert_eq!(result["line"].as_array().unwrap().len(), 40);
    let draw =
        result["moves"].as_array().unwrap().iter().find(|entry| entry["value"] == "draw").unwrap();
    assert!(draw["plies"].is_null());
    assert_contains(
        &run_ok(&probe(DIAMOND)),
        "White to move: won in 40 plies. Best play: 1.Kb4 Kd6",
    );

    let late_args = probe("8/8/8/3k4/8/1KQ5/8/q7 w - - 120 1");
    assert_contains(&run_ok(&late_args), "won in 40 plies, but not in time.");
    assert_eq!(run_json(&late_args)["plies"], 40);

    let is_table = |file: &fs::DirEntry| file.file_name().to_string_lossy().starts_with("KQvKQ");
    let file = fs::read_dir(&path).unwrap().flatten().find(is_table).unwrap().path();
    let mut bytes = fs::read(&file).unwrap();
    bytes[100_000] ^= 1;
    fs::write(&file, bytes).unwrap();
    assert_contains(&run_failing(1, &probe(DIAMOND)), "is refused: it is damaged");
    assert_eq!(run_ok(&build_args), summary);
    assert_eq!(run_json(&probe(DIAMOND)), result);
}

#[test]
fn unsolvable_requests_fail_before_writing_files() {
    let directory = tempfile::tempdir().unwrap();
    let directory_arg = ["--dir", directory.path().to_str().unwrap()];
    for (args, cause) in [
        (&["build", "CQvQ", "CQDDvCQ"][..], "CQDDvCQ has 6 men and would need about 384.0 GB"),
        (&["build", "CQDvCQ", "--memory", "1000"], "of memory, but there is 1.0 GB"),
        (&["build", "KQvKQ"], "'K' is none of the letters of Jetan"),
        (&["build", "CDvQ"], "each side needs exactly one Princess"),
        (&["build", "CQD"], "as in CQDvQ"),
        (&["build", "KvK", "--rules", "chaturaji"], "not for Chaturaji"),
        (&["probe", "--rules", "chaturaji"], "not for Chaturaji"),
        (&["probe"], "the position has 40 men"),
    ] {
        assert_contains(&run_failing(1, &[&["tables"], args, &directory_arg].concat()), cause);
    }
    run_failing(2, &["tables", "build"]);
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[test]
fn probe_reports_the_outcome_and_no_moves_in_a_finished_game() {
    let directory = tempfile::tempdir().unwrap();
    let rook_ending = "k7/8/1K6/8/8/8/8/7R w - -";
    let repetition = "h1h2 a8b8 h2h1 b8a8 h1h2 a8b8 h2h1 b8a8";
    for (rules, fen, moves, value, result) in [
        ("shatranj,bare-king=off", &*format!("{rook_ending} 140 90"), "", "draw", "1/2-1/2"),
        ("chaturanga-fairy", &format!("{rook_ending} 0 1"), repetition, "draw", "1/2-1/2"),
        ("chaturanga-fairy", &format!("{rook_ending} 0 1"), "h1h8", "loss", "1-0"),
        ("jetan", "q8c/10/10/10/10/10/10/10/10/C8Q w - - 10 90", "", "draw", "1/2-1/2"),
    ] {
        let mut args = vec!["tables", "probe", "--rules", rules, "--fen", fen];
        args.extend(["--dir", directory.path().to_str().unwrap()]);
        if !moves.is_empty() {
            args.extend(["--moves", moves]);
        }
        let actual = run_json(&args);
        let fields = ["value", "result", "moves", "line"].map(|name| &actual[name]);
        assert_eq!(json!(fields), json!([value, result, [], []]), "{args:?}");
        assert_contains(&run_ok(&args), "The game is over.");
    }
}

const ROOK_RULES: &str = "chaturanga-fairy";
const ROOK_FEN: &str = "8/8/8/4k3/8/8/8/K6R w - - 0 1";

/// Builds KRvK in a temporary directory. Returns the directory and the table's path.
fn build_rook_table() -> (tempfile::TempDir, PathBuf) {
    let directory = tempfile::tempdir().unwrap();
    let directory_name = directory.path().to_str().unwrap();
    run_ok(&["tables", "build", "KRvK", "--rules", ROOK_RULES, "--dir", directory_name]);
    let mut paths = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
    let path = paths.find(|path| path.file_name().unwrap().to_str().unwrap().starts_with("KRvK"));
    (directory, path.unwrap())
}

#[test]
fn both_protocols_report_once_a_table_that_is_damaged_after_opening() {
    let (directory, path) = build_rook_table();
    let directory = directory.path().display();
    let (mut uci, mut xboard) = (EngineProcess::start(), EngineProcess::start());
    uci.send(format!("setoption name Rules value {ROOK_RULES}"));
    uci.query(format!("setoption name TablesPath value {directory}\nisready"), "readyok");
    xboard.query(
        format!("xboard\nvariant {ROOK_RULES}\negtpath odwar {directory}\nsd 1\ngo"),
        "move",
    );

    fs::write(&path, "damaged").unwrap();
    for (mut engine, commands, last_prefix, error_prefix) in [
        (uci, format!("position fen {ROOK_FEN}\ngo depth 2"), "bestmove", "info string error:"),
        (xboard, format!("setboard {ROOK_FEN}\ngo"), "move", "tellusererror"),
    ] {
        let expected = format!("{error_prefix} a table is no longer used: {}", path.display());
        assert_contains(&engine.query(&commands, last_prefix), &expected);
        assert!(!engine.query(&commands, last_prefix).contains(error_prefix));
    }
}

#[test]
fn commands_report_a_table_that_fails_after_opening() {
    let (directory, path) = build_rook_table();
    // XOR with the CRC-32 polynomial keeps the checksum, so the file opens and only probes fail.
    let mut bytes = fs::read(&path).unwrap();
    let block_range = 1000..bytes.len() - 4;
    for chunk in bytes[block_range].as_chunks_mut::<5>().0 {
        chunk.iter_mut().zip([0x41, 0x06, 0x71, 0xdb, 0x01]).for_each(|(byte, mask)| *byte ^= mask);
    }
    fs::write(&path, bytes).unwrap();

    let position = ["--rules", ROOK_RULES, "--fen", ROOK_FEN];
    let directory = directory.path().to_str().unwrap();
    let expected = "could not be read, while it was in use";
    let probe_args = [&["tables", "probe", "--dir", directory], &position[..]].concat();
    assert_contains(&run_failing(1, &probe_args), expected);

    let analyse_args =
        [&["analyse", "--depth", "2", "--tables", directory], &position[..]].concat();
    let output = run_odwar(&analyse_args, "");
    assert_contains(&output.stderr, expected);
    assert_contains(&output.stdout, "Best move:");
}
