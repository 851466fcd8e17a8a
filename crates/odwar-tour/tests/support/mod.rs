//! Assertions and reference searches that share no code with the crate.
#![allow(dead_code, reason = "the tests and the examples each use a part")]

use std::collections::HashSet;

use odwar_tour::{Board, Kind, Path, Square, Tour};
use rand::Rng;

pub const KINDS: [Kind; 2] = [Kind::Open, Kind::Closed];

pub fn list_boards(max_side: u8) -> impl Iterator<Item = Board> {
    let sides = move || 1..=max_side;
    sides().flat_map(move |files| sides().filter_map(move |ranks| Board::new(files, ranks)))
}

fn is_leap(from: Square, to: Square) -> bool {
    let square_distance = |start: u8, end: u8| (i32::from(start) - i32::from(end)).pow(2);
    square_distance(from.file(), to.file()) + square_distance(from.rank(), to.rank()) == 5
}

#[track_caller]
pub fn assert_tour(tour: &Tour, board: Board, prefix: &[Square], kind: Kind) {
    let squares = tour.squares();
    let mut seen = vec![vec![false; board.ranks().into()]; board.files().into()];
    for square in squares {
        seen[usize::from(square.file())][usize::from(square.rank())] = true;
    }
    assert!(seen.concat() == vec![true; squares.len()], "not each square once: {tour:?}");
    assert!(squares.windows(2).all(|pair| is_leap(pair[0], pair[1])), "a bad move: {tour:?}");
    assert!(squares.starts_with(prefix), "wrong prefix: {tour:?}");
    assert!(kind == Kind::Open || is_leap(squares[0], squares[squares.len() - 1]), "{tour:?}");
}

/// Whether there is a tour, by the table in `docs/tours.md`.
pub fn should_exist(board: Board, from: Square, kind: Kind) -> bool {
    let (width, length, across, along) = if board.files() <= board.ranks() {
        (board.files(), board.ranks(), from.file(), from.rank())
    } else {
        (board.ranks(), board.files(), from.rank(), from.file())
    };
    let is_odd = width % 2 == 1 && length % 2 == 1;
    if kind == Kind::Closed {
        return !is_odd && (width > 4 || width == 3 && length >= 10);
    }
    match (width, length) {
        (1, 1) => true,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) => matches!(along, 0 | 3),
        (4, _) => matches!(across, 0 | 3),
        (3, 7) if (across, along) == (1, 3) => false,
        (3, 8) if across == 1 && matches!(along, 2 | 5) => false,
        _ => !is_odd || (across + along) % 2 == 0,
    }
}

/// Whether a tour from a square has to be closed. A corner has two neighbours, so one that is a move
/// from the start comes second or last; and of two such corners, one comes last.
pub fn must_close(board: Board, from: Square, kind: Kind) -> bool {
    let is_corner = |square: &Square| {
        [0, board.files() - 1].contains(&square.file())
            && [0, board.ranks() - 1].contains(&square.rank())
    };
    let corners = board.squares().filter(is_corner).filter(|&corner| is_leap(from, corner));
    kind == Kind::Closed || corners.count() > 1
}

/// Whether a path can be finished, by exhaustive search. For boards of up to 64 squares.
pub fn can_finish(board: Board, path: &[Square], kind: Kind) -> bool {
    struct ExhaustiveSearch {
        leaps: Vec<u64>,
        ends: u64,
        failed: HashSet<(usize, u64)>,
    }

    impl ExhaustiveSearch {
        fn can_finish_from(&mut self, current: usize, unvisited: u64) -> bool {
            if unvisited == 0 {
                return self.ends >> current & 1 == 1;
            }
            let next = self.leaps[current] & unvisited;
            // A square with one neighbour left can only be the last, and there is only one last.
            let dead_ends = (0..self.leaps.len()).filter(|&square| {
                unvisited >> square & 1 == 1
                    && (self.leaps[square] & (unvisited | 1 << current)).count_ones() < 2
            });
            dead_ends.count() < 2
                && self.failed.insert((current, unvisited))
                && (0..self.leaps.len()).any(|to| {
                    next >> to & 1 == 1 && self.can_finish_from(to, unvisited & !(1 << to))
                })
        }
    }

    let squares: Vec<Square> = board.squares().collect();
    let build_mask = |predicate: &dyn Fn(Square) -> bool| -> u64 {
        (0..squares.len()).filter(|&index| predicate(squares[index])).map(|index| 1 << index).sum()
    };
    let mut search = ExhaustiveSearch {
        leaps: squares.iter().map(|&from| build_mask(&|to| is_leap(from, to))).collect(),
        ends: build_mask(&|last| kind == Kind::Open || is_leap(last, path[0])),
        failed: HashSet::new(),
    };
    let current = build_mask(&|square| Some(&square) == path.last()).trailing_zeros();
    search.can_finish_from(current as usize, build_mask(&|square| !path.contains(&square)))
}

/// A possibly empty prefix of a tour, followed by moves that obey Warnsdorff's rule with a random
/// probability and are otherwise random.
pub fn simulate_player(board: Board, kind: Kind, rng: &mut impl Rng) -> Path {
    let mut random_below = |bound: usize| (rng.next_u64() % bound as u64) as usize;
    let from = board.squares().nth(random_below(board.area())).unwrap();
    let mut squares = match Tour::find(board, Some(from), kind) {
        Ok(tour) if random_below(3) == 0 => tour.squares()[..=random_below(board.area())].to_vec(),
        _ => vec![from],
    };
    let (greedy_percentage, length) =
        ([0, 50, 80, 95][random_below(4)], 1 + random_below(2 * board.area()));
    let mut visited: HashSet<Square> = squares.iter().copied().collect();
    for _ in 0..length {
        let list_free_leaps = |from| board.leaps(from).filter(|to| !visited.contains(to));
        let mut next: Vec<Square> = list_free_leaps(squares[squares.len() - 1]).collect();
        if next.is_empty() {
            break;
        }
        let first = random_below(next.len());
        next.rotate_left(first);
        if random_below(100) < greedy_percentage {
            next.sort_by_key(|&to| list_free_leaps(to).count());
        }
        squares.push(next[0]);
        visited.insert(next[0]);
    }
    Path::new(board, squares).unwrap()
}
