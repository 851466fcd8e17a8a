use odwar_rules::{Game, Position, Rules, Side, Variant};
use odwar_tables::{Error, Material, Tables, Value};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{consistency, parse_fen, parse_material, solve_tables};

fn check_longest_win(tables: &Tables, letters: &str) -> u16 {
    let statistics = tables.statistics(parse_material(tables, letters), Side::South).unwrap();
    let (plies, position) = statistics.longest_win.unwrap();
    assert_eq!(consistency::check_best_line(tables, position), usize::from(plies) + 1);
    plies
}

#[test]
fn tromps_diamond_positions_have_the_published_distances() {
    let tables = solve_tables("shatranj", "KQvKQ");
    for (fen, baring) in [("8/8/8/3k4/8/1KQ5/8/q7 w", 39), ("3Q3k/8/8/K7/8/8/8/q7 w", 53)] {
        let mut game = Game::from_position(parse_fen(&tables, fen));
        // The game ends one ply after the baring, when the reply has failed.
        let value = Value::Win(baring + 1);
        let solution = game.parse_move("Kb4").unwrap();
        assert_eq!(tables.probe(game.position()), Some(value));
        assert!(
            tables
                .rank_moves(&game)
                .unwrap()
                .iter()
                .any(|entry| (entry.mv, entry.value) == (solution, value))
        );

        while game.position().pieces().count() == 4 {
            game.play(tables.rank_moves(&game).unwrap()[0].mv).unwrap();
        }
        assert_eq!(game.moves().len(), usize::from(baring));
    }
    consistency::check_sample(&tables, "KQvKQ", [false; 2], 5_000);
}

/// Under these rules the Raja, Ratha and Ashva play as in chess, whose longest mates are well known.
#[test]
fn longest_mates_match_those_of_chess() {
    let tables = solve_tables("shatranj,bare-king=off,stalemate=draw", "KRvKN");
    assert_eq!(check_longest_win(&tables, "KRvK"), 2 * 16 - 1);
    assert_eq!(check_longest_win(&tables, "KRvKN"), 2 * 40 - 1);
    consistency::check_sample(&tables, "KRvKN", [false; 2], 5_000);
}

#[test]
fn every_position_is_consistent_and_counted() {
    let tables = solve_tables("chaturanga,bare-king=off,stalemate=wins", "KPvK");
    let counted =
        Side::ALL.map(|side| tables.statistics(parse_material(&tables, "KPvK"), side).unwrap());
    let counted: u64 = counted.iter().map(|side| side.wins + side.draws + side.losses).sum();
    assert_eq!(consistency::check_all_positions(&tables, "KPvK", [false; 2]) as u64, counted);
}

#[test]
fn three_piece_tables_are_consistent_under_random_options() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let jetan =
        ["CQvQ", "QFvQ", "QDvQ", "QTvQ", "QAvQ", "QWvQ", "QPvQ"].map(|letters| ("jetan", letters));
    let chaturanga =
        ["KRvK", "KNvK", "KBvK", "KQvK", "KPvK"].map(|letters| ("chaturanga", letters));
    for (preset, letters) in jetan.into_iter().chain(chaturanga).cycle().take(36) {
        let mut rules: Rules = preset.parse().unwrap();
        for option in rules.variant().options() {
            // Baring would leave most of these tables with nothing to solve.
            let is_baring = ["baring", "bare-king"].contains(&option.name) && rng.random_bool(0.7);
            let value = option.values.choose(&mut rng).map(|value| value.name);
            if let Some(value) = if is_baring { Some("off") } else { value } {
                rules = rules.with(option.name, value).unwrap();
            }
        }
        let tables = solve_tables(&rules.to_string(), letters);
        for escapes in consistency::list_escapes(rules) {
            consistency::check_sample(&tables, letters, escapes, 400);
        }
    }
}

#[test]
fn four_piece_tables_are_consistent() {
    for (rules, letters, escapes) in [
        ("jetan", "CQvCQ", [true, false]),
        ("jetan-chapter2,chief-loss=retire", "CQvQT", [false, false]),
        ("jetan-chained,chief-loss=lose", "QDvCQ", [false, false]),
        ("jetan-appendix,baring=reply", "QDvQT", [false, false]),
        ("chaturanga-biruni,stalemate=wins", "KNvKB", [false, false]),
    ] {
        let mut tables = Tables::new(rules.parse().unwrap()).unwrap();
        tables
            .solve(parse_material(&tables, letters).with_escapes(escapes), &mut |_| true)
            .unwrap();
        consistency::check_sample(&tables, letters, escapes, 4_000);
    }
}

#[test]
fn cancelled_solve_resumes_from_the_finished_tables() {
    let mut tables = Tables::new(Rules::default()).unwrap();
    let (ending, position) =
        (parse_material(&tables, "CQvQ"), parse_fen(&tables, "q9/10/10/10/10/10/10/10/10/QC8"));
    let total_bytes = tables.estimate_memory(ending);

    let result = tables.solve(ending, &mut |progress| progress.done < 3);
    assert!(matches!(result, Err(Error::Cancelled)));
    assert_eq!(tables.probe(&position), None);
    assert!(0 < tables.estimate_memory(ending) && tables.estimate_memory(ending) < total_bytes);

    tables.solve(ending, &mut |progress| progress.total < 4).unwrap();
    assert!(tables.probe(&position) > Some(Value::Draw));
    assert_eq!((tables.estimate_memory(ending), tables.max_piece_count()), (0, 3));

    let under_other_rules =
        Position::from_fen("jetan-free".parse().unwrap(), &position.fen()).unwrap();
    assert_eq!(tables.probe(&under_other_rules), None);
    let other_game = Material::parse("shatranj".parse().unwrap(), "KRvK").unwrap();
    assert!(matches!(tables.solve(other_game, &mut |_| true), Err(Error::InvalidMaterial { .. })));
    let start = Material::from_position(&Position::start(Rules::default()));
    assert!(matches!(
        tables.solve(start, &mut |_| true),
        Err(Error::TooManyPieces { piece_count: 40, .. })
    ));
}

#[test]
fn game_without_the_capability_is_rejected() {
    for variant in Variant::ALL.into_iter().filter(|variant| !variant.capabilities().tablebases) {
        let rules = variant.default_rules();
        let errors = [
            Tables::new(rules).err(),
            Tables::open(rules, "absent").err(),
            Material::parse(rules, "KvK").err(),
        ];
        for error in errors.map(|error| error.unwrap().to_string()) {
            assert!(error.ends_with(&format!("but not for {variant}")), "{error}");
        }
    }
}

#[test]
fn material_errors_use_the_presets_piece_names() {
    for (rules, king) in [("shatranj", "Shah"), ("chaturanga", "Raja")] {
        let error = Material::parse(rules.parse().unwrap(), "Qv").unwrap_err().to_string();
        assert!(error.ends_with(&format!("each side needs exactly one {king}, K")), "{error}");
    }
}
