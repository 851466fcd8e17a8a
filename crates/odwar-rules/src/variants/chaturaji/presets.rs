//! Chaturaji's presets.

use crate::{Preset, Variant};

pub(super) const PRESETS: &[Preset] = &[
    Preset {
        name: "chaturaji",
        summary: "Four armies and two dice, as al-Biruni saw the game in about 1030.",
        source: "Al-Biruni's India, as reported by H. J. R. Murray and the Ludii database.",
        ..Preset::empty(Variant::Chaturaji)
    },
    Preset {
        name: "chaturaji-bengal",
        summary: "Long dice and the boat's triumph, from a Bengali text of about 1500. Its further rules are left out.",
        source: "Raghunandana, in Murray's translation.",
        overrides: "dice=long,triumph=on",
        ..Preset::empty(Variant::Chaturaji)
    },
    Preset {
        name: "chaturaji-diceless",
        summary: "No dice: each army moves one piece of its choice.",
        source: "Murray reports that India still played without dice in his day. The other rules here are those of chaturaji.",
        overrides: "dice=none",
        ..Preset::empty(Variant::Chaturaji)
    },
];
