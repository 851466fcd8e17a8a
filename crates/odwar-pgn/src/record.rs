//! The move tree of one game.

use std::iter::successors;

use odwar_rules::{Capabilities, Move, Outcome, Position, Rules};

use crate::notes::{NO_NOTES, Notes};
use crate::result::GameResult;

/// A game as PGN stores it: tags, a start position, a tree of legal moves, and a result.
///
/// A node is the position after a move. Its first child continues its line, and the others are
/// variations. `Display` writes the PGN and `FromStr` reads one game.
///
/// ```
/// use odwar_pgn::{GameResult, Record};
/// use odwar_rules::{Game, Rules, Side};
///
/// let mut game = Game::new(Rules::default());
/// game.play_text("d1g4")?;
///
/// let mut record = Record::from(&game);
/// record.set_result(GameResult::Win(Side::South));
/// assert!(record.to_string().ends_with("1. Fd1-g4 1-0\n\n"));
/// assert_eq!(record.to_string().parse::<Record>()?.game(), game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) declared: GameResult,
    /// The `%` lines before the tags, each with its line ending.
    pub(crate) leading_escape_lines: String,
    /// The `%` lines after the result. Only the last game of a file has any.
    pub(crate) trailing_escape_lines: String,
    start: Position,
    nodes: Vec<Node>,
    seed: Option<u64>,
}

/// A node of one [`Record`], valid after edits and in clones. With another record it refers to an
/// arbitrary node, or causes a panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The starting position.
    pub const ROOT: NodeId = NodeId(0);

    /// The index in order of creation.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// The parent, and the move from it. A removed node retains both.
    origin: Option<(NodeId, Move)>,
    ply: u32,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    is_removed: bool,
    outcome: Option<Outcome>,
    /// Boxed because most moves have none.
    notes: Option<Box<Notes>>,
}

impl Record {
    /// A record with no moves, from the start position of `rules`.
    pub fn new(rules: Rules) -> Record {
        Record::from_position(Position::start(rules))
    }

    pub fn from_position(start: Position) -> Record {
        let nodes = vec![Node { outcome: start.outcome(), ..Node::default() }];
        Record {
            tags: Vec::new(),
            declared: GameResult::Unfinished,
            leading_escape_lines: String::new(),
            trailing_escape_lines: String::new(),
            start,
            nodes,
            seed: None,
        }
    }

    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn capabilities(&self) -> Capabilities {
        self.start.variant().capabilities()
    }

    /// The seed of the dice rolls.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Sets the seed of the dice rolls. A game without dice ignores it.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed.filter(|_| self.capabilities().dice);
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).origin.map(|(parent, _)| parent)
    }

    /// The move that leads to `node`; `None` for the root.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        self.node(node).origin.map(|(_, mv)| mv)
    }

    /// The outcome at `node`. A record may continue past repetition and the quiet limit.
    pub fn outcome_at(&self, node: NodeId) -> Option<Outcome> {
        self.node(node).outcome
    }

    /// The number of moves from the root.
    pub fn ply(&self, node: NodeId) -> usize {
        self.node(node).ply as usize
    }

    /// The continuation first, then the variations.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(node).first_child, |&child| self.next_sibling(child))
    }

    /// The first child of `node` that has `mv`.
    pub fn child(&self, node: NodeId, mv: Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.move_at(child) == Some(mv))
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    pub(crate) fn last_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).last_child
    }

    /// The nodes of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(self.node(NodeId::ROOT).first_child, |&node| self.node(node).first_child)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The nodes from the root to this one, without the root.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(node).take(self.ply(node)).collect();
        path.reverse();
        path
    }

    /// Whether neither `node` nor any of its ancestors has been removed.
    pub fn contains(&self, node: NodeId) -> bool {
        self.ancestors(node).all(|node| !self.node(node).is_removed)
    }

    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    pub fn notes(&self, node: NodeId) -> &Notes {
        self.node(node).notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.node_mut(node).notes.get_or_insert_default()
    }

    /// The index of `node` among its siblings; `None` for the root and for a removed node.
    pub fn sibling_index(&self, node: NodeId) -> Option<usize> {
        self.children(self.parent(node)?).position(|child| child == node)
    }

    /// Moves `node` to `index` among its siblings, or to the end. A removed node is restored.
    pub fn set_sibling_index(&mut self, node: NodeId, index: usize) {
        if let Some(parent) = self.parent(node) {
            self.remove(node);
            self.link(parent, self.children(parent).take(index).last(), node);
        }
    }

    /// Makes a node the continuation of its parent, ahead of its siblings.
    pub fn promote(&mut self, node: NodeId) {
        self.set_sibling_index(node, 0);
    }

    /// Promotes `node` and its ancestors, so that the main line includes it.
    pub fn make_main_line(&mut self, node: NodeId) {
        self.path(node).into_iter().for_each(|node| self.promote(node));
    }

    /// Removes `node` and its descendants. For the root, it removes only the descendants.
    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return self.remove_children(node) };
        if std::mem::replace(&mut self.node_mut(node).is_removed, true) {
            return;
        }
        let previous_sibling = self.children(parent).take_while(|&child| child != node).last();
        let next = self.node_mut(node).next_sibling.take();
        *self.link_after(parent, previous_sibling) = next;
        if next.is_none() {
            self.node_mut(parent).last_child = previous_sibling;
        }
    }

    fn remove_children(&mut self, node: NodeId) {
        while let Some(child) = self.node(node).first_child {
            self.remove(child);
        }
    }

    /// Removes the descendants of `node`. Unlike [`Record::remove`], it may reuse their ids.
    pub fn truncate(&mut self, node: NodeId) {
        self.remove_children(node);
        self.nodes.pop_if(|newest| newest.origin.is_some_and(|(parent, _)| parent == node));
    }

    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
    }

    /// Adds `mv` as the last child, without validating it. `outcome` is that of the new position.
    pub fn attach(&mut self, parent: NodeId, mv: Move, outcome: Option<Outcome>) -> NodeId {
        let id = NodeId(self.nodes.len().try_into().expect("the node count fits u32"));
        let ply = self.node(parent).ply + 1;
        self.nodes.push(Node { origin: Some((parent, mv)), ply, outcome, ..Node::default() });
        self.link(parent, self.last_child(parent), id);
        id
    }

    fn link(&mut self, parent: NodeId, previous_sibling: Option<NodeId>, node: NodeId) {
        let next = self.link_after(parent, previous_sibling).replace(node);
        let linked = self.node_mut(node);
        (linked.next_sibling, linked.is_removed) = (next, false);
        if next.is_none() {
            self.node_mut(parent).last_child = Some(node);
        }
    }

    /// The link to the child after `previous_sibling`, or to the first child.
    fn link_after(
        &mut self,
        parent: NodeId,
        previous_sibling: Option<NodeId>,
    ) -> &mut Option<NodeId> {
        match previous_sibling {
            Some(previous_sibling) => &mut self.node_mut(previous_sibling).next_sibling,
            None => &mut self.node_mut(parent).first_child,
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
