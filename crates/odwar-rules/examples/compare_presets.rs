//! Counts the ways in which a game can begin under each preset:
//! `cargo run --release --example compare_presets`.

use odwar_rules::{Position, Preset};

fn main() {
    println!("{:<22}{:>8}{:>12}", "preset", "1 ply", "4 plies");
    for preset in Preset::all() {
        let start = Position::start(preset.rules());
        println!("{:<22}{:>8}{:>12}", preset.name, start.perft(1), start.perft(4));
    }
}
