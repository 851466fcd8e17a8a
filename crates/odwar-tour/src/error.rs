//! Input errors, and the reasons why a tour does not exist.

use crate::{Board, Square};

const MAX_QUOTED_CHARS: usize = 40;
const MAX_LISTED_SQUARES: usize = 8;

/// An invalid board, square, path or tour. A `step` is a square's index in the path, from 1.
///
/// The serialized kinds and fields are the web pages' translation keys and placeholders.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "kebab-case")
)]
pub enum InputError {
    #[error("{} is not a board: give files x ranks, from 1x1 to 26x26", quote(text))]
    BadBoard { text: String },
    #[error("{} is not a square: give a letter and a number, from a1 to z26", quote(text))]
    BadSquare { text: String },
    #[error("step {step}, {square}, is not on the {board} board")]
    OffBoard { step: usize, square: Square, board: Board },
    #[error("step {step}, {to}, is not a knight's move from {from}")]
    NotALeap { step: usize, from: Square, to: Square },
    #[error("step {step}, {square}, was already visited at step {earlier}")]
    Revisited { step: usize, square: Square, earlier: usize },
    #[error(
        "the path visits {} of the {} squares of {board}, and misses {}",
        board.area().saturating_sub(missed.len()), board.area(), format_squares(missed)
    )]
    Unfinished { board: Board, missed: Vec<Square> },
    #[error("the tour is not closed: it ends on {last}, which is not a knight's move from {first}")]
    NotClosed { first: Square, last: Square },
    #[error("row {row} of the table is {length} long, but the first row is {files} long")]
    RaggedTable { row: usize, length: usize, files: usize },
    #[error("the table is {files}x{ranks}, and the largest board is 26x26")]
    LargeTable { files: usize, ranks: usize },
    #[error("the table is of the {table} board, not of {board}")]
    OtherBoard { table: Board, board: Board },
    #[error("{} in row {row} of the table is not a step's number", quote(text))]
    BadNumber { row: usize, text: String },
    #[error("the table has the number {number} on both {first} and {second}")]
    RepeatedNumber { number: usize, first: Square, second: Square },
    #[error("the table has no number {number}")]
    MissingNumber { number: usize },
}

/// Why there is no tour. Each is a proof: none of them results from a search limit.
///
/// `instead` is a square from which there is a tour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "kebab-case")
)]
pub enum NoTour {
    #[error("{from} is not on the {board} board")]
    OffBoard { board: Board, from: Square },
    /// The knight's graph is disconnected.
    #[error("{board} has no tour: no series of knight's moves leads from {from} to {to}")]
    Unreachable { board: Board, from: Square, to: Square },
    /// A closed tour needs an even number of squares.
    #[error(
        "{board} has no closed tour: a knight changes colour at every move, so a closed tour needs \
         as many light squares as dark ones, and this board has an odd number of squares"
    )]
    OddBoard { board: Board },
    /// No board with a side of 4 has a closed tour.
    #[error(
        "{board} has no closed tour: on a board four squares wide, every move from the two outer \
         lines lands on the two inner ones. A closed tour would have to alternate between them, \
         as it does between the colours, so all the outer squares would be of one colour"
    )]
    FourWide { board: Board },
    /// The board is too small, as an exhaustive search shows.
    #[error("{board} has no tour: a complete search finds none from any square")]
    NoneOnBoard { board: Board },
    /// The board is too small to close a tour, as an exhaustive search shows.
    #[error("{board} has no closed tour: a complete search finds none")]
    NoneClosed { board: Board },
    /// With an odd number of squares, a tour starts and ends on the corners' colour.
    #[error(
        "no tour of {board} starts from {from}: a knight changes colour at every move, and this \
         board has one more square of the corners' colour, so a tour must start on that colour. \
         Try {instead}"
    )]
    WrongColour { board: Board, from: Square, instead: Square },
    /// On a board with a side of 4, a tour starts and ends on the two outer lines.
    #[error(
        "no tour of {board} starts from {from}: on a board four squares wide, every move from the \
         two outer lines lands on the two inner ones. A tour from an inner square would have to \
         alternate between them, as it does between the colours, so all the outer squares would \
         be of one colour. Try {instead}"
    )]
    InnerLine { board: Board, from: Square, instead: Square },
    /// No tour starts there, as an exhaustive search shows.
    #[error("no tour of {board} starts from {from}: a complete search finds none. Try {instead}")]
    NoneFromSquare { board: Board, from: Square, instead: Square },
}

fn quote(text: &str) -> String {
    let prefix: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{prefix:?}{}", if prefix.len() < text.len() { "…" } else { "" })
}

fn format_squares(squares: &[Square]) -> String {
    let names: Vec<_> = squares.iter().take(MAX_LISTED_SQUARES).map(Square::to_string).collect();
    match squares.len() - names.len() {
        0 => names.join(", "),
        omitted_count => format!("{} and {omitted_count} more", names.join(", ")),
    }
}
