//! Formats the report as JSON. An unknown or infinite number is `null`.

use std::collections::BTreeMap;

use odwar_rules::{PieceKind, Rules};
use odwar_selfplay::{Estimate, Measure, MeasureSummary, Series, round_decimals};
use serde_json::{Value, json};

use crate::study::report::Report;
use crate::study::report::effects::{self, Effect, Sweep};
use crate::study::report::marks::{CRITERIA, Marks};
use crate::study::report::ranking::{Entry, Ranking};
use crate::study::report::robustness::{DrawComparison, RobustnessCell};
use crate::study::report::ruleset::{PieceStats, RulesetStats};
use crate::study::ruleset_list::find_list_names;

pub(super) fn format_estimate(estimate: Option<Estimate>) -> Value {
    let Some(estimate) = estimate else { return Value::Null };
    let Estimate { value, low, high } = estimate.map(round_decimals);
    json!({"value": value, "low": low, "high": high})
}

pub(super) fn format_by_criterion(numbers: &Marks) -> Value {
    let names = CRITERIA.map(|criterion| criterion.name);
    names.into_iter().zip(numbers.map(round_decimals)).collect()
}

/// Adds each measure's value to `row`, and its interval to `row["intervals"]`.
pub(super) fn add_measures(mut row: Value, summary: &MeasureSummary) -> Value {
    row["games"] = json!(summary.games);
    row["skill_games"] = json!(summary.skill_games);
    for &measure in Measure::ALL {
        let estimate = summary.estimate(measure);
        row[measure.name()] = json!(estimate.map(|estimate| estimate.value));
        // The ends are rounded outward, so that the interval still contains the value. The
        // tolerance leaves an already rounded end unchanged.
        let ends = estimate.map(|estimate| {
            [(estimate.low * 1e6 + 1e-6).floor(), (estimate.high * 1e6 - 1e-6).ceil()]
        });
        let ends = ends.map(|ends| ends.map(|end| end / 1e6 + 0.0));
        row["intervals"][measure.name()] = json!(ends);
    }
    row
}

impl Report {
    /// Every statistic. `docs/lab.md` in the repository lists the fields.
    pub fn to_json(&self) -> Value {
        let (study, completeness, robustness) = (&self.about, &self.completeness, &self.robustness);
        let depends =
            robustness.rulesets.iter().filter(|&&rules| robustness.depends_on_players(rules));
        json!({
            "format": 1,
            "engine": study.engine,
            "seed": study.seed,
            "nodes": study.nodes,
            "shallow_nodes": Series::get_shallow_nodes(study.nodes),
            "contempt": study.contempt,
            "start": study.start,
            "games": study.games,
            "shortcuts": study.adjudication,
            "complete": completeness.missing_games == 0,
            "missing_games": completeness.missing_games,
            "missing_shards": completeness.missing_shards,
            "unfinished_shards": completeness.unfinished_shards,
            "doubled_shards": completeness.duplicate_shards,
            "warnings": completeness.warnings,
            "readings": self.rulesets.iter().map(|ruleset| self.format_ruleset(ruleset)).collect::<Value>(),
            "rankings": self.rankings.iter().map(|ranking| self.format_ranking(ranking)).collect::<Value>(),
            "sweeps": self.sweeps.iter().map(format_sweep).collect::<Value>(),
            "robustness": {
                "cells": robustness.cells.iter().map(format_cell).collect::<Value>(),
                "conclusions": robustness.list_comparisons().iter().map(format_comparison).collect::<Value>(),
                "depends_on_players": depends.collect::<Vec<&Rules>>(),
            },
        })
    }

    fn format_ruleset(&self, ruleset: &RulesetStats) -> Value {
        let by_reason = |endings: &BTreeMap<String, u64>| -> Value {
            let format_entry = |(name, count): (&String, &u64)| {
                let mut rate = format_estimate(ruleset.rate(endings, name));
                rate["games"] = json!(count);
                (name.clone(), rate)
            };
            endings.iter().map(format_entry).collect()
        };
        let piece = |(kind, piece): (&PieceKind, &PieceStats)| {
            json!({
                "kind": kind,
                "moves": format_estimate(piece.moves),
                "move_share": format_estimate(piece.share),
                "captures": format_estimate(piece.captures),
                "elo": format_estimate(piece.piece_value.elo),
                "value": format_estimate(piece.piece_value.value),
            })
        };
        let kinds = ruleset.rules.variant().piece_kinds();
        let row = json!({
            "rules": ruleset.rules,
            "game": ruleset.rules.variant(),
            "known_as": find_list_names(ruleset.rules),
            "odds_games": ruleset.odds_games,
            "distinct_openings": ruleset.distinct_openings,
            "duplicate_games": ruleset.summary.duplicate_games,
            "lopsided_openings": ruleset.unbalanced_openings,
            "lost_lead": ruleset.max_unconverted_lead,
            "draws": by_reason(&ruleset.draws),
            "wins": by_reason(&ruleset.wins),
            "pieces": kinds.iter().zip(&ruleset.pieces).map(piece).collect::<Value>(),
            "not_told_from": self.list_indistinguishable(ruleset),
        });
        add_measures(row, &ruleset.summary)
    }

    fn format_ranking(&self, ranking: &Ranking) -> Value {
        let entry = |entry: &Entry| {
            json!({
                "rules": self.rulesets[entry.ruleset_index].rules,
                "merit": format_estimate(Some(entry.merit)),
                "marks": format_by_criterion(&entry.marks),
                "may_be_first": ranking.may_lead(entry),
            })
        };
        json!({
            "game": ranking.variant,
            "weights": format_by_criterion(&ranking.weights),
            "order": ranking.entries.iter().map(entry).collect::<Value>(),
        })
    }
}

fn format_sweep(sweep: &Sweep) -> Value {
    let effect = |Effect { option, value, default, games, changes }: &Effect| {
        let mut row = json!({"option": option, "value": value, "usual": default, "games": games});
        for (measure, change) in effects::MEASURES.iter().zip(changes) {
            row[measure.name()] = format_estimate(change.map(|change| change.estimate));
            if let Some(change) = change {
                row[measure.name()]["clear"] = json!(change.is_significant);
            }
        }
        row
    };
    json!({
        "game": sweep.series.rules.variant(),
        "nodes": sweep.series.nodes,
        "games": sweep.games,
        "effects": sweep.effects.iter().map(effect).collect::<Value>(),
    })
}

fn format_cell(
    RobustnessCell { rules, players: (nodes, contempt), summary }: &RobustnessCell,
) -> Value {
    add_measures(json!({"rules": rules, "nodes": nodes, "contempt": contempt}), summary)
}

fn format_comparison(comparison: &DrawComparison) -> Value {
    json!({
        "draws_less": comparison.fewer,
        "than": comparison.more,
        "cells": comparison.cells,
        "holds_in": comparison.holds_in,
        "reversed_in": comparison.reversed_in,
        "verdict": comparison.consistency().name(),
    })
}
