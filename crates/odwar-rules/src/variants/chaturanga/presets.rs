//! Chaturanga's presets.

use crate::{BoardPattern, Preset, Variant};

pub(super) const PRESETS: &[Preset] = &[
    Preset {
        name: "chaturanga",
        summary: "Rajas crosswise, the elephant's diagonal leap, and promotion to a lost piece.",
        source: "The common reconstruction, with endings borrowed from shatranj",
        imported_as: Some("chaturanga-fairy"),
        ..Preset::empty(Variant::Chaturanga)
    },
    Preset {
        name: "chaturanga-adli",
        summary: "Elephants start in the corners and leap orthogonally, and the stalemated side wins.",
        source: "Al-Adli (c. 840) on Indian play, as reported by Murray",
        overrides: "setup=corner,elephant=dabbaba,stalemate=wins,bare-king=immediate",
        ..Preset::empty(Variant::Chaturanga)
    },
    Preset {
        name: "chaturanga-biruni",
        summary: "The elephant steps with its four legs and its trunk, like shogi's silver general.",
        source: "Al-Biruni (c. 1030), as reported by Murray",
        overrides: "elephant=silver",
        ..Preset::empty(Variant::Chaturanga)
    },
    Preset {
        name: "chaturanga-fairy",
        summary: "What other programs call chaturanga: Rajas on the e-file, and a bare Raja plays on.",
        source: "Fairy-Stockfish's chaturanga",
        overrides: "setup=facing-e,promotion=mantri,bare-king=off",
        ..Preset::empty(Variant::Chaturanga)
    },
    Preset {
        name: "shatranj",
        summary: "The Persian game: Rajas on the d-file, and a Padati always becomes a Mantri.",
        source: "The Persian game, as in Fairy-Stockfish",
        overrides: "setup=facing-d,promotion=mantri",
        piece_names: &["Baidaq", "Firzan", "Fil", "Faras", "Rukh", "Shah"],
        board_pattern: Some(BoardPattern::Plain),
        ..Preset::empty(Variant::Chaturanga)
    },
];
