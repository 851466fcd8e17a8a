//! Reads lines and parses values for both protocols, and quotes invalid input in messages.

use std::io::{self, BufRead, Read};
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::time::Duration;

use odwar_rules::Rules;

/// Enough for a `position` command with half a million plies.
pub const MAX_LINE_BYTES: usize = 4 << 20;
const MAX_EXCERPT_CHARS: usize = 80;

/// Time limits are clamped to one year, so that their sums cannot overflow.
const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub enum Input {
    Line(String),
    /// The start of a line of more than [`MAX_LINE_BYTES`].
    TooLong(String),
}

/// Reads a trimmed line, with invalid UTF-8 replaced. Returns `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Input>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}').trim();
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Input::TooLong(format_excerpt(text))));
    }
    Ok(Some(Input::Line(text.to_owned())))
}

pub fn split_first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Truncates `text` and replaces its control characters, for repeating it in a message.
pub fn format_excerpt(text: &str) -> String {
    let prefix: String = text.chars().take(MAX_EXCERPT_CHARS).collect();
    prefix.replace(char::is_control, "\u{fffd}")
        + if prefix.len() < text.len() { "..." } else { "" }
}

/// Formats a "Did you mean" suffix, which is empty if no candidate is close to `word`.
pub fn suggest_name<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let word = format_excerpt(word).to_lowercase();
    let get_distance = |name: &&str| strsim::damerau_levenshtein(&word, &name.to_lowercase());
    let closest = candidates.into_iter().min_by_key(get_distance);
    odwar_rules::text_format::format_suggestion(
        &closest.filter(|name| get_distance(name) <= name.len() / 3),
    )
}

/// Saturates at the bounds of `i64`.
pub fn parse_integer(text: &str) -> Option<i64> {
    match text.parse::<i64>().map_err(|error| *error.kind()) {
        Err(PosOverflow) => Some(i64::MAX),
        Err(NegOverflow) => Some(i64::MIN),
        result => result.ok(),
    }
}

/// Saturates at the bounds of `u32`.
pub fn parse_count(text: &str) -> Option<u32> {
    Some(parse_integer(text)?.clamp(0, u32::MAX.into()) as u32)
}

/// Parses a decimal multiple of `unit`. A negative value gives zero.
pub fn parse_duration(text: &str, unit: Duration) -> Option<Duration> {
    let count = text.parse::<f64>().ok().filter(|count| count.is_finite())?;
    let seconds = (count * unit.as_secs_f64()).clamp(0.0, MAX_DURATION.as_secs_f64());
    Some(Duration::from_secs_f64(seconds.abs()))
}

/// Returns `None` for each of the forms in which GUIs send an empty string option.
pub fn parse_optional_string(text: &str) -> Option<&str> {
    Some(text.trim_matches('"')).filter(|text| !matches!(*text, "" | "<empty>"))
}

/// Parses the rule string of a two-player game.
pub fn parse_rules(text: &str) -> Result<Rules, String> {
    text.parse().and_then(Rules::require_two_players).map_err(|error| error.to_string())
}
