//! The engine with endgame tables.

use std::sync::Arc;

use odwar_rules::Game;
use odwar_search::{Engine, Level, Report, Request, Score, Stopwatch};
use odwar_tables::{Material, Tables, Value};

use crate::support::create_game;

fn create_engine(rules: &str, material: &str) -> (Engine, Arc<Tables>) {
    let rules = rules.parse().unwrap();
    let mut tables = Tables::new(rules).unwrap();
    tables.solve(Material::parse(rules, material).unwrap(), &mut |_| true).unwrap();
    let (mut engine, tables) = (Engine::new(), Arc::new(tables));
    engine.set_tables(Some(Arc::clone(&tables)));
    (engine, tables)
}

fn search(engine: &mut Engine, game: &Game, request: Request) -> Report {
    engine.search(game, &request, &Stopwatch::start())
}

const DIAMOND: &str = "8/8/8/3k4/8/1KQ5/8/q7 w - - 0 1";

#[test]
fn tablebase_win_is_played_without_a_search() {
    let (mut engine, tables) = create_engine("shatranj", "KQvKQ");
    let mut game = create_game("shatranj", DIAMOND);
    let Some(Value::Win(plies)) = tables.probe(game.position()) else { panic!("no win") };
    let first = search(&mut engine, &game, Request::analysis());
    assert_eq!(first.score(), Some(Score::Win { plies: plies.into() }));
    assert_eq!((first.lines[0].moves.len(), first.nodes), (plies.into(), 0));

    while let Some(mv) = search(&mut engine, &game, Request::opponent(Level::FULL)).best_move() {
        game.play(mv).unwrap();
    }
    assert_eq!(game.moves().len(), plies.into());
    assert_eq!(game.outcome().unwrap().winner, Some(game.start().side_to_move()));
}

#[test]
fn every_line_has_the_value_of_its_move() {
    let (mut engine, tables) = create_engine("shatranj", "KQvKQ");
    let game = create_game("shatranj", DIAMOND);
    let (report, moves) = (
        search(&mut engine, &game, Request::analysis().with_lines(50)),
        tables.rank_moves(&game).unwrap(),
    );
    assert_eq!(report.lines.len(), moves.len());
    assert!(moves.iter().any(|entry| entry.value == Value::Draw));
    for (line, in_order) in report.lines.iter().zip(&moves) {
        let value = moves.iter().find(|entry| entry.mv == line.moves[0]).unwrap().value;
        let expected = match value {
            Value::Win(plies) => Score::Win { plies: plies.into() },
            Value::Draw => Score::Centi(0),
            Value::Loss(plies) => Score::Loss { plies: plies.into() },
        };
        assert_eq!((line.score, value), (expected, in_order.value));
    }
}

#[test]
fn win_beyond_the_quiet_limit_is_a_draw() {
    let (mut engine, _) = create_engine("shatranj", "KQvKQ");
    let limit = 2 * "shatranj".parse::<odwar_rules::Rules>().unwrap().quiet_limit().unwrap();
    let late = create_game("shatranj", &DIAMOND.replace("0 1", &format!("{} 90", limit - 10)));
    assert_eq!(search(&mut engine, &late, Request::analysis()).score(), Some(Score::Centi(0)));
}

#[test]
fn shallow_search_probes_after_a_capture() {
    let (mut engine, _) = create_engine("chaturanga-fairy", "KRvK");
    let game = create_game("chaturanga-fairy", "8/8/8/4k3/8/8/n7/R3K3 w - - 0 1");
    let shallow = || Request::analysis().with_depth(2);
    let mut played = game.clone();
    let line = search(&mut engine, &game, shallow()).lines.remove(0);
    assert_eq!(line.score, Score::Win { plies: line.moves.len() as u32 });
    for &mv in &line.moves {
        played.play(mv).unwrap();
    }
    assert_eq!(played.outcome().unwrap().winner, Some(game.position().side_to_move()));

    let mut weak = shallow();
    weak.level = Level::new(7).unwrap();
    engine.new_game();
    assert!(matches!(search(&mut engine, &game, weak).score(), Some(Score::Centi(_))));
    engine.new_game();
    engine.set_tables(None);
    assert!(matches!(search(&mut engine, &game, shallow()).score(), Some(Score::Centi(_))));
}
