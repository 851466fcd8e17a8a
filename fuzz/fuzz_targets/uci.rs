//! The engine's UCI, with each line of the input as a command.

#![no_main]

include!("engine/mod.rs");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let probe =
        "stop\nsetoption name Rules value jetan\nposition startpos\ngo depth 1 searchmoves j2i4";
    run_session(uci::Uci::new, bytes, probe, "bestmove j2i4");
});
