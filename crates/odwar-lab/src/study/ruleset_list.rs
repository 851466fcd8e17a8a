//! The predefined lists of rulesets.

use odwar_rules::variants::jetan::menus::{
    MenuEntry, list_museum_rulesets, list_zillions_rulesets,
};
use odwar_rules::{Preset, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesetList {
    /// Every preset of the two-player games.
    Presets,
    /// The four rulesets of the Museum of Abstract Strategy Games.
    Museum,
    /// The Jetan menu of Zillions of Games, without its empty boards.
    Zillions,
    /// Chaturanga with each of its three elephants, and nothing else changed.
    Elephants,
}

impl RulesetList {
    pub const ALL: &'static [RulesetList] =
        &[RulesetList::Presets, RulesetList::Museum, RulesetList::Zillions, RulesetList::Elephants];

    /// The value of `odwar lab run --study`.
    pub const fn name(self) -> &'static str {
        match self {
            RulesetList::Presets => "presets",
            RulesetList::Museum => "museum",
            RulesetList::Zillions => "zillions",
            RulesetList::Elephants => "elephants",
        }
    }

    pub fn rulesets(self) -> Vec<Rules> {
        self.entries().into_iter().map(|(rules, _)| rules).collect()
    }

    fn entries(self) -> Vec<(Rules, Option<String>)> {
        let menu = |owner: &str, entries: Vec<MenuEntry>| {
            let playable = entries.into_iter().filter(|entry| !entry.empty_board);
            let named = |entry: MenuEntry| {
                (entry.rules, Some(format!("{owner}: {} {}", entry.group, entry.title)))
            };
            playable.map(named).collect()
        };
        let elephant = |(rules, name): (&str, &str)| {
            (rules.parse().expect("a valid rule string"), Some(format!("Elephant: {name}")))
        };
        match self {
            RulesetList::Presets => {
                let presets = Preset::all().filter(|preset| preset.variant.is_two_player());
                presets.map(|preset| (preset.rules(), None)).collect()
            }
            RulesetList::Museum => menu("Museum", list_museum_rulesets()),
            RulesetList::Zillions => menu("Zillions", list_zillions_rulesets()),
            RulesetList::Elephants => Vec::from(
                [
                    ("chaturanga", "alfil"),
                    ("chaturanga,elephant=dabbaba", "dabbaba"),
                    ("chaturanga-biruni", "silver"),
                ]
                .map(elephant),
            ),
        }
    }
}

/// The names of `rules` in the lists, such as "Museum: Free Civil".
pub(super) fn find_list_names(rules: Rules) -> Vec<String> {
    let entries = RulesetList::ALL.iter().flat_map(|list| list.entries());
    entries.filter(|(other, _)| *other == rules).filter_map(|(_, name)| name).collect()
}
