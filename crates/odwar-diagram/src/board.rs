//! Renders the frame, the squares, the pieces and the annotations as SVG elements.

use odwar_rules::{BoardPattern, PlacedPiece, Seat, Square, Variant};

use crate::markers::MoveMarker;
use crate::palette::{BLACK, BoardColours, PieceColours, WHITE};
use crate::{Palette, PieceSet, Shape, pieces};

/// The side of a square, which is also the sprite's view box.
pub(crate) const SQUARE_SIZE: i32 = 100;
/// The origin is the top left corner inside the frame.
pub(crate) const FRAME_WIDTH: i32 = 50;

/// A tile that points up the board.
const TILE_PATH: &str = "M50 2L92 30V93H8V30Z";

pub(crate) struct BoardRenderer {
    pub variant: Variant,
    pub pattern: BoardPattern,
    pub palette: Palette,
    pub piece_set: PieceSet,
    pub flipped: bool,
}

impl BoardRenderer {
    /// The width and height of the board without its frame.
    pub fn size(&self) -> i32 {
        i32::from(self.variant.board_size()) * SQUARE_SIZE
    }

    fn colours(&self) -> BoardColours {
        self.palette.get_board_colours(self.variant.board_kind())
    }

    /// The top left corner of a square.
    fn get_corner(&self, square: Square) -> (i32, i32) {
        let last = self.size() - SQUARE_SIZE;
        let (east, north) =
            (i32::from(square.file()) * SQUARE_SIZE, i32::from(square.rank()) * SQUARE_SIZE);
        if self.flipped { (last - east, north) } else { (east, last - north) }
    }

    pub fn render_frame(&self) -> String {
        let BoardColours { frame, trim, .. } = self.colours();
        let render_rect = |margin: i32, attributes: String| {
            let side = self.size() + 2 * margin;
            format!(
                r#"<rect x="-{margin}" y="-{margin}" width="{side}" height="{side}" {attributes}/>"#
            )
        };
        let format_stroke =
            |width: i32| format!(r#"fill="none" stroke="{trim}" stroke-width="{width}""#);
        render_rect(FRAME_WIDTH, format!(r#"fill="{frame}""#))
            + &render_rect(1, format_stroke(2))
            + &render_rect(7, format_stroke(3))
    }

    pub fn render_squares(&self) -> String {
        let (BoardColours { light, dark, .. }, size) = (self.colours(), self.size());
        let pattern = if self.pattern == BoardPattern::Checkered {
            let is_dark = |square: Square| square.file() % 2 == square.rank() % 2;
            let path = self.repeat_figure(is_dark, "h100v100h-100z");
            format!(r#"<path class="black-squares" fill="{dark}" d="{path}"/>"#)
        } else {
            let grid: String = (1..size / SQUARE_SIZE)
                .map(|line| format!("M{0} 0v{size}M0 {0}h{size}", line * SQUARE_SIZE))
                .collect();
            let marks = self.repeat_figure(Square::is_marked, "l100 100m0-100l-100 100");
            let stroke = format!(r#"fill="none" stroke="{dark}" stroke-width"#);
            let marks = format!(r#"<path class="marks" {stroke}="1.4" d="{marks}"/>"#);
            format!(r#"<path {stroke}="2" d="{grid}"/>"#)
                + if self.pattern == BoardPattern::Ashtapada { &marks } else { "" }
        };
        format!(r#"<rect width="{size}" height="{size}" fill="{light}"/>{pattern}"#)
    }

    /// Path data that repeats `figure` from the corner of each selected square.
    fn repeat_figure(&self, is_selected: impl Fn(Square) -> bool, figure: &str) -> String {
        let selected = self.variant.squares().filter(|&square| is_selected(square));
        selected
            .map(|square| self.get_corner(square))
            .map(|(x, y)| format!("M{x} {y}{figure}"))
            .collect()
    }

    /// File letters below the board and rank numbers to its left.
    pub fn render_coordinates(&self) -> String {
        let diagonal = self.variant.squares().filter(|square| square.file() == square.rank());
        let labels: String = diagonal
            .map(|square| {
                let (x, y) = self.get_corner(square);
                let (file, rank) = (square.file_letter(), square.rank() + 1);
                let (x, y, below) =
                    (x + SQUARE_SIZE / 2, y + SQUARE_SIZE / 2 + 9, self.size() + 36);
                format!(
                    r#"<text x="{x}" y="{below}">{file}</text><text x="-29" y="{y}">{rank}</text>"#
                )
            })
            .collect();
        let trim = self.colours().trim;
        format!(r#"<g class="coordinates" font-size="26" fill="{trim}">{labels}</g>"#)
    }

    /// A disc of the mover's colour on the frame, at the mover's end.
    pub fn render_turn_marker(&self, seat: Seat) -> String {
        let is_at_bottom = (seat == Seat::South) != self.flipped;
        let (x, y) = (
            self.size() + 29,
            if is_at_bottom { self.size() - SQUARE_SIZE / 2 } else { SQUARE_SIZE / 2 },
        );
        let fill = self.palette.get_piece_colours(self.variant.board_kind(), seat).fill;
        let trim = self.colours().trim;
        format!(
            r#"<circle class="turn" cx="{x}" cy="{y}" r="12" fill="{fill}" stroke="{trim}" stroke-width="2.5"/>"#
        )
    }

    /// A dashed outline on `from` and a solid one on `to`, which also differ in print.
    pub fn render_last_move(&self, (from, to): (Square, Square)) -> String {
        let colour = self.colours().highlight;
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="5""#);
        let render_outline = |class: &str, square: Square, dashes: &str| {
            let (x, y) = self.get_corner(square);
            format!(r#"<path class="{class}" d="M{x} {y}m2 2h96v96h-96z" {stroke}{dashes}/>"#)
        };
        let dashed = r#" stroke-dasharray="16 8" stroke-dashoffset="8""#;
        render_outline("from", from, dashed) + &render_outline("to", to, "")
    }

    /// A dot for a move, a ring for a capture, a cross for a square where it can only capture, and
    /// a diamond for the escape.
    pub fn render_marker(&self, square: Square, marker: MoveMarker) -> String {
        let ((x, y), colour) = (self.get_corner(square), self.colours().highlight);
        let (class, figure, fill, width) = match marker {
            MoveMarker::Move => ("move", "m36 50a14 14 0 1 0 28 0a14 14 0 1 0-28 0", colour, 0),
            MoveMarker::Capture => {
                ("capture", "m4 50a46 46 0 1 0 92 0a46 46 0 1 0-92 0", "none", 6)
            }
            MoveMarker::CaptureOnly => ("capture-only", "m34 34l32 32m0-32l-32 32", "none", 9),
            MoveMarker::Escape => ("escape", "m50 38l12 12l-12 12l-12-12z", "none", 3),
        };
        format!(
            r#"<path class="{class}" d="M{x} {y}{figure}" fill="{fill}" stroke="{colour}" stroke-width="{width}"/>"#
        )
    }

    /// An arrow or a ring. A white outline separates it from the background.
    pub fn render_shape(&self, shape: Shape) -> String {
        let ((x, y), (to_x, to_y)) = (self.get_corner(shape.from), self.get_corner(shape.to));
        let (delta_x, delta_y) = (f64::from(to_x - x), f64::from(to_y - y));
        // Drawn from the origin along the x axis, and then rotated.
        let shaft_end = (delta_x * delta_x + delta_y * delta_y).sqrt() as i32 - 44;
        let (class, line, head, width) = if shape.is_ring() {
            ("ring", "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0".to_owned(), String::new(), 6)
        } else {
            (
                "arrow",
                format!("M30 0H{}", shaft_end + 1),
                format!("M{shaft_end}-19l34 19l-34 19z"),
                11,
            )
        };
        let (colour, is_dashed) = self.palette.get_stroke(shape.brush);
        let dashes = if is_dashed { r#" stroke-dasharray="16 7""# } else { "" };
        let (x, y, angle) =
            (x + SQUARE_SIZE / 2, y + SQUARE_SIZE / 2, delta_y.atan2(delta_x).to_degrees());
        let render_head = |attributes: String| match head.as_str() {
            "" => String::new(),
            head => format!(r#"<path d="{head}" {attributes}/>"#),
        };
        [
            format!(r#"<g class="{class}" transform="translate({x} {y}) rotate({angle:.2})" fill="none">"#),
            format!(r#"<path d="{line}" stroke="{WHITE}" stroke-width="{}"/>"#, width + 4),
            render_head(format!(r#"stroke="{WHITE}" stroke-width="4""#)),
            format!(r#"<path d="{line}" stroke="{colour}" stroke-width="{width}"{dashes}/>"#),
            render_head(format!(r#"fill="{colour}""#)),
            "</g>".to_owned(),
        ]
        .concat()
    }

    /// On a four-seat board, a piece has a tile that points in its seat's forward direction.
    pub fn render_piece(&self, PlacedPiece { piece, square }: PlacedPiece) -> String {
        let ((x, y), id) =
            (self.get_corner(square), pieces::format_id(piece, self.palette, self.piece_set));
        if !pieces::has_tiles(self.variant) {
            // Older drawing programs do not support plain `href`.
            return format!(r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##);
        }
        let fill = self.palette.get_tile_colour(piece.seat);
        let angle = 90 * piece.seat.index() + if self.flipped { 180 } else { 0 };
        let attributes =
            format!(r#"fill="{fill}" stroke="{BLACK}" stroke-width="2" stroke-linejoin="round""#);
        format!(
            r##"<g transform="translate({x} {y})"><path d="{TILE_PATH}" transform="rotate({angle} 50 50)" {attributes}/><use xlink:href="#{id}" transform="translate(15 15) scale(0.7)"/></g>"##
        )
    }

    /// The piece's letter, on a badge in the lower right corner of its square.
    pub fn render_letter(&self, PlacedPiece { piece, square }: PlacedPiece) -> String {
        let ((x, y), letter) = (self.get_corner(square), piece.kind.letter());
        let PieceColours { fill, line, .. } = if pieces::has_tiles(self.variant) {
            PieceColours { fill: WHITE, line: BLACK, halo: BLACK }
        } else {
            self.palette.get_piece_colours(self.variant.board_kind(), piece.seat)
        };
        let attributes = format!(r#"fill="{fill}" stroke="{line}" stroke-width="2""#);
        let font =
            r#"font-family="Helvetica, Arial, sans-serif" font-size="21" font-weight="bold""#;
        let badge = format!(r#"<circle cx="{}" cy="{}" r="15" {attributes}/>"#, x + 82, y + 82);
        let position = format!(r#"x="{}" y="{}""#, x + 82, y + 89);
        format!(r#"{badge}<text class="letter" {position} {font} fill="{line}">{letter}</text>"#)
    }
}
