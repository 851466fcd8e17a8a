//! Converts training games to samples with target values.

use std::collections::HashMap;

use odwar_rules::{Rules, Side};
use odwar_search::network::{Inputs, OUTPUT_BUCKETS, Shape};
use rayon::prelude::*;

use crate::record::{FORCED_WIN, GameResult, Record};

#[derive(Clone)]
pub struct Sample {
    pub inputs: Inputs,
    /// The index of its ruleset in the [`Sampler`].
    rules: u32,
    /// The mover's expected result, from 0 to 1.
    pub target: f32,
}

/// How targets are made from scores and results.
#[derive(Clone, Copy)]
pub struct Labelling {
    /// The lead that multiplies the odds of winning by e.
    pub scale: f32,
    /// TD(λ): the weight of the next position's target. 0 uses only the search score, and 1 only
    /// the game's result.
    pub td_lambda: f32,
}

impl Labelling {
    pub fn get_expectation(self, score: f32) -> f32 {
        1.0 / (1.0 + (-score / self.scale).exp())
    }

    /// The south's target before each move.
    fn compute_targets(self, record: &Record) -> Vec<f32> {
        let mut later = match record.result {
            GameResult::Win(side) => f32::from(side == Side::South),
            GameResult::Draw => 0.5,
            GameResult::Unfinished => {
                self.get_expectation(record.moves.last().map_or(0.0, |&(_, score)| score.into()))
            }
        };
        let blend = |&(_, score): &(_, i16)| {
            later += (1.0 - self.td_lambda) * (self.get_expectation(score.into()) - later);
            later
        };
        let mut targets: Vec<f32> = record.moves.iter().rev().map(blend).collect();
        targets.reverse();
        targets
    }
}

/// Creates samples from a fixed set of games, one chunk at a time.
pub struct Sampler {
    rules: HashMap<Rules, u32>,
    /// The network's rows for each set of rules.
    rule_rows: Vec<Vec<usize>>,
}

impl Sampler {
    pub fn new(shape: &Shape, records: &[Record]) -> Sampler {
        let (mut rules, mut rule_rows) = (HashMap::new(), Vec::new());
        for record in records {
            rules.entry(record.start.rules()).or_insert_with_key(|&rules| {
                rule_rows.push(shape.find_rule_rows(rules));
                rule_rows.len() as u32 - 1
            });
        }
        Sampler { rules, rule_rows }
    }

    pub fn rule_rows(&self, sample: &Sample) -> &[usize] {
        &self.rule_rows[sample.rules as usize]
    }

    pub fn create_samples(&self, games: &[&Record], labelling: Labelling) -> Vec<Sample> {
        games.par_iter().flat_map_iter(|record| self.sample_game(record, labelling)).collect()
    }

    fn sample_game(&self, record: &Record, labelling: Labelling) -> Vec<Sample> {
        let (rules, targets) =
            (self.rules[&record.start.rules()], labelling.compute_targets(record));
        let mut samples = Vec::with_capacity(targets.len());
        let moves = record.moves.iter().map(|&(mv, _)| mv);
        Inputs::visit_game(&record.start, moves, OUTPUT_BUCKETS, |ply, inputs| {
            let south_moves = (record.start.side_to_move() == Side::South) == ply.is_multiple_of(2);
            let target = if south_moves { targets[ply] } else { 1.0 - targets[ply] };
            if record.moves[ply].1.unsigned_abs() < FORCED_WIN.unsigned_abs() {
                samples.push(Sample { inputs, rules, target });
            }
        });
        samples
    }
}
