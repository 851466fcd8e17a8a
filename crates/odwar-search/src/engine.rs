//! The engine's settings, and the state that persists between searches.

use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use odwar_rules::board::{CodePath, Portable};
use odwar_rules::{Game, Position, Rules, Variant, match_board, with_cpu};
use odwar_tables::Tables;

use crate::games::Playable;
use crate::network::{Accumulators, Evaluator, Network, get_evaluation_rules};
use crate::search::{History, Job, TranspositionTable};
use crate::tablebases::TablebaseRoot;
use crate::{Level, Report, Request, SearchControl, monte_carlo};

/// A thread's memory apart from its histories, mainly its stack.
const THREAD_BYTES: usize = 3 << 20;

/// An invalid engine setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// The size is outside 1 to [`Engine::MAX_HASH_MEGABYTES`].
    #[error("the hash table takes from 1 to {} MB, not {}", Engine::MAX_HASH_MEGABYTES, .0)]
    HashSize(usize),
    /// The allocation of this many megabytes failed.
    #[error("there is not enough memory for a hash table of {0} MB")]
    OutOfMemory(usize),
    /// The number is outside 1 to [`Engine::MAX_THREADS`].
    #[error("the engine takes from 1 to {} threads, not {}", Engine::MAX_THREADS, .0)]
    Threads(usize),
    /// The allocation for this many threads failed.
    #[error("there is not enough memory for {0} threads")]
    ThreadMemory(usize),
    /// The network file is invalid.
    #[error("{0}")]
    Network(String),
}

/// The static evaluation for the side to move, in centipawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub hand_written: i32,
    /// `hand_written` with the network's correction, if the game has a network.
    pub total: i32,
}

/// The engine, with the transposition table and the history tables that persist between searches.
///
/// Memory is allocated at the first search. The tables are cleared when the rules change.
pub struct Engine {
    table: Option<TranspositionTable>,
    /// One for each thread.
    histories: Vec<History>,
    threads: usize,
    rules: Option<Rules>,
    /// Overrides the built-in network of its game.
    network: Option<Network>,
    /// They are immutable, so a panic cannot corrupt them.
    tablebases: Option<AssertUnwindSafe<Arc<Tables>>>,
    pub(crate) code_path: CodePath,
}

impl Engine {
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;
    pub const MAX_HASH_MEGABYTES: usize = 65_536;
    pub const MAX_THREADS: usize = 256;

    /// An engine with one thread and the default hash table.
    pub fn new() -> Engine {
        let code_path = CodePath::best();
        Engine {
            table: None,
            histories: Vec::new(),
            threads: 1,
            rules: None,
            network: None,
            tablebases: None,
            code_path,
        }
    }

    /// Replaces the hash table by an empty one of this size.
    ///
    /// # Errors
    ///
    /// If `megabytes` is out of range or the allocation fails. The table is then unchanged.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> Result<(), SettingError> {
        if !(1..=Engine::MAX_HASH_MEGABYTES).contains(&megabytes) {
            return Err(SettingError::HashSize(megabytes));
        }
        self.table =
            Some(TranspositionTable::new(megabytes).ok_or(SettingError::OutOfMemory(megabytes))?);
        Ok(())
    }

    /// Sets the number of threads. With more than one, searches are not deterministic. The number
    /// is capped at the core count, because more threads would delay the polling of the limits.
    ///
    /// # Errors
    ///
    /// If `threads` is out of range or the allocation fails. The setting is then unchanged.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        if !(1..=Engine::MAX_THREADS).contains(&threads) {
            return Err(SettingError::Threads(threads));
        }
        let extra_bytes =
            threads.saturating_sub(self.threads) * (History::MAX_BYTES + THREAD_BYTES);
        let mut reservation = Vec::<u8>::new();
        reservation.try_reserve_exact(extra_bytes).or(Err(SettingError::ThreadMemory(threads)))?;
        std::hint::black_box(reservation);
        self.threads =
            threads.min(std::thread::available_parallelism().map_or(threads, NonZeroUsize::get));
        Ok(())
    }

    /// Overrides one game's network with a `file` written by `odwar-train`. `None` restores the
    /// built-in networks.
    ///
    /// # Errors
    ///
    /// If `file` is invalid. The network is then unchanged.
    pub fn set_network(&mut self, file: Option<&[u8]>) -> Result<(), SettingError> {
        let network = file.map(Network::from_bytes).transpose();
        self.network = network.map_err(|cause| SettingError::Network(cause.to_string()))?;
        self.new_game();
        Ok(())
    }

    /// Sets the tablebases, which are probed at [`Level::FULL`] in games with their rules. The
    /// engine then plays their endings perfectly, and reports no win that the countdown, repetition
    /// or the quiet limit would prevent.
    pub fn set_tables(&mut self, tables: Option<Arc<Tables>>) {
        self.tablebases = tables.map(AssertUnwindSafe);
    }

    /// Returns `None` if the game is over or has four seats.
    pub fn evaluate(&self, position: &Position) -> Option<Evaluation> {
        let variant = position.variant();
        let evaluator = select_network(self.network.as_ref(), variant)
            .map(|network| Evaluator::new(network, get_evaluation_rules(position.rules())));
        match_board!(
            position.board(),
            board => position.outcome().is_none().then(|| evaluate_board(evaluator.as_ref(), board)),
            _ => None,
        )
    }

    /// Clears the tables, so that the next search equals that of a new engine.
    pub fn new_game(&mut self) {
        if self.rules.take().is_some() {
            self.table.iter_mut().for_each(TranspositionTable::clear);
            self.histories.clear();
        }
    }

    /// Searches the current position of `game` until a limit is reached or `control` stops it.
    ///
    /// It also returns once the result is proven, even while pondering or without limits. A
    /// protocol that must delay its answer has to wait itself.
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        control: &dyn SearchControl,
    ) -> Report {
        if let Some(board) = game.position().board().four_seat() {
            return monte_carlo::search(board, request, control);
        }
        let tables = self.tablebases.as_ref().map(|tables| Arc::clone(tables));
        let tables = tables
            .as_deref()
            .filter(|tables| tables.rules() == game.rules() && request.level == Level::FULL);
        match tables.and_then(|tables| TablebaseRoot::new(tables, game, request, control)) {
            Some(root) => {
                root.run(|request, control| self.run_alpha_beta(game, request, control, None))
            }
            None => self.run_alpha_beta(game, request, control, tables),
        }
    }

    fn run_alpha_beta(
        &mut self,
        game: &Game,
        request: &Request,
        control: &dyn SearchControl,
        tablebases: Option<&Tables>,
    ) -> Report {
        let rules = game.rules();
        if self.rules != Some(rules) {
            self.new_game();
            self.rules = Some(rules);
        }
        self.histories.resize_with(self.threads, || History::new(rules.variant()));
        let table = self.table.get_or_insert_with(|| {
            TranspositionTable::new(Engine::DEFAULT_HASH_MEGABYTES)
                .expect("memory for the default hash table")
        });
        table.start_search();

        let network = select_network(self.network.as_ref(), rules.variant());
        let job = Job {
            game,
            request,
            control,
            table,
            network,
            tablebases,
            histories: &mut self.histories,
        };
        with_cpu!(self.code_path, cpu => match_board!(
            game.position().board(),
            board => job.run(cpu, board),
            _ => unreachable!("a four-seat board uses the Monte Carlo search"),
        ))
    }
}

fn select_network(custom: Option<&Network>, variant: Variant) -> Option<&Network> {
    custom
        .filter(|network| network.shape.variant == variant)
        .or_else(|| Network::get_built_in(variant))
}

fn evaluate_board<B: Playable>(evaluator: Option<&Evaluator>, board: &B) -> Evaluation {
    let (attack_map, weights) = (board.compute_attack_map(), board.compute_weights());
    let hand_written = board.evaluate(&attack_map, &weights, board.compute_balance(&weights));
    let total = evaluator.filter(|_| B::HAS_NETWORK).map_or(hand_written, |evaluator| {
        let mut accumulators = Accumulators::new(evaluator, 1);
        accumulators.start(Portable, evaluator, board);
        let sums = accumulators.get_sums(Portable, evaluator, board, 0);
        let structure = evaluator.evaluate_structure(Portable, board, &attack_map, &weights);
        evaluator.apply_correction(Portable, board, &attack_map, sums, &structure, hand_written)
    });
    Evaluation { hand_written, total }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}
