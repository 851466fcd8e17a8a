//! Searches with several threads.

use std::time::Duration;

use odwar_search::{Clock, Engine, Request, Score};

use crate::support::{
    FakeControl, create_depth_request, create_game, generate_random_games, start_game,
};

#[test]
fn several_threads_find_a_mate() {
    let mut engine = Engine::new();
    engine.set_threads(3).unwrap();
    let mate = create_game("chaturanga-fairy", "8/7k/8/8/8/8/R7/1R2K3 w");
    let report = engine.search(&mate, &create_depth_request(14), &FakeControl::default());
    assert!(matches!(report.score(), Some(Score::Win { .. })), "{report:?}");
}

#[test]
fn several_threads_report_increasing_depths_up_to_the_limit() {
    let mut engine = Engine::new();
    for (threads, rules, lines) in [(2, "jetan-modern", 1), (3, "shatranj", 3), (8, "jetan", 2)] {
        engine.set_threads(threads).unwrap();
        for (index, game) in
            generate_random_games(start_game(rules), 5, 48).iter().step_by(6).enumerate()
        {
            let (control, plies) = (FakeControl::default(), 1 + index as u32);
            let report =
                engine.search(game, &create_depth_request(plies).with_lines(lines), &control);
            let depths: Vec<u32> =
                control.reports.borrow().iter().map(|report| report.depth).collect();
            assert!(depths.is_sorted_by(|a, b| a < b && b - a <= 2), "{depths:?}");
            assert_eq!((depths[0], depths[depths.len() - 1], report.depth), (1, plies, plies));
            assert_eq!(report.lines.len(), lines.min(game.legal_moves().len()));
        }
    }
}

#[test]
fn every_limit_stops_several_threads() {
    let (mut engine, game) = (Engine::new(), start_game("jetan-modern"));
    engine.set_threads(3).unwrap();
    let clock = Clock { remaining: Duration::from_secs(5), ..Clock::default() };
    let limits = [
        (Request::analysis().with_nodes(0), None),
        (Request::analysis().with_nodes(20_000), None),
        (Request::analysis().with_move_time(Duration::from_millis(50)), None),
        (Request::analysis().with_clock(clock), None),
        (Request::analysis(), Some(4)),
    ];
    for (request, stop_at_depth) in limits {
        let control = FakeControl { stop_at_depth, ..FakeControl::default() };
        let report = engine.search(&game, &request, &control);
        assert!(game.position().is_legal(report.best_move().unwrap()), "{request:?}");
        assert_eq!(control.reports.borrow().last().unwrap().depth, report.depth, "{request:?}");
    }
}

#[test]
fn node_limit_applies_with_several_threads() {
    for threads in [2, 64] {
        let mut engine = Engine::new();
        engine.set_threads(threads).unwrap();
        let request = Request::analysis().with_nodes(1000);
        let nodes = engine.search(&start_game("shatranj"), &request, &FakeControl::default()).nodes;
        assert!((1000..1200).contains(&nodes), "{nodes} nodes with {threads} threads");
    }
}
