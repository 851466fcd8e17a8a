//! A knight's path, and the path that visits every square.

use crate::{Board, InputError, Square};

/// The constraint on a tour's last square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The tour need not return to its start.
    #[default]
    Open,
    /// It must be a knight's move from the first.
    Closed,
}

/// Squares of a board, each a knight's move from the one before, and none of them twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    board: Board,
    squares: Vec<Square>,
}

impl Path {
    /// Validates `squares`, which may be empty.
    ///
    /// # Errors
    ///
    /// The first square that is off the board, is repeated, or is not a knight's move away.
    pub fn new(board: Board, squares: Vec<Square>) -> Result<Path, InputError> {
        let mut steps = vec![None; board.area()];
        for (index, &square) in squares.iter().enumerate() {
            let step = index + 1;
            if !board.contains(square) {
                return Err(InputError::OffBoard { step, square, board });
            }
            if let Some(earlier) = steps[board.index(square)].replace(step) {
                return Err(InputError::Revisited { step, square, earlier });
            }
            if let Some(&from) = squares[..index].last().filter(|from| !from.leaps_to(square)) {
                return Err(InputError::NotALeap { step, from, to: square });
            }
        }
        Ok(Path { board, squares })
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// The squares, in the order of their visits.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The squares that could come next: for an empty path, all of them.
    pub fn next_squares(&self) -> Vec<Square> {
        let mut unvisited = self.board.list_unvisited(&self.squares);
        unvisited.retain(|&square| self.squares.last().is_none_or(|last| last.leaps_to(square)));
        unvisited
    }

    /// The path as a tour of that kind. A closed tour also passes as an open one.
    ///
    /// ```
    /// use odwar_tour::{InputError, Kind, Path};
    ///
    /// let path = Path::read("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2", Some("4x3".parse()?))?;
    /// assert!(path.to_tour(Kind::Open).is_ok());
    /// assert!(matches!(path.to_tour(Kind::Closed), Err(InputError::NotClosed { .. })));
    /// # Ok::<(), InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError::Unfinished`] or [`InputError::NotClosed`].
    pub fn to_tour(&self, kind: Kind) -> Result<Tour, InputError> {
        let missed = self.board.list_unvisited(&self.squares);
        if !missed.is_empty() {
            return Err(InputError::Unfinished { board: self.board, missed });
        }
        let tour = Tour(self.clone());
        if kind == Kind::Closed && !tour.is_closed() {
            return Err(InputError::NotClosed { first: tour.first(), last: tour.last() });
        }
        Ok(tour)
    }
}

/// A path that visits every square of its board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tour(Path);

impl Tour {
    /// `squares` must be a tour of `board`.
    pub(crate) fn new_unchecked(board: Board, squares: Vec<Square>) -> Tour {
        Tour(Path { board, squares })
    }

    pub fn board(&self) -> Board {
        self.0.board
    }

    /// Each square once, in the order of the visits. A closed tour's first is not repeated.
    pub fn squares(&self) -> &[Square] {
        &self.0.squares
    }

    pub fn first(&self) -> Square {
        self.0.squares[0]
    }

    pub fn last(&self) -> Square {
        self.0.squares[self.0.squares.len() - 1]
    }

    /// Whether one more move would return to the first square.
    pub fn is_closed(&self) -> bool {
        self.last().leaps_to(self.first())
    }

    /// Each square's step, from 1, as a book prints a tour: one row for each rank, the highest first.
    pub fn table(&self) -> Vec<Vec<usize>> {
        let board = self.board();
        let mut steps = vec![0; board.area()];
        for (index, &square) in self.squares().iter().enumerate() {
            steps[board.index(square)] = index + 1;
        }
        steps.chunks(board.files().into()).rev().map(<[usize]>::to_vec).collect()
    }
}

impl AsRef<Path> for Path {
    fn as_ref(&self) -> &Path {
        self
    }
}

impl AsRef<Path> for Tour {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}
