//! Self-play games of each kind, and their statistics.

use odwar_rules::{Game, Side, variants::jetan};
use odwar_selfplay::{
    Conditions, GameStats, Measure, PieceActivity, SelfPlay, Series, SeriesKind, StudyGame,
    SweptOption,
};

fn build_series(kind: SeriesKind, rules: &str) -> Series {
    Series { kind, rules: rules.parse().unwrap(), nodes: 60, contempt: 100 }
}

fn play(seed: u64, series: Series, number: u32) -> StudyGame {
    let swept = SweptOption::list_all(series.rules.variant());
    let conditions = Conditions { swept, ..Conditions::new(seed) };
    SelfPlay::default().play(&conditions, series, number, &|| false).unwrap()
}

fn play_from(fen: &str, series: Series, number: u32) -> StudyGame {
    let swept = SweptOption::list_all(series.rules.variant());
    let conditions = Conditions { start: Some(fen.to_owned()), swept, ..Conditions::new(1) };
    SelfPlay::default().play(&conditions, series, number, &|| false).unwrap()
}

/// Builds a finished game from `moves`, of which the first two are the opening.
fn build_game(
    series: Series,
    number: u32,
    fen: Option<&str>,
    moves: &str,
    scores: &[i32],
) -> StudyGame {
    let mut game = match fen {
        Some(fen) => {
            Game::from_position(odwar_rules::Position::from_fen(series.rules, fen).unwrap())
        }
        None => Game::new(series.rules),
    };
    moves.split(' ').for_each(|text| _ = game.play_text(text).unwrap());
    StudyGame {
        series,
        number,
        sampled_rules: None,
        fen: fen.map(str::to_owned),
        result: game.result(),
        ending: game.outcome().unwrap().reason.to_string(),
        prediction: None,
        choices: vec![2, 8],
        opening_score: 0,
        moves: moves.to_owned(),
        scores: scores.to_vec(),
    }
}

#[test]
fn game_depends_only_on_seed_rules_and_number() {
    let modern = build_series(SeriesKind::Even, "jetan-modern,quiet-limit=10");
    let expected = play(5, modern, 3);

    let mut reused_player = SelfPlay::default();
    reused_player.play(
        &Conditions::new(9),
        Series { nodes: 32_000, ..build_series(SeriesKind::Odds, "shatranj,quiet-limit=2") },
        1,
        &|| false,
    );
    reused_player.play(&Conditions::new(5), modern, 2, &|| false);
    let equivalent = build_series(SeriesKind::Even, "jetan,quiet-limit=10,chief-loss=retire");
    assert_eq!(
        reused_player.play(&Conditions::new(5), equivalent, 3, &|| false),
        Some(expected.clone())
    );

    assert_ne!(play(6, modern, 3).moves, expected.moves);
    assert_ne!(play(5, modern, 4).moves, expected.moves);
    assert_eq!(reused_player.play(&Conditions::new(5), modern, 3, &|| true), None);
}

#[test]
fn openings_are_distinct_balanced_and_independent_of_players() {
    for rules in ["jetan,quiet-limit=6", "chaturanga,quiet-limit=3"] {
        let even = build_series(SeriesKind::Even, rules);
        let stats = |series, number| GameStats::from_game(&play(1, series, number)).unwrap();
        let games: Vec<GameStats> = (1..=8).map(|number| stats(even, number)).collect();
        let mut openings: Vec<u64> = games.iter().map(|game| game.opening_key).collect();
        assert_eq!(stats(Series { nodes: 200, contempt: 0, ..even }, 1).opening_key, openings[0]);
        openings.sort();
        openings.dedup();
        assert_eq!(openings.len(), 8);
        assert!(games.iter().all(|game| !game.has_unbalanced_opening));
    }
}

#[test]
fn quiet_limit_inside_the_opening_gives_a_valid_game() {
    let study_game = play(1, build_series(SeriesKind::Even, "jetan,quiet-limit=1"), 1);
    assert!(GameStats::from_game(&study_game).unwrap().get(Measure::MeanPlies) >= Some(2.0));
}

#[test]
fn odds_games_start_unbalanced_and_sweeps_sample_rules() {
    let mut sampled_rules = Vec::new();
    for number in 1..=6 {
        let game = play(1, build_series(SeriesKind::Odds, "jetan,quiet-limit=2"), number)
            .replay()
            .unwrap();
        let [south, north] = Side::ALL.map(|side| {
            let pieces = game.start().pieces().filter(|placed| placed.piece.side() == side);
            let mut kinds: Vec<_> = pieces.map(|placed| placed.piece.kind).collect();
            kinds.sort();
            assert!((17..=19).contains(&kinds.len()) && kinds.contains(&jetan::CHIEF));
            kinds
        });
        assert_ne!(south, north);
        sampled_rules.push(
            play(1, build_series(SeriesKind::Sweep, "chaturanga"), number)
                .replay()
                .unwrap()
                .rules(),
        );
    }
    assert!(sampled_rules.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn fixed_game_has_expected_stats() {
    // Orange's Princess escapes from the Flier, and the Dwar takes her.
    let fen = "4q5/10/10/10/10/4p5/10/1F8/9D/Q9 w Ee - 0 1";
    let moves = "b3e6 e5d4 e6b7 e10j8 a1a4 d4d3 j2j5 d3d2 j5j8";
    let scores = [-300, -250, 0, 150, 200, 500, 29_999];
    let study_game =
        build_game(build_series(SeriesKind::Even, "jetan"), 1, Some(fen), moves, &scores);
    let stats = GameStats::from_game(&study_game).unwrap();
    let expected = [
        (Measure::DrawRate, 0.0),
        (Measure::FirstMoverScore, 1.0),
        (Measure::MeanPlies, 9.0),
        (Measure::OpeningChoices, 4.0),
        (Measure::LeadChanges, 1.0),
        (Measure::ComebackRate, 1.0),
        (Measure::SettledAt, 1.0 - 3.0 / 9.0),
        (Measure::Captures, 1.0),
        (Measure::EscapeRate, 0.5),
        (Measure::EscapePly, 4.0),
        (Measure::EscapeUnderAttack, 1.0),
    ];
    for (measure, value) in expected {
        assert_eq!(stats.get(measure), Some(value), "{measure:?}");
    }
    let game = study_game.replay().unwrap();
    let legal: usize = game.history().map(|(position, _)| position.legal_moves().len()).sum();
    assert_eq!(stats.get(Measure::Branching), Some(legal as f64 / 9.0));
    assert!(stats.get(Measure::OrdinaryBranching) < Some(legal as f64 / 18.0));
    assert_eq!(stats.activity[0], PieceActivity { moves: 3, captures: 0 });
    assert_eq!(stats.activity[4], PieceActivity { moves: 2, captures: 1 });
    assert_eq!(stats.balances, [[-1, 0, 0, 0, 1, 1, 0, 0]]);

    let skill = |number| {
        let study_game = StudyGame {
            series: build_series(SeriesKind::Skill, "jetan"),
            number,
            ..study_game.clone()
        };
        (
            StudyGame::get_player_nodes(&study_game.series, number, true),
            GameStats::from_game(&study_game).unwrap().values,
        )
    };
    assert_eq!(skill(1), (60, vec![(Measure::SkillScore, 1.0)]));
    assert_eq!(skill(2), (15, vec![(Measure::SkillScore, 0.0)]));
}

#[test]
fn first_mover_score_supports_north_moving_first() {
    let fen = "q9/9d/10/10/10/10/10/9Q/10/P9 b - - 0 1";
    let study_game = build_game(
        build_series(SeriesKind::Even, "jetan,first=orange"),
        1,
        Some(fen),
        "j9j6 a1a2 j6j3",
        &[-29_999],
    );
    let stats = GameStats::from_game(&study_game).unwrap();
    assert_eq!((stats.south_points, stats.get(Measure::FirstMoverScore)), (0.0, Some(1.0)));
}

#[test]
fn inconsistent_game_is_rejected() {
    let good = build_game(
        build_series(SeriesKind::Even, "shatranj"),
        1,
        None,
        &["g1f3 g8f6 f3g1 f6g8"; 2].join(" "),
        &[0; 6],
    );
    let get_error = |bad: StudyGame| GameStats::from_game(&bad).unwrap_err();
    assert!(GameStats::from_game(&good).is_ok());
    assert!(
        get_error(StudyGame { result: "1-0".into(), ..good.clone() })
            .contains("give 1/2-1/2 by repetition")
    );
    assert!(
        get_error(StudyGame { moves: "e2e4".into(), ..good.clone() }).contains("e2e4 is illegal")
    );
    assert!(get_error(StudyGame { scores: vec![], ..good.clone() }).contains("8 moves do not fit"));
    assert!(
        get_error(StudyGame { opening_score: i32::MIN, ..good.clone() }).contains("not a score")
    );
    assert!(
        get_error(StudyGame { sampled_rules: "jetan".parse().ok(), ..good })
            .contains("drawn rules")
    );
}

#[test]
fn custom_start_openings_are_distinct_and_keep_the_imbalance() {
    let fen = "1nbkqbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR b - - 0 1";
    let games = (1..=6).map(|number| {
        play_from(fen, build_series(SeriesKind::Even, "shatranj,quiet-limit=5"), number)
    });
    let mut openings = std::collections::HashSet::new();
    for study_game in games {
        assert_eq!(
            (study_game.replay().unwrap().start().fen().as_str(), study_game.choices.len()),
            (fen, 8)
        );
        assert!(study_game.opening_score > 300, "{}", study_game.opening_score);
        openings.insert(GameStats::from_game(&study_game).unwrap().opening_key);
    }
    assert_eq!(openings.len(), 6);
}

#[test]
fn opening_preserves_forced_wins_and_only_defences() {
    let even = build_series(SeriesKind::Even, "jetan,quiet-limit=3");
    let won = play_from("q9/10/10/D9/10/10/10/10/10/9Q w Ee - 0 1", even, 1);
    assert_eq!((won.moves.as_str(), won.result.as_str()), ("a7a10", "1-0"));
    // The Princess is attacked, and her own pieces occupy every square that she can walk to.
    let enclosed = build_series(SeriesKind::Even, "jetan,quiet-limit=3,chief=straight");
    let saved = play_from("9q/10/10/10/10/10/P2P6/1t8/10/Q2P6 w Ee - 0 1", enclosed, 1);
    assert!(saved.moves.starts_with("a1"), "{}", saved.moves);
}

#[test]
fn every_series_kind_supports_sparse_starts() {
    // Under `elephant=silver` the side not to move would be in check, so a sweep must reject that
    // value.
    for fen in ["3k4/3B4/8/8/8/8/p7/7K w - - 0 1", "3k4/8/8/8/8/8/R7/7K w - - 0 1"] {
        for kind in [SeriesKind::Skill, SeriesKind::Odds, SeriesKind::Sweep] {
            for number in 1..=4 {
                let study_game = play_from(
                    fen,
                    build_series(kind, "chaturanga,bare-king=off,quiet-limit=3"),
                    number,
                );
                assert!(GameStats::from_game(&study_game).is_ok(), "{study_game:?}");
            }
        }
    }
}

#[test]
fn every_two_player_game_is_playable_and_others_are_rejected() {
    for variant in odwar_rules::Variant::ALL {
        let rules = variant.default_rules();
        assert_eq!(Conditions::new(1).get_start(rules).is_ok(), variant.is_two_player());
        if variant.is_two_player() {
            let series = Series { kind: SeriesKind::Odds, rules, nodes: 20, contempt: 0 };
            assert!(GameStats::from_game(&play(1, series, 1)).is_ok(), "{variant}");
        }
    }
}

/// A study resumes only with the same fingerprint. Update it only when the engine's play changes.
#[test]
fn engine_fingerprint_is_stable() {
    assert_eq!(odwar_selfplay::get_engine_version().split_once('+').unwrap().1, "6e1c818adcc92b28");
}

/// The app stores game keys with a comparison in progress.
#[test]
fn stored_keys_are_stable() {
    let moves = ["g1f3 g8f6 f3g1 f6g8"; 2].join(" ");
    let get_game_key = |kind, number| {
        let series = build_series(kind, "shatranj");
        let stats =
            GameStats::from_game(&build_game(series, number, None, &moves, &[0; 6])).unwrap();
        assert_eq!(stats.opening_key, 0x85d1_49e6_d34a_5703);
        stats.game_key.unwrap()
    };
    assert_eq!(get_game_key(SeriesKind::Even, 1), 0x1e00_a815_7d20_7c41);
    assert_eq!(get_game_key(SeriesKind::Skill, 1), 0x2ac1_be58_ba13_8f70);
    assert_eq!(get_game_key(SeriesKind::Skill, 2), 0x882e_66d9_3456_dce7);
}
