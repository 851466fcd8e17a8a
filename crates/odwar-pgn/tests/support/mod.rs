//! Invariants that hold for any input. The fuzz targets and the mutation test share them.

use std::io::{self, Read};

use odwar_pgn::{Encoding, Reader, Record};
use odwar_rules::{Game, MoveText, Position, Preset, RankNumbering, Rules};

/// Returns at most the given number of bytes from each read, to split characters and words.
pub struct ChunkedReader<'a>(pub &'a [u8], pub usize);

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// The result does not depend on the read sizes, and each record survives a round trip.
pub fn check_pgn(bytes: &[u8]) {
    let texts = |games: Reader<ChunkedReader>| {
        games.map(|read| read.map(|game| game.record.to_string())).collect::<Vec<_>>()
    };
    assert_eq!(
        texts(Reader::new(ChunkedReader(bytes, usize::MAX))),
        texts(Reader::new(ChunkedReader(bytes, 7)))
    );
    check_games(Reader::new(bytes));
}

/// As [`check_pgn`], with an encoding and assumed rules that `choice` selects.
pub fn check_pgn_as(choice: u8, bytes: &[u8]) {
    let labels = ["utf-8", "utf-16le", "shift_jis", "big5", "gb18030", "iso-2022-jp", "latin1"];
    let encoding = Encoding::for_label(labels[usize::from(choice) % labels.len()].as_bytes());
    check_games(Reader::new(bytes).with_encoding(encoding.unwrap()).assuming(preset_rules(choice)));
}

fn check_games(games: Reader<&[u8]>) {
    for read in games {
        match read {
            Ok(game) => {
                let text = game.record.to_string();
                let reread: Record =
                    text.parse().unwrap_or_else(|error| panic!("{error}:\n{text}"));
                assert_eq!(reread.game().position(), &game.position);
                assert_eq!(game.record.game().position(), &game.position);
                assert_eq!(game.record.outcome_at(game.record.end()), game.position.outcome());
                assert_eq!(reread.to_string(), text);
            }
            Err(error) => assert!(error.line > 0 && !error.to_string().contains(char::is_control)),
        }
    }
}

/// An accepted FEN survives a round trip, and so does the text of each legal move.
pub fn check_fen(preset: u8, text: &str) {
    match Position::from_fen(preset_rules(preset), text) {
        Ok(position) => {
            let reread = Position::from_fen(position.rules(), &position.fen());
            assert_eq!(reread.as_ref(), Ok(&position));
            for mv in position.legal_moves() {
                assert_eq!(position.parse_move(&position.notate(mv)), Ok(mv));
                position.after(mv).unwrap();
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// Each word that is accepted as a move is legal.
pub fn check_moves(preset: u8, text: &str) {
    let mut game = Game::from_position(Position::start(preset_rules(preset)));
    for word in text.split(',') {
        let legal = game.position().legal_moves();
        if let Ok(parsed) = MoveText::parse(word, RankNumbering::FromZero)
            && let Ok(mv) = parsed.resolve(game.position())
        {
            assert!(legal.contains(&mv));
        }
        match game.position().parse_move(word) {
            Ok(mv) => {
                // The list has only one of the rolls that move the same pieces.
                assert!(game.position().must_roll() || legal.contains(&mv));
                game.play(mv).unwrap();
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

/// An accepted rule string survives a round trip, and its start position has a legal move.
pub fn check_rules(text: &str) {
    match text.parse::<Rules>() {
        Ok(rules) => {
            assert_eq!(rules.to_string().parse(), Ok(rules));
            assert!(!Position::start(rules).legal_moves().is_empty());
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn preset_rules(choice: u8) -> Rules {
    Preset::all().cycle().nth(choice.into()).unwrap().rules()
}
