//! A start position and the moves played from it.

use crate::{Move, MoveError, NULL_MOVES, Outcome, Position, Rules};

/// A position with its history, which adds the draw by repetition and undo.
///
/// ```
/// use odwar_rules::{Game, Reason};
///
/// let mut game = Game::new("chaturanga".parse()?);
/// for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(' ') {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::Repetition));
///
/// game.undo();
/// assert_eq!(game.result(), "*");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, and the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The key of the position before each move.
    keys: Vec<u64>,
    /// The length of `moves` after each null move. No repetition spans a null move.
    null_move_plies: Vec<usize>,
}

impl Game {
    /// A game from the start position.
    pub fn new(rules: Rules) -> Game {
        Game::from_position(Position::start(rules))
    }

    pub fn from_position(start: Position) -> Game {
        Game {
            positions: vec![start],
            moves: Vec::new(),
            keys: Vec::new(),
            null_move_plies: Vec::new(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.start().rules()
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position. Its outcome includes repetition.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start, and then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move played, with the position in which it was played.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome()
    }

    /// See [`Position::result`].
    pub fn result(&self) -> String {
        self.position().result()
    }

    /// See [`Position::legal_moves`].
    pub fn legal_moves(&self) -> Vec<Move> {
        self.position().legal_moves()
    }

    /// See [`Position::parse_move`].
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.position().parse_move(text)
    }

    /// Plays `mv`, and returns it with any promotion filled in. An error changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<Move, MoveError> {
        let legal = self.position().require_legal(mv)?;
        Ok(self.play_unchecked(legal))
    }

    /// Plays the move that `text` names, and returns it. An error changes nothing.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let legal = self.parse_move(text)?;
        Ok(self.play_unchecked(legal))
    }

    /// As [`Game::play`], but accepts what [`Position::after_recorded`] does.
    pub fn play_recorded(&mut self, mv: Move) -> Result<Move, MoveError> {
        let is_null_move = self.position().is_null_move(mv);
        if !is_null_move && self.outcome().is_none() {
            return self.play(mv);
        }
        // This is checked first, so that an illegal move leaves the ending in place.
        let next = self.position().after_recorded(mv)?;
        self.play_on();
        if !is_null_move {
            return self.play(mv);
        }
        self.keys.push(self.position().key());
        self.positions.push(next);
        self.moves.push(mv);
        self.null_move_plies.push(self.moves.len());
        Ok(mv)
    }

    /// As [`Game::play_recorded`] for the move that `text` names, which may be one of [`NULL_MOVES`].
    pub fn play_recorded_text(&mut self, text: &str) -> Result<Move, MoveError> {
        if self.rules().variant().is_two_player() && NULL_MOVES.contains(&text.trim()) {
            return self.play_recorded(Move::Pass);
        }
        let mut position = self.position().clone();
        position.play_on();
        self.play_recorded(position.parse_move(text)?)
    }

    /// Applies [`Position::play_on`] to the current position.
    pub fn play_on(&mut self) -> bool {
        self.positions[self.moves.len()].play_on()
    }

    /// Restores the position before the last move, in constant time, and returns that move.
    pub fn undo(&mut self) -> Option<Move> {
        self.null_move_plies.pop_if(|&mut ply| ply == self.moves.len());
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.keys.pop();
        Some(mv)
    }

    /// The keys of the earlier positions that can still recur, oldest first.
    pub fn repeatable_keys(&self) -> &[u64] {
        let first_quiet_ply =
            self.keys.len().saturating_sub(self.position().quiet_plies() as usize);
        &self.keys[first_quiet_ply.max(self.null_move_plies.last().copied().unwrap_or(0))..]
    }

    fn play_unchecked(&mut self, mv: Move) -> Move {
        let repeatable_count = self.repeatable_keys().len();
        self.keys.push(self.position().key());
        self.positions.extend_from_within(self.moves.len()..);
        self.moves.push(mv);
        let same_side_keys = self.keys.iter().rev().skip(1).take(repeatable_count).step_by(2);
        self.positions[self.moves.len()].play_unchecked(mv, |key| {
            same_side_keys.filter(|&&earlier| earlier == key).nth(1).is_some()
        });
        mv
    }
}
