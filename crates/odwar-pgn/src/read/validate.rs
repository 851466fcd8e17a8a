//! Finds the rules and the rank numbering under which a whole game is legal.

use odwar_rules::{BoardKind, FenErrorKind, Position, RankNumbering, Rules, Scores, Setup, Side};

use super::detect::RulesHint;
use super::error::{ReadError, ReadErrorKind, truncate_excerpt};
use super::replay::{Replay, ReplayError, ValidatedGame};
use super::unvalidated::{Tag, UnvalidatedGame};
use super::warning::ParseWarning;
use crate::ending::{TERMINATION_TAG, Termination};
use crate::record::Record;
use crate::result::GameResult;
use crate::tags::{FORMAT_TAG, GIVEN_ROLLS_TAG, SEED_TAG};

/// `assumed` is the caller's rules for games that have no `Rules` tag.
pub(super) fn validate(
    game: &UnvalidatedGame,
    assumed: Option<Rules>,
) -> Result<ValidatedGame, ReadError> {
    let hint = RulesHint::new(game, assumed)?;
    let fen = game.specified_tag("FEN").map(|tag| tag.value.as_str());
    let likeliest = hint.find_likeliest(fen);
    let result = if likeliest.variant().capabilities().scores { None } else { parse_result(game)? };
    let attempt = |rules| {
        let mut validated = validate_under(game, rules, result)?;
        validated.warnings.splice(..0, hint.to_warning(rules));
        Ok(validated)
    };
    let first: ReplayError = match attempt(likeliest) {
        Ok(validated) => return Ok(validated),
        Err(error) => error,
    };
    let mut others = Vec::new();
    for rules in hint.list_alternatives(fen) {
        match attempt(rules) {
            Ok(validated) => return Ok(validated),
            Err(error) => others.push(error),
        }
    }
    // Another array may be legal past the real mistake, so the error is that of the named rules.
    let mut error = first.to_read_error();
    let furthest = others.into_iter().fold(first, ReplayError::max_by_progress).to_read_error();
    if matches!(hint, RulesHint::Unknown) {
        return Err(furthest);
    }
    if furthest != error
        && let ReadErrorKind::Move { further, .. } = &mut error.kind
        && let ReadErrorKind::Move { bad, .. } = furthest.kind
    {
        *further = Some(bad);
    }
    let is_legal = |&rules: &Rules| validate_under(game, rules, result).is_ok();
    error.suggested_rules = hint.list_suggestions().into_iter().find(is_legal).map(Box::new);
    Err(error)
}

/// The result of a finished game without scores, and its line.
fn parse_result(game: &UnvalidatedGame) -> Result<Option<(u64, GameResult)>, ReadError> {
    let create_error =
        |text: &str, line| ReadErrorKind::BadResult { text: truncate_excerpt(text) }.at(line);
    let has_no_scores = |result: &GameResult| !matches!(result, GameResult::Scores(_));
    let in_tag = game.specified_tag("Result").map(|Tag { line, value, .. }| {
        let result = GameResult::parse(value).filter(has_no_scores);
        result.map(|result| (*line, result)).ok_or_else(|| create_error(value, *line))
    });
    let is_finished = |(_, result): &(u64, GameResult)| *result != GameResult::Unfinished;
    match (in_tag.transpose()?.filter(is_finished), game.result.filter(is_finished)) {
        (_, Some((line, GameResult::Scores(scores)))) => {
            Err(create_error(&scores.to_string(), line))
        }
        (Some((_, tag)), Some((line, moves))) if tag != moves => {
            Err(ReadErrorKind::ConflictingResults { tag, moves }.at(line))
        }
        (in_tag, after_moves) => Ok(after_moves.or(in_tag)),
    }
}

fn validate_under(
    game: &UnvalidatedGame,
    rules: Rules,
    result: Option<(u64, GameResult)>,
) -> Result<ValidatedGame, ReplayError> {
    use RankNumbering::{FromOne, FromZero};
    let start = parse_start(game, rules)?;
    let attempt = |numbering| {
        let mut record = Record::from_position(start.clone());
        let given_roll_count =
            copy_tags(game, &mut record).map_err(|error| ReplayError::new(1, error))?;
        let mut validated = Replay::new(record, numbering, given_roll_count).run(game)?;
        let checked = match validated.position.scores() {
            Some(scores) => apply_scores(game, &mut validated, scores),
            None => apply_result(game, &mut validated, result),
        };
        checked.map(|()| validated).map_err(|error| ReplayError::new(usize::MAX, error))
    };
    // XBoard numbers the ranks of a board with ten from 0.
    if rules.variant().board_kind() != BoardKind::TenByTen {
        return attempt(FromOne);
    }
    let (likely, other) =
        if is_from_xboard(game) { (FromZero, FromOne) } else { (FromOne, FromZero) };
    attempt(likely).or_else(|first| attempt(other).map_err(|second| first.max_by_progress(second)))
}

/// Copies the tags and the seed of `game` to `record`, and returns the number of given rolls.
fn copy_tags(game: &UnvalidatedGame, record: &mut Record) -> Result<u64, ReadError> {
    let is_two_player = record.rules().variant().is_two_player();
    for Tag { line, name, value } in &game.tags {
        // The scanner cannot tell the tags of four players and their dice from repeatable tags.
        if !is_two_player && game.tag(name).is_some_and(|first| first.value != *value) {
            return Err(ReadErrorKind::RepeatedTag { name: name.clone() }.at(*line));
        }
        if record.derives_tag(name) {
            continue;
        }
        if is_two_player {
            record.tags.push((name.clone(), value.clone()));
        } else if !record.roster().any(|placeholder| placeholder == (name, value)) {
            record.insert_tag(name, value);
        }
    }
    let parse_number = |tag| {
        let Tag { line, value, .. } = game.specified_tag(tag)?;
        let text = value.trim().to_owned();
        Some(text.parse().map_err(|_| ReadErrorKind::BadNumber { tag, text }.at(*line)))
    };
    if !record.capabilities().dice {
        return Ok(0);
    }
    record.set_seed(parse_number(SEED_TAG).transpose()?);
    parse_number(GIVEN_ROLLS_TAG).unwrap_or(Ok(0))
}

/// The result must be `*` or equal `scores`, whether the rules or the players ended the game.
fn apply_scores(
    game: &UnvalidatedGame,
    validated: &mut ValidatedGame,
    scores: Scores,
) -> Result<(), ReadError> {
    let ValidatedGame { record, position, .. } = validated;
    let (scores, is_over) = (GameResult::Scores(scores), position.outcome().is_some());
    let after_moves = game.result.map(|(line, result)| (line, result.to_string()));
    let in_tag = game.specified_tag("Result").map(|tag| (tag.line, tag.value.trim().to_owned()));
    for (line, text) in after_moves.into_iter().chain(in_tag) {
        let given = match GameResult::parse(&text) {
            Some(GameResult::Unfinished) => continue,
            Some(given @ GameResult::Scores(_)) => given,
            _ => return Err(ReadErrorKind::BadScores { text }.at(line)),
        };
        if !is_over && record.tag(TERMINATION_TAG).is_none() {
            return Err(ReadErrorKind::Unfinished { given, scores }.at(line));
        } else if given != scores {
            return Err(ReadErrorKind::WrongScores { given, scores }.at(line));
        } else if !is_over {
            record.declared = given;
        }
    }
    Ok(())
}

fn apply_result(
    game: &UnvalidatedGame,
    validated: &mut ValidatedGame,
    result: Option<(u64, GameResult)>,
) -> Result<(), ReadError> {
    let ValidatedGame { record, position, warnings } = validated;
    let Some((line, given)) = result else { return Ok(()) };
    let Some(outcome) = position.outcome() else {
        record.declared = given;
        return Ok(());
    };
    let agrees = given == outcome.into();
    if agrees || is_xboard_adjudication(&record.notes(record.end()).comment) {
        warnings.extend((!agrees).then_some(ParseWarning::ResultRestored { given }));
        // After a game has continued past a claimable draw, another ends it only if declared.
        if outcome.is_claimable() && record.continues_past_ending() {
            record.declared = outcome.into();
        }
        return Ok(());
    }
    record.declared = given;
    // In another program, a player may resign or lose on time where a draw could be claimed.
    if outcome.is_claimable() && !record.continues_past_ending() {
        warnings.push(ParseWarning::PlayedOn {
            number: position.move_number(),
            reason: outcome.reason,
        });
        if game.specified_tag("Rules").is_none() && record.tag(TERMINATION_TAG).is_none() {
            // At the tag limit this fails, and the game is rejected below.
            _ = record.set_tag(TERMINATION_TAG, Termination::Normal.as_str());
        }
    }
    match record.outcome() {
        Some(_) => {
            Err(ReadErrorKind::WrongResult { given, outcome, rules: record.rules() }.at(line))
        }
        None => Ok(()),
    }
}

/// With its legality test on, XBoard overrides an engine's result by the endings of chess.
fn is_xboard_adjudication(comment: &str) -> bool {
    let messages = ["False win claim", "False draw claim", "but bare king", "Xboard adjudication"];
    messages.iter().any(|message| comment.contains(message))
}

fn parse_start(game: &UnvalidatedGame, rules: Rules) -> Result<Position, ReplayError> {
    let Some(tag) = game.specified_tag("FEN") else { return Ok(Position::start(rules)) };
    let needs_repair = rules.variant().capabilities().escape && is_from_xboard(game);
    let repaired = needs_repair.then(|| repair_xboard_fen(rules, &tag.value)).flatten();
    Position::from_fen(rules, repaired.as_ref().unwrap_or(&tag.value)).map_err(|cause| {
        let progress = usize::from(!matches!(cause.kind, FenErrorKind::RankCount { .. }));
        ReplayError::new(progress, ReadErrorKind::Fen { cause: Box::new(cause) }.at(tag.line))
    })
}

/// Detects the diagram or the tag that XBoard adds to an engine-defined variant, or the square that
/// it writes in the FEN's fourth field.
fn is_from_xboard(game: &UnvalidatedGame) -> bool {
    let fourth_field = || game.specified_tag("FEN")?.value.split_whitespace().nth(3);
    let is_square =
        |field: &str| field.starts_with(|character: char| character.is_ascii_lowercase());
    let has_xboard_markers = game.has_xboard_diagram || game.tag("VariantMen").is_some();
    (has_xboard_markers && game.tag(FORMAT_TAG).is_none()) || fourth_field().is_some_and(is_square)
}

/// XBoard rewrites `w Ee -` as `w - e8`. This clears the fourth field, and restores both escapes if
/// the position is the starting array.
fn repair_xboard_fen(rules: Rules, fen: &str) -> Option<String> {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    *fields.get_mut(3).filter(|field| field.parse::<u32>().is_err())? = "-";
    let mut setup = Setup::from_fen(rules, &fields.join(" ")).ok()?;
    if setup.pieces().eq(Setup::start(rules).pieces()) {
        for side in Side::ALL {
            setup.set_escape(side, true);
        }
    }
    Some(setup.fen())
}
