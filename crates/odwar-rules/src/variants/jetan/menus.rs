//! Rulesets of Jetan that other publications list under their own names.

use crate::Rules;

/// A named entry in a published list of rulesets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct MenuEntry {
    /// The heading that it is listed under, such as "Chained Civil".
    pub group: &'static str,
    /// Its name under that heading, such as "with Wild Thoats".
    pub title: &'static str,
    pub rules: Rules,
    /// Whether it opens an empty board to set a position up on.
    pub empty_board: bool,
}

fn build_entry(group: &'static str, title: &'static str, rules: &str) -> MenuEntry {
    let rules = rules.parse().expect("the menus hold valid rule strings");
    MenuEntry { group, title, rules, empty_board: title == EMPTY_BOARD }
}

const EMPTY_BOARD: &str = "Empty Board";

/// The four rulesets of the Museum of Abstract Strategy Games, for which "Civil" means that
/// pieces may not turn, and "Wild" that they may.
pub fn list_museum_rulesets() -> Vec<MenuEntry> {
    vec![
        build_entry("Chained", "Civil", "jetan,turning=off"),
        build_entry("Chained", "Wild", "jetan"),
        build_entry("Free", "Civil", "jetan,steps=free,turning=off"),
        build_entry("Free", "Wild", "jetan,steps=free"),
    ]
}

/// The 27 entries of the Jetan menu in Zillions of Games, for which "Civil" means that a piece may
/// turn but not mix orthogonal with diagonal steps, and "Wild" that it may mix them.
pub fn list_zillions_rulesets() -> Vec<MenuEntry> {
    const CHAINED: &str = "with Chained Odwars";
    const FREE: &str = "with Free Odwars";
    const WARRIORS: (&str, &str) = ("with Chained Warriors", "warrior=orthogonal");
    const BOTH: (&str, &str) =
        ("with Chained Warriors and Wild Thoats", "warrior=orthogonal,thoat=wild");
    let group = |group, preset: &str, odwars, extras: &[(&'static str, &str)]| {
        [("standard", ""), ("with Wild Thoats", "thoat=wild"), (odwars, "flier=odwar")]
            .iter()
            .chain(extras)
            .chain(&[(EMPTY_BOARD, "")])
            .map(|(title, overrides)| build_entry(group, title, &format!("{preset},{overrides}")))
            .collect::<Vec<_>>()
    };
    [
        group("Chained", "jetan-chained", CHAINED, &[]),
        group("Chained Civil", "jetan-chained-civil", CHAINED, &[WARRIORS, BOTH]),
        group("Chained Wild", "jetan-chained-wild", CHAINED, &[WARRIORS]),
        group("Free", "jetan-free", FREE, &[]),
        group("Free Civil", "jetan-free-civil", FREE, &[]),
        group("Free Wild", "jetan-free-wild", FREE, &[]),
    ]
    .concat()
}
