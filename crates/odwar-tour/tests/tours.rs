//! Tests the search, the hints and the parser against reference searches.

mod support;

use odwar_tour::{Board, Historic, InputError, Kind, NoTour, Path, Square, Tour};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::{
    KINDS, assert_tour, can_finish, list_boards, must_close, should_exist, simulate_player,
};

fn parse_board(name: &str) -> Board {
    name.parse().unwrap()
}

fn assert_find_result(board: Board, from: Square, kind: Kind, exists: bool) {
    let result = Tour::find(board, Some(from), kind);
    assert_eq!(result.is_ok(), exists, "{kind:?}, {board} from {from}");
    if let Ok(tour) = result {
        assert_tour(&tour, board, &[from], kind);
        assert_eq!(tour.is_closed(), must_close(board, from, kind), "{board} from {from}");
    }
}

#[test]
fn small_boards_match_exhaustive_search() {
    for board in list_boards(26).filter(|board| board.area() <= 30) {
        for (from, kind) in board.squares().flat_map(|from| KINDS.map(|kind| (from, kind))) {
            let exists = can_finish(board, &[from], kind);
            assert_find_result(board, from, kind, exists);
            assert_eq!(should_exist(board, from, kind), exists, "the table, {board} from {from}");
        }
    }
}

#[test]
fn every_board_matches_the_existence_table() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (board, kind) in list_boards(26).flat_map(|board| KINDS.map(|kind| (board, kind))) {
        let from = board.squares().nth(rng.next_u32() as usize % board.area()).unwrap();
        assert_find_result(board, from, kind, should_exist(board, from, kind));
    }
}

#[test]
fn narrow_boards_match_the_existence_table_from_every_square() {
    for board in ["25x3", "3x26", "26x4", "5x25"].map(parse_board) {
        for (from, kind) in board.squares().flat_map(|from| KINDS.map(|kind| (from, kind))) {
            assert_find_result(board, from, kind, should_exist(board, from, kind));
        }
    }
}

#[test]
fn no_tour_error_prefers_board_reason_to_square_reason() {
    for (name, from, kind, expected) in [
        ("8x8", "i1", Kind::Open, "i1 is not on the 8x8 board"),
        ("1x2", "a1", Kind::Open, "leads from a1 to a2"),
        ("2x26", "a1", Kind::Closed, "leads from a1 to b1"),
        ("3x3", "a1", Kind::Open, "leads from a1 to b2"),
        ("1x1", "a1", Kind::Closed, "an odd number of squares"),
        ("25x25", "a1", Kind::Closed, "an odd number of squares"),
        ("8x4", "a1", Kind::Closed, "8x4 has no closed tour: on a board four squares wide"),
        ("8x3", "a1", Kind::Closed, "8x3 has no closed tour: a complete search"),
        ("4x4", "b2", Kind::Open, "4x4 has no tour: a complete search"),
        ("5x3", "b1", Kind::Open, "5x3 has no tour: a complete search"),
        ("7x7", "b1", Kind::Open, "must start on that colour. Try a1"),
        ("4x26", "b1", Kind::Open, "from an inner square"),
        ("7x3", "d2", Kind::Open, "starts from d2: a complete search finds none. Try a1"),
    ] {
        let reason =
            Tour::find(parse_board(name), from.parse().ok(), kind).unwrap_err().to_string();
        assert!(reason.contains(expected), "{reason}");
    }
}

#[test]
fn hint_keeps_the_longest_completable_prefix() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut dead_ends, mut completable) = (0, 0);
    for (name, kind) in [
        ("4x3", Kind::Open),
        ("8x3", Kind::Open),
        ("4x6", Kind::Open),
        ("5x5", Kind::Open),
        ("3x10", Kind::Open),
        ("10x3", Kind::Closed),
        ("6x5", Kind::Closed),
    ] {
        for _ in 0..250 {
            let path = simulate_player(parse_board(name), kind, &mut rng);
            let (hint, squares) = (path.hint(kind).unwrap(), path.squares());
            assert_tour(&hint.tour, path.board(), &squares[..hint.keep], kind);
            if hint.keep == squares.len() {
                assert_eq!(hint.dead_end, None);
                completable += 1;
            } else {
                assert!(!can_finish(path.board(), &squares[..=hint.keep], kind), "{path:?}");
                assert_eq!(hint.dead_end, Some(hint.keep + 1));
                dead_ends += 1;
            }
        }
    }
    assert!(dead_ends > 500 && completable > 100, "{dead_ends} and {completable}");
}

#[test]
fn following_hints_completes_a_tour() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (name, kind) in [("8x8", Kind::Closed), ("26x4", Kind::Open), ("13x13", Kind::Open)] {
        let mut path = simulate_player(parse_board(name), kind, &mut rng);
        let mut hint = path.hint(kind).unwrap();
        while let Some(next) = hint.next_square() {
            let squares = [&path.squares()[..hint.keep], &[next]].concat();
            path = Path::new(path.board(), squares).unwrap();
            hint = path.hint(kind).unwrap();
            assert_eq!(hint.keep, path.squares().len());
        }
        assert_tour(&path.to_tour(kind).unwrap(), parse_board(name), &[], kind);
    }
}

#[test]
fn hint_corrects_impossible_first_and_last_squares() {
    let light = Path::read("b1 c3", Some(parse_board("5x5"))).unwrap();
    let hint = light.hint(Kind::Open).unwrap();
    assert_eq!((hint.keep, hint.dead_end, hint.next_square()), (0, Some(1), "a1".parse().ok()));
    assert!(matches!(light.hint(Kind::Closed), Err(NoTour::OddBoard { .. })));

    let open = Tour::find(Board::default(), None, Kind::Open).unwrap();
    assert_eq!(open.as_ref().hint(Kind::Open).unwrap().next_square(), None);
    let hint = open.as_ref().hint(Kind::Closed).unwrap();
    assert!(hint.tour.is_closed() && hint.dead_end == Some(hint.keep + 1));
}

#[test]
fn historic_tours_are_valid() {
    let summaries = Historic::ALL.iter().map(|historic| {
        let tour = historic.tour();
        assert_tour(&tour, tour.board(), &[], Kind::Open);
        let (board, first, last) = (tour.board(), tour.first(), tour.last());
        format!("{} {board} {first} {last} {}", historic.name(), tour.is_closed())
    });
    assert_eq!(
        summaries.collect::<Vec<_>>(),
        ["Rudrata 8x4 a4 c1 false", "Ratnakara 8x4 e1 f1 false", "al-Adli 8x8 h8 f7 true"]
    );
}

#[test]
fn parser_accepts_every_documented_format() {
    let expected =
        Path::new(parse_board("4x3"), ["a1", "c2", "a3"].map(|name| name.parse().unwrap()).into());
    for text in [
        "a1 c2 a3",
        "\u{feff}A1,C2,\r\nA3.\r\n",
        "a1-c2–a3",
        "a1 -> c2 → a3",
        "1. a1 2.c2 3. a3",
        r#"["a1", "c2", "a3"]"#,
        "3 . . .\n. . 2 .\n1 . . .",
        "+--+\n|02|.|.|.|\n|.|.|01|.|\n|00|.|.|.|\n+--+",
        "3 | 3 . . .\n2 | . . 2 .\n1 | 1 . . .\n    a b c d",
    ] {
        assert_eq!(Path::read(text, Some(parse_board("4x3"))), expected, "{text}");
    }

    let closed = Historic::ALL[2].tour();
    let names: Vec<_> = closed.squares().iter().map(Square::to_string).collect();
    assert_eq!(&Path::read(&(names.join(" ") + " h8"), None).unwrap(), closed.as_ref());
    let rows = closed.table().into_iter().map(|row| format!("{row:?}\n"));
    assert_eq!(&Path::read(&rows.collect::<String>(), None).unwrap(), closed.as_ref());
}

#[test]
fn invalid_tour_reports_its_first_error() {
    for (text, expected) in [
        ("", "visits 0 of the 12 squares of 4x3, and misses a1, b1, c1, d1, a2, b2, c2, d2 and 4"),
        ("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1", "visits 10 of the 12 squares of 4x3, and misses a2, c3"),
        ("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2 a1", "ends on a2, which is not a knight's move"),
        ("a1 b2", "step 2, b2, is not a knight's move from a1"),
        ("a1 c2 a1", "step 3, a1, was already visited at step 1"),
        ("a1 c2 e3", "step 3, e3, is not on the 4x3 board"),
        ("a1 c0", r#""c0" is not a square"#),
        ("a1 é\u{1b}", r#""é\u{1b}" is not a square"#),
        ("1 2 3 4\n5 6 7", "row 2 of the table is 3 long, but the first row is 4 long"),
        ("1 x", r#""x" in row 1 of the table is not a step's number"#),
        ("1 2\n3 4", "the table is of the 2x2 board, not of 4x3"),
        (&"1 ".repeat(300), "the table is 300x1"),
        ("1 . . .\n. . 1 .\n. . . .", "the number 1 on both a3 and c2"),
        ("1 . . .\n. . 3 .\n. . . .", "no number 2"),
    ] {
        let tour =
            Path::read(text, Some(parse_board("4x3"))).and_then(|path| path.to_tour(Kind::Open));
        let error = tour.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    for text in ["", "8", "0x8", "27x8", "8x", "8x8x8", "+8x8", "-1x3", "256x1", "八x八"] {
        assert_eq!(text.parse::<Board>(), Err(InputError::BadBoard { text: text.into() }));
    }
    assert_eq!(" 8 × 4 ".parse(), Ok(parse_board("8X4")));
}

#[test]
fn parser_does_not_panic_on_random_text() {
    let words = ["a", "b", "a1", "b3", "0", "1", "2", "1.", ".", "\n", "\n", " ", " ", " ", "é"];
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut read = 0;
    for length in (0..20_000).map(|round| round % 12) {
        let text: String = (0..length).map(|_| words[rng.next_u32() as usize % 15]).collect();
        match Path::read(&text, None) {
            Ok(path) => read += path.squares().len(),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    assert!(read > 0);
}
