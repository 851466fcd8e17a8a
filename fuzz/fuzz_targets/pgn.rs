//! The PGN reader and writer.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/odwar-pgn/tests/support/mod.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| support::check_pgn(bytes));
