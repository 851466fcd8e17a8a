//! Tests whether the comparisons of draw rates hold for other nodes and contempt.

use std::cmp::Ordering;

use odwar_rules::Rules;
use odwar_selfplay::{Measure, MeasureSummary};
use odwar_stats::{Estimate, Z_95};
use serde::{Deserialize, Serialize};

use super::ruleset::RulesetStats;

/// The results of one ruleset with one player setting.
#[derive(Serialize, Deserialize)]
pub(crate) struct RobustnessCell {
    pub rules: Rules,
    pub players: PlayerSettings,
    #[serde(rename = "figures")]
    pub summary: MeasureSummary,
}

/// Nodes and contempt.
pub(crate) type PlayerSettings = (u32, i32);

pub(crate) struct Robustness {
    /// The study's default is first.
    pub players: Vec<PlayerSettings>,
    pub rulesets: Vec<Rules>,
    pub cells: Vec<RobustnessCell>,
}

/// Compares the draw rates of two rulesets over the cells that both have.
pub(crate) struct DrawComparison {
    pub fewer: Rules,
    pub more: Rules,
    pub cells: usize,
    /// The numbers of cells in which `fewer` has a significantly lower, and a significantly higher,
    /// draw rate.
    pub holds_in: usize,
    pub reversed_in: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Consistency {
    HoldsInAll,
    HoldsInSome,
    Reverses,
    NotSignificant,
}

impl Consistency {
    pub fn name(self) -> &'static str {
        match self {
            Consistency::HoldsInAll => "holds-in-all",
            Consistency::HoldsInSome => "holds-in-some",
            Consistency::Reverses => "reverses",
            Consistency::NotSignificant => "not-told-apart",
        }
    }
}

impl DrawComparison {
    pub fn consistency(&self) -> Consistency {
        match (self.holds_in, self.reversed_in) {
            (0, _) => Consistency::NotSignificant,
            (_, 1..) => Consistency::Reverses,
            (count, _) if count == self.cells => Consistency::HoldsInAll,
            _ => Consistency::HoldsInSome,
        }
    }
}

impl Robustness {
    /// `cells` has the non-default player settings. The default cells are taken from `all`.
    pub fn new(
        default: PlayerSettings,
        all: &[RulesetStats],
        mut cells: Vec<RobustnessCell>,
    ) -> Robustness {
        let mut rulesets = Vec::new();
        for RulesetStats { rules, summary, .. } in all {
            if !rulesets.contains(rules) && cells.iter().any(|cell| cell.rules == *rules) {
                rulesets.push(*rules);
                let (rules, summary) = (*rules, summary.clone());
                cells.push(RobustnessCell { rules, players: default, summary });
            }
        }
        let mut players: Vec<PlayerSettings> = cells.iter().map(|cell| cell.players).collect();
        players.sort_by_key(|&(nodes, contempt)| {
            (nodes != default.0, nodes, contempt != default.1, contempt)
        });
        players.dedup();
        Robustness { players, rulesets, cells }
    }

    pub fn get_summary(&self, rules: Rules, players: PlayerSettings) -> Option<&MeasureSummary> {
        let cell = self.cells.iter().find(|cell| (cell.rules, cell.players) == (rules, players));
        cell.map(|cell| &cell.summary)
    }

    pub fn draw_rate(&self, rules: Rules, players: PlayerSettings) -> Option<Estimate> {
        self.get_summary(rules, players)?.estimate(Measure::DrawRate)
    }

    /// Whether two player settings give significantly different draw rates. Four cells make six
    /// pairs, so each pair is tested at 5% / 6.
    pub fn depends_on_players(&self, rules: Rules) -> bool {
        const Z: f64 = 2.638;
        let rates: Vec<_> =
            self.players.iter().filter_map(|&players| self.draw_rate(rules, players)).collect();
        rates.iter().any(|a| rates.iter().any(|&b| a.compare(b, Z).is_ne()))
    }

    /// One comparison for each pair of rulesets of the same game, the most consistent first.
    pub fn list_comparisons(&self) -> Vec<DrawComparison> {
        let mut all = Vec::new();
        for (index, &first) in self.rulesets.iter().enumerate() {
            let later = self.rulesets[index + 1..].iter();
            let others = later.filter(|other| other.variant() == first.variant());
            all.extend(others.map(|&other| self.compare_draw_rates(first, other)));
        }
        all.sort_by_key(DrawComparison::consistency);
        all
    }

    fn compare_draw_rates(&self, first: Rules, other: Rules) -> DrawComparison {
        let order = |&players: &PlayerSettings| {
            Some(self.draw_rate(first, players)?.compare(self.draw_rate(other, players)?, Z_95))
        };
        let count = |expected| {
            self.players.iter().filter(|players| order(players) == Some(expected)).count()
        };
        let (less_count, greater_count) = (count(Ordering::Less), count(Ordering::Greater));
        let has_both = |&&players: &&PlayerSettings| {
            self.get_summary(first, players).and(self.get_summary(other, players)).is_some()
        };
        let cells = self.players.iter().filter(has_both).count();
        let (fewer, more) =
            if less_count >= greater_count { (first, other) } else { (other, first) };
        let (holds_in, reversed_in) =
            (less_count.max(greater_count), less_count.min(greater_count));
        DrawComparison { fewer, more, cells, holds_in, reversed_in }
    }
}
