//! A piece's routes, compiled so that its reach costs a lookup or two.
//!
//! Only the 5×5 squares around a piece can block it. With ten bits to a rank they span 45 bits, so
//! they fit in a `u64`, the *neighbourhood*, whose bit 22 is the piece's own square. What a piece
//! reaches depends on its neighbourhood alone, wherever it stands. So one table for each kind of
//! walk gives a *pattern* of squares around bit 0, which a rotation carries to the piece.

use super::geometry::{BySquare, WITHIN_TWO};
use crate::board::Bitboard;
use crate::move_paths::{MovePaths, Offset};
use crate::{Square, Variant};

const CENTRE: i32 = 22;

/// Squares of a neighbourhood, and a multiplier that gives each subset its own top 12 bits.
#[derive(Clone, Copy)]
struct Region {
    squares: u64,
    multiplier: u64,
}

/// The eight squares next to the piece.
const RING: Region = Region { squares: 0x3_80a0_3800, multiplier: 0x1004_0012_2800_0060 };
/// The twelve squares within two orthogonal steps.
const DIAMOND: Region = Region { squares: 0x403_81b0_3804, multiplier: 0x2000_4008_2000_d00c };
/// The twelve squares within two diagonal steps.
const SALTIRE: Region = Region { squares: 0x1502_8110_2815, multiplier: 0x1400_0800_3000_6008 };

impl Region {
    #[inline(always)]
    const fn slot(self, neighbourhood: u64) -> usize {
        ((neighbourhood & self.squares).wrapping_mul(self.multiplier) >> 52) as usize
    }
}

/// A route as the squares that must be empty, and the pattern of its last square.
struct RouteMask {
    needs: u64,
    end: u128,
}

/// The pattern reached for each occupancy of a region.
#[derive(Clone, Copy)]
struct Lookup {
    region: Region,
    patterns: &'static [u128; 4096],
}

impl Lookup {
    fn compile(within: Region, route_masks: &[&RouteMask]) -> Lookup {
        // Leaving out the squares that no route needs keeps fewer entries in the cache.
        let squares = route_masks.iter().fold(0, |all, route_mask| all | route_mask.needs);
        let region = Region { squares, ..within };
        let mut patterns = vec![0; 4096];
        let mut empty = 0u64;
        loop {
            let open = route_masks.iter().filter(|route_mask| route_mask.needs & !empty == 0);
            patterns[region.slot(empty)] = open.fold(0, |all, route_mask| all | route_mask.end);
            empty = empty.wrapping_sub(squares) & squares;
            if empty == 0 {
                let patterns = (&*patterns.leak()).try_into().expect("4096 patterns");
                return Lookup { region, patterns };
            }
        }
    }

    #[inline(always)]
    fn pattern(&self, neighbourhood: u64) -> u128 {
        self.patterns[self.region.slot(neighbourhood)]
    }
}

#[derive(Clone, Copy)]
enum Blocking {
    /// The piece jumps.
    None,
    One(Lookup),
    /// Orthogonal and diagonal walks that do not mix.
    Two(Lookup, Lookup),
    /// Three steps that mix. All 24 squares matter, too many for a table, so the steps are shifts.
    Wild {
        may_stop_short: bool,
    },
}

/// How one kind of piece moves.
#[derive(Clone, Copy)]
pub struct Walk {
    open_board: &'static BySquare<u128>,
    blocking: Blocking,
}

impl Walk {
    /// The tables are never freed, so the caller compiles each movement once.
    pub(super) fn compile(paths: &MovePaths) -> Walk {
        let mut open_board = [0; 128];
        for from in Variant::Jetan.squares() {
            for route in &paths.routes {
                open_board[from.index(10)] |= route_end(from, route);
            }
        }
        let blocking = if paths.jumps { Blocking::None } else { compile_blocking(paths) };
        Walk { open_board: Box::leak(Box::new(open_board)), blocking }
    }

    /// Whether no piece can stand in its way.
    #[inline(always)]
    pub fn jumps(&self) -> bool {
        matches!(self.blocking, Blocking::None)
    }

    /// The squares reached on an empty board.
    #[inline(always)]
    pub fn open_reach(&self, from: usize) -> u128 {
        self.open_board[from % 128]
    }

    /// The squares on which a walk can end, whatever stands on them.
    #[inline(always)]
    pub fn reach(&self, from: usize, occupied: u128) -> u128 {
        let open = self.open_reach(from);
        let pattern = match &self.blocking {
            Blocking::None => return open,
            Blocking::One(lookup) => lookup.pattern(neighbourhood(from, occupied)),
            Blocking::Two(orthogonal, diagonal) => {
                let empty = neighbourhood(from, occupied);
                orthogonal.pattern(empty) | diagonal.pattern(empty)
            }
            Blocking::Wild { may_stop_short } => {
                wild_pattern(neighbourhood(from, occupied), *may_stop_short)
            }
        };
        // Squares past the east or west edge wrap to the opposite edge, out of `open`.
        pattern.rotate_left(from as u32) & open
    }
}

/// The last square of a route, or nothing if the route leaves the board.
fn route_end(from: Square, route: &[Offset]) -> u128 {
    let end = route.iter().try_fold(from, |_, &(files, ranks)| from.offset(files, ranks));
    end.map_or(0, |square| u128::only(square.index(10)))
}

fn compile_blocking(paths: &MovePaths) -> Blocking {
    let index = |&(files, ranks): &Offset| i32::from(ranks) * 10 + i32::from(files);
    let route_masks: Vec<RouteMask> = (paths.routes.iter().filter_map(|route| route.split_last()))
        .map(|(end, before)| RouteMask {
            needs: before.iter().fold(0, |all, offset| all | 1 << (CENTRE + index(offset))),
            end: 1 << index(end).rem_euclid(128),
        })
        .collect();
    let inside = |region: Region, route_mask: &RouteMask| route_mask.needs & !region.squares == 0;

    for region in [RING, DIAMOND, SALTIRE] {
        if route_masks.iter().all(|route_mask| inside(region, route_mask)) {
            return Blocking::One(Lookup::compile(region, &route_masks.iter().collect::<Vec<_>>()));
        }
    }
    let (orthogonal, diagonal): (Vec<_>, Vec<_>) =
        route_masks.iter().partition(|route_mask| inside(DIAMOND, route_mask));
    if diagonal.iter().all(|route_mask| inside(SALTIRE, route_mask)) {
        let halves = (Lookup::compile(DIAMOND, &orthogonal), Lookup::compile(SALTIRE, &diagonal));
        return Blocking::Two(halves.0, halves.1);
    }
    Blocking::Wild { may_stop_short: paths.routes.iter().any(|route| route.len() == 1) }
}

/// The empty squares around a piece. Squares off the board are not empty.
#[inline(always)]
fn neighbourhood(from: usize, occupied: u128) -> u64 {
    let empty = WITHIN_TWO[from % 128] & !occupied;
    // The squares span fewer than 64 bits, so the two halves cannot overlap.
    (empty as u64 | (empty >> 64) as u64).rotate_right(from as u32 + 64 - CENTRE as u32)
}

/// For each occupancy of the ring: the squares next to at least one empty square of it, and to two.
static SECOND_STEPS: [(u64, u64); 256] = {
    let mut table = [(0, 0); 256];
    let mut empty = RING.squares;
    while empty != 0 {
        let (mut once, mut twice, mut rest) = (0, 0, empty);
        while rest != 0 {
            let next = expand_one_step(1 << rest.trailing_zeros());
            twice |= once & next;
            once |= next;
            rest &= rest - 1;
        }
        table[RING.slot(empty) >> 4] = (once, twice);
        empty = (empty - 1) & RING.squares;
    }
    table
};

#[inline(always)]
const fn expand_one_step(squares: u64) -> u64 {
    let sideways = squares << 1 | squares >> 1;
    sideways | (sideways | squares) << 10 | (sideways | squares) >> 10
}

#[inline(always)]
fn wild_pattern(empty: u64, may_stop_short: bool) -> u128 {
    let first = empty & RING.squares;
    let (once, twice) = SECOND_STEPS[RING.slot(empty) >> 4];
    let second = once & empty;
    // An empty neighbour may be the third square only if some other one can be the first.
    let (excluded, added) = if may_stop_short {
        (0, RING.squares | once)
    } else {
        (first, expand_one_step(second & twice) & first)
    };
    // The third step needs room on both sides: move the centre to bit 33, and keep the three
    // bits that then pass the top of the word.
    let second = second << 11;
    let low = expand_one_step(second) & !(excluded << 11) | added << 11;
    let high = (second << 1 | second | second >> 1) >> 54;
    (u128::from(high) << 64 | u128::from(low)).rotate_right(33)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn region_multipliers_have_no_collisions() {
        for (region, unused_bits) in [(RING, 4), (DIAMOND, 0), (SALTIRE, 0)] {
            let occupancies = std::iter::successors(Some(region.squares), |&empty| {
                (empty != 0).then(|| (empty - 1) & region.squares)
            });
            let slots: HashSet<_> =
                occupancies.map(|empty| region.slot(empty) >> unused_bits).collect();
            assert_eq!(slots.len(), 1 << region.squares.count_ones());
        }
    }
}
