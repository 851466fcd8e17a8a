//! Pieces on a board, not yet validated as a position.

use crate::options::Kingless;
use crate::walker::Walker;
use crate::{
    Movement, Piece, PieceRules, PlacedPiece, Roll, Rules, Scores, Seat, SetupError, Square,
};

/// Any arrangement of pieces, valid or not: the content of an editor or a FEN.
/// [`Position::from_setup`](crate::Position::from_setup) validates it, and ignores the fields that
/// its game does not have.
///
/// It can already tell how each piece moves, which is all that a diagram of one piece needs:
///
/// ```
/// use odwar_rules::variants::jetan::{PANTHAN, WARRIOR};
/// use odwar_rules::{Piece, Rules, Seat, Setup};
///
/// let mut setup = Setup::empty(Rules::default());
/// setup.put("a1".parse()?, Piece::new(Seat::South, WARRIOR))?;
/// setup.put("a2".parse()?, Piece::new(Seat::North, PANTHAN))?;
///
/// assert_eq!(format!("{:?}", setup.reach("a1".parse()?)), "[c1, b2]");
/// assert_eq!(format!("{:?}", setup.walk("a1".parse()?, "b2".parse()?)), "Some([a1, b1, b2])");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Setup {
    rules: Rules,
    squares: [Option<Piece>; MAX_WIDTH * MAX_WIDTH],
    escapes: [bool; 4],
    pub turn: Seat,
    /// The plies, or the turns of four seats, since the last capture or resetting pawn move. While
    /// there is a `count_limit`, it is the count instead.
    pub quiet_plies: u32,
    /// The limit of a running count, in plies.
    pub count_limit: Option<u32>,
    /// Starts at 1, and increases each time that the turn returns to the south.
    pub move_number: u32,
    /// The dice that are rolled and not yet used.
    pub dice: Option<Roll>,
    pub scores: Scores,
    /// The number of kings that each seat has captured, by [`Seat::index`].
    pub kings_taken: [u8; 4],
}

const MAX_WIDTH: usize = 10;
/// Only a sliding piece captures from a greater distance.
const MAX_WALK_STEPS: u8 = 3;

impl Setup {
    /// A board with no pieces, with the first mover to move and no escape used.
    pub fn empty(rules: Rules) -> Setup {
        let has_escape = rules.has_escape();
        Setup {
            rules,
            squares: [None; MAX_WIDTH * MAX_WIDTH],
            escapes: Seat::ALL.map(|seat| has_escape && rules.seats().contains(&seat)),
            turn: rules.options().first_mover(),
            quiet_plies: 0,
            count_limit: None,
            move_number: 1,
            dice: None,
            scores: Scores::default(),
            kings_taken: [0; 4],
        }
    }

    pub fn start(rules: Rules) -> Setup {
        let mut setup = Setup::empty(rules);
        setup
            .parse_placement(rules.options().start_placement())
            .expect("a start placement is valid");
        setup
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index(MAX_WIDTH)]
    }

    /// Every piece, from a1 along the ranks.
    pub fn pieces(&self) -> impl Iterator<Item = PlacedPiece> {
        self.squares.iter().enumerate().filter_map(|(index, piece)| {
            Some(PlacedPiece { piece: (*piece)?, square: Square::from_index(index, MAX_WIDTH) })
        })
    }

    /// Puts `piece` on `square`, replacing any piece there.
    ///
    /// # Errors
    ///
    /// If this game does not have the square, the piece kind or the seat.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), SetupError> {
        let variant = self.rules.variant();
        if !variant.has_square(square) {
            return Err(SetupError::OffBoard { square });
        }
        if piece.kind.variant() != variant {
            return Err(SetupError::OtherGamesPiece { piece });
        }
        if !variant.seats().contains(&piece.seat) {
            return Err(SetupError::NoSuchSeat { seat: piece.seat });
        }
        self.put_unchecked(square, piece);
        Ok(())
    }

    pub(crate) fn put_unchecked(&mut self, square: Square, piece: Piece) {
        self.squares[square.index(MAX_WIDTH)] = Some(piece);
    }

    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        self.squares[square.index(MAX_WIDTH)].take()
    }

    /// Whether the Princess of `seat` may still escape.
    pub fn has_escape(&self, seat: impl Into<Seat>) -> bool {
        self.escapes[seat.into().index()]
    }

    /// Has no effect under rules without an escape.
    pub fn set_escape(&mut self, seat: impl Into<Seat>, is_unused: bool) {
        let seat = seat.into();
        self.escapes[seat.index()] =
            is_unused && self.rules.has_escape() && self.rules.seats().contains(&seat);
    }

    /// The destinations of the ordinary move of the piece on `from`, from a1 along the ranks,
    /// whatever the turn and the dice. A guarded Princess and a king avoid attacked squares, but
    /// pins are ignored.
    pub fn reach(&self, from: Square) -> Vec<Square> {
        let piece = self.piece_at(from).filter(|piece| !self.is_frozen(piece.seat));
        let Some(piece) = piece else { return Vec::new() };
        let may_land = |&to: &Square| self.check_destination(piece, from, to).is_ok();
        Walker::new(self, piece, from).list_destinations().filter(may_land).collect()
    }

    /// The squares that only the escape reaches for the piece on `from`, whatever the turn.
    pub fn escapes(&self, from: Square) -> Vec<Square> {
        let piece =
            self.piece_at(from).filter(|piece| piece.kind == self.rules.variant().royal_kind());
        let Some(piece) = piece.filter(|piece| self.has_escape(piece.seat)) else {
            return Vec::new();
        };
        let walker = Walker::new(self, piece, from);
        let is_allowed = |&to: &Square| {
            self.check_escape(piece, from, to).is_ok()
                && !walker.reaches(to)
                && self.check_destination(piece, from, to).is_ok()
        };
        self.rules.variant().squares().filter(is_allowed).collect()
    }

    /// The shortest and straightest unblocked path of the ordinary move from `from` to `to`, with
    /// both ends. A leap or a slide has only those two squares.
    pub fn walk(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        Walker::new(self, self.piece_at(from)?, from).find_best_path(to)
    }

    /// [`Setup::walk`] to each square of [`Setup::reach`].
    pub fn walks(&self, from: Square) -> Vec<Vec<Square>> {
        let Some(piece) = self.piece_at(from) else { return Vec::new() };
        let walker = Walker::new(self, piece, from);
        self.reach(from).into_iter().filter_map(|to| walker.find_best_path(to)).collect()
    }

    /// The pieces of `seat` that could capture an enemy on `target`.
    pub fn attackers(&self, target: Square, seat: impl Into<Seat>) -> Vec<PlacedPiece> {
        let seat = seat.into();
        let attacks = |&PlacedPiece { piece, square }: &PlacedPiece| {
            let rules = self.get_piece_rules(piece);
            rules.captures
                && (rules.movement.slides() || square.distance(target) <= MAX_WALK_STEPS)
                && (rules.movement != Movement::Pawn || !square.is_orthogonal_to(target))
                && Walker::new(self, piece, square).reaches(target)
        };
        self.pieces().filter(|placed| placed.piece.seat == seat).filter(attacks).collect()
    }

    pub(crate) fn get_piece_rules(&self, piece: Piece) -> PieceRules {
        self.rules.options().piece_rules(piece.kind)
    }

    pub(crate) fn find_squares(&self, piece: Piece) -> impl Iterator<Item = Square> {
        self.pieces().filter(move |placed| placed.piece == piece).map(|placed| placed.square)
    }

    pub(crate) fn has_royal(&self, seat: Seat) -> bool {
        self.find_squares(Piece::new(seat, self.rules.variant().royal_kind())).next().is_some()
    }

    fn is_frozen(&self, seat: Seat) -> bool {
        let kingless =
            self.get_piece_rules(Piece::new(seat, self.rules.variant().royal_kind())).kingless;
        kingless.is_some_and(|rule| rule != Kingless::Plays) && !self.has_royal(seat)
    }
}
