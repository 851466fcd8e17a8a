//! A tour from a square, or the reason why there is none.

use crate::search::{self, EndConstraint, SearchResult};
use crate::{Board, Kind, NoTour, Square, Tour};

impl Tour {
    /// Finds a tour that starts on `from`, or for `None` on the first square that has one.
    /// An open tour does not end a knight's move from its start, unless every tour from there is closed.
    ///
    /// ```
    /// use odwar_tour::{Kind, NoTour, Tour};
    ///
    /// let board = "5x5".parse()?;
    /// assert_eq!(Tour::find(board, None, Kind::Open)?.first().to_string(), "a1");
    /// let light = Tour::find(board, Some("b1".parse()?), Kind::Open);
    /// assert!(matches!(light, Err(NoTour::WrongColour { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why there is none. A reason that holds for the whole board takes precedence over one for
    /// the square. The search has no limit.
    pub fn find(board: Board, from: Option<Square>, kind: Kind) -> Result<Tour, NoTour> {
        if let Some(from) = from.filter(|&from| !board.contains(from)) {
            return Err(NoTour::OffBoard { board, from });
        }
        check_connected(board)?;
        match kind {
            Kind::Closed => find_closed(board, from),
            Kind::Open => find_open(board, from),
        }
    }
}

fn check_connected(board: Board) -> Result<(), NoTour> {
    let mut reached: Vec<Square> = board.squares().take(1).collect();
    let mut is_reached = vec![false; board.area()];
    is_reached[0] = true;
    let mut index = 0;
    while let Some(&square) = reached.get(index) {
        let is_new = |&to: &Square| !std::mem::replace(&mut is_reached[board.index(to)], true);
        reached.extend(board.leaps(square).filter(is_new));
        index += 1;
    }
    match board.list_unvisited(&reached).first() {
        Some(&to) => Err(NoTour::Unreachable { board, from: reached[0], to }),
        None => Ok(()),
    }
}

fn find_closed(board: Board, from: Option<Square>) -> Result<Tour, NoTour> {
    if board.area() % 2 == 1 {
        return Err(NoTour::OddBoard { board });
    }
    if board.files() == 4 || board.ranks() == 4 {
        return Err(NoTour::FourWide { board });
    }
    // A closed tour passes through every square, so one start decides for all of them.
    let from = from.or(board.squares().next());
    from.and_then(|from| search_from(board, from, EndConstraint::AdjacentToStart))
        .ok_or(NoTour::NoneClosed { board })
}

fn find_open(board: Board, from: Option<Square>) -> Result<Tour, NoTour> {
    let find_from = |from| {
        let is_ruled_out = has_wrong_colour(board, from) || is_on_inner_line(board, from);
        let mut constraints =
            [EndConstraint::NotAdjacentToStart, EndConstraint::AdjacentToStart].into_iter();
        if is_ruled_out { None } else { constraints.find_map(|end| search_from(board, from, end)) }
    };
    if let Some(tour) = from.and_then(find_from) {
        return Ok(tour);
    }
    let first_tour = board.squares().find_map(find_from).ok_or(NoTour::NoneOnBoard { board })?;
    let instead = first_tour.first();
    match from {
        None => Ok(first_tour),
        Some(from) if has_wrong_colour(board, from) => {
            Err(NoTour::WrongColour { board, from, instead })
        }
        Some(from) if is_on_inner_line(board, from) => {
            Err(NoTour::InnerLine { board, from, instead })
        }
        Some(from) => Err(NoTour::NoneFromSquare { board, from, instead }),
    }
}

fn has_wrong_colour(board: Board, from: Square) -> bool {
    board.area() % 2 == 1 && !from.is_dark()
}

fn is_on_inner_line(board: Board, from: Square) -> bool {
    let is_inner = |side, line| side == 4 && matches!(line, 1 | 2);
    is_inner(board.files(), from.file()) || is_inner(board.ranks(), from.rank())
}

fn search_from(board: Board, from: Square, constraint: EndConstraint) -> Option<Tour> {
    match search::complete_path(board, &[from], constraint, None) {
        SearchResult::Found(tour) => Some(tour),
        SearchResult::Impossible => None,
        SearchResult::Undecided => unreachable!("a search without a limit decides"),
    }
}
