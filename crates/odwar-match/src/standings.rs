//! The running totals of a match.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use odwar_rules::Side;

use crate::played::{ForfeitReason, PlayedGame, Termination};
use crate::stats::Pentanomial;

#[derive(Clone, Debug, Default)]
pub struct Standings {
    /// Of the first and the second player.
    pub players: [PlayerTotals; 2],
    pub draws: u64,
    /// The first player's results in finished pairs.
    pub pairs: Pentanomial,
    /// As `pairs`, without the pairs that duplicate another move for move. Use these for Elo and
    /// the SPRT.
    pub independent_pairs: Pentanomial,
    /// The number of games by [`Termination::name`].
    pub endings: BTreeMap<&'static str, u64>,
    /// The plies of all games, including openings.
    pub plies: u64,
    /// By game number: the first player's half points, and a hash of the game.
    results: HashMap<u32, (usize, u64)>,
    /// The game hashes of each distinct pair.
    pair_keys: HashSet<[u64; 2]>,
    /// The keys of the positions after the openings.
    openings: HashSet<u64>,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerTotals {
    /// Including wins by forfeit.
    pub wins: u64,
    pub forfeits: BTreeMap<ForfeitReason, u64>,
    /// The number of moves that it searched for, and their total time and nodes.
    pub moves: u64,
    pub time: Duration,
    pub nodes: u64,
}

impl Standings {
    pub fn game_count(&self) -> usize {
        self.results.len()
    }

    pub fn has_game(&self, number: u32) -> bool {
        self.results.contains_key(&number)
    }

    /// With fewer distinct openings than pairs, the games are less independent than the statistics
    /// assume.
    pub fn distinct_openings(&self) -> usize {
        self.openings.len()
    }

    /// The number of pairs that duplicate an earlier pair move for move.
    pub fn repeated_pairs(&self) -> u64 {
        self.pairs.pair_count() - self.independent_pairs.pair_count()
    }

    /// Does nothing if a game with the same number was already added.
    pub fn add(&mut self, played: &PlayedGame) {
        if self.has_game(played.number) {
            return;
        }
        let winner = played.termination.winner().map(|side| played.get_player_index(side));
        match winner {
            Some(player) => self.players[player].wins += 1,
            None => self.draws += 1,
        }
        let half_points = winner.map_or(1, |player| [2, 0][player]);
        let opening = played.game.positions()[played.opening_plies()].key();
        self.openings.insert(opening);
        let mut hasher = DefaultHasher::new();
        (opening, &played.game.moves()[played.opening_plies()..], winner).hash(&mut hasher);
        self.results.insert(played.number, (half_points, hasher.finish()));
        let pair = [played.number & !1, played.number | 1].map(|number| self.results.get(&number));
        if let [Some(first), Some(second)] = pair {
            self.pairs.0[first.0 + second.0] += 1;
            let is_new = self.pair_keys.insert([first.1, second.1]);
            self.independent_pairs.0[first.0 + second.0] += u64::from(is_new);
        }
        *self.endings.entry(played.termination.name()).or_default() += 1;
        if let Termination::Forfeit { loser, reason, .. } = played.termination {
            *self.get_totals_mut(played, loser).forfeits.entry(reason).or_default() += 1;
        }
        self.add_moves(played);
    }

    fn add_moves(&mut self, played: &PlayedGame) {
        self.plies += played.game.moves().len() as u64;
        for (ply, search_info) in (played.opening_plies()..).zip(&played.searches) {
            let totals = self.get_totals_mut(played, played.mover(ply));
            totals.moves += 1;
            totals.time = totals.time.saturating_add(search_info.time);
            totals.nodes = totals.nodes.saturating_add(search_info.nodes.unwrap_or(0));
        }
    }

    fn get_totals_mut(&mut self, played: &PlayedGame, side: Side) -> &mut PlayerTotals {
        &mut self.players[played.get_player_index(side)]
    }
}
