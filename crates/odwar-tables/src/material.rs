//! The pieces of an ending.

use std::fmt;

use odwar_rules::{BoardKind, PieceKind, Position, Role, Rules, Side, Variant};

use crate::error::{Error, check_support};

/// The pawn's [`PieceKind::index`] in every game.
pub const PAWN: usize = 0;
/// The maximum number of non-royal piece kinds.
pub const MAX_KINDS: usize = 7;

/// One side's escape right and non-royal piece counts. The total is in the top byte, so that the
/// side with more pieces compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideMaterial(u64);

impl SideMaterial {
    const fn increment(kind: usize) -> u64 {
        1 << 56 | 1 << (8 * kind + 1)
    }

    #[inline]
    pub fn with(self, kind: usize) -> SideMaterial {
        SideMaterial(self.0 + SideMaterial::increment(kind))
    }

    pub fn without(self, kind: usize) -> SideMaterial {
        SideMaterial(self.0 - SideMaterial::increment(kind))
    }

    #[inline]
    pub fn with_escape(self, is_unused: bool) -> SideMaterial {
        SideMaterial(self.0 & !1 | u64::from(is_unused))
    }

    pub fn has_escape(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn count(self, kind: usize) -> u32 {
        (self.0 >> (8 * kind + 1)) as u32 % 128
    }

    pub fn piece_count(self) -> u32 {
        (self.0 >> 56) as u32
    }

    /// The piece indices with a nonzero count, in ascending order.
    pub fn kinds(self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..MAX_KINDS).filter(move |&kind| self.count(kind) > 0)
    }
}

/// The pieces of an ending, and which royal pieces may still escape. One table holds all the
/// positions of one `Material`, and those with the colours exchanged.
///
/// `Display` writes the letters, and in a game with an escape the rights as in a FEN: `CQDvQ (Ee)`.
/// That text is part of a table file's signature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material {
    pub(crate) variant: Variant,
    pub(crate) sides: [SideMaterial; 2],
}

impl Material {
    /// Parses each side's FEN letters, such as `KQvKQ` or `CQDvQ`. Both sides have the escape, if
    /// the rules grant one.
    ///
    /// # Errors
    ///
    /// If the game has no tablebases, or none of its positions has these pieces.
    pub fn parse(rules: Rules, text: &str) -> Result<Material, Error> {
        check_support(rules)?;
        let variant = rules.variant();
        let reject = |reason| Error::InvalidMaterial { text: text.to_owned(), reason };
        let Some((south, north)) = text.trim().split_once(['v', 'V']) else {
            let example =
                if variant.board_kind() == BoardKind::TenByTen { "CQDvQ" } else { "KQvKQ" };
            return Err(reject(format!("write each side's letters around a v, as in {example}")));
        };
        let parse = |letters| parse_side(rules, letters).map_err(reject);
        Ok(Material { variant, sides: [parse(south)?, parse(north)?] })
    }

    /// The material of a two-player position, with its escapes.
    pub fn from_position(position: &Position) -> Material {
        let mut sides =
            Side::ALL.map(|side| SideMaterial::default().with_escape(position.has_escape(side)));
        for placed in position.pieces().filter(|placed| placed.piece.kind.role() != Role::Royal) {
            let side = &mut sides[placed.piece.side().index()];
            *side = side.with(placed.piece.kind.index());
        }
        Material { variant: position.variant(), sides }
    }

    /// Sets whether the south's and the north's escapes are unused, in a game that has an escape.
    #[must_use]
    pub fn with_escapes(self, unused: [bool; 2]) -> Material {
        let has_escape = self.variant.capabilities().escape;
        let sides = [0, 1].map(|side| self.sides[side].with_escape(has_escape && unused[side]));
        Material { sides, ..self }
    }

    /// The number of pieces, including the two royal pieces.
    pub fn piece_count(self) -> u32 {
        2 + self.sides[0].piece_count() + self.sides[1].piece_count()
    }

    /// The letters without the escapes, as [`Material::parse`] reads them.
    pub fn letters(self) -> String {
        let [south, north] = self.sides.map(|side| {
            let mut letters = String::from(self.variant.royal_kind().letter());
            for kind in side.kinds().rev().map(|index| self.variant.piece_kinds()[index]) {
                // By convention the Chief is written before the Princess.
                let index = if kind.role() == Role::Commander { 0 } else { letters.len() };
                (0..side.count(kind.index())).for_each(|_| letters.insert(index, kind.letter()));
            }
            letters
        });
        format!("{south}v{north}")
    }

    pub(crate) fn side(self, side: Side) -> SideMaterial {
        self.sides[side.index()]
    }

    pub(crate) fn with_side(mut self, side: Side, material: SideMaterial) -> Material {
        self.sides[side.index()] = material;
        self
    }

    /// Whether [`Material::canonical`] exchanges the colours.
    #[inline]
    pub(crate) fn is_flipped(self) -> bool {
        self.sides[0] < self.sides[1]
    }

    /// The material of this ending's table, in which the south is the greater side.
    #[inline]
    pub(crate) fn canonical(self) -> Material {
        let [south, north] = self.sides;
        Material { sides: [south.max(north), south.min(north)], ..self }
    }

    pub(crate) fn count(self, kind: usize) -> u32 {
        self.sides[0].count(kind) + self.sides[1].count(kind)
    }

    pub(crate) fn has_escape(self) -> bool {
        self.sides.iter().any(|side| side.has_escape())
    }
}

fn parse_side(rules: Rules, letters: &str) -> Result<SideMaterial, String> {
    let variant = rules.variant();
    let (kinds, royal) = (variant.piece_kinds(), variant.royal_kind());
    let max_count = 2 * usize::from(variant.board_size());
    if letters.chars().count() > max_count {
        return Err(format!("a side has at most {max_count} pieces"));
    }
    let (mut side, mut royal_count) = (SideMaterial::default(), 0);
    for letter in letters.chars() {
        match PieceKind::from_letter(variant, letter) {
            Some(kind) if kind == royal => royal_count += 1,
            Some(kind) => side = side.with(kind.index()),
            None => {
                let known: String = kinds.iter().rev().map(|kind| kind.letter()).collect();
                return Err(format!("{letter:?} is none of the letters of {variant}, {known}"));
            }
        }
    }
    if royal_count != 1 {
        let name = rules.piece_name(royal);
        return Err(format!("each side needs exactly one {name}, {}", royal.letter()));
    }
    match kinds.iter().find(|kind| kind.role() == Role::Commander && side.count(kind.index()) > 1) {
        Some(&kind) => Err(format!("a side has at most one {}", rules.piece_name(kind))),
        None => Ok(side.with_escape(rules.has_escape())),
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escapes = match self.sides.map(SideMaterial::has_escape) {
            _ if !self.variant.capabilities().escape => "",
            [true, true] => " (Ee)",
            [true, false] => " (E)",
            [false, true] => " (e)",
            [false, false] => " (-)",
        };
        f.pad(&(self.letters() + escapes))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
