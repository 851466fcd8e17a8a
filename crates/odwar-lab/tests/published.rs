//! Tests the published study.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use odwar_lab::study::published;
use serde_json::{Value, json};

#[test]
fn docs_match_the_published_study() {
    let report = published::load_report();
    let (tables, mut files) = report.to_markdown("");
    files.extend([("tables.md".to_owned(), tables), ("readings.csv".to_owned(), report.to_csv())]);
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/study");
    for (name, text) in files {
        let committed = fs::read_to_string(docs.join(&name)).unwrap().replace("\r\n", "\n");
        assert!(
            committed == text,
            "{name} is out of date: `cargo run -p odwar-lab --example publish`"
        );
    }
}

#[test]
fn app_summary_matches_the_report() {
    let [report, summary] =
        published::build_files().map(|(_, text)| serde_json::from_str::<Value>(&text));
    let (report, summary) = (report.unwrap(), summary.unwrap());
    for row in report["readings"].as_array().unwrap() {
        let estimate = &summary["readings"][row["rules"].as_str().unwrap()]["figures"][0];
        assert_eq!(
            (&estimate["measure"], &estimate["value"]),
            (&json!("draw_rate"), &row["draw_rate"])
        );
    }
    assert_eq!(summary["winners"][0], report["rankings"][0]["order"][0]["rules"]);
    let is_studied = |preset: &&odwar_rules::Preset| {
        let mut rankings = report["rankings"].as_array().unwrap().iter();
        rankings.any(|ranking| ranking["game"] == preset.variant.id())
    };
    for preset in odwar_rules::Preset::all().filter(is_studied) {
        assert!(summary["readings"][preset.name].is_object(), "{}", preset.name);
    }
}

#[test]
fn each_indistinguishable_pair_is_listed_once() {
    let report = published::load_report();
    let (tables, _) = report.to_markdown("");
    let mut listed_pairs = Vec::new();
    for line in tables.lines().filter(|line| line.starts_with("- `") && line.contains("` and `")) {
        let rules: Vec<&str> = line.split('`').skip(1).step_by(2).collect();
        listed_pairs.extend(rules[1..].iter().map(|other| BTreeSet::from([rules[0], other])));
    }
    let json = report.to_json();
    let rows = json["readings"].as_array().unwrap().iter();
    let ordered_pair_count: usize =
        rows.map(|row| row["not_told_from"].as_array().unwrap().len()).sum();
    assert!(ordered_pair_count > 0);
    assert_eq!(
        [listed_pairs.len(), BTreeSet::from_iter(&listed_pairs).len()],
        [ordered_pair_count / 2; 2]
    );
}
