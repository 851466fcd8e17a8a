//! Openings from a file.

use std::borrow::Cow;

use odwar_pgn::{Entry, ReadError, Reader};
use odwar_rules::{Game, Move, Position, Rules, find_fen_warnings};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct OpeningError {
    /// Counted from 1.
    pub line: u64,
    pub cause: String,
}

impl From<ReadError> for OpeningError {
    fn from(error: ReadError) -> OpeningError {
        OpeningError { line: error.line, cause: error.kind.to_string() }
    }
}

/// Parses a file of openings, and truncates each to `max_plies`. Also returns the first warning;
/// there is only one because a book's openings usually all have the same.
///
/// `text` is either PGN, whose main lines are used, or has one opening on each line: moves, a FEN,
/// a FEN followed by `moves` and moves, or EPD. Lines that start with `#` are comments.
///
/// ```
/// use odwar_match::openings::parse_openings;
///
/// let text = "1. e3 e6 2. Nf3\nrnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR b - - 0 1 moves d7d6";
/// let (openings, _) = parse_openings(text, "shatranj".parse()?, 2)?;
/// assert_eq!(format!("{:?} {:?}", openings[0].moves(), openings[1].moves()), "[e2e3, e7e6] [d7d6]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// For the first opening that is illegal under `rules` or ends the game, or if there is none.
pub fn parse_openings(
    text: &str,
    rules: Rules,
    max_plies: usize,
) -> Result<(Vec<Game>, Option<String>), OpeningError> {
    let (mut games, mut warning) = (Vec::new(), None);
    if let Some(pgn) = extract_pgn(text) {
        for parsed in Reader::new(pgn.as_bytes()).assuming(rules) {
            let format_warning =
                |entry: &Entry| Some(format!("line {}: {}", entry.line, entry.warnings.first()?));
            warning = warning.or_else(|| parsed.as_ref().ok().and_then(format_warning));
            games.push(build_opening(parsed, rules, max_plies)?);
        }
    } else {
        let lines = (1..).zip(text.lines().map(str::trim));
        for (line, text) in lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')) {
            let (fen, moves) = split_fen_and_moves(text);
            let start =
                fen.map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen));
            let start = start.map_err(|cause| OpeningError { line, cause: cause.to_string() })?;
            let mut warnings = fen.into_iter().flat_map(|fen| find_fen_warnings(rules, fen));
            warning = warning
                .or_else(|| warnings.next().map(|warning| format!("line {line}: {warning}")));
            // The line is wrapped as PGN, to reuse the reader's move parser and error messages.
            let pgn = format!("[Rules \"{rules}\"] [FEN \"{}\"] {moves}", start.fen());
            for parsed in Reader::new(pgn.as_bytes()) {
                let game = build_opening(parsed, rules, max_plies);
                games.push(game.map_err(|error| OpeningError { line, ..error })?);
            }
        }
    }
    if games.is_empty() {
        return Err(OpeningError { line: 1, cause: "there is no opening in the file".to_owned() });
    }
    Ok((games, warning))
}

/// The PGN in `text`, or `None` if `text` has one opening on each line.
///
/// Text without tags is PGN if it has no FEN, and a line ends with a result or continues a game.
fn extract_pgn(text: &str) -> Option<Cow<'_, str>> {
    if text.lines().any(|line| line.trim_start().starts_with('[')) {
        return Some(text.into());
    }
    // Comment lines become empty, so that errors keep their line numbers.
    let lines: Vec<&str> = text
        .lines()
        .map(str::trim)
        .map(|line| if line.starts_with('#') { "" } else { line })
        .collect();
    let has_fen = lines.iter().any(|line| split_fen_and_moves(line).0.is_some());
    let has_result =
        |line: &&str| ["*", "1-0", "0-1", "1/2-1/2"].iter().any(|result| line.ends_with(result));
    let continues_game = |line: &&str| {
        let Some((number, rest)) = line.split_once('.') else { return false };
        number.parse::<u32>().is_ok_and(|number| number > 1 || rest.starts_with('.'))
    };
    let is_pgn = !has_fen && lines.iter().any(|line| has_result(line) || continues_game(line));
    is_pgn.then(|| lines.join("\n").into())
}

fn split_fen_and_moves(line: &str) -> (Option<&str>, &str) {
    if line.split_whitespace().next().is_none_or(|first| first.matches(['/', '／']).count() < 3) {
        return (None, line);
    }
    // "moves" is not a keyword inside a quoted EPD operand.
    match line.split_once(" moves ").filter(|(fen, _)| fen.matches('"').count() % 2 == 0) {
        Some((fen, moves)) => (Some(fen), moves),
        None => (Some(line), ""),
    }
}

/// Replays the main line under `rules`, which may differ from the rules of the record.
fn build_opening(
    parsed: Result<Entry, ReadError>,
    rules: Rules,
    max_plies: usize,
) -> Result<Game, OpeningError> {
    let Entry { record, line, .. } = parsed?;
    let build_error = |cause| OpeningError { line, cause };
    let has_default_start = *record.start() == Position::start(record.rules());
    let mut game = if has_default_start && record.rules().variant() == rules.variant() {
        Game::new(rules)
    } else {
        let start = Position::from_fen(rules, &record.start().fen());
        Game::from_position(start.map_err(|cause| build_error(cause.to_string()))?)
    };
    for node in record.main_line().take(max_plies) {
        let mv = record.move_at(node).filter(|&mv| mv != Move::Pass);
        let mv = mv.ok_or_else(|| build_error("it has a null move".to_owned()))?;
        game.play(mv)
            .map_err(|cause| build_error(format!("{mv} is illegal under {rules}: {cause}")))?;
    }
    match game.outcome() {
        Some(outcome) => Err(build_error(format!("the game is already over ({})", outcome.reason))),
        None => Ok(game),
    }
}
