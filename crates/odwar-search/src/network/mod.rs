//! The NNUE, which corrects the hand-written score. This module is internal, and may change in any
//! release.
//!
//! It has two parallel hidden layers. The piece layer has piece-square inputs from each side's
//! perspective, and is updated incrementally. The count layer has counts of attacks, threats and
//! mobility, which generalize across rulesets, and pairs of nearby pieces. The rule options change
//! the biases of both layers and the output weights. A second output scales the score down in
//! drawish positions. All arithmetic is wrapping integer arithmetic, so every processor gives the
//! same score.

mod accumulators;
mod block;
mod built_in;
mod evaluator;
mod file;
mod inputs;
mod kernels;
mod pairs;
mod shape;

pub(crate) use accumulators::Accumulators;
pub use block::{BLOCK, Block, ONE};
pub use built_in::set_loader;
pub(crate) use evaluator::{Evaluator, Structure};
pub use file::{Network, NetworkError};
pub use inputs::{COUNTS, Inputs, count_piece_inputs, get_evaluation_rules};
pub use pairs::collect_pair_rows;
pub use shape::{DAMPING_STEPS, MIN_DAMPING, OUTPUT_BUCKETS, OUTPUT_STEPS, Section, Shape};
