//! The values of every position of one material.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use odwar_rules::Side;

use crate::block::{DistanceSet, ValueBlock};
use crate::error::Error;
use crate::grid::Grid;
use crate::layout::{BlockAddress, Layout};
use crate::material::Material;
use crate::rules::TablebaseRules;
use crate::value::Value;

/// Probes cache this many blocks of a file, which is about 200 MB. Others are read on each probe.
const MAX_CACHED_BLOCKS: usize = 20_000;

/// Reads the blocks of a table that is not in memory.
pub trait BlockSource: Send + Sync {
    /// The south's blocks are indexed first. Returns `None` if the block is unreadable or corrupt.
    fn read_block(&self, index: usize) -> Option<ValueBlock>;
    /// The error to report after `read_block` has failed.
    fn get_read_error(&self) -> Error;
}

/// The solver's totals for one side to move.
#[derive(Clone, Copy, Default)]
pub struct PositionCounts {
    pub total: u64,
    /// The wins and the losses.
    pub decisive: [u64; 2],
    pub distances: [DistanceSet; 2],
    /// The index of the first block that has the longest win.
    pub longest_win_block: u64,
}

impl PositionCounts {
    pub fn add(&mut self, other: &PositionCounts) {
        self.total += other.total;
        for result in 0..2 {
            self.decisive[result] += other.decisive[result];
            self.distances[result] = self.distances[result].union(other.distances[result]);
        }
    }
}

pub struct Table {
    pub material: Material,
    pub layout: Layout,
    /// By side to move.
    pub counts: [PositionCounts; 2],
    blocks: Vec<OnceLock<Box<ValueBlock>>>,
    source: Option<Box<dyn BlockSource>>,
    cached_count: AtomicUsize,
    has_failed: AtomicBool,
}

impl Table {
    /// Any blocks that `blocks` lacks are read from `source` on first use.
    pub fn new(
        material: Material,
        layout: Layout,
        counts: [PositionCounts; 2],
        blocks: Vec<ValueBlock>,
        source: Option<Box<dyn BlockSource>>,
    ) -> Table {
        let mut blocks: Vec<_> =
            blocks.into_iter().map(|block| OnceLock::from(Box::new(block))).collect();
        blocks.resize_with(2 * layout.block_count, OnceLock::new);
        let (cached_count, has_failed) = Default::default();
        Table { material, layout, counts, blocks, source, cached_count, has_failed }
    }

    /// Estimates the bytes that the table of `material` takes in memory.
    pub fn estimate_memory(rules: &TablebaseRules, material: Material) -> u64 {
        // Wins, losses and six digits, which hold distances up to 127. Many blocks have fewer.
        const PLANE_COUNT: u64 = 8;
        let block_bytes = PLANE_COUNT * 16 * rules.grid.cell_count as u64;
        Layout::count_blocks(rules, material).saturating_mul(2 * block_bytes)
    }

    /// The plies of the longest win or loss.
    pub fn max_plies(&self) -> u16 {
        let distances = self.counts.iter().flat_map(|counts| counts.distances);
        distances.map(|set| set.max_plies).max().unwrap_or(0)
    }

    /// The block is empty if the source fails, so call [`Table::check_reads`] afterwards.
    #[inline(always)]
    pub fn get_block(&self, mover: Side, address: BlockAddress) -> &ValueBlock {
        let index = self.get_block_index(mover, address);
        self.blocks[index].get_or_init(|| {
            self.cached_count.fetch_add(1, Relaxed);
            Box::new(self.read_block(index))
        })
    }

    /// `royal_cells` holds the cells of the south's and the north's royal pieces.
    pub fn get_value(
        &self,
        grid: &Grid,
        mover: Side,
        address: BlockAddress,
        royal_cells: [usize; 2],
    ) -> Option<Value> {
        let [south, north] = royal_cells.map(|cell| grid.image(address.symmetry, cell));
        let (row, bit) = if address.is_flipped { (north, south) } else { (south, north) };
        let index = self.get_block_index(mover, address);
        let value = match self.blocks[index].get() {
            Some(block) => block.get_value(row, bit),
            None if self.cached_count.load(Relaxed) >= MAX_CACHED_BLOCKS => {
                self.read_block(index).get_value(row, bit)
            }
            None => self.get_block(mover, address).get_value(row, bit),
        };
        (!self.has_failed.load(Relaxed)).then_some(value)
    }

    /// Fails if a read has found the file changed or unreadable since it was opened.
    pub fn check_reads(&self) -> Result<(), Error> {
        let failed_source = self.source.as_ref().filter(|_| self.has_failed.load(Relaxed));
        failed_source.map_or(Ok(()), |source| Err(source.get_read_error()))
    }

    #[inline(always)]
    fn get_block_index(&self, mover: Side, address: BlockAddress) -> usize {
        (mover.index() ^ usize::from(address.is_flipped)) * self.layout.block_count + address.index
    }

    fn read_block(&self, index: usize) -> ValueBlock {
        self.source.as_ref().and_then(|source| source.read_block(index)).unwrap_or_else(|| {
            self.has_failed.store(true, Relaxed);
            ValueBlock::default()
        })
    }

    /// Frees the blocks that can be read again.
    #[cfg(feature = "files")]
    pub fn clear_cache(&mut self) {
        if self.source.is_some() {
            self.blocks.fill_with(OnceLock::new);
            self.cached_count = AtomicUsize::new(0);
        }
    }
}
