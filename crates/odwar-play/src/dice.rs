//! Dice in a correspondence game. Each copy has a private seed, and a link has only the next roll.

use odwar_rules::Move;

use crate::error::PlayError;
use crate::session::GameSession;

/// A legal roll has a probability of at least 1/36, so this many seeds all miss it with a
/// probability below 2^-160.
const MAX_SEED_CANDIDATES: u64 = 4096;

impl GameSession {
    /// The roll that the seed gives after the last played move; `None` if no roll is due or the
    /// game has no seed.
    pub fn next_roll(&self) -> Option<Move> {
        self.game().position().seeded_roll(self.seed()?).filter(|_| !self.is_over())
    }

    /// Replaces the seed with the first one from `random_seed` on that gives `next_roll`. All later
    /// rolls are then independent of the previous seed.
    ///
    /// # Errors
    ///
    /// If `next_roll` is missing while a roll is due, or is not possible in the position.
    pub fn reseed(&mut self, random_seed: u64, next_roll: Option<Move>) -> Result<(), PlayError> {
        let position = self.game().position();
        let seed = (0..MAX_SEED_CANDIDATES)
            .map(|offset| random_seed.wrapping_add(offset))
            .find(|&seed| position.seeded_roll(seed) == next_roll)
            .ok_or(PlayError::Corrupt("the next throw is missing or impossible"))?;
        self.set_seed(seed);
        Ok(())
    }
}
