//! Messages about knight's tours.

use crate::problem::Problem;

messages! {
    struct TourPath {
        /// Files by ranks: `8x4`.
        board: String,
        /// Whether the tour has to end a knight's move from its start.
        closed: bool,
        /// A list of squares, or a table of step numbers.
        text: String,
    }

    struct TourDiagramRequest {
        path: TourPath,
        numbers: bool,
    }
}

replies! {
    struct TourView {
        files: u8,
        ranks: u8,
        squares: Vec<String>,
        /// The squares that could come next.
        next: Vec<String>,
        /// Whether the squares are a tour of the requested kind.
        solved: bool,
        /// Whether they are a closed tour.
        closed: bool,
        /// Why the board has no such tour, or none from the first square.
        obstacle: Option<Problem>,
    }

    struct TourHint {
        /// A whole tour.
        tour: Vec<String>,
        /// How many of the path's squares it begins with.
        keep: usize,
        /// The length of the shortest prefix of the path that is proved to be a dead end.
        dead_end: Option<usize>,
    }

    struct HistoricTour {
        name: String,
        view: TourView,
    }
}
