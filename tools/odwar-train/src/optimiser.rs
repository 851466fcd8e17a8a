//! Adam with weight decay, and the checkpoint that lets a run resume.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use odwar_rules::board::{CodePath, Cpu};
use odwar_rules::with_cpu;
use odwar_search::network::{Section, Shape};
use rayon::prelude::*;

use crate::atomic_file::write_atomically;
use crate::model::{Weights, add, create_zero_weights};
use crate::options::create_range_parser;

/// The blocks in one parallel task.
const CHUNK_BLOCKS: usize = 256;

/// The settings against overfitting. Each is a multiple of the learning rate.
#[derive(Clone, Copy, clap::Args)]
pub struct Regularisation {
    /// The weight decay of the pieces' rows
    #[arg(long, default_value_t = 0.2, value_parser = create_range_parser(0.0, 10.0))]
    pub decay: f32,
    /// The weight decay of the pairs' rows
    #[arg(long, default_value_t = 2.0, value_parser = create_range_parser(0.0, 10.0))]
    pub pair_decay: f32,
    /// How hard a piece's row is drawn toward its rows on the four next squares
    #[arg(long, default_value_t = 1.0, value_parser = create_range_parser(0.0, 10.0))]
    pub smoothing: f32,
}

pub struct Optimiser {
    pub weights: Weights,
    /// Running averages of the gradient and of its square.
    momentum: Weights,
    variance: Weights,
    shape: Shape,
    pub epochs_done: u32,
}

impl Optimiser {
    pub fn new(shape: &Shape, weights: Weights) -> Optimiser {
        let (momentum, variance) = (create_zero_weights(shape), create_zero_weights(shape));
        Optimiser { weights, momentum, variance, shape: shape.clone(), epochs_done: 0 }
    }

    /// Takes one step down the sum of the gradients.
    pub fn step(&mut self, gradients: &[Weights], rate: f32, regularisation: Regularisation) {
        let Regularisation { decay, pair_decay, smoothing } = regularisation;
        let [pieces, pairs] =
            [Section::Pieces, Section::Pairs].map(|section| self.shape.span(section));
        let decay_of = |block: usize| match () {
            _ if pieces.contains(&block) => decay,
            _ if pairs.contains(&block) => pair_decay,
            _ => 0.01,
        };
        let averages = self
            .momentum
            .par_chunks_mut(CHUNK_BLOCKS)
            .zip(self.variance.par_chunks_mut(CHUNK_BLOCKS));
        let shares = self.weights.par_chunks_mut(CHUNK_BLOCKS).zip(averages).enumerate();
        shares.for_each(|(share, (weights, (momentum, variance)))| {
            with_cpu!(CodePath::best(), cpu => cpu.run(#[inline(always)] || {
                let blocks = weights.iter_mut().zip(momentum).zip(variance).zip(share * CHUNK_BLOCKS..);
                for (((weights, momentum), variance), block) in blocks {
                    let decay_factor = 1.0 - rate * decay_of(block);
                    // The tiny addend keeps rows that are never used clear of slow subnormal numbers.
                    let mut slopes = weights.map(|weight| 1e-15 * (weight + 1.0));
                    gradients.iter().for_each(|gradient| add(&mut slopes, &gradient[block], 1.0));
                    for (unit, slope) in slopes.into_iter().enumerate() {
                        momentum[unit] += 0.1 * (slope - momentum[unit]);
                        variance[unit] += 0.005 * (slope * slope - variance[unit]);
                        let step = momentum[unit] / (variance[unit].sqrt() + 1e-6);
                        weights[unit] = weights[unit] * decay_factor - rate * step;
                    }
                }
            }))
        });
        // Any more would overshoot.
        self.smooth(pieces, (rate * smoothing).min(0.25));
    }

    /// Laplacian smoothing: moves each piece-square row toward those of the adjacent squares.
    fn smooth(&mut self, pieces: Range<usize>, share: f32) {
        let to_file = self.shape.blocks;
        let to_rank = to_file * usize::from(self.shape.variant.board_size());
        self.weights[pieces].par_chunks_mut(to_rank * to_rank / to_file).for_each(|board| {
            with_cpu!(CodePath::best(), cpu => cpu.run(#[inline(always)] || {
                for here in 0..board.len() {
                    let east = (here % to_rank + to_file < to_rank).then_some(here + to_file);
                    let north = (here + to_rank < board.len()).then_some(here + to_rank);
                    for next in [east, north].into_iter().flatten() {
                        let mut difference = board[next];
                        add(&mut difference, &board[here], -1.0);
                        add(&mut board[here], &difference, share);
                        add(&mut board[next], &difference, -share);
                    }
                }
            }))
        });
    }

    fn iter_values(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.weights, &mut self.momentum, &mut self.variance].into_iter().flatten().flatten()
    }

    /// `header` is one line that identifies the format version, the data and the settings.
    pub fn save(&mut self, path: &Path, header: &str) -> anyhow::Result<()> {
        let mut bytes = format!("{header}\n").into_bytes();
        bytes.extend(self.epochs_done.to_le_bytes());
        bytes.extend(self.iter_values().flat_map(|number| number.to_le_bytes()));
        write_atomically(path, &bytes)
    }

    pub fn load(&mut self, path: &Path, header: &str) -> anyhow::Result<()> {
        let bytes = std::fs::read(path)?;
        let rest = bytes.strip_prefix(format!("{header}\n").as_bytes());
        let (words, remainder) = rest
            .context("it is from other games or settings; remove it to start again")?
            .as_chunks();
        ensure!(
            remainder.is_empty() && words.len() == 1 + self.iter_values().count(),
            "it has the wrong size"
        );
        self.epochs_done = u32::from_le_bytes(words[0]);
        self.iter_values()
            .zip(&words[1..])
            .for_each(|(number, &word)| *number = f32::from_le_bytes(word));
        Ok(())
    }
}
