//! The PGN reader and writer, in an encoding and under rules that the first byte selects.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/odwar-pgn/tests/support/mod.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&choice, rest)) = bytes.split_first() {
        support::check_pgn_as(choice, rest);
    }
});
