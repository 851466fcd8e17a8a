//! The retrograde solver.
//!
//! It finds the positions that are decided in 0 plies, then in 1, and so on, until a ply adds none.
//! It processes one *block* at a time: all the placements of the two royal pieces, for one placement
//! of the other pieces. The royal pieces leap, and the game ends when one is captured. So any other
//! piece's move, capture or promotion leads from a whole block to a whole block, and is tried with a
//! few vector instructions. A block is visited only if one of its moves leads to a block that
//! changed on the previous ply.

mod block_moves;
mod move_tables;
mod pass;
mod predecessors;
mod steps;

use odwar_rules::board::{CodePath, Cpu};
use odwar_rules::{Side, with_cpu};

use self::block_moves::BlockMoves;
use self::move_tables::MoveTables;
use self::pass::Pass;
use crate::block::{DistanceSet, Rows, ValueBlock, WinLoss};
use crate::layout::Layout;
use crate::material::Material;
use crate::rules::TablebaseRules;
use crate::table::{PositionCounts, Table};
use crate::workers::Workers;

/// A solved table, before it is stored.
pub struct Solution {
    pub layout: Layout,
    pub counts: [PositionCounts; 2],
    /// The south's blocks, then the north's.
    pub blocks: Vec<ValueBlock>,
}

/// Solves `material`, given the tables that it leads to. `should_continue` receives each distance
/// before its pass. If it returns false, the result is `None`.
pub fn solve(
    rules: &TablebaseRules,
    material: Material,
    successors: &[&Table],
    workers: &Workers,
    should_continue: &mut dyn FnMut(u16) -> bool,
) -> Option<Solution> {
    let (layout, move_tables) = (Layout::new(rules, material), MoveTables::new(rules, material));
    let mut blocks: Vec<_> = (0..2 * layout.block_count).map(|_| ValueBlock::default()).collect();
    let mut stalemates: [Vec<Rows>; 2] = Default::default();
    let mut counts = [PositionCounts::default(); 2];
    let mut successor_distances = [DistanceSet::default(); 2];
    for PositionCounts { distances, .. } in successors.iter().flat_map(|table| table.counts) {
        successor_distances =
            [0, 1].map(|result| successor_distances[result].union(distances[result]));
    }

    for plies in 0..=u16::MAX {
        let mut known = counts.iter().flat_map(|side| side.distances).chain(successor_distances);
        if plies > 1 && known.all(|distances| distances.max_plies < plies - 1) {
            break;
        }
        for mover in Side::ALL {
            if !should_continue(plies) {
                return None;
            }
            let (south, north) = blocks.split_at_mut(layout.block_count);
            let (own_blocks, opponent_blocks) =
                if mover == Side::South { (south, &*north) } else { (north, &*south) };
            let moves = BlockMoves {
                rules,
                move_tables: &move_tables,
                material,
                layout: &layout,
                mover,
                opponent_blocks,
                successors,
            };
            let opponent_distances = counts[(!mover).index()].distances;
            let (stalemates, counts) = (&mut stalemates[mover.index()], &mut counts[mover.index()]);
            if plies == 0 {
                *stalemates = run_initial_pass(&moves, own_blocks, workers, counts);
                continue;
            }
            for result in [WinLoss::Win, WinLoss::Loss] {
                let opposite = result.opposite() as usize;
                let distances = opponent_distances[opposite].union(successor_distances[opposite]);
                let may_capture_chief = plies == 1 && result == WinLoss::Win;
                if (distances.may_contain(plies - 1) || may_capture_chief)
                    && rules.get_baring_value(material, mover).is_none()
                {
                    let parts = run_pass(&moves, own_blocks, stalemates, workers, result, plies);
                    parts.iter().for_each(|part| counts.add(part));
                }
            }
        }
    }

    for (counts, blocks) in counts.iter_mut().zip(blocks.chunks(layout.block_count)) {
        let get_max = |distances: [DistanceSet; 2]| distances[WinLoss::Win as usize].max_plies;
        let has_longest =
            |block: &ValueBlock| get_max(block.distances) == get_max(counts.distances);
        counts.longest_win_block = blocks.iter().position(has_longest).unwrap_or(0) as u64;
    }
    Some(Solution { layout, counts, blocks })
}

/// Runs the pass for 0 plies, and returns each block's drawn stalemates.
fn run_initial_pass(
    moves: &BlockMoves,
    blocks: &mut [ValueBlock],
    workers: &Workers,
    counts: &mut PositionCounts,
) -> Vec<Rows> {
    let chunks = workers.map_chunks(blocks, &|start, blocks| {
        let mut pass = Pass::new(moves);
        let stalemates: Vec<Rows> = (start..)
            .zip(blocks)
            .map(|(index, block)| pass.initialise_block(index, block))
            .collect();
        (pass.counts, stalemates)
    });
    chunks.iter().for_each(|(part, _)| counts.add(part));
    chunks.into_iter().flat_map(|(_, stalemates)| stalemates).collect()
}

fn run_pass(
    moves: &BlockMoves,
    blocks: &mut [ValueBlock],
    stalemates: &[Rows],
    workers: &Workers,
    result: WinLoss,
    plies: u16,
) -> Vec<PositionCounts> {
    workers.map_chunks(blocks, &|start, blocks| {
        let mut pass = Pass::new(moves);
        with_cpu!(CodePath::best(), cpu => cpu.run(#[inline(always)] || {
            for (index, block) in (start..).zip(blocks) {
                pass.update_block(index, block, &stalemates[index], result, plies);
            }
        }));
        pass.counts
    })
}
