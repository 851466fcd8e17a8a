//! The annotations of a move.

use std::time::Duration;

/// The annotations of one move. Those of [`NodeId::ROOT`](crate::NodeId::ROOT) precede the first
/// move.
///
/// PGN does not preserve line breaks in a comment: each run of white space is read as one space.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comment after the move. Commands that have no field here, such as `[%cal …]`, stay in
    /// it.
    pub comment: String,
    /// The comment before the move: at the start of a variation, or after the move's number.
    pub starting_comment: String,
    /// The comment after the closing bracket of the variation that this move begins.
    pub closing_comment: String,
    pub nags: Vec<Nag>,
    /// The glyphs before the move, such as `$142` for "better is".
    pub leading_nags: Vec<Nag>,
    /// Whether the mover offered a draw with it: `(=)`.
    pub offers_draw: bool,
    /// The mover's clock after it: `[%clk 0:04:58]`.
    pub clock: Option<Duration>,
    /// The time that it took: `[%emt 0:00:02.5]`.
    pub elapsed: Option<Duration>,
    /// The evaluation of the position after it: `[%eval 0.31]`.
    pub evaluation: Option<Evaluation>,
    /// The search depth of that evaluation: `[%eval 0.31,12]`.
    pub depth: Option<u32>,
    /// The `%` lines between it and the next move, each with its line ending.
    pub(crate) escape_lines: String,
}

pub(crate) static NO_NOTES: Notes = Notes {
    comment: String::new(),
    starting_comment: String::new(),
    closing_comment: String::new(),
    nags: Vec::new(),
    leading_nags: Vec::new(),
    offers_draw: false,
    clock: None,
    elapsed: None,
    evaluation: None,
    depth: None,
    escape_lines: String::new(),
};

/// The value of a position for the south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves to the south's win or, if negative, to its loss.
    Mate(i32),
}

/// A numeric annotation glyph: `$2`, or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(pub u8);

/// The six move glyphs, then the position glyphs that people type.
#[rustfmt::skip]
const SYMBOLS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15),
    ("=/+", 15), ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19),
    ("+--", 20), ("--+", 21), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44), ("⇆", 132),
    ("⊕", 138), ("∆", 140), ("⌓", 142), ("N", 146),
];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const INTERESTING: Nag = Nag(5);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);

    /// The symbol of one of the six move glyphs, which is written directly after the move.
    pub fn suffix(self) -> Option<&'static str> {
        SYMBOLS[..6].iter().find(|&&(_, number)| number == self.0).map(|&(symbol, _)| symbol)
    }

    /// The longest symbol with which a text begins, and the rest of the text.
    pub(crate) fn split_symbol(text: &str) -> Option<(Nag, &str)> {
        let split = |&(symbol, number)| Some((Nag(number), text.strip_prefix::<&str>(symbol)?));
        SYMBOLS.iter().filter_map(split).min_by_key(|(_, rest)| rest.len())
    }
}

impl Notes {
    /// Appends `text` to `comment`, and moves each known command into its field. The joined comment
    /// is searched, since that is what is written and read again.
    pub(crate) fn append_and_extract_commands(&mut self, comment: &mut String, text: &str) {
        // No command ends in `text`, and searching the comment again for each part is quadratic.
        if !text.contains(']') {
            return append(comment, text);
        }
        let mut search_start = comment.rfind(']').map_or(0, |end| end + 1);
        append(comment, text);
        while let Some((before, rest)) = comment[search_start..].split_once("[%")
            && let Some((command, after)) = rest.split_once(']')
        {
            if self.apply_command(command).is_none() {
                search_start = comment.len() - after.len();
                continue;
            }
            let after = after.to_owned();
            search_start = comment[..search_start + before.len()].trim_end().len();
            comment.truncate(search_start);
            append(comment, &after);
        }
    }

    /// Returns `None` if `command` is unknown, malformed or repeated, and so remains as text.
    fn apply_command(&mut self, command: &str) -> Option<()> {
        let (name, value) = command.split_once(' ')?;
        match name {
            "clk" if self.clock.is_none() => self.clock = Some(parse_time(value.trim())?),
            "emt" if self.elapsed.is_none() => self.elapsed = Some(parse_time(value.trim())?),
            "eval" if self.evaluation.is_none() => {
                let (score, depth) = match value.split_once(',') {
                    Some((score, depth)) => (score, Some(depth.trim().parse().ok()?)),
                    None => (value, None),
                };
                (self.evaluation, self.depth) = (Some(parse_evaluation(score.trim())?), depth);
            }
            _ => return None,
        }
        Some(())
    }

    /// The fields that PGN stores as commands inside a comment.
    pub fn commands(&self) -> impl Iterator<Item = String> {
        let evaluation = self.evaluation.map(|evaluation| {
            let depth = self.depth.map_or_else(String::new, |depth| format!(",{depth}"));
            match evaluation {
                Evaluation::Centipawns(n) => format!("[%eval {:.2}{depth}]", f64::from(n) / 100.0),
                Evaluation::Mate(moves) => format!("[%eval #{moves}{depth}]"),
            }
        });
        let clock = self.clock.map(|time| format!("[%clk {}]", format_time(time)));
        let elapsed = self.elapsed.map(|time| format!("[%emt {}]", format_time(time)));
        [evaluation, clock, elapsed].into_iter().flatten()
    }
}

/// Appends `text` to `comment`, separated by one space.
pub(crate) fn append(comment: &mut String, text: &str) {
    let text = text.trim();
    if !text.is_empty() {
        comment.extend((!comment.is_empty()).then_some(' '));
        comment.push_str(text);
    }
}

/// Parses `1:02:03.5`, `2:03` or `3`, to the millisecond.
fn parse_time(text: &str) -> Option<Duration> {
    let (integer_part, fraction) = text.split_once('.').unwrap_or((text, ""));
    if integer_part.split(':').count() > 3 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let add_part = |sum: u32, part: &str| sum.checked_mul(60)?.checked_add(part.parse().ok()?);
    let seconds = integer_part.split(':').try_fold(0, add_part)?;
    let digits = fraction.bytes().chain([b'0'; 3]).take(3);
    let millis = digits.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    Some(Duration::new(seconds.into(), millis * 1_000_000))
}

fn format_time(time: Duration) -> String {
    let (seconds, millis) = (time.as_secs(), time.subsec_millis());
    let fraction = format!(".{millis:03}");
    let fraction = fraction.trim_end_matches(['0', '.']);
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn parse_evaluation(text: &str) -> Option<Evaluation> {
    if let Some(moves) = text.strip_prefix('#') {
        return moves.parse().ok().map(Evaluation::Mate);
    }
    let centipawns = (text.parse::<f64>().ok()? * 100.0).round();
    let fits = (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&centipawns);
    fits.then_some(Evaluation::Centipawns(centipawns as i32))
}
