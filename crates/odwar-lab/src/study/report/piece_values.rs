//! Estimates piece values by logistic regression of the result on the material balance.

use std::collections::BTreeSet;

use odwar_rules::Variant;
use odwar_selfplay::GameStats;
use odwar_stats::{ELO_PER_LOGIT, Estimate};
use serde::{Deserialize, Serialize};

use crate::regression::{Fit, Link, Sample};

/// Below these counts, in total and with one kind unbalanced, the intervals would be too narrow.
const MIN_GAMES: usize = 60;
const MIN_GAMES_PER_KIND: usize = 20;

/// The value of one extra piece of a kind, where it can be estimated.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct PieceValue {
    pub elo: Option<Estimate>,
    /// In pawns.
    pub value: Option<Estimate>,
}

#[derive(Default)]
pub(crate) struct MaterialSamples {
    /// The number of piece kinds without the royal piece, which is last and always balanced. Its
    /// column is the intercept.
    kind_count: usize,
    rows: Vec<i8>,
    /// The end of each game's rows in `rows`, and the south's points.
    games: Vec<(usize, f64)>,
    /// For skipping duplicate games.
    game_keys: BTreeSet<u64>,
}

impl MaterialSamples {
    pub fn new(variant: Variant) -> MaterialSamples {
        let kind_count = variant.piece_kinds().len() - 1;
        MaterialSamples { kind_count, ..MaterialSamples::default() }
    }

    pub fn add(&mut self, stats: &GameStats) {
        if stats.game_key.is_some_and(|key| !self.game_keys.insert(key)) {
            return;
        }
        for balance in &stats.balances {
            self.rows.extend(balance[..self.kind_count].iter().chain(&[1]));
        }
        if !stats.balances.is_empty() {
            self.games.push((self.rows.len(), stats.south_points));
        }
    }

    /// By piece index, or empty if there are too few games.
    pub fn estimate_values(&self) -> Vec<PieceValue> {
        let (width, mut start) = (self.kind_count + 1, 0);
        let sample = |&(end, outcome)| Sample {
            rows: &self.rows[std::mem::replace(&mut start, end)..end],
            outcome,
        };
        let samples: Vec<Sample> = self.games.iter().map(sample).collect();
        let fit = Fit::new(Link::Logistic, width, &samples);
        let Some(fit) = fit.filter(|_| samples.len() >= MIN_GAMES) else { return Vec::new() };
        let is_known = |kind: usize| {
            let is_unbalanced = |game: &&Sample| game.rows.chunks(width).any(|row| row[kind] != 0);
            samples.iter().filter(is_unbalanced).count() >= MIN_GAMES_PER_KIND
        };
        let piece_value = |kind| PieceValue {
            elo: is_known(kind).then(|| fit.estimate(kind).map(|logit| logit * ELO_PER_LOGIT)),
            value: fit.ratio(kind, 0).filter(|_| is_known(kind) && is_known(0)),
        };
        (0..self.kind_count).map(piece_value).collect()
    }
}
