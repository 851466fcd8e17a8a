//! Jetan's presets.

use crate::{Preset, Variant};

const ZILLIONS: &str = "Zillions of Games";

/// New presets go last, because seeded training games select a preset by its index.
pub(super) const PRESETS: &[Preset] = &[
    Preset {
        name: "jetan",
        summary: "The usual reading: exact steps, free turning, and a draw when a lesser piece takes a Chief.",
        source: "Handscomb and Smith's suggested standard, as reported from Abstract Games 6 (2001)",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-modern",
        summary: "The usual reading, but play goes on when a lesser piece takes a Chief.",
        source: "The players' usual cure for draws, as told by the Museum of Abstract Strategy Games",
        overrides: "chief-loss=retire",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-appendix",
        summary: "The novel's Appendix alone: Thoats do not jump, and Panthans may fall back diagonally.",
        source: "Burroughs' Appendix, with exact steps and \"backward\" read as straight back",
        overrides: "thoat=free,panthan=seven",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-chapter2",
        summary: "The novel's chapter II alone: the Chief moves in lines, and the Princess fights and has no escape.",
        source: "Burroughs' chapter II, with exact steps and \"backward\" read as straight back",
        overrides: "chief=straight,warrior=straight,panthan=seven,princess=fighting,escape=none",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-chained",
        summary: "The strictest reading: exact steps, and Chief and Princess move only in lines.",
        source: ZILLIONS,
        overrides: "chief=straight,thoat=chained,escape=line",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-chained-civil",
        summary: "Exact steps; Chief, Princess and Warrior turn, but do not mix orthogonal with diagonal.",
        source: ZILLIONS,
        overrides: "chief=civil,warrior=civil,thoat=chained",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-chained-wild",
        summary: "Exact steps; Chief, Princess and Warrior mix orthogonal with diagonal.",
        source: ZILLIONS,
        overrides: "warrior=wild,thoat=chained",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-free",
        summary: "Pieces may stop short, and Chief and Princess move only in lines.",
        source: ZILLIONS,
        overrides: "steps=free,chief=straight,thoat=free,panthan=seven,escape=line",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-free-civil",
        summary: "Pieces may stop short; Chief, Princess and Warrior turn, but do not mix orthogonal with diagonal.",
        source: ZILLIONS,
        overrides: "steps=free,chief=civil,warrior=civil,thoat=free,panthan=seven",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-free-wild",
        summary: "The loosest reading: pieces may stop short, and Chief, Princess and Warrior mix their steps.",
        source: ZILLIONS,
        overrides: "steps=free,warrior=wild,thoat=free,panthan=seven",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-decisive",
        summary: "The usual reading, but whoever captures the enemy Chief wins.",
        source: "Our own: the one change that does most against draws",
        overrides: "chief-loss=lose",
        ..Preset::empty(Variant::Jetan)
    },
    Preset {
        name: "jetan-helium",
        summary: "Our best game: Chief and Princess move in lines, she is easily frightened and has no escape, and to capture either wins.",
        source: "Our own: Zillions' Chained pieces with its Wild Warrior, Smith's Frightened Princess, and no escape as in chapter II",
        overrides: "chief=straight,warrior=wild,thoat=chained,princess=frightened,escape=none,chief-loss=lose",
        ..Preset::empty(Variant::Jetan)
    },
];
