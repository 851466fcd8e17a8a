//! An exhaustive, depth-limited AND/OR search for a forced win. It has no forward pruning.
//!
//! Every attacker node deepens iteratively, so it returns a win in the fewest moves. Such a line
//! never repeats a position, and only the positions of the game can draw by repetition.

use odwar_rules::Side;
use odwar_rules::board::{Board, MoveList, PackedMove, splitmix64};

/// At eight bytes each, 8 MB.
const DISPROOF_SLOT_COUNT: usize = 1 << 20;

/// A limit was reached before the result was known.
pub struct Aborted;

/// The winning line against the longest defence, or `None` if there is no forced win.
type Proof = Result<Option<Vec<PackedMove>>, Aborted>;

/// Called before each node. An error aborts the search.
type NodeCallback<'a> = dyn FnMut() -> Result<(), Aborted> + 'a;

pub struct MateSolver<B> {
    root: B,
    attacker: Side,
    /// The keys of the positions that have occurred twice in the game.
    repeated_keys: Vec<u64>,
    /// Hashes of position, quiet plies and move count for which the attacker has no win.
    disproofs: Vec<u64>,
}

impl<B: Board> MateSolver<B> {
    /// `game_keys` are the keys of the game's positions before `root`.
    pub fn new(root: &B, game_keys: &[u64]) -> Self {
        let mut keys = [game_keys, &[root.key()]].concat();
        keys.sort_unstable();
        MateSolver {
            root: *root,
            attacker: root.side_to_move(),
            repeated_keys: keys.array_windows().filter(|[a, b]| a == b).map(|[a, _]| *a).collect(),
            disproofs: vec![0; DISPROOF_SLOT_COUNT],
        }
    }

    /// Finds the shortest win in at most `move_count` moves that begins with one of `root_moves`.
    /// Disproofs are cached, so a call after an aborted one repeats little of its work.
    pub fn solve(
        &mut self,
        root_moves: &[PackedMove],
        move_count: u32,
        on_node: &mut NodeCallback,
    ) -> Proof {
        let root = self.root;
        for limit in 1..=move_count {
            if let Some(line) = self.try_attacks(&root, root_moves, limit, on_node)? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Searches a position with the attacker to move and `move_count` moves left.
    fn search_attacker(&mut self, board: &B, move_count: u32, on_node: &mut NodeCallback) -> Proof {
        for limit in 1..=move_count {
            let count = u64::from(board.plies_left_in_count().unwrap_or(0));
            let counters = u64::from(board.quiet_plies()) << 32 | count << 16 | u64::from(limit);
            let hash = board.key() ^ splitmix64(counters);
            let index = hash as usize % DISPROOF_SLOT_COUNT;
            if self.disproofs[index] == hash {
                continue;
            }
            let moves = order_moves(board, limit);
            if let Some(line) = self.try_attacks(board, &moves, limit, on_node)? {
                return Ok(Some(line));
            }
            self.disproofs[index] = hash;
        }
        Ok(None)
    }

    /// Returns the line of the first of `moves` that wins in at most `move_count` moves.
    fn try_attacks(
        &mut self,
        board: &B,
        moves: &[PackedMove],
        move_count: u32,
        on_node: &mut NodeCallback,
    ) -> Proof {
        for &mv in moves {
            if let Some(line) = self.search_move(board, mv, move_count - 1, on_node)? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Searches a position with the defender to move, after which the attacker has `move_count` moves.
    fn search_defender(&mut self, board: &B, move_count: u32, on_node: &mut NodeCallback) -> Proof {
        let mut longest_line = Vec::new();
        for mv in order_moves(board, move_count) {
            match self.search_move(board, mv, move_count, on_node)? {
                Some(line) if line.len() > longest_line.len() => longest_line = line,
                Some(_) => {}
                None => return Ok(None),
            }
        }
        Ok(Some(longest_line))
    }

    /// Searches either side's move, after which the attacker has `move_count` moves.
    fn search_move(
        &mut self,
        board: &B,
        mv: PackedMove,
        move_count: u32,
        on_node: &mut NodeCallback,
    ) -> Proof {
        on_node()?;
        let child = play_move(board, mv);
        let line = match child.outcome(self.repeated_keys.contains(&child.key())) {
            Some(outcome) => (outcome.winner == Some(self.attacker)).then(Vec::new),
            None if child.side_to_move() == self.attacker => {
                self.search_attacker(&child, move_count, on_node)?
            }
            None => self.search_defender(&child, move_count, on_node)?,
        };
        Ok(line.map(|line| [&[mv], &line[..]].concat()))
    }
}

fn play_move<B: Board>(board: &B, mv: PackedMove) -> B {
    let mut child = *board;
    child.play(mv);
    child
}

/// The legal moves, those that leave the fewest replies first. Near the leaves they are not
/// sorted, because sorting costs as much as searching them.
fn order_moves<B: Board>(board: &B, move_count: u32) -> MoveList {
    let mut moves = board.moves();
    if move_count > 1 {
        moves.sort_by_cached_key(|&mv| play_move(board, mv).count_moves());
    }
    moves
}
