//! Normalization of typed text, and the formatting that error messages share.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// Converts full-width forms to ASCII, and each figurine to its piece's upper-case letter.
pub fn normalize(text: &str) -> Cow<'_, str> {
    normalize_with_figurines(text, b"KQRBNPKQRBNP")
}

/// As [`normalize`], but a black figurine becomes a lower-case letter.
pub fn normalize_fen(text: &str) -> Cow<'_, str> {
    normalize_with_figurines(text, b"KQRBNPkqrbnp")
}

fn normalize_with_figurines<'a>(text: &'a str, letters: &[u8; 12]) -> Cow<'a, str> {
    if text.is_ascii() {
        return text.into();
    }
    let convert = |character| match character {
        '♔'..='♟' => Some(letters[character as usize - '♔' as usize].into()),
        // Word processors and CJK input methods substitute these for ASCII punctuation.
        '‐'..='―' | '−' | 'ー' => Some('-'),
        '、' => Some(','),
        '・' => Some('/'),
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' => None,
        _ => Some(character),
    };
    text.nfkc().filter_map(convert).collect()
}

const MAX_QUOTED_CHARS: usize = 160;

/// Quotes a user's text for an error message, truncated and with control characters escaped.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars().take(MAX_QUOTED_CHARS) {
        if character.is_control() {
            quoted.extend(character.escape_default());
        } else {
            quoted.push(character);
        }
    }
    if text.chars().nth(MAX_QUOTED_CHARS).is_some() {
        quoted.push('…');
    }
    quoted + "\""
}

/// Formats `a`, `a and b` or `a, b and c`, where `conjunction` is `and`.
pub fn format_list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Formats the "Did you mean" suffix of an error message, which is empty for `None`.
pub fn format_suggestion(suggestion: &Option<impl AsRef<str>>) -> String {
    suggestion
        .as_ref()
        .map_or_else(String::new, |text| format!(". Did you mean {}?", quote(text.as_ref())))
}

/// Finds the candidate of which `word` is most likely a misspelling.
pub fn find_closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if word.is_empty() || word.len() > MAX_QUOTED_CHARS {
        return None;
    }
    let tolerance = (word.len() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .map(|candidate| (strsim::damerau_levenshtein(word, candidate), candidate))
        .filter(|&(distance, candidate)| {
            distance <= tolerance || (word.len() >= 4 && candidate.contains(word))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
