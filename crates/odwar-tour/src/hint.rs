//! Finds a tour that continues a path, or its longest prefix that can be continued.

use crate::search::{self, EndConstraint, SearchResult};
use crate::{Kind, NoTour, Path, Square, Tour};

/// The limit on one search, in edges examined. A hint has at most eleven such searches.
const EDGE_BUDGET: u64 = 8_000_000;

/// A tour that shares the longest possible prefix with a path. Following it cannot lead to a dead end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub tour: Tour,
    /// The length of the shared prefix. The path's remaining squares must be undone.
    pub keep: usize,
    /// The length of the shortest prefix of the path that is proved to be a dead end.
    ///
    /// If squares must be undone, this is nearly always `keep + 1`. It is more, or `None`,
    /// where a search reached its limit: a tour might then keep more of the path than this one does.
    pub dead_end: Option<usize>,
}

impl Hint {
    /// The square after the shared prefix, unless that prefix is the whole tour.
    pub fn next_square(&self) -> Option<Square> {
        self.tour.squares().get(self.keep).copied()
    }
}

impl Path {
    /// Finds a tour that begins with this path, or else with its longest possible prefix.
    ///
    /// ```
    /// use odwar_tour::{Kind, Path};
    ///
    /// let hint = Path::read("a1 b3 c5", None)?.hint(Kind::Closed)?;
    /// assert_eq!((hint.keep, hint.dead_end), (3, None));
    /// assert_eq!(hint.tour.last().to_string(), "c2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why the board has no tour of that kind from any square.
    pub fn hint(&self, kind: Kind) -> Result<Hint, NoTour> {
        self.find_hint_within(kind, EDGE_BUDGET)
    }

    fn find_hint_within(&self, kind: Kind, edge_budget: u64) -> Result<Hint, NoTour> {
        let (board, squares) = (self.board(), self.squares());
        let build_hint = |tour: Tour, dead_end| {
            let keep =
                tour.squares().iter().zip(squares).take_while(|(own, given)| own == given).count();
            Hint { tour, keep, dead_end }
        };
        let mut hint = match Tour::find(board, squares.first().copied(), kind) {
            Ok(tour) => build_hint(tour, None),
            Err(_) => return Ok(build_hint(Tour::find(board, None, kind)?, Some(1))),
        };

        // Every extension of a dead end is a dead end, so a binary search finds the first.
        let constraint = if kind == Kind::Closed {
            EndConstraint::AdjacentToStart
        } else {
            EndConstraint::Anywhere
        };
        let (mut upper_bound, mut length) = (squares.len(), squares.len());
        while hint.keep < upper_bound {
            match search::complete_path(board, &squares[..length], constraint, Some(edge_budget)) {
                SearchResult::Found(tour) => hint = build_hint(tour, hint.dead_end),
                SearchResult::Impossible => {
                    (hint.dead_end, upper_bound) = (Some(length), length - 1)
                }
                SearchResult::Undecided => upper_bound = length - 1,
            }
            length = (hint.keep + upper_bound).div_ceil(2);
        }
        Ok(hint)
    }
}

#[test]
fn exhausted_budget_reports_no_dead_end() {
    let path = Path::read("d4 e6 g7 h5 f4 g6 h8 f7", None).unwrap();
    assert_eq!(path.hint(Kind::Closed).unwrap().keep, 8);
    let limited = path.find_hint_within(Kind::Closed, 0).unwrap();
    assert!((1..8).contains(&limited.keep) && limited.dead_end.is_none());
    assert!(limited.tour.squares().starts_with(&path.squares()[..limited.keep]));
}
