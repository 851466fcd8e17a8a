//! Squares, named the same way in every game.

use std::fmt;
use std::str::FromStr;

use crate::text_format::{normalize, quote};

/// A square from a1 to j10. An 8×8 board uses those up to h8.
///
/// ```
/// use odwar_rules::Square;
///
/// let square: Square = "g10".parse()?;
/// assert_eq!((square.file(), square.rank()), (6, 9));
/// assert_eq!(square.offset(-3, -3).unwrap().to_string(), "d7");
/// # Ok::<(), odwar_rules::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Square {
    rank: u8,
    file: u8,
}

impl Square {
    const MAX_SIZE: u8 = 10;

    /// The square at a file and rank, both counted from 0; `None` past j10.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < Self::MAX_SIZE && rank < Self::MAX_SIZE {
            Some(Square { rank, file })
        } else {
            None
        }
    }

    /// The file, 0 for `a`.
    pub const fn file(self) -> u8 {
        self.file
    }

    /// The rank, 0 for the first.
    pub const fn rank(self) -> u8 {
        self.rank
    }

    pub const fn file_letter(self) -> char {
        (b'a' + self.file) as char
    }

    /// The square `files` to the east and `ranks` to the north; `None` outside a1 to j10.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::new(self.file.wrapping_add_signed(files), self.rank.wrapping_add_signed(ranks))
    }

    /// The number of king's steps to the other square.
    pub fn distance(self, other: Square) -> u8 {
        self.file.abs_diff(other.file).max(self.rank.abs_diff(other.rank))
    }

    /// Whether the ashtāpada marks this square: where files a, d, e, h meet ranks 1, 4, 5, 8.
    pub const fn is_marked(self) -> bool {
        matches!(self.file, 0 | 3 | 4 | 7) && matches!(self.rank, 0 | 3 | 4 | 7)
    }

    /// Whether the two squares share a rank or a file.
    pub const fn is_orthogonal_to(self, other: Square) -> bool {
        self.file == other.file || self.rank == other.rank
    }

    /// The index along the ranks of a board that has `width` files.
    #[inline(always)]
    pub const fn index(self, width: usize) -> usize {
        self.rank as usize * width + self.file as usize
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize, width: usize) -> Square {
        Square { rank: (index / width) as u8, file: (index % width) as u8 }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A position's moves name a thousand squares, so this avoids formatting a number.
        const RANKS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        fmt::Write::write_char(f, self.file_letter())?;
        f.write_str(RANKS[usize::from(self.rank)])
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not the name of a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a square: write a file from a to j and a rank from 1 to 10", quote(.0))]
pub struct ParseSquareError(String);

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        let build =
            |file: u8, rank| Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank);
        match *normalize(text).as_bytes() {
            [file, rank @ b'1'..=b'9'] => build(file, rank - b'1'),
            [file, b'1', b'0'] => build(file, 9),
            _ => None,
        }
        .ok_or_else(|| ParseSquareError(text.to_owned()))
    }
}
