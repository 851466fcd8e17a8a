//! Writes a record as PGN.

use std::fmt::{self, Write};

use odwar_rules::{Move, Position, Seat};

use crate::line_wrapper::LineWrapper;
use crate::notes::Nag;
use crate::record::{NodeId, Record};
use crate::tags::{FORMAT_TAG, FORMAT_VERSION, GIVEN_ROLLS_TAG, SEED_TAG};

/// The PGN of the game, with the blank line that separates it from the next.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result().to_string();
        f.write_str(&self.leading_escape_lines)?;
        self.write_tags(f, &result)?;
        f.write_char('\n')?;
        let mut writer = MoveTextWriter {
            record: self,
            lines: LineWrapper::new(&mut *f),
            depth: 0,
            needs_number: true,
        };
        writer.write_moves()?;
        writer.lines.write_word(&result)?;
        writer.lines.end_line()?;
        f.write_char('\n')?;
        f.write_str(&self.trailing_escape_lines)
    }
}

/// Records are equal when their PGN is.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Record {}

impl Record {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>, result: &str) -> fmt::Result {
        let mut write_tag = |name: &str, value: &str| {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
        };
        let rules = self.rules();
        self.roster().try_for_each(|(name, placeholder)| {
            write_tag(name, self.tag(name).unwrap_or(placeholder))
        })?;
        write_tag("Result", result)?;
        let (variant, exported_rules) = rules.exported_variant();
        write_tag("Variant", variant)?;
        write_tag("Rules", &rules.to_string())?;
        let has_other_start = |other| Position::start(other).fen() != self.start().fen();
        if *self.start() != Position::start(rules)
            || exported_rules.filter(|&other| other != rules).is_some_and(has_other_start)
        {
            write_tag("SetUp", "1")?;
            write_tag("FEN", &self.start().fen())?;
        }
        if let Some(seed) = self.seed() {
            write_tag(SEED_TAG, &seed.to_string())?;
            if let Some(count) = self.count_given_rolls(seed) {
                write_tag(GIVEN_ROLLS_TAG, &count.to_string())?;
            }
        }
        self.extra_tags().try_for_each(|(name, value)| write_tag(name, value))?;
        write_tag(FORMAT_TAG, &FORMAT_VERSION.to_string())
    }

    /// The number of the main line's rolls up to the last one that `seed` does not give.
    fn count_given_rolls(&self, seed: u64) -> Option<usize> {
        let game = self.game();
        let rolls = game.history().filter(|(_, mv)| matches!(mv, Move::Roll(_))).zip(1..);
        let given = rolls.filter(|&((before, roll), _)| before.seeded_roll(seed) != Some(roll));
        given.last().map(|(_, count)| count)
    }
}

/// The state that is needed to write the moves from a node.
#[derive(Clone)]
struct NodeContext {
    position: Position,
    /// Whether the next move is the first with its move number.
    starts_move_number: bool,
}

/// Pending output. An explicit stack replaces recursion, which a deep tree would overflow.
enum Task {
    /// The moves that follow this node.
    Continue(NodeId, NodeContext),
    /// This variation and its later siblings, from their parent's position.
    Variations(NodeId, NodeContext),
    /// The end of the variation that this node begins.
    Close(NodeId),
}

struct MoveTextWriter<'a, W> {
    record: &'a Record,
    lines: LineWrapper<W>,
    /// How many variations are open.
    depth: usize,
    /// Whether a comment or a variation follows the last move, so that the next needs its number.
    needs_number: bool,
}

impl<W: Write> MoveTextWriter<'_, W> {
    fn write_moves(&mut self) -> fmt::Result {
        let record = self.record;
        self.write_notes(NodeId::ROOT, 0)?;
        let mut position = record.start().clone();
        position.play_on();
        let starts_move_number =
            !position.variant().is_two_player() || position.turn() == Seat::South;
        let mut tasks =
            vec![Task::Continue(NodeId::ROOT, NodeContext { position, starts_move_number })];
        while let Some(task) = tasks.pop() {
            let next_variations =
                |node, before| record.next_sibling(node).map(|next| Task::Variations(next, before));
            match task {
                Task::Continue(parent, before) => {
                    let Some(node) = record.children(parent).next() else { continue };
                    tasks.push(Task::Continue(node, self.write_move(node, &before, false)?));
                    // Only a promoted variation has this comment.
                    self.write_comment(&[], &record.notes(node).closing_comment)?;
                    tasks.extend(next_variations(node, before));
                }
                Task::Variations(node, before) => {
                    self.lines.open_bracket("(")?;
                    (self.depth, self.needs_number) = (self.depth + 1, true);
                    let after = self.write_move(node, &before, true)?;
                    tasks.extend(next_variations(node, before));
                    tasks.extend([Task::Close(node), Task::Continue(node, after)]);
                }
                Task::Close(node) => {
                    self.lines.close_bracket(")");
                    (self.depth, self.needs_number) = (self.depth - 1, true);
                    self.write_comment(&[], &record.notes(node).closing_comment)?;
                }
            }
        }
        Ok(())
    }

    /// Writes the move of `node` with its number and notes, and returns the context after it.
    fn write_move(
        &mut self,
        node: NodeId,
        before: &NodeContext,
        is_first: bool,
    ) -> Result<NodeContext, fmt::Error> {
        let (notes, mv) = (self.record.notes(node), self.record.move_at(node).ok_or(fmt::Error)?);
        if !self.is_two_player() && before.starts_move_number && self.depth == 0 {
            self.lines.end_line()?;
        }
        let dots = if before.starts_move_number { "." } else { "..." };
        let number = || format!("{}{dots}", before.position.move_number());
        let has_leading_notes =
            !notes.leading_nags.is_empty() || !notes.starting_comment.trim().is_empty();
        // Within a line, only the number separates the last move's notes from this move's.
        let number_comes_first = has_leading_notes && !is_first;
        if number_comes_first {
            self.lines.write_word(&number())?;
            // Fairy-Stockfish parses the next word on the number's line as a move.
            self.lines.end_line()?;
        }
        self.write_nags(&notes.leading_nags)?;
        self.write_comment(&[], &notes.starting_comment)?;

        let suffix = notes.nags.first().and_then(|nag| nag.suffix());
        let mut word = before.position.notate(mv) + suffix.unwrap_or_default();
        if !number_comes_first && (before.starts_move_number || self.needs_number) {
            word = number() + " " + &word;
        }
        self.lines.write_word(&word)?;
        self.needs_number = false;
        self.write_notes(node, suffix.iter().len())?;

        let mut position = before.position.after_recorded(mv).map_err(|_| fmt::Error)?;
        position.play_on();
        let starts_move_number = position.move_number() != before.position.move_number();
        Ok(NodeContext { position, starts_move_number })
    }

    fn write_notes(&mut self, node: NodeId, nags_written: usize) -> fmt::Result {
        let notes = self.record.notes(node);
        self.write_nags(&notes.nags[nags_written..])?;
        if notes.offers_draw {
            self.lines.write_word("(=)")?;
        }
        self.write_comment(&notes.commands().collect::<Vec<_>>(), &notes.comment)?;
        if !notes.escape_lines.is_empty() {
            self.lines.write_verbatim(&notes.escape_lines)?;
            self.needs_number = true;
        }
        Ok(())
    }

    fn write_nags(&mut self, nags: &[Nag]) -> fmt::Result {
        nags.iter().try_for_each(|nag| self.lines.write_word(&format!("${}", nag.0)))
    }

    fn is_two_player(&self) -> bool {
        self.record.start().variant().is_two_player()
    }

    /// With four seats each roll names its seat, so no number is needed after a comment.
    fn write_comment(&mut self, commands: &[String], text: &str) -> fmt::Result {
        self.needs_number |= self.lines.write_comment(commands, text)? && self.is_two_player();
        Ok(())
    }
}
