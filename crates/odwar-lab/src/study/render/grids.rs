//! Arranges the report's estimates in grids.

use std::collections::BTreeSet;

use odwar_rules::Variant;
use odwar_selfplay::{Estimate, Measure};

use super::document::{
    Block, Column, EstimateGrid, GridCell, NumberFormat, PlotLayout, Row, format_thousands,
};
use crate::study::report::effects::{self, Effect, Sweep};
use crate::study::report::robustness::Robustness;
use crate::study::report::ruleset::{PieceStats, RulesetStats};

/// The rulesets of one game, in display order.
pub(super) struct VariantResults<'a> {
    pub variant: Variant,
    pub rulesets: Vec<&'a RulesetStats>,
}

impl VariantResults<'_> {
    pub fn build_measure_grid(
        &self,
        name: &str,
        title: &str,
        measures: &[Measure],
    ) -> Option<Block> {
        let columns = measures.iter().map(|&measure| Column::for_measure(measure)).collect();
        let get_estimate =
            |ruleset: &RulesetStats, column: usize| ruleset.summary.estimate(measures[column]);
        self.build_grid(name, title, PlotLayout::Panels, columns, get_estimate)
    }

    pub fn build_ending_grid(&self) -> Option<Block> {
        let draws: BTreeSet<&String> =
            self.rulesets.iter().flat_map(|ruleset| ruleset.draws.keys()).collect();
        let wins: BTreeSet<&String> =
            self.rulesets.iter().flat_map(|ruleset| ruleset.wins.keys()).collect();
        let first_win = draws.len();
        let endings: Vec<&String> = draws.into_iter().chain(wins).collect();
        let column = |(index, ending)| {
            let title = format!("{}: {ending}", if index < first_win { "Draw" } else { "Win" });
            Column { title, unit: NumberFormat::PERCENT, neutral: None }
        };
        let columns = endings.iter().enumerate().map(column).collect();
        self.build_grid(
            "endings",
            "How games end",
            PlotLayout::Stacked { first_win },
            columns,
            |ruleset, column| {
                ruleset.rate(
                    if column < first_win { &ruleset.draws } else { &ruleset.wins },
                    endings[column],
                )
            },
        )
    }

    /// One column for each piece kind, after the first `skipped`.
    pub fn build_piece_grid(
        &self,
        name: &str,
        title: &str,
        unit: NumberFormat,
        skipped: usize,
        get_estimate: impl Fn(&PieceStats) -> Option<Estimate>,
    ) -> Option<Block> {
        let kinds = self.variant.piece_kinds()[skipped..].iter();
        let columns =
            kinds.map(|kind| Column { title: kind.to_string(), unit, neutral: Some(0.0) });
        let get_estimate =
            |ruleset: &RulesetStats, column: usize| get_estimate(&ruleset.pieces[skipped + column]);
        self.build_grid(name, title, PlotLayout::SharedAxis, columns.collect(), get_estimate)
    }

    /// One measure of the checked rulesets, with a column for each player setting.
    pub fn build_robustness_grid(
        &self,
        robustness: &Robustness,
        measure: Measure,
    ) -> Option<Block> {
        let has_other_players = |ruleset: &&&RulesetStats| {
            let mut others = robustness.players.iter().skip(1);
            others.any(|&players| {
                robustness
                    .get_summary(ruleset.rules, players)
                    .is_some_and(|summary| summary.estimate(measure).is_some())
            })
        };
        let checked = self.rulesets.iter().filter(has_other_players);
        let checked =
            VariantResults { variant: self.variant, rulesets: checked.copied().collect() };
        let column = |&(nodes, contempt): &(u32, i32)| Column {
            title: format!("{} nodes, contempt {contempt}", format_thousands(nodes)),
            ..Column::for_measure(measure)
        };
        let name = format!("players-{}", measure.name().replace('_', "-"));
        let title = format!("{}, by size of search and contempt", measure.title());
        let columns = robustness.players.iter().map(column).collect();
        checked.build_grid(&name, &title, PlotLayout::SharedAxis, columns, |ruleset, column| {
            robustness.get_summary(ruleset.rules, robustness.players[column])?.estimate(measure)
        })
    }

    fn build_grid(
        &self,
        name: &str,
        title: &str,
        layout: PlotLayout,
        columns: Vec<Column>,
        get_estimate: impl Fn(&RulesetStats, usize) -> Option<Estimate>,
    ) -> Option<Block> {
        let row = |ruleset: &&RulesetStats| Row {
            label: ruleset.rules.to_string(),
            cells: (0..columns.len())
                .map(|column| get_estimate(ruleset, column).map(GridCell::from))
                .collect(),
        };
        let rows = self.rulesets.iter().map(row).collect();
        let (name, title) = (format!("{}-{name}", self.variant.id()), title.to_owned());
        EstimateGrid { name, title, label_header: "Rules", columns, rows, layout }
            .remove_empty_columns()
            .map(Block::Grid)
    }
}

pub(super) fn build_effect_grid(sweep: &Sweep) -> Option<Block> {
    let column = |measure: Measure| {
        let title = match measure {
            Measure::OrdinaryBranching => "Branching".to_owned(),
            Measure::FirstMoverScore => "First mover, in points".to_owned(),
            Measure::DrawRate => "Draws, in points".to_owned(),
            _ => measure.title().to_owned(),
        };
        Column {
            title,
            unit: NumberFormat::for_measure(measure).for_difference(),
            neutral: Some(0.0),
        }
    };
    let row = |effect: &Effect| Row {
        label: format!("{}: {} → {}", effect.option, effect.default, effect.value),
        cells: (effect.changes.iter())
            .map(|change| {
                change.map(|change| GridCell {
                    estimate: change.estimate,
                    is_faint: !change.is_significant,
                })
            })
            .collect(),
    };
    let grid = EstimateGrid {
        name: format!("{}-options-{}", sweep.series.rules.variant().id(), sweep.series.nodes),
        title: "The effect of each option".to_owned(),
        label_header: "Change",
        columns: effects::MEASURES.map(column).into(),
        rows: sweep.effects.iter().map(row).collect(),
        layout: PlotLayout::Panels,
    };
    grid.remove_empty_columns().map(Block::Grid)
}
