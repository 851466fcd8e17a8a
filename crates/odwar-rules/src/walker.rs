//! Follows one piece's paths among the other pieces.

use crate::move_paths::{MovePaths, Path};
use crate::{Piece, PlacedPiece, Setup, Square, Threats};

/// The paths of the piece on one square of a set-up.
pub(crate) struct Walker<'a> {
    setup: &'a Setup,
    from: Square,
    paths: &'static MovePaths,
    slides: bool,
    /// For a frightened Princess, the sorted squares that she may not cross.
    threatened_squares: Option<Vec<Square>>,
}

impl<'a> Walker<'a> {
    pub fn new(setup: &'a Setup, piece: Piece, from: Square) -> Walker<'a> {
        let rules = setup.get_piece_rules(piece);
        let is_frightened = rules.threats == Threats::Frightened;
        let threatened_squares = is_frightened.then(|| find_threatened_squares(setup, piece, from));
        let paths = MovePaths::get(rules.movement, piece.seat);
        Walker { setup, from, paths, slides: rules.movement.slides(), threatened_squares }
    }

    /// For each path to `to` on an empty board, the first square that blocks it in this set-up.
    pub fn list_obstacles(&self, to: Square) -> impl Iterator<Item = Option<Square>> {
        self.list_paths(to).map(|path| self.find_obstacle(&path))
    }

    /// Whether a path to `to` is unblocked, whatever stands on `to`.
    pub fn reaches(&self, to: Square) -> bool {
        self.list_obstacles(to).any(|obstacle| obstacle.is_none())
    }

    /// The squares for which [`Walker::reaches`] is true, from a1 along the ranks.
    pub fn list_destinations(&self) -> impl Iterator<Item = Square> {
        self.paths
            .list_destinations(self.setup.rules().variant(), self.from)
            .filter(|&to| self.reaches(to))
    }

    /// See [`Setup::walk`].
    pub fn find_best_path(&self, to: Square) -> Option<Vec<Square>> {
        let unblocked = self.list_paths(to).filter(|path| self.find_obstacle(path).is_none());
        let best = unblocked.min_by_key(|path| {
            let jumped = path.iter().filter(|&&square| self.setup.piece_at(square).is_some());
            (path.len(), sum_squared_steps(self.from, path), jumped.count())
        })?;
        Some(if self.slides {
            vec![self.from, to]
        } else {
            [&[self.from], best.as_slice()].concat()
        })
    }

    fn list_paths(&self, to: Square) -> impl Iterator<Item = Path> {
        self.paths.list_paths(self.setup.rules().variant(), self.from, to)
    }

    fn find_obstacle(&self, path: &[Square]) -> Option<Square> {
        path[..path.len() - 1].iter().copied().find(|square| match &self.threatened_squares {
            Some(threatened) => threatened.binary_search(square).is_ok(),
            None => !self.paths.jumps && self.setup.piece_at(*square).is_some(),
        })
    }
}

/// The sorted squares that the enemies of `piece` reach once it has left `from`.
fn find_threatened_squares(setup: &Setup, piece: Piece, from: Square) -> Vec<Square> {
    let mut after = setup.clone();
    after.remove(from);
    let can_capture = |other: &PlacedPiece| {
        other.piece.seat != piece.seat && setup.get_piece_rules(other.piece).captures
    };
    let mut squares = Vec::new();
    for enemy in setup.pieces().filter(can_capture) {
        squares.extend(Walker::new(&after, enemy.piece, enemy.square).list_destinations());
    }
    squares.sort_unstable();
    squares
}

/// The sum of the squared step lengths, which is greater for a zigzag than for a straight line.
fn sum_squared_steps(from: Square, path: &[Square]) -> u8 {
    let square_step = |(start, end): (&Square, &Square)| {
        start.file().abs_diff(end.file()).pow(2) + start.rank().abs_diff(end.rank()).pow(2)
    };
    std::iter::once(&from).chain(path).zip(path).map(square_step).sum()
}
