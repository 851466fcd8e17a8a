//! Invalid games: each error has its line and cause, and affects no other game.

use std::io::{self, Read};

use odwar_pgn::{Limit, ReadError, ReadErrorKind, Reader, Record};

const TAG: &str = "[Rules \"shatranj\"]\n";

/// Reads `bad` between two valid games, which must be unaffected, and returns its error. The
/// error's line is relative to the start of `bad`.
#[track_caller]
fn read_error(bad: &str) -> ReadError {
    let good = "[Event \"good\"]\n[Rules \"shatranj\"]\n\n1. e3 {c} *\n\n";
    let file = format!("{good}[Event \"bad\"] {bad}\n\n{good}");
    let mut games: Vec<_> = Reader::new(file.as_bytes()).collect();
    assert_eq!(
        games.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, false, true],
        "{bad:.200}"
    );
    assert_eq!(games[2].as_ref().unwrap().record.game().moves().len(), 1);
    let mut error = games.remove(1).unwrap_err();
    error.line -= 5;
    error
}

#[track_caller]
fn assert_rejected(bad: &str, expected_prefix: &str) {
    let message = read_error(bad).to_string();
    assert!(message.starts_with(expected_prefix), "{bad}\n{message}");
}

#[test]
fn a_bad_move_has_its_line_number_and_cause() {
    for (moves, message) in [
        (
            "1. e3 e6\n2. e5",
            "line 3: move 2 of White, under shatranj: bad move \"e5\": no such Baidaq can go to e5",
        ),
        ("1. e3 (1. d3\nhello)", "line 3: move 1 of Black, under shatranj: bad move \"hello\""),
        ("1. e3 --- 2. d3", "line 2: move 1 of Black, under shatranj: bad move \"---\""),
        (
            "Nf3 a6 d3 a5 Nd2",
            "line 2: move 3 of White, under shatranj: bad move \"Nd2\": it could mean b1d2 or f3d2",
        ),
        (
            "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e5",
            "line 2: move 5 of White, under shatranj: bad move \"e5\": no such Baidaq can go to e5",
        ),
        (
            "[FEN \"k7/8/1K6/8/p7/8/8/7R w - - 0 1\"] Rh8 a3",
            "line 2: move 1 of Black, under shatranj: bad move \"a3\": the game is over (1-0, checkmate)",
        ),
    ] {
        assert_rejected(&format!("{TAG}{moves} *"), message);
    }
}

#[test]
fn bad_move_is_reported_under_the_likeliest_ruleset() {
    let message = read_error("[Variant \"shatranj\"]\n1. e3 c6 2. Qe2 Qc7\n3. e5 *").to_string();
    assert!(message.starts_with("line 2: move 2 of White, under shatranj:"), "{message}");
    assert!(
        message.contains("line 8, move 3 of White, under shatranj,setup=facing-e"),
        "{message}"
    );

    let message = read_error("[Rules \"jetan\"]\n1. d1d2 g9d6\n2. e1e5 *").to_string();
    assert!(
        message.starts_with("line 3: move 2 of Black") && message.contains("ranks from 0"),
        "{message}"
    );
    assert_rejected(
        "[FEN \"k7/8/8/8/8/8/8/7R w\"] *",
        "line 1: bad FEN \"k7/8/8/8/8/8/8/7R w\": White",
    );
}

#[test]
fn syntax_errors_are_reported() {
    for (moves, message) in [
        ("1. e3 {never\nclosed e6 *", "line 2: the comment that begins here is never closed"),
        ("1. e3\n(1. d3 d6 *", "line 3: the variation that begins here is never closed"),
        ("(1. d3) 1. e3 *", "line 2: a variation must follow"),
        ("1. e3 ) e6 *", "line 2: \")\" has no place here"),
        ("1. e3 } e6 *", "line 2: \"}\" has no place here"),
        ("1. e3 $999 *", "line 2: \"$999\" has no place here"),
        ("1. e3 36 *", "line 2: \"36\" has no place here"),
        ("1. e3 36 2. e6 *", "line 2: \"36\" has no place here"),
    ] {
        assert_rejected(&format!("{TAG}{moves}"), message);
    }
}

#[test]
fn bad_tags_are_reported() {
    for (tags, message) in [
        ("\n[White \"open]\n[Black \"b\"]", "line 2: bad tag \"[White \\\"open]\""),
        ("\nWhite \"w\"]\n[Black \"b\"]", "line 2: bad tag"),
        ("\n[Variant \"chess\"]", "line 2: bad Variant tag: \"chess\" is not a preset"),
        ("[Rules \"jetan,thoat=big\"]", "line 1: bad Rules tag: \"big\" is not a value of thoat"),
        ("[Rules \"jetan\"]\n[Rules \"shatranj\"]", "line 2: the tag Rules is given twice"),
        ("[OdwarFormat \"2\"]", "line 1: the game is in format \"2\""),
        ("[Result \"won\"]", "line 1: the result \"won\" is none of"),
        ("[Result \"0-1\"]", "line 2: the Result tag says 0-1, but the moves end with 1-0"),
    ] {
        assert_rejected(&format!("{tags}\n1. e3 1-0"), message);
    }
    assert_rejected(
        &format!("{TAG}Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1-0"),
        "line 2: the result is given as 1-0, but under shatranj it is 1/2-1/2",
    );
}

#[test]
fn malformed_last_move_is_not_a_title() {
    assert_rejected(&format!("{TAG}1. e3\n\ne66"), "line 4: move 1 of Black");
}

#[test]
fn moves_after_a_result_are_rejected() {
    for rest in ["2. d3", "d3", "\n2. d3 d6 *", "{c} d3"] {
        let error = format!("{TAG}1. e3 e6 1-0 {rest}").parse::<Record>().unwrap_err();
        assert_eq!(error.kind, ReadErrorKind::MovesAfterResult, "{rest}");
    }
}

#[test]
fn each_limit_accepts_exactly_its_maximum() {
    let endless = "[Rules \"shatranj,repetition=off,quiet-limit=off\"]\n";
    let plies = |count| {
        ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(count).collect::<String>()
    };
    let games: [(Limit, &dyn Fn(usize) -> String); 8] = [
        (Limit::Plies, &|n| format!("{endless}{}", plies(n))),
        (Limit::Items, &|n| format!("{TAG}{}", "$1 ".repeat(n))),
        (Limit::Nesting, &|n| format!("{TAG}e3 {}{}", "(d3 ".repeat(n), ")".repeat(n))),
        (Limit::CommentBytes, &|n| format!("{TAG}{{{}}}", "x".repeat(n))),
        (Limit::CommentBytes, &|n| format!("{TAG}{{a}} {{{}}}", "x".repeat(n - 2))),
        (Limit::CommentBytes, &|n| format!("{TAG}%{}\ne3", "x".repeat(n - 2))),
        (Limit::Tags, &|n| "[A \"a\"]\n".repeat(n) + TAG),
        (Limit::TagBytes, &|n| format!("{TAG}[A \"{}\"]", "x".repeat(n))),
    ];
    for (limit, game) in games {
        let record: Record = game(limit.maximum()).parse().unwrap();
        assert!(record.to_string().ends_with("*\n\n"));
        assert_eq!(read_error(&game(limit.maximum() + 1)).kind, ReadErrorKind::TooLarge { limit });
    }
}

#[test]
fn input_without_a_game_is_reported() {
    let kinds =
        |file: &[u8]| Reader::new(file).map(|read| read.unwrap_err().kind).collect::<Vec<_>>();
    assert_eq!(kinds(b"Dear reader,\nno games today."), [ReadErrorKind::NoGame]);
    assert_eq!(kinds(b"\x1f\x8b\x08\x00\x01\x02 zipped"), [ReadErrorKind::NotText]);
    assert_eq!(Reader::new(io::repeat(0)).count(), 1);
    assert_eq!("".parse::<Record>().unwrap_err().kind, ReadErrorKind::NoGame);
    assert_eq!("1. e3 *\n1. d3 *".parse::<Record>().unwrap_err().kind, ReadErrorKind::SecondGame);
}

#[test]
fn game_truncated_by_an_io_error_is_rejected() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let file = format!("{TAG}1. e3 *\n{TAG}1. d3 d6");
    let games: Vec<_> = Reader::new(file.as_bytes().chain(Failing)).collect();
    assert!(games.len() == 2 && games[0].is_ok());
    assert_eq!(
        games[1].as_ref().unwrap_err().to_string(),
        "line 4: the input cannot be read: unplugged"
    );
}

/// Found by fuzzing: such a word was truncated at a position that depended on the read sizes.
#[test]
fn overlong_word_is_rejected() {
    for word in [format!("c1{}", "ÿ".repeat(250)), format!("{}.e6", "1".repeat(100_000))] {
        let ReadErrorKind::UnexpectedText { text } =
            read_error(&format!("{TAG}1. e3 {word} *")).kind
        else {
            panic!()
        };
        assert_eq!(text.chars().count(), 81);
    }
}
