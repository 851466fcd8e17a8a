//! A set of tables for one ruleset.

use std::fmt;

use odwar_rules::board::{Bitboard, Board, ChaturangaBoard, JetanBoard, SpecialRules};
use odwar_rules::{Game, Piece, Position, Rules, Setup, Side, match_board};

use crate::block::WinLoss;
use crate::error::{Error, MAX_PIECES};
use crate::grid::Symmetry;
use crate::layout::{BlockAddress, CellPiece, PieceList};
use crate::limits::LimitBounds;
use crate::material::{Material, SideMaterial};
use crate::rules::TablebaseRules;
use crate::solver::{self, Solution};
use crate::table::Table;
use crate::value::Value;
use crate::workers::Workers;

/// A fast board that can be probed. Like [`odwar_rules::board`], it serves only Odwar's engine.
pub trait TableBoard: Board {
    fn may_escape(&self, _side: Side) -> bool {
        false
    }
}

impl TableBoard for JetanBoard {
    #[inline]
    fn may_escape(&self, side: Side) -> bool {
        self.has_escape(side)
    }
}

impl<S: SpecialRules> TableBoard for ChaturangaBoard<S> {}

/// The progress of a job that solves one or more tables.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The table that is being solved.
    pub material: Material,
    /// The number of the job's tables that precede it.
    pub done: usize,
    /// The number of tables in the job.
    pub total: usize,
    /// The distance that the solver has reached in this table.
    pub plies: u16,
}

/// Position counts for one ending and one side to move. Identical pieces count as distinct.
#[derive(Clone, Debug)]
pub struct Statistics {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The plies of the longest win and one such position, if any win takes a move.
    pub longest_win: Option<(u16, Position)>,
}

/// Solved endings under one ruleset. Threads may share it.
pub struct Tables {
    pub(crate) rules: TablebaseRules,
    /// Sorted by [`Material::sides`].
    pub(crate) loaded: Vec<(Table, LimitBounds)>,
    max_piece_count: u32,
}

impl Tables {
    /// Returns an empty set, or [`Error::Unsupported`] if the game has no tablebases.
    pub fn new(rules: Rules) -> Result<Tables, Error> {
        Ok(Tables { rules: TablebaseRules::new(rules)?, loaded: Vec::new(), max_piece_count: 0 })
    }

    pub fn rules(&self) -> Rules {
        self.rules.ruleset
    }

    /// The piece count of the largest loaded table, or 0.
    pub fn max_piece_count(&self) -> u32 {
        self.max_piece_count
    }

    /// The value for the side to move. `None` if the position is under other rules, or if its
    /// table is not loaded or [has failed](Tables::check_reads).
    /// A game that a capture or baring has ended needs no table.
    pub fn probe(&self, position: &Position) -> Option<Value> {
        if position.rules() != self.rules() {
            return None;
        }
        match_board!(position.board(), board => self.probe_board(board), _ => None)
    }

    /// As [`Tables::probe`], but a game that any rule has ended has the value of its outcome, and
    /// needs no table.
    pub fn probe_game(&self, game: &Game) -> Option<Value> {
        match game.outcome().filter(|_| game.rules() == self.rules()) {
            Some(outcome) => Some(Value::from_outcome(outcome, game.position().side_to_move())),
            None => self.probe(game.position()),
        }
    }

    /// An error for each table whose file a probe has found corrupt or unreadable since it was
    /// opened. Probes of those tables return `None`.
    pub fn get_read_errors(&self) -> impl Iterator<Item = Error> {
        self.loaded.iter().filter_map(|(table, _)| table.check_reads().err())
    }

    /// Returns the first of [`Tables::get_read_errors`]. Call it after probing or searching.
    pub fn check_reads(&self) -> Result<(), Error> {
        self.get_read_errors().next().map_or(Ok(()), Err)
    }

    /// [`Tables::probe`] for a fast board, which must be under these rules.
    pub fn probe_board<B: TableBoard>(&self, board: &B) -> Option<Value> {
        let mover = board.side_to_move();
        if let Some(outcome) = board.immediate_outcome() {
            return Some(Value::from_outcome(outcome, mover));
        }
        let (material, pieces, royal_cells) = self.read_board(board)?;
        let (table, _) = self.find_table(material)?;
        let address = table.layout.locate(&self.rules, pieces, material.is_flipped());
        table.get_value(&self.rules.grid, mover, address, royal_cells)
    }

    /// Whether the table's bounds prove that neither the countdown nor the quiet limit precedes a
    /// win or loss in `plies`. The caller must test for repetition.
    pub fn is_within_limits<B: TableBoard>(&self, board: &B, plies: u16) -> bool {
        let entry = self.read_board(board).and_then(|(material, ..)| self.find_table(material));
        plies == 0
            || entry.is_some_and(|(_, bounds)| {
                bounds.proves_in_time(board.quiet_plies(), board.quiet_limit(), plies)
            })
    }

    /// Solves `ending` and its dependencies, in memory and on this thread. Check
    /// [`Tables::estimate_memory`] first.
    ///
    /// `should_continue` is called twice for each ply of each table. If it returns false, the
    /// finished tables are retained, and a later call resumes from them.
    ///
    /// # Errors
    ///
    /// If `ending` is from another game or exceeds [`MAX_PIECES`], or the job is cancelled.
    pub fn solve(
        &mut self,
        ending: Material,
        should_continue: &mut dyn FnMut(&Progress) -> bool,
    ) -> Result<(), Error> {
        let missing = self.list_missing(&[ending])?;
        for (done, &material) in missing.iter().enumerate() {
            let progress = Progress { material, done, total: missing.len(), plies: 0 };
            let Solution { layout, counts, blocks } =
                self.solve_table(progress, &Workers::default(), should_continue)?;
            self.insert(Table::new(material, layout, counts, blocks, None));
        }
        Ok(())
    }

    /// Estimates the bytes that [`Tables::solve`] would allocate; 0 if `ending` is already loaded.
    pub fn estimate_memory(&self, ending: Material) -> u64 {
        let estimate = |material| Table::estimate_memory(&self.rules, material);
        match self.list_missing(&[ending]) {
            Ok(missing) => missing.into_iter().map(estimate).sum(),
            Err(Error::TooManyPieces { required_bytes, .. }) => required_bytes,
            Err(_) => u64::MAX,
        }
    }

    /// Returns `None` if the table of `ending` is not loaded.
    pub fn statistics(&self, ending: Material, side_to_move: Side) -> Option<Statistics> {
        let (table, _) =
            self.find_table(ending).filter(|_| ending.variant == self.rules.variant)?;
        let counts = table.counts[side_to_move.index() ^ usize::from(ending.is_flipped())];
        let [wins, losses] = counts.decisive;
        let plies = counts.distances[WinLoss::Win as usize].max_plies;
        let position =
            self.find_win(ending, side_to_move, counts.longest_win_block as usize, plies);
        let longest_win = position.filter(|_| plies > 0).map(|position| (plies, position));
        Some(Statistics { wins, draws: counts.total - wins - losses, losses, longest_win })
    }

    /// Finds a position of block `index` that is won in `plies`.
    fn find_win(
        &self,
        ending: Material,
        mover: Side,
        index: usize,
        plies: u16,
    ) -> Option<Position> {
        let ((table, _), rules) = (self.find_table(ending)?, &self.rules);
        let (grid, is_flipped) = (&rules.grid, ending.is_flipped());
        let address = BlockAddress { index, symmetry: Symmetry::IDENTITY, is_flipped };
        let block = table.get_block(mover, address);
        let royal_cells = (0..grid.cell_count.pow(2))
            .map(|pair| [pair / grid.cell_count, pair % grid.cell_count])
            .find(|&[row, bit]| block.get_value(row, bit) == Value::Win(plies))?;
        let kind = rules.royal_kind as u8;
        let royals =
            Side::ALL.map(|side| CellPiece { side, kind, cell: royal_cells[side.index()] as u8 });

        let mut setup = Setup::empty(rules.ruleset);
        for piece in table.layout.decode_index(index).0.into_iter().chain(royals) {
            let (side, cell) = match is_flipped {
                true => (!piece.side, grid.image(rules.colour_flip, piece.cell.into())),
                false => (piece.side, piece.cell.into()),
            };
            let square = rules.variant.squares().nth(grid.square(cell))?;
            let kind = rules.variant.piece_kinds()[usize::from(piece.kind)];
            setup.put(square, Piece::new(side, kind)).ok()?;
            setup.set_escape(side, ending.side(side).has_escape());
        }
        setup.turn = mover.seat();
        Position::from_setup(&setup).ok()
    }

    /// Returns the material, the non-royal pieces, and the cells of the two royal pieces.
    #[inline]
    fn read_board<B: TableBoard>(&self, board: &B) -> Option<(Material, PieceList, [usize; 2])> {
        if board.occupied().count() > self.max_piece_count || B::VARIANT != self.rules.variant {
            return None;
        }
        let mut sides =
            Side::ALL.map(|side| SideMaterial::default().with_escape(board.may_escape(side)));
        let (mut pieces, mut royal_cells) = (PieceList::new(), [0; 2]);
        for side in Side::ALL {
            for square in board.army(side).squares() {
                let (kind, cell) = (board.kind_at(square)?, self.rules.grid.cell(square));
                if kind == B::PIECE_KIND_COUNT - 1 {
                    royal_cells[side.index()] = cell;
                } else {
                    sides[side.index()] = sides[side.index()].with(kind);
                    pieces.try_push(CellPiece { side, kind: kind as u8, cell: cell as u8 }).ok()?;
                }
            }
        }
        Some((Material { variant: B::VARIANT, sides }, pieces, royal_cells))
    }

    fn search_index(&self, material: Material) -> Result<usize, usize> {
        let sides = material.canonical().sides;
        self.loaded.binary_search_by(|(table, _)| table.material.sides.cmp(&sides))
    }

    pub(crate) fn find_table(&self, material: Material) -> Option<&(Table, LimitBounds)> {
        self.search_index(material).ok().map(|index| &self.loaded[index])
    }

    /// Insert the successors first, or the worst case is assumed for their [`LimitBounds`].
    pub(crate) fn insert(&mut self, table: Table) {
        let find_bounds = |material| self.find_table(material).map(|&(_, bounds)| bounds);
        let bounds = LimitBounds::new(&self.rules, table.material, table.max_plies(), &find_bounds);
        self.max_piece_count = self.max_piece_count.max(table.material.piece_count());
        if let Err(index) = self.search_index(table.material) {
            self.loaded.insert(index, (table, bounds));
        }
    }

    /// The tables that `endings` need and that are not loaded, in dependency order.
    pub(crate) fn list_missing(&self, endings: &[Material]) -> Result<Vec<Material>, Error> {
        for &ending in endings {
            if ending.variant != self.rules.variant
                || ending.has_escape() && !self.rules().has_escape()
            {
                let reason = format!("it cannot arise under {}", self.rules());
                return Err(Error::InvalidMaterial { text: ending.to_string(), reason });
            }
            if ending.piece_count() > MAX_PIECES {
                return Err(Error::TooManyPieces {
                    ending: ending.letters(),
                    piece_count: ending.piece_count(),
                    required_bytes: Table::estimate_memory(&self.rules, ending),
                });
            }
        }
        let mut missing = self.rules.list_dependencies(endings);
        missing.retain(|&material| self.find_table(material).is_none());
        Ok(missing)
    }

    /// Solves `progress.material`, whose successors must be loaded.
    pub(crate) fn solve_table(
        &self,
        progress: Progress,
        workers: &Workers,
        should_continue: &mut dyn FnMut(&Progress) -> bool,
    ) -> Result<Solution, Error> {
        let successors: Vec<_> = (self.rules.list_successors(progress.material).into_iter())
            .filter_map(|material| Some(&self.find_table(material)?.0))
            .collect();
        let on_ply = &mut |plies| should_continue(&Progress { plies, ..progress });
        let solution = solver::solve(&self.rules, progress.material, &successors, workers, on_ply);
        successors.iter().try_for_each(|table| table.check_reads())?;
        solution.ok_or(Error::Cancelled)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tables({}: {} loaded)", self.rules(), self.loaded.len())
    }
}
