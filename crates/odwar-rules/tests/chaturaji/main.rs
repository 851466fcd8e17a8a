//! Chaturaji's rules and error messages.

mod properties;
mod reference;

use odwar_rules::{Game, Move, Position, Rules, Seat, Variant};

const START: &str =
    "wBwP2nKnEnHnB/wHwP2nPnPnPnP/wEwP6/wKwP6/6ePeK/6ePeE/sPsPsPsP2ePeH/sBsHsEsK2ePeB";

fn parse_rules(options: &str) -> Rules {
    format!("chaturaji,{options}").parse().unwrap()
}

fn play_moves(options: &str, fen: &str, moves: &str) -> Position {
    let mut game = Game::from_position(Position::from_fen(parse_rules(options), fen).unwrap());
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game.position().clone()
}

fn describe_piece(position: &Position, square: &str) -> String {
    position.piece_at(square.parse().unwrap()).map_or(String::new(), |piece| piece.to_string())
}

fn get_ending(position: &Position) -> Option<(&'static str, String)> {
    position.outcome().map(|outcome| (outcome.reason.name(), position.result()))
}

#[test]
fn start_position_and_turn_order() {
    assert_eq!(Position::start(parse_rules("")).fen(), format!("{START} s - 0-0-0-0 0-0-0-0 0 1"));
    let round = play_moves("dice=none", START, "a2a3 b8c8 h7h6 g1f1");
    assert_eq!((round.turn(), round.move_number()), (Seat::South, 2));
}

#[test]
fn die_faces_select_pieces() {
    let moves = |roll| play_moves("", START, &format!("31 a3 Hc3 {roll}")).legal_moves().len();
    // West has four pawns' and two king's moves, a boat's, and two horse's.
    assert_eq!(["11", "55", "22", "33", "15", "25", "63"].map(moves), [6, 6, 1, 2, 6, 7, 2]);
    assert_eq!(describe_piece(&play_moves("", START, "22 Bc3 Bxa5"), "a5"), "South boat");
    // A die that is of no use at first is kept until the other move opens the way.
    assert_eq!(play_moves("", START, "63 Hc3").dice().unwrap().faces(), [6]);
    assert_eq!(play_moves("", START, "64").turn(), Seat::West);
    assert_eq!(play_moves("pass=on", START, "31 a3 pass").turn(), Seat::West);
}

#[test]
fn perft_counts_rolls_and_moves() {
    let perft = |options, depth| Position::start(parse_rules(options)).perft(depth);
    assert_eq!([perft("", 1), perft("dice=one", 1), perft("dice=none", 1)], [10, 4, 9]);
    // Pawns and king have 6 moves, the boat 1, the horse 2; after 44, West has ten throws.
    assert_eq!(perft("", 2), 4 * (6 + 1 + 2) + 10);
}

#[test]
fn three_kings_score_requires_own_king() {
    let last = |own| format!("7nP/8/8/8/8/8/8/sE3nK2{own} s 44 13-5-0-0 2-0-0-0");
    assert_eq!(
        get_ending(&play_moves("", &last("sK"), "Exe1")),
        Some(("three-kings", "54-5-0-0".into()))
    );
    let kingless = play_moves("end=last-army", &last("sP"), "Exe1");
    assert_eq!(
        (kingless.scores().unwrap().to_string(), kingless.outcome()),
        ("18-5-0-0".into(), None)
    );
}

#[test]
fn endings_follow_the_options() {
    let two_kings = "7nP/8/8/8/8/8/8/sE3nK2sK s 4 0-5-0-5 0-1-0-1";
    assert_eq!(
        get_ending(&play_moves("", two_kings, "Exe1")),
        Some(("last-king", "5-5-0-5".into()))
    );
    assert_eq!(
        play_moves("", two_kings, "Exe1").outcome().unwrap().describe(parse_rules("")),
        "Only one king is left. South, West and East share first place with 5 points."
    );
    assert_eq!(get_ending(&play_moves("end=last-army", two_kings, "Exe1")), None);
    let swept_off = play_moves("end=last-army,kingless=removed", two_kings, "Exe1");
    assert_eq!(get_ending(&swept_off), Some(("last-army", "5-5-0-5".into())));
    assert_eq!(get_ending(&play_moves("quiet-limit=1", START, "44 44 44")), None);
    assert_eq!(
        get_ending(&play_moves("quiet-limit=1", START, "44 44 44 44")).unwrap().0,
        "quiet-limit"
    );
    let stuck = play_moves("end=last-army", "8/8/8/3nP4/3sP4/8/8/8", "");
    assert_eq!(get_ending(&stuck).unwrap().0, "no-moves");
}

#[test]
fn kingless_army_follows_the_option() {
    let after = |value| play_moves(&format!("kingless={value}"), START, "22 Bc3 Bxa5");
    let state =
        |position: Position| (position.turn(), position.pieces().count(), position.result());
    assert_eq!(state(after("plays")), (Seat::West, 31, "*".into()));
    assert_eq!(state(after("frozen")), (Seat::North, 31, "*".into()));
    assert_eq!(state(after("removed")), (Seat::North, 24, "*".into()));
    assert_eq!(after("removed").scores().unwrap().to_string(), "5-0-0-0");
}

#[test]
fn boat_triumph_captures_three_boats() {
    let boats = "4nK3/8/8/3wBnB3/4eB3/8/1sB6/3sK4 s 2";
    assert_eq!(play_moves("triumph=on", boats, "Bd4").scores().unwrap().to_string(), "6-0-0-0");
    assert_eq!(play_moves("", boats, "Bd4").scores().unwrap().to_string(), "0-0-0-0");
}

#[test]
fn pawn_promotes_to_the_piece_of_its_file() {
    let board = "7nK/1sPsPsP4/8/8/8/8/6wP1/1sH1sK4";
    let becomes = |value: &str, turn: &str, to: &str| {
        describe_piece(
            &play_moves(&format!("dice=none,promotion={value}"), &format!("{board} {turn}"), to),
            to,
        )
    };
    assert_eq!(becomes("lost", "s", "c8"), "South elephant");
    assert_eq!(becomes("lost", "s", "b8"), "South pawn");
    assert_eq!(becomes("file", "s", "b8"), "South horse");
    assert_eq!(becomes("file", "s", "d8"), "South pawn");
    assert_eq!(becomes("none", "s", "c8"), "South pawn");
    assert_eq!(becomes("lost", "w", "h2"), "West horse");
}

#[test]
fn seeded_dice_are_uniform() {
    let start = Position::start(parse_rules(""));
    let mut counts = [[0; 6]; 6];
    for seed in 0..3600 {
        let Some(Move::Roll(roll)) = start.seeded_roll(seed) else { panic!("a roll is due") };
        counts[usize::from(roll.faces()[0] - 1)][usize::from(roll.faces()[1] - 1)] += 1;
    }
    assert!(counts.as_flattened().iter().all(|count| (65..135).contains(count)), "{counts:?}");
}

#[test]
fn move_text_accepts_common_forms() {
    let position = play_moves("dice=none", "4nK3/1sP6/8/8/8/1wP6/sP1sP5/1sH1sK4", "");
    let read = |text| position.notate(position.parse_move(text).unwrap());
    for text in ["b1c3", "B1C3", "Hb1-c3", "Hc3", "hc3", "Nc3", " b1 - c3 ", "Hc3!?"] {
        assert_eq!(read(text), "Hb1-c3", "{text}");
    }
    assert_eq!(["a3", "axb3", "cb3"].map(read), ["a2-a3", "a2xb3", "c2xb3"]);
    assert_eq!(read("b8"), "b7-b8");
}

#[test]
fn illegal_moves_report_the_cause() {
    let forks = "4nK3/8/8/8/8/1wP6/sP1sP5/sE2sK4 s 14";
    for (options, fen, before, text, message) in [
        ("", START, "", "a2a3", "South must throw the dice first: write the throw as in S:31"),
        ("", START, "", "Hc3", "South must throw the dice first: write the throw as in S:31"),
        ("", START, "", "W:31", "it is South's turn"),
        ("", START, "", "3", "under these rules a throw is two dice, showing 1, 2, 3, 4, 5 or 6"),
        ("dice=one", START, "", "6", "under these rules a throw is one die, showing 2, 3, 4 or 5"),
        ("dice=none", START, "", "31", "these rules have no dice"),
        ("", START, "31", "31", "South must move, and not throw"),
        ("", START, "31", "pass", "under these rules a player must move if possible"),
        ("", START, "31", "a1c3", "the boat moves on a 2, and the dice leave 3 and 1"),
        ("", START, "31", "e4e5", "there is no piece on e4"),
        ("", START, "31", "a2a9", "a9 is not on the board"),
        ("", START, "31", "b5c5", "the pawn on b5 is West's, and it is South's turn"),
        ("", START, "31", "b1d2", "d2 holds South's own pawn"),
        ("", START, "31", "a2a4", "the pawn cannot go from a2 to a4 under these rules"),
        ("", START, "31", "He5", "no such horse can go to e5"),
        ("", START, "31", "Kb1c3", "the piece on b1 is the horse, not the king"),
        ("", START, "31", "a3=E", "this move promotes to nothing, not to the elephant"),
        (
            "",
            START,
            "31",
            "四",
            "write a move as its two squares, such as e2e3, or in algebraic notation",
        ),
        ("", forks, "", "a1a8", "the elephant is blocked on a2"),
        ("", forks, "", "b3", "it could mean a2b3 or c2b3"),
        ("", "8/8/8/8/8/8/8/sK7", "", "a1a2", "the game is over (0-0-0-0, last-king)"),
    ] {
        let error = play_moves(options, fen, before).parse_move(text).unwrap_err();
        assert_eq!((error.text.as_str(), error.kind.to_string().as_str()), (text, message));
    }
}

#[test]
fn invalid_fens_report_the_cause() {
    let board = |last: &str| format!("nK7/8/8/8/8/8/8/{last}");
    for (fen, message) in [
        (String::new(), "it is empty"),
        (board("sK8"), "rank 1, \"sK8\", has 9 squares instead of 8"),
        (board("K7"), "\"K7\" on rank 1 is not a piece"),
        (board("sKsK6"), "there is more than one South king"),
        (board("sK7 x"), "the army to play is \"x\""),
        (board("sK7 s 71"), "the third field, \"71\""),
        (board("sK7 s - 0-0-0"), "the fourth field, \"0-0-0\""),
        (board("sK7 s - 0-0-0-0 3-0-0-0"), "more kings are counted as captured than are missing"),
        (board("sK7 s - 0-0-0-0 0-0-0-0 0 y"), "the counter \"y\""),
        (board("sK7 s - 0-0-0-0 0-0-0-0 0 1 x"), "\"x\" follows the last field"),
    ] {
        let error = Position::from_fen(parse_rules(""), &fen).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(Position::from_fen(parse_rules("kingless=removed"), &board("sP7")).is_err());
}

#[test]
fn rule_strings_round_trip_and_report_errors() {
    for preset in Variant::Chaturaji.presets() {
        assert_eq!(preset.name.parse::<Rules>().unwrap().to_string(), preset.name);
    }
    assert_eq!(parse_rules("dice=two, Triumph = ON,").to_string(), "chaturaji,triumph=on");
    for (text, message) in [
        ("chaturaj", "Did you mean \"chaturaji\"?"),
        (
            "chaturaji,elephant=alfil",
            "\"elephant\" is an option of another game; Chaturaji has dice,",
        ),
        ("chaturaji,dice", "\"dice\" needs \"=\" and a value: two, long, one or none"),
        ("chaturaji,dice=lng", "Did you mean \"long\"?"),
        ("chaturaji,quiet-limit=0", "which takes a number from 1 to 200"),
    ] {
        let error = text.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
