//! The properties of the sprite that the web pages depend on.

use std::collections::BTreeSet;

use odwar_diagram::{Diagram, PIECE_SPRITE};
use odwar_rules::{Setup, Variant};
use roxmltree::{Document, Node};

#[test]
fn every_kind_of_piece_has_one_symbol() {
    let sprite = Document::parse(PIECE_SPRITE).unwrap();
    let symbols: Vec<_> = sprite.root_element().children().filter(Node::is_element).collect();
    let mut ids: Vec<_> = symbols.iter().map(|symbol| symbol.attribute("id").unwrap()).collect();
    let kinds = Variant::ALL.into_iter().flat_map(Variant::piece_kinds);
    let expected: BTreeSet<_> = kinds.map(|kind| kind.symbol()).collect();
    ids.sort_unstable();
    assert_eq!(ids, Vec::from_iter(expected));
    for symbol in symbols {
        assert_eq!(symbol.attribute("viewBox"), Some("0 0 100 100"));
    }
}

#[test]
fn drawings_are_plain_shapes_in_the_three_colours() {
    let paints = ["none", "var(--piece-fill)", "var(--piece-line)", "var(--piece-halo)"];
    let sprite = Document::parse(PIECE_SPRITE).unwrap();
    let symbols = sprite.root_element().children();
    for shape in symbols.flat_map(|symbol| symbol.children()).filter(Node::is_element) {
        assert!(shape.has_tag_name("path") || shape.has_tag_name("circle"), "{shape:?}");
        assert!(!shape.has_attribute("style"), "{shape:?}");
        for paint in ["fill", "stroke"] {
            assert!(paints.contains(&shape.attribute(paint).unwrap_or("inherited")), "{shape:?}");
        }
    }
}

#[test]
fn the_recommended_colours_are_those_of_the_diagrams() {
    let sprite = Document::parse(PIECE_SPRITE).unwrap();
    let comment = sprite.descendants().find(Node::is_comment).unwrap().text().unwrap();
    let diagrams = ["jetan", "chaturanga"]
        .map(|rules| Diagram::new(&Setup::start(rules.parse().unwrap())).to_svg())
        .concat();
    let words = comment.split([' ', ',', '\n']);
    let colours: Vec<_> = words.filter(|word| word.starts_with('#')).collect();
    assert_eq!(colours.len(), 4 * 3 + 3 * 2);
    for colour in colours {
        assert!(diagrams.contains(colour), "no diagram uses {colour}");
    }
}
