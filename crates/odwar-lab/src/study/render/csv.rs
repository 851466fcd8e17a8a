//! Formats the report as CSV, with one row for each ruleset.

use odwar_rules::{Reason, Variant};
use odwar_selfplay::{Estimate, Measure, format_csv_line, format_estimate_cells};

use crate::study::report::Report;
use crate::study::report::ruleset::RulesetStats;

/// The games whose columns every report has. Another game's are appended if the study includes it.
const BASE_VARIANTS: [Variant; 2] = [Variant::Jetan, Variant::Chaturanga];

/// The draw endings of [`BASE_VARIANTS`].
const BASE_DRAW_ENDINGS: [&str; 7] = [
    Reason::ChiefCaptured.name(),
    Reason::Countdown.name(),
    Reason::Stalemate.name(),
    Reason::LoneKings.name(),
    Reason::Repetition.name(),
    Reason::QuietLimit.name(),
    "max-plies",
];

impl Report {
    /// One row for each ruleset. An unknown or infinite number is an empty cell.
    pub fn to_csv(&self) -> String {
        let head = self.list_csv_cells(&RulesetStats::default()).into_iter().map(|(name, _)| name);
        let row = |ruleset| {
            format_csv_line(self.list_csv_cells(ruleset).into_iter().map(|(_, cell)| cell))
        };
        std::iter::once(format_csv_line(head)).chain(self.rulesets.iter().map(row)).collect()
    }

    /// `(column, cell)` pairs.
    fn list_csv_cells(&self, ruleset: &RulesetStats) -> Vec<(String, String)> {
        let entries = self.rankings.iter().flat_map(|ranking| (1u32..).zip(&ranking.entries));
        let mut own_entries =
            entries.filter(|(_, entry)| std::ptr::eq(&self.rulesets[entry.ruleset_index], ruleset));
        let (rank, merit) = own_entries.next().map(|(rank, entry)| (rank, entry.merit)).unzip();
        let counts = [
            ("rules", ruleset.rules.to_string()),
            ("game", ruleset.rules.variant().id().to_owned()),
            ("games", ruleset.summary.games.to_string()),
            ("skill_games", ruleset.summary.skill_games.to_string()),
            ("odds_games", ruleset.odds_games.to_string()),
            ("distinct_openings", ruleset.distinct_openings.to_string()),
            ("duplicate_games", ruleset.summary.duplicate_games.to_string()),
            ("lopsided_openings", ruleset.unbalanced_openings.to_string()),
            ("rank", rank.map(|rank| rank.to_string()).unwrap_or_default()),
        ];
        let mut cells: Vec<_> = counts.map(|(name, cell)| (name.to_owned(), cell)).into();
        let mut add = |name: &str, estimate: Option<Estimate>| {
            cells.extend(format_estimate_cells(name, estimate))
        };
        add("merit", merit);
        for &measure in Measure::ALL {
            add(measure.name(), ruleset.summary.estimate(measure));
        }
        let (mut variants, mut endings) = (BASE_VARIANTS.to_vec(), BASE_DRAW_ENDINGS.to_vec());
        for other in
            self.rulesets.iter().filter(|other| !BASE_VARIANTS.contains(&other.rules.variant()))
        {
            if !variants.contains(&other.rules.variant()) {
                variants.push(other.rules.variant());
            }
            let new_endings =
                other.draws.keys().map(String::as_str).filter(|ending| !endings.contains(ending));
            endings.extend(new_endings.collect::<Vec<_>>());
        }
        for ending in endings {
            let column = format!("draws_by_{}", ending.replace('-', "_"));
            add(&column, ruleset.rate(&ruleset.draws, ending));
        }
        for &kind in variants.iter().flat_map(|variant| variant.piece_kinds()) {
            let mut pieces = ruleset.rules.variant().piece_kinds().iter().zip(&ruleset.pieces);
            let piece = pieces.find(|(other, _)| **other == kind).map(|(_, piece)| piece);
            let name = kind.id().replace('-', "_");
            add(&format!("{name}_moves"), piece.and_then(|piece| piece.moves));
            add(&format!("{name}_captures"), piece.and_then(|piece| piece.captures));
            add(&format!("{name}_elo"), piece.and_then(|piece| piece.piece_value.elo));
            add(&format!("{name}_value"), piece.and_then(|piece| piece.piece_value.value));
        }
        cells
    }
}
