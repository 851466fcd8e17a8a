//! Boards, their squares, and the knight's move.

use std::fmt;
use std::str::FromStr;

use odwar_rules::text_format::normalize;

use crate::InputError;

const LEAPS: [(i8, i8); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// A square, from `a1` to `z26`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    file: u8,
    rank: u8,
}

impl Square {
    /// `file` and `rank` count from 0. Returns `None` outside the largest board.
    pub fn new(file: u8, rank: u8) -> Option<Square> {
        (file < Board::MAX_SIDE && rank < Board::MAX_SIDE).then_some(Square { file, rank })
    }

    /// 0 for the a-file.
    pub fn file(self) -> u8 {
        self.file
    }

    /// 0 for rank 1.
    pub fn rank(self) -> u8 {
        self.rank
    }

    /// Whether it has the colour of a1.
    pub fn is_dark(self) -> bool {
        self.file % 2 == self.rank % 2
    }

    /// Whether the other square is a knight's move away.
    pub fn leaps_to(self, other: Square) -> bool {
        matches!((self.file.abs_diff(other.file), self.rank.abs_diff(other.rank)), (1, 2) | (2, 1))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

impl FromStr for Square {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Square, InputError> {
        let parse_name = |name: &str| {
            let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
            Square::new(
                letter.to_ascii_lowercase() - b'a',
                parse_number(&name[1..])?.checked_sub(1)?,
            )
        };
        parse_name(normalize(text).trim())
            .ok_or_else(|| InputError::BadSquare { text: text.to_owned() })
    }
}

/// A rectangle of squares. Its text is files by ranks: `8x4` has the squares a1 to h4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    files: u8,
    ranks: u8,
}

impl Board {
    /// The maximum number of files, and of ranks.
    pub const MAX_SIDE: u8 = 26;

    /// The board, if each side has from 1 to [`Board::MAX_SIDE`] squares.
    pub fn new(files: u8, ranks: u8) -> Option<Board> {
        let sides = 1..=Board::MAX_SIDE;
        (sides.contains(&files) && sides.contains(&ranks)).then_some(Board { files, ranks })
    }

    pub fn files(self) -> u8 {
        self.files
    }

    pub fn ranks(self) -> u8 {
        self.ranks
    }

    /// The number of squares.
    pub fn area(self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    pub fn contains(self, square: Square) -> bool {
        square.file < self.files && square.rank < self.ranks
    }

    /// Every square, rank by rank from a1.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.ranks).flat_map(move |rank| (0..self.files).map(move |file| Square { file, rank }))
    }

    /// The squares of this board that are a knight's move from a square.
    pub fn leaps(self, from: Square) -> impl Iterator<Item = Square> {
        LEAPS.into_iter().filter_map(move |(east, north)| {
            let file = from.file.checked_add_signed(east)?;
            let rank = from.rank.checked_add_signed(north)?;
            Some(Square { file, rank }).filter(|&to| self.contains(to))
        })
    }

    /// A square's index in [`Board::squares`].
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.rank) * usize::from(self.files) + usize::from(square.file)
    }

    /// The squares that are not in `squares`, all of which must be on the board.
    pub(crate) fn list_unvisited(self, squares: &[Square]) -> Vec<Square> {
        let mut is_visited = vec![false; self.area()];
        for &square in squares {
            is_visited[self.index(square)] = true;
        }
        self.squares().filter(|&square| !is_visited[self.index(square)]).collect()
    }
}

impl Default for Board {
    /// 8×8.
    fn default() -> Board {
        Board { files: 8, ranks: 8 }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Board, InputError> {
        let board = normalize(text).split_once(['x', 'X', '×']).and_then(|(files, ranks)| {
            Board::new(parse_number(files.trim())?, parse_number(ranks.trim())?)
        });
        board.ok_or_else(|| InputError::BadBoard { text: text.to_owned() })
    }
}

/// Accepts only digits, whereas `str::parse` also accepts a sign.
fn parse_number(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

#[cfg(feature = "serde")]
mod serde_text {
    use serde::{Serialize, Serializer};

    impl Serialize for super::Square {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    impl Serialize for super::Board {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }
}
