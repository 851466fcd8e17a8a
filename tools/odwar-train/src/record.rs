//! A training game and its encodings: a line of text in version 1, and packed in version 2.

use anyhow::{Context, bail, ensure};
use odwar_rules::board::{Board, PackedMove};
use odwar_rules::{Move, Position, Rules, Side, match_board};

/// The stored score of a forced win.
pub const FORCED_WIN: i16 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameResult {
    Win(Side),
    Draw,
    Unfinished,
}

const RESULTS: [(&str, GameResult); 4] = [
    ("1-0", GameResult::Win(Side::South)),
    ("0-1", GameResult::Win(Side::North)),
    ("1/2-1/2", GameResult::Draw),
    ("*", GameResult::Unfinished),
];

/// A game whose moves are all legal. A move takes four bytes, in memory as in a file.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub number: u64,
    pub start: Position,
    pub result: GameResult,
    /// Each move with the search's score for the south.
    pub moves: Box<[(PackedMove, i16)]>,
}

/// `None` if a square is off the position's board.
pub fn pack(position: &Position, mv: Move) -> Option<PackedMove> {
    match_board!(position.board(), board => board.pack(mv), _ => None)
}

impl Record {
    /// The number, rules, FEN, result and moves, with tabs between them. A move is `e2e3:15`.
    pub fn from_line(line: &str) -> anyhow::Result<Record> {
        let [number, rules, fen, result, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a game has five fields, with tabs between them");
        };
        let start = Position::from_fen(rules.parse::<Rules>()?.require_two_players()?, fen)?;
        let scored_move = |text: &str| {
            let (mv, score) =
                text.split_once(':').with_context(|| format!("{text:?} has no score"))?;
            let mv = pack(&start, mv.parse()?).with_context(|| format!("{mv} is off the board"))?;
            Ok((mv, score.parse().with_context(|| format!("{score:?} is not a score"))?))
        };
        let known_result = RESULTS.iter().find(|(text, _)| *text == result);
        let record = Record {
            number: number.parse().with_context(|| format!("{number:?} is not a game's number"))?,
            result: known_result.with_context(|| format!("{result:?} is not a result"))?.1,
            moves: moves.split_whitespace().map(scored_move).collect::<anyhow::Result<_>>()?,
            start,
        };
        record.validate()
    }

    /// The first four fields, each with a tab after it.
    fn format_header(&self) -> String {
        let result = RESULTS.iter().find(|(_, result)| *result == self.result).map(|known| known.0);
        let (rules, fen) = (self.start.rules(), self.start.fen());
        format!("{}\t{rules}\t{fen}\t{}\t", self.number, result.unwrap_or_default())
    }

    /// The four fields as text, then for each move its two squares' indices and its score.
    pub fn to_packed(&self) -> Vec<u8> {
        let moves = self.moves.iter().flat_map(|(mv, score)| {
            let [low, high] = score.to_le_bytes();
            [mv.from() as u8, mv.to() as u8, low, high]
        });
        self.format_header().bytes().chain(moves).collect()
    }

    pub fn from_packed(bytes: &[u8]) -> anyhow::Result<Record> {
        let moves = bytes.splitn(5, |&byte| byte == b'\t').nth(4).unwrap_or_default();
        let header = Record::from_line(str::from_utf8(&bytes[..bytes.len() - moves.len()])?)?;
        let (moves, remainder) = moves.as_chunks();
        let squares = header.start.rules().variant().board_size().pow(2);
        let is_on_board = |&[from, to, ..]: &[u8; 4]| from.max(to) < squares && from != to;
        ensure!(remainder.is_empty() && moves.iter().all(is_on_board), "its moves are damaged");
        let scored_move = |&[from, to, low, high]: &[u8; 4]| {
            (PackedMove::new(from.into(), to.into()), i16::from_le_bytes([low, high]))
        };
        Record { moves: moves.iter().map(scored_move).collect(), ..header }.validate()
    }

    fn validate(self) -> anyhow::Result<Record> {
        fn find_illegal_ply<B: Board>(mut board: B, moves: &[(PackedMove, i16)]) -> Option<usize> {
            moves.iter().position(|&(mv, _)| {
                let is_legal = board.immediate_outcome().is_none() && board.is_legal(mv);
                is_legal.then(|| board.play(mv)).is_none()
            })
        }
        let illegal = match_board!(*self.start.board(), board => find_illegal_ply(board, &self.moves), _ => Some(0));
        illegal.map_or(Ok(self), |ply| bail!("its move at ply {} is illegal", ply + 1))
    }
}
