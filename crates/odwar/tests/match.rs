//! `odwar match`, with Odwar's engine and with one that fails on request.

#[allow(dead_code)]
#[path = "programs/support.rs"]
mod support;

use std::io::{self, BufRead};
use std::time::Duration;
use std::{env, fs, process, thread};

use odwar_pgn::{Evaluation, Reader, Record};
use odwar_rules::{Game, Position, Variant};
use serde_json::{Value, json};
use support::{assert_contains, build_command, run_failing, run_json, run_ok, run_with_input};

/// A mock UCI engine, which the tests start by running this binary with this test's name. It plays
/// the first legal move, and simulates its `Failure` option on its second move of a game.
#[test]
#[ignore = "the mock engine"]
fn mock_engine() {
    if !env::args().any(|word| word == "as-engine") {
        return;
    }
    let (mut failure, mut variants, mut turns, mut reply) =
        (String::new(), "var shatranj", 0, String::new());
    for line in io::stdin().lock().lines().map(Result::unwrap) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["uci"] => println!(
                "\nid name Mock\noption name Failure type string default\n\
                 option name VariantPath type string default\n\
                 option name UCI_Variant type combo default chess var chess {variants}\nuciok"
            ),
            ["setoption", _, "Failure", _, value] => failure = value.to_owned(),
            ["setoption", _, "VariantPath", ..] => variants = "var oldindia var chaturanga",
            ["setoption", _, "UCI_Variant", ..] if failure == "setting-error" => {
                println!("info string error: no such rules");
            }
            ["ucinewgame"] => turns = 0,
            ["isready"] if failure != "no-readyok" => println!("readyok"),
            ["position", "fen", ref words @ ..] => reply = get_first_move(words),
            ["stop"] => println!("bestmove {reply}"),
            ["go", ..] => {
                turns += 1;
                respond_to_go(if turns == 2 { &failure } else { "" }, &reply);
            }
            _ => {}
        }
    }
}

fn get_first_move(words: &[&str]) -> String {
    let start =
        Position::from_fen("shatranj,bare-king=off".parse().unwrap(), &words[..6].join(" "));
    let mut game = Game::from_position(start.unwrap());
    for text in words.iter().skip(7) {
        game.play_text(text).unwrap();
    }
    game.legal_moves()[0].to_string()
}

fn respond_to_go(failure: &str, legal: &str) {
    match failure {
        "crash" => {
            eprintln!("simulated crash");
            process::exit(3);
        }
        "hang" => thread::sleep(Duration::from_secs(60)),
        "flood" => loop {
            println!("info depth 1 score cp x\n\u{1b}noise");
            thread::sleep(Duration::from_millis(1));
        },
        // It responds only to `stop`.
        "late" => {}
        "illegal" => println!("bestmove a1h8"),
        "nothing" => println!("bestmove (none)"),
        _ => println!(
            "info depth 3 score cp 25 nodes 7 pv {legal}\n\
             info depth 4 score cp 900 lowerbound\n\
             info depth 4 score mate -2 upperbound nodes 9\nbestmove {legal}"
        ),
    }
}

/// `--second` and the settings that make it the mock.
fn build_mock_args(settings: &[&str]) -> Vec<String> {
    let program = env::current_exe().unwrap().display().to_string();
    let words =
        ["mock_engine", "as-engine", "--ignored", "--nocapture"].map(|word| format!("arg={word}"));
    let settings = settings.iter().map(|&setting| setting.to_owned());
    ["--second".to_owned(), format!("cmd={program}")]
        .into_iter()
        .chain(words)
        .chain(settings)
        .collect()
}

fn run_against_mock(rules: &str, settings: &[&str]) -> support::ProcessOutput {
    let args = ["match", "--rules", rules, "--games", "2", "--depth", "1", "--json"];
    run_with_input(build_command(&args).args(build_mock_args(settings)), "")
}

fn read_games(path: &str) -> Vec<Record> {
    Reader::new(fs::File::open(path).unwrap()).map(|entry| entry.unwrap().record).collect()
}

/// The summary without its timings.
fn strip_timings(mut summary: Value) -> Value {
    for player in summary["players"].as_array_mut().unwrap() {
        player["ms_per_move"].take();
    }
    summary
}

#[test]
fn failing_engine_forfeits_and_the_match_continues() {
    let failures = [
        ("crash", "depth=1", "crash", "3, after writing \"simulated crash\""),
        ("hang", "clock=2", "hang", "it did not answer \"go\""),
        ("flood", "movetime=1", "hang", "it did not answer \"go\""),
        ("late", "clock=2", "time-loss", "it had not moved after"),
        ("illegal", "depth=1", "illegal-move", "it played \"a1h8\", but"),
        ("nothing", "depth=1", "illegal-move", "it played \"(none)\", but"),
    ];
    let check = |(failure, limit, name, reason)| {
        let output = run_against_mock("shatranj", &[&format!("option.Failure={failure}"), limit]);
        let summary: Value = serde_json::from_str(&output.stdout).unwrap();
        assert_eq!(
            (output.exit_code, &summary["wins"]),
            (0, &json!(2)),
            "{failure}: {}",
            output.stderr
        );
        assert_eq!(summary["players"][1]["forfeits"][name], 2, "{failure}: {}", output.stderr);
        assert_contains(&output.stderr, &format!("game 2: Mock forfeits ({name})"));
        assert_contains(&output.stderr, reason);
    };
    // The cases mostly wait for timeouts, so they run in parallel.
    thread::scope(|scope| {
        for failure in failures {
            scope.spawn(move || check(failure));
        }
    });
}

#[test]
fn misconfigured_engine_is_rejected_before_play() {
    for (rules, settings, reason) in [
        ("jetan", &[][..], "does not offer the variant \"jetan\""),
        ("shatranj,stalemate=draw", &[], "does not offer the variant \"shatranj,stalemate=draw\""),
        ("chaturanga-fairy", &["variant=oldindia"], "It offers chess, shatranj"),
        ("chaturanga", &["option.VariantPath=x"], "is usually the rules \"chaturanga-fairy\""),
        ("shatranj", &["option.Hash=1"], "it has no option \"Hash\""),
        ("shatranj", &["--first", "option.Hash=-1"], "cannot be \"-1\"; it takes a whole number"),
        ("shatranj", &["--first", "option.EvalFile=no-such.nn"], "use a setting: EvalFile"),
        ("shatranj", &["option.Failure=setting-error"], "could not use a setting: no such rules"),
        ("shatranj", &["--first", "./no-such-engine"], "it cannot be started"),
        (
            "shatranj",
            &["option.Failure=no-readyok", "--timeout", "2"],
            "did not answer \"isready\"",
        ),
    ] {
        let output = run_against_mock(rules, settings);
        assert_eq!((output.exit_code, output.stdout.as_str()), (1, ""), "{reason}");
        assert_contains(&output.stderr, reason);
    }
}

#[test]
fn variant_added_by_an_option_is_found() {
    for variant in ["variant=oldindia", "name=by its usual name"] {
        let output = run_against_mock(
            "chaturanga-fairy",
            &["option.VariantPath=x", variant, "--max-plies", "12"],
        );
        assert_contains(&output.stdout, "\"endings\":{\"max-plies\":2}");
    }
}

#[test]
fn usage_errors_and_input_errors_have_different_exit_codes() {
    for (exit_code, args, reason) in [
        (2, &["--games", "3"][..], "even number"),
        (2, &["--nodes", "5", "--depth", "2"], "cannot be used with"),
        (2, &["--first", "Hash=1"], "write option.Hash=1"),
        (2, &["--first", "a", "b"], "names two programs"),
        (2, &["--clock", "1:00"], "such as 10+0.1"),
        (2, &["--sprt", "5,-5"], "the first must be below the second"),
        (2, &["--encoding", "big5"], "--openings"),
        (1, &["--rules", "chaturaji"], "four"),
        (1, &["--rules", "chess"], "is not a preset"),
        (1, &["--openings", "no-such.epd"], "cannot take openings from no-such.epd"),
        (1, &["--rules", "jetan,quiet-limit=1"], "no openings to play"),
    ] {
        assert_contains(&run_failing(exit_code, &[&["match"], args].concat()), reason);
    }
}

#[test]
fn each_opening_is_played_from_both_sides_under_any_rule_string() {
    let directory = tempfile::tempdir().unwrap();
    let (book, path) = (directory.path().join("book"), directory.path().join("games.pgn"));
    let [book, path] = [&book, &path].map(|path| path.to_str().unwrap());
    fs::write(book, "e2e3\nd2d3 d9d8").unwrap();
    let rules = "jetan-free,thoat=wild";
    let text = run_ok(&[
        "match",
        "--rules",
        rules,
        "--games",
        "4",
        "--openings",
        book,
        "--pgn",
        path,
        "--max-plies",
        "20",
        "--first",
        "name=A \"1\"",
        "clock=60+0.5",
        "option.Skill Level=1",
        "--second",
        "name=B",
        "nodes=200",
    ]);
    assert_contains(&text, "A \"1\" against B, under jetan-free,thoat=wild Games 4:");
    let games = read_games(path);
    let outline =
        |game: &Record| format!("{} {}", game.tag("White").unwrap(), game.game().moves()[0]);
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        ["A \"1\" e2e3", "B e2e3", "A \"1\" d2d3", "B d2d3"]
    );
    let notes: Vec<_> = games[0].main_line().map(|node| games[0].notes(node)).collect();
    assert!(notes[0].evaluation.is_none() && notes[1].evaluation.is_some());
    assert!(notes[1].clock.is_none() && notes[2].clock.unwrap() <= Duration::from_millis(60_500));
    assert_eq!(games[0].rules().to_string(), rules);
}

#[test]
fn every_two_player_game_can_be_played() {
    for variant in Variant::ALL.into_iter().filter(|variant| variant.is_two_player()) {
        let rules = variant.default_rules().to_string();
        let args =
            ["match", "--rules", &rules, "--games", "2", "--depth", "1", "--max-plies", "12"];
        assert_eq!(run_json(&args)["games"], 2, "{rules}");
        assert_contains(&run_ok(&args), "no forfeits");
    }
}

#[test]
fn sprt_stops_a_one_sided_match() {
    let args = ["match", "--rules", "shatranj", "--depth", "1", "--sprt", "0,100", "--json"];
    let output =
        run_with_input(build_command(&args).args(build_mock_args(&["option.Failure=illegal"])), "");
    let summary: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!((output.exit_code, &summary["sprt"]["accepted"]), (0, &json!("H1")));
    assert!((8..40).contains(&summary["games"].as_u64().unwrap()), "{summary}");
}

#[test]
fn match_resumes_from_any_truncation_with_the_same_results() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("games.pgn");
    let path = file.to_str().unwrap();
    let args = [
        "match",
        "--games",
        "4",
        "--nodes",
        "300",
        "--second",
        "nodes=50",
        "--max-plies",
        "120",
        "--pgn",
        path,
    ];
    let expected = strip_timings(run_json(&args));
    let bytes = fs::read(path).unwrap();
    let second_game = 1 + bytes.windows(7).position(|bytes| bytes == b"\n[Event").unwrap();
    for length in
        [3, second_game - 2, second_game + 4, second_game + 150, bytes.len() - 4, bytes.len()]
    {
        fs::write(path, &bytes[..length]).unwrap();
        assert_eq!(
            strip_timings(run_json(&[&args[..], &["--concurrency", "2"]].concat())),
            expected,
            "{length}"
        );
        assert_eq!(read_games(path).len(), 4, "{length}");
        assert!(
            length < second_game - 2 || fs::read(path).unwrap().starts_with(&bytes[..second_game])
        );
    }
}

#[test]
fn resigned_games_are_saved_and_restored() {
    let directory = tempfile::tempdir().unwrap();
    let (book, path) = (directory.path().join("book"), directory.path().join("games.pgn"));
    let [book, path] = [&book, &path].map(|path| path.to_str().unwrap());
    fs::write(book, "1nbkqb2/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1").unwrap();
    let played_out = ["match", "--rules", "shatranj", "--games", "2", "--depth", "3"];
    let played_out = [&played_out[..], &["--openings", book, "--pgn", path]].concat();
    let args = [&played_out[..], &["--resign", "500"]].concat();
    let summary = run_json(&args);
    assert_eq!((&summary["endings"], &summary["wins"]), (&json!({"resigned": 2}), &json!(1)));
    for game in read_games(path) {
        assert_eq!((game.result().to_string(), game.main_line().count()), ("1-0".into(), 8));
        assert_eq!(game.tag("Termination"), Some("adjudication"));
    }
    assert_eq!(strip_timings(run_json(&args)), strip_timings(summary));
    assert_contains(&run_failing(1, &played_out), "resign=500");
}

#[test]
fn openings_are_decoded_with_the_encoding_option() {
    let book = tempfile::NamedTempFile::new().unwrap();
    fs::write(&book, b"1. e3 e6\n{\xb1} 2. d3 d6 *\n").unwrap();
    let args = ["match", "--rules", "shatranj", "--games", "2", "--depth", "1", "--max-plies", "1"];
    let args = [&args[..], &["--openings", book.path().to_str().unwrap()]].concat();
    let error = run_failing(1, &args);
    assert_contains(&error, "line 2: ");
    assert_contains(&error, "--encoding");
    assert_eq!(run_json(&[&args[..], &["--encoding", "latin1"]].concat())["mean_plies"], 4.0);
}

#[test]
fn bound_scores_are_not_recorded() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("games.pgn");
    let path = path.to_str().unwrap();
    run_against_mock("shatranj", &["--max-plies", "10", "--pgn", path]);
    let game = &read_games(path)[0];
    let notes = game.notes(game.end());
    assert_eq!((notes.evaluation, notes.depth), (Some(Evaluation::Centipawns(-25)), Some(3)));
    assert_eq!(notes.comment, "[%nodes 9]");
}

#[test]
fn file_of_another_match_is_rejected_and_unchanged() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("games.pgn");
    let path = file.to_str().unwrap();
    let args = ["match", "--games", "2", "--depth", "1", "--max-plies", "10", "--pgn", path];
    run_ok(&args);
    let saved_pgn = fs::read_to_string(path).unwrap();
    for (text, extra, reason) in [
        (saved_pgn.as_str(), &["--seed", "2"][..], "its MatchOpenings is \"seed=1 plies=8\""),
        (&saved_pgn[..saved_pgn.len() - 20], &["--second", "depth=2"], "its BlackEngine is"),
        (&saved_pgn, &["--rules", "jetan-modern"], "its rules are jetan,"),
        (&saved_pgn.replace("checksum=", "checksum=0"), &[], "its WhiteEngine is"),
        ("[Event \"mine\"]\n\n1. e2e3", &[], "its Event is \"mine\""),
        ("my shopping list", &[], "it holds something else"),
    ] {
        fs::write(path, text).unwrap();
        assert_contains(&run_failing(1, &[&args[..], extra].concat()), reason);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn duplicate_pairs_are_excluded_from_statistics() {
    let directory = tempfile::tempdir().unwrap();
    let (book, path) = (directory.path().join("book"), directory.path().join("games.pgn"));
    let [book, path] = [&book, &path].map(|path| path.to_str().unwrap());
    let defaults = ["match", "--rules", "shatranj", "--nodes", "50", "--max-plies", "16"];
    let args =
        |extra_args: &[&'static str]| [&defaults[..], &["--openings", book], extra_args].concat();

    // Transpositions count as one opening.
    fs::write(book, "e3 e6 d3\nd3 e6 e3").unwrap();
    let saved = [args(&["--games", "6"]), vec!["--pgn", path]].concat();
    let text = run_ok(&saved);
    assert!(!text.contains("95%"), "{text}");
    assert_contains(&text, "2 of the 3 pairs repeated another");
    let resumed = run_json(&saved);
    assert_eq!(resumed["elo"], json!({"value": 0.0, "low": null, "high": null}));
    assert_eq!(resumed["repeated_pairs"], 2);
    assert!(
        !run_ok(&[&defaults[..], &["--games", "4", "--opening-plies", "0"]].concat())
            .contains("95%")
    );

    fs::write(book, "e3\nd3\nc3").unwrap();
    let (once, twice) = (run_json(&args(&["--games", "6"])), run_json(&args(&["--games", "12"])));
    assert!(once["elo"]["low"].is_number() && once["elo"] == twice["elo"]);

    // Duplicate wins must end the SPRT without a decision.
    let sprt = args(&["--sprt", "0,100", "--json"]);
    let output =
        run_with_input(build_command(&sprt).args(build_mock_args(&["option.Failure=illegal"])), "");
    let summary: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(
        (output.exit_code, &summary["games"], &summary["sprt"]["accepted"]),
        (0, &json!(28), &Value::Null)
    );
}

#[test]
fn time_loss_against_a_lone_king_is_a_draw() {
    let directory = tempfile::tempdir().unwrap();
    let book = directory.path().join("book");
    fs::write(&book, "k7/8/8/8/8/8/P7/7K w - - 0 1").unwrap();
    let check = |failure: &str, limit: &str, loss: &str| {
        let path = directory.path().join(format!("{failure}{limit}.pgn"));
        let [book, path] = [&book, &path].map(|path| path.to_str().unwrap());
        let failure = format!("option.Failure={failure}");
        let settings = ["variant=shatranj", &failure, limit, "--openings", book, "--pgn", path];
        // The second run only reads the file.
        for _ in 0..2 {
            let output = run_against_mock("shatranj,bare-king=off", &settings);
            let summary: Value = serde_json::from_str(&output.stdout).unwrap();
            assert_eq!(summary["endings"], json!({"time-draw": 1, loss: 1}), "{}", output.stderr);
        }
        let results: Vec<_> =
            read_games(path).iter().map(|game| game.result().to_string()).collect();
        assert_eq!(results, ["1-0", "1/2-1/2"]);
    };
    thread::scope(|scope| {
        scope.spawn(|| check("late", "clock=2", "time-loss"));
        scope.spawn(|| check("late", "movetime=1", "time-loss"));
        scope.spawn(|| check("hang", "clock=2", "hang"));
    });
}
