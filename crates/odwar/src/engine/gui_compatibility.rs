//! Adapts to the conventions of other programs where they differ from Odwar's rules.

use odwar_rules::{Game, Position, Preset, Reason, Rules};

pub const AMBIGUOUS_VARIANT_NOTE: &str = "chaturanga has the Rajas on e1 and d8 here; what other \
    programs call chaturanga, with both on the e-file, is chaturanga-fairy";
pub const IMPORTED_VARIANT_NOTE: &str =
    "playing chaturanga-fairy, since this game begins with both Rajas on the e-file";

/// The presets that a GUI can select. Both protocols assume two players.
pub fn list_preset_names() -> impl Iterator<Item = &'static str> {
    Preset::all().filter(|preset| preset.variant.is_two_player()).map(|preset| preset.name)
}

/// The rules that a GUI may mean instead, if `rules` is an unmodified preset whose name other
/// programs use differently.
pub fn find_imported_rules(rules: Rules) -> Option<Rules> {
    rules.imported_variant().filter(|_| rules == rules.preset().rules())
}

pub fn has_start_placement(rules: Rules, position: &Position) -> bool {
    position.pieces().eq(Position::start(rules).pieces())
}

/// Clears an ending that a GUI leaves to the players to claim. Returns a note if there was one.
pub fn clear_unclaimed_ending(game: &mut Game) -> Option<&'static str> {
    let note = match game.outcome()?.reason {
        Reason::Repetition => "playing on, since nobody has claimed the draw by repetition",
        Reason::QuietLimit => {
            remove_quiet_limit(game);
            "playing on without the quiet limit, since nobody has claimed it"
        }
        _ => return None,
    };
    game.play_on();
    Some(note)
}

/// Past the limit every quiet move would end the game, so the search would score them all equally.
fn remove_quiet_limit(game: &mut Game) {
    let Ok(rules) = game.rules().with("quiet-limit", "off") else { return };
    let start = Position::from_fen(rules, &game.start().fen()).expect("a position's FEN is valid");
    for &mv in std::mem::replace(game, Game::from_position(start)).moves() {
        game.play_recorded(mv).expect("the moves were legal");
    }
}
