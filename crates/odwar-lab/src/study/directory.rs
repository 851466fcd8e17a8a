//! The files of a study's directory: `study.json`, and one games file for each shard.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use odwar_rules::Variant;
use odwar_selfplay::{Conditions, Series, SeriesKind, StudyGame, SweptOption};
use serde::{Deserialize, Serialize};

use super::error::StudyError;
use super::plan::{Study, compare_conditions, describe_series};
use super::shard::Shard;
use super::storage::{self, Versioned};

pub(super) const PLAN_FILE: &str = "study.json";
pub(super) const SEARCH_FILE: &str = "search.json";

/// The options that sweeps varied in format 1, which did not store them.
const FORMAT_1_SWEEPS: [(Variant, &str); 2] = [
    (
        Variant::Jetan,
        "steps=chained|free turning=on|off chief=wild|civil|straight \
         warrior=orthogonal|straight|civil|wild thoat=wild|free|chained|knight \
         flier=flier|odwar panthan=five|seven princess=guarded|unwary|fighting \
         escape=anywhere|line|none chief-loss=draw|retire|lose setup=crosswise|facing \
         first=black|orange countdown=same-value|same-pieces|off repetition=on|off \
         quiet-limit=50|25",
    ),
    (
        Variant::Chaturanga,
        "elephant=alfil|dabbaba|silver promotion=lost|square|mantri stalemate=loses|wins|draw \
         bare-king=reply|immediate|off setup=crosswise|facing-d|facing-e|corner \
         repetition=on|off quiet-limit=70|35",
    ),
];

/// The first line of a games file, which identifies the study if the file is copied elsewhere.
#[derive(Serialize, Deserialize)]
struct FileHeader {
    engine: String,
    #[serde(flatten)]
    conditions: Conditions,
    shard: Shard,
}

/// Fails for a search's directory. Only its rounds are studies.
pub(super) fn reject_search(directory: &Path) -> Result<(), StudyError> {
    if !directory.join(SEARCH_FILE).exists() {
        return Ok(());
    }
    let round = directory.join("round-1");
    let cause = format!("it is a search; name one of its rounds, such as {}", round.display());
    Err(StudyError::not_a_study(directory, cause))
}

/// `None` if the directory has no plan.
pub(super) fn read_plan(directory: &Path) -> Result<Option<Study>, StudyError> {
    let path = directory.join(PLAN_FILE);
    let Some(file) = storage::read_versioned::<Study>(&path)? else { return Ok(None) };
    let mut study = file.content;
    if file.version == 1 {
        study.conditions.swept = list_format_1_sweeps(&study);
    }
    study
        .find_error()
        .map_or(Ok(Some(study)), |message| Err(StudyError::not_a_study(&path, message)))
}

fn list_format_1_sweeps(study: &Study) -> Vec<SweptOption> {
    let mut swept = Vec::new();
    for (variant, options) in FORMAT_1_SWEEPS {
        let is_sweep =
            |series: Series| series.kind == SeriesKind::Sweep && series.rules.variant() == variant;
        if study.parts.iter().any(|part| is_sweep(part.series)) {
            for (option, values) in options.split(' ').filter_map(|setting| setting.split_once('='))
            {
                let values = values.split('|').map(str::to_owned).collect();
                swept.push(SweptOption { variant, option: option.to_owned(), values });
            }
        }
    }
    swept
}

/// Sorted by name.
pub(super) fn list_game_files(directory: &Path) -> Result<Vec<PathBuf>, StudyError> {
    let names = storage::list_file_names(directory, |name| {
        name.starts_with("games-") && name.ends_with(".jsonl")
    })?;
    Ok(names.iter().map(|name| directory.join(name)).collect())
}

pub(super) fn format_header_line(study: &Study, shard: Shard) -> Vec<u8> {
    let conditions = Conditions { swept: Vec::new(), ..study.conditions.clone() };
    let header = FileHeader { engine: study.engine.clone(), conditions, shard };
    storage::format_json_line(&Versioned::new(header))
}

#[derive(Clone, Copy)]
pub(super) struct LineLocation {
    pub offset: u64,
    pub line: u64,
}

pub(super) struct ScanResult {
    /// `None` if the header line is missing or incomplete.
    pub shard: Option<Shard>,
    /// The length in bytes, excluding a truncated last line.
    pub length: u64,
}

/// Validates a games file, and calls `on_game` with each game's part index, number and location.
pub(super) fn scan_games(
    path: &Path,
    file: impl Read,
    study: &Study,
    mut on_game: impl FnMut(usize, u32, LineLocation),
) -> Result<ScanResult, StudyError> {
    let mut scanned = ScanResult { shard: None, length: 0 };
    let (mut reader, mut bytes) = (BufReader::new(file), Vec::new());
    for line in 1.. {
        bytes.clear();
        reader.read_until(b'\n', &mut bytes).map_err(StudyError::map_read(path))?;
        if !bytes.ends_with(b"\n") {
            break;
        }
        if line == 1 {
            let FileHeader { engine, conditions, shard } =
                storage::parse_versioned(path, &bytes)?.content;
            if let Some(difference) = compare_conditions(&engine, &conditions, study) {
                return Err(StudyError::other_study(path, difference));
            }
            scanned.shard = Some(shard);
        } else if !bytes.trim_ascii().is_empty() {
            let StudyGame { series, number, .. } = parse_game(path, line, &bytes)?;
            let is_planned = |&part: &usize| (1..=study.parts[part].games).contains(&number);
            let Some(part) = study.find_part(&series).filter(is_planned) else {
                let game = format!("number {number} of the {}", describe_series(&series));
                let difference =
                    format!("line {line} holds {game}, which {PLAN_FILE} does not list");
                return Err(StudyError::other_study(path, difference));
            };
            on_game(part, number, LineLocation { offset: scanned.length, line });
        }
        scanned.length += bytes.len() as u64;
    }
    Ok(scanned)
}

pub(super) fn parse_game(path: &Path, line: u64, bytes: &[u8]) -> Result<StudyGame, StudyError> {
    serde_json::from_slice(bytes.trim_ascii()).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        StudyError::damaged(path, line, cause)
    })
}
