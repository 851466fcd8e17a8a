//! The value of each move in a game, and whether a win precedes the limits that draw the game.

use std::collections::BTreeMap;

use odwar_rules::options::QuietResult;
use odwar_rules::{Game, Move, Position, Side};

use crate::material::Material;
use crate::tables::Tables;
use crate::value::Value;

const MAX_PROBES_PER_MOVE: usize = 50_000;
const MAX_PROBES_PER_POSITION: usize = 200_000;
/// Keeps the search well within a small stack.
const MAX_DEPTH: usize = 200;

/// Whether a win or loss comes before the countdown, repetition or the quiet limit draws the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    /// The winner can force it despite the limits. A draw is always in time.
    InTime,
    /// The loser can delay it until a limit draws the game.
    TooLate,
    /// The win is long enough to reach a limit, and a bounded search was inconclusive.
    Unproven,
}

/// A legal move, and its value for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    pub mv: Move,
    /// The plies include the move itself.
    pub value: Value,
    pub timing: Timing,
}

impl MoveValue {
    /// Greater is better. A win that is too late ranks above a draw, since the opponent may err.
    fn sort_key(&self) -> (i8, Value) {
        let certainty = match self.timing {
            Timing::InTime => 3,
            Timing::Unproven => 2,
            Timing::TooLate => 1,
        };
        (certainty * self.value.cmp(&Value::Draw) as i8, self.value)
    }
}

impl Tables {
    /// Every legal move with its value, the best first; `None` if a table is missing. A finished
    /// game has no moves.
    pub fn rank_moves(&self, game: &Game) -> Option<Vec<MoveValue>> {
        self.probe_game(game)?;
        if game.outcome().is_some() {
            return Some(Vec::new());
        }
        let mut search = TimingSearch::new(self, game);
        let mut probes_left = MAX_PROBES_PER_POSITION;
        let mut moves: Vec<MoveValue> = Vec::new();
        for ((value, mv), next) in self.probe_children(game.position())? {
            let budget = probes_left.min(MAX_PROBES_PER_MOVE);
            search.probes_left = budget;
            let timing = match value {
                Value::Draw => Timing::InTime,
                _ => search.find_timing(&next, value, 0),
            };
            probes_left -= budget - search.probes_left;
            let entry = MoveValue { mv, value: value.before_move(), timing };
            moves
                .insert(moves.partition_point(|other| other.sort_key() >= entry.sort_key()), entry);
        }
        Some(moves)
    }

    /// The moves to the end of the game under optimal play, ignoring the limits; none in a draw.
    /// `None` if a table is missing.
    pub fn find_best_line(&self, position: &Position) -> Option<Vec<Move>> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        for _ in 0..self.probe(&position)?.plies().unwrap_or(0) {
            let ((_, mv), next) = self.probe_children(&position)?.pop_first()?;
            line.push(mv);
            position = *next;
        }
        Some(line)
    }

    /// The position after each move, keyed by its value for the opponent, so the best move is first.
    fn probe_children(
        &self,
        position: &Position,
    ) -> Option<BTreeMap<(Value, Move), Box<Position>>> {
        let mut children = BTreeMap::new();
        for (mv, next) in position.perft_branches() {
            children.insert((self.probe(&next)?, mv), Box::new(next));
        }
        Some(children)
    }
}

/// A decisive position that has occurred twice.
struct RepeatedPosition {
    key: u64,
    material: Material,
    winner: Side,
    plies: u16,
}

/// Searches the winning lines for one that reaches no limit.
///
/// The winner never needs to repeat a position within the search, so only the positions that have
/// already occurred twice in the game count as draws.
struct TimingSearch<'a> {
    tables: &'a Tables,
    repeated: Vec<RepeatedPosition>,
    /// The proven results, by position key and quiet plies.
    cache: BTreeMap<(u64, u32), Timing>,
    probes_left: usize,
    /// In plies.
    quiet_limit: Option<u32>,
    quiet_limit_draws: bool,
}

impl<'a> TimingSearch<'a> {
    fn new(tables: &'a Tables, game: &Game) -> TimingSearch<'a> {
        let (rules, repetition_draws) = (game.rules(), game.rules().repetition_draws());
        let keys = game.repeatable_keys().iter().copied().chain([game.position().key()]);
        let repeated = game.history().filter_map(|(position, _)| {
            let key = position.key();
            keys.clone().filter(|&other| repetition_draws && other == key).nth(1)?;
            let (value, material) = (tables.probe(position)?, Material::from_position(position));
            let (winner, plies) = (get_winner(position, value), value.plies()?);
            Some(RepeatedPosition { key, material, winner, plies })
        });
        TimingSearch {
            tables,
            repeated: repeated.collect(),
            cache: BTreeMap::new(),
            probes_left: 0,
            quiet_limit: rules.quiet_limit().map(|moves| 2 * u32::from(moves)),
            quiet_limit_draws: rules.quiet_result() == Some(QuietResult::Draw),
        }
    }

    /// `value` must be the value of `position`, and not a draw.
    fn find_timing(&mut self, position: &Position, value: Value, depth: usize) -> Timing {
        let (winner, plies) = (get_winner(position, value), value.plies().unwrap_or(0));
        if self.repeated.iter().any(|repeated| repeated.key == position.key()) {
            return Timing::TooLate;
        }
        if let Some(outcome) = position.outcome() {
            return if outcome.winner == Some(winner) { Timing::InTime } else { Timing::TooLate };
        }
        let key = (position.key(), position.quiet_plies());
        let cached = self.cache.get(&key).copied();
        if let Some(timing) = cached.or_else(|| self.check_bounds(position, winner, plies)) {
            return timing;
        }
        let may_search = self.probes_left > 0 && depth < MAX_DEPTH;
        let Some(children) = may_search.then(|| self.tables.probe_children(position)).flatten()
        else {
            return Timing::Unproven;
        };
        self.probes_left = self.probes_left.saturating_sub(children.len());

        // The winner needs one move that is in time, and the loser one that is too late.
        let (cutoff, mut timing) = match position.side_to_move() == winner {
            true => (Timing::InTime, Timing::TooLate),
            false => (Timing::TooLate, Timing::InTime),
        };
        for (&(value, _), child) in &children {
            if timing != cutoff && value != Value::Draw && get_winner(child, value) == winner {
                let child_timing = self.find_timing(child, value, depth + 1);
                if child_timing == cutoff || child_timing == Timing::Unproven {
                    timing = child_timing;
                }
            }
        }
        if timing != Timing::Unproven {
            self.cache.insert(key, timing);
        }
        timing
    }

    /// The timing, if the table's bounds decide it without a search.
    fn check_bounds(&self, position: &Position, winner: Side, plies: u16) -> Option<Timing> {
        let (material, quiet_plies) = (Material::from_position(position), position.quiet_plies());
        let (_, bounds) = self.tables.find_table(material)?;
        // The distance decreases with every ply of optimal play, so only a shorter win can recur.
        let may_repeat = self.repeated.iter().any(|repeated| {
            repeated.material == material && repeated.winner == winner && repeated.plies < plies
        });
        if !may_repeat && bounds.proves_in_time(quiet_plies, self.quiet_limit, plies) {
            return Some(Timing::InTime);
        }
        let drawing_limit = self.quiet_limit.filter(|_| self.quiet_limit_draws);
        bounds.proves_too_late(quiet_plies, drawing_limit, plies).then_some(Timing::TooLate)
    }
}

fn get_winner(position: &Position, value: Value) -> Side {
    if value > Value::Draw { position.side_to_move() } else { !position.side_to_move() }
}
