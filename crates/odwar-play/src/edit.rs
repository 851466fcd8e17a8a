//! The edits that annotate a game.

use odwar_pgn::{Evaluation, Nag, NodeId};
use odwar_rules::{Move, Seat};

use crate::branch::{ListedMove, insert_moves, list_moves};
use crate::comment::merge_comment;
use crate::error::PlayError;
use crate::session::GameSession;

/// A change to the analysis, the notes or the tags.
///
/// It identifies a move by its path, the moves from the start, so other changes to the tree do not
/// affect it. A deleted path is recreated to hold what is added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Adds the moves of `path` that the tree lacks.
    AddLine { path: Vec<Move> },
    /// Removes a move that was not played, and its descendants.
    Delete { path: Vec<Move> },
    /// Inserts deleted moves after `path`, at their previous `sibling_index`.
    Restore { path: Vec<Move>, sibling_index: usize, moves: Vec<ListedMove> },
    /// Moves a line ahead of all others except the played game.
    Promote { path: Vec<Move> },
    /// Replaces the lines `old_text` with `text`, and keeps the lines that other writers have
    /// added. It is not idempotent, so the caller must apply it exactly once.
    Comment { path: Vec<Move>, text: String, old_text: String },
    /// Sets or removes the move glyph, such as `!?`.
    Mark { path: Vec<Move>, nag: Option<Nag> },
    /// Sets a tag. An empty value removes it.
    Tag { name: String, value: String },
    /// Sets a player's name.
    Name { seat: Seat, name: String },
    /// Applies one review to each move of `path` that the tree still has.
    Review { path: Vec<Move>, reviews: Vec<MoveReview> },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveReview {
    /// The evaluation of the position after the move.
    pub evaluation: Option<Evaluation>,
    /// The move glyph, which does not replace an existing one.
    pub nag: Option<Nag>,
    /// A line to play instead.
    pub better_line: Vec<Move>,
}

impl GameSession {
    /// Applies `edit`. If that replaces or removes anything, it returns the inverse edit, which
    /// remains valid after other changes. An error changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<Edit>, PlayError> {
        let mut edited = self.clone();
        let inverse = edited.apply_edit(edit)?;
        if edited.is_analysis {
            edited.end = edited.record.cursor(edited.record.end());
        }
        edited.check_limits()?;
        *self = edited;
        Ok(inverse)
    }

    /// The nodes of the longest prefix of `path` that the tree has.
    pub fn find_path_nodes(&self, path: &[Move]) -> Vec<NodeId> {
        let step = |node: &mut NodeId, &mv| {
            *node = self.record.child(*node, mv)?;
            Some(*node)
        };
        path.iter().scan(NodeId::ROOT, step).collect()
    }

    fn apply_edit(&mut self, edit: Edit) -> Result<Option<Edit>, PlayError> {
        Ok(match edit {
            Edit::AddLine { path } => self.ensure_path(&path).map(|_| None)?,
            Edit::Delete { path } => self.delete(path)?,
            Edit::Restore { path, sibling_index, moves } => {
                self.restore_moves(&path, sibling_index, moves).map(|()| None)?
            }
            Edit::Promote { path } => self.promote(&path)?,
            Edit::Comment { path, text, old_text } => {
                let node = self.ensure_path(&path)?;
                let text = text.trim().to_owned();
                let comment = &mut self.record.notes_mut(node).comment;
                *comment = merge_comment(comment, &old_text, &text);
                Some(Edit::Comment { path, text: old_text, old_text: text })
            }
            Edit::Mark { path, nag } => {
                let node = self.ensure_path(&path)?;
                let nags = &mut self.record.notes_mut(node).nags;
                let old = nags.iter().copied().find(is_move_glyph);
                nags.retain(|other| !is_move_glyph(other) && Some(*other) != nag);
                nags.splice(..0, nag.filter(|_| node != NodeId::ROOT));
                Some(Edit::Mark { path, nag: old })
            }
            Edit::Tag { name, value } => {
                let old = self.tag(&name).unwrap_or_default().to_owned();
                match value.trim() {
                    "" => self.record.remove_tag(&name),
                    value => self.set_tag(&name, value)?,
                }
                Some(Edit::Tag { name, value: old })
            }
            Edit::Name { seat, name } if self.seats().contains(&seat) => self
                .apply_edit(Edit::Tag { name: self.record.player_tag(seat).into(), value: name })?,
            Edit::Name { seat, .. } => return Err(PlayError::NotPlaying(seat)),
            Edit::Review { path, reviews } => self.apply_review(&path, reviews).map(|()| None)?,
        })
    }

    fn ensure_path(&mut self, path: &[Move]) -> Result<NodeId, PlayError> {
        Ok(self.record.add_line(NodeId::ROOT, path)?)
    }

    /// The number of leading moves of `path` that were played.
    fn played_prefix_length(&self, path: &[Move]) -> usize {
        let played = if self.is_analysis { &[] } else { self.game().moves() };
        path.iter().zip(played).take_while(|(one, other)| one == other).count()
    }

    /// The lowest sibling index for analysis at `ply`, since the played move must stay first.
    fn get_min_sibling_index(&self, played_prefix_length: usize, ply: usize) -> usize {
        usize::from(
            ply == played_prefix_length && self.played_plies().is_some_and(|played| ply < played),
        )
    }

    fn delete(&mut self, mut path: Vec<Move>) -> Result<Option<Edit>, PlayError> {
        if self.played_prefix_length(&path) == path.len() {
            return Err(PlayError::PlayedMove);
        }
        let Some(&node) = self.find_path_nodes(&path).get(path.len() - 1) else { return Ok(None) };
        let (sibling_index, moves) =
            (self.record.sibling_index(node).unwrap_or(0), list_moves(&self.record, [node]));
        self.record.remove(node);
        path.pop();
        Ok(Some(Edit::Restore { path, sibling_index, moves }))
    }

    fn restore_moves(
        &mut self,
        path: &[Move],
        sibling_index: usize,
        moves: Vec<ListedMove>,
    ) -> Result<(), PlayError> {
        let parent = self.ensure_path(path)?;
        let missing = moves
            .first()
            .map(|first| first.mv)
            .filter(|&mv| self.record.child(parent, mv).is_none());
        insert_moves(&mut self.record, parent, moves)?;
        if let Some(node) = missing.and_then(|mv| self.record.child(parent, mv)) {
            self.record.set_sibling_index(
                node,
                sibling_index
                    .max(self.get_min_sibling_index(self.played_prefix_length(path), path.len())),
            );
        }
        Ok(())
    }

    fn promote(&mut self, path: &[Move]) -> Result<Option<Edit>, PlayError> {
        let end = self.ensure_path(path)?;
        let played_prefix_length = self.played_prefix_length(path);
        let mut displaced = None;
        for (ply, node) in self.record.path(end).into_iter().enumerate().skip(played_prefix_length)
        {
            let sibling_index = self.get_min_sibling_index(played_prefix_length, ply);
            let occupant = self
                .record
                .parent(node)
                .and_then(|parent| self.record.children(parent).nth(sibling_index));
            displaced = displaced.or(occupant.filter(|&occupant| occupant != node));
            self.record.set_sibling_index(node, sibling_index);
        }
        let moves =
            |node| self.record.path(node).into_iter().filter_map(|node| self.record.move_at(node));
        Ok(displaced.map(|node| Edit::Promote { path: moves(node).collect() }))
    }

    fn apply_review(&mut self, path: &[Move], reviews: Vec<MoveReview>) -> Result<(), PlayError> {
        let mut cursor = self.record.cursor(NodeId::ROOT);
        for (node, review) in self.find_path_nodes(path).into_iter().zip(reviews) {
            let mv = self.record.move_at(node);
            if review.better_line.first().is_some_and(|&first| Some(first) != mv) {
                for mv in review.better_line {
                    self.record.play(&mut cursor, mv)?;
                }
            }
            cursor.go_to(&self.record, node);
            let notes = self.record.notes_mut(node);
            if review.evaluation.is_some() {
                (notes.evaluation, notes.depth) = (review.evaluation, None);
            }
            if !notes.nags.iter().any(is_move_glyph) {
                notes.nags.splice(..0, review.nag);
            }
        }
        Ok(())
    }
}

fn is_move_glyph(nag: &Nag) -> bool {
    nag.suffix().is_some()
}
