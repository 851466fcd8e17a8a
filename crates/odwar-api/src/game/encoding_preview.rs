//! Samples of a file's text in each common legacy encoding, from which the user chooses one.

use odwar_pgn::{Encoding, decode_text};

use crate::messages::EncodingPreview;

const ENCODING_LABELS: [&str; 10] = [
    "windows-1252",
    "shift_jis",
    "big5",
    "gbk",
    "windows-1251",
    "euc-kr",
    "euc-jp",
    "windows-1250",
    "windows-1254",
    "windows-1256",
];
const PLAYER_TAGS: [&str; 6] = ["White", "Black", "South", "West", "North", "East"];
const MAX_SAMPLE_COUNT: usize = 3;
const MAX_SAMPLE_CHARACTERS: usize = 24;

/// Returns a preview for each encoding in which all of `bytes` are valid.
pub(super) fn preview_encodings(bytes: &[u8]) -> Vec<EncodingPreview> {
    let create_preview = |label: &str| {
        let encoding = Encoding::for_label(label.as_bytes())?;
        let text = decode_text(bytes, Some(encoding)).ok()?;
        Some(EncodingPreview { encoding: encoding.name().into(), samples: collect_samples(&text) })
    };
    ENCODING_LABELS.into_iter().filter_map(create_preview).collect()
}

/// Collects distinct non-ASCII tag values and words, with players' names first. It does not parse
/// the games, because a wrong encoding can break their syntax.
fn collect_samples(text: &str) -> Vec<String> {
    let (mut names, mut values, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for line in text.lines().filter(|line| !line.is_ascii()) {
        let mut parts = line.split('"');
        while let Some(unquoted) = parts.next() {
            words.extend(unquoted.split([' ', '{', '}']));
            let is_player = PLAYER_TAGS.iter().any(|tag| unquoted.trim_end().ends_with(tag));
            let quoted = if is_player { &mut names } else { &mut values };
            quoted.extend(parts.next());
        }
    }
    let mut samples = Vec::new();
    for candidate in names.into_iter().chain(values).chain(words) {
        // The sample ends late enough to include the first non-ASCII character.
        let Some(index) = candidate.chars().position(|character| !character.is_ascii()) else {
            continue;
        };
        let start = index.saturating_sub(MAX_SAMPLE_CHARACTERS * 2 / 3);
        let sample: String = candidate.chars().skip(start).take(MAX_SAMPLE_CHARACTERS).collect();
        if !samples.contains(&sample) {
            samples.push(sample);
        }
        if samples.len() == MAX_SAMPLE_COUNT {
            break;
        }
    }
    samples
}
