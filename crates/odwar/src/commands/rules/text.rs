//! The text output of `odwar rules`.

use odwar_rules::variants::jetan::menus::{
    MenuEntry, list_museum_rulesets, list_zillions_rulesets,
};
use odwar_rules::{Game, RuleOption, Rules, Variant};

use crate::terminal::rules_guide::{format_guide, get_provenance_label};
use crate::terminal::{BoardView, bold, format_item, format_paragraph};

/// Every preset and option, and the rulesets of other publications.
pub fn format_catalog() -> String {
    let mut text = format_paragraph(
        0,
        "A rule string is a preset followed by overrides, such as jetan-free,thoat=wild. \
         `odwar rules RULES` explains one, with its sources.",
    );
    for variant in Variant::ALL {
        let suffix = if variant.is_two_player() { "" } else { ", the game for four" };
        text += &format_heading(&format!("Presets of {variant}{suffix}"));
        for preset in variant.presets() {
            let description = format!("{} [{}]", preset.summary, preset.source);
            text += &format_item(2, &bold(preset.name), 21, &description);
        }
        if !variant.options().is_empty() {
            text += &format_heading(&format!("Options of {variant}"));
            text.extend(variant.options().iter().map(format_option));
        }
    }
    text += &format_heading("The readings of the Museum of Abstract Strategy Games");
    text += &format_paragraph(2, "Here Civil pieces may not turn, and Wild ones may.");
    text += &format_menu(&list_museum_rulesets());
    text += &format_heading("The Jetan menu of Zillions of Games");
    text += &format_paragraph(
        2,
        "Here Civil pieces may turn but not mix orthogonal with diagonal steps, and Wild ones may \
         mix them. For an Empty Board, set the position up with --fen.",
    );
    text + &format_menu(&list_zillions_rulesets())
}

pub fn format_ruleset(rules: Rules) -> String {
    let preset = rules.preset();
    let mut text = format_paragraph(0, &bold(rules));
    text += &format_item(2, "Preset:", 9, &format!("{}. {}", preset.name, preset.summary));
    text += &format_item(2, "Source:", 9, preset.source);
    let external_names = list_external_names(rules);
    if !external_names.is_empty() {
        text += &format_item(2, "Also:", 9, &external_names.join("; "));
    }
    text += &format!("\n{}\n", BoardView::new(&Game::new(rules), false).render());
    text += &format_guide(rules);
    if !rules.variant().options().is_empty() {
        text += &format_heading("Options and their sources");
        text.extend(rules.settings().map(|(option, value)| format_setting(rules, option, &value)));
    }
    text
}

fn format_setting(rules: Rules, option: &RuleOption, value: &str) -> String {
    let mut title = bold(format!("{}={value}", option.name));
    let preset_value = rules.preset().rules().get(option.name).filter(|default| default != value);
    title.extend(preset_value.map(|default| format!(" (the preset has {default})")));
    let description = format!("{} {}", option.summary, option.meaning(value).unwrap_or_default());
    format_paragraph(2, &(title + get_provenance_label(option.provenance)))
        + &format_paragraph(6, description.trim_end())
        + &format_paragraph(6, &format!("Source: {}", option.source))
}

fn format_heading(title: &str) -> String {
    format!("\n{}", format_paragraph(0, &bold(title)))
}

fn format_option(option: &RuleOption) -> String {
    let description = format!("{}{}", option.summary, get_provenance_label(option.provenance));
    let mut text = format_item(2, &bold(option.name), 19, &description);
    if let Some(numbers) = option.numbers {
        let range = format!("{}-{}", numbers.min, numbers.max);
        text += &format_item(4, &range, 17, &format!("Usually {}.", numbers.default));
    }
    text.extend(option.values.iter().map(|value| format_item(4, value.name, 17, value.meaning)));
    text
}

fn format_menu(entries: &[MenuEntry]) -> String {
    let mut text = String::new();
    for group in entries.chunk_by(|left, right| left.group == right.group) {
        text += &format_paragraph(2, &bold(group[0].group));
        text.extend(group.iter().map(|entry| format!("    {:<38} {}\n", entry.title, entry.rules)));
    }
    text
}

/// The names that the Museum and Zillions give to `rules`.
fn list_external_names(rules: Rules) -> Vec<String> {
    let menus = [("the Museum's", list_museum_rulesets()), ("Zillions'", list_zillions_rulesets())];
    let names = menus.iter().flat_map(|(publisher, entries)| {
        let matches =
            entries.iter().filter(move |entry| entry.rules == rules && !entry.empty_board);
        matches.map(move |entry| format!("{publisher} {} {}", entry.group, entry.title))
    });
    names.collect()
}
