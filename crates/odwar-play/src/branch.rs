//! Subtrees as flat lists, for storing and restoring them.

use odwar_pgn::Record;
use odwar_pgn::{NodeId, Notes};
use odwar_rules::Move;

use crate::comment::find_lines;
use crate::error::PlayError;

/// One move of a list in depth-first order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedMove {
    /// The index of the previous move; `None` for the root of a subtree.
    pub parent: Option<usize>,
    pub mv: Move,
    pub notes: Notes,
}

/// The nodes of the subtrees at `roots` in depth-first order, each with the index of its parent.
pub(crate) fn list_subtrees(
    record: &Record,
    roots: impl IntoIterator<Item = NodeId>,
) -> Vec<(Option<usize>, NodeId)> {
    let mut stack: Vec<_> = roots.into_iter().map(|root| (None, root)).collect();
    stack.reverse();
    let mut nodes = Vec::new();
    while let Some((parent, node)) = stack.pop() {
        let first_child_index = stack.len();
        stack.extend(record.children(node).map(|child| (Some(nodes.len()), child)));
        stack[first_child_index..].reverse();
        nodes.push((parent, node));
    }
    nodes
}

/// The moves of the subtrees at `roots`.
pub fn list_moves(record: &Record, roots: impl IntoIterator<Item = NodeId>) -> Vec<ListedMove> {
    let entry = |(parent, node)| {
        Some(ListedMove { parent, mv: record.move_at(node)?, notes: record.notes(node).clone() })
    };
    list_subtrees(record, roots).into_iter().filter_map(entry).collect()
}

/// Inserts `moves` after `parent_node`, in linear time. An existing move merges its notes.
///
/// If a move is illegal or out of order, the moves before it remain inserted.
pub fn insert_moves(
    record: &mut Record,
    parent_node: NodeId,
    moves: Vec<ListedMove>,
) -> Result<(), PlayError> {
    let mut cursor = record.cursor(parent_node);
    let mut line = vec![(None, parent_node)];
    for (index, ListedMove { parent, mv, notes }) in moves.into_iter().enumerate() {
        let depth = line.iter().rposition(|&(entry, _)| entry == parent);
        let depth = depth.ok_or(PlayError::Corrupt("a move is out of order"))?;
        line.truncate(depth + 1);
        cursor.go_to(record, line[depth].1);
        let node = record.play(&mut cursor, mv)?;
        if notes != Notes::default() {
            merge_notes(record.notes_mut(node), notes);
        }
        line.push((Some(index), node));
    }
    Ok(())
}

/// This is idempotent.
fn merge_notes(existing: &mut Notes, added: Notes) {
    if *existing == Notes::default() {
        *existing = added;
        return;
    }
    append_lines(&mut existing.comment, &added.comment);
    append_lines(&mut existing.starting_comment, &added.starting_comment);
    append_lines(&mut existing.closing_comment, &added.closing_comment);
    for (existing, mut added) in
        [(&mut existing.nags, added.nags), (&mut existing.leading_nags, added.leading_nags)]
    {
        added.retain(|nag| !existing.contains(nag));
        existing.extend(added);
    }
    existing.offers_draw |= added.offers_draw;
    existing.clock = existing.clock.or(added.clock);
    existing.elapsed = existing.elapsed.or(added.elapsed);
    if existing.evaluation.is_none() {
        (existing.evaluation, existing.depth) = (added.evaluation, added.depth);
    }
}

/// Appends `text` to `comment` on a new line, unless `comment` already contains those lines.
pub(crate) fn append_lines(comment: &mut String, text: &str) {
    let [lines, added_lines] =
        [comment.as_str(), text].map(|text| text.trim().lines().collect::<Vec<_>>());
    if !added_lines.is_empty() && find_lines(&lines, &added_lines).is_none() {
        *comment = format!("{comment}\n{text}").trim().to_owned();
    }
}
