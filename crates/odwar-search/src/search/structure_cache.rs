//! A cache of the evaluation terms that only captures and pawn moves change.

use odwar_rules::board::splitmix64;

use super::transposition_table::prefetch;
use crate::games::{Balance, HASH_FACTOR, Playable};
use crate::network::{Block, Structure};

const SLOTS: usize = 1 << 11;

/// A slot is split over two arrays, so that its sums fill one cache line.
pub struct StructureCache {
    keys: Box<[(u64, Balance); SLOTS]>,
    sums: Box<[Block; SLOTS]>,
}

impl StructureCache {
    pub fn new() -> StructureCache {
        StructureCache {
            keys: vec![Default::default(); SLOTS].try_into().expect("the length is right"),
            sums: vec![Block::default(); SLOTS].try_into().expect("the length is right"),
        }
    }

    /// Never 0, which marks an empty slot.
    #[inline(always)]
    pub fn key<B: Playable>(board: &B) -> u64 {
        let us = board.side_to_move();
        let theirs = board.hash_structure(!us).rotate_left(32).wrapping_mul(HASH_FACTOR);
        splitmix64(board.hash_structure(us) ^ theirs ^ (us.index() as u64) << 63) | 1 << 63
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.keys[key as usize % SLOTS]);
        prefetch(&self.sums[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, key: u64, find: impl FnOnce() -> Structure) -> Structure {
        let slot = key as usize % SLOTS;
        if self.keys[slot].0 != key {
            let Structure { sums, balance } = find();
            (self.keys[slot], self.sums[slot]) = ((key, balance), sums);
        }
        Structure { sums: self.sums[slot], balance: self.keys[slot].1 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use odwar_rules::board::Portable;
    use odwar_rules::{Position, Preset, match_board};

    use super::*;
    use crate::network::{Evaluator, Network};

    /// Checks every move along a random game, and returns the number of repeated keys.
    fn check_random_game<B: Playable>(evaluator: &Evaluator, mut board: B) -> usize {
        let (weights, mut known, mut tried) = (board.compute_weights(), HashMap::new(), 0);
        for ply in 0..150 {
            let mut children = Vec::new();
            for &mv in &board.moves() {
                let mut child = board;
                child.play(mv);
                children.extend(child.outcome(false).is_none().then_some(child));
            }
            for child in &children {
                let computed = evaluator.evaluate_structure(
                    Portable,
                    child,
                    &child.compute_attack_map(),
                    &weights,
                );
                assert_eq!(*known.entry(StructureCache::key(child)).or_insert(computed), computed);
            }
            tried += children.len();
            let Some(random) = (splitmix64(ply) as usize).checked_rem(children.len()) else {
                break;
            };
            board = children[random];
        }
        tried - known.len()
    }

    #[test]
    fn equal_keys_imply_equal_structures() {
        for preset in Preset::all() {
            let Some(network) = Network::get_built_in(preset.variant) else { continue };
            let evaluator = Evaluator::new(network, preset.rules());
            let repeats = match_board!(
                *Position::start(preset.rules()).board(),
                board => check_random_game(&evaluator, board),
                _ => continue,
            );
            assert!(repeats > 1000, "{}: {repeats}", preset.name);
        }
    }
}
