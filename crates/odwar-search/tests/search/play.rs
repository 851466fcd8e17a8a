//! The moves, scores and lines of the two-player search.

use std::time::Duration;

use odwar_rules::board::splitmix64;
use odwar_rules::{Game, Move, Position, Preset, Reason, Side, Variant};
use odwar_search::{Clock, Engine, Level, Request, Score, SettingError};

use crate::support::{
    FakeControl, create_depth_request, create_game, generate_random_games, run_search, start_game,
};

fn list_two_player_presets() -> impl Iterator<Item = &'static Preset> {
    Preset::all().filter(|preset| preset.variant.is_two_player())
}

fn find_best(game: &Game, request: &Request) -> (String, Score) {
    let report = run_search(game, request);
    (report.best_move().unwrap().to_string(), report.score().unwrap())
}

fn wins_immediately(position: &Position, mv: Move) -> bool {
    position
        .after(mv)
        .unwrap()
        .outcome()
        .is_some_and(|end| end.winner == Some(position.side_to_move()))
}

fn loses_immediately(position: &Position, mv: Move) -> bool {
    let after = position.after(mv).unwrap();
    after.outcome().is_some_and(|end| end.winner == Some(after.side_to_move()))
        || after.legal_moves().into_iter().any(|reply| wins_immediately(&after, reply))
}

#[test]
fn one_thread_with_a_node_limit_is_deterministic() {
    for rules in ["jetan", "chaturanga"] {
        let request = Request::analysis().with_nodes(20_000).with_lines(2);
        let mut engine = Engine::new();
        let first = engine.search(&start_game(rules), &request, &FakeControl::default());
        engine.new_game();
        assert_eq!(engine.search(&start_game(rules), &request, &FakeControl::default()), first);
        assert_eq!(first.nodes, 20_000);
    }
}

#[test]
fn finds_forced_wins() {
    let mate = create_game("chaturanga-fairy", "7k/8/8/8/8/8/R7/1R2K3 w");
    assert_eq!(find_best(&mate, &create_depth_request(8)).1, Score::Win { plies: 3 });
    let baring = create_game("shatranj", "7k/8/5n2/8/8/8/P7/K4R2 w");
    assert_eq!(
        find_best(&baring, &create_depth_request(4)),
        ("f1f6".to_owned(), Score::Win { plies: 1 })
    );
    let cornered = create_game("jetan-modern", "8T1/8q1/1Q8/4C1A3/8W1/10/3P6/10/10/10 b - - 0 107");
    assert_eq!(find_best(&cornered, &create_depth_request(8)).1, Score::Loss { plies: 2 });
}

#[test]
fn bare_raja_captures_for_a_draw() {
    let mut game = create_game("shatranj", "1k6/2R5/8/8/8/8/5r2/6K1 w - - 0 1");
    assert_eq!(find_best(&game, &Request::analysis().with_nodes(5000)).1.moves_to_end(), None);
    game.play_text("g1f2").unwrap();
    assert_eq!(find_best(&game, &create_depth_request(5)), ("b8c7".to_owned(), Score::Centi(0)));
}

#[test]
fn contempt_decides_whether_to_draw_by_taking_the_chief() {
    let slightly_behind = create_game(
        "jetan",
        "wadfq1fdaw/tppppppppt/10/10/4c5/3P6/10/10/T3PPPPPT/WADFCQFDAW w Ee - 0 9",
    );
    let only = |game: &Game, mut request: Request| {
        request.only_moves = ["d5e6", "j2i4"].map(|text| text.parse().unwrap()).to_vec();
        find_best(game, &request).0
    };
    let mut high_contempt = Request::opponent(Level::FULL).with_depth(6);
    high_contempt.contempt = 600;
    assert_eq!(only(&slightly_behind, create_depth_request(6)), "d5e6");
    assert_eq!(only(&slightly_behind, high_contempt), "j2i4");

    let lost = create_game("jetan", "wadfq1fdaw/tppppppppt/10/10/4c5/3P6/10/10/9T/4CQ4 w Ee - 0 9");
    assert_eq!(only(&lost, Request::opponent(Level::FULL).with_depth(6)), "d5e6");
}

#[test]
fn material_lead_is_not_discounted_under_chief_loss_draw() {
    let fen = "wa2qc2aw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW w Ee - 0 1";
    let score = |rules| find_best(&create_game(rules, fen), &create_depth_request(1)).1;
    assert_eq!(score("jetan"), score("jetan-modern"));
    assert!(matches!(score("jetan"), Score::Centi(600..)));
}

#[test]
fn draw_rules_apply_inside_the_search() {
    let mut behind = create_game("shatranj", "kn6/8/8/8/8/8/rr6/6NK w");
    for text in "Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1".split(' ') {
        behind.play_text(text).unwrap();
    }
    let mut repeat = create_depth_request(3);
    repeat.only_moves = vec![behind.parse_move("Nb8").unwrap()];
    assert_eq!(find_best(&behind, &repeat).1, Score::Centi(0));
    assert_ne!(find_best(&behind, &create_depth_request(5)).0, "c6b8");

    let out_of_time = create_game("shatranj", "kn6/8/8/8/8/7K/r7/6N1 w - - 138 90");
    assert_eq!(find_best(&out_of_time, &create_depth_request(6)).1, Score::Centi(0));
    let countdown = create_game("jetan", "q8w/10/10/10/10/10/10/10/10/Q8A w - - 7 30");
    assert_eq!(find_best(&countdown, &create_depth_request(6)).1, Score::Centi(0));
}

#[test]
fn lines_are_distinct_sorted_and_legal_under_every_preset() {
    let mut engine = Engine::new();
    for (seed, preset) in list_two_player_presets().enumerate() {
        for game in
            generate_random_games(Game::new(preset.rules()), seed as u64, 120).iter().step_by(15)
        {
            let report = engine.search(
                game,
                &create_depth_request(5).with_lines(4),
                &FakeControl::default(),
            );
            let firsts: std::collections::HashSet<_> =
                report.lines.iter().map(|line| line.moves[0]).collect();
            assert_eq!(firsts.len(), game.legal_moves().len().min(4), "{:?}", game.position());
            assert!(
                report.lines.is_sorted_by(|a, b| a.score.expectation() >= b.score.expectation())
            );
            for line in &report.lines {
                let mut game = game.clone();
                assert!(line.moves.iter().all(|&mv| game.play(mv).is_ok()));
            }
        }
    }
}

#[test]
fn levels_from_3_find_wins_and_avoid_losses_in_one() {
    let odd_rules =
        ["jetan,chief-loss=lose,princess=unwary", "chaturanga,stalemate=wins,bare-king=off"];
    let all_rules = list_two_player_presets().map(|preset| preset.name).chain(odd_rules);
    let (mut engine, mut wins, mut threat_count) = (Engine::new(), 0, 0);
    for (seed, rules) in all_rules.enumerate() {
        for (ply, game) in
            generate_random_games(start_game(rules), seed as u64, 260).iter().enumerate().step_by(3)
        {
            let level = Level::new(3 + (ply / 3 % 6) as u8).unwrap();
            let request =
                Request::opponent(level).with_nodes([0, 1500][ply % 2]).with_seed(ply as u64);
            let chosen =
                engine.search(game, &request, &FakeControl::default()).best_move().unwrap();
            let (position, moves) = (game.position(), game.legal_moves());
            if moves.iter().any(|&mv| wins_immediately(position, mv)) {
                wins += 1;
                assert!(
                    wins_immediately(position, chosen),
                    "level {level}: {chosen} in {position:?}"
                );
            } else {
                let losing = moves.iter().filter(|&&mv| loses_immediately(position, mv)).count();
                threat_count += usize::from(losing > 0);
                assert!(
                    losing == moves.len() || !loses_immediately(position, chosen),
                    "level {level}: {chosen} in {position:?}"
                );
            }
        }
    }
    assert!(
        wins > 50 && threat_count > 50,
        "only {wins} wins and {threat_count} dangers were tried"
    );
}

#[test]
fn weak_levels_vary_with_the_seed_and_full_strength_does_not() {
    let choices = |level| {
        let request = Request::opponent(level).with_depth(3);
        let moves =
            (0..12).map(|seed| find_best(&start_game("jetan"), &request.clone().with_seed(seed)).0);
        moves.collect::<std::collections::HashSet<_>>().len()
    };
    assert!(choices(Level::WEAKEST) >= 4);
    assert_eq!(choices(Level::FULL), 1);
}

#[test]
fn zero_limits_still_complete_depth_1() {
    let no_time = [
        Request::analysis().with_move_time(Duration::ZERO),
        Request::analysis().with_clock(Clock::default()),
        Request::analysis().with_nodes(0),
        create_depth_request(0),
    ];
    for request in no_time {
        let report = run_search(&start_game("jetan"), &request);
        assert_eq!((report.depth, report.lines.len()), (1, 1), "{request:?}");
    }
}

#[test]
fn control_stops_the_search_and_pondering_ignores_the_clock() {
    let control = FakeControl { stop_at_depth: Some(5), pondering: true, ..FakeControl::default() };
    let request = Request::analysis().with_move_time(Duration::ZERO);
    assert_eq!(Engine::new().search(&start_game("jetan"), &request, &control).depth, 5);
    let depths: Vec<u32> = control.reports.borrow().iter().map(|report| report.depth).collect();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn finished_game_has_no_lines() {
    let over = create_game("shatranj", "k7/8/8/8/8/8/8/K7 w");
    assert_eq!(over.outcome().unwrap().reason, Reason::LoneKings);
    assert_eq!(run_search(&over, &create_depth_request(3)).best_move(), None);
}

#[test]
fn many_fliers_do_not_overflow_the_move_lists() {
    let fen = "q9/2ffffff2/2ffcfff2/2ffffff2/10/10/2FFFFFF2/2FFCFFF2/2FFFFFF2/9Q w Ee - 0 1";
    let game = create_game("jetan-free-wild", fen);
    for request in [Request::analysis().with_nodes(1), Request::analysis().with_nodes(50_000)] {
        let report = run_search(&game, &request);
        assert!(game.position().is_legal(report.best_move().unwrap()));
        assert!(report.nodes < 200_000, "{} nodes", report.nodes);
    }
}

#[test]
fn settings_out_of_range_are_rejected() {
    let mut engine = Engine::new();
    assert_eq!(engine.set_threads(0), Err(SettingError::Threads(0)));
    assert_eq!(engine.set_hash_megabytes(usize::MAX), Err(SettingError::HashSize(usize::MAX)));
    assert_eq!(Level::new(9), None);
}

/// The game at the end of a line.
fn play_line(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    for &mv in moves {
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn only_move_stops_early_only_with_a_game_clock() {
    let forced = create_game("shatranj", "1r4kR/8/5PP1/K1n5/6N1/7B/1r6/7R b - - 1 1");
    let analysed = run_search(&forced, &Request::analysis().with_move_time(Duration::from_secs(2)));
    assert_eq!(analysed.score().and_then(Score::moves_to_end), Some(-5));

    let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
    assert_eq!(run_search(&forced, &Request::analysis().with_clock(clock)).depth, 4);
}

#[test]
fn forced_win_has_a_complete_line_at_any_node_limit() {
    let mut forced = 0;
    for (rules, fen) in [
        ("shatranj", "1r4k1/8/5PP1/K1n5/6NR/7B/1r6/7R w - - 0 1"),
        ("shatranj", "7k/8/8/8/8/1KQ5/8/q7 w - - 0 1"),
        ("chaturanga-fairy", "8/8/8/3k4/8/8/R7/1R2K3 w"),
        ("jetan-modern", "9q/10/10/10/4C5/3F1F4/10/10/10/Q9 w - - 0 1"),
    ] {
        let game = create_game(rules, fen);
        for nodes in (0..14).map(|step| 300 + 170 * step * step) {
            let control = FakeControl::default();
            let last =
                Engine::new().search(&game, &Request::analysis().with_nodes(nodes), &control);
            for report in control.reports.borrow().iter().chain([&last]) {
                if let Score::Win { .. } = report.lines[0].score {
                    forced += 1;
                    let end = play_line(&game, &report.lines[0].moves).outcome();
                    assert_eq!(end.and_then(|end| end.winner), Some(Side::South), "{fen} {nodes}");
                }
            }
        }
    }
    assert!(forced > 50, "{forced}");
}

#[test]
fn mate_search_terminates_with_or_without_a_mate() {
    let mut request = Request::analysis();
    request.mate = Some(1);
    assert_eq!(find_best(&start_game("shatranj"), &request).1.moves_to_end(), None);
    request.mate = Some(6);
    let dilaram = create_game("shatranj", "1r4k1/8/5PP1/K1n5/6NR/7B/1r6/7R w - - 0 1");
    assert_eq!(find_best(&dilaram, &request), ("h4h8".to_owned(), Score::Win { plies: 11 }));
}

#[test]
fn quiescence_is_bounded_at_depth_1() {
    let fen = "q9/10/10/fffffffff1/ffffffffff/FFFFFFFFFF/FFFFFFFFF1/10/10/9Q w Ee - 0 1";
    let nodes = run_search(&create_game("jetan-free-wild", fen), &create_depth_request(1)).nodes;
    assert!(nodes < 500_000, "{nodes}");
}

#[test]
fn advice_takes_the_chief_draw_when_far_behind() {
    // Black is far behind, and the Panthan can draw at once by taking the Chief.
    let fen = "wadfq1fdaw/tppppppppt/10/10/4c5/3P6/10/10/T3PPPPPT/W2FCQ3W w Ee - 0 9";
    let behind = create_game("jetan", fen);
    let limits = Request::analysis().with_nodes(20_000);
    assert_eq!(find_best(&behind, &limits), ("d5e6".to_owned(), Score::Centi(0)));
    let hint = run_search(&behind, &Request::advice().with_nodes(20_000));
    assert!(hint.lines[0].ends_in_draw, "{hint:?}");
}

#[test]
fn custom_network_applies_only_to_its_game() {
    let mut file = include_bytes!("../../networks/chaturanga.nn").to_vec();
    let weights = file.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    file[weights..].fill(0);
    let mut engine = Engine::new();
    let scores = |engine: &Engine| {
        ["shatranj", "jetan"].map(|rules| engine.evaluate(start_game(rules).position()).unwrap())
    };
    let built_in = scores(&engine);
    engine.set_network(Some(&file)).unwrap();
    let [shatranj, jetan] = scores(&engine);
    assert!(shatranj.total == shatranj.hand_written && shatranj != built_in[0]);
    assert_eq!(jetan, built_in[1]);

    assert!(matches!(engine.set_network(Some(&file[..999])), Err(SettingError::Network(_))));
    assert_eq!(scores(&engine)[0], shatranj);
    engine.set_network(None).unwrap();
    assert_eq!(scores(&engine), built_in);
}

#[test]
fn search_uses_optional_ending_rules() {
    let last_troop = "q9/10/10/3p6/10/10/3D6/10/4P5/9Q w - - 0 1";
    assert_eq!(
        find_best(&create_game("jetan,baring=immediate", last_troop), &create_depth_request(2))
            .1
            .moves_to_end(),
        Some(1)
    );
    assert_eq!(
        find_best(&create_game("jetan", last_troop), &create_depth_request(2)).1.moves_to_end(),
        None
    );

    // Black is a Panthan ahead, and the quiet limit is two moves off.
    let nearly_over = "qp8/10/10/10/10/10/10/10/10/7PPQ w - - 96 60";
    let by_value = create_game("jetan,quiet-result=value,countdown=off", nearly_over);
    assert_eq!(find_best(&by_value, &create_depth_request(6)).1, Score::Win { plies: 4 });

    let runner = "q9/8P1/10/10/10/10/10/10/pp8/9Q w - - 0 1";
    assert!(
        find_best(&create_game("jetan,panthan-promotion=flier", runner), &create_depth_request(1))
            .0
            .ends_with("10f")
    );
}

#[test]
fn lines_are_legal_and_wins_are_found_under_random_options() {
    let mut wins = 0;
    for seed in 0..40 {
        let options = Variant::Jetan.options().iter().zip(0..);
        let rules = options.fold(Variant::Jetan.default_rules(), |rules, (option, index)| {
            let random = splitmix64(seed << 8 | index) as usize % option.values.len();
            rules.with(option.name, option.values[random].name).unwrap()
        });
        let sparse = "w2fqc1d2/2pp1p3t/10/10/10/10/10/10/T2P1PP3/2D1CQF2W w Ee";
        let start = Game::from_position(Position::from_fen(rules, sparse).unwrap());
        let mut engine = Engine::new();
        for game in generate_random_games(start, seed, 90).iter().step_by(6) {
            let request = Request::analysis().with_nodes(600);
            let line = engine.search(game, &request, &FakeControl::default()).lines.remove(0);
            let end = play_line(game, &line.moves).outcome();
            assert!(line.score.moves_to_end().is_none() || end.is_some(), "{game:?}");
            if game.legal_moves().into_iter().any(|mv| wins_immediately(game.position(), mv)) {
                wins += 1;
                assert!(wins_immediately(game.position(), line.moves[0]), "{game:?}");
            }
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn interrupted_fail_high_retains_the_pv() {
    let fork = create_game("shatranj", "4k3/5ppp/8/1r6/4N3/8/5PPP/4K3 w - - 1 31");
    for nodes in (200..4000).step_by(50) {
        let request = Request::analysis().with_nodes(nodes);
        let report = Engine::new().search(&fork, &request, &FakeControl::default());
        assert!(report.lines[0].moves.len() >= 2, "{nodes} nodes");
    }
}
