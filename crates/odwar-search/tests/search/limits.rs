//! Searches near the quiet limit, with several lines, and for a mate.

use std::time::Duration;

use odwar_rules::Game;
use odwar_rules::board::splitmix64;
use odwar_search::{Clock, Engine, Level, Request, Score, Stopwatch};
use odwar_tables::{Material, Tables, Value};

use crate::support::{create_game, run_search};

const LONE_PRINCESS: &str = "q9/10/1Q8/10/10/3t1d4/4p5/10/10/10 b e -";

fn create_mate_request(move_count: u32) -> Request {
    Request { mate: Some(move_count), ..Request::analysis() }
}

fn create_level_7_request() -> Request {
    Request::opponent(Level::new(7).unwrap())
}

/// Plays up to `ply_count` seeded random moves, and stops before a move that ends the game.
fn play_random_moves(mut game: Game, seed: u64, ply_count: u64) -> Game {
    for ply in 0..ply_count {
        let moves = game.legal_moves();
        game.play(moves[splitmix64(seed << 16 | ply) as usize % moves.len()]).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

#[test]
fn node_count_stays_bounded_near_the_quiet_limit() {
    // With a counter of 0, each position takes about 100,000 nodes.
    let max_nodes = 300_000;
    for (rules, board, counters) in [
        ("jetan-modern", LONE_PRINCESS, [88, 91, 93]),
        ("chaturanga-fairy", "8/8/8/3k4/8/8/1NN5/KR6 w - -", [126, 129, 132]),
    ] {
        for quiet_plies in counters {
            let game = create_game(rules, &format!("{board} {quiet_plies} 150"));
            let report = run_search(&game, &create_level_7_request().with_nodes(max_nodes));
            assert!(report.nodes < max_nodes, "{rules}, {quiet_plies}: depth {}", report.depth);
        }
    }
}

/// The Princess cannot be saved, but a move of the Chief completes the countdown or the quiet limit.
#[test]
fn quiet_move_on_the_last_ply_draws_while_the_princess_is_attacked() {
    for (rules, quiet_plies) in [("jetan", 6), ("jetan,countdown=off", 96)] {
        let fen = format!("10/q9/10/10/10/3C6/10/10/3Q6/4c5 w - - {quiet_plies} 150");
        let report = run_search(&create_game(rules, &fen), &Request::analysis().with_depth(8));
        assert_eq!(report.score(), Some(Score::Centi(0)), "{rules}");
    }
}

#[test]
fn level_7_stops_at_its_time_limit_near_the_quiet_limit() {
    let clock = Clock { remaining: Duration::from_millis(200), ..Clock::default() };
    for quiet_plies in 90..100 {
        let game = create_game("jetan-modern", &format!("{LONE_PRINCESS} {quiet_plies} 150"));
        let report = run_search(&game, &create_level_7_request().with_clock(clock));
        assert!(report.elapsed < clock.remaining / 2, "{quiet_plies}: {:?}", report.elapsed);
        assert!(report.nodes < 100 * 1024, "{quiet_plies}: {} nodes", report.nodes);
    }
}

/// Each position is won with the first counter and drawn with the second.
#[test]
fn table_entries_are_not_shared_between_counters_near_a_limit() {
    for (rules, board, counters) in [
        ("chaturanga-fairy", "8/7k/8/8/8/8/R7/1R2K3 w - -", [0, 137]),
        ("jetan", "10/q9/10/10/10/3C6/10/10/3Q6/4c5 w - -", [0, 6]),
    ] {
        let get_score = |engine: &mut Engine, index: usize| {
            let game = create_game(rules, &format!("{board} {} 150", counters[index]));
            let request = Request::analysis().with_depth(12);
            engine.search(&game, &request, &Stopwatch::start()).score().unwrap()
        };
        for order in [[0, 1], [1, 0]] {
            let mut engine = Engine::new();
            for index in order {
                let score = get_score(&mut engine, index);
                let is_expected =
                    [matches!(score, Score::Win { .. }), score == Score::Centi(0)][index];
                assert!(is_expected, "{rules}, order {order:?}, index {index}: {score}");
            }
        }
    }
}

#[test]
fn interrupted_search_reports_the_lines_of_its_last_iteration_in_order() {
    let fen = "wad1qc1daw/tpp1pppppt/2p7/4ff4/10/10/F8F/6Q3/TPPPPPPPPT/WAD1C2DAW w Ee - 6 4";
    let mut samples = vec![(create_game("jetan-decisive", fen), 6000)];
    for seed in 0..60 {
        let rules = ["jetan-decisive", "shatranj", "jetan"][seed as usize % 3];
        let game = play_random_moves(Game::new(rules.parse().unwrap()), seed, 4 + seed);
        samples.push((game, 2000 + splitmix64(seed) % 6000));
    }
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).unwrap();
    for (index, (game, node_limit)) in samples.iter().enumerate() {
        engine.set_threads(if index % 4 == 3 { 2 } else { 1 }).unwrap();
        engine.new_game();
        let request = Request::analysis().with_nodes(*node_limit).with_lines(4);
        let lines = engine.search(game, &request, &Stopwatch::start()).lines;
        let scores: Vec<_> = lines.iter().map(|line| line.score).collect();
        assert_eq!(scores.len(), game.legal_moves().len().min(4));
        let is_sorted = scores.is_sorted_by(|a, b| a.expectation() >= b.expectation());
        assert!(is_sorted, "{}: {scores:?}", game.position().fen());
    }
}

#[test]
fn mate_search_finds_dilarams_mate_at_every_level() {
    let game = create_game("shatranj", "1r4k1/8/5PP1/8/K1n3NR/7B/1r6/7R w");
    for level in [Level::FULL, Level::WEAKEST] {
        let mut request = create_mate_request(6);
        request.level = level;
        let line = run_search(&game, &request).lines.remove(0);
        assert_eq!(line.score, Score::Win { plies: 11 });
        assert_eq!((line.moves[0].to_string(), line.moves.len()), ("h4h8".to_owned(), 11));
    }
    let score = run_search(&game, &create_mate_request(5)).score().unwrap();
    assert!(score.moves_to_end().is_none_or(|move_count| move_count > 5), "{score}");
}

/// Level 1 searches one ply, so the exhaustive solver decides the result.
#[test]
fn mate_search_agrees_with_the_tablebases() {
    let mut mate_count = 0;
    for (rules, fen, move_count) in [
        ("chaturanga-fairy", "k7/8/2K5/8/8/8/8/7R w", 4),
        ("shatranj", "k7/q7/2K5/8/8/8/8/7R w", 3),
        ("jetan-modern,escape=none", "q9/10/10/10/2C1Q5/10/10/10/10/10 w -", 3),
    ] {
        let start = create_game(rules, fen);
        let mut tables = Tables::new(start.rules()).unwrap();
        tables.solve(Material::from_position(start.position()), &mut |_| true).unwrap();
        let mut request = create_mate_request(move_count);
        request.level = Level::WEAKEST;
        let mut engine = Engine::new();
        for seed in 0..16 {
            let game = play_random_moves(start.clone(), seed, 2 + seed % 3 * 2);
            let expected = match tables.probe(game.position()).unwrap() {
                Value::Win(plies) => Some(i32::from(plies.div_ceil(2))),
                _ => None,
            };
            let is_requested = |count: &i32| (1..=move_count as i32).contains(count);
            let score = engine.search(&game, &request, &Stopwatch::start()).score().unwrap();
            let actual = score.moves_to_end().filter(is_requested);
            assert_eq!(actual, expected.filter(is_requested), "{}", game.position().fen());
            mate_count += usize::from(actual.is_some());
        }
    }
    assert!(mate_count >= 10, "{mate_count}");
}

#[test]
fn mate_search_respects_the_quiet_limit_and_the_other_limits() {
    for (quiet_plies, expected) in [(137, Some(2)), (138, None)] {
        let fen = format!("k7/8/2K5/8/8/8/8/7R w - - {quiet_plies} 90");
        let report = run_search(&create_game("chaturanga-fairy", &fen), &create_mate_request(9));
        assert_eq!(report.score().unwrap().moves_to_end(), expected);
    }
    let game = Game::new("shatranj".parse().unwrap());
    for level in [Level::FULL, Level::WEAKEST] {
        let mut request = create_mate_request(u32::MAX);
        request.level = level;
        assert_eq!(run_search(&game, &request.clone().with_nodes(50_000)).nodes, 50_000);
        let report = run_search(&game, &request.with_move_time(Duration::from_millis(30)));
        assert!(report.nodes < 50_000, "{}", report.nodes);
    }
}
