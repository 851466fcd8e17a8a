//! Random openings, and files of them.

use std::collections::HashSet;

use odwar_match::openings::{OpeningError, RandomOpenings, parse_openings};
use odwar_rules::{Game, Move, Preset, Rules};

fn parse_rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn read_openings(file: &[u8], rules: Rules, max_plies: usize) -> Result<Vec<Game>, OpeningError> {
    Ok(parse_openings(&odwar_pgn::decode_text(file, None)?, rules, max_plies)?.0)
}

fn format_moves(game: &Game) -> String {
    format!("{:?}", game.moves())
}

#[test]
fn every_preset_has_distinct_openings_without_captures_or_hanging_pieces() {
    for preset in Preset::all().filter(|preset| preset.variant.is_two_player()) {
        let openings: Vec<Game> = RandomOpenings::new(preset.rules(), 8, 7).take(6).collect();
        let positions: HashSet<_> = openings.iter().map(|game| game.position().fen()).collect();
        assert_eq!(positions.len(), 6, "{}", preset.name);
        for game in &openings {
            let position = game.position();
            assert_eq!(position.pieces().count(), game.start().pieces().count());
            for mv in position.legal_moves() {
                let next = position.after(mv).unwrap();
                assert_eq!(next.outcome(), None, "{} {mv}", format_moves(game));
                let captures = |reply: &Move| !next.captures(*reply).is_empty();
                let is_answered = || next.legal_moves().iter().any(captures);
                assert!(
                    position.captures(mv).is_empty() || is_answered(),
                    "{} {mv}",
                    format_moves(game)
                );
            }
        }
    }
}

/// A match that is resumed by a later release must continue with the same sequence.
#[test]
fn seed_gives_a_stable_sequence() {
    let first =
        |text, seed| format_moves(&RandomOpenings::new(parse_rules(text), 8, seed).next().unwrap());
    assert_eq!(first("jetan", 1), "[j2h3, e10d8, h3j2, d8a5, g2g3, i9h8, b2a3, a5b5]");
    assert_ne!(first("jetan", 2), first("jetan", 1));
}

#[test]
fn short_openings_repeat_only_after_exhaustion() {
    let series: Vec<_> = RandomOpenings::new(parse_rules("shatranj"), 1, 1).take(20).collect();
    assert_eq!(series.len(), 20);
    assert_eq!(series[..16].iter().map(format_moves).collect::<HashSet<_>>().len(), 16);
}

#[test]
fn sequence_is_empty_if_no_opening_exists() {
    assert!(RandomOpenings::new(parse_rules("jetan,quiet-limit=1"), 4, 1).next().is_none());
}

#[test]
fn list_accepts_moves_fens_and_epd() {
    let fen = "rnbkqbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBKQBNR b - -";
    let file = format!(
        "\u{feff}# book\r\ne2e3 e7e6\r\n\r\n1. Nf3\r\n{fen} 0 1 moves d7d6\r\n{fen} id \"x\";\r\n"
    );
    let openings = read_openings(file.as_bytes(), parse_rules("shatranj"), usize::MAX).unwrap();
    assert_eq!(
        openings.iter().map(format_moves).collect::<Vec<_>>(),
        ["[e2e3, e7e6]", "[g1f3]", "[d7d6]", "[]"]
    );
    assert_eq!(openings[3].start().fen(), format!("{fen} 0 1"));
}

#[test]
fn epd_may_have_any_operations_and_castling_rights() {
    let board = "rnbkqbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBKQBNR b";
    let lines = ["KQkq - bm d6", "- - c0 \"two moves ] in\"; hmvc 3; fmvn 9;", "- - 4 5 id \"x\";"];
    let file = lines.map(|rest| format!("{board} {rest}\n")).concat();
    let (openings, warning) = parse_openings(&file, parse_rules("shatranj"), 99).unwrap();
    let starts: Vec<_> = openings.iter().map(|game| game.position().fen()).collect();
    assert_eq!(starts, ["0 1", "3 9", "4 5"].map(|counters| format!("{board} - - {counters}")));
    assert!(warning.unwrap().starts_with("line 1: the castling rights \"KQkq\" are ignored"));
}

#[test]
fn pgn_book_is_truncated_and_replayed_under_the_match_rules() {
    let file = "[Rules \"jetan\"]\n1. d1g4 (1. e2e3) e9e8 2. e2e3 *";
    let openings = read_openings(file.as_bytes(), parse_rules("jetan-modern"), 2).unwrap();
    assert_eq!(
        (format_moves(&openings[0]).as_str(), openings[0].rules()),
        ("[d1g4, e9e8]", parse_rules("jetan-modern"))
    );
    let error = read_openings(file.as_bytes(), parse_rules("jetan,flier=odwar"), 2).unwrap_err();
    assert!(error.cause.starts_with("d1g4 is illegal under jetan,flier=odwar"), "{error}");
}

#[test]
fn invalid_opening_error_has_its_line_number() {
    let get_error = |file: &str| {
        read_openings(file.as_bytes(), parse_rules("shatranj"), 99).unwrap_err().to_string()
    };
    assert!(
        get_error("e3\n\ne4")
            .starts_with("line 3: move 1 of White, under shatranj: bad move \"e4\"")
    );
    assert!(get_error("e3\nk7/8/8/8/8/8/8/K7 w").starts_with("line 2: the game is already over"));
    assert_eq!(get_error("e3 -- d3"), "line 1: it has a null move");
    assert_eq!(get_error("# nothing\n"), "line 1: there is no opening in the file");
}

#[test]
fn pgn_book_without_tags_is_read_as_games() {
    let read_moves = |file: &str| -> Vec<String> {
        read_openings(file.as_bytes(), parse_rules("shatranj"), 99)
            .unwrap()
            .iter()
            .map(format_moves)
            .collect()
    };
    let expected = ["[e2e3, e7e6, d2d3, d7d6]", "[c2c3, c7c6, b2b3, b7b6]"];
    for file in [
        "1. e3 e6\n2. d3 d6 *\n\n1. c3 c6\n2. b3 b6 *\n",
        "# book\n1. e3 e6 2. d3\nd6 1-0\n1. c3 {two\nlines} c6 2. b3 b6 1/2-1/2\n",
        "1. e3 e6 2. d3 d6\n1. c3 c6 2. b3 b6\n",
    ] {
        assert_eq!(read_moves(file), expected, "{file}");
    }
    assert_eq!(read_moves("1. e3 e6\n2. d3 d6\n"), expected[..1]);
}
