//! The endings, and positions that have broken other engines.

use odwar_rules::variants::jetan::menus::{list_museum_rulesets, list_zillions_rulesets};
use odwar_rules::{Game, Position};

fn play_game(rules: &str, fen: &str, moves: &str) -> Game {
    let rules = rules.parse().unwrap();
    let start = if fen.is_empty() {
        Position::start(rules)
    } else {
        Position::from_fen(rules, fen).unwrap()
    };
    let mut game = Game::from_position(start);
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

fn format_ending(rules: &str, fen: &str, moves: &str) -> String {
    let game = play_game(rules, fen, moves);
    assert_eq!(game.legal_moves().is_empty(), game.outcome().is_some());
    game.outcome()
        .map_or("*".to_owned(), |outcome| format!("{} {}", outcome.result(), outcome.reason))
}

#[test]
fn manator_opening_is_legal() {
    let game = play_game("jetan,setup=facing,first=orange", "", "g10d7 d2d3 d7g4 d1g4");
    assert_eq!(
        game.position().fen(),
        "wadfcq1daw/tppppppppt/10/10/10/10/6F3/3P6/TPP1PPPPPT/WAD1CQFDAW b Ee - 0 3"
    );
}

#[test]
fn chief_capture_follows_chief_loss() {
    let fen = "q9/10/10/10/4c5/4P5/10/4C5/10/Q9 w - - 0 1";
    assert_eq!(format_ending("jetan", fen, "e5e6"), "1/2-1/2 chief-captured");
    assert_eq!(format_ending("jetan-modern", fen, "e5e6"), "*");
    assert_eq!(format_ending("jetan,chief-loss=lose", fen, "e5e6"), "1-0 chief-captured");
    assert_eq!(format_ending("jetan-modern", fen, "e3e6"), "1-0 chief-takes-chief");
}

#[test]
fn escape_right_distinguishes_repeated_placements() {
    let fen = "q8w/10/10/10/10/10/10/10/10/Q7WW w Ee - 0 1";
    let escape_and_return = "a1e1 j10j8 e1c1 j8i9 c1a1 i9j10";
    let shuffle = "a1b1 j10j8 b1a1 j8j10";
    let rules = "jetan,countdown=off";
    let game = play_game(rules, fen, escape_and_return);
    assert_eq!(game.position().fen().split(' ').next(), fen.split(' ').next());
    assert_ne!(game.position().key(), game.start().key());
    assert_eq!(format_ending(rules, fen, &format!("{escape_and_return} {shuffle}")), "*");
    assert_eq!(
        format_ending(rules, fen, &format!("{escape_and_return} {shuffle} {shuffle}")),
        "1/2-1/2 repetition"
    );
}

#[test]
fn bare_king_has_one_reply() {
    let fen = "1k6/2R5/8/8/8/8/5r2/6K1 w - - 0 1";
    assert_eq!(format_ending("shatranj", fen, "g1f2"), "*");
    assert_eq!(format_ending("shatranj", fen, "g1f2 b8c7"), "1/2-1/2 lone-kings");
    assert_eq!(format_ending("shatranj", fen, "g1f2 b8a8"), "1-0 bare-king");
    assert_eq!(format_ending("shatranj,bare-king=immediate", fen, "g1f2"), "1-0 bare-king");
    assert_eq!(format_ending("shatranj,bare-king=off", fen, "g1f2 b8a8"), "*");
}

#[test]
fn stalemate_follows_the_option() {
    let fen = "k7/p1K5/P7/8/8/8/8/8 b";
    for (value, result) in [("loses", "1-0"), ("wins", "0-1"), ("draw", "1/2-1/2")] {
        assert_eq!(
            format_ending(&format!("shatranj,stalemate={value}"), fen, ""),
            format!("{result} stalemate")
        );
    }
}

#[test]
fn countdown_requires_equal_sides() {
    let fen = "q8w/10/10/10/10/10/10/10/10/Q8A w - - 9 30";
    assert_eq!(play_game("jetan", fen, "").position().countdown(), Some(1));
    assert_eq!(format_ending("jetan", fen, "a1b1"), "1/2-1/2 countdown");
    assert_eq!(format_ending("jetan,countdown=same-pieces", fen, "a1b1"), "*");
    assert_eq!(
        format_ending("jetan,countdown=off,quiet-limit=5", fen, "a1b1"),
        "1/2-1/2 quiet-limit"
    );
}

#[test]
fn move_list_holds_the_maximum_move_count() {
    let fen = "q8p/10/10/2FFFFFF2/2FFCFFF2/2FFFFFF2/4F5/10/10/9Q w E - 0 1";
    for rules in ["jetan-free-wild", "jetan-free-wild,princess=fighting"] {
        let game = play_game(rules, fen, "");
        assert!(game.legal_moves().len() > 300);
        assert_eq!(game.position().perft(1), game.legal_moves().len() as u64);
        assert!(game.position().perft(2) > 300);
    }
}

#[test]
fn pinned_dabbaba_cannot_leap_past_pinner_or_king() {
    let game = play_game("chaturanga,elephant=dabbaba", "7k/8/4r3/4B3/4K3/8/8/8 w", "");
    assert!(game.legal_moves().iter().all(|mv| mv.from().unwrap().to_string() == "e4"));
}

#[test]
fn menus_list_distinct_rulesets() {
    let menu = list_zillions_rulesets();
    assert_eq!(menu.iter().filter(|entry| entry.empty_board).count(), 6);
    let played: std::collections::HashSet<_> = menu.iter().map(|entry| entry.rules).collect();
    assert_eq!((menu.len(), played.len()), (27, 21));
    assert_eq!(list_museum_rulesets().len(), 4);
}

#[test]
fn unpromoted_pawn_accepts_pawn_letter() {
    let fen = "7k/p2P4/8/8/8/8/8/K7 w";
    for text in ["d7d8", "d7d8p", "d8=P"] {
        assert_eq!(
            play_game("chaturanga", fen, text).position().fen(),
            "3P3k/p7/8/8/8/8/8/K7 b - - 0 1"
        );
    }
    assert!(play_game("shatranj", fen, "").play_text("d7d8p").is_err());
}

#[test]
fn makruk_count_draws_unless_the_last_move_checkmates() {
    let game = play_game("makruk", "k7/8/8/8/8/8/1p6/KR5R w - - 0 1", "a1b2");
    assert_eq!(game.position().fen(), "k7/8/8/8/8/8/1K6/1R5R b - 16 8 1");
    assert_eq!(game.position().countdown(), Some(9));
    let last_ply = "k7/8/1K6/8/8/8/8/6RR w - 16 16 9";
    assert_eq!(format_ending("makruk", last_ply, "h1h7"), "1/2-1/2 counting");
    assert_eq!(format_ending("makruk", last_ply, "h1h8"), "1-0 checkmate");
}

#[test]
fn makruk_pawn_promotes_on_the_sixth_rank() {
    let game = play_game("makruk", "7k/8/8/P7/7p/8/8/KM~6 w", "a6 h4h3m");
    let texts: Vec<_> = game.history().map(|(position, mv)| position.notate(mv)).collect();
    assert_eq!(texts, ["a6=M", "h3=M"]);
}
