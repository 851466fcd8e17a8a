//! `odwar.Game`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use odwar_diagram::Diagram;
use odwar_rules::{Move, Piece, PlacedPiece, Preset, Seat};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::arguments::{parse_start, resolve_seed};
use crate::errors::{illegal_move, value_error};
use crate::results::{build_result, get_seat_id};

const PICKLE_VERSION: u32 = 1;

/// A game under any rules: a start position, and the moves played from it.
///
/// `rules` is a rule string. Without `fen`, the game has the rules' start position.
///
/// >>> game = Game("shatranj")
/// >>> game.play("Nf3")
/// 'g1f3'
/// >>> game.turn, len(game.legal_moves()), game.result()
/// ('north', 16, '*')
///
/// Two games are equal if their rules, starts and moves are. The hash follows
/// the moves, so put a copy in a set or a dict, or use `key()`.
#[pyclass(module = "odwar", eq)]
#[derive(Clone, PartialEq)]
pub struct Game(pub odwar_rules::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = "jetan", fen = None))]
    fn new(rules: &str, fen: Option<&str>) -> PyResult<Game> {
        Ok(Game(odwar_rules::Game::from_position(parse_start(rules, fen)?)))
    }

    /// The rule string.
    #[getter]
    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// The starting position as FEN.
    #[getter]
    fn start_fen(&self) -> String {
        self.0.start().fen()
    }

    /// The seats, clockwise: south and north, or south, west, north and east.
    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.rules().seats().iter().copied().map(get_seat_id))
    }

    /// The seat that is to act.
    #[getter]
    fn turn(&self) -> &'static str {
        get_seat_id(self.0.position().turn())
    }

    /// The moves so far, in coordinates.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.moves().iter().map(|&mv| get_move_code(py, mv)))
    }

    /// Whether Chaturaji's dice must be thrown before a piece can move.
    #[getter]
    fn must_throw(&self) -> bool {
        self.0.position().must_roll()
    }

    /// The legal moves in coordinates; none if the game is over.
    ///
    /// In Chaturaji they may include "pass". When a throw is due, they are one
    /// throw for each choice of pieces, and those are not equally likely.
    ///
    /// >>> sorted(Game("shatranj", "7k/8/8/8/8/7r/R7/K7 w").legal_moves())[:3]
    /// ['a1b1', 'a1b2', 'a2a3']
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = self.0.position().legal_moves();
        PyList::new(py, moves.into_iter().map(|mv| get_move_code(py, mv)))
    }

    /// Plays a move given in any notation, and returns its coordinates.
    ///
    /// An illegal move raises IllegalMoveError, and changes nothing. So that any
    /// record can be replayed, a game for two also accepts a null move ("--" or
    /// "pass"), and continues after a draw by repetition or the quiet limit.
    #[pyo3(signature = (r#move, /))]
    fn play<'py>(&mut self, py: Python<'py>, r#move: &str) -> PyResult<Bound<'py, PyString>> {
        // Coordinates are the common case, and need no search for the moving piece.
        let from_coordinates = r#move.parse().ok().and_then(|mv| self.0.play(mv).ok());
        let played = match from_coordinates {
            Some(played) => played,
            None => self.0.play_recorded_text(r#move).map_err(illegal_move)?,
        };
        Ok(get_move_code(py, played))
    }

    /// Throws Chaturaji's dice, and returns their faces.
    ///
    /// One seed gives each turn the throw that `odwar play --seed` gives it.
    ///
    /// >>> game = Game("chaturaji")
    /// >>> game.must_throw, len(game.throw())
    /// (True, 2)
    #[pyo3(signature = (seed = None))]
    fn throw(&mut self, py: Python<'_>, seed: Option<u64>) -> PyResult<String> {
        let roll = self.0.position().seeded_roll(resolve_seed(py, seed)?);
        let roll = roll.ok_or_else(|| illegal_move("no throw is due"))?;
        Ok(self.0.play(roll).map_err(illegal_move)?.to_string())
    }

    /// Undoes the last move and returns it. Raises IndexError if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let undone = self.0.undo().map(|mv| get_move_code(py, mv));
        undone.ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    /// A legal move as people write it.
    ///
    /// >>> Game("shatranj").notate("b1c3")
    /// 'Nc3'
    #[pyo3(signature = (r#move, /))]
    fn notate(&self, r#move: &str) -> PyResult<String> {
        let mut game = odwar_rules::Game::from_position(self.0.position().clone());
        let mv = game.play_recorded_text(r#move).map_err(illegal_move)?;
        Ok(game.start().notate(mv))
    }

    /// The position as FEN.
    fn fen(&self) -> String {
        self.0.position().fen()
    }

    /// "1-0", "0-1", "1/2-1/2", Chaturaji's four scores, or "*" while the game is in progress.
    fn result(&self) -> String {
        self.0.position().result()
    }

    /// How the rules have ended the game, or None.
    ///
    /// >>> game = Game("chaturanga-fairy", "k7/8/1K6/8/8/8/8/7R w")
    /// >>> game.play("Rh8"), game.outcome()
    /// ('h1h8', Outcome(result='1-0', reason='checkmate', winners=('south',)))
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let winners = PyTuple::new(py, outcome.winners().into_iter().map(get_seat_id))?;
        build_result(py, "Outcome", (outcome.result(), outcome.reason.name(), winners)).map(Some)
    }

    /// The pieces by their squares.
    ///
    /// >>> Game("jetan").pieces()["a1"]
    /// Piece(seat='south', kind='warrior', letter='W')
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for PlacedPiece { piece, square } in self.0.position().pieces() {
            let fields = (get_seat_id(piece.seat), piece.kind.id(), piece.kind.letter());
            pieces.set_item(square.to_string(), build_result(py, "Piece", fields)?)?;
        }
        Ok(pieces)
    }

    /// A 64-bit hash of the position, whatever moves led to it.
    ///
    /// In Chaturaji it covers all that the FEN does. It may change between releases.
    fn key(&self) -> u64 {
        let position = self.0.position();
        let hash = |board| BuildHasherDefault::<DefaultHasher>::new().hash_one(board);
        position.board().four_seat().map_or_else(|| position.key(), hash)
    }

    /// An independent copy, with its moves.
    fn copy(&self) -> Game {
        self.clone()
    }

    /// The board as an SVG diagram, with the last move marked.
    #[pyo3(signature = (*, flipped = false))]
    fn svg(&self, flipped: bool) -> String {
        Diagram::from(&self.0).flipped(flipped).to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    fn __repr__(&self) -> String {
        format!("<odwar.Game {}: {}>", self.rules(), self.fen())
    }

    fn __str__(&self) -> String {
        let (position, variant) = (self.0.position(), self.0.rules().variant());
        let width = Piece::new(Seat::South, variant.pawn_kind()).fen_text().len();
        let format_square = |square| {
            let text = position.piece_at(square).map_or_else(|| ".".to_owned(), Piece::fen_text);
            format!("{text:>width$}")
        };
        let squares: Vec<_> = variant.squares().map(format_square).collect();
        let ranks = squares.chunks(variant.board_size().into()).rev();
        ranks.map(|rank| rank.join(" ")).collect::<Vec<_>>().join("\n")
    }

    fn __hash__(&self) -> u64 {
        self.key()
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.clone()
    }

    fn __getnewargs__(&self) -> (String, String) {
        (self.rules(), self.0.start().fen())
    }

    fn __getstate__(&self) -> (u32, String) {
        let codes: Vec<String> = self.0.moves().iter().map(Move::to_string).collect();
        (PICKLE_VERSION, codes.join(" "))
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: (u32, Bound<'_, PyAny>)) -> PyResult<()> {
        let (version, codes) = state;
        if version != PICKLE_VERSION {
            return Err(value_error(format!("a pickle of version {version} needs a later Odwar")));
        }
        for text in codes.extract::<String>()?.split_whitespace() {
            self.0.play_recorded(text.parse().map_err(illegal_move)?).map_err(illegal_move)?;
        }
        Ok(())
    }
}

impl Game {
    pub fn parse_move(&self, text: &str) -> PyResult<Move> {
        self.0.parse_move(text).map_err(illegal_move)
    }
}

/// The strings of moves without a promotion are cached, since creating them dominates `legal_moves`.
pub fn get_move_code(py: Python<'_>, mv: Move) -> Bound<'_, PyString> {
    const MAX_WIDTH: usize = 10;
    static CACHE: [PyOnceLock<Py<PyString>>; MAX_WIDTH.pow(4)] = [const { PyOnceLock::new() }; _];

    let create = || PyString::new(py, &mv.to_string());
    let Move::Normal { from, to, promotion: None } = mv else { return create() };
    let entry = &CACHE[from.index(MAX_WIDTH) * MAX_WIDTH.pow(2) + to.index(MAX_WIDTH)];
    entry.get_or_init(py, || create().unbind()).bind(py).clone()
}

/// The presets of every game, each with a one-sentence summary.
///
/// >>> "shatranj" in presets()
/// True
#[pyfunction]
pub fn presets(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict(
        Preset::all().map(|preset| (preset.name, preset.summary)),
        py,
    )
}
