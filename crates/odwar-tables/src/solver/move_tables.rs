//! The precomputed moves of one ending's pieces, and their attacks.

use odwar_rules::board::Bitboard;
use odwar_rules::options::Escape;
use odwar_rules::{Side, Threats};

use super::steps::{BLOCKED, Step, StepTable, build_frightened_steps, build_steps};
use crate::grid::{MAX_CELLS, Plane};
use crate::layout::{CellPiece, get_occupancy};
use crate::material::{Material, PAWN};
use crate::rules::TablebaseRules;

pub struct MoveTables {
    /// By side and kind. It is empty for a kind that cannot occur in the ending.
    steps: [[StepTable; 8]; 2],
    /// The destinations of a royal piece from each cell.
    pub royal_reach: Plane,
    royal_captures: bool,
    /// The destinations of the escape from each cell, if it is restricted to lines.
    pub escape_lines: Option<Plane>,
    pub frightened_steps: Option<StepTable>,
}

impl MoveTables {
    pub fn new(rules: &TablebaseRules, material: Material) -> MoveTables {
        let grid = &rules.grid;
        let steps = Side::ALL.map(|side| {
            let (own, promotions) = (material.side(side), &rules.promotions[side.index()]);
            std::array::from_fn(|kind| {
                let can_occur = own.kinds().any(|other| other == kind)
                    || own.count(PAWN) > 0 && promotions.contains(&Some(kind));
                if can_occur { build_steps(rules, side, kind) } else { StepTable::new() }
            })
        });
        let (mut royal_reach, mut lines) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for (from, steps) in build_steps(rules, Side::South, rules.royal_kind).iter().enumerate() {
            royal_reach[from] = steps.iter().fold(0, |cells, step| cells | u128::only(step.to));
            for to in (0..grid.cell_count).filter(|&to| to != from) {
                let (start, end) = (grid.square(from), grid.square(to));
                let files = (start % grid.width).abs_diff(end % grid.width);
                let ranks = (start / grid.width).abs_diff(end / grid.width);
                lines[from] |= u128::from(files == 0 || ranks == 0 || files == ranks) << to;
            }
        }
        let royal = rules.royal();
        MoveTables {
            steps,
            royal_reach,
            royal_captures: royal.captures,
            escape_lines: (royal.escape == Escape::Line).then_some(lines),
            frightened_steps: (royal.threats == Threats::Frightened)
                .then(|| build_frightened_steps(rules)),
        }
    }

    #[inline(always)]
    pub fn get_steps(&self, piece: CellPiece) -> &[Step] {
        &self.steps[piece.side.index()][usize::from(piece.kind)][usize::from(piece.cell)]
    }

    /// Writes the placements in which `attacker` could capture the other royal piece.
    pub fn write_attacks(&self, pieces: &[CellPiece], attacker: Side, output: &mut [u128]) {
        if attacker == Side::South {
            return self.write_threats(pieces, attacker, output);
        }
        self.write_royal_attacks(output);
        for piece in pieces.iter().filter(|piece| piece.side == attacker) {
            for step in self.get_steps(*piece).iter().filter(|step| step.may_capture) {
                output[step.to] |= !step.find_blockers(get_occupancy(pieces));
            }
        }
    }

    /// Writes the cells that `attacker` attacks, with a row for each cell of its own royal piece.
    pub fn write_threats(&self, pieces: &[CellPiece], attacker: Side, output: &mut [u128]) {
        self.write_royal_attacks(output);
        for piece in pieces.iter().filter(|piece| piece.side == attacker) {
            let (mut reached, mut blocked) = (0, [0; MAX_CELLS]);
            for step in self.get_steps(*piece).iter().filter(|step| step.may_capture) {
                let blockers = step.find_blockers(get_occupancy(pieces));
                if blockers != BLOCKED {
                    reached |= u128::only(step.to);
                    blockers.squares().for_each(|royal| blocked[royal] |= u128::only(step.to));
                }
            }
            output.iter_mut().zip(blocked).for_each(|(row, blocked)| *row |= reached & !blocked);
        }
    }

    fn write_royal_attacks(&self, output: &mut [u128]) {
        if self.royal_captures {
            output.copy_from_slice(&self.royal_reach[..output.len()]);
        } else {
            output.fill(0);
        }
    }
}
