//! Checks the rules against perft counts and games from an independent implementation, which
//! for makruk is pyffish.

use odwar_rules::{Game, Position, Rules};
use serde_json::Value;

#[test]
fn every_perft_count_is_reproduced() {
    let rows: Vec<&str> = [
        include_str!("data/perft.tsv"),
        include_str!("data/options-perft.tsv"),
        include_str!("data/makruk-perft.tsv"),
    ]
    .iter()
    .flat_map(|file| file.lines().skip(1))
    .collect();
    assert_eq!(rows.len(), 324 + 70 + 9);
    for row in rows {
        let [rules, fen, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row {row}");
        };
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_eq!(position.perft(depth.parse().unwrap()), nodes.parse::<u64>().unwrap(), "{row}");
    }
}

#[test]
fn every_game_is_reproduced() {
    let lines: Vec<&str> = [
        include_str!("data/games.jsonl"),
        include_str!("data/options-games.jsonl"),
        include_str!("data/makruk-games.jsonl"),
    ]
    .iter()
    .flat_map(|file| file.lines())
    .collect();
    assert_eq!(lines.len(), 617 + 204 + 40);
    for (index, line) in lines.into_iter().enumerate() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let rules: Rules = expected["rules"].as_str().unwrap().parse().unwrap();
        let mut game = Game::new(rules);
        for text in expected["played"].as_str().unwrap().split_whitespace() {
            game.play_text(text).unwrap_or_else(|error| panic!("line {}: {error}", index + 1));
        }
        let played: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
        let mut moves: Vec<String> = game.legal_moves().iter().map(ToString::to_string).collect();
        moves.sort();
        let mut actual = serde_json::json!({
            "rules": expected["rules"],
            "played": played.join(" "),
            "fen": game.position().fen(),
            "moves": moves,
            "result": game.result(),
            "reason": game.outcome().map(|outcome| outcome.reason.name()),
        });
        // A finished game of makruk has no FEN in the data.
        if expected.get("fen").is_none() {
            actual.as_object_mut().unwrap().remove("fen");
        }
        assert_eq!(actual, expected, "line {}", index + 1);
    }
}
