//! Draws the board of any game, in colour or in plain ASCII.

use anstyle::{Ansi256Color, Style};
use odwar_rules::{BoardPattern, Game, Move, Piece, Position, Seat, Side, Square, Variant};

use super::status;
use super::style::{apply_style, has_colour};

// Indices above 15, which terminal themes do not redefine.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const ORANGE: u8 = 208;
const DARK_GREY: u8 = 246;
const LIGHT_GREY: u8 = 250;
const TAN: u8 = 180;
const BROWN: u8 = 94;
const BLUE: u8 = 74;
const VIOLET: u8 = 183;
const RED: u8 = 196;
const GREEN: u8 = 107;

/// The foreground and background of seats that are not named after a colour, by [`Seat::index`].
const SEAT_COLOURS: [(u8, u8); 4] = [(WHITE, 28), (BLACK, 220), (WHITE, BLACK), (WHITE, 160)];

/// A position with highlighted squares.
pub struct BoardView<'a> {
    position: &'a Position,
    is_flipped: bool,
    has_colour: bool,
    /// The first entry for a square takes precedence.
    highlights: Vec<(Square, Highlight)>,
}

#[derive(Clone, Copy)]
enum Highlight {
    Target,
    Escape,
    Attacked,
    Destination,
    /// A move starts here or passes through.
    Path,
}

impl<'a> BoardView<'a> {
    /// The current position, with the last turn that moved a piece highlighted.
    pub fn new(game: &'a Game, is_flipped: bool) -> BoardView<'a> {
        let (position, moves) = (game.position(), game.moves());
        let last_ply = moves.iter().rposition(|mv| mv.to().is_some());
        let plies = last_ply.map_or(0..0, |ply| status::find_turn_start(game, ply)..ply + 1);
        BoardView { position, is_flipped, has_colour: has_colour(), highlights: Vec::new() }
            .with_highlights(highlight_moves(&game.positions()[plies.start], &moves[plies]))
    }

    /// Highlights `moves`, which are not yet played, instead of the last turn.
    pub fn with_moves(self, moves: &[Move]) -> Self {
        let highlights = highlight_moves(self.position, moves);
        self.with_highlights(highlights)
    }

    /// Highlights the destinations of the piece on `from`, instead of the last turn.
    pub fn with_targets(self, from: Square, targets: &[Square], escapes: &[Square]) -> Self {
        let targets = targets.iter().map(|&square| (square, Highlight::Target));
        let escapes = escapes.iter().map(|&square| (square, Highlight::Escape));
        let mut view = self.with_highlights(vec![(from, Highlight::Destination)]);
        view.highlights.splice(0..0, targets.chain(escapes));
        view
    }

    /// Replaces the highlights. That of an attacked royal piece takes precedence over them.
    fn with_highlights(self, highlights: Vec<(Square, Highlight)>) -> Self {
        let seats = self.variant().seats().iter().filter(|_| self.position.outcome().is_none());
        let attacked = seats.filter_map(|&seat| self.position.attacked_royal(seat));
        let attacked = attacked.map(|square| (square, Highlight::Attacked));
        BoardView { highlights: attacked.chain(highlights).collect(), ..self }
    }

    /// The board with its coordinates, and a legend on its right.
    pub fn render(&self) -> String {
        let size = self.variant().board_size();
        let orient = |index: u8| if self.is_flipped { size - 1 - index } else { index };
        let width = 2 + self.get_label_width();
        let files: String = (0..size)
            .map(|column| format!("{:<width$}", char::from(b'a' + orient(column))))
            .collect();
        let file_row = format!("    {}\n", files.trim_end());
        let mut legend = self.build_legend().into_iter();
        let mut text = file_row.clone();
        for rank in (0..size).rev().map(orient) {
            let squares = (0..size).filter_map(|column| Square::new(orient(column), rank));
            let render_square =
                if self.has_colour { Self::render_coloured } else { Self::render_plain };
            let row: String = squares.map(|square| render_square(self, square)).collect();
            let (number, legend_line) = (rank + 1, legend.next().unwrap_or_default());
            text += format!("{number:>2} {row} {number:<2}   {legend_line}").trim_end();
            text.push('\n');
        }
        text + &file_row
    }

    fn variant(&self) -> Variant {
        self.position.variant()
    }

    /// With four seats, a label includes the seat's letter, so that it is readable without colour.
    fn get_label_width(&self) -> usize {
        Piece::new(Seat::South, self.variant().pawn_kind()).fen_text().len()
    }

    /// One line for each rank.
    fn build_legend(&self) -> Vec<String> {
        let (rules, kinds) = (self.position.rules(), self.variant().piece_kinds().iter().rev());
        let kinds = kinds.map(|&kind| format!("{} {:<7}", kind.letter(), rules.piece_name(kind)));
        let Some(scores) = self.position.scores() else {
            let top = if self.is_flipped { Side::South } else { Side::North };
            let [top, bottom] = [top, !top].map(|side| self.format_side(side));
            return [top].into_iter().chain(kinds).chain([bottom]).collect();
        };
        let seats = rules.seats().iter().map(|&seat| self.format_score(seat, scores[seat]));
        let kinds: Vec<_> = kinds.collect();
        let kind_rows = kinds.chunks(2).map(|pair| format!(" {}", pair.join(" ")));
        seats.chain([String::new()]).chain(kind_rows).collect()
    }

    fn format_side(&self, side: Side) -> String {
        let name = self.variant().seat_name(side);
        match side {
            _ if self.has_colour => {
                apply_style(self.get_seat_style(side.seat()), format!(" {name} "))
            }
            Side::South => format!("{name} (upper case)"),
            Side::North => format!("{name} (lower case)"),
        }
    }

    fn format_score(&self, seat: Seat, score: u16) -> String {
        let name = format!(" {} {seat:<5} ", seat.letter());
        let name =
            if self.has_colour { apply_style(self.get_seat_style(seat), name) } else { name };
        let king = Piece::new(seat, self.variant().royal_kind());
        let has_king = self.position.pieces().any(|placed| placed.piece == king);
        let state = match (self.position.is_eliminated(seat), has_king) {
            (true, _) => "  out",
            (false, false) => "  no king",
            (false, true) => "",
        };
        format!("{name}{score:>3}{state}")
    }

    fn get_highlight(&self, square: Square) -> Option<Highlight> {
        self.highlights.iter().find(|entry| entry.0 == square).map(|&(_, highlight)| highlight)
    }

    fn has_cross(&self, square: Square) -> bool {
        self.position.rules().board_pattern() == BoardPattern::Ashtapada && square.is_marked()
    }

    fn render_plain(&self, square: Square) -> String {
        let piece = self.position.piece_at(square);
        let ([left, right], symbol) = match self.get_highlight(square) {
            Some(Highlight::Target) => (['(', ')'], " "),
            Some(Highlight::Attacked) => (['!', '!'], " "),
            Some(Highlight::Destination) if piece.is_some() => (['[', ']'], " "),
            Some(Highlight::Destination | Highlight::Path) => ([' ', ' '], "*"),
            Some(Highlight::Escape) => ([' ', ' '], "~"),
            None => ([' ', ' '], if self.has_cross(square) { "+" } else { "." }),
        };
        let label = piece.map_or_else(|| symbol.to_owned(), Piece::fen_text);
        format!("{left}{label:<0$}{right}", self.get_label_width())
    }

    fn render_coloured(&self, square: Square) -> String {
        let (background, symbol) = match self.get_highlight(square) {
            Some(Highlight::Target) => (BLUE, '•'),
            Some(Highlight::Escape) => (VIOLET, '~'),
            Some(Highlight::Attacked) => (RED, '•'),
            Some(Highlight::Destination | Highlight::Path) => (GREEN, '•'),
            None if self.has_cross(square) => (TAN, '×'),
            None if self.position.rules().board_pattern() != BoardPattern::Checkered => (TAN, '·'),
            None if square.file() % 2 == square.rank() % 2 => (DARK_GREY, ' '),
            None => (LIGHT_GREY, ' '),
        };
        let Some(piece) = self.position.piece_at(square) else {
            let text = format!(" {symbol:<0$} ", self.get_label_width());
            return apply_style(build_style(BROWN, background), text);
        };
        let label = if self.variant().is_two_player() {
            piece.kind.letter().into()
        } else {
            piece.fen_text()
        };
        // Half blocks pad the label in the seat's colour, so that it is visible on any background.
        let style = self.get_seat_style(piece.seat);
        let edge_style = build_style(BLACK, background).fg_color(style.get_bg_color());
        apply_style(edge_style, '▐') + &apply_style(style, label) + &apply_style(edge_style, '▌')
    }

    fn get_seat_style(&self, seat: Seat) -> Style {
        let (foreground, background) = match self.variant().seat_name(seat) {
            "White" => (BLACK, WHITE),
            "Black" => (WHITE, BLACK),
            "Orange" => (BLACK, ORANGE),
            _ => SEAT_COLOURS[seat.index()],
        };
        build_style(foreground, background).bold()
    }
}

/// `moves` are one turn's, which starts in `start`.
fn highlight_moves(start: &Position, moves: &[Move]) -> Vec<(Square, Highlight)> {
    let destinations = moves.iter().filter_map(|mv| Some((mv.to()?, Highlight::Destination)));
    let paths = moves.iter().filter_map(|&mv| find_path(start, mv)).flatten();
    destinations.chain(paths.map(|square| (square, Highlight::Path))).collect()
}

/// With four seats it is only the origin, because the paths of a turn's two moves could overlap.
fn find_path(position: &Position, mv: Move) -> Option<Vec<Square>> {
    let (from, to) = mv.squares()?;
    if !position.variant().is_two_player() {
        return Some(vec![from]);
    }
    if !position.rules().piece(position.piece_at(from)?.kind)?.movement.slides() {
        return position.walk(mv);
    }
    let (files, ranks) = (to.file().cmp(&from.file()) as i8, to.rank().cmp(&from.rank()) as i8);
    (0..from.distance(to) as i8).map(|step| from.offset(step * files, step * ranks)).collect()
}

fn build_style(foreground: u8, background: u8) -> Style {
    Ansi256Color(foreground).on(Ansi256Color(background))
}
