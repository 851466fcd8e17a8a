//! `rules`, `show`, `perft`, `analyse` and `bench`.

use odwar_rules::variants::jetan::menus::{list_museum_rulesets, list_zillions_rulesets};
use odwar_rules::{Preset, Variant};
use serde_json::{Value, json};

use crate::support::{
    assert_contains, build_command, run_failing, run_json, run_odwar, run_ok, run_with_input,
};

#[test]
fn rules_lists_every_preset_and_option() {
    let text = run_ok(&["rules"]);
    for preset in Preset::all() {
        assert_contains(&text, &format!("{} {} [{}]", preset.name, preset.summary, preset.source));
    }
    for option in Variant::ALL.into_iter().flat_map(Variant::options) {
        assert_contains(&text, &format!("{} {}", option.name, option.summary));
        for value in option.values {
            assert_contains(&text, &format!("{} {}", value.name, value.meaning));
        }
    }
    for entry in [list_museum_rulesets(), list_zillions_rulesets()].concat() {
        assert_contains(&text, &format!("{} {}", entry.title, entry.rules));
    }
    assert_contains(&text, "for the third time. [house rule]");

    let catalog = run_json(&["rules"]);
    let lengths = ["presets", "options", "museum_readings", "zillions_menu"]
        .map(|key| catalog[key].as_array().unwrap().len());
    let variants = Variant::ALL.into_iter().filter(|variant| variant.is_two_player());
    let preset_count = variants.clone().flat_map(Variant::presets).count();
    assert_eq!(lengths, [preset_count, variants.flat_map(Variant::options).count(), 4, 27]);

    let list_fields =
        |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned()).join(" ");
    for (entries, expected) in [
        (&catalog["presets"], "family name overrides source summary"),
        (&catalog["options"], "family name numbers provenance source summary values"),
        (&catalog["chaturaji"]["presets"], "name overrides source summary"),
        (&catalog["chaturaji"]["options"], "most name provenance source summary values"),
    ] {
        assert_eq!(list_fields(&entries[0]), expected);
    }
}

#[test]
fn rules_explains_a_ruleset_with_its_sources() {
    let text = run_ok(&["rules", "Jetan-Free, thoat = wild"]);
    assert_contains(&text, "thoat=wild (the preset has free)");
    assert_contains(&text, "Source: Chapter II lets the Thoat jump");
    assert_contains(&text, "Zillions' Free with Wild Thoats");
    assert_contains(&text, "quiet-limit=50 [house rule]");
    assert_contains(&run_ok(&["rules", "chaturanga-adli"]), "stalemate=wins [reconstruction]");

    let explanation = run_json(&["rules", "shatranj,quiet-limit=9"]);
    assert_eq!(explanation["rules"], "shatranj,quiet-limit=9");
    let limit = explanation["options"].as_array().unwrap().last().unwrap();
    assert_eq!((&limit["value"], &limit["preset_value"]), (&json!("9"), &json!("70")));
}

#[test]
fn rules_describes_pieces_and_endings_under_overrides() {
    let text = run_ok(&[
        "rules",
        "jetan,dwar-steps=free,princess-walk=straight,panthan-promotion=flier,baring=immediate",
    ]);
    assert_contains(&text, "D Dwar Up to 3 orthogonal steps");
    assert_contains(&text, "F Flier Exactly 3 diagonal steps");
    assert_contains(&text, "Q Princess Exactly 3 steps in a line");
    assert_contains(&text, "Becomes a Flier on the far rank.");
    assert_contains(&text, "loses if the enemy has more. [house rule]");
}

#[test]
fn epd_line_with_castling_rights_is_accepted_with_notes() {
    let line = "k7/p7/8/8/8/8/P7/K7 w KQkq - bm a3; hmvc 4;";
    let args = ["show", "--rules", "shatranj", "--fen", line, "--moves", "１．♔ｂ１"];
    let output = run_odwar(&args, "");
    assert_contains(&output.stdout, "FEN: k7/p7/8/8/8/8/P7/1K6 b - - 5 1");
    assert_contains(&output.stderr, r#"note: the castling rights "KQkq" are ignored"#);
    assert_contains(&output.stderr, r#"note: the EPD operations "bm a3; hmvc 4;" are ignored"#);
}

#[test]
fn show_json_has_fen_sorted_moves_and_result() {
    let fen = "7k/P7/8/8/8/8/7p/K7 w - - 0 1";
    assert_eq!(
        run_json(&["show", "--rules", "shatranj", "--fen", fen]),
        json!({
            "rules": "shatranj", "fen": fen, "turn": "w", "result": "*", "reason": null,
            "moves": ["a1a2", "a1b1", "a1b2", "a7a8q"],
        })
    );
    let finished = run_json(&["show", "--moves", "1. Fd1-g4 a9b7 2.g4d7 2... b7a9, d7e10"]);
    assert_eq!(
        (&finished["result"], &finished["reason"]),
        (&json!("1-0"), &json!("princess-captured"))
    );
    assert_eq!(finished["moves"], json!([]));
}

#[test]
fn show_reports_path_attack_escape_and_countdown() {
    let text = run_ok(&["show", "--moves", "d1g4 g10d7 g4d7"]);
    assert!(text.contains(" 7  .  .  . [F] .  .  .  .  .  .  7"), "{text}");
    assert!(text.contains(" 6  .  .  .  .  *  .  .  .  .  .  6"), "{text}");
    assert_contains(&text, "Black played Fg4xd7, by way of f5 and e6, taking the Flier.");
    assert_contains(&text, "The Orange Princess on e10 is attacked by the Flier on d7!");

    let text = run_ok(&["show", "--rules", "shatranj", "--moves", "a3 a6 a4 h6 Ra3"]);
    assert_contains(&text, "2 * P P P P P P P 2");

    let text = run_ok(&["show", "--fen", "qc8/10/10/10/10/10/10/10/10/8CQ w e - 7 9"]);
    assert_contains(&text, "Escape: Black has used it, Orange has it.");
    assert_contains(
        &text,
        "Countdown: the game is drawn after 3 more moves in all without a capture.",
    );
    assert!(!run_ok(&["show", "--rules", "jetan-chapter2"]).contains("Escape"));
}

#[test]
fn colour_follows_environment_variables() {
    let has_colour = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        run_with_input(build_command(&["show"]).envs(variables), "").stdout.contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn show_svg_draws_one_piece_with_moves_and_arrows() {
    let build_args =
        |flags: &[&'static str]| [&["show", "--svg", "--rules", "shatranj"], flags].concat();
    let svg = run_ok(&build_args(&["--piece", "fil", "--figurines", "--arrows", "d4f6, Rb2"]));
    assert_contains(&svg, "<desc>White: Fil d4. Black: no pieces. Can move to b2, f2, b6, f6.");
    assert_contains(&svg, "Arrow from d4 to f6. Ring on b2.");
    assert_contains(&svg, "white-figurine-gaja");

    let lone_piece_args = build_args(&["--fen", "8/8/8/8/8/8/8/n7", "--moves-of", "a1"]);
    let output = run_odwar(&lone_piece_args, "");
    assert_contains(&output.stdout, "Faras a1. Can move to c2, b3.");
    assert_contains(&output.stderr, "it is no position");

    for (flags, cause) in [
        (["--piece", "thoat"], "which has Baidaq"),
        (["--arrows", "e2-"], "neither an arrow nor a ring"),
        (["--arrows", "a1j10"], "j10 is not on"),
        (["--moves-of", "e4"], "no piece on e4"),
        (["--fen", "8/8"], "8 ranks"),
    ] {
        assert_contains(&run_failing(1, &build_args(&flags)), cause);
    }
    let text = run_ok(&["show", "--rules", "shatranj"]);
    assert!(text.contains("K Shah") && !text.contains('+'), "{text}");
}

#[test]
fn show_svg_escapes_the_caption() {
    let svg = run_ok(&["show", "--svg", "--moves", "d1g4", "--caption", "<b>Gahan & Tara</b>"]);
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert_contains(&svg, "&lt;b&gt;Gahan &amp; Tara");
    assert_contains(&svg, "d1 to g4");
    for flag in ["--flip", "--print", "--letters"] {
        assert_ne!(run_ok(&["show", "--svg", flag]), run_ok(&["show", "--svg"]), "{flag}");
    }
}

#[test]
fn perft_prints_the_total_last() {
    assert_eq!(run_ok(&["perft", "--depth", "0"]), "1\n");
    assert_eq!(run_ok(&["perft", "--depth", "3"]), "447436\n");

    let divided = run_ok(&["perft", "--depth", "3", "--divide", "--threads", "3"]);
    let (branches, total) = divided.trim_end().rsplit_once('\n').unwrap();
    let counts = branches.lines().map(|line| line.split_once(": ").unwrap().1.parse::<u64>());
    assert_eq!((branches.lines().count(), total), (78, "447436"));
    assert_eq!(counts.sum::<Result<u64, _>>(), Ok(447_436));
}

#[test]
fn perft_continues_past_a_countdown_but_not_a_win() {
    let drawn = "qc8/10/10/10/10/10/10/10/10/8CQ w - - 10 9";
    let ongoing = "qc8/10/10/10/10/10/10/10/10/8CQ w - - 0 9";
    let run_perft = |fen| run_ok(&["perft", "--depth", "2", "--fen", fen]);
    assert_eq!(run_perft(drawn), run_perft(ongoing));
    assert_eq!(run_perft("qc8/10/10/10/10/10/10/10/10/8C1 w - - 0 9"), "0\n");
}

#[test]
fn analyse_reports_best_lines_without_contempt() {
    let win_args = ["analyse", "--moves", "d1g4 a9b7 g4d7 b7a9", "--depth", "3", "--multipv", "3"];
    let report = run_json(&win_args);
    assert_eq!(report["bestmove"], "d7e10");
    assert_eq!(report["lines"][0], json!({ "score": { "mate": 1 }, "moves": ["d7e10"] }));
    assert_eq!(report["lines"].as_array().unwrap().len(), 3);
    assert_contains(&run_ok(&win_args), "#1 3.Fd7xe10");

    let bare = "1k6/2R5/8/8/8/8/5K2/8 b - - 0 1";
    let drawn = run_json(&["analyse", "--rules", "shatranj", "--fen", bare, "--movetime", "0"]);
    assert_eq!(drawn["lines"], json!([{ "score": { "cp": 0 }, "moves": ["b8c7"] }]));
}

#[test]
fn analyse_is_deterministic_under_a_node_limit() {
    let analyse = || {
        let report = run_json(&["analyse", "--nodes", "20000"]);
        (report["lines"].clone(), report["nodes"].clone())
    };
    assert_eq!(analyse(), analyse());
    assert_eq!(run_json(&["analyse", "--depth", "5", "--threads", "2", "--hash", "1"])["depth"], 5);
}

#[test]
fn analyse_has_no_move_in_a_finished_game() {
    let finished = ["analyse", "--moves", "d1g4 a9b7 g4d7 b7a9 d7e10", "--depth", "3"];
    assert_eq!(
        (&run_json(&finished)["bestmove"], &run_json(&finished)["result"]),
        (&json!(null), &json!("1-0"))
    );
    assert_contains(&run_ok(&finished), "Black wins");
}

#[test]
fn bench_counts_the_same_nodes_on_every_code_path() {
    let nodes = run_json(&["bench", "--depth", "4"])["nodes"].to_string();
    let portable =
        run_with_input(build_command(&["bench", "--depth", "4"]).env("ODWAR_PORTABLE", "1"), "")
            .stdout;
    assert_contains(&portable, "Code path: portable");
    assert_contains(&portable, &format!("Total {nodes} nodes"));
}

#[test]
fn every_preset_works_in_every_command() {
    for preset in Preset::all() {
        let run = |args: &[&str]| run_ok(&[args, &["--rules", preset.name]].concat());
        let position: Value = serde_json::from_str(&run(&["show", "--json"])).unwrap();
        let move_count = position["moves"].as_array().unwrap().len();
        assert_eq!(run(&["perft", "--depth", "1"]), format!("{move_count}\n"));
        assert_contains(&run_ok(&["rules", preset.name]), preset.summary);
        assert_contains(&run(&["analyse", "--nodes", "100"]), "Depth ");
        assert!(run(&["show", "--svg"]).starts_with("<svg "));

        let args =
            ["play", "--no-save", "--movetime", "10", "--side", "second", "--rules", preset.name];
        let output = run_odwar(&args, "moves\nhint\nrules\nhelp\n");
        assert_eq!((output.exit_code, output.stderr.as_str()), (0, ""), "{}", preset.name);
        assert_contains(&output.stdout, "Hint: ");
    }
}
