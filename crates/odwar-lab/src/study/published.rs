//! The published study. Only its measurements are stored, and its report is computed from them.
//!
//! This module is internal to Odwar's server and site builder.

use odwar_rules::{Preset, Rules, Variant};
use odwar_selfplay::{Estimate, Measure, round_decimals};
use serde_json::{Map, Value, json};

use super::archive::{Archive, Completeness};
use super::error::StudyError;
use super::report::ruleset::RulesetStats;
use super::report::{Report, StudyMeasurements};

const MEASUREMENTS: &str = include_str!("../../published.json");

pub fn load_report() -> Report {
    let measurements: StudyMeasurements =
        serde_json::from_str(MEASUREMENTS).expect("the published measurements are valid");
    measurements.into_report(Completeness::default())
}

/// The files that the app serves, as `(path, content)` pairs.
pub fn build_files() -> [(&'static str, String); 2] {
    let report = load_report();
    [
        ("lab/report.json", format!("{}\n", report.to_json())),
        ("lab/summary.json", build_summary(&report).to_string()),
    ]
}

/// The content of `published.json` for `archive`. Fails if a game is missing or unreadable.
pub fn format_measurements(archive: &Archive) -> Result<String, StudyError> {
    if let Some(warning) = archive.warnings().pop() {
        return Err(StudyError::Invalid(warning));
    }
    let mut value = json!(StudyMeasurements::from_archive(archive)?);
    round_numbers(&mut value);
    Ok(format!("{value}\n"))
}

fn round_numbers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = json!(number.as_f64().map(round_decimals))
        }
        Value::Array(items) => items.iter_mut().for_each(round_numbers),
        Value::Object(fields) => fields.values_mut().for_each(round_numbers),
        _ => {}
    }
}

/// The headline measures by rule string, for the app. A preset has those of the ruleset with equal
/// options.
fn build_summary(report: &Report) -> Value {
    let format_ruleset = |ruleset: &RulesetStats| {
        let format_measure = |measure: Measure| {
            let Estimate { value, low, high } =
                ruleset.summary.estimate(measure)?.map(round_decimals);
            Some(json!({"measure": measure.name(), "value": value, "low": low, "high": high}))
        };
        let estimates: Value = Measure::HEADLINE.into_iter().filter_map(format_measure).collect();
        json!({"games": ruleset.summary.games, "figures": estimates})
    };
    let entry = |rules: Rules| {
        let ruleset = report.rulesets.iter().find(|ruleset| ruleset.rules == rules)?;
        Some((rules.to_string(), format_ruleset(ruleset)))
    };
    let presets = Preset::all().map(Preset::rules);
    let named = report.rulesets.iter().map(|ruleset| ruleset.rules).chain(presets);
    json!({
        "nodes": report.about.nodes,
        "games": report.rulesets.iter().map(|ruleset| ruleset.summary.games).min(),
        "winners": Variant::ALL.iter().filter_map(|&variant| report.ranking(variant).first().copied()).collect::<Vec<_>>(),
        "readings": named.filter_map(entry).collect::<Map<_, _>>(),
    })
}
