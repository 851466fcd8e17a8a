//! `odwar play`, with its input piped in.

use crate::support::{assert_contains, run_failing, run_odwar};
use crate::uci::DRAW_ON_OFFER;

fn play(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let fixed = ["play", "--no-save", "--seed", "1", "--movetime", "50"];
    let output = run_odwar(&[&fixed, flags].concat(), input);
    assert_eq!((output.exit_code, output.stderr.as_str()), (0, ""), "{}", output.stdout);
    output.stdout
}

fn extract_fens(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.matches('/').count() >= 7).collect()
}

#[test]
fn engine_replies_and_undo_takes_back_both_moves() {
    let text = play(&[], "undo\nfen\nFd1-g4\nhistory\nundo\nfen\n");
    assert_contains(&text, "You play Black against level 3, under jetan.");
    assert_contains(&text, "You have no move to take back.");
    assert_contains(&text, "Black played Fd1-g4, by way of e2 and f3.");
    assert_contains(&text, "Orange played");
    assert_contains(&text, "2. Black> history 1.Fd1-g4 ");
    assert_eq!(extract_fens(&text)[0], extract_fens(&text)[1]);
    assert!(text.is_ascii() && !text.contains('\x1b'), "{text}");
}

#[test]
fn side_flag_uses_the_games_colour_names() {
    for (rules, side, first_mover, file_labels) in
        [("jetan", "Orange", "Black", "j  i"), ("shatranj", "black", "White", "h  g")]
    {
        let text = play(&["--rules", rules, "--side", side], "undo\n");
        assert_contains(&text, &format!("{first_mover} played"));
        assert_contains(&text, "You have no move to take back.");
        assert!(text.contains(&format!("\n    {file_labels}")), "{text}");
    }
    assert_contains(
        &run_failing(1, &["play", "--side", "white"]),
        "its sides are Black and Orange",
    );
    assert_contains(&run_failing(2, &["play", "--level", "9"]), "the levels are 1 to 8");
}

#[test]
fn win_is_reported_with_its_reason() {
    let text =
        play(&["--moves", "d1g4 a9b7 g4d7 b7a9"], "hint\nd7e10\ne2e3\nhint\nundo\nnew\nfen\n");
    assert_contains(&text, "The Orange Princess on e10 is attacked by the Flier on d7!");
    assert_contains(&text, "Hint: Fd7xe10");
    assert_eq!(text.matches("1-0 Black wins: the Princess is captured.").count(), 3);
    assert_contains(&text, "3. Black> new");
    assert!(extract_fens(&text)[0].ends_with("WADFCQFDAW w Ee - 0 1"));
}

#[test]
fn invalid_input_is_explained_and_plays_no_move() {
    let long = "e".repeat(100_000);
    let input = [
        b"c1c4\ne2e4\ne9e8\nhnit\nresign now\nlevel 0\nmoves k1\ne5\n\xff\x1b[2J\n",
        long.as_bytes(),
        b"\nhistory\n",
    ];
    let text = play(&[], input.concat());
    for phrase in [
        "You cannot play \"c1c4\": the Dwar is blocked on c2.",
        "Did you mean \"e2e3\"?",
        "the Panthan on e9 is Orange's",
        "\"hnit\" is neither a move nor a command. Did you mean \"hint\"?",
        "takes nothing after it",
        "There is no level \"0\"",
        "\"k1\" is not a square",
        "No move has been played.",
    ] {
        assert_contains(&text, phrase);
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn drawing_capture_requires_confirmation() {
    let ends_in_draw = |input| {
        let text = play(&["--fen", DRAW_ON_OFFER], input);
        assert_contains(&text, "This capture ends the game. Draw: a Chief is captured");
        text.contains("1/2-1/2")
    };
    assert!(ends_in_draw("e3f4\nyes\n") && ends_in_draw("e3f4\ne3xf4\n"));
    assert!(
        !ends_in_draw("e3f4\n")
            && !ends_in_draw("e3f4\n\ny\n")
            && !ends_in_draw("e3f4\nboard\ny\n")
    );
    assert!(
        !play(&["--fen", DRAW_ON_OFFER, "--rules", "jetan-modern"], "e3f4\n")
            .contains("This capture")
    );
}

#[test]
fn square_lists_the_moves_of_its_piece() {
    let text = play(&[], "e2\nmoves f1\na9\na1\nmoves\nrules\nhelp\nflip\n");
    assert!(text.contains(" 3  .  .  . ( )( )( ) .  .  .  .  3"), "{text}");
    assert_contains(
        &text,
        "Black Panthan on e2. One step forward, sideways or diagonally forward. Moves: d3 e3 f3",
    );
    assert_contains(&text, "squares by the escape)");
    assert_contains(&text, "Moves: a8 b7 c8");
    assert_contains(&text, "It has no move now.");
    assert_contains(&text, "Thoat a2 a3 b4 c3");
    assert_contains(&text, "Dwar Exactly 3 orthogonal steps");
    assert_contains(&text, "resign Give the game up.");
    assert!(text.contains("\n    j  i  h"), "{text}");
}

#[test]
fn game_ends_by_resignation_or_agreement() {
    let text = play(&[], "resign\ne2e3\nundo\ne2e3\n");
    assert_eq!(text.matches("0-1 Orange wins: Black resigns.").count(), 2);
    assert_eq!(text.matches("Black played").count(), 1);

    assert_contains(&play(&[], "draw\n"), "Orange declines the draw");
    let winning = "q9/10/10/10/10/10/10/10/PPP7/2DFCQ4 w - - 0 1";
    assert_contains(&play(&["--fen", winning], "draw\n"), "1/2-1/2 Draw by agreement.");

    let text = play(&["--side", "both"], "e2e3\ndraw\nn\ne9e8\ndraw\ny\n");
    assert_contains(&text, "Black declines the draw");
    assert_contains(&text, "Draw by agreement.");
}

#[test]
fn resign_and_draw_accept_a_side_or_a_name() {
    let play_both_sides = |input| play(&["--side", "both"], input);
    assert_contains(&play_both_sides("resign orange\n"), "1-0 Black wins: Orange resigns.");
    assert_contains(&play_both_sides("e2e3\nresign B\n"), "0-1 Orange wins: Black resigns.");
    assert_contains(
        &play_both_sides("draw orange\nn\n"),
        "Black, do you accept a draw? [y/N] n Black declines",
    );
    let named = play_both_sides("name orange Gahan of Gathol\nnew\nresign gahan\n");
    assert_contains(&named, "1-0 Black wins: Gahan of Gathol (Orange) resigns.");

    for text in [play_both_sides("resign white\n"), play(&[], "resign orange\ndraw orange\n")] {
        assert_contains(&text, "the side of a person here: Black");
        assert!(!text.contains("is over") && !text.contains("declines"), "{text}");
    }
}

#[test]
fn full_width_input_is_accepted() {
    let text = play(&["--side", "both"], "ｅ２ｅ３\nｍｏｖｅｓ\u{3000}ｅ９\nｅ３\nｄｒａｗ\nｙ\n");
    for phrase in ["Black played e2-e3", "Panthan on e9.", "Panthan on e3.", "Draw by agreement"] {
        assert_contains(&text, phrase);
    }
    assert_contains(&play(&["--level", "２"], "ｌｅｖｅｌ ５\n"), "The level is 5.");
}

#[test]
fn decisive_rule_options_are_applied_and_reported() {
    let decisive = play(&["--fen", DRAW_ON_OFFER, "--rules", "jetan-decisive"], "e3f4\n");
    assert!(
        decisive.contains("1-0 Black wins") && !decisive.contains("This capture"),
        "{decisive}"
    );

    let fen = "q9/4P5/10/10/p9/10/10/10/10/9Q w - - 0 1";
    let rules = "jetan,panthan-promotion=dwar,quiet-limit=1,quiet-result=value";
    let text = play(&["--fen", fen, "--rules", rules, "--side", "both"], "e9e10\ne10\na6a5\n");
    assert_contains(&text, "Black played e9-e10=D, promoting to the Dwar.");
    assert_contains(&text, "Quiet limit: the stronger army wins after 1 more move");
    assert_contains(&text, "Black Dwar on e10.");
    assert_contains(&text, "1-0 Black wins");
}

#[test]
fn hint_warns_of_a_draw() {
    let lost = "qffdd5/pppppp4/wwaatt4/10/10/10/5c4/4P5/10/9Q w - - 0 1";
    assert_contains(
        &play(&["--fen", lost], "hint\n"),
        "Hint: e3xf4, taking the Chief. It leads to a draw",
    );
    assert!(!play(&[], "hint\n").contains("leads to a draw"));
}
