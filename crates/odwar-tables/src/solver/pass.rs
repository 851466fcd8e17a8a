//! One pass of the solver, applied to one block at a time.

use odwar_rules::board::Bitboard;
use odwar_rules::options::Stalemate;
use odwar_rules::{Side, Threats};

use super::block_moves::{BlockMoves, MoveKind, Successor};
use super::predecessors::{PredecessorFinder, TargetSet};
use crate::block::{DistanceSet, EMPTY_PLANE, Rows, ValueBlock, WinLoss, zip_words};
use crate::grid::{MAX_CELLS, Plane, Symmetry, swap_royals};
use crate::layout::{CellPiece, PieceList, get_occupancy};
use crate::material::PAWN;
use crate::table::PositionCounts;
use crate::value::Value;

const ALL_POSITIONS: TargetSet = TargetSet { rows: &EMPTY_PLANE, invert: u128::MAX };

/// Scanning for empty rows costs about as much as a move, so it is done once in this many moves.
const ROW_SCAN_INTERVAL: usize = 6;

/// The state of one pass over one chunk of blocks.
pub struct Pass<'a> {
    generator: &'a BlockMoves<'a>,
    moves: Vec<(MoveKind<'a>, Successor<'a>)>,
    pub counts: PositionCounts,
}

impl<'a> Pass<'a> {
    pub fn new(generator: &'a BlockMoves<'a>) -> Pass<'a> {
        Pass { generator, moves: Vec::new(), counts: PositionCounts::default() }
    }

    /// Records the positions in which the game is over, or a Princess can be captured. Returns the
    /// drawn stalemates, which later passes must not record as losses.
    pub fn initialise_block(&mut self, index: usize, block: &mut ValueBlock) -> Rows {
        let &BlockMoves { rules, move_tables, material, mover, .. } = self.generator;
        let cell_count = rules.grid.cell_count;
        let (pieces, weight) = self.generator.layout.decode_index(index);
        if !self.is_valid(&pieces) {
            return Rows::default();
        }
        let mut undecided = self.list_placements(&pieces);
        let mut attacks = [0; MAX_CELLS];

        move_tables.write_attacks(&pieces, mover, &mut attacks[..cell_count]);
        if rules.royal().threats == Threats::Check {
            // The opponent's king is left in check. Recording a win excludes the move that led here.
            block.record(WinLoss::Win, 0, &extract(&mut undecided, &attacks)[..cell_count]);
        }
        self.counts.total += weight * count_positions(&undecided);
        if let Some(value) = rules.get_baring_value(material, mover) {
            let result = if value == Value::Win(0) { WinLoss::Win } else { WinLoss::Loss };
            self.record(block, result, 0, &undecided, weight);
            return Rows::default();
        }
        self.record(block, WinLoss::Win, 1, &extract(&mut undecided, &attacks), weight);

        let mut immobile = self.find_immobile(&pieces, &undecided);
        let Some(stalemate) = rules.stalemate else {
            self.record(block, WinLoss::Loss, 0, &immobile, weight);
            return Rows::default();
        };
        move_tables.write_attacks(&pieces, !mover, &mut attacks[..cell_count]);
        self.record(block, WinLoss::Loss, 0, &extract(&mut immobile, &attacks), weight);
        match stalemate {
            Stalemate::Loses => self.record(block, WinLoss::Loss, 0, &immobile, weight),
            Stalemate::Wins => self.record(block, WinLoss::Win, 0, &immobile, weight),
            Stalemate::Draw if count_positions(&immobile) > 0 => return immobile.into(),
            Stalemate::Draw => {}
        }
        Rows::default()
    }

    /// Records the positions that have `result` in exactly `plies`. A position is won if some move
    /// leads to a loss, and lost if every move leads to a win.
    #[inline(always)]
    pub fn update_block(
        &mut self,
        index: usize,
        block: &mut ValueBlock,
        stalemates: &Rows,
        result: WinLoss,
        plies: u16,
    ) {
        let grid = &self.generator.rules.grid;
        let (pieces, weight) = self.generator.layout.decode_index(index);
        if !self.is_valid(&pieces) || !self.collect_moves(&pieces, result, plies) {
            return;
        }
        let mut undecided = self.list_placements(&pieces);
        for decided in [&block.results[0], &block.results[1], stalemates] {
            zip_words(&mut undecided, decided).for_each(|(word, decided)| *word &= !decided);
        }
        let mut finder = PredecessorFinder::new(&undecided, grid.cell_count);
        let (mut selected, mut reflected) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for (move_index, &(kind, successor)) in self.moves.iter().enumerate() {
            if move_index == 1 || move_index % ROW_SCAN_INTERVAL == 0 {
                finder.drop_empty_rows();
            }
            if finder.is_empty() {
                break;
            }
            let targets = match successor {
                Successor::GameOver(_) => ALL_POSITIONS,
                Successor::Block(next, address) => {
                    let buffer = &mut selected[..grid.cell_count];
                    let mut rows = next.select_within(result.opposite(), plies - 1, buffer);
                    if address.symmetry != Symmetry::IDENTITY || address.is_flipped {
                        let reflected = &mut reflected[..grid.cell_count];
                        grid.reflect_plane(address.symmetry, rows, reflected);
                        if address.is_flipped {
                            swap_royals(reflected);
                        }
                        rows = reflected;
                    }
                    TargetSet { rows, invert: if result == WinLoss::Win { 0 } else { u128::MAX } }
                }
            };
            self.try_move(&mut finder, &pieces, kind, targets);
        }
        let invert = if result == WinLoss::Win { u64::MAX } else { 0 };
        zip_words(&mut undecided, finder.remaining())
            .for_each(|(word, remaining)| *word &= remaining ^ invert);
        self.record(block, result, plies, &undecided, weight);
    }

    /// Collects the moves that can affect `result`. Returns whether any of them leads to a block
    /// that changed on the previous ply.
    #[inline(always)]
    fn collect_moves(&mut self, pieces: &PieceList, result: WinLoss, plies: u16) -> bool {
        let mut any_changed = false;
        self.moves.clear();
        self.generator.for_each(
            pieces,
            #[inline(always)]
            |kind, successor, _| {
                let has_changed = match successor {
                    Successor::Block(next, _) => {
                        next.distances[result.opposite() as usize].may_contain(plies - 1)
                    }
                    Successor::GameOver(value) => {
                        result == WinLoss::Win && value == Value::Win(plies)
                    }
                };
                any_changed |= has_changed;
                if has_changed || result == WinLoss::Loss {
                    self.moves.push((kind, successor));
                }
            },
        );
        any_changed
    }

    /// Returns those of `positions` that have no legal move.
    fn find_immobile(&self, pieces: &PieceList, positions: &Plane) -> Plane {
        let &BlockMoves { rules, move_tables, mover, .. } = self.generator;
        let cell_count = rules.grid.cell_count;
        let mut finder = PredecessorFinder::new(positions, cell_count);
        let mut attacked = [0; MAX_CELLS];
        self.generator.for_each(pieces, |kind, _, after| {
            if finder.is_empty() {
                return;
            }
            let must_avoid_attacks = match rules.royal().threats {
                Threats::Check => true,
                Threats::Ignored => false,
                Threats::Guarded | Threats::Frightened => !matches!(kind, MoveKind::Step(_)),
            };
            let mut targets = ALL_POSITIONS;
            if must_avoid_attacks {
                move_tables.write_attacks(after, !mover, &mut attacked[..cell_count]);
                targets.rows = &attacked;
            }
            self.try_move(&mut finder, pieces, kind, targets);
            finder.drop_empty_rows();
        });
        let mut immobile = [0; MAX_CELLS];
        immobile[..cell_count].copy_from_slice(finder.remaining());
        immobile
    }

    #[inline(always)]
    fn try_move(
        &self,
        finder: &mut PredecessorFinder,
        pieces: &PieceList,
        kind: MoveKind,
        targets: TargetSet,
    ) {
        let &BlockMoves { rules, move_tables: tables, mover, .. } = self.generator;
        let empty = rules.grid.all_cells & !get_occupancy(pieces);
        let (reach, destinations) = match (kind, &tables.frightened_steps, &tables.escape_lines) {
            (MoveKind::Step(step), ..) => {
                return finder.try_step(targets, step, get_occupancy(pieces));
            }
            (MoveKind::Royal(destinations), None, _) => (&tables.royal_reach, destinations),
            (MoveKind::Royal(destinations), Some(steps), _) => {
                let mut threats = [0; MAX_CELLS];
                tables.write_threats(pieces, !mover, &mut threats);
                return finder.try_frightened_walks(targets, mover, steps, &threats, destinations);
            }
            // An escape to a destination of the ordinary move is illegal. Including it changes no
            // value, since keeping the escape is never worse.
            (MoveKind::Escape, _, Some(lines)) => (lines, empty),
            (MoveKind::Escape, _, None) => {
                return finder.try_escape_anywhere(targets, mover, empty);
            }
        };
        finder.try_leaps(targets, mover, reach, destinations);
    }

    /// False if two pieces share a cell, or a chess pawn is on its own first rank.
    #[inline(always)]
    fn is_valid(&self, pieces: &PieceList) -> bool {
        let (rules, grid) = (self.generator.rules, &self.generator.rules.grid);
        let is_misplaced = |piece: &CellPiece| {
            let first = if piece.side == Side::South { 0 } else { grid.cell_count - grid.width };
            usize::from(piece.kind) == PAWN
                && (first..first + grid.width).contains(&grid.square(piece.cell.into()))
        };
        get_occupancy(pieces).count() as usize == pieces.len()
            && !(rules.has_chess_pawns && pieces.iter().any(is_misplaced))
    }

    /// The placements of the royal pieces on two empty cells.
    #[inline(always)]
    fn list_placements(&self, pieces: &PieceList) -> Plane {
        let empty = self.generator.rules.grid.all_cells & !get_occupancy(pieces);
        std::array::from_fn(|row| if empty.has(row) { empty ^ u128::only(row) } else { 0 })
    }

    #[inline(always)]
    fn record(
        &mut self,
        block: &mut ValueBlock,
        result: WinLoss,
        plies: u16,
        positions: &Plane,
        weight: u64,
    ) {
        let count = count_positions(positions);
        if count > 0 {
            block.record(result, plies, &positions[..self.generator.rules.grid.cell_count]);
            self.counts.decisive[result as usize] += weight * count;
            let distances = &mut self.counts.distances[result as usize];
            *distances = distances.union(DistanceSet::only(plies));
        }
    }
}

/// Removes from `positions` those that are in `mask`, and returns them.
fn extract(positions: &mut Plane, mask: &Plane) -> Plane {
    let extracted = std::array::from_fn(|row| positions[row] & mask[row]);
    zip_words(positions, mask).for_each(|(word, mask)| *word &= !mask);
    extracted
}

#[inline(always)]
fn count_positions(positions: &Plane) -> u64 {
    positions.iter().map(|row| u64::from(row.count())).sum()
}
