//! The engine's XBoard protocol, with each line of the input as a command.

#![no_main]

include!("engine/mod.rs");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The depth keeps short the searches that `hint` and `draw` wait for.
    let session = [b"sd 1\n", bytes].concat();
    run_session(xboard::XBoard::new, &session, "force\nping 1922", "pong 1922");
});
