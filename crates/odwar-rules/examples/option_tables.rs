//! Writes the manual's page of presets and options:
//! `cargo run --example option_tables > docs/options.md`.

use odwar_rules::variants::jetan::menus::{
    MenuEntry, list_museum_rulesets, list_zillions_rulesets,
};
use odwar_rules::{Provenance, RuleOption, Variant};

fn main() {
    println!("# Presets and options\n");
    println!("<!-- Written by: cargo run --example option_tables > docs/options.md -->\n");
    println!(
        "[The rules](rules.md) and [Chaturaji](chaturaji.md) explain the games and rule strings. `odwar rules` prints the same tables."
    );
    for variant in Variant::ALL {
        let name = variant.name();
        println!("\n## Presets of {name}\n");
        println!("| Preset | What it is | Differs from the first by | Source |\n|---|---|---|---|");
        for preset in variant.presets() {
            let overrides: Vec<_> =
                preset.overrides.split_terminator(',').map(|item| format!("`{item}`")).collect();
            println!(
                "| `{}` | {} | {} | {} |",
                preset.name,
                preset.summary,
                overrides.join(" "),
                preset.source
            );
        }
        println!("\n## Options of {name}\n\nThe first value of each is the first preset's.");
        variant.options().iter().for_each(print_option);
    }
    print_menu("The Museum's four readings", &list_museum_rulesets());
    print_menu("The Zillions menu", &list_zillions_rulesets());
}

fn print_option(option: &RuleOption) {
    let mark = match option.provenance {
        Provenance::Source => "",
        Provenance::Reconstruction => " (reconstruction)",
        Provenance::HouseRule => " (house rule)",
    };
    println!("\n### `{}`{mark}\n\n{} {}\n", option.name, option.summary, option.source);
    if let Some(range) = option.numbers {
        println!("- `{}`, or any number from {} to {}.", range.default, range.min, range.max);
    }
    for value in option.values {
        println!("- `{}`: {}", value.name, value.meaning);
    }
}

fn print_menu(title: &str, entries: &[MenuEntry]) {
    println!("\n## {title}\n\n| Family | Entry | Rule string |\n|---|---|---|");
    for entry in entries {
        println!("| {} | {} | `{}` |", entry.group, entry.title, entry.rules);
    }
}
