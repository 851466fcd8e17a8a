//! A valid position of any game.

use std::fmt;

use crate::board::{AnyBoard, PositionBoard, jetan::COUNTDOWN_PLIES};
use crate::fen::MAX_COUNTER;
use crate::{
    FenError, FenErrorKind, IllegalMove, Move, MoveError, Outcome, Piece, PieceKind, PlacedPiece,
    Role, Roll, Rules, Scores, Seat, Setup, SetupError, Side, Square, Variant, match_board,
    options::Stalemate,
};

/// Evaluates an expression with the [`PositionBoard`] inside an [`AnyBoard`].
macro_rules! with_board {
    ($any:expr, $board:ident => $body:expr) => {
        match_board!($any, $board => $body, $board => $body)
    };
}

/// A valid position under one ruleset. Cloning it does not allocate.
///
/// It detects every ending except repetition, which needs a [`Game`](crate::Game). Unless the game
/// is over there is always a legal move: of four seats, one that cannot move is skipped, and dice
/// that move nothing are discarded at once.
///
/// ```
/// use odwar_rules::Position;
///
/// let mut position = Position::start("shatranj".parse()?);
/// assert_eq!(position.legal_moves().len(), 16);
///
/// position.play("g1f3".parse()?)?;
/// assert_eq!(position.fen(), "rnbkqbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBKQB1R b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    rules: Rules,
    board: AnyBoard,
    move_number: u32,
    outcome: Option<Outcome>,
}

impl Position {
    pub fn start(rules: Rules) -> Position {
        Position::from_valid_setup(&Setup::start(rules))
    }

    /// # Errors
    ///
    /// The first of [`Setup::find_errors`].
    pub fn from_setup(setup: &Setup) -> Result<Position, SetupError> {
        setup
            .find_errors()
            .into_iter()
            .next()
            .map_or_else(|| Ok(Position::from_valid_setup(setup)), Err)
    }

    /// Parses a FEN as [`Setup::from_fen`] does, and validates it.
    ///
    /// ```
    /// use odwar_rules::{Position, Rules};
    ///
    /// let error = Position::from_fen(Rules::default(), "q9/10/10/10/10/10/10/10/10P/Q9").unwrap_err();
    /// assert_eq!(error.kind.to_string(), r#"rank 2, "10P", has 11 squares instead of 10"#);
    /// ```
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Position, FenError> {
        let setup = Setup::from_fen(rules, fen)?;
        match setup.find_errors() {
            errors if errors.is_empty() => Ok(Position::from_valid_setup(&setup)),
            errors => Err(FenError::new(rules, fen, FenErrorKind::Invalid { errors })),
        }
    }

    fn from_valid_setup(setup: &Setup) -> Position {
        let rules = setup.rules();
        let board = rules.options().build_board(setup);
        let move_number = match_board!(&board, _board => setup.move_number, board => board.round());
        let outcome = with_board!(&board, board => board.find_outcome(|_| false));
        Position { rules, board, move_number: move_number.clamp(1, MAX_COUNTER), outcome }
    }

    /// An editable copy of everything that the FEN holds.
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::empty(self.rules);
        for placed in self.pieces() {
            setup.put_unchecked(placed.square, placed.piece);
        }
        (setup.turn, setup.quiet_plies, setup.move_number) =
            (self.turn(), self.quiet_plies(), self.move_number);
        with_board!(&self.board, board => board.copy_state_to(&mut setup));
        setup
    }

    /// The FEN, which does not show that the capture of a Chief ended the game.
    pub fn fen(&self) -> String {
        self.to_setup().fen()
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn variant(&self) -> Variant {
        self.rules.variant()
    }

    /// The seat that makes the next move.
    pub fn turn(&self) -> Seat {
        with_board!(&self.board, board => board.turn())
    }

    /// [`Position::turn`] in a two-player game.
    pub fn side_to_move(&self) -> Side {
        Side::from_seat(self.turn())
    }

    /// Starts at 1, and increases each time that the turn returns to the south.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The plies, or the turns of four seats, since the last capture or resetting pawn move.
    pub fn quiet_plies(&self) -> u32 {
        with_board!(&self.board, board => board.count_quiet_plies()).min(MAX_COUNTER)
    }

    /// A hash of the pieces, the turn and the rights, for comparing positions under the same rules.
    /// Do not store it: another release may compute other values.
    pub fn key(&self) -> u64 {
        with_board!(&self.board, board => board.compute_key())
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        with_board!(&self.board, board => board.get_piece(square))
    }

    /// Every piece, from a1 along the ranks.
    pub fn pieces(&self) -> impl Iterator<Item = PlacedPiece> {
        let squares = self.variant().squares();
        squares.filter_map(|square| Some(PlacedPiece { piece: self.piece_at(square)?, square }))
    }

    /// Whether the Princess of `seat` may still escape.
    pub fn has_escape(&self, seat: impl Into<Seat>) -> bool {
        matches!((&self.board, seat.into().side()), (AnyBoard::Jetan(board), Some(side)) if board.has_escape(side))
    }

    /// While Jetan's countdown or a count is running, the plies that are left before the draw.
    pub fn countdown(&self) -> Option<u32> {
        match &self.board {
            AnyBoard::Jetan(board) if board.countdown_runs() => {
                Some(COUNTDOWN_PLIES.saturating_sub(self.quiet_plies()))
            }
            any => {
                match_board!(any, board => crate::board::Board::plies_left_in_count(board), _ => None)
            }
        }
    }

    /// The square of the royal piece of `seat`, if its opponent in a two-player game attacks it.
    pub fn attacked_royal(&self, seat: impl Into<Seat>) -> Option<Square> {
        let (setup, royal) = (self.to_setup(), Piece::new(seat, self.variant().royal_kind()));
        let square = setup.find_squares(royal).next().filter(|_| self.variant().is_two_player())?;
        (!setup.attackers(square, !royal.side()).is_empty()).then_some(square)
    }

    /// Whether the side to move is in check, in a game that has check.
    pub fn is_check(&self) -> bool {
        match_board!(&self.board, board => crate::board::Board::in_check(board), _ => false)
    }

    /// The dice that are rolled and not yet used.
    pub fn dice(&self) -> Option<Roll> {
        self.board.four_seat()?.unused_dice()
    }

    /// Whether the next move must be a [`Move::Roll`].
    pub fn must_roll(&self) -> bool {
        self.board.four_seat().is_some_and(|board| board.must_roll())
    }

    /// The roll that `seed` gives, if one is due. It depends only on the turn, so undoing moves does
    /// not change it.
    pub fn seeded_roll(&self, seed: u64) -> Option<Move> {
        let board = self.board.four_seat().filter(|board| board.must_roll())?;
        Some(Move::Roll(self.rules.dice()?.get_seeded_roll(seed, board.turn_number())))
    }

    /// The points so far, in a game that is decided by points.
    pub fn scores(&self) -> Option<Scores> {
        self.board.four_seat().map(|board| board.scores())
    }

    /// Whether `seat` will make no more moves, because it has no pieces or is frozen.
    pub fn is_eliminated(&self, seat: Seat) -> bool {
        self.board.four_seat().is_some_and(|board| board.is_eliminated(seat))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// [`Outcome::result`], or `*` while the game is in progress.
    pub fn result(&self) -> String {
        self.outcome.map_or_else(|| "*".to_owned(), Outcome::result)
    }

    /// The legal moves, in unspecified order. A finished game has none.
    ///
    /// When a roll is due, the list has one roll for each distinct choice of pieces: `13` also
    /// represents `31`, `53` and `35`, which are legal too.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome.is_some() {
            Vec::new()
        } else {
            with_board!(&self.board, board => board.list_moves())
        }
    }

    pub fn is_legal(&self, mv: Move) -> bool {
        self.complete_move(mv).is_some_and(|legal| self.check_promotion(mv, legal).is_ok())
    }

    /// Returns `mv` as [`Position::legal_moves`] has it, with any promotion filled in.
    pub fn check_move(&self, mv: Move) -> Result<Move, IllegalMove> {
        if let Some(outcome) = self.outcome {
            return Err(IllegalMove::GameOver { outcome });
        }
        match self.complete_move(mv) {
            Some(legal) => self.check_promotion(mv, legal).map(|()| legal),
            None => Err(self
                .to_setup()
                .check_move(mv)
                .expect_err("the paths reject what the fast board rejects")),
        }
    }

    /// The legal move that differs from `mv` at most by its promotion.
    pub(crate) fn complete_move(&self, mv: Move) -> Option<Move> {
        if self.outcome.is_some() {
            None
        } else {
            with_board!(&self.board, board => board.complete_move(mv))
        }
    }

    fn check_promotion(&self, mv: Move, legal: Move) -> Result<(), IllegalMove> {
        let Move::Normal { from, promotion: Some(parsed), .. } = mv else { return Ok(()) };
        // A code is parsed without its game, so only the letter of `parsed` is significant.
        let named = PieceKind::from_any_letter(self.variant(), parsed.letter()).unwrap_or(parsed);
        let actual = self.promotion(legal);
        // XBoard names the pawn itself for one that reaches the last rank without promoting.
        let pawn =
            self.piece_at(from).map(|piece| piece.kind).filter(|kind| kind.role() == Role::Pawn);
        if actual.or(pawn) == Some(named) {
            Ok(())
        } else {
            Err(IllegalMove::WrongPromotion { named, actual })
        }
    }

    /// The piece kind to which a legal move promotes.
    pub fn promotion(&self, mv: Move) -> Option<PieceKind> {
        let legal = self.complete_move(mv)?;
        self.board.four_seat().map_or(legal.promotion(), |board| board.find_promotion(legal))
    }

    /// The pieces that a legal move captures. Only the boat's triumph captures more than one.
    pub fn captures(&self, mv: Move) -> Vec<PlacedPiece> {
        let Some(legal) = self.complete_move(mv) else { return Vec::new() };
        let squares = self
            .board
            .four_seat()
            .map_or_else(|| Vec::from_iter(legal.to()), |board| board.list_victims(legal));
        squares
            .into_iter()
            .filter_map(|square| Some(PlacedPiece { piece: self.piece_at(square)?, square }))
            .collect()
    }

    /// Whether `mv` is a legal move that uses the Princess's escape.
    pub fn is_escape(&self, mv: Move) -> bool {
        let AnyBoard::Jetan(board) = &self.board else { return false };
        crate::board::Board::pack(board, mv).is_some_and(|packed| board.is_escape(packed))
            && self.is_legal(mv)
    }

    /// [`Setup::walk`] for a legal [`Move::Normal`]. The escape has only its two ends.
    ///
    /// ```
    /// use odwar_rules::{Position, Rules};
    ///
    /// let walk = Position::start(Rules::default()).walk("d1g4".parse()?);
    /// assert_eq!(format!("{walk:?}"), "Some([d1, e2, f3, g4])");
    /// # Ok::<(), odwar_rules::MoveError>(())
    /// ```
    pub fn walk(&self, mv: Move) -> Option<Vec<Square>> {
        let (from, to) = mv.squares().filter(|_| self.is_legal(mv))?;
        if self.is_escape(mv) { Some(vec![from, to]) } else { self.to_setup().walk(from, to) }
    }

    /// Plays `mv`, and returns it as [`Position::check_move`] does. An error changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<Move, MoveError> {
        let legal = self.require_legal(mv)?;
        self.play_unchecked(legal, |_| false);
        Ok(legal)
    }

    /// The position after `mv`.
    pub fn after(&self, mv: Move) -> Result<Position, MoveError> {
        let mut next = self.clone();
        next.play(mv)?;
        Ok(next)
    }

    /// As [`Position::after`] for a move in a record, which may continue past repetition and the
    /// quiet limit. In a two-player game it may be a null move, [`Move::Pass`], except in check.
    pub fn after_recorded(&self, mv: Move) -> Result<Position, MoveError> {
        let mut next = self.clone();
        next.play_on();
        if !self.is_null_move(mv) {
            return next.play(mv).map(|_| next);
        }
        let reject = |cause: IllegalMove| {
            Err(MoveError::new("--", cause.into()).with_piece_names(self.rules))
        };
        if let Some(outcome) = next.outcome {
            return reject(IllegalMove::GameOver { outcome });
        }
        let mut setup = self.to_setup();
        setup.move_number += u32::from(self.turn() == Seat::North);
        setup.turn = (!self.side_to_move()).seat();
        setup.quiet_plies += 1;
        match setup.find_errors().pop() {
            Some(SetupError::WaitingSideInCheck { piece, attackers }) => {
                reject(IllegalMove::KingInCheck { piece, attackers })
            }
            _ => Ok(Position::from_valid_setup(&setup)),
        }
    }

    pub(crate) fn is_null_move(&self, mv: Move) -> bool {
        mv == Move::Pass && self.variant().is_two_player()
    }

    /// Clears an ending for which [`Outcome::is_claimable`] is true. Returns whether there was one.
    pub fn play_on(&mut self) -> bool {
        self.outcome.take_if(|outcome| outcome.is_claimable()).is_some()
    }

    /// Whether `seat` loses if its time runs out in this position. As a house rule, a two-player game
    /// is drawn instead if the opponent has only a royal piece that cannot win.
    pub fn loses_on_time(&self, seat: impl Into<Seat>) -> bool {
        let (seat, variant) = (seat.into(), self.variant());
        let can_royal_win = match self.rules.stalemate() {
            Some(stalemate) => stalemate == Stalemate::Wins,
            None => self.rules.options().piece_rules(variant.royal_kind()).captures,
        };
        can_royal_win || self.pieces().filter(|placed| placed.piece.seat != seat).count() > 1
    }

    pub(crate) fn require_legal(&self, mv: Move) -> Result<Move, MoveError> {
        let add_text = |cause: IllegalMove| {
            MoveError::new(&mv.to_string(), cause.into()).with_piece_names(self.rules)
        };
        self.check_move(mv).map_err(add_text)
    }

    /// `is_third_occurrence` receives the key of the new position.
    pub(crate) fn play_unchecked(
        &mut self,
        mv: Move,
        is_third_occurrence: impl FnOnce(u64) -> bool,
    ) {
        self.outcome = with_board!(&mut self.board, board => {
            self.move_number = board.play_move(mv, self.move_number).min(MAX_COUNTER);
            board.find_outcome(is_third_occurrence)
        });
    }

    /// The squares of the mover's pieces of one `kind`.
    pub(crate) fn find_movers(&self, kind: PieceKind) -> impl Iterator<Item = Square> + use<> {
        let width = self.variant().board_size().into();
        let squares: u128 = with_board!(&self.board, board => board.find_movers(kind.index()));
        crate::board::Bitboard::squares(squares).map(move |index| Square::from_index(index, width))
    }

    /// The number of move sequences of exactly `depth` plies.
    ///
    /// A two-player line stops early where the game is won, or drawn by a Chief's capture or by
    /// stalemate, but not at the countdown, a count, lone kings, repetition or the quiet limit. The
    /// time is exponential in `depth`, and each ply takes a few kilobytes of stack.
    ///
    /// ```
    /// use odwar_rules::{Position, Rules};
    ///
    /// assert_eq!(Position::start(Rules::default()).perft(3), 447_436);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        with_board!(&self.board, board => board.perft(depth))
    }

    /// Each first move of [`Position::perft`] with the position after it, for dividing the count.
    pub fn perft_branches(&self) -> Vec<(Move, Position)> {
        let play = |mv| {
            let mut next = self.clone();
            next.play_unchecked(mv, |_| false);
            (mv, next)
        };
        let moves = with_board!(&self.board, board => if board.stops_perft() { Vec::new() } else { board.list_moves() });
        moves.into_iter().map(play).collect()
    }

    /// The fast board, for Odwar's engine.
    pub fn board(&self) -> &AnyBoard {
        &self.board
    }
}

/// Positions are equal if their rules, FENs and outcomes are.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.outcome == other.outcome && self.to_setup() == other.to_setup()
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}: {})", self.rules, self.fen())
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Setup {
        position.to_setup()
    }
}
