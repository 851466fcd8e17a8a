//! Reads PGN in stages: bytes to text, text to each game's tokens, and tokens to a record.

pub mod decode;
mod detect;
pub mod error;
pub mod reader;
mod replay;
mod scan;
mod source;
mod syntax;
mod tokens;
mod unvalidated;
mod validate;
pub mod warning;
