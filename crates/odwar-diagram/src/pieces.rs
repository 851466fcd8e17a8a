//! The piece sprites, and their drawings with one seat's colours substituted.

use odwar_rules::{BoardKind, Piece, Seat, Setup, Variant};

use crate::Palette;
use crate::palette::PieceColours;

/// The piece set: an SVG sprite with a `<symbol>` for each [`odwar_rules::PieceKind::symbol`],
/// whose view box is one whole square.
///
/// One drawing serves both sides. Three CSS custom properties colour it: `--piece-fill` (the body),
/// `--piece-line` (the details) and `--piece-halo` (the rim). A comment at the top of the sprite
/// gives the colours of [`Palette::Colour`].
///
/// ```html
/// <svg style="--piece-fill: #ffb84d; --piece-line: #2b1608; --piece-halo: #2b1608">
///   <use href="pieces.svg#chief"/>
/// </svg>
/// ```
pub const PIECE_SPRITE: &str = include_str!("../assets/pieces.svg");

/// Chess figurines for the games with the `figurines` capability, as a sprite like [`PIECE_SPRITE`].
/// Its ids have the prefix `figurine-`.
pub const FIGURINE_SPRITE: &str = include_str!("../assets/figurines.svg");

/// The drawings of a diagram's pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PieceSet {
    /// Each game's own.
    #[default]
    Odwar,
    /// The figurines of modern chess, as books print chaturanga and shatranj: the queen is the
    /// Mantri, and the bishop the Gaja. A game without figurines uses its own drawings.
    Figurines,
}

/// Returns the sprite that has the drawing of `piece`, and the prefix of that sprite's ids.
fn select_sprite(piece: Piece, set: PieceSet) -> (&'static str, &'static str) {
    if set == PieceSet::Figurines && piece.kind.variant().capabilities().figurines {
        (FIGURINE_SPRITE, "figurine-")
    } else {
        (PIECE_SPRITE, "")
    }
}

/// The id includes every input of the drawing, so that diagrams in one web page cannot conflict.
pub(crate) fn format_id(piece: Piece, palette: Palette, set: PieceSet) -> String {
    let variant = piece.kind.variant();
    let owner = if has_tiles(variant) { variant.id() } else { piece.owner_name() };
    let (_, prefix) = select_sprite(piece, set);
    format!("odwar-{}-{}-{prefix}{}", palette.id(), owner.to_lowercase(), piece.kind.id())
}

/// Whether every seat has the same piece colours, and is identified by a tile under each piece.
pub(crate) fn has_tiles(variant: Variant) -> bool {
    variant.board_kind() == BoardKind::FourSeat
}

/// One `<g>` for each distinct [`format_id`] of the pieces of `setup`.
pub(crate) fn render_definitions(setup: &Setup, palette: Palette, set: PieceSet) -> String {
    let mut pieces: Vec<_> = setup.pieces().map(|placed| placed.piece).collect();
    if has_tiles(setup.rules().variant()) {
        pieces.iter_mut().for_each(|piece| piece.seat = Seat::South);
    }
    pieces.sort_by_key(|piece| (piece.seat, piece.kind));
    pieces.dedup();
    pieces.into_iter().map(|piece| render_definition(piece, palette, set)).collect()
}

fn render_definition(piece: Piece, palette: Palette, set: PieceSet) -> String {
    let PieceColours { fill, line, halo } =
        palette.get_piece_colours(piece.kind.variant().board_kind(), piece.seat);
    let (sprite, prefix) = select_sprite(piece, set);
    let start_tag =
        format!(r#"<symbol id="{prefix}{}" viewBox="0 0 100 100">"#, piece.kind.symbol());
    let (symbol, _) = (sprite.split_once(&start_tag))
        .and_then(|(_, rest)| rest.split_once("</symbol>"))
        .expect("the sprite has a symbol for every piece kind");
    let shapes = String::from_iter(symbol.lines().map(str::trim))
        .replace("var(--piece-fill)", fill)
        .replace("var(--piece-line)", line)
        .replace("var(--piece-halo)", halo);
    format!("<g id=\"{}\">{shapes}</g>\n", format_id(piece, palette, set))
}
