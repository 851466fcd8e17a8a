//! One sample of the next turns' rolls, and the play that follows.

use odwar_rules::board::splitmix64;

use super::policy::{Policy, play_turn};
use odwar_rules::board::ChaturajiBoard;
use odwar_rules::{Dice, Roll, Seat};

/// Coprime with 4, 16 and 36, so that each stride visits every roll.
const STRIDES: [usize; 12] = [1, 5, 7, 11, 13, 17, 19, 23, 25, 29, 31, 35];

/// The rolls are stratified: in a batch, every turn gets each roll of two six-sided dice once.
pub(super) const BATCH_SIZE: usize = 36;

pub(super) struct Playout {
    searcher: Seat,
    first_turn: u64,
    /// For each turn after the first: the roll if there are dice, and the tie-breaking seed.
    turns: Vec<(Option<Roll>, u64)>,
    /// One bit for each seat that uses [`Policy::Careful`].
    careful_seats: u64,
}

impl Playout {
    /// The rolls are sampled from `seed` and `number`, independently of the game's dice.
    pub fn new(root: &ChaturajiBoard, depth: u32, seed: u64, number: usize) -> Playout {
        let dice = root.dice();
        let roll_count = dice.map_or(1, Dice::roll_count);
        let batch_seed = splitmix64(seed ^ (number / roll_count) as u64);
        let own_seed = splitmix64(!seed ^ number as u64);
        let turns = (1..u64::from(depth)).map(|turn| {
            let order = splitmix64(batch_seed ^ turn);
            let stride = STRIDES[(order >> 48) as usize % STRIDES.len()];
            let roll_index =
                (usize::from(order as u16) + number % roll_count * stride) % roll_count;
            (dice.map(|dice| dice.get_roll(roll_index)), splitmix64(own_seed ^ turn))
        });
        // Without dice, every opponent uses the careful policy.
        let careful_seats = if dice.is_none() { !0 } else { own_seed & own_seed >> 4 };
        Playout {
            searcher: root.turn(),
            first_turn: root.turn_number(),
            turns: turns.collect(),
            careful_seats,
        }
    }

    /// Plays on from the end of the first turn. Returns the number of turns played.
    pub fn play(&self, board: &mut ChaturajiBoard) -> u64 {
        let mut played = 0;
        while board.outcome().is_none() {
            let (seat, number) = (board.turn(), board.turn_number());
            let Some(&(roll, tie_break)) = self.turns.get((number - self.first_turn - 1) as usize)
            else {
                break;
            };
            played += 1;
            if let Some(roll) = roll {
                board.make_roll(roll);
                if board.unused_faces()[0] == 0 {
                    continue;
                }
            }
            let is_careful = seat == self.searcher || self.careful_seats >> seat.index() & 1 == 1;
            play_turn(board, if is_careful { Policy::Careful } else { Policy::Greedy }, tie_break);
        }
        played
    }
}
