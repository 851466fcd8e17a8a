//! SVG pieces and board diagrams for every game of `odwar-rules`.
//!
//! ```
//! use odwar_diagram::{Diagram, Palette};
//! use odwar_rules::Game;
//!
//! let mut game = Game::new("jetan,setup=facing,first=orange".parse()?);
//! game.play_text("g10d7")?;
//!
//! let svg = Diagram::from(&game)
//!     .palette(Palette::Print)
//!     .caption("The first move of the game at Manator")
//!     .to_svg();
//! assert!(svg.contains("Black to move"));
//! assert!(svg.contains("Last move: g10 to d7."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Diagram`] is one self-contained SVG with literal colours, so browsers, drawing
//! programs and typesetters all read it. For a live board in a web page, use [`PIECE_SPRITE`].
//! A [`TourDiagram`] draws a knight's tour. The crate does no I/O.
//!
//! Without the default feature `tours`, it depends on no Odwar crate but `odwar-rules`.

mod board;
mod diagram;
mod legend;
mod markers;
mod page;
mod palette;
mod pieces;
mod shape;
mod text;
#[cfg(feature = "tours")]
mod tour;

pub use diagram::Diagram;
pub use palette::Palette;
pub use pieces::{FIGURINE_SPRITE, PIECE_SPRITE, PieceSet};
pub use shape::{Brush, ParseShapeError, Shape};
#[cfg(feature = "tours")]
pub use tour::TourDiagram;
