//! Makruk in the terminal and in the engine.

use serde_json::json;

use crate::engine_process::EngineProcess;
use crate::support::{assert_contains, run_json, run_odwar, run_ok};

#[test]
fn terminal_game_gets_an_engine_reply() {
    let args = ["play", "--no-save", "--rules", "makruk", "--side", "white", "--level", "3"];
    let output = run_odwar(&args, "e4\nfen\nquit\n");
    assert_contains(&output.stdout, "/PPPP1PPP/8/RNSKMSNR w - - ");
}

#[test]
fn show_reports_the_running_count() {
    let text = run_ok(&["show", "--rules", "makruk", "--fen", "k7/8/8/8/8/8/1K6/1R5R b - 16 8 1"]);
    assert_contains(
        &text,
        "Counting: the game is drawn after 9 more moves in all without a checkmate.",
    );
}

#[test]
fn search_finds_only_a_mate_within_the_count() {
    let get_score = |count: u32| {
        let fen = format!("k7/8/8/8/8/2K5/8/6RR w - 16 {count} 9");
        run_json(&["analyse", "--rules", "makruk", "--fen", &fen, "--depth", "8"])["lines"][0]["score"].clone()
    };
    assert_eq!(get_score(13), json!({"mate": 2}));
    assert_eq!(get_score(15), json!({"cp": 0}));
}

#[test]
fn uci_plays_makruk() {
    let mut engine = EngineProcess::start();
    engine.send(
        "setoption name UCI_Variant value makruk\nposition fen k7/8/1K6/8/8/8/8/7R w - 32 6 1",
    );
    assert_contains(&engine.query("go depth 3", "bestmove"), "bestmove h1h8");
}
