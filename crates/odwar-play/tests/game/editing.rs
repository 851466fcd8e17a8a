//! Edits, Undo and take-back.

use odwar_pgn::Limit;
use odwar_pgn::Nag;
use odwar_play::{Command, Edit, MoveReview, PlayError, Player};
use odwar_rules::Seat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::*;

#[test]
fn review_line_never_becomes_the_played_game() {
    let mut session = create_session("jetan", ENGINE);
    play(&mut session, SHORT_WIN);
    let mut reviews = vec![MoveReview::default(); 5];
    reviews[4] =
        MoveReview { nag: Some(Nag::DUBIOUS), better_line: parse_moves("e2e3"), evaluation: None };
    session.edit(Edit::Review { path: parse_moves(SHORT_WIN), reviews }).unwrap();
    execute(&mut session, Command::TakeBack);

    assert_eq!((session.game().moves(), session.is_over()), (&parse_moves(SHORT_WIN)[..4], false));
    let expected = "1. Fd1-c4 b9-b8 2. Fc4-f7 b8-b7 (2... b8-b7 3. Ff7xe10?! (3. e2-e3)) *";
    assert_eq!(format_movetext(&session), expected);
    assert_eq!(read(&format_pgn(&session)).played_plies(), Some(4));
}

#[test]
fn take_back_retains_only_annotated_moves() {
    let mut session = create_session("shatranj", ENGINE);
    play(&mut session, "e2e3 e7e6 d2d3 d7d6");
    execute(&mut session, Command::TakeBack);
    assert_eq!(format_movetext(&session), "1. e3 e6 *");
    play(&mut session, "c2c3 c7c6");
    session.edit(create_comment_edit("e2e3 e7e6 c2c3", "", "Hm")).unwrap();
    execute(&mut session, Command::TakeBack);
    play(&mut session, "b2b3");
    assert_eq!(format_movetext(&session), "1. e3 e6 2. b3 (2. c3 {Hm} 2... c6) *");
}

#[test]
fn played_moves_cannot_be_deleted_or_displaced() {
    let mut session = create_session("shatranj", Player::Person);
    play(&mut session, "e2e3 e7e6");
    execute(&mut session, Command::Resign(Seat::South));
    for line in ["d2d3", "c2c3", "e2e3 e7e6 a2a3"] {
        session.edit(Edit::AddLine { path: parse_moves(line) }).unwrap();
    }
    assert_eq!(
        session.edit(Edit::Delete { path: parse_moves("e2e3") }),
        Err(PlayError::PlayedMove)
    );
    session.edit(Edit::Promote { path: parse_moves("c2c3") }).unwrap();
    assert_eq!(format_movetext(&session), "1. e3 (1. c3) (1. d3) 1... e6 (1... e6 2. a3) 0-1");

    session.make_analysis();
    let undo = session.edit(Edit::Promote { path: parse_moves("d2d3") }).unwrap().unwrap();
    assert_eq!(
        (session.game().moves(), &*format_ending(&session)),
        (&parse_moves("d2d3")[..], "none")
    );
    session.edit(undo).unwrap();
    assert_eq!(session.game().moves(), parse_moves("e2e3 e7e6 a2a3"));
}

#[test]
fn undoing_a_deletion_keeps_the_work_done_since_and_may_be_repeated() {
    let mut session = read("[Rules \"shatranj\"]\n1. e3 e6 {old} 2. d3 *");
    let undo = session.edit(Edit::Delete { path: parse_moves("e2e3 e7e6") }).unwrap().unwrap();
    session.edit(create_comment_edit("e2e3 d7d6", "", "new")).unwrap();
    for _ in 0..2 {
        session.edit(undo.clone()).unwrap();
        assert_eq!(format_movetext(&session), "1. e3 e6 {old} (1... d6 {new}) 2. d3 *");
    }
}

/// The comment after `edits`, each a pair of the old text and the new text, starting from
/// `initial`.
fn merge_edits(initial: &str, edits: &[(&str, &str)]) -> String {
    let mut session = read("[Rules \"shatranj\"]\n1. e3 *");
    for (old_text, new_text) in [("", initial)].iter().chain(edits) {
        session.edit(create_comment_edit("e2e3", old_text, new_text)).unwrap();
    }
    session.record().notes(session.end()).comment.clone()
}

#[test]
fn concurrent_comment_edits_merge_by_line() {
    assert_eq!(merge_edits("good move", &[("good move", "not a good move")]), "not a good move");
    assert_eq!(merge_edits("not a good move", &[("not a good move", "good move")]), "good move");
    assert_eq!(
        merge_edits("not a good move", &[("", "not"), ("not", "note")]),
        "not a good move\nnote"
    );
    assert_eq!(
        merge_edits("good move", &[("good move", "not a good move"), ("good move", "")]),
        "not a good move"
    );
    assert_eq!(merge_edits("a", &[("a", "a plan"), ("a", "a trap")]), "a plan\na trap");
    assert_eq!(
        merge_edits("a\nb\nc", &[("a\nb\nc", "A\nb\nc"), ("a\nb\nc", "a\nb\nC")]),
        "A\nb\nC"
    );
}

#[test]
fn interleaved_keystrokes_preserve_both_comments() {
    let texts = ["not a good move", "a good move", "not", "not bad", "好手", "好手ではない"];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for pair in texts.iter().flat_map(|&first| texts.map(|second| [first, second])) {
        for _ in 0..8 {
            let (mut lengths, mut edits) = ([0, 0], Vec::new());
            while lengths != pair.map(str::len) {
                let writer = random.random_range(0..2);
                let (text, old_length) = (pair[writer], lengths[writer]);
                lengths[writer] += text[old_length..].chars().next().map_or(0, char::len_utf8);
                edits.push((&text[..old_length], &text[..lengths[writer]]));
            }
            let merged = merge_edits("", &edits);
            let lines: Vec<_> = merged.lines().collect();
            assert!(lines == pair || lines == [pair[1], pair[0]], "{pair:?} became {lines:?}");
        }
    }
}

#[test]
fn restored_comment_is_appended_to_a_comment_that_contains_its_words() {
    let mut session = read("[Rules \"shatranj\"]\n1. e3 {good move} *");
    let undo = session.edit(Edit::Delete { path: parse_moves("e2e3") }).unwrap().unwrap();
    session.edit(create_comment_edit("e2e3", "", "not a good move")).unwrap();
    for _ in 0..2 {
        session.edit(undo.clone()).unwrap();
        assert_eq!(session.record().notes(session.end()).comment, "not a good move\ngood move");
    }
}

#[test]
fn comment_edit_recreates_a_deleted_move() {
    let mut session = read("[Rules \"shatranj\"]\n1. e3 {A plan.} *");
    session.edit(Edit::Delete { path: parse_moves("e2e3") }).unwrap();
    session.edit(create_comment_edit("e2e3", "A plan.", "A plan. More.")).unwrap();
    assert_eq!(format_movetext(&session), "1. e3 {A plan. More.} *");
}

#[test]
fn review_applies_after_moves_are_added() {
    let mut session = read("[Rules \"shatranj\"]\n1. e3 e6 *");
    session.edit(Edit::AddLine { path: parse_moves("e2e3 e7e6 d2d3") }).unwrap();
    let mistake = MoveReview {
        nag: Some(Nag::MISTAKE),
        better_line: parse_moves("d7d6 a2a3"),
        evaluation: None,
    };
    let reviews = vec![MoveReview::default(), mistake];
    session.edit(Edit::Review { path: parse_moves("e2e3 e7e6"), reviews }).unwrap();
    assert_eq!(format_movetext(&session), "1. e3 e6? (1... d6 2. a3) 2. d3 *");
}

#[test]
fn rejected_edit_changes_nothing() {
    let mut session = read("[Rules \"shatranj\"]\n1. e3 *");
    let long = "x".repeat(Limit::CommentBytes.maximum() + 1);
    let error = session.edit(create_comment_edit("e2e3 e7e6", "", &long));
    assert_eq!(error, Err(PlayError::TooLarge(Limit::CommentBytes)));
    assert!(session.edit(Edit::AddLine { path: parse_moves("d2d3 d3d4") }).is_err());
    assert_eq!(format_movetext(&session), "1. e3 *");
}

#[test]
fn termination_tag_is_preserved() {
    for (tag, result, reason) in [
        ("abandoned", "1-0", "abandoned"),
        ("the lights failed", "1/2-1/2", "recorded"),
        ("time forfeit", "0-1", "time"),
        ("normal", "0-1", "resignation"),
    ] {
        let session =
            read(&format!("[Rules \"shatranj\"]\n[Termination \"{tag}\"]\n1. e3 {result}"));
        assert_eq!(format_ending(&session), format!("{reason} {result}"));
        assert!(format_pgn(&session).contains(&format!("[Termination \"{tag}\"]")));
    }
}

#[test]
fn analysis_of_a_game_without_moves_is_not_exported_as_the_game() {
    let mut session = create_session("jetan", ENGINE);
    execute(&mut session, Command::Resign(Seat::South));
    session.edit(Edit::AddLine { path: parse_moves(SHORT_WIN) }).unwrap();
    let reread = read(&format_pgn(&session));
    assert_eq!((reread.played_plies(), &*format_ending(&reread)), (Some(0), "resignation 0-1"));
    assert!(format_movetext(&reread).contains("Ff7xe10"));
}
