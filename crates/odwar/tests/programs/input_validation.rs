//! Invalid input, and edge-case positions that other programs have mishandled.

use std::io;

use odwar_rules::Preset;
use odwar_rules::text_format::format_list;
use serde_json::json;

use crate::support::{assert_contains, build_command, run_failing, run_json, run_ok};

const POSITION_COMMANDS: &[&[&str]] = &[
    &["show"],
    &["show", "--json"],
    &["perft", "--depth", "1"],
    &["analyse", "--depth", "1"],
    &["play", "--no-save"],
];

fn build_fen_with_rank_2(rank: &str) -> String {
    format!("q9/10/10/10/10/10/10/10/{rank}/Q9 w - - 0 1")
}

#[test]
fn invalid_input_exits_1_with_its_cause() {
    let eleven_square_fen = build_fen_with_rank_2("11");
    let cases: &[(&[&str], &[&str])] = &[
        (&["--rules", "jetna"], &["\"jetna\"", "Did you mean \"jetan\"?"]),
        (&["--rules", "jetan,thoat=wlid"], &["\"wlid\"", "Did you mean \"wild\"?"]),
        (&["--rules", "jetan,elephant=alfil"], &["\"elephant\"", "another game"]),
        (&["--rules", "jetan,quiet-limit=0"], &["\"0\"", "1000"]),
        (&["--fen", &eleven_square_fen], &["\"11\", has 11 squares instead of 10"]),
        (&["--fen", &build_fen_with_rank_2("10P")], &["\"10P\", has 11 squares instead of 10"]),
        (&["--fen", &build_fen_with_rank_2("99999999999999999999999")], &["instead of 10"]),
        (&["--fen", "8/8/8/8/8/8/8/8"], &["10 ranks, not 8", "\"chaturanga\""]),
        (&["--fen", ""], &["it is empty"]),
        (&["--moves", "e2e3 e9e7"], &["ply 2", "\"e9e7\"", "Did you mean \"e9e8\"?"]),
        (&["--moves", "c1c4"], &["\"c1c4\"", "the Dwar is blocked on c2"]),
        (&["--moves", "é2\u{1b}[2J"], &["é2\\u{1b}[2J"]),
        (&["--moves", "d1g4 a9b7 g4d7 b7a9 d7e10 a9b7"], &["ply 6", "the game is over"]),
    ];
    for (flags, phrases) in cases {
        for command in POSITION_COMMANDS {
            let message = run_failing(1, &[*command, *flags].concat());
            phrases.iter().for_each(|phrase| assert_contains(&message, phrase));
        }
    }
    assert_contains(&run_failing(1, &["rules", "shatrang"]), "Did you mean \"shatranj\"?");
}

#[test]
fn invalid_command_line_exits_2() {
    let cases: &[(&[&str], &str)] = &[
        (&["shwo"], "show"),
        (&["show", "--json", "--svg"], "cannot be used with"),
        (&["show", "--caption", "x"], "--svg"),
        (&["perft"], "--depth"),
        (&["analyse"], "--movetime"),
        (&["analyse", "--depth", "1", "--multipv", "0"], "--multipv"),
        (&["play", "--resume", "--rules", "jetan"], "cannot be used with"),
        (&["perft", "--depth", "99999"], "99999"),
        (&["perft", "--depth", "1", "--threads", "0"], "--threads"),
    ];
    for (args, phrase) in cases {
        assert_contains(&run_failing(2, args), phrase);
    }
}

#[test]
fn broken_pipe_exits_0() {
    for args in
        [POSITION_COMMANDS, &[&["rules"], &["show", "--svg"], &["bench", "--depth", "1"]]].concat()
    {
        let (_, closed) = io::pipe().unwrap();
        let output = build_command(args).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{args:?}: {output:?}");
    }
}

#[test]
fn fen_accepts_extra_spaces_and_missing_fields() {
    let clean = build_fen_with_rank_2("9P");
    for pasted in
        [clean.clone(), format!("  {} \n", clean.replace(' ', "  ")), clean.replace(" - 0 1", "")]
    {
        assert_eq!(run_json(&["show", "--fen", &pasted])["fen"], clean);
    }
}

#[test]
fn move_may_have_two_squares_on_rank_10() {
    let fen = "P8q/10/10/10/10/10/10/10/10/Q9 w - - 0 1";
    let after = run_json(&["show", "--fen", fen, "--moves", "a10b10"]);
    assert_eq!(after["fen"], "1P7q/10/10/10/10/10/10/10/10/Q9 b - - 1 1");
}

pub const FLIERS: &str = "q9/10/10/2FFFFFF2/10/2FFFFFF2/10/2FFFFFF2/10/4C4Q w Ee - 0 1";

#[test]
fn position_with_300_moves_does_not_overflow() {
    let position = ["--rules", "jetan-free-wild", "--fen", FLIERS];
    let count = run_json(&[&["show"], &position[..]].concat())["moves"].as_array().unwrap().len();
    assert!(count > 300, "{count}");
    assert_eq!(run_ok(&[&["perft", "--depth", "1"], &position[..]].concat()), format!("{count}\n"));
}

#[test]
fn escape_rights_distinguish_repeated_positions() {
    let get_reason = |moves: &str| run_json(&["show", "--moves", moves])["reason"].clone();
    let round_trip = "f1f3 e10e8 f3f1 e8e10";
    let with_escapes = "f1f5 e10a6 f5f3 a6c8 f3f1 c8e10";
    assert_eq!(get_reason(&format!("{round_trip} {round_trip}")), "repetition");
    assert_eq!(get_reason(&format!("{round_trip} {with_escapes} {round_trip}")), json!(null));
    assert_eq!(get_reason(&format!("{with_escapes} {round_trip} {round_trip}")), "repetition");
}

#[test]
fn bare_raja_has_one_reply() {
    let fen = "1k6/2R5/8/8/8/8/5r2/6K1 w - - 0 1";
    let show = |moves| run_json(&["show", "--rules", "shatranj", "--fen", fen, "--moves", moves]);
    assert_eq!(show("g1f2 b8c7")["result"], "1/2-1/2");
    assert_eq!(show("g1f2 b8a8")["result"], "1-0");
}

#[test]
fn moves_flag_accepts_what_a_record_may_hold() {
    let get_fen =
        |moves| run_json(&["show", "--rules", "shatranj", "--moves", moves])["fen"].clone();
    assert_eq!(get_fen("e3 -- d3"), "rnbkqbnr/pppppppp/8/8/8/3PP3/PPP2PPP/RNBKQBNR b - - 0 2");
    assert_eq!(get_fen("-- e6"), "rnbkqbnr/pppp1ppp/4p3/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 2");
    assert_eq!(
        get_fen("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e3"),
        "rnbkqbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBKQBNR b - - 0 5"
    );
}

#[test]
fn unknown_preset_error_lists_every_game() {
    let names = format_list(Preset::all().map(|preset| preset.name), "or");
    assert_contains(&run_failing(1, &["rules", "xyz"]), &names);
}

#[test]
fn shatranj_errors_use_shatranj_piece_names() {
    for (flag, value, expected) in [
        ("--moves", "e2d3", "a Baidaq moves diagonally only to capture"),
        ("--moves", "a1a3", "the Rukh is blocked on a2"),
        ("--fen", "8/8/8/8/8/8/8/K7 w", "Black has no Shah"),
        ("--fen", "k7/8/8/8/8/8/8/K6Z w", "K (Shah)"),
        ("--fen", "k7/8/8/8/8/8/8/K7 Raja", "the side to move is \"Raja\""),
    ] {
        assert_contains(&run_failing(1, &["show", "--rules", "shatranj", flag, value]), expected);
    }
}
