//! The candidates of a search: their statistics, and their selection for the next round.

use std::str::FromStr;

use odwar_rules::Rules;
use odwar_selfplay::{Estimate, GameStats, Measure, MeasureSummary};
use serde::{Deserialize, Serialize};

use super::space::count_departures;
use crate::study::report::marks::{BatchedSums, CRITERIA, Marks, compute_merit};

/// The weight of one criterion, written `NAME=NUMBER`.
#[derive(Clone, Copy, Debug)]
pub struct WeightOverride {
    criterion_index: usize,
    weight: f64,
}

impl FromStr for WeightOverride {
    type Err = String;

    fn from_str(text: &str) -> Result<WeightOverride, String> {
        let parse_parts = |(name, weight): (&str, &str)| {
            let criterion_index = CRITERIA.iter().position(|criterion| criterion.name == name)?;
            Some(WeightOverride { criterion_index, weight: weight.parse().ok().filter(is_weight)? })
        };
        text.split_once('=').and_then(parse_parts).ok_or_else(|| {
            let names = CRITERIA.map(|criterion| criterion.name).join(", ");
            format!("a weight is MARK=NUMBER, from 0 to 100, and the marks are {names}")
        })
    }
}

fn is_weight(number: &f64) -> bool {
    (0.0..=100.0).contains(number)
}

/// The objective of a search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CriterionWeights {
    pub(crate) weights: Marks,
    /// The merit points, out of 100, that are subtracted for each option that differs from the
    /// default.
    pub(crate) cost: f64,
}

impl CriterionWeights {
    pub fn new(overrides: &[WeightOverride], cost: f64) -> CriterionWeights {
        let mut weights = CRITERIA.map(|criterion| criterion.weight);
        overrides.iter().for_each(|entry| weights[entry.criterion_index] = entry.weight);
        CriterionWeights { weights, cost }
    }

    pub(super) fn find_error(&self) -> Option<String> {
        let message = match () {
            _ if !self.weights.iter().chain([&self.cost]).all(is_weight) => {
                "its weights and its cost must be from 0 to 100"
            }
            _ if self.weights == Marks::default() => "every weight is 0",
            _ => return None,
        };
        Some(message.to_owned())
    }

    pub(super) fn has_skill_weight(&self) -> bool {
        let mut marks = CRITERIA.iter().zip(self.weights);
        marks.any(|(criterion, weight)| criterion.measure == Measure::SkillScore && weight > 0.0)
    }
}

pub(crate) struct Candidate {
    pub rules: Rules,
    pub departures: usize,
    /// The number of rounds that it has finished.
    pub rounds: u32,
    pub summary: MeasureSummary,
    pub merit: Estimate,
    /// `merit` minus the cost of `departures`.
    pub net_merit: f64,
    sums: BatchedSums,
    game_count: usize,
}

pub(crate) struct CandidatePool {
    /// Sorted by descending `rounds`, and then by descending `net_merit`.
    pub candidates: Vec<Candidate>,
    /// The number of finished rounds.
    pub rounds: u32,
    objective: CriterionWeights,
}

impl CandidatePool {
    pub fn new(candidates: &[Rules], objective: CriterionWeights) -> CandidatePool {
        let create_candidate = |&rules: &Rules| Candidate {
            rules,
            departures: count_departures(rules),
            rounds: 0,
            summary: MeasureSummary::default(),
            merit: Estimate::with_margin(0.0, 0.0),
            net_merit: 0.0,
            sums: BatchedSums::default(),
            game_count: 0,
        };
        let candidates = candidates.iter().map(create_candidate).collect();
        CandidatePool { candidates, rounds: 0, objective }
    }

    /// The candidates that played the last finished round.
    pub fn survivors(&self) -> &[Candidate] {
        &self.candidates
            [..self.candidates.partition_point(|candidate| candidate.rounds == self.rounds)]
    }

    /// The survivors that have more merit than every survivor with as few departures.
    pub fn find_pareto_front(&self) -> Vec<&Candidate> {
        let mut pareto_front = Vec::from_iter(self.survivors());
        pareto_front.sort_by_key(|candidate| candidate.departures);
        let mut best = f64::NEG_INFINITY;
        pareto_front.retain(|candidate| {
            let is_better = candidate.merit.value > best;
            best = best.max(candidate.merit.value);
            is_better
        });
        pareto_front
    }

    /// The rulesets of the next round: the better half of the survivors, and the rest of the Pareto
    /// front, whose estimates would otherwise have few games.
    pub fn select_entrants(&self) -> Vec<Rules> {
        let (survivors, pareto_front) = (self.survivors(), self.find_pareto_front());
        let half = if self.rounds == 0 { survivors.len() } else { survivors.len().div_ceil(2) };
        let advances = |&(rank, candidate): &(usize, &Candidate)| {
            rank < half || pareto_front.iter().any(|other| other.rules == candidate.rules)
        };
        let entrants = survivors.iter().enumerate().filter(advances);
        entrants.map(|(_, candidate)| candidate.rules).collect()
    }

    pub fn add(&mut self, rules: Rules, stats: &GameStats) {
        for candidate in self.candidates.iter_mut().filter(|candidate| candidate.rules == rules) {
            candidate.sums.add(candidate.game_count, stats);
            candidate.game_count += 1;
        }
    }

    pub fn end_round(&mut self) {
        let (entrants, CriterionWeights { weights, cost }) =
            (self.select_entrants(), self.objective);
        self.rounds += 1;
        for candidate in
            self.candidates.iter_mut().filter(|candidate| entrants.contains(&candidate.rules))
        {
            let (summary, covariance) = candidate.sums.summarize();
            let merit = compute_merit(&summary, covariance.as_ref(), &weights);
            candidate.net_merit = merit.value - cost / 100.0 * candidate.departures as f64;
            (candidate.rounds, candidate.summary, candidate.merit) = (self.rounds, summary, merit);
        }
        self.candidates
            .sort_by(|a, b| b.rounds.cmp(&a.rounds).then(b.net_merit.total_cmp(&a.net_merit)));
    }
}
