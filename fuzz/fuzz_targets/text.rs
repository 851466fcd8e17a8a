//! The parsers of FEN, EPD, move text and rule strings. The first byte selects the preset.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/odwar-pgn/tests/support/mod.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&preset, rest)) = bytes.split_first() {
        let text = String::from_utf8_lossy(rest);
        support::check_fen(preset, &text);
        support::check_moves(preset, &text);
        support::check_rules(&text);
    }
});
