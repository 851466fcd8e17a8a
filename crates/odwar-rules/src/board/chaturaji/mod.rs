//! The four-seat board, with its dice and scores.

pub mod attacks;
mod play;

use self::attacks::{advance, get_attacks};
use super::{Bitboard, PositionBoard, splitmix64};
use crate::definition::VariantOptions;
use crate::fen::MAX_COUNTER;
use crate::options::{ChaturajiOptions, DiceKind, Kingless};
use crate::{
    BoardKind, Dice, Move, Outcome, Piece, PieceKind, Reason, Roll, Scores, Seat, Setup, Square,
    Variant,
};

/// A piece kind, whose discriminant is its [`PieceKind::index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pawn,
    Boat,
    Horse,
    Elephant,
    King,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Pawn, Kind::Boat, Kind::Horse, Kind::Elephant, Kind::King];

    /// The points for capturing it.
    pub const fn points(self) -> u16 {
        self as u16 + 1
    }

    pub const fn is_moved_by(self, face: u8) -> bool {
        matches!(
            (self, face),
            (Kind::Pawn | Kind::King, 1 | 5)
                | (Kind::Boat, 2)
                | (Kind::Horse, 3)
                | (Kind::Elephant, 4 | 6)
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChaturajiBoard {
    options: ChaturajiOptions,
    armies: [u64; 4],
    kinds: [u64; 5],
    scores: Scores,
    kings_taken: [u8; 4],
    turn: Seat,
    /// The unused faces, padded with zeros.
    dice: [u8; 2],
    /// The turns since the last capture or pawn move.
    quiet_turns: u16,
    round: u32,
    ending: Option<Reason>,
}

impl ChaturajiBoard {
    /// `setup` must be valid.
    pub(crate) fn new(options: ChaturajiOptions, setup: &Setup) -> ChaturajiBoard {
        let roll =
            setup.dice.filter(|&roll| options.dice().is_some_and(|dice| dice.can_show(roll)));
        let mut board = ChaturajiBoard {
            options,
            armies: [0; 4],
            kinds: [0; 5],
            // The limit leaves room for every capture.
            scores: Scores(setup.scores.0.map(|score| score.min(u16::MAX / 2))),
            kings_taken: setup.kings_taken,
            turn: setup.turn,
            dice: roll.map_or([0; 2], |roll| roll.0),
            quiet_turns: setup.quiet_plies.try_into().unwrap_or(u16::MAX),
            round: setup.move_number.clamp(1, MAX_COUNTER),
            ending: None,
        };
        for placed in setup.pieces() {
            board.armies[placed.piece.seat.index()] |= 1 << placed.square.index(8);
            board.kinds[placed.piece.kind.index()] |= 1 << placed.square.index(8);
        }
        board.normalize();
        board
    }

    #[inline(always)]
    pub fn options(&self) -> &ChaturajiOptions {
        &self.options
    }

    /// The dice of the rules.
    #[inline(always)]
    pub fn dice(&self) -> Option<Dice> {
        self.options.dice()
    }

    #[inline(always)]
    pub fn turn(&self) -> Seat {
        self.turn
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    /// Counts from 0, with four turns in a round.
    pub fn turn_number(&self) -> u64 {
        u64::from(self.round - 1) * 4 + self.turn.index() as u64
    }

    /// The unused faces, padded with zeros.
    #[inline(always)]
    pub fn unused_faces(&self) -> [u8; 2] {
        self.dice
    }

    pub fn unused_dice(&self) -> Option<Roll> {
        (self.dice[0] != 0).then_some(Roll(self.dice))
    }

    pub fn must_roll(&self) -> bool {
        self.dice[0] == 0 && self.options.dice != DiceKind::None && self.ending.is_none()
    }

    #[inline(always)]
    pub fn allows_pass(&self) -> bool {
        self.dice().is_some_and(|dice| dice.may_pass)
    }

    #[inline(always)]
    pub fn scores(&self) -> Scores {
        self.scores
    }

    #[inline(always)]
    pub fn kings_taken(&self, seat: Seat) -> u8 {
        self.kings_taken[seat.index()]
    }

    /// The rounds until the quiet limit, rounded up.
    pub fn quiet_rounds_left(&self) -> u16 {
        self.quiet_turn_limit().saturating_sub(self.quiet_turns).div_ceil(4)
    }

    fn quiet_turn_limit(&self) -> u16 {
        4 * u16::from(self.options.quiet_limit)
    }

    #[inline(always)]
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|reason| Outcome { winner: None, reason, scores: Some(self.scores) })
    }

    #[inline(always)]
    pub fn army(&self, seat: Seat) -> u64 {
        self.armies[seat.index()]
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> u64 {
        self.kinds[kind as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, seat: Seat, kind: Kind) -> u64 {
        self.army(seat) & self.of_kind(kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.armies[0] | self.armies[1] | self.armies[2] | self.armies[3]
    }

    /// `square` must be occupied.
    #[inline(always)]
    pub fn kind_at(&self, square: usize) -> Kind {
        let term = |kind: usize| (self.kinds[kind] >> square & 1) as usize * kind;
        Kind::ALL[term(1) + term(2) + term(3) + term(4)]
    }

    #[inline(always)]
    pub fn has_king(&self, seat: Seat) -> bool {
        self.pieces(seat, Kind::King) != 0
    }

    #[inline(always)]
    pub fn is_frozen(&self, seat: Seat) -> bool {
        !self.has_king(seat) && self.options.kingless != Kingless::Plays
    }

    /// Whether `seat` will make no more moves, because it has no pieces or is frozen.
    #[inline(always)]
    pub fn is_eliminated(&self, seat: Seat) -> bool {
        self.army(seat) == 0 || self.is_frozen(seat)
    }

    /// The destinations of a piece, whatever the turn and the dice.
    #[inline(always)]
    pub fn targets(&self, seat: Seat, kind: Kind, from: usize) -> u64 {
        let occupied = self.occupied();
        let attacked = get_attacks(seat, kind, from, occupied) & !self.army(seat);
        match kind {
            Kind::Pawn => attacked & occupied | advance(seat, 1 << from) & !occupied,
            _ => attacked,
        }
    }

    /// The mover's pieces that the unused dice allow to move.
    #[inline(always)]
    pub fn movers(&self) -> u64 {
        let [pawns, boats, horses, elephants, kings] = self.kinds;
        let by_face = [0, pawns | kings, boats, horses, elephants, pawns | kings, elephants, 0];
        let [first, second] = self.dice.map(|face| by_face[usize::from(face % 8)]);
        self.army(self.turn) & if self.options.dice == DiceKind::None { !0 } else { first | second }
    }

    #[inline(always)]
    fn has_moves(&self, seat: Seat, pieces: u64) -> bool {
        pieces.squares().any(|from| self.targets(seat, self.kind_at(from), from) != 0)
    }

    /// Whether some roll would give `seat` a move.
    #[inline(always)]
    fn can_move(&self, seat: Seat) -> bool {
        !self.is_frozen(seat) && self.has_moves(seat, self.army(seat))
    }

    /// See [`Position::legal_moves`](crate::Position::legal_moves).
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending.is_some() {
            return Vec::new();
        }
        if let Some(dice) = self.dice().filter(|_| self.must_roll()) {
            return dice.list_distinct_rolls().into_iter().map(Move::Roll).collect();
        }
        let moves = self.movers().squares().flat_map(|from| {
            let targets = self.targets(self.turn, self.kind_at(from), from).squares();
            targets.map(move |to| Move::new(Square::from_index(from, 8), Square::from_index(to, 8)))
        });
        moves.chain(self.allows_pass().then_some(Move::Pass)).collect()
    }

    /// The board after `mv`, which must be legal.
    #[must_use]
    pub fn after(mut self, mv: Move) -> ChaturajiBoard {
        match (mv, get_indices(mv)) {
            (_, Some((from, to))) => self.make_move(from, to),
            (Move::Roll(roll), _) => self.make_roll(roll),
            _ => self.end_turn(),
        }
        self
    }

    /// `mv` must be legal.
    pub(crate) fn find_promotion(&self, mv: Move) -> Option<PieceKind> {
        let (from, to) = get_indices(mv)?;
        self.promotion(self.kind_at(from), to)
            .map(|kind| PieceKind::new(Variant::Chaturaji, kind as usize))
    }

    /// `mv` must be legal.
    pub(crate) fn list_victims(&self, mv: Move) -> Vec<Square> {
        let victims =
            get_indices(mv).map_or(0, |(from, to)| self.victims(self.kind_at(from), from, to));
        victims.squares().map(|index| Square::from_index(index, 8)).collect()
    }
}

fn get_indices(mv: Move) -> Option<(usize, usize)> {
    let (from, to) = mv.squares()?;
    [from, to]
        .into_iter()
        .all(|square| BoardKind::FourSeat.has_square(square))
        .then(|| (from.index(8), to.index(8)))
}

impl PositionBoard for ChaturajiBoard {
    fn turn(&self) -> Seat {
        self.turn
    }

    fn compute_key(&self) -> u64 {
        let state =
            u64::from_le_bytes([self.turn as u8, self.dice[0], self.dice[1], 0, 0, 0, 0, 0]);
        self.armies.iter().chain(&self.kinds).fold(state, |key, &squares| splitmix64(key) ^ squares)
    }

    fn count_quiet_plies(&self) -> u32 {
        self.quiet_turns.into()
    }

    fn get_piece(&self, square: Square) -> Option<Piece> {
        let index = BoardKind::FourSeat.has_square(square).then(|| square.index(8))?;
        let seat = Seat::ALL.into_iter().find(|&seat| self.army(seat).has(index))?;
        Some(Piece::new(seat, PieceKind::new(Variant::Chaturaji, self.kind_at(index) as usize)))
    }

    fn find_movers(&self, kind: usize) -> u128 {
        self.pieces(self.turn, Kind::ALL[kind]).into()
    }

    fn list_moves(&self) -> Vec<Move> {
        self.legal_moves()
    }

    fn complete_move(&self, mv: Move) -> Option<Move> {
        match mv {
            Move::Roll(roll) => (self.must_roll() && self.dice()?.can_roll(roll)).then_some(mv),
            Move::Pass => (!self.must_roll() && self.allows_pass()).then_some(mv),
            Move::Drop { .. } => None,
            Move::Normal { from, to, .. } => {
                let (start, end) =
                    get_indices(mv).filter(|&(start, _)| self.movers().has(start))?;
                self.targets(self.turn, self.kind_at(start), start)
                    .has(end)
                    .then_some(Move::new(from, to))
            }
        }
    }

    fn play_move(&mut self, mv: Move, _move_number: u32) -> u32 {
        *self = self.after(mv);
        self.round
    }

    fn find_outcome(&self, _is_third_occurrence: impl FnOnce(u64) -> bool) -> Option<Outcome> {
        self.outcome()
    }

    fn stops_perft(&self) -> bool {
        self.ending.is_some()
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }

    fn copy_state_to(&self, setup: &mut Setup) {
        (setup.dice, setup.scores, setup.kings_taken) =
            (self.unused_dice(), self.scores, self.kings_taken);
    }
}
