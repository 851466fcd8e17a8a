//! Null moves, play past a claim, time forfeits, and text from other input methods.

use odwar_rules::{Game, Move, Position, Reason, Rules, Side, Square};

fn parse_position(rules: &str, fen: &str) -> Position {
    Position::from_fen(rules.parse().unwrap(), fen).unwrap()
}

#[test]
fn play_on_clears_repetition_and_quiet_limit() {
    for (rules, reason) in [
        ("shatranj", Reason::Repetition),
        ("shatranj,quiet-limit=4,repetition=off", Reason::QuietLimit),
    ] {
        let mut game = Game::new(rules.parse().unwrap());
        assert!(!game.play_on());
        for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(' ') {
            game.play_text(text).unwrap();
        }
        assert_eq!(game.outcome().unwrap().reason, reason);
        assert!(game.play_on());
        let played_on = game.clone();
        game.play_text("e3").unwrap();
        let (before, mv) = game.history().next_back().unwrap();
        assert_eq!(before.notate(mv), "e3");
        game.undo();
        assert_eq!(game, played_on);
    }
}

#[test]
fn play_on_keeps_other_endings() {
    let mut game = Game::from_position(parse_position("shatranj", "8/8/8/8/8/k7/8/K7 w"));
    assert!(!game.play_on());
    assert_eq!(game.outcome().unwrap().reason, Reason::LoneKings);
}

#[test]
fn null_moves_are_accepted_except_in_check() {
    let start = Game::new("shatranj".parse().unwrap());
    let mut game = start.clone();
    assert!(game.play(Move::Pass).is_err());
    for code in ["pass", "e7e6", "pass", "pass"] {
        game.play_recorded(code.parse().unwrap()).unwrap();
    }
    assert_eq!(game.position().fen(), "rnbkqbnr/pppp1ppp/4p3/8/8/8/PPPPPPPP/RNBKQBNR w - - 2 3");
    assert!(game.repeatable_keys().is_empty());
    while game.undo().is_some() {}
    assert_eq!(game, start);

    let mut checked = Game::from_position(parse_position("shatranj", "k6r/8/8/8/8/8/P7/7K w"));
    let message = checked.play_recorded(Move::Pass).unwrap_err().to_string();
    assert!(message.contains("in check from the Rukh on h8"), "{message}");
}

#[test]
fn timeout_against_lone_royal_piece_is_a_draw() {
    let lone_raja = "k7/8/8/8/8/8/8/KR6 w";
    let lone_princess = "q9/10/10/10/10/10/10/10/10/QC8 w";
    for (rules, fen, loses) in [
        ("chaturanga-fairy", lone_raja, false),
        ("chaturanga-fairy,stalemate=wins", lone_raja, true),
        ("jetan", lone_princess, false),
        ("jetan,princess=unwary", lone_princess, false),
        ("jetan,princess=fighting", lone_princess, true),
    ] {
        assert_eq!(parse_position(rules, fen).loses_on_time(Side::South), loses, "{rules}");
        assert!(parse_position(rules, fen).loses_on_time(Side::North), "{rules}");
    }
}

#[test]
fn full_width_text_and_figurines_are_parsed() {
    assert_eq!("ｇ１０".parse::<Square>(), "g10".parse());
    assert_eq!(
        "ｊｅｔａｎーｆｒｅｅ、\u{3000}ｔｈｏａｔ＝ｗｉｌｄ".parse::<Rules>(),
        "jetan-free,thoat=wild".parse()
    );
    let start = Position::start("shatranj".parse().unwrap());
    for text in ["♘f3", "♞f3", "Ｎｆ３！", "ｇ１－ｆ３", "g1−f3"] {
        assert_eq!(start.parse_move(text).unwrap().to_string(), "g1f3", "{text}");
    }
    assert_eq!(start.parse_move("♝e3").unwrap().to_string(), "c1e3");
    assert_eq!(
        parse_position("shatranj", "♚♜６／8/8/8/8/8/8/♔♘6 ｂ").fen(),
        "kr6/8/8/8/8/8/8/KN6 b - - 0 1"
    );

    let rules: Rules = "ｃｈａｔｕｒａｊｉ，ｄｉｃｅ＝ｎｏｎｅ".parse().unwrap();
    for text in ["♘c3", "Ｈｂ１－ｃ３"] {
        assert_eq!(Position::start(rules).parse_move(text).unwrap().to_string(), "b1c3");
    }
}

#[test]
fn king_reach_excludes_attacked_squares() {
    let setup =
        odwar_rules::Setup::from_fen("shatranj".parse().unwrap(), "1r6/8/8/8/8/8/8/K7").unwrap();
    assert_eq!(format!("{:?}", setup.reach("a1".parse().unwrap())), "[a2]");
}
