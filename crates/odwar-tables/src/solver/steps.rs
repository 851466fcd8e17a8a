//! The moves of each piece kind in cells, with their routes, derived from the fast boards.

use odwar_rules::board::chaturanga::{RATHA, attacks};
use odwar_rules::board::jetan::geometry::WITHIN_TWO;
use odwar_rules::board::{Bitboard, ChaturangaBoard, JetanBoard, SpecialRules};
use odwar_rules::{Piece, Position, Setup, Side, match_board};

use crate::grid::Grid;
use crate::material::PAWN;
use crate::rules::TablebaseRules;

/// The result of [`Step::find_blockers`] when every route is already blocked.
pub const BLOCKED: u128 = u128::MAX;

/// A move to one cell.
pub struct Step {
    pub to: usize,
    /// The move is possible if all the cells of any one route are empty.
    routes: Vec<u128>,
    /// False for a chess pawn's capture.
    pub may_be_quiet: bool,
    /// False for a chess pawn's advance.
    pub may_capture: bool,
}

impl Step {
    /// The cells on which one more piece would block every route that is still open.
    #[inline(always)]
    pub fn find_blockers(&self, occupied: u128) -> u128 {
        let get_cells = |route: u128| if route & occupied == 0 { route } else { BLOCKED };
        self.routes.iter().fold(BLOCKED, |blockers, &route| blockers & get_cells(route))
    }

    #[inline(always)]
    pub fn find_open_route(&self, occupied: u128) -> Option<u128> {
        self.routes.iter().copied().find(|route| route & occupied == 0)
    }
}

/// The steps from each cell.
pub type StepTable = Vec<Vec<Step>>;

pub fn build_steps(rules: &TablebaseRules, side: Side, kind: usize) -> StepTable {
    let (grid, start) = (&rules.grid, Position::start(rules.ruleset));
    let source = get_step_source(&start);
    (0..grid.cell_count)
        .map(|cell| source.list_steps(grid, side, kind, grid.square(cell)))
        .collect()
}

/// The steps of a frightened Princess, whose routes are blocked by threats.
pub fn build_frightened_steps(rules: &TablebaseRules) -> StepTable {
    let (grid, squares) = (&rules.grid, Vec::from_iter(rules.variant.squares()));
    let list_steps = |from: usize| {
        let mut setup = Setup::empty(rules.ruleset);
        for (side, index) in [(Side::South, from), (Side::North, grid.cell_count - 1 - from)] {
            setup.put(squares[index], Piece::new(side, rules.variant.royal_kind())).ok()?;
        }
        get_step_source(&Position::from_setup(&setup).ok()?).list_frightened_steps(grid, from)
    };
    let steps = (0..grid.cell_count).map(|cell| list_steps(grid.square(cell)));
    steps.collect::<Option<_>>().expect("two frightened Princesses are a valid position")
}

/// A fast board that lists its pieces' steps. `from` is a square's index, and not a cell.
trait StepSource {
    fn list_steps(&self, grid: &Grid, side: Side, kind: usize, from: usize) -> Vec<Step>;

    /// The south's Princess must be on `from`.
    fn list_frightened_steps(&self, _grid: &Grid, _from: usize) -> Option<Vec<Step>> {
        None
    }
}

fn get_step_source(position: &Position) -> &dyn StepSource {
    match_board!(position.board(), board => board, _ => unreachable!("tablebases have two sides"))
}

impl StepSource for JetanBoard {
    fn list_steps(&self, grid: &Grid, side: Side, kind: usize, from: usize) -> Vec<Step> {
        list_walks(grid, from, &|occupied| self.walk(side, kind).reach(from, occupied))
    }

    fn list_frightened_steps(&self, grid: &Grid, from: usize) -> Option<Vec<Step>> {
        Some(list_walks(grid, from, &|threats| self.frightened_reach(Side::South, threats)))
    }
}

impl<S: SpecialRules> StepSource for ChaturangaBoard<S> {
    fn list_steps(&self, grid: &Grid, side: Side, kind: usize, from: usize) -> Vec<Step> {
        let advance = if kind == PAWN { attacks::advance(side, 1 << from) } else { 0 };
        let build_step = |to: usize| Step {
            to: grid.cell(to),
            routes: vec![match kind {
                RATHA => grid.to_cells(attacks::between(from, to).into()),
                _ => 0,
            }],
            may_be_quiet: kind != PAWN || advance.has(to),
            may_capture: !advance.has(to),
        };
        (self.attacks(side, kind, from, 0) | advance).squares().map(build_step).collect()
    }
}

/// A walk passes at most two squares, so emptying each pair on a full board finds every route.
fn list_walks(grid: &Grid, from: usize, get_reach: &dyn Fn(u128) -> u128) -> Vec<Step> {
    let nearby = WITHIN_TWO[from];
    let mut gaps = vec![0];
    gaps.extend(nearby.squares().map(u128::only));
    for first in nearby.squares() {
        let lower = nearby & (u128::only(first) - 1);
        gaps.extend(lower.squares().map(|second| u128::only(first) | u128::only(second)));
    }
    let build_step = |to: usize| Step {
        to: grid.cell(to),
        routes: Vec::new(),
        may_be_quiet: true,
        may_capture: true,
    };
    let destinations = get_reach(0);
    let mut steps: Vec<Step> = destinations.squares().map(build_step).collect();
    for gap in gaps {
        let route = grid.to_cells(gap);
        for to in get_reach(u128::ALL & !gap).squares() {
            let routes = &mut steps[(destinations & (u128::only(to) - 1)).count() as usize].routes;
            if routes.iter().all(|shorter| shorter & !route != 0) {
                routes.push(route);
            }
        }
    }
    steps
}
