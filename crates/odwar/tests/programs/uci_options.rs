//! The UCI options of `odwar-engine`.

use crate::engine_process::EngineProcess;
use crate::support::assert_contains;
use crate::uci::{DRAW_ON_OFFER, WIN_IN_ONE, assert_legal, get_best_move, list_two_player_presets};

#[test]
fn handshake_lists_every_two_player_preset_and_option() {
    let output = EngineProcess::start().query("uci", "uciok");
    assert!(output.starts_with("id name Odwar "));
    let presets: String = list_two_player_presets().map(|name| format!(" var {name}")).collect();
    assert_contains(
        &output,
        &format!("option name UCI_Variant type combo default jetan{presets} option"),
    );
    for name in [
        "Rules",
        "Hash",
        "Threads",
        "MultiPV",
        "Skill Level",
        "Contempt",
        "Move Overhead",
        "Ponder",
    ] {
        assert_contains(&output, &format!("option name {name} type"));
    }
}

#[test]
fn every_option_accepts_its_default_in_any_case() {
    let mut engine = EngineProcess::start();
    for line in engine.query("uci", "uciok").lines() {
        let Some((name, rest)) =
            line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
        else {
            continue;
        };
        let default = rest.split(' ').nth(2).unwrap_or("");
        for name in [name.to_uppercase(), name.to_lowercase().replace(' ', "  ")] {
            let output =
                engine.query(format!("setoption name {name} value {default}\nisready"), "readyok");
            assert_eq!(output, "readyok\n", "{name}");
        }
    }
}

/// The draw score shows the contempt, and the node count shows most other settings.
#[test]
fn sending_an_advertised_default_changes_no_search() {
    let shatranj_draw = "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";
    let jetan_draw = format!("position fen {DRAW_ON_OFFER}");
    for (rules, position, moves) in
        [("shatranj", shatranj_draw, "f6g8"), ("jetan,thoat=free", &jetan_draw, "e3f4")]
    {
        let mut engine = EngineProcess::start();
        let declarations = engine.query("uci", "uciok");
        let rules_option = if rules == "shatranj" { "UCI_Variant" } else { "Rules" };
        engine.send(format!("setoption name {rules_option} value {rules}"));
        let mut run_searches = |command: &str| {
            engine.send(format!("{command}\nucinewgame\n{position}\nd"));
            let output = engine.query(format!("go depth 1 searchmoves {moves}"), "bestmove")
                + &engine.query("go depth 4", "bestmove");
            let remove_timings = |line: &str| line.split(" nps ").next().unwrap().to_owned();
            let mut lines: Vec<_> = output.lines().map(remove_timings).collect();
            lines.dedup();
            lines
        };
        let expected = run_searches("");
        for line in declarations.lines().filter_map(|line| line.strip_prefix("option name ")) {
            let (name, declaration) = line.split_once(" type ").unwrap();
            let default = declaration.split(' ').nth(2).unwrap_or("");
            if name != rules_option {
                let command = format!("setoption name {name} value {default}");
                assert_eq!(run_searches(&command), expected, "{rules}: {command}");
            }
        }
    }
}

#[test]
fn rules_option_overrides_a_variant_of_the_same_game() {
    let mut engine = EngineProcess::start();
    assert_legal("jetan", &get_best_move(&mut engine, "go depth 1"));
    let mut is_accepted = |option: &str, mv: &str| {
        let lines = format!("setoption name {option}\nposition startpos moves {mv}\nisready");
        engine.query(lines, "readyok") == "readyok\n"
    };
    assert!(is_accepted("UCI_Variant value shatranj", "c1e3"));
    assert!(is_accepted("Rules value Chaturanga, elephant = dabbaba", "c1c3"));
    assert!(is_accepted("UCI_Variant value shatranj", "c1c3"));
    assert!(is_accepted("UCI_Variant value jetan", "d1g4"));
    assert!(is_accepted("UCI_Variant value shatranj", "c1c3"));
    assert!(is_accepted("Rules value jetan,first=orange", "g10d7"));
    assert!(is_accepted("Rules value <empty>", "c1e3"));
}

#[test]
fn start_position_selects_chaturanga_fairy() {
    let mut engine = EngineProcess::start();
    let note = engine.query("setoption name UCI_Variant value chaturanga\nisready", "readyok");
    assert_contains(&note, "note: chaturanga has the Rajas on e1 and d8 here");
    let mut show_board = |lines: &str| engine.query(format!("{lines}\nd\nisready"), "readyok");
    let fairy_start = "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    let raja_walks = "position startpos moves e2e3 e7e6 e1e2 e8e7";
    for position in [fairy_start, raja_walks] {
        let output = show_board(position);
        assert_contains(&output, "note: playing chaturanga-fairy");
        assert_contains(&output, "Rules: chaturanga-fairy Fen:");
    }
    assert_contains(
        &show_board("position startpos moves e2e3 e7e6"),
        "Rules: chaturanga Fen: rnbkq",
    );
    assert_contains(&show_board("position startpos moves e2e4"), "error: illegal ply 1");

    show_board("setoption name Rules value chaturanga");
    assert_contains(&show_board(fairy_start), "Rules: chaturanga Fen: rnbqk");
    assert_contains(&show_board(raja_walks), "error: illegal ply 4");
}

#[test]
fn show_wdl_adds_probabilities() {
    let mut engine = EngineProcess::start();
    assert!(!engine.query("go depth 2", "bestmove").contains(" wdl "));
    let output = engine.query("setoption name UCI_ShowWDL value true\ngo depth 2", "bestmove");
    let wdl = output.split(" wdl ").nth(1).unwrap().split(' ').take(3);
    assert_eq!(wdl.map(|text| text.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    assert_contains(
        &engine.query(format!("{WIN_IN_ONE}\ngo depth 2"), "bestmove"),
        "mate 1 wdl 1000 0 0",
    );
}

#[test]
fn contempt_applies_to_play_but_not_analysis() {
    let get_draw_score = |option: &str| {
        let lines = format!(
            "setoption name {option}\nposition fen {DRAW_ON_OFFER}\ngo depth 1 searchmoves e3f4"
        );
        let output = EngineProcess::start().query(lines, "bestmove");
        output
            .split(" score cp ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<i32>()
            .unwrap()
    };
    assert_eq!(get_draw_score("Contempt value 70"), -70);
    assert_eq!(get_draw_score("Hash value 1"), -odwar_search::Request::OPPONENT_CONTEMPT);
    assert_eq!(get_draw_score("UCI_AnalyseMode value true"), 0);

    let lines = format!("position fen {DRAW_ON_OFFER}\ngo infinite searchmoves e3f4");
    assert_contains(&EngineProcess::start().query(lines, "info depth"), " score cp 0 ");
}

#[test]
fn default_contempt_is_low_in_chaturanga_at_full_strength() {
    for (option, score) in [
        ("Hash value 1", -20),
        ("Contempt value 200", -200),
        ("Contempt value 200\nsetoption name Contempt value Auto", -20),
        ("Skill Level value 7", -200),
    ] {
        let lines = format!(
            "setoption name UCI_Variant value shatranj\nsetoption name {option}\n\
             position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1\ngo depth 1 searchmoves f6g8"
        );
        assert_contains(
            &EngineProcess::start().query(lines, "bestmove"),
            &format!(" score cp {score} "),
        );
    }
}

#[test]
fn seed_makes_a_weak_level_deterministic() {
    let mut engine = EngineProcess::start();
    engine.send("setoption name Skill Level value 1");
    let mut get_opening = |seed| {
        get_best_move(
            &mut engine,
            &format!("setoption name Seed value {seed}\nucinewgame\ngo depth 5"),
        )
    };
    let openings: Vec<String> = (1..=8).map(&mut get_opening).collect();
    assert_eq!((1..=8).map(get_opening).collect::<Vec<_>>(), openings);
    assert!(openings.iter().any(|mv| *mv != openings[0]), "{openings:?}");
}

#[test]
fn eval_file_loads_a_network_or_reports_an_error() {
    let directory = tempfile::tempdir().unwrap();
    let [valid_path, invalid_path] =
        ["my  network.nn", "bad.nn"].map(|name| directory.path().join(name));
    let mut bytes = std::fs::read("../odwar-search/networks/jetan.nn").unwrap();
    // Only the first bytes are not weights.
    bytes[1000..].fill(0);
    std::fs::write(&valid_path, &bytes).unwrap();
    std::fs::write(&invalid_path, &bytes[..100]).unwrap();

    let mut engine = EngineProcess::start();
    let mut evaluate = |path: &std::path::Path| {
        let lines = format!("setoption name EvalFile value {}\n{WIN_IN_ONE}\neval", path.display());
        engine.query(lines, "Final evaluation")
    };
    let (built_in, loaded) = (evaluate("<empty>".as_ref()), evaluate(&valid_path));
    assert!(loaded != built_in && !loaded.contains("error"), "{loaded}");
    for path in [&invalid_path, directory.path(), &directory.path().join("missing")] {
        let output = evaluate(path);
        assert!(output.starts_with("info string error: EvalFile") && output.ends_with(&loaded));
    }
    assert_eq!(evaluate("".as_ref()), built_in);
}

#[test]
fn tables_path_loads_tablebases_or_reports_an_error() {
    let directory = tempfile::tempdir().unwrap();
    let rules = "shatranj".parse().unwrap();
    let ending = odwar_tables::Material::parse(rules, "KQvKQ").unwrap();
    odwar_tables::TablebaseDirectory::new(rules, directory.path())
        .build(&[ending], &mut |_| true)
        .unwrap();
    let format_option =
        |path: &std::path::Path| format!("setoption name TablesPath value {}", path.display());
    let diamond = "position fen 8/8/8/3k4/8/1KQ5/8/q7 w - - 0 1\ngo depth 1";

    let mut engine = EngineProcess::start();
    let missing =
        engine.query(format_option(&directory.path().join("missing")) + "\nisready", "readyok");
    assert_contains(&missing, "error: TablesPath");
    assert_contains(
        &engine.query(format_option(directory.path()) + "\nisready", "readyok"),
        "no tables for jetan",
    );
    let solved =
        engine.query(format!("setoption name UCI_Variant value shatranj\n{diamond}"), "bestmove");
    for expected in ["tables of up to 4 men", "score mate 20 ", "bestmove b3b4"] {
        assert_contains(&solved, expected);
    }

    for file in std::fs::read_dir(directory.path()).unwrap() {
        std::fs::write(file.unwrap().path(), "no table").unwrap();
    }
    let damaged =
        engine.query(format!("{}\n{diamond}", format_option(directory.path())), "bestmove");
    assert!(
        damaged.contains("error: no tables are used") && !damaged.contains("mate"),
        "{damaged}"
    );
}

#[test]
fn every_two_player_preset_is_playable() {
    let mut engine = EngineProcess::start();
    for name in list_two_player_presets() {
        let commands =
            format!("setoption name UCI_Variant value {name}\nposition startpos\ngo depth 2");
        assert_legal(name, &get_best_move(&mut engine, &commands));
    }
}
