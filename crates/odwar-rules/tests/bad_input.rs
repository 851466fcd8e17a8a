//! Wrong rule strings, FENs and moves each get a message that names the cause.

use odwar_rules::{
    FenWarning, Game, MoveText, Position, RankNumbering, Rules, Setup, Variant, find_fen_warnings,
};

const START: &str = "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW w Ee - 0 1";

fn parse_position(rules: &str, fen: &str) -> Position {
    Position::from_fen(rules.parse().unwrap(), fen).unwrap()
}

fn with_rank_5(rank: &str) -> String {
    format!("q9/10/10/10/10/{rank}/10/10/10/Q9 w - - 0 1")
}

#[track_caller]
fn assert_contains(error: impl ToString, expected: &str) {
    let message = error.to_string();
    assert!(message.contains(expected), "{message:?} does not contain {expected:?}");
}

#[test]
fn rule_strings_ignore_case_and_spaces() {
    let rules: Rules = " JETAN-Free , Thoat = Knight,thoat=wild, quiet-limit=7,".parse().unwrap();
    assert_eq!(rules.to_string(), "jetan-free,thoat=wild,quiet-limit=7");
}

#[test]
fn invalid_rule_strings_list_allowed_values() {
    for (text, expected) in [
        ("", r#""" is not a preset; a rule string begins with jetan, jetan-modern,"#),
        ("jetn", r#"Did you mean "jetan"?"#),
        ("modern", r#"Did you mean "jetan-modern"?"#),
        ("thoat=wild", "is not a preset"),
        ("jetan,thaot=wild", r#""thaot" is not an option; Jetan has steps, turning,"#),
        ("jetan,thaot=wild", r#"Did you mean "thoat"?"#),
        ("jetan,elephant=alfil", r#""elephant" is an option of another game"#),
        ("shatranj,thoat=wild", "chaturanga has elephant, promotion,"),
        ("jetan,thoat", r#"needs "=" and a value: wild, free, chained or knight"#),
        ("jetan,thoat=wlid", r#"takes wild, free, chained or knight. Did you mean "wild"?"#),
        ("jetan,dwar-step=free", r#"Did you mean "dwar-steps"?"#),
        ("jetan,warrior=free", r#"Did you mean "warrior-steps=free"?"#),
        ("jetan,warrior-steps=wild", r#"Did you mean "warrior=wild"?"#),
        ("jetan,thoat-steps=chained", r#"takes both or free. Did you mean "both"?"#),
        ("jetan,princess=brave", r#"Did you mean "guarded"?"#),
        ("jetan,promotion=dwar", r#"Did you mean "panthan-promotion"?"#),
        ("jetan,panthan-promotion=chief", "takes none, warrior, padwar, thoat, dwar or flier"),
        ("jetan,bare-king=reply", r#"Did you mean "baring"?"#),
        ("jetan,quiet-limit=70000", "a number from 1 to 1000 or off"),
        ("jetan,setup=corner", "takes crosswise or facing"),
        ("jetan,quiet-limit=0", "a number from 1 to 1000 or off"),
        ("jetan,quiet-limit=1001", "a number from 1 to 1000 or off"),
        ("jetan,quiet-limit=-1", "a number from 1 to 1000 or off"),
    ] {
        assert_contains(text.parse::<Rules>().unwrap_err(), expected);
    }
}

#[test]
fn fen_rank_parses_two_digit_gaps() {
    for rank in ["10", "9P", "P9", "1P8", "P8P"] {
        assert_eq!(parse_position("jetan", &with_rank_5(rank)).fen(), with_rank_5(rank));
    }
    for (rank, expected) in [
        ("11", "has 11 squares instead of 10"),
        ("10P", "has 11 squares instead of 10"),
        ("P10", "has 11 squares instead of 10"),
        ("55", "has 55 squares instead of 10"),
        ("9", "has 9 squares instead of 10"),
        ("", "has 0 squares instead of 10"),
        ("010", "starts with 0"),
        ("P0P8", "starts with 0"),
        ("99999999999999999999999P", "squares instead of 10"),
        ("9K", "'K' on rank 5 is no piece of Jetan"),
        ("9火", "'火' on rank 5 is no piece of Jetan"),
    ] {
        assert_contains(
            Position::from_fen(Rules::default(), &with_rank_5(rank)).unwrap_err(),
            expected,
        );
    }
}

#[test]
fn pasted_fens_are_normalized() {
    let placement = START.split(' ').next().unwrap();
    for text in [
        format!("  {placement}   w  Ee -  0 1 \r\n"),
        format!("\"{START}\""),
        format!("\u{feff}{placement}\tW\teE\t–\t0\t0"),
        format!("{placement} w Ee -"),
        format!("{placement} w Ee"),
        format!("{placement} w 0 1"),
        START.replace('/', "/\n "),
        placement.to_owned(),
    ] {
        assert_eq!(parse_position("jetan", &text).fen(), START, "{text:?}");
    }
    assert_eq!(parse_position("jetan,escape=none", START).fen(), START.replace("Ee", "-"));
    assert_eq!(
        parse_position("shatranj", "k7/p7/8/8/8/8/P7/K7 b 3 40").fen(),
        "k7/p7/8/8/8/8/P7/K7 b - - 3 40"
    );
}

#[test]
fn invalid_fens_report_text_and_cause() {
    let changed = |old, new| START.replace(old, new);
    for (rules, fen, expected) in [
        ("jetan", " ".to_owned(), "it is empty"),
        ("shatranj", START.to_owned(), r#"has 8 ranks, not 10. Did you mean the rules "jetan"?"#),
        ("jetan", changed(" w ", " orange "), r#"Did you mean "b"?"#),
        ("jetan", changed(" w ", " black "), r#"Did you mean "w"?"#),
        ("jetan", changed("Ee", "KQkq"), "who still has the escape"),
        ("jetan", changed("Ee -", "- e8"), "there is no en passant"),
        ("jetan", changed("0 1", "-1 1"), r#"the counter "-1" must be a whole number"#),
        ("jetan", changed("0 1", "0 99999999999"), "must be a whole number"),
        ("jetan", changed("0 1", "0 1 moves"), r#""moves" follows the last field"#),
        ("jetan", changed("/10/T", "/9P/T"), "Black has 21 pieces, and may have at most 20"),
        ("jetan", changed("WADF", "WADC"), "more than one Black Chief: on d1 and e1"),
        ("jetan", changed("wadf", "wadq"), "more than one Orange Princess"),
        ("jetan", changed("fqc", "f1c"), "Orange has no Princess"),
        ("jetan", changed("fqc", "f1c").replace("CQF", "C1F"), "Black has no Princess and Orange"),
        ("shatranj", "k7/8/8/8/8/8/8/K7 w yes -".to_owned(), "has no castling"),
        ("shatranj", "k7/8/8/8/8/8/8/8 w".to_owned(), "White has no Shah"),
        ("shatranj", "kp6/8/8/8/8/8/8/K7 w".to_owned(), "b8 stands on its own first rank"),
        (
            "shatranj",
            "k7/8/8/8/R7/8/8/K7 w".to_owned(),
            "Black is not to move, but is in check from the Rukh on a4",
        ),
    ] {
        let error = Position::from_fen(rules.parse().unwrap(), &fen).unwrap_err();
        assert_contains(&error, fen.trim());
        assert_contains(&error, expected);
    }
}

#[test]
fn messages_escape_and_truncate_input() {
    assert_contains("\u{1b}[2J".parse::<Rules>().unwrap_err(), r"\u{1b}[2j");
    let message = Setup::from_fen(Rules::default(), &"x".repeat(100_000)).unwrap_err().to_string();
    assert!(message.len() < 400, "{message}");
}

#[test]
fn moves_parse_rank_ten() {
    let position = parse_position("jetan", "P8q/10/10/10/10/10/10/10/10/Q9 w - - 0 1");
    for text in ["a10b10", "A10-B10", "A0-B0", "a10 b10", "b10", "Pa10-b10"] {
        assert_eq!(position.parse_move(text).unwrap().to_string(), "a10b10", "{text}");
    }
    let from_xboard = MoveText::parse("a9b9", RankNumbering::FromZero).unwrap();
    assert_eq!(from_xboard.resolve(&position).unwrap().to_string(), "a10b10");
    for text in ["a11b10", "a10b100", "a1 0b1 0", "a10k10", "a10", "", "a10b10b10", "é1é2"] {
        assert!(position.parse_move(text).is_err(), "{text}");
    }
}

#[test]
fn suggestions_keep_the_named_piece() {
    let suggestion = |text| parse_position("jetan", START).parse_move(text).unwrap_err().suggestion;
    assert_eq!(suggestion("d1e5").as_deref(), Some("d1e4"));
    assert_eq!(suggestion("e3e3").as_deref(), Some("e2e3"));
    assert_eq!(suggestion("c1c4"), None);

    let start = Position::start("shatranj".parse().unwrap());
    let suggestion = |text| start.parse_move(text).unwrap_err().suggestion;
    for text in ["Qe3", "Rf3", "Zf3", "Ngc3", "e7e3", "h1f3", "exf3?!x1"] {
        assert_eq!(suggestion(text), None, "{text}");
    }
    assert_eq!(suggestion("e4").as_deref(), Some("e3"));
    assert_eq!(suggestion("Ｎｆ４").as_deref(), Some("Nf3"));
}

#[test]
fn ferz_and_elephant_letters_are_accepted() {
    let position = parse_position("chaturanga", "7k/2P5/8/7p/8/8/8/K1EF4 w");
    assert_eq!(position.fen(), "7k/2P5/8/7p/8/8/8/K1BQ4 w - - 0 1");
    for (text, code) in [("Fe2", "d1e2"), ("Ee3", "c1e3"), ("Ec1-a3", "c1a3"), ("c8=E", "c7c8b")] {
        assert_eq!(position.parse_move(text).unwrap().to_string(), code);
    }
    assert_contains(
        position.parse_move("c8=F").unwrap_err(),
        "promotes to the Gaja, not to the Mantri",
    );
}

#[test]
fn epd_operations_and_castling_give_warnings() {
    let castling = |text: &str| FenWarning::CastlingIgnored {
        variant: Variant::Chaturanga,
        text: text.to_owned(),
    };
    let operations = |text: &str| FenWarning::OperationsIgnored { text: text.to_owned() };
    for (rest, counters, warnings) in [
        ("w - - 3 9", "3 9", vec![]),
        ("w - - 3 9;", "3 9", vec![]),
        ("w KQkq - 3 9", "3 9", vec![castling("KQkq")]),
        (
            r#"w Kq - bm Kb1; id "a; hmvc 7";"#,
            "0 1",
            vec![castling("Kq"), operations(r#"bm Kb1; id "a; hmvc 7";"#)],
        ),
        ("w - - hmvc 12; fmvn 40;", "12 40", vec![operations("hmvc 12; fmvn 40;")]),
        ("w bm Kb1", "0 1", vec![operations("bm Kb1")]),
        ("w - - 3 9 ;D1 4 ;D2 16", "3 9", vec![operations("D1 4 ;D2 16")]),
        (r#"w - - c9 "1/2-1/2";"#, "0 1", vec![operations(r#"c9 "1/2-1/2";"#)]),
    ] {
        let line = format!("k7/p7/8/8/8/8/P7/K7 {rest}");
        assert_eq!(
            parse_position("shatranj", &line).fen(),
            format!("k7/p7/8/8/8/8/P7/K7 w - - {counters}")
        );
        assert_eq!(find_fen_warnings("shatranj".parse().unwrap(), &line), warnings);
    }
    let line = START.replace("0 1", "bm d1g4;");
    assert_eq!(parse_position("jetan", &line).fen(), START);
    assert_eq!(find_fen_warnings("jetan".parse().unwrap(), &line), [operations("bm d1g4;")]);
}

#[test]
fn preset_suggestions_cover_every_game() {
    assert_contains("chaturji".parse::<Rules>().unwrap_err(), r#"Did you mean "chaturaji"?"#);
    assert_contains("chaturnga".parse::<Rules>().unwrap_err(), r#"Did you mean "chaturanga"?"#);
}

#[test]
fn illegal_moves_report_squares_and_pieces() {
    let hunted = "q9/10/10/10/10/10/6f3/10/1tPP6/2DQ6 w e - 0 1";
    let pinned = "4r2k/1P6/8/8/8/p7/P3N3/4K3 w";
    for (rules, fen, text, expected) in [
        ("jetan", START, "e5e6", "there is no piece on e5"),
        ("jetan", START, "e9e8", "the Panthan on e9 is Orange's, and it is Black's turn"),
        (
            "jetan",
            START,
            "e2e4",
            r#"the Panthan cannot go from e2 to e4 under these rules. Did you mean "e2e3"?"#,
        ),
        ("jetan", START, "e2e2", "cannot go from e2 to e2"),
        ("jetan", START, "e2d2", "d2 holds Black's own Panthan"),
        ("jetan", START, "c1d3", "the Dwar is blocked on c2 and d1"),
        (
            "jetan",
            START,
            "f1f9",
            "the escape must end on an empty square, not on the Panthan on f9",
        ),
        ("jetan", START, "Dd1-g4", "the piece on d1 is the Flier, not the Dwar"),
        ("jetan", START, "e3", "it could mean d2e3, e2e3 or f2e3"),
        ("jetan", START, "Nf3", "no piece of this game has the letter N"),
        ("jetan", START, "hello", "write a move as its two squares"),
        ("jetan,escape=line", START, "f1a5", "the Princess cannot go from f1 to a5"),
        ("jetan", hunted, "d1f3", "the Princess would be threatened by the Flier on g4"),
        ("jetan", hunted, "d1b2", "the Princess may not capture the Thoat on b2"),
        ("jetan", hunted, "d1j5", "she has used it"),
        (
            "jetan,princess=frightened,chief=straight",
            "q9/10/10/10/10/10/10/1p8/10/Q9 w -",
            "a1a4",
            "may not pass over a threatened square: a2",
        ),
        (
            "jetan,panthan-promotion=dwar",
            "q9/4P5/10/10/10/10/10/10/10/Q9 w",
            "e9e10f",
            "promotes to the Dwar, not to the Flier",
        ),
        ("shatranj", pinned, "b8=N", "this move promotes to the Firzan, not to the Faras"),
        ("shatranj", pinned, "Nc3", "the Shah would be in check from the Rukh on e8"),
        ("shatranj", pinned, "a3", "the Baidaq is blocked on a3"),
        ("shatranj", pinned, "a2b3", "moves diagonally only to capture"),
        ("shatranj", pinned, "e1i1", "i1 is not on the board"),
        ("shatranj", pinned, "Nh8", "no such Faras can go to h8"),
        ("shatranj", "k7/8/8/8/8/8/8/K7 w", "a1a2", "the game is over (1/2-1/2, lone-kings)"),
    ] {
        let mut game = Game::from_position(parse_position(rules, fen));
        let error = game.play_text(text).unwrap_err();
        assert_contains(&error, &format!("{text:?}"));
        assert_contains(&error, expected);
        assert!(game.moves().is_empty());
    }
}

#[test]
fn chaturaji_rejects_wrong_promotion() {
    let mut game = Game::new("chaturaji-diceless".parse().unwrap());
    for code in ["b1c3q", "b1c3n", "a2a3b"] {
        assert!(game.play(code.parse().unwrap()).is_err(), "{code}");
    }
    assert!(game.play("b1c3".parse().unwrap()).is_ok());
}
