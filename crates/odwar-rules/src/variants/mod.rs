//! The registry of games. Each game is a module here, and one line in each list below.

pub mod chaturaji;
pub mod chaturanga;
pub mod jetan;
pub mod makruk;

use crate::definition::{VariantDefinition, VariantOptions};

/// A game, whatever its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub enum Variant {
    /// Burroughs' Martian chess.
    Jetan,
    /// Chaturanga and shatranj.
    Chaturanga,
    /// Chaturanga for four players, with dice.
    Chaturaji,
    /// Thai chess.
    Makruk,
}

impl Variant {
    /// In the order of declaration.
    pub const ALL: [Variant; 4] =
        [Variant::Jetan, Variant::Chaturanga, Variant::Chaturaji, Variant::Makruk];

    #[inline(always)]
    pub(crate) const fn definition(self) -> &'static VariantDefinition {
        match self {
            Variant::Jetan => &jetan::DEFINITION,
            Variant::Chaturanga => &chaturanga::DEFINITION,
            Variant::Chaturaji => &chaturaji::DEFINITION,
            Variant::Makruk => &makruk::DEFINITION,
        }
    }
}

/// The typed options of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AnyOptions {
    Jetan(jetan::options::JetanOptions),
    Chaturanga(chaturanga::options::ChaturangaOptions),
    Chaturaji(chaturaji::options::ChaturajiOptions),
    Makruk(makruk::MakrukOptions),
}

macro_rules! with_options {
    ($any:expr, $options:ident => $body:expr) => {
        match $any {
            AnyOptions::Jetan($options) => $body,
            AnyOptions::Chaturanga($options) => $body,
            AnyOptions::Chaturaji($options) => $body,
            AnyOptions::Makruk($options) => $body,
        }
    };
}

impl AnyOptions {
    pub fn new(variant: Variant) -> AnyOptions {
        match variant {
            Variant::Jetan => AnyOptions::Jetan(Default::default()),
            Variant::Chaturanga => AnyOptions::Chaturanga(Default::default()),
            Variant::Chaturaji => AnyOptions::Chaturaji(Default::default()),
            Variant::Makruk => AnyOptions::Makruk(Default::default()),
        }
    }

    pub fn as_dyn(&self) -> &dyn VariantOptions {
        with_options!(self, options => options)
    }

    pub fn as_dyn_mut(&mut self) -> &mut dyn VariantOptions {
        with_options!(self, options => options)
    }
}

/// The fast board of any game.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation for each copy")]
pub enum AnyBoard {
    Jetan(crate::board::JetanBoard),
    Chaturanga(crate::board::ChaturangaBoard),
    Chaturaji(crate::board::ChaturajiBoard),
    Makruk(crate::board::ChaturangaBoard<makruk::Counting>),
}

/// Evaluates one expression with the concrete [`Board`](crate::board::Board) inside an
/// [`AnyBoard`], or another with the four-seat board.
#[macro_export]
macro_rules! match_board {
    ($any:expr, $board:ident => $two_player:expr, $four_seat_board:pat => $four_seat:expr $(,)?) => {
        match $any {
            $crate::board::AnyBoard::Jetan($board) => $two_player,
            $crate::board::AnyBoard::Chaturanga($board) => $two_player,
            $crate::board::AnyBoard::Chaturaji($four_seat_board) => $four_seat,
            $crate::board::AnyBoard::Makruk($board) => $two_player,
        }
    };
}
