//! Parses the `position` command.

use odwar_rules::{Game, Position, Rules, find_fen_warnings};

use crate::gui_compatibility::{
    IMPORTED_VARIANT_NOTE, clear_unclaimed_ending, has_start_placement,
};
use crate::parsing::format_excerpt;

/// A game, and notes on the assumptions made in parsing it.
type ParsedGame = (Game, Vec<String>);

/// `imported_rules` replace `rules` if the game starts from their piece placement.
pub fn parse_game(
    rules: Rules,
    imported_rules: Option<Rules>,
    text: &str,
) -> Result<ParsedGame, String> {
    let result = parse_with_rules(rules, text);
    let Some(imported_rules) = imported_rules else { return result };
    let is_imported = |game: &Game| has_start_placement(imported_rules, game.start());
    if result.as_ref().is_ok_and(|(game, _)| !is_imported(game)) {
        return result;
    }
    match parse_with_rules(imported_rules, text) {
        Ok((game, mut notes)) if is_imported(&game) => {
            notes.insert(0, IMPORTED_VARIANT_NOTE.to_owned());
            Ok((game, notes))
        }
        _ => result,
    }
}

fn parse_with_rules(rules: Rules, text: &str) -> Result<ParsedGame, String> {
    let mut words = text.split_whitespace();
    // A quoted operand of an EPD operation may contain the word "moves".
    let mut is_quoted = false;
    let precedes_moves = |word: &&str| {
        is_quoted ^= word.matches('"').count() % 2 == 1;
        is_quoted || !word.eq_ignore_ascii_case("moves")
    };
    let start_words: Vec<&str> = words.by_ref().take_while(precedes_moves).collect();
    let mut notes = Vec::new();
    let mut game = match start_words.as_slice() {
        [word] if word.eq_ignore_ascii_case("startpos") => Game::new(rules),
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => {
            let fen = fen.join(" ");
            notes.extend(find_fen_warnings(rules, &fen).iter().map(ToString::to_string));
            Game::from_position(Position::from_fen(rules, &fen).map_err(|error| error.to_string())?)
        }
        _ => {
            let actual = format_excerpt(&start_words.join(" "));
            return Err(format!(
                "position takes startpos or fen FEN, then moves, not \"{actual}\""
            ));
        }
    };
    let mut ending_note = clear_unclaimed_ending(&mut game);
    for (index, text) in words.enumerate() {
        game.play_text(text).map_err(|error| format!("illegal ply {}: {error}", index + 1))?;
        ending_note = clear_unclaimed_ending(&mut game).or(ending_note);
    }
    notes.extend(ending_note.map(str::to_owned));
    Ok((game, notes))
}
