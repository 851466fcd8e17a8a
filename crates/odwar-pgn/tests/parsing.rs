//! Files as people and other programs write them.

use odwar_pgn::{Entry, GameResult, NodeId, ParseWarning, Reader};
use odwar_rules::{Position, Reason, Rules, Side};

fn read(file: impl AsRef<[u8]>) -> Vec<Entry> {
    Reader::new(file.as_ref()).collect::<Result<_, _>>().unwrap()
}

/// Each game's rules, moves and result.
fn summarize_games(file: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |Entry { record, .. }| {
        format!("{} {:?} {}", record.rules(), record.game().moves(), record.result())
    };
    read(file).into_iter().map(describe).collect()
}

fn format_movetext(moves: &str) -> String {
    let text = read(format!("[Rules \"shatranj\"]\n{moves}"))[0].record.to_string();
    text.split_once("\n\n").unwrap().1.trim().to_owned()
}

#[test]
fn every_byte_order_mark_and_line_ending_gives_the_same_games() {
    let game = "[White \"René – “Œ”\"]\n[Variant \"shatranj\"]\n\n1. e3 ; für\ne6 ½-½\n\n";
    let text = game.repeat(2);
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        marked.clone().into_bytes(),
        format!("\u{feff}{game}\u{feff}{game}\u{1a}").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
    ];
    let view = |file: &[u8]| {
        read(file).iter().map(|entry| (entry.line, entry.record.to_string())).collect::<Vec<_>>()
    };
    assert_eq!(read(&text)[1].record.tag("White"), Some("René – “Œ”"));
    for file in files {
        assert_eq!(view(&file), view(text.as_bytes()));
    }
}

#[test]
fn every_notation_gives_the_same_moves() {
    for moves in [
        "1. e3 Nf6 2. Bd3",
        "1.e2-e3 Ng8-f6 2.Bf1-d3",
        "e2e3 g8f6 f1d3",
        "1. E2-E3, G8-F6, 2. F1-D3",
        "1 e3 ♞f6 2 ♗d3",
        "1. P e2-e3\n1... n g8-f6\n2. B f1-d3",
        "1. P e2-e3 N g8-f6 2. b f1-d3",
        "1) e3 Nf6\n2) Bd3",
        "1. e3 1. ... Nf6 2. Bd3",
        "1. e2 - e3 1…Nf6\t2.\u{a0}Bd3",
    ] {
        assert_eq!(format_movetext(moves), "1. e3 Nf6 2. Bd3 *", "{moves}");
    }
}

#[test]
fn a_lone_n_is_a_piece_letter_or_the_novelty_mark_by_context() {
    assert_eq!(
        summarize_games(include_bytes!("data/courier-moves.pgn")),
        ["shatranj [e2e3, e7e6, g1f3, b8c6] *"]
    );
    assert_eq!(format_movetext("1. N g1-f3 N g8-f6"), "1. Nf3 Nf6 *");
    assert_eq!(format_movetext("1. e2-e3 N e7-e6"), "1. e3 $146 e6 *");
    assert!("[Rules \"shatranj\"] 1. R g1-f3".parse::<odwar_pgn::Record>().is_err());
}

#[test]
fn jetan_ranks_are_numbered_whichever_way_makes_the_game_legal() {
    for (moves, from_zero) in [
        ("1. d2-d3 Fg10-d7 2. Qf1-a5=E", false),
        ("1. D2-D3 G0-D7 2. F1-A5", false),
        ("1. d1d2 g9d6 2. f0a4", true),
    ] {
        let file = format!("[Variant \"jetan\"]\n{moves}");
        assert_eq!(summarize_games(&file), ["jetan [d2d3, g10d7, f1a5] *"]);
        assert_eq!(read(&file)[0].warnings.contains(&ParseWarning::RanksFromZero), from_zero);
    }
}

#[test]
fn tags_accept_any_case_and_any_quotes() {
    for tag in [
        "[Variant \"JETAN-Modern\"]",
        "[variant \" Jetan Modern \"]",
        "[ Variant  \"jetan_modern\" ]",
        "[Variant “jetan-modern”]",
        "[Variant jetan-modern]",
        "[Variant \"x\"][RULES \"Jetan-Modern\"]",
        "[Rules \"?\"] [Variant \"jetan-modern\"]",
    ] {
        assert_eq!(summarize_games(format!("{tag}\n1. e2e3")), ["jetan-modern [e2e3] *"], "{tag}");
    }
    let record = &read("[Event \"The \"Big\" one\"]\n[Site \"C:\\games\\\"]\n*")[0].record;
    assert_eq!(
        (record.tag("Event"), record.tag("Site")),
        (Some("The \"Big\" one"), Some("C:\\games\\"))
    );
}

#[test]
fn other_setups_are_tried_only_without_a_rules_tag() {
    let moves = "1. e3 c6 2. Qe2 Qc7";
    let entry = &read(format!("[Variant \"Shatranj\"] {moves}"))[0];
    assert_eq!(
        entry.warnings[0].to_string(),
        "the game does not fit shatranj, but fits shatranj,setup=facing-e"
    );
    assert_eq!(read("[Variant \"shatranj\"] 1. e3")[0].warnings, []);
    assert_eq!(
        read(moves)[0].warnings[0].to_string(),
        "no tag names the rules; the game fits chaturanga-fairy"
    );

    let file = format!("[Rules \"chaturanga\"] {moves}");
    assert!(Reader::new(file.as_bytes()).next().unwrap().is_err());
}

#[test]
fn another_preset_is_suggested_but_never_applied() {
    let file = |result| {
        format!(
            "[Variant \"chaturanga\"][FEN \"7k/p7/P5R1/8/8/8/8/K5R1 w - - 0 1\"] 1. Rg7 {result}"
        )
    };
    assert_eq!(summarize_games(file("1-0")), ["chaturanga-fairy [g6g7] 1-0"]);
    let chief_move = include_str!("data/illegal-chief-move.pgn");
    for (text, expected_error, expected_rules) in [
        (&*file("0-1"), "the result is given as 0-1", "chaturanga-adli"),
        (chief_move, "move 2 of Black, under jetan: bad move \"Ce1-e2\"", "jetan-free"),
        ("[Variant \"shatranj\"] 1. e3 e6 2. Be2", "bad move \"Be2\"", "chaturanga-biruni"),
    ] {
        let error = Reader::new(text.as_bytes()).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(expected_error), "{error}");
        let rules = *error.suggested_rules.unwrap();
        assert_eq!(rules.to_string(), expected_rules);
        assert!(Reader::new(text.as_bytes()).assuming(rules).next().unwrap().is_ok());
    }
    let error = Reader::new(&b"[Variant \"jetan\"] 1. e2-e8"[..]).next().unwrap().unwrap_err();
    assert_eq!(error.suggested_rules, None);
}

#[test]
fn assumed_rules_are_overridden_by_a_rules_tag_or_another_game() {
    let file = "[Variant \"oldindia\"] e3 *\n[Variant \"shatranj\"] e3 *\n[Rules \"shatranj\"] e3 *\n[Variant \"jetan\"] e2e3 *";
    let games = Reader::new(file.as_bytes()).assuming("chaturanga-fairy".parse().unwrap());
    let rules: Vec<_> = games.map(|entry| entry.unwrap().record.rules().to_string()).collect();
    assert_eq!(rules, ["chaturanga-fairy", "chaturanga-fairy", "shatranj", "jetan"]);
}

#[test]
fn games_are_separated_without_results_moves_or_tags() {
    let tag = "[Variant \"shatranj\"]";
    assert_eq!(
        summarize_games(format!(
            "{tag}\n[Result \"0-1\"]\n1. e3\n{tag}\n\n{tag}\n\n[Round \"3\"]\n\n1. d3 1-0 {tag} c3"
        )),
        ["shatranj [e2e3] 0-1", "shatranj [] *", "shatranj [d2d3] 1-0", "shatranj [c2c3] *"]
    );
    assert_eq!(
        summarize_games("e2e3 e9e8 *\n1. d2d3 1-0\n"),
        ["jetan [e2e3, e9e8] *", "jetan [d2d3] 1-0"]
    );
    assert!(read(" \n").is_empty());
}

#[test]
fn informal_results_are_parsed() {
    for (text, result) in [
        ("1–0", "1-0"),
        ("0:1", "0-1"),
        ("1 - 0", "1-0"),
        ("1/2", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
    ] {
        assert_eq!(format_movetext(&format!("1. e3 {text}")), format!("1. e3 {result}"));
    }
    assert_eq!(GameResult::parse("0-0"), None);
}

#[test]
fn inter_game_text_is_retained_with_a_warning() {
    let game = "[Variant \"shatranj\"]\n1. e3 *\n";
    let games = read(format!(
        "1. Club games [2024]\n=====\n{game}\nBoard a1\n{game}\n% hidden\nSent by René"
    ));
    assert_eq!(games[0].record.notes(NodeId::ROOT).comment, "1. Club games [2024] =====");
    assert_eq!(games[1].record.notes(games[1].record.end()).comment, "Sent by René");
    let create_warning =
        |line, text: &str| ParseWarning::TextRetained { line, text: text.to_owned() };
    assert_eq!(
        games[1].warnings,
        [create_warning(6, "Board a1"), create_warning(11, "Sent by René")]
    );
    assert_eq!((games.len(), games[1].line), (2, 7));

    let unfinished = read(format!("[Variant \"shatranj\"]\n1. e3\n\ne6\n\nGame 2\n\n{game}"));
    assert_eq!(unfinished[0].record.game().moves().len(), 2);
    assert_eq!(unfinished[1].warnings, [create_warning(6, "Game 2")]);
}

#[test]
fn annotations_attach_to_the_right_nodes() {
    for (given, written) in [
        ("1. e3! $14 e6 ?! +- *", "1. e3! $14 e6?! $18 *"),
        ("1. e3{a}{b}$1 e6 1-0 {resigns}", "1. e3! {a b} 1... e6 {resigns} 1-0"),
        (
            "1. e3 (1. d3 (1. c3) d6 1-0) ({note}) e6",
            "1. e3 (1. d3 d6 {1-0}) (1. c3) {note} 1... e6 *",
        ),
        (
            "1. e3 {a [%cal Ga1a2] [%clk 1:05] [%eval x] b}",
            "1. e3 {[%clk 0:01:05] a [%cal Ga1a2] [%eval x] b} *",
        ),
        ("1. e3 {a[%cal Ga1a2][%csl Ra1]b}", "1. e3 {a[%cal Ga1a2][%csl Ra1]b} *"),
        ("1. e3 {[%x} {y]z}", "1. e3 {[%x y]z} *"),
        ("1. e3 {a [%clk} {5]b}", "1. e3 {[%clk 0:00:05] a b} *"),
        ("1. e3 (1. d3) {a [%emt} {5]}", "1. e3 {[%emt 0:00:05]} (1. d3) {a} *"),
        ("1. e3 {see\n[Event \"x\"]\nthere} e6", "1. e3 {see [Event \"x\"] there} 1... e6 *"),
    ] {
        assert_eq!(format_movetext(given), written);
    }
}

#[test]
fn a_shatranj_game_saved_by_xboard() {
    let Entry { record, position, warnings, .. } =
        &read(include_bytes!("data/xboard-shatranj.pgn"))[0];
    assert_eq!(position, record.game().position());
    assert_eq!(record.game().position().fen(), "2k5/8/KP6/8/P7/2P5/3Q4/8 b - - 0 58");
    assert_eq!((record.result().to_string(), warnings.len()), ("1-0".into(), 0));
}

#[test]
fn games_of_our_own_variants_saved_by_xboard() {
    let games = read(include_bytes!("data/xboard-own-variants.pgn"));
    let [jetan, overruled, unpromoted] = &games[..] else { panic!("{games:?}") };
    // Its FEN says "w - e8".
    assert_eq!(*jetan.record.start(), Position::start(Rules::default()));
    assert_eq!(jetan.record.game().outcome().unwrap().reason, Reason::ChiefCaptured);
    assert_eq!(jetan.warnings, [ParseWarning::RanksFromZero]);
    assert_eq!(jetan.record.notes(NodeId::ROOT).comment, "");

    assert_eq!(overruled.record.result(), GameResult::Draw);
    assert_eq!(
        overruled.warnings[1],
        ParseWarning::ResultRestored { given: GameResult::Win(Side::South) }
    );
    assert!(unpromoted.record.to_string().contains("30... dxe1"), "it has \"d2xe1=P\"");
}

#[test]
fn escapes_are_restored_only_for_xboards_starting_array() {
    let array = "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW";
    let ending = "q9/10/10/10/10/10/10/10/10/Q8P";
    for (fen, expected) in [(array, " w - e8"), (array, " w - -"), (ending, " w - e8")]
        .into_iter()
        .zip([" w Ee -", " w - -", " w - -"])
    {
        let file = format!("[Variant \"jetan\"][FEN \"{}{} 0 1\"] *", fen.0, fen.1);
        assert_eq!(read(file)[0].record.start().fen(), format!("{}{expected} 0 1", fen.0));
    }
}

#[test]
fn nul_padding_is_ignored() {
    let game =
        "[Event \"A game with a long enough name\"]\n[Variant \"shatranj\"]\n1. e3\0 e6 *\0\0\0\n";
    assert_eq!(summarize_games(game.repeat(2)), ["shatranj [e2e3, e7e6] *"; 2]);
}
