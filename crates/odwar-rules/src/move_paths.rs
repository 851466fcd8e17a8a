//! A piece's movement as routes of single steps.
//!
//! Jetan's move tables are compiled from these routes. Drawing a walk and explaining an illegal
//! move follow them directly.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use arrayvec::ArrayVec;

use crate::options::Elephant;
use crate::{Directions, Movement, Seat, Side, Square, Variant};

/// Files east and ranks north.
pub(crate) type Offset = (i8, i8);

/// The squares that a move enters, in order, each as its offset from the start.
pub(crate) type Route = Vec<Offset>;

/// The squares that a move enters on a board. A rook enters at most seven.
pub(crate) type Path = ArrayVec<Square, 7>;

pub(crate) const ORTHOGONAL: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub(crate) const DIAGONAL: [Offset; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
pub(crate) const ALL_DIRECTIONS: [Offset; 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
pub(crate) const KNIGHT: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Every route of one movement on an unbounded empty board.
pub(crate) struct MovePaths {
    pub routes: Vec<Route>,
    pub jumps: bool,
    /// The routes again, by the ranks and then the files to their end.
    by_end: BTreeMap<(i8, i8), Vec<Route>>,
}

/// Entries are never freed, since there are only a few dozen distinct movements.
static CACHE: RwLock<Vec<((Movement, Seat), &'static MovePaths)>> = RwLock::new(Vec::new());

impl MovePaths {
    /// A pawn's routes include both its step and its captures.
    pub fn get(movement: Movement, seat: Seat) -> &'static MovePaths {
        let find = |cache: &[(_, &'static MovePaths)]| {
            cache.iter().find(|(key, _)| *key == (movement, seat)).map(|&(_, paths)| paths)
        };
        if let Some(paths) = find(&CACHE.read().unwrap_or_else(PoisonError::into_inner)) {
            return paths;
        }
        let mut cache = CACHE.write().unwrap_or_else(PoisonError::into_inner);
        find(&cache).unwrap_or_else(|| {
            let paths = Box::leak(Box::new(MovePaths::new(movement, seat)));
            cache.push(((movement, seat), paths));
            paths
        })
    }

    fn new(movement: Movement, seat: Seat) -> MovePaths {
        let ((forward_files, forward), side) = (seat.forward(), Side::from_seat(seat));
        let leaps = |offsets: &[Offset]| offsets.iter().map(|&offset| vec![offset]).collect();
        let routes: Vec<Route> = match movement {
            Movement::Walk { directions, steps, may_stop_short, turns, .. } => {
                let sets: &[&[Offset]] = match directions {
                    Directions::Orthogonal => &[&ORTHOGONAL],
                    Directions::Diagonal => &[&DIAGONAL],
                    Directions::Unmixed => &[&ORTHOGONAL, &DIAGONAL],
                    Directions::Any => &[&ALL_DIRECTIONS],
                };
                let lengths = if may_stop_short { 1 } else { steps }..=steps;
                let of_length = |length: u8| sets.iter().map(move |&set| vec![set; length.into()]);
                lengths.flat_map(of_length).flat_map(|steps| build_routes(&steps, turns)).collect()
            }
            Movement::Thoat { either_order, may_stop_short, .. } => {
                let orders: [[&[Offset]; 2]; 2] =
                    [[&ORTHOGONAL, &DIAGONAL], [&DIAGONAL, &ORTHOGONAL]];
                let orders = &orders[..if either_order { 2 } else { 1 }];
                let lengths = if may_stop_short { 1 } else { 2 }..=2;
                let of_length = |length| orders.iter().map(move |order| &order[..length]);
                lengths.flat_map(of_length).flat_map(|steps| build_routes(steps, true)).collect()
            }
            Movement::Panthan { backward_diagonals } => {
                let allowed = |&(files, ranks): &Offset| {
                    ranks != -forward || (files != 0 && backward_diagonals)
                };
                ALL_DIRECTIONS.into_iter().filter(allowed).map(|step| vec![step]).collect()
            }
            Movement::Rook => (1..8)
                .flat_map(|length| build_routes(&vec![&ORTHOGONAL[..]; length], false))
                .collect(),
            Movement::Pawn => leaps(&[0, -1, 1].map(|sideways| {
                (forward_files + sideways * forward, forward + sideways * forward_files)
            })),
            Movement::Ferz => leaps(&DIAGONAL),
            Movement::Alfil => leaps(get_elephant_offsets(Elephant::Alfil, side)),
            Movement::Dabbaba => leaps(get_elephant_offsets(Elephant::Dabbaba, side)),
            Movement::Silver => leaps(get_elephant_offsets(Elephant::Silver, side)),
            Movement::Knight => leaps(&KNIGHT),
            Movement::King => leaps(&ALL_DIRECTIONS),
        };
        let mut by_end = BTreeMap::<_, Vec<_>>::new();
        for route in &routes {
            let (files, ranks) = route[route.len() - 1];
            by_end.entry((ranks, files)).or_default().push(route.clone());
        }
        MovePaths { routes, jumps: movement.jumps() != Some(false), by_end }
    }

    /// The squares of the board on which a route from a square ends, from a1 along the ranks.
    pub fn list_destinations(
        &self,
        variant: Variant,
        from: Square,
    ) -> impl Iterator<Item = Square> {
        self.by_end
            .keys()
            .filter_map(move |&(ranks, files)| offset_on_board(variant, from, (files, ranks)))
    }

    /// The routes between two squares that stay on the board.
    pub fn list_paths(
        &self,
        variant: Variant,
        from: Square,
        to: Square,
    ) -> impl Iterator<Item = Path> {
        let end = (to.rank() as i8 - from.rank() as i8, to.file() as i8 - from.file() as i8);
        let path = move |route: &Route| {
            route.iter().map(|&offset| offset_on_board(variant, from, offset)).collect()
        };
        self.by_end.get(&end).into_iter().flatten().filter_map(path)
    }
}

fn offset_on_board(variant: Variant, from: Square, (files, ranks): Offset) -> Option<Square> {
    from.offset(files, ranks).filter(|&square| variant.has_square(square))
}

pub(crate) const fn get_elephant_offsets(elephant: Elephant, side: Side) -> &'static [Offset] {
    match (elephant, side) {
        (Elephant::Alfil, _) => &[(2, 2), (2, -2), (-2, -2), (-2, 2)],
        (Elephant::Dabbaba, _) => &[(0, 2), (2, 0), (0, -2), (-2, 0)],
        (Elephant::Silver, Side::South) => &[(1, 1), (1, -1), (-1, -1), (-1, 1), (0, 1)],
        (Elephant::Silver, Side::North) => &[(1, 1), (1, -1), (-1, -1), (-1, 1), (0, -1)],
    }
}

/// The routes that take each step from its own set of directions and enter no square twice.
fn build_routes(directions_by_step: &[&[Offset]], may_turn: bool) -> Vec<Route> {
    directions_by_step.iter().fold(vec![Route::new()], |shorter, directions| {
        let mut longer = Vec::new();
        for route in &shorter {
            let (files, ranks) = route.last().copied().unwrap_or((0, 0));
            for &direction in *directions {
                let next = (files + direction.0, ranks + direction.1);
                let straight_on = route.first().is_none_or(|&first| first == direction);
                if (may_turn || straight_on) && next != (0, 0) && !route.contains(&next) {
                    longer.push([route.as_slice(), &[next]].concat());
                }
            }
        }
        longer
    })
}
