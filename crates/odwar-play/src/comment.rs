//! Merges an edit into a comment that another writer may have changed.

/// Applies the change from `old_text` to `new_text` to `comment`, and returns the result.
///
/// The unit of merging is a whole line, so the words of two writers are never combined. If
/// `comment` no longer contains the lines that the edit replaces, both versions are kept.
pub(crate) fn merge_comment(comment: &str, old_text: &str, new_text: &str) -> String {
    let [mut lines, old_lines, new_lines] =
        [comment, old_text, new_text].map(|text| text.trim().lines().collect::<Vec<_>>());
    if let Some(start) = find_lines(&lines, &old_lines) {
        lines.splice(start..start + old_lines.len(), new_lines);
    } else {
        let (removed, added) = strip_common_lines(&old_lines, &new_lines);
        let replaced = find_lines(&lines, removed)
            .map_or(lines.len()..lines.len(), |start| start..start + removed.len());
        lines.splice(replaced, added.iter().copied());
    }
    lines.join("\n").trim().to_owned()
}

/// The index of the last occurrence of `block` in `lines`; `None` if `block` is empty or absent.
pub(crate) fn find_lines(lines: &[&str], block: &[&str]) -> Option<usize> {
    if block.is_empty() {
        return None;
    }
    let is_match = |window: &[&str]| window.iter().zip(block).all(|(a, b)| a.trim() == b.trim());
    lines.windows(block.len()).rposition(is_match)
}

/// Removes the common prefix and the common suffix from both slices.
fn strip_common_lines<'a>(
    old_lines: &'a [&'a str],
    new_lines: &'a [&'a str],
) -> (&'a [&'a str], &'a [&'a str]) {
    let is_equal = |(a, b): &(&&str, &&str)| a.trim() == b.trim();
    let prefix_length = old_lines.iter().zip(new_lines).take_while(is_equal).count();
    let (old_rest, new_rest) = (&old_lines[prefix_length..], &new_lines[prefix_length..]);
    let suffix_length =
        old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(is_equal).count();
    (&old_rest[..old_rest.len() - suffix_length], &new_rest[..new_rest.len() - suffix_length])
}
