//! The games of an `odwar.learning.Batch`.

use odwar_rules::Position;
use odwar_rules::board::splitmix64;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::{check_range, parse_start, resolve_seed};
use crate::encoding::{Encoder, compute_rewards};
use crate::errors::{illegal_move, value_error};
use crate::game::Game;

const MAX_GAMES: i64 = 1 << 20;
/// From some starts, the first rolls can end a game before anyone has moved.
const MAX_RESTARTS: usize = 1000;

type Bytes<'py> = Bound<'py, PyByteArray>;

/// Games that are stepped together. Arrays are passed as bytes, so that NumPy's version does not matter.
#[pyclass(module = "odwar._odwar")]
pub struct GameBatch {
    games: Vec<odwar_rules::Game>,
    factory: GameFactory,
    encoder: Encoder,
    max_plies: usize,
}

/// Creates games, and rolls their dice.
struct GameFactory {
    start: Position,
    seed: u64,
}

impl GameFactory {
    fn new_game(&mut self) -> PyResult<odwar_rules::Game> {
        for _ in 0..MAX_RESTARTS {
            let mut game = odwar_rules::Game::from_position(self.start.clone());
            self.roll_dice(&mut game)?;
            if game.outcome().is_none() {
                return Ok(game);
            }
        }
        Err(value_error("the game is over before its first move"))
    }

    fn roll_dice(&mut self, game: &mut odwar_rules::Game) -> PyResult<()> {
        while let Some(roll) = game.position().seeded_roll(self.seed) {
            self.seed = self.seed.wrapping_add(1);
            game.play(roll).map_err(illegal_move)?;
        }
        Ok(())
    }
}

#[pymethods]
impl GameBatch {
    #[new]
    fn new(
        py: Python<'_>,
        rules: &str,
        fen: Option<&str>,
        size: i64,
        max_plies: i64,
        seed: Option<u64>,
    ) -> PyResult<GameBatch> {
        let start = parse_start(rules, fen)?;
        let encoder = Encoder::new(start.variant());
        let max_plies = check_range("max_plies", max_plies, 1..=i64::MAX)?;
        let mut factory = GameFactory { start, seed: splitmix64(resolve_seed(py, seed)?) };
        let (size, mut games) = (check_range("size", size, 1..=MAX_GAMES)?, Vec::new());
        games.try_reserve_exact(size).map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
        for _ in 0..size {
            games.push(factory.new_game()?);
        }
        Ok(GameBatch { games, factory, encoder, max_plies })
    }

    fn reset(&mut self) -> PyResult<()> {
        for game in &mut self.games {
            *game = self.factory.new_game()?;
        }
        Ok(())
    }

    fn get_game(&self, index: usize) -> Option<Game> {
        self.games.get(index).cloned().map(Game)
    }

    /// The planes, the masks, and the seats that are to act.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let encoder = self.encoder;
        let seats = self.factory.start.rules().seats();
        let planes = self.write_rows(py, encoder.observation_bytes(), |game, row| {
            encoder.write_planes(game, row)
        })?;
        let masks = self.write_rows(py, encoder.action_count, |game, row| {
            encoder.write_mask(game.position(), row)
        })?;
        let turns = self.write_rows(py, 1, |game, row| {
            row[0] = seats.iter().take_while(|&&seat| seat != game.position().turn()).count() as u8;
        })?;
        Ok((planes, masks, turns))
    }

    /// Takes an int64 for each game. Returns float32 rewards, and whether each game was terminated
    /// or truncated. Those games restart. If an action is illegal, no game changes.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let (mut rewards, mut terminated, mut truncated) = (Vec::new(), Vec::new(), Vec::new());
        py.detach(|| -> PyResult<()> {
            self.play_actions(actions.as_chunks().0)?;
            for game in &mut self.games {
                self.factory.roll_dice(game)?;
                rewards.extend(compute_rewards(game).flat_map(f32::to_ne_bytes));
                let is_over = game.outcome().is_some();
                let is_truncated = !is_over && game.moves().len() >= self.max_plies;
                terminated.push(is_over.into());
                truncated.push(is_truncated.into());
                if is_over || is_truncated {
                    *game = self.factory.new_game()?;
                }
            }
            Ok(())
        })?;
        Ok([rewards, terminated, truncated].map(|bytes| PyByteArray::new(py, &bytes)).into())
    }
}

impl GameBatch {
    fn play_actions(&mut self, numbers: &[[u8; 8]]) -> PyResult<()> {
        let size = self.games.len();
        if numbers.len() != size {
            return Err(value_error(format!(
                "{size} games take {size} actions, not {}",
                numbers.len()
            )));
        }
        for (index, &number) in numbers.iter().enumerate() {
            let play = |mv| self.games[index].play(mv).map_err(|error| error.to_string());
            if let Err(cause) =
                self.encoder.decode_action(i64::from_ne_bytes(number)).and_then(play)
            {
                self.games[..index].iter_mut().for_each(|game| _ = game.undo());
                return Err(illegal_move(format!("game {index}: {cause}")));
            }
        }
        Ok(())
    }

    /// Writes a row of `length` bytes for each game, without the GIL.
    fn write_rows<'py>(
        &self,
        py: Python<'py>,
        length: usize,
        write: impl Fn(&odwar_rules::Game, &mut [u8]) + Sync,
    ) -> PyResult<Bytes<'py>> {
        PyByteArray::new_with(py, self.games.len() * length, |bytes| {
            let rows = self.games.iter().zip(bytes.chunks_exact_mut(length));
            py.detach(|| rows.for_each(|(game, row)| write(game, row)));
            Ok(())
        })
    }
}
