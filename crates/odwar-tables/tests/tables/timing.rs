use odwar_rules::{Game, Position, Reason};
use odwar_tables::{MoveValue, Tables, Timing, Value};

use crate::{parse_fen, parse_material, solve_tables};

fn get_best_value(tables: &Tables, game: &Game) -> (Value, Timing) {
    let MoveValue { value, timing, .. } = tables.rank_moves(game).unwrap()[0];
    (value, timing)
}

/// Both sides play their best-ranked moves.
fn play_to_end(tables: &Tables, mut game: Game) -> Game {
    while game.outcome().is_none() {
        game.play(tables.rank_moves(&game).unwrap()[0].mv).unwrap();
    }
    game
}

fn with_quiet_plies(position: &Position, quiet_plies: u32) -> Game {
    let mut setup = position.to_setup();
    setup.quiet_plies = quiet_plies;
    Game::from_position(Position::from_setup(&setup).unwrap())
}

#[test]
fn win_one_ply_after_the_countdown_is_too_late() {
    let mut tables = Tables::new("jetan".parse().unwrap()).unwrap();
    tables.solve(parse_material(&tables, "CQvCQ").with_escapes([false; 2]), &mut |_| true).unwrap();
    let mut position = parse_fen(&tables, "10/q8c/10/10/10/9Q/10/10/C9/10 w -");
    assert_eq!(
        get_best_value(&tables, &with_quiet_plies(&position, 0)),
        (Value::Win(11), Timing::TooLate)
    );

    for &mv in &tables.find_best_line(&position).unwrap()[..2] {
        position.play(mv).unwrap();
    }
    let [in_time, late] = [1, 2].map(|quiet_plies| with_quiet_plies(&position, quiet_plies));
    assert_eq!(get_best_value(&tables, &in_time), (Value::Win(9), Timing::InTime));
    assert_eq!(get_best_value(&tables, &late), (Value::Win(9), Timing::TooLate));
    assert_eq!(play_to_end(&tables, in_time).result(), "1-0");
    assert_eq!(play_to_end(&tables, late).outcome().unwrap().reason, Reason::Countdown);
}

/// The baring is the 39th ply, and it resets the quiet plies before the 40th.
#[test]
fn capture_before_the_quiet_limit_keeps_a_win_in_time() {
    let tables = solve_tables("shatranj", "KQvKQ");
    let diamond = parse_fen(&tables, "8/8/8/3k4/8/1KQ5/8/q7 w");
    let [in_time, late] = [140 - 39, 140 - 38].map(|plies| with_quiet_plies(&diamond, plies));
    assert_eq!(get_best_value(&tables, &in_time), (Value::Win(40), Timing::InTime));
    assert_eq!(get_best_value(&tables, &late), (Value::Win(40), Timing::TooLate));
    assert_eq!(play_to_end(&tables, in_time).result(), "1-0");
    assert_eq!(play_to_end(&tables, late).outcome().unwrap().reason, Reason::QuietLimit);
}

#[test]
fn shortest_win_is_demoted_if_it_causes_a_third_repetition() {
    let tables = solve_tables("chaturanga-fairy", "KRvK");
    let mut game = Game::from_position(parse_fen(&tables, "k7/8/1K6/8/8/8/8/2R5 b"));
    for text in "Kb8 Rc2 Ka8 Rc1 Kb8 Rc2 Ka8".split(' ') {
        game.play_text(text).unwrap();
    }
    let (repeating, moves) = (game.parse_move("Rc1").unwrap(), tables.rank_moves(&game).unwrap());
    let repeating = moves.iter().find(|entry| entry.mv == repeating).unwrap();
    assert_eq!((repeating.value, repeating.timing), (Value::Win(5), Timing::TooLate));
    assert!(
        moves
            .iter()
            .take_while(|entry| *entry != repeating)
            .any(|entry| entry.value < repeating.value)
    );
    assert_eq!(play_to_end(&tables, game).result(), "1-0");
}
