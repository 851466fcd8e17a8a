//! The historic tours, as D. E. Knuth gives them in *The Art of Computer Programming*, §7.2.2.4.

use crate::{Kind, Path, Tour};

/// A tour from the literature of chaturanga and shatranj.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Historic {
    name: &'static str,
    board: &'static str,
    squares: &'static str,
}

impl Historic {
    /// Rudrata's and Ratnakara's open tours of the half board, and al-Adli's closed tour of 8×8.
    pub const ALL: &[Historic] = &[
        Historic {
            name: "Rudrata",
            board: "8x4",
            squares: "a4 c3 e4 g3 h1 f2 d1 b2 c4 e3 g4 h2 f1 d2 b1 a3 c2 a1 b3 d4 e2 g1 h3 f4 g2 h4 f3 \
                e1 d3 b4 a2 c1",
        },
        Historic {
            name: "Ratnakara",
            board: "8x4",
            squares: "e1 c2 a1 b3 d4 f3 h4 g2 f4 d3 b4 a2 c1 e2 g1 h3 f2 h1 g3 e4 d2 b1 a3 c4 b2 a4 c3 \
                d1 e3 g4 h2 f1",
        },
        Historic {
            name: "al-Adli",
            board: "8x8",
            squares: "h8 g6 f8 h7 g5 e6 d8 b7 a5 c6 b8 a6 c5 b3 a1 c2 b4 a2 c1 d3 e1 f3 d4 e2 g1 h3 f4 \
                g2 h4 f5 e7 d5 c3 a4 b2 c4 a3 b1 d2 e4 f6 g8 h6 g4 h2 f1 e3 d1 f2 h1 g3 h5 g7 e8 \
                d6 c8 a7 b5 c7 a8 b6 d7 e5 f7",
        },
    ];

    /// The author.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn tour(&self) -> Tour {
        let path = self.board.parse().and_then(|board| Path::read(self.squares, Some(board)));
        path.and_then(|path| path.to_tour(Kind::Open)).expect("a historic tour is valid")
    }
}
