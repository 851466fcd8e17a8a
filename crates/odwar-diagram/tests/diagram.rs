//! Diagrams, parsed with an XML parser.

use std::collections::BTreeSet;

use odwar_diagram::{Diagram, Palette, PieceSet, Shape};
use odwar_rules::{Game, Move, Position, Preset, Setup};
use roxmltree::{Document, Node};

const JETAN_ENDING: &str = "4q5/10/10/3f6/10/10/10/10/10/W8Q b E - 0 1";

fn draw_fen(rules: &str, fen: &str) -> Diagram {
    Diagram::new(&Setup::from_fen(rules.parse().unwrap(), fen).unwrap())
}

fn draw_start(rules: &str) -> Diagram {
    Diagram::new(&Setup::start(rules.parse().unwrap()))
}

fn build_move(from: &str, to: &str) -> Move {
    Move::new(from.parse().unwrap(), to.parse().unwrap())
}

/// Reads each element that has this name or class.
fn map_elements<T>(diagram: &Diagram, name: &str, read: impl Fn(Node) -> T) -> Vec<T> {
    let svg = diagram.to_svg();
    let document = Document::parse(&svg).expect("well-formed XML");
    let matches = |node: &Node| node.has_tag_name(name) || node.attribute("class") == Some(name);
    document.descendants().filter(matches).map(read).collect()
}

fn get_texts(diagram: &Diagram, name: &str) -> Vec<String> {
    map_elements(diagram, name, |node| {
        node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
    })
}

fn get_number(node: Node, attribute: &str) -> i32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The name of the square with this corner, according to the printed coordinates.
fn get_square_name(diagram: &Diagram, x: i32, y: i32) -> String {
    let read_label = |text: Node| {
        (get_number(text, "x"), get_number(text, "y"), text.text().unwrap().to_owned())
    };
    let labels = map_elements(diagram, "coordinates", |all| {
        all.children().map(read_label).collect::<Vec<_>>()
    });
    let file = labels[0].iter().find(|label| (x..x + 100).contains(&label.0)).unwrap();
    let rank = labels[0].iter().find(|label| (y..y + 100).contains(&label.1)).unwrap();
    format!("{}{}", file.2, rank.2)
}

/// The squares at whose corners a path's figures start.
fn list_path_squares(diagram: &Diagram, class: &str) -> Vec<String> {
    let data =
        map_elements(diagram, class, |path| path.attribute("d").unwrap().to_owned()).concat();
    let square = |figure: &str| {
        let mut numbers = figure.split([' ', 'h', 'l', 'm']).map(|text| text.parse().unwrap());
        get_square_name(diagram, numbers.next().unwrap(), numbers.next().unwrap())
    };
    data.split('M').skip(1).map(square).collect()
}

fn list_uses(diagram: &Diagram) -> Vec<(String, i32, i32)> {
    map_elements(diagram, "use", |node| {
        let target = node.attribute(("http://www.w3.org/1999/xlink", "href")).unwrap();
        (target.strip_prefix('#').unwrap().to_owned(), get_number(node, "x"), get_number(node, "y"))
    })
}

fn list_defined_ids(diagram: &Diagram) -> Vec<String> {
    map_elements(diagram, "g", |group| group.attribute("id").map(str::to_owned))
        .into_iter()
        .flatten()
        .collect()
}

#[test]
fn pieces_are_on_their_squares_in_both_orientations() {
    for rules in ["jetan", "chaturanga"] {
        let setup = Setup::start(rules.parse().unwrap());
        for flipped in [false, true] {
            let diagram = Diagram::new(&setup).flipped(flipped);
            let drawn = list_uses(&diagram);
            assert_eq!(drawn.len(), setup.pieces().count());
            for ((id, x, y), placed) in drawn.into_iter().zip(setup.pieces()) {
                let name = placed.piece.to_string().to_lowercase().replace(' ', "-");
                assert_eq!(id, format!("odwar-colour-{name}"));
                assert_eq!(get_square_name(&diagram, x, y), placed.square.to_string());
            }
        }
    }
}

#[test]
fn flipped_rotates_board_and_turn_marker() {
    let diagram = draw_fen("jetan", JETAN_ENDING);
    let get_marker =
        |diagram: &Diagram| map_elements(diagram, "turn", |disc| get_number(disc, "cy"));
    assert_eq!(get_square_name(&diagram, 0, 900), "a1");
    assert_eq!(get_marker(&diagram), [50]);
    let diagram = diagram.flipped(true);
    assert_eq!(get_square_name(&diagram, 0, 900), "j10");
    assert_eq!(get_marker(&diagram), [950]);
}

#[test]
fn only_the_pieces_in_use_are_defined() {
    let expected = ["black-warrior", "black-princess", "orange-flier", "orange-princess"];
    let diagram = draw_fen("jetan", JETAN_ENDING);
    assert_eq!(list_defined_ids(&diagram), expected.map(|name| format!("odwar-colour-{name}")));
    assert!(list_defined_ids(&Diagram::new(&Setup::empty("jetan".parse().unwrap()))).is_empty());
}

#[test]
fn svg_is_self_contained() {
    for rules in ["jetan", "chaturanga"] {
        for palette in [Palette::Colour, Palette::Print] {
            let diagram = draw_start(rules).palette(palette);
            let used: BTreeSet<_> = list_uses(&diagram).into_iter().map(|(id, ..)| id).collect();
            assert_eq!(used, list_defined_ids(&diagram).into_iter().collect());
            for external_reference in ["var(", "url(", "<style", "currentColor"] {
                assert!(!diagram.to_svg().contains(external_reference), "{external_reference}");
            }
        }
    }
}

#[test]
fn jetan_is_checkered_and_the_ashtapada_is_marked() {
    let black = list_path_squares(&draw_start("jetan"), "black-squares");
    assert_eq!(black.len(), 50);
    assert_eq!(black[..6].join(" "), "a1 c1 e1 g1 i1 b2");
    assert!(list_path_squares(&draw_start("jetan"), "marks").is_empty());

    let marks = list_path_squares(&draw_start("chaturanga"), "marks").join(" ");
    assert_eq!(marks, "a1 d1 e1 h1 a4 d4 e4 h4 a5 d5 e5 h5 a8 d8 e8 h8");
    assert!(list_path_squares(&draw_start("chaturanga"), "black-squares").is_empty());
}

#[test]
fn the_last_move_is_outlined() {
    let diagram = draw_fen("jetan", JETAN_ENDING).last_move(build_move("g10", "d7")).flipped(true);
    assert_eq!(
        [list_path_squares(&diagram, "from"), list_path_squares(&diagram, "to")],
        [["g10"], ["d7"]]
    );
    assert!(list_path_squares(&diagram.last_move(None), "to").is_empty());

    let off_board = draw_start("chaturanga").last_move(build_move("a1", "j10"));
    assert_eq!(off_board.to_svg(), draw_start("chaturanga").to_svg());
}

#[test]
fn print_palette_is_greyscale_with_distinct_sides() {
    for (rules, south, north) in
        [("jetan", "#000000", "#ffffff"), ("chaturanga", "#ffffff", "#000000")]
    {
        let diagram = draw_start(rules)
            .palette(Palette::Print)
            .letters(true)
            .last_move(build_move("b2", "b3"));
        let svg = diagram.to_svg();
        for colour in svg.split("\"#").skip(1).filter(|rest| !rest.starts_with("odwar")) {
            assert_eq!(colour[..6], colour[..2].repeat(3));
        }
        let get_fill =
            |piece: Node| piece.first_child().unwrap().attribute("fill").unwrap().to_owned();
        let ends = map_elements(&diagram, "defs", |defs| {
            [defs.first_element_child(), defs.last_element_child()]
                .map(|end| get_fill(end.unwrap()))
        });
        assert_eq!(ends, [[south, north]]);
    }
}

#[test]
fn letters_are_shown_on_request() {
    let diagram = draw_fen("jetan", JETAN_ENDING);
    assert!(get_texts(&diagram, "letter").is_empty());
    assert_eq!(get_texts(&diagram.letters(true), "letter"), ["W", "Q", "F", "Q"]);
}

#[test]
fn the_status_names_the_mover_and_the_escapes() {
    for (rules, fields, status) in [
        ("jetan", "w Ee", "Black to move. Both sides still have the escape."),
        ("jetan", "b E", "Orange to move. Only Black still has the escape."),
        ("jetan", "w e", "Black to move. Only Orange still has the escape."),
        ("jetan", "w -", "Black to move. Neither side has the escape."),
        ("jetan,escape=none", "w -", "Black to move."),
    ] {
        let diagram = draw_fen(rules, &JETAN_ENDING.replace("b E", fields));
        assert_eq!(get_texts(&diagram, "status"), [status]);
    }
    assert_eq!(get_texts(&draw_start("chaturanga"), "status"), ["White to move."]);
}

#[test]
fn finished_game_shows_outcome_without_turn_marker() {
    let mut game = Game::new("chaturanga".parse().unwrap());
    for text in ["b1c3", "b8c6", "c3b1", "c6b8"].repeat(2) {
        game.play_text(text).unwrap();
    }
    let diagram = Diagram::from(&game);
    let ending = game.outcome().unwrap().describe(game.rules());
    assert_eq!(get_texts(&diagram, "status").join(" "), ending);
    assert!(get_texts(&diagram, "turn").is_empty());
    assert_eq!(list_path_squares(&diagram, "to"), ["b8"]);
    assert_eq!(Diagram::from(game.position()).to_svg(), diagram.last_move(None).to_svg());
}

#[test]
fn description_lists_the_full_position() {
    let diagram = draw_fen("jetan", JETAN_ENDING).last_move(build_move("a3", "a1"));
    assert_eq!(get_texts(&diagram, "title"), ["A Jetan position"]);
    let description = format!(
        "Orange to move. Only Black still has the escape. Last move: a3 to a1. \
         Black: Princess j1; Warrior a1. Orange: Princess e10; Flier d7. \
         Rules: jetan. FEN: {JETAN_ENDING}"
    );
    assert_eq!(get_texts(&diagram, "desc"), [description]);
}

#[test]
fn caption_markup_is_escaped() {
    let markup = r#"</title></text><script>alert("x")</script> &amp; ]]> <!-- '"#;
    let diagram = draw_start("jetan").caption(markup);
    assert!(get_texts(&diagram, "script").is_empty());
    assert_eq!(get_texts(&diagram, "title"), [markup]);
    assert_eq!(get_texts(&diagram, "caption").concat().replace(' ', ""), markup.replace(' ', ""));

    let with_invalid_characters = draw_start("jetan").caption("a\0b\u{1b}c\u{ffff}d");
    assert_eq!(get_texts(&with_invalid_characters, "caption"), ["a\u{fffd}b\u{fffd}c\u{fffd}d"]);
}

#[test]
fn long_caption_wraps_without_losing_text() {
    for (caption, separator, max_characters) in [
        (["Gahan of Gathol"; 12].join(" "), " ", 60),
        ("火星のチェス、ジェッタン。".repeat(8), "", 26),
        ("W".repeat(100), "", 26),
    ] {
        let diagram = draw_start("chaturanga").caption(&caption);
        let lines = get_texts(&diagram, "caption");
        assert_eq!(lines.join(separator), caption);
        for line in lines {
            assert!(line.chars().count() <= max_characters, "{line}");
            assert!(!line.starts_with(['、', '。']), "{line}");
        }
        let lower_edge =
            map_elements(&diagram, "svg", |page| get_number(page, "height") * 2 - 50)[0];
        assert!(
            map_elements(&diagram, "text", |text| get_number(text, "y"))
                .iter()
                .all(|&y| y < lower_edge)
        );
    }
}

#[test]
fn a_caption_keeps_its_line_breaks() {
    assert_eq!(
        get_texts(&draw_start("jetan").caption("One\r\n\nTwo\n"), "caption"),
        ["One", "", "Two"]
    );
    assert_eq!(draw_start("jetan").caption(" \n").to_svg(), draw_start("jetan").to_svg());
}

#[test]
fn shatranj_has_its_own_names_and_a_plain_board() {
    let (shatranj, chaturanga) = (draw_start("shatranj,quiet-limit=9"), draw_start("chaturanga"));
    assert_eq!(map_elements(&shatranj, "marks", |_| ()).len(), 0);
    assert_eq!(map_elements(&chaturanga, "marks", |_| ()).len(), 1);
    assert_eq!(get_texts(&shatranj, "title"), ["A shatranj position"]);
    let description = get_texts(&shatranj, "desc").concat();
    for name in ["Shah d1", "Firzan e1", "Fil c1", "Faras b1", "Rukh a1", "Baidaq a2"] {
        assert!(description.contains(name), "{description}");
    }
}

#[test]
fn figurines_replace_only_chaturangas_drawings() {
    let figurines = |rules| draw_start(rules).piece_set(PieceSet::Figurines);
    let ids =
        map_elements(&figurines("shatranj"), "g", |node| node.attribute("id").map(str::to_owned));
    assert_eq!(ids.iter().flatten().filter(|id| id.contains("-figurine-")).count(), 12);
    assert_eq!(figurines("jetan").to_svg(), draw_start("jetan").to_svg());
}

#[test]
fn moves_of_draws_four_marker_kinds() {
    let count_markers = |rules, fen, square: &str| {
        let diagram = draw_fen(rules, fen).moves_of(square.parse().ok());
        ["move", "capture", "capture-only", "escape"]
            .map(|class| map_elements(&diagram, class, |_| ()).len())
    };
    assert_eq!(count_markers("shatranj", "8/8/8/2r5/3P4/8/8/8", "d4"), [1, 1, 1, 0]);
    assert_eq!(count_markers("shatranj", "8/8/8/8/3p4/8/8/8", "d4"), [1, 0, 2, 0]);
    assert_eq!(count_markers("shatranj", "8/8/8/8/3p4/8/8/8", "a1"), [0; 4]);
    assert_eq!(count_markers("jetan", "10/10/10/10/10/4Q5/10/10/10/10 w E", "e5"), [48, 0, 0, 51]);
}

#[test]
fn shapes_rotate_with_the_board_and_differ_in_print() {
    let shapes = ["a1a3", "Ra1c1", "Bh8", "Yj10"].map(|text| text.parse::<Shape>().unwrap());
    let diagram = draw_start("shatranj").shapes(shapes).palette(Palette::Print);
    let get_transforms = |diagram: &Diagram, class| {
        map_elements(diagram, class, |node| node.attribute("transform").unwrap().to_owned())
    };
    assert_eq!(
        get_transforms(&diagram, "arrow"),
        ["translate(50 750) rotate(-90.00)", "translate(50 750) rotate(0.00)"]
    );
    assert_eq!(
        get_transforms(&diagram.clone().flipped(true), "ring"),
        ["translate(50 750) rotate(0.00)"]
    );
    let is_dashed =
        |node: Node| node.children().any(|child| child.has_attribute("stroke-dasharray"));
    assert_eq!(map_elements(&diagram, "arrow", is_dashed), [false, true]);
}

#[test]
fn shape_parser_distinguishes_brush_from_file_letter() {
    for (text, expected) in [("b2", "Gb2"), ("B2B4", "Gb2b4"), ("Bb2", "Bb2"), ("yj10a1", "Yj10a1")]
    {
        assert_eq!(text.parse::<Shape>().unwrap().to_string(), expected);
    }
    for text in ["", "G", "e", "Xe2e4", "e2e4e5", "é2", "k1", "2e4"] {
        assert!(text.parse::<Shape>().is_err(), "{text}");
    }
}

#[test]
fn status_can_be_replaced_or_omitted() {
    assert_eq!(get_texts(&draw_start("jetan").status("黒の番"), "status"), ["黒の番"]);
    for name in ["status", "turn"] {
        assert_eq!(map_elements(&draw_start("jetan").status(""), name, |_| ()).len(), 0);
    }
}

#[test]
fn every_preset_is_drawn_with_both_piece_sets() {
    for position in Preset::all().map(|preset| Position::start(preset.rules())) {
        for piece_set in [PieceSet::Odwar, PieceSet::Figurines] {
            let diagram = Diagram::from(&position).piece_set(piece_set);
            assert_eq!(map_elements(&diagram, "use", |_| ()).len(), position.pieces().count());
        }
    }
}

#[test]
fn four_seats_share_drawings_and_the_status_has_scores_and_dice() {
    let mut game = Game::new("chaturaji".parse().unwrap());
    let get_status = |game: &Game| get_texts(&Diagram::from(game), "status").join(" ");
    assert_eq!(get_status(&game), "South 0, West 0, North 0, East 0. South to throw.");
    game.play_text("31").unwrap();
    assert!(get_status(&game).ends_with(". South to play 3 and 1."));
    let expected = ["pawn", "boat", "horse", "elephant", "king"];
    let ids = list_defined_ids(&Diagram::from(&game));
    assert_eq!(ids, expected.map(|kind| format!("odwar-colour-chaturaji-{kind}")));
}
