//! Piece kinds, and pieces with their owners.

use std::fmt;

use crate::definition::PieceDefinition;
use crate::{Role, Seat, Side, Square, Variant};

/// The maximum number of piece kinds in one game.
const MAX_KINDS: usize = 8;

/// A kind of piece: an index into one game's pieces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct PieceKind {
    variant: Variant,
    index: u8,
}

static KINDS: [[PieceKind; MAX_KINDS]; Variant::ALL.len()] = {
    let mut kinds = [[PieceKind::new(Variant::ALL[0], 0); MAX_KINDS]; Variant::ALL.len()];
    let mut entry = 0;
    while entry < MAX_KINDS * Variant::ALL.len() {
        let (row, index) = (entry / MAX_KINDS, entry % MAX_KINDS);
        kinds[row][index] = PieceKind::new(Variant::ALL[row], index);
        entry += 1;
    }
    kinds
};

impl Variant {
    /// The game's piece kinds, from the pawn to the royal piece.
    #[inline]
    pub const fn piece_kinds(self) -> &'static [PieceKind] {
        KINDS[self as usize].split_at(self.definition().pieces.len()).0
    }

    pub const fn pawn_kind(self) -> PieceKind {
        PieceKind::new(self, 0)
    }

    /// The king or the Princess.
    pub const fn royal_kind(self) -> PieceKind {
        PieceKind::new(self, self.definition().pieces.len() - 1)
    }
}

impl PieceKind {
    #[inline(always)]
    pub(crate) const fn new(variant: Variant, index: usize) -> PieceKind {
        PieceKind { variant, index: index as u8 }
    }

    const fn definition(self) -> &'static PieceDefinition {
        &self.variant.definition().pieces[self.index()]
    }

    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The index in [`Variant::piece_kinds`], which is also the kind's index on the fast board.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The name in stored data and messages, such as `dwar`. It is unique among all games.
    pub const fn id(self) -> &'static str {
        self.definition().id
    }

    pub fn from_id(id: &str) -> Option<PieceKind> {
        Variant::ALL
            .into_iter()
            .flat_map(Variant::piece_kinds)
            .copied()
            .find(|kind| kind.id() == id)
    }

    /// The game's name for the piece. [`Rules::piece_name`](crate::Rules::piece_name) also knows a
    /// preset's own names.
    pub const fn name(self) -> &'static str {
        self.definition().name
    }

    pub const fn role(self) -> Role {
        self.definition().role
    }

    /// The id of the piece's drawing in the sprite of `odwar-diagram`.
    pub const fn symbol(self) -> &'static str {
        self.definition().symbol
    }

    /// The upper-case letter in FEN and move text.
    pub const fn letter(self) -> char {
        self.definition().letters.as_bytes()[0] as char
    }

    /// The kind whose [`PieceKind::letter`] is `letter`, in either case.
    pub fn from_letter(variant: Variant, letter: char) -> Option<PieceKind> {
        let letter = letter.to_ascii_uppercase();
        variant.piece_kinds().iter().copied().find(|kind| kind.letter() == letter)
    }

    /// As [`PieceKind::from_letter`], but also accepts the letters that other programs use.
    pub(crate) fn from_any_letter(variant: Variant, letter: char) -> Option<PieceKind> {
        let letter = u8::try_from(letter.to_ascii_uppercase()).ok()?;
        let mut kinds = variant.piece_kinds().iter().copied();
        kinds.find(|kind| kind.definition().letters.bytes().any(|own| own == letter))
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    #[cfg_attr(feature = "serde", serde(rename = "side"))]
    pub seat: Seat,
    pub kind: PieceKind,
}

impl Piece {
    pub fn new(owner: impl Into<Seat>, kind: PieceKind) -> Piece {
        Piece { seat: owner.into(), kind }
    }

    /// The owner, in a two-player game.
    pub const fn side(self) -> Side {
        Side::from_seat(self.seat)
    }

    /// What the piece's game calls its owner.
    pub fn owner_name(self) -> &'static str {
        self.kind.variant().seat_name(self.seat)
    }
}

/// Such as `Orange Flier`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.owner_name(), self.kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct PlacedPiece {
    pub piece: Piece,
    pub square: Square,
}

/// Such as `the Flier on g4`.
impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on {}", self.piece.kind, self.square)
    }
}
