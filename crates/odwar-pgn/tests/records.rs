//! The tree of moves, and the PGN that is written from it.

use std::time::Duration;

use odwar_pgn::{Evaluation, GameResult, Nag, NodeId, Reader, Record, TagError};
use odwar_rules::{Game, Move, Preset, Reason, Side};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FORMAT_1: &str = include_str!("data/format-1.pgn");

fn read_shatranj(moves: &str) -> Record {
    format!("[Rules \"shatranj\"] {moves}").parse().unwrap()
}

fn format_movetext(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim().to_owned()
}

fn parse_move(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn format_1_is_read_and_written_back_unchanged() {
    let records: Vec<Record> =
        Reader::new(FORMAT_1.as_bytes()).map(|entry| entry.unwrap().record).collect();
    assert_eq!(records.iter().map(Record::to_string).collect::<String>(), FORMAT_1);

    let record = &records[0];
    let line: Vec<NodeId> = record.main_line().collect();
    assert_eq!(record.tag("event"), Some(r#"Manator, "the Field" \ Barsoom"#));
    assert_eq!(record.result(), GameResult::Win(Side::South));
    assert_eq!(record.notes(NodeId::ROOT).comment, "Orange moves first.");
    assert_eq!(record.notes(line[0]).clock, Some(Duration::from_millis(298_500)));
    let notes = record.notes(line[2]);
    assert_eq!(
        (notes.comment.as_str(), &notes.nags[..]),
        ("A loss.", &[Nag::BLUNDER, Nag(18)][..])
    );
    assert_eq!((notes.evaluation, notes.depth), (Some(Evaluation::Centipawns(397)), Some(12)));
    assert_eq!(notes.elapsed, Some(Duration::from_secs(62)));
    let choices: Vec<NodeId> = record.children(line[1]).collect();
    assert_eq!(
        choices.iter().map(|&n| record.move_at(n).unwrap()).collect::<Vec<_>>(),
        ["d7g4", "e9e8", "c9c8"].map(parse_move)
    );
    assert_eq!(record.notes(choices[1]).starting_comment, "Better:");
    assert_eq!(records[1].game().outcome().unwrap().reason, Reason::Checkmate);
}

#[test]
fn random_trees_survive_writing_under_every_preset() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for preset in Preset::all() {
        let mut game = Game::new(preset.rules());
        let mut pick = |count: usize| random.random_range(0..count);
        while game.outcome().is_none() {
            let moves = game.legal_moves();
            game.play(moves[pick(moves.len())]).unwrap();
        }
        let mut record = Record::from(&game);
        let mut nodes: Vec<NodeId> = record.main_line().take(5).collect();
        for _ in 0..60 {
            let node = nodes[pick(nodes.len())];
            let moves = record.game_at(node).legal_moves();
            nodes.extend(
                (!moves.is_empty())
                    .then(|| record.add_move(node, moves[pick(moves.len())]).unwrap()),
            );
        }
        let text = record.to_string();
        let reread: Record = text.parse().unwrap();
        assert_eq!((reread.game(), reread.result().to_string()), (game.clone(), game.result()));
        assert_eq!(reread.to_string(), text);
        assert!(text.lines().all(|line| line.len() < 80), "{text}");
        for node in nodes {
            let follow =
                |at, &mv| reread.children(at).find(|&child| reread.move_at(child) == Some(mv));
            assert!(record.game_at(node).moves().iter().try_fold(NodeId::ROOT, follow).is_some());
        }
    }
}

#[test]
fn variations_are_added_promoted_and_removed() {
    let mut record = read_shatranj("1. e3 e6");
    let first = record.main_line().next().unwrap();
    assert_eq!(record.add_move(NodeId::ROOT, parse_move("e2e3")), Ok(first));
    let knight = record.add_move(NodeId::ROOT, parse_move("g1f3")).unwrap();
    let deep = record.add_line(NodeId::ROOT, &["d2d3", "d7d6"].map(parse_move)).unwrap();
    assert_eq!(format_movetext(&record), "1. e3 (1. Nf3) (1. d3 d6) 1... e6 *");
    record.make_main_line(deep);
    assert_eq!(format_movetext(&record), "1. d3 (1. e3 e6) (1. Nf3) 1... d6 *");
    record.promote(knight);
    record.remove(first);
    record.remove(first);
    assert_eq!(format_movetext(&record), "1. Nf3 (1. d3 d6) *");
    assert!(record.add_line(knight, &["a7a6", "e2e4"].map(parse_move)).is_err());
    record.remove(knight);
    assert_eq!(format_movetext(&record), "1. d3 d6 *");
    record.remove(NodeId::ROOT);
    assert_eq!(format_movetext(&record), "*");
}

#[test]
fn the_result_follows_the_main_line() {
    let mut record = read_shatranj("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 (Nd5 e3) 1/2-1/2");
    assert_eq!(record.outcome_at(record.end()).unwrap().reason, Reason::Repetition);
    assert_eq!(record.result(), GameResult::Draw);
    record.remove(record.end());
    assert_eq!(record.result(), GameResult::Unfinished);
}

#[test]
fn special_characters_in_tags_and_comments_round_trip() {
    let special_texts =
        ["a\"] [Result \"1-0\"]", "x\\", "} 1. e4 {", "\n\n[Event \"x\"]\n\n", "% ; ( 1-0", "\0\r"];
    for text in special_texts.into_iter().map(|text| text.repeat(9)) {
        let mut record = read_shatranj("1. e3 e6");
        record.set_tag("White", &text).unwrap();
        let first = record.main_line().next().unwrap();
        record.notes_mut(first).comment = text.clone();
        let reread: Record = record.to_string().parse().unwrap();
        let words = text.replace('\0', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(reread.tag("White").unwrap(), text.replace(char::is_control, " "));
        assert_eq!(reread.notes(reread.main_line().next().unwrap()).comment, words);
        assert_eq!((reread.game(), reread.result()), (record.game(), GameResult::Unfinished));
    }
}

#[test]
fn unreadable_tags_are_rejected() {
    let mut record = read_shatranj("*");
    assert_eq!(record.set_tag("fen", "x"), Err(TagError::Derived("fen".into())));
    assert_eq!(record.set_tag("A b", "x"), Err(TagError::BadName("A b".into())));
    assert!(matches!(record.set_tag("A", &"x".repeat(8001)), Err(TagError::TooLarge(_))));
    record.set_tag("A", &"\"".repeat(8000)).unwrap();
    assert_eq!(record.to_string().parse::<Record>().unwrap().tag("a").unwrap().len(), 8000);
}

#[test]
fn set_date_handles_leap_years() {
    let mut record = read_shatranj("*");
    for (seconds, date) in
        [(0, "1970.01.01"), (951_868_799, "2000.02.29"), (4_107_542_400, "2100.03.01")]
    {
        record.set_date(seconds);
        assert_eq!(record.tag("Date"), Some(date));
    }
}
