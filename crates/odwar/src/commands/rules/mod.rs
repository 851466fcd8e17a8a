//! `odwar rules`.

mod text;

use odwar_rules::variants::jetan::menus::{list_museum_rulesets, list_zillions_rulesets};
use odwar_rules::{Position, Preset, RuleOption, Rules, Variant};
use serde_json::{Value, json};

use crate::terminal::print_styled;

#[derive(clap::Args)]
pub struct Args {
    /// A rule string to explain, such as "jetan-free,thoat=wild"
    rules: Option<String>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    print_styled(&match (args.rules.as_deref(), args.json) {
        (None, false) => text::format_catalog(),
        (None, true) => format!("{}\n", build_catalog_json()),
        (Some(rules), false) => text::format_ruleset(rules.parse()?),
        (Some(rules), true) => format!("{}\n", build_ruleset_json(rules.parse()?)),
    })
}

/// `presets` and `options` cover the two-player games. Any other game has a field named by its id.
fn build_catalog_json() -> Value {
    let build_section = |variants: &[Variant]| {
        let presets = variants.iter().flat_map(|variant| variant.presets()).map(build_preset_json);
        let options = variants.iter().flat_map(|variant| variant.options()).map(build_option_json);
        json!({ "presets": Value::from_iter(presets), "options": Value::from_iter(options) })
    };
    let (two_player_variants, other_variants): (Vec<_>, Vec<_>) =
        Variant::ALL.into_iter().partition(|variant| variant.is_two_player());
    let mut catalog = build_section(&two_player_variants);
    catalog["museum_readings"] = json!(list_museum_rulesets());
    catalog["zillions_menu"] = json!(list_zillions_rulesets());
    for variant in other_variants {
        catalog[variant.id()] = build_section(&[variant]);
    }
    catalog
}

fn build_preset_json(preset: &Preset) -> Value {
    let Preset { name, summary, source, overrides, variant, .. } = preset;
    let mut fields =
        json!({ "name": name, "summary": summary, "source": source, "overrides": overrides });
    if variant.is_two_player() {
        fields["family"] = json!(variant);
    }
    fields
}

fn build_option_json(option: &RuleOption) -> Value {
    let RuleOption { name, summary, provenance, source, values, numbers, variant, .. } = option;
    let mut fields = json!({
        "name": name, "summary": summary, "provenance": provenance, "source": source, "values": values,
    });
    if variant.is_two_player() {
        (fields["family"], fields["numbers"]) = (json!(variant), json!(numbers));
    } else {
        fields["most"] = json!(numbers.map(|range| range.max));
    }
    fields
}

fn build_ruleset_json(rules: Rules) -> Value {
    let options = rules.settings().map(|(option, value)| {
        json!({
            "name": option.name,
            "value": value,
            "preset_value": rules.preset().rules().get(option.name),
            "summary": option.summary,
            "meaning": option.meaning(&value),
            "provenance": option.provenance,
            "source": option.source,
        })
    });
    json!({
        "rules": rules,
        "family": rules.variant(),
        "preset": rules.preset(),
        "fen": Position::start(rules).fen(),
        "options": Value::from_iter(options),
    })
}
