//! A network under one set of rules.

use odwar_rules::board::{Cpu, Portable};
use odwar_rules::{Rules, Side};

use super::block::Block;
use super::file::Network;
use super::inputs::{COUNTS, collect_counts, get_output_bucket};
use super::kernels::{ACTIVE_UNIT, output, weighted_sum};
use super::pairs::PairSums;
use super::shape::{DAMPING_STEPS, MIN_DAMPING, OUTPUT_BUCKETS, OUTPUT_STEPS, Section};
use crate::games::{AttackMap, Balance, CountSink, Playable, Weights};

/// The part of an evaluation that depends only on both sides' [`Playable::hash_structure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Structure {
    /// The count layer's bias and structural counts.
    pub sums: Block,
    pub balance: Balance,
}

/// The accumulators of one board, from the south's perspective and then the north's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sums<'a> {
    pub(super) pieces: &'a [Block],
    pub(super) pairs: &'a PairSums,
}

/// A network with the biases and output weights of one ruleset already summed.
pub struct Evaluator<'a> {
    /// The width of the piece layer, in blocks.
    pub(super) blocks: usize,
    pub(super) mirrors: bool,
    pieces: &'a [Block],
    pub(super) piece_bias: Vec<Block>,
    pub(super) pairs: &'a [Block],
    counts: &'a [Block; COUNTS],
    count_bias: Block,
    /// For each bucket: the mover's perspective, the other, and the count layer. Each block has
    /// weights for the correction and for the damping.
    outputs: [Vec<[Block; 2]>; OUTPUT_BUCKETS],
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, rules: Rules) -> Evaluator<'a> {
        let Network { shape, blocks } = network;
        let rule_rows = shape.find_rule_rows(rules);
        let sum_rule_rows = |section| -> Vec<Block> {
            let rows: Vec<_> =
                rule_rows.iter().map(|&row| &blocks[shape.row(section, row)]).collect();
            let sum = |block: usize| {
                weighted_sum(Portable, &Block::default(), rows.iter().map(|row| (&row[block], 1)))
            };
            (0..shape.size(section).1).map(sum).collect()
        };
        let shared = [Section::RuleOutputs, Section::RuleDampings].map(sum_rule_rows);
        let outputs = std::array::from_fn(|bucket| {
            let own = [Section::BucketOutputs, Section::BucketDampings]
                .map(|section| &blocks[shape.row(section, bucket)]);
            let both = |block: usize| {
                [0, 1].map(|head| {
                    weighted_sum(Portable, &shared[head][block], [(&own[head][block], 1)])
                })
            };
            (0..own[0].len()).map(both).collect()
        });
        Evaluator {
            blocks: shape.blocks,
            mirrors: shape.mirrors,
            pieces: &blocks[shape.span(Section::Pieces)],
            pairs: &blocks[shape.span(Section::Pairs)],
            piece_bias: sum_rule_rows(Section::PieceBiases),
            counts: blocks[shape.span(Section::Counts)].try_into().expect("a block for each count"),
            count_bias: sum_rule_rows(Section::CountBiases)[0],
            outputs,
        }
    }

    #[inline(always)]
    pub(super) fn piece_row(&self, row: usize) -> &[Block] {
        &self.pieces[row * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    pub fn evaluate_structure<B: Playable, C: Cpu>(
        &self,
        cpu: C,
        board: &B,
        attack_map: &AttackMap<B::Set>,
        weights: &Weights,
    ) -> Structure {
        let mut accumulator =
            CountAccumulator::<C, true> { cpu, rows: self.counts, next: 0, sums: self.count_bias };
        collect_counts(board, attack_map, 0, &mut accumulator);
        Structure { sums: accumulator.sums, balance: board.compute_balance(weights) }
    }

    /// Adds the network's correction to `hand_written`, and applies the damping.
    #[inline(always)]
    pub fn apply_correction<B: Playable, C: Cpu>(
        &self,
        cpu: C,
        board: &B,
        attack_map: &AttackMap<B::Set>,
        sums: Sums,
        structure: &Structure,
        hand_written: i32,
    ) -> i32 {
        let us = board.side_to_move();
        let cached_sums = weighted_sum(cpu, &structure.sums, [(&sums.pairs.0[us.index()], 1)]);
        let mut accumulator =
            CountAccumulator::<C, false> { cpu, rows: self.counts, next: 0, sums: cached_sums };
        collect_counts(board, attack_map, hand_written, &mut accumulator);

        let (south, north) = sums.pieces.split_at(self.blocks);
        let (mover, other) = if us == Side::South { (south, north) } else { (north, south) };
        let layers = [mover, other, std::slice::from_ref(&accumulator.sums)];
        let [correction, damping] =
            output(cpu, layers, &self.outputs[get_output_bucket(board, OUTPUT_BUCKETS)]);
        let score = hand_written + correction / (ACTIVE_UNIT * OUTPUT_STEPS);
        let divisor = i64::from((DAMPING_STEPS + damping / ACTIVE_UNIT).max(MIN_DAMPING)).pow(2);
        (i64::from(score) * i64::from(DAMPING_STEPS).pow(2) / divisor) as i32
    }
}

/// Sums the rows of either the structural or the dynamic counts. After inlining, the compiler
/// removes the computation of the others.
struct CountAccumulator<'a, C, const STRUCTURAL: bool> {
    cpu: C,
    rows: &'a [Block; COUNTS],
    next: usize,
    sums: Block,
}

impl<C: Cpu, const STRUCTURAL: bool> CountAccumulator<'_, C, STRUCTURAL> {
    #[inline(always)]
    fn add(&mut self, count: i32, is_included: bool) {
        if is_included {
            self.sums = weighted_sum(self.cpu, &self.sums, [(&self.rows[self.next], count as i16)]);
        }
        self.next += 1;
    }
}

impl<C: Cpu, const STRUCTURAL: bool> CountSink for CountAccumulator<'_, C, STRUCTURAL> {
    #[inline(always)]
    fn add_structural(&mut self, count: i32) {
        self.add(count, STRUCTURAL);
    }

    #[inline(always)]
    fn add_dynamic(&mut self, count: i32) {
        self.add(count, !STRUCTURAL);
    }
}
