//! Dice, their rolls, and the seeded generator of rolls.

use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::PieceKind;

/// The faces that one or two dice show. `Display` writes their digits, such as `31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll(pub(crate) [u8; 2]);

impl Roll {
    /// Returns `None` unless `faces` has one or two values from 1 to 6.
    pub fn new(faces: &[u8]) -> Option<Roll> {
        match *faces {
            [only @ 1..=6] => Some(Roll([only, 0])),
            [first @ 1..=6, second @ 1..=6] => Some(Roll([first, second])),
            _ => None,
        }
    }

    /// The faces, in the order rolled.
    pub fn faces(&self) -> &[u8] {
        &self.0[..if self.0[1] == 0 { 1 } else { 2 }]
    }

    pub(crate) fn parse(text: &str) -> Option<Roll> {
        match *text.as_bytes() {
            [only] => Roll::new(&[only.wrapping_sub(b'0')]),
            [first, second] => Roll::new(&[first, second].map(|digit| digit.wrapping_sub(b'0'))),
            _ => None,
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faces().iter().try_for_each(|face| write!(f, "{face}"))
    }
}

/// The dice of a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dice {
    /// 1 or 2.
    pub count: usize,
    /// The equally likely faces of each die.
    pub faces: &'static [u8],
    /// Whether a player may end a turn with dice unused.
    pub may_pass: bool,
}

impl Dice {
    /// The faces that allow a piece of `kind` to move.
    pub fn faces_for(self, kind: PieceKind) -> Vec<u8> {
        let is_allowed =
            |&face: &u8| crate::board::chaturaji::Kind::ALL[kind.index()].is_moved_by(face);
        self.faces.iter().copied().filter(is_allowed).collect()
    }

    /// The number of equally likely rolls.
    pub fn roll_count(self) -> usize {
        self.faces.len().pow(self.count as u32)
    }

    /// The roll with an `index` below [`Dice::roll_count`].
    pub fn get_roll(self, index: usize) -> Roll {
        let faces = self.faces;
        let second = if self.count == 2 { faces[index / faces.len() % faces.len()] } else { 0 };
        Roll([faces[index % faces.len()], second])
    }

    /// Whether `roll` can be all or the unused part of a roll of these dice.
    pub(crate) fn can_show(self, roll: Roll) -> bool {
        roll.faces().len() <= self.count
            && roll.faces().iter().all(|face| self.faces.contains(face))
    }

    /// Whether `roll` is a complete roll of these dice.
    pub(crate) fn can_roll(self, roll: Roll) -> bool {
        roll.faces().len() == self.count && self.can_show(roll)
    }

    /// One roll for each distinct choice of pieces.
    pub(crate) fn list_distinct_rolls(self) -> Vec<Roll> {
        let faces = &self.faces[..4];
        if self.count == 1 {
            return faces.iter().map(|&face| Roll([face, 0])).collect();
        }
        let pair_with_higher =
            |(index, &low)| faces[index..].iter().map(move |&high| Roll([low, high]));
        faces.iter().enumerate().flat_map(pair_with_higher).collect()
    }

    /// The roll that `seed` gives for a turn. Stored games are validated against it, so it must
    /// never change.
    pub fn get_seeded_roll(self, seed: u64, turn_number: u64) -> Roll {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(turn_number);
        self.get_roll((random.next_u64() % self.roll_count() as u64) as usize)
    }
}
