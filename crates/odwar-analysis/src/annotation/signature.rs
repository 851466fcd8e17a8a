//! Odwar's entries in the `Annotator` tag, such as `Odwar 0.1.0, format 2 (depth 4)`.

use odwar_pgn::{Record, TagError};

use super::move_analysis::SearchLimit;

const TAG_NAME: &str = "Annotator";
const SEPARATOR: &str = "; ";
/// Follows the release number. An entry without it is of format 1.
const FORMAT_SUFFIX: &str = ", format 2";

/// A run that the tag names.
pub(super) struct Signature {
    pub limit: SearchLimit,
    /// Whether the last move of each of its variations has an evaluation, as it has from format 2.
    pub has_end_markers: bool,
}

/// Adds this run to the `Annotator` tag. Annotating then removes the runs that it supersedes.
pub fn add_signature(record: &mut Record, limit: SearchLimit) -> Result<(), TagError> {
    let limit_text = match limit {
        SearchLimit::Nodes(nodes) => format!("{nodes} nodes"),
        SearchLimit::Depth(depth) => format!("depth {depth}"),
    };
    let mut entries = list_entries(record);
    entries.push(format!("Odwar {}{FORMAT_SUFFIX} ({limit_text})", env!("CARGO_PKG_VERSION")));
    record.set_tag(TAG_NAME, &entries.join(SEPARATOR))
}

/// The runs before the one that [`add_signature`] added.
pub(super) fn list_earlier_runs(record: &Record) -> Vec<Signature> {
    list_entries(record).iter().rev().skip(1).filter_map(|entry| parse_signature(entry)).collect()
}

pub(super) fn remove_earlier_runs(record: &mut Record) {
    let mut entries = list_entries(record);
    let latest = entries.pop();
    entries.retain(|entry| parse_signature(entry).is_none());
    entries.extend(latest);
    shorten_tag(record, &entries);
}

pub(super) fn remove_latest_run(record: &mut Record) {
    let mut entries = list_entries(record);
    entries.pop();
    shorten_tag(record, &entries);
}

fn list_entries(record: &Record) -> Vec<String> {
    let entries = record.tag(TAG_NAME).into_iter().flat_map(|value| value.split(SEPARATOR));
    entries.map(str::to_owned).collect()
}

fn shorten_tag(record: &mut Record, entries: &[String]) {
    record.set_tag(TAG_NAME, &entries.join(SEPARATOR)).expect("`add_signature` set a longer value");
}

fn parse_signature(entry: &str) -> Option<Signature> {
    let (version, text) = entry.strip_prefix("Odwar ")?.strip_suffix(')')?.split_once(" (")?;
    let limit = match text.strip_prefix("depth ") {
        Some(depth) => SearchLimit::Depth(depth.parse().ok()?),
        None => SearchLimit::Nodes(text.strip_suffix(" nodes")?.parse().ok()?),
    };
    Some(Signature { limit, has_end_markers: version.ends_with(FORMAT_SUFFIX) })
}
