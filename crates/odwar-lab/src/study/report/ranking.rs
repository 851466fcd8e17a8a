//! Ranks the rulesets of one game by merit.

use odwar_rules::Variant;
use odwar_selfplay::Measure;
use odwar_stats::{Estimate, Z_95, get_normal_quantile};

use super::marks::{CRITERIA, Criterion, Marks, compute_marks, compute_merit};
use super::ruleset::RulesetStats;

pub(crate) struct Ranking {
    pub variant: Variant,
    /// The weight of skill is 0 unless every ruleset has skill games.
    pub weights: Marks,
    /// By descending merit.
    pub entries: Vec<Entry>,
}

pub(crate) struct Entry {
    /// An index into the report's rulesets.
    pub ruleset_index: usize,
    pub marks: Marks,
    pub merit: Estimate,
}

impl Ranking {
    /// Ranks with the default weights. `None` if `variant` has no rulesets.
    pub fn new(variant: Variant, rulesets: &[RulesetStats]) -> Option<Ranking> {
        let has_skill = iter_played_rulesets(variant, rulesets)
            .all(|(_, ruleset)| ruleset.summary.skill_games > 0);
        let weights =
            CRITERIA.map(
                |Criterion { measure, weight, .. }| {
                    if has_skill || measure != Measure::SkillScore { weight } else { 0.0 }
                },
            );
        Some(Ranking::with_weights(variant, rulesets, weights))
            .filter(|ranking| !ranking.entries.is_empty())
    }

    pub fn with_weights(variant: Variant, rulesets: &[RulesetStats], weights: Marks) -> Ranking {
        let entry =
            |(index, RulesetStats { summary, covariance, .. }): (usize, &RulesetStats)| Entry {
                ruleset_index: index,
                marks: compute_marks(summary),
                merit: compute_merit(summary, covariance.as_ref(), &weights),
            };
        let mut entries: Vec<Entry> = iter_played_rulesets(variant, rulesets).map(entry).collect();
        entries.sort_by(|a, b| b.merit.value.total_cmp(&a.merit.value));
        Ranking { variant, weights, entries }
    }

    /// Whether the merit of `entry` is not significantly below the highest.
    pub fn may_lead(&self, entry: &Entry) -> bool {
        self.entries[0].merit.compare(entry.merit, get_best_of_quantile(self.entries.len())).is_eq()
    }
}

fn iter_played_rulesets(
    variant: Variant,
    rulesets: &[RulesetStats],
) -> impl Iterator<Item = (usize, &RulesetStats)> {
    let all = rulesets.iter().enumerate();
    all.filter(move |(_, ruleset)| ruleset.rules.variant() == variant && ruleset.summary.games > 0)
}

/// The normal quantile for a comparison with the best of `count` estimates, with the Bonferroni
/// correction for the other `count - 1`.
pub(crate) fn get_best_of_quantile(count: usize) -> f64 {
    get_normal_quantile(0.05 / count.saturating_sub(1).max(1) as f64).max(Z_95)
}
