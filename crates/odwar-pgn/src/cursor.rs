//! Cursors, which track the position at a node, and the edits that validate moves with them.

use odwar_rules::{Game, Move, MoveError, Position};

use crate::limits::Limit;
use crate::record::{NodeId, Record};

/// A node, with the game that leads to it. Each step to a parent or a child takes constant time.
#[derive(Clone, Debug)]
pub struct Cursor {
    node: NodeId,
    game: Game,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddError {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    /// The reader would reject the record.
    #[error("a record holds at most {0}")]
    TooLarge(Limit),
}

impl Cursor {
    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Clears a draw by repetition or by the quiet limit at this node, so that a search can run.
    pub fn play_on(&mut self) {
        self.game.play_on();
    }

    /// Moves to `target` through the lowest common ancestor.
    pub fn go_to(&mut self, record: &Record, target: NodeId) {
        let (mut ancestor, mut descent) = (target, Vec::new());
        while self.node != ancestor {
            if record.ply(self.node) > record.ply(ancestor) {
                self.go_to_parent(record);
            } else {
                descent.push(ancestor);
                ancestor = record.parent(ancestor).unwrap_or(NodeId::ROOT);
            }
        }
        // A draw that `play_on` cleared is restored by replaying its move.
        if descent.is_empty() && self.game.outcome() != record.outcome_at(target) {
            descent.push(target);
            self.go_to_parent(record);
        }
        for node in descent.into_iter().rev() {
            match record.move_at(node) {
                Some(mv) => _ = self.game.play_recorded(mv).expect("a record's moves are legal"),
                None => self.game = Game::from_position(record.start().clone()),
            }
        }
        self.node = target;
    }

    fn go_to_parent(&mut self, record: &Record) {
        self.game.undo();
        self.node = record.parent(self.node).unwrap_or(NodeId::ROOT);
    }

    /// Plays `mv`, and moves to the child that has it, which is added if it is missing.
    pub(crate) fn play(&mut self, record: &mut Record, mv: Move) -> Result<NodeId, MoveError> {
        let mv = self.game.play_recorded(mv)?;
        let existing = record.child(self.node, mv);
        self.node = existing.unwrap_or_else(|| record.attach(self.node, mv, self.game.outcome()));
        Ok(self.node)
    }
}

/// These methods validate moves with [`Game::play_recorded`], which accepts null moves and
/// continues past repetition and the quiet limit.
impl Record {
    /// Creates a cursor by replaying the game up to `node`.
    pub fn cursor(&self, node: NodeId) -> Cursor {
        let game = Game::from_position(self.start().clone());
        let mut cursor = Cursor { node: NodeId::ROOT, game };
        cursor.go_to(self, node);
        cursor
    }

    /// Replays the main line.
    pub fn game(&self) -> Game {
        self.game_at(self.end())
    }

    /// Replays the game up to `node`. To visit many nodes, move one [`Cursor`] instead.
    pub fn game_at(&self, node: NodeId) -> Game {
        self.cursor(node).game
    }

    /// Advances `cursor` by `mv`. If no child has that move, it is added as the last child.
    pub fn play(&mut self, cursor: &mut Cursor, mv: Move) -> Result<NodeId, AddError> {
        self.check_length(self.ply(cursor.node) + 1)?;
        Ok(cursor.play(self, mv)?)
    }

    /// As [`Record::play`], but always adds a child.
    pub fn append(&mut self, cursor: &mut Cursor, mv: Move) -> Result<NodeId, AddError> {
        self.check_length(self.ply(cursor.node) + 1)?;
        let mv = cursor.game.play_recorded(mv)?;
        cursor.node = self.attach(cursor.node, mv, cursor.game.outcome());
        Ok(cursor.node)
    }

    /// Returns the child of `node` that has `mv`, which is added as the last child if it is
    /// missing.
    pub fn add_move(&mut self, node: NodeId, mv: Move) -> Result<NodeId, AddError> {
        self.add_line(node, &[mv])
    }

    /// Adds `moves` after `node`, and returns the node of the last one. An error changes nothing.
    pub fn add_line(&mut self, node: NodeId, moves: &[Move]) -> Result<NodeId, AddError> {
        self.check_length(self.ply(node) + moves.len())?;
        let mut game = self.game_at(node);
        let validate = |&mv| Ok((game.play_recorded(mv)?, game.outcome()));
        let validated: Vec<_> = moves.iter().map(validate).collect::<Result<_, MoveError>>()?;
        Ok(validated.into_iter().fold(node, |parent, (mv, outcome)| {
            self.child(parent, mv).unwrap_or_else(|| self.attach(parent, mv, outcome))
        }))
    }

    /// Rolls and passes are plies too, so a game with dice is bounded only by [`Limit::Items`].
    fn check_length(&self, plies: usize) -> Result<(), AddError> {
        let limit = if self.capabilities().dice { Limit::Items } else { Limit::Plies };
        if plies > limit.maximum() { Err(AddError::TooLarge(limit)) } else { Ok(()) }
    }

    /// Visits every node but the root, depth first and each continuation before its variations,
    /// with the positions before and after its move.
    pub fn walk(&self, mut visit: impl FnMut(NodeId, &Position, &Position)) {
        let mut cursor = self.cursor(NodeId::ROOT);
        let mut stack: Vec<NodeId> = self.children(NodeId::ROOT).take(1).collect();
        while let Some(node) = stack.pop() {
            cursor.go_to(self, node);
            visit(node, &cursor.game.positions()[self.ply(node) - 1], cursor.position());
            stack.extend(self.next_sibling(node).into_iter().chain(self.children(node).next()));
        }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::from_position(game.start().clone());
        let mut cursor = record.cursor(NodeId::ROOT);
        for &mv in game.moves() {
            cursor.play(&mut record, mv).expect("a game's moves are legal");
        }
        record
    }
}
