//! A player's summary of how the pieces move and how a game ends under one ruleset.

use odwar_rules::{PieceKind, Provenance, Rules, Topic};

use super::style::{bold, format_item, format_paragraph};

pub fn format_guide(rules: Rules) -> String {
    let variant = rules.variant();
    let mut text = format_paragraph(0, &bold("Pieces"));
    for &kind in variant.piece_kinds().iter().rev() {
        let name = format!("{} {}", kind.letter(), rules.piece_name(kind));
        text += &format_item(2, &name, 12, &describe_piece(rules, kind));
    }
    // The options of `Topic::Turn` have no effect without dice.
    let turn_rules = (rules.settings())
        .filter(|(option, _)| option.topic == Topic::Turn && rules.dice().is_some())
        .filter_map(|(option, value)| option.meaning(&value));
    for sentence in variant.general_rule().into_iter().chain(turn_rules) {
        text += &format!("\n{}", format_paragraph(2, sentence));
    }
    text += &format!("\n{}", format_paragraph(0, &bold("Endings")));
    for ending in rules.endings() {
        let label = get_provenance_label(ending.provenance(variant));
        text += &format_item(2, "-", 2, &(ending.describe(rules) + label));
    }
    text
}

/// Returns an empty string if `kind` is from another game.
pub fn describe_piece(rules: Rules, kind: PieceKind) -> String {
    let Some(piece) = rules.piece(kind) else { return String::new() };
    let text = rules.rename_pieces(&piece.to_string());
    match piece.value.filter(|_| rules.variant().capabilities().scores) {
        Some(points) => format!("{text} Its capture scores {points}."),
        None => text,
    }
}

/// The suffix that marks a rule which the sources do not state.
pub fn get_provenance_label(provenance: Provenance) -> &'static str {
    match provenance {
        Provenance::Source => "",
        Provenance::Reconstruction => " [reconstruction]",
        Provenance::HouseRule => " [house rule]",
    }
}
