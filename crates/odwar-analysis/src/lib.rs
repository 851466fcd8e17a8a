//! Analysis built on the engine: move review, hints, PGN annotation and puzzles.
//!
//! The crate does no I/O and starts no threads. It is internal to Odwar's programs. Its functions
//! take two-player games unless they state otherwise.

pub mod annotation;
pub mod hints;
pub mod material;
pub mod puzzles;
pub mod review;
pub mod tactics;

use odwar_rules::board::splitmix64;

/// A platform-independent hash. Puzzle ids and resume keys store it, so it must never change.
pub fn hash_text(text: &str) -> u64 {
    hash_text_with_seed(text, 0)
}

fn hash_text_with_seed(text: &str, seed: u64) -> u64 {
    text.bytes().fold(seed, |hash, byte| splitmix64(hash ^ u64::from(byte)))
}
