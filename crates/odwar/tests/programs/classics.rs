//! Validates the app's classic games and problems against the rules.

use std::collections::HashSet;

use odwar_rules::{Game, Move, Position, Reason, Side, Square};
use odwar_tables::{Material, Tables};
use serde_json::Value;

const CHAPTER: &str = include_str!("data/manator.txt");
const BLACK: Side = Side::South;
const ORANGE: Side = Side::North;

fn read_json(name: &str) -> Value {
    let path = format!("{}/../odwar-web/web/classics/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn as_array(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn as_str(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn parse_square(name: &str) -> Square {
    name.parse().unwrap()
}

/// The position after each step, the start included.
fn replay_manator() -> Vec<Position> {
    let manator = read_json("manator");
    let mut game = Game::new(as_str(&manator["rules"]).parse().unwrap());
    let step = |step: &Value| {
        if let Some(fen) = step["fen"].as_str() {
            game = Game::from_position(Position::from_fen(game.rules(), fen).unwrap());
        }
        if let Some(code) = step["move"].as_str() {
            game.play_text(code).unwrap();
        }
        game.position().clone()
    };
    as_array(&manator["steps"]).iter().map(step).collect()
}

fn describe_square(position: &Position, name: &str) -> String {
    position.piece_at(parse_square(name)).map_or_else(String::new, |piece| piece.to_string())
}

fn list_attackers(position: &Position, target: Square, by: Side) -> Vec<String> {
    let attackers = position.to_setup().attackers(target, by);
    let mut names: Vec<_> =
        attackers.iter().map(|placed| format!("{} {}", placed.piece.kind, placed.square)).collect();
    names.sort();
    names
}

#[test]
fn manator_opening_matches_the_novel() {
    let positions = replay_manator();
    assert_eq!(positions[0].side_to_move(), ORANGE);
    assert_eq!(
        ["f1", "e1", "f2", "g1", "d1"].map(|name| describe_square(&positions[0], name)),
        ["Black Princess", "Black Chief", "Black Panthan", "Black Flier", "Black Flier"]
    );
    assert_eq!(
        ["f10", "g10"].map(|name| describe_square(&positions[0], name)),
        ["Orange Princess", "Orange Flier"]
    );
    assert_eq!(
        ["g10", "d7"].map(|name| describe_square(&positions[1], name)),
        ["", "Orange Flier"]
    );

    // The Panthan's step opens an avenue for the Chief.
    assert_eq!(
        ["d2", "d3"].map(|name| describe_square(&positions[2], name)),
        ["", "Black Panthan"]
    );
    assert!(positions[1].to_setup().reach(parse_square("e1")).is_empty());
    assert!(!positions[2].to_setup().reach(parse_square("e1")).is_empty());

    // The Odwar is in striking distance, and only the Chief's Odwar can dispute its square.
    assert_eq!(list_attackers(&positions[3], parse_square("f1"), ORANGE), ["Flier g4"]);
    assert_eq!(list_attackers(&positions[3], parse_square("g4"), BLACK), ["Flier d1"]);
    assert_eq!(describe_square(&positions[4], "g4"), "Black Flier");
}

#[test]
fn manator_last_position_matches_the_novel() {
    let positions = replay_manator();
    let (last, gahan) = (&positions[12], parse_square("e7"));
    // Gahan's fourth move after the capture is the second of two straight up U-Dor's file.
    assert_eq!(last.move_number(), positions[4].move_number() + 4);
    for (step, name) in [(9, "e1"), (10, "e4"), (12, "e7")] {
        assert_eq!(describe_square(&positions[step], name), "Black Chief");
    }
    assert_eq!(
        ["e10", "f9", "f8"].map(|name| describe_square(last, name)),
        ["Orange Chief", "", "Orange Panthan"]
    );
    assert_eq!(list_attackers(last, gahan, ORANGE), ["Chief e10", "Flier b8", "Panthan f8"]);
    assert_eq!(last.pieces().count(), 39, "only the one Odwar has fallen");

    // The Princess was threatened, and went four squares east of him.
    assert_eq!(positions[8].attacked_royal(ORANGE), Some(parse_square("f10")));
    assert_eq!(gahan.offset(4, 0), Some(parse_square("i7")));
    assert_eq!(
        [describe_square(&positions[9], "i7"), describe_square(last, "i7")],
        ["Orange Princess"; 2]
    );

    let is_flight = |mv: &Move| mv.from() == Some(parse_square("e10")) && mv.to() != Some(gahan);
    let flights: Vec<_> = last.legal_moves().into_iter().filter(is_flight).collect();
    assert!(flights.len() > 5);
    for flight in flights {
        assert!(
            last.after(flight).unwrap().is_legal(Move::new(gahan, flight.to().unwrap())),
            "{flight}"
        );
    }
}

#[test]
fn manator_is_drawn_by_the_rules_and_won_in_the_novel() {
    let positions = replay_manator();
    let get_ending =
        |position: &Position| position.outcome().map(|outcome| (outcome.reason, outcome.winner));
    assert_eq!(get_ending(&positions[13]), Some((Reason::ChiefCaptured, None)));
    let engaged = positions[12].after(Move::new(parse_square("e10"), parse_square("e7"))).unwrap();
    assert_eq!(get_ending(&engaged), Some((Reason::ChiefTakesChief, Some(ORANGE))));

    let survivors = positions[12].pieces().filter(|placed| placed.square != parse_square("f8"));
    assert!(positions[14].pieces().eq(survivors));
    assert_eq!(positions[14].move_number(), positions[13].move_number());
    assert_eq!(get_ending(&positions[15]), Some((Reason::ChiefTakesChief, Some(BLACK))));
}

#[test]
fn reconstructed_moves_leave_no_piece_hanging() {
    let (positions, manator) = (replay_manator(), read_json("manator"));
    let is_reconstructed = |step: &Value| ["ours", "implied"].contains(&as_str(&step["authority"]));
    let steps = positions.iter().zip(as_array(&manator["steps"]));
    let reconstructed: Vec<_> = steps.filter(|(_, step)| is_reconstructed(step)).collect();
    assert_eq!(reconstructed.len(), 7);
    for (position, _) in reconstructed {
        for capture in
            position.legal_moves().into_iter().filter(|&mv| !position.captures(mv).is_empty())
        {
            let replies = position.after(capture).unwrap().legal_moves();
            assert!(
                replies.iter().any(|reply| reply.to() == capture.to()),
                "{capture} in {}",
                position.fen()
            );
        }
    }
}

#[test]
fn quotes_match_the_chapter() {
    let chapter = CHAPTER.split_whitespace().collect::<Vec<_>>().join(" ");
    let manator = read_json("manator");
    let quotes: Vec<_> =
        as_array(&manator["steps"]).iter().flat_map(|step| as_array(&step["quotes"])).collect();
    assert!(quotes.len() > 10);
    for quote in quotes {
        assert!(chapter.contains(&as_str(&quote["en"]).replace(['[', ']'], "")), "{quote}");
        let count_brackets = |tag| as_str(&quote[tag]).matches(['[', ']']).count();
        assert_eq!(
            [count_brackets("ja"), count_brackets("zh-Hant")],
            [count_brackets("en"); 2],
            "{quote}"
        );
    }
}

#[test]
fn every_text_has_all_three_languages() {
    let (mut stack, mut text_count) = (vec![read_json("manator"), read_json("problems")], 0);
    while let Some(value) = stack.pop() {
        match value {
            Value::Object(fields) if fields.contains_key("en") => {
                text_count += 1;
                assert!(
                    ["ja", "zh-Hant"].iter().all(|&tag| !as_str(&fields[tag]).is_ascii()),
                    "{fields:?}"
                );
            }
            Value::Object(fields) => stack.extend(fields.into_iter().map(|(_, inner)| inner)),
            Value::Array(items) => stack.extend(items),
            _ => {}
        }
    }
    assert!(text_count > 60);
}

fn load_problem(id: &str) -> (Game, Vec<String>) {
    let problems = read_json("problems");
    let problem = as_array(&problems).iter().find(|problem| problem["id"] == id).unwrap();
    let start =
        Position::from_fen(as_str(&problem["rules"]).parse().unwrap(), as_str(&problem["fen"]));
    let solution =
        as_array(&problem["solution"]).iter().map(|code| as_str(code).to_owned()).collect();
    (Game::from_position(start.unwrap()), solution)
}

fn is_mate(position: &Position) -> bool {
    position.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate)
}

/// Whether the side to move mates within `moves` moves, by checks alone.
fn mates_by_checks(position: &Position, moves: usize) -> bool {
    let after = |position: &Position, mv| position.after(mv).unwrap();
    let wins = |next: Position| {
        let is_check =
            next.outcome().is_none() && next.attacked_royal(next.side_to_move()).is_some();
        let loses = |reply| mates_by_checks(&after(&next, reply), moves - 1);
        is_mate(&next) || is_check && next.legal_moves().into_iter().all(loses)
    };
    moves > 0 && position.legal_moves().into_iter().any(|mv| wins(after(position, mv)))
}

#[test]
fn mate_problems_hold_against_every_defence() {
    for (id, moves) in [("dilaram", 6), ("dilarams-legacy", 8), ("water-wheel", 36)] {
        let (mut game, solution) = load_problem(id);
        assert_eq!(solution.len(), 2 * moves - 1);
        let mut variation_count = 0;
        for (ply, code) in solution.iter().enumerate() {
            let (position, played) = (game.position().clone(), game.play_text(code).unwrap());
            let defences =
                position.legal_moves().into_iter().filter(|&mv| ply % 2 == 1 && mv != played);
            for defence in defences {
                let (next, remaining) =
                    (position.after(defence).unwrap(), (solution.len() - ply) / 2);
                let max_moves = if id == "water-wheel" { 1 } else { remaining };
                assert!(
                    (1..=max_moves).any(|moves| mates_by_checks(&next, moves)),
                    "{id}: {defence}"
                );
                variation_count += 1;
            }
        }
        assert!(is_mate(game.position()), "{id}");
        assert!(id != "water-wheel" || variation_count == 2);
    }
}

/// Follows every quickest win of a problem's file, which must list just the winning moves.
fn check_wins(tables: &Tables, wins: &Value, start: &Position) {
    let plies = |position: &Position, result: &str| {
        tables.probe(position).filter(|value| value.name() == result)?.plies()
    };
    let (mut stack, mut visited) = (vec![start.clone()], HashSet::new());
    while let Some(position) = stack.pop() {
        let fen = position.fen();
        let (pieces, _) = fen.split_once(' ').unwrap();
        if !visited.insert(pieces.to_owned()) {
            continue;
        }
        let min_plies = plies(&position, "win").unwrap();
        for mv in position.legal_moves() {
            let (listed, mut game) =
                (&wins[pieces][mv.to_string()], Game::from_position(position.after(mv).unwrap()));
            let remaining = plies(game.position(), "loss");
            assert_eq!(
                listed["moves"].as_u64(),
                remaining.map(|plies| u64::from(plies / 2 + 1)),
                "{mv} in {fen}"
            );
            assert_eq!(
                listed["reply"].is_string(),
                remaining == Some(min_plies - 1) && min_plies > 2,
                "{mv} in {fen}"
            );
            if let Some(reply) = listed["reply"].as_str() {
                game.play_text(reply).unwrap();
                assert_eq!(plies(game.position(), "win"), Some(min_plies - 2), "{reply} in {fen}");
                stack.push(game.position().clone());
            }
        }
    }
    assert_eq!(visited.len(), wins.as_object().unwrap().len());
}

#[test]
fn diamond_solutions_match_the_tablebases() {
    let mut tables = Tables::new("shatranj".parse().unwrap()).unwrap();
    for (id, plies) in [("sulis-diamond", 39), ("rough-diamond", 53)] {
        let (mut game, solution) = load_problem(id);
        tables.solve(Material::from_position(game.position()), &mut |_| true).unwrap();
        assert_eq!(solution.len(), plies);
        for (ply, code) in solution.iter().enumerate() {
            let value = tables.probe(game.position()).unwrap();
            // The game ends one ply after the baring, when the reply has failed.
            let expected = (["win", "loss"][ply % 2], Some(plies + 1 - ply));
            assert_eq!((value.name(), value.plies().map(usize::from)), expected, "{id}: {code}");
            game.play_text(code).unwrap();
        }
        assert_eq!(game.position().pieces().count(), 3);
        check_wins(&tables, &read_json(id), game.start());
    }
}
