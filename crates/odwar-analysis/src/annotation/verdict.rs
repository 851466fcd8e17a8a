//! A move's mark and the sentence that explains it, such as `A blunder: Nf3 was best.`

use std::ops::Range;

use odwar_pgn::{Nag, Notes};

use crate::review::Judgement;

/// How a sentence begins, and the mark that Odwar added with it. The last three are for a move
/// that already had a mark, so that a later run leaves that mark alone.
const PREFIXES: [(&str, Option<Nag>); 6] = [
    ("An inaccuracy: ", Some(Nag::DUBIOUS)),
    ("A mistake: ", Some(Nag::MISTAKE)),
    ("A blunder: ", Some(Nag::BLUNDER)),
    ("Odwar finds an inaccuracy: ", None),
    ("Odwar finds a mistake: ", None),
    ("Odwar finds a blunder: ", None),
];

/// How a sentence ends, by whether the best line ends in a draw.
const SUFFIXES: [&str; 2] = ["was best.", "was best, bailing out for a draw."];

/// A sentence found in a comment.
struct Verdict {
    byte_range: Range<usize>,
    mark: Option<Nag>,
    best_move: String,
}

pub(super) fn add_verdict(notes: &mut Notes, judgement: Judgement, best_move: &str, is_draw: bool) {
    let has_mark = notes.nags.iter().any(|nag| nag.suffix().is_some());
    let (prefix, mark) = PREFIXES[judgement as usize + if has_mark { 3 } else { 0 }];
    notes.nags.splice(..0, mark);
    let comment =
        format!("{prefix}{best_move} {} {}", SUFFIXES[usize::from(is_draw)], notes.comment);
    notes.comment = comment.trim_end().to_owned();
}

pub(super) fn has_verdict(notes: &Notes) -> bool {
    find_verdict(&notes.comment).is_some()
}

/// Removes Odwar's sentences and mark, and returns the best move that each sentence named.
pub(super) fn remove_verdicts(notes: &mut Notes) -> Vec<String> {
    let (mut best_moves, mut added_mark) = (Vec::new(), None);
    while let Some(Verdict { byte_range, mark, best_move }) = find_verdict(&notes.comment) {
        let (before, after) =
            (&notes.comment[..byte_range.start], &notes.comment[byte_range.end..]);
        notes.comment = format!("{} {}", before.trim_end(), after.trim_start()).trim().to_owned();
        best_moves.push(best_move);
        // Format 1 prepended a sentence in every run, and only the oldest run added a mark.
        added_mark = mark;
    }
    if let Some(index) = notes.nags.iter().position(|&nag| Some(nag) == added_mark) {
        notes.nags.remove(index);
    }
    best_moves
}

/// The first of Odwar's sentences in `comment`.
fn find_verdict(comment: &str) -> Option<Verdict> {
    let find_with_prefix = |&(prefix, mark): &(&str, Option<Nag>)| {
        comment.match_indices(prefix).find_map(|(start, _)| {
            let (best_move, rest) = comment[start + prefix.len()..].split_once(' ')?;
            let after = SUFFIXES.iter().find_map(|suffix| rest.strip_prefix(suffix))?;
            let byte_range = start..comment.len() - after.len();
            Some(Verdict { byte_range, mark, best_move: best_move.to_owned() })
        })
    };
    PREFIXES.iter().filter_map(find_with_prefix).min_by_key(|verdict| verdict.byte_range.start)
}
