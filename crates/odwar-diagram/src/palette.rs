//! The colours of boards and pieces.

use odwar_rules::{BoardKind, Seat};

use crate::Brush;

/// The colours of a diagram.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Palette {
    /// Burroughs' black and orange for Jetan; ivory and rosewood on sand for 8×8 boards.
    #[default]
    Colour,
    /// Black, white and grey. Jetan's Orange is white.
    Print,
}

/// The colours of one side's pieces, named as in the sprite.
#[derive(Clone, Copy)]
pub(crate) struct PieceColours {
    pub fill: &'static str,
    pub line: &'static str,
    pub halo: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct BoardColours {
    pub light: &'static str,
    /// The dark squares of a checkered board, or else the grid and the crosses.
    pub dark: &'static str,
    pub frame: &'static str,
    /// The coordinates and lines on the frame.
    pub trim: &'static str,
    pub highlight: &'static str,
}

pub(crate) const WHITE: &str = "#ffffff";
pub(crate) const BLACK: &str = "#000000";

impl Palette {
    /// The name in the ids of a diagram's elements.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Palette::Colour => "colour",
            Palette::Print => "print",
        }
    }

    pub(crate) fn get_piece_colours(self, board: BoardKind, seat: Seat) -> PieceColours {
        let is_dark = match board {
            BoardKind::TenByTen => seat == Seat::South,
            BoardKind::EightByEight => seat == Seat::North,
            BoardKind::FourSeat => false,
        };
        let (fill, line, halo) = match (self, board, is_dark) {
            (Palette::Colour, BoardKind::TenByTen, true) => ("#17130f", "#f3dfb8", "#f3dfb8"),
            (Palette::Colour, BoardKind::TenByTen, false) => ("#ffb84d", "#2b1608", "#2b1608"),
            (Palette::Colour, _, true) => ("#3d2418", "#f1ddb4", "#1e110a"),
            (Palette::Colour, _, false) => ("#fffaf0", "#2e1c10", "#2e1c10"),
            (Palette::Print, _, true) => (BLACK, WHITE, BLACK),
            (Palette::Print, _, false) => (WHITE, BLACK, BLACK),
        };
        PieceColours { fill, line, halo }
    }

    pub(crate) fn get_tile_colour(self, seat: Seat) -> &'static str {
        let colours = match self {
            Palette::Colour => ["#2f8f5b", "#f5c636", "#2b2623", "#c8362e"],
            Palette::Print => [WHITE, "#d6d6d6", BLACK, "#808080"],
        };
        colours[seat.index()]
    }

    /// The colour of arrows and rings, and whether they are dashed.
    pub(crate) fn get_stroke(self, brush: Brush) -> (&'static str, bool) {
        let (colour, grey, is_dashed) = match brush {
            Brush::Green => ("#15803d", BLACK, false),
            Brush::Red => ("#c81e2b", BLACK, true),
            Brush::Blue => ("#1d5fd1", "#808080", false),
            Brush::Yellow => ("#e6a700", "#808080", true),
        };
        if self == Palette::Print { (grey, is_dashed) } else { (colour, false) }
    }

    pub(crate) fn get_board_colours(self, board: BoardKind) -> BoardColours {
        let (light, dark, highlight) = match (self, board) {
            (Palette::Colour, BoardKind::TenByTen) => ("#cc621c", "#3f3733", "#fff3c4"),
            (Palette::Colour, _) => ("#e3c692", "#8a6238", "#1f6f5c"),
            (Palette::Print, BoardKind::TenByTen) => (WHITE, "#c4c4c4", BLACK),
            (Palette::Print, _) => (WHITE, "#707070", BLACK),
        };
        let (frame, trim) = match self {
            Palette::Colour => ("#2a1d15", "#f3dfb8"),
            Palette::Print => (WHITE, BLACK),
        };
        BoardColours { light, dark, frame, trim, highlight }
    }
}
