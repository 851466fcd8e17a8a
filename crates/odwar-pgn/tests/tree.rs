//! Tree edits, cursors and declared results.

use std::time::Duration;

use odwar_pgn::{
    AddError, DeclaredResult, GameResult, Limit, Nag, NodeId, Reader, Record, Termination,
};
use odwar_rules::{Move, Position, Scores};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const EXTENDED: &str = include_str!("data/format-1-extended.pgn");

fn read_shatranj(moves: &str) -> Record {
    format!("[Rules \"shatranj\"] {moves}").parse().unwrap()
}

fn format_movetext(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim().to_owned()
}

#[test]
fn the_sample_is_read_and_written_back_unchanged() {
    let records: Vec<Record> =
        Reader::new(EXTENDED.as_bytes()).map(|game| game.unwrap().record).collect();
    assert_eq!(records.iter().map(Record::to_string).collect::<String>(), EXTENDED);

    let line: Vec<NodeId> = records[0].main_line().collect();
    assert!(records[0].notes(line[7]).offers_draw);
    assert_eq!(records[0].notes(line[8]).starting_comment, "Declined.");
    let variation = records[0].notes(records[0].children(line[7]).last().unwrap());
    assert_eq!(
        (&variation.leading_nags[..], &*variation.closing_comment),
        (&[Nag(142)][..], "But this will do.")
    );

    let line: Vec<NodeId> = records[1].main_line().collect();
    assert_eq!(records[1].notes(line[1]).nags, [Nag::DUBIOUS, Nag(17)]);
    assert_eq!(records[1].notes(line[2]).clock, Some(Duration::from_secs(298)));
    let result = GameResult::Scores(Scores([0, 3, 0, 0]));
    assert_eq!(
        records[1].declared_result(),
        Some(DeclaredResult { result, termination: Some(Termination::TimeForfeit) })
    );
}

#[test]
fn a_game_of_chaturaji_that_was_stopped_has_the_scores_on_the_board() {
    let mut record: Record = "[Variant \"chaturaji\"] 1. S:13 a3 *".parse().unwrap();
    record.set_declared_result(Some(DeclaredResult {
        result: GameResult::Scores(Scores([0; 4])),
        termination: None,
    }));
    let text = record.to_string();
    assert_eq!(text.parse::<Record>().unwrap().result().to_string(), "0-0-0-0");
    let error = text.replace("0-0-0-0", "9-0-0-0").parse::<Record>().unwrap_err();
    assert!(error.to_string().ends_with("but the moves make it 0-0-0-0"), "{error}");
    record.set_declared_result(None);
    assert_eq!((record.result(), record.tag("Termination")), (GameResult::Unfinished, None));
}

#[test]
fn removed_variation_is_restored_at_any_index() {
    let mut record = read_shatranj("1. e3 (1. d3 {a} d6) (1. c3) e6");
    let node = record.children(NodeId::ROOT).nth(1).unwrap();
    let reply = record.children(node).next().unwrap();
    record.remove(node);
    assert_eq!((record.sibling_index(node), record.contains(reply)), (None, false));
    record.add_line(NodeId::ROOT, &["b2b3".parse().unwrap()]).unwrap();
    record.set_sibling_index(node, 99);
    assert_eq!(format_movetext(&record), "1. e3 (1. c3) (1. b3) (1. d3 {a} 1... d6) 1... e6 *");
    record.set_sibling_index(node, 1);
    record.add_line(NodeId::ROOT, &["a2a3".parse().unwrap()]).unwrap();
    assert_eq!(
        format_movetext(&record),
        "1. e3 (1. d3 {a} 1... d6) (1. c3) (1. b3) (1. a3) 1... e6 *"
    );
    assert_eq!((record.sibling_index(node), record.contains(reply)), (Some(1), true));
}

/// The quiet limits are low, so that lines continue past repetition and the quiet limit.
#[test]
fn random_edits_keep_cursors_consistent_and_records_readable() {
    let mut random = ChaCha8Rng::seed_from_u64(15);
    for rules in
        ["jetan,quiet-limit=3", "shatranj,quiet-limit=1", "chaturaji", "chaturaji-diceless"]
    {
        let mut record = Record::from_position(Position::start(rules.parse().unwrap()));
        record.set_seed(Some(7));
        let (mut cursor, mut nodes) = (record.cursor(NodeId::ROOT), vec![NodeId::ROOT]);
        for _ in 0..400 {
            let node = nodes[random.random_range(0..nodes.len())];
            match random.random_range(0..20) {
                0 if record.ply(node) > 6 => record.remove(node),
                1 | 2 => record.set_sibling_index(node, random.random_range(0..3)),
                3 => record.notes_mut(node).comment = "a }".to_owned(),
                4 if node != NodeId::ROOT => {
                    record.notes_mut(node).starting_comment = "b".to_owned()
                }
                5..=9 => cursor.go_to(&record, node),
                _ => {
                    let mut position = cursor.position().clone();
                    position.play_on();
                    let moves = [position.legal_moves(), vec![Move::Pass]].concat();
                    nodes.extend(
                        record.play(&mut cursor, moves[random.random_range(0..moves.len())]),
                    );
                }
            }
            assert_eq!(cursor.position(), record.game_at(cursor.node()).position());
            assert_eq!(cursor.game().outcome(), record.outcome_at(cursor.node()));
        }
        let visits = |record: &Record| {
            let mut visits = Vec::new();
            record.walk(|node, before, after| {
                visits.push((
                    before.notate(record.move_at(node).unwrap()),
                    after.fen(),
                    record.notes(node).clone(),
                ));
            });
            visits
        };
        nodes.sort_by_key(|node| node.index());
        nodes.dedup();
        assert_eq!(
            visits(&record).len() + 1,
            nodes.iter().filter(|&&node| record.contains(node)).count()
        );
        assert_eq!(visits(&record.to_string().parse().unwrap()), visits(&record), "{record}");
    }
}

#[test]
fn record_past_a_limit_is_rejected() {
    let mut record = read_shatranj("*");
    let cycle = ["g1f3", "g8f6", "f3g1", "f6g8"].map(|code| code.parse::<Move>().unwrap());
    let mut cursor = record.cursor(NodeId::ROOT);
    let null_moves = std::iter::repeat_n(Move::Pass, Limit::Plies.maximum() - 8);
    for mv in cycle.repeat(2).into_iter().chain(null_moves) {
        record.play(&mut cursor, mv).unwrap();
    }
    assert_eq!(record.play(&mut cursor, cycle[0]), Err(AddError::TooLarge(Limit::Plies)));
    assert_eq!(record.check_limits(), Ok(()));

    // The clock is written in full, and with it the comment is too long.
    let record =
        read_shatranj(&format!("e3 {{[%clk 1]{}}}", "x".repeat(Limit::CommentBytes.maximum() - 8)));
    assert_eq!(record.to_pgn().err(), Some(Limit::CommentBytes));
}
