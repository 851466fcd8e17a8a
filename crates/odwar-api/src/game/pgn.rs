//! Import and export.

use std::collections::HashSet;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use odwar_pgn::{Encoding, ReadErrorKind, Reader, decode_text};
use odwar_play::{GameSession, SessionState};

use super::encoding_preview::preview_encodings;
use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};

const GAMES_PER_UPDATE: usize = 100;

pub(crate) fn export_pgn(params: ExportRequest, context: &RequestContext) -> ApiResult<String> {
    let format_record = |record: &SavedRecord| {
        context.check_cancelled()?;
        Ok(record.open(SessionState::default())?.to_record().to_string())
    };
    params.records.iter().map(format_record).collect()
}

pub(crate) fn import_pgn(
    params: ImportRequest,
    context: &RequestContext<Vec<SavedGame>>,
) -> ApiResult<ImportReport> {
    let bytes = BASE64_STANDARD.decode(params.base64).map_err(Problem::bad_request)?;
    let parse_label = |label: String| {
        Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| Problem::bad_request(format!("there is no encoding {label:?}")))
    };
    // The whole file is decoded first, so that no game is stored under the wrong encoding.
    let text = match decode_text(&bytes, params.encoding.map(parse_label).transpose()?) {
        Ok(text) => text,
        Err(error) => {
            let has_choice =
                matches!(error.kind, ReadErrorKind::InvalidEncoding { has_bom: false, .. });
            return Ok(ImportReport {
                problems: vec![Problem::from(error.kind).at_line(error.line)],
                remarks: Vec::new(),
                encoding_previews: if has_choice { preview_encodings(&bytes) } else { Vec::new() },
            });
        }
    };
    let mut reader = Reader::new(text.as_bytes());
    let mut selected_numbers = None;
    if let Some(ImportRetry { game_numbers, rules }) = params.retry {
        reader = reader.assuming(rules.parse()?);
        selected_numbers = Some(HashSet::<u64>::from_iter(game_numbers));
    }
    let (mut games, mut problems, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    for (number, result) in (1..).zip(reader).take_while(|_| !context.is_cancelled()) {
        if selected_numbers.as_ref().is_some_and(|numbers| !numbers.contains(&number)) {
            continue;
        }
        match result {
            Ok(entry) => {
                let to_problem =
                    |warning| Problem::from_tagged("remark", warning).at_line(entry.line);
                remarks.extend(entry.warnings.iter().map(to_problem));
                let session = GameSession::from_record(entry.record);
                let saved = SavedGame::new(&session, String::new(), params.now);
                match saved.check_size(&session) {
                    Ok(()) => games.push(saved),
                    Err(cause) => {
                        let players = saved.record.names.into_values().collect();
                        problems.push(add_game_context(number, players, entry.line, cause));
                    }
                }
            }
            Err(error) => {
                problems.push(add_game_context(
                    number,
                    error.players.clone(),
                    error.line,
                    error.into(),
                ));
            }
        }
        if games.len() == GAMES_PER_UPDATE {
            context.send_update(std::mem::take(&mut games));
        }
    }
    if !games.is_empty() {
        context.send_update(games);
    }
    Ok(ImportReport { problems, remarks, encoding_previews: Vec::new() })
}

fn add_game_context(number: u64, players: Vec<String>, line: u64, cause: Problem) -> Problem {
    let title = players.join(" – ");
    let (kind, named) = match &*title {
        "" => ("in-game", String::new()),
        _ => ("in-named-game", format!(" ({title})")),
    };
    let message = format!("game {number}{named}, line {line}: {cause}");
    let problem = Problem::new(kind, message).with("number", number).with("line", line);
    problem.with("players", title).with_causes([cause])
}
