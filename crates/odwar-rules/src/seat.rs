//! The players, identified by the edge of the board at which they sit.

use std::fmt;
use std::ops::Not;

/// A player of any game. A two-player game has only the south and the north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Seat {
    /// Sits at rank 1.
    South,
    /// Sits at the a-file.
    West,
    North,
    East,
}

impl Seat {
    /// In clockwise order, which is the order of play.
    pub const ALL: [Seat; 4] = [Seat::South, Seat::West, Seat::North, Seat::East];

    /// The index in [`Seat::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The next seat clockwise, of all four.
    pub const fn next(self) -> Seat {
        Seat::ALL[(self.index() + 1) % 4]
    }

    /// The compass name, such as `South`. See also [`Variant::seat_name`](crate::Variant::seat_name).
    pub const fn name(self) -> &'static str {
        ["South", "West", "North", "East"][self.index()]
    }

    /// The lower-case initial of the compass name.
    pub const fn letter(self) -> char {
        ['s', 'w', 'n', 'e'][self.index()]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| seat.letter() == letter)
    }

    /// The side that has this seat in a two-player game.
    pub const fn side(self) -> Option<Side> {
        match self {
            Seat::South => Some(Side::South),
            Seat::North => Some(Side::North),
            Seat::West | Seat::East => None,
        }
    }

    /// The change of file and rank in one step away from this seat's edge.
    pub(crate) const fn forward(self) -> (i8, i8) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self.index()]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A player of a two-player game. It indexes pairs, and `!side` is the opponent.
///
/// Sides are not named by colour, because Black is the south in Jetan and the north in chaturanga.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Side {
    /// Upper case and `w` in a FEN, and the winner of `1-0`.
    South,
    /// Lower case and `b` in a FEN.
    North,
}

impl Side {
    pub const ALL: [Side; 2] = [Side::South, Side::North];

    /// The index in [`Side::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub const fn seat(self) -> Seat {
        match self {
            Side::South => Seat::South,
            Side::North => Seat::North,
        }
    }

    /// South for the south seat, and North for any of its opponents.
    #[inline(always)]
    pub(crate) const fn from_seat(seat: Seat) -> Side {
        if matches!(seat, Seat::South) { Side::South } else { Side::North }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::South => Side::North,
            Side::North => Side::South,
        }
    }
}

impl From<Side> for Seat {
    fn from(side: Side) -> Seat {
        side.seat()
    }
}
