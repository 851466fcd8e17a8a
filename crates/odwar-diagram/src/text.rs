//! XML escaping, and line wrapping, which SVG lacks.

use std::mem::take;

use unicode_linebreak::{BreakOpportunity, linebreaks};

/// Escapes `text` as element content. A character that XML cannot hold becomes U+FFFD.
pub(crate) fn escape_xml(text: &str) -> String {
    let mut output = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => output.push_str("&amp;"),
            '<' => output.push_str("&lt;"),
            '>' => output.push_str("&gt;"),
            '\t' | '\n' | '\r' => output.push(' '),
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => output.push(char::REPLACEMENT_CHARACTER),
            _ => output.push(character),
        }
    }
    output
}

/// Lines of at most `max_width` ems, broken where Unicode allows, or else inside an overlong word.
pub(crate) fn wrap_lines(text: &str, max_width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut line, mut line_width, mut start) = (String::new(), 0.0, 0);
    for (end, opportunity) in linebreaks(text) {
        let word = &text[start..end];
        start = end;
        let mut required_width: f32 = word.trim_end().chars().map(estimate_width).sum();
        for character in word.chars() {
            let required_width = take(&mut required_width).max(estimate_width(character));
            if line_width + required_width > max_width
                && !line.is_empty()
                && !character.is_whitespace()
            {
                lines.push(take(&mut line));
                line_width = 0.0;
            }
            line.push(character);
            line_width += estimate_width(character);
        }
        if opportunity == BreakOpportunity::Mandatory {
            lines.push(take(&mut line));
            line_width = 0.0;
        }
    }
    lines.iter().map(|line| line.trim().to_owned()).collect()
}

/// An upper estimate of a character's width in ems, since the viewer chooses the font.
fn estimate_width(character: char) -> f32 {
    match character {
        '\u{300}'..='\u{36f}' => 0.0,
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' => 0.34,
        'f' | 'r' | 't' | 'I' | '!' | '-' | '(' | ')' => 0.48,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.03,
        'a'..='z' | '0'..='9' => 0.64,
        '\0'..='\u{7ff}' => 0.88,
        _ => 1.03,
    }
}
