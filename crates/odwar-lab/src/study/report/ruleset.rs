//! The statistics of one ruleset.

use std::collections::{BTreeMap, BTreeSet};

use odwar_rules::Rules;
use odwar_selfplay::{GameStats, MeasureSummary};
use odwar_stats::{Estimate, RunningSums, get_wilson_interval};
use serde::{Deserialize, Serialize};

use super::marks::{BatchedSums, MarkCovariance};
use super::piece_values::{MaterialSamples, PieceValue};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RulesetStats {
    pub rules: Rules,
    #[serde(rename = "figures")]
    pub summary: MeasureSummary,
    /// The numbers of drawn and of decisive games, by ending.
    pub draws: BTreeMap<String, u64>,
    pub wins: BTreeMap<String, u64>,
    /// By piece index.
    pub pieces: Vec<PieceStats>,
    pub odds_games: u64,
    pub distinct_openings: u64,
    #[serde(rename = "lopsided_openings")]
    pub unbalanced_openings: u64,
    /// The largest sustained lead that did not win an even game or a skill game.
    #[serde(rename = "lost_lead")]
    pub max_unconverted_lead: u32,
    /// `None` if there are too few games.
    #[serde(rename = "spread")]
    pub covariance: Option<MarkCovariance>,
}

/// The statistics of one piece kind, over both sides.
#[derive(Serialize, Deserialize)]
pub(crate) struct PieceStats {
    /// Per game.
    pub moves: Option<Estimate>,
    pub captures: Option<Estimate>,
    /// The fraction of a game's moves.
    pub share: Option<Estimate>,
    #[serde(flatten)]
    pub piece_value: PieceValue,
}

impl RulesetStats {
    /// The fraction of even games with `ending`. `endings` is `draws` or `wins`.
    pub fn rate(&self, endings: &BTreeMap<String, u64>, ending: &str) -> Option<Estimate> {
        let (count, games) = (endings.get(ending).copied().unwrap_or(0), self.summary.games);
        (games > 0).then(|| {
            get_wilson_interval(count as f64 / games as f64, self.summary.independent_games)
        })
    }
}

pub(crate) struct RulesetAccumulator {
    ruleset: RulesetStats,
    sums: BatchedSums,
    /// For each piece kind: its moves, its captures, and its fraction of the moves.
    activity: Vec<[RunningSums; 3]>,
    material: MaterialSamples,
    opening_keys: BTreeSet<u64>,
}

impl RulesetAccumulator {
    pub fn new(rules: Rules) -> RulesetAccumulator {
        RulesetAccumulator {
            ruleset: RulesetStats { rules, ..RulesetStats::default() },
            sums: BatchedSums::default(),
            activity: vec![Default::default(); rules.variant().piece_kinds().len()],
            material: MaterialSamples::new(rules.variant()),
            opening_keys: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, number: u32, stats: &GameStats) {
        self.sums.add(number as usize, stats);
        self.ruleset.max_unconverted_lead =
            self.ruleset.max_unconverted_lead.max(stats.max_unconverted_lead);
    }

    pub fn add_even(&mut self, number: u32, ending: &str, stats: &GameStats) {
        self.add(number, stats);
        let RulesetStats { draws, wins, unbalanced_openings, .. } = &mut self.ruleset;
        let endings = if stats.south_points == 0.5 { draws } else { wins };
        *endings.entry(ending.to_owned()).or_default() += 1;
        *unbalanced_openings += u64::from(stats.has_unbalanced_opening);
        let plies: u32 = stats.activity.iter().map(|activity| activity.moves).sum();
        for ([moves, captures, share], activity) in self.activity.iter_mut().zip(stats.activity) {
            moves.add(activity.moves.into());
            captures.add(activity.captures.into());
            share.add(f64::from(activity.moves) / f64::from(plies.max(1)));
        }
        self.material.add(stats);
        self.opening_keys.insert(stats.opening_key);
    }

    pub fn add_odds(&mut self, stats: &GameStats) {
        self.ruleset.odds_games += 1;
        self.material.add(stats);
    }

    pub fn finish(self) -> RulesetStats {
        let (summary, covariance) = self.sums.summarize();
        let mut piece_values = self.material.estimate_values().into_iter();
        let piece = |sums: &[RunningSums; 3]| {
            let [moves, captures, share] = sums.map(|sums| {
                sums.rescale_to_count(summary.independent_games).estimate_nonnegative_mean()
            });
            let piece_value = piece_values.next().unwrap_or_default();
            PieceStats { moves, captures, share, piece_value }
        };
        RulesetStats {
            pieces: self.activity.iter().map(piece).collect(),
            distinct_openings: self.opening_keys.len() as u64,
            covariance,
            summary,
            ..self.ruleset
        }
    }
}
