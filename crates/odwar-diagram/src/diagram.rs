//! The builder for a diagram of any game.

use odwar_rules::{Game, Move, Outcome, Position, Setup, Square};

use crate::board::BoardRenderer;
use crate::legend::{format_description, format_status};
use crate::markers::{MoveMarker, list_markers};
use crate::page::Page;
use crate::pieces::render_definitions;
use crate::{Palette, PieceSet, Shape};

/// A framed board with coordinates, and a status line with the turn and any escapes, dice or scores.
/// Its description for screen readers lists every piece. On a four-seat board each piece has a tile
/// that points forward, so the seats differ in shape as well as in colour.
///
/// Create one from any [`Setup`] with [`Diagram::new`], or from a [`Position`] or a [`Game`] with
/// [`From`]. Those two also show a finished game's outcome, and a game marks its last move.
///
/// ```
/// use odwar_diagram::Diagram;
/// use odwar_rules::Setup;
///
/// let setup = Setup::start("chaturanga".parse()?);
/// let svg = Diagram::new(&setup).flipped(true).letters(true).to_svg();
/// assert!(svg.contains("White: Raja e1; Ratha a1, h1;"));
/// # Ok::<(), odwar_rules::RulesError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    setup: Setup,
    outcome: Option<Outcome>,
    last_move: Option<(Square, Square)>,
    flipped: bool,
    palette: Palette,
    letters: bool,
    caption: String,
    piece_set: PieceSet,
    shapes: Vec<Shape>,
    moves_of: Option<Square>,
    status: Option<String>,
}

impl Diagram {
    /// A diagram in colour with rank 1 at the bottom. The set-up need not be a valid position.
    pub fn new(setup: &Setup) -> Diagram {
        Diagram {
            setup: setup.clone(),
            outcome: None,
            last_move: None,
            flipped: false,
            palette: Palette::default(),
            letters: false,
            caption: String::new(),
            piece_set: PieceSet::default(),
            shapes: Vec::new(),
            moves_of: None,
            status: None,
        }
    }

    /// Whether to rotate the board, so that rank 1 is at the top.
    pub fn flipped(self, flipped: bool) -> Diagram {
        Diagram { flipped, ..self }
    }

    /// Outlines the two squares of a move. Any other than a [`Move::Normal`] on this game's board
    /// counts as `None`.
    pub fn last_move(self, last_move: impl Into<Option<Move>>) -> Diagram {
        let squares = last_move.into().and_then(Move::squares);
        Diagram { last_move: squares.filter(|&squares| self.is_on_board(squares)), ..self }
    }

    pub fn palette(self, palette: Palette) -> Diagram {
        Diagram { palette, ..self }
    }

    /// Whether each piece is labelled with its letter.
    pub fn letters(self, letters: bool) -> Diagram {
        Diagram { letters, ..self }
    }

    /// Plain text that is shown under the board and used as the title. Long lines are wrapped,
    /// and a character that XML cannot hold is shown as U+FFFD.
    pub fn caption(self, caption: impl AsRef<str>) -> Diagram {
        Diagram { caption: caption.as_ref().trim().to_owned(), ..self }
    }

    pub fn piece_set(self, piece_set: PieceSet) -> Diagram {
        Diagram { piece_set, ..self }
    }

    /// Draws these arrows and rings, except any with a square outside this game's board.
    pub fn shapes(self, shapes: impl IntoIterator<Item = Shape>) -> Diagram {
        let shapes = shapes.into_iter().filter(|shape| self.is_on_board((shape.from, shape.to)));
        Diagram { shapes: shapes.collect(), ..self }
    }

    /// Shows how the piece on a square moves, whoever is to move: a dot where it can go, a ring
    /// where it can capture, a cross where it could go only to capture, and a diamond where only
    /// the escape takes it. An empty square counts as `None`.
    ///
    /// ```
    /// use odwar_diagram::Diagram;
    /// use odwar_rules::Setup;
    ///
    /// let setup = Setup::from_fen("shatranj".parse()?, "8/8/8/8/3B4/8/8/8")?;
    /// let svg = Diagram::new(&setup).moves_of("d4".parse().ok()).status("").to_svg();
    /// assert!(svg.contains("White: Fil d4. Black: no pieces. Can move to b2, f2, b6, f6."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_of(self, square: impl Into<Option<Square>>) -> Diagram {
        Diagram { moves_of: square.into(), ..self }
    }

    /// Replaces the status line with plain text, such as a translation. An empty `status` also
    /// hides the turn marker.
    pub fn status(self, status: impl AsRef<str>) -> Diagram {
        Diagram { status: Some(status.as_ref().trim().to_owned()), ..self }
    }

    /// The SVG document. It is self-contained, and can be inlined in HTML.
    #[must_use]
    pub fn to_svg(&self) -> String {
        let (setup, rules) = (&self.setup, self.setup.rules());
        let board = BoardRenderer {
            variant: rules.variant(),
            pattern: rules.board_pattern(),
            palette: self.palette,
            piece_set: self.piece_set,
            flipped: self.flipped,
        };
        let status = self.status.clone().unwrap_or_else(|| format_status(setup, self.outcome));
        let markers = self.moves_of.map_or_else(Vec::new, |square| list_markers(setup, square));
        // A preset that renames the pieces, such as shatranj, is presented as a game of its own.
        let royal = rules.variant().royal_kind();
        let has_own_names = rules.piece_name(royal) != royal.name();
        Page {
            board_size: board.size(),
            game_name: if has_own_names { rules.preset().name } else { rules.variant().name() },
            caption: &self.caption,
            description: format_description(setup, &status, self.last_move, &markers, &self.shapes),
            status,
            definitions: render_definitions(setup, self.palette, self.piece_set),
            layers: self.render_layers(&board, &markers),
        }
        .to_svg()
    }

    fn is_on_board(&self, squares: (Square, Square)) -> bool {
        let variant = self.setup.rules().variant();
        variant.has_square(squares.0) && variant.has_square(squares.1)
    }

    /// The board from the bottom layer up.
    fn render_layers(
        &self,
        board: &BoardRenderer,
        markers: &[(Square, MoveMarker)],
    ) -> Vec<String> {
        let mut layers =
            vec![board.render_frame(), board.render_squares(), board.render_coordinates()];
        if board.variant.is_two_player()
            && self.outcome.is_none()
            && self.status.as_deref() != Some("")
        {
            layers.push(board.render_turn_marker(self.setup.turn));
        }
        layers.extend(self.last_move.map(|squares| board.render_last_move(squares)));
        layers.extend(markers.iter().map(|&(square, marker)| board.render_marker(square, marker)));
        layers.extend(self.setup.pieces().map(|placed| board.render_piece(placed)));
        layers.extend(self.shapes.iter().map(|&shape| board.render_shape(shape)));
        if self.letters {
            layers.extend(self.setup.pieces().map(|placed| board.render_letter(placed)));
        }
        layers
    }
}

impl From<&Position> for Diagram {
    fn from(position: &Position) -> Diagram {
        Diagram { outcome: position.outcome(), ..Diagram::new(&position.to_setup()) }
    }
}

impl From<&Game> for Diagram {
    fn from(game: &Game) -> Diagram {
        let last_move = game.moves().iter().copied().rfind(|mv| mv.squares().is_some());
        Diagram::from(game.position()).last_move(last_move)
    }
}
