//! Game records for every game of `odwar-rules`: a PGN reader, a PGN writer and a move tree.
//!
//! ```
//! use odwar_pgn::{Nag, NodeId, Reader};
//!
//! let file = "[Variant \"Shatranj\"]\n\n1. g1f3 e6 {solid} 2. e3 *";
//! for entry in Reader::new(file.as_bytes()) {
//!     let mut record = entry?.record;
//!     assert_eq!(record.game().moves().len(), 3);
//!
//!     let other = record.add_move(NodeId::ROOT, "d2d3".parse()?)?;
//!     record.notes_mut(other).nags.push(Nag::INTERESTING);
//!     record.set_tag("White", "As-Suli")?;
//!     assert!(record.to_string().ends_with("1. Nf3 (1. d3!?) 1... e6 {solid} 2. e3 *\n\n"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Type | Is |
//! |---|---|
//! | [`Record`] | tags, a start, a tree of legal moves with [`Notes`], and a result; `Display` writes it as PGN |
//! | [`Reader`] | the games of any [`std::io::Read`], one at a time, in constant memory |
//! | [`Entry`] | a record that was read, with a [`ParseWarning`] for each assumption or correction |
//! | [`ReadError`] | an invalid game's line and cause; the games after it are still read |
//!
//! A collection is a concatenation of records, so `write!(file, "{record}")` streams one. The
//! crate opens no files and starts no threads. With the `serde` feature, errors and warnings
//! serialize.

mod cursor;
mod ending;
mod limits;
mod line_wrapper;
mod notes;
mod read;
mod record;
mod result;
mod tags;
mod write;

pub use cursor::{AddError, Cursor};
pub use encoding_rs::Encoding;
pub use ending::{DeclaredResult, Termination};
pub use limits::Limit;
pub use notes::{Evaluation, Nag, Notes};
pub use read::decode::decode_text;
pub use read::error::{BadMove, OptionSyntax, ReadError, ReadErrorKind};
pub use read::reader::{Entry, Reader};
pub use read::warning::ParseWarning;
pub use record::{NodeId, Record};
pub use result::GameResult;
pub use tags::TagError;
