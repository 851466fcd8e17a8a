//! Knight's tours of rectangular boards, from 1×1 to 26×26.
//!
//! ```
//! use odwar_tour::{Kind, NoTour, Path, Tour};
//!
//! let tour = Tour::find("8x8".parse()?, Some("d4".parse()?), Kind::Closed)?;
//! assert_eq!(tour.squares().len(), 64);
//!
//! let half_board = Tour::find("8x4".parse()?, None, Kind::Closed);
//! assert!(matches!(half_board, Err(NoTour::FourWide { .. })));
//!
//! // Only b3 and c2 lead to the corner a1, so c2 must be the last but one.
//! let path = Path::read("b3 d4 c2 e1", Some("8x8".parse()?))?;
//! assert_eq!(path.hint(Kind::Open)?.keep, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate does no I/O, starts no threads and reads no clock. Its results are
//! deterministic. `docs/architecture.md` in the repository describes the search.

mod board;
mod error;
mod find;
mod hint;
mod historic;
mod parse;
mod path;
mod search;

pub use board::{Board, Square};
pub use error::{InputError, NoTour};
pub use hint::Hint;
pub use historic::Historic;
pub use path::{Kind, Path, Tour};
