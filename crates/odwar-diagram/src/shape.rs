//! Arrows and rings, in the notation of PGN's `[%cal]` and `[%csl]` commands.

use std::fmt;
use std::str::FromStr;

use odwar_rules::Square;
use odwar_rules::text_format::normalize;

/// The colour of a [`Shape`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Brush {
    /// `G`. In print, black.
    #[default]
    Green,
    /// `R`. In print, black and dashed.
    Red,
    /// `B`. In print, grey.
    Blue,
    /// `Y`. In print, grey and dashed.
    Yellow,
}

impl Brush {
    const ALL: [Brush; 4] = [Brush::Green, Brush::Red, Brush::Blue, Brush::Yellow];

    fn letter(self) -> char {
        match self {
            Brush::Green => 'G',
            Brush::Red => 'R',
            Brush::Blue => 'B',
            Brush::Yellow => 'Y',
        }
    }
}

/// An arrow between two squares, or a ring on one.
///
/// It is written as lichess writes it, with its brush's letter first. On input, `G` may be
/// omitted.
///
/// ```
/// use odwar_diagram::{Brush, Shape};
///
/// let arrow: Shape = "e2e4".parse()?;
/// assert_eq!((arrow.brush, arrow.to_string().as_str()), (Brush::Green, "Ge2e4"));
/// assert!("Rj10".parse::<Shape>()?.is_ring());
/// # Ok::<(), odwar_diagram::ParseShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The arrow's tail.
    pub from: Square,
    /// The arrow's head. For a ring, it equals `from`.
    pub to: Square,
    pub brush: Brush,
}

impl Shape {
    /// An arrow, or a ring if the squares are the same.
    pub fn new(from: Square, to: Square, brush: Brush) -> Shape {
        Shape { from, to, brush }
    }

    /// Whether it marks a single square.
    pub fn is_ring(self) -> bool {
        self.from == self.to
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.brush.letter(), self.from)?;
        if self.is_ring() { Ok(()) } else { write!(f, "{}", self.to) }
    }
}

/// The text is neither an arrow nor a ring.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is neither an arrow nor a ring: write two squares or one, as in e2e4 or d5, \
     after G, R, B or Y for a colour"
)]
pub struct ParseShapeError(String);

impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(text: &str) -> Result<Shape, ParseShapeError> {
        let is_letter = |letter: char| letter.is_ascii_alphabetic();
        let parse = |text: &str| {
            // B and G are also files, so a brush's letter must be followed by a file.
            let with_brush = Brush::ALL.into_iter().find_map(|brush| {
                let rest = text.strip_prefix(brush.letter())?;
                rest.starts_with(is_letter).then_some((brush, rest))
            });
            let (brush, squares) = with_brush.unwrap_or((Brush::default(), text));
            let last = squares.rfind(is_letter)?;
            let (from, to) = if last == 0 { (squares, squares) } else { squares.split_at(last) };
            Some(Shape::new(from.parse().ok()?, to.parse().ok()?, brush))
        };
        parse(&normalize(text).to_ascii_uppercase()).ok_or_else(|| ParseShapeError(text.to_owned()))
    }
}
