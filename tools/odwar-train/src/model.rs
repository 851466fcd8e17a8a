//! The floating-point network: initialization, quantisation and import.

use odwar_search::network::{
    BLOCK, Block, COUNTS, DAMPING_STEPS, Network, ONE, OUTPUT_STEPS, Section, Shape,
};
use rand::{Rng, RngExt};

use crate::samples::Sample;

/// The centipawns that an output weight of 1 represents.
pub const OUTPUT_UNIT: f32 = 200.0;

/// Piece and pair weights are rounded to multiples of this. It adds about one centipawn of error,
/// and reduces the compressed size by a third.
const COARSE_STEP: f32 = 4.0;

pub type Units = [f32; BLOCK];

/// The blocks of a [`Network`]. The same form holds gradients and the optimiser's averages.
pub type Weights = Vec<Units>;

pub fn create_zero_weights(shape: &Shape) -> Weights {
    vec![[0.0; BLOCK]; shape.total_blocks()]
}

/// Small weights, with biases that start every unit in its active range. The rows of specific rules
/// and buckets start at zero, so untrained rules have no effect.
pub fn create_random_weights(shape: &Shape, rng: &mut impl Rng) -> Weights {
    let mut weights = create_zero_weights(shape);
    for (blocks, middle, spread) in [
        (shape.span(Section::Pieces), 0.0, 0.02),
        (shape.row(Section::PieceBiases, 0), 0.2, 0.03),
        (shape.span(Section::Counts), 0.0, 0.04),
        (shape.row(Section::CountBiases, 0), 0.2, 0.03),
        (shape.row(Section::RuleOutputs, 0), 0.0, 0.05),
    ] {
        let random = || middle + spread * rng.random_range(-1.0..1.0f32);
        weights[blocks].as_flattened_mut().fill_with(random);
    }
    weights
}

/// A network's shape, and the normalization of its count inputs.
pub struct Model {
    pub shape: Shape,
    /// Training uses `(count - mean) * gain`, because the counts have very different ranges.
    pub mean: [f32; COUNTS],
    pub gain: [f32; COUNTS],
}

impl Model {
    pub fn new(shape: Shape, typical: &[Sample]) -> Model {
        let average = |index: usize, value: &dyn Fn(f32) -> f32| {
            let values = typical.iter().map(|sample| value(sample.inputs.counts[index].into()));
            values.sum::<f32>() / typical.len() as f32
        };
        let mean: [f32; COUNTS] = std::array::from_fn(|index| average(index, &|count| count));
        let variance = |index| average(index, &|count| (count - mean[index]).powi(2));
        let gain = std::array::from_fn(|index| 1.0 / variance(index).sqrt().max(0.5));
        Model { shape, mean, gain }
    }

    /// The integer that represents a weight of 1 in `row`.
    fn get_scale(&self, section: Section, row: usize) -> f32 {
        match section {
            Section::RuleOutputs | Section::BucketOutputs => OUTPUT_UNIT * OUTPUT_STEPS as f32,
            Section::RuleDampings | Section::BucketDampings => DAMPING_STEPS as f32,
            Section::Counts => f32::from(ONE) * self.gain[row],
            _ => f32::from(ONE),
        }
    }

    /// What the counts' means add to the count layer of a network, in its integers.
    fn compute_mean_sums(&self, network: &Network) -> Units {
        let mut sums = [0.0; BLOCK];
        for (row, mean) in network.blocks[network.shape.span(Section::Counts)].iter().zip(self.mean)
        {
            add(&mut sums, &row.0.map(f32::from), mean);
        }
        sums.map(f32::round)
    }

    /// The network that the search runs.
    pub fn quantise(&self, weights: &Weights) -> Network {
        let shape = &self.shape;
        let rows = Section::ALL
            .into_iter()
            .flat_map(|section| (0..shape.size(section).0).map(move |row| (section, row)));
        let rounded = rows.flat_map(|(section, row)| {
            let is_coarse = matches!(section, Section::Pieces | Section::Pairs);
            let (step, grain) =
                (self.get_scale(section, row), if is_coarse { COARSE_STEP } else { 1.0 });
            let round = move |weight: f32| ((weight * step / grain).round() * grain) as i16;
            weights[shape.row(section, row)].iter().map(move |units| Block(units.map(round)))
        });
        let mut network = Network { shape: shape.clone(), blocks: rounded.collect() };
        let means = self.compute_mean_sums(&network);
        let bias = &mut network.blocks[shape.span(Section::CountBiases).start].0;
        bias.iter_mut().zip(means).for_each(|(bias, mean)| *bias = bias.wrapping_sub(mean as i16));
        network
    }

    /// The inverse of [`Model::quantise`], for continuing from `network`. It may be narrower or
    /// have other rule rows. Added units start with zero output weights.
    pub fn import_weights(&self, network: &Network, weights: &mut Weights) {
        let (old, new) = (&network.shape, &self.shape);
        weights[new.row(Section::RuleOutputs, 0)].fill([0.0; BLOCK]);
        for section in Section::ALL {
            let by_rules = matches!(
                section,
                Section::PieceBiases
                    | Section::CountBiases
                    | Section::RuleOutputs
                    | Section::RuleDampings
            );
            for old_row in 0..old.size(section).0 {
                let renamed = |index: usize| {
                    Some(new.settings.iter().position(|known| *known == old.settings[index])? + 1)
                };
                let same_rules =
                    old_row.checked_sub(1).filter(|_| by_rules).map_or(Some(old_row), renamed);
                let Some(row) = same_rules else { continue };
                let (start, step) = (new.row(section, row).start, self.get_scale(section, row));
                for (index, block) in network.blocks[old.row(section, old_row)].iter().enumerate() {
                    // An output row holds the perspectives and the count layer one after another.
                    let offset = index / old.blocks * new.blocks + index % old.blocks;
                    weights[start + offset] = block.0.map(|weight| f32::from(weight) / step);
                }
            }
        }
        let bias = &mut weights[new.span(Section::CountBiases).start];
        add(bias, &self.compute_mean_sums(network), 1.0 / f32::from(ONE));
    }
}

#[inline(always)]
pub fn add(sums: &mut Units, row: &Units, factor: f32) {
    for unit in 0..BLOCK {
        sums[unit] += row[unit] * factor;
    }
}
