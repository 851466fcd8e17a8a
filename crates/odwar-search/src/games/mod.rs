//! The game-specific parts of the alpha-beta search: evaluation, move generation and tactics.

mod chaturanga;
mod jetan;

use odwar_rules::Side;
use odwar_rules::board::jetan::COUNTDOWN_PLIES;
use odwar_rules::board::{Bitboard, Board, MoveSink, PackedMove};
use odwar_tables::TableBoard;

/// How many counts the network reads for each side.
pub const SIDE_COUNTS: usize = 31;
/// The number of further counts, which indicate whether a material lead can be converted.
pub const ENDGAME_COUNTS: usize = 9;

/// An odd multiplier for Fibonacci hashing.
pub const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SEE value of a piece whose capture loses the game.
const ROYAL_VALUE: i32 = 10_000;

/// The attacked squares. They are computed once per node, for evaluation, move ordering and
/// pruning.
pub struct AttackMap<S> {
    /// The squares attacked, by side and kind of piece.
    pub by_kind: [[S; 8]; 2],
    /// The squares attacked, by side.
    pub once: [S; 2],
    /// The squares that two or more pieces attack, by side.
    pub twice: [S; 2],
    /// The mobility score, by side.
    pub mobility: [i32; 2],
    /// Whether the side to move is in check. In Jetan, an attack on the Princess counts as check.
    pub in_check: bool,
}

impl<S: Bitboard> AttackMap<S> {
    #[inline(always)]
    fn empty() -> AttackMap<S> {
        let none = [S::EMPTY; 2];
        AttackMap {
            by_kind: [[S::EMPTY; 8]; 2],
            once: none,
            twice: none,
            mobility: [0; 2],
            in_check: false,
        }
    }

    #[inline(always)]
    fn add(&mut self, side: Side, kind: usize, attacks: S) {
        let side = side.index();
        self.by_kind[side][kind] |= attacks;
        self.twice[side] |= self.once[side] & attacks;
        self.once[side] |= attacks;
    }
}

/// The terms of the hand-written score that depend only on [`Playable::hash_structure`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Balance {
    pub material: i32,
    pub pawn_structure: i32,
}

/// Receives the network's count inputs, in order.
pub trait CountSink {
    /// A count that depends only on both sides' [`Playable::hash_structure`].
    fn add_structural(&mut self, count: i32);

    /// Any other count.
    fn add_dynamic(&mut self, count: i32);
}

/// A result that is known without search.
pub enum ForcedResult {
    /// This move wins.
    Win(PackedMove),
    /// Every move loses.
    Loss,
    NoMoves,
}

/// The evaluation weights that depend on the rules.
pub struct Weights {
    /// The value of each piece kind.
    pub material: [i32; 8],
    /// The values for SEE.
    pub exchange: [i32; 8],
    /// Kinds 1 to 5 by ascending SEE value. Jetan's Chief and Princess always capture last.
    pub capture_order: OfficerOrder,
}

pub type OfficerOrder = [u8; 5];

impl Weights {
    fn new(material: [i32; 8], exchange: [i32; 8]) -> Weights {
        let mut capture_order = [1, 2, 3, 4, 5];
        capture_order.sort_by_key(|&kind| exchange[usize::from(kind)]);
        Weights { material, exchange, capture_order }
    }
}

/// A board that the alpha-beta search supports.
pub trait Playable: TableBoard {
    const HAS_NETWORK: bool = Self::VARIANT.capabilities().network;
    /// The kind of the Raja or the Princess.
    const ROYAL: usize;
    /// How many 64-bit words a set of squares takes.
    const WORDS: usize = size_of::<Self::Set>() / 8;

    fn compute_weights(&self) -> Weights;

    fn compute_attack_map(&self) -> AttackMap<Self::Set>;

    /// A hash of a side's material and, on the 8×8 board, its pawn structure.
    fn hash_structure(&self, side: Side) -> u64;

    fn compute_balance(&self, weights: &Weights) -> Balance;

    /// The hand-written evaluation for the side to move.
    fn evaluate(
        &self,
        attack_map: &AttackMap<Self::Set>,
        weights: &Weights,
        balance: Balance,
    ) -> i32;

    /// Adds the [`SIDE_COUNTS`] network inputs of `side` to `sink`.
    fn add_side_counts(
        &self,
        attack_map: &AttackMap<Self::Set>,
        side: Side,
        sink: &mut impl CountSink,
    );

    /// Adds [`ENDGAME_COUNTS`] network inputs to `sink`, the mover's first, or adds none.
    #[inline(always)]
    fn add_endgame_counts(&self, _sink: &mut impl CountSink) {}

    /// Maps `kind` to one of the network's eight piece kinds. Network files depend on the mapping.
    #[inline(always)]
    fn get_network_kind(&self, kind: usize) -> usize {
        kind
    }

    /// Detects the positions that the static evaluation cannot score.
    fn find_forced_result(&self, attack_map: &AttackMap<Self::Set>) -> Option<ForcedResult>;

    /// Adds the legal moves that end within `targets`, except escapes. It may omit moves that lose
    /// immediately.
    fn generate_candidates(
        &self,
        attack_map: &AttackMap<Self::Set>,
        targets: Self::Set,
        sink: &mut impl MoveSink<Self::Set>,
    );

    /// Visits each safe escape of the Princess, with its ordering score.
    fn generate_escapes(
        &self,
        _attack_map: &AttackMap<Self::Set>,
        _each: impl FnMut(PackedMove, i32),
    ) {
    }

    /// Whether the legal move `mv` is an escape.
    fn uses_escape(&self, _mv: PackedMove) -> bool {
        false
    }

    /// The kind and square of the least valuable piece among `occupied` with which a side could
    /// capture on `target`.
    fn find_least_valuable_attacker(
        &self,
        side: Side,
        target: usize,
        occupied: Self::Set,
        order: &OfficerOrder,
    ) -> Option<(usize, usize)>;

    /// Whether capturing this kind of piece may end the game, so that material does not decide.
    fn capture_may_end_game(&self, victim: usize) -> bool;

    /// Whether the move just played gave check, or attacked the Princess or the Chief.
    fn was_threatened_by(&self, mv: PackedMove) -> bool;

    /// The squares from which the mover's `kind` would give check. It may ignore blockers, because
    /// only heuristics use it.
    fn get_check_squares(&self, kind: usize) -> Self::Set;

    /// The squares from which it would attack a more valuable piece, which in Jetan must be the
    /// Chief.
    fn get_threat_squares(&self, kind: usize) -> Self::Set;

    /// Whether the enemy royal piece has so few flight squares that quiescence should try quiet
    /// checks.
    #[inline(always)]
    fn should_search_quiet_checks(&self, _attack_map: &AttackMap<Self::Set>) -> bool {
        false
    }

    #[inline(always)]
    fn is_countdown_running(&self) -> bool {
        false
    }

    /// The plies until the quiet limit, the countdown or a count ends the game; `u32::MAX` if none
    /// does.
    #[inline(always)]
    fn count_plies_to_limit(&self) -> u32 {
        let countdown = self.is_countdown_running().then_some(COUNTDOWN_PLIES);
        let limit = self.quiet_limit().into_iter().chain(countdown).min();
        let plies = limit.map_or(u32::MAX, |limit| limit.saturating_sub(self.quiet_plies()));
        plies.min(self.plies_left_in_count().unwrap_or(u32::MAX))
    }

    /// Whether `side` has a move that resets `quiet_plies` without capturing. Pins are ignored.
    #[inline(always)]
    fn has_quiet_reset(&self, _side: Side) -> bool {
        false
    }

    /// Whether zugzwang is unlikely for the side to move.
    fn allows_null_move(&self) -> bool;

    /// One word of a set of squares, counted from the lowest.
    fn get_word(squares: Self::Set, index: usize) -> u64;

    /// `squares` must be on the board.
    fn to_bitboard(squares: u128) -> Self::Set;

    /// Folds a set of squares into one word for hashing.
    fn fold_to_word(squares: Self::Set) -> u64;
}

/// Converts each side's score to the difference for the side to move.
#[inline(always)]
fn get_relative_score(board: &impl Board, south: i32, north: i32) -> i32 {
    if board.side_to_move() == Side::South { south - north } else { north - south }
}
