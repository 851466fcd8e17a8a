//! Diagrams of knight's tours.

use odwar_diagram::TourDiagram;
use odwar_tour::{Historic, Path};
use roxmltree::{Document, Node};

fn find_by_class<'a>(svg: &'a Document, class: &str) -> Option<Node<'a, 'a>> {
    svg.descendants().find(|node| node.attribute("class") == Some(class))
}

#[test]
fn the_line_and_the_numbers_follow_the_path() {
    let path = Path::read("a1 c2 a3", "4x3".parse().ok()).unwrap();
    let text = TourDiagram::new(&path).caption("<b> & \u{1}").to_svg();
    let svg = Document::parse(&text).unwrap();
    assert_eq!(
        find_by_class(&svg, "moves").unwrap().attribute("points"),
        Some("50,250 250,150 50,50")
    );
    let numbers =
        find_by_class(&svg, "steps").unwrap().children().filter(|node| node.has_tag_name("text"));
    let numbers: Vec<_> =
        numbers.map(|node| (node.text().unwrap(), node.attribute("x").unwrap())).collect();
    assert_eq!(numbers, [("1", "50"), ("2", "250"), ("3", "50")]);
    assert_eq!(find_by_class(&svg, "caption").unwrap().text(), Some("<b> & \u{fffd}"));
}

#[test]
fn only_a_closed_tour_is_drawn_back_to_its_start() {
    for tour in Historic::ALL.iter().map(Historic::tour) {
        let text = TourDiagram::new(&tour).numbers(false).to_svg();
        let svg = Document::parse(&text).unwrap();
        assert_eq!(find_by_class(&svg, "closing").is_some(), tour.is_closed());
        assert!(
            !find_by_class(&svg, "steps").unwrap().children().any(|node| node.has_tag_name("text"))
        );
    }
}
