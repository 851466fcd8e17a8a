//! The parsers of a knight's path, and of a board's size.

#![no_main]

use odwar_tour::{Board, Kind, Path};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = odwar_pgn::decode_text(bytes, None) else { return };
    let (first_line, rest) = text.split_once('\n').unwrap_or(("", &text));
    let board: Option<Board> = first_line.parse().ok();
    match Path::read(if board.is_some() { rest } else { &text }, board) {
        Ok(path) => {
            let squares: Vec<String> = path.squares().iter().map(ToString::to_string).collect();
            let reparsed = Path::read(&squares.join(" "), Some(path.board())).unwrap();
            assert_eq!(reparsed.squares(), path.squares());
            let is_complete = path.squares().len() == path.board().area();
            assert_eq!(path.to_tour(Kind::Open).is_ok(), is_complete);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
