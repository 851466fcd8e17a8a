//! Other programs' PGN, and the standard's import format.

use odwar_pgn::{Entry, ParseWarning, Reader, Record};
use odwar_rules::{Reason, Variant};

const REPEATED: &str = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";

fn read(text: &str) -> Entry {
    Reader::new(text.as_bytes()).read_single().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn read_shatranj(moves: &str) -> Entry {
    read(&format!("[Variant \"shatranj\"]\n{moves}"))
}

/// The movetext on one line. It asserts that the record survives a round trip.
#[track_caller]
fn format_movetext(record: &Record) -> String {
    let text = record.to_string();
    assert_eq!(read(&text).record.to_string(), text);
    text.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn game_continues_past_an_unclaimed_draw() {
    let game = read_shatranj(&format!("{REPEATED} 5. e3 e6 1-0"));
    assert_eq!(game.warnings, [ParseWarning::PlayedOn { number: 5, reason: Reason::Repetition }]);
    assert_eq!(format_movetext(&game.record), format!("{REPEATED} 5. e3 e6 1-0"));
    assert_eq!(game.position.fen(), "rnbkqbnr/pppp1ppp/4p3/8/8/4P3/PPPP1PPP/RNBKQBNR w - - 0 6");

    for result in ["1-0", "0-1", "1/2-1/2", "*"] {
        let fen = "[FEN \"2r4k/8/8/8/8/8/8/KR6 w - - 139 90\"]";
        let game = read_shatranj(&format!("{fen} 90. Rb4 Kh7 91. Rb3 {result}"));
        assert_eq!(
            game.warnings,
            [ParseWarning::PlayedOn { number: 90, reason: Reason::QuietLimit }]
        );
        assert_eq!(format_movetext(&game.record), format!("90. Rb4 Kh7 91. Rb3 {result}"));
        assert_eq!(game.record.outcome().is_some(), result == "1/2-1/2");
    }
}

#[test]
fn a_player_may_resign_where_a_draw_could_be_claimed() {
    let game = read_shatranj(&format!("{REPEATED} 0-1"));
    assert_eq!(format_movetext(&game.record), format!("{REPEATED} 0-1"));
    assert_eq!(game.warnings.len(), 1);
    let drawn = read_shatranj(&format!("{REPEATED} *"));
    assert_eq!(
        (format_movetext(&drawn.record), drawn.warnings),
        (format!("{REPEATED} 1/2-1/2"), vec![])
    );
}

#[test]
fn chaturanga_variant_tag_prefers_the_imported_rules() {
    for (moves, rules, last_rank) in [
        ("1. e3 d6 2. d3 Kd7", "chaturanga-fairy", "rnbq1bnr/"),
        ("1. e3 c6 2. d3 Kc7", "chaturanga", "rnb1qbnr/"),
        ("[FEN \"rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w\"] e3", "chaturanga", "rnbkqbnr/"),
    ] {
        let game = read(&format!("[Variant \"Chaturanga\"] {moves} *"));
        assert_eq!(
            game.warnings,
            [ParseWarning::VariantAssumed { detected: rules.parse().unwrap() }]
        );
        assert_eq!(game.record.rules().to_string(), rules);
        assert!(game.position.fen().starts_with(last_rank));
    }
}

#[test]
fn other_setups_are_tried_before_other_presets() {
    let game = read_shatranj("1. f3 f6 2. Kf2 Kf7 3. c3 c6 4. Qc2 Qc7 *");
    assert_eq!(game.record.rules().to_string(), "shatranj,setup=facing-e");
    let game = read("[Variant \"jetan\"] 1. d2-d3 Qf10-f7 *");
    assert_eq!(game.record.rules().to_string(), "jetan,setup=facing");
}

#[test]
fn variant_and_fen_tags_are_written_for_other_programs() {
    for (rules, variant, array) in [
        ("shatranj", "shatranj", None),
        ("shatranj,setup=facing-e", "shatranj", Some("rnbqkbnr")),
        ("shatranj,bare-king=off", "chaturanga", Some("rnbkqbnr")),
        ("shatranj,elephant=silver", "chaturanga-biruni", None),
        ("chaturanga-fairy", "chaturanga", None),
        ("chaturanga", "chaturanga", Some("rnbkqbnr")),
        ("chaturanga-adli", "chaturanga-adli", None),
        ("jetan-modern", "jetan-modern", None),
    ] {
        let text = read(&format!("[Rules \"{rules}\"] *")).record.to_string();
        assert!(text.contains(&format!("[Variant \"{variant}\"]")), "{text}");
        assert_eq!(text.split_once("[FEN \"").map(|(_, fen)| &fen[..8]), array, "{rules}");
    }
}

#[test]
fn other_spellings_give_the_same_moves() {
    for moves in [
        "1 . e3 1 ... e6 2 . Bd3",
        "1. . e3 1 . . . e6 2 .Bd3",
        "1\n.\ne3\u{b}e6\n2.Bd3",
        "１．ｅ３　ｅ６　２．Ｂｄ３",
        "１．ｅ２－ｅ３、ｅ７ーｅ６，２．♗ｄ３＊",
    ] {
        assert_eq!(format_movetext(&read_shatranj(moves).record), "1. e3 e6 2. Bd3 *", "{moves}");
    }
    let game = read(
        "［Ｖａｒｉａｎｔ　＂ｓｈａｔｒａｎｊ＂］１．ｅ３！？｛Ａ、（ｂ）｝（１．ｄ３）１－０",
    );
    assert_eq!(format_movetext(&game.record), "1. e3!? {Ａ、（ｂ）} (1. d3) 1-0");
    assert_eq!(read("[Event ［春］大会]\ne2e3").record.tag("Event"), Some("［春］大会"));
    assert_eq!(format_movetext(&read_shatranj("1. e3 {｝（} *").record), "1. e3 {｝（} *");
}

#[test]
fn a_tag_may_span_lines_and_begin_with_a_digit() {
    let game = read("[\nEvent\n\"Open\"\n]\n[2ndSite \"here\"][ Variant\n\t\"shatranj\" ] e3 *");
    assert_eq!(game.record.tags().collect::<Vec<_>>(), [("Event", "Open"), ("2ndSite", "here")]);
    assert_eq!((format_movetext(&game.record).as_str(), game.warnings), ("1. e3 *", vec![]));
}

#[test]
fn null_moves_are_read_in_every_spelling() {
    for null in ["--", "Z0", "0000", "@@@@", "<>", "pass"] {
        let game =
            read_shatranj(&format!("1. e3 {null} 2. Nf3 (2. d3 {null}! 3. d4 {{plan}}) Nf6 *"));
        assert_eq!(
            format_movetext(&game.record),
            "1. e3 -- 2. Nf3 (2. d3 --! 3. d4 {plan}) 2... Nf6 *"
        );
    }
    let in_check = "[Variant \"shatranj\"][FEN \"k7/7p/8/8/8/8/8/RK6 b - - 0 1\"] -- Rxa8 *";
    assert!(in_check.parse::<Record>().unwrap_err().to_string().contains("bad move \"--\""));
}

#[test]
fn adjacent_glyphs_are_preserved() {
    for (given, marks) in [
        ("?±", "? $16"),
        ("!?+-", "!? $18"),
        ("+!", "!"),
        ("!+", "!"),
        ("++/-", " $16"),
        ("∞", " $13"),
        ("!!!", "!! $1"),
        ("‼", "!!"),
        ("?!$14$32", "?! $14 $32"),
        (" !?= N", "!? $10 $146"),
    ] {
        assert_eq!(
            format_movetext(&read_shatranj(&format!("1. e3{given} e6")).record),
            format!("1. e3{marks} e6 *")
        );
    }
}

#[test]
fn comments_and_glyphs_keep_their_positions() {
    for moves in [
        "1. Nc3 Nf6 2. f3 Nc6 (=) 3. f4 *",
        "{a} 1. {b} e3 {c} 1... {d} e6 2. $142 {entry} d3 *",
        "1. e3 {a} (1. d3) {b} (1. c3 {c} 1... c6 (1... b6) {d}) {entry} 1... e6 *",
        "1. e3 ($142 {a} 1. d3 (=) {b}) 1... e6 *",
        "$1 {a} 1. e3 *",
    ] {
        assert_eq!(format_movetext(&read_shatranj(moves).record), moves);
    }
    assert_eq!(
        format_movetext(&read_shatranj("1. e3 ( = ) e6 2. {resigns} 0-1").record),
        "1. e3 (=) e6 {resigns} 0-1"
    );
}

#[test]
fn f_and_e_are_the_ferz_and_the_elephant() {
    let game = read_shatranj("1. e3 e6 2. Ed3 Ed6 3. f3 f6 4. Ff2 Ff7 *");
    assert_eq!(format_movetext(&game.record), "1. e3 e6 2. Bd3 Bd6 3. f3 f6 4. Qf2 Qf7 *");
    assert_eq!(game.warnings, []);
}

#[test]
fn a_fen_tag_may_be_epd_and_have_castling_rights() {
    let game =
        read_shatranj(r#"[FEN "r3k3/8/8/8/8/8/8/4K2R w Kq - bm Rh8+; id \"one\";"] {a} Rh8 *"#);
    let operations = r#"bm Rh8+; id "one";"#;
    assert_eq!(format_movetext(&game.record), format!("{{{operations} a}} 1. Rh8+ *"));
    let castling =
        ParseWarning::CastlingIgnored { variant: Variant::Chaturanga, text: "Kq".to_owned() };
    assert_eq!(
        game.warnings,
        [castling, ParseWarning::OperationsRetained { text: operations.to_owned() }]
    );
}

#[test]
fn pgn4_is_identified_in_the_error() {
    let moves = "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8\n2. Qg1-k5 .. Qa8-e4 .. R\n";
    for tags in
        ["[Variant \"FFA\"]\n[RuleVariants \"Chaturaji\"]\n\n", "[Red \"a\"][Blue \"b\"]", ""]
    {
        let errors: Vec<_> = Reader::new(format!("{tags}{moves}").as_bytes()).collect();
        let [Err(error)] = &errors[..] else { panic!("{errors:?}") };
        assert!(error.to_string().starts_with("line 1: this is PGN4"), "{error}");
    }
}

#[test]
fn error_lists_the_players() {
    let text = "[White \"Ada\"][Black \"Bo\"][Variant \"shatranj\"] 1. e4 *";
    assert_eq!(text.parse::<Record>().unwrap_err().players, ["Ada", "Bo"]);
}
