//! The four-seat search.

use std::time::Duration;

use odwar_rules::{Game, Move, Seat};
use odwar_search::{Engine, Level, PlayoutEstimate, Request};

use crate::support::{FakeControl, create_game, run_search, start_game};

fn create_request(level: u8) -> Request {
    Request::opponent(Level::new(level).unwrap()).with_nodes(40_000)
}

fn format_moves(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn find_best_turn(fen: &str) -> String {
    format_moves(run_search(&create_game("chaturaji", fen), &create_request(8)).best_turn())
}

fn play_game(rules: &str, seed: u64, get_level: impl Fn(Seat) -> u8) -> Game {
    let mut game = start_game(rules);
    while game.outcome().is_none() {
        if let Some(roll) = game.position().seeded_roll(seed) {
            game.play(roll).unwrap();
            continue;
        }
        let request = create_request(get_level(game.position().turn())).with_seed(!seed);
        let report = run_search(&game, &request);
        assert_ne!(report.best_turn(), []);
        for &mv in report.best_turn() {
            game.play(mv).unwrap();
        }
    }
    game
}

#[test]
fn first_die_clears_a_line_for_the_second() {
    assert!(find_best_turn("nK7/8/8/8/8/8/sH7/sE2sK4 s 43").ends_with(" a1a8"));
}

#[test]
fn last_king_is_captured_only_if_that_wins() {
    let create_fen = |south| format!("nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 {south}-12-0-0 0-1-1-0");
    assert_eq!(find_best_turn(&create_fen(8)), "a1a8");
    assert_ne!(find_best_turn(&create_fen(6)), "a1a8");
}

#[test]
fn recapture_by_any_opponent_is_avoided() {
    for enemy in ["w", "n", "e"] {
        // The king on a6 defends the pawn on a5.
        let fen = format!("8/8/{enemy}K7/{enemy}P7/8/8/8/sE6sK s 4");
        assert_ne!(find_best_turn(&fen), "a1a5", "{enemy}");
        let fen = format!("7{enemy}K/8/8/{enemy}H7/8/8/8/sE3sK3 s 4");
        assert_eq!(find_best_turn(&fen), "a1a5", "{enemy}");
    }
}

#[test]
fn search_is_deterministic_and_stops_at_its_limits() {
    let mut game = start_game("chaturaji");
    assert_eq!(run_search(&game, &create_request(8)).best_turn(), []);
    assert_eq!(Engine::new().evaluate(game.position()), None);

    game.play_text("13").unwrap();
    let request = Request::analysis().with_nodes(40_000).with_lines(3);
    let report = run_search(&game, &request);
    assert_eq!(report, run_search(&game, &request));
    assert_eq!(report.lines.len(), 3);
    assert!((40_000..40_400).contains(&report.nodes), "{report:?}");
    assert!(
        report.lines.iter().all(|line| (0.05..0.8).contains(&line.expectation())),
        "{report:?}"
    );

    let control = FakeControl { stop_at_depth: Some(0), ..FakeControl::default() };
    let stopped = Engine::new().search(&game, &request, &control);
    let timed_out = run_search(&game, &request.with_move_time(Duration::ZERO));
    for report in [stopped, timed_out] {
        assert_eq!((report.playout_count, report.lines.len()), (Some(6), 3));
    }
}

#[test]
fn every_level_finishes_games_under_every_option() {
    let options =
        ["dice=none", "dice=one", "pass=on", "kingless=frozen,end=last-army", "kingless=removed"];
    for (option, seed) in options.into_iter().zip(0..) {
        let rules = format!("chaturaji-bengal,quiet-limit=6,{option}");
        let game = play_game(&rules, seed, |seat| 1 + 2 * seat.index() as u8 + seed as u8 % 2);
        assert!(game.moves().len() > 4);
    }
}

#[test]
fn level_5_beats_three_level_1_opponents() {
    let is_win = |&seed: &u64| {
        let tested_seat = Seat::ALL[seed as usize % 4];
        let game = play_game("chaturaji", seed, |seat| if seat == tested_seat { 5 } else { 1 });
        game.outcome().unwrap().winners() == [tested_seat]
    };
    let wins = (0..60).filter(is_win).count();
    assert!(wins >= 27, "{wins} of 60, where an equal player would win about 14");
}

#[test]
fn results_are_stable_for_a_seed() {
    for (rules, roll, expected) in [
        ("chaturaji", Some("13"), "40046 b1a3 d1e2 0.272 11.717"),
        ("chaturaji-diceless", None, "40008 c2c3 0.281 12.617"),
        ("chaturaji-bengal,pass=on,kingless=frozen", Some("53"), "40028 b1a3 d1e2 0.312 12.913"),
        ("chaturaji,dice=one,end=last-army", Some("3"), "40008 b1a3 0.216 11.715"),
    ] {
        let mut game = start_game(rules);
        if let Some(roll) = roll {
            game.play_text(roll).unwrap();
        }
        let report = run_search(&game, &Request::analysis().with_nodes(40_000).with_lines(2));
        let PlayoutEstimate { win_probability, points } = report.lines[0].estimate.unwrap();
        let (nodes, moves) = (report.nodes, format_moves(report.best_turn()));
        assert_eq!(format!("{nodes} {moves} {win_probability:.3} {points:.3}"), expected);
    }
}
