//! A knight's tour, or a partial one.

use odwar_rules::BoardKind;
use odwar_tour::{Path, Square};

use crate::Palette;
use crate::board::{FRAME_WIDTH, SQUARE_SIZE};
use crate::page::{FONTS, render_footer};
use crate::palette::{BLACK, BoardColours, WHITE};
use crate::text::escape_xml;

/// The page is at least this wide inside its margins, so that a caption fits under a narrow board.
const MIN_CONTENT_WIDTH: i32 = 4 * SQUARE_SIZE;

/// A picture of a knight's path: a line through numbered squares. A closed tour's last move is
/// dashed. For screen readers it lists the squares.
///
/// This is the example of `docs/tours.md`:
///
/// ```
/// use odwar_tour::{Kind, Path, Tour};
///
/// let tour = Tour::find("8x8".parse()?, Some("d4".parse()?), Kind::Closed)?;
/// let hint = Path::read("b3 d4 c2 e1", None)?.hint(Kind::Open)?;
/// let svg = odwar_diagram::TourDiagram::new(&tour).to_svg();
///
/// assert_eq!(hint.keep, 2);
/// assert!(svg.contains("<desc>d4 "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TourDiagram {
    path: Path,
    palette: Palette,
    numbers: bool,
    caption: String,
}

impl TourDiagram {
    /// A diagram in colour, with numbers, of a path or a tour.
    pub fn new(path: impl AsRef<Path>) -> TourDiagram {
        let (path, palette) = (path.as_ref().clone(), Palette::default());
        TourDiagram { path, palette, numbers: true, caption: String::new() }
    }

    pub fn palette(self, palette: Palette) -> TourDiagram {
        TourDiagram { palette, ..self }
    }

    /// Whether the steps are numbered. The line's pattern is clearer without numbers.
    pub fn numbers(self, numbers: bool) -> TourDiagram {
        TourDiagram { numbers, ..self }
    }

    /// Plain text that is shown under the board and used as the title.
    pub fn caption(self, caption: impl AsRef<str>) -> TourDiagram {
        TourDiagram { caption: caption.as_ref().trim().to_owned(), ..self }
    }

    /// The SVG document. It is self-contained, and can be inlined in HTML.
    #[must_use]
    pub fn to_svg(&self) -> String {
        let (board_width, board_height) = self.size();
        let content_width =
            if self.caption.is_empty() { board_width } else { board_width.max(MIN_CONTENT_WIDTH) };
        let (caption, bottom) = match self.caption.as_str() {
            "" => (Vec::new(), board_height + FRAME_WIDTH),
            caption => render_footer(caption, "", content_width, board_height),
        };
        let (width, height) = (content_width + 2 * FRAME_WIDTH, bottom + FRAME_WIDTH);
        let title = match self.caption.as_str() {
            "" => format!("A knight's path on the {} board", self.path.board()),
            caption => escape_xml(caption),
        };
        let squares: Vec<_> = self.path.squares().iter().map(Square::to_string).collect();
        let page = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="-{FRAME_WIDTH} -{FRAME_WIDTH} {width} {height}" role="img" font-family="{FONTS}" text-anchor="middle">"#,
                width / 2,
                height / 2,
            ),
            format!("<title>{title}</title>\n<desc>{}</desc>", squares.join(" ")),
            format!(
                r#"<rect x="-{FRAME_WIDTH}" y="-{FRAME_WIDTH}" width="{width}" height="{height}" fill="{WHITE}"/>"#
            ),
            format!(r#"<g transform="translate({})">"#, (content_width - board_width) / 2),
            self.render_board(),
            self.render_line(),
            self.render_steps() + "</g>",
        ];
        [&page[..], &caption].concat().join("\n") + "\n</svg>\n"
    }

    fn size(&self) -> (i32, i32) {
        let board = self.path.board();
        (i32::from(board.files()) * SQUARE_SIZE, i32::from(board.ranks()) * SQUARE_SIZE)
    }

    fn colours(&self) -> BoardColours {
        self.palette.get_board_colours(BoardKind::EightByEight)
    }

    fn get_centre(&self, square: Square) -> (i32, i32) {
        let get_offset = |line: u8| i32::from(line) * SQUARE_SIZE + SQUARE_SIZE / 2;
        (get_offset(square.file()), self.size().1 - get_offset(square.rank()))
    }

    fn render_board(&self) -> String {
        let (BoardColours { light, dark, frame, trim, .. }, (board_width, board_height)) =
            (self.colours(), self.size());
        let (mut shaded, mut labels) = (String::new(), String::new());
        for square in self.path.board().squares() {
            let ((x, y), name) = (self.get_centre(square), square.to_string());
            if square.is_dark() {
                shaded += &format!("M{x} {y}m-50-50h100v100h-100z");
            }
            if square.rank() == 0 {
                labels +=
                    &format!(r#"<text x="{x}" y="{}">{}</text>"#, board_height + 34, &name[..1]);
            }
            if square.file() == 0 {
                labels += &format!(r#"<text x="-26" y="{}">{}</text>"#, y + 9, &name[1..]);
            }
        }
        let (width, height) = (board_width + 2 * FRAME_WIDTH, board_height + 2 * FRAME_WIDTH);
        format!(
            r#"<rect x="-{FRAME_WIDTH}" y="-{FRAME_WIDTH}" width="{width}" height="{height}" fill="{frame}"/>
<rect width="{board_width}" height="{board_height}" fill="{light}" stroke="{trim}" stroke-width="2"/>
<path fill="{dark}" fill-opacity="0.22" d="{shaded}"/>
<g class="coordinates" font-size="26" fill="{trim}">{labels}</g>"#
        )
    }

    fn render_line(&self) -> String {
        let squares = self.path.squares();
        let render_polyline = |class: &str, squares: &[Square], dashes: &str| {
            let centres = squares.iter().map(|&square| self.get_centre(square));
            let points: Vec<_> = centres.map(|(x, y)| format!("{x},{y}")).collect();
            format!(
                r#"<polyline class="{class}" points="{}" fill="none" stroke="{}" stroke-width="5" stroke-linejoin="round"{dashes}/>"#,
                points.join(" "),
                self.colours().highlight,
            )
        };
        let closing = self.path.to_tour(odwar_tour::Kind::Closed).map(|tour| {
            render_polyline("closing", &[tour.last(), tour.first()], r#" stroke-dasharray="12 10""#)
        });
        render_polyline("moves", squares, "") + &closing.unwrap_or_default()
    }

    /// A disc on each square. The first is filled, and the last has a thick outline.
    fn render_steps(&self) -> String {
        let (squares, stroke) = (self.path.squares(), self.colours().highlight);
        let render_disc = |(index, &square): (usize, &Square)| {
            let ((x, y), step) = (self.get_centre(square), index + 1);
            let is_end = step == 1 || step == squares.len();
            let (fill, text_colour) = if step == 1 { (stroke, WHITE) } else { (WHITE, BLACK) };
            let radius = match (self.numbers, is_end) {
                (true, _) => 25,
                (false, true) => 15,
                (false, false) => 6,
            };
            let stroke_width = if is_end { 7 } else { 2 };
            let number =
                format!(r#"<text x="{x}" y="{}" fill="{text_colour}">{step}</text>"#, y + 9);
            format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="{stroke_width}"/>{}"#,
                if self.numbers { &number } else { "" }
            )
        };
        let discs: Vec<_> = squares.iter().enumerate().map(render_disc).collect();
        format!(r#"<g class="steps" font-size="25">{}</g>"#, discs.join("\n"))
    }
}
