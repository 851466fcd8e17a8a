//! `odwar-engine` speaking UCI.

use odwar_rules::{Game, Preset};

use crate::engine_process::EngineProcess;
use crate::input_validation::FLIERS;
use crate::support::assert_contains;

pub const WIN_IN_ONE: &str = "position startpos moves d1g4 a9b7 g4d7 b7a9";
/// A Panthan can draw by taking the Chief.
pub const DRAW_ON_OFFER: &str = "4q5/pppp6/10/10/10/10/5c4/4P5/PP8/4CQ4 w - - 0 1";

#[track_caller]
pub fn assert_legal(rules: &str, mv: &str) {
    Game::new(rules.parse().unwrap()).play(mv.parse().unwrap()).unwrap();
}

pub fn list_two_player_presets() -> impl Iterator<Item = &'static str> {
    Preset::all().filter(|preset| preset.variant.is_two_player()).map(|preset| preset.name)
}

pub fn get_best_move(engine: &mut EngineProcess, lines: &str) -> String {
    engine.query_argument(lines, "bestmove")
}

#[test]
fn every_form_of_go_returns_a_legal_move() {
    let mut engine = EngineProcess::start();
    for limits in [
        "depth 3",
        "depth 0",
        "nodes 500",
        "nodes 0",
        "movetime 20",
        "movetime 0",
        "movetime -5",
        "wtime 200 btime 200 winc 5 binc 5",
        "wtime 200 btime 200 movestogo 0",
        "wtime 0 btime 0",
        "wtime -300 btime 9999999 winc -1",
        "btime 100",
        "wtime 99999999999999999999 btime 1 winc 1e30 movestogo 99999999999 depth 2",
        "mate 1 depth 2",
        "infinite\nstop",
        "\nstop",
        "ponder wtime 100 btime 100\nponderhit",
        "ponder\nstop",
    ] {
        let output = engine.query(format!("position startpos\ngo {limits}"), "bestmove");
        assert!(!output.contains("error"), "{limits}: {output}");
        assert_legal("jetan", output.lines().last().unwrap().split(' ').nth(1).unwrap());
    }
}

#[test]
fn win_is_scored_as_mate() {
    let output = EngineProcess::start().query(format!("{WIN_IN_ONE}\ngo mate 1"), "bestmove");
    assert_contains(&output, "score mate 1 ");
    assert!(output.ends_with("bestmove d7e10\n"), "{output}");
}

#[test]
fn searchmoves_and_multipv_limit_the_lines() {
    let mut engine = EngineProcess::start();
    assert_eq!(
        get_best_move(&mut engine, &format!("{WIN_IN_ONE}\ngo searchmoves b2b3 depth 3")),
        "b2b3"
    );

    let lines = "setoption name multipv value 5\ngo depth 2 searchmoves b2b3 e2e9 c2c3 b2b3";
    let output = engine.query(lines, "bestmove");
    assert_contains(&output, "error: searchmoves: bad move \"e2e9\"");
    assert!(output.contains(" multipv 2 ") && !output.contains(" multipv 3 "), "{output}");
}

#[test]
fn isready_responds_during_a_search_and_bestmove_waits_for_stop() {
    let mut engine = EngineProcess::start();
    // The search of a win in one ends immediately, but `bestmove` must wait.
    for (go, stop_command) in [("go infinite", "stop"), ("go ponder depth 1", "ponderhit")] {
        engine.query(format!("{WIN_IN_ONE}\n{go}"), "info depth");
        assert!(
            !engine.query("setoption name Hash value 2\nisready", "readyok").contains("bestmove")
        );
        assert_eq!(get_best_move(&mut engine, stop_command), "d7e10");
    }
    let output = engine.query("position startpos\ngo movetime 999999\nisready", "readyok");
    assert!(!output.contains("bestmove"));
    assert_legal("jetan", &get_best_move(&mut engine, "stop"));
}

#[test]
fn commands_during_a_search_are_queued() {
    let mut engine = EngineProcess::start();
    let first = engine.query(format!("go depth 7\n{WIN_IN_ONE}\ngo depth 1"), "bestmove");
    assert_contains(&first, "info depth 7 ");
    assert_eq!(get_best_move(&mut engine, ""), "d7e10");
}

#[test]
fn finished_game_has_a_score_and_no_move() {
    let mut engine = EngineProcess::start();
    for go in ["go depth 3", "go wtime 5 btime 5"] {
        assert_eq!(get_best_move(&mut engine, &format!("{WIN_IN_ONE} d7e10\n{go}")), "0000");
    }
    let stalemate = "position fen k7/2P5/1K6/p7/P7/8/8/8 b - - 0 1";
    for (rules, position, score) in [
        ("jetan", &*format!("{WIN_IN_ONE} d7e10"), "mate 0"),
        ("jetan", &format!("position fen {DRAW_ON_OFFER} moves e3f4"), "cp 0"),
        ("chaturanga-adli", stalemate, "mate 1"),
    ] {
        engine.send(format!("setoption name Rules value {rules}\n{position}"));
        for (go, stop_command) in
            [("infinite", "stop"), ("ponder", "stop"), ("ponder", "ponderhit")]
        {
            let output = engine.query(format!("go {go}\nisready"), "readyok");
            assert!(
                output.ends_with(&format!("info depth 0 score {score}\nreadyok\n")),
                "{output}"
            );
            assert_eq!(get_best_move(&mut engine, stop_command), "0000");
        }
    }
}

#[test]
fn play_continues_past_repetition_with_a_note() {
    let mut engine = EngineProcess::start();
    engine.send("setoption name UCI_Variant value shatranj");
    let repetition = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8";
    for moves in
        [repetition, &format!("{repetition} e2e3"), &format!("{repetition} {repetition} g1f3")]
    {
        let output =
            engine.query(format!("position startpos moves {moves}\ngo depth 3"), "bestmove");
        assert_eq!(output.matches("info string note: playing on").count(), 1, "{output}");
        assert!(!output.contains("error") && !output.contains("bestmove 0000"), "{output}");
    }
}

#[test]
fn search_finds_a_mate_past_the_quiet_limit() {
    // Mate in two by quiet moves, the first of which would end the game if the limit stood.
    let mut engine = EngineProcess::start();
    engine.send("setoption name UCI_Variant value shatranj");
    for start in ["w - - 140 90", "w - - 900 500", "w - - 138 90 moves a6c6 h8g8 c6a6 g8h8"] {
        let lines = format!("position fen 7k/8/R7/1R6/8/7p/7P/K7 {start}\ngo depth 6");
        let output = engine.query(lines, "bestmove");
        assert_contains(&output, "note: playing on without the quiet limit");
        assert_contains(&output, "score mate 2 ");
    }
}

#[test]
fn go_mate_terminates_without_a_mate() {
    let mut engine = EngineProcess::start();
    assert_legal("jetan", &get_best_move(&mut engine, "go mate 2"));
    // The next position waits for it, as for any search that has a limit.
    assert_legal(
        "jetan",
        &get_best_move(&mut engine, &format!("go mate 1\n{WIN_IN_ONE}\ngo mate 3")),
    );
    assert_eq!(get_best_move(&mut engine, ""), "d7e10");
}

#[test]
fn d_and_perft_use_stockfish_formats() {
    let mut engine = EngineProcess::start();
    let counts = engine.query("go perft 3", "Nodes searched");
    assert!(counts.ends_with("\n\nNodes searched: 447436\n"), "{counts}");
    let branches = counts.lines().filter_map(|line| line.split_once(": ")?.1.parse::<u64>().ok());
    assert_eq!(branches.sum::<u64>(), 2 * 447_436);
    for depth in ["", "-1", "65", "3 depth 2"] {
        assert_contains(&engine.query(format!("go perft {depth}"), "info"), "perft takes a depth");
    }

    let output = engine.query("position startpos moves d1g4 a9b7 g4d7\ngo infinite\nd", "Checkers");
    assert!(output.contains("\n |   | t |   | F |   |   |   |   |   |   | 7\n"), "{output}");
    assert_contains(
        &output,
        "Fen: wadfqcfdaw/1ppppppppt/10/1t1F6/10/10/10/10/TPPPPPPPPT/WAD1CQFDAW b Ee",
    );
    assert!(output.ends_with("Checkers: d7\n") && !output.contains("bestmove"), "{output}");
}

#[test]
fn eval_is_relative_to_the_side_at_rank_1() {
    let mut engine = EngineProcess::start();
    engine.send("setoption name UCI_Variant value shatranj");
    for turn in ["w", "b"] {
        let fen = format!("1nbkqbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR {turn}");
        let output = engine.query(format!("position fen {fen}\neval"), "Final evaluation");
        let words: Vec<&str> = output.split_whitespace().rev().collect();
        assert!(words[2].parse::<f64>().unwrap() > 3.0 && words[1] == "(white", "{output}");
    }
    let finished = format!("setoption name Rules value jetan\n{WIN_IN_ONE} d7e10\neval");
    assert_contains(&engine.query(finished, "Final evaluation"), "none (the game is over)");
}

#[test]
fn invalid_position_is_reported_and_not_searched() {
    let mut engine = EngineProcess::start();
    let too_long = format!("startpos moves {}", "e2e3 ".repeat(1 << 20));
    for (position, phrase) in [
        ("startpos moves e2e3 e9e7", "ply 2: bad move \"e9e7\""),
        ("startpos moves c1c4", "the Dwar is blocked on c2"),
        ("fen q9/10/10/10/10/10/10/10/11/Q9 w", "\"11\", has 11 squares"),
        ("fen", "it is empty"),
        ("startpos e2e3", "not \"startpos e2e3\""),
        ("", "startpos or fen"),
        (&too_long, "is longer than"),
    ] {
        let output = engine.query(format!("position {position}\ngo depth 1"), "bestmove");
        assert!(output.starts_with("info string error: ") && output.ends_with("bestmove 0000\n"));
        assert_contains(&output, phrase);
        assert_legal("jetan", &get_best_move(&mut engine, "position startpos\ngo depth 1"));
    }
}

#[test]
fn invalid_commands_are_reported_and_change_nothing() {
    let mut engine = EngineProcess::start();
    let cases: &[(&[u8], &str)] = &[
        (b"postion startpos", "\"postion\". Did you mean \"position\"?"),
        (b"\xff\xfe\x1b", "unknown command"),
        (b"setoption name Treads value 2", "\"Treads\". Did you mean \"Threads\"?"),
        (b"setoption name Hash value 0", "from 1 to 65536, not \"0\""),
        (b"setoption name Skill Level value 20", "from 1 to 8, not \"20\""),
        (b"setoption name Contempt value high", "not \"high\"; its default is \"auto\""),
        (b"setoption name Ponder value maybe", "true or false, not \"maybe\""),
        (b"setoption name UCI_Variant value chess", "\"chess\""),
        (b"setoption name UCI_Variant value chaturaji", "is the game for four"),
        (b"setoption name Rules value chaturaji", "is the game for four"),
        (b"setoption name Rules value shatranj,thoat=wild", "\"thoat\""),
        (b"setoption Hash 5", "setoption name NAME"),
    ];
    for (line, phrase) in cases {
        assert_contains(&engine.query([line, &b"\nisready"[..]].concat(), "readyok"), phrase);
    }
    for (limit, phrase) in [
        ("depth x", "not \"x\""),
        ("movetime", "movetime takes"),
        ("dept 9", "\"depth\"?"),
        ("wtime NaN", "\"NaN\""),
    ] {
        assert_contains(&engine.query(format!("go {limit}"), "bestmove"), phrase);
    }
    assert_legal("jetan", &get_best_move(&mut engine, "\u{feff}\tGO  Depth 1\r"));
}

#[test]
fn edge_case_positions_are_searched() {
    let mut engine = EngineProcess::start();
    let fliers =
        format!("setoption name Rules value jetan-free-wild\nposition fen {FLIERS}\ngo depth 4");
    assert_ne!(get_best_move(&mut engine, &fliers), "0000");

    let bare = "position fen 1k6/2R5/8/8/8/8/5r2/6K1 w - - 0 1 moves g1f2";
    let lines = format!("setoption name UCI_Variant value shatranj\n{bare}\ngo depth 4");
    assert_eq!(get_best_move(&mut engine, &lines), "b8c7");
}

#[test]
fn engine_exits_on_quit_and_end_of_input() {
    for go in ["go infinite", "go depth 99", "go ponder"] {
        let mut engine = EngineProcess::start();
        engine.send(format!("{go}\nquit"));
        assert_eq!(engine.wait_for_exit().matches("bestmove").count(), 1);

        let mut engine = EngineProcess::start();
        engine.send(format!("{go}\n{go}"));
        engine.close_input();
        assert_eq!(engine.wait_for_exit().matches("bestmove").count(), 2);
    }
    let mut engine = EngineProcess::start();
    engine.close_input();
    assert_eq!(engine.wait_for_exit(), "");
}

#[test]
fn epd_line_and_castling_rights_are_accepted_with_notes() {
    let mut engine = EngineProcess::start();
    engine.send("setoption name UCI_Variant value shatranj");
    let epd = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - bm e3; id \"two moves deep\";";
    let output = engine.query(format!("position fen {epd} moves e2e3\nd"), "Fen:");
    assert_eq!(output.matches("info string note: ").count(), 2, "{output}");
    assert_contains(&output, "KQkq");
    assert_contains(&output, "/4P3/PPPP1PPP/RNBKQBNR b - - 0 1");
}

#[test]
fn panthan_promotion_follows_the_rules() {
    let mut engine = EngineProcess::start();
    let position = "position fen q9/4P5/10/10/10/10/10/10/10/9Q w - - 0 1";
    engine.send("setoption name Rules value jetan-decisive,panthan-promotion=flier");
    assert_eq!(
        get_best_move(&mut engine, &format!("{position}\ngo depth 2 searchmoves e9e10")),
        "e9e10f"
    );
    assert_contains(&engine.query(format!("{position} moves e9e10f\nd"), "Fen:"), "Fen: q3F5/");
    assert_contains(
        &engine.query(format!("{position} moves e9e10d"), "info"),
        "error: illegal ply 1",
    );
}
