//! The forward and backward passes for one sample.

use odwar_search::network::{
    BLOCK, COUNTS, DAMPING_STEPS, Inputs, MIN_DAMPING, Section, collect_pair_rows,
};

use crate::model::{Model, OUTPUT_UNIT, Units, Weights, add};

/// Where a section starts, and the blocks in each of its rows.
#[derive(Clone, Copy)]
struct SectionLayout(usize, usize);

impl SectionLayout {
    /// Adds one block of each of some rows to `sums`.
    #[inline(always)]
    fn gather(
        self,
        weights: &Weights,
        rows: &[impl Into<usize> + Copy],
        block: usize,
        mut sums: Units,
    ) -> Units {
        for &row in rows {
            add(&mut sums, &weights[self.0 + row.into() * self.1 + block], 1.0);
        }
        sums
    }

    /// Adds to one block of each of some rows.
    #[inline(always)]
    fn scatter(
        self,
        gradient: &mut Weights,
        rows: &[impl Into<usize> + Copy],
        block: usize,
        slopes: Units,
    ) {
        for &row in rows {
            add(&mut gradient[self.0 + row.into() * self.1 + block], &slopes, 1.0);
        }
    }
}

/// The layout of each [`Section`].
#[derive(Clone, Copy)]
struct Layout {
    pieces: SectionLayout,
    piece_biases: SectionLayout,
    counts: SectionLayout,
    count_biases: SectionLayout,
    rule_outputs: SectionLayout,
    bucket_outputs: SectionLayout,
    pairs: SectionLayout,
    rule_dampings: SectionLayout,
    bucket_dampings: SectionLayout,
}

/// One block of a hidden layer after the last forward pass.
#[derive(Clone, Copy, Default)]
struct Hidden {
    sums: Units,
    outputs: Units,
    dampings: Units,
}

/// The buffers of the forward and backward passes.
pub struct Pass<'a> {
    model: &'a Model,
    layout: Layout,
    pairs: Vec<u16>,
    counts: [f32; COUNTS],
    /// Both perspectives, and then the count layer.
    hidden: Vec<Hidden>,
    /// The score's derivatives with respect to the output sum and the damping sum.
    slopes: [f32; 2],
}

impl<'a> Pass<'a> {
    pub fn new(model: &'a Model) -> Pass<'a> {
        let shape = &model.shape;
        let table = |section| SectionLayout(shape.span(section).start, shape.size(section).1);
        let layout = Layout {
            pieces: table(Section::Pieces),
            piece_biases: table(Section::PieceBiases),
            counts: table(Section::Counts),
            count_biases: table(Section::CountBiases),
            rule_outputs: table(Section::RuleOutputs),
            bucket_outputs: table(Section::BucketOutputs),
            pairs: table(Section::Pairs),
            rule_dampings: table(Section::RuleDampings),
            bucket_dampings: table(Section::BucketDampings),
        };
        let hidden = vec![Hidden::default(); 2 * shape.blocks + 1];
        Pass { model, layout, pairs: Vec::new(), counts: [0.0; COUNTS], hidden, slopes: [0.0; 2] }
    }

    /// The score for the mover, in centipawns.
    #[inline(always)]
    pub fn forward(&mut self, weights: &Weights, inputs: &Inputs, rules: &[usize]) -> f32 {
        let layout = self.layout;
        let (Model { shape, mean, gain }, zero) = (self.model, [0.0; BLOCK]);
        for block in 0..shape.blocks {
            let bias = layout.piece_biases.gather(weights, rules, block, zero);
            for (perspective, rows) in inputs.pieces.iter().enumerate() {
                self.hidden[perspective * shape.blocks + block].sums =
                    layout.pieces.gather(weights, rows, block, bias);
            }
        }
        collect_pair_rows(shape.variant.board_kind(), &inputs.pieces[0], &mut self.pairs);
        let bias = layout.count_biases.gather(weights, rules, 0, zero);
        let mut sums = layout.pairs.gather(weights, &self.pairs, 0, bias);
        for index in 0..COUNTS {
            self.counts[index] = (f32::from(inputs.counts[index]) - mean[index]) * gain[index];
        }
        for (row, count) in weights[layout.counts.0..].iter().zip(self.counts) {
            add(&mut sums, row, count);
        }
        self.hidden[2 * shape.blocks].sums = sums;

        let (mut correction, mut damping) = (zero, zero);
        for (block, Hidden { sums, outputs, dampings }) in self.hidden.iter_mut().enumerate() {
            let shared = layout.rule_outputs.gather(weights, rules, block, zero);
            *outputs = layout.bucket_outputs.gather(weights, &[inputs.bucket], block, shared);
            let shared = layout.rule_dampings.gather(weights, rules, block, zero);
            *dampings = layout.bucket_dampings.gather(weights, &[inputs.bucket], block, shared);
            for unit in 0..BLOCK {
                let clipped = sums[unit].clamp(0.0, 1.0);
                correction[unit] += clipped * clipped * outputs[unit];
                damping[unit] += clipped * clipped * dampings[unit];
            }
        }
        let lead = f32::from(inputs.hand_written) + OUTPUT_UNIT * total(correction);
        let (damping, min) = (1.0 + total(damping), MIN_DAMPING as f32 / DAMPING_STEPS as f32);
        let share = damping.max(min).powi(-2);
        let by_damping = if damping > min { -2.0 * lead * share / damping } else { 0.0 };
        self.slopes = [OUTPUT_UNIT * share, by_damping];
        lead * share
    }

    /// Adds to `gradient`. `slope` is the loss's derivative with respect to the last score.
    #[inline(always)]
    pub fn backward(&self, inputs: &Inputs, rules: &[usize], slope: f32, gradient: &mut Weights) {
        let layout = self.layout;
        let [output_slope, damping_slope] = self.slopes.map(|factor| factor * slope);
        let blocks = self.model.shape.blocks;
        for (block, Hidden { sums, outputs, dampings }) in self.hidden.iter().enumerate() {
            let [mut by_output, mut by_damping, mut by_sum] = [[0.0; BLOCK]; 3];
            for unit in 0..BLOCK {
                let clipped = sums[unit].clamp(0.0, 1.0);
                by_output[unit] = output_slope * clipped * clipped;
                by_damping[unit] = damping_slope * clipped * clipped;
                let by_unit = output_slope * outputs[unit] + damping_slope * dampings[unit];
                by_sum[unit] = if sums[unit] < 1.0 { 2.0 * clipped * by_unit } else { 0.0 };
            }
            layout.rule_outputs.scatter(gradient, rules, block, by_output);
            layout.bucket_outputs.scatter(gradient, &[inputs.bucket], block, by_output);
            layout.rule_dampings.scatter(gradient, rules, block, by_damping);
            layout.bucket_dampings.scatter(gradient, &[inputs.bucket], block, by_damping);
            if let Some(rows) = inputs.pieces.get(block / blocks) {
                layout.pieces.scatter(gradient, rows, block % blocks, by_sum);
                layout.piece_biases.scatter(gradient, rules, block % blocks, by_sum);
            } else {
                layout.count_biases.scatter(gradient, rules, 0, by_sum);
                layout.pairs.scatter(gradient, &self.pairs, 0, by_sum);
                for (row, count) in gradient[layout.counts.0..].iter_mut().zip(self.counts) {
                    add(row, &by_sum, count);
                }
            }
        }
    }
}

/// The partial sums let the additions vectorize.
#[inline(always)]
fn total(units: Units) -> f32 {
    let quarter = |at: usize| (units[at] + units[at + 8]) + (units[at + 16] + units[at + 24]);
    std::array::from_fn::<f32, 8, _>(quarter).iter().sum()
}
