//! Finds the positions of a block that have a move into a target set, and removes them.
//!
//! A target set is a plane of the block that the move leads to.
//! Each call tries one move in every
//! placement of the royal pieces at reached_once.

use arrayvec::ArrayVec;
use odwar_rules::Side;
use odwar_rules::board::Bitboard;

use super::steps::{BLOCKED, Step, StepTable};
use crate::grid::{MAX_CELLS, Plane, as_word_pairs, as_word_pairs_mut, swap_royals};

/// With fewer nonempty rows than this, a scalar loop is faster than vectors over the whole plane.
const MIN_ROWS_TO_VECTORISE: u32 = 16;

/// The positions of a plane, or their complement.
#[derive(Clone, Copy)]
pub struct TargetSet<'a> {
    pub rows: &'a [u128],
    /// All ones to select the complement.
    pub invert: u128,
}

impl TargetSet<'_> {
    /// The north's cells in a row. The south's own cell is never one.
    #[inline(always)]
    fn row(self, row: usize) -> u128 {
        (self.rows[row] ^ self.invert) & !u128::only(row)
    }
}

pub struct PredecessorFinder {
    /// The positions for which no move has been found yet.
    remaining: Plane,
    cell_count: usize,
    /// The rows that were not empty at the last [`PredecessorFinder::drop_empty_rows`].
    nonempty_rows: u128,
}

impl PredecessorFinder {
    #[inline(always)]
    pub fn new(positions: &Plane, cell_count: usize) -> PredecessorFinder {
        PredecessorFinder {
            remaining: *positions,
            cell_count,
            nonempty_rows: (1 << cell_count) - 1,
        }
    }

    #[inline(always)]
    pub fn remaining(&self) -> &[u128] {
        &self.remaining[..self.cell_count]
    }

    #[inline(always)]
    pub fn drop_empty_rows(&mut self) {
        self.nonempty_rows = select_rows(self.cell_count, |row| self.remaining[row] != 0);
    }

    /// Whether every row has been dropped.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.nonempty_rows == 0
    }

    /// Tries a move that is possible unless the north's royal piece is on a cell of `blockers`.
    #[inline(always)]
    fn try_move(&mut self, target_set: TargetSet, blockers: u128) {
        if self.nonempty_rows.count() < MIN_ROWS_TO_VECTORISE {
            for row in self.nonempty_rows.squares() {
                self.remaining[row] &= !(target_set.rows[row] ^ target_set.invert) | blockers;
            }
            return;
        }
        let [invert, blockers]: [[u64; 2]; 2] = bytemuck::cast([target_set.invert, blockers]);
        for (remaining, target_set) in as_word_pairs_mut(&mut self.remaining[..self.cell_count])
            .iter_mut()
            .zip(as_word_pairs(target_set.rows))
        {
            for half in 0..2 {
                remaining[half] &= !(target_set[half] ^ invert[half]) | blockers[half];
            }
        }
    }

    /// Tries a step of a non-royal piece. One royal piece may block it, or the two together.
    #[inline(always)]
    pub fn try_step(&mut self, target_set: TargetSet, step: &Step, occupied: u128) {
        let Some(route) = step.find_open_route(occupied) else { return };
        let blockers = step.find_blockers(occupied) | u128::only(step.to);
        let mut blocked: ArrayVec<(usize, u128), 12> = ArrayVec::new();
        blocked.extend(blockers.squares().map(|row| (row, self.remaining[row])));
        // If two pieces block every route, one of them stands on this route.
        for first in (route & !blockers).squares() {
            let others = step.find_blockers(occupied | u128::only(first));
            debug_assert_ne!(others, BLOCKED);
            for second in (others & !blockers).squares() {
                for (row, bit) in [(first, second), (second, first)] {
                    blocked.push((row, self.remaining[row] & u128::only(bit)));
                }
            }
        }
        self.try_move(target_set, blockers);
        for &(row, positions) in &blocked {
            self.remaining[row] |= positions;
        }
    }

    /// Tries the leaps of a royal piece that end on `destinations`. `reach` must be symmetric.
    #[inline(always)]
    pub fn try_leaps(
        &mut self,
        target_set: TargetSet,
        mover: Side,
        reach: &Plane,
        destinations: u128,
    ) {
        if mover == Side::North {
            for row in self.nonempty_rows.squares() {
                self.remaining[row] =
                    find_unreaching(self.remaining[row], target_set.row(row) & destinations, reach);
            }
            return;
        }
        let mut rows = [0; MAX_CELLS];
        let destinations = destinations
            & select_rows(self.cell_count, |row| {
                rows[row] = target_set.row(row);
                rows[row] != 0
            });
        for from in self.nonempty_rows.squares() {
            let mut remaining = self.remaining[from];
            for to in (reach[from] & destinations).squares() {
                remaining &= !rows[to];
                if remaining == 0 {
                    break;
                }
            }
            self.remaining[from] = remaining;
        }
    }

    /// Tries an escape to any of `destinations` except the Princess's own cell.
    #[inline(always)]
    pub fn try_escape_anywhere(&mut self, target_set: TargetSet, mover: Side, destinations: u128) {
        if mover == Side::North {
            for row in self.nonempty_rows.squares() {
                let targets = target_set.row(row) & destinations;
                if targets != 0 {
                    self.remaining[row] &= if targets.rest() == 0 { targets } else { 0 };
                }
            }
            return;
        }
        let (mut reached_once, mut reached_twice) = (0, 0);
        for to in destinations.squares() {
            reached_twice |= reached_once & target_set.row(to);
            reached_once |= target_set.row(to);
        }
        for from in self.nonempty_rows.squares() {
            self.remaining[from] &= !(reached_twice | reached_once & !target_set.row(from));
        }
    }

    /// Tries the walks of a frightened Princess. `threats` has a row for each cell of the other one.
    pub fn try_frightened_walks(
        &mut self,
        target_set: TargetSet,
        mover: Side,
        steps: &StepTable,
        threats: &Plane,
        destinations: u128,
    ) {
        let mut targets: Plane = std::array::from_fn(|row| target_set.row(row));
        if mover == Side::South {
            swap_royals(&mut targets);
            swap_royals(&mut self.remaining);
        }
        for (row, remaining) in self.remaining.iter_mut().enumerate() {
            let targets = targets[row] & destinations;
            let is_open =
                |step: &Step| targets.has(step.to) && step.find_open_route(threats[row]).is_some();
            for from in
                remaining.squares().filter(|&from| targets != 0 && steps[from].iter().any(is_open))
            {
                *remaining ^= u128::only(from);
            }
        }
        if mover == Side::South {
            swap_royals(&mut self.remaining);
        }
    }
}

/// Returns the cells of `from` that reach none of `targets`.
#[inline(always)]
fn find_unreaching(mut from: u128, targets: u128, reach: &Plane) -> u128 {
    if 2 * targets.count() < from.count() {
        return targets.squares().fold(from, |from, to| from & !reach[to]);
    }
    let mut unreaching = 0;
    while from != 0 {
        let cell = from.first();
        let reached = reach[cell] & targets;
        if reached == 0 {
            unreaching |= u128::only(cell);
            from = from.rest();
        } else {
            // Removes every cell that reaches the same target.
            from &= !reach[reached.first()];
        }
    }
    unreaching
}

#[inline(always)]
fn select_rows(cell_count: usize, mut predicate: impl FnMut(usize) -> bool) -> u128 {
    let mut words = [0u64; 2];
    for (word, rows) in words.iter_mut().zip([0..64, 64..cell_count]) {
        for row in rows.rev() {
            *word = *word << 1 | u64::from(predicate(row));
        }
    }
    u128::from(words[1]) << 64 | u128::from(words[0])
}
