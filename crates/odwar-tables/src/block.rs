//! The values of all the placements of the royal pieces, for one placement of the other pieces.

use odwar_rules::board::Bitboard;

use crate::grid::{MAX_CELLS, Plane, as_word_pairs, as_word_pairs_mut};
use crate::value::Value;

/// The result of a decisive position for the side to move. The order is part of the file format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WinLoss {
    Win,
    Loss,
}

impl WinLoss {
    pub fn opposite(self) -> WinLoss {
        if self == WinLoss::Win { WinLoss::Loss } else { WinLoss::Win }
    }

    /// Wins nearly always take an odd number of plies, and losses an even one. With this bit of a
    /// distance inverted, the lowest digit's plane is nearly always empty, and is not allocated.
    fn parity(self) -> u16 {
        u16::from(self == WinLoss::Win)
    }
}

/// A superset of the distances that occur among some positions.
#[derive(Clone, Copy, Default)]
pub struct DistanceSet {
    pub max_plies: u16,
    /// One bit for each distance modulo 64.
    pub modulo_64: u64,
}

impl DistanceSet {
    pub fn only(plies: u16) -> DistanceSet {
        DistanceSet { max_plies: plies, modulo_64: 1 << (plies % 64) }
    }

    #[inline(always)]
    pub fn may_contain(self, plies: u16) -> bool {
        plies <= self.max_plies && self.modulo_64 >> (plies % 64) & 1 == 1
    }

    #[must_use]
    pub fn union(self, other: DistanceSet) -> DistanceSet {
        let max_plies = self.max_plies.max(other.max_plies);
        DistanceSet { max_plies, modulo_64: self.modulo_64 | other.modulo_64 }
    }
}

/// The rows of a plane, or none if no bit is set.
pub type Rows = Box<[u128]>;

pub static EMPTY_PLANE: Plane = [0; MAX_CELLS];

/// A plane for the wins, one for the losses, and one for each binary digit of the distance. Any
/// other position is drawn. The solver therefore reads and writes only whole bitboards.
#[derive(Default)]
pub struct ValueBlock {
    pub distances: [DistanceSet; 2],
    pub results: [Rows; 2],
    pub digits: Vec<Rows>,
}

impl ValueBlock {
    pub fn get_value(&self, row: usize, bit: usize) -> Value {
        let is_set = |plane: &Rows| plane.get(row).is_some_and(|row| row.has(bit));
        let get_plies = |result: WinLoss| {
            self.digits.iter().rev().fold(0, |plies, digit| plies << 1 | u16::from(is_set(digit)))
                ^ result.parity()
        };
        match &self.results {
            [won, _] if is_set(won) => Value::Win(get_plies(WinLoss::Win)),
            [_, lost] if is_set(lost) => Value::Loss(get_plies(WinLoss::Loss)),
            _ => Value::Draw,
        }
    }

    /// Sets the value of `positions`, which must have none yet.
    #[inline(always)]
    pub fn record(&mut self, result: WinLoss, plies: u16, positions: &[u128]) {
        let distances = &mut self.distances[result as usize];
        *distances = distances.union(DistanceSet::only(plies));
        add_positions(&mut self.results[result as usize], positions);
        for digit in u64::from(plies ^ result.parity()).squares() {
            if self.digits.len() <= digit {
                self.digits.resize_with(digit + 1, Rows::default);
            }
            add_positions(&mut self.digits[digit], positions);
        }
    }

    /// The positions that have `result` in at most `plies`. They may be written to `buffer`.
    #[inline(always)]
    pub fn select_within<'a>(
        &'a self,
        result: WinLoss,
        plies: u16,
        buffer: &'a mut [u128],
    ) -> &'a [u128] {
        let (all, max_plies) =
            (or_empty(&self.results[result as usize]), self.distances[result as usize].max_plies);
        if max_plies <= plies {
            return &all[..buffer.len()];
        }
        // Compares every distance with `plies` at once, from the lowest digit up.
        buffer.fill(u128::MAX);
        for digit in 0..=max_plies.ilog2() as usize {
            let stored = self.digits.get(digit).map_or(&EMPTY_PLANE[..], or_empty);
            let invert = if digit == 0 && result.parity() == 1 { 0 } else { u64::MAX };
            let is_set = plies >> digit & 1 == 1;
            for (is_within, stored) in zip_words(buffer, stored) {
                let is_clear = stored ^ invert;
                *is_within = if is_set { *is_within | is_clear } else { *is_within & is_clear };
            }
        }
        zip_words(buffer, all).for_each(|(is_within, all)| *is_within &= all);
        buffer
    }
}

#[inline(always)]
pub fn or_empty(plane: &Rows) -> &[u128] {
    if plane.is_empty() { &EMPTY_PLANE } else { plane }
}

/// Pairs the 64-bit words of two planes.
#[inline(always)]
pub fn zip_words<'a>(
    target: &'a mut [u128],
    source: &'a [u128],
) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
    as_word_pairs_mut(target)
        .as_flattened_mut()
        .iter_mut()
        .zip(as_word_pairs(source).as_flattened())
}

#[inline(always)]
fn add_positions(plane: &mut Rows, positions: &[u128]) {
    if plane.is_empty() {
        *plane = positions.into();
    } else {
        zip_words(plane, positions).for_each(|(old, new)| *old |= new);
    }
}
