//! Records of Chaturaji: four players, dice and scores.

use odwar_pgn::{Nag, NodeId, Reader, Record, TagError};
use odwar_rules::{Game, Move, Rules, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FORMAT_1: &str = include_str!("data/chaturaji-format-1.pgn");

fn read_records(bytes: &[u8]) -> Vec<Record> {
    Reader::new(bytes).map(|entry| entry.unwrap().record).collect()
}

/// The first game also pins the seeded dice, since every roll is checked against its seed.
#[test]
fn format_1_is_read_and_written_unchanged() {
    let records = read_records(FORMAT_1.as_bytes());
    let format_scores = |record: &Record| record.game().position().scores().unwrap().to_string();
    assert_eq!(Vec::from_iter(records.iter().map(format_scores)), ["7-10-1-17", "9-0-0-1"]);
    assert_eq!(records[0].tag("event"), Some("A \"quoted\" name"));
    let node = records[0].main_line().nth(5).unwrap();
    assert_eq!(records[0].notes(node).comment, "The king fights.");
    assert_eq!(records.iter().map(Record::to_string).collect::<String>(), FORMAT_1);
}

#[test]
fn other_encodings_and_informal_notation_are_read() {
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_records(&utf_16), read_records(FORMAT_1.as_bytes()));
    assert_eq!(read_records(windows.as_bytes()), read_records(FORMAT_1.as_bytes()));

    let typed: Record =
        "[Variant \"Chaturaji\"]\n1.s:31 Nc3! a3 ; a {brace}\nw:44".parse().unwrap();
    assert_eq!(typed.notes(typed.main_line().nth(1).unwrap()).nags, [Nag::GOOD]);
    assert_eq!(typed.to_string().parse::<Record>().unwrap(), typed);

    let rules = "chaturaji-diceless".parse().unwrap();
    let assumed = Reader::new(&b"1. a3 c8 *"[..]).assuming(rules).read_single();
    assert_eq!(assumed.unwrap().record.rules(), rules);
}

#[test]
fn reread_record_continues_with_the_same_rolls() {
    let play_until = |mut record: Record, max_plies: usize| {
        let mut cursor = record.cursor(record.end());
        while record.ply(cursor.node()) < max_plies && cursor.position().outcome().is_none() {
            let roll = cursor.position().seeded_roll(record.seed().unwrap());
            let mv = roll.unwrap_or_else(|| cursor.position().legal_moves()[0]);
            record.play(&mut cursor, mv).unwrap();
        }
        record
    };
    let mut record = Record::new(Variant::Chaturaji.default_rules());
    record.set_seed(Some(99));
    let resumed = play_until(record.clone(), 10).to_string().parse().unwrap();
    assert_eq!(play_until(resumed, 5000), play_until(record, 5000));
}

fn pick_rules(random: &mut ChaCha8Rng) -> Rules {
    let variant = Variant::Chaturaji;
    variant.options().iter().fold(variant.default_rules(), |rules, option| {
        let value = match option.numbers {
            Some(_) => ["1", "3", "25"].choose(random).unwrap(),
            None => &option.values.choose(random).unwrap().name,
        };
        rules.with(option.name, value).unwrap()
    })
}

/// The rolls do not come from the seed, so a record that has one also has `GivenThrows`.
#[test]
fn random_games_round_trip_under_random_options() {
    let mut random = ChaCha8Rng::seed_from_u64(1030);
    for _ in 0..60 {
        let mut game = Game::new(pick_rules(&mut random));
        while game.moves().len() < 700 && game.outcome().is_none() {
            let mv = match game.rules().dice().filter(|_| game.position().must_roll()) {
                Some(dice) => Move::Roll(dice.get_roll(random.random_range(..dice.roll_count()))),
                None => *game.legal_moves().choose(&mut random).unwrap(),
            };
            game.play(mv).unwrap();
        }
        // Half of the records start from a FEN in the middle of the game.
        let first_ply = random.random_range(..game.moves().len()) * random.random_range(0..2);
        let mut record = Record::from_position(game.positions()[first_ply].clone());
        record.add_line(NodeId::ROOT, &game.moves()[first_ply..]).unwrap();
        record.set_seed(random.random_bool(0.5).then(|| random.random()));

        let reread: Record = record.to_string().parse().unwrap();
        assert_eq!((reread.game(), reread.seed()), (record.game(), record.seed()));
        assert_eq!(reread.result().to_string(), game.result());
        assert_eq!(reread, record);
    }
}

#[test]
fn invalid_game_is_reported_with_its_line_and_the_next_is_read() {
    for (old, new, expected) in [
        (
            "Hb1-c3",
            "Hb1-c4",
            "line 15: round 1, South's turn: bad move \"Hb1-c4\": the horse cannot go from b1",
        ),
        (
            "S:43",
            "S:34",
            "line 15: round 1, South's turn: the record throws 34, but its seed gives 43",
        ),
        ("W:11 ", "", "line 15: round 1, West's turn: bad move \"Ka5-b4\": West must throw"),
        ("Seed \"1\"", "Seed \"one\"", "line 12: the Seed tag is \"one\", but must be a whole"),
        ("[Seed \"1\"]", "[Seed \"1\"][Seed \"2\"]", "line 12: the tag Seed is given twice"),
        ("Format \"1\"", "Format \"2\"", "line 13: the game is in format \"2\""),
        ("Rules \"chaturaji", "Rules \"chaturaji,dice=6", "line 11: bad Rules tag: \"6\" is not"),
        ("[Seed", "[FEN \"8\"][Seed", "line 12: bad FEN \"8\""),
        (
            "7-10-1-17",
            "7-10-1-18",
            "line 9: the result is given as 7-10-1-18, but the moves make it",
        ),
        ("7-10-1-17", "1-0", "line 9: the result \"1-0\" is neither four scores"),
        (" Ke7xd7 7-10-1-17", "", "line 9: the result is given as 7-10-1-17, but the moves stop"),
        ("Ec1-b1", "Ec1-b1 (a3)", "line 15: round 1, South's turn: bad move \"a3\": the pawn"),
        ("d7 7-10-1-17", "d7 7-10-1-17 a3", "line 20: moves follow the result"),
        ("fights.}", "fights.", "line 15: the comment that begins here is never closed"),
    ] {
        let file = FORMAT_1.replacen(old, new, 1);
        let items: Vec<_> = Reader::new(file.as_bytes()).collect();
        let [Err(error), Ok(_)] = &items[..] else { panic!("{new}: {items:?}") };
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

#[test]
fn parse_requires_exactly_one_game() {
    let error = FORMAT_1.parse::<Record>().unwrap_err();
    assert!(error.to_string().contains("a second game begins"));
}

#[test]
fn seed_tag_cannot_be_set() {
    let mut record = Record::new(Variant::Chaturaji.default_rules());
    assert_eq!(record.set_tag("seed", "1"), Err(TagError::Derived("seed".into())));
}
