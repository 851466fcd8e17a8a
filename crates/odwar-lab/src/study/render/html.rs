//! Formats the report as a self-contained HTML page.

use minijinja::{Environment, context};
use odwar_selfplay::Measure;
use odwar_stats::{Estimate, Z_95};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::document::{EstimateGrid, NumberFormat, escape_xml};
use super::plot;
use super::sections::TITLE;
use crate::study::report::Report;
use crate::study::report::marks::{CRITERIA, Criterion, Marks};
use crate::study::report::ranking::{Entry, Ranking};
use crate::study::report::ruleset::RulesetStats;

impl Report {
    /// A page with every plot and table, and the ranking under a choice of weights.
    pub fn to_html(&self) -> String {
        let build_entry = |ranking: &Ranking| (ranking.variant.id(), self.build_page_data(ranking));
        let data: Value = self.rankings.iter().map(build_entry).collect();
        let context = context! {
        title => TITLE,
        style => include_str!("page.css").to_owned() + plot::STYLE,
        script => include_str!("page.js"),
        blocks => self.build_document(),
        // Inside a script element, only a `<` could end the data early.
        data => data.to_string().replace('<', "\\u003c"),
        };
        let mut environment = Environment::new();
        environment.set_keep_trailing_newline(true);
        environment.add_filter("escape_xml", escape_xml);
        environment.add_filter("inline", format_inline);
        environment
            .render_str(include_str!("page.html.jinja"), context)
            .expect("the template is valid")
    }

    /// The input of `page.js`: the ranking under each choice of weights, and the pairwise
    /// comparisons.
    fn build_page_data(&self, ranking: &Ranking) -> Value {
        let get_ruleset = |entry: &Entry| &self.rulesets[entry.ruleset_index];
        let rulesets: Vec<&RulesetStats> = ranking.entries.iter().map(get_ruleset).collect();
        let criteria =
            CRITERIA.map(|Criterion { title, scale, .. }| json!({"title": title, "scale": scale}));
        let format_entry = |entry: &Entry| {
            let marks = entry.marks.map(|mark| (100.0 * mark).round() as u8);
            json!({"rules": get_ruleset(entry).rules, "marks": marks})
        };
        let format_weighting = |(group, title, weights)| {
            let reranking = Ranking::with_weights(ranking.variant, &self.rulesets, weights);
            let format_row = |entry: &Entry| {
                let index = ranking
                    .entries
                    .iter()
                    .position(|other| other.ruleset_index == entry.ruleset_index);
                let Estimate { value, low, high } =
                    entry.merit.map(|merit| (1e3 * merit).round() / 10.0);
                json!([index, value, low, high, reranking.may_lead(entry)])
            };
            let order: Value = reranking.entries.iter().map(format_row).collect();
            json!({"group": group, "title": title, "weights": weights, "order": order})
        };
        json!({
        "weightings": list_weightings(ranking.weights).into_iter().map(format_weighting).collect::<Value>(),
        "criteria": criteria,
        "entries": ranking.entries.iter().map(format_entry).collect::<Value>(),
        "pairs": compare_pairs(&rulesets),
        })
    }
}

/// A matrix of comparison signs for the headline measures together, and one for each measure.
fn compare_pairs(rulesets: &[&RulesetStats]) -> Value {
    let build_matrix = |get_sign: &dyn Fn(&RulesetStats, &RulesetStats) -> char| -> Vec<String> {
        let build_row =
            |row: &&RulesetStats| rulesets.iter().map(|column| get_sign(row, column)).collect();
        rulesets.iter().map(build_row).collect()
    };
    let overall_signs = build_matrix(&|row, column| {
        if row.summary.find_differences(&column.summary).is_empty() { '=' } else { 'x' }
    });
    let overall =
        json!({"title": "Any of the five main measures", "values": [], "signs": overall_signs});
    let compare_by = |&measure: &Measure| {
        let get_estimate = |ruleset: &RulesetStats| ruleset.summary.estimate(measure);
        let format_value = |ruleset| {
            Some(NumberFormat::for_measure(measure).format_value(get_estimate(ruleset)?.value))
        };
        let values: Vec<Option<String>> = rulesets.iter().copied().map(format_value).collect();
        let signs =
            build_matrix(&|row, column| match get_estimate(row).zip(get_estimate(column)) {
                Some((left, right)) if left.compare(right, Z_95).is_lt() => '-',
                Some((left, right)) if left.compare(right, Z_95).is_gt() => '+',
                _ => '=',
            });
        let has_value = values.iter().any(Option::is_some);
        has_value.then(|| json!({"title": measure.title(), "values": values, "signs": signs}))
    };
    std::iter::once(overall).chain(Measure::ALL.iter().filter_map(compare_by)).collect()
}

/// The choices of weights that the page offers, as `(group, title, weights)`.
fn list_weightings(default: Marks) -> Vec<(&'static str, &'static str, Marks)> {
    let total: f64 = default.iter().sum();
    let equal = default.map(|weight| weight.min(1.0));
    let mut weightings =
        vec![("Every mark", "The usual weights", default), ("Every mark", "Equal weights", equal)];
    for group in ["Mostly", "Only", "All but"] {
        for (index, criterion) in
            CRITERIA.iter().enumerate().filter(|(index, _)| default[*index] > 0.0)
        {
            let (mut weights, own) = match group {
                "Mostly" => (default, total - default[index]),
                "Only" => (Marks::default(), 1.0),
                _ => (default, 0.0),
            };
            weights[index] = own;
            weightings.push((group, criterion.title, weights));
        }
    }
    weightings
}

impl Serialize for EstimateGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        context! { title => self.title, svg => self.to_inline_svg(), table => self.to_table() }
            .serialize(serializer)
    }
}

fn format_inline(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escape_xml(part),
        _ => format!("<code>{}</code>", escape_xml(part)),
    };
    text.split('`').enumerate().map(part).collect()
}
